//! The time at the start of a line.

use regex::{CaptureLocations, Regex};

use super::Stamp;
use super::grammar::{AT_START, compile, group};
use crate::Error;
use crate::calendar::{NaiveDate, NaiveTime};
use crate::yaml::Document;

const GROUPS: [&str; 9] =
    ["year", "month", "day", "month_or_day", "day_or_month", "hour", "minute", "second", "half"];

#[derive(Debug, Clone)]
pub(super) struct StampShape {
    regex: Regex,
    /// The number of each of [`GROUPS`].
    groups: [Option<usize>; GROUPS.len()],
}

/// What a log has shown of the order of its days and months, where its format allows either.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum DateOrder {
    #[default]
    NotInQuestion,
    /// Read as month first.
    Unsure,
    MonthFirst,
    DayFirst,
}

impl StampShape {
    pub fn new(pattern: &str, document: &Document) -> Result<Self, Error> {
        let regex = compile(pattern, AT_START, document)?;
        if let Some(unknown) = regex.capture_names().flatten().find(|name| !GROUPS.contains(name)) {
            return Err(document.error_at(
                unknown,
                format!("a stamp has no part called `{unknown}`"),
                format!("use {}", GROUPS.join(", ")),
            ));
        }
        Ok(Self { groups: GROUPS.map(|name| group(&regex, name)), regex })
    }

    pub fn scratch(&self) -> CaptureLocations {
        self.regex.capture_locations()
    }

    /// The stamp's length, and its time unless that is no real one.
    pub fn read(
        &self,
        line: &str,
        scratch: &mut CaptureLocations,
        order: &mut DateOrder,
    ) -> Option<(usize, Option<Stamp>)> {
        let end = self.regex.captures_read(scratch, line)?.end();
        let part = |at: usize| scratch.get(self.groups[at]?).and_then(|(from, to)| line.get(from..to));
        let number = |at| part(at)?.parse::<u32>().ok();
        let (year, month, day, first, other) = (number(0), number(1), number(2), number(3), number(4));
        let (hour, minute, second) = (number(5), number(6), number(7));
        let month_day = month.zip(day).or_else(|| Some(order.month_and_day(first?, other?)));
        let hour = match part(GROUPS.len() - 1) {
            Some(half) => hour.map(|hour| hour % 12 + if half.starts_with(['p', 'P']) { 12 } else { 0 }),
            None => hour,
        };
        let time =
            hour.and_then(|hour| NaiveTime::from_hms_opt(hour, minute.unwrap_or(0), second.unwrap_or(0)));
        let date = year
            .zip(month_day)
            .and_then(|(year, (month, day))| NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day));
        Some((end, time.map(|time| Stamp { date, month_day: month_day.filter(|_| year.is_none()), time })))
    }
}

impl DateOrder {
    fn month_and_day(&mut self, first: u32, second: u32) -> (u32, u32) {
        *self = match *self {
            _ if first > 12 => Self::DayFirst,
            _ if second > 12 => Self::MonthFirst,
            Self::NotInQuestion if first != second => Self::Unsure,
            known => known,
        };
        if *self == Self::DayFirst { (second, first) } else { (first, second) }
    }
}
