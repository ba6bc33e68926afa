//! Scoring the league's fights, oldest first.

use std::collections::BTreeMap;

use chrono::NaiveDateTime;
use rustc_hash::FxHashMap;
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::League;
use super::record::{Flaw, Part, Record};
use crate::people::{Folded, as_username};
use crate::place::Place;
use crate::referee::Outcome;
use crate::review::identity::Called;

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

/// The username behind each name, where only one goes by it.
struct Usernames<'a>(FxHashMap<Folded, Option<&'a Called>>);

impl<'a> Usernames<'a> {
    fn new(people: impl Iterator<Item = &'a Called>) -> Self {
        let mut known: FxHashMap<Folded, Option<&Called>> = FxHashMap::default();
        for called in people {
            let Some(username) = &called.username else { continue };
            for name in [Folded::new(&called.name), Folded::new(&username.replace('.', " "))] {
                let holder = known.entry(name).or_insert(Some(called));
                holder.take_if(|holder| holder.username != called.username);
            }
        }
        Self(known)
    }

    fn id(&self, called: &Called) -> String {
        let holder = || self.0.get(&Folded::new(&called.name)).copied().flatten();
        if called.username.is_some() { called } else { holder().unwrap_or(called) }.id()
    }
}

impl League {
    pub(crate) fn standings(&self) -> Standings {
        let usernames = Usernames::new(self.people.iter().map(AsRef::as_ref));
        let mut fights: Vec<_> = self.fights.iter().filter_map(|witnesses| best(witnesses)).collect();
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
        let duplicates = self.fights.iter().map(|witnesses| witnesses.len() - 1).sum();
        Standings { rows, scored: fights.len() - unscored.len(), duplicates, unscored, undated: self.undated }
    }
}

/// The witness to go by: the fullest of those that most agree with. One who missed much of the fight has no vote.
fn best(witnesses: &[Record]) -> Option<(&Record, Option<Flaw>)> {
    let fullness = |record: &&Record| {
        (record.rolls, record.parts.iter().filter(|part| !part.who.is_account_name()).count())
    };
    let fullest = witnesses.iter().rev().max_by_key(fullness)?;
    let sound = witnesses.iter().rev().filter(|record| record.flaw.is_none());
    let most = sound.clone().map(|record| record.rolls).max().unwrap_or(0);
    let voters: Vec<&Record> = sound.filter(|record| record.rolls * 3 >= most * 2).collect();
    let agreed =
        |record: &&Record| voters.iter().filter(|other| record.ends_like(other)).count() * 2 > voters.len();
    Some(match voters.iter().copied().filter(agreed).max_by_key(fullness) {
        Some(record) => (record, None),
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
