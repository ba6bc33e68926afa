//! Dice 102: attacks, healing and shields.

use crate::script::{Script, d100};

/// Ann shields her ally Cid, and Bob is up.
fn shielded() -> Script {
    d100().teams().then("Ann (shielding Cid)")
}

#[test]
fn an_attack_is_assumed_to_be_a_contest_for_one_of_three_hit_points() {
    let hit = "Ann (attack Bob); Ann 51; Bob 50; Bob (pass)";
    d100().duel().play(hit).hp("Ann 3, Bob 2").rests_on("attack");
    d100().duel().play(&[hit; 3].join(";")).result("won by Ann").rests_on("hit-points");
}

#[test]
fn a_lost_attack_costs_nothing() {
    d100().duel().play("Ann (attack Bob); Ann 1; Bob 100").ruled("Ann attack Bob [1 100]");
}

#[test]
fn the_level_is_assumed_to_be_the_bonus_of_attacker_and_defender() {
    d100()
        .duel()
        .play("Ann (level 7); Bob (level 2); Ann (attack Bob); Ann 46; Bob 50")
        .ruled("Ann attack Bob [53 52]: Bob hp -1")
        .rests_on("level-bonus");
}

#[test]
fn a_heal_must_beat_sixty_with_the_level_added_and_gives_one() {
    let hurt = d100().teams().then("Ann (level 5); Mod (hp Cid 1)");
    hurt.play("Ann (healing Cid); Ann 56").ruled("Ann heal Cid [61]: Cid hp 1");
    hurt.play("Ann (healing Cid); Ann 55").ruled("Ann heal Cid [60]");
}

#[test]
fn healing_and_shielding_each_take_the_place_of_an_attack() {
    for (action, roll) in [("healing", "Ann 70"), ("shielding", "")] {
        d100().teams().play(&format!("Ann ({action} Cid) (attacking Bob) !illegal-action; {roll}")).up("Bob");
    }
}

#[test]
fn there_is_no_mass_healing() {
    d100()
        .teams()
        .play("Ann (healing Cid, Dee) !illegal-action; Ann (healing Cid and me) !illegal-action")
        .up("Ann");
}

#[test]
fn anyone_can_heal_anyone() {
    d100().duel().play("Mod (hp Bob 1); Ann (healing Bob); Ann 61").ruled("Ann heal Bob [61]: Bob hp 1");
}

#[test]
fn healing_is_assumed_to_stop_at_full_and_not_to_raise_the_fallen() {
    d100().teams().play("Ann (healing Cid); Ann 99").hp("Ann 3, Cid 3, Bob 3, Dee 3").rests_on("healing-cap");
    d100().teams().play("Mod (hp Cid 0); Ann (healing Cid) !illegal-action").up("Ann");
}

#[test]
fn a_hostile_heal_is_an_attack_that_a_shield_takes_and_that_can_interrupt() {
    shielded()
        .play("Bob (hostile healing Cid); Bob 20; Ann 10")
        .ruled("Bob hostile-heal Ann [20 10]: Ann hp -1");
    d100()
        .duel()
        .play("Ann (charging); Bob (hostile healing Ann); Bob 20; Ann 10; Bob 20; Ann 10")
        .ruled("Bob interrupt Ann [20 10]: Ann charge-lost");
}

#[test]
fn healing_an_undead_opponent_is_hostile_and_an_undead_ally_is_not() {
    let undead =
        d100().table("fighters: [{name: Bob, traits: [undead]}, {name: Cid, traits: [undead]}]").teams();
    undead.play("Ann (healing Bob); Ann 20; Bob 10").ruled("Ann hostile-heal Bob [20 10]: Bob hp -1");
    undead.play("Ann (healing Cid); Ann 20").ruled("Ann heal Cid [20]");
}

#[test]
fn a_direct_attack_on_the_shielded_is_rolled_against_the_shielder_who_takes_the_damage() {
    shielded()
        .play("Bob (attack Cid); Bob 50; Cid 99 !extra-roll; Ann 10")
        .ruled("Bob attack Ann [50 10]: Ann hp -1");
}

#[test]
fn a_shield_outlasts_a_hit_and_a_passed_turn() {
    shielded().play("Bob (attack Cid); Bob 50; Ann 10; Cid (pass); Dee (pass); Ann (pass); Bob (attack Cid); Bob 50; Ann 10").hp("Ann 1, Cid 3, Bob 3, Dee 3");
}

#[test]
fn a_shield_drops_before_the_shielders_next_action_resolves() {
    shielded()
        .play("Bob (pass); Cid (pass); Dee (pass); Ann (attack Cid); Ann 50; Cid 10")
        .ruled("Ann attack Cid [50 10]: Cid hp -1, Cid shield-lost");
}

#[test]
fn shielding_the_same_fighter_again_keeps_the_shield() {
    shielded()
        .play("Bob (pass); Cid (pass); Dee (pass); Ann (shield Cid); Bob (attack Cid); Bob 50; Ann 10")
        .ruled("Bob attack Ann [50 10]: Ann hp -1");
}

#[test]
fn a_shield_ends_when_the_shielder_is_out() {
    shielded()
        .play(
            "Mod (hp Ann 1); Bob (attack Cid); Bob 50; Ann 10; Cid (pass); Dee (attack Cid); Dee 50; Cid 10",
        )
        .ruled("Dee attack Cid [50 10]: Cid hp -1");
}

#[test]
fn a_shield_ends_when_the_one_shielded_stops_standing() {
    shielded()
        .play("Mod (hp Cid 0); Mod (hp Cid 3); Bob (attack Cid); Bob 50; Cid 10")
        .ruled("Bob attack Cid [50 10]: Cid hp -1");
}

#[test]
fn nobody_has_two_shielders_and_a_shielder_cannot_be_shielded() {
    shielded().play("Bob (shield Cid) !illegal-action; Bob (shield Ann) !illegal-action").up("Bob");
}

#[test]
fn a_shielded_fighter_who_starts_to_shield_loses_their_own_shield() {
    shielded()
        .play("Bob (pass); Cid (shield Bob); Dee (attack Cid); Dee 50; Cid 10")
        .ruled("Dee attack Cid [50 10]: Cid hp -1")
        .rests_on("shielded-may-shield");
}

#[test]
fn an_aoe_and_a_drag_ignore_shields() {
    let charged = shielded().then("Bob (charging); Cid (pass); Dee (pass); Ann (pass)");
    charged.play("Bob (aoe Cid); Bob 50; Cid 10").ruled("Bob aoe Cid [50 10]: Cid hp -1");
    charged.play("Bob (drag Cid); Bob 50; Cid 10").ruled("Bob drag Cid [50 10]: Bob left, Cid left");
}

#[test]
fn a_hit_that_goes_to_the_shielder_never_interrupts_the_one_shielded() {
    let covered = shielded().then("Bob (pass); Cid (charging); Dee (attack Cid); Dee 50; Ann 10");
    covered
        .play("Ann (pass); Bob (pass); Cid (aoe Bob); Cid 50; Bob 10")
        .ruled("Cid aoe Bob [50 10]: Bob hp -1");
}
