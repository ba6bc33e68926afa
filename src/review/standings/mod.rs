//! The league table, in which a fight that several witnesses logged counts once.

mod record;
mod table;

use std::sync::Arc;

use record::Record;
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use table::{Ending, Row, Standings, Unscored};

use super::Period;
use super::identity::Called;
use crate::pipeline::{Listener, Summary};
use crate::referee::Fight;

/// How many of the latest fights that begin or end with the same faces are tried as a match.
const CANDIDATES: usize = 2_000;

/// Listens to any number of logs, and holds one small record a fight.
#[derive(Default)]
pub(crate) struct League {
    period: Period,
    /// Each fight, as each witness logged it.
    fights: Vec<Vec<Record>>,
    /// The fights of streams that have ended, by [`Record::ends`]. One log never holds a fight twice.
    by_ends: FxHashMap<[u16; 3], Vec<usize>>,
    /// The fights that the stream being read has had a record of.
    in_stream: FxHashSet<usize>,
    people: FxHashSet<Arc<Called>>,
    undated: u64,
}

impl League {
    pub(crate) fn new(period: Period) -> Self {
        Self { period, ..Self::default() }
    }

    fn same_fight(&self, record: &Record) -> Option<usize> {
        let ends = record.ends();
        let lists = ends.iter().filter_map(|end| self.by_ends.get(end));
        let mut candidates =
            lists.flat_map(|fights| &fights[fights.len().saturating_sub(CANDIDATES)..]).copied();
        candidates.find(|at| {
            !self.in_stream.contains(at) && self.fights[*at].iter().any(|known| record.is_same_fight(known))
        })
    }
}

impl Listener for League {
    fn closed(&mut self, fight: Arc<Fight>) {
        let within = self.period.holds(&fight);
        self.undated += u64::from(within.is_none());
        if within != Some(true) {
            return;
        }
        let record = Record::new(&fight, |called| {
            let shared = self.people.get(&called).cloned().unwrap_or_else(|| Arc::new(called));
            self.people.insert(shared.clone());
            shared
        });
        let at = self.same_fight(&record).unwrap_or(self.fights.len());
        match self.fights.get_mut(at) {
            Some(witnesses) => witnesses.push(record),
            None => self.fights.push(vec![record]),
        }
        self.in_stream.insert(at);
    }

    fn stream_ended(&mut self, _summary: &Summary) {
        let mut heard: Vec<usize> = self.in_stream.drain().collect();
        heard.sort_unstable();
        for at in heard {
            let [earlier @ .., latest] = &self.fights[at][..] else { continue };
            for end in latest
                .ends()
                .into_iter()
                .filter(|end| earlier.iter().all(|known| !known.ends().contains(end)))
            {
                self.by_ends.entry(end).or_default().push(at);
            }
        }
    }
}
