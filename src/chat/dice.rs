//! Which messages are rolls, by a grammar's dice wordings.

use std::borrow::Cow;

use memchr::memmem::Finder;

use super::file::GrammarFile;
use super::phrases::Phrases;
use super::tidy::has_digit;
use super::{Grammar, Message, Speaker, Speakers, Voice};
use crate::Error;
use crate::notation::{Against, Roll, Roller, Worded, Wording};
use crate::yaml::{Document, Key};

#[derive(Debug, Clone)]
pub(super) struct Wordings {
    /// Each with whether anyone could type it.
    all: Vec<(Wording, bool)>,
    /// Every roll holds one of these.
    needles: Phrases,
    two_spaces: Finder<'static>,
}

impl Wordings {
    pub fn new(file: &GrammarFile, document: &Document) -> Result<Self, Error> {
        let listed = [("dice", &file.dice, false), ("typed_dice", &file.typed_dice, true)];
        let templates = listed.into_iter().flat_map(|(list, templates, typed)| {
            templates.iter().enumerate().map(move |(index, template)| (list, index, template, typed))
        });
        let compile = |(list, index, template, typed): (&str, usize, &String, bool)| match Wording::new(
            &super::plain(template),
        ) {
            Ok(wording) => Ok((wording, typed)),
            Err(problem) => Err(document.error_at(
                &Key::top(list).item(index),
                problem,
                "a wording looks like '{who} rolls {face} ({low}-{high})'",
            )),
        };
        let all: Vec<(Wording, bool)> = templates.map(compile).collect::<Result<_, _>>()?;
        // "roll" also brings most unknown wordings to light, and covers the usual known ones in one search.
        let mut words: Vec<&str> = all
            .iter()
            .flat_map(|(wording, _)| wording.needles())
            .filter(|word| !word.contains("roll"))
            .collect();
        words.sort_unstable();
        words.dedup();
        let needles = Phrases::new(["roll"].into_iter().chain(words));
        Ok(Self { all, needles, two_spaces: Finder::new("  ") })
    }

    fn singly_spaced<'a>(&self, mut text: &'a str) -> Cow<'a, str> {
        let mut spaced = String::new();
        while let Some(at) = self.two_spaces.find(text.as_bytes()) {
            spaced.reserve(text.len());
            spaced.push_str(&text[..=at]);
            text = text[at..].trim_start_matches(' ');
        }
        if spaced.is_empty() { text.into() } else { (spaced + text).into() }
    }

    #[inline]
    pub fn may_be_in(&self, text: &str) -> bool {
        self.needles.are_in(text)
    }
}

impl Grammar {
    /// The roll that a whole message states.
    pub(crate) fn read_roll(
        &self,
        text: &str,
        voice: &Voice,
        emote: bool,
        speakers: &mut Speakers,
    ) -> Option<Roll> {
        if !has_digit(text) || !self.wordings.may_be_in(text) {
            return None;
        }
        let spaced = self.wordings.singly_spaced(text);
        let mut read = |text: &str| self.in_a_wording(text, voice, speakers);
        let untranslated =
            self.file.translated.filter(|&translated| translated).and_then(|_| original(&spaced));
        untranslated.and_then(&mut read).or_else(|| read(&spaced)).or_else(|| match voice {
            Voice::Named(speaker) if emote => read(&format!("{} {spaced}", speaker.name)),
            _ => None,
        })
    }

    fn in_a_wording(&self, text: &str, voice: &Voice, speakers: &mut Speakers) -> Option<Roll> {
        self.wordings.all.iter().find_map(|(wording, typed)| {
            let Worded { who, throw, against, reason, dropped } = wording.read(text, self.longest_name())?;
            let roller = match (who, voice) {
                (Some(who), _) if self.file.owner_names.iter().any(|name| name == who) => Roller::Owner,
                (Some(who), Voice::Named(speaker)) if who == speaker.name => named(speaker.clone()),
                (Some(who), _) => named(speakers.named(who, self)),
                (None, Voice::Named(_)) => Roller::Speaker,
                (None, Voice::Game | Voice::Bot(_) | Voice::Unsplit) => Roller::Owner,
            };
            let against =
                against.map(|(name, throw)| Against { name: speakers.named(name, self).name, throw });
            Some(Roll { roller, throw, against, reason: reason.map(Into::into), dropped, typed: *typed })
        })
    }

    /// Whether a message is in this one wording.
    pub(crate) fn is_worded(&self, Message { text, voice, emote, .. }: &Message, wording: &str) -> bool {
        let with_name = match voice {
            Voice::Named(speaker) if *emote => Some(format!("{} {text}", speaker.name)),
            _ => None,
        };
        Wording::new(&super::plain(wording)).is_ok_and(|wording| {
            let mut texts =
                [text].into_iter().chain(&with_name).map(|text| self.wordings.singly_spaced(text));
            texts.any(|text| wording.read(&text, self.longest_name()).is_some())
        })
    }

    fn longest_name(&self) -> usize {
        self.file.longest_name.unwrap_or(64)
    }

    /// Whether the text has a word that one of the game's rolls would have.
    pub(crate) fn has_dice_word(&self, text: &str) -> bool {
        self.wordings.may_be_in(text)
    }

    /// Whether a message that is in no known wording seems to be a roll all the same.
    pub(crate) fn looks_like_roll(&self, text: &str) -> bool {
        const DICE_WORDS: [&str; 9] =
            ["roll", "rolls", "rolled", "dice", "die", "throws", "threw", "random", "result"];
        // Only a player writes an aside.
        if text.len() > 200 || !has_digit(text) || text.contains("((") {
            return false;
        }
        // A machine says it all in one sentence, and a player's own roll comes after their prose.
        let mut sentences = text.split_inclusive(['.', '!']);
        sentences.find(|sentence| sentence.bytes().filter(|&byte| byte == b' ').nth(2).is_some());
        let sentence = &text[..text.len() - sentences.map(str::len).sum::<usize>()];
        // A name may have a number in it, as `Unit-9` has.
        let parts = sentence.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        let words = parts
            .flat_map(|part| part.splitn(if part.starts_with(char::is_alphabetic) { 1 } else { 3 }, ['-']));
        let (mut speaks_of_dice, mut numbers, mut ends_in_number) = (false, 0, false);
        for word in words.filter(|word| !word.is_empty()) {
            let is_die = is_die(word);
            ends_in_number = is_number(word);
            numbers += usize::from(ends_in_number || is_die);
            speaks_of_dice |= is_die || DICE_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word));
        }
        // Prose goes on after its number, as in "rolls 3 times across the floor". A machine stops, or gives more.
        speaks_of_dice && (numbers > 1 || ends_in_number)
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// As `d20` or `2D6`.
fn is_die(word: &str) -> bool {
    word.trim_start_matches(|letter: char| letter.is_ascii_digit())
        .strip_prefix(['d', 'D'])
        .is_some_and(is_number)
}

fn named(Speaker { name, username, .. }: Speaker) -> Roller {
    Roller::Named { name, username }
}

/// The text before a machine translation in brackets, which repeats its digits.
fn original(text: &str) -> Option<&str> {
    let inner = text.strip_suffix(')')?;
    let mut depth = 0_usize;
    let start = inner.bytes().rposition(|byte| {
        depth += usize::from(byte == b')');
        byte == b'(' && depth.checked_sub(1).inspect(|&less| depth = less).is_none()
    })?;
    let (before, copy) = inner.split_at(start);
    (copy.contains(' ')
        && before.bytes().filter(u8::is_ascii_digit).eq(copy.bytes().filter(u8::is_ascii_digit)))
    .then(|| before.trim_end())
}
