//! What one post seems to say, before any fight is known: its words, the actions that they suggest, and its numbers.

mod cues;
mod nicknames;
mod numbers;
mod vocabulary;
mod words;

pub(super) use cues::{ActionCue, Loudness, action_cues};
pub(super) use nicknames::Nicknames;
pub(super) use numbers::{Claim, FaceFit, Number, Whose, numbers, owner_of};
pub(super) use vocabulary::{SIGNS, Sign, Signs, Vocabulary};
pub(super) use words::{Register, Token, Word, Words};

/// One of the people in a bout, by their place among its members.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Member(pub usize);
