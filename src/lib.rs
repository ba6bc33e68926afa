//! A referee for roleplay dice fights in game chat logs.

mod chat;

mod error;
mod limits;

mod notation;

mod place;

mod source;

mod yaml;

pub use error::Error;
