//! The numbers that were no faces: the players' own counts of hit points, which check the reading.

use super::hearing::Hearing;
use super::reading::{Reading, Snag, Style, Trouble};
use super::turns::MOST_MISCOUNTED;
use crate::natural::cost::{self, Cost};
use crate::natural::habit::Manner;
use crate::natural::heard::is_likely_face;
use crate::natural::text::{Claim, FaceFit, Number, Sign, Whose};
use crate::notation::Directive;
use crate::referee::{Command, Fight, Slip};
use crate::rules::{Change, Fighter, Purpose, Seat};

/// How a count of hit points compares with the reading's.
enum Check {
    Agrees(Vec<Seat>),
    /// It fits someone whom it was not likely meant for.
    Loosely,
    Differs(Seat),
    /// There is nobody that it could be about.
    Idle,
}

impl Hearing<'_, '_> {
    /// Pays for each number that was no face. The last reading given is the one that trusts the dice.
    pub fn tallies(self, mut reading: Reading, before: Option<&Fight>, out: &mut Vec<Reading>) {
        for (index, number) in self.line.numbers.iter().enumerate() {
            if reading.taken.faces >> index & 1 == 1 {
                continue;
            }
            let unexplained = self.cost_as_nothing(&reading, number);
            let check =
                number.claim.map_or(Check::Idle, |claim| self.check(&reading, before, claim, number.value));
            let is_sure = number.claim.is_some_and(|claim| claim.is_sure);
            match check {
                Check::Agrees(seats) => {
                    reading.cost += unexplained.min(if is_sure { 0 } else { cost::UNSURE_COUNT });
                    for seat in seats.into_iter().filter(|_| is_sure || number.as_face >= FaceFit::Bare) {
                        reading.note_habit(seat, |habits| habits.drift = 0);
                        reading.troubles.push(Trouble { line: self.line.at, seat, kind: Snag::TallyAgrees });
                    }
                }
                Check::Loosely => {
                    reading.cost += if is_sure {
                        cost::COUNT_OF_ANOTHER
                    } else {
                        unexplained.min(cost::UNSURE_COUNT_OF_ANOTHER)
                    }
                }
                // After the end, "one each" is of bouts, and "back to 10" is for the next.
                Check::Differs(_) if is_score(&reading, number) => {}
                Check::Differs(seat) if is_damage(&reading, seat, number) => reading.cost += unexplained,
                Check::Differs(_) if self.is_about_another_fight(before, number) => {}
                Check::Differs(seat) if is_sure => self.differs(&mut reading, seat, number, out),
                Check::Differs(_) if !self.restates(&reading, number) => {
                    reading.cost += unexplained.max(if number.whose == Whose::Unsaid {
                        cost::NOBODYS_NUMBER
                    } else {
                        cost::SOMEBODYS_NUMBER
                    });
                }
                Check::Differs(_) | Check::Idle => {
                    reading.cost += unexplained;
                    let seat =
                        reading.seat_of(self.line).filter(|_| unexplained >= cost::as_nothing(FaceFit::Said));
                    seat.into_iter().for_each(|seat| {
                        reading.troubles.push(Trouble { line: self.line.at, seat, kind: Snag::Unread })
                    });
                }
            }
        }
        let poster = reading.running().zip(reading.seat_of(self.line));
        if poster.is_some_and(|(fight, seat)| {
            fight.board().standing().all(|other| fight.board()[other].hp > 0)
                && fight.board().is_standing(seat)
        }) && self.line.talk.has(Sign::Out)
            && self.line.talk.has(Sign::Me)
            && self.has_rolled_last()
        {
            reading.cost += cost::TALLY_DIFFERS;
        }
        out.push(reading);
    }

    fn is_about_another_fight(self, before: Option<&Fight>, number: &Number) -> bool {
        before.is_some_and(|fight| fight.outcome().is_some())
            && (number.whose == Whose::Everyone || number.value == i32::from(self.bout.rules().hit_points))
    }

    fn cost_as_nothing(self, reading: &Reading, number: &Number) -> Cost {
        let is_typed = self.line.post.corrected
            || self.line.member.is_some_and(|member| self.bout.manner(member) != Manner::InGame);
        let full = cost::as_nothing(number.as_face);
        match () {
            () if !is_typed || !is_likely_face(number.value, self.bout.rules()) => 0,
            () if number.is_reduced && was_just_hit_points(reading, number.value) => {
                full.min(cost::OLD_COUNT)
            }
            () if reading.taken.faces != 0 && number.as_face < FaceFit::Said => full.min(cost::BESIDE_A_FACE),
            () if reading.fight().is_some() && reading.seat_of(self.line).is_none() => {
                full.min(cost::BYSTANDERS_DIE)
            }
            () if full > cost::as_nothing(FaceFit::Edge) && self.restates(reading, number) => {
                if number.as_face == FaceFit::Said { cost::FACE_SAID_AGAIN } else { cost::NUMBER_REPEATED }
            }
            () => full,
        }
    }

    /// Whether it repeats a face or total that was only just rolled.
    fn restates(self, reading: &Reading, number: &Number) -> bool {
        let rulings = reading.fight().into_iter().flat_map(|fight| fight.rulings().newest_first().take(2));
        let mut dice = rulings.flat_map(|ruled| &ruled.ruling.dice);
        let is_owed = reading.fight().zip(reading.seat_of(self.line)).is_some_and(|(fight, who)| {
            fight.awaited().rolls.iter().any(|want| want.who == who && want.required)
        });
        !is_owed
            && reading.memory.last_die + 2 >= self.line.at
            && dice.any(|die| [die.face, die.total()].contains(&Some(number.value)))
    }

    fn check(self, reading: &Reading, before: Option<&Fight>, claim: Claim, value: i32) -> Check {
        let Some(fight) =
            reading.fight().filter(|fight| fight.awaited_purpose() != Some(Purpose::Initiative))
        else {
            return Check::Idle;
        };
        let (board, poster) = (fight.board(), reading.seat_of(self.line));
        let earlier =
            before.map(Fight::board).filter(|earlier| earlier.seats().count() == board.seats().count());
        let counts_wounds = self.line.talk.has(Sign::Wounds);
        let is_count_of = |fighter: &Fighter| {
            i32::from(fighter.hp) == value
                || counts_wounds && i32::from(fighter.full_hp - fighter.hp) == value
        };
        // A count at the head of a post is from before the post's own dice.
        let fits = |seat: &Seat| {
            [Some(board), earlier].into_iter().flatten().any(|board| is_count_of(&board[*seat]))
        };
        let last_hurt = fight.rulings().newest_first().take(3).find_map(|ruled| {
            let mut hurt = ruled
                .ruling
                .effects
                .iter()
                .filter(|effect| matches!(effect.change, Change::HitPoints { .. }));
            hurt.next().map(|effect| effect.on).filter(|seat| seat.index() < board.seats().count())
        });
        let others = || board.seats().filter(|&seat| Some(seat) != poster);
        let (meant, or_else): (Vec<Seat>, Vec<Seat>) = match claim.whose {
            Whose::Named(member) => {
                (self.seat_at(fight, member).into_iter().collect(), poster.into_iter().collect())
            }
            // An onlooker's number is about the fight only if it says whose it is.
            Whose::Poster | Whose::Unsaid | Whose::Other | Whose::Someone | Whose::Either
                if poster.is_none() =>
            {
                return board.seats().find(fits).map_or(Check::Idle, |_| Check::Agrees(Vec::new()));
            }
            Whose::Poster => (poster.into_iter().collect(), Vec::new()),
            Whose::Other => (others().collect(), Vec::new()),
            Whose::Unsaid => {
                let is_likely = |&seat: &Seat| {
                    Some(seat) == last_hurt || (others().count() == 1 && board[seat].hp < board[seat].full_hp)
                };
                (poster.into_iter().collect(), others().filter(is_likely).collect())
            }
            Whose::Someone | Whose::Either => (board.seats().collect(), Vec::new()),
            Whose::Everyone => {
                let fitting: Vec<Seat> = board.seats().filter(fits).collect();
                let odd = board.standing().find(|seat| !fits(seat));
                return match odd {
                    Some(seat) if fitting.len() < 2 => Check::Differs(seat),
                    _ => Check::Agrees(fitting),
                };
            }
        };
        match meant.iter().copied().find(fits) {
            Some(seat) => Check::Agrees(vec![seat]),
            None if or_else.iter().any(fits) => Check::Loosely,
            None => last_hurt
                .filter(|seat| meant.contains(seat))
                .or(meant.first().copied())
                .map_or(Check::Idle, Check::Differs),
        }
    }

    fn differs(self, reading: &mut Reading, seat: Seat, number: &Number, out: &mut Vec<Reading>) {
        let Some(fight) = reading.fight() else { return };
        let (said, ours) = (number.value, fight.board()[seat].hp);
        let drift = i16::try_from(said - i32::from(ours)).unwrap_or(i16::MAX);
        let name = fight.name(seat).to_owned();
        let guess = self.line.guess_other(Some(number.at), format!("(hp {name} {said})"));
        let report = |is_adopted| {
            Command::Report(seat, Slip::TallyDiffers { said, ours, words: guess.words.clone(), is_adopted })
        };
        let may_adopt = reading.style == Style::Guessing && fight.outcome().is_none();
        let price = if fight.is_moderated_by(&self.line.post.author) {
            cost::CALL_ADOPTED
        } else {
            cost::TALLY_ADOPTED
        };
        if let Ok(hp) = u16::try_from(said)
            && may_adopt
            && drift.unsigned_abs() <= MOST_MISCOUNTED
            && hp <= fight.board()[seat].full_hp
            && self.affords(reading, price)
        {
            let mut adopted = reading.clone().paying(price);
            self.command(&mut adopted, report(true), None);
            self.command(&mut adopted, Command::Direct(Directive::HitPoints(seat, hp)), Some(guess.clone()));
            adopted.note_habit(seat, |habits| habits.drift = 0);
            adopted.troubles.push(Trouble { line: self.line.at, seat, kind: Snag::TallyAdopted });
            out.push(adopted);
        }
        let is_mended = self.bout.lines(self.line.at..self.line.at + 4).any(|line| {
            line.talk.has_any(&[Sign::Correction, Sign::Oops])
                && !line.numbers.is_empty()
                && line.at > self.line.at
        });
        let is_old = reading.habits(seat).drift == drift;
        reading.cost += match () {
            () if is_old => cost::TALLY_STILL_DIFFERS,
            () if is_mended => cost::HALF_OWNED_UP,
            () => cost::TALLY_DIFFERS,
        };
        reading.note_habit(seat, |habits| habits.drift = drift);
        if !is_mended {
            reading.troubles.push(Trouble {
                line: self.line.at,
                seat,
                kind: Snag::TallyDiffers { said, ours },
            });
        }
        if !is_old {
            self.command(reading, report(false), None);
        }
    }
}

/// The hit points before and after each loss in the latest ruling.
fn latest_losses(reading: &Reading) -> impl Iterator<Item = (i32, i32)> {
    let latest = reading.fight().and_then(|fight| fight.rulings().last());
    latest.into_iter().flat_map(|ruled| &ruled.ruling.effects).filter_map(|effect| match effect.change {
        Change::HitPoints { from, to } if to < from => Some((from.into(), to.into())),
        _ => None,
    })
}

/// Whether the latest ruling took someone down from this many, as the 6 in "6 - 2 = 4".
fn was_just_hit_points(reading: &Reading, value: i32) -> bool {
    latest_losses(reading).any(|(from, _)| from == value)
}

/// Whether a number is what the latest ruling dealt, and too far from `seat`'s hit points to be a miscount of them.
fn is_damage(reading: &Reading, seat: Seat, number: &Number) -> bool {
    let is_far =
        |fight: &Fight| number.value.abs_diff(fight.board()[seat].hp.into()) > MOST_MISCOUNTED.into();
    number.claim.is_some_and(|claim| claim.may_be_score)
        && reading.fight().is_some_and(is_far)
        && latest_losses(reading).any(|(from, to)| from - to == number.value)
}

/// Whether a number could be the hits that one of a duel's fighters has landed or taken, where a few hits decide it.
fn is_score(reading: &Reading, number: &Number) -> bool {
    const FEW_HITS: u16 = 5;
    let Some(board) = reading.fight().map(Fight::board).filter(|board| board.seats().count() == 2) else {
        return false;
    };
    let is_lost = |seat: Seat| {
        board[seat].full_hp <= FEW_HITS && i32::from(board[seat].full_hp - board[seat].hp) == number.value
    };
    number.claim.is_some_and(|claim| {
        claim.may_be_score
            && if claim.whose == Whose::Everyone {
                board.seats().all(is_lost)
            } else {
                board.seats().any(is_lost)
            }
    })
}
