//! Reading the sheet: which fights the witnesses share, and where their rows differ.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use super::line::{Form, Move};
use super::sheet::{Row, Sheet};
use super::{Account, Difference, Effect, Kind, Likely, Seen};
use crate::rules::only;

/// Lines that came within this many seconds may reach two listeners in either order.
pub(super) const LAG_SECONDS: u64 = 10;

/// A witness, and a position among their moves or their fights.
type At = (usize, usize);

pub(super) struct Examiner<'a> {
    sheet: &'a Sheet,
    /// For each witness and fight, its moves.
    moves: Vec<Vec<Vec<usize>>>,
}

impl<'a> Examiner<'a> {
    pub fn new(sheet: &'a Sheet) -> Self {
        let moves = sheet.witnesses.iter().map(|witness| {
            let mut fights = vec![Vec::new(); witness.fights.len()];
            for (at, step) in witness.moves.iter().enumerate() {
                step.fight.iter().for_each(|&fight| fights[fight].push(at));
            }
            fights
        });
        Self { sheet, moves: moves.collect() }
    }

    /// The fights, the differences, and how many rows agree.
    pub fn examine(&self) -> (Vec<Seen>, Vec<Difference>, usize) {
        let (fights, seen_as) = self.fights();
        let (mut differences, mut agreed) = (Vec::new(), 0);
        for row in &self.sheet.rows {
            let in_fights = row.holders().filter_map(|at| Some((at, self.sheet.step(at).fight?)));
            let fight = in_fights
                .clone()
                .filter_map(|((witness, _), own)| seen_as.get(&(witness, own)).copied())
                .min();
            let lacking = (0..row.cells.len()).filter(|&other| row.cells[other].is_none());
            let mut gaps: Vec<(usize, Likely)> = lacking
                .filter_map(|other| {
                    let loose =
                        row.holders().filter(|_| fights.is_empty()).find_map(|at| self.loose_gap(at, other));
                    Some((
                        other,
                        loose.or_else(|| in_fights.clone().find_map(|(at, own)| self.gap(at, own, other)))?,
                    ))
                })
                .collect();
            let mut versions: SmallVec<[Option<&Move>; 4]> =
                (0..).zip(&row.cells).map(|(witness, at)| Some(self.sheet.step((witness, (*at)?)))).collect();
            gaps.retain(|&(other, _)| {
                versions[other] = row.holders().find_map(|at| self.sheet.stand_in(at, other));
                versions[other].is_none()
            });
            let found = [Self::changed(&versions), self.reordered(row), Self::missing(row, &gaps)];
            agreed += usize::from(found[0].is_none() && row.holders().count() > 1);
            // Rolls that are no part of a fight are nobody's dispute, unless the logs hold nothing else.
            for (kind, likely, odd_one_out) in
                found.into_iter().flatten().filter(|_| fight.is_some() || fights.is_empty())
            {
                differences.push(Difference {
                    kind,
                    likely,
                    posts: versions.iter().map(|step| step.map(|step| step.quoted.clone())).collect(),
                    odd_one_out,
                    fight,
                    effect: Effect::None,
                });
            }
        }
        differences.extend(self.strangers(&fights));
        let first_line =
            |difference: &Difference| difference.posts.iter().flatten().next().map(|post| post.place.clone());
        differences.sort_by_key(|difference| (difference.fight, first_line(difference)));
        (fights, differences, agreed)
    }

    /// Each fight once, and which of them each witness's fight is.
    fn fights(&self) -> (Vec<Seen>, BTreeMap<At, usize>) {
        let witnesses = &self.sheet.witnesses;
        let mut own: Vec<At> = self
            .moves
            .iter()
            .enumerate()
            .flat_map(|(witness, fights)| (0..fights.len()).map(move |at| (witness, at)))
            .collect();
        // The fullest account of a fight stands for it.
        own.sort_by_key(|&(witness, at)| std::cmp::Reverse(self.moves[witness][at].len()));
        let mut leader_of: BTreeMap<At, At> = BTreeMap::new();
        let mut found: Vec<(At, At, Seen)> = Vec::new();
        for leader in own {
            if leader_of.contains_key(&leader) {
                continue;
            }
            let (mut results, mut first) = (BTreeSet::new(), leader);
            let account = |other: usize| {
                let partners = self.moves[leader.0][leader.1]
                    .iter()
                    .filter_map(|&at| self.sheet.partner((leader.0, at), other));
                let mut theirs: Vec<usize> =
                    partners.clone().filter_map(|at| self.sheet.step((other, at)).fight).collect();
                theirs.sort_unstable();
                theirs.iter().for_each(|&fight| _ = leader_of.entry((other, fight)).or_insert(leader));
                let most = theirs.chunk_by(PartialEq::eq).rev().max_by_key(|run| run.len()).map(|run| run[0]);
                let most = if other == leader.0 { Some(leader.1) } else { most };
                let heard = other == leader.0 || partners.clone().next().is_some();
                let missed_start = if heard { self.missed_start(leader, other) } else { 0 };
                results.extend(
                    (heard && missed_start == 0).then(|| most.map(|fight| self.result((other, fight)))),
                );
                first = most.map_or(first, |fight| first.min((other, fight)));
                Account {
                    fight: most.map(|fight| witnesses[other].fights[fight].clone()),
                    position: most,
                    heard,
                    missed_start,
                }
            };
            let accounts = (0..witnesses.len()).map(account).collect();
            leader_of.insert(leader, leader);
            found.push((first, leader, Seen { accounts, results_agree: results.len() <= 1 }));
        }
        found.sort_by_key(|(first, ..)| *first);
        let position: BTreeMap<At, usize> = found.iter().map(|(_, leader, _)| *leader).zip(0..).collect();
        let seen_as =
            leader_of.into_iter().filter_map(|(own, leader)| Some((own, *position.get(&leader)?))).collect();
        (found.into_iter().map(|(.., seen)| seen).collect(), seen_as)
    }

    fn result(&self, (witness, at): At) -> (Option<&'static str>, BTreeSet<usize>) {
        let witness = &self.sheet.witnesses[witness];
        let fighters = witness.fights[at].fighters.iter().zip(&witness.fighters[at]);
        let winners = fighters.filter(|(fighter, _)| fighter.has_won).map(|(_, number)| *number);
        (witness.fights[at].outcome.map(|outcome| outcome.id()), winners.collect())
    }

    /// How many of a fight's first moves `other` lacks for not being there yet.
    fn missed_start(&self, (witness, fight): At, other: usize) -> usize {
        let moves = &self.moves[witness][fight];
        let partner = |(nth, &at): (usize, &usize)| Some((nth, self.sheet.partner((witness, at), other)?));
        let Some((missed, theirs)) = moves.iter().enumerate().find_map(partner) else { return 0 };
        let (first, theirs) = (self.sheet.step((witness, moves[0])), self.sheet.step((other, theirs)));
        let was_there = first.follows != 0 && first.follows == theirs.follows;
        if was_there || (missed == 1 && first.is_roll) { 0 } else { missed }
    }

    /// Why `other` may lack this move of a fight. Absent if they were not there for it.
    fn gap(&self, (witness, at): At, fight: usize, other: usize) -> Option<Likely> {
        let moves = &self.moves[witness][fight];
        let (before, after) = (
            &moves[..moves.partition_point(|&own| own < at)],
            &moves[moves.partition_point(|&own| own <= at)..],
        );
        let has = |at: &usize| self.sheet.partner((witness, *at), other).is_some();
        let author = self.sheet.step((witness, at)).author;
        let by_author = |own: &&usize| self.sheet.step((witness, **own)).author == author;
        let neighbours =
            [before.last(), after.first(), before.iter().rfind(by_author), after.iter().find(by_author)];
        let is_alone = neighbours.into_iter().flatten().all(has);
        match (before.iter().rev().any(has), after.iter().any(has)) {
            (false, false) => None,
            (false, true) => (self.missed_start((witness, fight), other) == 0).then_some(Likely::LogBegins),
            (true, false) => Some(Likely::LogEnds),
            (true, true) => Some(if is_alone { Likely::LoneLine } else { Likely::OutOfRange }),
        }
    }

    /// Outside a fight, only a line between two that both logs have is missed.
    fn loose_gap(&self, (witness, at): At, other: usize) -> Option<Likely> {
        let has = |at: usize| {
            at < self.sheet.witnesses[witness].moves.len()
                && self.sheet.partner((witness, at), other).is_some()
        };
        (has(at.checked_sub(1)?) && has(at + 1)).then_some(Likely::LoneLine)
    }

    fn changed(versions: &[Option<&Move>]) -> Option<(Kind, Likely, Option<usize>)> {
        let steps = (0..).zip(versions).filter_map(|(witness, step)| Some((witness, (*step)?)));
        let (_, first) = steps.clone().next()?;
        let (_, other) = steps.clone().find(|(_, step)| step.content != first.content)?;
        let is_number = first.quoted.figures != other.quoted.figures || first.form == Form::Roll;
        let odd = odd_one_out(steps.map(|(witness, step)| (witness, step.content)));
        Some((Kind::Changed, if is_number { Likely::AlteredNumber } else { Likely::AlteredWords }, odd))
    }

    fn reordered(&self, row: &Row) -> Option<(Kind, Likely, Option<usize>)> {
        let other = *row.moved.first()?;
        let (witness, at) = row.holders().next()?;
        let (own, theirs) = (self.sheet.step((witness, at)), row.cells[other]?);
        let crosses = |(&near, is_after): (&usize, bool)| {
            self.sheet.partner((witness, near), other).is_some_and(|partner| (partner > theirs) != is_after)
        };
        let count = self.sheet.witnesses[witness].moves.len();
        let crossed = (0..at).rev().take_while(|near| crosses((near, false))).last();
        let crossed = crossed.or_else(|| (at + 1..count).take_while(|near| crosses((near, true))).last());
        let is_lag = crossed.map(|near| self.sheet.step((witness, near))).is_some_and(|near| {
            near.author != own.author && own.second.is_some() && near.at.0.abs_diff(own.at.0) <= LAG_SECONDS
        });
        let odd = odd_one_out(row.holders().map(|(witness, _)| (witness, row.moved.contains(&witness))));
        Some((Kind::Reordered, if is_lag { Likely::Lag } else { Likely::Moved }, odd))
    }

    fn missing(row: &Row, gaps: &[(usize, Likely)]) -> Option<(Kind, Likely, Option<usize>)> {
        let &(_, likely) = gaps.first()?;
        let has = row.holders().map(|(witness, _)| (witness, true));
        Some((
            Kind::Missing,
            likely,
            odd_one_out(has.chain(gaps.iter().map(|&(witness, _)| (witness, false)))),
        ))
    }

    /// A log that shares no fight with any other must not pass for one that agrees.
    fn strangers(&self, fights: &[Seen]) -> Vec<Difference> {
        let shares = |witness: usize| {
            let is_shared = |seen: &&Seen| seen.accounts.iter().filter(|account| account.heard).count() > 1;
            fights.iter().filter(is_shared).any(|seen| seen.accounts[witness].heard)
        };
        let strangers: Vec<usize> = (0..self.moves.len()).filter(|&witness| !shares(witness)).collect();
        let unheard = fights
            .iter()
            .enumerate()
            .filter(|(_, seen)| strangers.iter().any(|&at| !seen.accounts[at].heard));
        let opening = |(witness, account): (usize, &Account)| {
            let first = *self.moves[witness][account.position?].first()?;
            Some(self.sheet.step((witness, first)).quoted.clone())
        };
        let difference = |(at, seen): (usize, &Seen)| Difference {
            kind: Kind::Missing,
            likely: Likely::OtherFight,
            posts: seen.accounts.iter().enumerate().map(opening).collect(),
            odd_one_out: None,
            fight: Some(at),
            effect: Effect::None,
        };
        unheard.map(difference).collect()
    }
}

/// The one witness whose version is not that of all the rest, who must be two or more.
fn odd_one_out<T: Ord>(versions: impl Iterator<Item = (usize, T)>) -> Option<usize> {
    let mut camps: BTreeMap<T, Vec<usize>> = BTreeMap::new();
    versions.for_each(|(witness, version)| camps.entry(version).or_default().push(witness));
    only(camps.values().filter(|camp| camp.len() == 1)).filter(|_| camps.len() == 2).map(|camp| camp[0])
}
