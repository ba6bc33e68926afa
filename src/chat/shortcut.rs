//! What a glance at a line shows, with no allocation, regex or date parsing.

use super::dice::Wordings;
use super::file::ShortcutFile;
use super::phrases::Phrases;
use super::tidy::{has_byte, is_printable_ascii};
use crate::input::scan::{BLOCK, first_block, places_alike, places_of};

#[derive(Debug, Clone)]
pub(super) struct Shortcut {
    stamp_width: usize,
    stamp: [u8; BLOCK],
    /// A bit for each place at which every stamp has the same byte.
    stamp_marks: u32,
    /// For each byte, whether a line that begins with it is sure to be no chat.
    begins_bare: [bool; 256],
    chat_begins: Vec<String>,
    noise_begins: Vec<String>,
    /// Noise begins with a label, such as a pet's name, if the first byte like this one's first begins it.
    label_ends: Vec<u8>,
    noise: Phrases,
    noise_unless_bracketed: Phrases,
    /// Whether a line that does not begin as chat does may still be an emote.
    bare_emotes: bool,
}

/// Each text is what follows the stamp.
pub(super) enum Glance<'a> {
    /// Read in full, it would hold no tag or roll and be by nobody known.
    Noise,
    /// An emote that holds no tag or roll.
    Emote(&'a str),
    /// Chat that tidying would not change, and what follows the mark that it begins with.
    Chat(&'a str, &'a str),
    Unsure,
}

impl Shortcut {
    pub fn new(file: &ShortcutFile, bare_emotes: bool) -> Self {
        let stamp = first_block(file.stamp.as_bytes());
        let begins_bare = |byte: u8| {
            byte.is_ascii_alphanumeric()
                && file.chat_begins.iter().all(|start| start.bytes().next() != Some(byte))
        };
        Self {
            stamp_width: file.stamp.len(),
            stamp,
            stamp_marks: !(places_of(b'?', &stamp) | places_of(0, &stamp)),
            begins_bare: std::array::from_fn(|byte| u8::try_from(byte).is_ok_and(begins_bare)),
            chat_begins: file.chat_begins.clone(),
            noise_begins: file.noise_begins.clone(),
            label_ends: file.label_ends.clone().into_bytes(),
            noise: Phrases::new(file.noise.iter().map(String::as_str)),
            noise_unless_bracketed: Phrases::new(file.noise_unless_bracketed.iter().map(String::as_str)),
            bare_emotes,
        }
    }

    /// Whether an emote is really the game's own text.
    pub fn is_noise(&self, emote: &str) -> bool {
        self.noise.are_in(emote)
    }

    /// The same, for one that is known to hold no bracket.
    pub fn is_unbracketed_noise(&self, emote: &str) -> bool {
        self.is_noise(emote) || self.noise_unless_bracketed.are_in(emote)
    }

    #[inline(always)]
    pub fn glance<'a>(&self, line: &'a str, wordings: &Wordings) -> Glance<'a> {
        let stamped = self.stamp_marks & !places_alike(&self.stamp, &first_block(line.as_bytes())) == 0;
        let Some(rest) = line.get(self.stamp_width..).filter(|_| stamped) else { return Glance::Unsure };
        let Some(&first) = rest.as_bytes().first() else { return Glance::Unsure };
        let is_bare = self.begins_bare[usize::from(first)]
            || first.is_ascii_alphanumeric() && after_any(&self.chat_begins, rest).is_none();
        // A line that ends as a tag does is read, so that it cannot be lost in silence.
        let may_be_tagged = rest.as_bytes().trim_ascii_end().ends_with(b")");
        if !is_bare {
            self.at_chat(line, rest, may_be_tagged)
        } else if may_be_tagged {
            Glance::Unsure
        } else if self.is_labelled(rest.as_bytes()) {
            Glance::Noise
        } else {
            self.at_bare(line, rest, wordings)
        }
    }

    #[inline(always)]
    fn is_labelled(&self, text: &[u8]) -> bool {
        let places = self.label_ends.first().map_or(0, |&first| places_of(first, &first_block(text)));
        let end = places.trailing_zeros() as usize;
        match text.get(end..=end + self.label_ends.len()).filter(|_| places != 0) {
            Some([_, label @ .., next]) => {
                label.iter().zip(&self.label_ends[1..]).all(|(own, wanted)| own == wanted)
                    && next.is_ascii_graphic()
            }
            _ => false,
        }
    }

    #[inline(never)]
    fn at_chat<'a>(&self, line: &str, rest: &'a str, may_be_tagged: bool) -> Glance<'a> {
        if !may_be_tagged && after_any(&self.noise_begins, rest).is_some() {
            return Glance::Noise;
        }
        let is_tidy = || self.bare_emotes && is_printable_ascii(line.as_bytes());
        let after_mark = after_any(&self.chat_begins, rest).filter(|_| is_tidy());
        after_mark.map_or(Glance::Unsure, |after_mark| Glance::Chat(rest.trim_ascii_end(), after_mark))
    }

    /// Tidying can change any text that is not plain ASCII, as when it drops an invisible letter from inside a word.
    #[inline(always)]
    fn at_bare<'a>(&self, line: &str, rest: &'a str, wordings: &Wordings) -> Glance<'a> {
        let is_telling =
            |byte| !(b' '..0x7f).contains(&byte) | (byte == b'(') | (byte == b'[') | (byte == b'<');
        let is_noise = if !self.bare_emotes {
            is_printable_ascii(&rest.as_bytes()[..rest.len().min(BLOCK)])
        } else if has_byte(line.as_bytes(), is_telling) {
            self.is_noise(rest)
        } else if wordings.may_be_in(rest) {
            self.is_unbracketed_noise(rest)
        } else {
            return Glance::Emote(rest);
        };
        if is_noise { Glance::Noise } else { Glance::Unsure }
    }
}

fn after_any<'a>(starts: &[String], text: &'a str) -> Option<&'a str> {
    let mut likely = starts.iter().filter(|start| start.bytes().next() == text.bytes().next());
    likely.find_map(|start| text.strip_prefix(start.as_str()))
}
