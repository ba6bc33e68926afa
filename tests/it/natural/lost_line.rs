//! An untagged fight that has lost a line is doubted, and nobody is blamed. The whole log is relied on.

use serde_json::Value;

use super::{audit, told, untagged};
use crate::script::{Script, d100, list};

const ANN: &str = "> Ann fires a dart at Bob.; Ann 5; Bob 2";
const BOB: &str = "> Bob shoots an arrow at Ann.; Bob 1; Ann 4";

/// Plays `steps` with and without the part between « and », and gives the fight without it.
#[track_caller]
fn without_the_marked(script: &Script, steps: &str, doubt: &str) -> Value {
    let (before, rest) = steps.split_once('«').unwrap_or_default();
    let (lost, after) = rest.split_once('»').unwrap_or_default();
    let whole = audit(script, &format!("{before}{lost}{after}"), &[]).remove(0);
    assert_eq!(whole["reliable"], true, "{}", whole["doubts"]);
    let fight = audit(script, &format!("{before}{after}"), &[]).remove(0);
    assert_eq!(fight["reliable"], false);
    assert!(fight["doubts"].to_string().contains(doubt), "{}", fight["doubts"]);
    fight
}

#[test]
fn a_defence_whose_attack_roll_is_lost_is_no_extra_roll() {
    let steps = format!(
        "{ANN}; {BOB}; > Ann fires a dart at Bob.; «Ann 5; »Bob 2; > Bob drops his bow. \"I yield.\""
    );
    let fight = without_the_marked(&untagged(), &steps, "may answer this post by Ann");
    assert_eq!(list(&fight["findings"]).len(), 0);
}

#[test]
fn an_attack_roll_is_not_taken_in_silence_for_a_lost_defence() {
    let steps = format!(
        "{ANN}; {BOB}; > Ann fires a dart at Bob.; Ann 5; «Bob 2; »{BOB}; > Ann sits down. \"I yield.\""
    );
    without_the_marked(&untagged(), &steps, "may answer this post by Bob");
}

#[test]
fn a_turn_that_is_lost_whole_is_not_skipped_in_silence() {
    let steps = format!("{ANN}; {BOB}; {ANN}; «{BOB}; »{ANN}; {BOB}; > Bob drops his bow. \"I yield.\"");
    without_the_marked(&untagged(), &steps, "Bob's turn goes by unplayed");
}

#[test]
fn a_typed_face_does_not_pass_for_a_count() {
    let round =
        "> Ann fires a dart at Bob. ((5)); Bob: ((2)); > Bob shoots an arrow at Ann. ((4)); Ann: ((1))";
    let last = "«> Ann fires a dart at Bob. ((6)); »Bob: ((6)); > Bob drops his bow. \"I yield.\"";
    without_the_marked(
        &told(),
        &format!("{round}; {round}; {round}; {round}; {last}"),
        "looks like Bob's other rolls",
    );
}

#[test]
fn a_count_is_not_taken_in_silence_for_a_lost_face() {
    let round =
        "> Ann fires a dart at Bob. ((5)); Bob: ((2)); > Bob shoots an arrow at Ann. ((1)); Ann: ((4))";
    let last = "> Ann fires a dart at Bob. ((5)); «Bob: ((2)); »Bob: ((me 5 you 10)); > Bob shoots an arrow at Ann. ((1)); Ann: ((4))";
    let steps = format!("{round}; {round}; {round}; {round}; {last}; > Bob drops his bow. \"I yield.\"");
    without_the_marked(&told(), &steps, "reads as something else");
}

#[test]
fn one_who_is_named_in_an_action_on_several_is_not_spared_in_silence() {
    let script = d100().then("Ann: ((me vs Bob and Cid, roll init)); Ann 90; Bob 50; Cid 20");
    let steps = "Ann: /me gathers a storm. ((charging aoe)); Bob: /me stabs at Ann.; Bob 10; Ann 80
        Cid: /me swings at Ann.; Cid 10; Ann 80
        Ann: /me lets the storm burst over Bob and Cid.; Ann 75; «Bob 40; »Cid 30
        Bob: /me stabs at Ann.; Bob 90; Ann 10; Cid: /me swings at Ann.; Cid 90; Ann 10; Ann: ((I yield))";
    without_the_marked(&script, steps, "without a roll that Bob owed");
}

#[test]
fn an_attacker_who_gives_up_before_the_answer_leaves_a_doubt() {
    let steps = format!(
        "{ANN}; {BOB}; {ANN}; > Bob shoots an arrow at Ann.; Bob 6; «Ann 1; »> Bob drops his bow. \"I yield.\""
    );
    without_the_marked(&untagged(), &steps, "without a roll that Ann owed");
}

#[test]
fn a_first_roll_whose_post_is_lost_does_not_put_the_next_fighter_out_of_turn() {
    let script = d100().then("Ann 80; Bob 20");
    let steps = "«Ann: /me swings at Bob.; »Ann 70 v Bob 30; Bob: /me stabs at Ann.; Bob 80 v Ann 50
        Ann: /me swings at Bob.; Ann 70 v Bob 30; Bob: /me stabs at Ann.; Bob 20 v Ann 50; Bob: (yield)";
    let fight = without_the_marked(&script, steps, "counts for nothing, and no slip explains it");
    assert_eq!(list(&fight["findings"]).len(), 0);
}

#[test]
fn a_blow_whose_only_roll_is_lost_does_not_put_the_next_fighter_out_of_turn() {
    let script = d100().then("Ann 80; Bob 20");
    let steps = "Ann: /me punches Bob.; «Ann 70 v Bob 30; »Bob: /me stabs at Ann.; Bob 80 v Ann 50
        Ann: /me swings at Bob.; Ann 70 v Bob 30; Bob: /me stabs at Ann.; Bob 20 v Ann 50; Bob: (yield)";
    let fight = without_the_marked(&script, steps, "no roll for it is seen");
    assert_eq!(list(&fight["findings"]).len(), 0);
}

#[test]
fn a_roll_for_initiative_does_not_stand_in_for_a_lost_defence() {
    let script = d100().then("Ann: ((3 hp, roll for who starts)); Ann 80; Bob 20");
    let round = "Bob: /me stabs at Ann.; Bob 20; Ann 50; Ann: /me kicks Bob.; Ann 70; Bob 30";
    let steps = format!("Ann: /me swings at Bob.; Ann 70; «Bob 30; »{round}; {round}");
    without_the_marked(&script, &steps, "without a roll that Bob owed");
}

#[test]
fn a_lost_post_does_not_tie_each_later_post_to_the_roll_before_it() {
    let steps = "Ann: ((3 hp, init)); Ann 80; Bob 20; Ann: /me swings at Bob.; Ann 30 v Bob 70; Bob 80 v Ann 50
        Ann: /me kicks Bob.; Ann 70 v Bob 30; Bob: /me stabs at Ann.; Bob 20 v Ann 50
        Ann: /me swings at Bob.; Ann 70 v Bob 30; Bob: /me prays. ((starting a self heal))
        Ann: /me kicks Bob.; Ann 20 v Bob 60; Bob: /me ends the prayer.; Bob 40; Ann: /me kicks Bob.; Ann 70 v Bob 30";
    d100().play(steps).hp("Ann 2, Bob 0");
}

#[test]
fn a_roll_is_not_used_in_silence_against_its_stated_reason() {
    let steps = "Ann: ((3 hp, init)); Ann 80; Bob 20; Ann: /me swings at Bob.; Ann 70; Bob 30
        Bob: /me stabs at Ann.; Bob 20; Ann 50; Ann: /me kicks Bob.; Ann 70
        > Bob: /me rolled 1d100 for Initiative, and rolled 30 (30)
        Bob: /me stabs at Ann.; Bob 20; Ann 50; Ann: /me kicks Bob.; Ann 70; Bob 10";
    let doubts = audit(&d100(), steps, &[])[0]["doubts"].to_string();
    assert!(doubts.contains("other than what it says it is for"), "{doubts}");
}
