//! Opening a fight by tag, initiative, fights side by side, and the clock.

use crate::script::{close, d6, d100};

#[test]
fn the_opener_moderates_unless_fighting_or_unless_moderators_are_named() {
    d6().duel().play("Mod (winner Bob)").result("won by Bob");
    d6().play("Ann (fight Ann vs Bob); Ann (winner Ann) !not-moderator").result("unfinished");
    d6().flags(&["--moderator", "Ann"])
        .duel()
        .play("Mod (winner Bob); Ann (winner Ann)")
        .result("won by Ann");
}

#[test]
fn a_new_opening_tag_ends_a_running_fight_from_its_moderator_before_its_first_action_or_after_ten_quiet_minutes()
 {
    for again in ["Ann (guard); Mod", "Eve", "Ann (guard); +10; Eve"] {
        let [old, new] = d6().duel().fights(&format!("{again} (fight Ann vs Cid); Ann 1; Cid 2"));
        old.result("unfinished");
        new.order("Cid, Ann");
    }
}

#[test]
fn anyone_elses_opening_tag_cannot_end_a_running_fight() {
    d6().duel().play("Ann (guard); +9; Eve (fight Ann vs Cid) !not-moderator; Bob (fight Bob vs Ann) !not-moderator; Bob (yield)").result("won by Ann");
}

#[test]
fn initiative_is_rolled_again_only_while_it_equals_the_start_of_anothers() {
    d6().play("Mod (fight Ann vs Bob vs Cid); Ann 4; Ann 6 !extra-roll; Bob 4; Ann 2; Ann 6 !extra-roll; Cid 4; Cid 3; Bob 1").order("Cid, Ann, Bob");
}

#[test]
fn who_declines_initiative_goes_last() {
    d6().play("Mod (fight Ann vs Bob); Ann (no roll); Bob 1").order("Bob, Ann");
}

#[test]
fn an_action_settles_unfinished_ties_by_who_rolled_first() {
    d6().play("Mod (fight Ann vs Bob); Bob 4; Ann 4; Bob (guard) !missing-roll !missing-roll")
        .order("Bob, Ann")
        .up("Ann");
    d6().play("Mod (fight Ann vs Bob); Bob 4; Ann 4; Ann 6; Bob (guard) !missing-roll").order("Bob, Ann");
}

#[test]
fn fights_run_side_by_side() {
    let [first, second] = d6().duel().fights(
        "Mod (fight Cid vs Dee); Cid 6; Dee 5; Ann (ranged); Cid (ranged); Dee 1; Ann 1; Bob 2; Cid 2",
    );
    first.hp("Ann 10, Bob 10").up("Bob");
    second.hp("Cid 10, Dee 9");
}

#[test]
fn a_moderators_tag_goes_to_the_fight_that_it_names_or_else_to_their_latest() {
    let [first, second] = d6().duel().fights("Mod (fight Cid vs Dee); Mod (hp Bob 4); Mod (draw)");
    first.hp("Ann 10, Bob 4").result("unfinished");
    second.result("draw");
}

#[test]
fn tags_and_rolls_from_people_in_no_fight_are_ignored() {
    d6().duel()
        .play("Eve (ranged Ann); Eve 6; Eve (skip); Eve (winner Bob); Eve (yield)")
        .ruled("initiative [6 5]");
}

#[test]
fn an_hour_without_a_tag_or_roll_ends_a_fight_whatever_is_said() {
    d6().duel().play("+59; Ann (guard); +59; Bob (yield)").result("won by Ann");
    d6().duel().play("+30; Ann: Still here.; Eve 4; +31; Bob (yield)").result("unfinished");
}

#[test]
fn a_backward_step_of_the_clock_counts_as_no_time() {
    d6().duel().play("+40; Ann (guard); -60; Bob (guard); +59; Ann (yield)").result("won by Bob");
    d6().duel().play("-60; Ann (guard); +61; Bob (yield)").result("unfinished");
}

#[test]
fn an_action_that_lacks_a_roll_when_the_fight_ends_has_no_effect() {
    for end in ["", "Mod (end fight); Bob 1", "+61; Bob 1"] {
        close().play(&format!("Ann (melee Bob); Ann 6; {end}")).hp("Ann 10, Bob 10").result("unfinished");
    }
}

#[test]
fn options_lapse_when_the_fight_ends() {
    close().play("Ann (retreat); Ann 1").ruled("Ann retreat [1]: Ann leaves-close-combat; Bob lapse Ann");
}

#[test]
fn what_was_ruled_stands_when_the_log_ends_before_an_interrupt_or_a_free_melee() {
    d100()
        .duel()
        .play("Ann (charging); Bob (attack Ann); Bob 50; Ann 1; Bob 70")
        .ruled("Bob attack Ann [50 1]: Ann hp -1");
    d6().duel()
        .play("Ann (charge Bob); Ann 5; Bob 1; Ann 6")
        .ruled("Ann charge Bob [5 1]: Ann enters-close-combat");
}

#[test]
fn rolls_after_a_fights_end_are_no_part_of_it() {
    d6().duel().play("Bob (yield); Ann 6; Ann 6").ruled("Bob yield: Bob yielded");
}
