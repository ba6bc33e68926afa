//! What a fight would have come to with a line changed. No figure is given past where the log stops fitting.

use super::words;
use crate::referee::{Fight, Outcome};
use crate::review::{Otherwise, SecondRoll};

/// `Ann wins (Ann 1, Bob 0)`.
pub(crate) fn ending(fight: &Fight) -> String {
    let each = fight.board().seats().map(|seat| format!("{} {}", fight.name(seat), fight.board()[seat].hp));
    format!("{} ({})", words::verdict(fight), each.collect::<Vec<_>>().join(", "))
}

pub(super) fn without(fight: &Fight, without: &Otherwise) -> String {
    let logged = ending(fight);
    match (without.fight.as_deref().map(ending), &without.misfit) {
        (None, _) => "The result changes: no such fight is found.".to_owned(),
        (_, Some(place)) => format!(
            "Play from line {} no longer fits, so the log cannot say how the fight would have ended.",
            place.line
        ),
        (Some(other), _) if without.changes_result => format!(
            "The result changes, if every other line stays as it is. As logged: {logged}. Without it: {other}."
        ),
        (Some(other), _) if other == logged => format!("The result is the same: {logged}."),
        (Some(other), _) => {
            format!(
                "The result is the same, but not the hit points. As logged: {logged}. Without it: {other}."
            )
        }
    }
}

/// Who would have won, in one sentence.
pub(super) fn with_second_roll(fight: &Fight, SecondRoll { face, otherwise, .. }: &SecondRoll) -> String {
    const UNKNOWN: &str = "so the log cannot say who would have won";
    let Some(other) = otherwise.fight.as_deref().filter(|_| otherwise.misfit.is_none()) else {
        return format!("With the {face}, the later play no longer fits, {UNKNOWN}.");
    };
    let winners = |fight: &Fight| words::listed(&fight.winner_names());
    let still = if otherwise.changes_result { "" } else { " still" };
    let then = match other.outcome() {
        Some(Outcome::Won(_)) if otherwise.changes_result && fight.winners().next().is_some() => {
            format!("{} would have won, and not {}", winners(other), winners(fight))
        }
        Some(Outcome::Won(_)) => format!("{} would{still} have won", winners(other)),
        Some(Outcome::Draw) => format!("it would{still} have been a draw"),
        _ if otherwise.changes_result => format!("the fight would have gone on, {UNKNOWN}"),
        _ => "the fight would still be unfinished".to_owned(),
    };
    format!("With the {face}, {then}.")
}
