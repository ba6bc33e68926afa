//! A message with its author known and its moves parsed: what the referee hears.

use std::sync::Arc;

use compact_str::CompactString;

use super::Table;
use crate::chat::{Moment, Stamp};
use crate::notation::{Bracketed, Roll};
use crate::people::Person;
use crate::place::Place;
use crate::rules::Source;

#[derive(Debug, Clone)]
pub(crate) struct Post {
    /// For a continuation line, the line on which its message began.
    pub place: Place,
    pub at: Moment,
    pub stamp: Option<Stamp>,
    /// For a roll line, whoever it says rolled.
    pub author: Author,
    /// The name that the line was said under, which for a roll may be a dice object's.
    pub speaker: CompactString,
    pub text: String,
    pub emote: bool,
    pub tags: Vec<Bracketed>,
    pub roll: Option<(Roll, Source)>,
    /// Whether it says anything outside tags and double brackets.
    pub prose: bool,
    pub forgery: Option<Forgery>,
    /// Whether a correction amended it or inserted it.
    pub corrected: bool,
    /// The table from this post on, if a correction added a boss to it here.
    pub table: Option<Arc<Table>>,
}

#[derive(Debug, Clone)]
pub(crate) enum Author {
    Person(Arc<Person>),
    /// The moderator who runs this program, through a correction.
    Desk,
    /// The game, or an emote whose name nobody is known by.
    Nobody,
}

/// Why a line may not be its author's.
#[derive(Debug, Clone)]
pub(crate) enum Forgery {
    /// The emote could as well be from this person, whose name is the start of the author's.
    CouldBe(Arc<Person>),
    /// A roll announced by someone who is neither the roller, the game nor a known dice object.
    Hearsay,
}

impl Post {
    pub(crate) fn person(&self) -> Option<&Arc<Person>> {
        match &self.author {
            Author::Person(person) => Some(person),
            Author::Desk | Author::Nobody => None,
        }
    }

    pub(crate) fn has_moves(&self) -> bool {
        self.roll.is_some() || !self.tags.is_empty()
    }

    /// The line as a report quotes it.
    pub(crate) fn quote(&self) -> String {
        match (self.speaker.is_empty(), self.emote) {
            (true, _) => self.text.clone(),
            (_, true) if self.text.starts_with(['\'', ',']) => format!("{}{}", self.speaker, self.text),
            (_, true) => format!("{} {}", self.speaker, self.text),
            (_, false) => format!("{}: {}", self.speaker, self.text),
        }
    }
}
