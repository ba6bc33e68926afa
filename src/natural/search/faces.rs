//! Numbers in a post as the faces of dice that the log does not show.

use super::hearing::Hearing;
use super::reading::{Reading, Snag, Trouble};
use crate::natural::cost::{self, Cost};
use crate::natural::habit::Manner;
use crate::natural::heard::is_likely_face;
use crate::natural::text::{FaceFit, Loudness, Number, Whose};
use crate::notation::{Directive, Throw};
use crate::referee::{Command, Fight, Move, Rolled};
use crate::rules::{Action, Detail, Seat, Source};

/// How many faces one post can hold.
const MOST_FACES: u32 = 3;

impl Hearing<'_, '_> {
    /// A defender may give their face and then their own action, in one post.
    pub fn faces_before_the_action(self, reading: Reading, out: &mut Vec<Reading>) {
        let action =
            self.line.cues.iter().filter(|cue| cue.loudness > Loudness::Mention).map(|cue| cue.at).max();
        if let Some((fight, who)) = reading.running().zip(reading.seat_of(self.line))
            && let Some(index) = self.line.numbers.iter().position(|number| number.as_face >= FaceFit::Edge)
            && action.is_some_and(|action| self.line.numbers[index].at < action)
            && fight.awaited().rolls.iter().any(|want| want.who == who)
        {
            self.take_face(&reading, index, who, 0, out);
        }
        out.push(reading);
    }

    pub fn faces(self, reading: Reading, out: &mut Vec<Reading>) {
        let first = out.len();
        out.push(reading);
        for (index, number) in self.line.numbers.iter().enumerate() {
            let mut taken = Vec::new();
            let is_free =
                |way: &&Reading| way.taken.faces >> index == 0 && way.taken.faces.count_ones() < MOST_FACES;
            for way in out[first..].iter().filter(is_free) {
                let Some(fight) = way.running() else { continue };
                for (who, cost) in self.rollers(way, fight, number) {
                    self.take_face(way, index, who, cost, &mut taken);
                }
            }
            out.append(&mut taken);
        }
    }

    /// Whose face a number could be. Anyone near can see an emoted die, and call it.
    fn rollers(
        self,
        reading: &Reading,
        fight: &Fight,
        number: &Number,
    ) -> impl Iterator<Item = (Seat, Cost)> {
        let poster = self.poster(fight);
        let owing =
            || fight.awaited().rolls.into_iter().map(|want| want.who).find(|&seat| Some(seat) != poster);
        let other = match number.whose {
            Whose::Named(member) => self.seat_at(fight, member),
            Whose::Other | Whose::Either | Whose::Someone => owing(),
            _ => None,
        };
        let other = other.filter(|&seat| Some(seat) != poster && fight.board().is_standing(seat));
        let own = if number.whose == Whose::Other { cost::OWN_FACE_SAID_OF_ANOTHER } else { 0 }
            + if reading.taken.faces != 0 && number.as_face < FaceFit::Said { cost::FURTHER_FACE } else { 0 };
        poster.map(|seat| (seat, own)).into_iter().chain(other.map(|seat| (seat, cost::CALLED_FOR_ANOTHER)))
    }

    fn take_face(self, reading: &Reading, index: usize, who: Seat, cost: Cost, out: &mut Vec<Reading>) {
        let (number, Some(fight)) = (&self.line.numbers[index], reading.running()) else { return };
        let unlike_them = match self.member_at(fight, who).map(|member| self.bout.manner(member)) {
            _ if self.line.post.corrected => 0,
            Some(Manner::InGame) => cost::NOT_THEIR_HABIT,
            Some(Manner::ByTag) if number.as_face < FaceFit::Said => cost::NOT_THEIR_HABIT / 3,
            _ => 0,
        };
        let is_small = !is_likely_face(number.value, fight.rules())
            && number.as_face < FaceFit::Said
            && !number.is_total;
        let cost =
            cost + cost::as_face(number.as_face) + unlike_them + if is_small { cost::SMALL_FACE } else { 0 };
        if !self.affords(reading, cost) {
            return;
        }
        let die = fight.rules().die;
        let is_total = number.is_total || !die.can_give(number.value);
        // Some players give only the finished number, and one who has done so will again.
        let gives_totals = reading.habits(who).gives_totals;
        let surcharge = if is_total || gives_totals { 0 } else { cost::UNMARKED_TOTAL };
        let could_be_total = self.affords(reading, cost + surcharge)
            && (is_total || is_modified(fight, who) && number.is_alone);
        let less_bonus =
            could_be_total.then(|| self.bonus(reading, who)).flatten().filter(|&bonus| bonus != 0);
        let faces = [
            (
                Some(number.value),
                if less_bonus.is_some() && surcharge == 0 { cost::TOTAL_AS_FACE } else { 0 },
            ),
            (less_bonus.map(|bonus| number.value.saturating_sub(bonus)), surcharge),
        ];
        for (face, extra) in faces {
            let Some(face) = face.filter(|face| die.can_give(*face) && fight.rules().typed_rolls) else {
                continue;
            };
            if !self.affords(reading, cost + extra) {
                continue;
            }
            let mut way = reading.clone().paying(cost + extra);
            way.taken.faces |= 1 << index;
            way.note_habit(who, |habits| habits.gives_totals |= face != number.value && number.is_alone);
            way.referee.quote(self.line.post);
            if number.claim.is_some_and(|claim| claim.is_sure || unlike_them > 0) {
                way.troubles.push(Trouble { line: self.line.at, seat: who, kind: Snag::CountAsFace });
            }
            let guess = if reading.seat_of(self.line) == Some(who) {
                self.line.guess(Some(number.at), format!("(rolled {face})"))
            } else {
                self.line.guess_other(Some(number.at), format!("(as {}) (rolled {face})", fight.name(who)))
            };
            let rolled =
                self.sourced(Rolled { throw: Throw::bare(face), against: None, source: Source::Typed });
            self.die(way, who, rolled, Some(&guess), out);
        }
    }

    /// What would be added to the die that `who` owes, or to that of their plain attack, found by ruling on a copy.
    fn bonus(self, reading: &Reading, who: Seat) -> Option<i32> {
        let (mut copy, place) = (reading.fight()?.clone(), self.line.post.place.clone());
        if copy.awaited().rolls.iter().all(|want| want.who != who) {
            let plain = copy.rules().catalogue.plain().filter(|_| copy.is_up(who))?;
            let mut attacks = copy.board().opponents(who).map(|foe| Action::new(plain, [foe]));
            let attack = attacks.find(|attack| copy.rules().declare(copy.board(), who, attack).is_ok())?;
            drop(attacks);
            copy.apply(Command::Move(who, Move::Act(attack)), &place, None);
        }
        let rolled =
            Rolled { throw: Throw::bare(copy.rules().die.low), against: None, source: Source::Typed };
        copy.apply(Command::Move(who, Move::Roll(rolled)), &place, None);
        copy.apply(Command::Direct(Directive::Skip), &place, None);
        let dice = copy.rulings().newest_first().take(4).flat_map(|ruled| &ruled.ruling.dice);
        dice.filter(|die| die.who == who && die.place == place && die.face.is_some())
            .map(|die| die.bonus())
            .next()
    }
}

/// Whether anything could be added to `who`'s next die.
fn is_modified(fight: &Fight, who: Seat) -> bool {
    fight
        .rules()
        .conditions(fight.board(), who)
        .iter()
        .any(|held| !matches!(held.detail, Detail::Fighters(_)))
        || fight.action().is_some_and(|action| !fight.rules().catalogue[action.verb].is_plain())
}
