//! Undoing what games, editors and forums do to text.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::Grammar;

/// What a byte that is not in the expected encoding becomes.
pub(crate) const LOST: char = '\u{fffd}';

/// Text with plain spaces and apostrophes, composed accents, and nothing that could steer a terminal.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if is_printable_ascii(text.as_bytes()) {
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
    let text: String = uncoloured(text).chars().filter_map(plainly).collect();
    Cow::Owned(if unicode_normalization::is_nfc(&text) { text } else { text.nfc().collect() })
}

pub(super) fn is_printable_ascii(bytes: &[u8]) -> bool {
    !has_byte(bytes, |byte| !(b' '..0x7f).contains(&byte))
}

pub(crate) fn has_digit(text: &str) -> bool {
    has_byte(text.as_bytes(), |byte| byte.is_ascii_digit())
}

/// Tests 16 bytes at a time, with no early exit, which compiles to vector code. The last 16 overlap those before.
#[inline]
pub(super) fn has_byte(bytes: &[u8], is_wanted: impl Fn(u8) -> bool) -> bool {
    let Some(last) = bytes.last_chunk::<16>() else { return bytes.iter().any(|&byte| is_wanted(byte)) };
    let mut found = [0_u8; 16];
    for chunk in bytes.as_chunks::<16>().0.iter().chain([last]) {
        for at in 0..16 {
            found[at] |= u8::from(is_wanted(chunk[at])).wrapping_neg();
        }
    }
    found != [0; 16]
}

pub(super) fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// Without the colour codes of terminals and IRC, whose digits would otherwise be left behind.
fn uncoloured(text: &str) -> Cow<'_, str> {
    static COLOURS: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*[mK]|\x03[0-9]{1,2}(?:,[0-9]{1,2})?").ok());
    let colours = text.contains(['\x1b', '\x03']).then(|| COLOURS.as_ref()).flatten();
    colours.map_or(Cow::Borrowed(text), |colours| colours.replace_all(text, ""))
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
            let may_hold = escape.bytes().next().and_then(|first| memchr::memchr(first, text.as_bytes()));
            if may_hold.is_some() && text.contains(escape.as_str()) {
                text = Cow::Owned(text.replace(escape.as_str(), meaning));
            }
        }
        text
    }
}
