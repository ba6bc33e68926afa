//! A post as words, numbers and clauses, each with the phrases of the vocabulary that it is part of.

use std::ops::Range;

use compact_str::CompactString;

use super::vocabulary::{Grade, Meaning, Part, Phrase, Sign, Signs, Vocabulary, spelt_number, stem};
use crate::chat::has_digit;
use crate::people::Folded;
use crate::rules::Verb;

/// How much of a post is read.
const MOST_WORDS: usize = 400;
/// How many words a gap in a phrase can stand for.
const GAP: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Register {
    /// In brackets.
    Aside,
    /// Said in chat, in character or not.
    Said,
    /// The body of an emote.
    Prose,
    /// Spoken within an emote.
    Quoted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token {
    Word,
    Digits(i32),
    /// A number spelt out, which is as often just a word.
    Spelt(i32),
    Symbol(char),
}

#[derive(Debug, Clone)]
pub(crate) struct Word {
    pub token: Token,
    /// In lower case, with no accent or apostrophe.
    pub text: CompactString,
    span: Range<usize>,
    pub register: Register,
    pub clause: u16,
    pub in_question: bool,
    /// What comes straight after it, such as a hyphen or a colon.
    pub then: Option<char>,
    /// The signs of the phrases that begin here, and of those that end here.
    pub begins: Signs,
    pub ends: Signs,
}

/// An action's phrase in a post.
#[derive(Debug, Clone)]
pub(super) struct Named {
    pub verb: Verb,
    pub grade: Grade,
    pub at: Range<usize>,
    pub is_past: bool,
    pub is_mistyped: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Words {
    pub all: Vec<Word>,
    pub(super) actions: Vec<Named>,
    pub signs: Signs,
}

impl Word {
    pub fn number(&self) -> Option<i32> {
        match self.token {
            Token::Digits(value) | Token::Spelt(value) => Some(value),
            Token::Word | Token::Symbol(_) => None,
        }
    }
}

impl Words {
    pub fn new(text: &str, emote: bool, vocabulary: &Vocabulary) -> Self {
        let mut words = Self { all: split(text, emote), ..Self::default() };
        (0..words.all.len()).for_each(|at| words.match_phrases(at, vocabulary));
        for at in 0..words.all.len() {
            let word = &words.all[at];
            if word.begins.has(Sign::Asks)
                && word.register != Register::Prose
                && words.before(at).is_none_or(|word| word.ends.has(Sign::Filler))
            {
                let clause = words.clause_of(at);
                words.all[clause].iter_mut().for_each(|word| word.in_question = true);
            }
        }
        // A phrase hides the shorter ones within it, as "charge up" does "charge", and "holds his ground" does "hold".
        let spans: Vec<_> = words.actions.iter().map(|named| (named.at.clone(), named.grade)).collect();
        words.actions.retain(|Named { at, grade, .. }| {
            let (first, last) = (&words.all[at.start], &words.all[at.end - 1]);
            let begins_an_answer = first.begins.has(Sign::Allow) && !last.ends.has(Sign::Allow);
            !begins_an_answer
                && !spans.iter().any(|(other, theirs)| {
                    other != at && other.start <= at.start && at.end <= other.end && theirs >= grade
                })
        });
        words
    }

    /// Whether the text may have a number in it, which is far cheaper to tell than what its words mean.
    pub fn may_have_number(text: &str) -> bool {
        let mut words = text.split(|letter: char| !letter.is_alphanumeric());
        has_digit(text) || words.any(|word| read(word).0 != Token::Word)
    }

    /// Whether it has a number such as "a six", which is cheaper still to tell.
    pub fn has_number_as_noun(text: &str) -> bool {
        let mut words = text.split_ascii_whitespace();
        let mut follows_article = words.next().is_some_and(is_article);
        let nouns = words.filter(|word| std::mem::replace(&mut follows_article, is_article(word)));
        nouns
            .map(|word| read(word.trim_end_matches(|mark: char| mark.is_ascii_punctuation())).0)
            .any(|token| matches!(token, Token::Spelt(_)))
    }

    fn match_phrases(&mut self, at: usize, vocabulary: &Vocabulary) {
        let word = &self.all[at];
        let mut phrases = vocabulary.beginning_with(stem(&word.text));
        let may_be_keyword = match word.register {
            Register::Aside | Register::Said => true,
            Register::Prose => at + 3 >= self.all.len() && self.clause_of(at).len() <= 3,
            Register::Quoted => false,
        };
        let has_face = || {
            self.after(at).is_some_and(|next| matches!(next.token, Token::Digits(_)))
                && self.before(at).is_none()
        };
        let is_shorthand =
            || (word.register == Register::Aside || has_face()) && self.clause_of(at).len() <= 5;
        let meant = || {
            vocabulary
                .mistyped(&word.text)
                .or_else(|| vocabulary.shortened(&word.text).filter(|_| is_shorthand()))
        };
        let meant = (phrases.is_empty() && may_be_keyword && word.token == Token::Word).then(meant).flatten();
        phrases = meant.map_or(phrases, |stem| vocabulary.beginning_with(stem));
        for phrase in phrases {
            let Some(end) = self.end_of(phrase, 0, at + 1) else { continue };
            match phrase.meaning {
                Meaning::Sign(sign) => {
                    self.all[at].begins |= sign.into();
                    self.all[end - 1].ends |= sign.into();
                    self.signs |= sign.into();
                }
                Meaning::Action(verb, grade) => self.actions.push(Named {
                    verb,
                    grade,
                    at: at..end,
                    is_past: !phrase.ends_in_ed && self.all[at].text.ends_with("ed"),
                    is_mistyped: meant.is_some(),
                }),
            }
        }
    }

    /// Where the phrase ends, if it goes on from its part `from` at the word `at`.
    fn end_of(&self, phrase: &Phrase, from: usize, at: usize) -> Option<usize> {
        match phrase.rest.get(from) {
            None => Some(at),
            Some(Part::NotBefore(unwanted)) => {
                let is_free = self.after(at - 1).is_none_or(|word| stem(&word.text) != unwanted);
                self.end_of(phrase, from + 1, at).filter(|_| is_free)
            }
            Some(Part::AnyWord) => self.after(at - 1).and_then(|_| self.end_of(phrase, from + 1, at + 1)),
            Some(Part::Gap) => (0..=GAP).find_map(|gap| {
                self.all.get(at + gap).filter(|word| word.clause == self.all[at - 1].clause)?;
                self.end_of(phrase, from + 1, at + gap)
            }),
            Some(Part::Stem(wanted)) => {
                let word = self.after(at - 1).filter(|word| stem(&word.text) == wanted)?;
                // After an article, -ing makes another noun.
                let is_another = is_article(&self.all[at - 1].text) && word.text.ends_with("ing");
                self.end_of(phrase, from + 1, at + 1).filter(|_| !is_another)
            }
            Some(Part::EndOfClause) => self.after(at - 1).is_none().then_some(at),
        }
    }

    pub fn clause_of(&self, at: usize) -> Range<usize> {
        let clause = self.all[at].clause;
        self.all.partition_point(|word| word.clause < clause)
            ..self.all.partition_point(|word| word.clause <= clause)
    }

    /// The word before, in the same clause.
    pub fn before(&self, at: usize) -> Option<&Word> {
        self.all.get(at.checked_sub(1)?).filter(|word| word.clause == self.all[at].clause)
    }

    /// The word after, in the same clause.
    pub fn after(&self, at: usize) -> Option<&Word> {
        self.all.get(at + 1).filter(|word| word.clause == self.all[at].clause)
    }

    pub fn follows(&self, at: usize, sign: Sign) -> bool {
        self.before(at).is_some_and(|word| word.ends.has(sign))
    }

    pub fn precedes(&self, at: usize, sign: Sign) -> bool {
        self.after(at).is_some_and(|word| word.begins.has(sign))
    }

    pub fn find(&self, sign: Sign) -> Option<usize> {
        self.signs.has(sign).then(|| self.all.iter().position(|word| word.begins.has(sign))).flatten()
    }

    /// The clause that holds the word `at`, as `text` has it.
    pub fn quote<'a>(&self, text: &'a str, at: usize) -> &'a str {
        let clause = self.clause_of(at);
        let from = at.saturating_sub(4).max(clause.start);
        text.get(self.all[from].span.start..self.all[clause.end - 1].span.end).unwrap_or(text)
    }
}

pub(super) fn is_article(word: &str) -> bool {
    matches!(word, "a" | "A" | "an" | "An")
}

/// What the marks so far make of the next word.
struct Marks {
    emote: bool,
    /// Whether stars come in pairs in this post, as in `*ducks*`, and so are no correction.
    has_starred_spans: bool,
    depth: u8,
    quoted: bool,
    starred: bool,
}

impl Marks {
    fn register(&self) -> Register {
        match self {
            Self { depth: 1.., .. } | Self { starred: true, emote: true, .. } => Register::Aside,
            Self { quoted: true, .. } => Register::Quoted,
            Self { emote: true, .. } => Register::Prose,
            _ => Register::Said,
        }
    }

    /// Takes the mark that `rest` begins with, and says whether it opens or closes something.
    fn take(&mut self, rest: &str) -> bool {
        match rest.chars().next() {
            Some('(' | '[' | '{') => self.depth = self.depth.saturating_add(1),
            Some('/') if rest.starts_with("//") => self.depth = self.depth.saturating_add(1),
            Some('<') if rest.contains('>') => self.depth = self.depth.saturating_add(1),
            Some(')' | ']' | '}') => self.depth = self.depth.saturating_sub(1),
            Some('"' | '\u{201c}' | '\u{201d}') => self.quoted = !self.quoted,
            Some('*') if self.has_starred_spans => self.starred = !self.starred,
            _ => return false,
        }
        true
    }
}

/// Where a closing aside begins that is set off by the player's own marks, as in `~four~` or `-6, so 5-`.
fn own_aside(text: &str) -> Option<usize> {
    let mark = text.chars().next_back().filter(|mark| ['~', '-', '|', '_', '='].contains(mark))?;
    let body = text.trim_end_matches(mark);
    let opens = |at: &usize| !body[at + 1..].starts_with(' ') && (*at == 0 || body[..*at].ends_with(' '));
    body.rmatch_indices(mark).map(|(at, _)| at).find(opens)
}

fn split(text: &str, emote: bool) -> Vec<Word> {
    let aside = own_aside(text);
    let has_starred_spans = text.matches('*').nth(1).is_some() && !text.contains("**");
    let mut marks = Marks { emote, has_starred_spans, depth: 0, quoted: false, starred: false };
    let spaces = text.bytes().filter(|&byte| byte == b' ').count();
    let mut words: Vec<Word> = Vec::with_capacity(MOST_WORDS.min(spaces + 2));
    let (mut clause, mut sentence, mut at) = (0_u16, 0, 0);
    while let Some(letter) = text[at..].chars().next().filter(|_| words.len() < MOST_WORDS) {
        if letter == ' ' {
            at += 1;
            continue;
        }
        let rest = &text[at..];
        let mut length = if letter.is_alphanumeric() { word_length(rest) } else { letter.len_utf8() };
        length += usize::from(rest.starts_with("//"));
        let after = &rest[length..];
        let after_number = words.last().is_some_and(|word| word.number().is_some() && word.clause == clause);
        let digit = |next: char| next.is_ascii_digit();
        let token = match letter {
            _ if letter.is_alphanumeric() => Some(read(&rest[..length])),
            _ if marks.take(if aside == Some(at) { "(" } else { rest }) => None,
            '-' | '\u{2212}'
                if after.starts_with(digit) || (after_number && after.trim_start().starts_with(digit)) =>
            {
                Some((Token::Symbol('-'), CompactString::default()))
            }
            '\u{2192}' => Some((Token::Symbol('>'), CompactString::default())),
            '+' | '=' | '/' | '>' | '&' | '<' | '*' | '@' => {
                Some((Token::Symbol(letter), CompactString::default()))
            }
            _ => None,
        };
        let joins = letter == '-'
            && aside != Some(at)
            && after.starts_with(|next: char| next.is_alphabetic() || next == '>');
        if let Some((token, text)) = token {
            let (begins, ends, in_question) = Default::default();
            let (span, register) = (at..at + length, marks.register());
            let then = after.chars().next();
            words.push(Word { token, text, span, register, clause, in_question, then, begins, ends });
        } else if !letter.is_whitespace() && !joins && !matches!(letter, '\'' | ':') {
            words[sentence..].iter_mut().for_each(|word| word.in_question |= letter == '?');
            clause = clause.saturating_add(1);
            sentence = if matches!(letter, ',' | '-') { sentence } else { words.len() };
        }
        at += length;
    }
    words
}

/// `7hp`, `3v3` and `r4` come apart, but `1d6`, `2nd`, `10:30`, `2025/03/14` and `Nettle-9` are each one word.
fn word_length(text: &str) -> usize {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let letters = text.bytes().skip(digits).take_while(u8::is_ascii_alphabetic).count();
    if digits == 0 && matches!(text.as_bytes().get(letters), None | Some(b' ' | b',')) {
        return letters;
    } else if let Some(length) = date_length(text) {
        return length;
    }
    let unit = &text[digits..digits + letters];
    let stands_alone = ["hp", "v", "vs"].iter().any(|known| unit.eq_ignore_ascii_case(known));
    let after = &text[digits + letters..];
    let leads_face = digits == 0
        && ["r", "roll", "rolled"].iter().any(|known| unit.eq_ignore_ascii_case(known))
        && !after.trim_start_matches(|letter: char| letter.is_ascii_digit()).starts_with(char::is_alphabetic)
        && after.starts_with(|letter: char| letter.is_ascii_digit());
    if stands_alone || leads_face {
        return if digits > 0 { digits } else { letters };
    }
    let mut letters = text.char_indices().peekable();
    let mut previous = ' ';
    while let Some((at, letter)) = letters.next() {
        let next = letters.peek().map_or(' ', |(_, next)| *next);
        let inside = match letter {
            '\'' => next.is_alphabetic(),
            '.' | ':' => previous.is_ascii_digit() && next.is_ascii_digit(),
            '-' => {
                previous.is_alphabetic()
                    && next.is_ascii_digit()
                    && at > 0
                    && text.starts_with(char::is_uppercase)
            }
            _ => letter.is_alphanumeric(),
        };
        if !inside {
            return at;
        }
        previous = letter;
    }
    text.len()
}

/// The length of the date that `text` begins with, as in `2025/03/14` or `14-3-25`.
fn date_length(text: &str) -> Option<usize> {
    let digits = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count();
    let mark = text[digits(text)..].chars().next().filter(|mark| matches!(mark, '/' | '-'))?;
    let mut parts = text.splitn(3, mark);
    let (first, second, last) = (parts.next()?, parts.next()?, parts.next()?);
    let lengths = [digits(first), digits(second), digits(last)];
    let has_year = matches!(lengths, [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 2 | 4]);
    (has_year && digits(second) == second.len()).then(|| lengths.iter().sum::<usize>() + 2)
}

fn read(word: &str) -> (Token, CompactString) {
    let mut text: CompactString =
        if word.is_ascii() { word.into() } else { Folded::new(word).as_str().into() };
    text.make_ascii_lowercase();
    if text.bytes().any(|byte| byte == b'\'') {
        text.retain(|letter| letter != '\'');
    }
    let token = match text.parse() {
        Ok(value) => Token::Digits(value),
        Err(_) => spelt_number(&text).map_or(Token::Word, Token::Spelt),
    };
    (token, text)
}
