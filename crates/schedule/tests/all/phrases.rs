//! Plain words against tables of cases. A line is `text | expectation`, said at 10:18 on Wednesday
//! 11 March 2026 in Shanghai. The expectation is one of:
//!
//! - `cron A + B`: fires when any of these expressions does, with no holidays;
//! - `every N`: an interval of N seconds;
//! - `only T, T`: fires at exactly these times;
//! - `starts T, T`: fires first at these times, and goes on;
//! - `refused`.

use jiff::{SignedDuration, Timestamp};
use lingshu_schedule::{Calendar, Kind, Lang, Schedule};

use crate::{NOW, parse, shanghai};

const COMPARED: usize = 60;

pub const TABLES: [&str; 2] = [include_str!("phrases_zh.txt"), include_str!("phrases_en.txt")];

pub fn cases(table: &str) -> impl Iterator<Item = (&str, &str)> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| line.split_once(" | ").unwrap())
}

fn firings(schedule: &Schedule, count: usize) -> Vec<Timestamp> {
    schedule.upcoming(shanghai(NOW), &Calendar::default()).take(count).collect()
}

fn is_as_expected(schedule: &Schedule, expectation: &str) -> bool {
    let (form, detail) = expectation.split_once(' ').unwrap_or((expectation, ""));
    let listed = || detail.split(", ").map(shanghai).collect::<Vec<_>>();
    let found = firings(schedule, COMPARED);
    match form {
        "cron" => {
            let mut all: Vec<_> =
                detail.split(" + ").flat_map(|cron| firings(&parse(cron).unwrap(), COMPARED)).collect();
            all.sort();
            all.dedup();
            found == all[..COMPARED] && schedule.kind() == Kind::Recurring
        }
        "every" => {
            let step = SignedDuration::from_secs(detail.parse().unwrap());
            let expected = (1..=COMPARED as i32).map(|n| shanghai(NOW) + step * n);
            found.into_iter().eq(expected) && schedule.kind() == Kind::Interval
        }
        "only" => found == listed() && (schedule.kind() == Kind::Once) == (found.len() == 1),
        "starts" => found.starts_with(&listed()) && found.len() > listed().len(),
        "refused" => false,
        _ => panic!("unknown expectation {expectation}"),
    }
}

fn check(table: &str) {
    let fault = |(text, expectation)| match parse(text) {
        Ok(schedule) if is_as_expected(&schedule, expectation) => None,
        Ok(schedule) => Some(format!("MISREAD {text}: {}", schedule.describe(Lang::of(text)))),
        Err(_) if expectation == "refused" => None,
        Err(error) => Some(format!("REFUSED {text}: {}", error.message)),
    };
    let faults: Vec<String> = cases(table).filter_map(fault).collect();
    assert!(faults.is_empty(), "{} of {} failed:\n{}", faults.len(), cases(table).count(), faults.join("\n"));
}

#[test]
fn chinese_phrases_are_read_rightly_or_refused() {
    check(TABLES[0]);
}

#[test]
fn english_phrases_are_read_rightly_or_refused() {
    check(TABLES[1]);
}
