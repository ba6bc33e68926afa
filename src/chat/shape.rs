//! Taking the text after a stamp apart, by a grammar's line shapes.

use regex::CaptureLocations;

use super::file::Kind;
use super::shortcut::Shortcut;
use super::{Grammar, Message, PassedOver, Speakers, Stamp, Voice};

/// The parts of a line that is not passed over.
pub(super) struct Fitted<'a> {
    pub kind: Kind,
    pub name: Option<&'a str>,
    pub text: &'a str,
}

impl Grammar {
    /// A continuation line needs the line above to have been read.
    pub(super) fn usable_shortcut(&self) -> Option<&Shortcut> {
        self.shortcut.as_ref().filter(|_| self.file.continuation.is_none())
    }

    /// Takes what follows a stamp apart by the first shape that fits it.
    pub(super) fn fit<'a>(
        &self,
        rest: &'a str,
        scratch: &mut [CaptureLocations],
        channels: Option<&[String]>,
    ) -> Result<Fitted<'a>, PassedOver> {
        for (shape, found) in self.shapes.iter().zip(scratch) {
            let why = match shape.kind {
                Kind::Private => Some(PassedOver::Private),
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
            let usual = if shape.kind == Kind::Aside { &[][..] } else { &self.file.channels };
            let is_read = |channel: &str| {
                channels.unwrap_or(usual).iter().any(|read| read.eq_ignore_ascii_case(channel))
            };
            if part(shape.channel).is_some_and(|channel| !is_read(channel)) {
                return Err(PassedOver::OtherChannel);
            }
            let text = part(shape.text).unwrap_or(&rest[whole.end()..]);
            return Ok(Fitted { kind: shape.kind, name: part(shape.name), text });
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
        Message {
            roll: self.read_roll(words, &voice, emote, speakers),
            text: words.to_owned(),
            stamp,
            voice,
            emote,
            continues: 0,
            notation: None,
        }
    }
}

/// Where the first of `marks` that begins the text ends, if a word ends with it.
fn after(marks: &[impl AsRef<str>], text: &str) -> Option<usize> {
    let start = |mark: &str| text.get(..mark.len()).filter(|start| start.eq_ignore_ascii_case(mark));
    let end = marks.iter().find_map(|mark| start(mark.as_ref()))?.len();
    (!text[end..].starts_with(char::is_alphanumeric)).then_some(end)
}
