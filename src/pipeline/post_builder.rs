//! A message becomes a post: who it is from, and the moves in it.

use std::sync::Arc;

use compact_str::CompactString;

use super::game_table::GameTable;
use super::setup::Setup;
use crate::chat::{Clock, Grammar, Message, Moment, Speaker, Speakers, Trust, Voice, has_digit};
use crate::natural;
use crate::notation::{self, Bracketed, Directive, RELAYED, Roll, Roller, Tag};
use crate::people::{People, Person, abbreviates};
use crate::place::Place;
use crate::referee::{Author, Forgery, Post, Referee};
use crate::rules::{Boss, Source};

pub(super) struct PostBuilder {
    setup: Arc<Setup>,
    grammar: Arc<Grammar>,
    pub game: Arc<GameTable>,
    /// Whether a boss has brought tags that a thread reading ahead does not know.
    has_new_words: bool,
    pub people: People,
    clock: Clock,
    /// The log's owner, whose rolls some games show without a name.
    pub owner: Option<String>,
}

/// A message's author and their words, once an emote has been split.
struct Said {
    author: Author,
    speaker: CompactString,
    text: String,
    roll: Option<(Roll, Source)>,
    forgery: Option<Forgery>,
}

/// Why a message is no post.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Unheard {
    /// An emote that begins with no known name, or the game's own text.
    NoAuthor,
    /// The same, but with a tag in it.
    NamelessTag,
    /// A roll by the log's owner, whose name is not known.
    NoOwner,
}

impl PostBuilder {
    pub fn new(setup: Arc<Setup>, grammar: Arc<Grammar>, game: Arc<GameTable>) -> Self {
        let mut people = People::default();
        for listed in game.table.listed.iter().filter(|listed| !listed.is_npc()) {
            people.expect(&listed.name);
            listed.username.iter().for_each(|username| people.list(username.as_str(), &listed.name));
        }
        let (owner, clock) = (setup.owner(), Clock::default());
        Self { owner, setup, grammar, game, has_new_words: false, people, clock }
    }

    /// The post, and whether it went past the limits on brackets.
    pub fn post(
        &mut self,
        place: Place,
        message: Message,
        referee: &Referee,
    ) -> Result<(Post, bool), (Unheard, String)> {
        let roll = self.roll_after_name(&message).or(message.roll);
        let Message { stamp, voice, channel, text, emote, notation, .. } = message;
        let voice = self.with_owner_in_full(voice);
        let is_relayed = text.starts_with(RELAYED);
        // A line that nobody is known to have said must not move the clock, since the shortcut never reads its stamp.
        let mut clock = self.clock.clone();
        let at = clock.advance(stamp.as_ref());
        let is_fighting = |person: &Person| referee.fight_of(person).is_some();
        self.people.forget_some(is_fighting);
        let said = match roll.filter(|roll| !is_relayed && self.is_plausible(roll, &voice)) {
            Some(roll) => self.roll_line(roll, voice, text, at, &is_fighting)?,
            None => self.words(voice, text, at, referee)?,
        };
        self.clock = clock;
        let Said { author, speaker, text, roll, forgery } = said;
        let read = match notation.filter(|_| !self.has_new_words) {
            _ if roll.is_some() || is_relayed => Default::default(),
            Some(read) => read,
            None => notation::read_post(&text, &self.game.lexicon),
        };
        let is_fighter = || matches!(&author, Author::Person(person) if !referee.only_moderates(person));
        let mut read = if self.game.moderators_lexicon.is_none() || is_fighter() {
            read
        } else {
            self.as_moderators(&text).unwrap_or(read)
        };
        let is_prose = |tag: &Bracketed| {
            matches!(tag.tag, Tag::Garbled(word) if word.is_game_masters())
                && !referee.has_fight_moderated_by(&author)
        };
        read.prose |= read.tags.extract_if(.., |tag| is_prose(tag)).count() > 0;
        if read.tags.is_empty() && roll.is_none() && !is_relayed && referee.has_fight_moderated_by(&author) {
            read.tags = referee.tags_for_called(&author, &notation::called_dice(&text, &self.game.lexicon));
        }
        let emote = emote && !speaker.is_empty();
        let disowns = matches!(&author, Author::Person(person) if forgery.is_none() && referee.may_disown(person))
            && natural::disowns(&text);
        Ok((
            Post {
                place,
                at,
                stamp,
                channel,
                disowns,
                author,
                speaker,
                text,
                emote,
                tags: read.tags,
                roll,
                prose: read.prose,
                forgery,
                corrected: false,
                entered_for: None,
                table: None,
            },
            read.past_limit,
        ))
    }

    /// The tags as a moderator means them, where that differs from a fighter. `(as X)` speaks for a fighter.
    fn as_moderators(&self, text: &str) -> Option<notation::Notation> {
        let read = notation::read_post(text, self.game.moderators_lexicon.as_ref()?);
        read.tags.iter().all(|bracketed| !matches!(bracketed.tag, Tag::As(_))).then_some(read)
    }

    /// Whether the card could be added to the table.
    pub fn enlist(&mut self, boss: &Boss) -> bool {
        let game = self.setup.with_boss(&self.game.table, self.grammar.default_rules(), boss);
        game.map(|game| (self.game, self.has_new_words) = (Arc::new(game), true)).is_ok()
    }

    /// A move that the moderator entered beside the line at `place`.
    pub fn entered(&mut self, place: Place, text: &str, by: Option<&str>) -> Post {
        let text = self.grammar.tidy(text);
        let read =
            self.as_moderators(&text).unwrap_or_else(|| notation::read_post(&text, &self.game.lexicon));
        let speaker = compact_str::format_compact!("[entered by {}]", by.unwrap_or("the moderator"));
        let at = self.clock.advance(None);
        Post {
            place,
            at,
            stamp: None,
            channel: None,
            disowns: false,
            author: Author::Operator,
            speaker,
            text,
            emote: false,
            tags: read.tags,
            roll: None,
            prose: read.prose,
            forgery: None,
            corrected: true,
            entered_for: None,
            table: None,
        }
    }

    /// The message as if it had said `text`, which is its author's whether or not it repeats their name.
    pub fn amended(&self, message: Message, text: &str, original: Option<&Post>) -> Message {
        let text = self.grammar.tidy(text);
        let said = |voice, emote| Message {
            continues: message.continues,
            channel: message.channel.clone(),
            ..self.grammar.message(message.stamp, voice, &text, emote, &mut Speakers::default())
        };
        let mut as_given = said(message.voice.clone(), message.emote);
        // A wording that names nobody is for whoever the line was for.
        if let (Some(roll @ Roll { roller: Roller::Owner, .. }), Some(was), Voice::Bot(_)) =
            (&mut as_given.roll, &message.roll, &message.voice)
        {
            roll.roller = was.roller.clone();
        }
        let author = match message.roll.as_ref().map(|roll| &roll.roller) {
            _ if as_given
                .roll
                .as_ref()
                .is_some_and(|roll| roll.roller != Roller::Owner || message.roll.is_some()) =>
            {
                None
            }
            Some(Roller::Named { name, username }) => {
                Some(Speaker { username: username.clone(), ..Speaker::named(name) })
            }
            Some(Roller::Owner) => self.owner.as_deref().map(Speaker::named),
            // An attachment speaks under a part of its wearer's name, which in speech would be a new person.
            Some(Roller::Speaker) => original
                .and_then(Post::person)
                .map(|person| Speaker { username: person.username.clone(), ..Speaker::named(&person.name) }),
            _ if message.voice == Voice::Unsplit && !self.people.starts_with_known_name(&text) => {
                self.people.author_of(&message.text).map(|person| Speaker::named(&person.name))
            }
            _ => None,
        };
        author.map_or(as_given, |author| said(Voice::Named(author), true))
    }

    /// Whether a correction only accepts a result, and so leaves its line as it is.
    pub fn is_acceptance(&self, text: &str) -> bool {
        let read = notation::read_post(text, &self.game.lexicon);
        !read.prose && matches!(&read.tags[..], [Bracketed { tag: Tag::Moderator(Directive::Accept(_)), .. }])
    }

    /// Gives an amended post the die that its line held, unless it has one of its own.
    pub fn keep_die(&self, amended: &mut Post, original: Post) {
        let is_die = |bracketed: &Bracketed| matches!(bracketed.tag, Tag::Rolled(_) | Tag::NoRoll);
        if amended.roll.is_some()
            || amended.tags.iter().any(is_die)
            || has_digit(&amended.text)
            || original.forgery.is_some()
        {
            return;
        }
        let told = || {
            let face = natural::face_in(&original, &self.game.table.rules)?;
            Some(Bracketed { tag: Tag::Rolled(face), double: false, words: format!("rolled {face}").into() })
        };
        amended.tags.extend(original.tags.iter().find(|tag| is_die(tag)).cloned().or_else(told));
        amended.roll = original.roll;
    }

    /// In copied text, an attachment that speaks as its wearer begins its line with their name.
    fn roll_after_name(&self, message: &Message) -> Option<Roll> {
        if message.voice != Voice::Unsplit || message.roll.is_some() || !has_digit(&message.text) {
            return None;
        }
        let author = self.people.author_of(&message.text)?;
        let words = message.text.strip_prefix(author.name.as_str())?.trim_start();
        let voice = Voice::Named(Speaker::named(&author.name));
        let roll = self.grammar.read_roll(words, &voice, false, &mut Speakers::default())?;
        let roller = Roller::Named { name: author.name.clone(), username: None };
        (roll.roller == Roller::Speaker && !roll.typed).then_some(Roll { roller, ..roll })
    }

    pub fn is_roll_after_name(&self, message: &Message) -> bool {
        self.roll_after_name(message).is_some()
    }

    /// A game may show its owner's name cut short, though it names them in full.
    fn with_owner_in_full(&self, voice: Voice) -> Voice {
        match (voice, &self.owner) {
            (Voice::Named(speaker), Some(owner)) if abbreviates(&speaker.name, owner) => {
                Voice::Named(Speaker::named(owner))
            }
            (voice, _) => voice,
        }
    }

    /// Prose can fit a dice wording by chance: "I just rolled a 4" names no roller, nor does "Bob ducks and rolls 4".
    fn is_plausible(&self, roll: &Roll, voice: &Voice) -> bool {
        let Roller::Named { name, .. } = &roll.roller else { return true };
        match voice {
            Voice::Game | Voice::Bot(_) => true,
            Voice::Named(speaker) => {
                self.trust_in(speaker).is_some() || *name == speaker.name || self.people.knows(name)
            }
            Voice::Unsplit => {
                let ends_in_prose =
                    name.rsplit(' ').next().is_some_and(|word| word.starts_with(char::is_lowercase));
                self.people.has_name(name) || !(ends_in_prose && self.people.starts_with_known_name(name))
            }
        }
    }

    fn trust_in(&self, speaker: &Speaker) -> Option<Trust> {
        self.grammar.trust_in(speaker).or_else(|| self.setup.trust_in(speaker))
    }

    fn roll_line(
        &mut self,
        roll: Roll,
        voice: Voice,
        text: String,
        at: Moment,
        is_fighting: &dyn Fn(&Person) -> bool,
    ) -> Result<Said, (Unheard, String)> {
        let trust = if let Voice::Named(speaker) = &voice { self.trust_in(speaker) } else { None };
        let wearer = if let Some(Trust::Wearers(wearer)) = &trust { Some(wearer) } else { None };
        let (person, source, forgery) = match (&roll.roller, &voice) {
            (Roller::Speaker, Voice::Named(speaker)) => (
                self.identify(wearer.unwrap_or(speaker), at, is_fighting),
                if roll.typed { Source::Typed } else { Source::Game },
                None,
            ),
            (Roller::Named { name, username }, Voice::Named(speaker)) => {
                let roller = self.identify(
                    &Speaker { username: username.clone(), ..Speaker::named(name) },
                    at,
                    is_fighting,
                );
                if trust == Some(Trust::Anyones) {
                    (roller, Source::Game, None)
                } else if self.identify(wearer.unwrap_or(speaker), at, is_fighting).id == roller.id {
                    (roller, if wearer.is_some() { Source::Game } else { Source::Typed }, None)
                } else {
                    (roller, Source::Typed, Some(Forgery::Hearsay))
                }
            }
            (Roller::Named { name, username }, _) => {
                let name = self.owner.as_deref().filter(|owner| abbreviates(name, owner)).unwrap_or(name);
                self.people.settle_shared_name(name, is_fighting);
                let roller = Speaker { username: username.clone(), ..Speaker::named(name) };
                (self.people.speaker(&roller, at), Source::Game, None)
            }
            (Roller::Owner, _) => {
                let Some(owner) = self.owner.clone() else { return Err((Unheard::NoOwner, text)) };
                let forgery = (matches!(voice, Voice::Named(_)) && trust != Some(Trust::Anyones))
                    .then_some(Forgery::Hearsay);
                (self.identify(&Speaker::named(&owner), at, is_fighting), Source::Game, forgery)
            }
            (Roller::Speaker, _) => return Err((Unheard::NoAuthor, text)),
        };
        let speaker = match voice {
            Voice::Named(Speaker { name, .. }) | Voice::Bot(name) => name,
            Voice::Game | Voice::Unsplit => CompactString::default(),
        };
        Ok(Said { author: Author::Person(person), speaker, text, roll: Some((roll, source)), forgery })
    }

    /// The person behind a name on a roll line.
    fn identify(
        &mut self,
        speaker: &Speaker,
        at: Moment,
        is_fighting: &dyn Fn(&Person) -> bool,
    ) -> Arc<Person> {
        if speaker.username.is_some() || speaker.realm.is_some() {
            return self.people.speaker(speaker, at);
        }
        self.people.settle_shared_name(&speaker.name, is_fighting);
        self.people.roller(&speaker.name, at, is_fighting)
    }

    fn words(
        &mut self,
        voice: Voice,
        text: String,
        at: Moment,
        referee: &Referee,
    ) -> Result<Said, (Unheard, String)> {
        let said = |author, speaker, text, forgery| Ok(Said { author, speaker, text, roll: None, forgery });
        match voice {
            Voice::Game | Voice::Bot(_) => Err((Unheard::NoAuthor, text)),
            Voice::Named(speaker) => {
                said(Author::Person(self.people.speaker(&speaker, at)), speaker.name, text, None)
            }
            Voice::Unsplit => {
                let tags = if self.people.starts_with_known_name(&text) {
                    Vec::new()
                } else {
                    notation::read_post(&text, &self.game.lexicon).tags
                };
                if !tags.is_empty() {
                    self.expect_announced(&text, &tags, referee);
                }
                self.people.settle_shared_name_in(&text, |person| referee.fight_of(person).is_some());
                match self.people.split(&text, at) {
                    Some(emote) => {
                        let (name, words) = (emote.author.name.clone(), emote.text.to_owned());
                        said(Author::Person(emote.author), name, words, emote.rival.map(Forgery::CouldBe))
                    }
                    None if tags.iter().any(|tag| matches!(tag.tag, Tag::Fight(_))) => {
                        said(Author::Nobody, CompactString::default(), text, None)
                    }
                    None if tags.iter().any(|tag| !matches!(tag.tag, Tag::Garbled(_))) => {
                        Err((Unheard::NamelessTag, text))
                    }
                    None => Err((Unheard::NoAuthor, text)),
                }
            }
        }
    }

    /// Learns the name that an emote begins with, if a `(fight ...)` tag or a flag has announced it.
    fn expect_announced(&mut self, emote: &str, tags: &[notation::Bracketed], referee: &Referee) {
        let in_tags =
            tags.iter().flat_map(|tag| if let Tag::Fight(sides) = &tag.tag { &sides[..] } else { &[] });
        let listed =
            in_tags.chain(&self.game.table.roster).flat_map(|side| notation::split_list(side, |_| false));
        let seated = referee
            .fights()
            .iter()
            .flat_map(|fight| fight.entrants())
            .map(|(_, entrant)| entrant.name.as_str());
        let announced = listed.chain(seated).chain(self.setup.settings.moderators.iter().map(String::as_str));
        let begins =
            |name: &&str| emote.strip_prefix(*name).is_some_and(|rest| rest.starts_with([' ', '\'', ',']));
        if let Some(name) = announced.filter(begins).max_by_key(|name| name.len()) {
            self.people.expect(name);
        }
    }
}
