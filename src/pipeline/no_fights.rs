//! Why a run may have found no fight.

use std::sync::Arc;

use super::summary::{Roller, Summary};
use crate::chat::Grammar;
use crate::place::Place;
use crate::referee::Table;
use crate::remedy::{Notice, Remedy};
use crate::rules::BUILT_IN;

impl Summary {
    /// Why no fight was found, and what to try.
    pub(crate) fn why_no_fights(&self, game: Option<(&Arc<Grammar>, &Arc<Table>)>) -> Vec<Notice> {
        let Some((grammar, table)) = game.filter(|_| self.lines > 0) else {
            return vec![Notice::new("The log is empty.").fix("Check that logging was on.")];
        };
        if self.posts == 0 && self.has_private {
            let only = "The log holds private messages, which are never read, and no chat that can be.";
            return vec![Notice::new(only).fix("Use a log of the chat in which the fight was played.")];
        }
        let mut why = vec![Notice::new(format!(
            "Read {} lines, of which {} were chat in a channel that fights are read from.",
            self.lines, self.posts
        ))];
        let die = table.rules.die;
        let seen = |roller: &Roller| {
            let range =
                roller.range.map_or(String::new(), |range| format!(" of {}-{}", range.low, range.high));
            format!("{} ({}{range})", roller.name, roller.rolls)
        };
        let fits = |roller: &&Roller| roller.range.is_none_or(|range| range == die);
        if self.posts == 0 {
            why.push(
                Notice::new(format!("Check that this is the log of nearby chat in {}.", grammar.title()))
                    .fix(grammar.logging_help())
                    .fix(Remedy::NameGame(None)),
            );
        } else if let Some(warning) = self.hearsay_warning().filter(|_| self.rollers.len() < 2) {
            why.push(warning.notice);
        } else if self.rollers.is_empty() {
            why.push(Notice::new("No dice were seen.").fix(grammar.dice_help()).fix(Remedy::TeachIfRolled));
        } else {
            why.push(Notice::new(format!(
                "Rolls seen: {}.",
                self.rollers.iter().map(seen).collect::<Vec<_>>().join(", ")
            )));

            why.push(match self.rollers.iter().filter(fits).count() {
                0 => Notice::new(format!("None is the {die} that these rules use.{}", self.rules_that_fit()))
                    .fix(Remedy::ChooseRules),
                1 => Notice::new(format!(
                    "Only one person rolled the rules' die, and a fight needs two.{}",
                    self.rules_that_fit()
                )),
                _ if !table.roster.is_empty() => {
                    Notice::new("Nothing tied the rolls to actions by the fighters that were named.")
                        .fix("Check those names.")
                        .fix(Remedy::OpenFight)
                }
                _ => Notice::new("Nothing tied the rolls to actions.")
                    .fix(Remedy::NameFighters)
                    .fix(Remedy::OpenFight),
            });
        }
        why.extend(self.first_action.iter().map(|Place { line, .. }| {
            Notice::new(format!(
                "Line {line} has an action tag, but no two people had rolled initiative before it."
            ))
        }));
        let unknown = self.unknown_rolls.first.iter().filter(|(_, text)| !text.is_empty()).take(3);
        why.extend(unknown.map(|(Place { line, .. }, text)| {
            Notice::new(format!("Line {line} looks like a roll in an unknown wording: \"{text}\"."))
                .fix(Remedy::Teach)
        }));
        why
    }

    /// A sentence that names the built-in rule sets whose die two people have rolled, if there are any.
    fn rules_that_fit(&self) -> String {
        let is_rolled = |die| self.rollers.iter().filter(|roller| roller.range == Some(die)).count() >= 2;
        let fitting: Vec<&str> = BUILT_IN
            .iter()
            .filter(|rules| rules.die().is_some_and(is_rolled))
            .map(|rules| rules.id)
            .collect();
        if fitting.is_empty() {
            String::new()
        } else {
            format!(" These use the die that was rolled: {}.", fitting.join(", "))
        }
    }
}
