//! The phrases of `vocabulary/english.yaml`, ready to be matched.

use std::collections::BTreeMap;
use std::ops::{BitOr, BitOrAssign};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::people::{Folded, is_one_slip};
use crate::rules::{Role, RuleSet, Verb};
use crate::yaml::Document;

/// What a phrase is a sign of, other than an action. The vocabulary file shows each by example.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Sign {
    Resist,
    ResistHint,
    Allow,
    AllowHint,
    Cover,
    CoverHint,
    Decline,
    Pass,
    Skip,
    Yield,
    YieldHint,
    Draw,
    DrawHint,
    TakeBack,
    Disown,
    Oops,
    Twice,
    Correction,
    Over,
    Out,
    Falls,
    Down,
    Adjourn,
    Initiative,
    NoInitiative,
    Interrupt,
    Defence,
    HealingHarms,
    Level,
    RaceTo,
    TiesAgain,
    BeginEngaged,
    Same,
    HitPoints,
    FightTalk,
    Violence,
    Wager,
    OtherRoll,
    Ignore,
    Versus,
    TheRest,
    FreeForAll,
    Team,
    Me,
    You,
    Third,
    Everyone,
    Asks,
    MentionBefore,
    MentionAfter,
    FaceBefore,
    FaceLead,
    FaceAfter,
    Arithmetic,
    TotalAfter,
    TallyBefore,
    TallyAfter,
    Wounds,
    EachAfter,
    ClockBefore,
    OtherBefore,
    OtherAfter,
    Filler,
    Common,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Signs(u64);

impl Signs {
    pub fn has(self, sign: Sign) -> bool {
        self.0 & Self::from(sign).0 != 0
    }

    /// Whether it is talk of a fight or its order, as when one is agreed on.
    pub fn speaks_of_a_fight(self) -> bool {
        self.has_any(&[Sign::FightTalk, Sign::Initiative])
    }

    pub fn has_any(self, signs: &[Sign]) -> bool {
        signs.iter().any(|&sign| self.has(sign))
    }
}

impl From<Sign> for Signs {
    fn from(sign: Sign) -> Self {
        Self(1 << sign as u32)
    }
}

impl BitOr for Signs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Signs {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Signs> for Signs {
    fn from_iter<I: IntoIterator<Item = Signs>>(all: I) -> Self {
        all.into_iter().fold(Self::default(), Self::bitor)
    }
}

/// How surely a phrase means its action, least first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum Grade {
    #[serde(rename = "hints")]
    Hint,
    #[serde(rename = "names")]
    Name,
    #[serde(rename = "terms")]
    Term,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Meaning {
    Action(Verb, Grade),
    Sign(Sign),
}

#[derive(Debug)]
pub(super) struct Phrase {
    /// What follows its first stem.
    pub rest: Vec<Part>,
    pub meaning: Meaning,
    /// Whether its first word is itself spelt with -ed, as some actions' names are.
    pub ends_in_ed: bool,
}

#[derive(Debug)]
pub(super) enum Part {
    Stem(String),
    /// The next word, if there is one, has another stem.
    NotBefore(String),
    AnyWord,
    /// Up to a few words.
    Gap,
    EndOfClause,
}

impl Part {
    fn of(word: &str) -> Self {
        match word {
            "?" => Self::AnyWord,
            "_" => Self::Gap,
            "$" => Self::EndOfClause,
            _ => match word.strip_prefix('!') {
                Some(word) => Self::NotBefore(stem(word).to_owned()),
                None => Self::Stem(stem(word).to_owned()),
            },
        }
    }
}

#[derive(Default)]
pub(crate) struct Vocabulary {
    by_first_stem: FxHashMap<String, Vec<Phrase>>,
    /// The one-word names of actions, which are worth recognising when mistyped.
    keywords: Vec<String>,
}

type Actions = BTreeMap<String, BTreeMap<Grade, String>>;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    actions: BTreeMap<String, Actions>,
    blows: String,
    signs: BTreeMap<Sign, String>,
    numbers: Vec<String>,
}

/// Empty if the built-in file is broken, which every test of the natural reading would show.
static FILE: LazyLock<File> = LazyLock::new(|| {
    let file = Document::built_in("english.yaml", include_str!("../../../vocabulary/english.yaml"));
    file.parse().unwrap_or_default()
});

static NUMBERS: LazyLock<FxHashMap<&str, i32>> = LazyLock::new(|| {
    FILE.numbers
        .iter()
        .zip(0..)
        .flat_map(|(names, value)| names.split(' ').map(move |name| (name, value)))
        .collect()
});

/// The signs alone, which are the same under any rules.
pub(crate) static SIGNS: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::default().with_signs());

impl Vocabulary {
    /// The signs, and the words for these rules' actions: the built-in file's, or else the rule file's own.
    pub fn of(rules: &RuleSet) -> Self {
        let mut vocabulary = Self::default();
        for (verb, entry) in
            rules.catalogue.entries().filter(|(_, entry)| !matches!(entry.role, Role::Special(_)))
        {
            let known = FILE.actions.get(rules.id).and_then(|actions| actions.get(entry.id().as_str()));
            let mut grades =
                known.cloned().unwrap_or_else(|| [(Grade::Name, entry.word.replace('-', " "))].into());
            let has_kinds =
                rules.catalogue.listed().any(|(_, kind)| kind.role == Role::KindOf(verb) && kind.is_plain());
            if entry.is_plain() && !has_kinds && entry.role != Role::Alias {
                grades.entry(Grade::Hint).or_insert_with(|| FILE.blows.clone());
            }
            let hints = entry.hints.iter().map(|hint| (Grade::Hint, Folded::new(hint).as_str().to_owned()));
            grades
                .into_iter()
                .chain(hints)
                .for_each(|(grade, list)| vocabulary.learn(&list, Meaning::Action(verb, grade)));
        }
        vocabulary.with_signs()
    }

    fn with_signs(mut self) -> Self {
        FILE.signs.iter().for_each(|(sign, list)| self.learn(list, Meaning::Sign(*sign)));
        self
    }

    fn learn(&mut self, list: &str, meaning: Meaning) {
        for phrase in list.split(',').map(str::trim) {
            let mut words = phrase.split(' ');
            let first = words.next().unwrap_or_default();
            let is_keyword = matches!(
                meaning,
                Meaning::Action(_, Grade::Name | Grade::Term) | Meaning::Sign(Sign::Resist)
            );
            if is_keyword && first == phrase && first.len() >= 5 {
                self.keywords.push(first.to_owned());
            }
            let rest = words.map(Part::of).collect();
            let phrase = Phrase { rest, meaning, ends_in_ed: first.ends_with("ed") };
            self.by_first_stem.entry(stem(first).to_owned()).or_default().push(phrase);
        }
    }

    pub(super) fn beginning_with(&self, stem: &str) -> &[Phrase] {
        self.by_first_stem.get(stem).map_or(&[], Vec::as_slice)
    }

    /// The stem of the keyword that `word` is one slip of typing away from.
    pub fn mistyped(&self, word: &str) -> Option<&str> {
        let is_near = |keyword: &&String| {
            let slips = |a: &str, b: &str| a.len().abs_diff(b.len()) <= 1 && is_one_slip(a, b);
            keyword.bytes().next() == word.bytes().next()
                && (slips(keyword, word) || (stem(word).len() >= 5 && slips(stem(keyword), stem(word))))
        };
        self.keywords.iter().filter(|_| word.len() >= 4).find(is_near).map(|keyword| stem(keyword))
    }

    /// The stem of the keyword that `word` is short for, as `att` or `chg`.
    pub fn shortened(&self, word: &str) -> Option<&str> {
        let has_vowel = word.contains(['a', 'e', 'i', 'o', 'u']);
        let is_short_for = |keyword: &&String| {
            let mut letters = keyword.chars();
            let is_skeleton = word.chars().all(|letter| letters.any(|own| own == letter));
            keyword.starts_with(word) && (word.len() >= 3 || !has_vowel)
                || (!has_vowel
                    && word.len() >= 3
                    && keyword.bytes().next() == word.bytes().next()
                    && is_skeleton)
        };
        self.keywords.iter().filter(|_| word.len() >= 2).find(is_short_for).map(|keyword| stem(keyword))
    }
}

/// The number that a word spells, also when it is drawn out, as in `siiix` or `threeee`.
pub(super) fn spelt_number(word: &str) -> Option<i32> {
    let is_drawn_out = word.as_bytes().windows(3).any(|three| three[0] == three[1] && three[1] == three[2]);
    if !is_drawn_out {
        return NUMBERS.get(word).copied();
    }
    let letters = |word: &str| word.as_bytes().chunk_by(u8::eq).map(|run| run[0]).collect::<Vec<_>>();
    let said = letters(word);
    NUMBERS.iter().find(|(known, _)| letters(known) == said).map(|(_, &value)| value)
}

/// A lower-case word without its ending, so that `charge`, `charges` and `chargin` are one.
pub(super) fn stem(word: &str) -> &str {
    if word.len() > 4 && (word.ends_with("self") || word.ends_with("selves")) {
        return "_self";
    }
    fn cut<'a>(word: &'a str, ending: &str, least: usize) -> Option<&'a str> {
        word.strip_suffix(ending).filter(|stem| stem.len() >= least)
    }
    let word = cut(word, "s", 3).filter(|stem| !stem.ends_with('s')).unwrap_or(word);
    let endings = [("ing", 3), ("in", 4), ("ed", 3), ("e", 3)];
    let word = endings.into_iter().find_map(|(ending, least)| cut(word, ending, least)).unwrap_or(word);
    match word.as_bytes() {
        [_, _, .., before, last] if before == last && last.is_ascii() => &word[..word.len() - 1],
        _ => word,
    }
}
