//! Who a word stands for, among the few people in a bout: `Cap`, `kk`, `Jaw`, `wolfie`.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Member, Sign, Token, Words};
use crate::people::{Person, is_one_slip};
use crate::rules::only;

/// How a word fits a name, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Word,
    Start,
    Initials,
    Loose,
}

pub(crate) struct Nicknames {
    /// For each member, the words of their names, and their initials.
    names: Vec<(Vec<String>, String)>,
}

impl Nicknames {
    pub fn new(members: &[Arc<Person>]) -> Self {
        let of = |person: &Arc<Person>| {
            let names = [&person.names.name].into_iter().chain(&person.names.others);
            let words = names.flat_map(|name| name.words()).map(|word| word.replace('\'', "")).collect();
            (words, person.names.name.words().filter_map(|word| word.chars().next()).collect())
        };
        Self { names: members.iter().map(of).collect() }
    }

    /// For each word of a post, the one member whom it fits best.
    pub fn in_words(&self, words: &Words) -> Vec<Option<Member>> {
        let mut fits = Vec::with_capacity(self.names.len());
        let named = words.all.iter().map(|word| {
            if word.token != Token::Word || word.ends.has(Sign::Common) && word.text.len() <= 5 {
                return None;
            }
            let text = word.text.as_str();
            let unhyphened = text.bytes().position(|byte| byte == b'-').map_or(text, |at| &text[..at]);
            let mut forms = Forms::from_slice(&[text]);
            forms.extend(
                [text.strip_suffix('s').unwrap_or(text), unhyphened]
                    .into_iter()
                    .filter(|form| form.len() < text.len()),
            );
            fits.clear();
            fits.extend(self.names.iter().map(|(names, initials)| likeness(&forms, names, initials)));
            let best = fits.iter().flatten().min()?;
            only((0..fits.len()).filter(|&at| fits[at] == Some(*best))).map(Member)
        });
        named.collect()
    }
}

/// A word, and the same without its `s` or without what follows a hyphen.
type Forms<'a> = SmallVec<[&'a str; 3]>;

fn likeness(forms: &[&str], names: &[String], initials: &str) -> Option<Likeness> {
    let any =
        |fits: fn(&str, &str) -> bool| names.iter().any(|name| forms.iter().any(|word| fits(name, word)));
    if any(|name, word| name == word) {
        Some(Likeness::Word)
    } else if any(|name, word| word.len() >= 2 && name.starts_with(word)) {
        Some(Likeness::Start)
    } else if forms.contains(&initials) && initials.len() > 1 {
        Some(Likeness::Initials)
    } else {
        any(is_loosely).then_some(Likeness::Loose)
    }
}

/// The end of a name, a pet form of its start, or a slip of typing.
fn is_loosely(name: &str, word: &str) -> bool {
    let shared = name.bytes().zip(word.bytes()).take_while(|(a, b)| a == b).count();
    let is_pet_form = shared >= 3 && word.len() <= shared + 3 && word.ends_with(['y', 'e', 'i', 'o']);
    let is_slip = || shared >= 1 && word.len() >= 5 && name.len().abs_diff(word.len()) <= 1;
    (word.len() >= 3 && name.len() >= word.len() + 3 && name.ends_with(word))
        || is_pet_form
        || (is_slip() && is_one_slip(name, word))
}
