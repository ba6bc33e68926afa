//! Finding the tags in a post: `(attack Iron Magpie)`, `[rolled 4]`, `((skip))`.

use compact_str::CompactString;
use smallvec::SmallVec;

use super::tag::read_tag;
use super::{Lexicon, Tag};
use crate::limits;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Bracketed {
    pub tag: Tag,
    /// Double brackets are also how players talk out of character, so they are tags only if they parse whole.
    pub double: bool,
    /// The text between the brackets.
    pub words: CompactString,
}

impl Bracketed {
    /// Whether it is an action or a pass.
    pub(crate) fn spends_turn(&self) -> bool {
        matches!(self.tag, Tag::Act(..) | Tag::Prepare(..) | Tag::Pass)
    }
}

/// A post, taken apart.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Notation {
    pub tags: Vec<Bracketed>,
    /// Whether anything is said outside tags and double brackets.
    pub prose: bool,
    /// Whether it went past the limit on bracket depth or on tags, so that none was read.
    pub past_limit: bool,
}

pub(crate) fn read_post(text: &str, lexicon: &Lexicon) -> Notation {
    let bytes = text.as_bytes();
    let mut notation = Notation::default();
    let mut open = SmallVec::<[usize; 4]>::new();
    // Spans that are not prose, in order and apart.
    let mut quiet = SmallVec::<[(usize, usize); 4]>::new();
    let mut innermost = false;
    let mut at = 0;
    while let Some(found) = next_bracket(bytes, at, open.is_empty()) {
        at = found + 1;
        if matches!(bytes[found], b'(' | b'[') {
            open.push(found);
            innermost = true;
        } else if let Some(&start) =
            open.last().filter(|&&start| (bytes[start] == b'(') == (bytes[found] == b')'))
        {
            open.pop();
            let double =
                start > 0 && bytes[start - 1] == bytes[start] && bytes.get(at) == Some(&bytes[found]);
            let words = text[start + 1..found].trim();
            let tag = std::mem::take(&mut innermost).then(|| read_tag(words, lexicon)).flatten();
            let tag = tag.filter(|tag| !(double && matches!(tag, Tag::Garbled(_))));
            if double || tag.is_some() {
                quiet.retain(|&mut (inner, _)| inner < start);
                quiet.push((start, at));
            }
            if let Some(tag) = tag {
                notation.tags.reserve_exact(1);
                notation.tags.push(Bracketed { tag, double, words: words.into() });
            }
        }
        if open.len() > limits::BRACKET_DEPTH || notation.tags.len() > limits::TAGS_IN_A_POST {
            return Notation { tags: Vec::new(), prose: true, past_limit: true };
        }
    }
    let starts = quiet.iter().map(|span| span.0).chain([text.len()]);
    let ends = [0].into_iter().chain(quiet.iter().map(|span| span.1));
    notation.prose = ends.zip(starts).any(|(from, to)| text[from..to].chars().any(char::is_alphanumeric));
    notation
}

fn next_bracket(bytes: &[u8], from: usize, openers_only: bool) -> Option<usize> {
    let rest = bytes.get(from..)?;
    let found = if openers_only {
        memchr::memchr2(b'(', b'[', rest)
    } else {
        rest.iter().position(|byte| matches!(byte, b'(' | b'[' | b')' | b']'))
    };
    found.map(|offset| from + offset)
}
