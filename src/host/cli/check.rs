//! `check`: whether a user's files are sound, and how each line of a log is read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::flags::Shared;
use super::output::{Colouring, Output, warn};
use super::{Status, progress};
use crate::Error;
use crate::chat::PassedOver;
use crate::host::disk::Disk;
use crate::pipeline::check_examples;
use crate::pipeline::{Attention, FileKind, LineOutcome, Listener, Setup};
use crate::place::Place;
use crate::plural::counted;
use crate::referee::Fight;
use crate::remedy::Notice;
use crate::report::reading;
use crate::report::text::{FAINT, HEADING};
use crate::rules::{BUILT_IN, Untagged};
use crate::yaml::{self, Store};

/// Check grammar, rules, table and corrections files, and show how each line of a log is read
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dicewarden check chat.txt
  dicewarden check --table event.yaml
  dicewarden check house-rules.yaml")]
pub(super) struct Check {
    /// Logs to read, and YAML files or built-in rules to check. Rules are printed as a card for players
    #[arg(value_name = "LOG")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    shared: Shared,
}

/// Prints each line's reading, with a run of lines passed over for one reason as one row.
struct Readings {
    output: Output,
    file: Option<String>,
    run: Option<(PassedOver, u64, u64)>,
    fights: u64,
}

impl Check {
    pub fn run(mut self) -> Result<Status, Error> {
        for path in self.files.extract_if(.., |path| yaml::is_yaml(path)).collect::<Vec<_>>() {
            self.take_as_flag(&path)?;
        }
        let is_built_in =
            |path: &mut PathBuf| !path.exists() && BUILT_IN.iter().any(|rules| *path == Path::new(rules.id));
        if let Some(id) = self.files.extract_if(.., is_built_in).last() {
            self.shared.rules = Some(id.display().to_string());
        }
        let setup = self.shared.setup()?;
        Output::print(&self.verdict_on_files(&setup)?)?;
        if self.files.is_empty() {
            if self.shared.rules.is_some() || self.shared.table.is_some() || setup.community.is_some() {
                let rules = &setup.likely_table()?.table.rules;
                if self.shared.rules.is_some()
                    || !rules.stats.is_empty()
                    || rules.catalogue.untagged == Untagged::AnyOrder
                {
                    Output::print(&format!("\n{}\n", rules.players_card().join("\n")))?;
                }
                warn(rules.warnings.iter().map(|remark| Notice::new(&remark.sentence)));
            }
            return Ok(Status::Done);
        }
        let (setup, logs) = self.shared.open(&self.files)?;
        let mut readings =
            Readings { output: Output::standard(Colouring::Coloured), file: None, run: None, fights: 0 };
        let run = progress::read(&setup, &logs, &mut readings)?;
        readings.end_run();
        let (lines, posts, fights) = (
            counted(run.summary.lines, "line"),
            counted(run.summary.posts, "message"),
            counted(readings.fights, "fight"),
        );
        readings.output.write(format!("\n{lines} read as {}: {posts}, {fights}.\n", run.games.join(" and ")));
        readings.output.finish()?;
        warn(run.warnings());
        Ok(Status::Done)
    }

    fn take_as_flag(&mut self, path: &Path) -> Result<(), Error> {
        let kind = FileKind::of(&Store::new(Arc::new(Disk), self.shared.encoding).read(path)?)?;
        let name = path.to_string_lossy().into_owned();
        let earlier = match kind {
            FileKind::Corrections => self.shared.corrections.replace(path.to_owned()).is_some(),
            FileKind::Grammar => self.shared.grammar.replace(name).is_some(),
            FileKind::Table => self.shared.table.replace(path.to_owned()).is_some(),
            FileKind::Rules => self.shared.rules.replace(name).is_some(),
        };
        if earlier {
            Err(Error::new(format!("{} is a second file of its kind.", path.display()))
                .fix("Check one of each kind at a time."))
        } else {
            Ok(())
        }
    }

    fn verdict_on_files(&self, setup: &Setup) -> Result<String, Error> {
        let Shared { grammar, rules, table, corrections, .. } = &self.shared;
        let examples = setup.grammars.check_examples(grammar.as_deref())?;
        let checked = grammar.clone().unwrap_or_else(|| setup.grammars.names().join(", "));
        let is_asked = grammar.is_some() || (rules.is_none() && table.is_none() && corrections.is_none());
        let mut text = String::new();
        if is_asked {
            text += &format!("Grammar OK: {checked}, with {}.\n", counted(examples, "example"));
        }
        let examples = if rules.is_some() || table.is_some() || setup.community.is_some() {
            check_examples(&setup.likely_table()?.table.rules)?
        } else {
            0
        };
        let with =
            if examples > 0 { format!(", with {}", counted(examples, "example")) } else { String::new() };
        text.extend(rules.iter().map(|rules| format!("Rules OK: {rules}{with}.\n")));
        text.extend(table.iter().map(|table| format!("Table OK: {}.\n", table.display())));
        text.extend(setup.community.iter().map(|community| format!("Community OK: {}.\n", community.name())));
        text.extend(corrections.iter().map(|file| format!("Corrections OK: {}.\n", file.display())));
        Ok(text)
    }
}

impl Readings {
    fn end_run(&mut self) {
        if let Some((why, first, last)) = self.run.take() {
            let (first, last) = (first.min(last), first.max(last));
            let lines = if first == last { format!("L{first}") } else { format!("L{first}-{last}") };
            self.output.write(format!("{FAINT}{lines:<6} {}{FAINT:#}\n", reading::passed_over(why)));
        }
    }
}

impl Listener for Readings {
    fn attention(&self) -> Attention {
        Attention::EveryLine
    }

    fn closed(&mut self, _: Arc<Fight>) {
        self.fights += 1;
    }

    fn read(&mut self, place: &Place, read: &LineOutcome) {
        if self.file.as_ref() != Some(&place.file.name) {
            self.end_run();
            self.output.write(format!("\n{HEADING}{}{HEADING:#}\n", place.file.name));
            self.file = Some(place.file.name.clone());
        }
        match (read, &mut self.run) {
            (LineOutcome::PassedOver(why), Some((same, _, last))) if why == same => *last = place.line,
            (LineOutcome::PassedOver(why), _) => {
                self.end_run();
                self.run = Some((*why, place.line, place.line));
            }
            _ => {
                self.end_run();
                self.output.write(format!("L{:<5} {}\n", place.line, reading::line(read)));
            }
        }
    }

    fn has_heard_enough(&self) -> bool {
        self.output.is_closed()
    }
}
