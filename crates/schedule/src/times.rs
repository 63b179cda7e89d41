//! At which times of its day a rule fires.
//!
//! A time is the seconds since the day began on the wall clock. It may pass 24 hours: "Friday night at 1"
//! belongs to Friday, whatever Saturday is.

use crate::set::Set;

pub(crate) const MINUTE: u32 = 60;
pub(crate) const HOUR: u32 = 60 * MINUTE;
pub(crate) const DAY: u32 = 24 * HOUR;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Times {
    /// Sorted.
    List(Box<[u32]>),
    /// Every combination, as in cron.
    Grid { hours: Set, minutes: Set, seconds: Set, on_change: ClockChange },
    /// Every `step` seconds from the start of each window up to and including its end.
    Steps { windows: Box<[(u32, u32)]>, step: u32 },
}

/// What happens to a time that a clock change skips or repeats. These are the two rules of Debian's cron.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ClockChange {
    /// A skipped time runs just after the jump, and a repeated time on its first pass.
    RunOnce,
    /// A skipped time does not run, and a repeated time runs twice.
    Follow,
}

impl Times {
    pub fn list(mut times: Vec<u32>) -> Times {
        times.sort_unstable();
        times.dedup();
        Times::List(times.into())
    }

    /// The first time that is `from` or later.
    pub fn first_from(&self, from: u32) -> Option<u32> {
        match self {
            Times::List(times) => times.iter().copied().find(|time| *time >= from),
            Times::Grid { hours, minutes, seconds, .. } => {
                let (hour, minute, second) = split(from);
                hours.iter_from(hour).find_map(|h| {
                    minutes.iter_from(if h == hour { minute } else { 0 }).find_map(|m| {
                        let s = seconds.iter_from(if (h, m) == (hour, minute) { second } else { 0 }).next()?;
                        Some(u32::from(h) * HOUR + u32::from(m) * MINUTE + u32::from(s))
                    })
                })
            }
            Times::Steps { windows, step } => {
                let first_in = |&(start, end): &(u32, u32)| {
                    Some(start + from.saturating_sub(start).next_multiple_of(*step)).filter(|time| *time <= end)
                };
                windows.iter().filter_map(first_in).min()
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        std::iter::successors(self.first_from(0), |time| self.first_from(time + 1))
    }

    pub fn on_change(&self) -> ClockChange {
        match self {
            Times::List(_) => ClockChange::RunOnce,
            Times::Grid { on_change, .. } => *on_change,
            Times::Steps { .. } => ClockChange::Follow,
        }
    }
}

/// Hour, minute and second.
pub(crate) fn split(time: u32) -> (u8, u8, u8) {
    ((time / HOUR) as u8, (time / MINUTE % 60) as u8, (time % 60) as u8)
}

pub(crate) fn since_midnight(time: jiff::civil::Time) -> u32 {
    time.hour() as u32 * HOUR + time.minute() as u32 * MINUTE + time.second() as u32
}
