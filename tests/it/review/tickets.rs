//! Answering a player: finding the moment, the reply, and a second roll.

use serde_json::{Value, json};

use super::{assert_says, disputed, duel, sample};
use crate::script::list;
use crate::support::{Sandbox, coh};

/// The reply, which must be of at most three plain sentences.
#[track_caller]
fn reply(log: &str, ticket: &[&str]) -> String {
    let ran =
        Sandbox::new().write("log.txt", log).run(&[&["explain", "log.txt", "--short"], ticket].concat());
    let reply = ran.out.trim_end().to_owned();
    assert_eq!((ran.status, reply.lines().count()), (0, 1), "{reply}{}", ran.err);
    assert!(reply.matches(". ").count() < 3, "{reply}");
    assert!(
        !["[", "--", "cannot prove", "moderator can"].iter().any(|jargon| reply.contains(jargon)),
        "{reply}"
    );
    reply
}

fn moments(sandbox: &Sandbox, ticket: &[&str]) -> Vec<Value> {
    let found = sandbox.json(&[&["explain", "log.txt"], ticket].concat());
    list(&found["moments"]).iter().map(|moment| json!([moment["time"], moment["line"]])).collect()
}

#[test]
fn a_wrong_call_is_answered_with_the_dice_the_rule_and_what_the_table_did() {
    let log = sample("tickets/wrong-call.txt");
    for ticket in
        [&["--who", "Berta", "--at", "19:04"][..], &["--at", "7:04 PM"], &["--who", "aldric", "--at", "7:04"]]
    {
        assert_says(
            &reply(&log, ticket),
            &[
                "19:04 Berta Crowe rolled 61 (58 +3",
                "61 or more",
                "from 2 to 3",
                "at 2 instead",
                "1 hit point short",
            ],
        );
    }
}

#[test]
fn a_player_who_crashed_is_told_of_each_skip_and_a_name_alone_lists_them() {
    let log = sample("tickets/crashed-and-skipped.txt");
    let told = reply(&log, &["--who", "Berta", "--at", "19:09"]);
    assert_says(
        &told,
        &["At 19:06 it was Berta Crowe's turn", "is skipped", "1 more turn", "again at 19:18"],
    );
    let listed = Sandbox::new().write("log.txt", log).run(&["explain", "log.txt", "--who", "Berta"]).out;
    assert_eq!((listed.matches("is skipped").count(), listed.matches("Berta Crowe hits").count()), (2, 2));
    assert!(!listed.contains("Dagna Holt hits"), "{listed}");
}

#[test]
fn an_attack_out_of_turn_is_answered_with_whose_turn_it_was() {
    let log = coh(&["Mod: (fight Ann vs Bob)", "Ann: (rolled 5)", "Bob: (rolled 2)", "Bob: (ranged Ann)"]);
    assert_says(
        &reply(&log, &["--who", "Bob", "--at", "10:00"]),
        &["At 10:00 Bob acted in Ann's turn", "does nothing"],
    );
}

#[test]
fn a_ticket_that_fits_several_moments_or_people_is_never_guessed_at() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "log.txt",
        duel(1, "Ann Lee", "Bob") + &duel(2, "Ann Lee", "Bob") + &duel(3, "Ann Roy", "Annika"),
    );
    let both_days = moments(&sandbox, &["--who", "Ann Lee", "--at", "21:00"]);
    assert_eq!(both_days, [json!(["21:00", 5]), json!(["21:00", 11])]);
    let dated = sandbox.json(&["explain", "log.txt", "--who", "Ann Lee", "--at", "2025-03-02 21:02"]);
    assert_eq!(dated["line"], 11);
    let explain = |ticket: &[&str]| sandbox.run(&[&["explain", "log.txt"], ticket].concat());
    explain(&["--who", "Ann"]).refused(&["could be any of Ann Lee, Ann Roy."]);
    explain(&["--who", "Zed"]).refused(&["Nobody called Zed"]);
    explain(&["--who", "Bob", "--at", "15:00"]).refused(&["within 5 minutes of 15:00"]);
    explain(&["--at", "teatime"]).refused(&["give a time"]);
    explain(&[]).refused(&["line's number", "--who"]);
}

#[test]
fn a_second_roll_is_answered_with_who_would_have_won() {
    let ticket = ["--who", "Ann", "--at", "21:05"];
    let would = reply(&disputed("second-roll-would-win.txt"), &ticket);
    assert_says(&would, &["30 and then 97", "Ann would have won, and not Bob"]);
    assert_says(&reply(&disputed("second-roll-would-not-win.txt"), &ticket), &["Bob would still have won"]);
}

#[test]
fn counting_a_second_roll_changes_its_ruling_and_leaves_later_play_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("log.txt", disputed("second-roll-would-not-win.txt"));
    assert_says(&sandbox.run(&["explain", "log.txt", "18"]).out, &["--count 18"]);
    sandbox.run(&["correct", "log.txt", "--count", "17"]).refused(&["no second roll"]);
    assert_eq!(sandbox.run(&["correct", "log.txt", "--count", "18"]).status, 0);
    let audited = sandbox.run(&["audit", "log.txt"]).out;
    assert_says(&audited, &["Ann hits Bob: 97 against 60", "Bob hits Ann: 72 against 18", "Bob wins"]);
    assert!(!audited.contains("extra-roll"), "{audited}");
    assert_says(&sandbox.run(&["correct", "log.txt", "--withdraw", "18"]).out, &["0 corrections"]);
    assert_says(&sandbox.run(&["audit", "log.txt"]).out, &["extra-roll", "Ann rolled again (97)"]);
}

#[test]
fn a_second_roll_from_a_dice_attachment_is_still_its_wearers_when_it_is_counted() {
    let sandbox = super::dispute();
    assert_eq!(sandbox.run(&["correct", "garrick.txt", "--count", "19"]).status, 0);
    assert_says(
        &sandbox.run(&["audit", "garrick.txt"]).out,
        &["hits Tamsin Vey: 95 against 54", "Garrick Stone wins"],
    );
}

#[test]
fn where_later_play_no_longer_fits_no_winner_and_no_figure_is_given() {
    let log = coh(&[
        "Mod: (fight Bob vs Cid, Ann)",
        "Bob: (rolled 6)",
        "Cid: (rolled 4)",
        "Ann: (rolled 2)",
        "Mod: (hp Cid 1)",
        "Bob: (ranged Cid) (rolled 2)",
        "Cid: (rolled 3)",
        "Bob: (rolled 6)",
        "Cid: (ranged Bob) (rolled 6)",
        "Bob: (rolled 1)",
        "Ann: (ranged Bob) (rolled 4)",
        "Bob: (rolled 1)",
        "Bob: (yield)",
    ]);
    // With the 6 Cid is out, and his attack on line 9 could not have been made.
    assert_says(&reply(&log, &["8"]), &["no longer fits", "cannot say who would have won"]);
    let explained =
        Sandbox::new().write("log.txt", log).run(&["explain", "log.txt", "6", "--no-natural"]).out;
    assert_says(&explained, &["no longer fits"]);
    assert!(!explained.contains("Without it: "), "{explained}");
}
