//! What both rule sets share: totals, declined rolls, hit points, initiative and winning.

use crate::script::{close, d6, d100};

#[test]
fn the_higher_total_wins_and_the_defender_wins_a_tie() {
    d6().duel().play("Ann (ranged Bob); Ann 4; Bob 3; Bob (ranged Ann); Bob 4; Ann 4").hp("Ann 10, Bob 9");
    d100().duel().play("Ann (attack Bob); Ann 40; Bob 40").hp("Ann 3, Bob 3").rests_on("ties");
}

#[test]
fn a_total_may_be_zero_or_negative() {
    d6().duel()
        .play("Ann (debuff Bob); Ann 2; Bob 1; Bob (aoe Ann); Bob 1; Ann 1")
        .ruled("Bob aoe Ann [-1 1]");
}

#[test]
fn a_defender_who_declines_loses_even_to_a_negative_total() {
    d6().duel()
        .play("Ann (debuff Bob); Ann 2; Bob 1; Bob (aoe Ann); Bob 1; Ann (no roll)")
        .ruled("Bob aoe Ann [-1 -]: Ann hp -1");
}

#[test]
fn an_attacker_who_declines_loses_whatever_the_defender_does() {
    close().play("Ann (melee Bob); Ann (no roll); Bob 1").ruled("Ann melee Bob [- 1]: Ann hp -1");
    close().play("Ann (melee Bob); Bob (no roll); Ann (no roll)").ruled("Ann melee Bob [- -]: Ann hp -1");
}

#[test]
fn hit_points_stop_at_zero_where_a_fighter_is_out_and_loses() {
    let fight = close().play("Mod (hp Bob 1); Ann (melee Bob); Ann 5; Bob 1");
    fight.ruled("Ann melee Bob [5 1]: Bob hp -1, Bob out").hp("Ann 10, Bob 0").result("won by Ann");
}

#[test]
fn an_action_cannot_name_the_actor_or_the_fallen() {
    d6().teams()
        .play("Mod (hp Bob 0); Ann (ranged Bob) !illegal-action; Ann (ranged Ann) !illegal-action")
        .up("Ann");
    d100().teams().play("Ann (attack me) !illegal-action; Ann (shield Ann) !illegal-action").up("Ann");
}

#[test]
fn an_ally_may_be_named() {
    d6().teams().play("Ann (ranged Cid); Ann 4; Cid 1").ruled("Ann ranged Cid [4 1]: Cid hp -1");
}

#[test]
fn the_last_side_standing_wins_with_its_fallen() {
    d6().teams().play("Mod (hp Cid 0); Bob (yield)").result("unfinished");
    d6().teams().play("Mod (hp Cid 0); Bob (yield); Dee (yield)").result("won by Ann, Cid");
}

#[test]
fn a_free_for_all_goes_on_until_one_is_left() {
    d6().three().play("Ann (yield)").result("unfinished").up("Bob");
    d6().three().play("Ann (yield); Bob (yield)").result("won by Cid");
}

#[test]
fn nobody_standing_is_a_draw() {
    d100().duel().play("Ann (drag Bob); Bob (pass); Ann (drag Bob); Ann 60; Bob 10").result("draw");
}

#[test]
fn initiative_is_highest_first_for_the_whole_fight() {
    let fight =
        d6().play("Mod (fight Ann vs Bob vs Cid); Ann 1; Bob 6; Cid 3; Bob (pass); Cid (pass); Ann (pass)");
    fight.order("Bob, Cid, Ann").up("Bob");
}

#[test]
fn initiative_is_a_plain_die_with_no_level() {
    d100().play("Mod (fight Ann vs Bob); Ann 50+9; Bob 51+1").order("Bob, Ann");
}

#[test]
fn those_who_tie_roll_again_and_are_ordered_only_among_themselves() {
    d6().play("Mod (fight Ann vs Bob vs Cid vs Dee); Ann 3; Bob 3; Cid 4; Dee 2; Ann 1; Bob 1; Ann 1; Bob 6")
        .order("Cid, Bob, Ann, Dee");
}

#[test]
fn the_fallen_are_passed_over_and_keep_their_place_in_the_order() {
    d6().three().play("Mod (hp Bob 0); Ann (guard)").up("Cid").order("Ann, Bob, Cid");
}

#[test]
fn a_turn_that_is_passed_skipped_or_lost_still_counts() {
    let debuffed_once = d6().duel().then("Ann (debuff Bob); Ann 2; Bob 1");
    for gone in ["Bob (pass)", "Mod (skip)", "Bob (melee Ann) !illegal-action"] {
        debuffed_once
            .play(&format!("{gone}; Ann (pass); Bob (recover); Bob 3"))
            .ruled("Bob recover [3]: Bob hp 0");
    }
}
