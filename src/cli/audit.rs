//! `audit`: rulings on finished fights.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::flags::Shared;
use super::output::{Ink, Output, warn};
use super::{Status, progress};
use crate::Error;
use crate::pipeline::{Listener, Run};
use crate::referee::Fight;
use crate::report::text::{FAINT, HEADING};
use crate::report::{json, text, words};

/// Rule on finished fights
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dicewarden audit \"chatlog 2025-03-14.txt\"
  dicewarden audit chat.txt --void 42 --amend \"57=(healing Bob)\"
  dicewarden audit Logs --format json --output fights.json")]
pub(super) struct Audit {
    /// Logs, folders or patterns, or - for standard input
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write the report to this file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Exit with status 1 if there is any finding
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

/// Writes each fight as it closes, in the order they opened, so that only open fights are held.
struct Report {
    format: Format,
    output: Output,
    /// Fights that closed before an earlier one did.
    early: BTreeMap<u64, Vec<u8>>,
    next: u64,
    written: u64,
    findings: usize,
}

impl Audit {
    pub fn run(self) -> Result<Status, Error> {
        let (setup, logs) = self.shared.open(&self.logs)?;
        let output = Output::to(
            self.output.as_deref(),
            if self.format == Format::Text { Ink::Coloured } else { Ink::Plain },
            &logs,
        )?;
        let mut report =
            Report { format: self.format, output, early: BTreeMap::new(), next: 1, written: 0, findings: 0 };
        let run = progress::read(&setup, &logs, &mut report)?;
        report.end(&run);
        if !report.output.is_closed() {
            warn(run.warnings());
        }
        report.output.finish()?;
        Ok(if self.strict && report.findings > 0 { Status::Found } else { Status::Done })
    }
}

impl Listener for Report {
    fn closed(&mut self, fight: Arc<Fight>) {
        self.findings += fight.findings.len();
        let written = match self.format {
            Format::Text => text::fight(&fight).into_bytes(),
            Format::Json => serde_json::to_vec(&json::FightJson::new(&fight)).unwrap_or_default(),
        };
        self.early.insert(fight.id.0, written);
        while let Some(written) = self.early.remove(&self.next) {
            self.output.write(match (self.format, self.written) {
                (Format::Text, 0) => "",
                (Format::Text, _) => "\n",
                (Format::Json, 0) => JSON_OPENING,
                (Format::Json, _) => ",\n",
            });
            self.output.write(written);
            (self.next, self.written) = (self.next + 1, self.written + 1);
        }
    }

    fn has_heard_enough(&self) -> bool {
        self.output.is_closed()
    }
}

const JSON_OPENING: &str = "{\"version\":1,\"fights\":[\n";

impl Report {
    fn end(&mut self, run: &Run) {
        let why = if self.written == 0 { run.why_no_fights() } else { Vec::new() };
        let corrections = &run.summary.applied;
        let ending = match self.format {
            Format::Text => {
                let list = |heading: &str, items: Vec<String>| match items.is_empty() {
                    true => String::new(),
                    false => format!(
                        "{HEADING}{heading}{HEADING:#}\n{}",
                        items.iter().map(|item| format!("  {item}\n")).collect::<String>()
                    ),
                };
                let caveat = if self.written > 0 {
                    format!("\n{FAINT}{}{FAINT:#}\n", words::CANNOT_PROVE)
                } else {
                    String::new()
                };
                list("No fights found.", why)
                    + &list("\nCorrections", corrections.iter().map(words::correction).collect())
                    + &caveat
            }
            Format::Json => {
                let corrections: Vec<_> = corrections.iter().map(json::correction).collect();
                let rest = serde_json::json!({"corrections": corrections, "warnings": run.warnings(), "why_no_fights": why}).to_string();
                format!(
                    "{}\n],{}\n",
                    if self.written == 0 { JSON_OPENING.trim_end() } else { "" },
                    &rest[1..]
                )
            }
        };
        self.output.write(ending);
        self.output.flush();
    }
}
