//! Fights as one HTML file that needs nothing else. The templates escape all text.

use std::collections::BTreeMap;

use askama::Template;

use super::chart::{Chart, pen};
use super::closing::Closing;
use super::findings;
use super::margin::Margin;
use super::published;
use super::words;
use crate::place::{Place, file_name};
use crate::plural::counted;
use crate::referee::{Entry, Fight, Ruled};
use crate::remedy::Audience;
use crate::review::Minute;

/// How many fights the list at the top of a report links to.
const LISTED: usize = 500;

/// The title and verdict of each fight, by its number.
#[derive(Default)]
pub(super) struct Contents(BTreeMap<u64, (String, String)>);

#[derive(Template)]
#[template(path = "report/opening.html")]
struct Opening<'a> {
    title: &'a str,
}

#[derive(Template)]
#[template(path = "report/closing.html")]
struct Ending<'a> {
    contents: &'a BTreeMap<u64, (String, String)>,
    /// Each under its heading.
    lists: [(&'static str, &'a [String]); 3],
    sources: Vec<(&'a str, &'a str)>,
}

#[derive(Template)]
#[template(path = "report/fight.html")]
struct Section<'a> {
    is_event: bool,
    id: u64,
    title: String,
    origin: String,
    verdict: String,
    /// How much stands behind the verdict.
    tallies: String,
    corrections: &'a [String],
    doubts: Vec<String>,
    fighters: Vec<Fighter<'a>>,
    chart: Chart,
    steps: Vec<Step<'a>>,
    findings: Vec<(Link<'a>, String)>,
    guesses: Vec<(Link<'a>, String)>,
    rules: Vec<String>,
    lines: Vec<Quote<'a>>,
}

struct Fighter<'a> {
    name: &'a str,
    pen: usize,
    side: u8,
    health: String,
    percent: u32,
    has_won: bool,
}

/// A line's number, and its anchor among the quoted lines.
struct Link<'a> {
    fight: &'a Fight,
    place: &'a Place,
}

/// A ruling, or a finding in its place among them.
enum Step<'a> {
    Ruling(Ruling<'a>),
    Finding(Link<'a>, String),
}

struct Ruling<'a> {
    /// Present on the first ruling of a turn.
    turn: Option<u32>,
    /// The post that declared its action, unless the ruling before has quoted it.
    post: Option<(Link<'a>, &'a str)>,
    line: Link<'a>,
    parts: [String; 3],
    time: Option<Minute>,
    /// Each with its source, if that is not the usual one.
    dice: Vec<(Link<'a>, Option<&'static str>)>,
}

struct Quote<'a> {
    line: Link<'a>,
    time: String,
    text: &'a str,
    is_move: bool,
    is_corrected: bool,
}

impl Contents {
    pub fn add(&mut self, fight: &Fight) {
        if self.0.len() < LISTED {
            let doubt = if fight.is_reliable() { "" } else { " (not reliable)" };
            self.0.insert(fight.id.0, (published::title(fight), words::verdict(fight) + doubt));
        }
    }
}

impl<'a> Link<'a> {
    fn to(fight: &'a Fight, place: &'a Place) -> Self {
        Self { fight, place }
    }

    fn label(&self) -> String {
        published::line(self.fight, self.place)
    }

    fn anchor(&self) -> String {
        format!("fight-{}-{}-L{}", self.fight.id.0, self.place.file.index, self.place.line)
    }
}

fn steps<'a>(fight: &'a Fight, said: &BTreeMap<&Place, &'a str>) -> Vec<Step<'a>> {
    let margin = Margin::of(fight);
    let (mut last_turn, mut last_post) = (None, None);
    let mut ruling = |ruled: &'a Ruled| {
        let rolled = ruled.ruling.dice.iter().filter(|die| die.face.is_some());
        let mut dice: Vec<_> = rolled.map(|die| (&die.place, margin.mark(die))).collect();
        dice.dedup();
        let is_play = ruled.turn > 0 && (ruled.ruling.actor.is_some() || fight.is_event());
        let post = ruled.post.as_ref().filter(|&post| last_post.replace(post) != Some(post));
        let worded = |part: fn(&mut String, &Fight, &Ruled)| {
            let mut text = String::new();
            part(&mut text, fight, ruled);
            text.replace(" -> ", "\u{a0}→\u{a0}")
        };
        Ruling {
            turn: (is_play && last_turn.replace(ruled.turn) != Some(ruled.turn)).then_some(ruled.turn),
            post: post.and_then(|post| Some((Link::to(fight, post), *said.get(post)?))),
            line: Link::to(fight, &ruled.place),
            parts: words::RULING_PARTS.map(worded),
            dice: dice.into_iter().map(|(place, source)| (Link::to(fight, place), source)).collect(),
            time: margin.time(&ruled.place),
        }
    };
    let step = |entry| match entry {
        Entry::Ruling(ruled) => Step::Ruling(ruling(ruled)),
        Entry::Finding(found) => Step::Finding(Link::to(fight, &found.place), findings::text(found)),
    };
    words::entries(fight).into_iter().map(step).collect()
}

#[derive(Template)]
#[template(source = "<p class=\"doubt\">{{ text }}</p>\n", ext = "html")]
struct Notice<'a> {
    text: &'a str,
}

pub(super) fn notice(text: &str) -> String {
    Notice { text }.to_string()
}

pub(super) fn opening(title: &str) -> String {
    Opening { title }.to_string()
}

pub(super) fn fight(fight: &Fight, corrections: &[String]) -> String {
    let link = |place| Link::to(fight, place);
    let fighter = |seat| Fighter {
        name: fight.name(seat),
        pen: pen(seat),
        side: fight.board()[seat].side.0,
        health: published::health(fight, seat),
        percent: u32::from(fight.board()[seat].hp) * 100 / u32::from(fight.board()[seat].full_hp.max(1)),
        has_won: fight.winners().any(|winner| winner == seat),
    };
    let findings = fight
        .findings_by_line()
        .into_iter()
        .map(|found| (link(&found.place), format!("{} [{}]", findings::text(found), found.code().id())));
    let (guesses, quoted) = (published::guesses(fight), published::quoted(fight));
    let said = quoted.iter().map(|(post, text)| (&post.place, text.as_str())).collect();
    let tallies = format!(
        "{} · {} · {} · {} guessed",
        fight.rules().name,
        counted(fight.rulings().len(), "ruling"),
        counted(fight.findings.len(), "finding"),
        counted(guesses.len(), "move")
    );
    let guesses = guesses.into_iter().map(|guess| (link(&guess.place), words::guess(guess)));
    let lines = quoted.iter().map(|(post, text)| Quote {
        line: link(&post.place),
        time: post.stamp.map(|stamp| stamp.time.format("%H:%M").to_string()).unwrap_or_default(),
        text,
        is_move: post.has_moves(),
        is_corrected: post.corrected,
    });
    let section = Section {
        id: fight.id.0,
        title: published::title(fight),
        is_event: fight.is_event(),
        origin: published::origin(fight),
        verdict: words::verdict(fight),
        tallies,
        corrections,
        doubts: published::doubts(fight, Audience::Published),
        fighters: fight.order().into_iter().map(fighter).collect(),
        chart: Chart::of(fight),
        steps: steps(fight, &said),
        findings: findings.collect(),
        guesses: guesses.collect(),
        rules: published::rules(fight),
        lines: lines.collect(),
    };
    section.to_string()
}

pub(super) fn closing(closing: &Closing, contents: &Contents) -> String {
    let sources = closing.sources.iter().map(|(name, hash)| (file_name(name), hash.as_str())).collect();
    Ending { contents: &contents.0, lists: closing.lists(), sources }.to_string()
}
