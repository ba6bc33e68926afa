//! Who rolls dice in the kept posts, and when.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bout::LEAD_IN;
use super::habit::OFTEN;
use super::heard::{DieSource, Heard};
use super::scene::Scene;
use super::text::{Sign, Signs};
use crate::people::{Fit, Folded, Person, PersonId, matches};
use crate::referee::Table;

/// How many posts may go by without a die before someone has stopped rolling.
pub(super) const LULL: usize = 200;
/// How many of one person's dice are looked at to see whom they roll with.
const MOST_DICE: usize = 60;
/// How many dice show that someone rolls for a game of chance.
const THROWS: usize = 8;

pub(super) struct Roller {
    pub person: Arc<Person>,
    /// The posts that hold their dice, in order. A line that rolls against them holds one too.
    pub dice: Vec<usize>,
    /// Those that another thread has taken.
    pub spent: Vec<usize>,
    /// All of their posts.
    pub posts: Vec<usize>,
}

/// Everyone who has rolled one table's dice.
pub(super) struct Rollers {
    pub table: Arc<Table>,
    pub all: Vec<Roller>,
    by_id: FxHashMap<PersonId, usize>,
}

impl Rollers {
    pub fn new(scene: &Scene<'_>, table: &Arc<Table>, free: &[bool]) -> Self {
        let mut rollers = Self { table: table.clone(), all: Vec::new(), by_id: FxHashMap::default() };
        for (at, heard) in
            scene.posts.iter().enumerate().filter(|&(at, heard)| free[at] && heard.dice(table).is_some())
        {
            let other = heard.post.rolled_against().and_then(|name| person_named(scene.posts, name, at));
            for person in heard.post.person().into_iter().chain(other) {
                let index = *rollers.by_id.entry(person.id).or_insert(rollers.all.len());
                if index == rollers.all.len() {
                    rollers.all.push(Roller {
                        person: person.clone(),
                        dice: Vec::new(),
                        spent: Vec::new(),
                        posts: Vec::new(),
                    });
                }
                rollers.all[index].person = person.clone();
                rollers.all[index].dice.push(at);
            }
        }
        for (at, heard) in scene.posts.iter().enumerate().filter(|&(at, _)| free[at]) {
            if let Some(index) = rollers.index_of(heard) {
                rollers.all[index].posts.push(at);
            }
        }
        rollers
    }

    pub fn keep_only(&mut self, free: &[bool]) {
        for roller in &mut self.all {
            roller.spent.extend(roller.dice.extract_if(.., |at| !free[*at]));
            roller.spent.sort_unstable();
            roller.posts.retain(|&at| free[at]);
        }
    }

    pub fn index_of(&self, heard: &Heard) -> Option<usize> {
        self.by_id.get(&heard.author()?).copied()
    }
}

impl Roller {
    pub fn dice_in(&self, span: &Range<usize>) -> &[usize] {
        within(&self.dice, span)
    }

    /// Whether they roll often in `span`, in whichever thread. One who calls "Ann 4" may only be keeping score.
    pub fn is_busy_in(&self, scene: &Scene<'_>, table: &Table, span: &Range<usize>) -> bool {
        self.sure_dice(scene, table, span, DieSource::Told) + within(&self.spent, span).len() >= OFTEN
    }

    pub fn posts_in(&self, span: &Range<usize>) -> &[usize] {
        within(&self.posts, span)
    }

    /// From `start` to just past the last die that they roll without a long break.
    pub fn spell_from(&self, scene: &Scene<'_>, start: usize) -> Range<usize> {
        let idle = scene.rules().seconds.idle;
        let goes_on = |pair: &&[usize]| {
            let waited = scene.posts[pair[1]].post.at.seconds_since(scene.posts[pair[0]].post.at);
            pair[1] - pair[0] <= LULL && waited < idle
        };
        let dice = self.dice_in(&(start..usize::MAX));
        start..dice.windows(2).take(MOST_DICE).take_while(goes_on).last().map_or(start, |pair| pair[1]) + 1
    }

    /// Whether they only ever throw for themselves. A fighter also rolls in answer to others, or speaks of fighting.
    pub fn plays_for_luck(&self, scene: &Scene<'_>, start: usize) -> bool {
        let from = self.dice.partition_point(|&at| at < start).min(self.dice.len().saturating_sub(THROWS));
        let dice = &self.dice[from..self.dice.len().min(from + THROWS)];
        let post_before = |&at: &usize| self.posts_in(&(0..at)).last().map(|&post| &scene.posts[post]);
        let is_throw = |at: &usize| {
            scene.posts[*at].post.roll.as_ref().is_some_and(|(roll, _)| roll.against.is_none())
                && post_before(at)
                    .is_none_or(|heard| heard.post.prose && !heard.post.has_moves() && heard.post.emote)
        };
        if !dice.iter().all(is_throw) || self.posts.len() == self.dice.len() {
            return false;
        }
        let rules = scene.rules();
        let span = start.saturating_sub(LEAD_IN)..dice.last().map_or(start, |&last| last);
        let signs: Signs =
            self.posts_in(&span).iter().map(|&at| scene.posts[at].words(rules).signs).collect();
        let is_agreed = || scene.talk(span.start..start).speaks_of_a_fight();
        let is_wagered =
            || scene.posts[span.start..start].iter().any(|heard| heard.words(rules).signs.has(Sign::Wager));
        let is_peaceful = !signs.has(Sign::Violence) && dice.len() == THROWS;
        (signs.has(Sign::Wager) || is_peaceful || is_wagered()) && !is_agreed()
    }

    /// How many of their dice in `span` are plainly dice. Among people who roll the game's, a number in chat is none.
    pub fn sure_dice(
        &self,
        scene: &Scene<'_>,
        table: &Table,
        span: &Range<usize>,
        least: DieSource,
    ) -> usize {
        let is_sure = |&&at: &&usize| scene.posts[at].dice(table).is_some_and(|dice| dice <= least);
        self.dice_in(span).iter().filter(is_sure).count()
    }
}

fn within<'a>(posts: &'a [usize], span: &Range<usize>) -> &'a [usize] {
    let from = posts.partition_point(|&at| at < span.start);
    &posts[from..posts.partition_point(|&at| at < span.end).max(from)]
}

/// The one person heard near the post `at` whom a dice line's name fits.
fn person_named<'a>(posts: &'a [Heard], name: &str, at: usize) -> Option<&'a Arc<Person>> {
    let near = &posts[at.saturating_sub(LEAD_IN)..posts.len().min(at + LEAD_IN)];
    let people = near.iter().filter_map(|heard| heard.post.person()).map(|person| (person, &person.names));
    let found: Vec<_> = matches(&Folded::new(name), people, Fit::Words).collect();
    found.last().copied().filter(|last| found.iter().all(|other| other.id == last.id))
}
