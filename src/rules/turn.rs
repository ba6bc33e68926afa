//! What goes into a turn, and what comes out.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Action, Answer, Board, Ruling, Seat, Source};
use crate::place::Place;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Input {
    Act(Action),
    Cast(Cast),
    Answer(Seat, Answer),
    /// The table let the actor do without a roll: one that nobody rolled against, or a check.
    Waiver(Purpose),
    /// Open options are gone. Required rolls are still owed.
    Lapse,
    /// The turn ends here, and whatever is unrolled has no effect.
    Pass,
}

/// A die, or a refusal to roll one, given for a [`Want`].
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Cast {
    pub who: Seat,
    pub purpose: Purpose,
    pub round: u8,
    /// Absent when one die serves against everyone.
    pub against: Option<Seat>,
    pub face: Option<i32>,
    pub level_bonus: i32,
    pub place: Place,
    pub source: Source,
}

impl Cast {
    pub(super) fn meets(&self, want: &Want) -> bool {
        (self.who, self.purpose, self.round) == (want.who, want.purpose, want.round)
            && (self.against.is_none() || self.against == want.against)
    }
}

/// A roll that the turn calls for or allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Want {
    pub who: Seat,
    pub against: Option<Seat>,
    pub purpose: Purpose,
    /// How many ties have been rolled again before it.
    pub round: u8,
    pub required: bool,
    /// Whether a single die meets all of this fighter's wants for the purpose.
    pub shared: bool,
}

pub(crate) type Wants = SmallVec<[Want; 4]>;

impl Want {
    pub(crate) fn alone(who: Seat, purpose: Purpose) -> Self {
        Self { who, against: None, purpose, round: 0, required: true, shared: true }
    }

    pub(super) fn optional(who: Seat, against: Seat, purpose: Purpose) -> Self {
        Self { against: Some(against), required: false, ..Self::alone(who, purpose) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    Initiative,
    /// A roll that a turn must begin with.
    Check,
    Action,
    FreeMelee,
    Interrupt,
}

impl Purpose {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Initiative => "initiative",
            Self::Check => "the Lockdown check",
            Self::Action => "the action",
            Self::FreeMelee => "the free Melee",
            Self::Interrupt => "the interrupt",
        }
    }
}

/// An answer that someone may still give.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Offer {
    pub who: Seat,
    pub answer: Answer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    /// No action yet.
    Undeclared,
    /// Required rolls are owed.
    Open,
    /// Only options are left, and what comes of the action waits on them.
    Offered,
    Ruled,
}

#[derive(Debug, Clone)]
pub(crate) struct Turn {
    pub stage: Stage,
    /// The action as the rules took it, with its targets filled in.
    pub action: Option<Action>,
    pub wants: Wants,
    pub offers: Vec<Offer>,
    /// What is settled so far. A later input only adds to it.
    pub rulings: Vec<Ruling>,
    /// Whether part of the action has already taken effect.
    pub landed: bool,
    /// Whether the actor has another action this turn.
    pub again: bool,
    pub after: Arc<Board>,
}

impl Turn {
    /// A turn in which nothing has happened yet.
    pub(crate) fn idle(board: &Arc<Board>) -> Self {
        let (wants, offers, rulings) = Default::default();
        Self {
            stage: Stage::Undeclared,
            action: None,
            wants,
            offers,
            rulings,
            landed: false,
            again: false,
            after: board.clone(),
        }
    }
}

/// Why the rules will not take an input. Each reason is a clause about the fighter who gave it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    Unclear(&'static str),
    Illegal(&'static str),
}
