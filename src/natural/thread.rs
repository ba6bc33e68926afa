//! One thread of an evening: the people who roll with each other from one die on, and the posts that may be theirs.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::bout::LEAD_IN;
use super::habit::OFTEN;
use super::heard::{DieSource, Heard};
use super::pairs::Company;
use super::rollers::{LULL, Roller, Rollers};
use super::scene::Scene;
use super::text::{Member, Sign};
use crate::limits;
use crate::notation::Tag;
use crate::people::{Fit, Folded, Person, PersonId};
use crate::referee::{Author, Table};
use crate::rules::Initiative;

/// How many dice of the first few make someone a regular.
const REGULAR: usize = 4;
/// How many who roll less may yet be fighters.
const OCCASIONALS: usize = 4;
/// How many dice, at the least, are looked at to see who takes part from the start.
const FIRST_DICE: usize = 28;
/// The most fighters for whom every roster is tried.
pub(super) const FEW: usize = 8;

pub(super) struct Thread {
    /// The serial of the post that holds its first die.
    pub first: u64,
    pub table: Arc<Table>,
    /// In the order they first rolled.
    pub people: Vec<Arc<Person>>,
    /// How many of the first dice each rolled, leaving out those who came later.
    dice: Vec<usize>,
    /// Those who are busy in other threads at the same time.
    others: Vec<PersonId>,
    /// Where one of a duel's two goes on to roll with someone else.
    until: usize,
}

impl Thread {
    /// Absent unless the die at `start` could be the first of a fight.
    pub fn starting_at(scene: &Scene<'_>, rollers: &Rollers, start: usize) -> Option<Self> {
        let (table, first) = (&rollers.table, &rollers.all[rollers.index_of(&scene.posts[start])?]);
        if first.plays_for_luck(scene, start) {
            return None;
        }
        let mut span = first.spell_from(scene, start);
        span.end = scene.posts.len().min(span.end + LEAD_IN);
        let rolling: Vec<&Roller> =
            rollers.all.iter().filter(|roller| !roller.dice_in(&span).is_empty()).collect();
        if !may_take_turns(&rolling, &span) {
            return None;
        }
        let game_dice =
            rolling.iter().filter(|roller| roller.sure_dice(scene, table, &span, DieSource::Rolled) > 0);
        let least = if game_dice.count() >= 2 { DieSource::Rolled } else { DieSource::Told };
        let takes_part = |roller: &&Roller| {
            let tells = || {
                roller
                    .posts_in(&(start.saturating_sub(LEAD_IN)..span.end))
                    .iter()
                    .any(|&at| scene.posts[at].post.acts() || scene.posts[at].gist(scene.rules()).is_story)
            };
            let sure = roller.sure_dice(scene, table, &span, least);
            let talks = || {
                roller
                    .posts_in(&(start.saturating_sub(LEAD_IN)..span.end))
                    .iter()
                    .any(|&at| scene.posts[at].post.roll.is_none())
            };
            roller.dice_in(&span).len() >= OFTEN
                || (sure > 0 && tells())
                || (sure > 0 && roller.dice_in(&span).len() > 1 && (talks() || rollers.all.len() == 2))
        };
        let mut present: Vec<&Roller> = rolling.into_iter().filter(takes_part).collect();
        present.sort_by_key(|roller| {
            (roller.person.id != first.person.id, roller.dice_in(&span).first().copied())
        });
        present.truncate(2 * limits::NATURAL_FIGHTERS);
        if present.len() < 2 || present[0].person.id != first.person.id {
            return None;
        }

        let company = Company::new(scene, present, span);
        let (members, until) = match (company.rollers.len() > 2).then(|| company.duel_of(0)).flatten() {
            // An earlier die of theirs was for something else.
            Some(duel) if !duel.has_contests(2) => return None,
            Some(duel) if duel.span.start > start && scene.rules().initiative == Initiative::Roll => {
                return None;
            }
            Some(duel) => (vec![0, duel.partner], duel.later.get(OFTEN - 1).and(duel.later.first().copied())),
            None => (in_one_fight(&company), None),
        };
        let members: Vec<&Roller> = members.into_iter().map(|one| company.rollers[one]).collect();
        let busy = rollers
            .all
            .iter()
            .filter(|roller| roller.is_busy_in(scene, table, &company.span))
            .map(|roller| roller.person.id);
        let others = busy.filter(|&id| members.iter().all(|member| member.person.id != id)).collect();
        let mut dice: Vec<usize> =
            members.iter().flat_map(|roller| roller.dice_in(&company.span)).copied().collect();
        dice.sort_unstable();
        let early =
            start..dice.get(FIRST_DICE.max(OFTEN * members.len())).copied().unwrap_or(company.span.end);
        let thread = Self {
            first: scene.posts[start].serial,
            table: table.clone(),
            people: members.iter().map(|roller| roller.person.clone()).collect(),
            dice: members
                .iter()
                .map(|roller| roller.dice_in(&early).len())
                .take_while(|&count| count > 0)
                .collect(),
            others,
            until: until.unwrap_or(usize::MAX),
        };
        let goes_on = thread.dice.len() >= 2 && thread.dice.iter().any(|&count| count >= 2);
        (goes_on && !thread.begins_later(scene, start..company.span.end)).then_some(thread)
    }

    pub fn has(&self, heard: &Heard) -> bool {
        self.people.iter().any(|member| Some(member.id) == heard.author())
    }

    /// Whether the dice from the start of `span` are a game, and the fight has its own opening after them.
    fn begins_later(&self, scene: &Scene<'_>, span: Range<usize>) -> bool {
        let (rules, start) = (scene.rules(), span.start);
        let is_die = |&at: &usize| {
            self.has(&scene.posts[at])
                && scene.posts[at].dice(&self.table).is_some_and(|dice| dice <= DieSource::Told)
        };
        let is_blow = |&at: &usize| {
            let (heard, gist) = (&scene.posts[at], scene.posts[at].gist(rules));
            self.has(heard)
                && (heard.post.acts() || gist.is_attack() && !heard.words(rules).signs.has(Sign::Wager))
        };
        let before = start.saturating_sub(LEAD_IN / 4)..start;
        let is_wager =
            |at: usize| self.has(&scene.posts[at]) && scene.posts[at].words(rules).signs.has(Sign::Wager);
        let is_game = before.clone().any(is_wager) && !scene.talk(before.clone()).has(Sign::Initiative);
        let is_agreement =
            |at: &usize| scene.posts[*at].post.roll.is_none() && scene.talk(*at..at + 1).speaks_of_a_fight();
        let Some(blow) = span.clone().find(is_blow) else { return false };
        let round = self.dice.iter().filter(|&&count| count >= 2).count().max(2);
        let dice_in = |range: Range<usize>| range.filter(is_die).count();
        let is_agreed_later =
            (start..blow).filter(is_agreement).any(|at| dice_in(start..at) > 0 && dice_in(at..blow) >= round);
        let all_roll_again = |end: usize| {
            let rollers: FxHashSet<_> =
                (end..blow).filter(is_die).map(|at| scene.posts[at].author()).collect();
            rollers.len() >= round
        };
        (is_agreed_later && !before.into_iter().any(|at| is_agreement(&at) && !is_game))
            || (is_game && dice_in(start..blow) > round + 1)
            || self.raffle_at(scene, start).is_some_and(all_roll_again)
    }

    /// Where the run of dice that holds `start` ends, if it follows talk of a prize and onlookers roll in it too.
    fn raffle_at(&self, scene: &Scene<'_>, start: usize) -> Option<usize> {
        let is_die = |at: &usize| scene.posts[*at].dice(&self.table) == Some(DieSource::Rolled);
        let from = (start.saturating_sub(LEAD_IN)..start).rev().take_while(is_die).last().unwrap_or(start);
        let end = (start..scene.posts.len().min(start + LEAD_IN)).take_while(is_die).last()? + 1;
        let outsiders =
            scene.posts[from..end].iter().filter(|heard| !self.has(heard)).filter_map(Heard::author);
        let talk = || scene.talk(from.saturating_sub(LEAD_IN / 4)..from);
        let is_raffle = outsiders.clone().count() >= 2
            && outsiders.into_iter().any(|id| !self.others.contains(&id))
            && talk().has(Sign::Wager)
            && !talk().has(Sign::Initiative);
        is_raffle.then_some(end)
    }

    /// The posts that could belong to it, and whether something has put an end to it.
    pub fn extent(&self, scene: &Scene<'_>, start: usize, free: &[bool]) -> (Vec<usize>, bool) {
        let seconds = scene.rules().seconds;
        let is_recent = |&at: &usize| {
            let heard = &scene.posts[at];
            scene.posts[start].post.at.seconds_since(heard.post.at) <= seconds.rolls
                && (free[at] || !self.has(heard))
        };
        let earlier = (start.saturating_sub(LEAD_IN)..start).rev().take_while(is_recent);
        let from = earlier.last().unwrap_or(start);
        let (mut last, mut until) = (start, None);
        for (at, heard) in scene.posts.iter().enumerate().skip(start) {
            let has_lapsed = heard.post.at.seconds_since(scene.posts[last].post.at) >= seconds.idle;
            let is_elsewhere = !free[at] && self.has(heard) && heard.post.has_moves();
            if at - last > LULL || has_lapsed || is_elsewhere || at >= self.until {
                until = Some(at);
                break;
            }
            if free[at] && self.has(heard) && heard.dice(&self.table).is_some() {
                last = at;
            }
        }
        // Their own dice from before the start were for something else.
        let is_spent_die = |at: usize| {
            at < start
                && self.has(&scene.posts[at])
                && scene.posts[at]
                    .dice(&self.table)
                    .is_some_and(|dice| dice == DieSource::Rolled || scene.talk(at..at + 1).has(Sign::Oops))
        };
        let posts = (from..until.unwrap_or(scene.posts.len()))
            .filter(|&at| free[at] && !is_spent_die(at) && self.may_concern(scene, at));
        (posts.collect(), until.is_some())
    }

    /// Where its `posts` stop being its own if it is no fight, since a fight may open after a game or during one.
    pub fn end_as_a_game(&self, scene: &Scene<'_>, start: usize, posts: &[usize]) -> usize {
        let has_die =
            |at: usize, table: &Table| self.has(&scene.posts[at]) && scene.posts[at].dice(table).is_some();
        let is_agreement = |&at: &usize| scene.talk(at..at + 1).speaks_of_a_fight();
        let agreement = posts.iter().copied().find(is_agreement).filter(|&at| at > start + self.people.len());
        let other_die = (start..=posts.last().map_or(start, |&last| last))
            .find(|&at| has_die(at, &scene.referee.table) && !has_die(at, &self.table));
        let last_own = other_die.and_then(|other| (start..other).rfind(|&at| has_die(at, &self.table)));
        agreement.into_iter().chain(last_own.map(|at| at + 1)).min().unwrap_or(usize::MAX)
    }

    /// While others fight too, an onlooker's or a moderator's post is for this thread only if it names someone in it.
    fn may_concern(&self, scene: &Scene<'_>, at: usize) -> bool {
        let heard = &scene.posts[at];
        let is_moderators =
            heard.post.person().is_none() || heard.post.tags.iter().any(|bracketed| bracketed.tag.directs());
        let rolls = heard.post.roll.is_some() || heard.post.has_die() && !is_moderators;
        if self.has(heard) || (self.others.is_empty() && !rolls) {
            return true;
        }
        let is_member =
            |name: &str| self.people.iter().any(|person| person.names.fits(&Folded::new(name), Fit::Start));
        let named = heard.post.tags.iter().find_map(|bracketed| match &bracketed.tag {
            Tag::As(name) => Some(name),
            Tag::Moderator(directive) => directive.name(),
            _ => None,
        });
        match (named, &heard.post.author) {
            (Some(name), _) => is_member(name),
            (None, Author::Operator) => scene.posts[..at].last().is_some_and(|pinned| self.has(pinned)),
            _ if rolls || heard.author().is_some_and(|id| self.others.contains(&id)) => false,
            _ => {
                let text = Folded::new(&heard.post.text);
                let talk = heard.gist(scene.rules()).talk;
                // Once dice are rolling, "3 hp each" may be another fight's count.
                let is_for_all =
                    heard.serial < self.first && talk.has(Sign::HitPoints) && talk.has(Sign::EachAfter);
                let is_rule = is_for_all
                    || talk.has_any(&[Sign::Initiative, Sign::RaceTo, Sign::TiesAgain, Sign::BeginEngaged]);
                is_rule || self.people.iter().any(|person| crate::people::mentions(&text, &person.names))
            }
        }
    }

    /// Each group of them that could be the fighters.
    pub fn rosters(&self) -> Vec<Vec<Member>> {
        let mut rosters = vec![(0..self.dice.len()).collect::<Vec<_>>()];
        let least = self.dice.iter().copied().max().unwrap_or(0).min(REGULAR);
        let (regulars, mut others): (Vec<usize>, Vec<usize>) =
            (0..self.dice.len()).partition(|&at| self.dice[at] >= least);
        others.sort_by_key(|&at| std::cmp::Reverse(self.dice[at]));
        let cores = (1..=regulars.len()).map(|count| &regulars[..count]).filter(|_| self.dice.len() <= FEW);
        for core in cores {
            for chosen in 0..1_usize << others.len().min(OCCASIONALS) {
                let extra = others
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| chosen >> at & 1 == 1)
                    .map(|(_, &other)| other);
                rosters.push(core.iter().copied().chain(extra).collect());
            }
        }
        rosters.iter_mut().for_each(|roster| roster.sort_unstable());
        rosters.sort();
        rosters.dedup();
        let pairs = rosters.into_iter().filter(|roster| roster.len() >= 2);
        pairs.map(|roster| roster.into_iter().map(Member).collect()).collect()
    }
}

/// Whether anyone rolls again. Among more than two, who are costly to read, that must be after someone else has rolled.
fn may_take_turns(rolling: &[&Roller], span: &Range<usize>) -> bool {
    rolling.iter().any(|roller| {
        let &[first, .., last] = roller.dice_in(span) else { return false };
        let rolls_between = |other: &&Roller| {
            other.person.id != roller.person.id && !other.dice_in(&(first..last + 1)).is_empty()
        };
        rolling.len() <= 2 || rolling.iter().any(rolls_between)
    })
}

/// The first roller and those who may fight with them: not those in duels of their own, nor a group that names only itself.
fn in_one_fight(company: &Company<'_>) -> Vec<usize> {
    let count = company.rollers.len();
    let partner_of =
        |one: usize| company.duel_of(one).filter(|duel| duel.has_contests(REGULAR)).map(|duel| duel.partner);
    let is_apart = |&one: &usize| {
        one > 0
            && count > 3
            && partner_of(one).is_some_and(|partner| partner > 0 && partner_of(partner) == Some(one))
    };
    let mut members: Vec<usize> = (0..count).filter(|one| !is_apart(one)).collect();
    if members.len() > FEW / 2 + 1 {
        let names = |one: usize, other: usize| {
            company.namings(one).iter().any(|naming| naming.named.contains(&other))
        };
        let mut linked = vec![0];
        let is_linked = |linked: &[usize], one: usize| {
            linked.iter().any(|&other| other != one && (names(one, other) || names(other, one)))
        };
        while let Some(&next) = members.iter().find(|&&one| !linked.contains(&one) && is_linked(&linked, one))
        {
            linked.push(next);
        }
        let rest: Vec<usize> = members.iter().copied().filter(|one| !linked.contains(one)).collect();
        let is_another_fight =
            linked.len() > 2 && rest.iter().filter(|&&one| is_linked(&rest, one)).count() > 2;
        members.retain(|one| !is_another_fight || linked.contains(one) || !is_linked(&rest, *one));
    }
    members.truncate(limits::NATURAL_FIGHTERS);
    members
}
