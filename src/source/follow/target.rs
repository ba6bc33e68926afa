//! What the user asked to follow, and which file that means just now.

use std::path::PathBuf;

use super::days::{Days, folder_of};
use crate::source::LogHome;
use crate::source::homes::{Roots, logs_among, usual_logs};

/// How far below a named folder logs are sought: enough for `<game>/accounts/<account>/Logs/<log>`.
const DEPTH: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Target {
    /// A file, a folder or a pattern. It need not be there yet.
    Named(PathBuf),
    /// The games' usual folders.
    Usual,
}

impl Target {
    pub(super) fn newest(&self, homes: &[LogHome]) -> Option<PathBuf> {
        let logs = match self {
            Self::Usual => usual_logs(homes, &Roots::of_this_computer()),
            Self::Named(path) if path.is_dir() => logs_among(vec![path.clone()], DEPTH, homes),
            Self::Named(path) if path.exists() || Days::go_on_after(path, homes) => return Some(path.clone()),
            Self::Named(pattern) => {
                let matches = glob::glob(pattern.to_str()?).ok()?.flatten();
                logs_among(matches.collect(), DEPTH, homes)
            }
        };
        logs.into_iter().next().map(|log| log.path)
    }

    pub(super) fn folder(&self) -> Option<PathBuf> {
        let Self::Named(path) = self else { return None };
        Some(if path.is_dir() { path.clone() } else { folder_of(path) })
    }
}
