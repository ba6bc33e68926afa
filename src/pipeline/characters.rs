//! Characters whose dice seem to be rolled under another name, which only the moderator can confirm.

use std::collections::BTreeMap;

use compact_str::CompactString;
use rustc_hash::FxHashSet;

use crate::chat::is_request;
use crate::limits;
use crate::place::Place;
use crate::referee::{Fight, Post, Referee};
use crate::remedy::{Notice, Remedy};

/// How often someone's roll must follow a character's post to be worth asking about, outside a tagged fight.
const HABIT: u32 = 2;

#[derive(Default)]
pub(super) struct Characters {
    /// Those who have never rolled.
    diceless: BTreeMap<CompactString, Character>,
    rollers: FxHashSet<CompactString>,
    talkers: FxHashSet<CompactString>,
    /// Whoever of the diceless has posted last, if no roll has come since.
    latest: Option<CompactString>,
}

#[derive(Default)]
struct Character {
    /// Whose roll came next after a post of theirs.
    followers: Vec<Follower>,
    has_acted: bool,
}

struct Follower {
    name: CompactString,
    times: u32,
    first: Place,
}

/// Whether the rolls of `roller`, from `place` on, are the character's.
#[derive(Debug, Clone)]
pub(crate) struct Untied {
    pub character: String,
    pub roller: String,
    pub place: Place,
}

impl Untied {
    pub(crate) fn notice(&self) -> Notice {
        let Self { character, roller, place } = self;
        Notice::new(format!(
            "Who rolls for {character}? They post and never roll, and {roller}'s rolls follow their posts, as on line {}.",
            place.line
        ))
        .fix(Remedy::TieCharacter { character: character.clone(), roller: roller.clone() })
    }
}

impl Characters {
    /// Takes the name of an author whom a dice bot may know by another.
    pub fn expect(&mut self, name: CompactString) {
        if self.diceless.len().max(self.rollers.len()).max(self.talkers.len()) >= limits::PEOPLE {
            *self = Self::default();
        }
        if !self.rollers.contains(&name) {
            self.diceless.entry(name).or_default();
        }
    }

    pub fn hear(&mut self, post: &Post, referee: &Referee) {
        let Some(person) = post.person() else { return };
        let note = |names: &mut FxHashSet<CompactString>| {
            if names.len() < limits::PEOPLE {
                names.insert(person.name.clone());
            }
        };
        if post.has_die() {
            note(&mut self.rollers);
            self.diceless.remove(&person.name);
            let character = self.latest.take().and_then(|name| self.diceless.get_mut(&name));
            // Whoever has posted an action is a fighter in their own right.
            let is_fighter = || referee.fight_of(person).is_some() && self.talkers.contains(&person.name);
            if let Some(character) = character.filter(|_| post.roll.is_some() && !is_fighter()) {
                character.follow(&person.name, &post.place);
            }
        } else if !is_request(&post.text) {
            note(&mut self.talkers);
            if let Some(character) = self.diceless.get_mut(&person.name) {
                character.has_acted |= post.acts();
                self.latest = Some(person.name.clone());
            }
        }
    }

    /// Those that leave a fighter with no dice, or with nothing but dice.
    pub fn untied_in(&self, fight: &Fight) -> Vec<Untied> {
        let seats = |name: &str| {
            fight.entrants().any(|(_, entrant)| {
                entrant.name == name || entrant.person.as_ref().is_some_and(|person| person.name == name)
            })
        };
        let has_line = |name: &str| {
            fight
                .lines
                .newest_first()
                .any(|post| post.acts() && post.person().is_some_and(|person| person.name == name))
        };
        let matters = |name: &str, character: &Character, roller: &Follower| match seats(&roller.name) {
            true => !seats(name) && self.is_likely(character, roller),
            false => seats(name) || (character.has_acted && has_line(name)),
        };
        self.untied(matters)
    }

    /// Those that may be why a fight was not found.
    pub fn untied_at_large(&self) -> Vec<Untied> {
        self.untied(|_, character, roller| self.is_likely(character, roller))
    }

    fn is_likely(&self, character: &Character, roller: &Follower) -> bool {
        roller.times >= HABIT && (character.has_acted || !self.talkers.contains(&roller.name))
    }

    fn untied(&self, matters: impl Fn(&str, &Character, &Follower) -> bool) -> Vec<Untied> {
        let ask = |(name, character): (&CompactString, &Character)| {
            let roller = character.followers.iter().rev().max_by_key(|follower| follower.times)?;
            matters(name, character, roller).then(|| Untied {
                character: name.to_string(),
                roller: roller.name.to_string(),
                place: roller.first.clone(),
            })
        };
        self.diceless.iter().filter_map(ask).collect()
    }
}

impl Character {
    fn follow(&mut self, name: &CompactString, place: &Place) {
        match self.followers.iter().position(|follower| follower.name == *name) {
            Some(at) => self.followers[at].times = self.followers[at].times.saturating_add(1),
            None if self.followers.len() < limits::NATURAL_FIGHTERS => {
                self.followers.push(Follower { name: name.clone(), times: 1, first: place.clone() });
            }
            None => {}
        }
    }
}
