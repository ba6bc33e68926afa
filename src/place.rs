//! Where a line stands in a log.

use std::cmp::Ordering;
use std::sync::Arc;

/// One file of a stream of logs.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct LogFile {
    /// Its position among the files read, which orders lines across files.
    pub index: u32,
    /// The path as the user gave it.
    pub name: String,
}

/// A line of a log, counted from 1 as in an editor.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub file: Arc<LogFile>,
    pub line: u64,
}

impl Ord for Place {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.file.index, self.line).cmp(&(other.file.index, other.line))
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
