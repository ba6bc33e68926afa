//! A beam search over readings of one bout: each line may be taken several ways, and the cheapest few go on.

mod actions;
mod aims;
mod answers;
mod beam;
mod dice;
mod doubts;
mod endings;
mod evidence;
mod faces;
mod hearing;
mod opening;
mod progress;
mod questions;
mod reading;
mod slips;
mod tags;
mod tallies;
mod turns;
mod uncounted;
mod written;

use std::cell::Cell;
use std::sync::Arc;

use beam::{Beam, Effort, GLANCE, PLAIN, QUICK, SURPRISE, THOROUGH};
use hearing::Hearing;
pub(super) use progress::Progress;
use progress::Subject;
use reading::{Reading, Snag, Style, Trouble};

use super::agreed::{self, Terms};
use super::bout::Bout;
use super::cost::Cost;
use super::lost_place;
use super::scene::Written;
use super::thread::Thread;
use crate::place::Place;
use crate::referee::{Code, Doubt, Fight, Finding, Opening, Referee};

/// The best reading of a bout, and those that it beat.
#[derive(Clone)]
pub(super) struct Found {
    pub cost: Cost,
    /// How many of the bout's lines were weighed.
    pub lines: usize,
    /// The most that any three lines running, or the end, added to the lowest cost.
    surprise: Cost,
    best: Reading,
    rivals: Vec<Reading>,
}

/// The reading of a bout that no tag opened.
pub(super) fn untagged(bout: &Bout<'_>, thread: &Thread) -> Option<Found> {
    let begin = || {
        let (from, readings) = opening::readings(bout, thread);
        Beam::new(from, readings)
    };
    let is_enough = |effort: Effort, found: &Found| {
        effort != QUICK || found.surprise < SURPRISE || !found.may_be_a_fight(bout)
    };
    let subject = Subject { first: thread.first, rosters: &|| thread.rosters(), ceiling: Cost::MAX };
    progress::search(bout, subject, begin, &[PLAIN, GLANCE, QUICK, THOROUGH], is_enough)
}

/// The reading of a fight that a tag opened, if it costs less than `ceiling`.
pub(super) fn in_tagged(bout: &Bout<'_>, one: &Written<'_>, ceiling: Cost) -> Option<Found> {
    let opening = one.opening;
    let reading = |Terms { table, cost, guesses }: Terms| {
        let fight = guesses.first().map_or_else(
            || opening.clone(),
            |guess| Arc::new(opening.opened_under(&table, Some(guess.clone()))),
        );
        Reading::new(Referee::of(fight), Style::Guessing, cost)
    };
    let begin = || Beam::new(0, agreed::terms(bout).into_iter().map(reading).collect());
    let subject = Subject { first: one.serial, rosters: &Vec::new, ceiling };
    progress::search(bout, subject, begin, &[Effort { patience: SURPRISE, ..QUICK }, THOROUGH], |_, _| true)
}

/// What the tags alone make of the first `lines`, weighed in the same way.
pub(super) fn as_written(bout: &Bout<'_>, referee: Referee, lines: usize) -> Found {
    let mut best = Reading::new(referee, Style::AsWritten, 0);
    for line in bout.lines(0..lines) {
        best = Hearing { bout, line, limit: Cost::MAX, hopeless: Cost::MAX, tries: &Cell::new(u32::MAX) }
            .as_written(best);
    }
    best.cost += endings::closing_cost(bout, &best, lines) + opening::cost_as_written(bout, &best, lines);
    Found { cost: best.cost, lines, surprise: 0, best, rivals: Vec::new() }
}

impl Found {
    pub fn fight(&self) -> Option<&Fight> {
        self.best.fight()
    }

    /// How many of the bout's lines are the fight's, leaving out dice that came after its end.
    pub fn own_lines(&self) -> usize {
        let memory = &self.best.memory;
        memory.ended_at.filter(|_| memory.dice_after_end > 0).map_or(self.lines, |end| end + 1)
    }

    /// The fight, with its doubts. One that `is_final` is ended, if it has not ended by itself.
    pub fn into_fight(mut self, bout: &Bout<'_>, is_final: bool) -> Option<Arc<Fight>> {
        let doubts = self.doubts(bout, None);
        let fight = self.best.referee.latest_mut()?;
        fight.doubt(doubts, &lost_place::unproven(bout, fight));
        hand_over(self.best.referee, bout, is_final)
    }

    /// Whether it makes up a die that the log lacks. Such a reading only ever casts doubt on another.
    pub fn supposes_a_die(&self) -> bool {
        self.best.supposed_die().is_some()
    }

    /// The best of its rivals that makes up no die, with the doubt that this reading casts.
    pub fn without_supposing(&self) -> Option<Self> {
        let mut best = self.rivals.iter().find(|rival| rival.supposed_die().is_none())?.clone();
        best.troubles.push(*self.best.supposed_die()?);
        Some(Self { cost: best.cost, lines: self.lines, surprise: self.surprise, best, rivals: Vec::new() })
    }

    /// The referee's own `fight`, in doubt, and without the findings that this reading's supposed die would explain.
    pub fn doubting(&self, bout: &Bout<'_>, fight: &Fight, is_final: bool) -> Option<Arc<Fight>> {
        let doubt = doubts::doubt_of(bout, fight, self.best.supposed_die()?)?;
        let standing = self.fight()?.findings_by_line();
        let is_explained = |place: &Place| {
            *place > doubt.place && standing.binary_search_by_key(&place, |finding| &finding.place).is_err()
        };
        let explained: Vec<Place> = fight
            .findings_by_line()
            .into_iter()
            .map(|finding| finding.place.clone())
            .filter(is_explained)
            .collect();
        let mut doubted = fight.clone();
        doubted.doubt(
            vec![Doubt { choices: questions::acceptance(fight).into_iter().collect(), ..doubt }],
            &explained,
        );
        hand_over(Referee::of(Arc::new(doubted)), bout, is_final)
    }

    /// Has a reading as written keep another as its rival, since that one fits a little better.
    pub fn with_rival(mut self, rival: Option<Found>) -> Self {
        self.rivals.extend(rival.map(|rival| rival.best));
        self
    }

    /// For a reading as written: the referee's own `fight` with what the table's talk says against it, if anything.
    pub fn checking(mut self, bout: &Bout<'_>, fight: &Arc<Fight>, is_final: bool) -> Option<Arc<Fight>> {
        // Where tags say what is done, a slip is reported and ruled on, and is no cause for doubt.
        let is_tagged = fight.opening == Opening::Tag || 2 * self.best.memory.actions > fight.turn_number();
        let troubles = std::mem::take(&mut self.best.troubles);
        let counts = |trouble: &&Trouble| {
            !is_tagged
                || matches!(trouble.kind, Snag::TallyDiffers { .. } | Snag::TallyAgrees | Snag::Settled)
        };
        troubles.since(0).into_iter().filter(counts).for_each(|&trouble| self.best.troubles.push(trouble));
        let mut checked = fight.as_ref().clone();
        checked.doubt(self.doubts(bout, Some(fight)), &lost_place::unproven(bout, fight));
        let tallies = self
            .fight()?
            .findings
            .since(0)
            .into_iter()
            .filter(|finding| finding.code() == Code::TallyDiffers);
        tallies.for_each(|finding| checked.findings.push(Finding { about: None, ..finding.clone() }));
        let is_changed = !checked.doubts.is_empty() || checked.findings.len() > fight.findings.len();
        is_changed.then(|| hand_over(Referee::of(Arc::new(checked)), bout, is_final))?
    }
}

fn hand_over(mut referee: Referee, bout: &Bout<'_>, is_final: bool) -> Option<Arc<Fight>> {
    if !is_final {
        return referee.fights().last().cloned();
    }
    if bout.log_has_ended {
        referee.finish();
    } else {
        referee.let_go_quiet();
    }
    referee.take_closed().pop()
}
