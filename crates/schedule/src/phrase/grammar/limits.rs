//! What limits a whole schedule: its start, its end, its exceptions and its zone.

use jiff::tz::{Offset, TimeZone};

use super::{Cursor, clock, days, require};
use crate::days::Period;
use crate::phrase::clause::{Clause, Scope, Term};
use crate::phrase::words::Word::*;
use crate::phrase::words::{MONTH, YEAR};

pub(super) fn zone(cursor: &mut Cursor) -> Option<Clause> {
    let text = cursor.token()?.text;
    let Zone(name) = cursor.next()? else { return None };
    let zone = match text.strip_prefix("utc").or(text.strip_prefix("gmt")) {
        Some(offset) if name.is_none() && !offset.is_empty() => fixed_zone(offset.trim_start()),
        _ => crate::zone::find(name.unwrap_or(text)),
    };
    zone.map(Clause::Zone)
}

/// `+8` or `-03:30`.
fn fixed_zone(offset: &str) -> Option<TimeZone> {
    let (hours, minutes) = offset[1..].split_once(':').unwrap_or((&offset[1..], "0"));
    let (hours, minutes): (u8, u8) = (hours.parse().ok()?, minutes.parse().ok()?);
    require(hours <= 14 && minutes < 60)?;
    let seconds = (i32::from(hours) * 60 + i32::from(minutes)) * if offset.starts_with('-') { -60 } else { 60 };
    Offset::from_seconds(seconds).ok().map(TimeZone::fixed)
}

/// 从明天起, starting Monday at 9, 9点开始.
pub(super) fn since(cursor: &mut Cursor) -> Option<Clause> {
    let is_opened = cursor.eat(From);
    // Without 从, the day in 每周一9点开始 is not a starting date.
    let is_particular = |date: &Vec<Term>| matches!(date[0], Term::Scope(_) | Term::Months(_));
    let date = cursor.attempt(|cursor| one_date(cursor).filter(|date| is_opened || is_particular(date)));
    let time = cursor.attempt(|cursor| clock::reading(cursor).filter(|(_, is_marked)| *is_marked || date.is_none()));
    require((cursor.eat(Onwards) || is_opened) && (date.is_some() || time.is_some()))?;
    Some(Clause::Since { date, time: time.map(|(time, _)| time) })
}

/// Until 30 June, 到月底为止.
pub(super) fn until(cursor: &mut Cursor) -> Option<Clause> {
    let is_opened = cursor.eat(Until);
    require(is_opened || cursor.eat(To))?;
    let date = one_date(cursor)?;
    // "Until Friday 5pm" would need an end within the day.
    require((cursor.eat(Stop) || is_opened) && !cursor.sees(clock::reading))?;
    Some(Clause::Until(date))
}

/// From 1 March to 5 April, 明天到周五.
pub(super) fn span(cursor: &mut Cursor) -> Option<Clause> {
    let is_between = cursor.eat(Between);
    cursor.eat(From);
    let first = one_date(cursor)?;
    cursor.eat(Onwards);
    require(cursor.eat_any(&[To, Until]) || (is_between && cursor.eat(And)))?;
    let last = one_date(cursor)?;
    cursor.eat(Stop);
    require(first.iter().chain(&last).any(|term| matches!(term, Term::Scope(_) | Term::Months(_))))?;
    Some(Clause::Span(first, last))
}

fn one_date(cursor: &mut Cursor) -> Option<Vec<Term>> {
    let mut terms = days::date(cursor)?;
    if let [Term::Edge(_, period @ None)] = &mut terms[..] {
        cursor.skip(&[Of, The]);
        let Unit(said) = cursor.next()? else { return None };
        *period = Some(said);
    }
    let is_single = |term: &Term| match term {
        Term::Months(months) => months.len() == 1,
        Term::Dates(dates) => dates.len() == 1,
        Term::Weekdays(weekdays) => weekdays.len() == 1,
        Term::Scope(_) | Term::Edge(..) | Term::NextWeekday(_) => true,
        _ => false,
    };
    terms.iter().all(is_single).then_some(terms)
}

/// Except Sundays and holidays, 除了周末以外, 节假日除外.
pub(super) fn exception(cursor: &mut Cursor) -> Option<Clause> {
    // Before 周五除外, a word about days might be part of the exception: 8月的周五除外.
    let follows_days =
        matches!(cursor.previous(), Some(Of | Every | MonthMark | DateMark | And | To | Unit(Period::Week)));
    let is_first = cursor.at == 0;
    let is_opened = cursor.eat(Except);
    let item = |cursor: &mut Cursor| {
        if is_opened || cursor.previous() == Some(Comma) {
            cursor.skip(&[On, Every, MonthMark, MONTH, YEAR]);
        }
        let item = days::date(cursor)?;
        cursor.attempt(|cursor| require(cursor.eat(Of) && cursor.eat_any(&[The, Every]) && cursor.eat(MONTH)));
        Some(item)
    };
    let mut items = vec![item(cursor)?];
    // A comma may end an exception that opens the sentence, or come before one that ends it.
    while let Some(more) = cursor.attempt(|cursor| {
        let paused = is_opened && !is_first && cursor.eat(Comma);
        require(cursor.eat(And) || paused)?;
        item(cursor).filter(|_| !cursor.sees(clock::reading) || !paused)
    }) {
        items.push(more);
    }
    let is_closed = cursor.eat(Excepted);
    // "Except Fridays in August" must not become "in August, except Fridays".
    let days_follow = cursor.sees(|cursor| {
        cursor.skip(&[Of, On, In, During]);
        days::date(cursor).filter(|date| !matches!(date[0], Term::Scope(Scope::Ahead(_, Period::Day)) | Term::Working))
    });
    // Nor may "except Friday from 1 to 5" narrow the other days.
    let window_follows = !is_first && cursor.sees(clock::windows);
    require(if is_opened { is_closed || !(days_follow || window_follows) } else { is_closed && !follows_days })?;
    Some(Clause::Except(items))
}
