//! The results in any number of logs. A fight that several witnesses logged counts once.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::FightResult;
use crate::calendar::{NaiveDate, TimeDelta};
use crate::input::{Checksums, Input, Logs};
use crate::pipeline::{Listener, Summary};
use crate::place::Place;
use crate::referee::Fight;
use crate::review::Period;
use crate::review::fight_date::assume_years;
use crate::review::identity::Usernames;
use crate::review::register::{Flaw, Record, Register};

/// Listens to the logs.
pub(crate) struct Gathering<'a> {
    period: Period,
    is_wanted: &'a dyn Fn(&Fight) -> bool,
    register: Register,
    undated: u64,
    /// The names of the files that hold any of a fight.
    with_fights: FxHashSet<String>,
    /// Only for a ledger, since they take as long as the refereeing does.
    checksums: Option<Checksums>,
    today: Option<NaiveDate>,
}

/// Its lists are oldest first, and then come the fights with no date.
#[derive(Default)]
pub(crate) struct Gathered {
    pub(super) scored: Vec<(FightResult, Record)>,
    pub unscored: Vec<Unscored>,
    /// How many records were of a fight that another log also held.
    pub duplicates: usize,
    /// Fights left out because a period was asked for and they have no date.
    pub undated: u64,
    /// The names of the logs that gave no fight.
    pub fightless: Vec<String>,
    /// By the name of the log.
    pub(super) checksums: BTreeMap<String, String>,
}

pub(crate) struct Unscored {
    pub place: Place,
    pub result: FightResult,
    pub flaw: Flaw,
}

impl Listener for Gathering<'_> {
    fn bytes(&mut self, input: &Input, bytes: &[u8]) {
        self.checksums.iter_mut().for_each(|checksums| checksums.read(input, bytes));
    }

    fn closed(&mut self, fight: Arc<Fight>) {
        let ends = fight.lines.last().map(|post| &post.place).into_iter().chain([&fight.opened_at]);
        self.with_fights.extend(ends.map(|place| place.file.name.clone()));
        match self.period.holds(&fight) {
            Some(true) if (self.is_wanted)(&fight) => _ = self.register.enter(&fight),
            Some(_) => {}
            None => self.undated += 1,
        }
    }

    fn stream_ended(&mut self, _summary: &Summary) {
        self.register.end_stream();
    }
}

impl<'a> Gathering<'a> {
    pub(crate) fn for_table(period: Period) -> Self {
        Self {
            period,
            is_wanted: &|_| true,
            register: Register::default(),
            undated: 0,
            with_fights: FxHashSet::default(),
            checksums: None,
            today: None,
        }
    }

    pub(crate) fn for_ledger(
        period: Period,
        is_wanted: &'a dyn Fn(&Fight) -> bool,
        today: NaiveDate,
    ) -> Self {
        Self {
            is_wanted,
            checksums: Some(Checksums::default()),
            today: Some(today),
            ..Self::for_table(period)
        }
    }

    /// Once `logs` have been read.
    pub(crate) fn finish(self, logs: &Logs) -> Gathered {
        let usernames = Usernames::new(self.register.people.into_iter());
        let duplicates = self.register.fights.iter().map(|witnesses| witnesses.len() - 1).sum();
        let mut records: Vec<Record> = self.register.fights.into_iter().filter_map(settle).collect();
        // A log's clock may be a day ahead of this one. With no clock, the season lies around the dated fights.
        let dated = records.iter().filter_map(|record| record.trace.date?.stated_day()).max();
        let latest = match self.today {
            Some(today) => today + TimeDelta::days(1),
            None => dated.unwrap_or_default() + TimeDelta::days(183),
        };
        assume_years(records.iter_mut().filter_map(|record| record.trace.date.as_mut()), latest);
        records.sort_by_cached_key(|Record { trace, place, .. }| {
            (trace.date.is_none(), trace.date, place.file.name.clone(), place.clone())
        });
        let mut gathered = Gathered {
            duplicates,
            undated: self.undated,
            fightless: logs
                .inputs()
                .map(Input::name)
                .filter(|name| !self.with_fights.contains(name))
                .collect(),
            checksums: self.checksums.iter().flat_map(Checksums::all).collect(),
            ..Gathered::default()
        };
        for record in records {
            let result = FightResult::of(&record, &usernames);
            match record.flaw {
                None => gathered.scored.push((result, record)),
                Some(flaw) => gathered.unscored.push(Unscored { place: record.place, result, flaw }),
            }
        }
        gathered
    }
}

/// The witness to go by: the fullest of those that most agree with. One who missed much of the fight has no vote,
/// and one in whose log it is unfinished has a vote only if they heard as many dice as any.
fn settle(mut witnesses: Vec<Record>) -> Option<Record> {
    let fullness = |&at: &usize| {
        let record = &witnesses[at];
        (record.rolls, record.trace.people.iter().filter(|who| !who.is_account_name()).count())
    };
    let all = (0..witnesses.len()).rev();
    let fullest = all.clone().max_by_key(fullness)?;
    let most = witnesses.iter().filter(|record| record.flaw.is_none()).map(|record| record.rolls).max();
    let has_vote = |&at: &usize| match (witnesses[at].flaw, most) {
        (None | Some(Flaw::Unreliable), Some(most)) => witnesses[at].rolls * 3 >= most * 2,
        (Some(Flaw::Unfinished), Some(most)) => most > 0 && witnesses[at].rolls >= most,
        _ => false,
    };
    let voters: Vec<usize> = all.filter(has_vote).collect();
    let is_agreed = |&at: &usize| {
        voters.iter().filter(|&&other| witnesses[at].ends_like(&witnesses[other])).count() * 2 > voters.len()
    };
    Some(
        match voters
            .iter()
            .copied()
            .filter(is_agreed)
            .max_by_key(|at| (witnesses[*at].flaw.is_none(), fullness(at)))
        {
            Some(at) => witnesses.swap_remove(at),
            None if voters.is_empty() => witnesses.swap_remove(fullest),
            None => Record { flaw: Some(Flaw::Disputed), ..witnesses.swap_remove(fullest) },
        },
    )
}
