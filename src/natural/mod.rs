//! Free text becomes guessed moves, for tables that use no tags or their own.
//!
//! The referee hears every post as it is written. Where that leaves dice unexplained, the posts are read again:
//! many readings of the fight are tried on copies of it, and the one that explains most takes the first one's place.
//! An event is not read again: a game master's words open its phases as they are heard.

mod aftermath;
mod agreed;
mod bout;
mod cost;
mod habit;
mod heard;
mod levels;
mod line;
mod lost_place;
mod numbering;
mod pairs;
mod phases;
mod rollers;
mod scene;
mod search;
mod sides;
mod text;
mod thread;
mod unused_dice;

use std::sync::{Arc, OnceLock};

use heard::Heard;
use numbering::Numbering;
use scene::{Scene, Verdict};
use search::Progress;
use text::{FaceFit, SIGNS, Sign, Vocabulary, Words};

use crate::chat::Moment;
use crate::limits;
use crate::people::People;
use crate::referee::{Fight, Post, Referee, Table};
use crate::rules::{RuleSet, only};

/// The fewest posts between two attempts to settle what is kept, unless the log's time passes.
const SETTLE_EVERY: usize = 256;

/// Whether a player says that something was not their doing.
pub(crate) fn disowns(text: &str) -> bool {
    Words::new(text, false, &SIGNS).signs.has(Sign::Disown)
}

/// The one face that a post gives in its own words.
pub(crate) fn face_in(post: &Post, rules: &RuleSet) -> Option<i32> {
    let numbers = text::numbers(&Words::new(&post.text, post.emote, &Vocabulary::of(rules)), &[], rules);
    let faces = numbers
        .into_iter()
        .filter(|number| number.as_face >= FaceFit::Bare && heard::is_likely_face(number.value, rules));
    only(faces.filter(|_| post.roll.is_none())).map(|number| number.value)
}

/// Whether a text has a number that its words do not make something else, as "2 min" and "7 left" do.
pub(crate) fn may_give_a_face(text: &str, rules: &RuleSet) -> bool {
    let numbers = text::numbers(&Words::new(text, false, &SIGNS), &[], rules);
    numbers.iter().any(|number| number.as_face > FaceFit::Against)
}

pub(crate) struct Interpreter {
    referee: Referee,
    /// The posts that a reading could still go back to.
    posts: Vec<Heard>,
    /// How much text they hold, apart from any that was left when they last went past a limit.
    bytes: usize,
    heard: u64,
    /// Made when a post is first taken apart, which a tagged log may never need.
    vocabulary: Arc<OnceLock<Vocabulary>>,
    numbering: Numbering,
    /// How many posts were kept at the last settling, and its time.
    settled: (usize, Moment),
    /// The readings of `posts`, once someone has asked for them.
    verdicts: OnceLock<Vec<Verdict>>,
    progress: Progress,
    /// Whether any stood when they were last worked out.
    was_guessing: bool,
}

impl Interpreter {
    /// Its fights are numbered on from `opened`.
    pub(crate) fn new(table: Arc<Table>, opened: u64) -> Self {
        Self {
            referee: Referee::new(table, opened),
            posts: Vec::new(),
            bytes: 0,
            heard: 0,
            vocabulary: Arc::default(),
            numbering: Numbering::new(opened),
            settled: (0, Moment(0)),
            verdicts: OnceLock::new(),
            progress: Progress::default(),
            was_guessing: false,
        }
    }

    /// The referee who takes every post as it is written.
    pub(crate) fn referee(&self) -> &Referee {
        &self.referee
    }

    /// The number of the latest fight that is sure to stand.
    pub(crate) fn opened(&self) -> u64 {
        if self.rereads() { self.numbering.numbered() } else { self.referee.opened() }
    }

    /// Gives the fights that nothing can change any more.
    pub(crate) fn hear(&mut self, post: &Arc<Post>, people: &People) -> Vec<Arc<Fight>> {
        self.referee.advance(post.at);
        self.referee.hear(post, people);
        if self.referee.table.rules.natural && self.referee.table.rules.has_phases() {
            phases::hear(&mut self.referee, post);
        }
        if !self.rereads() {
            return self.referee.take_closed();
        }
        if let Some(verdicts) = self.verdicts.take() {
            self.was_guessing = verdicts.iter().any(|verdict| verdict.fight.is_some());
        }
        self.heard += 1;
        self.numbering.follow(&mut self.referee, self.heard);
        self.posts.push(Heard::new(self.heard, post, &self.referee, &self.vocabulary));
        self.bytes += post.text.len();
        // What is kept is read again each time, so the waits grow with it.
        let (kept, then) = self.settled;
        let since = self.posts.len() - kept;
        let has_waited = post.at.seconds_since(then) > 2 * self.referee.table.rules.seconds.reopen;
        if since >= kept.max(SETTLE_EVERY)
            || (has_waited && 2 * since >= kept)
            || self.bytes >= limits::NATURAL_BYTES
        {
            return self.settle(people, false);
        }
        Vec::new()
    }

    pub(crate) fn finish(&mut self, people: &People) -> Vec<Arc<Fight>> {
        self.referee.finish();
        if !self.rereads() {
            return self.referee.take_closed();
        }
        self.numbering.follow(&mut self.referee, self.heard);
        self.settle(people, true)
    }

    /// The best reading of the fights that can still change.
    pub(crate) fn fights(&self, people: &People) -> Vec<Arc<Fight>> {
        if !self.rereads() {
            return self.referee.fights().to_vec();
        }
        self.numbering
            .view(&self.referee, self.verdicts.get_or_init(|| self.read(people, false, Some(&self.progress))))
    }

    /// The fights as written, unless it is likely that a second reading would differ.
    pub(crate) fn at_a_glance(&self) -> Option<Vec<Arc<Fight>>> {
        if !self.rereads() {
            return Some(self.referee.fights().to_vec());
        }
        let is_plain = !self.was_guessing
            && !self.referee.fights().iter().any(|fight| scene::may_be_read_otherwise(fight));
        is_plain.then(|| self.numbering.view(&self.referee, &[]))
    }

    /// An event has no turn order to find a fight by, so its posts are not read again.
    fn rereads(&self) -> bool {
        self.referee.table.rules.natural && !self.referee.table.rules.has_phases()
    }

    fn read(&self, people: &People, log_has_ended: bool, progress: Option<&Progress>) -> Vec<Verdict> {
        let written = self.numbering.open_to_reading(&self.referee);
        Scene { posts: &self.posts, referee: &self.referee, people, log_has_ended, progress }.read(&written)
    }

    fn settle(&mut self, people: &People, log_has_ended: bool) -> Vec<Arc<Fight>> {
        let Some(now) = self.posts.last().map(|heard| heard.post.at) else {
            return self.numbering.settle(&mut self.referee, Vec::new());
        };
        let is_full = self.posts.len() >= limits::NATURAL_POSTS || self.bytes >= limits::NATURAL_BYTES;
        let verdicts = self.read(people, log_has_ended || is_full, None);
        let pending = verdicts.iter().filter(|verdict| !verdict.is_final);
        self.was_guessing = pending.clone().any(|verdict| verdict.fight.is_some());
        let needed = pending.map(|verdict| verdict.serial).min();
        for verdict in verdicts.iter().filter(|verdict| verdict.is_final) {
            verdict.posts.iter().for_each(|&at| self.posts[at].is_spent = true);
        }
        let closed = self.numbering.settle(&mut self.referee, verdicts);
        let needed = needed.into_iter().chain(self.numbering.earliest_open()).min().filter(|_| !is_full);
        let needed = needed
            .map_or(self.posts.len(), |serial| self.posts.partition_point(|heard| heard.serial < serial));
        let recent = self.referee.table.rules.seconds.rolls;
        let is_fresh =
            |heard: &&Heard| now.seconds_since(heard.post.at) <= recent || needed < self.posts.len();
        let lead_in = self.posts[..needed].iter().rev().take(2 * bout::LEAD_IN).take_while(is_fresh).count();
        let freed: usize = self.posts.drain(..needed - lead_in).map(|heard| heard.post.text.len()).sum();
        self.bytes = if is_full { 0 } else { self.bytes.saturating_sub(freed) };
        self.progress.forget_before(self.posts.first().map_or(u64::MAX, |heard| heard.serial));
        self.settled = (self.posts.len(), now);
        self.verdicts.take();
        closed
    }
}
