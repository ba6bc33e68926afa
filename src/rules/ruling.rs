//! A ruling as data: the rule, each face and modifier, and the effects.

use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::action::{Seat, Seats, Verb};
use super::dice::{Dice, Scale};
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
    pub notes: SmallVec<[&'static RuleNote; 2]>,
}

impl Ruling {
    pub(super) const CALLED_ROLL: &str = "{actor}'s {what} roll";
    pub(super) const ON_ONESELF: &str = "{actor}'s {what}";
    pub(super) const ON_ANOTHER: &str = "{actor}'s {what} on {target}";

    /// Whether its headline only names what was done, and so cannot stand as a clause.
    pub(crate) fn has_no_verb(&self) -> bool {
        [Self::CALLED_ROLL, Self::ON_ONESELF, Self::ON_ANOTHER].contains(&self.headline)
    }

    pub(crate) fn new(rule: Rule, headline: &'static str) -> Self {
        let (dice, effects, notes) = Default::default();
        Self { rule, headline, actor: None, target: None, what: None, dice, test: None, effects, notes }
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

    pub(super) fn status(&mut self, on: Seat, term: Term, detail: Detail) {
        self.change(on, Change::Status(Status { term, detail }));
    }

    pub(super) fn rests_on(&mut self, note: &'static RuleNote) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

/// A point where a rulebook is silent or can be read two ways, which a ruling must name.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RuleNote {
    /// Where reports list it.
    rank: u8,
    /// Whether it is a figure that the rulebook lacks, rather than a choice between two readings of it.
    pub is_assumed: bool,
    pub id: &'static str,
    pub text: &'static str,
}

impl RuleNote {
    pub(super) const fn reading(rank: u8, id: &'static str, text: &'static str) -> Self {
        Self { rank, is_assumed: false, id, text }
    }

    pub(super) const fn assumed(id: &'static str, text: &'static str) -> Self {
        Self { rank: u8::MAX, is_assumed: true, id, text }
    }
}

/// A rule set's name for a modifier or a status: a stable id, and its words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Term {
    BuiltIn(&'static (&'static str, &'static str)),
    Written(Arc<(CompactString, CompactString)>),
}

impl Term {
    pub(super) fn written(id: &str, text: impl Into<CompactString>) -> Self {
        Self::Written(Arc::new((id.into(), text.into())))
    }

    pub(crate) fn id(&self) -> &str {
        match self {
            Self::BuiltIn((id, _)) => id,
            Self::Written(words) => &words.0,
        }
    }

    pub(crate) fn text(&self) -> &str {
        match self {
            Self::BuiltIn((_, text)) => text,
            Self::Written(words) => &words.1,
        }
    }
}

/// Something that befalls a fighter or holds for them. Its term's text has `{name}` for them and `{}` for the detail.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Status {
    pub term: Term,
    pub detail: Detail,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Detail {
    None,
    Turns(u16),
    Action(Verb),
    /// An action, and the turns until it may be taken again.
    Cooldown(Verb, u16),
    Fighters(Seats),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Purpose {
    Initiative,
    /// A roll that a turn must begin with.
    Check,
    Action,
    /// A further attack that the action allowed.
    FollowUp,
    Interrupt,
    /// How much an outcome deals or heals.
    Amount,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ties {
    Defender,
    Attacker,
    Reroll,
}

/// Which total is the better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Wins {
    High,
    Low,
}

impl Wins {
    /// By how much `own` is the better.
    pub(crate) fn lead(self, own: i32, theirs: i32) -> i32 {
        if self == Self::High { own.saturating_sub(theirs) } else { theirs.saturating_sub(own) }
    }
}

/// What the actor's total had to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Test {
    /// Beat everyone else who rolled.
    Contest(Ties),
    /// Beat this number.
    Beat(i32, Ties),
    AtLeast(i32),
    /// Fall in a row of a table. With the row that it did.
    Table(Option<usize>),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Die {
    pub who: Seat,
    /// Absent when the roll was declined.
    pub face: Option<i32>,
    pub purpose: Purpose,
    pub dice: Dice,
    /// What the face counts for. A modifier holds the difference that this makes.
    pub scale: Scale,
    pub modifiers: SmallVec<[Modifier; 2]>,
    pub place: Place,
    pub source: Source,
}

impl Die {
    /// One with no modifiers.
    pub(crate) fn plain(
        who: Seat,
        (purpose, dice): (Purpose, Dice),
        face: Option<i32>,
        place: Place,
        source: Source,
    ) -> Self {
        Self { who, face, purpose, dice, scale: Scale::ONE, modifiers: SmallVec::new(), place, source }
    }

    /// What it would have come to with another face.
    pub(crate) fn total_with(&self, face: i32) -> i32 {
        let added =
            self.total().zip(self.face).map_or(0, |(total, own)| total.saturating_sub(self.scale.apply(own)));
        self.scale.apply(face).saturating_add(added)
    }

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

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Modifier {
    pub by: i32,
    pub cause: Term,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Effect {
    pub on: Seat,
    pub change: Change,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Change {
    HitPoints {
        from: u16,
        to: u16,
    },
    Out,
    StandsAgain,
    Left,
    Yielded,
    Status(Status),
    /// They come under a status of a rule file.
    Gains(CompactString),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    Action(Verb),
    FollowUp,
    Cover,
    Check,
    Interrupt,
    /// The first turn of a two-turn action.
    Charging,
    /// What statuses do as a turn ends.
    Status,
    Lapse,
    Pass,
    Open,
    Initiative,
    Join,
    Level,
    Sheet,
    Yield,
    Dropped,
    Accept,
    Skip,
    Undo,
    Reroll,
    SetHitPoints,
    Remove,
    ChangeSide,
    Pause,
    Resume,
    End,
    /// A phase of an event opens.
    Round,
    Call,
    Npc,
    Damage,
    Restore,
    Give,
}

impl Rule {
    /// Its id where the rule set has none of its own.
    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Action(_) => "action",
            Self::FollowUp => "follow-up",
            Self::Cover => "cover",
            Self::Check => "check",
            Self::Interrupt => "interrupt",
            Self::Charging => "charging",
            Self::Status => "status",
            Self::Sheet => "sheet",
            Self::Lapse => "lapse",
            Self::Pass => "pass",
            Self::Open => "open",
            Self::Initiative => "initiative",
            Self::Join => "join",
            Self::Level => "level",
            Self::Yield => "yield",
            Self::Dropped => "dropped",
            Self::Accept => "accept",
            Self::Skip => "skip",
            Self::Undo => "undo",
            Self::Reroll => "reroll",
            Self::SetHitPoints => "set-hp",
            Self::Remove => "remove",
            Self::ChangeSide => "change-side",
            Self::Pause => "pause",
            Self::Resume => "resume",
            Self::End => "end",
            Self::Round => "round",
            Self::Call => "call",
            Self::Npc => "npc",
            Self::Damage => "damage",
            Self::Restore => "restore",
            Self::Give => "give",
        }
    }
}
