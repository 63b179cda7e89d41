//! A rule in English.

use jiff::civil::Date;

use super::{clock, in_units, is_all_day, needs_no_days, ranges, simplified};
use crate::days::{Counted, Days, Period, Pick, weekday};
use crate::rule::Rule;
use crate::set::Set;
use crate::times::{DAY, Times};

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const PERIODS: [&str; 5] = ["day", "week", "month", "quarter", "year"];

pub(super) fn rule(rule: &Rule) -> String {
    let Days { cycle, since, until, except, .. } = &rule.days;
    let simple = simplified(rule);
    if needs_no_days(rule, &simple) {
        return times(&simple).trim_start_matches(", ").to_owned();
    }
    let mut words = format!("{}{}", days(&rule.days), times(&simple));
    if let Some(since) = cycle.map(|cycle| cycle.origin).or(*since) {
        words += &format!(", starting {}", date(since));
    }
    if let Some(until) = until {
        words += &format!(", up to and including {}", date(*until));
    }
    if !except.is_empty() {
        words += &format!(", except {}", and(except.iter().map(exception).collect()));
    }
    words
}

fn exception(except: &Days) -> String {
    let words = days(except);
    let words = match except.pick {
        Pick::Weekdays(_) => words.replacen("every", "on", 1),
        _ => words,
    };
    match (except.since, except.until) {
        (Some(since), Some(until)) => format!("{words} from {} to {}", date(since), date(until)),
        _ => words,
    }
}

pub(super) fn every(seconds: u32) -> String {
    let counted = |(count, unit): &(u32, &str)| format!("{count} {unit}{}", if *count == 1 { "" } else { "s" });
    match in_units(seconds, ["day", "hour", "minute", "second"])[..] {
        [(1, unit)] => format!("every {unit}"),
        ref parts => format!("every {}", and(parts.iter().map(counted).collect())),
    }
}

pub(super) fn day(day: Date) -> String {
    format!("{} {}", weekday_name(weekday(day).into()), date(day))
}

fn date(date: Date) -> String {
    format!("{} {} {}", date.day(), month_name(date.month().into()), date.year())
}

fn days(days: &Days) -> String {
    let months = (days.months != Set::MONTHS).then(|| list(days.months.iter(), month_name));
    let picked = match (&days.pick, months) {
        (Pick::Nth { .. }, Some(months)) if days.cycle.is_some() || days.until.is_some() => pick(&days.pick, &months),
        (Pick::Nth { .. }, Some(months)) => format!("every year {}", pick(&days.pick, &months)),
        (_, Some(months)) => format!("{} in {months}", pick(&days.pick, "the month")),
        (_, None) => pick(&days.pick, if days.cycle.is_some() { "the month" } else { "every month" }),
    };
    let Some(cycle) = days.cycle else { return picked };
    let every = format!("every {} {}s", cycle.every, PERIODS[cycle.period as usize]);
    match &days.pick {
        Pick::Every if days.months == Set::MONTHS => every,
        _ => format!("{every} {}", picked.replacen("every ", "on ", usize::from(picked.starts_with("every ")))),
    }
}

/// `month` names the month that positions count in.
fn pick(picked: &Pick, month: &str) -> String {
    let all = |picks: &[Pick]| picks.iter().map(|one| pick(one, month)).collect::<Vec<_>>();
    match picked {
        Pick::Every => "every day".to_owned(),
        Pick::On(date) => format!("on {}", day(*date)),
        Pick::Weekdays(weekdays) => format!("every {}", list(weekdays.iter(), weekday_name)),
        Pick::Working => "every working day".to_owned(),
        Pick::NotWorking => "every day off".to_owned(),
        Pick::Holidays => "on public holidays".to_owned(),
        Pick::Nth { positions, counted, period } => {
            let noun = match counted {
                Counted::Days if *period == Period::Month && positions.iter().all(|day| *day > 0) => String::new(),
                Counted::Days => " day".to_owned(),
                Counted::Weekday(day) => format!(" {}", weekday_name((*day).into())),
                Counted::MondayToFriday => " weekday".to_owned(),
                Counted::WorkingDays => " working day".to_owned(),
            };
            let frame = if *period == Period::Month { month } else { &format!("every {}", PERIODS[*period as usize]) };
            format!("on the {}{noun} of {frame}", list(positions.iter().copied(), ordinal))
        }
        Pick::WorkingDayAfter { date: start, count } => {
            format!("on the {} working day after {}", ordinal(*count as i16), date(*start))
        }
        Pick::Any(picks) => all(picks).join(" and also "),
        Pick::All(picks) => {
            let conditions = all(picks).split_off(1).join(" and ").replacen("every ", "a ", 1);
            format!("{} (if that is {conditions})", all(picks)[0])
        }
    }
}

fn ordinal(position: i16) -> String {
    match (position, position % 100, position % 10) {
        (-1, ..) => "last".to_owned(),
        (..0, ..) => format!("{}-to-last", ordinal(-position)),
        (_, 11..=13, _) | (.., 0 | 4..) => format!("{position}th"),
        (.., 1) => format!("{position}st"),
        (.., 2) => format!("{position}nd"),
        _ => format!("{position}rd"),
    }
}

fn times(times: &Times) -> String {
    let words = match times {
        Times::List(times) => return format!(" at {}", and(times.iter().map(|at| time(*at)).collect())),
        Times::Steps { windows, step } if is_all_day(windows, *step) => every(*step),
        Times::Steps { windows, step } => {
            let windows = windows.iter().map(|(start, end)| format!("from {} to {}", time(*start), time(*end)));
            format!("{} {}", every(*step), and(windows.collect()))
        }
        Times::Grid { hours, minutes, seconds, .. } => grid(*hours, *minutes, *seconds),
    };
    format!(", {words}")
}

fn grid(hours: Set, minutes: Set, seconds: Set) -> String {
    let named = |set: Set, all: Set, unit: &str| {
        let numbers = list(set.iter(), |number| number.to_string());
        if set == all {
            format!("every {unit}")
        } else {
            format!("{unit}{} {numbers}", if set.len() > 1 { "s" } else { "" })
        }
    };
    let within = format!("{} of {}", named(minutes, Set::SIXTY, "minute"), named(hours, Set::HOURS, "hour"));
    match seconds {
        Set::SIXTY => format!("every second during {within} (60 runs in each matching minute)"),
        _ if seconds != Set::of(0) => format!("at {} of {within}", named(seconds, Set::SIXTY, "second")),
        _ if minutes == Set::of(0) && hours == Set::HOURS => "every hour on the hour".to_owned(),
        _ => format!("at {within}"),
    }
}

fn time(time: u32) -> String {
    format!("{}{}", clock(time), if time > DAY { " the next day" } else { "" })
}

fn weekday_name(day: i16) -> String {
    WEEKDAYS[day as usize - 1].to_owned()
}

fn month_name(month: i16) -> String {
    MONTHS[month as usize - 1].to_owned()
}

fn list<T: Into<i16>>(values: impl IntoIterator<Item = T>, name: impl Fn(i16) -> String) -> String {
    and(ranges(values, " to ", name))
}

fn and(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
