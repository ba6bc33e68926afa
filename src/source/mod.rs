//! Finding logs, reading them, and following one as it grows. Knows nothing of chat.

mod home;
mod lines;
mod stream;

pub(crate) use home::{LogHome, dated};
pub(crate) use lines::{Lines, RawLine};
pub(crate) use stream::{Input, Logs, Stream};
