//! A watch as text: events as they happen, whom the referee awaits, and how the log itself is doing.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use super::text::{self, FAINT, HEADING, WARNING};
use super::words;
use crate::chat::plain;
use crate::pipeline::{EventId, News, Update, WatchStatus};
use crate::referee::{Fight, FightId};
use crate::source::{Progress, Target};

/// How many events are remembered, to be quoted if they are withdrawn.
const REMEMBERED: usize = 2_000;
/// More withdrawals than this at once are counted and not quoted.
const QUOTED: usize = 3;

/// Words a run's events in turn. It remembers enough to say each thing once.
#[derive(Default)]
pub(crate) struct Commentary {
    said: BTreeMap<EventId, (u64, String)>,
    /// The fight that was spoken of last.
    current: Option<FightId>,
    /// The fights that are under way, each with what it was last said to await.
    awaiting: BTreeMap<FightId, String>,
}

impl Commentary {
    /// Rulings and findings, with the standings wherever a turn has ended.
    pub(crate) fn events(&mut self, updates: &[Update]) -> String {
        let mut text = String::new();
        for together in updates.chunk_by(|a, b| Arc::ptr_eq(&a.fight, &b.fight)) {
            let fight = &together[0].fight;
            text += &self.turn_to(fight);
            self.awaiting.insert(fight.id, String::new());
            text += &self.withdrawals(together);
            let (mut turn_ended, mut fight_ended) = (false, false);
            for update in together {
                let said = match &update.news {
                    News::Ruling(ruled) => {
                        turn_ended |= ruled.next.is_some();
                        text += &text::ruling(fight, ruled);
                        words::ruling(fight, ruled)
                    }
                    News::Finding(finding) => {
                        text += &text::finding(finding);
                        finding.text.clone()
                    }
                    News::Result => {
                        fight_ended = true;
                        format!("Result: {}.", words::verdict(fight))
                    }
                    News::Retract(_) => {
                        turn_ended |= fight.turn_number() > 0;
                        continue;
                    }
                };
                self.said.insert(update.id, (update.place.line, said));
                if self.said.len() > REMEMBERED {
                    self.said.pop_first();
                }
            }
            if turn_ended || fight_ended {
                let _ = writeln!(text, "\n{}", text::standings(fight));
            }
            if fight_ended {
                text += &text::result(fight);
                self.awaiting.remove(&fight.id);
            }
        }
        text
    }

    /// Whom each fight awaits, where that has changed or has scrolled up since it was said.
    pub(crate) fn waiting(&mut self, fights: &[Arc<Fight>]) -> String {
        let running: Vec<_> = fights.iter().filter(|fight| fight.outcome().is_none()).collect();
        self.awaiting.retain(|id, _| running.iter().any(|fight| fight.id == *id));
        let mut text = String::new();
        for fight in running {
            let awaited = words::waiting(fight).join("; ");
            if !awaited.is_empty() && self.awaiting.get(&fight.id) != Some(&awaited) {
                text += &self.turn_to(fight);
                let _ = writeln!(text, "{HEADING}Waiting for {awaited}.{HEADING:#}");
                self.awaiting.insert(fight.id, awaited);
            }
        }
        text
    }

    fn turn_to(&mut self, fight: &Fight) -> String {
        match self.current.replace(fight.id) {
            None => text::heading(fight),
            Some(current) if current == fight.id => String::new(),
            Some(_) if self.awaiting.contains_key(&fight.id) => {
                format!("\n{HEADING}Fight {}:{HEADING:#}\n", fight.id.0)
            }
            Some(_) => format!("\n{}", text::heading(fight)),
        }
    }

    fn withdrawals(&mut self, updates: &[Update]) -> String {
        let ids = updates
            .iter()
            .rev()
            .filter_map(|update| if let News::Retract(id) = update.news { Some(id) } else { None });
        let forgotten = || (updates[0].fight.opened_at.line, "an earlier ruling.".to_owned());
        let gone: Vec<(u64, String)> =
            ids.map(|id| self.said.remove(&id).unwrap_or_else(forgotten)).collect();
        let row = |line: &u64, what: &str| {
            format!("{FAINT}L{line:<5}{FAINT:#} {WARNING}Withdrawn: {what}{WARNING:#}\n")
        };
        match gone.first() {
            Some((line, _)) if gone.len() > QUOTED => {
                row(line, &format!("{} rulings and findings, from this line on.", gone.len()))
            }
            _ => gone.iter().map(|(line, said)| row(line, said)).collect(),
        }
    }
}

/// Which file is followed, or why none is. It changes only when that does.
pub(crate) fn following(status: &WatchStatus) -> String {
    let name = |path: &std::path::Path| plain(&path.to_string_lossy()).into_owned();
    match (&status.file, &status.progress, &status.target) {
        (Some(file), Progress::Blocked(why), _) => {
            format!("Cannot read {} just now: {why}. Trying again.", name(file))
        }
        (Some(file), Progress::Absent, _) => format!("{} has gone. Waiting for it to come back.", name(file)),
        (Some(file), ..) => format!("Following {}.", name(file)),
        (None, _, Target::Named(folder)) if folder.is_dir() => format!(
            "No game's chat log is in {} yet. Waiting for one. A log of another name must be named itself.",
            name(folder)
        ),
        (None, _, Target::Named(path)) => {
            format!(
                "Cannot find {}. Waiting for it to appear; if it should be there, check the name.",
                name(path)
            )
        }
        (None, _, Target::Usual) => {
            "No chat log is in the games' usual folders. Waiting for one; if yours is elsewhere, name it."
                .to_owned()
        }
    }
}

/// How old the last line is. Absent while no file is followed.
pub(crate) fn freshness(status: &WatchStatus) -> Option<String> {
    let age = status.last_line_age.map(|age| format!("Its last line is {} old.", span(age)));
    age.or_else(|| status.file.as_ref().map(|_| "It is empty.".to_owned()))
}

/// What to try when nothing arrives, a sentence or two for each game that it may be.
pub(crate) fn logging_help(status: &WatchStatus) -> Vec<String> {
    let games = status.games.iter().filter(|game| !game.logging_help().is_empty());
    let mut help: Vec<String> =
        games.map(|game| format!("{}: {}", game.title(), game.logging_help())).collect();
    help.push("Only what your character can hear is logged, so stand near the fight.".to_owned());
    help
}

fn span(time: Duration) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    let (seconds, unit) =
        units.into_iter().find(|(seconds, _)| time.as_secs() >= *seconds).unwrap_or((1, "second"));
    let count = time.as_secs() / seconds;
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}
