//! Fights as one HTML file that needs nothing else. The templates escape all text.

use askama::Template;

use super::audit::Closing;
use super::chart::{Chart, pen};
use super::published::{self, file_name};
use super::words;
use crate::place::Place;
use crate::referee::{Fight, Ruled};

#[derive(Template)]
#[template(path = "report/opening.html")]
struct Opening<'a> {
    title: &'a str,
}

#[derive(Template)]
#[template(path = "report/closing.html")]
struct Ending<'a> {
    /// Each under its heading.
    lists: [(&'static str, &'a [String]); 3],
    sources: Vec<(&'a str, &'a str)>,
}

#[derive(Template)]
#[template(path = "report/fight.html")]
struct Section {
    id: u64,
    title: String,
    origin: String,
    verdict: String,
    doubts: Vec<String>,
    fighters: Vec<Fighter>,
    chart: Chart,
    rulings: Vec<Ruling>,
    /// Findings and guesses, each list under its heading.
    notes: [(&'static str, Vec<(Link, String)>); 2],
    rules: Vec<String>,
    lines: Vec<Quote>,
}

struct Fighter {
    name: String,
    pen: usize,
    side: u8,
    health: String,
}

/// A line's number, and its anchor among the quoted lines.
struct Link {
    label: String,
    anchor: String,
}

struct Ruling {
    turn: u32,
    line: Link,
    text: String,
    /// The other lines that it rests on, each with what it gave.
    rests_on: Vec<(Link, String)>,
}

struct Quote {
    line: Link,
    time: String,
    text: String,
    is_move: bool,
    is_corrected: bool,
}

impl Link {
    fn to(fight: &Fight, place: &Place) -> Self {
        let anchor = format!("fight-{}-{}-L{}", fight.id.0, place.file.index, place.line);
        Self { label: published::line(fight, place), anchor }
    }
}

impl Ruling {
    fn new(fight: &Fight, ruled: &Ruled) -> Self {
        let dice = ruled.ruling.dice.iter().filter(|die| die.face.is_some());
        let mut sources: Vec<_> = ruled.post.iter().map(|place| (place, "post".to_owned())).collect();
        sources.extend(dice.map(|die| (&die.place, format!("die, {}", die.source.id()))));
        sources.dedup();
        Self {
            turn: ruled.turn,
            line: Link::to(fight, &ruled.place),
            text: words::ruling(fight, ruled).replace(" -> ", " → "),
            rests_on: sources.into_iter().map(|(place, gave)| (Link::to(fight, place), gave)).collect(),
        }
    }
}

pub(super) fn opening(title: &str) -> String {
    Opening { title }.to_string()
}

pub(super) fn fight(fight: &Fight) -> String {
    let link = |place| Link::to(fight, place);
    let fighter = |seat| Fighter {
        name: fight.name(seat).to_owned(),
        pen: pen(seat),
        side: fight.board()[seat].side.0,
        health: published::health(fight, seat),
    };
    let findings = fight
        .findings_by_line()
        .into_iter()
        .map(|found| (link(&found.place), format!("{} [{}]", found.text, found.code.id())));
    let guesses =
        published::guesses(fight).into_iter().map(|guess| (link(&guess.place), words::guess(guess)));
    let lines = published::quoted(fight).into_iter().map(|(post, text)| Quote {
        line: link(&post.place),
        time: post.stamp.map(|stamp| stamp.time.format("%H:%M").to_string()).unwrap_or_default(),
        text,
        is_move: post.has_moves(),
        is_corrected: post.corrected,
    });
    let section = Section {
        id: fight.id.0,
        title: published::title(fight),
        origin: published::origin(fight),
        verdict: words::verdict(fight),
        doubts: published::doubts(fight),
        fighters: fight.order().into_iter().map(fighter).collect(),
        chart: Chart::of(fight),
        rulings: fight.rulings().since(0).into_iter().map(|ruled| Ruling::new(fight, ruled)).collect(),
        notes: [("Findings", findings.collect()), ("Guesses", guesses.collect())],
        rules: published::rules(fight),
        lines: lines.collect(),
    };
    section.to_string()
}

pub(super) fn closing(closing: &Closing) -> String {
    let sources = closing.sources.iter().map(|(name, hash)| (file_name(name), hash.as_str())).collect();
    Ending { lists: closing.lists(), sources }.to_string()
}
