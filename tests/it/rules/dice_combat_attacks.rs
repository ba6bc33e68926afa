//! Dice Combat: the attacks, and the ways into and out of Close Combat.

use crate::script::{brawl, close, d6};

#[test]
fn each_fighter_begins_with_ten_hit_points_and_at_range() {
    d6().duel().play("Ann (melee Bob) !illegal-action").hp("Ann 10, Bob 10");
}

#[test]
fn a_won_melee_costs_the_target_two() {
    close().play("Ann (melee Bob); Ann 4; Bob 3").ruled("Ann melee Bob [4 3]: Bob hp -2").up("Bob");
}

#[test]
fn a_lost_melee_costs_the_attacker_one_and_can_put_them_out() {
    close().play("Ann (melee Bob); Ann 3; Bob 4").ruled("Ann melee Bob [3 4]: Ann hp -1");
    close().play("Mod (hp Ann 1); Ann (melee Bob); Ann 3; Bob 4").result("won by Bob");
}

#[test]
fn a_tied_melee_costs_nobody_anything() {
    close().play("Ann (melee Bob); Ann 3; Bob 3").ruled("Ann melee Bob [3 3]");
}

#[test]
fn melee_needs_a_target_in_the_actors_group() {
    brawl().play("Ann (melee Dee) !illegal-action").up("Ann");
}

#[test]
fn a_won_ranged_attack_costs_the_target_one_and_a_lost_one_costs_nothing() {
    d6().duel()
        .play("Ann (ranged Bob); Ann 4; Bob 3; Bob (ranged Ann); Bob 1; Ann 6")
        .ruled("Ann ranged Bob [4 3]: Bob hp -1; Bob ranged Ann [1 6]");
}

#[test]
fn a_ranged_attack_cannot_be_made_from_close_combat_but_can_be_made_into_it() {
    brawl().play("Ann (ranged Dee) !illegal-action; Ann (pass); Bob (pass); Cid (pass); Dee (ranged Ann); Dee 2; Ann 1").hp("Ann 9, Cid 10, Bob 10, Dee 10");
}

#[test]
fn an_aoe_is_one_roll_against_the_targets_whole_group_allies_too() {
    brawl()
        .play("Ann (aoe Bob); Ann 4; Bob 4; Cid 3")
        .ruled("Ann aoe Bob [4 4]; Ann aoe Cid [4 3]: Cid hp -1");
}

#[test]
fn an_aoe_from_outside_close_combat_is_at_minus_one() {
    brawl().play("Ann (pass); Bob (pass); Cid (pass); Dee (aoe Ann); Dee 4; Ann 2; Bob 1; Cid 3").ruled(
        "Dee aoe Ann [3 2]: Ann hp -1; Dee aoe Cid [3 3]; Dee aoe Bob [3 1]: Bob hp -1; Cid lapse Ann",
    );
}

#[test]
fn an_aoe_from_close_combat_must_name_someone_in_it() {
    brawl().play("Ann (aoe Dee) !illegal-action").up("Ann");
}

#[test]
fn an_aoe_leaves_minus_one_on_all_rolls_until_the_actors_next_turn_begins() {
    d6().duel()
        .play("Ann (aoe Bob); Ann 1; Bob 1; Bob (ranged Ann); Bob 3; Ann 3; Ann (ranged Bob); Ann 3; Bob 3")
        .ruled("Bob ranged Ann [3 2]: Ann hp -1; Ann ranged Bob [3 3]");
}

#[test]
fn an_aoe_cannot_follow_an_aoe() {
    let after = d6().duel().then("Ann (aoe Bob); Ann 1; Bob 1; Bob (pass)");
    after
        .play("Ann (aoe Bob) !illegal-action; Ann (pass); Bob (pass); Ann (aoe Bob); Ann 3; Bob 1")
        .ruled("Ann aoe Bob [2 1]: Bob hp -1");
}

#[test]
fn a_charge_cannot_be_made_from_close_combat() {
    brawl().play("Ann (charge Dee) !illegal-action").up("Ann");
}

#[test]
fn standing_ground_lets_the_charger_in_with_no_dice_and_no_free_attack() {
    d6().duel()
        .play("Ann (charge Bob); Bob (stand ground); Ann 6 !extra-roll")
        .ruled("Ann charge Bob: Ann enters-close-combat")
        .up("Bob");
}

#[test]
fn a_charge_that_beats_the_dodge_brings_a_free_melee_at_minus_one() {
    d6().duel()
        .play("Ann (charge Bob); Bob (dodge); Ann 4; Bob 3; Ann 4; Bob 2")
        .ruled("Ann charge Bob [4 3]: Ann enters-close-combat; Ann free-melee Bob [3 2]: Bob hp -2");
}

#[test]
fn a_lost_free_melee_costs_the_charger_one() {
    d6().duel()
        .play("Ann (charge Bob); Ann 4; Bob 3; Ann 4; Bob 4")
        .ruled("Ann free-melee Bob [3 4]: Ann hp -1");
}

#[test]
fn a_dodge_that_ties_the_charge_keeps_them_apart() {
    d6().duel()
        .play("Ann (charge Bob); Bob (dodge); Ann 3; Bob 3; Bob (melee Ann) !illegal-action")
        .ruled("Ann charge Bob [3 3]");
}

#[test]
fn a_charged_fighter_who_is_silent_stands_ground() {
    d6().duel()
        .play("Ann (charge Bob); Bob (melee Ann); Bob 5; Ann 1")
        .ruled("Ann charge Bob: Ann enters-close-combat; Bob melee Ann [5 1]: Ann hp -2")
        .rests_on("silence-stands-ground");
}

#[test]
fn a_charged_fighter_who_declines_has_dodged_and_lost() {
    d6().duel()
        .play("Ann (charge Bob); Bob (no roll); Ann 1; Ann 6; Bob 1")
        .ruled("Ann charge Bob [1 -]: Ann enters-close-combat; Ann free-melee Bob [5 1]: Bob hp -2");
}

#[test]
fn entering_close_combat_with_one_joins_their_whole_group() {
    brawl().play("Ann (melee Cid); Ann 2; Cid 1").ruled("Ann melee Cid [2 1]: Cid hp -2");
}

#[test]
fn groups_stay_apart() {
    let pairs = d6()
        .teams()
        .then("Ann (charge Bob); Bob (stand ground); Bob (pass); Cid (charge Dee); Dee (stand ground)");
    pairs
        .play("Dee (melee Ann) !illegal-action; Dee (aoe Cid); Dee 2; Cid 1")
        .ruled("Dee aoe Cid [2 1]: Cid hp -1")
        .up("Ann");
}

#[test]
fn a_retreat_needs_close_combat() {
    d6().duel().play("Ann (retreat) !illegal-action").up("Ann");
}

#[test]
fn a_retreat_at_or_above_every_total_gets_away() {
    brawl().play("Ann (retreat); Ann 4; Bob 4; Cid 1").ruled("Ann retreat [4 1 4]: Ann leaves-close-combat");
    brawl().play("Ann (retreat); Ann 4; Bob 1; Cid 5").ruled("Ann retreat [4 5 1]");
}

#[test]
fn the_others_need_not_contest_a_retreat() {
    close()
        .play("Ann (retreat); Ann 1; Bob (no roll); Bob (melee Ann) !illegal-action")
        .ruled("Ann retreat [1 -]: Ann leaves-close-combat");
}

#[test]
fn a_retreater_who_declines_stays() {
    close().play("Ann (retreat); Ann (no roll); Bob (no roll)").ruled("Ann retreat [- -]");
}

#[test]
fn the_rest_stay_in_close_combat_when_one_leaves() {
    brawl()
        .play("Ann (retreat); Ann 6; Bob 1; Cid 1; Bob (melee Cid); Bob 2; Cid 1")
        .ruled("Bob melee Cid [2 1]: Cid hp -2")
        .rests_on("group-stays");
}

#[test]
fn close_combat_ends_when_only_one_side_is_left_in_it() {
    for leaves in ["Ann (pass); Bob (retreat); Bob 6; Ann 1; Cid 1", "Mod (hp Bob 0); Ann (pass)"] {
        brawl()
            .play(&format!("{leaves}; Cid (ranged Dee); Cid 2; Dee 1"))
            .ruled("Cid ranged Dee [2 1]: Dee hp -1");
    }
}

#[test]
fn recover_gains_one_on_three_or_more() {
    d6().duel()
        .play("Mod (hp Ann 5); Ann (recover); Ann 3; Bob (pass); Ann (recover); Ann 2")
        .ruled("Ann recover [3]: Ann hp 1; Bob pass; Ann recover [2]");
}

#[test]
fn recover_never_passes_the_starting_figure() {
    d6().duel().play("Ann (recover); Ann 6").hp("Ann 10, Bob 10");
}
