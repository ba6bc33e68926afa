//! Choosing fights by when they opened, on the log's own clock.

use std::str::FromStr;

use crate::calendar::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, Timelike};
use crate::chat::Stamp;
use crate::referee::Fight;

/// A whole day, or one minute of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bound {
    date: NaiveDate,
    time: Option<NaiveTime>,
}

/// Both ends are included.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Period {
    pub since: Option<Bound>,
    pub until: Option<Bound>,
}

impl FromStr for Bound {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().replace('/', "-").replace('T', " ");
        let timed = ["%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S"]
            .iter()
            .find_map(|form| NaiveDateTime::parse_from_str(&text, form).ok())
            .map(|at| Self { date: at.date(), time: Some(at.time()) });
        let bound = timed.or_else(|| Some(Self { date: text.parse().ok()?, time: None }));
        bound
            .filter(|bound| bound.date.year() >= 1000)
            .ok_or("give a date as 2025-03-14, or with a time as \"2025-03-14 21:30\"")
    }
}

impl Bound {
    /// Whether `stamp` is before, within or after it. A stamp with no year is taken to be of this one.
    fn place(self, stamp: Stamp) -> Option<std::cmp::Ordering> {
        let day = |date: NaiveDate| (date.year(), date.month(), date.day());
        let undated = stamp.month_day.map(|(month, day)| (self.date.year(), month, day));
        let minute = |time: NaiveTime| time.num_seconds_from_midnight() / 60;
        let by_time = self.time.map(|time| minute(stamp.time).cmp(&minute(time)));
        Some(
            stamp
                .date
                .map(day)
                .or(undated)?
                .cmp(&day(self.date))
                .then(by_time.unwrap_or(std::cmp::Ordering::Equal)),
        )
    }
}

impl Period {
    pub(crate) fn is_bounded(self) -> bool {
        self.since.or(self.until).is_some()
    }

    /// Absent when that depends on a date that the fight's lines lack.
    pub(crate) fn holds(self, fight: &Fight) -> Option<bool> {
        let place = |bound: Bound| bound.place(opened(fight)?);
        let after = self.since.map_or(Some(true), |since| Some(place(since)?.is_ge()))?;
        Some(after && self.until.map_or(Some(true), |until| Some(place(until)?.is_le()))?)
    }
}

/// The first stamp among a fight's lines.
pub(crate) fn opened(fight: &Fight) -> Option<Stamp> {
    fight.lines.newest_first().filter_map(|post| post.stamp).last()
}
