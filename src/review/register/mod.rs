//! Telling which fights in many witnesses' logs are the same fight.

mod record;

use std::sync::Arc;

pub(crate) use record::Flaw;
pub(super) use record::{Part, Record};
use rustc_hash::{FxHashMap, FxHashSet};

use super::identity::Called;
use crate::referee::Fight;

/// How many of the latest fights that begin or end with the same faces are tried as a match.
const CANDIDATES: usize = 2_000;

/// Holds one small record a fight and witness.
#[derive(Default)]
pub(super) struct Register {
    /// Each fight, as each witness logged it.
    pub fights: Vec<Vec<Record>>,
    /// The fights of streams that have ended, by [`Record::ends`]. One log never holds a fight twice.
    by_ends: FxHashMap<[u16; 3], Vec<usize>>,
    /// The fights that the stream being read has had a record of.
    in_stream: FxHashSet<usize>,
    pub people: FxHashSet<Arc<Called>>,
}

impl Register {
    fn same_fight(&self, record: &Record) -> Option<usize> {
        let ends = record.ends();
        let lists = ends.iter().filter_map(|end| self.by_ends.get(end));
        let mut candidates =
            lists.flat_map(|fights| &fights[fights.len().saturating_sub(CANDIDATES)..]).copied();
        candidates.find(|at| {
            !self.in_stream.contains(at) && self.fights[*at].iter().any(|known| record.is_same_fight(known))
        })
    }

    /// Whether the fight is new, rather than one that an earlier stream held.
    pub fn enter(&mut self, fight: &Fight) -> bool {
        let record = Record::new(fight, |called| {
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
        self.fights[at].len() == 1
    }

    pub fn end_stream(&mut self) {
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
