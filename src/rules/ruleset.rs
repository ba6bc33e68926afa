//! The rules in force: a rule set's mechanics, with its figures and tag spellings.

use std::collections::BTreeMap;
use std::sync::Arc;

use compact_str::CompactString;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::action::{Answer, Verb};
use super::card::{Card, SpecialId};
use super::catalogue::{ActionEntry, Aim, Catalogue, Intent, Rarity, Role, Timing, Untagged};
use super::dice::Dice;
use super::figures::Figures;
use super::language::{ActionRule, Fault, Scope, StatusRule, Sum, Value};
use super::mechanics::Mechanics;
use super::phase_words::PhaseWords;
use super::ruling::{RuleNote, Ties, Wins};
use crate::yaml::{Key, Remark};

#[derive(Debug, Clone)]
pub(crate) struct RuleSet {
    /// That of the built-in rule set that it is, or extends.
    pub id: &'static str,
    pub(super) mechanics: &'static dyn Mechanics,
    pub catalogue: Catalogue,
    pub name: String,
    pub die: Dice,
    pub hit_points: u16,
    pub(super) figures: Figures,
    pub(super) level_bonus: LevelBonus,
    pub ties: Ties,
    pub wins: Wins,
    /// Whether healing raises the fallen.
    pub(super) revive: bool,
    /// Whether fighters begin within reach of one another, which only a table's agreement brings about.
    pub(super) begins_engaged: bool,
    pub stats: Vec<CompactString>,
    /// Those that a file writes.
    pub(super) actions: BTreeMap<Verb, Arc<ActionRule>>,
    pub(super) statuses: Vec<Arc<StatusRule>>,
    /// Absent: strict in a fight opened by tag, and follow in a found one.
    pub turn_order: Option<TurnOrder>,
    pub initiative: Initiative,
    pub(super) play: PlayOrder,
    pub phase_words: PhaseWords,
    pub typed_rolls: bool,
    pub natural: bool,
    pub seconds: Timeouts,
    pub spellings: Vec<(Word, String)>,
    /// The assumed figures that no house rule has replaced.
    pub assumed: Vec<&'static RuleNote>,
    /// Each house rule, as `key: value`.
    pub house_rules: Vec<String>,
    /// What a rule file says that it assumes.
    pub(super) assumes: Vec<String>,
    /// The keys that a user's file gives, which nothing agreed in chat can change.
    pub(super) fixed: Vec<&'static str>,
    /// About rows that can never be reached.
    pub warnings: Vec<Remark>,
    pub examples: Vec<Example>,
}

#[derive(Debug, Clone)]
pub(super) enum LevelBonus {
    /// The rule set has no levels.
    None,
    PerLevel(u16),
    /// The bonus from each level upwards.
    FromLevel(BTreeMap<u16, i16>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TurnOrder {
    Strict,
    Follow,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Initiative {
    Roll,
    Listed,
    /// No dice: the order is that in which they first act.
    FirstToAct,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(super) enum PlayOrder {
    InOrder,
    /// A game master opens phases, in which the players all act at once.
    Phases,
}

/// A house rule that players can make by saying so before a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Agreed {
    HitPoints(u16),
    Die(Dice),
    TiesRollAgain,
    RollForOrder,
    BeginEngaged,
}

impl Agreed {
    fn key(self) -> &'static str {
        match self {
            Self::HitPoints(_) => "hit_points",
            Self::Die(_) => "die",
            Self::TiesRollAgain => "ties",
            Self::RollForOrder => "initiative",
            Self::BeginEngaged => "start",
        }
    }
}

/// In the form of a rule file's line.
impl std::fmt::Display for Agreed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let key = self.key();
        match self {
            Self::HitPoints(hp) => write!(f, "{key}: {hp}"),
            Self::Die(die) => write!(f, "{key}: {die}"),
            Self::TiesRollAgain => write!(f, "{key}: reroll"),
            Self::RollForOrder => write!(f, "{key}: roll"),
            Self::BeginEngaged => write!(f, "{key}: in Close Combat"),
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Timeouts {
    /// Quiet time after which any fighter may skip, or open a new fight.
    pub skip: u64,
    /// Quiet time that ends a fight.
    pub idle: u64,
    /// How long rolls made outside a fight are remembered.
    pub rolls: u64,
    /// How long a moderator can still reach a fight that has ended.
    pub reopen: u64,
}

/// What a tag can begin with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Word {
    Fight,
    Rolled,
    NoRoll,
    Pass,
    Yield,
    Level,
    Sheet,
    Skip,
    Undo,
    Reroll,
    Hp,
    Remove,
    Add,
    ChangeSide,
    Pause,
    Resume,
    Winner,
    Draw,
    EndFight,
    Accept,
    Event,
    Round,
    Npc,
    Damage,
    Restore,
    Give,
    As,
    #[serde(skip)]
    Answer(Answer),
    #[serde(skip)]
    Action(Verb, Aim),
}

/// A few lines of play, and the hit points that should follow.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Example {
    /// Lines such as `Ann: (attack Bob) (rolled 15)`.
    pub play: String,
    /// For each fighter, in the order of their turns.
    #[serde(alias = "hp")]
    pub hit_points: IndexMap<String, u16>,
}

impl Word {
    /// Whether files of format version 1 were written before it was a tag, and so may use its spelling for any other.
    pub(super) fn is_new(self) -> bool {
        matches!(self, Self::Sheet | Self::Accept | Self::ChangeSide | Self::Event) || self.is_game_masters()
    }

    /// Whether it is a game master's, and so ordinary a word that from a player it begins a tag only if all of that fits.
    pub(crate) fn is_game_masters(self) -> bool {
        matches!(self, Self::Round | Self::Npc | Self::Damage | Self::Restore | Self::Give)
    }

    /// Whether only rules that are played in phases have it.
    pub(crate) fn needs_phases(self) -> bool {
        matches!(self, Self::Event | Self::Round)
    }

    /// Whether an action may take its spelling, so that a tag added to the program never breaks a file.
    pub(crate) fn gives_way(self) -> bool {
        use Word::*;
        !matches!(self, Fight | Rolled | NoRoll | Pass | Yield | Level | As | Answer(_) | Action(..))
    }
}

impl RuleSet {
    pub(super) fn is_whole_file(&self) -> bool {
        self.catalogue.untagged == Untagged::AnyOrder
    }

    /// What a message about its file calls it.
    pub(super) fn called(&self) -> &str {
        if self.is_whole_file() { "a rule set with its own actions" } else { self.id }
    }

    pub(super) fn scope(&self) -> Scope<'_> {
        Scope { die: self.die, stats: &self.stats, statuses: &self.statuses, has_phases: self.has_phases() }
    }

    /// Refuses a card that names a stat or a status which these rules lack.
    pub(crate) fn check_card(&self, card: &Card, key: &Key) -> Result<(), Fault> {
        card.sheet
            .stats
            .iter()
            .try_for_each(|(stat, _)| self.scope().check_stat(stat, &key.key("stats").key(stat)))?;
        card.specials
            .iter()
            .enumerate()
            .try_for_each(|(at, special)| self.scope().check(&special.rule, &key.key("specials").item(at)))
    }

    pub(crate) fn has_phases(&self) -> bool {
        self.play == PlayOrder::Phases
    }

    pub(crate) fn status_names(&self) -> impl Iterator<Item = &str> {
        self.statuses.iter().map(|status| status.name.as_str())
    }

    /// Whether a call for this action must give a number.
    pub(crate) fn takes_number(&self, verb: Verb) -> bool {
        self.actions.get(&verb).is_some_and(|rule| rule.uses_value(&Value::Called))
    }

    pub(crate) fn takes_stake(&self, verb: Verb) -> bool {
        self.actions.get(&verb).is_some_and(|rule| rule.uses_value(&Value::Stake))
    }

    /// The die that each written action is rolled with.
    pub(crate) fn action_dice(&self) -> impl Iterator<Item = Dice> {
        let rolls = self.actions.values().filter_map(|rule| rule.roll.as_ref());
        rolls.filter_map(|roll: &Sum| roll.die(self.die)).map(|(dice, _)| dice)
    }

    pub(crate) fn has_levels(&self) -> bool {
        !matches!(self.level_bonus, LevelBonus::None)
    }

    /// Adds a card's special attack to the catalogue. False if a tag is already spelt so.
    pub(crate) fn add_special(&mut self, id: SpecialId, name: &str) -> bool {
        let spelling = name.to_lowercase();
        let is_free = self.spellings.iter().all(|(word, known)| *known != spelling || word.gives_way());
        let verb = Verb(self.catalogue.actions.len().try_into().unwrap_or(u16::MAX));
        let (aim, intent, timing, rarity) = (Aim::Several, Intent::Hostile, Timing::Rolled, Rarity::VeryRare);
        self.catalogue.actions.push(ActionEntry {
            word: name.into(),
            aim,
            intent,
            timing,
            rarity,
            role: Role::Special(id),
            hints: Vec::new(),
        });
        self.spellings.push((Word::Action(verb, aim), spelling));
        is_free
    }

    /// The same rules with what a table agreed in chat. Absent if they say so already, or a user's file fixes it.
    pub(crate) fn agreeing(&self, agreed: Agreed) -> Option<Self> {
        let is_new = match agreed {
            Agreed::HitPoints(hp) => hp != self.hit_points,
            Agreed::Die(die) => die.is_playable() && die != self.die,
            Agreed::TiesRollAgain => self.ties != Ties::Reroll,
            Agreed::RollForOrder => self.initiative != Initiative::Roll,
            Agreed::BeginEngaged => self.mechanics.engage().is_some() && !self.begins_engaged,
        };
        let mut rules = (is_new && !self.fixed.contains(&agreed.key())).then(|| self.clone())?;
        match agreed {
            Agreed::HitPoints(hp) => rules.hit_points = hp,
            Agreed::Die(die) => rules.die = die,
            Agreed::TiesRollAgain => rules.ties = Ties::Reroll,
            Agreed::RollForOrder => rules.initiative = Initiative::Roll,
            Agreed::BeginEngaged => rules.begins_engaged = true,
        }
        rules.house_rules.push(format!("{agreed} (agreed in chat)"));
        Some(rules)
    }

    pub(crate) fn bonus_at(&self, level: i32) -> i32 {
        match &self.level_bonus {
            LevelBonus::None => 0,
            LevelBonus::PerLevel(each) => level.saturating_mul(i32::from(*each)),
            LevelBonus::FromLevel(steps) => steps
                .iter()
                .rfind(|(from, _)| i32::from(**from) <= level)
                .map_or(0, |(_, &bonus)| bonus.into()),
        }
    }

    /// The rules in force, in one sentence for a report.
    pub(crate) fn summary(&self) -> String {
        let mut text = format!("{}: {}, {} hit points", self.name, self.die, self.hit_points);
        if !self.house_rules.is_empty() {
            text += &format!(". House rules on {}: {}", self.id, self.house_rules.join(", "));
        }
        let assumed: Vec<_> = self
            .assumed
            .iter()
            .map(|note| note.text)
            .chain(self.assumes.iter().map(String::as_str))
            .collect();
        if !assumed.is_empty() {
            text += &format!(". Assumed: {}", assumed.join("; "));
        }
        text + "."
    }
}
