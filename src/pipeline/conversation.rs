//! Telling a file that holds one private conversation from the log of nearby chat, which has the same format.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::chat::{Chat, Grammar, Line, Message, Voice};
use crate::people::as_username;

/// How viewers end or begin the names of group conversations.
const GROUP_MARKS: [&str; 2] = ["(group)", "conference"];

/// A viewer names a conversation's file after the other person, and only the two of them speak in it, dice aside.
pub(super) fn seems_one(name: &str, grammar: &Arc<Grammar>, opening: &[&str]) -> bool {
    let path = Path::new(name);
    if !grammar.keeps_conversations() || grammar.home().holds(path) {
        return false;
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace(['_', ' '], ".");
    let mut chat = Chat::new(grammar.clone(), None);
    let account = |line: &&str| match chat.read(line) {
        Line::Message(Message { voice: Voice::Named(speaker), roll: None, .. }) => {
            Some(speaker.username.unwrap_or_else(|| as_username(&speaker.name)))
        }
        _ => None,
    };
    let accounts: FxHashSet<_> = opening.iter().filter_map(account).collect();
    let is_its_name = |account: &str| {
        let rest = stem.strip_prefix(account).map(|rest| rest.trim_start_matches(".resident"));
        rest.is_some_and(|date| {
            date.is_empty() || date.starts_with('-') && !date.contains(char::is_alphabetic)
        })
    };
    GROUP_MARKS.iter().any(|mark| stem.contains(mark))
        || (accounts.len() <= 2 && accounts.iter().any(|account| is_its_name(account)))
}
