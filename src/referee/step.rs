//! What a fighter does.

use std::sync::Arc;

use super::finding::Slip;
use super::record::Guess;
use crate::notation::Throw;
use crate::place::Place;
use crate::rules::{Action, Answer, Seat, Sheet, Source};

/// One thing that a fighter does, with names already matched to seats.
#[derive(Debug, Clone)]
pub(crate) struct Step {
    pub who: Seat,
    pub did: Move,
    pub place: Place,
    pub guess: Option<Arc<Guess>>,
}

impl Step {
    /// A roll, or with none, the declining of one.
    pub(super) fn rolling(who: Seat, rolled: Option<Rolled>, place: &Place) -> Self {
        Self { who, did: rolled.map_or(Move::Decline, Move::Roll), place: place.clone(), guess: None }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Move {
    Act(Action),
    /// An action that could not be understood.
    Unclear(Slip),
    Pass,
    Roll(Rolled),
    Decline,
    Answer(Answer),
    Yield,
    Level(i32),
    /// With any level that it gives.
    Sheet(Box<Sheet>, Option<i32>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Rolled {
    pub throw: Throw,
    /// For a line that rolls against someone: their seat, if they have one, and their die.
    pub against: Option<(Option<Seat>, Throw)>,
    pub source: Source,
}
