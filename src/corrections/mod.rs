//! A moderator's corrections, which change how a log is read and never the log.

mod file;
mod identity;

use std::sync::Arc;

pub(crate) use file::{CorrectionsFile, export};
use identity::words;
pub(crate) use identity::{Identifier, LogId, LoggedLine, Pin};
use serde::{Deserialize, Serialize};

use crate::chat::plain;
use crate::files::Files;
use crate::place::{FileRef, LogFile};
use crate::remedy::{Notice, Remedy};
use crate::rules::{Boss, WhichRoll};

/// The corrections in force, in the order they were made.
pub(crate) type Corrections = Vec<Arc<Correction>>;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Correction {
    pub action: Change,
    /// A log's whole path, or only its name. With neither this nor `log`, any log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<LogId>,
    pub line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pin: Option<Pin>,
    /// Words that the line holds, which pin a correction that was written by hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<String>,
    /// What the line should have said, or the move to insert after it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// For an insertion, a card that holds from this line on, so that no earlier fight changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boss: Option<Boss>,
    /// For an entered die, the one roll that it may count for.
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    pub roll: Option<WhichRoll>,
    /// Tells apart insertions that are otherwise the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<usize>,
    /// The line of the correction that was made with it as one change. They are taken back together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with: Option<u64>,
    /// What it took the place of, oldest first. The last returns when this is taken back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaced: Vec<Correction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// Taken back, and kept for the record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdrawn: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Change {
    Void,
    Amend,
    Insert,
}

/// A correction that could not be applied.
#[derive(Debug, Clone)]
pub(crate) struct Stale {
    pub correction: Arc<Correction>,
    pub cause: Misfit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Misfit {
    LineChanged,
    NoMessage,
    NoSuchLine,
    BadCard,
    /// It is for a log of another name, and nothing shows whether this is that log.
    UnsureOfLog,
}

impl Correction {
    /// One that is not yet pinned, and says nothing of who made it.
    pub(crate) fn new(action: Change, file: Option<String>, line: u64, text: &str) -> Self {
        Self {
            action,
            file,
            log: None,
            line,
            pin: None,
            was: None,
            text: text.to_owned(),
            boss: None,
            roll: None,
            repeat: None,
            with: None,
            replaced: Vec::new(),
            by: None,
            why: None,
            withdrawn: false,
        }
    }

    pub(crate) fn pinned(self, line: &LoggedLine) -> Self {
        let (log, pin) = (line.log.clone(), Pin::of(&line.text));
        Self { log: Some(log), pin: Some(pin), ..self }
    }

    /// The same, in place of `old`. Saying the same again leaves nothing to go back to.
    pub(crate) fn replacing(self, old: &Self) -> Self {
        let mut old = old.clone();
        let mut replaced = std::mem::take(&mut old.replaced);
        replaced.extend(((old.action, &old.text) != (self.action, &self.text)).then_some(old));
        Self { replaced, ..self }
    }

    pub(crate) fn is_made_with(&self, other: &Self) -> bool {
        (self.with, other.with) == (Some(other.line), Some(self.line)) && self.file == other.file
    }

    /// The one that it took the place of, as that stood.
    pub(crate) fn predecessor(&self) -> Option<Self> {
        let (last, earlier) = self.replaced.split_last()?;
        Some(Self { replaced: earlier.to_vec(), ..last.clone() })
    }

    /// Whether the line is still the one that it was made for.
    fn fits(&self, line: &str) -> bool {
        self.pin.as_ref().is_none_or(|pinned| *pinned == Pin::of(line))
            && self.was.as_ref().is_none_or(|was| words(line).contains(&words(was)))
    }

    /// One from a flag is for the log as it is now, and has no pin.
    pub(crate) fn is_pinned(&self) -> bool {
        self.pin.is_some() || self.was.is_some()
    }
}

/// A correction in force, with the file that it names looked up.
#[derive(Debug, Clone)]
pub(crate) struct InForce {
    pub correction: Arc<Correction>,
    file: Option<FileRef>,
}

/// The line of a log that a correction's number points at.
pub(crate) struct Candidate<'a> {
    pub file: &'a LogFile,
    pub log: &'a LogId,
    pub number: u64,
    pub text: &'a str,
    /// Whether its stamp has a day, so that no other log is likely to hold the same line.
    pub is_dated: bool,
}

impl InForce {
    pub(crate) fn new(correction: &Arc<Correction>, files: &dyn Files) -> Self {
        Self {
            correction: correction.clone(),
            file: correction.file.as_deref().map(|file| FileRef::new(file, files)),
        }
    }

    /// Whether it names this file, or is for any log.
    pub(crate) fn names(&self, file: &LogFile) -> bool {
        self.file.as_ref().map_or(self.correction.log.is_none(), |named| named.is(file))
    }

    /// Whether it may well be for a log that is not being read, as those in the user's own file are.
    pub(crate) fn may_be_elsewhere(&self) -> bool {
        self.correction.is_pinned()
            && self.file.as_ref().map_or(self.correction.log.is_some(), FileRef::has_folder)
    }

    /// Whether it applies to the line. Absent if it is for another log.
    pub(crate) fn fit(&self, line: &Candidate<'_>) -> Option<Result<(), Misfit>> {
        let Correction { log, pin, .. } = self.correction.as_ref();
        let fits = self.correction.line == line.number && self.correction.fits(line.text);
        if self.names(line.file) || log.as_ref() == Some(line.log) {
            return Some(if fits { Ok(()) } else { Err(Misfit::LineChanged) });
        }
        // One that was saved with no `log` has only its line to be known by, once the file has moved.
        let is_sure =
            line.is_dated || self.file.as_ref().is_some_and(|file| file.shares_name_with(line.file));
        (fits && log.is_none() && pin.is_some()).then_some(if is_sure {
            Ok(())
        } else {
            Err(Misfit::UnsureOfLog)
        })
    }
}

impl Change {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Void => "void",
            Self::Amend => "amend",
            Self::Insert => "insert",
        }
    }
}

impl Stale {
    pub(crate) fn notice(&self) -> Notice {
        let Correction { action, file, line, .. } = self.correction.as_ref();
        let of = file.as_ref().map_or(String::new(), |file| format!(" of {}", plain(file)));
        let (cause, remedy): (&str, Remedy) = match self.cause {
            Misfit::LineChanged => {
                ("that line has changed since", "Check the log, and make the correction again.".into())
            }
            Misfit::NoMessage => {
                ("that line is no message in a channel that is read", Remedy::SeeHowLinesAreRead)
            }
            Misfit::UnsureOfLog => (
                "this log has the same line, but another name",
                "If it is the same log, make the correction again.".into(),
            ),
            Misfit::BadCard => {
                ("its boss has no name or controller, or a name that is taken", "Change the card.".into())
            }
            Misfit::NoSuchLine => {
                ("no log that was read has that line", "Check the number and the file's name.".into())
            }
        };
        Notice::new(format!("The correction to {} line {line}{of} was not applied: {cause}.", action.id()))
            .fix(remedy)
    }
}
