//! Who owes which roll, and what becomes of one that nobody owes.

use std::sync::Arc;

use smallvec::SmallVec;

use super::play::Play;
use super::{Fight, Finding, Note, Post, Rolled, Slip, Step};
use crate::limits;
use crate::notation::Throw;
use crate::place::Place;
use crate::rules::{
    Action, Cast, Input, Purpose, Role, Rule, RuleSet, Ruling, Seat, Source, Stage, Want, Wants,
};

/// A second try whose effect cannot be known until the other dice are in.
#[derive(Debug, Clone)]
pub(super) struct Unweighed {
    /// Its place among the findings.
    finding: usize,
    first: Cast,
    second: Rolled,
}

impl Fight {
    /// Takes a roll, or with `None` a refusal to roll.
    pub(super) fn roll(&mut self, step: &Step, rolled: Option<&Rolled>) {
        if rolled.is_some_and(|rolled| rolled.source == Source::Typed) && !self.rules().typed_rolls {
            return self.report(Slip::TypedRoll, Some(step.who), &step.place);
        }
        if let Some(rolled) = rolled {
            self.entered.move_on();
            if rolled.source != Source::Moderator {
                self.entered.see_die(step.who);
            }
        }
        if self.play.order.rolls().is_some() {
            return self.roll_initiative(step, rolled);
        }
        if let Some(rolled) = rolled {
            self.drop_imitation(step, rolled);
            self.turn_hostile(step, rolled);
            if self.was_misrolled() {
                self.infer_past_a_slip(step.who, rolled);
            }
        }
        let mut wants = self.wants_met(step.who, rolled);
        if wants.is_empty() && !self.play.queue.is_empty() {
            return self.enqueue(step);
        }
        if wants.is_empty() && self.play.next_check(self.rules()).is_some_and(|check| check.who == step.who) {
            if rolled.is_some_and(|rolled| !self.is_sound(step, rolled, &[])) {
                return;
            }
            self.next_turn(&step.place);
            wants = self.wants_met(step.who, rolled);
        }
        if wants.is_empty() && rolled.is_some_and(|rolled| self.infer_action(step.who, rolled, &step.place)) {
            wants = self.wants_met(step.who, rolled);
        }
        match rolled {
            Some(rolled) if wants.is_empty() && self.strike_void_die(step, rolled) => {}
            // The fighter who is up is rolling for an action, though none is known yet.
            Some(rolled)
                if wants.is_empty()
                    && self.is_up(step.who)
                    && self.guessed
                    && !self.is_sound(step, rolled, &[]) => {}
            Some(rolled) if wants.is_empty() => self.unowed(step, rolled),
            Some(rolled) if !self.is_sound(step, rolled, &wants) => {}
            None if wants.is_empty() => {}
            _ => self.count(step, rolled, &wants),
        }
    }

    /// Takes back speech that imitated the game's roll line, when the game then gives the same fighter's real one.
    fn drop_imitation(&mut self, step: &Step, rolled: &Rolled) {
        let last = self.play.open.casts().rfind(|cast| cast.who == step.who);
        let Some(typed) = last.and_then(|last| self.imitated_at(step, rolled, last)) else { return };
        if self.awaited().rolls.iter().all(|want| want.who != step.who) {
            self.report(Slip::TypedRoll, Some(step.who), &typed);
            self.reopen_roll(step.who, &step.place);
        }
    }

    /// The line of the fighter's `last` die, if that was such speech and this is the game's own, with nothing between.
    pub(super) fn imitated_at(&self, step: &Step, rolled: &Rolled, last: &Cast) -> Option<Place> {
        let typed = (last.source == Source::Typed && rolled.source == Source::Game).then_some(&last.place)?;
        let is_own = |post: &&Arc<Post>| self.seat_of_author(post) == Some(step.who);
        let before = self
            .lines
            .newest_first()
            .take_while(|post| post.place >= *typed)
            .find(|post| post.place < step.place && is_own(post) && (post.prose || post.has_moves()))?;
        (before.place == *typed && before.roll.is_some()).then(|| typed.clone())
    }

    /// A friendly action that is rolled against its target is its hostile kind, if the rules have one.
    fn turn_hostile(&mut self, step: &Step, rolled: &Rolled) {
        let (actor, Some(action), Stage::Open) = (self.actor(), self.action(), self.stage()) else { return };
        let Some((Some(target), _)) = rolled.against.filter(|_| actor == step.who && !self.has_dice()) else {
            return;
        };

        let hostile = self
            .rules()
            .catalogue
            .listed()
            .find(|(_, entry)| entry.role == Role::KindOf(action.verb) && !entry.is_friendly());
        if let Some((verb, _)) = hostile.filter(|_| action.targets[..] == [target]) {
            let action = Action::new(verb, [target]);
            self.revise(&step.place, |draft| *draft.inputs = vec![Input::Act(action)]);
        }
    }

    /// Whether the roll is one of those for an action that does nothing. It is then struck, with no finding.
    fn strike_void_die(&mut self, step: &Step, rolled: &Rolled) -> bool {
        let Some(void) = self.play.void.as_mut().filter(|void| void.may_roll.contains(&step.who)) else {
            return false;
        };
        let other = rolled.against.and_then(|(seat, _)| seat);
        void.may_roll.retain(|seat| *seat != step.who && Some(*seat) != other);
        self.strike_die(step.who, &step.place);
        true
    }

    pub(super) fn strike_die(&mut self, who: Seat, place: &Place) {
        let ruling = Ruling::new(Rule::Dropped, "{actor}'s roll was for an action that does nothing").by(who);
        self.play.note(ruling, place, Note { struck: vec![place.clone()], ..Note::default() });
    }

    /// The wants that a line by `who` would meet: one, or both halves of a contest.
    fn wants_met(&self, who: Seat, rolled: Option<&Rolled>) -> Wants {
        let fits = |want: &Want| rolled.is_some_and(|rolled| rolled.throw.is_of_die(want.dice));
        // An amount may be rolled early, but only a roll of its die is taken for it.
        let is_open = |want: &Want| {
            want.required
                || if want.purpose == Purpose::Amount { fits(want) } else { self.play.queue.is_empty() }
        };
        let open = self.play.open.turn().wants.iter().copied().filter(is_open);
        let own = open.clone().filter(|want| want.who == who).min_by_key(|want| !fits(want));
        match rolled.and_then(|rolled| rolled.against) {
            Some((other, _)) if own.is_none_or(|own| own.against.is_some()) => {
                let pairs = |want: &Want| {
                    other.is_some()
                        && [(Some(who), other), (other, Some(who))].contains(&(Some(want.who), want.against))
                };
                let first = open.clone().find(pairs);
                let same_contest = |want: &Want| {
                    first.is_some_and(|first| (first.purpose, first.round) == (want.purpose, want.round))
                };
                open.filter(pairs).filter(same_contest).map(|want| Want { shared: false, ..want }).collect()
            }
            _ => own.into_iter().collect(),
        }
    }

    fn count(&mut self, step: &Step, rolled: Option<&Rolled>, wants: &[Want]) {
        let mut mismatch = None;
        let mut casts = SmallVec::<[Input; 2]>::new();
        for want in wants {
            let own = want.who == step.who;
            let throw = rolled.and_then(|rolled| {
                if own { Some(rolled.throw) } else { rolled.against.map(|(_, throw)| throw) }
            });
            let stated = throw.and_then(|throw| throw.bonus);
            let level_bonus = self.level_bonus(want.who, stated, own);
            let differs = |&stated: &i32| stated != level_bonus && self.rules().has_levels();
            mismatch = mismatch.or(stated.filter(differs).map(|stated| (want.who, stated)));
            let source = rolled.map_or(Source::Typed, |rolled| rolled.source);
            let cast = Cast::of(want, throw.map(|throw| throw.face), &step.place, source);
            casts.push(Input::Cast(Cast {
                stated: throw.and_then(|throw| throw.range),
                level_bonus,
                ..cast
            }));
        }
        if let Some((seat, stated)) = mismatch {
            self.report_bonus(seat, stated, &step.place);
        }
        self.play.guesses.extend(step.guess.clone());
        let _ = self.try_feed(casts, &step.place);
        // Taking up an option can make a contest of it, and a line that rolls against someone holds both its dice.
        let rest = if wants.len() == 1 && !wants[0].required {
            self.wants_met(step.who, rolled)
        } else {
            Wants::new()
        };
        if rest.first().is_some_and(|want| want.who != step.who && want.purpose == wants[0].purpose) {
            return self.count(&Step { guess: None, ..step.clone() }, rolled, &rest);
        }
        if self.play.open.turn().landed {
            self.weigh_second_tries();
        }
        if self.play.open.turn().stage == Stage::Ruled && self.play.open.turn().action.is_none() {
            self.play.excused = Some(self.play.open.actor());
        }
    }

    /// Whether the line's dice could be those that `wants` ask for, or else their rollers' own. If not, reports why.
    pub(super) fn is_sound(&mut self, step: &Step, rolled: &Rolled, wants: &[Want]) -> bool {
        let owed = |who: Seat| {
            wants.iter().find(|want| want.who == who).map_or(self.board()[who].die, |want| want.dice)
        };
        let against = rolled.against.map(|(seat, throw)| (throw, owed(seat.unwrap_or(step.who))));
        let mut throws = [(rolled.throw, owed(step.who))].into_iter().chain(against);
        let Some((throw, owed)) = throws.find(|&(throw, owed)| !throw.is_of_die(owed)) else { return true };
        let slip = match throw.range {
            Some(rolled) if rolled != owed => Slip::WrongDie { rolled, owed },
            _ if !throw.adds_up => Slip::BadSum,
            _ => Slip::NoSuchFace(owed),
        };
        self.report(slip, Some(step.who), &step.place);
        false
    }

    pub(super) fn unowed(&mut self, step: &Step, rolled: &Rolled) {
        let owed = self.play.open.turn().wants.iter().find(|want| want.who == step.who && want.required);
        let first = self.play.open.casts().rfind(|cast| {
            cast.who == step.who
                && cast.face.is_some()
                && (cast.purpose != Purpose::Amount || cast.stated == rolled.throw.range)
        });
        let slip = match (owed.and_then(|want| want.against), first) {
            (Some(other), _) => Slip::WrongOpponent { owed_against: self.name(other).to_owned() },
            (None, Some(first)) => {
                let slip = self.second_try(first, rolled);
                if matches!(slip, Slip::SecondTry { would_change: None, .. })
                    && self.unweighed.len() < limits::QUEUED_MOVES
                {
                    self.unweighed.push(Unweighed {
                        finding: self.findings.len(),
                        first: first.clone(),
                        second: *rolled,
                    });
                }
                slip
            }
            (None, None) => Slip::StrayRoll { face: rolled.throw.face },
        };
        self.report(slip, Some(step.who), &step.place);
    }

    fn second_try(&self, first: &Cast, second: &Rolled) -> Slip {
        let would_change = would_change(self.rules(), &self.play, first, second);
        Slip::SecondTry { face: second.throw.face, first_line: first.place.line, would_change }
    }

    /// Says of each second try that came before the other dice whether it would have mattered.
    fn weigh_second_tries(&mut self) {
        for Unweighed { finding, first, second } in std::mem::take(&mut self.unweighed) {
            let mut since: Vec<Finding> = self.findings.since(finding).into_iter().cloned().collect();
            since.iter().for_each(|_| self.findings.pop());
            if let Some(finding) = since.first_mut() {
                finding.slip = self.second_try(&first, &second);
            }
            since.into_iter().for_each(|finding| self.findings.push(finding));
        }
    }

    /// Declines the first required roll that `pick` chooses, with a finding. False if there is none.
    pub(super) fn decline(&mut self, pick: impl Fn(&Want) -> bool, place: &Place) -> bool {
        let Some(want) = self.play.open.turn().wants.iter().copied().find(|want| want.required && pick(want))
        else {
            return false;
        };
        if self.play.ending.is_some() {
            return false;
        }
        if !self.play.missing.contains(&want.who) {
            self.play.missing.push(want.who);
            let post = self.play.post.clone().unwrap_or_else(|| place.clone());
            self.report(Slip::MissingRoll { purpose: self.purpose_of(&want) }, Some(want.who), &post);
        }
        self.count(&Step::rolling(want.who, None, place), None, &[want]);
        true
    }

    /// Declines all that an open action is owed, and whatever that calls for in turn.
    pub(super) fn decline_all(&mut self, place: &Place) {
        while self.play.open.turn().stage == Stage::Open && self.decline(|_| true, place) {}
    }
}

/// Whether the turn would have gone otherwise with this roll in place of `first`. Unknown until it is ruled.
fn would_change(rules: &RuleSet, play: &Play, first: &Cast, second: &Rolled) -> Option<bool> {
    let swap = |input: &Input| match input {
        Input::Cast(cast) if cast.place == first.place && cast.purpose == first.purpose => {
            let throw: Option<Throw> = if cast.who == first.who {
                Some(second.throw)
            } else {
                second.against.map(|(_, throw)| throw)
            };
            Input::Cast(Cast { face: throw.map(|throw| throw.face).or(cast.face), ..cast.clone() })
        }
        other => other.clone(),
    };
    let outcome = |inputs: &[Input]| {
        let turn = rules
            .play(play.open.start(), play.open.actor(), inputs)
            .ok()
            .filter(|turn| turn.landed || first.purpose == Purpose::Check)?;
        Some(
            turn.rulings
                .into_iter()
                .map(|ruling| (ruling.headline, ruling.what, ruling.effects))
                .collect::<Vec<_>>(),
        )
    };
    let stood = outcome(play.open.inputs()).filter(|_| play.open.casts().any(|cast| cast == first))?;
    Some(outcome(&play.open.inputs().iter().map(swap).collect::<Vec<_>>()).is_none_or(|other| other != stood))
}
