//! Rolling for the turn order, ties included.

use smallvec::SmallVec;

use crate::rules::{Die, Seat, Seats};

/// Stands for a declined roll, which goes last and is never rolled again.
pub(super) const DECLINED: i32 = i32::MIN;

/// One fighter's roll for initiative, and their tie-breaks.
pub(super) type Faces = SmallVec<[i32; 4]>;

/// The initiative dice so far, in the order they were rolled.
#[derive(Debug, Clone, Default)]
pub(super) struct Rolls {
    pub dice: Vec<Die>,
}

impl Rolls {
    pub fn faces(&self, seat: Seat) -> impl Iterator<Item = i32> + Clone {
        self.dice.iter().filter(move |die| die.who == seat).map(|die| die.face.unwrap_or(DECLINED))
    }

    pub fn has_rolled(&self, seat: Seat) -> bool {
        self.faces(seat).next().is_some()
    }

    /// Those of `seats` who have not rolled, or whose rolls so far equal the start of another's.
    pub fn owing(&self, seats: &[Seat]) -> Seats {
        let faces: Vec<Faces> = seats.iter().map(|&seat| self.faces(seat).collect()).collect();
        let owes = |at: usize| faces[at].is_empty() || is_tied(at, &faces);
        seats.iter().enumerate().filter(|&(at, _)| owes(at)).map(|(_, &seat)| seat).collect()
    }

    /// Highest first. An unfinished tie goes by who rolled first, and whoever has not rolled goes last.
    pub fn order(&self, seats: &[Seat]) -> Vec<Seat> {
        let (mut rolled, silent): (Vec<Seat>, Vec<Seat>) =
            seats.iter().partition(|&&seat| self.has_rolled(seat));
        rolled.sort_by_key(|&seat| self.dice.iter().position(|die| die.who == seat));
        self.sort(&mut rolled, 0);
        rolled.extend(silent);
        rolled
    }

    fn sort(&self, tied: &mut [Seat], round: usize) {
        let face = |seat: Seat| self.faces(seat).nth(round);
        if tied.len() > 1 && tied.iter().all(|&seat| face(seat).is_some()) {
            tied.sort_by_key(|&seat| std::cmp::Reverse(face(seat)));
            tied.chunk_by_mut(|&a, &b| face(a) == face(b)).for_each(|still| self.sort(still, round + 1));
        }
    }
}

/// The most times that one fighter rolls for initiative. A tie that lasts longer goes by who rolled first.
const MOST_ROUNDS: usize = 24;

/// Whether the rolls at `at` equal the start of someone else's.
pub(super) fn is_tied(at: usize, all: &[Faces]) -> bool {
    let own = &all[at];
    own.last().is_some_and(|&face| face != DECLINED)
        && own.len() < MOST_ROUNDS
        && all.iter().enumerate().any(|(other, theirs)| other != at && theirs.starts_with(own))
}
