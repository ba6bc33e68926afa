//! What the Markdown and HTML reports both say of a fight.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::margin::Margin;
use super::words;
use crate::chat::Stamp;
use crate::place::Place;
use crate::place::file_name;
use crate::referee::{Doubt, Fight, Guess, Outcome, Post, Settlement, Settling, main_channel};
use crate::remedy::Audience;
use crate::review::opened;
use crate::rules::{RuleNote, Seat};

pub(crate) fn title(fight: &Fight) -> String {
    format!("Fight {}: {}", fight.id.0, words::contenders(fight))
}

/// When and where it began.
pub(super) fn origin(fight: &Fight) -> String {
    let when = |stamp: Stamp| match stamp.date {
        Some(date) => format!(", {date} at {}", stamp.time.format("%H:%M")),
        None => format!(", at {}", stamp.time.format("%H:%M")),
    };
    let Place { file, line } = &fight.opened_at;
    format!("From line {line} of {}{}.", file_name(&file.name), opened(fight).map(when).unwrap_or_default())
}

/// `L42`, with the file's name once a fight has run on into another.
pub(super) fn line(fight: &Fight, place: &Place) -> String {
    match place.file == fight.opened_at.file {
        true => format!("L{}", place.line),
        false => format!("{} L{}", file_name(&place.file.name), place.line),
    }
}

/// `7/10`, and their state unless they are standing.
pub(super) fn health(fight: &Fight, seat: Seat) -> String {
    let fighter = &fight.board()[seat];
    let state =
        if fight.board().is_standing(seat) { String::new() } else { format!(", {}", fighter.state.id()) };
    format!("{}/{}{state}", fighter.hp, fighter.full_hp)
}

pub(crate) fn doubts(fight: &Fight, audience: Audience) -> Vec<String> {
    let doubt = |Doubt { place, notice, choices }: &Doubt| {
        let answer = |choice: &Settlement| {
            let lead = if matches!(choice.how, Settling::Accept(_)) { "To" } else { "For" };
            format!(" {lead} {}, {} gives: {}.", choice.text, choice_flag(choice), choice_result(choice))
        };
        let answers: String = choices.iter().filter(|_| audience == Audience::Terminal).map(answer).collect();
        format!("Not reliable, from line {}: {}{answers}", place.line, notice.worded(audience))
    };
    fight.doubts.iter().map(doubt).collect()
}

fn choice_flag(Settlement { place, how, .. }: &Settlement) -> String {
    how.text()
        .map_or_else(|| format!("--void {}", place.line), |text| format!("--amend \"{}={text}\"", place.line))
}

/// As in "a win for Ann (Ann 2, Bob 0)".
pub(crate) fn choice_result(choice: &Settlement) -> String {
    let result = match choice.outcome {
        Outcome::Won(_) => format!("a win for {}", choice.winners.join(", ")),
        Outcome::Draw => "a draw".to_owned(),
        Outcome::Unfinished => "no result".to_owned(),
    };
    format!("{result} ({})", choice.hit_points)
}

/// Each once, though several rulings may rest on it.
pub(super) fn guesses(fight: &Fight) -> Vec<&Arc<Guess>> {
    let mut guesses: Vec<_> = fight.rulings().newest_first().flat_map(|ruled| &ruled.guesses).collect();
    guesses.sort_by_key(|guess| (&guess.place, &guess.reading));
    guesses.dedup();
    guesses
}

pub(super) fn rule_note(RuleNote { is_assumed, id, text, .. }: &RuleNote) -> String {
    format!("{} {id}: {text}.", if *is_assumed { "Assumed" } else { "Reading" })
}

/// Each Reading that a ruling named.
pub(super) fn readings(fight: &Fight) -> impl Iterator<Item = String> {
    let used: BTreeSet<&RuleNote> =
        fight.rulings().newest_first().flat_map(|ruled| ruled.ruling.notes.iter().copied()).collect();
    used.into_iter().filter(|note| !note.is_assumed).map(rule_note)
}

pub(super) fn rules(fight: &Fight) -> Vec<String> {
    [fight.rules().summary()].into_iter().chain(Margin::of(fight).sources()).chain(readings(fight)).collect()
}

/// The fight's own lines, with each continuation line joined to its message.
/// Guild and party talk is among them only where a ruling rests on it, or the fight is played in that channel.
pub(super) fn quoted(fight: &Fight) -> Vec<(&Post, String)> {
    let mut quoted: Vec<(&Post, String)> = Vec::new();
    let (lines, ruled_on) = (fight.lines.since(0), ruled_on(fight));
    let played_in =
        main_channel(lines.iter().filter(|post| ruled_on.contains(&post.place)).map(|post| &***post));
    let is_quotable = |post: &Post| {
        post.group_channel()
            .is_none_or(|channel| Some(channel) == played_in || ruled_on.contains(&post.place))
    };
    for post in lines.iter().copied().filter(|post| is_quotable(post)) {
        match quoted.last_mut().filter(|(last, _)| last.place == post.place) {
            Some((last, text)) if last.speaker == post.speaker => text.extend([" ", &post.text]),
            Some((_, text)) => text.extend([" ", &post.quote()]),
            None => quoted.push((post, post.quote())),
        }
    }
    quoted
}

/// The lines that a ruling rests on. One that only came last, as when a log ends, is not among them.
fn ruled_on(fight: &Fight) -> BTreeSet<&Place> {
    let moves: BTreeSet<&Place> =
        fight.lines.newest_first().filter(|post| post.has_moves()).map(|post| &post.place).collect();
    let mut places = BTreeSet::new();
    for ruled in fight.rulings().newest_first() {
        places.extend(moves.get(&ruled.place).copied().into_iter().chain(&ruled.post));
        places.extend(ruled.ruling.dice.iter().map(|die| &die.place));
        places.extend(ruled.guesses.iter().map(|guess| &guess.place));
    }
    places
}
