//! What a run could not read or apply.

use std::sync::Arc;

use super::characters::Untied;
use super::choices::ReadAs;
use crate::Error;
use crate::chat::Speaker;
use crate::corrections::{Correction, Stale};
use crate::limits;
use crate::notation::Tag;
use crate::place::{LogFile, Place};
use crate::referee::Post;
use crate::remedy::Remedy;
use crate::rules::Dice;

/// How many examples of one kind are kept.
const EXAMPLES: usize = 8;

/// Lines of one kind: how many, and the first few.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tally {
    pub count: u64,
    pub first: Vec<(Place, String)>,
}

impl Tally {
    pub(super) fn add(&mut self, place: &Place, text: &str) {
        self.count += 1;
        if self.first.len() < EXAMPLES {
            self.first.push((place.clone(), text.chars().take(300).collect()));
        }
    }

    fn absorb(&mut self, other: &Self) {
        self.count += other.count;
        self.first.extend(other.first.iter().take(EXAMPLES.saturating_sub(self.first.len())).cloned());
    }
}

/// A correction that was applied.
#[derive(Debug, Clone)]
pub(crate) struct Applied {
    pub correction: Arc<Correction>,
    pub place: Place,
    /// What the line said, if it was voided or amended and is not private.
    pub struck: Option<String>,
}

#[derive(Debug, Clone)]
pub(super) struct Roller {
    pub name: String,
    pub range: Option<Dice>,
    pub rolls: u64,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Summary {
    pub lines: u64,
    pub posts: u64,
    pub read_as: ReadAs,
    /// Whether there is a private message among the first lines.
    pub has_private: bool,
    /// The files that seem to be private conversations.
    pub conversations: Vec<String>,
    /// Lines that may be private messages.
    pub withheld: Tally,
    /// Lines in a fight's stretch that hold a tag or look like a roll, and were not read.
    pub lost: Tally,
    /// Moves under a name that people from several realms share. Each has that name.
    pub namesakes: Tally,
    pub too_long: Tally,
    pub too_many_brackets: Tally,
    /// Lines that look like rolls in a wording that the grammar lacks, each whole, as `teach` takes one.
    /// One from a guild or a party has no text.
    pub unknown_rolls: Tally,
    /// Emotes with a tag in them, by nobody known.
    pub nameless_tags: Tally,
    /// Emotes during an event whose author became known only afterwards.
    pub early_emotes: Tally,
    pub ownerless_rolls: Tally,
    /// Rolls announced for people in no fight, by a speaker who is no known dice object. Each has that speaker's name.
    pub hearsay: Tally,
    /// Speakers whose rolls for others did not count, each with the first whom they rolled for.
    pub announcers: Vec<(Speaker, String)>,
    /// Messages in a dice bot's wording that are from no dice bot. Each has its author's name.
    pub imitations: Tally,
    /// A bot's rolls that name nobody, and answer a message that is not in the log.
    pub unclaimed_rolls: Tally,
    /// Posts that open an event, under rules that are played in turns.
    pub unplayable_events: Tally,
    pub untied: Vec<Untied>,
    /// Lines in which a byte was not in the expected encoding.
    pub misencoded: Tally,
    pub overfull: u64,
    pub day_and_month_unsure: bool,
    /// About rules that can never apply.
    pub rule_warnings: Vec<String>,
    pub applied: Vec<Applied>,
    pub stale: Vec<Stale>,
    pub(super) rollers: Vec<Roller>,
    pub(super) first_action: Option<Place>,
}

impl Summary {
    /// Adds what another stream came to.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.lines += other.lines;
        self.posts += other.posts;
        self.read_as.clone_from(&other.read_as);
        self.rule_warnings.clone_from(&other.rule_warnings);
        self.has_private |= other.has_private;
        self.overfull += other.overfull;
        self.day_and_month_unsure |= other.day_and_month_unsure;
        self.conversations.extend_from_slice(&other.conversations);
        self.withheld.absorb(&other.withheld);
        self.lost.absorb(&other.lost);
        self.namesakes.absorb(&other.namesakes);
        self.too_long.absorb(&other.too_long);
        self.too_many_brackets.absorb(&other.too_many_brackets);
        self.unknown_rolls.absorb(&other.unknown_rolls);
        self.nameless_tags.absorb(&other.nameless_tags);
        self.early_emotes.absorb(&other.early_emotes);
        self.ownerless_rolls.absorb(&other.ownerless_rolls);
        self.hearsay.absorb(&other.hearsay);
        other.announcers.iter().for_each(|(speaker, roller)| self.note_announcer(speaker.clone(), roller));
        self.imitations.absorb(&other.imitations);
        self.unclaimed_rolls.absorb(&other.unclaimed_rolls);
        self.unplayable_events.absorb(&other.unplayable_events);
        self.ask(other.untied.iter().cloned());
        self.misencoded.absorb(&other.misencoded);
        self.applied.extend_from_slice(&other.applied);
        self.stale.extend_from_slice(&other.stale);
        self.rollers.extend(other.rollers.iter().take(EXAMPLES.saturating_sub(self.rollers.len())).cloned());
        self.first_action = self.first_action.take().or_else(|| other.first_action.clone());
    }

    pub(super) fn note_announcer(&mut self, speaker: Speaker, roller: &str) {
        if self.announcers.len() < EXAMPLES && self.announcers.iter().all(|(known, _)| *known != speaker) {
            self.announcers.push((speaker, roller.to_owned()));
        }
    }

    /// Each character is asked about once.
    pub(super) fn ask(&mut self, questions: impl IntoIterator<Item = Untied>) {
        for question in questions {
            if self.untied.len() < limits::FIGHTERS
                && self.untied.iter().all(|asked| asked.character != question.character)
            {
                self.untied.push(question);
            }
        }
    }

    /// Refuses a log that has gone past the limits on fights too often by this line.
    #[inline]
    pub(super) fn check_room(&self, file: &LogFile, line: u64) -> Result<(), Error> {
        if self.overfull > limits::OVERFLOWS { Err(overcrowded(file, line)) } else { Ok(()) }
    }

    pub(super) fn hear(&mut self, post: &Post, wants_hints: bool) {
        self.posts += 1;
        let Some(person) = post.person().filter(|_| wants_hints && post.forgery.is_none()) else { return };
        let typed = post.tags.iter().any(|tag| matches!(tag.tag, Tag::Rolled(_)));
        if let Some(range) = post.roll.as_ref().map(|(roll, _)| roll.throw.range).or(typed.then_some(None)) {
            match self.rollers.iter().position(|roller| roller.name == person.name && roller.range == range) {
                Some(at) => self.rollers[at].rolls += 1,
                None if self.rollers.len() < EXAMPLES => {
                    self.rollers.push(Roller { name: person.name.to_string(), range, rolls: 1 })
                }
                None => {}
            }
        }
        if post.tags.iter().any(|tag| matches!(tag.tag, Tag::Act(..))) {
            self.first_action.get_or_insert_with(|| post.place.clone());
        }
    }
}

#[cold]
fn overcrowded(file: &LogFile, line: u64) -> Error {
    let (name, times, room) = (&file.name, limits::OVERFLOWS, room());
    Error::new(format!("By line {line}, {name} has gone past {room} over {times} times."))
        .fix("Audit the log in parts.")
        .fix(Remedy::NameFighters)
}

/// The limits that [`Summary::overfull`] counts against.
pub(super) fn room() -> String {
    let (each, fights, all) = (limits::FIGHTERS, limits::OPEN_FIGHTS, limits::FIGHTERS_AT_ONCE);
    format!("the limit of {each} fighters in a fight, or of {fights} fights or {all} fighters at once")
}

/// What is said of a file that seems to be a private conversation, before anything of it is shown.
pub(crate) fn conversation_notice(name: &str) -> String {
    format!(
        "{name} seems to be a private conversation, and not the log of nearby chat. Share nothing from it unless those in it agree."
    )
}
