//! A line becomes a message, by a grammar file. Knows nothing of fights.

mod message;

pub(crate) use message::{Line, Message, Moment, PassedOver, Speaker, Stamp, Voice};
