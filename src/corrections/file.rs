//! The file that corrections are kept in. Entries are added or marked withdrawn, and never removed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::{Change, Correction, Corrections};
use crate::Error;
use crate::yaml::{self, Document, Version};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CorrectionsFile {
    pub path: PathBuf,
    encoding: Option<&'static Encoding>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    version: Version,
    corrections: Option<Vec<Correction>>,
}

impl CorrectionsFile {
    pub(crate) fn at(path: &Path, encoding: Option<&'static Encoding>) -> Self {
        Self { path: path.to_owned(), encoding }
    }

    /// The user's own, which every run reads unless it is given another. Its entries name each log by its whole path.
    pub(crate) fn usual(config_dir: &Path) -> Self {
        Self::at(&config_dir.join("corrections.yaml"), None)
    }

    /// Every entry, the withdrawn ones too. A file that is not there yet has none.
    pub(crate) fn entries(&self) -> Result<Vec<Correction>, Error> {
        if !self.path.exists() {
            return Ok(Vec::new());
        }
        let document = Document::read(&self.path, self.encoding)?;
        let entries = document.parse::<Contents>()?.corrections.unwrap_or_default();
        for entry in &entries {
            let (problem, hint) = match entry.action {
                _ if !entry.is_pinned() => (
                    "this correction is not pinned to its line",
                    "add `was:` with some words from that line, in quotes",
                ),
                Change::Void | Change::Amend if entry.boss.is_some() => {
                    ("only an insertion can add a boss", "use `action: insert`")
                }
                Change::Insert if entry.boss.is_some() => continue,
                Change::Amend | Change::Insert if entry.text.trim().is_empty() => {
                    ("this correction has no text", "add `text:`, such as text: '(rolled 4)'")
                }
                _ => continue,
            };
            return Err(document.error_at(&format!("line: {}", entry.line), problem, hint));
        }
        Ok(entries)
    }

    pub(crate) fn in_force(&self) -> Result<Corrections, Error> {
        Ok(self.entries()?.into_iter().filter(|entry| !entry.withdrawn).map(Arc::new).collect())
    }

    pub(crate) fn add(&self, corrections: impl IntoIterator<Item = Correction>) -> Result<(), Error> {
        self.rewrite(|entries| entries.extend(corrections))
    }

    /// Takes back the latest entry in force that is `wanted`, and says whether there was one.
    pub(crate) fn withdraw(&self, wanted: impl Fn(&Correction) -> bool) -> Result<bool, Error> {
        self.rewrite(|entries| {
            entries
                .iter_mut()
                .rfind(|entry| !entry.withdrawn && wanted(entry))
                .map(|entry| entry.withdrawn = true)
                .is_some()
        })
    }

    /// A file that cannot be read whole is left as it is.
    fn rewrite<T>(&self, change: impl FnOnce(&mut Vec<Correction>) -> T) -> Result<T, Error> {
        let _turn = yaml::lock(&self.path)?;
        let mut entries = self.entries()?;
        let changed = change(&mut entries);
        yaml::save(&self.path, &Contents { version: Version, corrections: Some(entries) })?;
        Ok(changed)
    }
}
