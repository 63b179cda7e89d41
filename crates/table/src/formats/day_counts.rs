//! Dates that have lost their format, and show as Excel's count of days: 46205 for 2026-07-02.

use std::ops::Range;

use jiff::SignedDuration;
use jiff::civil::{Date, Time, date};

use super::numbers::is_digits;

const SECONDS_A_DAY: f64 = 86_400.0;
/// From 1982 to 2064.
pub const RECENT: Range<f64> = 30_000.0..60_000.0;
/// From 1908 on. Smaller numbers are days of a month, or years.
pub const POSSIBLE: Range<f64> = 3000.0..END;
const END: f64 = 2_958_466.0;

/// Whether a cell is written as a day from 1927 to 2091 would be.
#[inline]
pub fn is_likely(cell: &str) -> bool {
    matches!(cell.as_bytes(), [b'1'..=b'6', _, _, _, _] | [b'1'..=b'6', _, _, _, _, b'.' | b',', ..])
        && cell.get(..5).is_some_and(is_digits)
        && (cell.len() == 5 || is_digits(&cell[6..]))
}

/// From March 1900 on, since Excel miscounts before that.
pub fn read(cell: &str) -> Option<(Date, Option<Time>)> {
    let days = cell.replace(',', ".").parse::<f64>().ok().filter(|days| (61.0..END).contains(days))?;
    let since = SignedDuration::from_secs((days * SECONDS_A_DAY).round() as i64);
    let moment = date(1899, 12, 30).at(0, 0, 0, 0).checked_add(since).ok()?;
    Some((moment.date(), Some(moment.time()).filter(|_| days.fract() != 0.0)))
}
