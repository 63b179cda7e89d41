//! A cell's value as the text that a clean CSV would have for it.

use std::fmt::Write;

use calamine::{Data, ExcelDateTime};

use crate::formats::numbers::{MOST_DIGITS, TOO_LONG, ends_in_zeros};
use crate::formats::record::Mark;

const MILLISECONDS_A_DAY: f64 = 86_400_000.0;
/// 10000-01-01, as Excel counts days.
const END_OF_DATES: f64 = 2_958_466.0;

/// What a number format means for the value. Those of dates are known to the library.
#[derive(Clone, Default, PartialEq)]
pub enum Format {
    #[default]
    Other,
    Text,
    /// Such as `000000` or `000-0000`: a code, whose leading zeros exist only in the format.
    Padded(String),
}

impl Format {
    pub fn of(code: &str) -> Format {
        let pattern = code.split([';', '_']).next().unwrap_or(code).replace(['\\', '"'], "");
        if code == "@" {
            Format::Text
        } else if pattern.starts_with("00") && pattern.chars().all(|c| matches!(c, '0' | '-' | ' ')) {
            Format::Padded(pattern)
        } else {
            Format::Other
        }
    }
}

/// Replaces `text`.
pub fn show(value: &Data, format: &Format, text: &mut String) -> Mark {
    text.clear();
    match value {
        Data::Int(whole) => number(*whole as f64, format, text),
        Data::Float(float) => number(*float, format, text),
        Data::DateTime(moment) => date_or_time(moment, text),
        Data::DateTimeIso(iso) => iso_date(iso, text),
        Data::Bool(truth) => put(text, if *truth { "TRUE" } else { "FALSE" }, Mark::Bool),
        Data::Error(error) => put(text, error, Mark::Error),
        other if *format == Format::Text => put(text, other, Mark::Text),
        Data::String(string) if ends_in_zeros(string.trim()) => put(text, string, Mark::Spelled),
        other => put(text, other, Mark::None),
    }
}

/// As [`show`], for a value that a file spells out and marks with its type.
pub fn show_written(written: &str, mark: Mark, text: &mut String) -> Mark {
    text.clear();
    match (mark, written.parse()) {
        // Ids that were written out in full are still whole.
        (Mark::Number, Ok(float)) if float < TOO_LONG && !written.starts_with('0') => {
            number(float, &Format::Other, text)
        }
        (Mark::Number, _) => put(text, written, Mark::None),
        (Mark::DateTime, _) => iso_date(written, text),
        (Mark::Bool, _) => show(&Data::Bool(written == "1"), &Format::Other, text),
        _ => put(text, written, mark),
    }
}

fn put(text: &mut String, value: impl std::fmt::Display, mark: Mark) -> Mark {
    let _ = write!(text, "{value}");
    mark
}

fn number(value: f64, format: &Format, text: &mut String) -> Mark {
    let is_whole = value.fract() == 0.0;
    put(text, value, Mark::Number);
    match format {
        _ if !value.is_finite() => Mark::Error,
        // Larger ones are measures, since no id is that long.
        _ if is_whole && (TOO_LONG..1e21).contains(&value.abs()) => Mark::Rounded,
        Format::Padded(pattern) if is_whole && value >= 0.0 => {
            let mut digits = text.chars().rev();
            let placed = pattern.chars().rev().map(|c| if c == '0' { digits.next().unwrap_or('0') } else { c });
            let mut backwards = Vec::from_iter(placed);
            backwards.extend(digits);
            *text = backwards.into_iter().rev().collect();
            Mark::Text
        }
        // Past the digits that Excel shows lies only the noise of binary arithmetic.
        _ if text.len() > MOST_DIGITS => {
            *text = format!("{value:.0$e}", MOST_DIGITS - 1).parse().unwrap_or(value).to_string();
            Mark::Number
        }
        _ => Mark::Number,
    }
}

fn date_or_time(moment: &ExcelDateTime, text: &mut String) -> Mark {
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        text.push_str(if days < 0.0 { "-" } else { "" });
        return clock((days.abs() * MILLISECONDS_A_DAY).round() as u64, text, Mark::None);
    }
    if !(..END_OF_DATES).contains(&days) {
        return number(days, &Format::Other, text);
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    put(text, format_args!("{year:04}-{month:02}-{day:02}"), Mark::Date);
    match ((u64::from(hour) * 60 + u64::from(minute)) * 60 + u64::from(second)) * 1000 + u64::from(milli) {
        0 => Mark::Date,
        milliseconds => {
            text.push(' ');
            clock(milliseconds, text, Mark::DateTime)
        }
    }
}

fn clock(milliseconds: u64, text: &mut String, mark: Mark) -> Mark {
    let (seconds, rest) = (milliseconds / 1000, milliseconds % 1000);
    put(text, format_args!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60), mark);
    if rest > 0 { put(text, format_args!(".{rest:03}"), mark) } else { mark }
}

/// For `2026-07-02T08:30:00.000`, which the XML kinds of workbook may have in place of a count of days.
fn iso_date(iso: &str, text: &mut String) -> Mark {
    let iso = iso.trim_end_matches('Z').trim_end_matches(".000");
    match iso.split_once('T') {
        Some(("1899-12-30" | "1899-12-31" | "", time)) => put(text, time, Mark::None),
        Some((date, "00:00:00")) => put(text, date, Mark::Date),
        Some((date, time)) => put(text, format_args!("{date} {time}"), Mark::DateTime),
        None => put(text, iso, if iso.contains(':') { Mark::None } else { Mark::Date }),
    }
}
