//! Tags and rolls, parsed with nom. Syntax only: names stay text, and nothing here judges a move.

mod brackets;
mod called;
mod directive;
mod lexicon;
mod names;
mod pool;
mod roll;
mod tag;
mod template;
mod wording;

pub(crate) use brackets::{Bracketed, Notation, read_post};
pub(crate) use called::{Called, called_dice};
pub(crate) use directive::{CallTag, Directive};
pub(crate) use lexicon::Lexicon;
pub(crate) use names::{sides, split_list};
pub(crate) use roll::{Against, Roll, Roller, Throw};
pub(crate) use tag::Tag;
pub(crate) use template::escape;
pub(crate) use wording::{Worded, Wording};

/// Begins a ruling that is pasted into the game, so that its numbers are not read back as anyone's dice.
pub(crate) const RELAYED: &str = "Ref> ";
