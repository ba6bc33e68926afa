//! Dice Combat: Build Up, Guard, Debuff and Lockdown.

use crate::script::{Script, close, d6};

/// Bob is up, and locked down for so many turns.
fn locked(turns: u8) -> Script {
    d6().duel().then(&format!("Ann (lockdown Bob); Ann {}; Bob 1", turns + 1))
}

#[test]
fn build_up_gives_two_to_the_action_that_it_named() {
    d6().duel()
        .play("Ann (build up ranged); Bob (pass); Ann (ranged Bob); Ann 5; Bob 6")
        .ruled("Ann ranged Bob [7 6]: Bob hp -1")
        .rests_on("bonus-lasts-one-turn");
}

#[test]
fn build_up_can_name_any_of_the_ten_actions_and_must_name_one() {
    for action in
        ["melee", "ranged", "aoe", "charge", "retreat", "build up", "guard", "debuff", "lockdown", "recover"]
    {
        d6().duel().play(&format!("Ann (build up {action})")).ruled("Ann build-up: Ann build-up");
    }
    d6().duel().play("Ann (build up) !unclear; Ann (build up courage) !unclear").up("Ann");
}

#[test]
fn build_up_does_nothing_for_defence_or_another_action_and_ends_with_that_turn() {
    let built = d6().duel().then("Ann (build up ranged); Bob (ranged Ann); Bob 1; Ann 1");
    built
        .play("Ann (recover); Ann 1; Bob (pass); Ann (ranged Bob); Ann 1; Bob 1")
        .ruled("Bob ranged Ann [1 1]; Ann recover [1]; Bob pass; Ann ranged Bob [1 1]");
}

#[test]
fn build_up_for_charge_goes_on_the_charge_roll_alone() {
    d6().duel()
        .play("Ann (build up charge); Bob (pass); Ann (charge Bob); Ann 2; Bob 3; Ann 4; Bob 3")
        .ruled("Ann charge Bob [4 3]: Ann enters-close-combat; Ann free-melee Bob [3 3]");
}

#[test]
fn build_up_for_melee_does_not_help_the_free_melee() {
    d6().duel()
        .play("Ann (build up melee); Bob (pass); Ann (charge Bob); Ann 4; Bob 3; Ann 4; Bob 3")
        .ruled("Ann free-melee Bob [3 3]");
}

#[test]
fn guard_gives_one_on_every_roll_until_the_next_turn() {
    d6().three()
        .play("Ann (guard); Bob (ranged Ann); Bob 6; Ann 1; Cid (ranged Ann); Cid 4; Ann 3")
        .ruled("Bob ranged Ann [6 2]: Ann hp -1; Cid ranged Ann [4 4]");
}

#[test]
fn an_unbeaten_guard_carries_one_to_the_first_roll_of_the_next_turn_only() {
    d6().duel()
        .play("Ann (guard); Bob (pass); Ann (charge Bob); Ann 3; Bob 3; Ann 4; Bob 3")
        .ruled("Ann charge Bob [4 3]: Ann enters-close-combat; Ann free-melee Bob [3 3]");
}

#[test]
fn a_carried_guard_ends_with_that_turn_used_or_not() {
    d6().duel()
        .play("Ann (guard); Bob (pass); Ann (pass); Bob (pass); Ann (recover); Ann 2")
        .ruled("Ann recover [2]");
}

#[test]
fn a_guard_loses_a_roll_by_being_beaten_by_declining_or_by_failing_to_stop_a_retreat() {
    for lost in
        ["(melee Ann); Bob 6; Ann 1", "(melee Ann); Bob (no roll); Ann (no roll)", "(retreat); Bob 4; Ann 3"]
    {
        close().play(&format!("Ann (guard); Bob {lost}; Ann (recover); Ann 2")).ruled("Ann recover [2]");
    }
}

#[test]
fn a_guard_loses_nothing_by_a_tie_by_standing_ground_or_by_letting_someone_retreat() {
    for (start, kept) in [
        (close(), "(melee Ann); Bob 4; Ann 3"),
        (close(), "(retreat); Bob 4; Ann (no roll)"),
        (close(), "(retreat); Bob 4"),
        (close(), "(retreat); Bob 3; Ann 3"),
        (d6().duel(), "(charge Ann); Ann (stand ground)"),
    ] {
        start
            .play(&format!("Ann (guard); Bob {kept}; Ann (recover); Ann 2"))
            .ruled("Ann recover [3]: Ann hp 0");
    }
}

#[test]
fn a_debuff_lasts_for_the_margin_in_the_victims_turns() {
    let turn = "Bob (recover); Bob 2; Ann (pass)";
    d6().duel().play(&format!("Ann (debuff Bob); Ann 5; Bob 3; {turn}; {turn}; {turn}")).ruled(
        "Ann debuff Bob [5 3]: Bob debuff 2
             Bob recover [1]; Ann pass; Bob recover [1]; Ann pass; Bob recover [2]; Ann pass",
    );
}

#[test]
fn a_debuff_takes_one_from_every_roll_on_the_victims_own_turn_and_none_off_it() {
    let debuffed = d6().duel().then("Ann (debuff Bob); Ann 6; Bob 1");
    debuffed.play("Bob (charge Ann); Bob 4; Ann 1; Bob 4; Ann 2; Ann (melee Bob); Ann 3; Bob 3").ruled(
        "Bob charge Ann [3 1]: Bob enters-close-combat; Bob free-melee Ann [2 2]; Ann melee Bob [3 3]",
    );
}

#[test]
fn a_debuff_or_lockdown_that_ties_does_nothing() {
    d6().duel()
        .play("Ann (debuff Bob); Ann 3; Bob 3; Bob (lockdown Ann); Bob 3; Ann 3")
        .ruled("Ann debuff Bob [3 3]; Bob lockdown Ann [3 3]");
}

#[test]
fn a_declined_roll_counts_as_zero_in_a_margin_which_is_at_least_one() {
    d6().duel()
        .play("Ann (lockdown Bob); Ann 4; Bob (no roll)")
        .ruled("Ann lockdown Bob [4 -]: Bob lockdown 4")
        .rests_on("margin");
    d6().duel()
        .play("Ann (debuff Bob); Ann 2; Bob 1; Bob (debuff Ann); Bob 1; Ann (no roll)")
        .ruled("Bob debuff Ann [0 -]: Ann debuff 1");
}

#[test]
fn a_second_debuff_or_lockdown_does_not_stack_and_the_longer_count_stands() {
    for verb in ["debuff", "lockdown"] {
        for (face, turns) in [(2, 3), (6, 5)] {
            d6().three()
                .play(&format!("Ann ({verb} Cid); Ann 4; Cid 1; Bob ({verb} Cid); Bob {face}; Cid 1"))
                .ruled(&format!("Bob {verb} Cid [{face} 1]: Cid {verb} {turns}"));
        }
    }
}

#[test]
fn a_lockdown_check_of_three_or_less_loses_the_turn() {
    locked(1).play("Bob 3").ruled("Bob lockdown-check [3]").up("Ann");
    locked(1).play("Bob 4; Bob (guard)").ruled("Bob lockdown-check [4]; Bob guard: Bob guard");
}

#[test]
fn a_lockdown_lasts_for_the_margin_whether_its_checks_pass_or_fail() {
    locked(2)
        .play("Bob 1; Ann (pass); Bob 6; Bob (pass); Ann (pass); Bob (recover); Bob 1")
        .ruled("Bob lockdown-check [6]; Bob pass; Ann pass; Bob recover [1]");
}

#[test]
fn the_check_takes_the_debuff() {
    locked(2)
        .play("Bob (pass); Ann (debuff Bob); Ann 2; Bob 1; Bob 4")
        .ruled("Bob lockdown-check [3]")
        .rests_on("check-is-own-roll");
}

#[test]
fn the_check_uses_up_a_carried_guard() {
    locked(2)
        .play("Bob 4; Bob (guard); Ann (pass); Bob 3; Bob (recover); Bob 2")
        .ruled("Bob lockdown-check [4]; Bob recover [2]");
}

#[test]
fn the_check_leaves_build_up_for_the_action() {
    locked(2)
        .play("Bob 4; Bob (build up recover); Ann (pass); Bob (recover); Bob 4; Bob 1")
        .ruled("Bob lockdown-check [4]; Bob recover [3]: Bob hp 0");
}
