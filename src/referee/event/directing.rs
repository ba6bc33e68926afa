//! What a game master's tags do to the phases of an event: opening, closing and taking back.

use std::sync::Arc;

use super::inputs::{Entry, Event, Input, VoidDice};
use crate::notation::{Bracketed, CallTag};
use crate::place::Place;
use crate::referee::history::Checkpoint;
use crate::referee::play::{Ending, Note, Play};
use crate::referee::{Code, Doubt, Fight, Guess, Outcome, Post, SharedList, Slip, Step};
use crate::remedy::Notice;
use crate::rules::{Call, Card, ENEMIES, Edit, PLAYERS, Phase, PhaseKind, Rule, Ruling, Seat, Want};

impl Fight {
    /// Opens the call that a game master's tag makes, or says why it cannot be made.
    pub(in crate::referee) fn hear_call(&mut self, post: &Post, bracketed: &Bracketed, call: &CallTag) {
        let takes_number = self.rules().takes_number(call.verb);
        let slip = match self.play.roster.seats_named(None, &call.names) {
            Ok(named) if call.number.is_some() || !takes_number => {
                let (number, stake) = (call.number.filter(|_| takes_number), call.stake.map_or(1, i32::from));
                let kind = PhaseKind::Call(Call { verb: call.verb, number, stake, named });
                return self.open_phase(kind, &post.place, None);
            }
            _ if bracketed.double => return,
            Ok(_) => Slip::NoNumber { action: self.word(call.verb).to_owned() },
            Err(name) => self.unclear(bracketed, Some(&name)),
        };
        self.report(slip, None, &post.place);
        self.expect_dice_for_failed_call();
    }

    /// The players cannot see that a call did nothing, and roll for it all the same.
    pub(in crate::referee) fn expect_dice_for_failed_call(&mut self) {
        for seat in self.board().seats() {
            self.expect_void_dice(seat, Some(VoidDice::Any));
        }
    }

    pub(in crate::referee) fn open_phase(
        &mut self,
        kind: PhaseKind,
        place: &Place,
        guess: Option<Arc<Guess>>,
    ) {
        self.last_move = self.clock;
        if guess.is_none() && self.confirms_guess(&kind) {
            return;
        }
        self.strike_idle_guess();
        let before = Arc::new(self.play.clone());
        self.close_phase(place);
        let (Some(event), None) = (&self.play.event, self.play.ending) else { return };
        self.history.add(Checkpoint::BeforeMove(before));
        self.play.event = Some(Event::new(event.admits, event.phase().clone(), self.play.rulings.clone()));
        self.play.number += 1;
        self.posted.fill(SharedList::default());
        let ruling = self.announcement(&kind);
        self.enter(Entry { guess, ..Entry::new(Input::Open(kind, ruling), None, place) });
    }

    fn announcement(&self, kind: &PhaseKind) -> Ruling {
        let phase = self.play.number;
        let PhaseKind::Call(call) = kind else {
            return Ruling::new(Rule::Round, "Phase {what} is a round: each player may act")
                .about(phase.to_string());
        };
        let names: Vec<&str> = call.named.iter().map(|&seat| self.name(seat)).collect();
        let who = if names.is_empty() { "everyone".to_owned() } else { names.join(", ") };
        let what = format!("{phase} is a call to {who}: roll for {}", self.call_in_words(call));
        Ruling::new(Rule::Call, "Phase {what}").about(what)
    }

    fn is_guessed_phase(&self) -> bool {
        self.play.event.as_ref().and_then(Event::opened_by).is_some_and(|entry| entry.guess.is_some())
    }

    /// Whether a tag only repeats the call that the game master's words made, while some have yet to answer it.
    fn confirms_guess(&self, kind: &PhaseKind) -> bool {
        let is_same_call =
            matches!(kind, PhaseKind::Call(_)) && self.phase().and_then(Phase::kind) == Some(kind);
        self.is_guessed_phase() && is_same_call && !self.is_untouched() && !self.yet_to_roll().is_empty()
    }

    /// Whether nobody has made a move in the phase in hand.
    pub(crate) fn is_untouched(&self) -> bool {
        !self.entries().any(Entry::is_move)
    }

    /// Takes back a phase that was only guessed at, if nobody has played in it.
    pub(super) fn strike_idle_guess(&mut self) {
        let is_open = self.phase().and_then(Phase::kind).is_some();
        if is_open && self.is_guessed_phase() && self.is_untouched() {
            self.strike_phase();
        }
    }

    /// Closes the phase, if one is open. The enemies win if no player then stands.
    fn close_phase(&mut self, place: &Place) {
        let Some(phase) = self.phase() else { return };
        let (is_open, mut missing) = (phase.kind().is_some(), phase.missing().collect::<Vec<_>>());
        missing.sort_by_key(|(_, want)| want.who);
        missing.dedup_by_key(|(_, want)| want.who);
        self.doubt_unanswered_guess(missing.len());
        missing.iter().for_each(|(actor, want)| self.report_missed(*actor, want, place));
        if is_open {
            self.enter(Entry::new(Input::Close, None, place));
        }
        if self.result_so_far() == Outcome::Won(ENEMIES) {
            self.play.ending =
                Some(Ending { outcome: Outcome::Won(ENEMIES), at: self.clock, declared: false });
        }
    }

    /// Words that most of the players did not take for a call may have been none, or one to fewer of them.
    fn doubt_unanswered_guess(&mut self, missing: usize) {
        let (Some(event), Some(phase)) = (&self.play.event, self.phase()) else { return };
        let called = self.board().seats().filter(|&seat| phase.has_declared(seat)).count();
        let Some(Entry { place, guess: Some(guess), .. }) = event.opened_by() else { return };
        if !phase.is_round() && 2 * missing > called && self.doubts.iter().all(|doubt| doubt.place != *place)
        {
            let text = format!(
                "The game master's words are read as {}, but most did not roll for it.",
                guess.reading
            );
            let doubt = Doubt::new(
                place,
                Notice::new(text).fix("If it was another call or none, amend or void that line."),
            );
            self.doubts.push(doubt);
        }
    }

    fn report_missed(&mut self, actor: Seat, want: &Want, place: &Place) {
        let post = self.play.event.as_ref().and_then(|event| event.post_of(actor)).unwrap_or(place).clone();
        self.report(Slip::MissedInPhase { purpose: self.purpose_of(want) }, Some(want.who), &post);
    }

    /// Closes an event's last phase, as its end does before the result is decided.
    pub(in crate::referee) fn close_last_phase(&mut self, place: &Place) {
        self.strike_idle_guess();
        self.close_phase(place);
    }

    pub(in crate::referee) fn skip_phase(&mut self, place: &Place) {
        if self.phase().and_then(Phase::kind).is_none() {
            return self.report(Slip::NoPhaseToSkip, None, place);
        }
        let ruling =
            Ruling::new(Rule::Skip, "The moderator closes phase {what}").about(self.play.number.to_string());
        self.play.note(ruling, place, Note::default());
        self.close_phase(place);
    }

    /// Declines what `seat` owes, or else passes their turn in the round.
    pub(in crate::referee) fn skip_in_phase(&mut self, seat: Seat, place: &Place) {
        let owed = self.phase().and_then(|phase| phase.missing().find(|(_, want)| want.who == seat));
        match owed {
            Some((actor, want)) => {
                self.report_missed(actor, &want, place);
                self.roll_in_event(&Step::rolling(seat, None, place), None);
            }
            None if self.may_act(seat) => self.enter(Entry::new(Input::Skip, Some(seat), place)),
            None => self.report(Slip::NothingToSkip, Some(seat), place),
        }
    }

    /// Takes back the latest of these: the closing of the phase, an action in it, or the phase itself.
    pub(in crate::referee) fn undo_in_event(&mut self, place: &Place, note: Note) {
        let (before, number) = (Some(self.play.open.now().clone()), self.play.number.to_string());
        let actor = self.entries().find(|entry| entry.is_move()).and_then(|entry| entry.actor);
        let (ruling, struck) = if self.reopen_phase() {
            (Ruling::new(Rule::Undo, "Play goes on where it was closed"), Vec::new())
        } else if let Some(actor) = actor {
            (Ruling::new(Rule::Undo, "{actor}'s action is undone").by(actor), self.strike_last_move_of(actor))
        } else if self.strike_phase() {
            (Ruling::new(Rule::Undo, "Phase {what} is undone").about(number), Vec::new())
        } else {
            return self.report(Slip::NothingToUndo, None, place);
        };
        self.play.note(ruling, place, Note { struck, before, ..note });
    }

    /// Strikes their latest action, pass or yield, and gives the lines of the dice that no longer count.
    fn strike_last_move_of(&mut self, actor: Seat) -> Vec<Place> {
        let begins = |entry: &Entry| {
            entry.actor == Some(actor)
                && entry.is_move()
                && entry.roll().is_none_or(|roll| roll.grounds.is_some())
        };
        let began = self.entries().position(begins).unwrap_or(usize::MAX);
        self.expect_void_dice(actor, None);
        self.rejudge(|depth, entry| entry.actor == Some(actor) && (depth <= began || !entry.is_move()))
    }

    pub(in crate::referee) fn strike_moves_of(&mut self, actor: Seat) {
        self.expect_void_dice(actor, None);
        self.rejudge(|_, entry| entry.actor == Some(actor));
    }

    /// Strikes the dice of `seat`'s latest action, or an enemy's latest die. An action that a tag declared stays open.
    pub(in crate::referee) fn reroll_in_event(&mut self, seat: Seat, place: &Place, note: Note) {
        let (before, mut reopened) = (Some(self.play.open.now().clone()), self.clone());
        let was_closed = reopened.reopen_phase();
        let is_theirs = |entry: &Entry| entry.roll().is_some_and(|roll| roll.who == seat);
        let last = reopened.entries().enumerate().find(|(_, entry)| entry.is_move() && is_theirs(entry));
        let last = last.map(|(depth, entry)| (depth, entry.actor));
        let is_owed = reopened.phase().is_some_and(|phase| phase.missing().any(|(_, want)| want.who == seat));
        if last.is_none() && !(was_closed && is_owed) {
            return self.report(Slip::NothingToReroll, Some(seat), place);
        }
        *self = reopened;
        let declared = self
            .entries()
            .position(|entry| entry.actor == Some(seat) && matches!(entry.input, Input::Act(_)));
        let struck = self.rejudge(|depth, entry| match (last, declared) {
            (Some((last, actor)), _) if actor != Some(seat) => depth == last,
            (_, Some(declared)) => depth < declared && entry.actor == Some(seat) && is_theirs(entry),
            (_, None) => entry.actor == Some(seat) && entry.roll().is_some(),
        });
        self.expect_void_dice(seat, None);
        self.withdraw_missed();
        let ruling = Ruling::new(Rule::Reroll, "{actor} rolls again").by(seat);
        self.play.note(ruling, place, Note { struck, before, ..note });
    }

    /// Takes back the closing of the phase in hand, and any end of the event. False if there was neither.
    fn reopen_phase(&mut self) -> bool {
        let closes = |entry: &Entry| match &entry.input {
            Input::Note(ruling, _) => matches!(ruling.rule, Rule::Skip | Rule::End),
            input => matches!(input, Input::Close),
        };
        let was_closed = self.play.ending.take().is_some() || self.entries().any(closes);
        if was_closed {
            self.rejudge(|_, entry| closes(entry));
            self.withdraw_missed();
        }
        was_closed
    }

    /// Nobody has missed a roll that they may now still make, and the phase's doubts came of its close.
    fn withdraw_missed(&mut self) {
        let Some(event) = self.play.event.clone() else { return };
        if let Some(opening) = event.opened_by() {
            self.doubts.retain(|doubt| doubt.place < opening.place);
        }
        self.withdraw_findings(|finding| {
            let is_it = |(actor, want): (Seat, Want)| {
                finding.about == Some(want.who) && event.post_of(actor) == Some(&finding.place)
            };
            finding.code() == Code::MissingRoll && event.phase().missing().any(is_it)
        });
    }

    /// Goes back to the phase before, as it stood when this one opened. Who has joined since, and what the game master
    /// has dealt, stays. False if there is none to go back to.
    fn strike_phase(&mut self) -> bool {
        let Some(before) = self.history.rewind(Checkpoint::before_move) else { return false };
        let mut kept = self.play.rewind_phase();
        kept.retain(|entry| match &entry.input {
            Input::Note(ruling, _) => !matches!(ruling.rule, Rule::Undo | Rule::Reroll | Rule::Dropped),
            input => matches!(input, Input::Edit(..) | Input::Seat(..) | Input::Deal(..)),
        });
        let Play { roster, order, .. } = self.play.clone();
        self.play = Play { roster, order, ..before.as_ref().clone() };
        self.withdraw_missed();
        self.play.replay(&self.table.rules, &kept);
        true
    }

    /// Changes the board from outside the rules. The result of an event that has just ended follows it.
    pub(in crate::referee) fn edit_in_event(
        &mut self,
        edit: Edit,
        ruling: Ruling,
        place: &Place,
        note: Note,
    ) {
        let (was, actor) = (self.result_so_far(), ruling.actor.filter(|_| ruling.rule == Rule::Yield));
        self.enter(Entry {
            guess: note.guesses.first().cloned(),
            ..Entry::new(Input::Edit(edit, ruling), actor, place)
        });
        let stands_again = self.phase().is_some_and(|phase| !phase.has_fallen(PLAYERS));
        self.play.ending = match self.play.ending {
            Some(ending) if !ending.declared && stands_again => None,
            Some(ending) if ending.outcome == was => Some(Ending { outcome: self.result_so_far(), ..ending }),
            ending => ending,
        };
    }

    pub(in crate::referee) fn deal_in_event(&mut self, seat: Seat, card: Arc<Card>, place: &Place) {
        self.enter(Entry::new(Input::Deal(seat, card), None, place));
    }
}
