//! One line, heard by one reading in every way that it could be meant.

use std::sync::Arc;

use super::reading::{Reading, Snag, Taken, Trouble};
use crate::natural::bout::Bout;
use crate::natural::cost::{self, Cost};
use crate::natural::heard::Dice;
use crate::natural::line::Line;
use crate::natural::text::{Member, Sign};
use crate::notation::Tag;
use crate::referee::{Code, Deed, Fight, Guess, Referee, Step};
use crate::rules::{Purpose, Seat};

#[derive(Clone, Copy)]
pub(super) struct Hearing<'a, 'b> {
    pub bout: &'a Bout<'b>,
    pub line: &'a Line<'b>,
    /// No reading that would cost more is worth making.
    pub limit: Cost,
}

/// Gives each way of taking one part of a line, the way of taking nothing from it included.
type Part<'a, 'b> = fn(Hearing<'a, 'b>, Reading, &mut Vec<Reading>);

impl<'a, 'b> Hearing<'a, 'b> {
    pub fn all_ways(self, mut reading: Reading, out: &mut Vec<Reading>) {
        reading.taken = Taken::default();
        let Some(before) = reading.referee.fights().last().cloned().filter(|_| self.affords(&reading, 0))
        else {
            return;
        };
        let post = self.line.post;
        let first = out.len();
        if before.is_for_referee(post) {
            self.directed(reading, out);
        } else {
            if before.outcome().is_none() && post.person().is_some() && self.line.member.is_some() {
                reading.referee.overhear(post);
            }
            for joined in self.joined(&reading, &before) {
                self.in_parts(joined, &before, out);
            }
            self.in_parts(reading, &before, out);
        }
        out[first..].iter_mut().for_each(|reading| self.keep_time(reading, before.outcome().is_some()));
    }

    fn in_parts(self, mut reading: Reading, before: &Fight, out: &mut Vec<Reading>) {
        let Some(fight) = reading.fight() else { return };
        let standing = self.poster(fight);
        let parts: &[Part<'a, 'b>] = match standing {
            _ if fight.outcome().is_some() => &[],
            Some(_) => &[
                Self::answers,
                Self::refusal,
                Self::faces_before_the_action,
                Self::actions,
                Self::tagged_moves,
                Self::faces,
                Self::endings,
            ],
            None => &[Self::faces, Self::endings],
        };
        reading.cost += self.cost_of_idle_die(fight, standing);
        let mut ways = vec![reading];
        for part in parts {
            let mut next = Vec::with_capacity(ways.len());
            ways.into_iter().filter(|way| way.cost <= self.limit).for_each(|way| part(self, way, &mut next));
            ways = next;
        }
        ways.into_iter().for_each(|way| self.tallies(way, Some(before), out));
    }

    pub fn as_written(self, mut reading: Reading) -> Reading {
        reading.taken = Taken::default();
        let before = reading.referee.fights().last().cloned();
        if self.line.member.is_some()
            || before.as_ref().is_some_and(|fight| fight.is_for_referee(self.line.post))
        {
            self.change(&mut reading, |referee| referee.hear(self.line.post, self.bout.people));
        }
        // A first die may be what gives its roller a seat.
        let is_newcomer = |before: &Fight| {
            self.poster(before).is_none()
                && reading.running().is_some_and(|fight| self.poster(fight).is_some())
        };
        if let Some(before) = before.as_deref().filter(|before| !is_newcomer(before)) {
            let standing = self.poster(before);
            reading.cost += self.cost_of_idle_die(before, standing);
        }
        reading.cost +=
            self.cost_of_tags_alone(&mut reading, before.as_deref()) + self.cost_of_unheard_ending(&reading);
        let mut ways = Vec::with_capacity(1);
        self.tallies(reading.clone(), before.as_deref(), &mut ways);
        let mut reading = ways.pop().unwrap_or(reading);
        self.keep_time(&mut reading, before.is_some_and(|fight| fight.outcome().is_some()));
        reading
    }

    fn keep_time(self, reading: &mut Reading, had_ended: bool) {
        let rolls = self.bout.has_die(self.line) && reading.seat_of(self.line).is_some();
        let has_ended = reading.fight().is_some_and(|fight| fight.outcome().is_some());
        let memory = &mut reading.memory;
        memory.ended_at = has_ended.then(|| memory.ended_at.unwrap_or(self.line.at));
        if rolls && had_ended {
            memory.dice_after_end = memory.dice_after_end.saturating_add(u8::from(self.is_surely_a_die()));
        } else if rolls && (self.line.dice == Some(Dice::Rolled) || reading.taken.faces != 0) {
            memory.last_die = self.line.at;
        }
    }

    /// A bare number after the end is as likely a last count of hit points.
    fn is_surely_a_die(self) -> bool {
        self.line.dice == Some(Dice::Rolled) || !self.line.talk.has_any(&[Sign::Over, Sign::Out])
    }

    /// A die from someone who has no use for one: a bystander, the fallen, or anyone once it is over.
    fn cost_of_idle_die(self, fight: &Fight, standing: Option<Seat>) -> Cost {
        let is_seated = self.line.post.person().is_some_and(|person| fight.seat_of(person).is_some());
        match self.line.dice {
            _ if !self.bout.has_die(self.line) || (standing.is_some() && fight.outcome().is_none()) => 0,
            Some(Dice::Rolled) if is_seated && fight.outcome().is_some() && self.has_fallen(fight) => {
                cost::BYSTANDERS_DIE
            }
            Some(Dice::Rolled) if is_seated => cost::slip(Code::StrayRoll),
            Some(Dice::Rolled) => cost::BYSTANDERS_DIE,
            // Its numbers are weighed with the tallies.
            _ => 0,
        }
    }

    /// Whether someone who is out has just told of falling.
    fn has_fallen(self, fight: &Fight) -> bool {
        let is_out = |line: &Line<'_>| {
            line.post
                .person()
                .and_then(|person| fight.seat_of(person))
                .is_some_and(|seat| !fight.board().is_standing(seat))
        };
        let mut recent = self.bout.lines(self.line.at.saturating_sub(6)..self.line.at);
        recent.any(|line| line.words.signs.has(Sign::Falls) && is_out(line))
    }

    /// The tags in a fighter's post that are neither an action nor an answer, and a roll line's dice.
    fn tagged_moves(self, mut reading: Reading, out: &mut Vec<Reading>) {
        let (post, Some(who)) = (self.line.post, reading.seat_of(self.line)) else {
            return out.push(reading);
        };
        let mut rolled = self.stated_roll(&reading, who);
        for bracketed in &post.tags {
            let deed = match bracketed.tag {
                Tag::NoRoll if self.line.words.signs.has(Sign::StandGround) => None,
                Tag::Rolled(_) | Tag::NoRoll | Tag::Yield | Tag::Level(_) | Tag::Pass => {
                    reading.fight().and_then(|fight| fight.exact_deed(who, &bracketed.tag))
                }
                _ => None,
            };
            match deed {
                Some(Deed::Roll(die)) => rolled = rolled.or(Some(self.sourced(die))),
                Some(Deed::Decline) => {
                    self.apply(&mut reading, who, Deed::Decline, None);
                    out.extend(
                        self.walked_over(&reading)
                            .filter(|_| reading.running().is_some_and(|fight| fight.in_hand().0 != who)),
                    );
                }
                Some(deed) => _ = self.apply(&mut reading, who, deed, None),
                None => {}
            }
        }
        match rolled {
            Some(rolled) => self.die(reading, who, rolled, None, out),
            None => out.push(reading),
        }
    }

    /// Whether the poster has told of doing something since their last die, so that this one is no mere repeat.
    fn follows_own_post(self) -> bool {
        let own = self
            .bout
            .lines(self.line.at.saturating_sub(6)..self.line.at + 1)
            .rev()
            .filter(|line| line.member == self.line.member);
        own.take_while(|line| line.at == self.line.at || !self.bout.has_die(line)).any(Line::is_story)
    }

    /// The poster's seat, if they are standing in it.
    pub fn poster(self, fight: &Fight) -> Option<Seat> {
        fight.seat_of(self.line.post.person()?).filter(|&seat| fight.board().is_standing(seat))
    }

    pub fn member_at(self, fight: &Fight, seat: Seat) -> Option<Member> {
        self.bout.member(fight.entrant(seat).person.as_ref()?)
    }

    pub fn seat_at(self, fight: &Fight, member: Member) -> Option<Seat> {
        fight.seat_of(self.bout.cast.get(member.0)?)
    }

    pub fn affords(self, reading: &Reading, cost: Cost) -> bool {
        reading.cost.saturating_add(cost) <= self.limit
    }

    /// Takes a step, at its guess's line or else at this one, and says whether the referee found no fault with it.
    pub fn apply(self, reading: &mut Reading, who: Seat, deed: Deed, guess: Option<Arc<Guess>>) -> bool {
        let place = guess.as_ref().map_or(&self.line.post.place, |guess| &guess.place).clone();
        let step = Step { who, deed, place, guess };
        self.change_fight(reading, |fight| fight.apply(&step))
    }

    pub fn change_fight(self, reading: &mut Reading, change: impl FnOnce(&mut Fight)) -> bool {
        self.change(reading, |referee| _ = referee.latest_mut().map(change))
    }

    /// Changes the fight, and pays for each slip that comes of it. True if none does.
    pub fn change(self, reading: &mut Reading, change: impl FnOnce(&mut Referee)) -> bool {
        let before = reading.fight().map(|fight| (fight.id, fight.findings.len(), fight.awaited_purpose()));
        change(&mut reading.referee);
        let Some(fight) = reading.referee.fights().last() else { return true };
        let before = before.filter(|(id, ..)| *id == fight.id);
        let new = fight.findings.len().saturating_sub(before.map_or(0, |(_, count, _)| count));
        let has_begun = reading.memory.actions > 0 || fight.turn_number() > 1 || fight.in_hand().1.is_some();
        let owned_up = |sign| self.line.talk.has(sign) || self.bout.soon_after(self.line.at, sign).is_some();
        let mut is_sound = true;
        for finding in fight.findings.newest_first().take(new) {
            let is_interrupt = before.is_some_and(|(.., purpose)| purpose == Some(Purpose::Interrupt));
            let (cost, kind) = match finding.code {
                Code::StrayRoll | Code::SecondTry if !has_begun && !self.follows_own_post() => {
                    (cost::DIE_BEFORE_THE_FIGHT, None)
                }
                Code::SecondTry | Code::StrayRoll if owned_up(Sign::Twice) && !self.follows_own_post() => {
                    (cost::OWNED_UP, None)
                }
                Code::SecondTry | Code::StrayRoll | Code::WrongOpponent
                    if owned_up(Sign::TakeBack) || owned_up(Sign::Oops) && !self.follows_own_post() =>
                {
                    (cost::OWNED_UP + 10, None)
                }
                Code::MissingRoll if is_interrupt => (cost::OWNED_UP, None),
                code @ (Code::StrayRoll | Code::SecondTry) => (cost::slip(code), Some(Snag::StrayDie)),
                code @ Code::MissingRoll => (cost::slip(code), Some(Snag::MissingDie)),
                code => (cost::slip(code), None),
            };
            reading.cost += cost;
            is_sound &= cost == 0;
            if let Some((kind, seat)) = kind.zip(finding.about) {
                reading.troubles.push(Trouble { line: self.line.at, seat, kind });
            }
        }
        is_sound
    }
}
