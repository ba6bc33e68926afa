//! Laying one file's keys over a rule set.

use std::num::NonZeroU16;

use super::{Harm, RulesFile, Timeout};
use crate::rules::learn::{add_spellings, learn};
use crate::rules::ruleset::{LevelBonus, PlayOrder};
use crate::rules::{Initiative, RuleSet, Ties, Wins};
use crate::yaml::{self, Document, Key};
use crate::{Error, limits};

impl RulesFile {
    pub(super) fn extend(
        &self,
        mut rules: RuleSet,
        document: &Document,
        section: &Key,
    ) -> Result<RuleSet, Error> {
        self.check_fit(&rules, document, section)?;
        self.lay_over(&mut rules, document, section)?;
        let (needed, highest) = (rules.figures.mends_at, rules.die.high);
        if needed > highest && (self.die.is_some() || self.heal_above.or(self.recover_at_least).is_some()) {
            let key = if rules.has_levels() { "heal_above" } else { "recover_at_least" };
            let remark = format!(
                "healing needs a total of {needed}, and a {} gives {highest} at most. Set `{key}` too",
                rules.die
            );
            rules.warnings.push(
                document.remark_at(&section.key(if self.die.is_some() { "die" } else { key }), &remark),
            );
        }
        Ok(rules)
    }

    /// Refuses a figure that the rule set would never use, since its author expects it to matter.
    fn check_fit(&self, rules: &RuleSet, document: &Document, section: &Key) -> Result<(), Error> {
        let dice_102 = [
            ("heal_above", self.heal_above.is_some()),
            ("heal_amount", self.heal_amount.is_some()),
            ("bonus_per_level", self.bonus_per_level.is_some()),
            ("bonus_from_level", self.bonus_from_level.is_some()),
            ("attack", self.damage.contains_key(&Harm::Attack)),
        ];
        let dice_combat = [
            ("recover_at_least", self.recover_at_least.is_some()),
            ("recover_amount", self.recover_amount.is_some()),
            ("melee", self.damage.contains_key(&Harm::Melee)),
            ("backlash", self.damage.contains_key(&Harm::Backlash)),
            ("ranged", self.damage.contains_key(&Harm::Ranged)),
            ("blow", self.damage.contains_key(&Harm::Blow)),
        ];
        let shared = [("aoe", self.damage.contains_key(&Harm::Aoe))];
        let foreign = [
            ("dice-102", &dice_102[..]),
            ("dice-combat", &dice_combat[..]),
            (if rules.is_whole_file() { "dice-102" } else { rules.id }, &shared[..]),
        ];
        let mut foreign = foreign
            .into_iter()
            .filter(|(other, _)| *other != rules.id)
            .flat_map(|(other, keys)| keys.iter().map(move |key| (key, other)));
        if let Some(((key, _), other)) = foreign.find(|((_, given), _)| *given) {
            let problem = format!("{} has no `{key}`", rules.called());
            return Err(document.error_at(
                &if self.damage.keys().any(|harm| yaml::is_same_name(&format!("{harm:?}"), key)) {
                    section.key("damage").key(key)
                } else {
                    section.key(key)
                },
                problem,
                format!("remove it, or write `extends: {other}`"),
            ));
        }
        if self.play == Some(PlayOrder::Phases) && !rules.is_whole_file() {
            return Err(document.error_at(
                &section.key("play"),
                format!("{} is played in turns", rules.id),
                "write `extends: d20-phases`, or give the file its own `actions` and no `extends`",
            ));
        }
        if self.bonus_per_level.is_some() && self.bonus_from_level.is_some() {
            return Err(document.error_at(
                &section.key("bonus_from_level"),
                "the level bonus is given twice",
                "remove `bonus_per_level`",
            ));
        }
        Ok(())
    }

    pub(super) fn lay_over(
        &self,
        rules: &mut RuleSet,
        document: &Document,
        section: &Key,
    ) -> Result<(), Error> {
        let mut notes = Vec::new();
        let mut note =
            |key: &str, value: &dyn std::fmt::Debug| notes.push(format!("{key}: {value:?}").to_lowercase());
        if let Some(die) = self.die {
            note("die", &format_args!("{}", die.to_string().trim_start_matches('d')));
            rules.die = die;
            rules.fixed.push("die");
        }
        macro_rules! lay {
            ($($key:ident => $target:expr, $convert:expr;)*) => {$(
                if let Some(value) = self.$key.clone() {
                    note(stringify!($key), &value);
                    $target = $convert(value);
                    rules.fixed.push(stringify!($key));
                }
            )*};
        }
        lay! {
            hit_points => rules.hit_points, NonZeroU16::get;
            heal_above => rules.figures.mends_at, |above| i32::from(above) + 1;
            heal_amount => rules.figures.mends_by, u16::from;
            recover_at_least => rules.figures.mends_at, i32::from;
            recover_amount => rules.figures.mends_by, u16::from;
            bonus_per_level => rules.level_bonus, LevelBonus::PerLevel;
            bonus_from_level => rules.level_bonus, LevelBonus::FromLevel;
            ties => rules.ties, Ties::from;
            wins => rules.wins, Wins::from;
            revive => rules.revive, bool::from;
            turn_order => rules.turn_order, Some;
            initiative => rules.initiative, Initiative::from;
            play => rules.play, PlayOrder::from;
            typed_rolls => rules.typed_rolls, bool::from;
            natural => rules.natural, bool::from;
        }
        self.phase_words.iter().for_each(|more| rules.phase_words.add(more));
        for (harm, &amount) in &self.damage {
            note(&format!("{harm:?} damage"), &amount);
            *match harm {
                Harm::Attack => &mut rules.figures.attack,
                Harm::Melee => &mut rules.figures.melee,
                Harm::Backlash => &mut rules.figures.backlash,
                Harm::Ranged => &mut rules.figures.ranged,
                Harm::Aoe => &mut rules.figures.aoe,
                Harm::Blow => &mut rules.figures.blow,
            } = amount;
        }
        for (timeout, minutes) in &self.minutes {
            note(&format!("{timeout:?} minutes"), minutes);
            *match timeout {
                Timeout::Skip => &mut rules.seconds.skip,
                Timeout::Idle => &mut rules.seconds.idle,
                Timeout::Rolls => &mut rules.seconds.rolls,
                Timeout::Reopen => &mut rules.seconds.reopen,
            } = u64::from(minutes.get()) * 60;
        }
        for name in self.actions.keys().chain(self.statuses.keys()) {
            note("its own", &format_args!("{name}"));
        }
        let warnings =
            learn(rules, (&self.stats, &self.statuses), (&self.actions, self.plain.as_deref()), section)
                .map_err(|fault| fault.in_file(document))?;
        rules.warnings.extend(
            warnings.iter().take(limits::RULE_WARNINGS).map(|(key, remark)| document.remark_at(key, remark)),
        );
        rules.examples.clone_from(&self.examples);
        if self.ties.is_some() || self.die.is_some() || !self.actions.is_empty() {
            rules.assumes.clear();
        }
        rules.assumes.extend(self.assumed.iter().map(|text| text.replace(char::is_control, " ")));
        for (tag, spellings) in &self.tags {
            note(&format!("spellings of {tag}"), spellings);
            add_spellings(rules, tag, spellings, &section.key("tags").key(tag))
                .map_err(|fault| fault.in_file(document))?;
        }
        rules.house_rules.extend(notes);
        rules.name = self
            .name
            .as_ref()
            .map(|name| name.replace(char::is_control, " "))
            .unwrap_or_else(|| rules.name.clone());
        rules.assumed.retain(|note| match note.id {
            "hit-points" => self.hit_points.is_none(),
            "attack" => self.die.is_none() && !self.damage.contains_key(&Harm::Attack),
            "level-bonus" => self.bonus_per_level.is_none() && self.bonus_from_level.is_none(),
            "ties" => self.ties.is_none(),
            _ => true,
        });
        Ok(())
    }
}
