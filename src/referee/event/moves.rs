//! What the players do in an event: actions, rolls, and tags that say what a roll was for.

use std::sync::Arc;

use super::inputs::{Entry, Input, Misfit, Roll, VoidDice, fits, may_meet};
use crate::place::Place;
use crate::referee::{Fight, Move, Rolled, Slip, Step, WhyNot};
use crate::rules::{Action, ENEMIES, PLAYERS, Phase, PhaseKind, Purpose, Seat, Source, Timing};

/// How many of one player's rolls that do not count are kept for a tag to explain.
const UNUSED: usize = 4;

impl Fight {
    pub(in crate::referee) fn take_in_event(&mut self, step: &Step) {
        match &step.did {
            Move::Act(_) | Move::Unclear(_) => match self.explained_by(step) {
                Some(depth) => self.explain_roll(step, depth),
                None => self.act_in_event(step),
            },
            _ if !self.board().is_standing(step.who) => {}
            Move::Pass if self.may_act(step.who) => {
                self.enter(Entry::new(Input::Pass, Some(step.who), &step.place))
            }
            Move::Pass | Move::Decline => self.roll_in_event(step, None),
            Move::Roll(rolled) => self.roll_in_event(step, Some(*rolled)),
            Move::Yield => self.yield_up(step),
            Move::Level(_) | Move::Sheet(..) => self.introduce(step),
            Move::Answer(_) => {}
        }
    }

    fn act_in_event(&mut self, step: &Step) {
        if self.board().is_standing(step.who) && !self.declare_in_event(step) {
            self.expect_void_dice(step.who, Some(VoidDice::Any));
        }
    }

    /// Puts the action before the rules. False, with a finding, if it does nothing.
    fn declare_in_event(&mut self, step: &Step) -> bool {
        if matches!(&step.did, Move::Act(action) if !self.is_called_for(action.verb))
            && !self.phase().is_some_and(Phase::is_round)
        {
            self.strike_idle_guess();
        }
        let (who, Some(phase)) = (step.who, self.phase()) else { return false };
        let why = match (&step.did, phase.kind()) {
            (Move::Act(action), Some(PhaseKind::Call(call))) if action.verb == call.verb => return true,

            (Move::Act(action), Some(PhaseKind::Round)) => {
                let declared = self.rules().declare(phase.board(), who, action).ok();
                if declared.is_some() && declared.as_ref() == phase.open_action(who) {
                    return true;
                }
                let entry = Entry::new(Input::Act(action.clone()), Some(who), &step.place);
                match self.play.enter(&self.table.rules, Entry { guess: step.guess.clone(), ..entry }) {
                    Ok(()) => {
                        self.play.last_to_act = Some(who);
                        self.expect_void_dice(who, None);
                        return true;
                    }
                    Err(Misfit::Refused(action, why)) => {
                        self.refuse_action(step, &action, why);
                        return false;
                    }
                    Err(_) => Slip::NoAction(WhyNot::Taken),
                }
            }
            (Move::Unclear(slip), _) => slip.clone(),
            (_, Some(_)) => Slip::NoAction(WhyNot::InCall),
            (_, None) => Slip::NoAction(WhyNot::NoRound),
        };
        self.report(why, Some(who), &step.place);
        false
    }

    pub(super) fn expect_void_dice(&mut self, who: Seat, dice: Option<VoidDice>) {
        if let Some(event) = &mut self.play.event {
            event.void.retain(|(seat, _)| *seat != who);
            event.void.extend(dice.map(|dice| (who, dice)));
        }
    }

    /// If a tag of `who`'s would say what their untagged roll was for: how many entries there are from that roll on.
    pub(in crate::referee) fn untagged_roll(&self, who: Seat) -> Option<usize> {
        let own = self.entries().enumerate().filter(|(_, entry)| entry.actor == Some(who));
        let is_tagged = own.clone().any(|(_, entry)| match &entry.input {
            Input::Act(action) => !self.rules().is_free(self.board(), who, action.verb),
            input => matches!(input, Input::Pass | Input::Skip | Input::Edit(..)),
        });
        // The dice that follow a free action are its own, and have no grounds.
        let rolls = own.filter(|(_, entry)| entry.roll().is_some_and(|roll| roll.grounds.is_some()));
        let posted = self.posts_by(who).next().map(|post| &post.place);
        let is_since_post = |entry: &Entry| posted.is_none_or(|post| *post <= entry.place);
        let counted = rolls.clone().filter(|(_, entry)| entry.is_move()).last();
        let (depth, first) = counted.or(rolls.filter(|(_, entry)| is_since_post(entry)).last())?;
        (!is_tagged && is_since_post(first) && self.phase()?.is_round()).then_some(depth + 1)
    }

    fn explained_by(&self, step: &Step) -> Option<usize> {
        let needs_no_dice = |action: &Action| {
            self.rules().is_free(self.board(), step.who, action.verb)
                && self.rules().catalogue[action.verb].timing == Timing::Unrolled
        };
        self.untagged_roll(step.who)
            .filter(|_| !matches!(&step.did, Move::Act(action) if needs_no_dice(action)))
    }

    /// Judges the phase again, with the tag just before the roll that it explains.
    fn explain_roll(&mut self, tag: &Step, depth: usize) {
        let (who, mut before) = (tag.who, self.play.rewind_phase());
        let since = before.split_off(before.len() - depth);
        let is_own = |entry: &Entry| entry.actor == Some(who) && entry.roll().is_some();
        // The tag may name someone who has joined since the roll, and is then heard once they have.
        let targets = if let Move::Act(action) = &tag.did { &action.targets[..] } else { &[] };
        let seats = targets.iter().map(|seat| seat.index() + 1).max().unwrap_or(0);
        self.play.replay(&self.table.rules, &before);
        let unseated = seats.saturating_sub(self.board().seats().count());
        let mut seatings =
            since.iter().enumerate().filter(|(_, entry)| matches!(entry.input, Input::Seat(..)));
        let is_of_joining = |entry: &&Entry| matches!(entry.input, Input::Seat(..) | Input::Note(..));
        let seated = unseated.checked_sub(1).and_then(|last| seatings.nth(last));
        let heard_at = seated.map_or(0, |(at, _)| at + since[at..].iter().take_while(is_of_joining).count());
        let (own, others): (Vec<Entry>, Vec<Entry>) = since[..heard_at].iter().cloned().partition(is_own);
        self.play.replay(&self.table.rules, &others);

        let rolled_at: Vec<&Place> =
            since.iter().filter(|entry| is_own(entry)).map(|entry| &entry.place).collect();
        self.withdraw_findings(|finding| finding.about == Some(who) && rolled_at.contains(&&finding.place));
        let stands = self.declare_in_event(tag);
        let rest: Vec<Entry> = own.into_iter().chain(since[heard_at..].iter().cloned()).collect();
        for run in rest.chunk_by(|a, b| !is_own(a) && !is_own(b)) {
            let Some(roll) = run[0].roll().filter(|_| is_own(&run[0])) else {
                self.play.replay(&self.table.rules, run);
                continue;
            };
            let place = run[0].place.clone();
            if !stands {
                self.strike_die(roll.who, &place);
                self.enter(Entry::new(Input::Unused(roll.clone()), Some(who), &place));
            } else if roll.who == who {
                self.count_in_event(&Step::rolling(who, roll.rolled, &place), roll.rolled);
            } else {
                self.enter(Entry::new(Input::Roll(roll.clone()), Some(who), &place));
            }
        }
    }

    /// Takes a roll, or with `None` a refusal to roll.
    pub(super) fn roll_in_event(&mut self, step: &Step, rolled: Option<Rolled>) {
        if self.phase().and_then(Phase::kind).is_none() {
            return;
        } else if rolled.is_some_and(|rolled| rolled.source == Source::Typed) && !self.rules().typed_rolls {
            return self.report(Slip::TypedRoll, Some(step.who), &step.place);
        }
        if let Some(typed) = rolled
            .filter(|_| self.owed_for(step.who, rolled).is_none())
            .and_then(|rolled| self.imitation(step, &rolled))
        {
            self.report(Slip::TypedRoll, Some(step.who), &typed);
            self.rejudge(|_, entry| {
                entry.actor == Some(step.who) && entry.roll().is_some() && entry.place >= typed
            });
        }
        let void = self.play.event.iter().flat_map(|event| &event.void).find(|(seat, _)| *seat == step.who);
        let is_void = |rolled: Rolled| {
            void.is_some_and(|(_, dice)| {
                *dice == VoidDice::Any || !rolled.throw.is_of_die(self.board()[step.who].die)
            })
        };
        if self.owed_for(step.who, rolled).is_none() && rolled.is_some_and(is_void) {
            self.expect_void_dice(step.who, Some(VoidDice::Amounts));
            return self.strike_die(step.who, &step.place);
        }
        self.count_in_event(step, rolled);
    }

    /// The actor whose action wants this roll of `who`'s.
    fn owed_for(&self, who: Seat, rolled: Option<Rolled>) -> Option<Seat> {
        let wants =
            self.phase()?.wants().filter(|(_, want)| want.who == who && may_meet(want, rolled.as_ref()));
        wants.min_by_key(|(_, want)| !fits(want, rolled.as_ref())).map(|(actor, _)| actor)
    }

    fn count_in_event(&mut self, step: &Step, rolled: Option<Rolled>) {
        let (who, owed_for) = (step.who, self.owed_for(step.who, rolled));
        let may_be_plain = owed_for.is_none()
            && self.phase().is_some_and(Phase::is_round)
            && self.board()[who].side == PLAYERS;
        let grounds = rolled.filter(|_| may_be_plain).map(|rolled| Arc::new(self.grounds(step, &rolled)));
        let (actor, roll) = (owed_for.unwrap_or(who), Roll { who, rolled, grounds });
        let kept = self.entries().filter(|entry| entry.actor == Some(who) && !entry.is_move()).count();
        let is_ignored =
            may_be_plain && self.phase().is_some_and(|phase| phase.standing(ENEMIES).next().is_none());
        if is_ignored && kept >= UNUSED {
            return;
        }
        let entered = self
            .play
            .enter(&self.table.rules, Entry::new(Input::Roll(roll.clone()), Some(actor), &step.place));
        let Some(rolled) = rolled else { return };
        match entered {
            Ok(()) => {
                self.play.last_to_act = Some(actor);
                return self.count_other_half(step, actor, &rolled);
            }
            Err(Misfit::Refused(action, why)) => self.refuse_action(step, &action, why),
            Err(Misfit::WrongDie(want)) => _ = self.is_sound(step, &rolled, &[want]),
            Err(Misfit::Unowed | Misfit::NoActionLeft) => {
                self.report(self.unowed_in_event(who, &rolled), Some(who), &step.place)
            }
        }
        if may_be_plain && kept < UNUSED {
            self.enter(Entry::new(Input::Unused(roll), Some(who), &step.place));
        }
    }

    /// A line that rolls against someone holds their die too.
    fn count_other_half(&mut self, step: &Step, actor: Seat, rolled: &Rolled) {
        let (Some((_, throw)), Some(phase)) = (rolled.against, self.phase()) else { return };
        let theirs = phase.wants().find(|(of, want)| *of == actor && want.against == Some(step.who));
        if let Some((_, want)) = theirs {
            let roll = Roll {
                who: want.who,
                rolled: Some(Rolled { throw, against: None, ..*rolled }),
                grounds: None,
            };
            self.enter(Entry::new(Input::Roll(roll), Some(actor), &step.place));
        }
    }

    fn unowed_in_event(&self, who: Seat, rolled: &Rolled) -> Slip {
        let face = rolled.throw.face;
        let second_try = |phase: &Phase| {
            let mut casts = phase.casts(who).filter(|cast| cast.who == who && cast.face.is_some());
            let first =
                casts.rfind(|cast| cast.purpose != Purpose::Amount || cast.stated == rolled.throw.range)?;
            let is_same_die =
                first.stated.zip(rolled.throw.range).is_none_or(|(first, second)| first == second);
            let would_change = phase.would_change(self.rules(), who, first, face);
            is_same_die.then_some(Slip::SecondTry { face, first_line: first.place.line, would_change })
        };
        self.phase().and_then(second_try).unwrap_or(Slip::StrayRoll { face })
    }

    /// The line of speech that imitated the game's roll line, if this is the same player's real one.
    fn imitation(&self, step: &Step, rolled: &Rolled) -> Option<Place> {
        let last = self.phase()?.casts(step.who).rfind(|cast| cast.who == step.who)?;
        self.imitated_at(step, rolled, last)
    }
}
