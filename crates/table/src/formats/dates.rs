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

/// How to take `02/07/2026`. A date that begins with its year, or names its month, reads the same in all.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    YearFirst,
    DayFirst,
    MonthFirst,
}

pub fn read(cell: &str, order: DateOrder) -> Option<(Date, Option<Time>)> {
    if !(8..=32).contains(&cell.len()) {
        return None;
    }
    let (date, time) = match cell.find(':') {
        Some(colon) => {
            let space = cell[..colon].rfind([' ', 'T'])?;
            (&cell[..space], Some(read_time(&cell[space + 1..])?))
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
    let mut parts = text.splitn(3, ':').map(small);
    Time::new(parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?, 0).ok()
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
