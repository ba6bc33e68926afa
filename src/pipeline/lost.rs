//! Lines that were not read though they seem to hold a move. Only those in a fight's stretch are worth a warning.

use std::collections::VecDeque;

use crate::chat::{Grammar, PassedOver};
use crate::notation::{Lexicon, Tag, read_post};
use crate::place::Place;
use crate::referee::Fight;

/// How many are kept while it is not known whether a fight was under way.
const KEPT: usize = 1_000;
/// How many emotes by nobody known are kept.
const EMOTES: usize = 30;

/// Those that came while no fight was known to be running. An untagged fight is found only afterwards.
#[derive(Default)]
pub(super) struct Undecided(VecDeque<Place>);

impl Undecided {
    pub fn add(&mut self, place: Place) {
        if self.0.len() >= KEPT {
            self.0.pop_front();
        }
        self.0.push_back(place);
    }

    /// Takes out those between a fight's first line and its last.
    pub fn take_within(&mut self, fight: &Fight) -> Vec<Place> {
        let last = fight.lines.last().map_or(&fight.opened_at, |post| &post.place);
        let from = self.0.partition_point(|place| *place < fight.opened_at);
        self.0.drain(from..self.0.partition_point(|place| place <= last).max(from)).collect()
    }
}

/// The latest emotes by nobody known.
#[derive(Default)]
pub(super) struct Authorless(VecDeque<(Place, String)>);

impl Authorless {
    pub fn add(&mut self, place: Place, emote: String) {
        if self.0.len() >= EMOTES {
            self.0.pop_front();
        }
        self.0.push_back((place, emote));
    }

    /// Takes out the latest that begins with this name.
    pub fn take_by(&mut self, name: &str) -> Option<Place> {
        let is_theirs =
            |emote: &str| emote.strip_prefix(name).is_some_and(|rest| rest.starts_with([' ', '\'', ',']));
        let at = self.0.iter().rposition(|(_, emote)| is_theirs(emote))?;
        self.0.remove(at).map(|(place, _)| place)
    }
}

/// Whether a line passed over for this reason could be a fighter's. A private message is never looked into.
pub(super) fn could_be_a_move(why: PassedOver) -> bool {
    matches!(
        why,
        PassedOver::OtherChannel | PassedOver::Unstamped | PassedOver::Unrecognised | PassedOver::Noise
    )
}

/// A first test on a whole line, which is cheaper than taking its words from it.
pub(super) fn may_hold_a_move(line: &str, grammar: &Grammar, lexicon: &Lexicon) -> bool {
    grammar.has_dice_word(line) || !read_post(line, lexicon).tags.is_empty()
}

/// The game's own text is full of numbers and brackets, so there only a tag that ends the line counts.
pub(super) fn holds_a_move(words: &str, why: PassedOver, grammar: &Grammar, lexicon: &Lexicon) -> bool {
    let tags = read_post(words, lexicon).tags;
    let mut tags = tags.iter().filter(|bracketed| !matches!(bracketed.tag, Tag::Garbled(_)));
    match why {
        PassedOver::Noise => tags.any(|bracketed| words.ends_with(&format!("({})", bracketed.words))),
        _ => tags.next().is_some() || (grammar.has_dice_word(words) && grammar.looks_like_roll(words)),
    }
}
