//! Each limit of `docs/limits.md`: what is within it works, and what is past it is owned up to.

#![allow(clippy::unwrap_used)]

use crate::audit::DUEL;
use crate::script::{d6, list};
use crate::support::{Sandbox, coh, findings, hit_points, second_life};

/// A name with no digits, and no other's first word.
fn person(number: usize) -> String {
    format!("P{number:05}")
        .chars()
        .map(|c| c.to_digit(10).map_or(c, |digit| char::from(b'a' + digit as u8)))
        .collect()
}

fn log_of(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| coh(&[&line])).collect()
}

/// The first fight's hit points, and the warnings.
fn audit(log: &str) -> (String, String) {
    let ran =
        Sandbox::new().write("log.txt", log).run(&["audit", "log.txt", "--format", "json", "--no-natural"]);
    let report: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    (list(&report["fights"]).first().map(hit_points).unwrap_or_default(), ran.err)
}

/// Asserts that Ann's shot is read from the first post, and is passed over with this warning in the second.
#[track_caller]
fn shot_is_read([within, past]: [String; 2], warning: &str) {
    let duel = |post: &str| audit(&coh(&[&DUEL[..3], &[post], &DUEL[4..6]].concat()));
    assert_eq!(duel(&within), ("Ann 10, Bob 9".to_owned(), String::new()));
    let (hit_points, warned) = duel(&past);
    assert_eq!(hit_points, "Ann 10, Bob 10");
    assert!(warned.contains("1 line, first at log.txt:4") && warned.contains(warning), "{warned}");
}

#[test]
fn a_line_holds_16_kb() {
    let taken = coh(&["Ann: (ranged Bob) "]).len() - 1;
    let posts = [16_384, 16_385].map(|bytes| format!("Ann: (ranged Bob) {}", "x".repeat(bytes - taken)));
    shot_is_read(posts, "16384 bytes a line");
    Sandbox::new()
        .write("log.txt", "x".repeat(200_000))
        .run(&["audit", "log.txt"])
        .refused(&["limit of 16384"]);
}

#[test]
fn a_post_holds_16_open_brackets_and_32_tags() {
    shot_is_read(
        [16, 17].map(|depth| format!("Ann: (ranged Bob) {}", "(".repeat(depth))),
        "16 open brackets",
    );
    shot_is_read([32, 33].map(|tags| format!("Ann: {}", "(ranged Bob) ".repeat(tags))), "32 tags");
}

#[test]
fn a_message_holds_64_kb_and_the_next_is_read() {
    let log = |lines| {
        let more = format!(" {}\n", "x".repeat(999)).repeat(lines);
        format!(
            "{}{more} (fight Ann vs Bob)\n{}",
            second_life(&["Mod: so"]),
            second_life(&["Mod: (fight Cid vs Dee)"])
        )
    };
    assert_eq!(audit(&log(65)), ("Ann 3, Bob 3".to_owned(), String::new()));
    let (hit_points, warned) = audit(&log(67));
    assert_eq!(hit_points, "Cid 3, Dee 3");
    assert!(warned.contains("3 lines, first at log.txt:67") && warned.contains("65536"), "{warned}");
}

#[test]
fn a_number_too_long_to_hold_is_an_impossible_roll() {
    let face = "9".repeat(400);
    let steps = format!(
        "Ann (ranged Bob); Ann {face} !impossible-roll; Bob (rolled {face}) !impossible-roll; Ann 6; Bob 1"
    );
    d6().duel().play(&steps).hp("Ann 10, Bob 9");
}

#[test]
fn a_fight_holds_40_fighters() {
    let opening = |count| format!("Mod: (fight {})", (0..count).map(person).collect::<Vec<_>>().join(" vs "));
    let report = Sandbox::new().audit(coh(&[&opening(40), "Mod: (add Ann)"]), &[]);
    assert_eq!(list(&report["fights"][0]["fighters"]).len(), 40);
    assert!(report["fights"][0]["findings"][0]["text"].as_str().unwrap().contains("40"));
    let (hit_points, warned) = audit(&coh(&[&opening(41)]));
    assert!(hit_points.is_empty() && warned.contains("limit of 40 fighters"), "{warned}");
}

#[test]
fn the_stalest_of_over_50_fights_at_once_is_broken_off() {
    let log = log_of((0..51).map(|at| format!("Mod: (fight {} vs {})", person(2 * at), person(2 * at + 1))));
    let report = Sandbox::new().audit(log, &[]);
    let found: Vec<_> = list(&report["fights"]).iter().map(findings).collect();
    assert_eq!((found.len(), found.concat(), found[0].len()), (51, vec!["1 past-limit".to_owned()], 1));
}

#[test]
fn so_is_the_stalest_of_fights_with_over_200_fighters_in_all() {
    let sides = |fight: usize| (0..40).map(|at| person(40 * fight + at)).collect::<Vec<_>>().join(" vs ");
    let report =
        Sandbox::new().audit(log_of((0..6).map(|fight| format!("Mod: (fight {})", sides(fight)))), &[]);
    assert_eq!(list(&report["fights"]).iter().flat_map(findings).collect::<Vec<_>>(), ["1 past-limit"]);
}

#[test]
fn a_log_that_is_overcrowded_200_times_is_refused() {
    let log = log_of((0..300).map(|at| format!("Mod: (fight {} vs {})", person(2 * at), person(2 * at + 1))));
    Sandbox::new().write("log.txt", log).run(&["audit", "log.txt"]).refused(&["line 251", "over 200 times"]);
}

#[test]
fn the_dice_of_10000_people_are_tested() {
    let log = log_of((0..10_003).map(|at| format!("{} rolls a 1 (1-20)", person(at))));
    let report = Sandbox::new().write("log.txt", log).json(&["dice", "log.txt"]);
    assert_eq!((list(&report["dice"]).len(), &report["uncounted"]), (10_000, &3.into()));
}

#[test]
fn a_fight_is_broken_off_at_36000_lines() {
    let log = coh(&DUEL[..3]) + &coh(&["Ann: on"]).repeat(36_000) + &coh(&["Bob: (yield)"]);
    let fight = &Sandbox::new().audit(log, &["--no-natural"])["fights"][0];
    assert_eq!(
        (&fight["result"], findings(fight)),
        (&"unfinished".into(), vec!["36000 past-limit".to_owned()])
    );
}

#[test]
fn past_5000_people_the_longest_silent_are_forgotten_but_never_a_fighter() {
    let log = |crowd| {
        let crowd = log_of((0..crowd).map(|at| format!("{}: hi", person(at))));
        coh(&["Eve: hi"])
            + &coh(&DUEL[..3])
            + &crowd
            + &coh(&["Eve (pass)", "Ann fires (ranged Bob)", DUEL[4], DUEL[5]])
    };
    assert_eq!(audit(&log(4_990)), ("Ann 10, Bob 9".to_owned(), String::new()));
    let (hit_points, warned) = audit(&log(5_010));
    assert!(hit_points == "Ann 10, Bob 9" && warned.contains("no known name"), "{hit_points} {warned}");
}

#[test]
fn the_rolls_of_60_people_in_no_fight_are_remembered() {
    let log = |others| {
        let crowd = log_of((0..others).map(|at| format!("{} rolls a 1 (1-6)", person(at))));
        coh(&DUEL[1..3]) + &crowd + &coh(&DUEL[3..6])
    };
    assert_eq!([58, 60].map(|others| audit(&log(others)).0), ["Ann 10, Bob 9", ""]);
}

#[test]
fn undo_reaches_back_100_actions() {
    let steps = "Ann (guard); Bob (guard);".repeat(250) + &"Mod (undo);".repeat(100);
    let fight = d6().duel().play(&steps);
    let guards = list(&fight.0["rulings"]).iter().filter(|ruling| ruling["rule"] == "guard");
    assert_eq!(guards.count(), 400);
}

#[test]
fn a_roll_that_64_moves_wait_for_is_declined() {
    let declined = |rolls| {
        let waiting = format!("Ann (ranged Cid); Ann 6; Bob (guard); {}", "Ann 1;".repeat(rolls));
        let report = Sandbox::new().audit(d6().three().then(&waiting).log().0, &["--no-natural"]);
        findings(&report["fights"][0]).contains(&"5 missing-roll".to_owned())
    };
    assert_eq!([63, 64].map(declined), [false, true]);
}

#[test]
fn a_yaml_file_past_a_limit_is_refused_with_the_reason() {
    let many = |key: &str, count, entry: fn(String) -> String| {
        format!("{key}:\n{}", (0..count).map(|at| format!("- {}\n", entry(person(at)))).collect::<String>())
    };
    let wording = |text: String| format!("extends: coh\ndice: ['{{who}} throws {{face}}{text}']");
    let files = [
        ("--table", "# padding\n".repeat(53_000), "512 KB"),
        ("--table", format!("moderators: {}", "[".repeat(3_000)), "2000 nested"),
        (
            "--table",
            format!("channels: [&a {}]\nmoderators: [{}]", "x".repeat(9_000), "*a,".repeat(500)),
            "aliases",
        ),
        ("--table", many("fighters", 2_001, |name| format!("name: {name}")), "at most 2000"),
        ("--rules", "extends: mine.yaml".to_owned(), "extend one another"),
        ("--grammar", "extends: mine.yaml".to_owned(), "extend one another"),
        ("--grammar", format!("extends: coh\n{}", many("signs", 201, |name| name)), "200 entries"),
        ("--grammar", "extends: coh\nmarkup: '(\\w{900}){900}'".to_owned(), "8192 KB"),
        ("--grammar", wording("x".repeat(1_000)), "1000 bytes"),
        ("--grammar", wording("{any}".repeat(59)), "60 blanks"),
    ];
    for (flag, yaml, reason) in files {
        Sandbox::new()
            .write("mine.yaml", format!("version: 1\n{yaml}\n"))
            .run(&["check", flag, "mine.yaml"])
            .refused(&[reason]);
    }
}

#[test]
fn a_fight_is_broken_off_at_12_megabytes_of_text() {
    let post = coh(&[&format!("Ann: {}", "on and ".repeat(2_000))]);
    let log = coh(&DUEL[..3]) + &post.repeat(1_000) + &coh(&["Bob: (yield)"]);
    let fight = &Sandbox::new().audit(log, &["--no-natural"])["fights"][0];
    assert_eq!(
        (&fight["result"], findings(fight)),
        (&"unfinished".into(), vec!["861 past-limit".to_owned()])
    );
}

#[test]
fn a_very_long_name_is_printed_without_being_lined_up() {
    let sandbox = Sandbox::new();
    let table = format!("version: 1\nfighters:\n  - {{name: {}, aliases: [Troll]}}\n", "x".repeat(70_000));
    sandbox.write("table.yaml", table).write("log.txt", coh(&["Ann: (fight Ann vs Troll)"]));
    let ran = sandbox.run(&["audit", "log.txt", "--table", "table.yaml"]);
    assert!(ran.status == 0 && ran.out.contains("Unfinished"), "{}", ran.err);
}
