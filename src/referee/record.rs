//! What a fight leaves behind: rulings, guesses and doubts.

use std::sync::Arc;

use super::Finding;
use crate::place::Place;
use crate::remedy::Notice;
use crate::rules::{Board, Ruling, Seat, Side};

/// A ruling, with where it came from.
#[derive(Debug, Clone)]
pub(crate) struct Ruled {
    pub ruling: Ruling,
    /// The line that completed it.
    pub place: Place,
    /// The post that declared its action.
    pub post: Option<Place>,
    /// Counts every fighter's turn from 1, and is 0 before the first.
    pub turn: u32,
    /// What was read into untagged lines to reach it.
    pub guesses: Vec<Arc<Guess>>,
    /// Lines whose dice it threw away.
    pub struck: Vec<Place>,
    /// Who is up, if this ruling moved the turn on.
    pub next: Option<Seat>,
    pub before: Arc<Board>,
    pub after: Arc<Board>,
    /// Whether the rule set gave it, rather than the referee.
    pub(super) by_rules: bool,
}

impl Ruled {
    /// Whether the two would be told alike.
    pub(crate) fn is_told_as(&self, other: &Self) -> bool {
        (&self.ruling, &self.place, &self.guesses, &self.struck, self.next)
            == (&other.ruling, &other.place, &other.guesses, &other.struck, other.next)
    }
}

/// One line of a fight's record.
#[derive(Clone, Copy)]
pub(crate) enum Entry<'a> {
    Ruling(&'a Ruled),
    Finding(&'a Finding),
}

/// Merges the two, and keeps each in its own order.
pub(crate) fn in_line_order<'a>(rulings: Vec<&'a Ruled>, findings: Vec<&'a Finding>) -> Vec<Entry<'a>> {
    let mut findings = findings.into_iter().peekable();
    let mut entries = Vec::new();
    for ruled in rulings {
        entries.extend(
            std::iter::from_fn(|| findings.next_if(|finding| finding.place <= ruled.place))
                .map(Entry::Finding),
        );
        entries.push(Entry::Ruling(ruled));
    }
    entries.extend(findings.map(Entry::Finding));
    entries
}

/// A move that no exact tag stated.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Guess {
    pub place: Place,
    /// The players' words that it rests on.
    pub words: String,
    /// The tag that would have said it, or words where there is none.
    pub reading: String,
    pub kind: GuessKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum GuessKind {
    /// An action that the rules for untagged posts called for, with no weighing of the evidence.
    Inferred,
    /// A tag that the line's own poster could have given.
    OwnTag,
    /// What only a moderator could have said, or no tag could.
    Other,
}

impl Guess {
    pub(crate) fn is_inferred(&self) -> bool {
        self.kind == GuessKind::Inferred
    }

    pub(crate) fn is_fighters_tag(&self) -> bool {
        self.kind != GuessKind::Other
    }

    /// As much of a post as is worth quoting.
    pub(crate) fn excerpt(text: &str) -> String {
        const LETTERS: usize = 60;
        match (text.len() > LETTERS).then(|| text.char_indices().nth(LETTERS)).flatten() {
            Some((end, _)) => {
                format!("{}...", text[..end].rsplit_once(' ').map_or(&text[..end], |(words, _)| words))
            }
            None => text.to_owned(),
        }
    }
}

/// What a ruling that rests on a line should say of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Caveat {
    /// The log has only its last wording.
    Edited,
    /// More dice were thrown than count.
    DroppedDice,
}

/// A reason not to rely on a fight's result.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Doubt {
    /// Where the thread was lost.
    pub place: Place,
    pub notice: Notice,
    /// The answers to it, where it is a question.
    pub choices: Vec<Settlement>,
}

/// One answer to a doubt: a correction, and the result that follows from it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Settlement {
    pub text: String,
    pub place: Place,
    pub how: Settling,
    pub outcome: Outcome,
    pub winners: Vec<String>,
    /// As in "Ann 2, Bob 0".
    pub hit_points: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Settling {
    Void,
    /// With what the line is to be read as.
    Amend(String),
    /// With the tag that accepts the reading. The line stays as it is.
    Accept(String),
}

impl Settling {
    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::Void => None,
            Self::Amend(text) | Self::Accept(text) => Some(text),
        }
    }
}

impl Doubt {
    pub(crate) fn new(place: &Place, notice: Notice) -> Self {
        Self { place: place.clone(), notice, choices: Vec::new() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Outcome {
    Won(Side),
    Draw,
    Unfinished,
}

impl Outcome {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Won(_) => "won",
            Self::Draw => "draw",
            Self::Unfinished => "unfinished",
        }
    }
}
