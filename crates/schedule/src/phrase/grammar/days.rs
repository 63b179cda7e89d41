//! Which days: weekdays, months, and particular days, weeks and years.

use std::mem::discriminant;

use super::{Cursor, positions, require};
use crate::days::Period;
use crate::phrase::clause::{Clause, Scope, Term};
use crate::phrase::words::Word::*;
use crate::phrase::words::{DAY, MONTH, WEEK, YEAR};
use crate::set::Set;

pub(super) fn term(cursor: &mut Cursor) -> Option<Term> {
    const RULES: [fn(&mut Cursor) -> Option<Term>; 7] =
        [relative, year, weekdays, months, positions::list, edge, named];
    RULES.iter().find_map(|rule| cursor.attempt(rule))
}

/// A range with its "from": from Monday to Friday, 从1号到5号.
pub(super) fn range(cursor: &mut Cursor) -> Option<Clause> {
    cursor.expect(From)?;
    let start = cursor.at;
    let term = term(cursor)?;
    require(cursor.tokens[start..cursor.at].iter().any(|token| token.word == To))?;
    Some(Clause::Day(term))
}

/// The terms that together name dates: 明年3月1日, next week's Friday, the 5th of March 2027.
pub(super) fn date(cursor: &mut Cursor) -> Option<Vec<Term>> {
    cursor.skip(&[On, In, The]);
    let mut terms = vec![term(cursor)?];
    while let Some(next) = cursor.attempt(|cursor| {
        let paused = cursor.eat(Comma);
        cursor.skip(&[Of, The]);
        let next = term(cursor).filter(|next| !paused || matches!(next, Term::Scope(Scope::Year(_))))?;
        let fits = |earlier: &Term| match (earlier, &next) {
            (Term::Scope(Scope::Ahead(_, Period::Week)), Term::Weekdays(_)) => true,
            (Term::Weekdays(_), Term::Scope(Scope::Ahead(_, Period::Week))) => true,
            _ => is_date_part(earlier) && is_date_part(&next) && discriminant(earlier) != discriminant(&next),
        };
        terms.iter().all(fits).then_some(next)
    }) {
        terms.push(next);
    }
    Some(terms)
}

fn is_date_part(term: &Term) -> bool {
    matches!(term, Term::Scope(_) | Term::Months(_) | Term::Dates(_) | Term::Nth(..) | Term::Edge(..))
}

fn named(cursor: &mut Cursor) -> Option<Term> {
    Some(match cursor.next()? {
        Date(year, month, day) => Term::Scope(Scope::Date(year, month, day)),
        DaysAhead(days) => Term::Scope(Scope::Ahead(days, Period::Day)),
        Working => Term::Working,
        NotWorking => Term::NotWorking,
        Holidays => Term::Holidays,
        Parity(rest) if cursor.eat(DAY) => Term::Dates((1..=31).filter(|day| day % 2 == rest as i16).collect()),
        Parity(rest) if cursor.eat(MONTH) => Term::Months((1..=12).filter(|month| month % 2 == rest).collect()),
        _ => return None,
    })
}

/// 本周, 下下个月, this evening, next Friday, 下一个工作日.
fn relative(cursor: &mut Cursor) -> Option<Term> {
    let start = cursor.at;
    let ahead = if cursor.eat(This) { 0 } else { cursor.skip(&[Next]).then(|| (cursor.at - start) as i32)? };
    // 下个周五 is next week's, but 下一个周五 is as unclear as "next Friday".
    if cursor.text_since(start) == "下一" && cursor.is_after_a_count() && matches!(cursor.ahead(1), Some(Weekday(_)))
    {
        cursor.eat(WEEK);
    }
    let period = match (cursor.peek()?, ahead) {
        (Part(_) | Noon, 0) => return Some(Term::Scope(Scope::Ahead(0, Period::Day))),
        (Weekday(_) | Weekdays(Set::WEEKEND), 0) => return Some(Term::Scope(Scope::Ahead(0, Period::Week))),
        (Weekday(day), 1) => return cursor.next().map(|_| Term::NextWeekday(day)),
        (Working, 1) => return cursor.next().map(|_| Term::WorkingDaysAhead(1)),
        (MonthMark, _) => Period::Month,
        (Unit(period), _) if period != Period::Day => period,
        _ => return None,
    };
    cursor.next();
    Some(Term::Scope(Scope::Ahead(ahead, period)))
}

fn year(cursor: &mut Cursor) -> Option<Term> {
    let year = cursor.number()?;
    // 26年7月.
    if (20..100).contains(&year) && cursor.peek() == Some(YEAR) && cursor.ahead(2) == Some(MonthMark) {
        return cursor.next().map(|_| Term::Scope(Scope::Year(2000 + year)));
    }
    require(year >= 1900)?;
    let follows_a_date = cursor.has_passed(|word| matches!(word, Month(_) | In));
    require(cursor.eat(YEAR) || (follows_a_date && year < 2200))?;
    Some(Term::Scope(Scope::Year(year)))
}

/// A list ends before a day that it already has, which belongs to an exception: 周一到周五，周三除外.
fn weekdays(cursor: &mut Cursor) -> Option<Term> {
    let mut all = weekday_range(cursor)?;
    let more = |cursor: &mut Cursor, all: Set| {
        // "Every Monday or Friday" is both days. Any other "or" leaves a choice open.
        let follows_every = cursor.has_passed(|word| word == Every);
        if cursor.skip(if follows_every { &[And, Comma, Or] } else { &[And, Comma] }) {
            cursor.skip(&[On, Every]);
        }
        weekday_range(cursor).filter(|days| !days.overlaps(all))
    };
    while let Some(days) = cursor.attempt(|cursor| more(cursor, all)) {
        all = all.union(days);
    }
    Some(Term::Weekdays(all))
}

fn weekday_range(cursor: &mut Cursor) -> Option<Set> {
    let one = |cursor: &mut Cursor| {
        cursor.eat(WEEK);
        cursor.next()
    };
    let first = match one(cursor)? {
        Weekdays(days) => return Some(days),
        Weekday(day) => day,
        _ => return None,
    };
    let last = cursor.attempt(|cursor| {
        require(cursor.eat(To))?;
        cursor.eat(Every);
        let Weekday(last) = one(cursor)? else { return None };
        // 下周五到周一 runs out of the week that it names.
        require(first <= last || !cursor.has_passed(|word| matches!(word, This | Next))).map(|()| last)
    });
    Some(wrapping(first.into(), last.unwrap_or(first).into(), 7).map(|day| day as u8).collect())
}

/// March, Jan to Mar, 1月和7月, 1、4、7、10月, 11月到2月.
fn months(cursor: &mut Cursor) -> Option<Term> {
    let mut months = Vec::new();
    let mut complete = None;
    let mut range = month_range(cursor);
    while let Some((first, last, is_marked)) = range {
        months.extend(wrapping(first, last, 12));
        if is_marked {
            complete = Some((months.len(), cursor.at));
        }
        range = cursor.another(month_range);
    }
    let (count, end) = complete?;
    months.truncate(count);
    cursor.at = end;
    Some(Term::Months(months))
}

/// The first and last month, and whether the last is more than a bare number.
fn month_range(cursor: &mut Cursor) -> Option<(u32, u32, bool)> {
    let one = |cursor: &mut Cursor| match cursor.next()? {
        Month(month) => Some((month, true)),
        Number(month) if cursor.tokens.iter().any(|token| token.word == MonthMark) => {
            Some((month, cursor.eat(MonthMark)))
        }
        _ => None,
    };
    let first = one(cursor)?;
    let last = cursor.attempt(|cursor| cursor.expect(To).and_then(|()| one(cursor))).unwrap_or(first);
    Some((first.0, last.0, last.1))
}

/// 月底, month end, and the 底 of 每月底.
fn edge(cursor: &mut Cursor) -> Option<Term> {
    let period = cursor.attempt(|cursor| match cursor.next()? {
        MonthMark => Some(Period::Month),
        Unit(period) => Some(period),
        _ => None,
    });
    let Edge(position) = cursor.next()? else { return None };
    Some(Term::Edge(position, period))
}

/// From `first` to `last`, going round after `top`. An end that is out of range is kept, to be refused by name.
fn wrapping(first: u32, last: u32, top: u32) -> impl Iterator<Item = u32> {
    let inside = move |value: &u32| {
        if first <= last { first < *value && *value < last } else { first < *value || *value < last }
    };
    [first].into_iter().chain((1..=top).filter(inside)).chain((last != first).then_some(last))
}
