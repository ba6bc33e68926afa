//! The exact chance that an action had, before its dice were rolled.

use crate::rules::{Ruling, Test, Ties};

/// Out of `of` equally likely falls of the dice, `ways` succeed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Odds {
    pub ways: u64,
    pub of: u64,
}

impl Odds {
    /// Absent for a ruling with no test, or with more falls of the dice than can be counted.
    pub(crate) fn of(ruling: &Ruling, faces: i32) -> Option<Self> {
        let (own, rest) = ruling.dice.split_first()?;
        let (faces, bonus) = (i64::from(faces), i64::from(own.bonus()));
        let up_to = |face: i64| face.clamp(0, faces).unsigned_abs();
        let ties = match ruling.test? {
            Test::AtLeast(needed) => {
                return Some(Self { ways: up_to(faces + bonus + 1 - i64::from(needed)), of: up_to(faces) });
            }
            Test::Contest(ties) => ties,
        };
        let mut others: Vec<_> = rest.iter().filter(|die| die.who != own.who).collect();
        others.dedup_by_key(|die| die.who);
        let falls = up_to(faces).checked_pow(u32::try_from(others.len() + 1).ok()?)?;
        let winning = |tie_wins: bool| -> u64 {
            let beaten =
                |face: i64, theirs: i32| up_to(face + bonus - i64::from(theirs) - i64::from(!tie_wins));
            (1..=faces).map(|face| others.iter().map(|die| beaten(face, die.bonus())).product::<u64>()).sum()
        };
        let rolled_again = if ties == Ties::Reroll { winning(true) - winning(false) } else { 0 };
        Some(Self { ways: winning(ties == Ties::Attacker), of: falls - rolled_again })
            .filter(|odds| odds.of > 0)
    }

    pub(crate) fn chance(self) -> f64 {
        self.ways as f64 / self.of as f64
    }
}
