//! How often, and how long from now.

use super::{Cursor, require};
use crate::days::Period;
use crate::phrase::clause::{Clause, Length, Term};
use crate::phrase::words::HOUR;
use crate::phrase::words::Word::*;
use crate::times;

pub(super) fn every(cursor: &mut Cursor) -> Option<Clause> {
    if let Some(clause) = cursor.attempt(without_every) {
        return Some(clause);
    }
    // The 以后 of 以后每天 means "from now on" only at the very start.
    if cursor.at == 0 {
        cursor.eat(Later);
    }
    // The "a" of "twice a day".
    require(cursor.eat(Every) || (cursor.previous() == Some(Times) && cursor.eat(A)))?;
    let has_gap = cursor.eat(Gap);
    if let Some(length) = cursor.attempt(length).or_else(|| cursor.attempt(nth_unit)) {
        return Some(if has_gap { with_gap(length) } else { repeating(length) });
    }
    require(!has_gap)?;
    // 每2月 is every February, or every two months.
    if cursor.tokens[cursor.at - 1].text == "每"
        && cursor.attempt(|cursor| cursor.number().and(cursor.expect(MonthMark))).is_some()
    {
        return Some(Clause::AmbiguousGap);
    }
    if cursor.is_at_text("一个") {
        cursor.next();
    }
    Some(match cursor.attempt(unit) {
        Some(Length::Seconds(seconds)) if cursor.peek() == Some(And) && cursor.attempt(and_a_half).is_some() => {
            repeating(scaled(Length::Seconds(seconds), 150)?)
        }
        Some(Length::Seconds(seconds)) => Clause::Step(seconds),
        Some(Length::Periods(_, period)) => Clause::Every { count: None, period },
        None => Clause::Repeats,
    })
}

fn repeating(length: Length) -> Clause {
    match length {
        Length::Seconds(seconds) => Clause::Step(seconds),
        Length::Periods(count, period) => Clause::Every { count: Some(count), period },
    }
}

fn with_gap(length: Length) -> Clause {
    if matches!(length, Length::Periods(1, _)) { Clause::AmbiguousGap } else { repeating(length) }
}

/// "Of the month", "biweekly on Monday", "10分钟一次", "at 5 minute intervals".
fn without_every(cursor: &mut Cursor) -> Option<Clause> {
    if cursor.eat(Biweekly) {
        // It also means twice a week, but not when it comes with a single weekday.
        let weekdays = cursor.tokens.iter().filter(|token| matches!(token.word, Weekday(_))).count();
        return Some(if weekdays == 1 { repeating(Length::Periods(2, Period::Week)) } else { Clause::AmbiguousGap });
    }
    if cursor.eat(Of) || matches!(cursor.previous(), Some(Edge(1))) {
        cursor.eat_any(&[The, A]);
        require(!cursor.token()?.is_chinese())?;
        let Unit(period) = cursor.next()? else { return None };
        return Some(Clause::Every { count: None, period });
    }
    cursor.eat(At);
    let has_gap = cursor.eat(Gap);
    let length = length(cursor)?;
    let counts_runs = cursor.sees(|cursor| {
        cursor.skip(&[Ask, Verb, Filler]);
        count(cursor)
    });
    require(cursor.eat(Intervals) || counts_runs)?;
    Some(if has_gap { with_gap(length) } else { repeating(length) })
}

/// The rest of "every other day", "every other Monday" and "every third week".
fn nth_unit(cursor: &mut Cursor) -> Option<Length> {
    let count = match cursor.next()? {
        Other if matches!(cursor.peek()?, Weekday(_)) => return Some(Length::Periods(2, Period::Week)),
        Other => 2,
        Ordinal(count @ 2..) if !cursor.token()?.is_chinese() && cursor.ahead(1) != Some(Of) => count,
        _ => return None,
    };
    scaled(unit(cursor)?, count * 100)
}

/// "In 20 minutes", "半小时后", "再过3天", "3个工作日后".
pub(super) fn delay(cursor: &mut Cursor) -> Option<Clause> {
    // In 每小时过5分 the minutes are past the hour.
    let opened = cursor.previous() != Some(HOUR) && cursor.eat_any(&[In, Past]);
    let working_days = cursor.attempt(|cursor| cursor.number().filter(|_| cursor.eat(Working)));
    let clause = match working_days {
        Some(count) => Clause::Day(Term::WorkingDaysAhead(count)),
        None => Clause::Delay(length(cursor)?),
    };
    require(cursor.eat(Later) || opened)?;
    Some(clause)
}

/// "A week from today", "two days from tomorrow".
pub(super) fn delay_from_a_day(cursor: &mut Cursor) -> Option<Clause> {
    let Length::Periods(count, period) = length(cursor)? else { return None };
    cursor.expect(From)?;
    let DaysAhead(days) = cursor.next()? else { return None };
    Some(Clause::Delay(match (days, period) {
        (0, _) => Length::Periods(count, period),
        (_, Period::Day) => Length::Periods(count + days as u32, period),
        (_, Period::Week) => Length::Periods(count * 7 + days as u32, Period::Day),
        _ => return None,
    }))
}

pub(super) fn count(cursor: &mut Cursor) -> Option<Clause> {
    let count = cursor.number()?;
    cursor.expect(Times)?;
    Some(Clause::Count(count))
}

/// "90 minutes", "一个半小时", "an hour and a half", "1h30m".
fn length(cursor: &mut Cursor) -> Option<Length> {
    let (mut total, mut last_unit) = amount(cursor)?;
    while let Some((more, unit)) = cursor.attempt(|cursor| {
        cursor.eat(And);
        let (Length::Seconds(more), unit) = amount(cursor)? else { return None };
        require(seconds(unit)? < seconds(last_unit)?).map(|()| (more, unit))
    }) {
        (total, last_unit) = (Length::Seconds(seconds(total)?.checked_add(more)?), unit);
    }
    Some(total)
}

/// One number with its unit. Also returns the unit.
fn amount(cursor: &mut Cursor) -> Option<(Length, Length)> {
    // 两个半 and "two and a half" are one number, but "2 半" is two.
    let mut hundredths = match cursor.next()? {
        Number(whole) if cursor.peek() == Some(And) || cursor.is_after_a_count() => {
            whole * 100 + cursor.attempt(and_a_half).unwrap_or(0)
        }
        Number(whole) => whole * 100,
        Decimal(hundredths) => hundredths,
        A if cursor.eat(Half) => 50,
        A => 100,
        Half => {
            cursor.eat(A);
            50
        }
        _ => return None,
    };
    if cursor.token()?.text == "-" {
        cursor.next();
    }
    // 3月 is March; three months are 3个月. And 2027年 is a year, not a length.
    require(cursor.peek()? != MonthMark && (hundredths < 190_000 || cursor.peek()? != Unit(Period::Year)))?;
    let unit = unit(cursor)?;
    hundredths += cursor.attempt(|cursor| and_a_half(cursor).filter(|_| !cursor.sees(self::unit))).unwrap_or(0);
    Some((scaled(unit, hundredths)?, unit))
}

fn and_a_half(cursor: &mut Cursor) -> Option<u32> {
    cursor.skip(&[And, A]);
    cursor.expect(Half).map(|()| 50)
}

fn unit(cursor: &mut Cursor) -> Option<Length> {
    match cursor.next()? {
        Seconds(seconds) => Some(Length::Seconds(seconds)),
        Unit(period) => Some(Length::Periods(1, period)),
        MonthMark => Some(Length::Periods(1, Period::Month)),
        _ => None,
    }
}

fn scaled(unit: Length, hundredths: u32) -> Option<Length> {
    let whole = |hundredths: u64| u32::try_from(hundredths / 100).ok().filter(|_| hundredths.is_multiple_of(100));
    let hundredths = u64::from(hundredths);
    match unit {
        Length::Seconds(seconds) => whole(hundredths * u64::from(seconds)).map(Length::Seconds),
        Length::Periods(_, Period::Year) if whole(hundredths).is_none() => {
            Some(Length::Periods(whole(hundredths * 12)?, Period::Month))
        }
        Length::Periods(_, period) => Some(Length::Periods(whole(hundredths)?, period)),
    }
}

fn seconds(length: Length) -> Option<u32> {
    match length {
        Length::Seconds(seconds) => Some(seconds),
        Length::Periods(days, Period::Day) => days.checked_mul(times::DAY),
        Length::Periods(..) => None,
    }
}
