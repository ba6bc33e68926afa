//! What a moderator's tags do, and the other ways out of a fight.

use std::sync::Arc;

use indexmap::IndexSet;

use super::Slip;
use super::history::Checkpoint;
use super::order::{Order, Rolls};
use super::play::{Ending, Note, Play};
use super::{Fight, Guess, Move, Outcome, Ruled, Step};
use crate::limits;
use crate::notation::Directive;
use crate::place::Place;
use crate::rules::{Answer, Edit, Input, Offer, PhaseKind, Purpose, Rule, Ruling, Seat, Stage};

impl Fight {
    /// Carries out a directive from someone with the right to give it.
    pub(super) fn direct(&mut self, directive: &Directive<Seat>, place: &Place, guess: Option<&Arc<Guess>>) {
        if self.play.ending.is_some() && !directive.reopens() {
            return;
        }
        self.last_move = self.clock;
        self.guessed |= guess.is_some();
        if guess.is_none() {
            self.entered.move_on();
        }
        let note = Note::resting_on(guess);
        match *directive {
            Directive::Skip if self.is_event() => self.skip_phase(place),
            Directive::SkipFighter(seat) if self.is_event() => self.skip_in_phase(seat, place),
            Directive::Undo if self.is_event() => self.undo_in_event(place, note),
            Directive::Reroll(seat) if self.is_event() => self.reroll_in_event(seat, place, note),
            Directive::Round => self.open_phase(PhaseKind::Round, place, None),
            Directive::Skip => self.skip(place, guess),
            Directive::SkipFighter(seat) => self.skip_fighter(seat, place, guess),
            Directive::Accept(_) => {
                self.accepted = Some(place.clone());
                self.doubts.retain(|doubt| doubt.place > *place);
                self.play.note(
                    Ruling::new(Rule::Accept, "The moderator accepts the fight as it stands"),
                    place,
                    note,
                );
            }
            Directive::Undo => self.undo(place, note),
            Directive::Reroll(seat) => self.reroll(seat, place, note),
            // A boss's second phase.
            Directive::HitPoints(seat, hp)
                if hp > self.board()[seat].full_hp && self.entrant(seat).is_npc() && guess.is_none() =>
            {
                let ruling =
                    Ruling::new(Rule::SetHitPoints, "The moderator raises {actor}'s full hit points");
                self.edit(Edit::FullHitPoints(seat, hp), ruling.by(seat), place, note);
            }
            Directive::HitPoints(seat, hp) => {
                let full = self.board()[seat].full_hp;
                let ruling = if hp > full {
                    Ruling::new(
                        Rule::SetHitPoints,
                        "The moderator sets {actor}'s hit points, capped at {what}",
                    )
                    .about(format!("their full {full}"))
                } else {
                    Ruling::new(Rule::SetHitPoints, "The moderator sets {actor}'s hit points")
                };
                let ruling = ruling.by(seat);
                self.edit(Edit::HitPoints(seat, hp), ruling, place, note);
            }
            Directive::Damage(seat, amount) => {
                let ruling = Ruling::new(Rule::Damage, "The moderator deals {what} to {actor}");
                self.edit(Edit::Damage(seat, amount), ruling.by(seat).about(amount.to_string()), place, note);
            }
            Directive::Restore(seat, amount) => {
                let ruling = Ruling::new(Rule::Restore, "The moderator restores {what} to {actor}");
                self.edit(
                    Edit::Restore(seat, amount),
                    ruling.by(seat).about(amount.to_string()),
                    place,
                    note,
                );
            }
            Directive::Give(seat, ref status) => {
                if let Some(edit) = self.rules().giving(seat, status, self.is_in_own_turn(seat)) {
                    self.edit(
                        edit,
                        Ruling::new(Rule::Give, "The moderator gives {actor} a status").by(seat),
                        place,
                        note,
                    );
                }
            }
            Directive::Remove(seat) => {
                self.edit(
                    Edit::Remove(seat),
                    Ruling::new(Rule::Remove, "The moderator removes {actor}").by(seat),
                    place,
                    note,
                );
            }
            Directive::ChangeSide(seat, side) => {
                let ruling = Ruling::new(Rule::ChangeSide, "The moderator moves {actor} to side {what}");
                self.edit(Edit::Side(seat, side), ruling.by(seat).about(side.0.to_string()), place, note);
            }
            Directive::Pause | Directive::Resume => {
                self.paused = *directive == Directive::Pause;
                let (rule, headline) = if self.paused {
                    (Rule::Pause, "The fight is paused")
                } else {
                    (Rule::Resume, "The fight resumes")
                };
                self.play.note(Ruling::new(rule, headline), place, Note { says_next: !self.paused, ..note });
            }
            Directive::Winner(seat) => {
                self.end(
                    Outcome::Won(self.board()[seat].side),
                    Ruling::new(Rule::End, "The fight is given to {actor}'s side").by(seat),
                    place,
                    note,
                );
            }
            Directive::Draw => {
                self.end(Outcome::Draw, Ruling::new(Rule::End, "The fight is called a draw"), place, note)
            }
            Directive::EndFight => {
                self.call_off(["The moderator ends the fight", "The moderator ends the event"], place, note)
            }
            // These are carried out as they are heard, since they name people who have no seat.
            Directive::Add { .. } | Directive::Npc { .. } | Directive::Call(_) => {}
        }
        self.play_on(place);
    }

    /// Whether a turn of theirs is under way, and will end after a change that is made now.
    fn is_in_own_turn(&self, seat: Seat) -> bool {
        if let Some(phase) = self.phase() {
            return phase.is_round();
        }
        let turn = self.play.open.turn();
        let has_ended = (turn.landed || turn.stage == Stage::Ruled) && !turn.again;
        self.play.order.rolls().is_none() && self.play.open.actor() == seat && !has_ended
    }

    fn skip(&mut self, place: &Place, guess: Option<&Arc<Guess>>) {
        if self.play.order.rolls().is_some() {
            let owing = self.play.owing_initiative();
            self.report_missing_initiative(&owing, place);
            for who in owing {
                self.record_initiative(&Step::rolling(who, None, place), None);
            }
            self.settle_order(place);
        } else if self.play.open.turn().stage == Stage::Open {
            let owed = self.play.open.turn().wants.clone();
            self.play.guesses.extend(guess.cloned());
            while self.decline(|want| owed.contains(want), place) {}
            if !self.play.queue.is_empty() {
                self.decline_all(place);
            }
        } else if guess.is_none() && self.lapse(place) {
            self.play.note(
                Ruling::new(Rule::Skip, "Open options lapse"),
                place,
                Note::default().and_who_is_next(),
            );
        } else {
            if self.play.open.has_moved_on() {
                self.next_turn(place);
            }
            self.history.add(Checkpoint::BeforeMove(Arc::new(self.play.clone())));
            let step = Step {
                who: self.play.open.actor(),
                did: Move::Pass,
                place: place.clone(),
                guess: guess.cloned(),
            };
            self.lose_turn("{actor}'s turn is skipped", &step);
        }
    }

    /// Declines what `seat` owes, or else passes their turn.
    fn skip_fighter(&mut self, seat: Seat, place: &Place, guess: Option<&Arc<Guess>>) {
        let step = Step { who: seat, did: Move::Decline, place: place.clone(), guess: guess.cloned() };
        let owed =
            self.play.open.turn().wants.iter().any(|want| want.who == seat && want.purpose != Purpose::Check);
        if self.play.owing_initiative().contains(&seat) {
            self.report_missing_initiative(&[seat], place);
            self.take(&step);
        } else if owed && self.play.open.turn().stage == Stage::Open {
            if !self.decline(|want| want.who == seat, place) {
                self.take(&step);
            }
        } else if self.is_up(seat) {
            self.lapse(place);
            self.skip(place, guess);
        } else if owed {
            self.take(&step);
        } else {
            self.report(Slip::NothingToSkip, Some(seat), place);
        }
    }

    fn undo(&mut self, place: &Place, note: Note) {
        let found = self.history.rewind(Checkpoint::before_move);
        let Some(play) = found else { return self.report(Slip::NothingToUndo, None, place) };
        let undone = self.go_back(&play);
        self.play.refused = false;
        let note = Note { struck: self.struck_since(&undone), ..note }.and_who_is_next();
        self.play.note(
            self.with_calls_struck(Ruling::new(Rule::Undo, "The last action is undone{what}"), &undone),
            place,
            Note { before: Some(undone.open.now().clone()), ..note },
        );
    }

    fn reroll(&mut self, seat: Seat, place: &Place, note: Note) {
        let has_roll = |play: &Play| play.open.casts().any(|cast| cast.who == seat);
        let in_hand = has_roll(&self.play).then(|| Arc::new(self.play.clone()));
        let earlier = || {
            self.history.rewind(|kept| match kept {
                Checkpoint::EndOfTurn(play) if has_roll(play) => Some(play),
                _ => None,
            })
        };
        let undone = match in_hand.or_else(earlier) {
            Some(play) => {
                let undone = self.go_back(&play);
                self.reopen_roll(seat, place);
                undone
            }
            None => {
                let undone = self.play.clone();
                if !self.reopen_initiative(seat) {
                    return self.report(Slip::NothingToReroll, Some(seat), place);
                }
                undone
            }
        };
        let note =
            Note { struck: self.struck_since(&undone), before: Some(undone.open.now().clone()), ..note };
        let ruling = Ruling::new(Rule::Reroll, "{actor} rolls again{what}").by(seat);
        self.play.note(self.with_calls_struck(ruling, &undone), place, note);
    }

    pub(super) fn reopen_roll(&mut self, seat: Seat, place: &Place) {
        self.play.missing.clear();
        (self.play.ending, self.play.excused) = (None, None);
        self.revise(place, |draft| {
            if let Some(last) =
                draft.inputs.iter().rposition(|input| matches!(input, Input::Cast(cast) if cast.who == seat))
            {
                // Cover given since answered a hit that may not now land.
                let since = draft.inputs.split_off(last).into_iter().skip(1);
                draft
                    .inputs
                    .extend(since.filter(|input| !matches!(input, Input::Answer(_, Answer::Cover(_)))));
            }
            draft.inputs.retain(|input| !matches!(input, Input::Lapse | Input::Pass));
            draft.later.clear();
        });
        // The roll was also the choice to resist, and that choice is not reopened.
        if self.play.open.turn().offers.contains(&Offer { who: seat, answer: Answer::Resist }) {
            self.feed(Input::Answer(seat, Answer::Resist), place);
        }
    }

    /// Initiative can be rolled again until the first action.
    fn reopen_initiative(&mut self, seat: Seat) -> bool {
        let settled = self.rulings().newest_first().find(|ruled| ruled.ruling.rule == Rule::Initiative);
        let mut rolls = match (self.play.order.rolls(), settled) {
            (Some(rolls), _) => rolls.clone(),
            (None, Some(ruled)) if self.history.is_empty() => Rolls { dice: ruled.ruling.dice.clone() },
            _ => return false,
        };
        rolls.dice.sort_by(|a, b| a.place.cmp(&b.place));
        let Some(last) = rolls.dice.iter().rposition(|die| die.who == seat) else { return false };
        rolls.dice.remove(last);
        (self.play.order, self.play.number) = (Order::Rolling(Arc::new(rolls)), 0);
        true
    }

    /// Returns to `play`, and gives the state that was left.
    fn go_back(&mut self, play: &Play) -> Play {
        self.unweighed.clear();
        std::mem::replace(&mut self.play, Play { queue: Vec::new(), ..play.clone() })
    }

    /// Has a ruling end with the moderator's own changes that `undone` held and the fight now does not.
    fn with_calls_struck(&self, ruling: Ruling, undone: &Play) -> Ruling {
        let call = |ruled: &Ruled| {
            let seat = ruled.ruling.actor.filter(|_| !ruled.by_rules)?;
            let name = &undone.roster[seat].name;
            Some(match ruled.ruling.rule {
                Rule::Join => format!("{name}'s joining"),
                Rule::Remove => format!("{name}'s removal"),
                Rule::ChangeSide => format!("{name}'s change of side"),
                Rule::Give => format!("{name}'s status"),
                Rule::SetHitPoints | Rule::Damage | Rule::Restore => {
                    format!("the change to {name}'s hit points")
                }
                _ => return None,
            })
        };
        let struck = undone.rulings.since(undone.rulings.shared_with(&self.play.rulings));
        let calls: IndexSet<String> = struck.into_iter().filter_map(call).collect();
        if calls.is_empty() {
            return ruling;
        }
        ruling.about(format!(", which also takes back {}", Vec::from_iter(calls).join(" and ")))
    }

    /// The lines of the dice that `undone` held and the fight now does not.
    fn struck_since(&self, undone: &Play) -> Vec<Place> {
        let ruled = undone.rulings.since(undone.rulings.shared_with(&self.play.rulings));
        let dice = ruled
            .into_iter()
            .flat_map(|ruled| ruled.ruling.dice.iter().map(|die| &die.place).chain(&ruled.struck));
        let mut struck: Vec<Place> = dice.chain(undone.unruled_lines()).cloned().collect();
        struck.retain(|place| !self.play.unruled_lines().any(|kept| kept == place));
        struck.sort();
        struck.dedup();
        struck
    }

    pub(super) fn yield_up(&mut self, step: &Step) {
        if !self.is_event() {
            self.history.add(Checkpoint::BeforeMove(Arc::new(self.play.clone())));
        }
        let ruling = Ruling::new(Rule::Yield, "{actor} yields").by(step.who);
        self.edit(Edit::Yield(step.who), ruling, &step.place, Note::resting_on(step.guess.as_ref()));
    }

    /// Changes the board from outside the rules, at whatever point the turn has reached.
    fn edit(&mut self, edit: Edit, mut ruling: Ruling, place: &Place, note: Note) {
        if self.is_event() {
            return self.edit_in_event(edit, ruling, place, note);
        }
        let before = self.play.open.now().clone();
        let mut after = before.as_ref().clone();
        after.edit(&edit, &mut ruling);
        let gone = before.standing().find(|&seat| !after.is_standing(seat));
        let play = &self.play;
        let only_contests_remain = play.open.turn().stage == Stage::Offered
            && play.open.has_dice()
            && play.open.turn().offers.is_empty();
        let mut dropped = None;
        if play.open.turn().landed || play.open.turn().stage == Stage::Ruled || only_contests_remain {
            let needed = play
                .open
                .turn()
                .wants
                .iter()
                .any(|want| gone.is_some_and(|seat| want.who == seat || want.against == Some(seat)));
            if needed || only_contests_remain {
                self.feed(Input::Pass, place);
            }
            self.revise(place, |draft| draft.later.push(edit));
        } else {
            let actor = play.open.actor();
            dropped = self.revise(place, |draft| {
                *draft.start = Arc::new(after);
                match gone {
                    Some(seat) if seat == actor => draft.drop_action(),
                    Some(seat) => draft.strike_out(seat),
                    None => {}
                }
            });
            if gone == Some(self.play.open.actor()) && self.play.order.rolls().is_none() {
                self.feed(Input::Pass, place);
            }
        }
        self.look_for_victor();
        self.play.note(ruling, place, Note { before: Some(before), says_next: dropped.is_none(), ..note });
        if let Some(struck) = dropped {
            let ruling = Ruling::new(Rule::Dropped, "{actor}'s action is dropped").by(self.play.open.actor());
            self.play.note(ruling, place, Note { struck, ..Note::default() }.and_who_is_next());
        }
        if self.play.ending.is_none() {
            self.settle_order_if_rolled(place);
        }
    }

    /// Ends a fight unfinished, under the first headline. An event takes the second, and is decided once its phase has closed.
    pub(super) fn call_off(&mut self, [fight, event]: [&'static str; 2], place: &Place, note: Note) {
        self.close_last_phase(place);
        let ruling = Ruling::new(Rule::End, if self.is_event() { event } else { fight });
        self.end(self.result_so_far(), ruling, place, note);
    }

    /// Ends the fight as it stands. Options lapse, and an action that lacks a roll has no effect.
    pub(super) fn end(&mut self, outcome: Outcome, ruling: Ruling, place: &Place, note: Note) {
        if !self.is_held() {
            self.lapse(place);
        }
        let ruled = |place: &Place| {
            self.rulings().newest_first().take(limits::FIGHTERS).any(|ruled| {
                ruled.struck.contains(place) || ruled.ruling.dice.iter().any(|die| die.place == *place)
            })
        };
        let mut struck: Vec<Place> =
            self.play.unruled_lines().filter(|place| !ruled(place)).cloned().collect();
        struck.dedup();
        self.play.queue.clear();
        self.play.ending = Some(Ending { outcome, at: self.clock, declared: true });
        self.play.note(ruling, place, Note { struck, ..note });
        self.doubts.extend(self.doubt_of_held_posts());
    }
}
