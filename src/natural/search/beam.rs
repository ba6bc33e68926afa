//! One pass over a bout's lines, which keeps the cheapest few readings after each.

use std::cell::Cell;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::hearing::Hearing;
use super::reading::Reading;
use super::{Found, endings};
use crate::natural::bout::Bout;
use crate::natural::cost::Cost;
use crate::natural::line::Line;
use crate::natural::text::{Sign, Signs};

/// How much of a search there is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Effort {
    /// How many readings of a duel are kept. More fighters get more.
    pub width: usize,
    /// How far behind the best a reading may fall before it is given up.
    pub hopeless: Cost,
    /// How far above the best reading so far a way of taking the next line is looked for.
    pub reach: Cost,
    /// How many moves are tried on one line, which bounds the time however many could be meant.
    pub tries: u32,
    /// It gives up if three lines running cost this much, since a wider search is then called for.
    pub patience: Cost,
}

/// Enough for a fight in which every line is as expected.
pub(super) const PLAIN: Effort = Effort { width: 4, hopeless: 25, reach: 30, tries: 300, patience: 25 };
/// Enough for one that holds no surprise, which is most.
pub(super) const GLANCE: Effort =
    Effort { width: 4, hopeless: SURPRISE, reach: 90, tries: 300, patience: SURPRISE };
/// Enough to tell whether there is a fight at all.
pub(super) const QUICK: Effort =
    Effort { width: 8, hopeless: 60, reach: 120, tries: 500, patience: Cost::MAX };
pub(super) const THOROUGH: Effort =
    Effort { width: 40, hopeless: 120, reach: 240, tries: 2_000, patience: Cost::MAX };
/// What three lines running may cost the best reading before a thorough search is called for.
pub(super) const SURPRISE: Cost = 45;
/// How many lines, or dice, may follow the end of the best reading before it is taken for the end.
const AFTERMATH: usize = 20;
const DICE_AFTER_THE_END: u8 = 6;
/// How many seconds after the end a die with no blow before it is for something else.
const PAUSE: u64 = 180;
/// How many lines show whether there is a fight at all.
const TRIAL: usize = 120;
/// What those lines may cost if they do not yet look like one.
const HOPELESS_TRIAL: Cost = 900;

#[derive(Clone)]
pub(super) struct Beam {
    /// Cheapest first. Empty once the pass has given up.
    readings: Vec<Reading>,
    from: usize,
    /// The next line to be weighed.
    pub next: usize,
    /// What each of the last three lines added to the lowest cost, and the most that any three did.
    recent: [Cost; 3],
    surprise: Cost,
    is_no_fight: bool,
}

impl Beam {
    pub fn new(from: usize, mut readings: Vec<Reading>) -> Self {
        readings.sort_by_key(|reading| reading.cost);
        Self { readings, from, next: from, recent: [0; 3], surprise: 0, is_no_fight: false }
    }

    /// Weighs the lines before `until`, or as many of them as are the fight's.
    pub fn advance(&mut self, bout: &Bout<'_>, until: usize, ceiling: Cost, effort: Effort) {
        let width = effort.width * bout.members.len().saturating_sub(1).clamp(1, 3);
        let (mut ways, mut seen) = (Vec::new(), FxHashSet::default());
        for line in bout.lines(self.next..until) {
            let Some(best) = self.readings.first() else { return };
            let lowest = best.cost;
            self.is_no_fight |=
                line.at == self.from + TRIAL && ceiling == Cost::MAX && self.fails_trial(bout);
            if self.is_no_fight || lowest >= ceiling || is_past_the_end(bout, best, line.at) {
                return;
            }
            self.next = line.at + 1;
            self.branch(bout, line, (lowest, ceiling), effort, &mut ways);
            let Some(best) = ways.first() else { return };
            self.recent = [self.recent[1], self.recent[2], best.cost - lowest];
            self.surprise = self.surprise.max(self.recent.iter().sum());
            if self.surprise >= effort.patience {
                return;
            }
            // Sides cannot be told apart until blows are struck, so there is more room before then.
            let room = if best.memory.actions < 2 { 4 * width } else { width };
            let is_alone = ways.len() == 1;
            seen.clear();
            let distinct = ways.drain(..).filter(|way| is_alone || seen.insert(way.fingerprint()));
            self.readings.extend(distinct.take(room));
        }
    }

    /// Moves every reading into `ways`, once for each way of taking the line that is not hopeless, cheapest first.
    fn branch<'a>(
        &mut self,
        bout: &Bout<'a>,
        line: &Line<'a>,
        (lowest, ceiling): (Cost, Cost),
        effort: Effort,
        ways: &mut Vec<Reading>,
    ) {
        let (mut limit, tries) = (ceiling.min(lowest + effort.reach), &Cell::new(effort.tries));
        let hopeless = effort.hopeless;
        // Some lines are out of reach however they are taken, and a patient search must go on.
        let mut spare = self.readings.first().filter(|_| effort.patience > effort.reach).cloned();
        for reading in self.readings.drain(..) {
            let first = ways.len();
            Hearing { bout, line, tries, limit, hopeless }.all_ways(reading, ways);
            if let Some(reading) = spare.take().filter(|_| ways.is_empty()) {
                limit = ceiling;
                Hearing { bout, line, limit, hopeless, tries: &Cell::new(effort.tries) }
                    .all_ways(reading, ways);
            }
            limit = ways[first..].iter().map(|way| way.cost + hopeless).fold(limit, Cost::min);
        }
        ways.sort_by_key(|way| way.cost);
        let most = ways.first().map_or(0, |best| best.cost + hopeless);
        ways.retain(|way| way.cost <= most);
    }

    fn fails_trial(&self, bout: &Bout<'_>) -> bool {
        self.so_far().is_none_or(|found| {
            !found.may_be_a_fight(bout) || (found.cost > HOPELESS_TRIAL && !found.is_a_fight(bout))
        })
    }

    fn so_far(&self) -> Option<Found> {
        let best = self.readings.first()?.clone();
        Some(Found { cost: best.cost, lines: self.next, surprise: 0, best, rivals: Vec::new() })
    }

    /// Weighs the rest of the lines, and how well each reading ends. Absent if the pass gave up.
    pub fn finish(mut self, bout: &Bout<'_>, ceiling: Cost, effort: Effort) -> Option<Found> {
        self.advance(bout, bout.len(), ceiling, effort);
        if self.is_no_fight {
            return self.so_far();
        }
        let (lowest, lines) = (self.readings.first()?.cost, self.next);
        self.readings
            .iter_mut()
            .for_each(|reading| reading.cost += endings::closing_cost(bout, reading, lines));
        self.readings.sort_by_key(|reading| reading.cost);
        let mut readings = self.readings.into_iter();
        let best = readings.next().filter(|best| best.cost < ceiling)?;
        let surprise = self.surprise.max(2 * (best.cost - lowest));
        (surprise < effort.patience).then(|| Found {
            cost: best.cost,
            lines,
            surprise,
            best,
            rivals: readings.collect(),
        })
    }
}

/// Whether the line `at` is no part of this fight, though it may begin another.
fn is_past_the_end(bout: &Bout<'_>, best: &Reading, at: usize) -> bool {
    let memory = &best.memory;
    let since = memory.last_die.max(at.saturating_sub(AFTERMATH))..at + 1;
    let rolls = bout.has_die(bout.line(at)) && best.seat_of(bout.line(at)).is_some();
    match memory.ended_at {
        Some(end) if memory.dice_after_end == 0 && at > end + AFTERMATH => true,
        Some(end) if memory.dice_after_end == 0 => rolls && has_moved_on(bout, best, end, at, since),
        Some(_) => memory.dice_after_end >= DICE_AFTER_THE_END,
        None if !(rolls && bout.talk(since.clone()).has(Sign::Initiative)) => false,
        None if bout.talk(since).has(Sign::Over) => memory.actions >= 4,
        // Dice that were for something else may come before a fight's own initiative.
        None => {
            let before = bout.lines(0..memory.last_die + 1);
            before.clone().filter(|line| bout.has_die(line)).count() >= 4
                && !before.into_iter().any(|line| line.talk.speaks_of_a_fight())
                && bout.talk(memory.last_die + 1..at + 1).has(Sign::FightTalk)
        }
    }
}

/// Whether the lines between the fight's `end` and the die `at` show that the table took it for over too.
/// Only the talk in the lines `since` counts.
fn has_moved_on(bout: &Bout<'_>, best: &Reading, end: usize, at: usize, since: Range<usize>) -> bool {
    let Some(fight) = best.fight() else { return false };
    let mut posts = bout.lines(at.saturating_sub(2)..at).filter(|line| best.seat_of(line).is_some());
    let follows_a_blow = posts.clone().any(Line::is_attack);
    let has_paused = bout.line(at).post.at.seconds_since(bout.line(end).post.at) > PAUSE && !follows_a_blow;
    let names_one_standing = |line: &Line<'_>| {
        let others = line.named.iter().flatten().filter(|&&named| Some(named) != line.member);
        let mut seats = others.filter_map(|named| fight.seat_of(&bout.members[named.0]));
        line.is_story() && seats.any(|seat| fight.board().is_standing(seat))
    };
    // Among more than two, one may fall and bow out while the others fight on.
    let others_go_on = fight.entrants().count() > 2 && (follows_a_blow || posts.any(names_one_standing));
    let counts = |line: &&Line<'_>| !(others_go_on && fight.is_by_the_fallen(line.post));
    let said = bout.lines(since).filter(counts);
    let talk: Signs = said.map(|line| line.talk).collect();
    has_paused
        || talk.has_any(&[Sign::Over, Sign::Out, Sign::Initiative, Sign::Wager])
        || bout.lines(end..at).filter(counts).any(|line| line.tells_of_a_fall(fight))
}
