//! The points where a rulebook is silent or can be read two ways, which rulings must own up to.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Ground {
    GroupStays,
    Margin,
    CheckIsOwnRoll,
    BonusLastsOneTurn,
    GuardLosesRoll,
    SilentTarget,
    BlowGroups,
    AoeTies,
    NamedCharge,
    AoeInterrupts,
    ShieldedMayShield,
    AssumedHitPoints,
    AssumedAttack,
    AssumedLevelBonus,
    AssumedTies,
    AssumedHealingCap,
}

impl Ground {
    /// Whether it is a figure that the rulebook lacks, rather than a choice between two readings of it.
    pub(crate) fn is_assumed(self) -> bool {
        self >= Self::AssumedHitPoints
    }

    /// Its stable id, and what it settles.
    pub(crate) fn id_and_text(self) -> (&'static str, &'static str) {
        match self {
            Self::GroupStays => {
                ("group-stays", "the rest stay in Close Combat unless only one side is left there")
            }
            Self::Margin => ("margin", "a declined roll counts as 0 in a margin, which is at least 1"),
            Self::CheckIsOwnRoll => (
                "check-is-own-roll",
                "the Lockdown check takes Debuff and Guard's carried +1, but not Build Up",
            ),
            Self::BonusLastsOneTurn => (
                "bonus-lasts-one-turn",
                "Build Up and Guard's carried +1 go on one roll of the next turn, or are lost",
            ),
            Self::GuardLosesRoll => {
                ("guard-loses-roll", "a guard loses a roll by declining it, or by failing to stop a Retreat")
            }
            Self::SilentTarget => (
                "silence-stands-ground",
                "a charged fighter who is silent stands ground; one who declines has dodged and lost",
            ),
            Self::BlowGroups => {
                ("blow-groups", "a blow is taken by the groups as they were when the attack was rolled")
            }
            Self::AoeTies => ("aoe-ties", "the targets of an AoE are its defenders"),
            Self::NamedCharge => {
                ("named-charge", "naming a two-turn action without a charge is its charging turn")
            }
            Self::AoeInterrupts => ("aoe-interrupts", "an AoE hit can interrupt a charge"),
            Self::ShieldedMayShield => {
                ("shielded-may-shield", "a shielded fighter who shields loses their own shield")
            }
            Self::AssumedHitPoints => ("hit-points", "3 hit points"),
            Self::AssumedAttack => ("attack", "an attack is a d100 contest for 1 damage"),
            Self::AssumedLevelBonus => ("level-bonus", "the bonus equals the level"),
            Self::AssumedTies => ("ties", "the defender wins a tie"),
            Self::AssumedHealingCap => ("healing-cap", "healing stops at full hit points"),
        }
    }
}
