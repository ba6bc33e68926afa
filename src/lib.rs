//! A referee for roleplay dice fights in game chat logs.

mod chat;

mod error;
mod limits;

mod notation;

mod place;

mod source;

pub use error::Error;
