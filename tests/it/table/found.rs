//! Fights that no tag opened.

use crate::script::{d6, d100};

#[test]
fn a_fight_is_found_when_one_roller_acts_on_another() {
    d6().play("Eve 1; Bob 2; Ann 5; Ann (ranged Bob); Ann 4; Bob 1").order("Ann, Bob").hp("Ann 10, Bob 9");
}

#[test]
fn any_action_finds_a_fight_when_just_two_have_rolled() {
    d6().play("Bob (rolled 2); Ann (rolled 5); Ann (guard)").order("Ann, Bob").up("Bob");
    let [] = d6().fights("Eve 1; Bob 2; Ann 5; Ann (guard)");
}

#[test]
fn an_untagged_post_and_a_roll_against_someone_find_a_fight() {
    d100().play("Ann 50; Bob 20; Ann: Have at you.; Ann 50 v Bob 10").hp("Ann 3, Bob 2");
}

#[test]
fn rolls_are_remembered_for_thirty_minutes() {
    d6().play("Bob 2; Ann 5; +29; Ann (ranged Bob)").order("Ann, Bob");
    let [] = d6().fights("Bob 2; Ann 5; +31; Ann (ranged Bob)");
}

#[test]
fn a_level_is_remembered_with_the_roll() {
    d100()
        .play("Ann (level 9); Ann 50; Bob 20; Bob (level 2); Ann (attack Bob); Ann 10; Bob 10")
        .ruled("Ann attack Bob [19 12]: Bob hp -1");
}

#[test]
fn the_latest_rolls_with_their_tie_breaks_were_initiative() {
    d6().play("Ann 6; Ann 1; Bob 2; Bob (ranged Ann)").order("Bob, Ann");
    d6().play("Ann 4; Bob 4; Ann 1; Bob 2; Bob (ranged Ann)").order("Bob, Ann");
}

#[test]
fn earlier_actions_that_named_nobody_are_replayed() {
    d6().play("Eve 1; Ann 5; Bob 2; Ann (guard); Bob (ranged Ann); Bob 4; Ann 3")
        .ruled("Ann guard: Ann guard; Bob ranged Ann [4 4]");
    d6().play("Eve 1; Ann 5; Bob 2; Ann (recover); Ann 1; Bob (ranged Ann)")
        .order("Ann, Bob")
        .ruled("Ann recover [1]");
}

#[test]
fn another_roller_joins_at_their_rolls_place_on_acting_or_being_acted_on() {
    let begun = d6().then("Ann 6; Cid 4; Bob 2; Ann (ranged Bob); Ann 1; Bob 1");
    begun.play("Cid (ranged Ann); Cid 2; Ann 1").order("Ann, Cid, Bob").hp("Ann 9, Bob 10, Cid 10").up("Bob");
    begun.play("Bob (ranged Cid); Bob 2; Cid 1").order("Ann, Cid, Bob").hp("Ann 10, Bob 10, Cid 9").up("Ann");
}

#[test]
fn a_latecomers_own_earlier_action_is_replayed() {
    d6().play("Ann 6; Cid 4; Bob 2; Eve 1; Dee 3; Ann (ranged Bob); Ann 1; Bob 1; Cid (guard); Bob (ranged Cid); Bob 4; Cid 3").ruled("Bob ranged Cid [4 4]");
}

#[test]
fn one_who_has_not_rolled_cannot_join_or_be_drawn_in() {
    d6().play("Ann 6; Bob 2; Ann (guard); Cid (ranged Ann); Bob (ranged Cid) !unclear").order("Ann, Bob");
}

#[test]
fn a_fighter_who_is_no_longer_standing_draws_nobody_in() {
    d6().play("Ann 6; Bob 5; Cid 4; Eve 1; Ann (ranged Bob); Ann 1; Bob 1; Bob (ranged Cid); Ann (yield); Ann (ranged Eve)").order("Ann, Bob, Cid");
}

#[test]
fn two_bystanders_may_start_their_own_fight() {
    let [first, second] =
        d6().fights("Ann 6; Bob 5; Cid 4; Dee 3; Ann (ranged Bob); Cid (ranged Dee); Cid 2; Dee 1");
    first.order("Ann, Bob");
    second.hp("Cid 10, Dee 9");
}

#[test]
fn the_fighters_flag_fixes_who_is_in_and_the_sides() {
    d6().flags(&["--fighters", "Ann, Cid vs Bob"])
        .play("Eve 6; Ann 5; Bob 4; Cid 3; Ann (guard); Eve (ranged Ann); Bob (yield)")
        .order("Ann, Bob, Cid")
        .result("won by Ann, Cid");
}

#[test]
fn a_rematch_is_found_from_fresh_rolls() {
    let [first, second] =
        d6().fights("Ann 6; Bob 2; Ann (guard); Bob (yield); Ann 1; Bob 3; Bob (ranged Ann)");
    first.result("won by Ann");
    second.order("Bob, Ann");
}
