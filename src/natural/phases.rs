//! A game master's own words for opening a phase: "your turn", or "everyone roll defence, DC 12".

use std::sync::Arc;

use crate::notation::RELAYED;
use crate::people::{Fit, Folded, mentions};
use crate::referee::{Command, Fight, Guess, GuessKind, Post, Referee};
use crate::rules::{Aim, Call, PLAYERS, Phase, PhaseKind, PhaseWords, Seats, Verb, Word, only};

/// Opens the phase that a post calls for, if it is a game master's and has no tag or roll.
pub(super) fn hear(referee: &mut Referee, post: &Post) {
    if post.has_moves() || post.forgery.is_some() || post.text.starts_with(RELAYED) {
        return;
    }
    let Some(event) = referee.event_run_by_mut(post) else { return };
    let sentences: Vec<Sentence> = post.text.split_inclusive(['.', '!', '?']).map(Sentence::new).collect();
    let Some(kind) = read(event, &sentences).filter(|kind| !is_reminder(event, kind)) else { return };
    let (words, reading) = (Guess::excerpt(&post.text), event.tag_for_phase(&kind));
    let guess = Guess { place: post.place.clone(), words, reading, kind: GuessKind::Other };
    event.apply(Command::Open(kind), &post.place, Some(Arc::new(guess)));
}

struct Sentence {
    text: Folded,
    words: Vec<String>,
    is_question: bool,
    /// What stands before its first comma or colon.
    opening: Option<Folded>,
}

/// In lower case, with a number apart from any letters before it, as in `DC12`.
fn words_of(text: &str) -> Vec<String> {
    let folded = Folded::new(&text.replace('\u{2019}', "'"));
    let parts = folded.words().flat_map(|word| {
        let (letters, digits) =
            word.split_at(word.trim_end_matches(|last: char| last.is_ascii_digit()).len());
        if letters.len() > 1 { [letters, digits] } else { [word, ""] }
    });
    parts.filter(|part| !part.is_empty()).map(str::to_owned).collect()
}

impl Sentence {
    fn new(text: &str) -> Self {
        let opening = text.split_once([',', ':']).map(|(opening, _)| Folded::new(opening));
        Self { text: Folded::new(text), words: words_of(text), is_question: text.ends_with('?'), opening }
    }

    /// Where each of these phrases stands in it.
    fn find<'a>(&'a self, phrases: &'a [String]) -> impl Iterator<Item = std::ops::Range<usize>> {
        phrases.iter().map(|phrase| words_of(phrase)).filter(|phrase| !phrase.is_empty()).flat_map(
            move |phrase| {
                let (length, runs) = (phrase.len(), self.words.windows(phrase.len()).enumerate());
                runs.filter(move |(_, run)| *run == phrase).map(move |(at, _)| at..at + length)
            },
        )
    }

    fn has(&self, phrases: &[String]) -> bool {
        self.find(phrases).next().is_some()
    }

    /// Whether it tells the players to do something now.
    fn is_order(&self, words: &PhaseWords) -> bool {
        !self.is_question && !self.has(&words.never)
    }

    fn number_at(&self, at: usize) -> Option<(usize, u16)> {
        Some((at, self.words.get(at)?.parse().ok()?))
    }

    /// The first number that follows one of these phrases, perhaps after `a` or `of`, and its place.
    fn number_after(&self, phrases: &[String]) -> Option<(usize, u16)> {
        let is_link = |at: usize| {
            self.words.get(at).is_some_and(|word| ["a", "an", "of", "is"].contains(&word.as_str()))
        };
        self.find(phrases).find_map(|phrase| self.number_at(phrase.end + usize::from(is_link(phrase.end))))
    }

    fn players(&self, event: &Fight) -> Seats {
        players_in(&self.text, event)
    }

    /// The players whose names open it, as in "Ann and Bob, the floor gives way".
    fn spoken_to(&self, event: &Fight) -> Seats {
        let Some(opening) = &self.opening else { return Seats::new() };
        let named = players_in(opening, event);
        let is_of_a_name = |word: &str| {
            let word = Folded::new(word);
            named.iter().any(|&seat| event.entrant(seat).names.fits(&word, Fit::Words))
        };
        // One word may link two names.
        let others = opening.words().filter(|word| !is_of_a_name(word)).count();
        if others < named.len() { named } else { Seats::new() }
    }
}

fn players_in(text: &Folded, event: &Fight) -> Seats {
    let players = event.entrants().filter(|(seat, _)| event.board()[*seat].side == PLAYERS);
    players.filter(|(_, player)| mentions(text, &player.names)).map(|(seat, _)| seat).collect()
}

fn read(event: &Fight, sentences: &[Sentence]) -> Option<PhaseKind> {
    let words = &event.rules().phase_words;
    let mut orders = sentences.iter().enumerate().filter(|(_, sentence)| sentence.is_order(words));
    if let Some((at, verb)) =
        orders.clone().find_map(|(at, sentence)| Some((at, called_in(event, sentence)?)))
    {
        return call(event, verb, sentences.split_at(at)).map(PhaseKind::Call);
    }
    // "Your turn, Ann" is for Ann alone.
    let is_for_all = |sentence: &Sentence| sentence.players(event).is_empty();
    orders.any(|(_, sentence)| sentence.has(&words.round) && is_for_all(sentence)).then_some(PhaseKind::Round)
}

/// The one called action that a sentence names beside a word for rolling, or beside its number.
fn called_in(event: &Fight, sentence: &Sentence) -> Option<Verb> {
    let rules = event.rules();
    let is_named = |&verb: &Verb| {
        let own = rules.spellings.iter().filter(|(word, _)| *word == Word::Action(verb, Aim::Call));
        sentence.has(&own.map(|(_, spelling)| spelling.clone()).collect::<Vec<_>>())
            || sentence.has(&rules.catalogue[verb].hints)
    };
    let words = &rules.phase_words;
    let is_call = sentence.has(&words.call) || sentence.number_after(&words.number).is_some();
    only(rules.catalogue.called().filter(is_named)).filter(|_| is_call)
}

/// The call that the first of `sentences` makes. Its figures may follow it, and those whom it is for may come `before`.
fn call(event: &Fight, verb: Verb, (before, sentences): (&[Sentence], &[Sentence])) -> Option<Call> {
    let (rules, first) = (event.rules(), sentences.first()?);
    let words = &rules.phase_words;
    let marked = |sentence: &Sentence| sentence.number_after(&words.number);
    let stake_in = |sentence: &Sentence| {
        let before =
            sentence.find(&words.stake).filter_map(|phrase| sentence.number_at(phrase.start.checked_sub(1)?));
        sentence
            .number_after(&words.stake)
            .into_iter()
            .chain(before)
            .find(|&stake| Some(stake) != marked(sentence))
    };
    let unmarked = (0..first.words.len()).filter_map(|at| first.number_at(at));
    let number = sentences
        .iter()
        .find_map(marked)
        .or_else(|| only(unmarked.filter(|&it| Some(it) != stake_in(first))));
    let number = if rules.takes_number(verb) { Some(number?.1.into()) } else { None };
    let stake = sentences
        .iter()
        .find_map(stake_in)
        .filter(|_| rules.takes_stake(verb))
        .map_or(1, |(_, stake)| stake.into());
    let named = match (first.players(event), before.last()) {
        _ if first.has(&words.everyone) => Seats::new(),
        (named, Some(last)) if named.is_empty() && !last.has(&words.everyone) => last.spoken_to(event),
        (named, _) => named,
    };
    Some(Call { verb, number, stake, named })
}

/// Whether the words only hurry on those who have yet to roll in the open phase.
fn is_reminder(event: &Fight, kind: &PhaseKind) -> bool {
    let awaited = event.yet_to_roll();
    match (event.phase().and_then(Phase::kind), kind) {
        (Some(PhaseKind::Call(open)), PhaseKind::Call(new)) => {
            (open.verb, open.number) == (new.verb, new.number)
                && !awaited.is_empty()
                && new.named.iter().all(|seat| awaited.contains(seat))
        }
        (Some(PhaseKind::Round), PhaseKind::Round) => {
            event.is_untouched()
                || 2 * awaited.len() > event.phase().map_or(0, |phase| phase.standing(PLAYERS).count())
        }
        _ => false,
    }
}
