//! What goes into a turn, and what comes out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::action::{Action, Answer, Seat, Verb};
use super::board::Board;
use super::dice::Dice;
use super::ruling::{Purpose, Ruling, Source};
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

/// When an action is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    OwnTurn,
    /// It is everyone's turn.
    Round,
    /// It is nobody's turn, and the game master has given these figures.
    Call {
        number: i32,
        stake: i32,
    },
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
    /// The die, where its line stated one.
    pub stated: Option<Dice>,
    pub level_bonus: i32,
    pub place: Place,
    pub source: Source,
}

impl Cast {
    /// One that states no die and adds no level. With no face, the roll is declined.
    pub(crate) fn of(want: &Want, face: Option<i32>, place: &Place, source: Source) -> Self {
        let Want { who, purpose, round, .. } = *want;
        let (against, place) = (want.against.filter(|_| !want.shared), place.clone());
        Self { who, purpose, round, against, face, stated: None, level_bonus: 0, place, source }
    }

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
    pub dice: Dice,
    /// How many ties have been rolled again before it.
    pub round: u8,
    pub required: bool,
    /// Whether a single die meets all of this fighter's wants for the purpose.
    pub shared: bool,
}

/// Tells one of a fighter's rolls from their others in the same turn, or in initiative.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WhichRoll {
    pub roll: Purpose,
    /// Counts their rolls for that purpose from 1.
    pub number: usize,
}

pub(crate) type Wants = SmallVec<[Want; 4]>;

impl Want {
    /// An amount may be rolled early, but is asked for only once it is needed.
    pub(crate) fn is_asked_for(&self) -> bool {
        self.required || self.purpose != Purpose::Amount
    }

    /// A required roll of the fighter's own die, against nobody.
    pub(crate) fn alone(board: &Board, who: Seat, purpose: Purpose) -> Self {
        Self { who, against: None, purpose, dice: board[who].die, round: 0, required: true, shared: true }
    }

    pub(super) fn optional(board: &Board, who: Seat, against: Seat, purpose: Purpose) -> Self {
        Self { against: Some(against), required: false, ..Self::alone(board, who, purpose) }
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

/// A roll that came with no tag, and the fighters whom the actor's post names.
pub(crate) struct Cue<'a> {
    pub roller: Seat,
    pub against: Option<Seat>,
    pub named: &'a [Seat],
    /// The charged action that their posts speak of, if they are charging and it is just one.
    pub described: Option<Verb>,
}
