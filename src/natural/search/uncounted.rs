//! Rolls that the table does not count, though the rules would.

use super::hearing::Hearing;
use super::reading::{Reading, Snag, Trouble};
use crate::natural::cost::{self, Cost};
use crate::natural::line::Line;
use crate::natural::text::Sign;
use crate::referee::{Command, Fight, Guess, Opening, Rolled, Slip};
use crate::rules::Seat;

impl<'a, 'b> Hearing<'a, 'b> {
    /// Whether the poster's next roll is of the same kind as this one, and so mends no wrong button or target.
    fn is_rolled_alike(self) -> bool {
        let mut coming = self.bout.lines(self.line.at + 1..self.line.at + 8);
        coming
            .find(|line| line.member == self.line.member && self.bout.has_die(line))
            .is_none_or(|next| next.post.rolled_against() == self.line.post.rolled_against())
    }

    /// The table may agree that a roll is not to count. It is reported, so that nobody gains by it unseen.
    pub fn set_aside(
        self,
        reading: &Reading,
        fight: &Fight,
        who: Seat,
        rolled: Rolled,
        out: &mut Vec<Reading>,
    ) {
        let at = self.line.at;
        let is_typed = self.line.post.roll.is_none();
        let is_mended = |line: &&Line<'_>| {
            line.member == self.line.member
                && !line.numbers.is_empty()
                && (line.talk.has(Sign::Correction) || line.numbers.iter().any(|number| number.is_starred))
        };
        let mended = self.bout.lines(at + 1..at + 4).find(is_mended).filter(|_| is_typed);
        let said = |sign, price| self.bout.soon_after(at, sign).map(|line| (line, price));
        let grounds = mended
            .map(|line| (line, cost::FACE_MENDED))
            .or(said(Sign::TakeBack, cost::ROLL_TAKEN_BACK))
            .or(said(Sign::Oops, cost::ROLL_REGRETTED));
        // A fight opened by tag has (reroll) for this.
        let Some((grounds, price)) = grounds.filter(|_| fight.opening != Opening::Tag) else { return };
        // Nobody gets a second go at the same roll on their own word alone.
        let is_own_word = grounds.member == self.line.member && mended.is_none() && self.is_rolled_alike();
        let price = price + if is_own_word { cost::ON_THEIR_OWN_WORD } else { 0 };
        let price = price + self.cost_of_talk_of_twice();
        if self.affords(reading, price) {
            let mut way = reading.clone().paying(price);
            let slip = Slip::SetAside {
                face: rolled.throw.face,
                words: Guess::excerpt(&grounds.post.text),
                line: grounds.post.place.line,
            };
            way.referee.latest_mut().into_iter().for_each(|fight| {
                fight.apply(Command::Report(who, slip.clone()), &self.line.post.place, None)
            });
            out.push(way);
        }
    }

    /// The table may overlook the first of two rolls, and play on with the second.
    pub fn passed_over(self, reading: &Reading, who: Seat, rolled: Rolled) -> Option<Reading> {
        let is_only_a_roll = |line: &Line<'_>| line.post.roll.is_some() && !line.post.corrected;
        let second =
            self.second_try().filter(|second| is_only_a_roll(second) && is_only_a_roll(self.line))?;
        let price = cost::SECOND_TRY_COUNTED + self.cost_of_talk_of_twice();
        let is_possible = self.is_rolled_alike() && self.affords(reading, price);
        let mut way = is_possible.then(|| reading.clone().paying(price))?;
        let slip =
            Slip::SecondTryCounted { first_face: rolled.throw.face, first_line: self.line.post.place.line };
        way.referee.latest_mut()?.apply(Command::Report(who, slip), &second.post.place, None);
        way.troubles.push(Trouble { line: second.at, seat: who, kind: Snag::SecondTryCounted });
        Some(way)
    }

    /// The poster's next die, if it comes straight after this one, or in the same turn of their own.
    fn second_try(self) -> Option<&'a Line<'b>> {
        let coming = self.bout.lines(self.line.at + 1..self.line.at + 4);
        let mut turn = coming.filter(|line| line.member.is_some()).take_while(|line| !line.is_story());
        let own = || turn.find(|line| line.member == self.line.member && self.bout.has_die(line));
        self.second_of_two().or_else(|| self.follows_own_post().then(own)?)
    }

    /// Talk of rolling twice is talk of the first roll standing.
    fn cost_of_talk_of_twice(self) -> Cost {
        let talk = self.bout.talk(self.line.at + 1..self.line.at + 8);
        if talk.has(Sign::Twice) { cost::FIRST_ROLL_SAID_TO_STAND } else { 0 }
    }
}
