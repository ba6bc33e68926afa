//! Nothing that may be private is read or shown.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Sandbox, coh, findings, hit_points, second_life};

/// A duel in which Bob is hit once, with `middle` from its sixth line on. `Name says: text` is speech.
fn duel(stamp: &str, middle: &str) -> String {
    let lines = [
        "Ann says: (fight Ann vs Bob)",
        "Bob says: ready",
        "Ann rolls 80 (1-100)",
        "Bob rolls 20 (1-100)",
        "Ann swings. (attacking Bob)",
    ];
    let stamped = |lines: &[&str]| lines.iter().map(|line| format!("{stamp}{line}\n")).collect::<String>();
    format!("{}{middle}\n{}", stamped(&lines), stamped(&["Ann rolls 71 (1-100)", "Bob rolls 12 (1-100)"]))
}

const WARCRAFT: &str = "3/14 20:00:00.120  ";
const PASTED: &str = "[20:00] ";

/// Asserts that the duel came out as if the middle were absent, and that no command shows a secret. Gives the warnings.
#[track_caller]
fn kept_private(log: &str, flags: &[&str]) -> String {
    let sandbox = Sandbox::new();
    let own = "version: 1\nname: own\nstamps: ['\\d\\d:\\d\\d ']\nlines:\n  - {kind: speech, shape: '(?<name>\\w{2,12}) says:'}\n  \
               - {kind: speech, shape: '(?<name>[^:]+):'}\n  - {kind: emote, shape: ''}\ndice: ['{who} rolls {face} ({low}-{high})']\n";
    let report = sandbox.write("own.yaml", own).audit(log, flags);
    assert_eq!(hit_points(&report["fights"][0]), "Ann 3, Bob 2", "{log}");
    assert!(
        findings(&report["fights"][0]).is_empty() && !report.to_string().contains("SECRET"),
        "{log}{report}"
    );
    let secret = (1..)
        .zip(log.lines())
        .filter(|(_, line)| line.contains("SECRET"))
        .last()
        .unwrap_or_default()
        .0
        .to_string();
    let commands: [&[&str]; 7] = [
        &["audit", "log.txt", "--format", "markdown"],
        &["audit", "log.txt", "--format", "html"],
        &["check", "log.txt"],
        &["explain", "log.txt", &secret],
        &["audit", "log.txt", "--void", &secret],
        &["teach", "log.txt", "--line", &secret, "--who", "Bob", "--face", "4"],
        &["audit", "log.txt", "--table", "log.txt"],
    ];
    for command in commands {
        let ran = sandbox.run(&[command, flags].concat());
        assert!(
            !(ran.out.clone() + &ran.err).contains("SECRET"),
            "{command:?} on\n{log}{}{}",
            ran.out,
            ran.err
        );
    }
    report["warnings"].to_string()
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_line_in_no_known_public_shape_never_shows_its_words(
        (stamp, flags) in prop::sample::select(vec![
            (WARCRAFT, &[][..]), (PASTED, &[]), ("", &[]), ("20:00 ", &["--grammar", "own.yaml"]),
        ]),
        name in "Bob(-Farreach| Marr| de Vere)?",
        mark in "( (x[a-zäő]{2,7}|ш[а-я]{3}|님[가-힣]{2})){1,2}(: | : |：)| >> ",
        words in "SECRET 4( \\(yield\\)| \\(rolled 4\\)|\\. Ann rolls 4 \\(1-100\\))?",
    ) {
        kept_private(&duel(stamp, &format!("{stamp}{name}{mark}{words}")), flags);
    }
}

#[test]
fn known_private_forms_in_pasted_text_need_no_warning() {
    for line in [
        "Bob >> SECRET 4 (yield)",
        ">> Bob: SECRET 4",
        "Bob Marr tells you: SECRET 4",
        "Bob whispers, \"SECRET 4\" (yield)",
        "To Bob: SECRET 4",
        "IM: Bob: SECRET 4",
        "Bob is Away: SECRET 4",
    ] {
        assert_eq!(kept_private(&duel(PASTED, &format!("{PASTED}{line}")), &[]), "[]", "{line}");
    }
}

#[test]
fn a_withheld_line_is_counted_with_its_number() {
    for (stamp, middle) in [
        (WARCRAFT, "3/14 20:00:00.120  Bob-Farreach szepcze: SECRET 4 (yield)"),
        (WARCRAFT, "14.3. 20:00:00  Bob says: SECRET 4 (yield)"),
        (PASTED, "[20h00] Bob: SECRET 4 (yield)"),
        (PASTED, "[20:00] Bob -> Ann: SECRET 4"),
        (PASTED, "[20:00] An Bob: SECRET 4"),
    ] {
        let warnings = kept_private(&duel(stamp, middle), &[]);
        assert!(warnings.contains("1 line, first at log.txt:6: withheld"), "{middle}: {warnings}");
    }
}

#[test]
fn the_lines_that_continue_a_private_message_are_private() {
    kept_private(&duel(PASTED, "[20:00] Bob >> one\nBob is SECRET (yield)\n\naddress: SECRET 4"), &[]);
    kept_private(&duel("", "Bob tells you: one\nand SECRET\nAnn is SECRET 4"), &[]);
}

#[test]
fn an_emote_with_a_colon_further_on_is_read() {
    for emote in [
        "Bob lowers his rake and says: enough (yield)",
        "Bob bows :) (yield)",
        "Bob waits until 10:30 (yield)",
    ] {
        let report = Sandbox::new().audit(duel(WARCRAFT, &format!("{WARCRAFT}{emote}")), &[]);
        assert_eq!(report["fights"][0]["winners"][0], "Ann", "{emote}");
    }
}

fn published(lines: &[&str]) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("log.txt", coh(lines));
    ["markdown", "html", "json"].map(|form| sandbox.run(&["audit", "log.txt", "--format", form]).out).concat()
}

#[test]
fn guild_talk_is_quoted_only_where_a_ruling_rests_on_it() {
    let report = published(&[
        "Ann: (fight Ann vs Bob)",
        "Ann rolls a 5 (1-6)",
        "Bob rolls a 2 (1-6)",
        "[SuperGroup] Ann: SECRET kick Bob after this fight",
        "[SuperGroup] Ann: Wrong tab. (ranged Bob)",
        "Ann rolls a 5 (1-6)",
        "Bob rolls a 2 (1-6)",
        "Bob: (guard)",
        "[Team] Bob: SECRET last words",
    ]);
    assert!(!report.contains("SECRET") && report.contains("Wrong tab."), "{report}");
}

#[test]
fn guild_talk_is_no_grounds_for_a_guess() {
    let report = published(&[
        "Ann: dice fight? roll for init",
        "Bob: sure",
        "[SuperGroup] Ann: SECRET kick Bob after this fight",
        "Ann rolls a 5 (1-6)",
        "Bob rolls a 2 (1-6)",
        "Ann hurls a bolt at Bob.",
        "[SuperGroup] Ann: SECRET I will shoot him down and throw him out of the group",
        "Ann rolls a 5 (1-6)",
        "Bob rolls a 2 (1-6)",
        "Bob fires an arrow at Ann.",
        "Bob rolls a 6 (1-6)",
        "Ann rolls a 1 (1-6)",
    ]);
    assert!(report.contains("hits Bob") && !report.contains("SECRET"), "{report}");
}

#[test]
fn a_fight_played_in_a_party_channel_keeps_that_channels_talk_and_no_other() {
    let report = published(&[
        "[Team] Ann: (fight Ann vs Bob)",
        "[Team] Ann: (rolled 5)",
        "[Team] Bob: (rolled 2)",
        "[Team] Bob: do your worst",
        "[SuperGroup] Bob: SECRET",
        "[Team] Ann: (guard)",
    ]);
    assert!(!report.contains("SECRET") && report.contains("do your worst"), "{report}");
}

#[test]
fn a_file_that_is_one_conversation_is_named_as_such_first() {
    let sandbox = Sandbox::new();
    let log = second_life(&[
        "Ann (ann.lee): (fight Ann vs Bob)",
        "Bob (bob.ray): (rolled 4)",
        "Ann (ann.lee): (rolled 9)",
    ]);
    for (name, is_private) in [
        ("bob_ray.txt", true),
        ("Bob Ray-2025-03.txt", true),
        ("Owls (group).txt", true),
        ("duel.txt", false),
    ] {
        let ran = sandbox.write(name, &log).run(&["audit", name, "--format", "markdown"]);
        let notices = [&ran.err, &ran.out]
            .map(|text| text.lines().next().unwrap_or_default().contains("private conversation"));
        assert_eq!(notices, [is_private; 2], "{name}");
    }
}

#[test]
fn tells_in_the_wordings_of_other_programs_are_withheld() {
    for line in [
        r#"Bob tells you, "SECRET (yield)""#,
        r#"Bob Stone whispers to you, "SECRET""#,
        r#"Bob whispers "SECRET" to you."#,
        "Bob sends you a private message: SECRET",
        "You tell Bob, 'SECRET'",
        "Bob to Ann Lee in the tavern (privately): SECRET",
    ] {
        let warnings = kept_private(&duel(PASTED, &format!("{PASTED}{line}")), &["--grammar", "plain"]);
        assert!(warnings.contains("withheld"), "{line}");
    }
}

#[test]
fn a_transcript_that_looks_like_second_lifes_keeps_its_whispers() {
    let opening = ["Ann: (fight Ann vs Bob)", "Ann: (rolled 80)", "Bob: (rolled 20)", "Ann: (attacking Bob)"];
    let log = |middle: &[&str]| -> String {
        let lines = [&opening[..], middle, &["Ann: (rolled 71)", "Bob: (rolled 12)"]].concat();
        lines.iter().map(|line| format!("{PASTED}{line}\n")).collect()
    };
    for whisper in ["Bob whispers: SECRET", "To Bob: SECRET", "Bob (whisper): SECRET (yield)"] {
        kept_private(&log(&["Ann (ooc): brb", whisper]), &[]);
        kept_private(&log(&["Cid (cid.oak): hello", whisper]), &["--grammar", "second-life"]);
    }
    kept_private(&log(&["Ann (ooc): brb", "Bob mutters softly: SECRET"]), &[]);
}
