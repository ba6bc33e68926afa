//! Answers to disputes, and the league table, as data. Knows nothing of how they are shown.
//!
//! Each takes [`Logs`](crate::input::Logs), which may be files or bytes in memory.

pub(crate) mod compare;
pub(crate) mod dice;
mod explain;
mod fight_date;
mod identity;
pub(crate) mod league;
mod likeness;
mod odds;
mod period;
mod register;
mod rerun;
mod second_roll;

mod thrown;
mod ticket;
mod times;

pub(crate) use explain::{Explanation, explain};
pub(crate) use odds::Odds;
pub(crate) use period::{Period, When, opened};
pub(crate) use rerun::Otherwise;
pub(crate) use second_roll::SecondRoll;
pub(crate) use ticket::{Incident, Incidents, Subject, Ticket, began};
pub(crate) use times::{Minute, Times, ToldTime};
