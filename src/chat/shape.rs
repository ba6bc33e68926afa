//! Taking the text after a stamp apart, by a grammar's line shapes.

use std::sync::Arc;

use regex::CaptureLocations;

use super::file::{Kind, Unstamped};
use super::privacy;
use super::shortcut::Shortcut;
use super::{Channel, Grammar, Message, PassedOver, Speakers, Stamp, Voice};

/// The parts of a line that is not passed over.
pub(super) struct Fitted<'a> {
    pub kind: Kind,
    pub name: Option<&'a str>,
    pub text: &'a str,
    pub channel: Option<&'a str>,
    pub is_public: bool,
}

/// The channels that fights are read from.
#[derive(Clone)]
pub(super) struct Channels {
    /// Each under its name in the log.
    read: Vec<(String, Arc<Channel>)>,
    /// Whether the user chose them, and so may mean one that players have named.
    are_chosen: bool,
}

impl Channels {
    pub fn new(grammar: &Grammar, chosen: Option<&[String]>) -> Self {
        let file = &grammar.file;
        let channel = |logged: &String| {
            let name = file.channel_names.iter().find(|(code, _)| code.eq_ignore_ascii_case(logged));
            let is_open = file.open_channels.iter().any(|open| open.eq_ignore_ascii_case(logged));
            (
                logged.clone(),
                Arc::new(Channel { name: name.map_or(logged, |(_, name)| name).clone(), is_open }),
            )
        };
        Self {
            read: chosen.unwrap_or(&file.channels).iter().map(channel).collect(),
            are_chosen: chosen.is_some(),
        }
    }

    /// Whether the text begins with the name of one that is read.
    pub fn may_begin(&self, text: &str) -> bool {
        self.read
            .iter()
            .any(|(read, _)| text.get(..read.len()).is_some_and(|start| start.eq_ignore_ascii_case(read)))
    }

    /// The line's channel, if it names one.
    pub fn of(&self, line: &Fitted<'_>) -> Result<Option<&Arc<Channel>>, PassedOver> {
        let Some(logged) = line.channel else { return Ok(None) };
        let found = self.read.iter().find(|(read, _)| read.eq_ignore_ascii_case(logged));
        let found = found.filter(|_| self.are_chosen || line.kind != Kind::Aside);
        found.map(|(_, channel)| Some(channel)).ok_or(PassedOver::OtherChannel)
    }
}

impl<'a> Fitted<'a> {
    /// If the line may be a private message: the words that would be its text. `whole` is all that follows the stamp.
    pub fn private_words(&self, whole: &'a str) -> Option<&'a str> {
        match (self.kind, self.name) {
            _ if self.is_public => None,
            (Kind::Emote, None) => privacy::addressed_words(self.text),
            (Kind::Emote, Some(_)) => privacy::addressed_words(whole),
            (_, name) => name.is_some_and(privacy::is_more_than_a_name).then_some(self.text),
        }
    }
}

impl Grammar {
    pub(crate) fn has_shortcut(&self) -> bool {
        self.usable_shortcut().is_some()
    }

    /// Absent if a line can continue the one above, which then has to have been read.
    pub(super) fn usable_shortcut(&self) -> Option<&Shortcut> {
        self.shortcut
            .as_ref()
            .filter(|_| self.file.continuation.is_none() && self.file.unstamped == Some(Unstamped::Noise))
    }

    /// Takes what follows a stamp apart by the first shape that fits it.
    pub(super) fn fit<'a>(
        &self,
        rest: &'a str,
        scratch: &mut [CaptureLocations],
    ) -> Result<Fitted<'a>, PassedOver> {
        for (shape, found) in self.shapes.iter().zip(scratch) {
            let why = match shape.kind {
                Kind::Private => Some(PassedOver::Private),
                Kind::Withheld => Some(PassedOver::Withheld),
                Kind::Noise => Some(PassedOver::Noise),
                _ => None,
            };
            match why {
                Some(why) if shape.regex.is_match(rest) => return Err(why),
                Some(_) => continue,
                None => {}
            }
            let Some(whole) = shape.regex.captures_read(found, rest) else { continue };
            let part = |group: Option<usize>| found.get(group?).and_then(|(from, to)| rest.get(from..to));
            let text = part(shape.text).unwrap_or(&rest[whole.end()..]);
            return Ok(Fitted {
                kind: shape.kind,
                name: part(shape.name),
                text,
                channel: part(shape.channel),
                is_public: shape.is_public,
            });
        }
        Err(PassedOver::Unrecognised)
    }

    /// The message that `voice` makes by saying `text`, markup and all.
    pub(crate) fn message(
        &self,
        stamp: Option<Stamp>,
        voice: Voice,
        text: &str,
        emote: bool,
        speakers: &mut Speakers,
    ) -> Message {
        let text = self.without_markup(text);
        let mut words = text.trim();
        words = words[after(&self.file.lead_ins, words).unwrap_or(0)..].trim_start();
        let mark = match &voice {
            Voice::Named(speaker) if emote => after(&[&speaker.name], words),
            _ => after(&self.file.emote_marks, words),
        };
        let (words, emote) = (words[mark.unwrap_or(0)..].trim_start(), emote || mark.is_some());
        let roll = self.read_roll(words, &voice, emote, speakers);
        Message { roll, emote, ..Message::new(stamp, voice, words.to_owned()) }
    }
}

/// Where the first of `marks` that begins the text ends, if a word ends with it.
fn after(marks: &[impl AsRef<str>], text: &str) -> Option<usize> {
    let start = |mark: &str| text.get(..mark.len()).filter(|start| start.eq_ignore_ascii_case(mark));
    let end = marks.iter().find_map(|mark| start(mark.as_ref()))?.len();
    (!text[end..].starts_with(char::is_alphanumeric)).then_some(end)
}
