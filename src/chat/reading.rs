//! Reading one log's lines, in order.

use std::sync::Arc;

use regex::CaptureLocations;

use super::file::{Kind, Unstamped};
use super::shape::Fitted;
use super::shortcut::Glance;
use super::stamp::DateOrder;
use super::tidy::indent;
use super::{Grammar, LOST, Line, Message, PassedOver, Speakers, Stamp, Voice, plain};
use crate::limits;

pub(crate) struct Chat {
    grammar: Arc<Grammar>,
    /// The channels to read, in place of the grammar's.
    channels: Option<Vec<String>>,
    stamp_scratch: Vec<CaptureLocations>,
    shape_scratch: Vec<CaptureLocations>,
    date_order: DateOrder,
    speakers: Speakers,
    above: Above,
    /// The least that any line has been indented, since a forum or an editor may indent a whole log.
    margin: usize,
}

/// What could be made of a line without those above it, as on another thread.
#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for every message")]
pub(crate) enum Preview {
    Noise,
    /// Noise, unless a known name begins at this byte.
    NoiseUnlessNamed(usize),
    /// Not indented, and with a date that can be read only one way.
    Record {
        read: Line,
        bytes: usize,
    },
    Unread,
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
            speakers: Speakers::default(),
            above: Above::PassedOver(PassedOver::Unrecognised),
            margin: usize::MAX,
            channels,
            grammar,
        }
    }

    /// One for another thread. It has its own patterns, since threads that share one must queue for it.
    pub(crate) fn apart(&self) -> Self {
        Self::new(Arc::new(Grammar::clone(&self.grammar)), self.channels.clone())
    }

    /// Whether the line is sure to change nothing, so that it need not be read.
    #[inline]
    pub(crate) fn can_skip(
        &mut self,
        line: &str,
        preview: &Preview,
        begins_with_name: impl Fn(&str) -> bool,
    ) -> bool {
        match *preview {
            Preview::Noise => true,
            Preview::NoiseUnlessNamed(from) if !begins_with_name(&line[from..]) => true,
            Preview::Record { .. } => false,
            _ => self.is_noise(line, begins_with_name),
        }
    }

    #[inline]
    fn is_noise(&mut self, line: &str, begins_with_name: impl FnMut(&str) -> bool) -> bool {
        let Some(shortcut) = self.grammar.usable_shortcut() else { return false };
        match shortcut.glance(line, &self.grammar.wordings, begins_with_name) {
            Glance::Noise => true,
            Glance::Plain(rest) => {
                self.grammar.fit(rest, &mut self.shape_scratch, self.channels.as_deref()).is_err()
            }
            Glance::Unsure => false,
        }
    }

    /// For a chat that is [apart](Chat::apart), and reads nothing in order.
    #[inline]
    pub(crate) fn preview(&mut self, line: &str) -> Preview {
        let mut name_at = None;
        let is_named = |emote: &str| {
            name_at = Some(line.len() - emote.len());
            false
        };
        if self.is_noise(line, is_named) {
            name_at.map_or(Preview::Noise, Preview::NoiseUnlessNamed)
        } else {
            self.preview_record(line)
        }
    }

    fn preview_record(&mut self, line: &str) -> Preview {
        let line = plain(line);
        let line = line.trim_end_matches(LOST);
        let may_continue = |mark: &String| indent(line) > 0 || line.starts_with(mark.as_str());
        if line.trim().is_empty() || self.grammar.file.continuation.as_ref().is_some_and(may_continue) {
            return Preview::Unread;
        }
        let read = self.record(line.trim(), self.grammar.file.unstamped);
        match std::mem::take(&mut self.date_order) {
            DateOrder::NotInQuestion => Preview::Record { read, bytes: line.len() },
            _ => Preview::Unread,
        }
    }

    /// Absent text is a line that was past the limit.
    #[inline]
    pub(crate) fn read_any(&mut self, text: Option<&str>, preview: Preview) -> Line {
        match (text, preview) {
            (None, _) => self.too_long(),
            (_, Preview::Record { read, bytes }) => {
                self.margin = 0;
                self.begin_record(&read, bytes);
                read
            }
            (Some(text), _) => self.read(text),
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
        self.begin_record(&read, line.len());
        read
    }

    fn begin_record(&mut self, read: &Line, bytes: usize) {
        self.above = match read {
            Line::Message(message) => Above::Message {
                stamp: message.stamp,
                voice: message.voice.clone(),
                emote: message.emote,
                lines: 0,
                bytes,
            },
            Line::PassedOver(why) => Above::PassedOver(*why),
            Line::Owner(_) => Above::PassedOver(PassedOver::Noise),
        };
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
                    notation: None,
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
            (_, Some(name)) => Voice::Named(speakers.named(name, grammar)),
            (_, None) if grammar.shortcut.as_ref().is_some_and(|shortcut| shortcut.is_noise(text)) => {
                return Line::PassedOver(PassedOver::Noise);
            }
            (_, None) => Voice::Unsplit,
        };
        Line::Message(grammar.message(stamp, voice, text, kind == Kind::Emote, speakers))
    }
}
