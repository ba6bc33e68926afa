//! What a rule set must do. Only what differs from a plain exchange of actions needs writing.

use std::fmt::Debug;

use super::action::{Action, Answer, Refusal, Seat};
use super::board::{Board, Fighter};
use super::catalogue::Catalogue;
use super::judge::Judge;
use super::ruling::{Modifier, Ruling, Status};
use super::turn::{Cue, Turn};

pub(super) trait Mechanics: Debug + Send + Sync {
    fn catalogue(&self) -> Catalogue;

    /// One of its own actions with the targets filled in, if it is allowed now.
    fn declare(&self, board: &Board, actor: Seat, action: &Action) -> Result<Action, Refusal>;

    /// Rules on a declared action, as far as its dice are in.
    fn resolve(&self, judge: &mut Judge<'_>, action: &Action) -> Result<(), Refusal>;

    /// Whether the fighter's turn must begin with a check.
    fn owes_check(&self, _fighter: &Fighter) -> bool {
        false
    }

    /// Says whether the actor may act. Absent while a check is owed.
    fn begin_turn(&self, _judge: &mut Judge<'_>) -> Option<bool> {
        Some(true)
    }

    /// Has the last word on the rulings so far, and refuses a new answer that had nothing to answer.
    fn review(&self, _judge: &mut Judge<'_>) -> Result<(), Refusal> {
        Ok(())
    }

    fn end_turn(&self, _judge: &mut Judge<'_>) {}

    /// What to do as a fighter takes a seat, where all begin engaged. Absent if the rules have no such state.
    fn engage(&self) -> Option<fn(&mut Board, Seat)> {
        None
    }

    /// What to do as a fighter stops standing, before their own state is cleared.
    fn on_fall(&self) -> fn(&mut Board, Seat, &mut Ruling) {
        |_, _, _| {}
    }

    /// What gives the modifiers on a fighter's rolls in someone else's turn.
    fn defence(&self) -> fn(&Fighter) -> Vec<Modifier> {
        |_| Vec::new()
    }

    fn conditions(&self, _board: &Board, _seat: Seat) -> Vec<Status> {
        Vec::new()
    }

    /// What an untagged post and a roll imply.
    fn infer(&self, _: &Catalogue, _board: &Board, _actor: Seat, _cue: &Cue<'_>) -> Option<Action> {
        None
    }

    /// The answer that an action tag from the actor amounts to, when it is posted within their own turn.
    fn as_answer(&self, _turn: &Turn, _action: &Action) -> Option<Answer> {
        None
    }
}
