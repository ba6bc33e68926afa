//! Reading one log's lines, in order.

use std::sync::Arc;

use regex::CaptureLocations;

use super::file::{Kind, Unstamped};
use super::privacy::{addressed_words, is_bare_figure, seems_stamped};
use super::shape::Channels;
use super::sieve::Sieve;
use super::stamp::DateOrder;
use super::tidy::indent;
use super::{Grammar, LOST, Line, Message, PassedOver, Speakers, Stamp, Voice};
use crate::limits;
use crate::notation::{Roll, Roller};

pub(crate) struct Chat {
    grammar: Arc<Grammar>,
    channels: Channels,
    /// Kept for the [`Sieve`].
    other_channels: Vec<String>,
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
    /// Stamped, not indented, and with a date that can be read only one way.
    Record {
        read: Line,
        bytes: usize,
    },
    /// Known only to be no noise.
    Kept,
    /// Known to be noise, unless a known name begins at this byte.
    NoiseUnlessNamed(usize),
    Unread,
}

/// The record that a continuation line would belong to.
#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for every message")]
enum Above {
    PassedOver {
        why: PassedOver,
        is_stamped: bool,
    },
    /// The message has no text, since only its stamp, voice and channel are repeated.
    Message {
        message: Message,
        bytes: usize,
    },
}

/// One line, read on its own.
struct Record {
    read: Line,
    is_stamped: bool,
}

/// What becomes of a line that may be private, though all it holds is a figure: `Ann throws: 4`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BareFigures {
    Withhold,
    Read,
}

impl Chat {
    /// It reads `channels` in place of the grammar's.
    pub(crate) fn new(grammar: Arc<Grammar>, channels: Option<&[String]>) -> Self {
        Self::reading(Channels::new(&grammar, channels), grammar)
    }

    fn reading(channels: Channels, grammar: Arc<Grammar>) -> Self {
        Self {
            stamp_scratch: grammar.stamps.iter().map(|stamp| stamp.scratch()).collect(),
            shape_scratch: grammar.shapes.iter().map(|shape| shape.regex.capture_locations()).collect(),
            date_order: DateOrder::default(),
            speakers: Speakers::default(),
            above: Above::PassedOver { why: PassedOver::Unrecognised, is_stamped: false },
            margin: usize::MAX,
            other_channels: Vec::new(),
            channels,
            grammar,
        }
    }

    /// One for another thread. It has its own patterns, since threads that share one must queue for it.
    pub(crate) fn apart(&self) -> Self {
        Self::reading(self.channels.clone(), Arc::new(Grammar::clone(&self.grammar)))
    }

    /// Absent if every line has to be read.
    pub(crate) fn sieve(&mut self) -> Option<Sieve<'_>> {
        let Self { grammar, channels, shape_scratch: scratch, other_channels, .. } = self;
        Some(Sieve { shortcut: grammar.usable_shortcut()?, grammar, channels, scratch, other_channels })
    }

    /// For a chat that is [apart](Chat::apart), and reads nothing in order.
    pub(crate) fn preview(&mut self, line: &str) -> Preview {
        let line = self.grammar.plain_line(line);
        let line = line.trim_end_matches(LOST);
        let may_continue = |mark: &String| indent(line) > 0 || line.starts_with(mark.as_str());
        if line.trim().is_empty() || self.grammar.file.continuation.as_ref().is_some_and(may_continue) {
            return Preview::Unread;
        }
        let Record { read, is_stamped } =
            self.record(line.trim(), self.grammar.file.unstamped, BareFigures::Withhold);
        match std::mem::take(&mut self.date_order) {
            DateOrder::NotInQuestion if is_stamped => Preview::Record { read, bytes: line.len() },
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
                self.begin_record(&read, true, bytes);
                read
            }
            (Some(text), _) => self.read(text),
        }
    }

    fn too_long(&mut self) -> Line {
        self.above = Above::PassedOver { why: PassedOver::TooLong, is_stamped: false };
        Line::PassedOver(PassedOver::TooLong)
    }

    pub(crate) fn is_unsure_of_dates(&self) -> bool {
        self.date_order == DateOrder::Unsure
    }

    pub(crate) fn read(&mut self, line: &str) -> Line {
        let line = self.grammar.plain_line(line);
        let line = line.trim_end_matches(LOST);
        if let Above::Message { message, .. } = &mut self.above {
            message.continues += 1;
        }
        if line.trim().is_empty() {
            return Line::PassedOver(PassedOver::Blank);
        }
        self.margin = self.margin.min(indent(line));
        let indented = &line[self.margin..];
        if self.grammar.file.continuation.as_ref().is_some_and(|mark| indented.starts_with(mark.as_str())) {
            return self.continuation(line.trim());
        }
        let Record { read, is_stamped } =
            self.record(line.trim(), self.grammar.file.unstamped, BareFigures::Withhold);
        if !is_stamped && let Some(why) = self.hidden_with_the_line_above(&read, indented) {
            return Line::PassedOver(why);
        }
        self.begin_record(&read, is_stamped, line.len());
        read
    }

    /// Pasted text has no mark for a message's second line, so after a line that is not shown, one with no stamp
    /// is read only if it plainly stands alone.
    fn hidden_with_the_line_above(&self, read: &Line, line: &str) -> Option<PassedOver> {
        use PassedOver::{OtherChannel, Private, Withheld};
        let Above::PassedOver { why: Private | Withheld | OtherChannel, is_stamped } = self.above else {
            return None;
        };
        let message = match read {
            Line::Message(message) => message,
            Line::PassedOver(Private | Withheld | OtherChannel) if !is_stamped => return None,
            Line::PassedOver(why) => return Some(*why),
            Line::Owner(_) => return None,
        };
        let stands_alone = match &message.voice {
            _ if line.starts_with(' ') => false,
            Voice::Named(speaker) if is_stamped => {
                self.grammar.file.continuation.is_some()
                    && (speaker.username.is_some() || message.roll.is_some())
            }
            _ if is_stamped => false,
            Voice::Named(_) | Voice::Game | Voice::Bot(_) => true,
            Voice::Unsplit => {
                message.roll.is_some() || line.starts_with('*') || line.trim_end().ends_with([')', ']'])
            }
        };
        (!stands_alone).then_some(Withheld)
    }

    fn begin_record(&mut self, read: &Line, is_stamped: bool, bytes: usize) {
        self.above = match read {
            Line::Message(Message { stamp, voice, channel, is_public, emote, .. }) => {
                let message = Message {
                    stamp: *stamp,
                    voice: voice.clone(),
                    channel: channel.clone(),
                    is_public: *is_public,
                    emote: *emote,
                    text: String::new(),
                    continues: 0,
                    roll: None,
                    notation: None,
                };
                Above::Message { message, bytes }
            }
            Line::PassedOver(why) => Above::PassedOver { why: *why, is_stamped },
            Line::Owner(_) => Above::PassedOver { why: PassedOver::Noise, is_stamped },
        };
    }

    /// Reads a line that is given as an example of a roll. It may have been copied from the game's window, with no stamp.
    pub(crate) fn read_example(&mut self, line: &str) -> Line {
        let line = self.grammar.plain_line(line);
        self.record(line.trim(), Some(Unstamped::Read), BareFigures::Read).read
    }

    /// What a line that was passed over says, without its stamp and speaker. It must not be shown.
    pub(crate) fn unread_words(&mut self, line: &str) -> String {
        let line = self.grammar.plain_line(line);
        let (rest, _) = self.split_stamp(line.trim()).unwrap_or((&line, None));
        let text = self.grammar.fit(rest, &mut self.shape_scratch).map_or(rest, |fitted| fitted.text);
        self.grammar.without_markup(text).trim().to_owned()
    }

    fn continuation(&mut self, text: &str) -> Line {
        match &mut self.above {
            Above::PassedOver { why, .. } => Line::PassedOver(*why),
            Above::Message { bytes, .. } if *bytes + text.len() > limits::RECORD_BYTES => self.too_long(),
            Above::Message { message, bytes } => {
                *bytes += text.len() + 2;
                Line::Message(Message {
                    text: self.grammar.without_markup(text).into_owned(),
                    ..message.clone()
                })
            }
        }
    }

    /// What follows the stamp, and its time unless that is no real one.
    fn split_stamp<'a>(&mut self, line: &'a str) -> Option<(&'a str, Option<Stamp>)> {
        let line = line.trim_start_matches(LOST);
        let mut stamps = self.grammar.stamps.iter().zip(&mut self.stamp_scratch);
        let (end, stamp) =
            stamps.find_map(|(shape, scratch)| shape.read(line, scratch, &mut self.date_order))?;
        Some((&line[end..], stamp))
    }

    fn record(&mut self, line: &str, unstamped: Option<Unstamped>, figures: BareFigures) -> Record {
        let split = self.split_stamp(line);
        let read = match split {
            Some((rest, stamp)) => self.after_stamp(rest, stamp, figures),
            // Where a grammar has no stamps, its shapes take in whatever begins a line.
            None if !self.grammar.stamps.is_empty() && seems_stamped(line) => Err(PassedOver::Withheld),
            None if unstamped == Some(Unstamped::Noise) => Err(PassedOver::Unstamped),
            None => self.after_stamp(line, None, figures),
        };
        Record { read: read.unwrap_or_else(Line::PassedOver), is_stamped: split.is_some() }
    }

    fn after_stamp(
        &mut self,
        rest: &str,
        stamp: Option<Stamp>,
        figures: BareFigures,
    ) -> Result<Line, PassedOver> {
        let Self { grammar, channels, shape_scratch, speakers, .. } = self;
        let fitted = grammar.fit(rest, shape_scratch)?;
        let channel = channels.of(&fitted)?.cloned();
        let voice = match (fitted.kind, fitted.name) {
            (Kind::Owner, name) => return Ok(Line::Owner(grammar.speaker(name.unwrap_or_default()).name)),
            (Kind::Game, _) => Voice::Game,
            (_, Some(name)) => Voice::Named(speakers.named(name, grammar)),
            (_, None) if grammar.shortcut.as_ref().is_some_and(|shortcut| shortcut.is_noise(fitted.text)) => {
                return Err(PassedOver::Noise);
            }
            (_, None) => Voice::Unsplit,
        };
        let message = grammar.message(stamp, voice, fitted.text, fitted.kind == Kind::Emote, speakers);
        if let Some(words) = fitted.private_words(rest) {
            let is_roll = match &message.roll {
                // A wording's name can take in the start of a message: "Ann murmurs: Bob rolls 4".
                Some(Roll { roller: Roller::Named { name, .. }, .. }) => addressed_words(name).is_none(),
                roll => roll.is_some(),
            };
            if !(is_roll || is_bare_figure(words) && figures == BareFigures::Read) {
                return Err(PassedOver::Withheld);
            }
        }
        Ok(Line::Message(Message { channel, is_public: fitted.is_public, ..message }))
    }
}
