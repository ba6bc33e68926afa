//! What a copy from the app takes along.

use super::forms::{Form, says};
use super::{AFTER_ONE_HIT, duel, line_of, opening, outcome};
use crate::support::{Sandbox, project, rulings, second_life};

const HIT: &str = "Dice Maiden\nAPP\n — Today at 00:02\n🎲 Ann Request: 1d100 Roll: [71] = 71\n🎲 Bob Request: 1d100 Roll: [12] = 12\n";

fn after_opening(text: &str) -> String {
    Form::Cozy.of(&opening()) + text
}

#[test]
fn every_stamp_and_badge_makes_a_header() {
    let stamps = [
        "Today at 8:51 PM",
        "Yesterday at 19:15",
        "8:59\u{202f}AM",
        "04/18/2022 6:58 PM",
        "1/1/26, 8:00 PM",
        "04/18/2022",
        "8:51 PMSaturday, March 14, 2026 at 8:51 PM",
    ];
    for stamp in stamps {
        let log = Form::Cozy.of(&duel()).replace("APP", "BOT");
        let stamped = |line: &str| {
            line.split_once(" — ").map_or(format!("{line}\n"), |(name, _)| format!("{name} — {stamp}\n"))
        };
        let log: String = log.lines().map(stamped).collect();
        for ann in ["Ann —", "Ann\nOP\n —", "Ann\nWOLF\n —", "Ann\nOP\nWOLF\n —", "AnnRole icon, Duellist —"]
        {
            let log = log.replace("Ann —", ann);
            assert_eq!(outcome(&Sandbox::new().audit(&log, &[])), AFTER_ONE_HIT, "{log}");
        }
    }
}

#[test]
fn a_full_copy_is_ruled_as_its_messages_are() {
    let (sandbox, path) = (Sandbox::new(), project("sample-logs/discord/copied.txt"));
    let (log, audit) = (std::fs::read_to_string(&path).unwrap(), sandbox.json(&["audit", &path]));
    assert_eq!(outcome(&audit), "mira kell 3, tobin ash 0");
    let edited = format!("Line {} was edited.", line_of(&log, "(edited)"));
    assert_eq!(rulings(&audit["fights"][0]).iter().filter(|ruling| ruling.contains(&edited)).count(), 1);
    let read = sandbox.run(&["check", &path]);
    assert_eq!(read.err, "");
    for clutter in ["Reaction", "Forward", "2026", ": 2\n", "edited"] {
        assert!(!read.out.contains(clutter), "{clutter}: {}", read.out);
    }
}

#[test]
fn what_a_reply_repeats_counts_once() {
    let quotations = [
        "@Dice Maiden\n🎲 Bob Request: 1d100 Roll: [12] = 12",
        "APP\n@Dice Maiden\n🎲 Ann Request: 1d100 Roll: [71] = 71",
        "@Avrae\n@Bob  🎲\nResult: 1d100 (5)\nTotal: 5",
        "@Ann\nlunges across the whole room (attack Bob)",
        "Ann\nlunges across the whole ro...",
    ];
    for quoted in quotations {
        let log = after_opening(&format!(
            "Ann — Today at 00:01\nlunges across the whole room (attack Bob)\n{HIT}Bob — 00:03\nouch\n{quoted}\nCid — 00:03\nwow\n"
        ));
        let direct = log.replace("Bob — 00:03\nouch\n", "");
        for log in [log, direct] {
            let sandbox = Sandbox::new();
            assert_eq!(outcome(&sandbox.audit(&log, &[])), AFTER_ONE_HIT, "{log}");
            assert_eq!(sandbox.run(&["audit", "log.txt"]).err, "", "{log}");
        }
    }
}

#[test]
fn a_move_that_may_be_a_quotation_is_given_to_nobody_and_warned_of() {
    let log = after_opening("Bob — 00:01\nyour turn\n@Ann\n(yield)\nCid — 00:01\nshe said that last week\n");
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.audit(&log, &[])["fights"][0]["result"], "unfinished");
    assert!(
        sandbox.run(&["audit", "log.txt"]).err.contains(&format!("log.txt:{}: ", line_of(&log, "(yield)")))
    );
}

#[test]
fn a_further_message_is_its_authors_whatever_name_it_begins_with() {
    let log = after_opening("Bob — 00:01\nhm\n[00:01] Ann: (yield)\n");
    assert_eq!(Sandbox::new().audit(log, &[])["fights"][0]["winners"][0], "Ann");
}

#[test]
fn compact_mode_is_known_by_a_bot_that_comes_late() {
    let talk = vec![says("Cid", "Any time now."); 500];
    assert_eq!(
        outcome(&Sandbox::new().audit(Form::Compact.of(&[talk, duel()].concat()), &[])),
        AFTER_ONE_HIT
    );
}

#[test]
fn a_games_private_lines_stay_hidden_beside_a_copy() {
    let whispers = "[00:09] Cid tells you: SECRET (yield)\nSECRET too\n[00:09] Cid >> SECRET\n";
    let pasted_in_game = second_life(&[
        "Cid (cid.dee): look\n Ann — Today at 8:51 PM\n Bob — Today at 8:52 PM",
        "IM: Ann: SECRET",
    ]);
    let logs = [Form::Cozy, Form::Compact]
        .map(|form| format!("Cid whispers: SECRET\n{}{whispers}", form.of(&duel())));
    for log in logs.iter().chain([&pasted_in_game]) {
        let ran = Sandbox::new().write("log.txt", log).run(&["check", "log.txt"]);
        assert!(ran.status == 0 && !(ran.out + &ran.err).contains("SECRET"), "{log}");
    }
}

#[test]
fn a_bots_message_that_only_one_person_can_see_is_withheld() {
    let private = "Dice Maiden\nAPP\n — Today at 00:02\n🎲 Ann Request: 1d100 Roll: [3] = 3 Reason: SECRET\nSECRET\n\
                   Only you can see this • Dismiss message\n";
    let sandbox = Sandbox::new();
    let report = sandbox
        .audit(after_opening(&format!("Ann — Today at 00:01\nlunges (attack Bob)\n{private}{HIT}")), &[]);
    assert_eq!(outcome(&report), AFTER_ONE_HIT);
    assert!(report["warnings"].to_string().contains("withheld"));
    assert!(!sandbox.run(&["check", "log.txt"]).out.contains("SECRET"));
}
