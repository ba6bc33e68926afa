//! A fight's chat, set beside the rulings and findings that it led to.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::log::Log;
use super::requests::Cited;
use super::{chat_box, fight_view, unread_dice};
use crate::pipeline::{ChatLine, LineOutcome};
use crate::place::Place;
use crate::referee::{Author, Entry, Fight, Post, Ruled};
use crate::report::findings;
use crate::report::margin::Margin;
use crate::report::words;

/// How much chat is shown while there is no fight.
const IDLE_LINES: usize = 400;

#[derive(Serialize)]
pub(crate) struct Record {
    fight: Option<fight_view::FightView>,
    beats: Vec<Beat>,
    unread_dice: unread_dice::Offers,
    /// How many of an event's phases are left out.
    earlier_phases: u32,
}

/// Some lines of chat, then what was ruled on the last of them.
#[derive(Serialize)]
struct Beat {
    lines: Vec<LineView>,
    entries: Vec<EntryView>,
}

#[derive(Serialize)]
struct LineView {
    #[serde(flatten)]
    said: Cited,
    #[serde(flatten)]
    post: Option<PostView>,
    state: Option<LineState>,
}

#[derive(Serialize)]
struct PostView {
    time: Option<String>,
    speaker: Option<String>,
    tags: Vec<String>,
    channel: Option<String>,
    is_roll: bool,
    in_fight: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum LineState {
    Void,
    Entered,
    Reread,
    Guessed,
}

#[derive(Serialize)]
struct EntryView {
    #[serde(flatten)]
    said: Cited,
    time: Option<String>,
    /// In parts that fit the game's chat box.
    parts: Vec<String>,
    #[serde(flatten)]
    basis: Basis,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Basis {
    Ruling { dice: Vec<Cited>, guesses: Vec<GuessView>, grounds: Vec<String> },
    Finding { code: &'static str },
}

#[derive(Serialize)]
struct GuessView {
    #[serde(flatten)]
    said: Cited,
    reading: String,
}

pub(super) fn of(log: &Log, fight: Option<u64>, phases: Option<u32>) -> Record {
    let transcript = log.source.transcript();
    let fight = fight.and_then(|id| log.fight(id).ok());
    let chat_box = log.source.game().map_or(usize::MAX, |(game, _)| game.chat_box());
    let event = fight.as_deref().filter(|fight| fight.is_event() && fight.outcome().is_none());
    let earlier_phases =
        event.zip(phases).map_or(0, |(event, phases)| event.turn_number().saturating_sub(phases));
    let from =
        event.filter(|_| earlier_phases > 0).and_then(|event| event.phase_opened_at(earlier_phases + 1));
    let is_shown = |place: &Place| from.is_none_or(|from| place >= from);
    let lines = match (&fight, from) {
        (_, Some(from)) => transcript.since(from),
        (Some(fight), _) => transcript.around(fight),
        (None, _) => transcript.latest().rev().take(IDLE_LINES).rev().cloned().collect(),
    };
    let own: FxHashSet<*const Post> = fight
        .iter()
        .flat_map(|fight| fight.lines.newest_first())
        .take_while(|post| is_shown(&post.place))
        .map(Arc::as_ptr)
        .collect();
    let is_own = |post: &Arc<Post>| fight.is_none() || own.contains(&Arc::as_ptr(post));
    let rulings = fight
        .iter()
        .flat_map(|fight| fight.rulings().newest_first())
        .take_while(|ruled| is_shown(&ruled.place));
    let guessed: FxHashSet<&Place> =
        rulings.flat_map(|ruled| &ruled.guesses).map(|guess| &guess.place).collect();
    let framed = fight.as_deref().map(|fight| match from {
        Some(from) => (fight, Margin::since(fight, from), words::entries_since(fight, from)),
        None => (fight, Margin::of(fight), words::entries(fight)),
    });
    let entries = framed
        .iter()
        .flat_map(|(fight, margin, all)| all.iter().map(move |&found| ((*fight, margin), found)));
    let (mut entries, mut beats, mut said) = (entries.peekable(), Vec::new(), Vec::new());
    let mut together = lines.chunk_by(|a, b| a.place == b.place).peekable();
    while let Some(heard) = together.next() {
        said.extend(heard.iter().map(|heard| line(heard, log, is_own, &guessed)));
        let next = together.peek().map(|next| &next[0].place);
        let due =
            std::iter::from_fn(|| entries.next_if(|(_, entry)| next.is_none_or(|next| entry.place() < next)));
        let due: Vec<EntryView> =
            due.map(|((fight, margin), due)| entry(fight, margin, due, chat_box)).collect();
        if !due.is_empty() || next.is_none() {
            beats.push(Beat { lines: std::mem::take(&mut said), entries: due });
        }
    }
    let unread_dice = unread_dice::offers(log, fight.as_deref());
    Record {
        fight: fight.as_ref().map(|fight| fight_view::of(fight, chat_box)),
        beats,
        unread_dice,
        earlier_phases,
    }
}

fn line(
    line: &ChatLine,
    log: &Log,
    is_own: impl Fn(&Arc<Post>) -> bool,
    guessed: &FxHashSet<&Place>,
) -> LineView {
    let view =
        |text: &str, post, state| LineView { said: Cited::new(&line.place, text.to_owned()), post, state };
    let post = match &line.outcome {
        LineOutcome::Post(post) => post,
        LineOutcome::NoAuthor(text) | LineOutcome::NoOwner(text) => return view(text, None, None),
        _ => {
            let applied = log.source.summary().applied.iter().filter(|applied| applied.place == line.place);
            let struck = applied.filter_map(|applied| applied.struck.as_deref()).next();
            return view(struck.unwrap_or("the rest of that message"), None, Some(LineState::Void));
        }
    };
    let entered = matches!(post.author, Author::Operator);
    let state = match post.corrected {
        true => Some(if entered { LineState::Entered } else { LineState::Reread }),
        false => guessed.contains(&post.place).then_some(LineState::Guessed),
    };
    let details = PostView {
        time: post.stamp.map(|stamp| stamp.time.to_string()),
        speaker: post.quote().strip_suffix(&post.text).filter(|_| !entered).map(str::to_owned),
        tags: post.tags.iter().map(|tag| tag.words.to_string()).collect(),
        channel: post.channel.as_ref().map(|channel| channel.name.to_string()),
        is_roll: post.roll.is_some(),
        in_fight: is_own(post),
    };
    view(if entered && post.text.is_empty() { "a boss's card" } else { &post.text }, Some(details), state)
}

fn entry(fight: &Fight, margin: &Margin<'_>, entry: Entry<'_>, chat_box: usize) -> EntryView {
    let (text, basis) = match entry {
        Entry::Ruling(ruled) => (words::ruling(fight, ruled), basis(fight, margin, ruled)),
        Entry::Finding(finding) => (findings::text(finding), Basis::Finding { code: finding.code().id() }),
    };
    let time = margin.time(entry.place()).map(|time| time.to_string());
    EntryView { time, parts: chat_box::parts(&text, chat_box), said: Cited::new(entry.place(), text), basis }
}

/// The dice, guesses and readings of the rules that a ruling rests on.
fn basis(fight: &Fight, margin: &Margin<'_>, ruled: &Ruled) -> Basis {
    let dice = ruled.ruling.dice.iter().filter_map(|die| {
        let source = margin.mark(die).map(|source| format!(", {source}")).unwrap_or_default();
        Some(Cited::new(&die.place, format!("{} {}{source}", fight.name(die.who), die.face?)))
    });
    let guesses = ruled.guesses.iter().map(|guess| GuessView {
        said: Cited::new(&guess.place, words::guess(guess)),
        reading: guess.reading.clone(),
    });
    let grounds = ruled
        .ruling
        .notes
        .iter()
        .filter(|note| !note.is_assumed)
        .map(|note| format!("{}: {}.", note.id, note.text));
    Basis::Ruling { dice: dice.collect(), guesses: guesses.collect(), grounds: grounds.collect() }
}
