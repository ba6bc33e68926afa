use super::{RULES, event, round};
use crate::script::{Played, d20, list};

/// What each guess that opens a phase was read as.
fn read_as(event: &Played) -> Vec<&str> {
    let openings = list(&event.0["rulings"])
        .iter()
        .filter(|ruling| ruling["rule"] == "round" || ruling["rule"] == "call");
    openings
        .flat_map(|ruling| list(&ruling["guesses"]))
        .filter_map(|guess| guess["read_as"].as_str())
        .collect()
}

#[test]
fn the_game_masters_words_open_a_phase_as_a_guess() {
    for (words, rolls, tag) in [
        ("The ogre roars. Your turn!", "Ann 10", "(round)"),
        ("everyone roll defence, DC 12", "Ann 10; Bob 10", "(defend 12)"),
        ("It drops on Ann. Roll to defend! DC14, or take 3 damage.", "Ann 10; Bob 10", "(defend 14 for 3)"),
        ("Bob, defence against 9 for 2", "Bob 10", "(defend 9 for 2 on Bob)"),
        ("Bob, a rat leaps at you. Roll defence, DC 10.", "Bob 10", "(defend 10 on Bob)"),
        ("As Bob strikes, the roof falls. Roll defence, DC 10.", "Ann 10; Bob 10", "(defend 10)"),
        ("((roll defence 11))", "Ann 10; Bob 10", "(defend 11)"),
        ("Ann and Bob, roll to duck", "Ann 10; Bob 10", "(duck on Ann, Bob)"),
    ] {
        assert_eq!(read_as(&event().play(&format!("Gm: {words}; {rolls}"))), [tag], "{words}");
    }
}

#[test]
fn other_words_and_other_people_open_nothing() {
    for post in [
        "Gm: is it your turn?",
        "Gm: it is not your turn",
        "Gm: your turn, Ann",
        "Gm: you will roll defence at DC 12 soon",
        "Gm: roll defence",
        "Gm: 3 wolves defend the 2 gates",
        "Gm: Ref> everyone roll defence, DC 12",
        "Bob: your turn",
    ] {
        event()
            .play(&format!("{post}; Ann 15"))
            .hp("Ann 10, Bob 10, Ogre 12, Wolf 1 2, Wolf 2 2")
            .ruled("npc");
    }
    d20()
        .house(&format!("{RULES}\nnatural: false"))
        .play("Gm (event) (npc Ogre 9); Gm: your turn; Ann 15")
        .hp("Ogre 9");
}

#[test]
fn a_reminder_or_a_tag_for_the_same_phase_opens_no_other() {
    event()
        .play("Gm (defend 12); Ann 15; Gm: roll defence, DC 12; Bob 15")
        .hp("Ann 10, Bob 10, Ogre 12, Wolf 1 2, Wolf 2 2");
    event().play("Gm: roll defence, DC 12; Ann 15; Gm (defend 12); Bob 15");
    event()
        .play("Gm (give Ogre bleeding); Gm: your turn; Gm (round); Gm: your move; Gm (skip)")
        .hp("Ann 10, Bob 10, Ogre 11, Wolf 1 2, Wolf 2 2");
}

#[test]
fn a_guess_that_nobody_plays_along_with_accuses_nobody() {
    round()
        .play("Gm: the guards roll defence against 12; Ann (attack Ogre); Ann 10")
        .ruled("round; Ann attack Ogre [10]: Ogre hp -1");
    round().play("Gm: the guards roll defence against 12").hp("Ann 10, Bob 10, Ogre 12, Wolf 1 2, Wolf 2 2");
}

#[test]
fn a_guessed_call_that_most_ignore_puts_the_event_in_doubt() {
    let ignored = event().then("Cid: here; Gm (add Cid); Gm: you there, roll defence, DC 12 !missing-roll !missing-roll; Ann 15; Gm (round)");
    assert_eq!(ignored.play("").0["reliable"], false);
    assert_eq!(ignored.play("Gm (accept result Ann)").0["reliable"], true);
}

#[test]
fn a_rule_file_adds_its_own_words() {
    let own = d20().house(&format!("{RULES}\nphase_words: {{round: [a vous]}}"));
    own.play("Gm (event) (npc Ogre 9); Gm: À vous; Ann 15").hp("Ogre 7, Ann 10");
}

#[test]
fn no_duel_is_found_among_an_events_rolls() {
    let duel = "Ann: lunges at Bob with her blade; Ann 15; Bob 3; Bob: slashes back at Ann; Bob 12; Ann 4; Ann (attack Bob); Ann 9; Bob 2";
    let [_] =
        d20().house(RULES).fights(&format!("Cid: here; Gm (event Cid) (npc Ogre 9) (round); {duel}; Cid 10"));
}
