//! Noticing dice that may have gone unread, so that the page can offer to learn their wording or trust their object.

use std::sync::Arc;

use serde::Serialize;

use super::log::{Log, SourceView};
use super::requests::Cited;
use crate::chat::has_digit;
use crate::natural::may_give_a_face;
use crate::pipeline::{ChatLine, LineOutcome, Summary};
use crate::place::Place;
use crate::referee::{Code, Fight, Outcome};
use crate::teach::{Kind, Learnt, object_name};

/// How many lines must be alike before they are taken for a wording, where no die is awaited.
const REPEATED: usize = 2;
/// How many of the latest lines with a number in them are weighed.
const WEIGHED: usize = 200;
/// No dice object says more.
const LONGEST_BYTES: usize = 300;

#[derive(Serialize)]
pub(super) struct Offers {
    line: Option<Cited>,
    objects: Vec<Object>,
}

#[derive(Serialize)]
struct Object {
    speaker: String,
    learnt: Learnt,
}

pub(super) fn offers(log: &Log, fight: Option<&Fight>) -> Offers {
    let known = looks_like_a_roll(log.source.summary()).map(|(place, line)| Cited::new(place, line.clone()));
    Offers { line: beside_a_stall(log, fight).or(known), objects: objects(log) }
}

/// The first of several lines that have a roll's words.
pub(super) fn looks_like_a_roll(summary: &Summary) -> Option<&(Place, String)> {
    let quotable = summary.unknown_rolls.first.iter().find(|(_, line)| !line.is_empty());
    quotable.filter(|_| summary.unknown_rolls.count >= REPEATED as u64)
}

/// Those who announced rolls for others, unless they are plainly players.
fn objects(log: &Log) -> Vec<Object> {
    let (fights, mut objects) = (log.fights(), Vec::<Object>::new());
    let Some((game, _)) = log.source.game() else { return objects };
    for (speaker, roller) in &log.source.summary().announcers {
        let fights_too =
            fights.iter().flat_map(|fight| fight.entrants()).any(|(_, one)| one.name == speaker.name);
        let learnt =
            Learnt { game: game.name().to_owned(), kind: Kind::Object, text: object_name(speaker, roller) };
        let is_new = game.trust_in(speaker).is_none() && objects.iter().all(|other| other.learnt != learnt);
        if is_new && !fights_too && !speaker.has_account() {
            objects.push(Object { speaker: speaker.to_string(), learnt });
        }
    }
    objects
}

/// Of the lines that hold a number and did nothing where play stopped, one of the commonest form.
fn beside_a_stall(log: &Log, fight: Option<&Fight>) -> Option<Cited> {
    let transcript = log.source.transcript();
    let (lines, least): (Vec<Arc<ChatLine>>, usize) = match fight {
        Some(fight) => {
            let (since, least) = stall(fight)?;
            let is_used = |place: &Place| {
                fight
                    .rulings()
                    .newest_first()
                    .flat_map(|ruled| &ruled.guesses)
                    .any(|guess| guess.place == *place)
            };
            let after = transcript.around(fight).into_iter().filter(|line| line.place > *since);
            (
                after
                    .filter(|line| unread(line).is_some())
                    .take(WEIGHED)
                    .filter(|line| !is_used(&line.place))
                    .filter(|line| unread(line).is_some_and(|(_, text)| may_give_a_face(text, fight.rules())))
                    .collect(),
                least,
            )
        }
        None if matches!(log.source.view(), SourceView::Finished { .. }) => (
            transcript.latest().filter(|line| unread(line).is_some()).take(WEIGHED).cloned().collect(),
            REPEATED,
        ),
        None => return None,
    };
    let said: Vec<_> = lines.iter().filter_map(|line| Some((&line.place, unread(line)?))).collect();
    let alike = |text: &str| said.iter().filter(|(_, (_, other))| form(other) == form(text)).count();
    let (place, (speaker, text)) = said.iter().rev().max_by_key(|(_, (_, text))| alike(text))?;
    let quote = if speaker.is_empty() { (*text).to_owned() } else { format!("{speaker}: {text}") };
    (alike(text) >= least).then(|| Cited::new(place, quote))
}

/// Where a fight stalled, and how many lines that are alike it takes to be the cause.
fn stall(fight: &Fight) -> Option<(&Place, usize)> {
    let latest = fight.rulings().newest_first().next().map_or(&fight.opened_at, |ruled| &ruled.place);
    if !fight.is_reliable()
        || fight.findings.newest_first().any(|finding| finding.code() == Code::MissingRoll)
    {
        return Some((&fight.opened_at, 1));
    }
    match fight.outcome() {
        None if fight.awaited().rolls.is_empty() => Some((latest, REPEATED)),
        None | Some(Outcome::Unfinished) => Some((latest, 1)),
        Some(_) => None,
    }
}

/// Its speaker and words, if it holds a number and no move.
fn unread(line: &ChatLine) -> Option<(&str, &str)> {
    let (speaker, text) = match &line.outcome {
        LineOutcome::Post(post) if !post.has_moves() && !post.corrected => {
            (post.speaker.as_str(), &post.text)
        }
        LineOutcome::NoAuthor(text) => ("", text),
        _ => return None,
    };
    (has_digit(text) && text.len() <= LONGEST_BYTES && !text.starts_with(crate::notation::RELAYED))
        .then_some((speaker, text))
}

/// The word before its last number, which a machine repeats whatever the name and the face.
fn form(text: &str) -> &str {
    let before = text.rfind(|letter: char| letter.is_ascii_digit()).map_or(text, |last| &text[..last]);
    before.rsplit(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default()
}
