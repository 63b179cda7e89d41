//! Reads cron expressions by the rules of Debian's cron, with the common Quartz extensions.

use crate::days::{Counted, Days, Period, Pick};
use crate::error::Refusal;
use crate::rule::Rule;
use crate::set::Set;
use crate::times::{ClockChange, Times};

struct Field {
    /// In Chinese and in English.
    name: [&'static str; 2],
    min: u8,
    max: u8,
    /// The names of the values from `min` on.
    names: &'static [&'static str],
}

const SECOND: Field = Field { name: ["秒", "second"], min: 0, max: 59, names: &[] };
const MINUTE: Field = Field { name: ["分", "minute"], min: 0, max: 59, names: &[] };
const HOUR: Field = Field { name: ["时", "hour"], min: 0, max: 23, names: &[] };
const DATE: Field = Field { name: ["日", "day"], min: 1, max: 31, names: &[] };
const MONTH: Field = Field {
    name: ["月", "month"],
    min: 1,
    max: 12,
    names: &["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"],
};
const WEEKDAY: Field =
    Field { name: ["周", "weekday"], min: 0, max: 7, names: &["sun", "mon", "tue", "wed", "thu", "fri", "sat"] };

/// Whether the text is an attempt at cron, valid or not, so that its faults are explained as cron's.
pub(crate) fn is_meant(text: &str) -> bool {
    let fields = || text.split_whitespace();
    let numeric = |field: &str| field.chars().all(|c| c.is_ascii_digit() || "*,-/".contains(c));
    text.trim_start().starts_with('@')
        || fields().any(|field| field == "*" || field.starts_with("*/"))
        || (fields().count() >= 5 && fields().take(2).all(numeric))
}

pub(crate) fn parse(text: &str) -> Result<Rule, Refusal> {
    let fields: Vec<&str> = expand_macro(text.trim())?.split_whitespace().collect();
    let [second, minute, hour, date, month, weekday] = match fields[..] {
        [minute, hour, date, month, weekday] => ["0", minute, hour, date, month, weekday],
        // Quartz has a seventh field, the year, which is nearly always left open.
        [second, minute, hour, date, month, weekday] | [second, minute, hour, date, month, weekday, "*"] => {
            [second, minute, hour, date, month, weekday]
        }
        _ => return Err(Refusal::CronFieldCount(fields.len())),
    };
    let is_open = |field: &str| field.starts_with(['*', '?']);
    let times = Times::Grid {
        seconds: SECOND.list(second)?,
        minutes: MINUTE.list(minute)?,
        hours: HOUR.list(hour)?,
        on_change: if is_open(minute) || is_open(hour) { ClockChange::Follow } else { ClockChange::RunOnce },
    };
    let mut picks = vec![dates(date)?, weekdays(weekday)?];
    // Debian looks only at the first character: `*/2` narrows the other day field, but `1-31/2` adds to it.
    let pick = if is_open(date) || is_open(weekday) {
        picks.retain(|pick| *pick != Pick::Every);
        Pick::join(picks, Pick::All)
    } else if picks.contains(&Pick::Every) {
        Pick::Every
    } else {
        Pick::join(picks, Pick::Any)
    };
    Ok(Rule { days: Days { months: MONTH.list(month)?, ..pick.into() }, times })
}

fn expand_macro(text: &str) -> Result<&str, Refusal> {
    Ok(match text {
        "@hourly" => "0 * * * *",
        "@daily" | "@midnight" => "0 0 * * *",
        "@weekly" => "0 0 * * 0",
        "@monthly" => "0 0 1 * *",
        "@yearly" | "@annually" => "0 0 1 1 *",
        _ if text.starts_with('@') => return Err(Refusal::CronMacro(text.to_owned())),
        _ => text,
    })
}

fn dates(field: &str) -> Result<Pick, Refusal> {
    match field {
        "*" | "?" => return Ok(Pick::Every),
        "lw" => return Ok(Pick::nth([-1], Counted::MondayToFriday, Period::Month)),
        _ => {}
    }
    let mut plain = Set::default();
    let mut from_end = Vec::new();
    for term in field.split(',') {
        match term.strip_prefix("l-").and_then(number) {
            Some(back @ 1..=30) => from_end.push(-1 - back as i16),
            _ if term == "l" => from_end.push(-1),
            _ => plain = plain.union(DATE.list(term)?),
        }
    }
    if plain == Set::range(DATE.min, DATE.max) {
        return Ok(Pick::Every);
    }
    Ok(Pick::nth(plain.iter().map(i16::from).chain(from_end), Counted::Days, Period::Month))
}

fn weekdays(field: &str) -> Result<Pick, Refusal> {
    if field == "?" {
        return Ok(Pick::Every);
    }
    let sunday_last = |day: u8| if day == 0 { 7 } else { day };
    let mut plain = Set::default();
    let mut picks = Vec::new();
    for term in field.split(',') {
        let (day, position) = match (term.split_once('#'), term.strip_suffix('l')) {
            (Some((day, nth)), _) => (day, number(nth).filter(|nth| (1..=5).contains(nth)).map(|nth| nth as i16)),
            (None, Some(day)) => (day, Some(-1)),
            (None, None) => {
                plain = plain.union(WEEKDAY.list(term)?.iter().map(sunday_last).collect());
                continue;
            }
        };
        let (day, position) = WEEKDAY.value(day).zip(position).ok_or_else(|| WEEKDAY.refuse(term))?;
        picks.push(Pick::nth([position], Counted::Weekday(sunday_last(day)), Period::Month));
    }
    if plain == Set::WEEK {
        return Ok(Pick::Every);
    }
    picks.extend((!plain.is_empty()).then_some(Pick::Weekdays(plain)));
    Ok(Pick::join(picks, Pick::Any))
}

impl Field {
    fn list(&self, field: &str) -> Result<Set, Refusal> {
        let add = |all: Set, term| Ok(all.union(self.term(term).ok_or_else(|| self.refuse(term))?));
        field.split(',').try_fold(Set::default(), add)
    }

    fn term(&self, term: &str) -> Option<Set> {
        let (range, step) = match term.split_once('/') {
            Some((range, step)) => (range, Some(number(step).filter(|step| *step > 0)?)),
            None => (term, None),
        };
        let (first, last) = match range.split_once('-') {
            // Sunday is both 0 and 7, so it can close a range as well as open one.
            Some((first, "sun")) if self.names == WEEKDAY.names && self.value(first)? > 0 => (self.value(first)?, 7),
            Some((first, last)) => (self.value(first)?, self.value(last)?),
            None if range == "*" => (self.min, self.max),
            None if step.is_some() => (self.value(range)?, self.max),
            None => (self.value(range)?, self.value(range)?),
        };
        (first <= last).then(|| (first..=last).step_by(step.unwrap_or(1)).collect())
    }

    fn value(&self, text: &str) -> Option<u8> {
        let named = || self.names.iter().position(|name| *name == text).map(|index| index + usize::from(self.min));
        u8::try_from(number(text).or_else(named)?).ok().filter(|value| (self.min..=self.max).contains(value))
    }

    fn refuse(&self, text: &str) -> Refusal {
        Refusal::CronField { text: text.to_uppercase(), name: self.name, min: self.min, max: self.max }
    }
}

/// Digits only: `parse` alone would take a leading plus sign.
fn number(text: &str) -> Option<usize> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}
