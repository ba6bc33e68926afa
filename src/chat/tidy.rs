//! Undoing what games, editors and forums do to text.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::Grammar;
use super::file::Rewrite;
use super::pattern::{Anchor, Patterns};
use crate::yaml::Key;
use crate::{Error, limits};

/// What a byte that is not in the expected encoding becomes.
pub(crate) const LOST: char = '\u{fffd}';

/// Text with plain spaces and apostrophes, composed accents, and nothing that could steer a terminal.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if is_printable_ascii(text.as_bytes()) {
        return Cow::Borrowed(text);
    }
    let plainly = |letter: char| match letter {
        ' '..='~' => Some(letter),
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
    let mut plain = String::with_capacity(text.len());
    plain.extend(uncoloured(text).chars().filter_map(plainly));
    Cow::Owned(if unicode_normalization::is_nfc(&plain) { plain } else { plain.nfc().collect() })
}

pub(super) fn is_printable_ascii(bytes: &[u8]) -> bool {
    !has_byte(bytes, |byte| !(b' '..0x7f).contains(&byte))
}

pub(crate) fn has_digit(text: &str) -> bool {
    has_byte(text.as_bytes(), |byte| byte.is_ascii_digit())
}

/// Tests 16 bytes at a time, with no early exit, which compiles to vector code. The last 16 overlap those before.
#[inline(always)]
pub(super) fn has_byte(bytes: &[u8], is_wanted: impl Fn(u8) -> bool) -> bool {
    let Some(last) = bytes.last_chunk::<16>() else { return bytes.iter().any(|&byte| is_wanted(byte)) };
    let mut found = [0_u8; 16];
    for at in 0..16 {
        found[at] = u8::from(is_wanted(last[at])).wrapping_neg();
    }
    for chunk in bytes[..bytes.len() - 1].as_chunks::<16>().0 {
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

/// A grammar's changes to a whole line, made before anything else looks at it.
#[derive(Debug, Clone)]
pub(super) struct Rewrites(Vec<(Regex, String)>);

impl Rewrites {
    pub fn new(rewrites: &[Rewrite], patterns: &mut Patterns<'_>) -> Result<Self, Error> {
        let compile = |(index, rewrite): (usize, &Rewrite)| {
            let from =
                patterns.compile(&rewrite.from, Anchor::Anywhere, &Key::top("rewrites").item(index))?;
            Ok((from, rewrite.to.clone()))
        };
        rewrites.iter().enumerate().map(compile).collect::<Result<_, _>>().map(Self)
    }

    /// A change that would lengthen a line past the limit is not made.
    pub fn apply<'a>(&self, line: &'a str) -> Cow<'a, str> {
        let mut line = Cow::Borrowed(line);
        for (from, to) in &self.0 {
            if from.is_match(&line) {
                let changed = from.replacen(&line, limits::REWRITES_IN_A_LINE, to.as_str()).into_owned();
                if changed.len() <= limits::LINE_BYTES {
                    line = Cow::Owned(changed);
                }
            }
        }
        line
    }
}

impl Grammar {
    /// A whole line, ready for its stamp and shape to be read.
    pub(super) fn plain_line<'a>(&self, line: &'a str) -> Cow<'a, str> {
        match self.rewrites.apply(line) {
            Cow::Borrowed(line) => plain(line),
            Cow::Owned(line) => Cow::Owned(plain(&line).into_owned()),
        }
    }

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
