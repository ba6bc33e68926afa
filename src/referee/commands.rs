//! The one way to change a fight's play from outside the referee.

use std::sync::Arc;

use super::play::Note;
use super::{Entrant, Fight, Guess, Move, Rolled, Slip, Step};
use crate::notation::Directive;
use crate::people::Person;
use crate::place::Place;
use crate::rules::{Input, PhaseKind, Purpose, Rule, Ruling, Seat, Side};

#[derive(Debug, Clone)]
pub(crate) enum Command {
    Move(Seat, Move),
    Direct(Directive<Seat>),
    /// Settle the order from the initiative so far, with no finding for those who did not roll.
    WaiveInitiative,
    /// Let whoever is up act without their check, with a finding.
    WaiveCheck,
    /// Let the actor win without the roll that they owe, since nobody will roll against it.
    WalkOver,
    /// Expect dice for an action of this fighter's that a correction has taken away.
    VoidDice(Seat),
    /// Report a second try, though the fight has ended.
    RollAgain(Seat, Rolled),
    /// Seat a latecomer at the end of the order, on a side or else on their own.
    Admit(Arc<Person>, Option<Side>),
    /// Move a fighter up the order to go next, for a table that plays in another order than its dice gave.
    BringForward(Seat),
    Report(Seat, Slip),
    /// Open a phase of an event.
    Open(PhaseKind),
}

impl Fight {
    /// `guess` is what the command rests on, unless an exact tag stated it.
    pub(crate) fn apply(&mut self, command: Command, place: &Place, guess: Option<Arc<Guess>>) {
        self.guessed |= guess.is_some();
        let note = Note::resting_on(guess.as_ref());
        match command {
            Command::Move(who, did) => self.take(&Step { who, did, place: place.clone(), guess }),
            Command::Direct(directive) => self.direct(&directive, place, guess.as_ref()),
            Command::WaiveInitiative => {
                self.play.guesses.extend(guess);
                self.settle_order(place);
            }
            Command::WaiveCheck => self.waive_check(place),
            Command::WalkOver => self.walk_over(place, guess),
            Command::VoidDice(who) => {
                self.make_void(&Step { who, did: Move::Pass, place: place.clone(), guess })
            }
            Command::RollAgain(who, rolled) => {
                self.unowed(&Step { who, did: Move::Roll(rolled), place: place.clone(), guess }, &rolled)
            }
            Command::Admit(person, side) => {
                let seat = self.seat_latecomer(Entrant::of(&person, &self.table), side, place);
                self.play.note(Ruling::new(Rule::Join, "{actor} joins: {sides}").by(seat), place, note);
            }
            Command::BringForward(seat) => {
                self.bring_forward(seat);
                self.play.note(
                    Ruling::new(Rule::Initiative, "{actor} moves up the order, as the table played it")
                        .by(seat),
                    place,
                    note,
                );
            }
            Command::Open(kind) => self.open_phase(kind, place, guess),
            Command::Report(seat, slip) => self.report(slip, Some(seat), place),
        }
    }

    pub(super) fn walk_over(&mut self, place: &Place, guess: Option<Arc<Guess>>) {
        let who = self.play.open.actor();
        let Some(want) = self.play.open.turn().wants.iter().find(|want| want.who == who) else { return };
        self.feed(Input::Waiver(want.purpose), place);
        self.apply(Command::Move(who, Move::Decline), place, guess);
    }

    fn waive_check(&mut self, place: &Place) {
        if self.play.open.has_moved_on() {
            self.next_turn(place);
        }
        self.feed(Input::Waiver(Purpose::Check), place);
        let check = self.rules().catalogue.purpose_name(Purpose::Check);
        self.report(Slip::MissingCheck { check }, Some(self.play.open.actor()), place);
    }
}
