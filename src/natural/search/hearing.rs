//! One line, heard by one reading in every way that it could be meant.

use std::cell::Cell;
use std::sync::Arc;

use super::reading::{Reading, Snag, Taken, Trouble};
use crate::natural::bout::Bout;
use crate::natural::cost::{self, Cost};
use crate::natural::heard::DieSource;
use crate::natural::line::Line;
use crate::natural::text::{Member, Sign};
use crate::referee::{Command, Fight, Guess, Move, Opening, Ruled};
use crate::rules::{Rule, Seat};

#[derive(Clone, Copy)]
pub(super) struct Hearing<'a, 'b> {
    pub bout: &'a Bout<'b>,
    pub line: &'a Line<'b>,
    /// No reading that would cost more is worth making.
    pub limit: Cost,
    /// How far behind another a reading may fall before it is given up.
    pub hopeless: Cost,
    /// How many more moves may be tried on this line, by all readings together.
    pub tries: &'a Cell<u32>,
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
        } else if before.is_held() {
            out.push(reading);
        } else {
            if before.outcome().is_none() && post.person().is_some() && self.line.member.is_some() {
                reading.referee.overhear(post);
            }
            for joined in
                self.joined(&reading, &before).into_iter().chain(self.fighting_on(&reading, &before))
            {
                self.in_parts(joined, &before, out);
            }
            self.in_parts(reading, &before, out);
        }
        out[first..].iter_mut().for_each(|reading| self.update_memory(reading, Some(&before)));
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
                Self::passing,
                Self::actions,
                Self::tagged_moves,
                Self::faces,
                Self::endings,
            ],
            None => &[Self::faces, Self::endings],
        };
        reading.cost += self.cost_of_idle_die(fight, standing);
        let (mut ways, mut next) = (vec![reading], Vec::new());
        for part in parts {
            ways.drain(..).filter(|way| way.cost <= self.limit).for_each(|way| part(self, way, &mut next));
            std::mem::swap(&mut ways, &mut next);
        }
        ways.into_iter()
            .filter(|way| way.cost <= self.limit)
            .for_each(|way| self.tallies(way, Some(before), out));
    }

    /// Notes what the line has done to the fight as a whole.
    pub fn update_memory(self, reading: &mut Reading, before: Option<&Fight>) {
        let had_ended = before.is_some_and(|fight| fight.outcome().is_some());
        if before.is_some_and(|before| self.takes_first_blow_for_a_defence(reading, before)) {
            reading.cost += cost::FIRST_BLOW_AS_DEFENCE;
        }
        let rolls = self.bout.has_die(self.line) && reading.seat_of(self.line).is_some();
        let has_ended = reading.fight().is_some_and(|fight| fight.outcome().is_some());
        let latest = reading.fight().and_then(|fight| fight.rulings().last());
        let is_set = |ruled: &&Ruled| {
            ruled.ruling.rule == Rule::SetHitPoints
                && ruled.guesses.is_empty()
                && ruled.place == self.line.post.place
        };
        if let Some(seat) = latest.filter(is_set).and_then(|ruled| ruled.ruling.actor) {
            reading.note_habit(seat, |habits| habits.drift = 0);
            reading.troubles.push(Trouble { line: self.line.at, seat, kind: Snag::Settled });
        }
        let memory = &mut reading.memory;
        memory.ended_at = has_ended.then(|| memory.ended_at.unwrap_or(self.line.at));
        if rolls && had_ended {
            memory.dice_after_end = memory.dice_after_end.saturating_add(u8::from(self.is_surely_a_die()));
        } else if rolls && (self.line.dice == Some(DieSource::Rolled) || reading.taken.faces != 0) {
            memory.last_die = self.line.at;
        }
    }

    /// Whether the poster told of the first blow and rolled, and the die has begun another's action instead.
    fn takes_first_blow_for_a_defence(self, reading: &Reading, before: &Fight) -> bool {
        let is_first = before.turn_number() == 1 && before.action().is_none();
        let Some(fight) = reading.fight().filter(|fight| is_first && fight.opening == Opening::Tag) else {
            return false;
        };
        let (actor, action) = (fight.actor(), fight.action());
        let since = self.bout.lines(reading.memory.last_die + 1..self.line.at);
        let mut strikers = since.filter(|line| line.is_attack()).map(|line| line.member).peekable();
        action.is_some()
            && self.bout.has_die(self.line)
            && self.member_at(fight, actor) != self.line.member
            && strikers.peek().is_some()
            && strikers.all(|member| member == self.line.member)
    }

    /// A bare number after the end is as likely a last count of hit points.
    fn is_surely_a_die(self) -> bool {
        self.line.dice == Some(DieSource::Rolled) || !self.line.talk.has_any(&[Sign::Over, Sign::Out])
    }

    /// The poster's seat, if they are standing in it.
    pub fn poster(self, fight: &Fight) -> Option<Seat> {
        fight.seat_of_author(self.line.post).filter(|&seat| fight.board().is_standing(seat))
    }

    pub fn member_at(self, fight: &Fight, seat: Seat) -> Option<Member> {
        self.bout.member(fight.entrant(seat).person.as_ref()?)
    }

    pub fn seat_at(self, fight: &Fight, member: Member) -> Option<Seat> {
        fight.seat_of(self.bout.members.get(member.0)?)
    }

    pub fn affords(self, reading: &Reading, cost: Cost) -> bool {
        reading.cost.saturating_add(cost) <= self.limit && self.tries.get() > 0
    }

    /// For a first step, after which `reserve` has still to be paid.
    pub fn reserving(self, reserve: Cost) -> Self {
        Self { limit: self.limit.saturating_sub(reserve), ..self }
    }

    /// Makes a move, at its guess's line or else at this one, and says whether the referee found no fault with it.
    pub fn apply(self, reading: &mut Reading, who: Seat, did: Move, guess: Option<Arc<Guess>>) -> bool {
        let place = guess.as_ref().map_or(&self.line.post.place, |guess| &guess.place).clone();
        self.change(reading, |referee| {
            _ = referee.latest_mut().map(|fight| fight.apply(Command::Move(who, did), &place, guess))
        })
    }

    /// Gives the referee a command at this line, which reports then quote.
    pub fn command(self, reading: &mut Reading, command: Command, guess: Option<Arc<Guess>>) {
        self.change(reading, |referee| {
            if let Some(fight) = referee.latest_mut() {
                fight.quote(self.line.post);
                fight.apply(command, &self.line.post.place, guess);
            }
        });
    }
}
