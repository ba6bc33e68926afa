//! The league table, scored oldest fight first. A fight that several witnesses logged counts once.

use std::collections::BTreeMap;
use std::sync::Arc;

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::Period;
use super::identity::Usernames;
use super::register::{Flaw, Part, Record, Register};
use crate::calendar::{NaiveDate, NaiveDateTime};
use crate::people::as_username;
use crate::pipeline::{Listener, Summary};
use crate::place::Place;
use crate::referee::{Fight, Outcome};

/// Puts the library's starting figure, 25, at the 1500 that players know from chess.
const SCALE: f64 = 60.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Win,
    Loss,
    Draw,
}

#[derive(Debug, Default)]
pub(crate) struct Row {
    pub id: String,
    pub name: String,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub damage: u64,
    pub damage_taken: u64,
    pub healing: u64,
    /// How their latest fight ended, and how many in a row have ended so.
    pub streak: Option<(Ending, u32)>,
    skill: WengLinRating,
}

pub(crate) struct Unscored {
    pub place: Place,
    pub when: Option<NaiveDateTime>,
    /// `A, B vs C`.
    pub sides: String,
    pub flaw: Flaw,
}

pub(crate) struct Standings {
    /// The highest rating comes first.
    pub rows: Vec<Row>,
    pub scored: usize,
    /// The days of the first and last fights that were scored and have a date.
    pub span: Option<(NaiveDate, NaiveDate)>,
    /// How many records were of a fight that another log also held.
    pub duplicates: usize,
    pub unscored: Vec<Unscored>,
    /// Fights left out because a period was asked for and they have no date.
    pub undated: u64,
}

impl Row {
    pub(crate) fn rating(&self) -> i64 {
        (self.skill.rating * SCALE).round() as i64
    }

    fn score(&mut self, part: &Part, ending: Ending) {
        *match ending {
            Ending::Win => &mut self.wins,
            Ending::Loss => &mut self.losses,
            Ending::Draw => &mut self.draws,
        } += 1;
        let run = self.streak.filter(|(last, _)| *last == ending).map_or(0, |(_, run)| run);
        self.streak = Some((ending, run + 1));
        self.damage += u64::from(part.toll.dealt);
        self.damage_taken += u64::from(part.toll.taken);
        self.healing += u64::from(part.toll.healed);
        if self.name.is_empty()
            || as_username(&part.who.name) != self.id
            || as_username(&self.name) == self.id
        {
            self.name.clone_from(&part.who.name);
        }
    }
}

/// Listens to any number of logs.
#[derive(Default)]
pub(crate) struct League {
    period: Period,
    register: Register,
    undated: u64,
}

impl Listener for League {
    fn closed(&mut self, fight: Arc<Fight>) {
        match self.period.holds(&fight) {
            Some(true) => _ = self.register.enter(&fight),
            Some(false) => {}
            None => self.undated += 1,
        }
    }

    fn stream_ended(&mut self, _summary: &Summary) {
        self.register.end_stream();
    }
}

impl League {
    pub(crate) fn new(period: Period) -> Self {
        Self { period, ..Self::default() }
    }

    pub(crate) fn standings(&self) -> Standings {
        let usernames = Usernames::new(self.register.people.iter().map(AsRef::as_ref));
        let mut fights: Vec<_> =
            self.register.fights.iter().filter_map(|witnesses| best(witnesses)).collect();
        fights.sort_by_key(|(record, _)| record.when);
        let (mut rows, mut unscored) = (BTreeMap::new(), Vec::new());
        for &(record, flaw) in &fights {
            let mut parts: Vec<&Part> = record.parts.iter().collect();
            parts.sort_by_key(|part| part.side);
            let sides: Vec<&[&Part]> = parts.chunk_by(|a, b| a.side == b.side).collect();
            match flaw {
                None => score(record, &sides, &usernames, &mut rows),
                Some(flaw) => {
                    let names = |side: &&[&Part]| {
                        side.iter().map(|part| &*part.who.name).collect::<Vec<_>>().join(", ")
                    };
                    let sides = sides.iter().map(names).collect::<Vec<_>>().join(" vs ");
                    unscored.push(Unscored { place: record.place.clone(), when: record.when, sides, flaw });
                }
            }
        }
        let mut rows: Vec<Row> = rows.into_values().collect();
        rows.sort_by_key(|row| std::cmp::Reverse((row.rating(), row.wins)));
        let duplicates = self.register.fights.iter().map(|witnesses| witnesses.len() - 1).sum();
        let days = fights
            .iter()
            .filter(|(_, flaw)| flaw.is_none())
            .filter_map(|(record, _)| Some(record.when?.date()));
        let span = days.clone().min().zip(days.max());
        Standings {
            rows,
            span,
            scored: fights.len() - unscored.len(),
            duplicates,
            unscored,
            undated: self.undated,
        }
    }
}

/// The witness to go by: the fullest of those that most agree with. One who missed much of the fight has no vote,
/// and one in whose log it is unfinished has a vote only if they heard as many dice as any.
fn best(witnesses: &[Record]) -> Option<(&Record, Option<Flaw>)> {
    let fullness = |record: &&Record| {
        (record.rolls, record.parts.iter().filter(|part| !part.who.is_account_name()).count())
    };
    let fullest = witnesses.iter().rev().max_by_key(fullness)?;
    let sound = witnesses.iter().rev().filter(|record| record.flaw.is_none());
    let most = sound.clone().map(|record| record.rolls).max().unwrap_or(0);
    let unfinished = witnesses
        .iter()
        .rev()
        .filter(|record| most > 0 && record.flaw == Some(Flaw::Unfinished) && record.rolls >= most);
    let voters: Vec<&Record> =
        sound.filter(|record| record.rolls * 3 >= most * 2).chain(unfinished).collect();
    let agreed =
        |record: &&Record| voters.iter().filter(|other| record.ends_like(other)).count() * 2 > voters.len();
    Some(match voters.iter().copied().filter(agreed).max_by_key(fullness) {
        Some(record) => (record, record.flaw),
        None if voters.is_empty() => (fullest, fullest.flaw),
        None => (fullest, Some(Flaw::Disputed)),
    })
}

fn score(record: &Record, sides: &[&[&Part]], usernames: &Usernames<'_>, rows: &mut BTreeMap<String, Row>) {
    let ending = |part: &Part| match record.outcome {
        Outcome::Won(_) if record.has_won(part) => Ending::Win,
        Outcome::Won(_) => Ending::Loss,
        Outcome::Draw | Outcome::Unfinished => Ending::Draw,
    };
    let skill = |part: &&Part| rows.get(&usernames.id(&part.who)).map(|row| row.skill).unwrap_or_default();
    let teams: Vec<Vec<WengLinRating>> = sides.iter().map(|side| side.iter().map(skill).collect()).collect();
    let rank = |side: &[&Part]| MultiTeamOutcome::new(1 + usize::from(ending(side[0]) == Ending::Loss));
    let ranked: Vec<_> = teams.iter().zip(sides).map(|(team, side)| (&team[..], rank(side))).collect();
    let rated = weng_lin_multi_team(&ranked, &WengLinConfig::new());
    for (part, skill) in sides.iter().copied().flatten().zip(rated.into_iter().flatten()) {
        let row = rows
            .entry(usernames.id(&part.who))
            .or_insert_with_key(|id| Row { id: id.clone(), ..Row::default() });
        row.skill = skill;
        row.score(part, ending(part));
    }
}
