//! One way of taking a bout's lines so far: a copy of the fight, and what it cost to get there.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;
use smallvec::SmallVec;

use crate::natural::cost::Cost;
use crate::natural::line::Line;
use crate::referee::{Fight, Referee, SharedList};
use crate::rules::{Seat, Verb};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    AsWritten,
    Guessing,
}

#[derive(Clone)]
pub(super) struct Reading {
    pub referee: Referee,
    pub style: Style,
    pub cost: Cost,
    pub memory: Memory,
    pub troubles: SharedList<Trouble>,
    pub taken: Taken,
}

/// What a reading keeps beside the fight. Lines are the bout's.
#[derive(Debug, Clone, Default)]
pub(super) struct Memory {
    /// The first line that could be the post for the next action.
    pub turn_from: usize,
    pub last_die: usize,
    pub ended_at: Option<usize>,
    pub dice_after_end: u8,
    /// Whether the latest action that no word named began with its target's die.
    pub defender_was_first: bool,
    /// In a reading as written, only those that were tagged.
    pub actions: u32,
    pub fighters: SmallVec<[FighterMemory; 4]>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct FighterMemory {
    pub has_had_turn: bool,
    pub was_skipped: bool,
    /// Whether their latest action's dice came before its post.
    pub rolls_first: bool,
    /// Whether they give a roll with its modifiers already in it.
    pub gives_totals: bool,
    /// The line of their latest action.
    pub acted_at: u32,
    /// How far the table's count of their hit points was last above ours.
    pub drift: i16,
}

/// What has been made of the line in hand.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Taken {
    /// One bit for each of its numbers that was a face.
    pub faces: u16,
    pub action: Option<Verb>,
}

/// Something that a moderator should look at, unless later lines bear the reading out.
#[derive(Debug, Clone, Copy)]
pub(super) struct Trouble {
    pub line: usize,
    pub seat: Seat,
    pub kind: Snag,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Snag {
    /// An action or a surrender that no word suggests.
    Unspoken,
    /// Words that plainly state an action or a face, and came to nothing.
    Unread,
    /// A post states an action that the rules forbid, and is not taken at its word.
    Forbidden,
    /// A number that is taken for a face against the words around it.
    CountAsFace,
    /// A roll that is used for something else than its stated reason.
    AgainstItsReason,
    /// A turn that is skipped with no word of why, as one that is lost from the log would be.
    SilentTurn,
    StrayDie,
    MissingDie,
    /// The later lines fit only if a die is missing from the log.
    SupposedDie,
    TallyDiffers {
        said: i32,
        ours: u16,
    },
    TallyAdopted,
    /// The table went on past a slip, and the reading with it.
    PlayedOn,
    /// The later lines fit a second try better than the first roll.
    SecondTryCounted,
    /// No trouble: the table's count agrees with ours.
    TallyAgrees,
    /// No trouble: a moderator has set the hit points, whatever went before.
    Settled,
}

impl Reading {
    pub fn new(referee: Referee, style: Style, cost: Cost) -> Self {
        let (memory, troubles, taken) = Default::default();
        Self { referee, style, cost, memory, troubles, taken }
    }

    /// Absent only while the tags have found no fight.
    pub fn fight(&self) -> Option<&Fight> {
        self.referee.fights().last().map(Arc::as_ref)
    }

    pub fn running(&self) -> Option<&Fight> {
        self.fight().filter(|fight| fight.outcome().is_none())
    }

    pub fn seat_of(&self, line: &Line<'_>) -> Option<Seat> {
        self.fight()?.seat_of_author(line.post)
    }

    pub fn habits(&self, seat: Seat) -> FighterMemory {
        self.memory.fighters.get(seat.index()).copied().unwrap_or_default()
    }

    pub fn note_habit(&mut self, seat: Seat, change: impl FnOnce(&mut FighterMemory)) {
        let fighters = &mut self.memory.fighters;
        fighters.resize(fighters.len().max(seat.index() + 1), FighterMemory::default());
        change(&mut fighters[seat.index()]);
    }

    pub fn supposed_die(&self) -> Option<&Trouble> {
        self.troubles.newest_first().find(|trouble| trouble.kind == Snag::SupposedDie)
    }

    pub fn paying(mut self, cost: Cost) -> Self {
        self.cost += cost;
        self
    }

    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        if let Some(fight) = self.fight() {
            fight.fingerprint(&mut hasher);
            for (seat, entrant) in fight.entrants() {
                (entrant.person.as_ref().map(|person| person.id), self.habits(seat).drift).hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}
