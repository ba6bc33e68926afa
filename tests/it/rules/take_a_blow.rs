//! Dice Combat's one action off turn.

use crate::script::{Script, brawl, d6};

/// Bob has hit Ann in melee for 2, with her ally Cid beside her.
fn hit() -> Script {
    brawl().then("Ann (pass); Bob (melee Ann); Bob 5; Ann 1")
}

#[test]
fn the_blocker_loses_three_and_the_victim_nothing() {
    hit().play("Cid (take the blow for Ann)").ruled("Cid take-a-blow Ann: Ann hp 2, Cid hp -3").up("Cid");
}

#[test]
fn a_ranged_attack_an_aoe_and_a_free_melee_can_each_be_taken() {
    for attack in [
        "(ranged Ann); Dee 5; Ann 1",
        "(aoe Ann); Dee 5; Ann 1; Bob 6; Cid 6",
        "(charge Ann); Dee 5; Ann 1; Dee 5; Ann 1",
    ] {
        brawl()
            .play(&format!("Ann (pass); Bob (pass); Cid (pass); Dee {attack}; Cid (take a blow for Ann)"))
            .hp("Ann 10, Cid 7, Bob 10, Dee 10");
    }
}

#[test]
fn the_blocker_must_be_in_the_victims_group_and_not_be_the_attacker() {
    hit().play("Dee (take the blow for Ann) !illegal-action; Bob (take the blow for Ann) !illegal-action; Ann (take the blow for Ann) !illegal-action").hp("Ann 8, Cid 10, Bob 10, Dee 10");
}

#[test]
fn a_miss_or_a_melees_backlash_cannot_be_taken() {
    brawl().play("Ann (melee Bob); Ann 1; Bob 5; Cid (take the blow for Ann) !illegal-action; Cid (take the blow for Bob) !illegal-action").hp("Ann 9, Cid 10, Bob 10, Dee 10");
}

#[test]
fn a_blow_that_was_taken_cannot_be_taken_again() {
    let shot = brawl().then("Ann (pass); Bob (pass); Cid (pass); Dee (ranged Ann); Dee 5; Ann 1");
    shot.play("Cid (take the blow for Ann); Bob (take the blow for Cid) !illegal-action; Bob (take the blow for Ann) !illegal-action").hp("Ann 10, Cid 7, Bob 10, Dee 10");
}

#[test]
fn fewer_than_three_hit_points_will_do() {
    brawl()
        .play("Mod (hp Cid 1); Ann (pass); Bob (melee Ann); Bob 5; Ann 1; Cid (take the blow for Ann)")
        .ruled("Cid take-a-blow Ann: Ann hp 2, Cid hp -1, Cid out")
        .up("Dee");
}

#[test]
fn the_blocker_needs_hit_points_left_after_the_same_attack() {
    let aoe = "Ann (pass); Bob (aoe Ann); Cid (take the blow for Ann); Bob 5; Ann 1; Cid 1";
    brawl().play(aoe).hp("Ann 10, Cid 6, Bob 10, Dee 10");
    brawl().then("Mod (hp Cid 1)").play(aoe).hp("Ann 9, Cid 0, Bob 10, Dee 10");
}

#[test]
fn a_victim_who_was_put_out_stands_again_in_the_same_group_and_place() {
    let saved = brawl().then("Mod (hp Bob 1); Ann (melee Bob); Ann 5; Bob 1; Cid (take the blow for Bob)");
    saved.play("Bob (melee Ann); Bob 5; Ann 1").hp("Ann 8, Cid 7, Bob 1, Dee 10").rests_on("blow-groups");
}

#[test]
fn a_blow_cannot_be_taken_once_the_fight_has_ended() {
    let last = brawl().then("Dee (yield); Mod (hp Bob 1); Ann (melee Bob); Ann 5; Bob 1");
    last.play("Cid (take the blow for Bob)").result("won by Ann, Cid").hp("Ann 10, Cid 10, Bob 0, Dee 10");
}

#[test]
fn the_victim_has_still_lost_the_roll() {
    let guarded = brawl().then("Ann (guard); Bob (melee Ann); Bob 6; Ann 1; Cid (take the blow for Ann)");
    guarded.play("Cid (pass); Dee (pass); Ann (recover); Ann 2").ruled("Ann recover [2]");
}

#[test]
fn only_an_attacks_damage_can_be_taken() {
    d6().teams().play("Ann (charge Bob); Bob (stand ground); Bob (pass); Cid (debuff Bob); Cid 5; Bob 1; Ann (take the blow for Bob) !illegal-action").ruled("Cid debuff Bob [5 1]: Bob debuff 4");
}
