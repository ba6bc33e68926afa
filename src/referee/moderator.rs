//! What a moderator's tags do, and the other ways out of a fight.

use std::sync::Arc;

use super::fight::Mark;
use super::initiative::Rolls;
use super::play::{Ending, Note, Play};
use super::{Code, Deed, Fight, Guess, Outcome, Step};
use crate::limits;
use crate::notation::Directive;
use crate::place::Place;
use crate::rules::{Answer, Edit, Input, Offer, Rule, Ruling, Seat, Stage};

impl Fight {
    /// Carries out a directive from someone with the right to give it. `(add X)` needs people, and is seated elsewhere.
    pub(crate) fn direct(&mut self, directive: &Directive<Seat>, place: &Place, guess: Option<&Arc<Guess>>) {
        if self.play.ending.is_some() && !directive.reopens() {
            return;
        }
        self.last_move = self.clock;
        self.guessed |= guess.is_some();
        let note = Note::resting_on(guess);
        match *directive {
            Directive::Skip => self.skip(place, guess),
            Directive::Undo => self.undo(place, note),
            Directive::Reroll(seat) => self.reroll(seat, place, note),
            Directive::HitPoints(seat, hp) => {
                let ruling =
                    Ruling::new(Rule::SetHitPoints, "The moderator sets {actor}'s hit points").by(seat);
                self.edit(Edit::HitPoints(seat, hp), ruling, place, note);
            }
            Directive::Remove(seat) => {
                self.edit(
                    Edit::Remove(seat),
                    Ruling::new(Rule::Remove, "The moderator removes {actor}").by(seat),
                    place,
                    note,
                );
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
            Directive::EndFight => self.end(
                Outcome::Unfinished,
                Ruling::new(Rule::End, "The moderator ends the fight"),
                place,
                note,
            ),
            Directive::Add { .. } => {}
        }
        self.play_queue();
    }

    fn skip(&mut self, place: &Place, guess: Option<&Arc<Guess>>) {
        if self.play.initiative.is_some() {
            let owing = self.play.owing_initiative();
            self.report_missing_initiative(&owing, place);
            for who in owing {
                self.record_initiative(
                    &Step { who, deed: Deed::Decline, place: place.clone(), guess: None },
                    None,
                );
            }
            self.settle_order(place);
        } else if self.play.turn.stage == Stage::Open {
            let owed = self.play.turn.wants.clone();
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
            if self.play.has_moved_on() {
                self.next_turn(place);
            }
            self.mark(Mark::BeforeMove(Arc::new(self.play.clone())));
            let step =
                Step { who: self.play.actor, deed: Deed::Pass, place: place.clone(), guess: guess.cloned() };
            self.lose_turn("{actor}'s turn is skipped", &step);
        }
    }

    fn undo(&mut self, place: &Place, note: Note) {
        let found = self.marks.newest_first().enumerate().find_map(|(depth, mark)| match mark {
            Mark::BeforeMove(play) => Some((depth, play.clone())),
            Mark::EndOfTurn(_) => None,
        });
        let Some((depth, play)) = found else {
            return self.report(
                Code::Unclear,
                None,
                place,
                "There is no action to undo, so (undo) does nothing.".to_owned(),
            );
        };
        let undone = self.go_back(depth + 1, &play);
        self.play.refused = false;
        let note = Note { struck: self.struck_since(&undone), ..note }.and_who_is_next();
        self.play.note(
            Ruling::new(Rule::Undo, "The last action is undone"),
            place,
            Note { before: Some(undone.now), ..note },
        );
    }

    fn reroll(&mut self, seat: Seat, place: &Place, note: Note) {
        let has_roll = |play: &Play| play.casts().any(|cast| cast.who == seat);
        let earlier = self.marks.newest_first().enumerate().find_map(|(depth, mark)| match mark {
            Mark::EndOfTurn(play) if has_roll(play) => Some((depth + 1, play.clone())),
            _ => None,
        });
        let in_hand = has_roll(&self.play).then(|| (0, Arc::new(self.play.clone())));
        let undone = match in_hand.or(earlier) {
            Some((depth, play)) => {
                let undone = self.go_back(depth, &play);
                self.reopen_roll(seat, place);
                undone
            }
            None => {
                let undone = self.play.clone();
                if !self.reopen_initiative(seat) {
                    let text =
                        format!("{} has no roll to make again, so (reroll) does nothing.", self.name(seat));
                    return self.report(Code::Unclear, Some(seat), place, text);
                }
                undone
            }
        };
        let note = Note { struck: self.struck_since(&undone), before: Some(undone.now), ..note };
        self.play.note(Ruling::new(Rule::Reroll, "{actor} rolls again").by(seat), place, note);
    }

    fn reopen_roll(&mut self, seat: Seat, place: &Place) {
        let play = &mut self.play;
        if let Some(last) =
            play.inputs.iter().rposition(|input| matches!(input, Input::Cast(cast) if cast.who == seat))
        {
            // A blow taken since answered a hit that may not now land.
            let since = play.inputs.split_off(last).into_iter().skip(1);
            play.inputs.extend(since.filter(|input| !matches!(input, Input::Answer(_, Answer::TakeBlow(_)))));
        }
        play.inputs.retain(|input| !matches!(input, Input::Lapse | Input::Pass));
        play.later.clear();
        play.missing.clear();
        (play.ending, play.excused) = (None, None);
        self.rejudge(place);
        // The roll was also the choice to dodge, and that choice is not reopened.
        if self.play.turn.offers.contains(&Offer { who: seat, answer: Answer::Dodge }) {
            self.feed(Input::Answer(seat, Answer::Dodge), place);
        }
    }

    /// Initiative can be rolled again until the first action.
    fn reopen_initiative(&mut self, seat: Seat) -> bool {
        let settled = self.rulings().newest_first().find(|ruled| ruled.ruling.rule == Rule::Initiative);
        let mut rolls = match (&self.play.initiative, settled) {
            (Some(rolls), _) => rolls.as_ref().clone(),
            (None, Some(ruled)) if self.marks.len() == 0 => Rolls { dice: ruled.ruling.dice.clone() },
            _ => return false,
        };
        rolls.dice.sort_by(|a, b| a.place.cmp(&b.place));
        let Some(last) = rolls.dice.iter().rposition(|die| die.who == seat) else { return false };
        rolls.dice.remove(last);
        (self.play.initiative, self.play.number) = (Some(Arc::new(rolls)), 0);
        true
    }

    /// Returns to `play`, forgetting the latest `marks`. Gives the state that was left.
    fn go_back(&mut self, marks: usize, play: &Play) -> Play {
        (0..marks).for_each(|_| self.marks.pop());
        self.unweighed.clear();
        std::mem::replace(&mut self.play, Play { queue: Vec::new(), ..play.clone() })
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
        self.mark(Mark::BeforeMove(Arc::new(self.play.clone())));
        let ruling = Ruling::new(Rule::Yield, "{actor} yields").by(step.who);
        self.edit(Edit::Yield(step.who), ruling, &step.place, Note::resting_on(step.guess.as_ref()));
    }

    /// Changes the board from outside the rules, at whatever point the turn has reached.
    fn edit(&mut self, edit: Edit, mut ruling: Ruling, place: &Place, note: Note) {
        let before = self.play.now.clone();
        let mut after = before.as_ref().clone();
        after.edit(edit, &mut ruling);
        let gone = before.standing().find(|&seat| !after.is_standing(seat));
        let play = &mut self.play;
        let retreat_is_rolled =
            play.turn.stage == Stage::Offered && play.has_dice() && play.turn.offers.is_empty();
        let mut dropped = None;
        if play.turn.landed || play.turn.stage == Stage::Ruled || retreat_is_rolled {
            let needed = play
                .turn
                .wants
                .iter()
                .any(|want| gone.is_some_and(|seat| want.who == seat || want.against == Some(seat)));
            if needed || retreat_is_rolled {
                self.feed(Input::Pass, place);
            }
            self.play.later.push(edit);
            self.rejudge(place);
        } else {
            play.board = Arc::new(after);
            if gone.is_some_and(|seat| play.strike_out(seat)) {
                dropped = Some(play.drop_action());
            }
            dropped = self.rejudge(place).or(dropped);
            if gone == Some(self.play.actor) && self.play.initiative.is_none() {
                self.feed(Input::Pass, place);
            }
        }
        self.look_for_victor();
        self.play.note(ruling, place, Note { before: Some(before), says_next: dropped.is_none(), ..note });
        if let Some(struck) = dropped {
            let ruling = Ruling::new(Rule::Dropped, "{actor}'s action is dropped").by(self.play.actor);
            self.play.note(ruling, place, Note { struck, ..Note::default() }.and_who_is_next());
        }
        if self.play.ending.is_none() {
            self.settle_order_if_rolled(place);
        }
    }

    /// Ends the fight as it stands. Options lapse, and an action that lacks a roll has no effect.
    pub(super) fn end(&mut self, outcome: Outcome, ruling: Ruling, place: &Place, note: Note) {
        self.lapse(place);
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
    }
}
