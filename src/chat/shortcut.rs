//! Dropping a line that cannot matter, with no allocation, regex or date parsing.

use memchr::memmem::Finder;

use super::dice::Wordings;
use super::file::ShortcutFile;
use super::tidy::is_printable_ascii;

/// How much of a line shows whether it is chat.
const HEAD_BYTES: usize = 32;

#[derive(Debug)]
pub(super) struct Shortcut {
    stamp_width: usize,
    /// The bytes that every stamp has, by position.
    stamp_marks: Vec<(usize, u8)>,
    chat_begins: Vec<String>,
    noise: Vec<Finder<'static>>,
    /// Whether a line that does not begin as chat does may still be an emote.
    bare_emotes: bool,
}

impl Shortcut {
    pub fn new(file: &ShortcutFile, bare_emotes: bool) -> Self {
        Self {
            stamp_width: file.stamp.len(),
            stamp_marks: file.stamp.bytes().enumerate().filter(|(_, byte)| *byte != b'?').collect(),
            chat_begins: file.chat_begins.clone(),
            noise: file.noise.iter().map(|phrase| Finder::new(phrase).into_owned()).collect(),
            bare_emotes,
        }
    }

    /// Whether an emote is really the game's own text.
    pub fn is_noise(&self, text: &str) -> bool {
        self.noise.iter().any(|phrase| phrase.find(text.as_bytes()).is_some())
    }

    /// True only for a line that, read in full, would hold no tag or roll and be by nobody known.
    pub fn can_skip(&self, line: &str, wordings: &Wordings, begins_with_name: impl Fn(&str) -> bool) -> bool {
        let Some(rest) = line.get(self.stamp_width..) else { return false };
        let bytes = rest.as_bytes();
        let stamped = self.stamp_marks.iter().all(|&(at, byte)| line.as_bytes().get(at) == Some(&byte));
        let is_chat =
            |start: &String| bytes.first() == start.as_bytes().first() && rest.starts_with(start.as_str());
        if !stamped
            || !bytes.first().is_some_and(u8::is_ascii_alphanumeric)
            || self.chat_begins.iter().any(is_chat)
        {
            return false;
        }
        // Tidying can change any other text, as when it drops an invisible letter from the middle of a word.
        if !self.bare_emotes {
            return is_printable_ascii(&bytes[..bytes.len().min(HEAD_BYTES)]);
        }
        let may_matter = begins_with_name(rest)
            || !is_printable_ascii(line.as_bytes())
            || memchr::memchr3(b'(', b'[', b'<', bytes).is_some()
            || wordings.may_be_in(rest);
        !may_matter || self.is_noise(rest)
    }
}
