//! One line at a time, once the game is known: corrections, chat, people, and on to the referee.

use std::sync::Arc;

use super::correcting::Due;
use super::lost::{self, Authorless, Undecided};
use super::post_builder::{PostBuilder, Unheard};
use super::provisos::Provisos;
use super::{Attention, LineOutcome, Listener, Setup, Summary};
use crate::Error;
use crate::chat::Speaker;
use crate::chat::{
    Chat, Concern, Grammar, Heard, LOST, Line, Message, PassedOver, Preview, Sent, Voice, plain,
};
use crate::corrections::Change;
use crate::natural::Interpreter;
use crate::notation::{Roll, Roller};
use crate::people::Person;
use crate::place::{LogFile, Place};
use crate::referee::{Fight, Forgery, Post, Table};
use crate::rules::Source;

pub(super) struct Reader {
    setup: Arc<Setup>,
    pub grammar: Arc<Grammar>,
    pub summary: Summary,
    pub posts: PostBuilder,
    due: Due,
    lost: Undecided,
    /// Empty for a game whose shortcut drops such emotes unread.
    authorless: Authorless,
    /// Present for a log of Discord.
    provisos: Option<Provisos>,
    interpreter: Interpreter,
    fights_before: u64,
}

impl Reader {
    /// `summary` is that of the stream so far.
    pub fn new(
        setup: &Arc<Setup>,
        grammar: Arc<Grammar>,
        fights_before: u64,
        mut summary: Summary,
    ) -> Result<Self, Error> {
        let game = setup.game_table(grammar.default_rules())?;

        summary.rule_warnings =
            game.table.rules.warnings.iter().map(|remark| remark.sentence.clone()).collect();
        Ok(Self {
            interpreter: Interpreter::new(game.table.clone(), fights_before),
            posts: PostBuilder::new(setup.clone(), grammar.clone(), game),
            due: Due::default(),
            lost: Undecided::default(),
            authorless: Authorless::default(),
            provisos: grammar.is_framed().then(Provisos::default),
            summary,
            setup: setup.clone(),
            grammar,
            fights_before,
        })
    }

    /// Whether a correction is pinned to this line, or to an earlier one that is still to be read.
    #[inline]
    pub fn is_corrected_by(&mut self, file: &LogFile, number: u64) -> bool {
        self.due.is_at(file, number, &self.setup.corrections)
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
        let is_named = |emote: &str| self.posts.people.starts_with_known_name(emote);
        let is_noise =
            text.zip(chat.sieve()).is_some_and(|(text, mut sieve)| sieve.drops(text, &preview, is_named));
        let is_corrected = self.is_corrected_by(file, number);
        self.due.identifier.read(number, text.unwrap_or_default());
        if !is_noise || is_corrected || listener.attention() == Attention::EveryLine {
            let line = chat.read_any(text, preview);
            if !is_noise {
                self.look_for_lost_move(chat, &line, (file, number), text);
            }
            self.look_for_unknown_roll(&line, (file, number), text);
            self.read_as(line, file, number, text, listener);
            self.summary.day_and_month_unsure = chat.is_unsure_of_dates();
        }
    }

    fn look_for_lost_move(
        &mut self,
        chat: &mut Chat,
        line: &Line,
        (file, number): (&Arc<LogFile>, u64),
        text: Option<&str>,
    ) {
        if let (&Line::PassedOver(why), Some(text)) = (line, text)
            && lost::could_be_a_move(why)
            && lost::may_hold_a_move(text, &self.grammar, &self.posts.game.lexicon)
            && lost::holds_a_move(&chat.unread_words(text), why, &self.grammar, &self.posts.game.lexicon)
        {
            self.lose(Place { file: file.clone(), line: number });
        }
    }

    fn look_for_unknown_roll(
        &mut self,
        line: &Line,
        (file, number): (&Arc<LogFile>, u64),
        text: Option<&str>,
    ) {
        if let Line::Message(message @ Message { roll: None, .. }) = line
            && self.grammar.looks_like_roll(&message.text)
            && self.could_be_dice(message)
        {
            let is_quotable = message.channel.as_ref().is_none_or(|channel| channel.is_open);
            let place = Place { file: file.clone(), line: number };
            self.summary.unknown_rolls.add(&place, &plain(text.filter(|_| is_quotable).unwrap_or_default()));
        }
    }

    /// Takes each line of a framed file as it comes. It is read later, as a message's or as layout.
    pub fn see(&mut self, file: &LogFile, number: u64, text: &str) {
        self.summary.lines += 1;
        self.due.keep(file, number, text, &self.setup.corrections);
    }

    pub fn pass_layout(&mut self, file: &Arc<LogFile>, number: u64, listener: &mut dyn Listener) {
        if self.is_corrected_by(file, number) || listener.attention() == Attention::EveryLine {
            let text = self.due.lines.remove(&number).unwrap_or_default();
            self.read_as(Line::PassedOver(PassedOver::Layout), file, number, Some(&text), listener);
        }
    }

    pub fn read_sent(&mut self, file: &Arc<LogFile>, sent: &Sent, heard: Heard, listener: &mut dyn Listener) {
        let place = Place { file: file.clone(), line: sent.line };
        // Where a player is shown to be one, their imitation is sure to be no roll.
        let is_players = matches!(heard.concern, Some(Concern::Imitation(_))) && heard.character.is_none();
        let may_be_roll = heard.concern.is_some() && !is_players && !self.is_corrected_by(file, sent.line);
        match heard.concern {
            Some(Concern::UnknownWording) => {
                self.summary.unknown_rolls.add(&place, &sent.as_example().unwrap_or_default());
            }
            Some(Concern::Imitation(author)) => {
                self.summary.imitations.add(&place, &author);
                if !is_players {
                    self.summary.note_announcer(Speaker::named(&author), "");
                }
            }
            Some(Concern::NoRoller) => self.summary.unclaimed_rolls.add(&place, ""),
            None => {}
        }
        if let Line::PassedOver(why) = heard.line
            && lost::could_be_a_move(why)
            && lost::holds_a_move(
                &self.grammar.tidy(&sent.logged),
                why,
                &self.grammar,
                &self.posts.game.lexicon,
            )
        {
            self.lose(place.clone());
        }
        if let Some(provisos) = &mut self.provisos {
            heard.character.into_iter().for_each(|name| provisos.characters.expect(name));
            if may_be_roll {
                provisos.note_unread_roll(place.clone());
            }
            if sent.edited {
                provisos.note_edited(place);
            }
        }
        let logged = self.due.lines.remove(&sent.line);
        self.read_as(heard.line, file, sent.line, Some(logged.as_ref().unwrap_or(&sent.logged)), listener);
    }

    /// Says that a file is a private conversation, which must be done before any of its lines is read.
    pub fn name_conversation(&mut self, name: &str, listener: &mut dyn Listener) {
        self.summary.conversations.push(name.to_owned());
        listener.conversation(name);
    }

    fn lose(&mut self, place: Place) {
        if self.interpreter.referee().fights().iter().any(|fight| fight.outcome().is_none()) {
            self.summary.lost.add(&place, "");
        } else {
            self.lost.add(place);
        }
    }

    fn look_for_early_emote(&mut self, post: &Post) {
        let Some(person) = post.person().filter(|_| post.has_die()) else { return };
        let Some(emote) = self.authorless.take_by(&person.name) else { return };
        if self
            .interpreter
            .referee()
            .fight_of(person)
            .is_some_and(|fight| fight.is_event() && fight.opened_at < emote)
        {
            self.summary.early_emotes.add(&emote, "");
        }
    }

    fn close(&mut self, fights: Vec<Arc<Fight>>, listener: &mut dyn Listener) {
        for mut fight in fights {
            if let Some(provisos) = &self.provisos {
                self.summary.ask(provisos.add_to(&mut fight));
            }
            self.lost.take_within(&fight).iter().for_each(|place| self.summary.lost.add(place, ""));
            listener.closed(fight);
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

        // A whole word of them is another alphabet, in which not even a roll can be made out.
        if matches!(&line, Line::Message(message) if !message.text.is_ascii() && message.text.contains("\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}"))
        {
            self.summary.misencoded.add(&place, "");
        }
        if let (Line::Message(_), Some(text)) = (&line, text) {
            listener.message_line(self.due.identifier.id(number), text);
        }
        if corrected {
            self.read_corrected(place, text.unwrap_or_default(), line, listener)
        } else {
            self.take(place, line, listener)
        }
    }

    fn read_corrected(&mut self, place: Place, text: &str, line: Line, listener: &mut dyn Listener) {
        let earlier = self.summary.applied.len();
        let (mut verdict, mut inserts) =
            self.due.take(&place, text, &line, &mut self.posts, &mut self.summary);
        self.summary.applied[earlier..].iter().for_each(|applied| listener.corrected(applied));
        inserts.extend(verdict.take_if(|correction| self.posts.is_acceptance(&correction.text)));
        match (verdict, line) {
            (Some(correction), Line::Message(message)) => {
                self.due.struck = Some(place.clone());
                match correction.action {
                    Change::Amend => self.message(place.clone(), message, Some(&correction.text), listener),
                    _ => listener.read(&place, &LineOutcome::Voided),
                }
            }
            (_, line) => self.take(place.clone(), line, listener),
        }
        for correction in inserts {
            let post = self.posts.entered(place.clone(), &correction.text, correction.by.as_deref());
            let table = correction.boss.as_ref().map(|_| self.table().clone());
            self.hear(&place, Post { table, entered_for: correction.roll, ..post }, listener);
        }
    }

    fn take(&mut self, place: Place, line: Line, listener: &mut dyn Listener) {
        let is_struck = |message: &Message| {
            self.due.struck.as_ref().is_some_and(|struck| {
                struck.file == place.file && struck.line + message.continues == place.line
            })
        };
        match line {
            Line::Message(message) if is_struck(&message) => listener.read(&place, &LineOutcome::Voided),
            Line::Message(message) => self.message(place, message, None, listener),
            Line::Owner(name) => {
                self.posts.owner = self.setup.owner().or(Some(name.into()));
                self.summary.read_as.owner.clone_from(&self.posts.owner);
                listener.read(&place, &LineOutcome::NamesOwner);
            }
            Line::PassedOver(why) => {
                match why {
                    PassedOver::TooLong => self.summary.too_long.add(&place, ""),
                    PassedOver::Withheld => self.summary.withheld.add(&place, ""),
                    _ => {}
                }
                listener.read(&place, &LineOutcome::PassedOver(why));
            }
        }
    }

    fn message(
        &mut self,
        place: Place,
        message: Message,
        amendment: Option<&str>,
        listener: &mut dyn Listener,
    ) {
        let begins = Place { line: place.line.saturating_sub(message.continues), ..place.clone() };
        let is_public = message.is_public;
        let referee = self.interpreter.referee();
        let original = amendment.and_then(|_| self.posts.post(begins.clone(), message.clone(), referee).ok());
        let message = match amendment {
            Some(text) => self.posts.amended(message, text, original.as_ref().map(|(post, _)| post)),
            None => message,
        };
        let announcer = match (&message.voice, &message.roll) {
            (Voice::Named(speaker), Some(Roll { roller: Roller::Named { name, .. }, .. })) => {
                Some((speaker.clone(), name.clone()))
            }
            _ => None,
        };
        match self.posts.post(begins, message, referee) {
            Ok((mut post, past_limit)) => {
                if amendment.is_some() {
                    (post.corrected, post.forgery) = (true, None);
                    post.roll.iter_mut().for_each(|(_, source)| *source = Source::Moderator);
                }
                if let Some((original, _)) = original {
                    self.posts.keep_die(&mut post, original);
                }
                if let (Some(Forgery::Hearsay), Some((speaker, roller))) = (&post.forgery, announcer) {
                    self.summary.note_announcer(speaker, &roller);
                }
                let is_idle = |person: &Arc<Person>| self.interpreter.referee().fight_of(person).is_none();
                if matches!(post.forgery, Some(Forgery::Hearsay)) && post.person().is_some_and(is_idle) {
                    self.summary.hearsay.add(&place, &post.speaker);
                }
                if post.has_moves()
                    && post.person().is_some_and(|person| self.posts.people.is_shared(&person.name))
                {
                    self.summary.namesakes.add(&place, post.person().map_or("", |person| &person.name));
                }
                if post.text.contains("(event)") && !self.table().rules.has_phases() {
                    self.summary.unplayable_events.add(&place, "");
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
                let authorless = if is_public {
                    LineOutcome::NoAuthor(text.clone())
                } else {
                    LineOutcome::PassedOver(PassedOver::Nameless)
                };
                let (tally, reading) = match why {
                    Unheard::NoOwner => {
                        (Some(&mut self.summary.ownerless_rolls), LineOutcome::NoOwner(text.clone()))
                    }
                    Unheard::NamelessTag => (Some(&mut self.summary.nameless_tags), authorless),
                    Unheard::NoAuthor => (None, authorless),
                };
                tally.into_iter().for_each(|tally| tally.add(&place, ""));
                listener.read(&place, &reading);
                if why == Unheard::NoAuthor && !self.grammar.has_shortcut() {
                    self.authorless.add(place, text);
                }
            }
        }
    }

    /// A player's own "rolled a 4" is for the natural reading. A dice wording is the game's, an emote, or names its roller.
    fn could_be_dice(&self, message: &Message) -> bool {
        let names_someone =
            || message.text.split([' ', ':']).next().is_some_and(|word| self.posts.people.knows(word));
        let has_tag = || {
            message.text.contains(['(', '['])
                && !crate::notation::read_post(&message.text, &self.posts.game.lexicon).tags.is_empty()
        };
        (message.emote || message.voice == Voice::Game || names_someone())
            && !has_tag()
            && !self.posts.is_roll_after_name(message)
    }

    fn hear(&mut self, place: &Place, post: Post, listener: &mut dyn Listener) {
        let post = Arc::new(post);
        self.summary.hear(&post, self.fights_opened() == self.fights_before);
        listener.read(place, &LineOutcome::Post(post.clone()));
        if let Some(provisos) = &mut self.provisos {
            provisos.characters.hear(&post, self.interpreter.referee());
        }
        let closed = self.interpreter.hear(&post, &self.posts.people);
        self.close(closed, listener);
        self.look_for_early_emote(&post);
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
        let closed = self.interpreter.finish(&self.posts.people);
        self.close(closed, listener);
        self.summary.ask(self.provisos.iter().flat_map(|provisos| provisos.characters.untied_at_large()));
        listener.all_closed();
    }

    pub fn fights(&self) -> Vec<Arc<Fight>> {
        self.interpreter.fights(&self.posts.people)
    }

    pub fn fights_opened(&self) -> u64 {
        self.interpreter.opened()
    }

    pub fn table(&self) -> &Arc<Table> {
        &self.posts.game.table
    }
}
