//! Reading one log's lines, in order.

use std::sync::Arc;

use regex::CaptureLocations;
use rustc_hash::FxHashMap;

use super::file::{Kind, Unstamped};
use super::shortcut::{Glance, Shortcut};
use super::stamp::DateOrder;
use super::tidy::indent;
use super::{Grammar, LOST, Line, Message, PassedOver, Speaker, Stamp, Voice, plain};
use crate::limits;

pub(crate) struct Chat {
    grammar: Arc<Grammar>,
    /// The channels to read, in place of the grammar's.
    channels: Option<Vec<String>>,
    stamp_scratch: Vec<CaptureLocations>,
    shape_scratch: Vec<CaptureLocations>,
    date_order: DateOrder,
    /// Names already taken apart, by how the log shows them.
    speakers: FxHashMap<String, Speaker>,
    above: Above,
    /// The least that any line has been indented, since a forum or an editor may indent a whole log.
    margin: usize,
}

/// The record that a continuation line would belong to.
enum Above {
    PassedOver(PassedOver),
    Message { stamp: Option<Stamp>, voice: Voice, emote: bool, lines: u64, bytes: usize },
}

impl Chat {
    pub(crate) fn new(grammar: Arc<Grammar>, channels: Option<Vec<String>>) -> Self {
        Self {
            stamp_scratch: grammar.stamps.iter().map(|stamp| stamp.scratch()).collect(),
            shape_scratch: grammar.shapes.iter().map(|shape| shape.regex.capture_locations()).collect(),
            date_order: DateOrder::default(),
            speakers: FxHashMap::default(),
            above: Above::PassedOver(PassedOver::Unrecognised),
            margin: usize::MAX,
            channels,
            grammar,
        }
    }

    /// Whether the line is sure to change nothing, so that it need not be read.
    #[inline]
    pub(crate) fn can_skip(&mut self, line: &str, begins_with_name: impl Fn(&str) -> bool) -> bool {
        let Some(shortcut) = self.grammar.usable_shortcut() else { return false };
        match shortcut.glance(line, &self.grammar.wordings, begins_with_name) {
            Glance::Noise => true,
            Glance::Plain(rest) => {
                self.grammar.fit(rest, &mut self.shape_scratch, self.channels.as_deref()).is_err()
            }
            Glance::Unsure => false,
        }
    }

    pub(crate) fn has_shortcut(&self) -> bool {
        self.grammar.usable_shortcut().is_some()
    }

    /// Absent text is a line that was past the limit.
    pub(crate) fn read_any(&mut self, text: Option<&str>) -> Line {
        match text {
            Some(text) => self.read(text),
            None => self.too_long(),
        }
    }

    fn too_long(&mut self) -> Line {
        self.above = Above::PassedOver(PassedOver::TooLong);
        Line::PassedOver(PassedOver::TooLong)
    }

    pub(crate) fn is_unsure_of_dates(&self) -> bool {
        self.date_order == DateOrder::Unsure
    }

    pub(crate) fn read(&mut self, line: &str) -> Line {
        let line = plain(line);
        let line = line.trim_end_matches(LOST);
        if let Above::Message { lines, .. } = &mut self.above {
            *lines += 1;
        }
        if line.trim().is_empty() {
            return Line::PassedOver(PassedOver::Blank);
        }
        let Some(mark) = &self.grammar.file.continuation else {
            return self.record(line.trim(), self.grammar.file.unstamped);
        };
        self.margin = self.margin.min(indent(line));
        if line[self.margin..].starts_with(mark.as_str()) {
            return self.continuation(line.trim());
        }
        let read = self.record(line.trim(), self.grammar.file.unstamped);
        self.above = match &read {
            Line::Message(message) => Above::Message {
                stamp: message.stamp,
                voice: message.voice.clone(),
                emote: message.emote,
                lines: 0,
                bytes: line.len(),
            },
            Line::PassedOver(why) => Above::PassedOver(*why),
            Line::Owner(_) => Above::PassedOver(PassedOver::Noise),
        };
        read
    }

    /// Reads a line on its own, which may have been copied from the game's window with no stamp.
    pub(crate) fn read_pasted(&mut self, line: &str) -> Line {
        self.record(&plain(line), Some(Unstamped::Read))
    }

    fn continuation(&mut self, text: &str) -> Line {
        match &mut self.above {
            Above::PassedOver(why) => Line::PassedOver(*why),
            Above::Message { bytes, .. } if *bytes + text.len() > limits::RECORD_BYTES => self.too_long(),
            Above::Message { stamp, voice, emote, lines, bytes } => {
                *bytes += text.len() + 2;
                let text = self.grammar.without_markup(text).into_owned();
                Line::Message(Message {
                    stamp: *stamp,
                    voice: voice.clone(),
                    text,
                    emote: *emote,
                    continues: *lines,
                    roll: None,
                })
            }
        }
    }

    fn record(&mut self, line: &str, unstamped: Option<Unstamped>) -> Line {
        let Self { grammar, channels, stamp_scratch, shape_scratch, date_order, speakers, .. } = self;
        let mut stamps = grammar.stamps.iter().zip(stamp_scratch);
        let stamped = line.trim_start_matches(LOST);
        let (rest, stamp) = match stamps.find_map(|(shape, scratch)| shape.read(stamped, scratch, date_order))
        {
            Some((end, stamp)) => (&stamped[end..], stamp),
            None if unstamped == Some(Unstamped::Noise) => {
                return Line::PassedOver(PassedOver::Noise);
            }
            None => (line, None),
        };
        let Fitted { kind, name, text } = match grammar.fit(rest, shape_scratch, channels.as_deref()) {
            Ok(fitted) => fitted,
            Err(why) => return Line::PassedOver(why),
        };
        let voice = match (kind, name) {
            (Kind::Owner, name) => return Line::Owner(grammar.speaker(name.unwrap_or_default()).name),
            (Kind::Game, _) => Voice::Game,
            (_, Some(name)) => Voice::Named(remembered(speakers, name, grammar)),
            (_, None) if grammar.shortcut.as_ref().is_some_and(|shortcut| shortcut.is_noise(text)) => {
                return Line::PassedOver(PassedOver::Noise);
            }
            (_, None) => Voice::Unsplit,
        };
        Line::Message(grammar.message(stamp, voice, text, kind == Kind::Emote))
    }
}

fn remembered(speakers: &mut FxHashMap<String, Speaker>, shown: &str, grammar: &Grammar) -> Speaker {
    if let Some(speaker) = speakers.get(shown) {
        return speaker.clone();
    }
    if speakers.len() >= limits::PEOPLE {
        speakers.clear();
    }
    let speaker = grammar.speaker(shown);
    // A real name is short, and only those are worth the room.
    speakers.extend((shown.len() < 200).then(|| (shown.to_owned(), speaker.clone())));
    speaker
}

/// The parts of a line that is not passed over.
struct Fitted<'a> {
    kind: Kind,
    name: Option<&'a str>,
    text: &'a str,
}

impl Grammar {
    /// A continuation line needs the line above to have been read.
    fn usable_shortcut(&self) -> Option<&Shortcut> {
        self.shortcut.as_ref().filter(|_| self.file.continuation.is_none())
    }

    /// Takes what follows a stamp apart by the first shape that fits it.
    fn fit<'a>(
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
    pub(crate) fn message(&self, stamp: Option<Stamp>, voice: Voice, text: &str, emote: bool) -> Message {
        let text = self.without_markup(text);
        let after = |marks: &[String], text: &'_ str| {
            let marked = marks
                .iter()
                .find_map(|mark| text.get(..mark.len()).filter(|start| start.eq_ignore_ascii_case(mark)));
            marked.map(str::len).filter(|&end| !text[end..].starts_with(char::is_alphanumeric))
        };
        let mut words = text.trim();
        words = words[after(&self.file.lead_ins, words).unwrap_or(0)..].trim_start();
        let mark = match &voice {
            Voice::Named(speaker) if emote => after(std::slice::from_ref(&speaker.name), words),
            _ => after(&self.file.emote_marks, words),
        };
        let (words, emote) = (words[mark.unwrap_or(0)..].trim_start(), emote || mark.is_some());
        Message {
            roll: self.read_roll(words, &voice, emote),
            text: words.to_owned(),
            stamp,
            voice,
            emote,
            continues: 0,
        }
    }
}
