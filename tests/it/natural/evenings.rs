//! Several fights at once, among other dice, and under rules agreed in chat.

use crate::script::{d100, list};
use crate::support::Sandbox;

const BLOWS: [&str; 3] = ["swings the staff at", "kicks out at", "lunges for"];

/// The steps of a duel that `winner` takes by three hits to none, in which `winner` goes first.
fn duel(winner: &str, loser: &str) -> Vec<String> {
    let mut steps = vec![format!("{winner} 90"), format!("{loser} 20")];
    for (round, blow) in BLOWS.iter().enumerate() {
        steps.extend([
            format!("{winner}: /me {blow} {loser}."),
            format!("{winner} 80"),
            format!("{loser} 30"),
        ]);
        if round < 2 {
            steps.extend([
                format!("{loser}: /me {blow} {winner}."),
                format!("{loser} 15"),
                format!("{winner} 60"),
            ]);
        }
    }
    steps
}

#[test]
fn duels_side_by_side_are_each_read_alone() {
    let pairs = [("Ann", "Bob"), ("Cid", "Dee"), ("Eve", "Fay")];
    let duels = pairs.map(|(winner, loser)| duel(winner, loser));
    let mut steps = Vec::new();
    for at in 0..duels[0].len() {
        steps.extend(duels.iter().map(|duel| duel[at].clone()));
        steps.extend((at % 5 == 0).then(|| format!("Onlooker{} {}", ["a", "b", "c", "d"][at / 5], 40 + at)));
    }
    let fights: [_; 3] = d100().fights(&steps.join(";"));
    for (fight, (winner, loser)) in fights.iter().zip(pairs) {
        fight.hp(&format!("{winner} 3, {loser} 0"));
        assert_eq!(fight.0["reliable"], true);
    }
}

#[test]
fn a_game_among_the_same_people_does_not_hide_their_fight() {
    let game = "Cid: lowest roll buys; Ann 12; Bob 77; Cid 50; Cid: again; Ann 64; Bob 31; Cid 9; Bob: ((enough, a duel? roll init))";
    d100().play(&format!("{game}; {}", duel("Ann", "Bob").join(";"))).hp("Ann 3, Bob 0");
}

#[test]
fn someone_who_rolls_once_and_chats_is_on_no_side() {
    let mut steps = duel("Ann", "Bob");
    steps.insert(1, "Cid: ooh; Cid 55".to_owned());
    let fight = d100().play(&steps.join(";"));
    assert_eq!(list(&fight.0["fighters"]).len(), 2);
}

#[test]
fn announced_teams_are_one_fight_though_the_pairs_never_cross() {
    let fight = d100().play(
        "Ann: ((me and Cid vs Bob and Dee, roll init)); Ann 90; Bob 70; Cid 50; Dee 30
         Ann: /me cuts at Bob.; Ann 80; Bob 30; Bob: /me cuts at Ann.; Bob 20; Ann 60
         Cid: /me kicks Dee.; Cid 70; Dee 40; Dee: /me kicks Cid.; Dee 90; Cid 40
         Ann: /me stabs Bob.; Ann 80; Bob 30; Bob: /me stabs Ann.; Bob 20; Ann 60
         Cid: /me hits Dee.; Cid 70; Dee 40; Dee: /me hits Cid.; Dee 20; Cid 40",
    );
    fight.hp("Ann 3, Bob 1, Cid 2, Dee 1");
}

#[test]
fn forty_fighters_are_read_with_the_sides_that_their_blows_show() {
    let name = |at: usize| {
        format!(
            "{}{}",
            ["Kor", "Vel", "Tam", "Ris"][at % 4],
            ["bana", "dimo", "feku", "gosi", "hulo", "jarn", "kesh", "lomp", "murd", "nyx"][at / 4]
        )
    };
    let mut steps = vec![format!("{}: ((two teams, roll init))", name(0))];
    steps.extend((0..40).map(|at| format!("{} {}", name(at), 99 - at)));
    for reach in [1, 3] {
        for at in 0..40 {
            let (actor, target, face) = (name(at), name((at + reach) % 40), if at == 0 { 90 } else { 20 });
            steps.push(format!("{actor}: /me slashes at {target}.; {actor} {face}; {target} 50"));
        }
    }
    let fight = d100().play(&steps.join(";"));
    let fighters = list(&fight.0["fighters"]);
    let seen: Vec<_> =
        fighters.iter().map(|one| (one["side"] == fighters[0]["side"], one["hp"] == 3)).collect();
    assert_eq!(seen, (0..40).map(|at| (at % 2 == 0, at != 1 && at != 3)).collect::<Vec<_>>());
}

#[test]
fn dice_may_come_before_the_post() {
    let steps = "Ann: ((duel?)); Ann 80; Bob 30; Ann: /me cuts at Bob.; Bob 70; Ann 20; Bob: /me kicks back.
                 Ann 80; Bob 30; Ann: /me stabs.; Bob 10; Ann 20; Bob: /me swings wide.; Ann 90; Bob 5; Ann: /me cuts him down.";
    d100().flags(&["--rules", "roll-duel"]).play(steps).hp("Ann 2, Bob 0").result("won by Ann");
}

#[test]
fn a_rule_files_own_words_suggest_its_actions() {
    let rules = "die: 100\nhit_points: 5\nactions:
  attack: {target: opponent, roll: die, against: die, outcomes: [{if: win, damage: 1}]}
  scorch: {target: opponent, words: [ember], roll: die, against: die, outcomes: [{if: win, damage: 3}]}";
    let steps = "Ann: ((duel, roll init)); Ann 90; Bob 20; Ann: /me cuts at Bob.; Ann 80; Bob 30
                 Bob: /me breathes embers over Ann. ((scorching her this time)); Bob 70; Ann 20; Ann: /me stabs.; Ann 80; Bob 30";
    d100().house(rules).play(steps).hp("Ann 2, Bob 3");
}

#[test]
fn what_is_agreed_in_chat_holds_unless_a_house_rule_fixes_it() {
    let steps = format!("Ann: ((a duel, first to five?)); {}", duel("Ann", "Bob").join(";"));
    d100().play(&steps).hp("Ann 5, Bob 2");
    d100().house("hit_points: 4").play(&steps).hp("Ann 4, Bob 1");

    let tie = "Ann 90; Bob 20; Ann: /me cuts at Bob.; Ann 50; Bob 50; Ann 70; Bob 30; Bob: /me kicks Ann.; Bob 90; Ann 20
               Ann: /me stabs Bob.; Ann 90; Bob 20";
    d100().play(&format!("Ann: ((duel, ties roll again)); {tie}")).hp("Ann 2, Bob 1");
}

#[test]
fn a_die_that_the_table_asks_for_is_the_fights_die() {
    let roll = |who: &str, face: u8| format!("> {who}: /me rolled 1d20 for Roll, and rolled {face} ({face})");
    let round = |actor: &str, target: &str| {
        format!("{actor}: /me cuts at {target}.; {}; {}", roll(actor, 18), roll(target, 3))
    };
    let steps =
        [roll("Ann", 15), roll("Bob", 4), round("Ann", "Bob"), round("Bob", "Ann"), round("Ann", "Bob")]
            .join(";");
    d100().play(&format!("Ann: ((duel with d20s)); Bob: ((ok)); {steps}")).hp("Ann 2, Bob 1");
}

#[test]
fn rolling_for_the_order_is_no_attack_under_rules_that_have_no_initiative() {
    let steps = duel("Ann", "Bob").join(";");
    for opening in ["", "Mod (fight Ann vs Bob);"] {
        let script = d100().flags(&["--rules", "roll-duel"]);
        script.play(&format!("{opening} Bob: ((roll to see who starts)); {steps}")).hp("Ann 3, Bob 0");
    }
}

#[test]
fn a_count_of_hits_is_no_wrong_count_of_hit_points() {
    let steps = "Ann: ((duel, init)); Ann 90; Bob 20; Ann: /me cuts.; Ann 80; Bob 30; Bob: /me kicks.; Bob 80; Ann 30; Cid: One all.
                 Ann: /me stabs.; Ann 80; Bob 30";
    d100().play(steps).hp("Ann 2, Bob 1");
}

#[test]
fn rules_that_would_explain_the_dice_are_named() {
    let log = "[21:00] Ann rolls 700 (0-999)\n[21:00] Bob rolls 31 (0-999)\n[21:01] Ann: /me lunges.\n";
    let why = Sandbox::new().audit(log, &[])["why_no_fights"].to_string();
    assert!(why.contains("grindstone, margin-duel"), "{why}");
}

#[test]
fn a_game_on_a_die_that_was_named_does_not_hide_a_fight_on_the_rules_own() {
    let roll = |who: &str, face: u8| format!("> {who}: /me rolled 1d6 for shots, and rolled {face} ({face})");
    let game = format!(
        "Ann: shots first. d6, and a 1 drinks; {}; {}; Bob: /me drinks it down.; Ann: /me pours another.",
        roll("Ann", 5),
        roll("Bob", 1)
    );
    let steps = format!("{game}; {}; {}", duel("Ann", "Bob").join(";"), roll("Ann", 2));
    let fights = super::audit(&d100(), &steps, &[]);
    assert_eq!(fights.iter().map(crate::support::hit_points).collect::<Vec<_>>(), ["Ann 3, Bob 0"]);
}

#[test]
fn two_who_gang_up_and_then_turn_on_each_other_are_no_team() {
    let round = "Ann: /me punches Cid.; Ann 80; Cid 20; Bob: /me kicks Cid.; Bob 80; Cid 20";
    let last = "Ann: /me punches Bob.; Ann 80; Bob 20";
    let answer = "Bob: /me leaps at Ann with a ladle.; Bob 20; Ann 80";
    for farewell in ["Cid: ((im out))", "Cid: ((gg))", "Cid: /me collapses."] {
        let steps = format!(
            "Ann 90; Bob 50; Cid 10; {round}; Cid: /me swings at Ann.; Cid 10; Ann 80
             Ann: /me punches Cid.; Ann 80; Cid 20; {farewell}; {answer}; {last}; {answer}; {last}; {answer}; {last}"
        );
        d100().play(&steps).result("won by Ann").hp("Ann 3, Bob 0, Cid 0");
    }
}

#[test]
fn a_target_in_brackets_joins_two_pairs_whoever_else_the_prose_names() {
    let hit =
        |one: &str, other: &str| format!("{one}: /me swings. ((Attacking {other})); {one} 80; {other} 20");
    let miss =
        |one: &str, other: &str| format!("{one}: /me swings. ((Attacking {other})); {one} 20; {other} 80");
    let steps = [
        "Ann 90; Bob 70; Cid 50; Dee 30".to_owned(),
        hit("Ann", "Cid"),
        hit("Bob", "Dee"),
        miss("Cid", "Ann"),
        "Dee: /me ignores Bob and throws a punch. ((Attacking Ann)); Dee 80; Ann 20".to_owned(),
        hit("Ann", "Cid"),
        hit("Bob", "Dee"),
        miss("Cid", "Ann"),
        miss("Dee", "Bob"),
        hit("Ann", "Cid"),
        hit("Bob", "Dee"),
    ];
    d100().play(&steps.join(";")).result("won by Ann, Bob");
}

#[test]
fn a_raffle_that_the_fighters_entered_is_not_their_initiative() {
    let raffle = "Eve: ham first, highest takes it; Cid 41; Bob 87; Dee 12; Ann 66; Eve: Bob has the ham. Into the ring, you two";
    let fight = d100().play(&format!("{raffle}; {}", duel("Ann", "Bob").join(";")));
    assert_eq!(fight.hp("Ann 3, Bob 0").0["rulings"][0]["line"], 7);
}

#[test]
fn a_roll_of_ones_own_is_no_second_try_at_anothers_line() {
    let steps =
        "Ann: ((3 hp, init)); Ann 80; Bob 20; Ann: /me swings at Bob.; Ann 70 v Bob 30; Bob 7 !extra-roll
        Bob: /me stabs at Ann.; Bob 20 v Ann 50; Ann: /me kicks Bob.; Ann 70 v Bob 30";
    assert!(d100().play(steps).0["findings"].to_string().contains("with no roll owed"));
}

#[test]
fn one_who_keeps_score_is_not_taken_for_a_fighter_elsewhere() {
    let hit = |left: u8| {
        format!(
            "Ann: /me kicks Bob.; Ann 70; Bob 30; Eve: ((Bob {left})); Bob: /me stabs at Ann.; Bob 20; Ann 50"
        )
    };
    let steps = format!(
        "Ann: ((40 hp each, init)); Ann 80; Bob 20; {}; Eve: ((Bob 30 hp)) !tally-differs",
        [39, 38, 37, 36, 35].map(hit).join(";")
    );
    d100().play(&steps).hp("Ann 40, Bob 35");
}
