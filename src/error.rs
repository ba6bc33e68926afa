//! The one error type: a cause in a moderator's words, and how to put it right.

use std::fmt;

/// Why a run could not start or go on. Its text names the cause and, where there is one, the fix.
#[derive(Debug, Clone)]
pub struct Error {
    cause: String,
    fix: Option<String>,
}

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), fix: None }
    }

    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    pub(crate) fn fix(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(fix.into()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        self.fix.iter().try_for_each(|fix| write!(f, "\n{fix}"))
    }
}

impl std::error::Error for Error {}
