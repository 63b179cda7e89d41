//! Dates that have lost their format, and show as Excel's count of days: 46205 for 2026-07-02.

use jiff::SignedDuration;
use jiff::civil::{Date, Time, date};

use super::numbers::is_digits;

const SECONDS_A_DAY: f64 = 86_400.0;
const TIME_WORDS: [&str; 14] = [
    "date",
    "time",
    "datetime",
    "timestamp",
    "day",
    "due",
    "deadline",
    "start",
    "started",
    "end",
    "ended",
    "created",
    "updated",
    "birthday",
];

/// What a column's name says of its cells.
pub enum Naming {
    Dates,
    /// `运行时间` or `Sales to date` may as well be amounts.
    Doubtful,
    Other,
}

impl Naming {
    pub fn of(name: &str) -> Naming {
        let spaced = name.replace("Date", "_date").replace("Time", "_time").to_lowercase();
        let words = Vec::from_iter(spaced.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()));
        let is_date = matches!(*words, [.., "date"] | ["date", "of", ..]) && !words.contains(&"to");
        if is_date || name.ends_with("日期") {
            Naming::Dates
        } else if ["日期", "时间"].iter().any(|word| name.contains(word))
            || name.ends_with('日')
            || words.iter().any(|word| TIME_WORDS.contains(word))
            || matches!(*words, [_, .., "at" | "on"])
        {
            Naming::Doubtful
        } else {
            Naming::Other
        }
    }
}

/// Whether a cell is written as a day from 1982 to 2064 would be.
#[inline]
pub fn is_likely(cell: &str) -> bool {
    matches!(cell.as_bytes(), [b'3'..=b'5', _, _, _, _] | [b'3'..=b'5', _, _, _, _, b'.' | b',', ..])
        && cell.get(..5).is_some_and(is_digits)
        && (cell.len() == 5 || is_digits(&cell[6..]))
}

/// From March 1900 on, since Excel miscounts before that.
pub fn read(cell: &str) -> Option<(Date, Option<Time>)> {
    let days = cell.replace(',', ".").parse::<f64>().ok().filter(|days| (61.0..2_958_466.0).contains(days))?;
    let since = SignedDuration::from_secs((days * SECONDS_A_DAY).round() as i64);
    let moment = date(1899, 12, 30).at(0, 0, 0, 0).checked_add(since).ok()?;
    Some((moment.date(), Some(moment.time()).filter(|_| days.fract() != 0.0)))
}
