//! A post that is kept for a second reading. Its words are looked at only if someone asks.

use std::sync::{Arc, OnceLock};

use super::aftermath;
use super::text::{
    ActionCue, FaceFit, Loudness, Number, Register, Sign, Signs, Vocabulary, Words, action_cues, numbers,
};
use crate::chat::has_digit;
use crate::notation::{RELAYED, Tag};
use crate::people::PersonId;
use crate::referee::{FightId, Post, Referee, Table};
use crate::rules::RuleSet;

/// How many words make a story of something said and not emoted.
const SPOKEN_STORY: usize = 7;

pub(super) struct Heard {
    /// Counts a stream's posts from 1.
    pub serial: u64,
    pub post: Arc<Post>,
    /// The fight that took it as written.
    pub fight: Option<FightId>,
    /// Whether it is an action by someone who has just lost a fight in which a roll went missing.
    pub fights_on: bool,
    /// Whether a settled reading has accounted for it.
    pub is_spent: bool,
    vocabulary: Arc<OnceLock<Vocabulary>>,
    words: OnceLock<Words>,
    gist: OnceLock<Gist>,
    numbers: OnceLock<Vec<Number>>,
    dice: OnceLock<Option<DieSource>>,
}

/// What a post's words come to, whoever its people turn out to be.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gist {
    /// Whether it tells of something that the character does.
    pub is_story: bool,
    /// Whether it tells of violence, or names an action.
    pub is_blow: bool,
    /// The signs outside its prose.
    pub talk: Signs,
}

impl Gist {
    pub fn is_attack(self) -> bool {
        self.is_story && self.is_blow
    }
}

/// How a post seems to hold a die, surest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DieSource {
    /// In a dice wording or a `(rolled N)` tag.
    Rolled,
    /// In the player's own words.
    Told,
    /// After a word that may be the player's formula for a face, as `is` in "dice is 4".
    Perhaps,
}

impl Heard {
    pub fn new(
        serial: u64,
        post: &Arc<Post>,
        referee: &Referee,
        vocabulary: &Arc<OnceLock<Vocabulary>>,
    ) -> Self {
        let fight = referee.fights().iter().rfind(|fight| fight.ends_with(post));
        let (vocabulary, (words, gist, numbers, dice)) = (vocabulary.clone(), Default::default());
        Self {
            serial,
            post: post.clone(),
            fight: fight.map(|fight| fight.id),
            fights_on: referee.fights().iter().any(|fight| aftermath::fights_on(fight, post)),
            is_spent: false,
            vocabulary,
            words,
            gist,
            numbers,
            dice,
        }
    }

    /// The player's own words: for a roll line, its reason.
    pub fn text(&self) -> &str {
        match &self.post.roll {
            Some((roll, _)) => roll.reason.as_deref().unwrap_or_default(),
            None if self.post.text.starts_with(RELAYED) => "",
            None => &self.post.text,
        }
    }

    pub fn words(&self, rules: &RuleSet) -> &Words {
        let vocabulary = || self.vocabulary.get_or_init(|| Vocabulary::of(rules));
        self.words.get_or_init(|| {
            Words::new(self.text(), self.post.emote && self.post.roll.is_none(), vocabulary())
        })
    }

    pub fn gist(&self, rules: &RuleSet) -> Gist {
        *self.gist.get_or_init(|| {
            let (post, words) = (&self.post, self.words(rules));
            let told = words
                .all
                .iter()
                .filter(|word| word.register != Register::Aside && (post.emote || !word.in_question))
                .count();
            let talk =
                words.all.iter().filter(|word| matches!(word.register, Register::Aside | Register::Said));
            let is_blow =
                |cue: &ActionCue| rules.catalogue[cue.verb].is_plain() || cue.loudness >= Loudness::Plain;
            Gist {
                is_story: post.roll.is_none() && told >= if post.emote { 1 } else { SPOKEN_STORY },
                is_blow: words.signs.has(Sign::Violence) || action_cues(words).iter().any(is_blow),
                talk: talk.map(|word| word.begins).collect(),
            }
        })
    }

    pub fn author(&self) -> Option<PersonId> {
        self.post.person().map(|person| person.id)
    }

    /// Its numbers, as they read before anyone's name is known.
    pub fn numbers(&self, rules: &RuleSet) -> &[Number] {
        self.numbers.get_or_init(|| numbers(self.words(rules), &[], rules))
    }

    /// Whether it has a digit that no tag accounts for.
    pub fn has_loose_digit(&self) -> bool {
        let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
        let tagged = || {
            self.post
                .tags
                .iter()
                .filter(|tag| matches!(tag.tag, Tag::Rolled(_) | Tag::Level(_) | Tag::Sheet(..)))
        };
        self.post.roll.is_none()
            && has_digit(self.text())
            && digits(&self.post.text) > tagged().map(|tag| digits(&tag.words)).sum()
    }

    /// The word before each number that could be a face.
    pub fn formulas(&self, table: &Table) -> Vec<&str> {
        let rules = &table.rules;
        if !matches!(self.dice(table), Some(DieSource::Told | DieSource::Perhaps)) {
            return Vec::new();
        }
        let words = self.words(rules);
        let faces = self.numbers(rules).iter().filter(|number| rules.die.can_give(number.value));
        faces.filter_map(|number| Some(words.all[number.formula?].text.as_str())).collect()
    }

    pub fn dice(&self, table: &Table) -> Option<DieSource> {
        let (post, rules) = (&self.post, &table.rules);
        post.person()?;
        if let Some((roll, _)) = &post.roll {
            return (table.plays_with(roll.throw) && post.forgery.is_none()).then_some(DieSource::Rolled);
        }
        *self.dice.get_or_init(|| {
            if post.has_die() {
                return Some(DieSource::Rolled);
            }
            // A face spelt out comes in a short post or after "a", and other prose is not worth taking apart for one.
            let may_hold = rules.typed_rolls
                && (self.has_loose_digit()
                    || Words::has_number_as_noun(self.text())
                    || (post.text.len() <= 40 && Words::may_have_number(self.text())));
            let numbers = may_hold.then(|| self.numbers(rules))?;
            let mut found = numbers.iter().filter(|number| is_likely_face(number.value, rules));
            let is_told = found.clone().any(|number| number.as_face >= FaceFit::Bare);
            is_told
                .then_some(DieSource::Told)
                .or(found.find_map(|number| number.formula.and(Some(DieSource::Perhaps))))
        })
    }
}

/// On a big die, a number small enough to be hit points far more often is.
pub(super) fn is_likely_face(value: i32, rules: &RuleSet) -> bool {
    let hit_points = i32::from(rules.hit_points);
    rules.die.can_give(value) && (value > hit_points || rules.die.high < 5 * hit_points)
}
