//! Slips that the table never noticed, lost lines, and the question that settles a doubt.
#![allow(clippy::unwrap_used)]

use crate::script::{close, d6, d100, list};

#[test]
fn dice_rolled_for_an_action_that_does_nothing_are_no_further_slips() {
    d6().duel()
        .play("Bob (ranged Ann) !out-of-turn; Bob 6; Ann 1; Ann (ranged Bob); Ann 5; Bob 2")
        .hp("Ann 10, Bob 9");
    d6().duel()
        .play("Ann (melee Bob) !illegal-action; Ann 6; Bob 1; Bob (ranged Ann); Bob 5; Ann 2")
        .hp("Ann 9, Bob 10");
}

#[test]
fn a_lost_post_accuses_nobody_and_is_doubted() {
    let fight = d6().duel().play("Ann (ranged Bob); Ann 5; Bob 2; Bob 6; Ann 1; Ann (ranged Bob); Ann 5; Bob 2; Bob (ranged Ann); Bob 1; Ann 2");
    assert_eq!(fight.hp("Ann 9, Bob 8").0["reliable"], false);
}

#[test]
fn the_order_follows_a_table_that_forgot_a_turn() {
    let fight = d6().teams().play(
        "Ann (guard); Cid (ranged Bob) !out-of-turn; Cid 5; Bob 2; Dee (ranged Ann); Dee 6; Ann 1; Ann (ranged Dee); Ann 6; Dee 1",
    );
    assert_eq!(fight.hp("Ann 9, Cid 10, Bob 9, Dee 9").0["reliable"], false);
}

#[test]
fn a_moderators_wrong_call_is_followed_and_reported() {
    let fight = d100().teams().play(
        "Ann (attack Bob); Ann 80; Bob 20; Bob (attack Ann); Bob 20; Ann 80; Mod: ((Bob 1/3)) !tally-differs
         Cid (attack Bob); Cid 80; Bob 20; Mod: ((Bob is down)); Dee (attack Ann); Dee 10; Ann 50
         Ann (attack Dee); Ann 10; Dee 50; Cid (attack Dee); Cid 80; Dee 20",
    );
    assert_eq!(fight.hp("Ann 3, Cid 3, Bob 0, Dee 2").0["reliable"], false);
}

#[test]
fn a_second_try_at_the_last_blow_is_reported_but_a_rematch_is_not() {
    let duel = d100().house("hit_points: 1").duel().then("Ann (attack Bob); Ann 80; Bob 20");
    duel.play("Bob 99 !extra-roll").result("won by Ann");
    duel.play("Bob 99; Ann 12").result("won by Ann");
}

#[test]
fn a_moderator_may_call_the_dice_that_are_owed() {
    d6().play(
        "Mod (fight Ann vs Bob); Mod: ((Ann 4, Bob 1)); Ann (ranged Bob); Mod: (Ann rolled 5) (Bob rolled 2)",
    )
    .hp("Ann 10, Bob 9");
    d100().duel().play("Ann (attack Bob); Mod: ((Ann 3, Bob 3)); Ann 80; Bob 20").hp("Ann 3, Bob 2");
}

#[test]
fn a_skip_with_a_name_skips_that_fighter_or_says_why_not() {
    d6().three().play("Mod (skip Ann)").up("Bob");
    d6().three().play("Mod (skip Cid) !unclear").up("Ann");
    d6().three().play("Mod (hp Ann) !unclear").up("Ann");
}

#[test]
fn an_amended_line_keeps_its_die() {
    let steps = "Ann: /me hexes Bob. (ranged Bob) (rolled 6); Bob 1";
    let line = d6().duel().then(steps).log().0.lines().count() - 1;
    let fight = d6().duel().flags(&["--amend", &format!("{line}=(debuff Bob)")]).play(steps);
    fight.hp("Ann 10, Bob 10").up("Bob");
}

#[test]
fn each_answer_to_a_question_leads_to_the_result_that_it_shows() {
    let steps = "Ann: ((fight? init)); Ann 6; Bob 2; Ann: /me fires at Bob.; Ann 6; Bob 1; Bob: /me fires back.; Bob 1; Ann 2
                 Ann: /me blinds him with smoke.; Ann 6; Bob 1; Bob: /me fires.; Bob 4; Ann 2; Bob: ((I yield))";
    let doubted = d6().play(steps);
    let choices = list(&doubted.0["doubts"][0]["choices"]);
    assert_eq!(choices.len(), 3, "{}", doubted.0["doubts"]);
    let mut results = Vec::new();
    for choice in choices {
        let script = d6().flags(&["--amend", choice["amend"].as_str().unwrap()]);
        let settled = script.play(steps).0;
        assert_eq!(
            (&settled["result"], &settled["winners"], &settled["reliable"]),
            (&choice["result"], &choice["winners"], &true.into())
        );
        results.push(settled["fighters"].clone());
    }
    assert_ne!(results[0], results[1]);
    assert_eq!(results[2], doubted.0["fighters"]);
}

#[test]
fn play_past_an_end_that_a_lost_roll_brought_accuses_nobody() {
    let [ended, rest] = close().house("hit_points: 2").fights(
        "Ann (melee Bob) !missing-roll; Ann 3; Bob (melee Ann); Bob 2; Ann 2
         Ann (melee Bob); Ann 4; Bob 4; Bob (retreat); Bob 1; Ann 5",
    );
    assert_eq!([&ended.0["reliable"], &rest.0["reliable"]], [false, false]);
}

#[test]
fn a_lost_post_among_many_fighters_does_not_void_the_turns_after_it() {
    let fight = d6().play(
        "Mod (fight Ann, Cid, Eve vs Bob, Dee); Ann 6; Bob 5; Cid 4; Dee 3; Eve 2
         Ann (ranged Bob); Ann 5; Bob 1; Ann 1; Bob 6; Cid (guard); Dee (ranged Eve); Dee 6; Eve 1
         Eve (charge Dee); Dee 5; Eve 1; Ann (ranged Dee); Ann 5; Dee 1",
    );
    fight.hp("Ann 9, Cid 10, Eve 9, Bob 9, Dee 9");
}

#[test]
fn a_missing_roll_is_said_to_be_unseen_since_the_log_may_have_lost_it() {
    d6().duel()
        .play("Ann (ranged Bob) !missing-roll; Ann 1; Bob (guard)")
        .says("No roll by Bob was seen for (ranged Bob)")
        .says("enter it if it was made");
    d6().play("Mod (fight Ann vs Bob); Bob 1; Mod (skip) !missing-roll")
        .says("No initiative roll by Ann was seen");
    d6().play("Mod (fight Ann vs Bob); Bob 4; Ann 4; Ann 6; Bob (guard) !missing-roll")
        .says("No roll by Bob was seen to break a tie");
}

#[test]
fn a_lost_die_does_not_shift_the_later_ones_onto_other_actions() {
    let fight = d100().duel().play(
        "Ann (attack Bob); Ann 71; Bob 33; Bob (attack Ann) !missing-roll; Ann 60; Ann (attack Bob); Ann 30; Bob 49
         Bob (attack Ann); Bob 83; Ann 27; Ann (attack Bob); Ann 20; Bob 64; Bob (attack Ann); Bob 91; Ann 15",
    );
    assert_eq!(fight.hp("Ann 1, Bob 2").0["reliable"], false);
}

#[test]
fn a_die_that_is_only_late_still_counts_for_its_own_action() {
    let fight = d100().teams().play(
        "Ann (attack Dee); Ann 71; Bob (attack Cid); Bob 80; Dee 33; Cid 10; Cid (attack Bob); Cid 5; Bob 50; Mod: ((Dee 2/3))",
    );
    assert_eq!(fight.hp("Ann 3, Cid 2, Bob 3, Dee 2").0["reliable"], true);
}

#[test]
fn a_roll_just_before_its_own_tag_is_not_called_a_second_try() {
    let fight = d100().duel().play(
        "Ann (attack Bob); Ann 71; Bob 33; Bob 12; Bob (attack Ann); Ann 55; Ann (attack Bob); Ann 40; Bob 62
         Bob (attack Ann); Bob 77; Ann 18",
    );
    fight.hp("Ann 2, Bob 2");
}

#[test]
fn a_roll_that_is_said_to_be_for_something_else_is_not_called_a_second_try() {
    let finding = |talk: &str| {
        let steps = format!(
            "Ann (attack Bob); Ann 71; Bob 33; {talk}; Bob 97 !extra-roll; Bob (attack Ann); Bob 12; Ann 55"
        );
        d100().duel().play(&steps).hp("Ann 3, Bob 2").0["findings"][0]["text"].to_string()
    };
    for talk in ["Cid: everyone roll for the raffle!", "Bob: ((rolling to see if I drop my hat))"] {
        assert!(!finding(talk).contains("again"), "{talk}");
    }
    assert!(finding("Bob: ((ugh, what a roll))").contains("again"));
}

#[test]
fn an_undone_latecomer_leaves_no_doubt_behind() {
    let fight = d6().duel().play(
        "Ann (ranged Bob); Ann 5; Bob 2; Mod (add Cid); Cid (rolled 3) !extra-roll; Cid (rolled 4) !extra-roll
         Cid: ((I am at 5 hp)) !tally-differs; Mod (undo)",
    );
    assert_eq!(fight.0["reliable"], true, "{}", fight.0["doubts"]);
}

#[test]
fn a_late_die_that_a_slip_or_a_wasted_die_comes_with_is_doubted() {
    let duel = d100().duel().then("Ann (attack Bob); Bob 47; Bob (attack Ann); Bob 57; Ann 65");
    assert_eq!(duel.play("").0["reliable"], false);
    assert_eq!(duel.play("Ann 20").hp("Ann 2, Bob 2").0["reliable"], true);
}

#[test]
fn an_answer_shows_the_action_whose_post_is_lost() {
    let fight = d6().duel().play(
        "Bob (stand ground); Bob (melee Ann); Bob 5; Ann 2; Ann (melee Bob); Ann 6; Bob 1; Bob (melee Ann); Bob 4; Ann 3",
    );
    assert_eq!(fight.hp("Ann 6, Bob 8").0["reliable"], false);
}

#[test]
fn an_end_that_both_fighters_play_straight_past_is_doubted_but_one_before_a_rematch_is_not() {
    let duel = d100().house("hit_points: 1").duel().then("Ann (attack Bob); Ann 80; Bob 20");
    assert_eq!(duel.play("Bob (attack Ann); Bob 50").0["reliable"], false);
    let [first, _] = duel.fights("Bob 60; Ann 10; Bob (attack Ann); Bob 50; Ann 20");
    assert_eq!(first.0["reliable"], true);
}

#[test]
fn fighters_may_agree_to_begin_in_close_combat() {
    let play = |agreement: &str| {
        d6().play(&format!(
            "Ann: ((duel? {agreement} roll init)); Ann 6; Bob 2; Ann: /me punches Bob.; Ann 6; Bob 1
             Bob: /me kicks her shin.; Bob 5; Ann 2; Ann: /me elbows him.; Ann 4; Bob 3; Bob: ((I yield))"
        ))
    };
    play("we start in close combat.").hp("Ann 8, Bob 6");
    play("").hp("Ann 9, Bob 8");
}

#[test]
fn an_end_that_the_fallen_fighters_own_next_post_brings_is_doubted() {
    let fight =
        d100().house("hit_points: 1").duel().play("Ann (attack Bob) !missing-roll; Ann 18; Bob (attack Ann)");
    assert_eq!(fight.result("won by Ann").0["reliable"], false);
}

#[test]
fn a_roll_too_many_just_after_one_too_few_is_doubted() {
    let fight = d100()
        .duel()
        .play("Ann (attack Bob) !missing-roll; Ann 80; Bob (attack Ann); Bob 22; Bob 66 !extra-roll; Ann 41");
    assert_eq!(fight.0["reliable"], false);
}

#[test]
fn a_roll_that_counts_though_it_was_said_to_be_for_something_else_is_doubted() {
    let fight = d100()
        .duel()
        .play("Ann (attack Bob); Bob: ((testing my dice, ignore)); Bob 5; Ann 62; Bob 70 !extra-roll");
    assert_eq!(fight.0["reliable"], false);
    assert!(!fight.0["findings"].to_string().contains("again"));
}

#[test]
fn a_yield_that_both_fighters_play_straight_past_is_doubted() {
    let duel = d100().duel();
    let fight = duel.play("Ann: /me cuts. ((just post (yield) if you must go)) (attack Bob); Ann 80; Bob 20");
    assert_eq!(fight.0["reliable"], false);
    assert_eq!(duel.play("Ann (yield); Ann: gg; Bob 20").0["reliable"], true);
}

#[test]
fn a_heal_shows_the_teams_in_a_fight_whose_opening_tag_is_lost() {
    let fight = d100().house("hit_points: 2").play(
        "Ann 91; Bob 70; Cid 44; Dee 15; Ann: /me lunges. (attack Bob); Ann 80; Bob 22; Bob: /me swings. (attack Cid); Bob 6; Cid 41
         Cid: /me stabs. (attack Dee); Cid 73; Dee 58; Dee: /me binds his arm. (heal Bob); Dee 72
         Ann: /me cuts. (attack Dee); Ann 69; Dee 31; Bob: /me roars. (attack Ann); Bob 8; Ann 14
         Cid: /me stabs. (attack Bob); Cid 59; Bob 26; Ann: /me thrusts. (attack Bob); Ann 83; Bob 47",
    );
    assert_eq!(fight.0["winners"], serde_json::json!(["Ann", "Cid"]));
}

#[test]
fn a_second_roll_that_the_table_counted_is_reported_at_its_own_line() {
    let round = "Bob: /me stabs at Ann.; Bob 20; Ann 50; Ann: /me kicks Bob.; Ann 70; Bob 30";
    let start = "Ann: ((3 hp, init)); Ann 80; Bob 20; Ann: /me swings at Bob.";
    for dice in ["Ann 10; Ann 90 !extra-roll; Bob 40", "Ann 50; Bob 90; Bob 10 !extra-roll"] {
        let steps = format!("{start}; {dice}; Bob: ((ow, 2 hp left)); {round}; Bob: ((1 hp left)); {round}");
        let fight = d100().play(&steps);
        assert_eq!(fight.hp("Ann 3, Bob 0").0["reliable"], false);
        assert!(fight.0["findings"].to_string().contains("seems to have counted this one"));
    }
}

#[test]
fn a_second_roll_after_the_defence_can_be_the_one_that_was_counted() {
    let round = "Bob: /me stabs at Ann.; Bob 20; Ann 50; Ann: /me kicks Bob.; Ann 70; Bob 30";
    let fight = d100().play(&format!(
        "Ann: ((3 hp, init)); Ann 80; Bob 20; Ann: /me swings at Bob.; Ann 10; Bob 40; Ann 90 !extra-roll
         Bob: ((ow, 2 hp left)); {round}; Bob: ((1 hp left)); {round}"
    ));
    assert!(fight.hp("Ann 3, Bob 0").0["findings"].to_string().contains("seems to have counted this one"));
}

#[test]
fn a_forbidden_action_is_refused_though_the_word_attack_follows_its_name() {
    let apart = "> Ann fires at Bob.; Ann 1; Bob 5; > Bob shoots at Ann.; Bob 1; Ann 4";
    let close = format!(
        "{apart}; > Ann charges at Bob.; Bob: ((he stands his ground)); > Bob punches her.; Bob 1; Ann 1"
    );
    for (before, post) in [
        (apart, "Ann hits Bob with a fist. Melee attack!"),
        (&close, "Ann fires at Bob. ((ranged attack, for the record))"),
    ] {
        super::untagged()
            .then(before)
            .play(&format!("> {post} !illegal-action; Ann 6; Bob 2"))
            .hp("Ann 10, Bob 10");
    }
}

#[test]
fn a_forbidden_action_that_the_table_counted_as_another_is_doubted() {
    let round = "> Bob shoots at Ann.; Bob 1; Ann 4; > Ann fires at Bob.; Ann 5; Bob 2";
    let steps = format!(
        "> Ann hits Bob with a fist. Melee attack!; Ann 6; Bob 2; Bob: ((me 9, you 10)); {round}; Bob: ((me 8, you 10))"
    );
    let fight = super::audit(&super::untagged(), &steps, &[]).remove(0);
    assert_eq!(crate::support::hit_points(&fight), "Ann 10, Bob 8");
    assert!(fight["doubts"].to_string().contains("the rules do not allow"), "{}", fight["doubts"]);
}
