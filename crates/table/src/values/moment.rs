use std::cmp::Ordering;

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use crate::Cell;
use crate::formats::{DateOrder, dates};

/// A date that begins with its year or names its month, perhaps with a time and an offset.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub date: Date,
    pub time: Option<Time>,
    pub offset: Option<Offset>,
}

impl Moment {
    pub fn of(cell: &Cell) -> Option<Moment> {
        let Cell::Text(text) = cell else { return None };
        let text = text.trim();
        let typed = || dates::read(text, DateOrder::YearFirst).map(|(date, time)| Moment { date, time, offset: None });
        let (year, rest) = text.split_at_checked(4)?;
        if !year.bytes().all(|byte| byte.is_ascii_digit()) {
            let has_year = text
                .as_bytes()
                .windows(4)
                .any(|part| matches!(part, [b'1' | b'2', b'9' | b'0' | b'1', b'0'..=b'9', b'0'..=b'9']));
            return has_year.then(typed)?;
        }
        // A dot would make dates of version numbers.
        if !rest.starts_with(['-', '/', '年']) {
            return None;
        }
        match Pieces::parse(text) {
            Ok(iso) => Some(Moment { date: iso.date(), time: iso.time(), offset: iso.to_numeric_offset() }),
            Err(_) => typed(),
        }
    }

    /// What the clock showed.
    pub fn local(&self) -> DateTime {
        self.date.to_datetime(self.time.unwrap_or_default())
    }

    /// In nanoseconds. Without an offset it is taken to be in UTC.
    pub fn instant(&self) -> i128 {
        let since = self.local().duration_since(DateTime::default()).as_nanos();
        since - i128::from(self.offset.map_or(0, Offset::seconds)) * 1_000_000_000
    }

    /// Only as finely as `bound` is written, so that a date stands for the whole of its day.
    pub fn compare(&self, bound: &Moment) -> Ordering {
        match (bound.time, self.offset.and(bound.offset)) {
            (None, _) => self.date.cmp(&bound.date),
            (_, None) => self.local().cmp(&bound.local()),
            _ => self.instant().cmp(&bound.instant()),
        }
    }
}
