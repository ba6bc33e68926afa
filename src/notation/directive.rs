//! What a moderator's tags can say.

use compact_str::CompactString;

use crate::rules::{Side, Verb};

/// `(defend 12 for 2 on Ann, Bob)`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CallTag {
    pub verb: Verb,
    pub number: Option<i32>,
    pub stake: Option<u16>,
    /// A list, which may name people who have yet to join.
    pub names: CompactString,
}

/// A moderator's tag, which names fighters by `Name`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Directive<Name> {
    Skip,
    /// Skips this fighter, and nobody else.
    SkipFighter(Name),
    Undo,
    Reroll(Name),
    HitPoints(Name, u16),
    Remove(Name),
    Add {
        newcomer: CompactString,
        with: Option<Name>,
    },
    ChangeSide(Name, Side),
    Pause,
    Resume,
    Winner(Name),
    Draw,
    EndFight,
    /// The reading of this fighter's fight is right so far, whatever its doubts.
    Accept(Name),
    Round,
    Call(CallTag),
    /// With a count, they are numbered.
    Npc {
        count: Option<u8>,
        name: CompactString,
        hit_points: u16,
    },
    Damage(Name, u16),
    Restore(Name, u16),
    Give(Name, CompactString),
}

impl<Name> Directive<Name> {
    /// Whether it still reaches a fight that has just ended.
    pub(crate) fn reopens(&self) -> bool {
        matches!(
            self,
            Self::Undo
                | Self::Reroll(_)
                | Self::HitPoints(..)
                | Self::Restore(..)
                | Self::ChangeSide(..)
                | Self::Accept(_)
        )
    }

    pub(crate) fn opens_a_phase(&self) -> bool {
        matches!(self, Self::Round | Self::Call(_))
    }

    /// The fighter that it names.
    pub(crate) fn name(&self) -> Option<&Name> {
        match self {
            Self::Reroll(name)
            | Self::HitPoints(name, _)
            | Self::ChangeSide(name, _)
            | Self::Damage(name, _)
            | Self::Restore(name, _)
            | Self::Give(name, _)
            | Self::Remove(name)
            | Self::Winner(name)
            | Self::SkipFighter(name)
            | Self::Accept(name) => Some(name),
            Self::Add { with, .. } => with.as_ref(),
            _ => None,
        }
    }

    pub(crate) fn try_map<Other, E>(
        &self,
        find: impl Fn(&Name) -> Result<Other, E>,
    ) -> Result<Directive<Other>, E> {
        Ok(match self {
            Self::Skip => Directive::Skip,
            Self::SkipFighter(name) => Directive::SkipFighter(find(name)?),
            Self::Accept(name) => Directive::Accept(find(name)?),
            Self::Undo => Directive::Undo,
            Self::Reroll(name) => Directive::Reroll(find(name)?),
            Self::HitPoints(name, hp) => Directive::HitPoints(find(name)?, *hp),
            Self::Remove(name) => Directive::Remove(find(name)?),
            Self::Add { newcomer, with } => {
                Directive::Add { newcomer: newcomer.clone(), with: with.as_ref().map(find).transpose()? }
            }
            Self::ChangeSide(name, side) => Directive::ChangeSide(find(name)?, *side),
            Self::Pause => Directive::Pause,
            Self::Resume => Directive::Resume,
            Self::Winner(name) => Directive::Winner(find(name)?),
            Self::Draw => Directive::Draw,
            Self::EndFight => Directive::EndFight,
            Self::Round => Directive::Round,
            Self::Call(call) => Directive::Call(call.clone()),
            Self::Npc { count, name, hit_points } => {
                Directive::Npc { count: *count, name: name.clone(), hit_points: *hit_points }
            }
            Self::Damage(name, amount) => Directive::Damage(find(name)?, *amount),
            Self::Restore(name, amount) => Directive::Restore(find(name)?, *amount),
            Self::Give(name, status) => Directive::Give(find(name)?, status.clone()),
        })
    }
}
