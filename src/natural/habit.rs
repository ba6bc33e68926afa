//! How one player gives their dice, learnt from their own posts.

use super::heard::{DieSource, Heard};
use crate::referee::Table;

/// How often a word must lead up to a number to be a formula.
pub(super) const OFTEN: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// The game or an attachment rolls for them.
    InGame,
    /// They type `(rolled N)`.
    ByTag,
    InWords,
}

pub(super) struct Habit<'a> {
    pub manner: Manner,
    /// The words that they put before a face, as `have` in "i have 4".
    pub formulas: Vec<&'a str>,
}

impl<'a> Habit<'a> {
    pub fn of(own: impl Iterator<Item = &'a Heard> + Clone, table: &Table) -> Self {
        let count = |kind| own.clone().filter(|heard| heard.dice(table) == Some(kind)).count();
        let in_game = own.clone().filter(|heard| heard.post.roll.is_some()).count();
        let (rolled, told) = (count(DieSource::Rolled), count(DieSource::Told));
        let manner = match () {
            () if in_game > 0 && 2 * in_game >= told => Manner::InGame,
            () if rolled > told => Manner::ByTag,
            () => Manner::InWords,
        };
        let mut leads: Vec<&str> = own.flat_map(|heard| heard.formulas(table)).collect();
        leads.sort_unstable();
        let frequent =
            leads.chunk_by(|a, b| a == b).filter(|same| same.len() >= OFTEN && manner != Manner::InGame);
        Self { manner, formulas: frequent.map(|same| same[0]).collect() }
    }
}
