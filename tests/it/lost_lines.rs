//! A line that holds a move and was not read is named in a warning.

use crate::support::{Sandbox, coh};

const OPENING: [&str; 3] = ["Ann: (fight Ann vs Bob)", "Ann rolls a 5 (1-6)", "Bob rolls a 2 (1-6)"];

fn warnings(log: &str) -> String {
    Sandbox::new().audit(log, &[])["warnings"].to_string()
}

#[test]
fn a_move_in_another_channel_or_on_a_wrapped_line_gets_a_warning() {
    for lost in [
        coh(&["[Broadcast] Ann: SECRET (guard)"]),
        coh(&["[Owls]Ann: SECRET rolled 1d6 for 4"]),
        "the end of a SECRET line (guard)\n".to_owned(),
        "2025-03-14 10:00:20 Ann sighs:  SECRET (guard)\n".to_owned(),
    ] {
        let said = warnings(&(coh(&OPENING) + &lost + &lost));
        assert!(
            said.contains("2 lines, first at log.txt:4") && said.contains("Also at line 5"),
            "{lost}{said}"
        );
        assert!(!said.contains("SECRET"));
    }
}

#[test]
fn no_warning_is_given_outside_a_fight_or_for_a_private_message() {
    assert_eq!(warnings(&coh(&[&["[Broadcast] Ann: (guard)"][..], &OPENING].concat())), "[]");
    assert_eq!(
        warnings(&coh(&[&OPENING[..], &["[Tell] :Bob: (yield)", "[Broadcast] Cid: hello (all)"]].concat())),
        "[]"
    );
}

#[test]
fn a_fight_that_is_found_afterwards_has_a_stretch_too() {
    let log =
        coh(&["Ann rolls a 5 (1-6)", "[Help] Bob: (rolled 6)", "Bob rolls a 2 (1-6)", "Ann: (ranged Bob)"]);
    assert!(warnings(&log).contains("first at log.txt:2"));
}

#[test]
fn an_emote_that_is_a_players_first_line_in_an_event_gets_a_warning() {
    let warnings = |greeting: &str| {
        let opening = "Gm says: (event) (npc Rat 3) (npc Ogre 8) (round)";
        let lines = [opening, greeting, "Ann stabs at the Ogre.", "Ann rolls 17 (1-20)"];
        let log: String = lines.iter().map(|line| format!("3/14 20:00:00.120  {line}\n")).collect();
        Sandbox::new().audit(log, &["--rules", "conquest-d20"])["warnings"].to_string()
    };
    assert!(warnings("Bob says: here").contains("log.txt:3: this emote was not read"));
    assert_eq!(warnings("Ann says: here"), "[]");
}
