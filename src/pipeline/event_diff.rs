//! Live events: the difference between what has been said of each fight and how it now stands.

use std::sync::Arc;

use super::steady::Steady;
use super::{Attention, Listener};
use crate::place::Place;
use crate::referee::{Entry, Fight, FightId, Finding, Ruled, in_line_order};

/// Counts a run's events from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EventId(pub u64);

#[derive(Debug, Clone)]
pub(crate) struct Update {
    pub id: EventId,
    /// The fight as it stood when this happened.
    pub fight: Arc<Fight>,
    pub place: Place,
    pub news: News,
}

#[derive(Debug, Clone)]
pub(crate) enum News {
    Ruling(Ruled),
    Finding(Finding),
    Result,
    /// An earlier event no longer stands.
    Retract(EventId),
}

/// What has been said of one fight.
pub(super) struct Told {
    pub fight: Arc<Fight>,
    rulings: Vec<EventId>,
    findings: Vec<EventId>,
    result: Option<EventId>,
}

/// After any series of calls, the events that were not retracted are exactly those of the fights as last shown.
#[derive(Default)]
pub(super) struct EventDiff {
    told: Vec<Told>,
    issued: u64,
    steady: Steady,
}

impl EventDiff {
    /// Brings the events into line with the fights that can still change. Any other that was told of is taken back.
    pub fn show(&mut self, fights: &[Arc<Fight>], updates: &mut Vec<Update>) {
        let gone: Vec<Told> =
            self.told.extract_if(.., |told| fights.iter().all(|fight| fight.id != told.fight.id)).collect();
        for told in gone {
            let ids = told.rulings.iter().chain(&told.findings).chain(&told.result);
            ids.rev().for_each(|&id| {
                updates.push(self.issue(&told.fight, &told.fight.opened_at, News::Retract(id)))
            });
        }
        fights.iter().for_each(|fight| self.tell(fight, updates));
    }

    /// As [`EventDiff::show`], for a live line: a guess that the next lines may overturn waits for them.
    pub fn show_steadily(&mut self, fights: &[Arc<Fight>], updates: &mut Vec<Update>) {
        let told: Vec<&Arc<Fight>> = self.told.iter().map(|told| &told.fight).collect();
        let chosen = self.steady.choose(&told, fights);
        self.show(&chosen, updates);
    }

    /// Tells the last of a fight that nothing can change any more.
    pub fn close(&mut self, fight: &Arc<Fight>, updates: &mut Vec<Update>) -> Option<Told> {
        self.tell(fight, updates);
        self.position(fight.id).map(|at| self.told.remove(at))
    }

    /// Undoes [`EventDiff::close`], for a rerun that may rule otherwise.
    pub fn reopen(&mut self, told: Told) {
        self.told.push(told);
    }

    fn tell(&mut self, fight: &Arc<Fight>, updates: &mut Vec<Update>) {
        let known = self.position(fight.id);
        if known.is_some_and(|at| Arc::ptr_eq(&self.told[at].fight, fight)) {
            return;
        }
        let earlier = known.map(|at| self.told.swap_remove(at));
        let (old, mut rulings, mut findings, mut result) = match earlier {
            Some(told) => (Some(told.fight), told.rulings, told.findings, told.result),
            None => Default::default(),
        };
        let kept_rulings =
            old.as_ref().map_or(0, |old| old.rulings().agreed_with(fight.rulings(), Ruled::is_told_as));
        let kept_findings =
            old.as_ref().map_or(0, |old| old.findings.agreed_with(&fight.findings, Finding::eq));
        let latest = fight.lines.last().map_or(&fight.opened_at, |post| &post.place);
        let (found, ruled) = (fight.findings.since(kept_findings), fight.rulings().since(kept_rulings));
        let news = in_line_order(ruled, found);
        let mut withdrawn = [rulings.split_off(kept_rulings), findings.split_off(kept_findings)].concat();
        let unchanged =
            news.is_empty() && withdrawn.is_empty() && old.is_some_and(|old| old.doubts == fight.doubts);
        withdrawn.extend(result.take_if(|_| !unchanged));
        withdrawn.sort();
        withdrawn.into_iter().rev().for_each(|id| updates.push(self.issue(fight, latest, News::Retract(id))));
        for entry in news {
            let (ids, place, news) = match entry {
                Entry::Ruling(ruled) => (&mut rulings, &ruled.place, News::Ruling(ruled.clone())),
                Entry::Finding(finding) => (&mut findings, &finding.place, News::Finding(finding.clone())),
            };
            updates.push(self.issue(fight, place, news));
            ids.push(EventId(self.issued));
        }
        if result.is_none() && fight.outcome().is_some() {
            updates.push(self.issue(
                fight,
                fight.rulings().last().map_or(latest, |ruled| &ruled.place),
                News::Result,
            ));
            result = Some(EventId(self.issued));
        }
        self.told.push(Told { fight: fight.clone(), rulings, findings, result });
    }

    fn position(&self, id: FightId) -> Option<usize> {
        self.told.iter().position(|told| told.fight.id == id)
    }

    fn issue(&mut self, fight: &Arc<Fight>, place: &Place, news: News) -> Update {
        self.issued += 1;
        Update { id: EventId(self.issued), fight: fight.clone(), place: place.clone(), news }
    }
}

/// Listens to a pipeline, and turns what it hears into events.
#[derive(Default)]
pub(crate) struct Live {
    diff: EventDiff,
    updates: Vec<Update>,
}

impl Live {
    /// The events since this was last called.
    pub(crate) fn take(&mut self) -> Vec<Update> {
        std::mem::take(&mut self.updates)
    }
}

impl Listener for Live {
    fn attention(&self) -> Attention {
        Attention::Changes
    }

    fn closed(&mut self, fight: Arc<Fight>) {
        self.diff.close(&fight, &mut self.updates);
    }

    fn changed(&mut self, fights: &[Arc<Fight>]) {
        self.diff.show_steadily(fights, &mut self.updates);
    }

    fn all_closed(&mut self) {
        self.diff.show(&[], &mut self.updates);
    }
}
