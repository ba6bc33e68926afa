//! Post, then roll: which dice count, and with what bonus.

use crate::script::{Script, d6, d100, list};

/// Ann has shot at Bob, and both owe a roll.
fn shot() -> Script {
    d6().duel().then("Ann (ranged Bob)")
}

/// Bob is up, and owes a Lockdown check.
fn locked() -> Script {
    d6().duel().then("Ann (lockdown Bob); Ann 2; Bob 1")
}

#[test]
fn an_action_is_ruled_once_its_rolls_are_in_in_any_order() {
    shot().play("Bob 1; Ann 2").ruled("Ann ranged Bob [2 1]: Bob hp -1").up("Bob");
}

#[test]
fn the_first_roll_counts_and_the_finding_says_whether_a_second_would_have_mattered() {
    shot()
        .play("Ann 1; Ann 6 !extra-roll; Bob 3")
        .hp("Ann 10, Bob 10")
        .says("same action")
        .says("would have changed");
    shot().play("Ann 1; Bob 3; Ann 2 !extra-roll").says("would not have changed");
}

#[test]
fn a_roll_that_nothing_called_for_does_nothing() {
    d6().duel()
        .play("Ann 6 !extra-roll; Ann (ranged Bob); Ann 1; Bob 1")
        .hp("Ann 10, Bob 10")
        .says("no roll owed");
}

#[test]
fn a_wrong_die_or_an_impossible_face_leaves_the_roll_owed() {
    shot().play("> Ann rolls a 4 (1-20) !wrong-die; Ann (rolled 7) !impossible-roll; Ann 0 !impossible-roll; Ann 2; Bob 1").ruled("Ann ranged Bob [2 1]: Bob hp -1");
}

#[test]
fn a_sum_that_does_not_add_up_is_impossible() {
    d100().duel().play("Ann (heal Bob); Ann: /me rolled 1d100 (with bias 5) for Heal, and rolled 80 (40+5) !impossible-roll; Ann 9").ruled("Ann heal Bob [9]");
}

#[test]
fn a_wrong_die_that_nobody_owes_is_only_an_extra_roll() {
    d6().duel().play("> Bob rolls a 15 (1-20) !extra-roll").up("Ann");
}

#[test]
fn a_roll_that_states_no_die_is_of_the_rule_sets() {
    shot().play("> Ann rolls a 4; > Bob rolled 3").hp("Ann 10, Bob 9");
}

#[test]
fn a_line_that_rolls_against_someone_supplies_what_the_contest_lacks_whoever_rolled_it() {
    let attacked = d100().duel().then("Ann (attack Bob)");
    attacked.play("Bob 10 v Ann 20").ruled("Ann attack Bob [20 10]: Bob hp -1");
    attacked.play("Ann 30; Ann 99 v Bob 40").ruled("Ann attack Bob [30 40]");
    attacked.play("Ann 30 v Bob 40; Bob 1 v Ann 99 !extra-roll").ruled("Ann attack Bob [30 40]");
}

#[test]
fn a_roll_against_the_wrong_opponent_does_nothing() {
    d100().three().play("Ann (attack Bob); Ann 99 v Cid 1 !wrong-opponent; Bob 1 v Cid 2 !wrong-opponent; Cid 1 v Ann 99 !extra-roll; Ann 5 v Bob 6").ruled("Ann attack Bob [5 6]");
}

#[test]
fn a_level_tag_before_the_first_action_fixes_the_bonus_and_the_face_still_counts() {
    d100()
        .duel()
        .play("Ann (level 2); Ann (attack Bob); Ann 40+20 !bonus-mismatch; Bob 50")
        .ruled("Ann attack Bob [42 50]");
}

#[test]
fn a_level_tag_after_the_first_action_does_not_count_and_a_ruling_says_so() {
    let fight = d100().duel().play("Ann (attack Bob); Bob (level 50); Ann 40; Bob 30");
    fight.ruled("Bob level; Ann attack Bob [40 30]: Bob hp -1");
}

#[test]
fn the_first_bonus_on_a_fighters_own_roll_fixes_their_level() {
    d100()
        .duel()
        .play("Ann (attack Bob); Ann 10+3; Bob 50; Bob (attack Ann); Bob 1+0 v Ann 10+9 !bonus-mismatch")
        .ruled("Bob attack Ann [1 13]");
}

#[test]
fn a_bonus_on_anothers_line_is_used_but_fixes_nothing() {
    d100()
        .duel()
        .play("Ann (attack Bob); Ann 10+3 v Bob 50+3; Bob (attack Ann); Bob 1+8 v Ann 10+3")
        .ruled("Ann attack Bob [13 53]; Bob attack Ann [9 13]");
}

#[test]
fn a_line_that_shows_no_bonus_states_none() {
    d100()
        .play("Mod (fight Ann vs Bob); Ann 60+4; Bob 50; Ann (attack Bob); Ann 10 v Bob 20")
        .ruled("Ann attack Bob [14 20]");
}

#[test]
fn every_roll_keeps_its_source() {
    let fight = d6().play("Mod (fight Ann vs Bob vs Cid); Ann 6; Bob (rolled 5); Mod (as Cid) (rolled 4)");
    let sources: Vec<_> = list(&fight.last()["dice"]).iter().map(|die| &die["source"]).collect();
    assert_eq!(sources, ["game", "typed", "moderator"]);
}

#[test]
fn an_open_action_can_be_replaced_until_a_die_is_rolled_for_it() {
    shot()
        .play("Ann (debuff Bob); Ann 2; Bob 1")
        .ruled("initiative [6 5]; Ann debuff Bob [2 1]: Bob debuff 1");
    shot().play("Bob 1; Ann (debuff Bob) !illegal-action; Ann 2").ruled("Ann ranged Bob [2 1]: Bob hp -1");
}

#[test]
fn an_unanswered_charge_can_be_replaced() {
    d6().duel()
        .play("Ann (charge Bob); Ann (guard); Bob (melee Ann) !illegal-action")
        .ruled("initiative [6 5]; Ann guard: Ann guard");
}

#[test]
fn a_replacement_that_is_refused_leaves_the_first_action_open() {
    shot().play("Ann (melee Bob) !illegal-action; Ann 2; Bob 1").ruled("Ann ranged Bob [2 1]: Bob hp -1");
}

#[test]
fn repeating_the_same_tag_does_nothing() {
    shot()
        .play("Ann (ranged Bob); Ann 2; Ann (ranged Bob); Bob 1")
        .ruled("initiative [6 5]; Ann ranged Bob [2 1]: Bob hp -1");
}

#[test]
fn the_first_roll_of_a_locked_down_turn_is_the_check_before_or_after_the_post() {
    for turn in ["Bob 4; Bob (ranged Ann); Bob 2; Ann 1", "Bob (ranged Ann); Ann 1; Bob 4; Bob 2"] {
        locked().play(turn).ruled("Bob lockdown-check [4]; Bob ranged Ann [2 1]: Ann hp -1");
    }
}

#[test]
fn a_failed_check_drops_the_action_and_its_dice_without_a_finding() {
    for turn in ["Bob 3; Bob (ranged Ann)", "Bob (ranged Ann); Ann 1; Bob 3", "Bob (guard); Bob 3"] {
        locked().play(turn).ruled("Bob lockdown-check [3]").up("Ann");
    }
}

#[test]
fn a_passed_or_skipped_turn_needs_no_check() {
    for turn in ["Bob (pass)", "Mod (skip)"] {
        locked().play(turn).ruled("Ann lockdown Bob [2 1]: Bob lockdown 1; Bob pass").up("Ann");
    }
}

#[test]
fn a_skip_declines_the_check_of_an_action_that_was_posted() {
    locked().play("Bob (guard) !missing-roll; Mod (skip)").ruled("Bob lockdown-check [-]").up("Ann");
}
