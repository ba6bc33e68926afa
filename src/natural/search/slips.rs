//! What a reading pays for the slips and idle dice that it leaves.

use super::hearing::Hearing;
use super::reading::{Reading, Snag, Trouble};
use crate::natural::cost::{self, Cost};
use crate::natural::heard::DieSource;
use crate::natural::line::Line;
use crate::natural::text::{Sign, Signs};
use crate::referee::{Author, Code, Fight, Opening, Referee, Slip};
use crate::rules::{Purpose, Seat};

impl<'a, 'b> Hearing<'a, 'b> {
    /// Changes the fight, and pays for each slip that comes of it. True if none does.
    pub fn change(self, reading: &mut Reading, change: impl FnOnce(&mut Referee)) -> bool {
        // The roll that a moderator declines is their doing, and no sign of a misreading.
        let is_moderators_call = reading.fight().is_some_and(|fight| {
            let post = self.line.post;
            post.tags.iter().any(|tag| tag.tag.directs())
                && (matches!(post.author, Author::Operator)
                    || fight.is_moderated_by(&post.author) && fight.has_faces())
        });
        let before = reading.fight().map(|fight| (fight.id, fight.findings.len(), fight.awaited_purpose()));
        let had_ended = reading.fight().is_some_and(|fight| fight.outcome().is_some());
        let was_overtaken = reading.fight().is_some_and(Fight::is_overtaken);
        change(&mut reading.referee);
        self.tries.set(self.tries.get().saturating_sub(1));
        let Some(fight) = reading.referee.fights().last() else { return true };
        let before = before.filter(|(id, ..)| *id == fight.id);
        // A reading gains nothing by holding or outlasting dice that another accounts for.
        reading.cost += match self.line.post.entered_for {
            Some(_) if had_ended => cost::NEEDED_DIE_UNUSED,
            Some(_) if fight.is_held() && fight.has_dice() => cost::HELD_BEHIND_A_MISSING_DIE,
            Some(_) if fight.is_held() => cost::slip(Code::StrayRoll),
            _ => 0,
        };
        if was_overtaken && !fight.is_overtaken() && self.bout.has_die(self.line) && !self.line.post.acts() {
            reading.cost += cost::DIE_OVERTAKEN;
            let seat = self.poster(fight).filter(|_| fight.opening != Opening::Tag);
            seat.into_iter().for_each(|seat| {
                reading.troubles.push(Trouble { line: self.line.at, seat, kind: Snag::MissingDie })
            });
        }
        let new = fight.findings.len().saturating_sub(before.map_or(0, |(_, count, _)| count));
        let has_begun = has_begun(reading, fight);
        let owned_up = |sign| self.talk_around().has(sign);
        let is_counted =
            |trouble: &Trouble| (trouble.kind, trouble.line) == (Snag::SecondTryCounted, self.line.at);
        let must_count =
            self.line.post.entered_for.is_some() || reading.troubles.last().is_some_and(is_counted);
        let mut is_sound = true;
        for finding in fight.findings.newest_first().take(new) {
            let is_interrupt = before.is_some_and(|(.., purpose)| purpose == Some(Purpose::Interrupt));
            let (cost, kind) = match finding.code() {
                Code::StrayRoll | Code::SecondTry if must_count => {
                    (cost::NEEDED_DIE_UNUSED, Some(Snag::StrayDie))
                }
                Code::StrayRoll | Code::SecondTry if !has_begun && !self.follows_own_post() => {
                    (cost::DIE_BEFORE_THE_FIGHT, None)
                }
                // Of two dice in a row, it is the second that is too many.
                Code::SecondTry if self.second_of_two().is_some() => {
                    (cost::slip(Code::StrayRoll), Some(Snag::StrayDie))
                }
                Code::SecondTry | Code::StrayRoll if owned_up(Sign::Twice) && !self.follows_own_post() => {
                    (cost::OWNED_UP, None)
                }
                Code::WrongOpponent if owned_up(Sign::TakeBack) => (cost::OWNED_UP, None),
                Code::SecondTry | Code::StrayRoll
                    if (owned_up(Sign::TakeBack) || owned_up(Sign::Oops)) && !self.follows_own_post() =>
                {
                    (cost::HALF_OWNED_UP, None)
                }
                Code::MissingRoll if is_moderators_call => (0, None),
                Code::SecondTry if self.is_typed_again() => (cost::TYPED_AGAIN, None),
                Code::MissingRoll
                    if is_interrupt || finding.slip == (Slip::MissingInitiative { was_tied: true }) =>
                {
                    (cost::MINOR_ROLL_UNMADE, None)
                }
                // One who has told of doing something else is not lightly accused of rolling twice.
                Code::SecondTry if self.follows_own_post() => {
                    (cost::slip(Code::StrayRoll), Some(Snag::StrayDie))
                }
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

    /// A floor under what [`Hearing::change`] charges for a die that nobody owes, so that it need not be tried.
    pub fn least_for_a_stray_die(self, reading: &Reading, fight: &Fight) -> Cost {
        let is_excused = !has_begun(reading, fight)
            || self.is_typed_again()
            || self.talk_around().has_any(&[Sign::Twice, Sign::TakeBack, Sign::Oops]);
        if is_excused { 0 } else { cost::slip(Code::SecondTry) }
    }

    fn talk_around(self) -> Signs {
        self.bout.talk(self.line.at.saturating_sub(1)..self.line.at + 5)
    }

    /// The poster's next die, if it follows with no other member's line between and their last did not.
    pub fn second_of_two(self) -> Option<&'a Line<'b>> {
        let is_members = |line: &&Line<'_>| line.member.is_some();
        let is_own_die = |line: &&Line<'_>| line.member == self.line.member && self.bout.has_die(line);
        let (at, near) = (self.line.at, 4);
        let last = self.bout.lines(at.saturating_sub(near)..at).rfind(is_members).filter(is_own_die);
        self.bout.lines(at + 1..at + near).find(is_members).filter(is_own_die).filter(|_| last.is_none())
    }

    /// Whether this line and the one before are both a lone face from the same fighter.
    fn is_typed_again(self) -> bool {
        let is_lone_face = |line: &Line<'_>| {
            line.dice == Some(DieSource::Told) && line.words.all.len() == 1 && line.member == self.line.member
        };
        self.line.at > 0 && self.bout.lines(self.line.at - 1..self.line.at + 1).all(is_lone_face)
    }

    /// Whether the poster has told of doing something since their last die, so that this one is no mere repeat.
    pub fn follows_own_post(self) -> bool {
        let own = self
            .bout
            .lines(self.line.at.saturating_sub(6)..self.line.at + 1)
            .rev()
            .filter(|line| line.member == self.line.member);
        own.take_while(|line| line.at == self.line.at || !self.bout.has_die(line)).any(Line::is_story)
    }

    /// A die from someone who has no use for one: a bystander, the fallen, or anyone once it is over.
    pub fn cost_of_idle_die(self, fight: &Fight, standing: Option<Seat>) -> Cost {
        let is_seated = fight.seat_of_author(self.line.post).is_some();
        match self.line.dice {
            _ if !self.bout.has_die(self.line) || (standing.is_some() && fight.outcome().is_none()) => 0,
            Some(DieSource::Rolled) if is_seated && fight.outcome().is_some() && self.has_fallen(fight) => {
                cost::BYSTANDERS_DIE
            }
            Some(DieSource::Rolled) if is_seated => cost::slip(Code::StrayRoll),
            Some(DieSource::Rolled) => cost::BYSTANDERS_DIE,
            // Its numbers are weighed with the tallies.
            _ => 0,
        }
    }

    /// Whether someone who is out has just told of falling.
    fn has_fallen(self, fight: &Fight) -> bool {
        self.bout.lines(self.line.at.saturating_sub(6)..self.line.at).any(|line| line.tells_of_a_fall(fight))
    }
}

fn has_begun(reading: &Reading, fight: &Fight) -> bool {
    reading.memory.actions > 0 || fight.turn_number() > 1 || fight.action().is_some()
}
