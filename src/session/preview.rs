//! What a correction would change, worked out before it is saved.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::log::Log;
use super::requests::{At, Edit};
use super::section::Section;
use crate::Error;
use crate::corrections::{Change, Correction};
use crate::pipeline::{Listener, Run, Settings, Setup};
use crate::place::Place;
use crate::plural::counted;
use crate::referee::{Entry, Fight};
use crate::report::{findings, otherwise, words};
use crate::review::Otherwise;

/// A correction this many lines outside a fight can move its first or last line.
const MARGIN: u64 = 10;
/// How many rulings and findings are quoted, of those that go and of those that come.
const QUOTED: usize = 4;

/// Keeps the fights around one line.
struct Around<'a> {
    at: &'a At,
    fights: Vec<Arc<Fight>>,
}

impl Listener for Around<'_> {
    fn closed(&mut self, fight: Arc<Fight>) {
        let places =
            || fight.lines.newest_first().map(|post| &post.place).filter(|it| it.file.name == self.at.file);
        if places().any(|place| place.line.saturating_add(MARGIN) >= self.at.line)
            && places().any(|place| place.line <= self.at.line.saturating_add(MARGIN))
        {
            self.fights.closed(fight);
        }
    }
}

fn fights_around(log: &Log, at: &At, settings: Settings) -> Result<Vec<Arc<Fight>>, Error> {
    let mut around = Around { at, fights: Vec::new() };
    Run::over(&Setup::new(settings)?, &log.source.logs(), &mut around)?;
    Ok(around.fights)
}

pub(super) fn of(log: &Log, edit: Edit) -> Result<Vec<Section>, Error> {
    let (Edit::Line { at, .. } | Edit::Count { at }) = &edit else {
        return Err(Error::new("Only a correction to a line can be tried out."));
    };
    let at = at.clone();
    let added = log.plan(vec![edit])?.added;
    let mut settings = log.settings.clone();
    settings.corrections.extend(added.iter().cloned().map(Arc::new));
    let (before, after) =
        (fights_around(log, &at, log.settings.clone())?, fights_around(log, &at, settings)?);
    let (old, new) = (record(&before), record(&after));
    let changes: Vec<_> = [("No longer", only_in(&old, &new)), ("Instead", only_in(&new, &old))]
        .into_iter()
        .filter_map(|(title, sentences)| Section::list(title, sentences))
        .collect();
    let mut result = outcome(&before, &after, &at);
    if changes.is_empty() {
        result.sentences.insert(0, "No ruling changes.".to_owned());
    }
    Ok([Section::new("To save", added.iter().map(proposal).collect()), result]
        .into_iter()
        .chain(changes)
        .collect())
}

fn proposal(Correction { action, line, text, .. }: &Correction) -> String {
    match action {
        Change::Void => format!("Line {line} will be void."),
        Change::Amend => format!("Line {line} will be read as \"{text}\"."),
        Change::Insert => format!("\"{text}\" will be entered after line {line}."),
    }
}

fn record(fights: &[Arc<Fight>]) -> Vec<String> {
    let said = |fight: &Fight, entry: Entry<'_>| {
        let text = match entry {
            Entry::Ruling(ruled) => words::what_happened(fight, ruled),
            Entry::Finding(finding) => findings::text(finding),
        };
        format!("L{} {text}", entry.place().line)
    };
    fights
        .iter()
        .flat_map(|fight| words::entries(fight).into_iter().map(|entry| said(fight, entry)))
        .collect()
}

fn only_in(own: &[String], other: &[String]) -> Vec<String> {
    let known: FxHashSet<&String> = other.iter().collect();
    let mut only: Vec<String> = own.iter().filter(|said| !known.contains(said)).cloned().collect();
    if only.len() > QUOTED {
        let rest = only.drain(QUOTED..).count();
        only.push(format!("And {}.", counted(rest, "later one")));
    }
    only
}

fn outcome(before: &[Arc<Fight>], after: &[Arc<Fight>], at: &At) -> Section {
    let endings = |fights: &[Arc<Fight>]| match fights {
        [] => "no fight".to_owned(),
        _ => fights.iter().map(|fight| otherwise::ending(fight)).collect::<Vec<_>>().join("; "),
    };
    let (old, new) = (endings(before), endings(after));
    let mut sentences =
        vec![if old == new { format!("It stays: {old}.") } else { format!("Now: {old}. Then: {new}.") }];
    let pairs = before.iter().zip(after).filter(|_| before.len() == after.len());
    let tried: Vec<Otherwise> = pairs
        .filter_map(|(fight, other)| {
            let file = &fight.lines.newest_first().find(|post| post.place.file.name == at.file)?.place.file;
            Some(Otherwise::of(fight, Some(other.clone()), &Place { file: file.clone(), line: at.line }))
        })
        .collect();
    sentences.extend(tried.iter().find_map(|it| it.misfit.as_ref()).map(|place| {
        format!(
            "From line {}, dice would count for other things than they do now. Check that you mean that.",
            place.line
        )
    }));
    let alarm =
        before.len() != after.len() || tried.iter().any(|it| it.changes_result || it.misfit.is_some());
    Section { alarm, ..Section::new("Result", sentences) }
}
