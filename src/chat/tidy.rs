//! Undoing what games, editors and forums do to text.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::Grammar;

/// Text with plain spaces and apostrophes, composed accents, and nothing that could steer a terminal.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    // A fold has no early exit, so it compiles to vector code.
    if text.bytes().fold(true, |printable, byte| printable & (b' '..0x7f).contains(&byte)) {
        return Cow::Borrowed(text);
    }
    let plainly = |letter: char| match letter {
        '\u{2018}' | '\u{2019}' | '\u{2bc}' => Some('\''),
        '\u{ad}'
        | '\u{61c}'
        | '\u{200b}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => None,
        _ if letter.is_whitespace() => Some(' '),
        _ if letter.is_control() => None,
        _ => Some(letter),
    };
    let text: String = text.chars().filter_map(plainly).collect();
    Cow::Owned(if unicode_normalization::is_nfc(&text) { text } else { text.nfc().collect() })
}

impl Grammar {
    /// Words as the game would show them, without its markup.
    pub(crate) fn tidy(&self, text: &str) -> String {
        self.without_markup(&plain(text)).trim().to_owned()
    }

    pub(super) fn without_markup<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.unescape(self.markup.as_ref().map_or(Cow::Borrowed(text), |markup| markup.replace_all(text, "")))
    }

    pub(super) fn unescape<'a>(&self, mut text: Cow<'a, str>) -> Cow<'a, str> {
        for (escape, meaning) in &self.file.escapes {
            if !escape.is_empty() && text.contains(escape.as_str()) {
                text = Cow::Owned(text.replace(escape.as_str(), meaning));
            }
        }
        text
    }
}
