//! Dice 102: charging, what a charge releases, and interrupts.

use crate::script::{Script, d100};

/// Ann has posted `tag` in a free-for-all, and is up again.
fn charged(tag: &str) -> Script {
    d100().three().then(&format!("Ann ({tag}); Bob (pass); Cid (pass)"))
}

#[test]
fn charging_needs_no_dice_and_moves_the_order_on() {
    d100().duel().play("Ann (charging)").ruled("Ann charging: Ann charge").up("Bob");
}

#[test]
fn an_aoe_is_one_roll_against_each_listed_target_for_one_damage() {
    charged("charging")
        .play("Ann (aoe Bob, Cid); Cid 60; Ann 50; Bob 40")
        .ruled("Ann aoe Bob [50 40]: Bob hp -1; Ann aoe Cid [50 60]");
}

#[test]
fn an_aoe_reaches_only_those_listed() {
    charged("charging").play("Ann (aoe Cid); Ann 50; Bob 1 !extra-roll; Cid 1").hp("Ann 3, Bob 3, Cid 2");
}

#[test]
fn lines_that_roll_against_the_caster_bring_a_pair_each() {
    charged("charging")
        .play("Ann (aoe Bob, Cid); Bob 40 v Ann 30; Cid 40 v Ann 70")
        .ruled("Ann aoe Bob [30 40]; Ann aoe Cid [70 40]: Cid hp -1");
}

#[test]
fn an_aoes_targets_win_ties() {
    charged("charging")
        .play("Ann (aoe Bob); Bob 40 v Ann 40")
        .ruled("Ann aoe Bob [40 40]")
        .rests_on("aoe-ties");
}

#[test]
fn healing_oneself_takes_two_turns_and_must_beat_sixty() {
    for charge in ["charging", "healing self"] {
        charged(charge)
            .play("Mod (hp Ann 1); Ann (healing self); Ann 61")
            .ruled("Ann self-heal Ann [61]: Ann hp 1");
    }
    charged("healing self").play("Ann (healing self); Ann 60").ruled("Ann self-heal Ann [60]");
}

#[test]
fn a_won_drag_takes_both_from_the_fight() {
    charged("charging")
        .play("Ann (dragging Bob); Ann 50; Bob 40")
        .ruled("Ann drag Bob [50 40]: Ann left, Bob left")
        .result("won by Cid");
}

#[test]
fn a_failed_drag_does_nothing() {
    charged("dragging Bob")
        .play("Ann (dragging Bob); Ann 40; Bob 40")
        .ruled("Ann drag Bob [40 40]")
        .up("Bob");
}

#[test]
fn naming_a_two_turn_action_without_a_charge_is_its_charging_turn() {
    for tag in ["aoe Bob", "dragging Bob", "healing self"] {
        d100()
            .duel()
            .play(&format!("Ann ({tag})"))
            .ruled("Ann charging: Ann charge")
            .rests_on("named-charge");
    }
}

#[test]
fn a_named_charge_fits_only_that_action() {
    charged("aoe Bob").play("Ann (dragging Bob)").ruled("Ann charging: Ann charge").up("Bob");
}

#[test]
fn targets_may_change_on_release() {
    charged("aoe Bob").play("Ann (aoe Cid); Ann 50; Cid 1").ruled("Ann aoe Cid [50 1]: Cid hp -1");
    charged("dragging Bob").play("Ann (dragging Cid); Ann 50; Cid 1").result("won by Bob");
}

#[test]
fn any_other_turn_abandons_the_charge_and_a_release_spends_it() {
    for turn in ["Ann (pass)", "Mod (skip)", "Ann (attack Bob); Ann 1; Bob 2", "Ann (aoe Bob); Ann 1; Bob 2"]
    {
        charged("charging")
            .play(&format!("{turn}; Bob (pass); Cid (pass); Ann (aoe Bob)"))
            .ruled("Ann charging: Ann charge");
    }
}

#[test]
fn charging_again_starts_a_new_charge() {
    charged("healing self")
        .play("Ann (charging); Bob (pass); Cid (pass); Ann (aoe Bob); Ann 50; Bob 1")
        .ruled("Ann aoe Bob [50 1]: Bob hp -1");
}

#[test]
fn a_hit_on_any_charge_is_rolled_again_for_no_damage_and_a_win_cancels_it() {
    for tag in ["aoe Bob", "dragging Bob", "healing self"] {
        d100().duel().play(&format!("Ann ({tag}); Bob (attack Ann); Bob 50; Ann 1; Bob 60; Ann 2; Ann ({tag})")).ruled("Bob attack Ann [50 1]: Ann hp -1; Bob interrupt Ann [60 2]: Ann charge-lost; Ann charging: Ann charge");
    }
}

#[test]
fn a_failed_interrupt_leaves_the_charge() {
    d100()
        .duel()
        .play(
            "Ann (charging); Bob (attack Ann); Bob 50 v Ann 1; Bob 9 v Ann 9; Ann (aoe Bob); Ann 50 v Bob 1",
        )
        .ruled("Bob interrupt Ann [9 9]; Ann aoe Bob [50 1]: Bob hp -1");
}

#[test]
fn a_miss_or_a_knockout_brings_no_interrupt() {
    let charging = d100().three().then("Ann (charging); Bob (attack Ann)");
    charging.play("Bob 1; Ann 50; Bob 99 !extra-roll").up("Cid");
    charging.play("Mod (hp Ann 1); Bob 50; Ann 1; Bob 99 !extra-roll").up("Cid");
}

#[test]
fn an_aoe_interrupts_each_charging_target_after_all_the_damage_in_the_order_listed() {
    let all_charging = d100().three().then("Ann (charging); Bob (charging); Cid (charging)");
    all_charging
        .play("Ann (aoe Cid, Bob); Ann 50; Bob 1; Cid 2; Ann 70; Cid 30; Ann 20; Bob 30")
        .rests_on("aoe-interrupts")
        .ruled(
            "Ann aoe Cid [50 2]: Cid hp -1; Ann aoe Bob [50 1]: Bob hp -1
             Ann interrupt Cid [70 30]: Cid charge-lost; Ann interrupt Bob [20 30]",
        );
}

#[test]
fn the_interrupt_rolls_are_required() {
    d100()
        .duel()
        .play("Ann (charging); Bob (attack Ann) !missing-roll; Bob 50; Ann 1; Bob 1; Ann (aoe Bob)")
        .ruled("Bob interrupt Ann [1 -]: Ann charge-lost; Ann charging: Ann charge");
}
