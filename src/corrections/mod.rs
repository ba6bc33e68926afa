//! A moderator's corrections, which change how a log is read and never the log.

mod file;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub(crate) use file::CorrectionsFile;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::chat::plain;
use crate::rules::Boss;

/// The corrections in force, in the order they were made.
pub(crate) type Corrections = Vec<Arc<Correction>>;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Correction {
    pub action: Change,
    /// A log's whole path, or only its name. Absent, any log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: u64,
    /// The line's fingerprint, from [`pin`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pin: Option<String>,
    /// Words that the line holds, which pin a correction that was written by hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<String>,
    /// What the line should have said, or the move to insert after it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// For an insertion, a card that holds from this line on, so that no earlier fight changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boss: Option<Boss>,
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
}

/// A line's fingerprint. It survives saving the log in another form, and gives away nothing private.
pub(crate) fn pin(line: &str) -> String {
    Sha256::digest(words(line)).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

fn words(line: &str) -> String {
    plain(line).split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Correction {
    /// One that is not yet pinned, and says nothing of who made it.
    pub(crate) fn new(action: Change, file: Option<String>, line: u64, text: &str) -> Self {
        Self {
            action,
            file,
            line,
            pin: None,
            was: None,
            text: text.to_owned(),
            boss: None,
            by: None,
            why: None,
            withdrawn: false,
        }
    }

    /// Whether it is for the log at `path`.
    pub(crate) fn is_for(&self, path: &Path) -> bool {
        self.file.as_deref().map(Path::new).is_none_or(|file| match file.components().count() {
            1 => path.file_name() == file.file_name(),
            _ => path.ends_with(file) || std::path::absolute(file).ok() == std::path::absolute(path).ok(),
        })
    }

    /// Whether the line is still the one that it was made for.
    pub(crate) fn fits(&self, line: &str) -> bool {
        self.pin.as_ref().is_none_or(|pinned| *pinned == pin(line))
            && self.was.as_ref().is_none_or(|was| words(line).contains(&words(was)))
    }

    /// One from a flag is for the log as it is now, and has no pin.
    pub(crate) fn is_pinned(&self) -> bool {
        self.pin.is_some() || self.was.is_some()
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

impl fmt::Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Correction { action, file, line, .. } = self.correction.as_ref();
        let of = file.as_ref().map_or(String::new(), |file| format!(" of {}", plain(file)));
        let cause = match self.cause {
            Misfit::LineChanged => {
                "that line has changed since. Check the log, and make the correction again"
            }
            Misfit::NoMessage => {
                "that line is no message in a channel that is read. `dicewarden check` shows how each line is read"
            }
            Misfit::BadCard => "its boss has no name or controller, or a name that is taken. Change the card",
            Misfit::NoSuchLine => "no log that was read has that line. Check the number and the file's name",
        };
        write!(f, "The correction to {} line {line}{of} was not applied: {cause}.", action.id())
    }
}
