//! The evaluator: finds a rule's next wall-clock time, then the instant at which a zone shows it.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::{AmbiguousOffset, TimeZone};
use jiff::{SignedDuration, Timestamp};

use crate::Calendar;
use crate::days::{Days, Verdict};
use crate::times::{ClockChange, DAY, Times, since_midnight};

const SECOND: SignedDuration = SignedDuration::from_secs(1);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub days: Days,
    pub times: Times,
}

/// A wall-clock time that a rule names, and the day that it belongs to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Match {
    pub wall: DateTime,
    pub day: Date,
    pub verdict: Verdict,
}

/// What a search runs against, and the lowest verdict that it accepts.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub zone: &'a TimeZone,
    pub calendar: &'a Calendar,
    pub at_least: Verdict,
}

impl Rule {
    /// The first match strictly after `after`, which is a whole second.
    pub fn next(&self, after: Timestamp, search: Search) -> Option<(Timestamp, Match)> {
        match self.times.on_change() {
            ClockChange::RunOnce => self.next_once_each(after, search),
            ClockChange::Follow => self.next_by_the_clock(after, search),
        }
    }

    fn next_once_each(&self, after: Timestamp, search: Search) -> Option<(Timestamp, Match)> {
        let mut wall = search.zone.to_datetime(after);
        loop {
            let found = self.first_from(wall.checked_add(SECOND).ok()?, search)?;
            let at = first_instant(found.wall, search.zone)?;
            if at > after {
                return Some((at, found));
            }
            // The clock is on its second pass, and this time ran on the first.
            wall = found.wall;
        }
    }

    /// Searches one stretch of constant offset at a time, within which the wall clock only goes forward.
    fn next_by_the_clock(&self, after: Timestamp, search: Search) -> Option<(Timestamp, Match)> {
        let mut from = after.checked_add(SECOND).ok()?;
        loop {
            let offset = search.zone.to_offset(from);
            let found = self.first_from(offset.to_datetime(from), search)?;
            let at = offset.to_timestamp(found.wall).ok()?;
            match search.zone.following(from).next() {
                Some(change) if change.timestamp() <= at => from = change.timestamp(),
                _ => return Some((at, found)),
            }
        }
    }

    /// The first match at or after a wall-clock time.
    pub fn first_from(&self, from: DateTime, search: Search) -> Option<Match> {
        let (today, now) = (from.date(), since_midnight(from.time()));
        let mut best: Option<Match> = None;
        // A day's times may run past midnight, so neighbouring days compete.
        for day in self.days.candidates(today.yesterday().unwrap_or(today)) {
            if best.is_some_and(|best| best.wall.date() < day) {
                break;
            }
            let verdict = self.days.verdict(day, search.calendar);
            if verdict < search.at_least {
                continue;
            }
            let elapsed = match day.cmp(&today) {
                std::cmp::Ordering::Less => now + DAY,
                std::cmp::Ordering::Equal => now,
                std::cmp::Ordering::Greater => 0,
            };
            let Some(wall) = self.times.first_from(elapsed).and_then(|time| wall_time(day, time)) else { continue };
            if best.is_none_or(|best| wall < best.wall || (wall == best.wall && verdict > best.verdict)) {
                best = Some(Match { wall, day, verdict });
            }
        }
        best
    }
}

pub(crate) fn wall_time(day: Date, time: u32) -> Option<DateTime> {
    day.to_datetime(Time::midnight()).checked_add(SignedDuration::from_secs(time.into())).ok()
}

/// When the clock first shows a time, or jumps over it.
pub(crate) fn first_instant(wall: DateTime, zone: &TimeZone) -> Option<Timestamp> {
    match zone.to_ambiguous_timestamp(wall).offset() {
        AmbiguousOffset::Unambiguous { offset } | AmbiguousOffset::Fold { before: offset, .. } => {
            offset.to_timestamp(wall).ok()
        }
        AmbiguousOffset::Gap { after, .. } => Some(zone.following(after.to_timestamp(wall).ok()?).next()?.timestamp()),
    }
}
