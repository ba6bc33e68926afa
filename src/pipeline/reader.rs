//! One line at a time, once the game is known: corrections, chat, people, and on to the referee.

use std::sync::Arc;

use super::correcting::Due;
use super::usher::{Unheard, Usher};
use super::{Attention, Listener, Reading, Setup, Summary};
use crate::Error;
use crate::chat::{Chat, Grammar, LOST, Line, Message, PassedOver, Preview, Voice, plain};
use crate::natural::Interpreter;
use crate::people::Person;
use crate::place::{LogFile, Place};
use crate::referee::{Fight, Forgery, Post, Table};
use crate::rules::Source;

pub(super) struct Reader {
    setup: Arc<Setup>,
    pub grammar: Arc<Grammar>,
    pub summary: Summary,
    pub usher: Usher,
    pub due: Due,
    interpreter: Interpreter,
    fights_before: u64,
}

impl Reader {
    pub fn new(setup: &Arc<Setup>, grammar: Arc<Grammar>, fights_before: u64) -> Result<Self, Error> {
        let house = setup.house(grammar.default_rules())?;
        Ok(Self {
            interpreter: Interpreter::new(house.table.clone(), fights_before),
            usher: Usher::new(setup.clone(), grammar.clone(), house),
            due: Due::default(),
            summary: Summary::default(),
            setup: setup.clone(),
            grammar,
            fights_before,
        })
    }

    /// Whether a correction is pinned to this line, or to an earlier one that is still to be read.
    #[inline]
    pub fn is_corrected_by(&mut self, file: &LogFile, number: u64) -> bool {
        self.due.is_at(file, number, &self.setup.settings.corrections)
    }

    /// Absent text is a line that was too long.
    #[inline]
    pub fn read(
        &mut self,
        chat: &mut Chat,
        (file, number): (&Arc<LogFile>, u64),
        text: Option<&str>,
        preview: Preview,
        listener: &mut dyn Listener,
    ) {
        self.summary.lines += 1;
        let is_named = |emote: &str| self.usher.people.starts_with_known_name(emote);
        let is_noise = text.is_some_and(|text| chat.can_skip(text, &preview, is_named));
        if !is_noise || self.is_corrected_by(file, number) || listener.attention() == Attention::EveryLine {
            self.read_as(chat.read_any(text, preview), file, number, text, listener);
            self.summary.day_and_month_unsure = chat.is_unsure_of_dates();
        }
    }

    /// Goes on from what the grammar made of the text.
    fn read_as(
        &mut self,
        line: Line,
        file: &Arc<LogFile>,
        number: u64,
        text: Option<&str>,
        listener: &mut dyn Listener,
    ) {
        let corrected = self.is_corrected_by(file, number);
        let place = Place { file: file.clone(), line: number };
        if let Line::Message(message @ Message { roll: None, .. }) = &line
            && self.grammar.looks_like_roll(&message.text)
            && self.could_be_dice(message)
        {
            self.summary.unknown_rolls.add(&place, &plain(text.unwrap_or_default()));
        }
        // A whole word of them is another alphabet, in which not even a roll can be made out.
        if matches!(&line, Line::Message(message) if !message.text.is_ascii() && message.text.contains("\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}"))
        {
            self.summary.misencoded.add(&place, "");
        }
        if let (Line::Message(_), Some(text)) = (&line, text) {
            listener.message_line(text);
        }
        if corrected {
            self.read_corrected(place, text.unwrap_or_default(), line, listener)
        } else {
            self.take(place, line, listener)
        }
    }

    pub fn take(&mut self, place: Place, line: Line, listener: &mut dyn Listener) {
        let is_struck = |message: &Message| {
            self.due.struck.as_ref().is_some_and(|struck| {
                struck.file == place.file && struck.line + message.continues == place.line
            })
        };
        match line {
            Line::Message(message) if is_struck(&message) => listener.read(&place, Reading::Voided),
            Line::Message(message) => self.message(place, message, false, listener),
            Line::Owner(name) => {
                self.usher.owner = self.setup.settings.me.clone().or(Some(name.into()));
                listener.read(&place, Reading::NamesOwner);
            }
            Line::PassedOver(why) => {
                if why == PassedOver::TooLong {
                    self.summary.too_long.add(&place, "");
                }
                listener.read(&place, Reading::PassedOver(why));
            }
        }
    }

    pub fn message(&mut self, place: Place, message: Message, amended: bool, listener: &mut dyn Listener) {
        let begins = Place { line: place.line.saturating_sub(message.continues), ..place.clone() };
        match self.usher.post(begins, message, self.interpreter.referee()) {
            Ok((mut post, past_limit)) => {
                if amended {
                    (post.corrected, post.forgery) = (true, None);
                    post.roll.iter_mut().for_each(|(_, source)| *source = Source::Moderator);
                }
                let is_idle = |person: &Arc<Person>| self.interpreter.referee().fight_of(person).is_none();
                if matches!(post.forgery, Some(Forgery::Hearsay)) && post.person().is_some_and(is_idle) {
                    self.summary.hearsay.add(&place, &post.speaker);
                }
                if past_limit {
                    self.summary.too_many_brackets.add(&place, "");
                }
                let is_spoilt = |text: &str| !text.is_ascii() && text.contains(LOST);
                if post.has_moves()
                    && (is_spoilt(&post.speaker) || post.tags.iter().any(|tag| is_spoilt(&tag.words)))
                {
                    self.summary.misencoded.add(&place, "");
                }
                self.hear(&place, post, listener);
            }
            Err((why, text)) => {
                let (tally, reading) = match why {
                    Unheard::NoOwner => {
                        (Some(&mut self.summary.ownerless_rolls), Reading::NoOwner { text: &text })
                    }
                    Unheard::NamelessTag => {
                        (Some(&mut self.summary.nameless_tags), Reading::NoAuthor { text: &text })
                    }
                    Unheard::NoAuthor => (None, Reading::NoAuthor { text: &text }),
                };
                tally.into_iter().for_each(|tally| tally.add(&place, &text));
                listener.read(&place, reading);
            }
        }
    }

    /// A player's own "rolled a 4" is for the natural reading. A dice wording is the game's, an emote, or names its roller.
    fn could_be_dice(&self, message: &Message) -> bool {
        let names_someone =
            || message.text.split([' ', ':']).next().is_some_and(|word| self.usher.people.knows(word));
        let has_tag = || {
            message.text.contains(['(', '['])
                && !crate::notation::read_post(&message.text, &self.usher.house.lexicon).tags.is_empty()
        };
        (message.emote || message.voice == Voice::Game || names_someone()) && !has_tag()
    }

    pub fn hear(&mut self, place: &Place, post: Post, listener: &mut dyn Listener) {
        let post = Arc::new(post);
        self.summary.hear(&post, self.fights_opened() == self.fights_before);
        listener.read(place, Reading::Post(&post));
        self.interpreter.hear(&post, &self.usher.people).into_iter().for_each(|fight| listener.closed(fight));
        self.summary.overfull = self.interpreter.referee().overfull;
        if listener.attention() == Attention::Changes {
            self.interpreter.at_a_glance().inspect(|fights| listener.changed(fights));
        }
    }

    /// Tells of the natural reading, which is worked out once the lines in hand are in and not after each.
    pub fn pause(&self, listener: &mut dyn Listener) {
        if listener.attention() == Attention::Changes {
            listener.changed(&self.fights());
        }
    }

    pub fn finish(&mut self, listener: &mut dyn Listener) {
        self.interpreter.finish(&self.usher.people).into_iter().for_each(|fight| listener.closed(fight));
        listener.changed(&[]);
    }

    pub fn fights(&self) -> Vec<Arc<Fight>> {
        self.interpreter.fights(&self.usher.people)
    }

    pub fn fights_opened(&self) -> u64 {
        self.interpreter.opened()
    }

    pub fn table(&self) -> &Arc<Table> {
        &self.usher.house.table
    }
}

/// The message with its speaker, as a moderator would paste it.
pub(super) fn quote(message: &Message) -> String {
    match &message.voice {
        Voice::Named(speaker) if message.emote => format!("{}: /me {}", speaker.name, message.text),
        Voice::Named(speaker) => format!("{}: {}", speaker.name, message.text),
        Voice::Unsplit | Voice::Game => message.text.clone(),
    }
}
