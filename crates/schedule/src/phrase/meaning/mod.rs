//! Joins clauses into a plan, counting relative dates from the anchor.

mod clock;
mod days;
mod draft;

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use self::draft::{Draft, Limits};
use super::clause::{Clause, Length, Reading, Scope, Term};
use crate::Calendar;
use crate::days::{Cycle, Days, Period, Pick, Verdict};
use crate::error::Refusal;
use crate::rule::{Rule, Search, first_instant, wall_time};
use crate::schedule::Plan;
use crate::times::{DAY, HOUR, Times, since_midnight};

/// The moment and place that the words were said.
struct Anchor<'a> {
    at: Timestamp,
    wall: DateTime,
    zone: &'a TimeZone,
}

pub(super) fn plan(clauses: Vec<Clause>, zone: &TimeZone, at: Timestamp) -> Result<Plan, Refusal> {
    let anchor = Anchor { at, wall: zone.to_datetime(at), zone };
    let (drafts, limits) = draft::gather(clauses, anchor.wall.time())?;
    let bounds = bounds(&limits, anchor.wall.date())?;
    if let [only] = &drafts[..]
        && let Some(plan) = elapsed(only, &bounds, &anchor)?
    {
        return check_count(limits.count, &[1]).map(|()| plan);
    }
    let mut rules = drafts.iter().map(|draft| rule(draft, &bounds, &anchor)).collect::<Result<Vec<_>, _>>()?;
    if limits.count.is_some_and(|count| count > 1) {
        let times = rules.iter().map(|rule| rule.times.iter().count()).sum();
        check_count(limits.count, &[times, drafts.iter().map(|draft| draft.days.named_days()).sum()])?;
    }
    // 每两周的周一9点和周五10点 means the same weeks for both.
    let first_origin = rules.iter().filter_map(|rule| rule.days.cycle).map(|cycle| cycle.origin).min();
    for cycle in rules.iter_mut().filter_map(|rule| rule.days.cycle.as_mut()) {
        cycle.origin = first_origin.unwrap_or(cycle.origin);
    }
    Ok(Plan::Rules(rules.into()))
}

/// "Twice a day" is accepted only if the two times are given as well.
fn check_count(said: Option<u32>, found: &[usize]) -> Result<(), Refusal> {
    said.filter(|said| !found.contains(&(*said as usize))).map_or(Ok(()), |said| Err(Refusal::WrongCount(said)))
}

/// The limits as dates, on an otherwise open set of days.
fn bounds(limits: &Limits, today: Date) -> Result<Days, Refusal> {
    let until = limits.until.as_ref().map(|terms| days::last_date(terms, today)).transpose()?;
    let since = limits.since.as_ref().map(|terms| days::first_date(terms, today, until)).transpose()?;
    let except = limits.except.iter().map(|terms| days::exception(terms, today)).collect::<Result<_, _>>()?;
    Ok(Days { since, until, except, ..Pick::Every.into() })
}

/// A delay or an interval, if the draft is one. These count elapsed time and ignore the wall clock.
fn elapsed(draft: &Draft, bounds: &Days, anchor: &Anchor) -> Result<Option<Plan>, Refusal> {
    let Draft { days, clock, delay } = draft;
    let after =
        |seconds: u32| anchor.at.checked_add(SignedDuration::from_secs(seconds.into())).map_err(|_| Refusal::Never);
    if let Some(Length::Seconds(seconds)) = delay {
        let is_alone = days.is_empty() && clock.is_empty() && *bounds == Pick::Every.into();
        return if is_alone { Ok(Some(Plan::At(after(*seconds)?))) } else { Err(Refusal::Conflict) };
    }
    let seconds = match (clock.bare_step(), days.bare_length()) {
        _ if delay.is_some() || bounds.until.is_some() || !bounds.except.is_empty() => return Ok(None),
        (Some(step), _) if days.is_empty() => step,
        (_, Some(length)) if clock.is_empty() && bounds.since.is_none() => length,
        _ => return Ok(None),
    };
    let today = anchor.wall.date();
    let start = match (bounds.since, clock.start_time()?) {
        (Some(date), None) if date > today => Some((date, 0)),
        (_, None) => None,
        (Some(date), Some(time)) => Some((date, time)),
        (None, Some(time)) => Some((today, if time > since_midnight(anchor.wall.time()) { time } else { time + DAY })),
    };
    let first = match start {
        Some((date, time)) => {
            wall_time(date, time).and_then(|wall| first_instant(wall, anchor.zone)).ok_or(Refusal::Never)?
        }
        None => after(seconds)?,
    };
    // A start that has passed still sets the rhythm.
    let passed = (anchor.at.as_second() - first.as_second()).div_euclid(seconds.into()) + 1;
    let first =
        first.checked_add(SignedDuration::from_secs(passed.max(0) * i64::from(seconds))).map_err(|_| Refusal::Never)?;
    Ok(Some(Plan::Interval { first, seconds }))
}

fn rule(draft: &Draft, bounds: &Days, anchor: &Anchor) -> Result<Rule, Refusal> {
    let today = anchor.wall.date();
    let (mut spec, mut clock) = (draft.days.clone(), draft.clock.clone());
    let at_date = |date: Date| Term::Scope(Scope::Date(date.year() as u32, date.month() as u32, date.day() as u32));
    match (draft.delay, bounds.since) {
        (Some(Length::Periods(count, period)), _) if !spec.repeats() => {
            spec.add(at_date(period.add(today, count as i32).ok_or(Refusal::Never)?))?;
            clock.default_to(anchor.wall.time());
        }
        (Some(_), _) => return Err(Refusal::Conflict),
        // 明天9点开始 is just 明天9点.
        (None, Some(since)) if spec.is_empty() && bounds.until.is_none() && clock.only_starts() => {
            spec.add(at_date(since))?
        }
        _ => {}
    }
    let is_bounded = bounds.since.is_some() || bounds.until.is_some();
    if spec.is_empty() && (clock.repeats() || is_bounded) || spec.is_only_scope() && clock.repeats() {
        spec.every(None, Period::Day)?;
    }
    let repeats = spec.repeats() || (spec.has_weekdays() && clock.repeats());
    // "Every Monday at midnight" is 00:00, as in cron. Chinese has no such custom.
    let is_unsettled = |midnight: &Reading| !repeats || !(midnight.text.is_ascii() || spec.is_only_daily());
    if clock.midnight().is_some_and(is_unsettled) && !spec.is_empty() {
        clock.close_the_day(spec.is_today())?;
    }
    // 明天3点 is far more often the afternoon than the night, but was not said to be.
    if let Some(reading) = clock.first_ambiguous().filter(|reading| !repeats && reading.hour < 6) {
        return Err(Refusal::MorningOrEvening(reading.text.clone()));
    }
    let mut rule = Rule { times: clock.times()?, days: spec.days(today)? };
    rule.days.since = rule.days.since.max(bounds.since);
    rule.days.until = rule.days.until.into_iter().chain(bounds.until).min();
    rule.days.except = bounds.except.clone();

    if let Some((every, period)) = spec.cycle() {
        // "Every other day from Monday" counts from Monday, even if that has passed.
        let from = rule.days.since.filter(|_| period == Period::Day);
        rule.days.cycle = Some(Cycle { every, period, origin: from.map_or_else(|| anchor.first_day(&rule), Ok)? });
    } else if !repeats && !rule.days.is_finite() {
        if spec.is_empty() {
            check_lone_time(&rule, clock.first_ambiguous(), anchor)?;
        }
        let first = anchor.first_day(&rule)?;
        // "Friday 13 March" in a year when that is a Monday is a mistake, not a date years away.
        if spec.has_weekdays() && first.duration_since(today).as_hours() > 366 * 24 {
            return Err(Refusal::Conflict);
        }
        // Today's date with an hour that has passed is a slip too, not a plan for next year.
        if spec.occasion() == Period::Year && Period::Year.add(today, 1) == Some(first) {
            return Err(Refusal::Past);
        }
        let (since, until) = spec.occasion().around(first).ok_or(Refusal::Never)?;
        (rule.days.since, rule.days.until) = (Some(since), Some(until));
    }
    rule.days = days::narrowed(rule.days)?;
    Ok(rule)
}

/// A time with no day means its next occurrence, where that is plain.
fn check_lone_time(rule: &Rule, ambiguous: Option<&Reading>, anchor: &Anchor) -> Result<(), Refusal> {
    let time = match &rule.times {
        Times::List(times) if times.len() == 1 && rule.days.except.is_empty() => times[0],
        _ => return Err(Refusal::NoDay),
    };
    // Said at ten in the morning, "at 3" hardly means three in the night.
    let evening_comes_first = (time..time + 12 * HOUR).contains(&since_midnight(anchor.wall.time()));
    match ambiguous {
        Some(reading) if evening_comes_first && reading.hour < 12 => {
            Err(Refusal::MorningOrEvening(reading.text.clone()))
        }
        _ => Ok(()),
    }
}

impl Anchor<'_> {
    fn first_day(&self, rule: &Rule) -> Result<Date, Refusal> {
        let search = Search { zone: self.zone, calendar: &Calendar::default(), at_least: Verdict::Fires };
        rule.next(self.at, search).map(|(_, found)| found.day).ok_or(Refusal::Never)
    }
}
