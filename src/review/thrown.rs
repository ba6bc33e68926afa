//! The dice that a line states, whether or not they counted.

use rustc_hash::FxHashSet;

use crate::notation::{Tag, Throw};
use crate::referee::{Fight, Post};
use crate::rules::{Die, Source};

pub(super) struct Thrown<'a> {
    /// Whose die it is, as the line names them, if not the author's.
    pub named: Option<&'a str>,
    pub throw: Throw,
    pub source: Source,
}

pub(super) fn in_post(post: &Post) -> Vec<Thrown<'_>> {
    let mut dice = Vec::new();
    if let Some((roll, source)) = &post.roll {
        dice.push(Thrown { named: None, throw: roll.throw, source: *source });
        let against = roll.against.iter();
        dice.extend(against.map(|other| Thrown {
            named: Some(&other.name),
            throw: other.throw,
            source: *source,
        }));
    }
    let mut named = None;
    for bracketed in &post.tags {
        match &bracketed.tag {
            Tag::As(name) => named = Some(name.as_str()),
            // Machine translation says everything twice.
            Tag::Rolled(face) if !dice.iter().any(|die| (die.named, die.throw.face) == (named, *face)) => {
                let source =
                    if post.corrected || named.is_some() { Source::Moderator } else { Source::Typed };
                dice.push(Thrown { named, throw: Throw::bare(*face), source });
            }
            _ => {}
        }
    }
    dice
}

/// Each die that a ruling used, once, in the order of the log.
pub(super) fn counted(fight: &Fight) -> Vec<&Die> {
    let dice = fight.rulings().newest_first().flat_map(|ruled| &ruled.ruling.dice);
    let mut dice: Vec<&Die> = dice.filter(|die| die.face.is_some()).collect();
    dice.sort_by_key(|die| (&die.place, die.who, die.face));
    dice.dedup_by_key(|die| (&die.place, die.who, die.face));
    dice
}

/// The dice that the natural reading found in prose, where no line's wording or tag states one.
pub(super) fn in_prose(fight: &Fight) -> Vec<&Die> {
    if !fight.is_guessed() {
        return Vec::new();
    }
    let stated: FxHashSet<_> =
        fight.lines.newest_first().filter(|post| post.has_die()).map(|post| &post.place).collect();
    counted(fight).into_iter().filter(|die| !stated.contains(&die.place)).collect()
}
