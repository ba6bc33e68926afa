//! What a Discord log shows of a fight beyond its posts, which is added to it once it has closed.

use std::collections::VecDeque;
use std::sync::Arc;

use super::characters::{Characters, Untied};
use crate::limits;
use crate::place::Place;
use crate::referee::{Caveat, Code, Doubt, Fight, Finding, Post};
use crate::remedy::Notice;

#[derive(Default)]
pub(super) struct Provisos {
    /// The latest edited messages, in order.
    edited: VecDeque<Place>,
    /// Likewise those that may be a bot's roll, and do not count.
    unread: VecDeque<Place>,
    pub characters: Characters,
}

fn keep_latest(places: &mut VecDeque<Place>, place: Place) {
    places.drain(..places.len().saturating_sub(limits::FIGHT_LINES));
    places.push_back(place);
}

impl Provisos {
    pub fn note_edited(&mut self, place: Place) {
        keep_latest(&mut self.edited, place);
    }

    pub fn note_unread_roll(&mut self, place: Place) {
        keep_latest(&mut self.unread, place);
    }

    /// Gives the questions that must be answered before the fight can be relied on.
    pub fn add_to(&self, fight: &mut Arc<Fight>) -> Vec<Untied> {
        let untied = self.characters.untied_in(fight);
        let posts = fight.lines.since(0).into_iter().filter(|post| !post.corrected);
        let mut caveats: Vec<_> =
            posts.filter_map(|post| Some((post.place.clone(), self.caveat(post)?))).collect();
        caveats.sort_by(|(one, _), (other, _)| one.cmp(other));
        let fight = Arc::make_mut(fight);
        fight.caveats = caveats;
        if !untied.is_empty() {
            // Any slip may be only the want of those dice.
            fight.findings = Default::default();
        }
        let asked = untied.iter().map(|untied| (untied.place.clone(), untied.notice()));
        let doubts = asked.chain(self.unread_roll_in(fight));
        let doubts = doubts.filter(|(place, _)| !fight.has_accepted(place));
        let doubts: Vec<_> =
            doubts.map(|(place, notice)| Doubt { place, notice, choices: Vec::new() }).collect();
        fight.doubts.splice(..0, doubts);
        untied
    }

    /// One that came before a slip, which it may well explain.
    fn unread_roll_in(&self, fight: &Fight) -> Option<(Place, Notice)> {
        let place = self.unread.get(self.unread.partition_point(|place| *place < fight.opened_at))?;
        let last = &fight.lines.last()?.place;
        let is_missed = |finding: &Finding| finding.code() == Code::MissingRoll || finding.place > *place;
        (place <= last && fight.findings.newest_first().any(is_missed)).then(|| {
            let notice = Notice::new(
                "It looks like a roll and could not be read, so the slips near it may be nobody's fault.",
            );
            (
                place.clone(),
                notice.fix("Teach its wording, or enter the roll after that line as a correction."),
            )
        })
    }

    fn caveat(&self, post: &Post) -> Option<Caveat> {
        if post.roll.as_ref().is_some_and(|(roll, _)| roll.dropped > 0) {
            return Some(Caveat::DroppedDice);
        }
        self.edited.binary_search(&post.place).is_ok().then_some(Caveat::Edited)
    }
}
