//! A line becomes a message, by a grammar file. Knows nothing of fights.

mod clock;
mod dice;
mod discord;
mod file;
mod grammar;
mod message;
mod objects;
mod pattern;
mod phrases;
mod privacy;
mod reading;
mod recognition;
mod registry;
mod shape;
mod shortcut;
mod sieve;
mod speakers;
mod stamp;
mod tidy;

pub(crate) use clock::Clock;
pub(crate) use discord::{Concern, Discord, Framer, Heard, Sent, Tie, is_request, may_be_compact};
pub(crate) use file::GrammarFile;
pub(crate) use grammar::Grammar;
pub(crate) use message::{Channel, Line, Message, Moment, PassedOver, Speaker, Stamp, Voice};
pub(crate) use objects::{Trust, WEARER};
pub(crate) use privacy::is_bare_figure;
pub(crate) use reading::{Chat, Preview};
pub(crate) use registry::Grammars;
pub(crate) use sieve::Sifted;
pub(crate) use speakers::Speakers;
pub(crate) use tidy::{LOST, has_digit, plain};
