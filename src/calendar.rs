//! Dates and times with no zone. `chrono` is unmaintained, so this is the only place that names it.

pub(crate) use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};
