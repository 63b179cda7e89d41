//! A rule in Chinese.

use jiff::civil::Date;

use super::{clock, in_units, is_all_day, needs_no_days, ranges, simplified};
use crate::days::{Counted, Days, Period, Pick, weekday};
use crate::rule::Rule;
use crate::set::Set;
use crate::times::{DAY, Times};

pub(super) fn rule(rule: &Rule) -> String {
    let Days { cycle, since, until, except, .. } = &rule.days;
    let simple = simplified(rule);
    if needs_no_days(rule, &simple) {
        return times(&simple).trim_start_matches('，').to_owned();
    }
    let bounds = match (cycle.map(|cycle| cycle.origin).or(*since), until) {
        (Some(since), Some(until)) => format!("{}至{}，", date(since), date(*until)),
        (Some(since), None) => format!("从{}起，", date(since)),
        (None, Some(until)) => format!("到{}为止，", date(*until)),
        (None, None) => String::new(),
    };
    let mut words = format!("{bounds}{}{}", days(&rule.days), times(&simple));
    if !except.is_empty() {
        words += &format!("，{}除外", except.iter().map(exception).collect::<Vec<_>>().join("、"));
    }
    words
}

fn exception(except: &Days) -> String {
    match (except.since, except.until) {
        (Some(since), Some(until)) => format!("{}至{}的{}", date(since), date(until), days(except)),
        _ => days(except),
    }
}

pub(super) fn every(seconds: u32) -> String {
    match in_units(seconds, ["天", "小时", "分钟", "秒"])[..] {
        [(1, unit)] => format!("每{unit}"),
        ref parts => parts.iter().fold("每".to_owned(), |words, (count, unit)| format!("{words}{count}{unit}")),
    }
}

pub(super) fn day(day: Date) -> String {
    format!("{}（{}）", date(day), weekday_name(weekday(day).into()))
}

fn date(date: Date) -> String {
    format!("{}年{}月{}日", date.year(), date.month(), date.day())
}

fn days(days: &Days) -> String {
    let months = (days.months != Set::MONTHS).then(|| list(days.months.iter(), |month| format!("{month}月")));
    let cycle = days.cycle.map(|cycle| {
        let unit = ["天", "周", "个月", "个季度", "年"][cycle.period as usize];
        format!("每{}{unit}", cycle.every)
    });
    let frame = match (cycle, months) {
        (None, None) => return pick(&days.pick, true),
        (Some(cycle), None) if days.pick == Pick::Every => return cycle,
        (Some(cycle), None) => cycle,
        (Some(cycle), Some(months)) => format!("{cycle}的{months}"),
        (None, Some(months)) => format!("每年{months}"),
    };
    let pick = pick(&days.pick, false);
    let is_a_date = days.months.len() == 1 && pick.starts_with(|c: char| c.is_ascii_digit());
    format!("{frame}{}{pick}", if is_a_date { "" } else { "的" })
}

/// A pick that stands `alone` says how often it comes round; otherwise the words before it have.
fn pick(picked: &Pick, alone: bool) -> String {
    let each = if alone { "每" } else { "" };
    let all = |picks: &[Pick]| picks.iter().map(|one| pick(one, alone)).collect::<Vec<_>>();
    match picked {
        Pick::Every => "每天".to_owned(),
        Pick::On(date) => day(*date),
        Pick::Weekdays(weekdays) => format!("{each}{}", list(weekdays.iter(), weekday_name)),
        Pick::Working => "每个工作日".to_owned(),
        Pick::NotWorking => "每个休息日".to_owned(),
        Pick::Holidays => "法定节假日".to_owned(),
        Pick::Nth { positions, counted, period } => {
            let frame =
                if alone { ["每天", "每周", "每月", "每季度", "每年"][*period as usize] } else { "" };
            format!("{frame}{}", list(positions.iter().copied(), |position| nth(position, *counted, *period)))
        }
        Pick::WorkingDayAfter { date: start, count } => format!("{}之后的第{count}个工作日", date(*start)),
        Pick::Any(picks) => all(picks).join("以及"),
        Pick::All(picks) => {
            let conditions: Vec<String> = picks.iter().skip(1).map(|one| pick(one, false)).collect();
            format!("{}（仅限{}）", all(picks)[0], conditions.join("、"))
        }
    }
}

fn nth(position: i16, counted: Counted, period: Period) -> String {
    let noun = match counted {
        Counted::Days if period == Period::Month && position > 0 => return format!("{position}日"),
        Counted::Days => "天".to_owned(),
        Counted::Weekday(day) => format!("个{}", weekday_name(day.into())),
        Counted::MondayToFriday => "个非周末的日子".to_owned(),
        Counted::WorkingDays => "个工作日".to_owned(),
    };
    match position {
        -1 => format!("最后一{noun}"),
        ..0 => format!("倒数第{}{noun}", -position),
        _ => format!("第{position}{noun}"),
    }
}

fn times(times: &Times) -> String {
    match times {
        Times::List(times) => format!(" {}", times.iter().map(|at| time(*at)).collect::<Vec<_>>().join("、")),
        Times::Steps { windows, step } if is_all_day(windows, *step) => format!("，{}一次", every(*step)),
        Times::Steps { windows, step } => {
            let windows: Vec<String> =
                windows.iter().map(|(start, end)| format!("{} 至 {}", time(*start), time(*end))).collect();
            format!(" {}，{}一次", windows.join("、"), every(*step))
        }
        Times::Grid { hours, minutes, seconds, .. } => format!("，{}", grid(*hours, *minutes, *seconds)),
    }
}

fn grid(hours: Set, minutes: Set, seconds: Set) -> String {
    let numbers = |set: Set| list(set.iter(), |number| number.to_string());
    let hours = if hours == Set::HOURS { "每小时".to_owned() } else { format!("{}点", numbers(hours)) };
    let minutes = match minutes {
        Set::SIXTY => "每一分钟".to_owned(),
        _ if minutes == Set::of(0) && seconds == Set::of(0) => "整点".to_owned(),
        _ => format!("第{}分", numbers(minutes)),
    };
    let seconds = match seconds {
        Set::SIXTY => "，每秒一次（每个符合的分钟内运行60次）".to_owned(),
        _ if seconds == Set::of(0) => String::new(),
        _ => format!("的第{}秒", numbers(seconds)),
    };
    format!("{hours}的{minutes}{seconds}")
}

fn time(time: u32) -> String {
    format!("{}{}", if time > DAY { "次日" } else { "" }, clock(time))
}

fn weekday_name(day: i16) -> String {
    format!("周{}", ["一", "二", "三", "四", "五", "六", "日"][day as usize - 1])
}

fn list<T: Into<i16>>(values: impl IntoIterator<Item = T>, name: impl Fn(i16) -> String) -> String {
    ranges(values, "至", name).join("、")
}
