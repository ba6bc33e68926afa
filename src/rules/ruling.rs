//! A ruling as data: the rule, each face and modifier, and the effects.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Ground, Seat, Ties, Verb};
use crate::place::Place;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Ruling {
    pub rule: Rule,
    /// What happened, with `{actor}`, `{target}` and `{what}` standing for names.
    pub headline: &'static str,
    pub actor: Option<Seat>,
    pub target: Option<Seat>,
    pub what: Option<Arc<str>>,
    /// The actor's die comes first. Tied rounds that were rolled again come before the deciding one.
    pub dice: Vec<Die>,
    pub test: Option<Test>,
    pub effects: SmallVec<[Effect; 2]>,
    pub grounds: SmallVec<[Ground; 16]>,
}

impl Ruling {
    pub(crate) fn new(rule: Rule, headline: &'static str) -> Self {
        let (dice, effects, grounds) = Default::default();
        Self { rule, headline, actor: None, target: None, what: None, dice, test: None, effects, grounds }
    }

    pub(crate) fn by(self, actor: Seat) -> Self {
        Self { actor: Some(actor), ..self }
    }

    pub(crate) fn on(self, target: Seat) -> Self {
        Self { target: Some(target), ..self }
    }

    pub(crate) fn about(self, what: impl Into<Arc<str>>) -> Self {
        Self { what: Some(what.into()), ..self }
    }

    pub(super) fn change(&mut self, on: Seat, change: Change) {
        self.effects.push(Effect { on, change });
    }

    pub(super) fn rests_on(&mut self, ground: Ground) {
        if !self.grounds.contains(&ground) {
            self.grounds.push(ground);
        }
    }
}

/// What the actor's total had to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Test {
    /// Beat everyone else who rolled.
    Contest(Ties),
    AtLeast(i32),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Die {
    pub who: Seat,
    /// Absent when the roll was declined.
    pub face: Option<i32>,
    pub modifiers: SmallVec<[Modifier; 2]>,
    pub place: Place,
    pub source: Source,
}

impl Die {
    pub(crate) fn bonus(&self) -> i32 {
        self.modifiers.iter().fold(0, |sum, modifier| sum.saturating_add(modifier.by))
    }

    pub(crate) fn total(&self) -> Option<i32> {
        self.face.map(|face| face.saturating_add(self.bonus()))
    }
}

/// Where a roll came from. None of them proves it real.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Source {
    /// A game's or a dice attachment's wording.
    Game,
    Typed,
    Moderator,
}

impl Source {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Typed => "typed",
            Self::Moderator => "moderator",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Modifier {
    pub by: i32,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    Level,
    Card,
    BuildUp,
    Guard,
    GuardCarried,
    Debuff,
    AfterAoe,
    AoeAtRange,
    FreeMelee,
}

impl Cause {
    /// Its stable id, and its name in a sentence.
    pub(crate) fn id_and_name(self) -> (&'static str, &'static str) {
        match self {
            Self::Level => ("level", "level"),
            Self::Card => ("card", "card"),
            Self::BuildUp => ("build-up", "Build Up"),
            Self::Guard => ("guard", "Guard"),
            Self::GuardCarried => ("guard-carried", "carried Guard"),
            Self::Debuff => ("debuff", "Debuff"),
            Self::AfterAoe => ("after-aoe", "after AoE"),
            Self::AoeAtRange => ("aoe-at-range", "AoE from range"),
            Self::FreeMelee => ("free-melee", "free Melee"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Effect {
    pub on: Seat,
    pub change: Change,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    HitPoints { from: u16, to: u16 },
    Out,
    StandsAgain,
    Left,
    Yielded,
    EntersCloseCombat,
    LeavesCloseCombat,
    Guards,
    BuildsUp(Verb),
    Debuffed { turns: u16 },
    LockedDown { turns: u16 },
    Charges,
    LosesCharge,
    Shielded { by: Seat },
    LosesShield,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    Action(Verb),
    FreeMelee,
    TakeBlow,
    LockdownCheck,
    Interrupt,
    /// The first turn of a two-turn action.
    Charging,
    Lapse,
    Pass,
    Open,
    Initiative,
    Join,
    Level,
    Yield,
    Dropped,
    Skip,
    Undo,
    Reroll,
    SetHitPoints,
    Remove,
    Pause,
    Resume,
    End,
}

impl Rule {
    /// The stable id that JSON shows.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Action(Verb::BuildUp) => "build-up",
            Self::Action(Verb::HostileHeal) => "hostile-heal",
            Self::Action(Verb::Special(_)) => "special",
            Self::Action(verb) => verb.word(),
            Self::FreeMelee => "free-melee",
            Self::TakeBlow => "take-a-blow",
            Self::LockdownCheck => "lockdown-check",
            Self::Interrupt => "interrupt",
            Self::Charging => "charging",
            Self::Lapse => "lapse",
            Self::Pass => "pass",
            Self::Open => "open",
            Self::Initiative => "initiative",
            Self::Join => "join",
            Self::Level => "level",
            Self::Yield => "yield",
            Self::Dropped => "dropped",
            Self::Skip => "skip",
            Self::Undo => "undo",
            Self::Reroll => "reroll",
            Self::SetHitPoints => "set-hp",
            Self::Remove => "remove",
            Self::Pause => "pause",
            Self::Resume => "resume",
            Self::End => "end",
        }
    }
}
