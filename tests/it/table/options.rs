//! Answers that may be given or left: to a Charge, a Retreat, a free Melee and a blow.

use crate::script::{Script, brawl, close, d6};

/// Ann's charge has caught Bob, and the free Melee is on offer.
fn caught() -> Script {
    d6().duel().then("Ann (charge Bob); Ann 5; Bob 1")
}

#[test]
fn the_targets_roll_is_a_dodge_and_then_both_rolls_are_required() {
    d6().duel().play("Ann (charge Bob) !missing-roll; Bob 1; Mod (skip)").ruled("Ann charge Bob [- 1]");
    d6().duel()
        .play("Ann (charge Bob) !missing-roll; Bob (dodge); Ann 1; Bob (guard)")
        .ruled("Ann charge Bob [1 -]: Ann enters-close-combat; Ann lapse Bob; Bob guard: Bob guard");
}

#[test]
fn a_chargers_early_roll_is_kept_or_dropped_without_a_finding() {
    let early = d6().duel().then("Ann (charge Bob); Ann 2");
    early.play("Bob (dodge); Bob 3").ruled("Ann charge Bob [2 3]");
    early.play("Bob (stand ground)").ruled("Ann charge Bob: Ann enters-close-combat");
}

#[test]
fn the_free_melee_starts_with_the_chargers_roll_or_tag() {
    for start in [
        "Ann 4; Bob 1",
        "Ann (melee); Bob 1; Ann 4",
        "Ann (melee Bob) (rolled 4); Bob 1",
        "Bob 6 !extra-roll; Ann 4; Bob 1",
    ] {
        caught().play(start).ruled("Ann free-melee Bob [3 1]: Bob hp -2");
    }
}

#[test]
fn a_pass_gives_up_the_free_melee() {
    caught().play("Ann (pass); Ann 6 !extra-roll; Bob (guard)").ruled("Ann lapse Bob; Bob guard: Bob guard");
}

#[test]
fn options_lapse_at_the_next_fighters_action_and_the_ruling_says_whose() {
    caught().play("Bob (guard)").ruled("Ann lapse Bob; Bob guard: Bob guard");
    brawl()
        .play("Ann (retreat); Ann 3; Bob 2; Bob (guard); Cid 6 !extra-roll")
        .ruled("Ann retreat [3 2]: Ann leaves-close-combat; Cid lapse Ann; Bob guard: Bob guard");
}

#[test]
fn an_action_out_of_turn_lets_no_option_lapse() {
    brawl().play("Ann (retreat); Ann 3; Bob 2; Dee (guard) !out-of-turn; Cid 6").ruled("Ann retreat [3 6 2]");
}

#[test]
fn options_lapse_at_the_next_fighters_lockdown_check() {
    let locked = d6().three().then("Ann (lockdown Bob); Ann 6; Bob 1; Bob (pass); Cid (pass)");
    locked
        .play("Ann (charge Cid); Bob 1; Cid (dodge) !illegal-action")
        .ruled("Ann charge Cid: Ann enters-close-combat; Bob lockdown-check [1]");
}

#[test]
fn a_roll_goes_to_an_open_option_before_it_goes_to_a_check() {
    close()
        .play("Ann (lockdown Bob); Ann 6; Bob 1; Bob (pass); Ann (retreat); Ann 2; Bob 3; Bob 1")
        .ruled("Ann retreat [2 3]; Bob lockdown-check [1]");
}

#[test]
fn a_blow_taken_early_applies_only_if_the_hit_lands() {
    let offered = brawl().then("Ann (pass); Bob (melee Ann); Cid (take the blow for Ann)");
    offered.play("Bob 5; Ann 1").hp("Ann 10, Cid 7, Bob 10, Dee 10");
    offered.play("Bob 3; Ann 3").hp("Ann 10, Cid 10, Bob 10, Dee 10");
}

#[test]
fn a_blow_taken_before_the_attacks_post_or_after_the_next_action_is_illegal() {
    brawl()
        .play(
            "Ann (pass); Cid (take the blow for Ann) !illegal-action; Bob (melee Ann); Bob 5; Ann 1
         Cid (guard); Cid (take the blow for Ann) !illegal-action",
        )
        .hp("Ann 8, Cid 10, Bob 10, Dee 10");
}

#[test]
fn only_the_one_charged_may_answer_and_only_once() {
    d6().three().play("Ann (charge Bob); Cid (dodge) !illegal-action; Bob (dodge); Bob (stand ground) !illegal-action; Ann 1; Bob 2").ruled("Ann charge Bob [1 2]");
    d6().duel().play("Ann (ranged Bob); Bob (dodge) !illegal-action; Ann 2; Bob 1").hp("Ann 10, Bob 9");
}
