//! What might surprise someone about a schedule's next firings.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};

use crate::days::{Counted, Period, Pick, Verdict};
use crate::describe::clock;
use crate::rule::{Rule, Search};
use crate::set::Set;
use crate::times::{ClockChange, since_midnight};
use crate::{Calendar, Lang, Schedule};

pub(crate) fn about(
    schedule: &Schedule,
    after: Timestamp,
    count: usize,
    calendar: &Calendar,
    lang: Lang,
) -> Vec<String> {
    let Some(last) = schedule.upcoming(after, calendar).take(count).last() else { return Vec::new() };
    let zone = schedule.zone();
    let search = Search { zone, calendar, at_least: Verdict::Fires };
    let mut notes = Vec::new();
    for rule in schedule.rules() {
        let changes = zone.following(after).map(|change| change.timestamp()).take_while(|at| *at <= last);
        notes.extend(changes.filter_map(|change| clock_change(rule, change, search, lang)));
        notes.extend(skipped_months(&rule.days.pick, rule.days.months, lang));
    }
    if schedule.uses_calendar() {
        let mut years = zone.to_datetime(after).year()..=zone.to_datetime(last).year();
        let missing = years.find(|year| !calendar.has_year(*year)).or_else(|| calendar.missing_year(after));
        notes.extend(missing.map(|year| missing_year(year, lang)));
    }
    notes.dedup();
    notes
}

fn clock_change(rule: &Rule, change: Timestamp, search: Search, lang: Lang) -> Option<String> {
    let just_before = Timestamp::from_second(change.as_second() - 1).ok()?;
    let (old, new) = (search.zone.to_offset(just_before).to_datetime(change), search.zone.to_datetime(change));
    let affected = rule.first_from(old.min(new), search).map(|found| found.wall).filter(|wall| *wall < old.max(new))?;
    let show = |wall: DateTime| clock(since_midnight(wall.time()));
    let (date, time, from, to) = (affected.date(), show(affected), show(old), show(new));
    let outcome = match (new > old, rule.times.on_change()) {
        (true, ClockChange::RunOnce) => lang.pick(format!("{time} 的运行改在 {to}"), format!("{time} runs at {to}")),
        (true, ClockChange::Follow) => lang.pick("其间的运行不会发生", "the runs in between do not happen").to_owned(),
        (false, ClockChange::RunOnce) => {
            lang.pick(format!("{time} 只在第一遍运行"), format!("{time} runs only the first time round"))
        }
        (false, ClockChange::Follow) => lang.pick(format!("{time} 会运行两遍"), format!("{time} runs twice")),
    };
    Some(lang.pick(
        format!("{date} 时钟从 {from} 调到 {to}，{outcome}。"),
        format!("On {date} the clocks go from {from} to {to}, so {outcome}."),
    ))
}

fn skipped_months(pick: &Pick, months: Set, lang: Lang) -> Option<String> {
    let (positions, counted) = match pick {
        Pick::Nth { positions, counted, period: Period::Month } => (positions, counted),
        Pick::Any(picks) | Pick::All(picks) => return picks.iter().find_map(|pick| skipped_months(pick, months, lang)),
        _ => return None,
    };
    const COMMON_YEAR: i16 = 2001;
    let lengths = months.iter().filter_map(|month| Date::new(COMMON_YEAR, month as i8, 1).ok());
    let shortest = i16::from(lengths.map(|first| first.days_in_month()).min()?);
    match counted {
        // A run of dates that reaches the end of the month still fires in the short ones.
        Counted::Days if !positions.contains(&shortest) && !positions.contains(&-1) => {
            let day = positions.iter().find(|day| **day > shortest)?;
            Some(lang.pick(
                format!("没有{day}日的月份会跳过这一次。如需月末运行，请写“每月最后一天”。"),
                format!(
                    "Months without a day {day} skip that run. For month ends, write \"the last day of the month\"."
                ),
            ))
        }
        Counted::Weekday(_) if positions.contains(&5) => Some(
            lang.pick(
                "多数月份没有第5个这样的日子，会跳过这一次。",
                "Most months have no fifth such day, and skip that run.",
            )
            .to_owned(),
        ),
        _ => None,
    }
}

fn missing_year(year: i16, lang: Lang) -> String {
    lang.pick(
        format!("日历中还没有{year}年的节假日安排。在管理员添加之前，这一年按周一至周五为工作日计算。"),
        format!(
            "The calendar has no holidays for {year}. Until an admin adds them, its working days are Monday to Friday."
        ),
    )
}
