//! Rule files: whole rule sets, and house rules that extend one. The comments on their keys are the hints that editors show.

mod apply;
mod load;

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::built_in::BuiltIn;
use super::dice::Dice;
use super::language::{ActionText, StatusText};
use super::phase_words::PhaseWords;
use super::ruleset::{Example, Initiative, PlayOrder, RuleSet, TurnOrder};
use super::ruling::{Ties, Wins};
use crate::Error;
use crate::yaml::{self, Document, Key, Store, Version};

/// A dicewarden rule file, or the `rules:` section of a table file.
#[serde_with::apply(
    Option => #[serde(skip_serializing_if = "Option::is_none")],
    Vec => #[serde(skip_serializing_if = "Vec::is_empty")],
    BTreeMap => #[serde(skip_serializing_if = "BTreeMap::is_empty")],
    IndexMap => #[serde(skip_serializing_if = "IndexMap::is_empty")],
)]
#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
pub(super) struct RulesFile {
    /// Always 1.
    #[cfg_attr(test, schemars(with = "Option<u8>"))]
    version: Option<Version>,
    /// A built-in rule set, or the path of another file, whose keys hold where this one gives none.
    extends: Option<String>,
    /// What reports call these rules.
    name: Option<String>,
    /// `20` is 1 to 20. Also a range, `0-999`, or `2d6` rolled in one line.
    #[cfg_attr(test, schemars(with = "Option<super::schema::NumberOrText>"))]
    die: Option<Dice>,
    /// What each fighter starts with.
    #[serde(alias = "hp")]
    hit_points: Option<NonZeroU16>,
    /// How the turn order is settled.
    initiative: Option<Initiative>,
    /// Whether fighters take turns, or all act at once in the phases of a game master's event.
    play: Option<PlayOrder>,
    /// More words with which a game master opens a phase without a tag.
    phase_words: Option<PhaseWords>,
    /// Which total wins a contest.
    wins: Option<Wins>,
    /// Who wins equal totals.
    ties: Option<Ties>,
    /// Whether healing raises the fallen.
    revive: Option<bool>,
    /// The names of the stats that a sheet can give. Each is 0 otherwise.
    stats: Vec<String>,
    /// The action that needs no tag. Without this it is `attack`.
    plain: Option<String>,
    /// Each under the name that is its tag.
    actions: IndexMap<String, ActionText>,
    /// Each under its name.
    statuses: IndexMap<String, StatusText>,
    /// What these rules take for granted, for reports to say.
    assumed: Vec<String>,
    /// Lines of play that `dicewarden check` runs.
    examples: Vec<Example>,
    /// Whether an action out of turn is void (`strict`) or stands (`follow`).
    turn_order: Option<TurnOrder>,
    /// Whether a player's `(rolled 4)` counts.
    typed_rolls: Option<bool>,
    /// Whether fights with no tags are read.
    natural: Option<bool>,
    /// How long until anyone may `skip`, an `idle` fight ends, loose `rolls` are forgotten, and nobody may `reopen` a fight.
    minutes: BTreeMap<Timeout, NonZeroU16>,
    /// More spellings for each tag.
    tags: BTreeMap<String, Vec<String>>,
    /// For the two rulebooks: what each of their attacks deals.
    damage: BTreeMap<Harm, u16>,
    /// For Dice 102: the total that a heal must beat.
    heal_above: Option<i16>,
    /// For Dice 102: what a heal restores.
    heal_amount: Option<u16>,
    /// For Dice 102: the bonus is the level times this.
    bonus_per_level: Option<u16>,
    /// For Dice 102: the bonus from each level upwards.
    bonus_from_level: Option<BTreeMap<u16, i16>>,
    /// For Dice Combat: the total that Recover needs.
    recover_at_least: Option<i16>,
    /// For Dice Combat: what Recover restores.
    recover_amount: Option<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Harm {
    Attack,
    Melee,
    Backlash,
    Ranged,
    Aoe,
    Blow,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Timeout {
    Skip,
    Idle,
    Rolls,
    Reopen,
}

/// House rules as written, to be laid over a rule set once the game is known.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(transparent)]
pub(crate) struct HouseRules(RulesFile);

impl HouseRules {
    /// Lays them over the rule set that the user `chose`, else the one they extend, else the game's `default`.
    pub(crate) fn resolve(
        &self,
        document: &Document,
        chose: Option<&str>,
        default: &str,
        store: &Store,
    ) -> Result<RuleSet, Error> {
        let section = Key::top("rules");
        let Some(chosen) = chose else { return self.0.resolve(document, &section, default, store, 0) };
        let rules = RuleSet::load(chosen, default, store)?;
        if self.0.is_whole() { Ok(rules) } else { self.0.extend(rules, document, &section) }
    }

    /// What a form starts from: a copy of a set that is written as a file, so that its actions can be changed.
    pub(crate) fn starting_from(rules: &BuiltIn) -> Result<Self, Error> {
        let file: RulesFile = Document::built_in(rules.id, rules.file).parse()?;
        Ok(Self(match file.is_whole() {
            true => {
                RulesFile { version: None, name: None, assumed: Vec::new(), examples: Vec::new(), ..file }
            }
            false => RulesFile { extends: Some(rules.id.to_owned()), ..RulesFile::default() },
        }))
    }

    /// The built-in set that they extend, as it is written.
    pub(crate) fn base(&self) -> Option<Self> {
        let rules = BuiltIn::named(self.0.extends.as_deref()?)?;
        Document::built_in(rules.id, rules.file).parse().ok()
    }

    pub(crate) fn extends_a_file(&self) -> bool {
        self.0.extends.as_deref().is_some_and(yaml::names_a_file)
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// A whole rule set that has no name takes this one.
    pub(crate) fn or_named(mut self, name: Option<&str>) -> Self {
        if self.0.is_whole() && self.0.name.is_none() {
            self.0.name = name.map(str::to_owned);
        }
        self
    }
}

impl RulesFile {
    fn is_whole(&self) -> bool {
        self.extends.is_none() && !self.actions.is_empty()
    }
}
