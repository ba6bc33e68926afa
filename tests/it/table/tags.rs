//! What is a tag, and what is only prose.

use crate::script::{brawl, close, d6, d100};

#[test]
fn a_tag_is_in_any_brackets_anywhere_in_a_post_in_any_case() {
    for post in [
        "(guard) waits",
        "waits [guard]",
        "waits ((guard)) and waits",
        "(  GUARD! )",
        "(Guard.)",
        "(guards)",
        "(guarding)",
    ] {
        d6().duel().play(&format!("Ann: {post}")).ruled("Ann guard: Ann guard");
    }
}

#[test]
fn a_question_is_no_tag() {
    d6().duel().play("Bob ((surrender?)); Bob (yield?); Ann [guard?]").ruled("initiative [6 5]");
}

#[test]
fn tags_are_read_left_to_right() {
    d6().duel()
        .play("Ann (ranged Bob) (rolled 4); Bob (dice 3) (guard)")
        .ruled("Ann ranged Bob [4 3]: Bob hp -1; Bob guard: Bob guard");
    d6().duel().play("Ann (rolled 4) (recover) !extra-roll; Ann 2").ruled("Ann recover [2]");
}

#[test]
fn the_first_action_counts_a_repeat_is_silent_and_another_is_illegal() {
    d6().duel()
        .play("Ann (guard) (Guarding); Bob (guard) (recover) !illegal-action")
        .ruled("Ann guard: Ann guard; Bob guard: Bob guard");
    d6().duel().play("Ann (ranged Bob) (attack); Ann 2; Bob 1").hp("Ann 10, Bob 9");
}

#[test]
fn other_brackets_and_double_ones_that_do_not_parse_are_prose() {
    d6().duel()
        .play("Ann (smiling) [brb]; Ann ((charging my phone)); Bob ((pass the salt)); Bob ((guard duty))")
        .ruled("initiative [6 5]");
}

#[test]
fn single_brackets_that_do_not_parse_are_unclear_from_any_fighter_and_nothing_from_others() {
    d6().duel().play("Ann (charging my phone) !unclear; Ann (guard); Ann (charging my phone) !unclear; Eve (charging my phone)").up("Bob");
}

#[test]
fn each_action_goes_by_its_rulebook_name_and_its_inflections() {
    for (tag, rule) in [
        ("Ranged Attack on Bob", "ranged"),
        ("AoE Attack on Bob", "aoe"),
        ("debuffs Bob", "debuff"),
        ("locking down Bob", "lockdown"),
        ("locks down Bob", "lockdown"),
        ("charges Bob", "charge"),
    ] {
        assert_eq!(d6().duel().play(&format!("Ann ({tag}); Ann 1; Bob 6")).last()["rule"], rule, "{tag}");
    }
    close().play("Ann (Melee Attack on Bob); Ann 1; Bob 1; Bob (building up Melee Attack); Ann (retreating); Ann 1; Bob 2").ruled("Ann melee Bob [1 1]; Bob build-up: Bob build-up; Ann retreat [1 2]");
    d6().duel()
        .play("Ann (charging Bob); Bob (standing ground); Bob (passes); Ann (surrenders)")
        .result("won by Bob");
    d100()
        .duel()
        .play("Ann (Area of Effect on Bob); Bob (hostile heals Ann); Bob 1 v Ann 2")
        .ruled("Ann charging: Ann charge; Bob hostile-heal Ann [1 2]");
}

#[test]
fn attack_is_melee_or_ranged_whichever_fits() {
    d6().duel().play("Ann (attack Bob); Ann 2; Bob 1").ruled("Ann ranged Bob [2 1]: Bob hp -1");
    close().play("Ann (attack Bob); Ann 2; Bob 1").ruled("Ann melee Bob [2 1]: Bob hp -2");
}

#[test]
fn a_small_word_or_an_at_sign_may_stand_before_a_name() {
    for lead in ["at ", "on ", "to ", "for ", "against ", "@", "@ "] {
        d6().three().play(&format!("Ann (ranged {lead}Cid); Ann 2; Cid 1")).hp("Ann 10, Bob 10, Cid 9");
    }
}

#[test]
fn a_list_is_parted_by_a_comma_and_or_an_ampersand() {
    for list in ["Bob, Cid", "Bob and Cid", "Bob & Cid", "Bob, and @Cid"] {
        d100()
            .three()
            .play(&format!("Ann (charging); Bob (pass); Cid (pass); Ann (aoe {list}); Ann 9; Bob 1; Cid 1"))
            .hp("Ann 3, Bob 2, Cid 2");
    }
}

#[test]
fn me_self_and_myself_are_the_poster() {
    for own in ["me", "self", "myself", "Ann"] {
        d100().duel().play(&format!("Ann (healing {own})")).ruled("Ann charging: Ann charge");
    }
}

#[test]
fn a_hostile_action_with_no_name_means_the_only_standing_opponent() {
    d6().teams()
        .play("Ann (ranged) !unclear; Bob (yield); Ann (ranged); Ann 2; Dee 1")
        .ruled("Ann ranged Dee [2 1]: Dee hp -1");
}

#[test]
fn an_aoe_with_no_name_means_those_named_when_charging_or_else_all_opponents() {
    for (charge, dice, hp) in
        [("aoe Dee", "Dee 1", "Bob 3, Dee 2"), ("charging", "Bob 1; Dee 1", "Bob 2, Dee 2")]
    {
        d100()
            .teams()
            .play(&format!("Ann ({charge}); Bob (pass); Cid (pass); Dee (pass); Ann (aoe); Ann 9; {dice}"))
            .hp(&format!("Ann 3, Cid 3, {hp}"));
    }
}

#[test]
fn too_many_names_are_illegal() {
    brawl().play("Ann (melee Bob, Cid) !illegal-action; Ann (aoe Bob & Cid) !illegal-action").up("Ann");
}
