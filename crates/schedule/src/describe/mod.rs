//! Reads a schedule back in words. Times are on the 24-hour clock, which leaves nothing to assume.

mod chinese;
mod english;

use jiff::Timestamp;

use crate::days::Pick;
use crate::rule::Rule;
use crate::schedule::Plan;
use crate::set::Set;
use crate::times::{DAY, HOUR, MINUTE, Times, since_midnight, split};
use crate::{Lang, Schedule};

/// A cron expression with no more times a day than this is read back as a list of them.
const LISTED_TIMES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Length {
    Whole,
    /// Without an interval's first firing.
    Short,
}

pub(crate) fn schedule(schedule: &Schedule, lang: Lang, length: Length) -> String {
    let moment = |at: Timestamp| {
        let wall = schedule.zone.to_datetime(at);
        let time = clock(since_midnight(wall.time()));
        lang.pick(format!("{} {time}", chinese::day(wall.date())), format!("{} at {time}", english::day(wall.date())))
    };
    let mut words = match (&schedule.plan, lang) {
        (Plan::At(at), Lang::Zh) => moment(*at),
        (Plan::At(at), Lang::En) => format!("on {}", moment(*at)),
        (Plan::Interval { seconds, .. }, _) if length == Length::Short => {
            lang.pick(chinese::every(*seconds), english::every(*seconds))
        }
        (Plan::Interval { first, seconds }, Lang::Zh) => {
            format!("{}，首次在{}", chinese::every(*seconds), moment(*first))
        }
        (Plan::Interval { first, seconds }, Lang::En) => {
            format!("{}, first on {}", english::every(*seconds), moment(*first))
        }
        (Plan::Rules(rules), Lang::Zh) => rules.iter().map(chinese::rule).collect::<Vec<_>>().join("；"),
        (Plan::Rules(rules), Lang::En) => rules.iter().map(english::rule).collect::<Vec<_>>().join("; and "),
    };
    if schedule.names_zone {
        let offset = || format!("UTC{}", schedule.zone.to_offset(Timestamp::UNIX_EPOCH));
        let zone = schedule.zone.iana_name().map_or_else(offset, str::to_owned);
        words += &lang.pick(format!("（{zone}）"), format!(" ({zone})"));
    }
    if let Some(initial) = words.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    words
}

/// `09:30`, or `09:30:15`. The end of the day is `24:00`, and later times start again from `00:00`.
pub(crate) fn clock(time: u32) -> String {
    match split(if time > DAY { time - DAY } else { time }) {
        (hour, minute, 0) => format!("{hour:02}:{minute:02}"),
        (hour, minute, second) => format!("{hour:02}:{minute:02}:{second:02}"),
    }
}

/// The same times in the form that reads best: a short list, or even steps through a window.
fn simplified(rule: &Rule) -> Times {
    let times = &rule.times;
    let (hours, minutes, seconds) = match times {
        Times::Grid { hours, minutes, seconds, .. } => (hours, minutes, seconds),
        // When every day fires, the small hours need not be called the next day's.
        Times::List(list) if is_daily(rule) => return Times::list(list.iter().map(|time| time % DAY).collect()),
        _ => return times.clone(),
    };
    if hours.len() * minutes.len() * seconds.len() <= LISTED_TIMES {
        return Times::list(times.iter().collect());
    }
    let all: Vec<u32> = times.iter().collect();
    let (first, last, step) = (all[0], all[all.len() - 1], all[1] - all[0]);
    let even = all.windows(2).all(|pair| pair[1] - pair[0] == step);
    let hourly = *hours == Set::HOURS && (first > 0 || step == HOUR);
    if even && !hourly { Times::Steps { windows: [(first, last)].into(), step } } else { times.clone() }
}

fn is_daily(rule: &Rule) -> bool {
    rule.days == Pick::Every.into()
}

/// "Every 5 minutes" needs no "every day" before it.
fn needs_no_days(rule: &Rule, times: &Times) -> bool {
    is_daily(rule)
        && match times {
            Times::List(_) => false,
            Times::Grid { hours, .. } => *hours == Set::HOURS,
            Times::Steps { windows, step } => is_all_day(windows, *step),
        }
}

fn is_all_day(windows: &[(u32, u32)], step: u32) -> bool {
    matches!(windows, [(0, end)] if end + step >= DAY && DAY.is_multiple_of(step))
}

/// A length of time as counts of days, hours, minutes and seconds, each with that unit's name.
fn in_units(seconds: u32, names: [&str; 4]) -> Vec<(u32, &str)> {
    // "Every day" would suggest the wall clock, which an interval does not follow.
    let days = if seconds < 2 * DAY { 0 } else { seconds / DAY };
    let counts = [days, (seconds - days * DAY) / HOUR, seconds % HOUR / MINUTE, seconds % MINUTE];
    counts.into_iter().zip(names).filter(|(count, _)| *count > 0).collect()
}

/// Names each value, but only the two ends of three or more in a row.
fn ranges<T: Into<i16>>(values: impl IntoIterator<Item = T>, to: &str, name: impl Fn(i16) -> String) -> Vec<String> {
    let values: Vec<i16> = values.into_iter().map(Into::into).collect();
    let name_run = |run: &[i16]| match run {
        [first, _, .., last] => vec![format!("{}{to}{}", name(*first), name(*last))],
        _ => run.iter().map(|value| name(*value)).collect(),
    };
    values.chunk_by(|a, b| a + 1 == *b).flat_map(name_run).collect()
}
