//! What a fighter can choose to do.

use serde::Deserialize;
use smallvec::SmallVec;

use super::SpecialId;

/// A fighter's place in the roster. It never changes during a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Seat(pub u8);

impl Seat {
    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// As many as are usual take no allocation.
pub(crate) type Seats = SmallVec<[Seat; 16]>;

/// Fighters on one side win together. Sides count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Side(pub u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verb {
    Attack,
    Melee,
    Ranged,
    Aoe,
    Charge,
    Retreat,
    BuildUp,
    Guard,
    Debuff,
    Lockdown,
    Recover,
    Heal,
    SelfHeal,
    HostileHeal,
    Shield,
    Drag,
    #[serde(skip)]
    Special(SpecialId),
}

impl Verb {
    /// The verb as a tag spells it.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Melee => "melee",
            Self::Ranged => "ranged",
            Self::Aoe => "aoe",
            Self::Charge => "charge",
            Self::Retreat => "retreat",
            Self::BuildUp => "build up",
            Self::Guard => "guard",
            Self::Debuff => "debuff",
            Self::Lockdown => "lockdown",
            Self::Recover => "recover",
            Self::Heal => "heal",
            Self::SelfHeal => "self-heal",
            Self::HostileHeal => "hostile heal",
            Self::Shield => "shield",
            Self::Drag => "drag",
            Self::Special(_) => "special attack",
        }
    }

    /// Whether it is what a fighter does when they name nothing else.
    pub(crate) fn is_plain_attack(self) -> bool {
        matches!(self, Self::Attack | Self::Melee | Self::Ranged)
    }

    /// Whether it is done for the good of the fighter it names.
    pub(crate) fn is_friendly(self) -> bool {
        matches!(self, Self::Heal | Self::SelfHeal | Self::Shield)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Action {
    pub verb: Verb,
    pub targets: Seats,
    /// The action that a Build Up is for.
    pub builds: Option<Verb>,
}

impl Action {
    pub(crate) fn new(verb: Verb, targets: impl IntoIterator<Item = Seat>) -> Self {
        Self { verb, targets: targets.into_iter().collect(), builds: None }
    }

    pub(crate) fn build_up(builds: Verb) -> Self {
        Self { builds: Some(builds), ..Self::new(Verb::BuildUp, []) }
    }
}

/// A choice made in reply to the action in hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Answer {
    Dodge,
    StandGround,
    /// For the victim named, or else the only one it can be.
    TakeBlow(Option<Seat>),
    /// The charger takes the attack that a won charge allows.
    FreeMelee,
}
