//! People in no fight whose rolls are remembered, in case one is about to start.

use std::sync::Arc;

use super::order::{Faces, is_tied};
use super::{Move, Post, Rolled, Table};
use crate::chat::Moment;
use crate::limits;
use crate::notation::{Bracketed, Tag, Throw};
use crate::people::{Person, PersonId};
use crate::place::Place;
use crate::rules::{RuleSet, Source};

/// How many of one person's lines are remembered.
const MEMORY: usize = 24;

#[derive(Debug, Clone)]
pub(crate) struct Remembered {
    pub post: Arc<Post>,
    /// A single die of the rule set's kind, if the line held one.
    pub roll: Option<Rolled>,
}

impl Remembered {
    pub(super) fn is_action(&self) -> bool {
        self.post.tags.iter().any(Bracketed::spends_turn)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Bystander {
    pub person: Arc<Person>,
    /// Oldest first.
    pub lines: Vec<Remembered>,
}

impl Bystander {
    pub(crate) fn last_roll(&self) -> Option<&Remembered> {
        self.lines.iter().rfind(|line| line.roll.is_some())
    }

    /// The level and the sheet that they last gave.
    pub(super) fn introduction(&self) -> Vec<Move> {
        let tags = self.lines.iter().rev().flat_map(|line| &line.post.tags).map(|bracketed| &bracketed.tag);
        let level = tags
            .clone()
            .find_map(|tag| if let Tag::Level(level) = tag { Some(Move::Level(*level)) } else { None });
        let sheet = tags.clone().find_map(|tag| {
            if let Tag::Sheet(sheet, level) = tag { Some(Move::Sheet(sheet.clone(), *level)) } else { None }
        });
        level.into_iter().chain(sheet).collect()
    }

    pub(super) fn has_die_for(&self, throw: Throw) -> bool {
        self.introduction().iter().any(
            |did| matches!(did, Move::Sheet(sheet, _) if sheet.die.is_some_and(|die| throw.is_of_die(die))),
        )
    }

    /// Their first action that named nobody, if it came after a roll.
    pub(super) fn first_action(&self) -> Option<&Place> {
        let after_rolling = self.lines.iter().skip_while(|line| line.roll.is_none());
        after_rolling.filter(|line| line.is_action()).map(|line| &line.post.place).next()
    }

    /// Whether they have said something in character since they last rolled.
    pub(super) fn has_posted(&self) -> bool {
        self.lines.iter().rev().take_while(|line| line.roll.is_none()).any(|line| line.post.prose)
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Bystanders {
    /// The one heard longest ago comes first.
    people: Arc<Vec<Arc<Bystander>>>,
}

impl Bystanders {
    pub(crate) fn get(&self, person: &Person) -> Option<&Bystander> {
        self.people.iter().find(|bystander| bystander.person.id == person.id).map(Arc::as_ref)
    }

    pub(crate) fn rollers(&self) -> impl Iterator<Item = &Bystander> + Clone {
        self.people.iter().map(Arc::as_ref).filter(|bystander| bystander.last_roll().is_some())
    }

    /// Keeps a line, if it is a roll, a level or a sheet, or from someone who has given one.
    pub(super) fn hear(&mut self, person: &Arc<Person>, post: &Arc<Post>, table: &Table) {
        let typed = post.tags.iter().find_map(|tag| match tag.tag {
            Tag::Rolled(face) => Some((Throw::bare(face), Source::Typed)),
            _ => None,
        });
        let stated = post
            .roll
            .as_ref()
            .filter(|(roll, _)| roll.against.is_none())
            .map(|(roll, source)| (roll.throw, *source));
        let counts = |(throw, source): &(Throw, Source)| {
            (table.plays_with(*throw) || self.get(person).is_some_and(|known| known.has_die_for(*throw)))
                && (table.rules.typed_rolls || *source != Source::Typed)
        };
        let roll =
            stated.or(typed).filter(counts).map(|(throw, source)| Rolled { throw, against: None, source });
        let line = Remembered { post: post.clone(), roll };
        let matters =
            roll.is_some() || post.tags.iter().any(|tag| matches!(tag.tag, Tag::Level(_) | Tag::Sheet(..)));
        if matters || ((post.prose || post.has_moves()) && self.get(person).is_some()) {
            self.keep(person, line);
        }
    }

    /// Keeps a post, whether or not its author has rolled.
    pub(super) fn note(&mut self, person: &Arc<Person>, post: &Arc<Post>) {
        self.keep(person, Remembered { post: post.clone(), roll: None });
    }

    fn keep(&mut self, person: &Arc<Person>, line: Remembered) {
        let people = Arc::make_mut(&mut self.people);
        let known =
            people.iter().position(|bystander| bystander.person.id == person.id).map(|at| people.remove(at));
        let mut lines = known.map(|bystander| Arc::unwrap_or_clone(bystander).lines).unwrap_or_default();
        if lines.len() >= MEMORY {
            lines.remove(
                lines.iter().position(|line| line.roll.is_none() && !line.post.has_moves()).unwrap_or(0),
            );
        }
        lines.push(line);
        if people.len() >= limits::ROLLERS {
            people.remove(0);
        }
        people.push(Arc::new(Bystander { person: person.clone(), lines }));
    }

    pub(super) fn forget(&mut self, gone: impl Fn(&Person) -> bool) {
        if self.people.iter().any(|bystander| gone(&bystander.person)) {
            Arc::make_mut(&mut self.people).retain(|bystander| !gone(&bystander.person));
        }
    }

    pub(super) fn expire(&mut self, now: Moment, rules: &RuleSet) {
        let stale = |line: &Remembered| now.seconds_since(line.post.at) > rules.seconds.rolls;
        if self.people.iter().any(|bystander| bystander.lines.first().is_some_and(stale)) {
            let people = Arc::make_mut(&mut self.people);
            people
                .iter_mut()
                .for_each(|bystander| Arc::make_mut(bystander).lines.retain(|line| !stale(line)));
            people.retain(|bystander| match rules.has_phases() {
                true => !bystander.lines.is_empty(),
                false => bystander.last_roll().is_some() || !bystander.introduction().is_empty(),
            });
        }
    }

    /// Each person's latest roll before `until`, with its tie-breaks.
    pub(crate) fn initiative(&self, until: &Place) -> Vec<(PersonId, Vec<&Remembered>)> {
        let rollers: Vec<&Bystander> = self.rollers().collect();
        let mut rolls: Vec<(usize, &Remembered, i32)> = Vec::new();
        for (at, bystander) in rollers.iter().enumerate() {
            let until = bystander.first_action().map_or(until, |action| action.min(until));
            let early = bystander.lines.iter().filter(|line| line.post.place < *until);
            rolls.extend(early.filter_map(|line| Some((at, line, line.roll?.throw.face))));
        }
        rolls.sort_by_key(|(_, line, _)| &line.post.place);
        let mut faces = vec![Faces::new(); rollers.len()];
        let mut lines: Vec<_> = rollers.iter().map(|bystander| (bystander.person.id, Vec::new())).collect();
        for (at, line, face) in rolls {
            if !is_tied(at, &faces) {
                faces[at].clear();
                lines[at].1.clear();
            }
            faces[at].push(face);
            lines[at].1.push(line);
        }
        lines
    }
}
