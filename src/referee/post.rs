//! A message with its author known and its moves parsed: what the referee hears.

use std::sync::Arc;

use compact_str::CompactString;

use super::Table;
use crate::chat::{Channel, Moment, Stamp};
use crate::notation::{Bracketed, Roll, Tag};
use crate::people::Person;
use crate::place::Place;
use crate::rules::{Source, WhichRoll};

#[derive(Debug, Clone)]
pub(crate) struct Post {
    /// For a continuation line, the line on which its message began.
    pub place: Place,
    pub at: Moment,
    pub stamp: Option<Stamp>,
    pub channel: Option<Arc<Channel>>,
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
    /// Whether its author says that the emote taken for their action was not theirs.
    pub disowns: bool,
    /// Whether a correction amended it or inserted it.
    pub corrected: bool,
    /// For a die that the moderator entered, the roll that it was asked for as.
    pub entered_for: Option<WhichRoll>,
    /// The table from this post on, if a correction added a boss to it here.
    pub table: Option<Arc<Table>>,
}

#[derive(Debug, Clone)]
pub(crate) enum Author {
    Person(Arc<Person>),
    /// The moderator who runs this program, through a correction.
    Operator,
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
            Author::Operator | Author::Nobody => None,
        }
    }

    /// For a line that rolls against someone, the name that it gives them.
    pub(crate) fn rolled_against(&self) -> Option<&str> {
        Some(&self.roll.as_ref()?.0.against.as_ref()?.name)
    }

    pub(crate) fn has_moves(&self) -> bool {
        self.roll.is_some() || !self.tags.is_empty()
    }

    /// Whether it is a roll line, or has a `(rolled N)` tag.
    pub(crate) fn has_die(&self) -> bool {
        self.roll.is_some() || self.tags.iter().any(|bracketed| matches!(bracketed.tag, Tag::Rolled(_)))
    }

    /// Whether it has an action's tag.
    pub(crate) fn acts(&self) -> bool {
        self.tags.iter().any(|bracketed| matches!(bracketed.tag, Tag::Act(..) | Tag::Prepare(..)))
    }

    /// Its channel, if that is a guild's, a team's or the like.
    pub(crate) fn group_channel(&self) -> Option<&str> {
        self.channel.as_ref().filter(|channel| !channel.is_open).map(|channel| channel.name.as_str())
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

/// The group channel that holds most of these posts, leaving out roll lines. A fight made of them is played there.
pub(crate) fn main_channel<'a>(posts: impl Iterator<Item = &'a Post> + Clone) -> Option<&'a str> {
    let channels = posts.filter(|post| post.roll.is_none()).map(Post::group_channel);
    let mut in_groups: Vec<&str> = channels.clone().flatten().collect();
    in_groups.sort_unstable();
    let most = in_groups.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?;
    (2 * most.len() > channels.count()).then_some(most[0])
}
