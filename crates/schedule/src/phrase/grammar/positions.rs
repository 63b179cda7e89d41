//! Days by their position: 1号和15号, the last Friday, 倒数第二个工作日, the first three days.

use super::{Cursor, require};
use crate::days::Counted;
use crate::phrase::clause::Term;
use crate::phrase::words::Word::*;
use crate::phrase::words::{DAY, MONTH, WEEK};
use crate::set::Set;

#[derive(Clone, Copy, PartialEq)]
enum Noun {
    /// 号: a day of the month, whatever else is said.
    Date,
    Of(Counted),
}

struct Item {
    positions: Vec<i16>,
    noun: Option<Noun>,
    /// A plain number, which might as well be an hour.
    is_bare: bool,
    end: usize,
}

pub(super) fn list(cursor: &mut Cursor) -> Option<Term> {
    cursor.attempt(month_of_quarter).or_else(|| cursor.attempt(first_or_last_few)).or_else(|| items(cursor))
}

fn month_of_quarter(cursor: &mut Cursor) -> Option<Term> {
    let (position, is_bare) = position(cursor)?;
    require(!is_bare && cursor.eat(MONTH))?;
    Some(Term::MonthOfQuarter(position))
}

fn first_or_last_few(cursor: &mut Cursor) -> Option<Term> {
    let direction = match cursor.next()? {
        Ordinal(1) => 1,
        Before if cursor.tokens[cursor.at - 1].is_chinese() => 1,
        Last => -1,
        _ => return None,
    };
    let count = cursor.number().filter(|count| (1..=31).contains(count))? as i16;
    let Noun::Of(counted) = noun(cursor)? else { return None };
    Some(Term::Nth((1..=count).map(|position| position * direction).collect(), counted))
}

fn items(cursor: &mut Cursor) -> Option<Term> {
    let is_definite = matches!(cursor.peek(), Some(On | The));
    let follows_month = matches!(cursor.previous(), Some(Month(_) | MonthMark));
    let follows_day = cursor.token()?.text.starts_with("day") && cursor.eat(DAY);
    let mut items = vec![item(cursor)?];
    let counted =
        |item: &Item| item.noun.map(|noun| if let Noun::Of(counted) = noun { counted } else { Counted::Days });
    while let Some(next) = cursor.attempt(|cursor| {
        let follows_a_date = cursor.previous() == Some(DateMark);
        let is_joined = cursor.skip(&[And, Comma]);
        // 5号15号 needs nothing in between.
        let next = item(cursor).filter(|next| is_joined || (follows_a_date && next.noun == Some(Noun::Date)))?;
        // A new noun starts a new list: 1号和最后一个工作日.
        let fits = items.iter().filter_map(counted).all(|earlier| counted(&next).is_none_or(|now| now == earlier));
        fits.then_some(next)
    }) {
        items.push(next);
    }
    match items.iter().rposition(|item| item.noun.is_some() || !item.is_bare) {
        Some(last) => items.truncate(last + 1),
        None => require(follows_month || follows_day || matches!(cursor.peek()?, Month(_) | Of))?,
    }
    let last = items.last()?;
    cursor.at = last.end;
    let positions: Vec<i16> = items.iter().flat_map(|item| item.positions.iter().copied()).collect();
    let last_is_a_date = follows_day || cursor.peek() == Some(Of) || (is_definite && cursor.peek() == Some(At));
    match last.noun {
        Some(Noun::Of(counted)) if items.iter().all(|item| item.noun != Some(Noun::Date)) => {
            // "3天" is a length. And in "the 15th and last working day" the 15th may be a date.
            let may_be_date = |item: &Item| item.noun.is_none() && item.positions[0] > 5;
            let is_mixed = counted != Counted::Days && positions.contains(&-1) && items.iter().any(may_be_date);
            require(!items[0].is_bare && !is_mixed).map(|()| Term::Nth(positions, counted))
        }
        // A lone "last" or 第3 says nothing yet.
        None if positions == [-1] && !last_is_a_date => None,
        None if cursor.tokens[last.end - 1].text.starts_with('第') => None,
        _ => require(items.iter().filter_map(counted).all(|counted| counted == Counted::Days))
            .map(|()| Term::Dates(positions)),
    }
}

/// One position or a range of them, with its noun if it has one.
fn item(cursor: &mut Cursor) -> Option<Item> {
    let (first, noun, is_bare) = counted_position(cursor)?;
    let range = cursor.attempt(|cursor| {
        cursor.expect(To)?;
        let (last, last_noun, last_is_bare) = counted_position(cursor)?;
        // In "March 1 to 5 April" the range ends in another month.
        let ends_elsewhere =
            matches!(cursor.peek(), Some(Month(_))) && cursor.has_passed(|word| matches!(word, Month(_)));
        let noun = noun.or(last_noun);
        let is_dates = matches!(noun, None | Some(Noun::Date | Noun::Of(Counted::Days)));
        let last = if last == -1 && is_dates { 31 } else { last };
        require(0 < first && first <= last && !ends_elsewhere)?;
        Some(((first..=last).collect(), noun, is_bare && last_is_bare))
    });
    let (positions, noun, is_bare) = range.unwrap_or((vec![first], noun, is_bare));
    Some(Item { positions, noun, is_bare, end: cursor.at })
}

fn counted_position(cursor: &mut Cursor) -> Option<(i16, Option<Noun>, bool)> {
    let closes_a_list = matches!(cursor.previous(), Some(And | Comma | To));
    if closes_a_list && cursor.attempt(|cursor| cursor.expect(MonthMark).and(cursor.expect(Edge(-1)))).is_some() {
        return Some((-1, Some(Noun::Date), false));
    }
    cursor.skip(&[On, The]);
    let (position, is_bare) = position(cursor)?;
    // In "March 5 Friday" the number is a date.
    let noun = cursor.attempt(|cursor| noun(cursor).filter(|noun| !is_bare || *noun == Noun::Date || closes_a_list));
    let counts_something_else = match cursor.peek() {
        Some(Seconds(_) | Unit(_) | MonthMark | HourMark | Times | Measure | Half | Working) => true,
        Some(Part(_) | Noon | Midnight) => is_bare && !cursor.token()?.is_chinese(),
        _ => false,
    };
    require(noun.is_some() || !counts_something_else)?;
    Some((position, noun, is_bare))
}

/// Also says whether it is a plain number.
fn position(cursor: &mut Cursor) -> Option<(i16, bool)> {
    let sign = if cursor.eat(FromEnd) { -1 } else { 1 };
    match cursor.next()? {
        Last if sign == 1 => Some((-1, false)),
        Ordinal(value @ ..1000) => Some((sign * value as i16, false)),
        Number(value @ ..1000) if sign == 1 => Some((value as i16, true)),
        _ => None,
    }
}

fn noun(cursor: &mut Cursor) -> Option<Noun> {
    // The plural of "first and third Mondays" arrives as "every Monday".
    if cursor.peek()? == WEEK
        || cursor.tokens.get(cursor.at + 1).is_some_and(|next| next.start == cursor.tokens[cursor.at].start)
    {
        cursor.eat_any(&[WEEK, Every]);
    }
    Some(match cursor.next()? {
        DateMark => Noun::Date,
        DAY => Noun::Of(Counted::Days),
        Weekday(day) => Noun::Of(Counted::Weekday(day)),
        Weekdays(Set::MONDAY_TO_FRIDAY) => Noun::Of(Counted::MondayToFriday),
        Working => Noun::Of(Counted::WorkingDays),
        _ => return None,
    })
}
