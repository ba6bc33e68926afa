//! The log's own time, which only goes forward, whatever its stamps do.

use super::{Moment, Stamp};
use crate::calendar::{Datelike, NaiveDate, Timelike};

const DAY: i64 = 24 * 3600;

#[derive(Debug, Clone, Default)]
pub(crate) struct Clock {
    now: Moment,
    /// The latest stamp's second of the day.
    second: Option<i64>,
    /// The latest stamp's day, carried on through stamps that have none.
    day: Option<Day>,
}

#[derive(Debug, Clone, Copy)]
enum Day {
    Dated(i64),
    /// The day of a year that is not stated.
    OfYear(i64),
}

impl Clock {
    /// Moves on to a line's stamp. A step back, as when summer time ends, counts as no time.
    pub(crate) fn advance(&mut self, stamp: Option<&Stamp>) -> Moment {
        let Some(stamp) = stamp else { return self.now };
        let (second, day) = (i64::from(stamp.time.num_seconds_from_midnight()), Day::of(stamp));
        let within_day = self.second.map_or(0, |last| second - last);
        let days = match (self.day, day) {
            (Some(Day::Dated(last)), Some(Day::Dated(day))) => day - last,
            (Some(Day::OfYear(last)), Some(Day::OfYear(day))) if day - last < -1 => day - last + 365,
            (Some(Day::OfYear(last)), Some(Day::OfYear(day))) => day - last,
            _ if within_day < -DAY / 2 => 1,
            _ if within_day > DAY - 600 => -1,
            _ => 0,
        };
        let step = days * DAY + within_day;
        // Stamps with and without seconds mix, and taking each small step back would add up to minutes.
        if !(-59..0).contains(&step) {
            self.now.0 = self.now.0.saturating_add(step.try_into().unwrap_or(0));
            self.second = Some(second);
            self.day = day.or(self.day.map(|day| day.plus(days)));
        }
        self.now
    }
}

impl Day {
    fn of(stamp: &Stamp) -> Option<Self> {
        // In a year with no 29 February, so that it shares its number with the 1 March that follows.
        let of_year = |(month, day): (u32, u32)| {
            Some(i64::from(NaiveDate::from_ymd_opt(2001, month, 1)?.ordinal()) + i64::from(day))
        };
        stamp
            .date
            .map(|date| Self::Dated(date.num_days_from_ce().into()))
            .or_else(|| stamp.month_day.and_then(of_year).map(Self::OfYear))
    }

    fn plus(self, days: i64) -> Self {
        match self {
            Self::Dated(day) => Self::Dated(day + days),
            Self::OfYear(day) => Self::OfYear(day + days),
        }
    }
}
