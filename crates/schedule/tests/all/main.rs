mod calendars;
mod clock_changes;
mod cron;
mod descriptions;
mod outside_data;
mod phrases;
mod properties;

use jiff::Timestamp;
use lingshu_schedule::{Error, Schedule, zone};

/// A Wednesday.
const NOW: &str = "03-11 10:18";

/// A wall-clock time in Shanghai. The year is 2026 unless it is given.
fn shanghai(time: &str) -> Timestamp {
    let year = if time.find('-') == Some(4) { "" } else { "2026-" };
    format!("{year}{time}+08:00").parse().unwrap()
}

fn parse(text: &str) -> Result<Schedule, Error> {
    Schedule::parse(text, &zone("Asia/Shanghai").unwrap(), shanghai(NOW))
}
