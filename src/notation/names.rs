//! Names as a tag gives them: one, a list, or several sides.

use compact_str::CompactString;
use nom::bytes::complete::tag;
use nom::character::complete::{alpha1, one_of, space0, space1};
use nom::combinator::{opt, rest, verify};
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};
use smallvec::SmallVec;

use crate::limits;

/// Drops what may stand between a verb and a name.
pub(super) fn without_lead_in(text: &str) -> &str {
    let is_lead_in = |word: &str| {
        ["against", "at", "on", "to", "for"].iter().any(|known| known.eq_ignore_ascii_case(word))
    };
    let words = verify(alpha1, is_lead_in);
    let lead_in = (space0, opt((one_of(":-"), space0)), opt(terminated(words, space1)), opt(tag("@")));
    let parsed: IResult<&str, &str> = delimited(lead_in, rest, space0).parse(text);
    parsed.map_or(text, |(_, name)| name.trim())
}

pub(super) fn name(text: &str) -> CompactString {
    without_lead_in(text).into()
}

/// The sides of `A, B vs C`.
pub(crate) fn sides(text: &str) -> Vec<String> {
    let sides = |words| {
        split_on(text.trim_start_matches(':'), words).into_iter().map(str::to_owned).collect::<Vec<_>>()
    };
    // A lone V may be part of a name, so it parts sides only where nothing else does.
    Some(sides(&["vs", "vs.", "versus"]))
        .filter(|sides| sides.len() > 1)
        .unwrap_or_else(|| sides(&["v", "v."]))
}

/// Splits on any of these whole words, leaving out empty parts.
pub(super) fn split_on<'a>(text: &'a str, words: &[&str]) -> Vec<&'a str> {
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    for piece in text.split_inclusive(' ') {
        if words.iter().any(|word| word.eq_ignore_ascii_case(piece.trim())) {
            parts.push(text[start..at].trim());
            start = at + piece.len();
        }
        at += piece.len();
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}

/// Takes a list apart at `,`, `and` and `&`, but keeps together the longest runs that `is_name` knows,
/// such as `Rock and Roll`.
pub(crate) fn split_list(text: &str, is_name: impl Fn(&str) -> bool) -> SmallVec<[&str; 4]> {
    let whole = text.trim();
    let has_and = || whole.as_bytes().windows(3).any(|three| three.eq_ignore_ascii_case(b"and"));
    if !whole.is_empty() && memchr::memchr2(b',', b'&', whole.as_bytes()).is_none() && !has_and() {
        return SmallVec::from_slice(&[without_lead_in(whole)]);
    }
    let offset = |part: &str| part.as_ptr() as usize - text.as_ptr() as usize;
    let parts: Vec<&str> =
        text.split([',', '&']).flat_map(|part| split_on(part, &["and"])).take(4 * limits::FIGHTERS).collect();
    let (mut names, mut from) = (SmallVec::new(), 0);
    while let Some(first) = parts.get(from) {
        let run = |to: usize| without_lead_in(&text[offset(first)..offset(parts[to]) + parts[to].len()]);
        let to = (from + 1..parts.len().min(from + 4)).rev().find(|&to| is_name(run(to))).unwrap_or(from);
        names.push(run(to));
        from = to + 1;
    }
    names
}
