//! Slips at the table, as data. `report::findings` words them.

use compact_str::CompactString;

use crate::place::Place;
use crate::rules::{Dice, Refusal, Seat};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Finding {
    pub place: Place,
    pub about: Option<Seat>,
    /// Their name, which outlasts an undo that takes their seat away.
    pub name: CompactString,
    pub slip: Slip,
}

/// What happened. A `tag` is the text between a tag's brackets, and other text is a name or the players' words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Slip {
    BeforeInitiative {
        stands: bool,
    },
    OutOfTurn {
        up: String,
        stands: bool,
    },
    Garbled {
        tag: String,
    },
    /// With the fighters that the name could be, or else with everyone.
    Unmatched {
        tag: String,
        typed: String,
        is_ambiguous: bool,
        names: Vec<String>,
    },
    /// With the action as a whole tag, and the actions that were allowed.
    Refused {
        action: String,
        why: Refusal,
        choices: Vec<String>,
    },
    RefusedAnswer(Refusal),
    TwoActions {
        tag: String,
    },
    ActionAfterDice,
    /// The table went on as if the action had not been posted.
    NotPlayed {
        action: String,
    },
    UnknownStat {
        stat: String,
        stats: String,
    },
    NothingToUndo,
    NothingToReroll,
    NothingToSkip,
    CannotAdd {
        tag: String,
        most: usize,
    },
    /// An action in an event, at a time when the player has none.
    NoAction(WhyNot),
    /// A game master's action tag, which does not say whose it is.
    NobodysAction {
        tag: String,
    },
    NoNumber {
        action: String,
    },
    NoEvent {
        tag: String,
    },
    NoPhaseToSkip,
    MissedInPhase {
        purpose: String,
    },
    EventFull {
        newcomer: String,
    },
    MissingInitiative {
        was_tied: bool,
    },
    MissingRoll {
        purpose: String,
    },
    MissingCheck {
        check: &'static str,
    },
    InitiativeAgain {
        face: i32,
    },
    /// Whether it would have changed the outcome is unknown until the other dice are in.
    SecondTry {
        face: i32,
        first_line: u64,
        would_change: Option<bool>,
    },
    /// A second try that the table played on with, in place of the first roll.
    SecondTryCounted {
        first_face: i32,
        first_line: u64,
    },
    SetAside {
        face: i32,
        words: String,
        line: u64,
    },
    StrayRoll {
        face: i32,
    },
    WrongDie {
        rolled: Dice,
        owed: Dice,
    },
    BadSum,
    NoSuchFace(Dice),
    WrongOpponent {
        owed_against: String,
    },
    BonusMismatch {
        stated: i32,
        fixed: i32,
    },
    TypedRoll,
    Hearsay {
        speaker: String,
    },
    SharedEmote {
        author: String,
        other: String,
    },
    Namesake {
        account: String,
    },
    Disowned {
        line: u64,
    },
    NotModerator {
        tag: String,
    },
    CannotOpen {
        speaker: String,
    },
    TallyDiffers {
        said: i32,
        ours: u16,
        words: String,
        is_adopted: bool,
    },
    /// The dice had put them out, and the table let them go on.
    FightsOn,
    PastLimit(String),
}

/// Why a player in an event may not act.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum WhyNot {
    NoRound,
    InCall,
    Taken,
}

impl Finding {
    pub(crate) fn code(&self) -> Code {
        use Slip::*;
        match self.slip {
            BeforeInitiative { .. } | OutOfTurn { .. } | NoAction(_) => Code::OutOfTurn,
            Refused { why: Refusal::Illegal(_), .. }
            | RefusedAnswer(Refusal::Illegal(_))
            | TwoActions { .. }
            | ActionAfterDice
            | NotPlayed { .. }
            | CannotAdd { .. } => Code::IllegalAction,
            Garbled { .. }
            | Unmatched { .. }
            | Refused { .. }
            | RefusedAnswer(_)
            | UnknownStat { .. }
            | NobodysAction { .. }
            | NoNumber { .. }
            | NoEvent { .. }
            | NoPhaseToSkip
            | NothingToUndo
            | NothingToSkip
            | NothingToReroll => Code::Unclear,
            MissingInitiative { .. } | MissingRoll { .. } | MissingCheck { .. } | MissedInPhase { .. } => {
                Code::MissingRoll
            }
            InitiativeAgain { .. } | SecondTry { .. } | SecondTryCounted { .. } | SetAside { .. } => {
                Code::SecondTry
            }
            StrayRoll { .. } => Code::StrayRoll,
            WrongDie { .. } => Code::WrongDie,
            BadSum | NoSuchFace(_) => Code::ImpossibleRoll,
            WrongOpponent { .. } => Code::WrongOpponent,
            BonusMismatch { .. } => Code::BonusMismatch,
            TypedRoll => Code::TypedRoll,
            Hearsay { .. } | SharedEmote { .. } | Namesake { .. } | Disowned { .. } => Code::Impostor,
            NotModerator { .. } | CannotOpen { .. } => Code::NotModerator,
            TallyDiffers { .. } | FightsOn => Code::TallyDiffers,
            PastLimit(_) | EventFull { .. } => Code::PastLimit,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Code {
    OutOfTurn,
    Unclear,
    IllegalAction,
    MissingRoll,
    /// Another roll for an action that the fighter had rolled for.
    SecondTry,
    /// A roll that nothing called for.
    StrayRoll,
    WrongDie,
    ImpossibleRoll,
    WrongOpponent,
    BonusMismatch,
    TypedRoll,
    Impostor,
    NotModerator,
    TallyDiffers,
    PastLimit,
}

impl Code {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::OutOfTurn => "out-of-turn",
            Self::Unclear => "unclear",
            Self::IllegalAction => "illegal-action",
            Self::MissingRoll => "missing-roll",
            Self::SecondTry | Self::StrayRoll => "extra-roll",
            Self::WrongDie => "wrong-die",
            Self::ImpossibleRoll => "impossible-roll",
            Self::WrongOpponent => "wrong-opponent",
            Self::BonusMismatch => "bonus-mismatch",
            Self::TypedRoll => "typed-roll",
            Self::Impostor => "impostor",
            Self::NotModerator => "not-moderator",
            Self::TallyDiffers => "tally-differs",
            Self::PastLimit => "past-limit",
        }
    }
}
