//! One post of a bout, with all that it could be taken to say.

use std::sync::Arc;

use super::heard::{DieSource, Gist, Heard};
use super::text::{
    ActionCue, Claim, FaceFit, Loudness, Member, Nicknames, Number, Sign, Signs, Words, action_cues, numbers,
};
use crate::notation::{Bracketed, Tag};
use crate::referee::{Fight, Guess, GuessKind, Post, Table};
use crate::rules::{Verb, Word};

pub(super) struct Line<'a> {
    pub at: usize,
    pub post: &'a Arc<Post>,
    pub member: Option<Member>,
    pub dice: Option<DieSource>,
    pub words: &'a Words,
    text: &'a str,
    /// The member that each word names.
    pub named: Vec<Option<Member>>,
    pub cues: Vec<ActionCue>,
    pub numbers: Vec<Number>,
    /// The signs outside its prose.
    pub talk: Signs,
    gist: Gist,
}

impl<'a> Line<'a> {
    pub fn new(
        at: usize,
        heard: &'a Heard,
        member: Option<Member>,
        nicknames: &Nicknames,
        table: &Table,
    ) -> Self {
        let rules = &table.rules;
        let (post, words, gist) = (&heard.post, heard.words(rules), heard.gist(rules));
        let named = nicknames.in_words(words);
        let mut cues = action_cues(words);
        if post.roll.is_some() {
            // A reason is often the attachment's default, or the defender's word for the same contest.
            cues.retain(|cue| Some(cue.verb) != rules.catalogue.plain());
            cues.iter_mut().for_each(|cue| cue.loudness = cue.loudness.min(Loudness::Plain));
        }
        // A community's own spellings are known only to its tags.
        let is_known =
            cues.iter().any(|cue| cue.loudness == Loudness::Stated || cue.loudness == Loudness::Mention);
        let tagged = post.tags.iter().find_map(verb_of).filter(|_| !is_known);
        if let Some(verb) = tagged.filter(|&verb| cues.iter().all(|cue| cue.verb != verb)) {
            cues.push(ActionCue { verb, loudness: Loudness::Plain, at: words.all.len().saturating_sub(1) });
        }
        let mut numbers = numbers(words, &named, rules);
        let is_tagged = |value| post.tags.iter().any(|tag| tag.tag == Tag::Rolled(value));
        if let Some(tagged) = numbers.iter().position(|number| is_tagged(number.value)) {
            numbers.remove(tagged);
        }
        numbers.truncate(if post.roll.is_some() { 0 } else { 12 });
        Self {
            talk: gist.talk,
            gist,
            dice: heard.dice(table),
            text: heard.text(),
            at,
            post,
            member,
            words,
            named,
            cues,
            numbers,
        }
    }

    /// Takes a number after one of its poster's formulas as said to be a face.
    pub fn learn(&mut self, formulas: &[&str]) {
        for number in &mut self.numbers {
            if number.formula.is_some_and(|at| formulas.contains(&self.words.all[at].text.as_str())) {
                number.as_face = FaceFit::Said;
                number.claim = number.claim.map(|claim| Claim { is_sure: false, ..claim });
                self.dice = self.dice.filter(|&dice| dice == DieSource::Rolled).or(Some(DieSource::Told));
            }
        }
    }

    /// Keeps it from being taken for the post of an action, which a report would quote.
    pub fn take_as_talk(&mut self) {
        self.gist.is_story = false;
    }

    pub fn cue(&self, verb: Verb) -> Option<&ActionCue> {
        self.cues.iter().find(|cue| cue.verb == verb)
    }

    pub fn names(&self, member: Member) -> bool {
        self.named.contains(&Some(member))
    }

    /// Whether it tells of something that the character does.
    pub fn is_story(&self) -> bool {
        self.gist.is_story
    }

    pub fn is_attack(&self) -> bool {
        self.gist.is_attack()
    }

    /// Whether it tells of violence, or names an action.
    pub fn is_blow(&self) -> bool {
        self.gist.is_blow
    }

    /// Whether it is by someone who is out of the fight, and tells of falling.
    pub fn tells_of_a_fall(&self, fight: &Fight) -> bool {
        self.words.signs.has(Sign::Falls) && fight.is_by_the_fallen(self.post)
    }

    /// The word at which `sign` shows, unless it is in a question.
    pub fn states(&self, sign: Sign) -> Option<usize> {
        self.words
            .signs
            .has(sign)
            .then(|| self.words.all.iter().position(|word| word.begins.has(sign) && !word.in_question))?
    }

    /// A guess at a tag that its poster left out.
    pub fn guess(&self, word: Option<usize>, tag: String) -> Arc<Guess> {
        self.guess_of(GuessKind::OwnTag, word, tag)
    }

    /// A guess at what no fighter's tag could say.
    pub fn guess_other(&self, word: Option<usize>, reading: String) -> Arc<Guess> {
        self.guess_of(GuessKind::Other, word, reading)
    }

    /// It rests on the words around `word`, or else on the whole post.
    fn guess_of(&self, kind: GuessKind, word: Option<usize>, reading: String) -> Arc<Guess> {
        let words = word
            .filter(|&at| at < self.words.all.len())
            .map_or(&self.post.text[..], |at| self.words.quote(self.text, at));
        Arc::new(Guess { place: self.post.place.clone(), words: Guess::excerpt(words), reading, kind })
    }
}

fn verb_of(bracketed: &Bracketed) -> Option<Verb> {
    match bracketed.tag {
        Tag::Act(verb, _) | Tag::Prepare(verb, ..) | Tag::Garbled(Word::Action(verb, _)) => Some(verb),
        _ => None,
    }
}
