//! Logs as bytes, wherever they come from, and those bytes as lines. Knows nothing of chat.

mod checksums;
mod foreign;
mod home;
mod lines;
mod logs;
pub(crate) mod scan;

pub(crate) use checksums::Checksums;
pub(crate) use foreign::Foreign;
pub(crate) use home::{LogHome, dated, may_be_log, split_date, withhold_private};
pub(crate) use lines::{Lines, RawLine, WholeLines};
pub(crate) use logs::{ByteSource, Input, Logs, Opened, Origin, Stream, folder_of, not_opened, shown_name};
