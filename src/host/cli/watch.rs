//! `watch`: rulings on a fight as it is played.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use rustc_hash::FxHashSet;

use super::flags::Shared;
use super::output::{Colouring, Output, warn};
use super::{Status, serve};
use crate::Error;
use crate::host::follow::{Events, Target};
use crate::host::server::Opening;
use crate::host::watch_status::WatchStatus;
use crate::host::{logs, watch};
use crate::input::shown_name;
use crate::pipeline::{Live, Pipeline, Settings, Setup, Summary, Update, conversation_notice};
use crate::referee::Fight;
use crate::remedy::Notice;
use crate::report::live::Commentary;
use crate::report::{json, words};

/// Rule live, first catching up on what the log already holds
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dicewarden watch
  dicewarden watch \"C:\\Games\\Homecoming\\accounts\\me\\Logs\"
  dicewarden watch chat.txt --moderator \"Aria Vale\" --format jsonl")]
pub(super) struct Watch {
    /// A log, a folder or a pattern, or - for standard input [default: the newest log in the games' usual folders]
    #[arg(value_name = "LOG")]
    log: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also show the fight on a page, with the moderator's controls
    #[arg(long)]
    serve: bool,
    /// The page's port, or 0 for any [default: 6102, or the next that is free]
    #[arg(long, value_name = "N", requires = "serve")]
    port: Option<u16>,
    /// Only poll, and do not ask the system to report changes
    #[arg(long)]
    no_events: bool,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Jsonl,
}

impl Watch {
    pub fn run(mut self) -> Result<Status, Error> {
        self.tie_lines_to_the_log()?;
        let settings = self.shared.settings();
        let mut console = Console::new(self.format);
        if self.log.as_deref() == Some(Path::new("-")) {
            if self.serve {
                return Err(Error::new(
                    "The page cannot follow standard input, since a correction reads the log again.",
                )
                .fix("Name the log's file."));
            }
            read_standard_input(&settings, &mut console)?;
        } else {
            let events = if self.no_events { Events::Off } else { Events::On };
            let target = self.log.map_or(Target::Usual, Target::Named);
            let mut watch = watch::Watch::new(target.clone(), settings.clone(), events)?;
            if self.serve {
                // The page follows the log for itself, and its corrections reach this watch through their file.
                let server = serve::announced(self.port, settings, Opening::Live(target, events))?;
                std::thread::spawn(|| warn(server.run().err().map(|error| Notice::new(error.to_string()))));
            }
            while !console.output.is_closed() {
                let updates = watch.poll();
                console.show(&watch, &updates)?;
                watch.wait();
            }
        }
        console.output.finish().map(|()| Status::Done)
    }

    /// A bare line number would strike that line of every day's file.
    fn tie_lines_to_the_log(&mut self) -> Result<(), Error> {
        let named = self.log.as_deref().filter(|log| log.is_file() || *log == Path::new("-"));
        let lines =
            self.shared.void.iter_mut().chain(self.shared.amend.iter_mut().map(|amend| &mut amend.at));
        for at in lines.filter(|at| at.file.is_none()) {
            let unclear = || {
                Error::new(format!("Several files may have a line {}.", at.line))
                    .fix("Say which, as FILE:LINE.")
            };
            at.file = Some(shown_name(named.ok_or_else(unclear)?));
        }
        Ok(())
    }
}

/// A pipe cannot be read again, so a correction saved meanwhile does not reach it.
fn read_standard_input(settings: &Settings, console: &mut Console) -> Result<(), Error> {
    let (mut pipeline, mut live) = (Pipeline::new(Setup::new(settings.clone())?, 0), Live::default());
    logs::piped().read(|bytes| {
        pipeline.push(bytes, &mut live)?;
        pipeline.catch_up(&mut live)?;
        console.notices(pipeline.summary());
        console.events(&live.take());
        console.caught_up(&pipeline.fights(), pipeline.summary());
        Ok(!console.output.is_closed())
    })?;
    pipeline.finish(&mut live)?;
    console.events(&live.take());
    Ok(())
}

/// Rulings go to standard output, and news of the log itself to standard error.
struct Console {
    format: Format,
    output: Output,
    commentary: Commentary,
    /// The line at the foot of a terminal that says how old the last line is. Elsewhere it is not drawn.
    footer: ProgressBar,
    following: String,
    was_silent: bool,
    broken_file: Option<String>,
    noted: FxHashSet<String>,
}

impl Console {
    fn new(format: Format) -> Self {
        let style = ProgressStyle::with_template("{wide_msg:.dim}")
            .unwrap_or_else(|_| ProgressStyle::default_spinner());
        Self {
            format,
            output: Output::standard(if format == Format::Text {
                Colouring::Coloured
            } else {
                Colouring::Plain
            }),
            commentary: Commentary::default(),
            footer: ProgressBar::new_spinner().with_style(style),
            following: String::new(),
            was_silent: false,
            broken_file: None,
            noted: FxHashSet::default(),
        }
    }

    /// Prints what one poll brought. It fails if the log is refused.
    fn show(&mut self, watch: &watch::Watch, updates: &[Update]) -> Result<(), Error> {
        self.notices(watch.pipeline().summary());
        self.events(updates);
        if watch.is_behind() && self.following.is_empty() {
            self.footer.set_message("Catching up...");
        }
        if watch.is_behind() || self.output.is_closed() {
            return Ok(());
        }
        let status = watch.status();
        status.refusal.clone().map_or(Ok(()), Err)?;
        self.status(&status);
        self.caught_up(&watch.fights(), watch.pipeline().summary());
        Ok(())
    }

    fn notices(&mut self, summary: &Summary) {
        summary.read_as.notes().into_iter().for_each(|note| self.note_once(note));
        summary.conversations.iter().for_each(|name| self.note_once(conversation_notice(name)));
    }

    fn events(&mut self, updates: &[Update]) {
        let text = match self.format {
            Format::Text => self.commentary.events(updates),
            Format::Jsonl => updates.iter().map(|update| json::event(update) + "\n").collect(),
        };
        self.print(&text);
    }

    fn caught_up(&mut self, fights: &[Arc<Fight>], summary: &Summary) {
        for warning in summary.warnings_by_subject() {
            if self.noted.insert(warning.subject) {
                self.footer.suspend(|| warn([warning.notice]));
            }
        }
        summary
            .applied
            .iter()
            .for_each(|applied| self.note_once(format!("Correction: {}", words::correction(applied))));
        if self.format == Format::Text {
            let text = self.commentary.waiting(fights);
            self.print(&text);
        }
    }

    fn status(&mut self, status: &WatchStatus) {
        let (following, freshness) = (status.following(), status.freshness().unwrap_or_default());
        if following != self.following {
            self.note(format!("{following} {freshness}").trim_end());
            self.following = following;
        } else if status.silent && !self.was_silent {
            self.note(format!("{following} {freshness}").trim_end());
        }
        if let [game] = &status.games[..] {
            game.live_note().into_iter().for_each(|note| self.note_once(note.to_owned()));
        }
        if status.silent && !self.was_silent {
            self.note(&format!(
                "Nothing is arriving. Is logging on?\n  {}",
                status.logging_help().join("\n  ")
            ));
        }
        self.was_silent = status.silent;
        let broken_file =
            status.broken_file.as_ref().map(|error| format!("{error}\nWhat it said before still holds."));
        if broken_file != self.broken_file {
            self.footer.suspend(|| warn(broken_file.iter().map(Notice::new)));
            self.broken_file = broken_file;
        }
        let name = status.file.as_deref().and_then(Path::file_name).map(|name| shown_name(Path::new(name)));
        let footer =
            name.map_or_else(|| "Waiting for a log.".to_owned(), |name| format!("{name}. {freshness}"));
        if footer != self.footer.message() {
            self.footer.set_message(footer);
        }
    }

    fn print(&mut self, text: &str) {
        if !text.is_empty() {
            self.footer.suspend(|| {
                self.output.write(text);
                self.output.flush();
            });
        }
    }

    fn note(&self, text: &str) {
        self.footer.suspend(|| writeln!(anstream::stderr(), "{text}").ok());
    }

    fn note_once(&mut self, text: String) {
        if !self.noted.contains(&text) {
            self.note(&text);
            self.noted.insert(text);
        }
    }
}
