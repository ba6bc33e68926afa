use super::{RULES, event, round};
use crate::script::{d6, d20, d100};

#[test]
fn enemies_of_one_name_are_numbered_on() {
    event()
        .play("Gm (npc 2 Wolf 5); Gm (npc Ogre 3)")
        .hp("Ann 10, Bob 10, Ogre 12, Wolf 1 2, Wolf 2 2, Wolf 3 5, Wolf 4 5, Ogre 2 3");
}

#[test]
fn the_game_master_rolls_for_an_enemy_in_the_order_of_the_players_dice() {
    round()
        .play("Gm 20; Ann (wrestle Ogre); Bob (wrestle Wolf 1); Bob 9; Gm 8; Gm 15; Ann 9")
        .ruled("Bob wrestle Wolf 1 [9 8]: Wolf 1 hp -2, Wolf 1 out; Ann wrestle Ogre [9 15]");
    round()
        .play("Ann (wrestle Ogre); Ann 9; Gm (as Ogre) (rolled 3)")
        .ruled("Ann wrestle Ogre [9 3]: Ogre hp -3");
}

#[test]
fn an_enemy_whose_die_never_comes_loses_and_a_fallen_one_owes_none() {
    round()
        .play("Ann (wrestle Ogre) !missing-roll; Ann 2; Gm (skip)")
        .says("No roll by Ogre was seen")
        .ruled("Ann wrestle Ogre [2 -]: Ogre hp -3");
    round()
        .play("Ann (wrestle Wolf 1); Ann 2; Bob (attack Wolf 1); Bob 15; Gm (round)")
        .ruled("Ann wrestle Wolf 1 [2 -]; round");
}

#[test]
fn an_enemy_has_the_card_of_a_boss_of_its_name() {
    let table = format!(
        "bosses: [{{name: Troll, controller: Gm, defence: 14}}]\nrules:{}",
        RULES.replace('\n', "\n  ")
    );
    d20()
        .table(&table)
        .play("Gm (event) (npc 2 Troll 7) (round); Ann (wrestle Troll 2); Ann 15")
        .hp("Troll 1 7, Troll 2 4, Ann 10");
}

#[test]
fn a_game_masters_tag_that_does_nothing_is_reported() {
    round().play("Gm (npc Ogre) !unclear; Gm (damage Ogre) !unclear; Gm (damage Wolf 2) !unclear; Gm (give Ann cake) !unclear; Gm (attack Ann) !unclear");
}

#[test]
fn a_players_brackets_are_prose_unless_they_are_a_whole_tag() {
    round().play("Ann (give me a second) (damage taken 2) (rounds on it) (npc voice); Ann (damage Ogre 5) !not-moderator");
    d6().duel().play("Ann (round 2) (event) (give up) (restores order)");
}

#[test]
fn in_an_ordered_fight_the_moderator_runs_them_as_one_side_last_in_the_order() {
    let wolves = d100().then("Mod (fight Ann vs Bob); Ann 60; Mod (npc 2 Wolf 1); Bob 50");
    wolves
        .play("Ann (attack Wolf 1); Ann 70; Mod 30; Bob (yield); Mod (attack); Mod 80; Ann 20")
        .order("Ann, Bob, Wolf 1, Wolf 2")
        .ruled("Wolf 2 attack Ann [80 20]: Ann hp -1")
        .hp("Ann 2, Bob 3, Wolf 1 0, Wolf 2 1");
    wolves.play("Mod (damage Ann 3) (damage Bob 3)").result("won by Wolf 1, Wolf 2");
}

#[test]
fn an_enemy_takes_the_seat_that_the_opening_tag_kept_for_it() {
    d100()
        .play("Mod (fight Ann, Bob vs Wolf) (npc Wolf 8); Ann 60; Bob 50")
        .hp("Ann 3, Bob 3, Wolf 8")
        .up("Ann");
}

#[test]
fn damage_restoring_and_statuses_work_in_an_ordered_fight() {
    d6().duel()
        .play("Mod (damage Bob 10); Mod (restore Bob 4); Mod (restore Ann 4)")
        .hp("Ann 10, Bob 4")
        .result("unfinished");
    d6().house("statuses: {dazed: {turns: 1, loses_turn: true}}")
        .duel()
        .play("Mod (give Bob dazed); Ann (pass)")
        .ruled("Ann pass; Bob pass")
        .up("Ann");
}

#[test]
fn an_action_keeps_a_spelling_that_the_game_master_also_uses() {
    d20().house(&RULES.replace("heal: {target", "restore: {target"))
        .play("Gm (event) (npc Ogre 9) (round); Ann 2; Gm (damage Ann 5) (restore Ann 1) (round); Ann (restore self); Ann 2/4")
        .hp("Ogre 9, Ann 8");
}
