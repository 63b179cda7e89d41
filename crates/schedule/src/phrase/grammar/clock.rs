//! When in the day: times, windows, and minutes past the hour.

use super::{Cursor, require};
use crate::phrase::clause::{Clause, DayPart, Marks, Reading};
use crate::phrase::words::Word::*;
use crate::phrase::words::{HOUR, MINUTE, QUARTER_HOUR, SECOND, WEEK};

/// A reading, and whether anything marks it as a time. An unmarked number needs a marked neighbour.
type Marked = (Reading, bool);

/// 9点、14点和18点, at 9 and 11am, 早8点晚10点.
pub(super) fn times(cursor: &mut Cursor) -> Option<Clause> {
    let follows_at = cursor.token().is_some_and(|token| token.word == At && !token.is_chinese());
    let mut readings = Vec::new();
    let mut complete = None;
    let mut next = reading(cursor);
    while let Some((found, is_marked)) = next {
        readings.push(found);
        if is_marked || follows_at {
            complete = Some((readings.len(), cursor.at));
        }
        next = cursor
            .another(reading)
            .or_else(|| cursor.attempt(|cursor| reading(cursor).filter(|next| next.1 && is_marked)));
    }
    let (count, end) = complete?;
    readings.truncate(count);
    cursor.at = end;
    discount_padding(&mut readings);
    Some(Clause::Times(readings))
}

/// Whoever writes 下午02:00 pads the 12-hour clock too, so the 04:00 beside it is not plainly the night.
fn discount_padding(readings: &mut [Reading]) {
    if readings.iter().any(|reading| reading.is_exact && reading.is_past_noon_by_its_part()) {
        let padded = readings.iter_mut().filter(|reading| (1..12).contains(&reading.hour));
        padded.for_each(|reading| reading.is_exact = false);
    }
}

/// 9点到12点和14点到18点, between 9 and 5.
pub(super) fn windows(cursor: &mut Cursor) -> Option<Clause> {
    let mut readings = Vec::from(window(cursor)?);
    while let Some(more) = cursor.attempt(|cursor| {
        cursor.skip(&[And, Comma]);
        window(cursor)
    }) {
        readings.extend(more);
    }
    discount_padding(&mut readings);
    Some(Clause::Windows(readings))
}

fn window(cursor: &mut Cursor) -> Option<[Reading; 2]> {
    let is_between = cursor.eat(Between);
    let is_opened = is_between || cursor.eat(From);
    // After "from", "ten to five" is a window and not 4:50.
    let start = if is_opened { cursor.attempt(|cursor| reading_with(cursor, plain)) } else { None };
    let (start, _) = start.or_else(|| reading(cursor))?;
    cursor.eat(Onwards);
    require(cursor.eat_any(&[To, Until]) || (is_between && cursor.eat(And)))?;
    let (end, _) = reading(cursor)?;
    cursor.eat(Stop);
    Some([start, end])
}

/// 到晚上11点结束, until 5pm.
pub(super) fn end(cursor: &mut Cursor) -> Option<Clause> {
    let is_opened = cursor.eat(Until);
    require(is_opened || cursor.eat(To))?;
    let (end, is_marked) = reading(cursor)?;
    require(is_marked && (cursor.eat(Stop) || is_opened))?;
    Some(Clause::End(end))
}

/// Morning, 早晚, morning and evening.
pub(super) fn parts(cursor: &mut Cursor) -> Option<Clause> {
    let mut parts = vec![part(cursor)?];
    while let Some(more) = cursor.attempt(|cursor| {
        use DayPart::*;
        let is_joined = cursor.eat(And);
        // Side by side, 早晚 is two parts of the day, but in 今晚凌晨 the second narrows the first.
        let starts_early = matches!(parts[0], Morning | Forenoon);
        part(cursor).filter(|next| is_joined || (starts_early && !matches!(next, Dawn | Morning | Forenoon)))
    }) {
        parts.push(more);
    }
    Some(Clause::Parts(parts))
}

fn part(cursor: &mut Cursor) -> Option<DayPart> {
    match cursor.next()? {
        Part(part) if !matches!(part, DayPart::Am | DayPart::Pm) => Some(part),
        _ => None,
    }
}

/// 整点和半点, 第15分钟, at 10 and 40 past the hour, on minute 5, at :15.
pub(super) fn marks(cursor: &mut Cursor) -> Option<Clause> {
    cursor.eat_any(&[At, Past]);
    let mut marks = Marks { values: Vec::new(), unit: 0, is_hourly: false };
    if let Seconds(unit @ (1 | 60)) = cursor.peek()? {
        marks.unit = unit;
        cursor.next();
    }
    mark(cursor, &mut marks)?;
    while cursor.another(|cursor| mark(cursor, &mut marks)).is_some() {}
    require(
        marks.unit > 0
            && !matches!(cursor.peek(), Some(To | Before))
            && !cursor.sees(|cursor| reading(cursor).filter(|_| !marks.is_hourly)),
    )?;
    Some(Clause::Marks(marks))
}

/// 整 and "sharp" add nothing to a time, but after "every hour" they mean on the hour.
pub(super) fn on_the_dot(cursor: &mut Cursor) -> Option<Clause> {
    require(cursor.previous() == Some(HOUR) && cursor.has_passed(|word| word == Every))?;
    require(["整", "准点", "sharp", "on the dot"].contains(&cursor.token()?.text))?;
    cursor.next();
    // The 整 of 整合 starts another word.
    require(cursor.peek() != Some(Unknown))?;
    Some(Clause::Marks(Marks { values: vec![0], unit: 60, is_hourly: true }))
}

fn mark(cursor: &mut Cursor, marks: &mut Marks) -> Option<()> {
    cursor.skip(&[At, The]);
    let mut unit = (cursor.token()?.text == ":").then(|| cursor.next()).map(|_| 60);
    let mut value = match cursor.next()? {
        Hourly(minute) => {
            (unit, marks.is_hourly) = (Some(60), true);
            minute
        }
        Number(value) | Ordinal(value) => value,
        _ => return None,
    };
    if let Some(Seconds(said @ (1 | 60))) = cursor.peek() {
        unit = cursor.next().map(|_| said);
    }
    require(unit.is_some() || !counts_something(cursor) && !matches!(cursor.peek(), Some(HourMark | Part(_))))?;
    let the_hour = |cursor: &mut Cursor| require(cursor.eat_any(&[The, Every]) && cursor.eat(HOUR));
    if cursor.eat(Past) {
        unit = unit.or(Some(60));
        marks.is_hourly |= cursor.attempt(the_hour).is_some();
    } else if cursor.attempt(|cursor| require(cursor.eat_any(&[To, Before])).and_then(|()| the_hour(cursor))).is_some()
    {
        require(marks.values.is_empty() && unit != Some(1))?;
        (value, unit, marks.is_hourly) = (60u32.checked_sub(value)?, Some(60), true);
    }
    require(marks.unit == 0 || unit.is_none_or(|unit| unit == marks.unit))?;
    marks.unit = unit.unwrap_or(marks.unit);
    marks.values.push(value);
    Some(())
}

pub(super) fn reading(cursor: &mut Cursor) -> Option<Marked> {
    reading_with(cursor, |cursor| {
        cursor.attempt(minutes_first).or_else(|| cursor.attempt(without_colon)).or_else(|| plain(cursor))
    })
}

/// A time, with the parts of the day around it.
fn reading_with(cursor: &mut Cursor, core: fn(&mut Cursor) -> Option<Marked>) -> Option<Marked> {
    let start = cursor.at;
    let mut has_at = cursor.eat(At);
    let leading = cursor.attempt(|cursor| match cursor.next()? {
        Noon if is_chinese_hour(cursor) => Some(DayPart::Midday),
        Midnight if is_chinese_hour(cursor) => {
            Some(if cursor.peek()? == Number(0) { DayPart::Dawn } else { DayPart::Night })
        }
        Part(part) => Some(part).filter(|part| !matches!(part, DayPart::Am | DayPart::Pm)),
        _ => None,
    });
    if leading.is_some() {
        has_at |= cursor.skip(&[Of, At]);
    }
    let (mut reading, is_marked) = match cursor.attempt(core) {
        Some(found) => found,
        None if leading == Some(DayPart::Midday) && !cursor.sees(Cursor::number) => (exact(12), true),
        None => return None,
    };
    reading.leading = leading;
    reading.trailing = cursor.attempt(|cursor| trailing_part(cursor, &mut reading));
    reading.text = cursor.text_since(start).to_owned();
    // "Eight tonight". Later in a sentence the number may belong to the request.
    let opens_for_a_part =
        start == 0 && matches!((cursor.peek(), cursor.ahead(1)), (Some(This | DaysAhead(_)), Some(Part(_))));
    let is_marked = is_marked || has_at || opens_for_a_part || leading.is_some() || reading.trailing.is_some();
    Some((reading, is_marked))
}

fn is_chinese_hour(cursor: &Cursor) -> bool {
    cursor.tokens[cursor.at - 1].is_chinese() && matches!(cursor.peek(), Some(Number(_) | Clock(..)))
}

/// Am, "in the evening", "at night", and the "noon" of "12 noon".
fn trailing_part(cursor: &mut Cursor, reading: &mut Reading) -> Option<DayPart> {
    let has_preposition = cursor.skip(&[In, The, At]);
    require(!cursor.token()?.is_chinese())?;
    match cursor.next()? {
        Part(part) => Some(part).filter(|part| has_preposition != matches!(part, DayPart::Am | DayPart::Pm)),
        Noon if !has_preposition && reading.hour == 12 => Some(DayPart::Pm),
        Midnight if !has_preposition && reading.hour == 12 => {
            reading.is_midnight = true;
            Some(DayPart::Am)
        }
        _ => None,
    }
}

fn exact(hour: u32) -> Reading {
    Reading { hour, is_exact: true, ..Reading::default() }
}

/// Twenty past five, a quarter to six, 差一刻八点.
fn minutes_first(cursor: &mut Cursor) -> Option<Marked> {
    let (minutes, is_short) = if cursor.eat(Short) {
        (chinese_minutes(cursor)?, true)
    } else {
        let token = cursor.token().filter(|token| !token.is_chinese())?;
        let minutes = cursor.number()?;
        // "9 to 5" is a window; "ten to five" and "9 minutes to 5" are times.
        let is_minutes = cursor.eat(MINUTE) || (!token.is_digits() && matches!(minutes, 5 | 10 | 20 | 25));
        match cursor.next()? {
            Past => (minutes, false),
            To | Before if is_minutes => (minutes, true),
            _ => return None,
        }
    };
    let (hour, _) = plain(cursor).filter(|(hour, _)| hour.minute + hour.second + hour.short == 0)?;
    Some((if is_short { Reading { short: minutes, ..hour } } else { Reading { minute: minutes, ..hour } }, true))
}

/// 1730, 0900 hours, 17h30. Without "at" these are a year or a length.
fn without_colon(cursor: &mut Cursor) -> Option<Marked> {
    let has_at = cursor.tokens[..cursor.at].iter().any(|token| token.word == At && !token.is_chinese());
    require(has_at && matches!(cursor.previous()?, At | And))?;
    let digits = cursor.token().filter(|token| token.is_digits())?.text.len();
    let value = cursor.number()?;
    let (hour, minute) = if digits == 4 {
        cursor.eat(HOUR);
        // "At 0530 pm" is left to the 12-hour clock.
        require(!counts_something(cursor) && !matches!(cursor.peek(), Some(Part(_))))?;
        (value / 100, value % 100)
    } else {
        let mark = cursor.token().filter(|token| token.text == "h")?;
        cursor.next();
        let has_minutes = cursor.token().is_some_and(|token| token.start == mark.end() && token.text.len() == 2);
        (value, if has_minutes { cursor.number()? } else { 0 })
    };
    Some((Reading { minute, ..exact(hour) }, true))
}

/// 9:30, 8.30, nine thirty, 九点半, 8点差5分, noon.
fn plain(cursor: &mut Cursor) -> Option<Marked> {
    let token = cursor.token()?;
    let at = |hour, minute, second| Reading {
        minute,
        second,
        is_exact: hour > 12 || token.is_padded() || hour == 0,
        ..exact(hour)
    };
    let hour = match cursor.next()? {
        Noon => return Some((exact(12), true)),
        Midnight => return Some((Reading { is_midnight: true, ..exact(0) }, true)),
        Clock(hour, minute, second) => {
            let is_minute_mark = cursor.token().is_some_and(|token| token.text == "分");
            cursor.eat(if is_minute_mark { MINUTE } else { HourMark });
            return Some((at(hour, minute, second), true));
        }
        Decimal(value) if token.text.rfind('.') == Some(token.text.len() - 3) && !counts_something(cursor) => {
            return Some((at(value / 100, value % 100, 0), false));
        }
        // "730am".
        Number(value @ 100..1300) if matches!(cursor.peek(), Some(Part(DayPart::Am | DayPart::Pm))) => {
            return Some((at(value / 100, value % 100, 0), true));
        }
        Number(hour) => hour,
        _ => return None,
    };
    let mark = cursor.token().filter(|token| token.word == HourMark);
    let Some(mark) = mark else {
        require(!counts_something(cursor))?;
        let minute = cursor.attempt(|cursor| spoken_minutes(cursor, token.is_digits()));
        return Some((at(hour, minute.unwrap_or(0), 0), false));
    };
    cursor.next();
    let mut reading = at(hour, 0, 0);
    if !mark.is_chinese() {
        return Some((reading, true));
    }
    if let Some(short) = cursor.attempt(|cursor| cursor.expect(Short).and_then(|()| chinese_minutes(cursor))) {
        reading.short = short;
    } else if let Some(minute) = cursor.attempt(|cursor| {
        cursor.eat(Past);
        chinese_minutes(cursor)
    }) {
        reading.minute = minute;
        reading.second = cursor
            .attempt(|cursor| cursor.number().filter(|_| cursor.eat(SECOND) && !cursor.sees(super::frequency::count)))
            .unwrap_or(0);
    }
    Some((reading, true))
}

/// 半, 一刻, 15分, 零五, 三十. Not the 半 of 半小时一次, nor the 10 of 10点.
fn chinese_minutes(cursor: &mut Cursor) -> Option<u32> {
    let token = cursor.token()?;
    let minutes = match cursor.next()? {
        Half => return (!counts_something(cursor)).then_some(30),
        Number(minutes) => minutes,
        _ => return None,
    };
    let is_a_length = cursor.token().is_some_and(|unit| unit.text.ends_with('钟'))
        && cursor.tokens[cursor.at..].iter().any(|token| matches!(token.word, Times | Later));
    match cursor.peek() {
        _ if is_a_length || cursor.is_after_a_count() => None,
        Some(MINUTE) => cursor.next().map(|_| minutes),
        Some(QUARTER_HOUR) => cursor.next().map(|_| minutes * 15),
        Some(HourMark) => None,
        // In 8点十二生肖 the number starts another word.
        Some(Unknown)
            if cursor.token().is_some_and(|next| next.start == token.end() && next.text.chars().count() == 1) =>
        {
            None
        }
        _ => (!counts_something(cursor) && (minutes >= 10 || token.is_padded())).then_some(minutes),
    }
}

/// The rest of "nine thirty", "nine oh five" and "9 30 am".
fn spoken_minutes(cursor: &mut Cursor, in_digits: bool) -> Option<u32> {
    let token = cursor.token().filter(|token| token.is_digits() == in_digits)?;
    let minutes = match cursor.number()? {
        0 if !in_digits => cursor.number().filter(|minutes| *minutes < 10)?,
        minutes => require(minutes >= 10 || token.is_padded()).map(|()| minutes)?,
    };
    require(if in_digits { matches!(cursor.peek()?, Part(_)) } else { !counts_something(cursor) })?;
    Some(minutes)
}

/// The number just read belongs to the next word, and is no hour.
fn counts_something(cursor: &Cursor) -> bool {
    matches!(cursor.peek(), Some(Seconds(_) | Unit(_) | MonthMark | DateMark | Times | Month(_) | Measure | Half))
        && !(cursor.peek() == Some(WEEK) && matches!(cursor.ahead(1), Some(Weekday(_) | Weekdays(_))))
}
