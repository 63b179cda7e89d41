//! Which days are worked: Monday to Friday, amended by each year's holidays and make-up days.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp, ToSpan};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::days::weekday;

/// China publishes the next year's holidays in October or November, so this is when they can be added.
const WARNING_LEAD: SignedDuration = SignedDuration::from_hours(45 * 24);

/// A year without data falls back to Monday to Friday.
#[derive(Clone, Debug, Default)]
pub struct Calendar {
    years: BTreeMap<i16, Year>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Year {
    /// Days off, with the holiday's name.
    pub holidays: BTreeMap<Date, String>,
    /// Weekend days that are worked.
    pub workdays: BTreeSet<Date>,
}

impl Calendar {
    /// Mainland China's public holidays and make-up days.
    pub fn china() -> Calendar {
        let mut calendar = Calendar::default();
        for line in include_str!("../data/china.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            calendar.add_line(line).expect("the bundled calendar is well formed");
        }
        calendar
    }

    fn add_line(&mut self, line: &str) -> Option<()> {
        let fields: Vec<&str> = line.split(' ').collect();
        let first: Date = fields.get(1)?.parse().ok()?;
        let year = self.years.entry(first.year()).or_default();
        match fields[..] {
            ["work", _] => year.workdays.extend([first]),
            ["off", _, count, name] => {
                let dates = first.series(1.day()).take(count.parse().ok()?);
                year.holidays.extend(dates.map(|date| (date, name.to_owned())));
            }
            _ => return None,
        }
        Some(())
    }

    /// Replaces a year. Refuses dates that lie outside it, or that are in both lists.
    pub fn set_year(&mut self, year: i16, days: Year) -> Result<(), Error> {
        if let Some(date) = days.holidays.keys().chain(&days.workdays).find(|date| date.year() != year) {
            return Err(Error {
                message: format!("{date} is not in {year}."),
                remedy: format!("List it under {}.", date.year()),
            });
        }
        if let Some(date) = days.workdays.iter().find(|date| days.holidays.contains_key(date)) {
            return Err(Error {
                message: format!("{date} is both a holiday and a working day."),
                remedy: "Remove it from one of the lists.".to_owned(),
            });
        }
        self.years.insert(year, days);
        Ok(())
    }

    pub fn years(&self) -> impl Iterator<Item = (i16, &Year)> {
        self.years.iter().map(|(year, days)| (*year, days))
    }

    /// The first year without data that is current, in UTC, or begins within 45 days.
    pub fn missing_year(&self, now: Timestamp) -> Option<i16> {
        let soon = now.checked_add(WARNING_LEAD).unwrap_or(now);
        [now, soon].map(|at| Offset::UTC.to_datetime(at).year()).into_iter().find(|year| !self.has_year(*year))
    }

    pub fn is_working_day(&self, date: Date) -> bool {
        match self.years.get(&date.year()) {
            Some(year) if year.workdays.contains(&date) => true,
            Some(year) if year.holidays.contains_key(&date) => false,
            _ => weekday(date) <= 5,
        }
    }

    /// The name of the holiday that a date belongs to.
    pub fn holiday(&self, date: Date) -> Option<&str> {
        self.years.get(&date.year())?.holidays.get(&date).map(String::as_str)
    }

    pub(crate) fn has_year(&self, year: i16) -> bool {
        self.years.contains_key(&year)
    }
}
