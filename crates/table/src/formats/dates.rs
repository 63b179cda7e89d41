//! Dates as people type them: `2026/7/2`, `2026年7月2日`, `02.07.2026 8:30`, `2 Jul 2026`.

use jiff::civil::{Date, Time};
use schemars::JsonSchema;
use serde::Deserialize;

use super::numbers::is_digits;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// The halves of a day, with the hour at which each begins.
const HALVES: [(&str, i8); 6] = [("上午", 0), ("下午", 12), ("am", 0), ("pm", 12), ("a.m.", 0), ("p.m.", 12)];

/// How to take `02/07/2026`. A date that begins with its year, or names its month, reads the same in all.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    YearFirst,
    DayFirst,
    MonthFirst,
}

pub fn read(cell: &str, order: DateOrder) -> Option<(Date, Option<Time>)> {
    if !(8..=40).contains(&cell.len()) {
        return None;
    }
    let (date, time) = match cell.find(':') {
        Some(colon) => {
            let before = cell[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
            let half = HALVES.iter().find_map(|(half, _)| before.trim_end().strip_suffix(half));
            let date = half.or(before.strip_suffix([' ', 'T'])).or(before.ends_with('日').then_some(before))?;
            (date, Some(read_time(cell[date.len()..].trim_start_matches([' ', 'T']))?))
        }
        None => (cell, None),
    };
    let mut parts = date.split(['-', '/', '.', ',', ' ', '年', '月', '日']).filter(|part| !part.is_empty());
    let (first, second, third) = (parts.next()?, parts.next()?, parts.next()?);
    let (year, month, day) = match order {
        _ if first.len() == 4 && is_digits(first) => (first, second, third),
        _ if !is_digits(second) => (third, second, first),
        _ if !is_digits(first) => (third, first, second),
        DateOrder::DayFirst => (third, second, first),
        DateOrder::MonthFirst => (third, first, second),
        DateOrder::YearFirst => return None,
    };
    let year = year.parse().ok().filter(|year| (1900..2200).contains(year) && parts.next().is_none())?;
    Some((Date::new(year, small(month).or_else(|| month_named(month))?, small(day)?).ok()?, time))
}

fn read_time(text: &str) -> Option<Time> {
    read_clock(text).or_else(|| read_half_day(text))
}

fn read_clock(text: &str) -> Option<Time> {
    let mut parts = text.splitn(3, ':').map(small);
    Time::new(parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?, 0).ok()
}

/// `1:00 PM` or `下午1:00`.
fn read_half_day(text: &str) -> Option<Time> {
    let text = text.to_ascii_lowercase();
    let without = |&(half, start): &(&str, i8)| Some((text.strip_suffix(half).or(text.strip_prefix(half))?, start));
    let (clock, start) = HALVES.iter().find_map(without)?;
    let time = read_clock(clock.trim()).filter(|time| time.hour() <= 12 || start == 12)?;
    time.with().hour(time.hour() % 12 + start).build().ok()
}

/// `Jan 2027` as `2027-01` and `1:00 PM` as `13:00:00`, in which forms they sort.
pub fn in_figures(text: &str) -> Option<String> {
    if text.contains(':') {
        return read_half_day(text).map(|time| time.to_string());
    }
    let (month, year) = text.split_once([' ', '-']).filter(|(_, year)| year.len() == 4 && is_digits(year))?;
    Some(format!("{year}-{:02}", month_named(month)?))
}

/// Whether it has a month's name or a half of the day among numbers, by which no alphabet orders it.
pub fn has_time_words(text: &str) -> bool {
    let is_half = |word: &str| HALVES.iter().any(|(half, _)| half.eq_ignore_ascii_case(word));
    let mut words = text.split(|c: char| !c.is_alphabetic());
    text.contains(char::is_numeric)
        && words.any(|word| month_named(word).is_some() || (text.contains(':') && is_half(word)))
}

fn small(part: &str) -> Option<i8> {
    part.parse().ok().filter(|_| part.len() <= 2 && is_digits(part))
}

fn month_named(name: &str) -> Option<i8> {
    let name = name.to_lowercase();
    MONTHS.iter().position(|month| name.len() >= 3 && month.starts_with(&name)).map(|index| index as i8 + 1)
}

pub fn to_text((date, time): (Date, Option<Time>)) -> String {
    time.map_or_else(|| date.to_string(), |time| format!("{date} {time}"))
}

/// Whether it begins as `2026-07-02` does.
pub fn is_standard(cell: &str) -> bool {
    matches!(cell.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, b'0'..=b'9', ..])
}
