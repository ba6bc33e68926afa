use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{assert_says, dispute, disputed, duel, sample};
use crate::script::list;
use crate::support::{Sandbox, coh};

/// Each difference's kind and lines.
fn differences(compared: &Value) -> Vec<Value> {
    list(&compared["differences"]).iter().map(|found| json!([found["kind"], found["lines"]])).collect()
}

fn compare(one: &str, other: &str) -> Value {
    Sandbox::new().write("a.txt", one).write("b.txt", other).json(&["compare", "a.txt", "b.txt"])
}

#[test]
fn three_witnesses_tell_an_altered_number_from_a_gap() {
    let sandbox = dispute();
    let witnesses = ["compare", "garrick.txt", "odile.txt", "tamsin.txt"];
    let compared = sandbox.json(&witnesses);
    let mut expected: Vec<Value> = (22..28).map(|line| json!(["missing", [line, null, line]])).collect();
    expected.push(json!(["changed", [37, 31, 36]]));
    assert_eq!(differences(&compared), expected);
    for found in list(&compared["differences"]) {
        let judged = json!([found["likely"], found["odd_one_out"], found["changes_result"]]);
        match found["kind"].as_str() {
            Some("missing") => assert_eq!(judged, json!(["out-of-range", "odile.txt", false])),
            _ => assert_eq!(judged, json!(["altered-number", "tamsin.txt", true])),
        }
    }
    let ran = sandbox.run(&witnesses);
    assert_eq!(ran.status, 1);
    assert_says(&ran.out, &["Missing, 6 lines.", "rolled 84", "depends on which log is believed"]);
}

#[test]
fn logs_agree_despite_clocks_name_forms_starting_points_and_chatter() {
    let sandbox = dispute();
    sandbox.write("tamsin.txt", sandbox.read("tamsin.txt").replace("84 (84)", "48 (48)"));
    let ran = sandbox.run(&["compare", "garrick.txt", "tamsin.txt"]);
    assert_eq!((ran.status, ran.out.contains("No differences")), (0, true), "{}", ran.out);

    let late: String = sandbox.read("tamsin.txt").split_inclusive('\n').skip(8).collect();
    assert_eq!(list(&compare(&sandbox.read("garrick.txt"), &late)["differences"]).len(), 0);
}

#[test]
fn an_altered_tag_is_a_change_and_two_witnesses_have_no_odd_one_out() {
    let log = sample("coh-duel.txt");
    let compared = compare(&log, &log.replace("(guard)", "(recover)"));
    assert_eq!(differences(&compared), [json!(["changed", [23, 23]])]);
    let found = &compared["differences"][0];
    assert_eq!((&found["likely"], &found["odd_one_out"]), (&json!("altered-words"), &Value::Null));
}

#[test]
fn logs_of_different_fights_do_not_pass_for_agreeing() {
    let compared = compare(&duel(1, "Ann", "Bob"), &duel(1, "Cid", "Dee"));
    assert_eq!(compared["differences"][0]["likely"], "other-fight");
}

#[test]
fn any_one_altered_face_in_an_untagged_fight_is_one_changed_line() {
    let log = disputed("witness.txt");
    let edited = compare(&log, &disputed("witness-edited.txt"));
    assert_eq!(differences(&edited), [json!(["changed", [16, 16]])]);
    assert_eq!(edited["differences"][0]["changes_result"], true);
    for (line, roll) in (1..).zip(log.lines()).filter(|(_, line)| line.contains(" rolls ")) {
        for face in [1, 100] {
            let forged = format!("{} rolls {face} (1-100)", roll.split_once(" rolls ").unwrap().0);
            let found = differences(&compare(&log, &log.replace(roll, &forged)));
            assert_eq!(found, [json!(["changed", [line, line]])], "{forged}");
        }
    }
}

#[test]
fn lines_that_only_one_logs_fight_runs_on_into_are_not_missing_among_other_dice() {
    let log = disputed("tavern-duel.txt");
    let edited = log.replace("Mortlake rolls 57", "Mortlake rolls 1");
    assert_eq!(differences(&compare(&log, &edited)), [json!(["changed", [49, 49]])]);
}

const TYPED: [&str; 10] = [
    "Ann: ((dice combat? 10 hp, roll init))",
    "Ann: ((got a 6))",
    "Bob: ((got a 2))",
    "Ann fires a dart at him. ((5))",
    "Bob: ((got a 3))",
    "Bob: He shoots back at her. (ranged Ann) I got a 4",
    "Ann: ((got a 1))",
    "Ann throws a knife at him. ((2))",
    "Bob: ((got a 5))",
    "Bob: (yield)",
];

#[test]
fn a_changed_typed_face_is_a_change_and_both_faces_are_shown() {
    let log = coh(&TYPED);
    for (line, old, new) in [(4, "((5))", "((1))"), (5, "a 3", "a 6"), (6, "a 4", "a 9"), (9, "a 5", "a 77")]
    {
        let compared = compare(&log, &log.replace(old, new));
        assert_eq!(differences(&compared), [json!(["changed", [line, line]])], "{new}");
        let [old, new] = [old, new].map(|text| text.trim_matches(|letter: char| !letter.is_ascii_digit()));
        let told = format!("One log has {old}, and another {new}.");
        assert_says(compared["differences"][0]["text"].as_str().unwrap(), &[&told]);
    }
}

#[test]
fn a_tag_that_was_taken_out_of_its_line_is_a_change_and_no_lost_line() {
    let log = sample("dispute/garrick.txt");
    let compared = compare(&log, &log.replace("his knee. (attacking Garrick)", "his knee."));
    assert_eq!(differences(&compared), [json!(["changed", [22, 22]])]);
}

#[test]
fn the_moderators_own_corrections_are_no_difference() {
    let (sandbox, log) = (Sandbox::new(), disputed("witness.txt"));
    sandbox.write("mine.txt", &log).write("a.txt", log.replace("[21:", "[16:"));
    sandbox.write("b.txt", log.replace("[21:", "[13:"));
    let edits = ["--amend", "16=(rolled 80)", "--void", "20", "--insert", "17=(hp Ann 3)"];
    assert_eq!(sandbox.run(&[&["correct", "mine.txt"], &edits[..]].concat()).status, 0);
    let ran = sandbox.run(&["compare", "mine.txt", "a.txt", "b.txt"]);
    assert_eq!(ran.status, 0, "{}", ran.out);
    assert_says(&ran.out, &["No differences", "no correction applied"]);
}

#[test]
fn in_a_long_season_each_lost_line_is_named_and_nothing_else() {
    let mut seed = 1_u32;
    let mut roll = |who: &str| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        format!("{who} rolls a {} (1-6)", (seed >> 16) % 6 + 1)
    };
    let mut lines = Vec::new();
    for _ in 0..200 {
        lines.extend(["Mod: (fight Ann vs Bob)", "Ann: (rolled 5)", "Bob: (rolled 2)"].map(str::to_owned));
        for (one, other) in [("Ann", "Bob"), ("Bob", "Ann")].repeat(4) {
            lines.extend([format!("{one}: (ranged {other})"), roll(one), roll(other)]);
        }
        lines.push("Bob: (yield)".to_owned());
    }
    let log = coh(&lines.iter().map(String::as_str).collect::<Vec<_>>());
    // One fight is absent altogether, which is no difference, and every seventh lacks a roll.
    let is_lost = |line: usize| line % (7 * 28) == 14;
    let kept =
        (1..).zip(log.split_inclusive('\n')).filter(|(line, _)| !is_lost(*line) && (line - 1) / 28 != 3);
    let compared = compare(&log, &kept.map(|(_, text)| text).collect::<String>());
    let expected =
        (1..=lines.len()).filter(|line| is_lost(*line)).map(|line| json!(["missing", [line, null]]));
    assert_eq!(differences(&compared), expected.collect::<Vec<_>>());
}

/// Both games' stamps have the hour at the same place after any bracket.
fn shifted(line: &str, hours: usize) -> String {
    let at = 11 + usize::from(line.starts_with('['));
    let hour: usize = line[at..at + 2].parse().unwrap();
    format!("{}{:02}{}\n", &line[..at], (hour + hours) % 24, &line[at + 2..])
}

/// A plain roll's face, and the text that holds it.
fn face(line: &str) -> Option<(u32, &str)> {
    let (_, rest) = line.split_once(" rolls a ").or(line.split_once(", and rolled "))?;
    Some((rest.split(' ').next()?.parse().ok()?, rest))
}

#[derive(Debug, Clone, Copy)]
enum Edit {
    Alter(u32),
    Drop,
    SwapWithNextRoll,
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 72,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn one_roll_edited_dropped_or_swapped_in_a_copy_with_another_clock_is_exactly_what_is_named(
        name in select(vec!["coh-duel.txt", "coh-team.txt", "dispute/odile.txt"]),
        edit in prop_oneof![(0..5_u32).prop_map(Edit::Alter), Just(Edit::Drop), Just(Edit::SwapWithNextRoll)],
        which in any::<Index>(),
        hours in 1..24_usize,
    ) {
        let log = sample(name);
        let mut copy: Vec<String> = log.lines().map(|line| shifted(line, hours)).collect();
        let mut rolls: Vec<usize> = (0..copy.len()).filter(|&at| face(&copy[at]).is_some()).collect();
        if matches!(edit, Edit::SwapWithNextRoll) {
            rolls.retain(|&at| copy.get(at + 1).is_some_and(|next| face(next).is_some()));
        }
        let at = *which.get(&rolls);
        let line = at + 1;
        let expected = match edit {
            Edit::Alter(by) => {
                let (old, rest) = face(&copy[at]).unwrap();
                let new = (old + by) % 6 + 1;
                let forged = if rest.contains("(1-6)") { format!("{new} (1-6)\n") } else { format!("{new} ({new})\n") };
                copy[at] = copy[at].replace(rest, &forged);
                vec![json!(["changed", [line, line]])]
            }
            Edit::Drop => {
                copy.remove(at);
                vec![json!(["missing", [line, null]])]
            }
            Edit::SwapWithNextRoll => {
                copy.swap(at, at + 1);
                // Either of the two may be called the one that moved.
                vec![json!(["reordered", [line, line + 1]]), json!(["reordered", [line + 1, line]])]
            }
        };
        let found = differences(&compare(&log, &copy.concat()));
        prop_assert!(found.len() == 1 && expected.contains(&found[0]), "{found:?} for {expected:?}");
    }
}

#[test]
fn neighbouring_gaps_in_two_logs_are_no_edit() {
    let turns = [
        "Ann: (fight Ann vs Bob)",
        "Ann: (rolled 5)",
        "Bob: (rolled 2)",
        "Ann: (ranged Bob)",
        "Ann: (rolled 6)",
        "Bob: (rolled 3)",
        "Bob: (ranged Ann)",
        "Bob: (rolled 4)",
        "Ann: (rolled 1)",
        "Ann: (guard)",
        "Bob: (yield)",
    ];
    let without = |lost: [usize; 2]| -> String {
        let lines = turns.iter().enumerate().filter(|(at, _)| !(lost[0]..=lost[1]).contains(at));
        lines.map(|(at, line)| format!("2025-03-14 21:{at:02}:07 [Local] {line}\n")).collect()
    };
    let compared = compare(&without([4, 6]), &without([7, 8]));
    let found = differences(&compared);
    assert!(!found.is_empty() && found.iter().all(|difference| difference[0] == "missing"), "{found:?}");
}
