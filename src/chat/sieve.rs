//! Telling that a line is sure to change nothing, so that it need not be read.

use regex::CaptureLocations;

use super::shape::Channels;
use super::shortcut::{Glance, Shortcut};
use super::{Grammar, PassedOver, Preview};

/// How many channels that are not read are remembered.
const OTHER_CHANNELS: usize = 16;

pub(crate) struct Sieve<'a> {
    pub(super) grammar: &'a Grammar,
    pub(super) shortcut: &'a Shortcut,
    pub(super) channels: &'a Channels,
    pub(super) scratch: &'a mut [CaptureLocations],
    /// Channels that are not read, as lines have been seen to name them, with the mark that ends each.
    pub(super) other_channels: &'a mut Vec<String>,
}

pub(crate) enum Sifted {
    Noise,
    /// Noise, unless a known name begins at this byte.
    NoiseUnlessNamed(usize),
    Kept,
}

impl Sieve<'_> {
    /// As far as can be told with no names known.
    #[inline(always)]
    pub(crate) fn sift(&mut self, line: &str) -> Sifted {
        match self.shortcut.glance(line, &self.grammar.wordings) {
            Glance::Noise => Sifted::Noise,
            Glance::Emote(emote) => Sifted::NoiseUnlessNamed(line.len() - emote.len()),
            Glance::Chat(chat, channel) if self.is_idle_chat(chat, channel) => Sifted::Noise,
            Glance::Chat(..) | Glance::Unsure => Sifted::Kept,
        }
    }

    /// Goes on from whatever is known of the line already.
    pub(crate) fn drops(&mut self, line: &str, preview: &Preview, is_named: impl Fn(&str) -> bool) -> bool {
        let sifted = match *preview {
            Preview::Unread => self.sift(line),
            Preview::NoiseUnlessNamed(from) => Sifted::NoiseUnlessNamed(from),
            Preview::Kept | Preview::Record { .. } => Sifted::Kept,
        };
        match sifted {
            Sifted::Noise => true,
            Sifted::NoiseUnlessNamed(from) => line
                .get(from..)
                .is_some_and(|emote| self.shortcut.is_unbracketed_noise(emote) || !is_named(emote)),
            Sifted::Kept => false,
        }
    }

    /// Whether it is in no channel that is read, and cannot be a move that was posted there by mistake.
    #[inline(never)]
    fn is_idle_chat(&mut self, chat: &str, channel: &str) -> bool {
        let may_hold_a_move = || {
            memchr::memchr2(b'(', b'[', channel.as_bytes()).is_some() || self.grammar.wordings.may_be_in(chat)
        };
        if self.channels.may_begin(channel) {
            return false;
        } else if self.other_channels.iter().any(|other| channel.starts_with(other.as_str())) {
            return !may_hold_a_move();
        }
        match self.grammar.fit(chat, self.scratch) {
            Ok(fitted) if self.channels.of(&fitted).is_err() => {
                let named = fitted.channel.filter(|name| channel.starts_with(name));
                let marked = named.and_then(|name| channel.get(..=name.len())).map(str::to_owned);
                self.other_channels.extend(marked.filter(|_| self.other_channels.len() < OTHER_CHANNELS));
                !may_hold_a_move()
            }
            Err(PassedOver::Private) => true,
            Err(PassedOver::Noise) => !chat.ends_with(')'),
            Ok(_) | Err(_) => false,
        }
    }
}
