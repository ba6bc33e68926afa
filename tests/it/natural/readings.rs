//! What people write, and what it is taken to mean.

use super::{audit, guesses, told, untagged};
use crate::script::{d6, d100, list};
use crate::support::{Sandbox, hit_points, project, rulings};

const SHOT: &str = "> Ann fires a dart at him.; Ann 5; Bob 2";
const CLOSE: &str = "> Ann charges at Bob.; Bob: ((he stands his ground))";

#[test]
fn any_post_and_two_dice_are_the_plain_attack() {
    let fight = untagged()
        .play(&format!(
            "{SHOT}; > Bob charges her.; Ann: ((standing my ground)); > Ann stamps on his foot.; Ann 4; Bob 1"
        ))
        .0;
    assert_eq!(hit_points(&fight), "Ann 10, Bob 7");
    assert_eq!(guesses(&fight)[1..], ["4 (ranged Bob)", "7 (charge Ann)", "9 (melee Bob)"]);
}

#[test]
fn a_face_is_read_however_it_is_told() {
    for face in [
        "((4))",
        "got a 4",
        "four!",
        "((4 ow))",
        "((4 +1 = 5))",
        "die says 4, so 3",
        "4 out of 6",
        "// d6=4",
        "r4",
        "fooour",
        "4/6",
    ] {
        let fight = told().play(&format!("> Ann fires a dart at him. ((ranged, 5)); Bob: {face}")).0;
        let dice = list(&fight["rulings"][2]["dice"]);
        assert_eq!((&dice[1]["face"], &dice[1]["source"]), (&4.into(), &"typed".into()), "{face}");
    }
}

#[test]
fn other_numbers_are_no_faces() {
    for talk in ["((brb 2 min))", "((10/10 so far))", "((me 10, you 10))", "I rolled my ankle 2 days ago"] {
        let fight =
            told().play(&format!("> Ann fires a dart at him. ((ranged, 5)); Bob: {talk}; Bob: ((6))")).0;
        assert_eq!(hit_points(&fight), "Ann 10, Bob 10", "{talk}");
        assert_eq!(fight["rulings"][2]["dice"][1]["face"], 6, "{talk}");
    }
}

#[test]
fn a_players_own_formula_for_a_face_is_learnt() {
    let round = "> Ann shoots him. ranged, cube gives 5; Bob: cube gives 2; > Bob shoots her. ranged, cube gives 1; Ann: cube gives 3";
    let fight = d6()
        .play(&format!("Ann: ((10 hp each, init)); Ann: cube gives 6; Bob: cube gives 2; {round}; {round}"))
        .0;
    assert_eq!(hit_points(&fight), "Ann 10, Bob 8");
}

#[test]
fn a_tag_may_have_a_lead_in_a_typo_or_a_remark() {
    for tag in ["((trying to debuff))", "((debuf))", "(debuff - going for his eyes)", "[dbf]", "*debuff*"] {
        let fight = untagged()
            .play(&format!("> Ann throws sand. {tag}; Ann 5; Bob 2; > Bob shoots back.; Bob 3; Ann 2"))
            .0;
        assert_eq!(fight["rulings"][2]["rule"], "debuff", "{tag}");
        assert_eq!(hit_points(&fight), "Ann 10, Bob 10", "{tag}");
    }
}

#[test]
fn talk_of_an_action_is_not_that_action() {
    let fight = untagged().play("> Ann raises a wall. ((guarding)); > Bob shoots.; Bob 2; Ann 2; > Ann fires back. ((+1 from guard)); Ann 3; Bob 3").0;
    assert_eq!(hit_points(&fight), "Ann 10, Bob 9");
}

#[test]
fn the_target_is_whoever_rolls_in_answer_and_sides_follow_from_the_blows() {
    let hit = |by: &str, on: &str| format!("{by}: /me swings a club at the nearest head.; {by} 90; {on} 10");
    let miss = |by: &str, on: &str| format!("{by}: /me swings an axe.; {by} 10; {on} 90");
    let turns = [hit("Ann", "Cid"), hit("Bob", "Cid"), miss("Cid", "Bob"), hit("Ann", "Cid")].join("; ");
    let fight = d100().play(&format!("Ann: ((3 hp, init)); Ann 90; Bob 50; Cid 20; {turns}; Cid: ((gg))")).0;
    assert_eq!(fight["winners"], serde_json::json!(["Ann", "Bob"]));
}

#[test]
fn a_table_may_skip_initiative_and_agree_on_a_draw() {
    let fight = d100().play(
        "Bob: ((3 hp, you can go first)); Ann: /me lunges at him.; Ann 80; Bob 20; Bob: /me kicks her.; Bob 70; Ann 10
         Ann: ((2 each. call it a draw?)); Bob: ((draw it is))",
    );
    assert_eq!((&fight.0["result"], hit_points(&fight.0)), (&"draw".into(), "Ann 2, Bob 2".into()));
}

#[test]
fn levels_and_hit_points_can_be_agreed_in_talk() {
    let fight = d100().play(
        "Ann: ((5 hp each. im lvl 9)); Bob: ((level 1 here, init)); Ann 80; Bob 20; Ann: /me stabs at him.; Ann 50; Bob 55",
    );
    assert_eq!(hit_points(&fight.0), "Ann 5, Bob 4");
}

#[test]
fn a_surrender_counts_only_from_someone_who_then_stops_rolling() {
    let taunt = untagged()
        .play(&format!("{SHOT}; Bob: I give up trying to be nice.; > Bob shoots back.; Bob 6; Ann 1"))
        .0;
    assert_eq!(taunt["result"], "unfinished");
    let real = untagged().play(&format!("{SHOT}; Bob: Enough, I give up.; Ann: I accept your surrender.")).0;
    assert_eq!((&real["winners"][0], &real["fighters"][1]["state"]), (&"Ann".into(), &"yielded".into()));
}

#[test]
fn nobody_need_roll_against_someone_who_will_not() {
    let fight = untagged().play(&format!(
        "{CLOSE}; > Bob backs off. ((trying to retreat)); Ann: ((not rolling, off you go)); > Ann shoots him.; Ann 5; Bob 1"
    ));
    assert_eq!(hit_points(&fight.0), "Ann 10, Bob 9");
}

#[test]
fn someone_may_join_late() {
    let round = |by: &str, on: &str| format!("{by}: /me swings a club at {on}.; {by} 10; {on} 90");
    let duel = [round("Ann", "Bob"), round("Bob", "Ann")].join("; ");
    let early = [duel.as_str(); 8].join("; ");
    let three =
        [round("Ann", "Bob"), round("Bob", "Cid"), "Cid: /me punches Bob.; Cid 90; Bob 10".into()].join("; ");
    let fight = d100().play(&format!("Ann: ((3 hp, init)); Ann 90; Bob 50; {early}; Cid: /me runs in and kicks Bob.; Cid 90; Bob 10; {three}")).0;
    assert_eq!(hit_points(&fight), "Ann 3, Bob 1, Cid 3");
}

#[test]
fn a_second_roll_is_still_reported_and_the_first_stands() {
    let fight = untagged()
        .play("> Ann fires a dart at him.; Ann 1; Ann 6 !extra-roll; Bob 3; > Bob shoots back.; Bob 4; Ann 2")
        .0;
    assert_eq!(hit_points(&fight), "Ann 9, Bob 10");
}

#[test]
fn a_face_that_its_teller_puts_right_is_reported() {
    let fight = told()
        .play(
            "> Ann fires a dart. ((ranged, 4)); Bob: ((5)) !extra-roll; Bob: ((wait no, 3*)); Bob: ((9 hp))",
        )
        .0;
    assert_eq!(hit_points(&fight), "Ann 10, Bob 9");
}

#[test]
fn an_exact_tag_in_a_fight_opened_by_tag_beats_every_word_and_tally() {
    let fight = d6()
        .duel()
        .play("Ann: She tries to debuff him. (ranged Bob); Ann 5; Bob 2; Bob: ((still 10 hp)) !tally-differs")
        .0;
    assert_eq!(hit_points(&fight), "Ann 10, Bob 9");
    assert!(guesses(&fight).is_empty());
}

#[test]
fn a_fight_opened_by_tag_can_go_on_in_plain_words() {
    let fight = d6()
        .then("Mod (fight Ann vs Bob); Ann: got a 6; Bob: 2")
        .play("Ann: (rnaged at him) 5; Bob: two; > Bob shoots back. ((got a 6)); Ann: ((3))")
        .0;
    assert_eq!(hit_points(&fight), "Ann 9, Bob 9");
}

#[test]
fn every_guess_shows_in_text_and_json_with_its_words() {
    let sample = project("sample-logs/coh-untagged.txt");
    let text = Sandbox::new().run(&["audit", &sample]).out;
    assert!(
        text.contains("[Guess]")
            && text.contains(r#"Guess: "meele" on line 9 is read as (melee Marrow Jack)."#),
        "{text}"
    );
    let fight = &Sandbox::new().json(&["audit", &sample])["fights"][0];
    assert_eq!(
        (hit_points(fight).as_str(), &fight["reliable"]),
        ("Marrow Jack 2, Lamplight 7", &true.into())
    );
    // Its Build Up happens to be an exact tag.
    for ruling in list(&fight["rulings"]).iter().filter(|ruling| ruling["rule"] != "build-up") {
        assert_eq!(ruling["inferred"], true, "{ruling}");
        assert!(list(&ruling["guesses"]).iter().all(|guess| guess["words"] != ""));
    }
}

#[test]
fn a_correction_overrules_a_guess() {
    let fights = audit(
        &untagged(),
        &format!("{SHOT}; > Bob shoots back.; Bob 3; Ann 2"),
        &["--amend", "4=(debuff Bob)"],
    );
    assert_eq!(hit_points(&fights[0]), "Ann 10, Bob 10");
    assert!(rulings(&fights[0])[2].starts_with("Ann debuffs Bob"));
}

#[test]
fn a_flag_or_a_house_rule_switches_it_off() {
    assert_eq!(audit(&untagged(), SHOT, &[]).len(), 1);
    assert!(audit(&untagged(), SHOT, &["--no-natural"]).is_empty());
    let [] = untagged().house("extends: dice-combat\nnatural: false").fights(SHOT);
}

#[test]
fn a_ruling_pasted_into_the_game_is_nobodys_dice() {
    let pasted = "Ann: Ref> Ann hits Bob at range: 5 against 2. Bob 10 -> 9. Next: Bob. 4";
    let fight = told().play(&format!("> Ann fires a dart. ((ranged, 5)); Bob: ((2)); {pasted}")).0;
    assert_eq!(list(&fight["rulings"]).iter().map(|ruling| list(&ruling["dice"]).len()).sum::<usize>(), 4);
}

#[test]
fn told_faces_are_tested_and_compared_like_any_dice() {
    let sandbox = Sandbox::new();
    let log = std::fs::read_to_string(project("sample-logs/coh-untagged.txt")).unwrap_or_default();
    sandbox.write("a.txt", &log).write("b.txt", log.replace("ribs. ((5))", "ribs. ((1))"));
    let rolls: Vec<_> = list(&sandbox.json(&["dice", "a.txt"])["dice"])
        .iter()
        .map(|roller| roller["rolls"].clone())
        .collect();
    assert_eq!(rolls, [8, 8]);
    let differences = sandbox.json(&["compare", "a.txt", "b.txt"])["differences"].take();
    assert_eq!(
        (list(&differences).len(), &differences[0]["kind"], &differences[0]["lines"][0]),
        (1, &"changed".into(), &17.into())
    );
}

#[test]
fn nobody_gets_a_second_go_on_their_own_word() {
    let fight = untagged().play("> Ann fires a dart.; Ann 1; Ann: ((ignore that)); Ann 6 !extra-roll; Bob 3; > Bob shoots back.; Bob 4; Ann 2").0;
    assert_eq!(hit_points(&fight), "Ann 9, Bob 10");
}

#[test]
fn a_turn_given_up_in_an_aside_is_a_pass_whatever_the_prose_suggests() {
    for aside in ["passing my turn", "no action from me", "skip me this round"] {
        let idle = format!("> Bob holds his ribs, and locks his knees. (({aside}))");
        let fight =
            untagged().play(&format!("{SHOT}; {idle}; > Ann fires again.; Ann 2; Bob: ((not rolling))")).0;
        assert_eq!(hit_points(&fight), "Ann 10, Bob 8", "{aside}");
        assert!(rulings(&fight).iter().any(|ruling| ruling.starts_with("Bob passes")), "{aside}");
    }
}

#[test]
fn talk_of_passing_from_one_who_then_acts_is_no_pass() {
    let steps = format!("{SHOT}; Bob: ((pass the popcorn)); > Bob shoots back.; Bob 6; Ann 1");
    assert_eq!(hit_points(&untagged().play(&steps).0), "Ann 9, Bob 9");
}

#[test]
fn a_face_may_be_spelt_out_in_the_prose() {
    for prose in [
        "ducks, far too slowly for anyone's liking. A two!",
        "has only a two to show for all her fancy footwork.",
    ] {
        let fight = told().play(&format!("> Ann fires a dart at him. ((ranged, 5)); > Bob {prose}")).0;
        assert_eq!(hit_points(&fight), "Ann 10, Bob 9", "{prose}");
    }
    let steps =
        "> Ann fires a dart at him. ((ranged, 5)); > Bob lifts a two-handed sword to parry.; Bob: ((6))";
    assert_eq!(hit_points(&told().play(steps).0), "Ann 10, Bob 10");
}

#[test]
fn an_action_may_be_cut_short_before_its_face() {
    let fight = told().play("> Ann flicks grit at him. deb 5; Bob: 3").0;
    assert!(rulings(&fight)[2].starts_with("Ann debuffs Bob"), "{fight}");
}

#[test]
fn a_count_of_hit_points_is_no_face_however_it_is_put() {
    let exchange =
        "> Ann fires at him. ((ranged, 5)); Bob: ((1)); > Bob fires back. ((ranged, 4)); Ann: ((2))";
    let worn = [exchange; 4].join("; ");
    for count in ["5/5", "6 - 1 = 5", "me 5 u 5"] {
        let steps =
            format!("{worn}; {exchange}; Ann: (({count})); > Ann fires again.; Bob: ((3)); Ann: ((2))");
        assert_eq!(hit_points(&told().play(&steps).0), "Ann 5, Bob 5", "{count}");
    }
}

#[test]
fn words_of_an_ending_in_another_sense_end_nothing() {
    let fought = untagged().then(&format!("{SHOT}; > Bob shoots back.; Bob 6; Ann 1"));
    for (said, result) in [
        ("Bob: this is a drawing of my aunt", "unfinished"),
        ("> Bob takes a draw on his pipe.", "unfinished"),
        ("Bob: I give this place a week", "unfinished"),
        ("Bob: I tap my foot at you", "unfinished"),
        ("Bob: ((fine, a draw))", "draw"),
        ("Bob: ((its a draw for me too))", "draw"),
        ("Bob: Ow. I give!", "won"),
    ] {
        let fights = audit(&fought, &format!("{said}; Ann: ((I have to go))"), &[]);
        assert_eq!(fights[0]["result"], result, "{said}");
    }
}

#[test]
fn a_count_in_the_past_tense_is_no_tally() {
    let fought = untagged().then(&format!("{SHOT}; > Bob shoots back.; Bob 1; Ann 6; {SHOT}"));
    for said in ["Ann: ((you were at 10))", "Bob: ((I was on 10 hp))"] {
        assert_eq!(fought.play(said).hp("Ann 10, Bob 8").0["findings"], serde_json::json!([]));
    }
}

#[test]
fn lets_go_declines_no_roll() {
    let steps = "> Ann fires a dart at Bob.; Ann 5; > Bob lets go an arrow.; Bob 6; Ann 1";
    let fight =
        audit(&untagged(), &format!("{SHOT}; > Bob shoots back.; Bob 1; Ann 6; {steps}"), &[]).remove(0);
    assert!(guesses(&fight).iter().all(|guess| !guess.contains("no roll")), "{:?}", guesses(&fight));
}

#[test]
fn telling_others_what_to_type_is_no_roll() {
    let steps = "Ann: ((dice combat, 10 hp. /roll 6 and tell me. init)); Ann: ((got a 2)); Bob: ((4))
        > Bob shoots at Ann. ((5)); Ann: ((1)); > Ann fires back. ((5)); Bob: ((2))";
    d6().play(steps).order("Bob, Ann").hp("Ann 9, Bob 9");
}

#[test]
fn the_damage_just_dealt_is_no_tally() {
    untagged()
        .play(&format!("{SHOT}; > Bob shoots back.; Bob 6; Ann 1; Bob: ((1 each)); {SHOT}"))
        .hp("Ann 9, Bob 8");
}

#[test]
fn a_good_night_long_after_the_last_die_is_no_reason_for_stopping() {
    let fought = untagged().then(&format!("{SHOT}; > Bob shoots back.; Bob 1; Ann 6; {SHOT}"));
    let scene = "> Bob sits on the step.; > Ann bows.; > Bob points at the door.";
    let night = "Ann: ((fun! off to bed))";
    assert_eq!(audit(&fought, &format!("{night}; {scene}"), &[])[0]["reliable"], true);
    assert_eq!(audit(&fought, &format!("{scene}; {night}"), &[])[0]["reliable"], false);
}

#[test]
fn a_draw_that_is_only_offered_leaves_a_doubt() {
    let steps = format!(
        "{SHOT}; > Bob shoots back.; Bob 6; Ann 1; Ann: ((gotta go. call it a draw?)); Bob: ((sure))"
    );
    let doubts = audit(&untagged(), &steps, &[])[0]["doubts"].to_string();
    assert!(doubts.contains("A draw is offered"), "{doubts}");
}

#[test]
fn the_fighters_may_agree_on_the_end_in_team_chat() {
    let steps = format!(
        "{SHOT}; > Bob shoots back.; Bob 6; Ann 1; > [Team] Ann: my cat is ill; > [Team] Bob: draw it is"
    );
    let fight = untagged().play(&steps);
    assert!(!fight.result("draw").0.to_string().contains("my cat"));
}

#[test]
fn team_chat_that_only_says_why_they_stop_is_never_quoted_as_a_post() {
    let steps = format!(
        "{SHOT}; > Bob shoots back.; Bob 6; Ann 1; Ann 5; Bob 2
         > [Team] Ann: I have to go, my landlord is at the door about the rent again"
    );
    let fight = audit(&untagged(), &steps, &[]).remove(0);
    assert_eq!(hit_points(&fight), "Ann 9, Bob 8");
    assert!(!fight.to_string().contains("landlord"));
}
