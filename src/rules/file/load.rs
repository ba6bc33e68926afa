//! Finding a rule set by its name or path, and those that it extends.

use std::collections::BTreeMap;
use std::path::Path;

use super::RulesFile;
use crate::rules::built_in::{BUILT_IN, BuiltIn, WHOLE_FILE};
use crate::rules::ruleset::{LevelBonus, PlayOrder};
use crate::rules::{Dice, Initiative, PhaseWords, RuleSet, Ties, Wins};
use crate::yaml::{self, Document, Key, Store};
use crate::{Error, limits};

impl RuleSet {
    /// A built-in rule set by its id, or house rules from a file.
    pub(crate) fn load(name_or_file: &str, default: &str, store: &Store) -> Result<Self, Error> {
        load(name_or_file, Path::new(""), default, store, 0)
    }
}

fn load(name: &str, folder: &Path, default: &str, store: &Store, depth: usize) -> Result<RuleSet, Error> {
    if yaml::names_a_file(name) {
        let document = store.read(&folder.join(name))?;
        let figures: RulesFile = document.parse()?;
        if figures.version.is_none() {
            return Err(document.lacks_version());
        }
        return figures.resolve(&document, &Key::default(), default, store, depth + 1);
    }

    let unknown = || {
        Error::new(format!("There is no rule set called {name:?}."))
            .fix(format!("Use {}, or the path of a rules file that ends in .yaml.", built_in_ids()))
    };
    built_in(BuiltIn::named(name).ok_or_else(unknown)?)
}

fn built_in_ids() -> String {
    BUILT_IN.map(|rules| rules.id).join(", ")
}

fn built_in(&BuiltIn { id, mechanics, assumed, file, .. }: &BuiltIn) -> Result<RuleSet, Error> {
    let mut rules = RuleSet {
        id,
        mechanics,
        catalogue: mechanics.catalogue(),
        name: String::new(),
        die: Dice::of(0, 0),
        hit_points: 0,
        figures: Default::default(),
        level_bonus: LevelBonus::None,
        ties: Ties::Defender,
        turn_order: None,
        initiative: Initiative::Roll,
        play: PlayOrder::InOrder,
        phase_words: PhaseWords::default(),
        typed_rolls: true,
        natural: true,
        seconds: Default::default(),
        spellings: Vec::new(),
        assumed: Vec::new(),
        house_rules: Vec::new(),
        wins: Wins::High,
        revive: false,
        begins_engaged: false,
        stats: Vec::new(),
        actions: BTreeMap::new(),
        statuses: Vec::new(),
        assumes: Vec::new(),
        fixed: Vec::new(),
        warnings: Vec::new(),
        examples: Vec::new(),
    };
    for (name, text) in [("common", include_str!("../../../rulesets/common.yaml")), (id, file)] {
        let document = Document::built_in(name, text);
        document.parse::<RulesFile>()?.lay_over(&mut rules, &document, &Key::default())?;
    }
    Ok(RuleSet { assumed: assumed.to_vec(), house_rules: Vec::new(), fixed: Vec::new(), ..rules })
}

impl BuiltIn {
    pub(crate) fn named(id: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|rules| yaml::is_same_name(rules.id, id))
    }

    pub(crate) fn die(&self) -> Option<Dice> {
        built_in(self).ok().map(|rules| rules.die)
    }
}

impl RulesFile {
    pub(super) fn resolve(
        &self,
        document: &Document,
        section: &Key,
        default: &str,
        store: &Store,
        depth: usize,
    ) -> Result<RuleSet, Error> {
        if depth > limits::EXTENDS_CHAIN {
            return Err(document.chain_too_long(&section.key("extends")));
        }
        if self.is_whole() {
            if let Some(missing) = [("die", self.die.is_none()), ("hit_points", self.hit_points.is_none())]
                .iter()
                .find(|(_, is_missing)| *is_missing)
            {
                let hint = "A file with `actions` and no `extends` is a whole rule set. Add `die: 20` and `hit_points: 5`, with your own figures.";
                return Err(document.error_at(
                    &section.key("actions"),
                    format!("`{}` is missing", missing.0),
                    hint,
                ));
            }
            return Ok(RuleSet {
                house_rules: Vec::new(),
                ..self.extend(built_in(&WHOLE_FILE)?, document, section)?
            });
        }
        let base = self.extends.as_deref().unwrap_or(default);
        let folder = document
            .path()
            .and_then(Path::parent)
            .filter(|_| self.extends.is_some())
            .unwrap_or(Path::new(""));
        let rules = load(base, folder, default, store, depth).map_err(|error| match self.extends {
            Some(_) if !yaml::names_a_file(base) => document.error_at(
                &section.key("extends"),
                format!("there is no rule set called {base:?}"),
                format!("use one of {}", built_in_ids()),
            ),
            _ => error,
        })?;
        self.extend(rules, document, section)
    }
}
