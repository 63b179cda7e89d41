//! Turns what was said about the time of day into `Times`.

use jiff::civil::Time;

use crate::error::Refusal;
use crate::phrase::clause::{Clause, DayPart, Marks, Reading};
use crate::set::Set;
use crate::times::{ClockChange, DAY, HOUR, MINUTE, Times};

const HALF_DAY: u32 = 12 * HOUR;

#[derive(Clone, Default)]
pub(super) struct ClockSpec {
    pub parts: Option<Vec<DayPart>>,
    pub times: Option<Vec<Reading>>,
    pub windows: Option<Vec<Reading>>,
    pub start: Option<Reading>,
    pub step: Option<u32>,
    pub marks: Option<Marks>,
}

impl ClockSpec {
    pub fn is_empty(&self) -> bool {
        self.parts.is_none() && !self.says_when()
    }

    fn says_when(&self) -> bool {
        self.is_complete() || self.windows.is_some() || self.start.is_some()
    }

    pub fn is_complete(&self) -> bool {
        self.times.is_some() || self.repeats()
    }

    pub fn repeats(&self) -> bool {
        self.step.is_some() || self.marks.is_some()
    }

    pub fn only_starts(&self) -> bool {
        self.start.is_some() && !self.repeats()
    }

    pub fn has_like(&self, clause: &Clause) -> bool {
        match clause {
            Clause::Times(_) => self.times.is_some(),
            Clause::Windows(_) => self.windows.is_some(),
            Clause::Step(_) => self.step.is_some(),
            _ => false,
        }
    }

    pub fn inherit(&mut self, from: &ClockSpec) {
        if !self.says_when() {
            *self = ClockSpec { parts: self.parts.take().or(from.parts.clone()), ..from.clone() };
        }
    }

    /// The step, if nothing but a starting time goes with it.
    pub fn bare_step(&self) -> Option<u32> {
        self.step
            .filter(|_| self.parts.is_none() && self.times.is_none() && self.windows.is_none() && self.marks.is_none())
    }

    pub fn start_time(&self) -> Result<Option<u32>, Refusal> {
        self.start.as_ref().map(|start| start.seconds(None)).transpose()
    }

    pub fn default_to(&mut self, time: Time) {
        if self.is_empty() {
            self.times = Some(vec![Reading::of(time)]);
        }
    }

    /// The first time, if it could be morning or evening.
    pub fn first_ambiguous(&self) -> Option<&Reading> {
        self.times.as_ref()?.first().filter(|reading| reading.is_ambiguous() && self.parts.is_none())
    }

    /// The first time, if a neighbouring rule's part of the day leaves it in doubt: 周一下午3点和周五4点.
    pub fn doubtful_beside(&self, other: &ClockSpec) -> Option<&Reading> {
        let reading = self.first_ambiguous()?;
        let own = other.times.iter().flatten().flat_map(|time| time.leading.into_iter().chain(time.trailing));
        let mut parts = own.chain(other.parts.iter().flatten().copied());
        // Beside 上午9点, an 8点 is the morning too, but a 3点 hardly is.
        parts.any(|part| part.is_past_noon() || (reading.hour < 6 && part != DayPart::Dawn)).then_some(reading)
    }

    /// A "midnight" that no part of the day places.
    pub fn midnight(&self) -> Option<&Reading> {
        self.times
            .iter()
            .flatten()
            .find(|reading| reading.is_midnight && reading.leading.is_none() && self.parts.is_none())
    }

    /// "Midnight today" ends the day. On any other single day it could be either end.
    pub fn close_the_day(&mut self, is_today: bool) -> Result<(), Refusal> {
        let midnights = self.times.iter_mut().flatten().filter(|reading| reading.is_midnight);
        midnights.for_each(|midnight| midnight.leading = Some(DayPart::Night));
        if is_today { Ok(()) } else { Err(Refusal::WhichMidnight) }
    }

    pub fn times(&self) -> Result<Times, Refusal> {
        let parts: Vec<Option<DayPart>> =
            self.parts.as_ref().map_or(vec![None], |parts| parts.iter().copied().map(Some).collect());
        if !self.repeats() {
            let readings = match (&self.times, &self.start, &self.windows) {
                (Some(times), None, None) => times.as_slice(),
                (None, Some(start), None) => std::slice::from_ref(start),
                (None, None, None) => return Err(Refusal::NoTime),
                (None, None, Some(_)) => return Err(Refusal::NoStep),
                _ => return Err(Refusal::Conflict),
            };
            let lists: Result<Vec<_>, _> = match (parts.len(), readings.len()) {
                (1, _) | (_, 1) => parts.iter().map(|part| list(readings, *part)).collect(),
                // 早晚各一次，7点和8点 gives each part its own time.
                (a, b) if a == b => parts.iter().zip(readings.chunks(1)).map(|(part, one)| list(one, *part)).collect(),
                _ => Err(Refusal::Conflict),
            };
            return Ok(Times::list(lists?.concat()));
        }
        let windows = match (&self.times, &self.windows, &self.start, &parts[..]) {
            (None, Some(readings), None, [part]) => Some(windows(readings, *part)?),
            (None, None, Some(start), [part]) => Some(vec![(start.seconds(*part)?, DAY - 1)]),
            (None, None, None, [None]) => None,
            _ => return Err(Refusal::Conflict),
        };
        match (&self.marks, self.step, windows) {
            (Some(marks), step, windows) => on_marks(marks, step, windows),
            (None, Some(step), Some(windows)) => Ok(Times::Steps { windows: windows.into(), step }),
            (None, Some(step), None) if step < DAY && DAY.is_multiple_of(step) => {
                Ok(Times::Steps { windows: [(0, DAY - 1)].into(), step })
            }
            _ => Err(Refusal::UnevenStep),
        }
    }
}

fn on_marks(marks: &Marks, step: Option<u32>, windows: Option<Vec<(u32, u32)>>) -> Result<Times, Refusal> {
    let lap = marks.unit * 60;
    let step = step.or(marks.is_hourly.then_some(HOUR)).ok_or(Refusal::NoTime)?;
    let values: Set = marks.values.iter().map(|value| *value as u8).collect();
    let every = |unit: u32, count: u8| (0..count).step_by((step / unit) as usize).collect();
    let grid = |hours, minutes, seconds| Ok(Times::Grid { hours, minutes, seconds, on_change: ClockChange::Follow });
    match (windows, lap) {
        _ if !step.is_multiple_of(lap) => Err(Refusal::Conflict),
        (None, HOUR) if step < DAY && DAY.is_multiple_of(step) => grid(every(HOUR, 24), values, Set::of(0)),
        (None, MINUTE) if HOUR.is_multiple_of(step) => grid(Set::HOURS, every(MINUTE, 60), values),
        (None, _) => Err(Refusal::UnevenStep),
        (Some(windows), HOUR) => {
            let in_window = |(start, end): (u32, u32)| {
                let hours = (start / HOUR * HOUR..=end).step_by(step as usize);
                let times = hours.flat_map(|hour| values.iter().map(move |minute| hour + u32::from(minute) * MINUTE));
                times.filter(move |time| (start..=end).contains(time))
            };
            Ok(Times::list(windows.into_iter().flat_map(in_window).collect()))
        }
        (Some(_), _) => Err(Refusal::Conflict),
    }
}

/// Reads a list of times, lending a part of the day to those that have none: 下午2点和4点, at 2 and 4pm.
fn list(readings: &[Reading], outer: Option<DayPart>) -> Result<Vec<u32>, Refusal> {
    let mut times: Vec<u32> = Vec::new();
    for (index, reading) in readings.iter().enumerate() {
        if !reading.is_ambiguous() || outer.is_some() {
            times.push(reading.seconds(outer)?);
            continue;
        }
        let unclear = || Refusal::MorningOrEvening(reading.text.clone());
        let leading = readings[..index].iter().rev().find_map(|earlier| earlier.leading);
        let later = readings[index..].iter().find(|later| later.trailing.is_some());
        let time = match (leading, later) {
            (Some(DayPart::Morning), _) if reading.hour == 12 => reading.seconds(None)?,
            (Some(part), _) => reading.seconds(Some(part))?,
            (None, Some(later)) => reading.last_before(later.seconds(None)?)?,
            (None, None) if readings[..index].iter().any(|earlier| earlier.trailing.is_some()) => return Err(unclear()),
            (None, None) => reading.seconds(None)?,
        };
        // The last of 9点、12点、3点 is surely in the afternoon, but was not said to be.
        if time < HALF_DAY && times.last().is_some_and(|previous| time < *previous) {
            return Err(unclear());
        }
        times.push(time);
    }
    Ok(times)
}

/// An end that could be morning or evening is the first such time after its start: 9 to 5, 22点到6点.
fn windows(readings: &[Reading], outer: Option<DayPart>) -> Result<Vec<(u32, u32)>, Refusal> {
    let mut windows: Vec<(u32, u32)> = Vec::new();
    for pair in readings.chunks_exact(2) {
        let (first, last) = (&pair[0], &pair[1]);
        let start = match windows.last() {
            _ if !first.is_ambiguous() || outer.is_some() => first.seconds(outer)?,
            _ if last.trailing.is_some() => first.last_before(last.seconds(None)?)?,
            Some((_, previous)) => first.first_after(previous - 1)?,
            None => first.seconds(None)?,
        };
        let end = last.first_after(start)?;
        if end >= 2 * DAY {
            return Err(Refusal::Conflict);
        }
        // A whole day ends where the next begins, and must not fire there for both.
        windows.push((start, end - u32::from(end - start == DAY)));
    }
    Ok(windows)
}

impl Reading {
    fn is_ambiguous(&self) -> bool {
        !self.is_exact && self.leading.is_none() && self.trailing.is_none()
    }

    /// Seconds into the day. Every part of the day that applies must agree: "tonight at 9am" is refused.
    fn seconds(&self, outer: Option<DayPart>) -> Result<u32, Refusal> {
        let mut parts = [self.trailing, self.leading, outer].into_iter().flatten();
        let first = parts.next().map_or(Some(self.hour), |part| part.place(self.hour));
        let hour = parts.fold(first, |hour, part| {
            let hour = hour?;
            part.place(hour % 24).filter(|placed| placed % 24 == hour % 24).map(|placed| placed.max(hour))
        });
        let time =
            hour.ok_or_else(|| Refusal::Impossible(self.text.clone()))? * HOUR + self.minute * MINUTE + self.second;
        // "Ten to midnight" is late in the same day.
        Ok(if time < self.short * MINUTE { time + DAY } else { time } - self.short * MINUTE)
    }

    fn first_after(&self, time: u32) -> Result<u32, Refusal> {
        let lap = if self.is_ambiguous() { HALF_DAY } else { DAY };
        let earliest = self.seconds(None)? % lap;
        Ok(earliest + (time + 1).saturating_sub(earliest).next_multiple_of(lap))
    }

    fn last_before(&self, time: u32) -> Result<u32, Refusal> {
        let morning = self.seconds(None)? % HALF_DAY;
        let distance = |candidate: &u32| (time + 2 * DAY - candidate - 1) % DAY;
        Ok([morning, morning + HALF_DAY].into_iter().min_by_key(distance).unwrap_or(morning))
    }
}

impl DayPart {
    /// The hour of the day that an hour in this part is. The small hours of a night count on from 24.
    fn place(self, hour: u32) -> Option<u32> {
        use DayPart::*;
        Some(match (self, hour) {
            (Am | Dawn, 12) => 0,
            (Am | Morning | Forenoon, 0..=11) | (Dawn, 0..=7) | (Forenoon, 12) | (Midday, 10..=14) => hour,
            (Pm | Afternoon, 12..=23) | (Evening | Night, 17..=24) => hour,
            (Pm | Afternoon, 1..=11) | (Midday, 1..=2) | (Evening, 5..=12) | (Night, 6..=12) => hour + 12,
            (Evening, 0..=3) | (Night, 0..=4) => hour + 24,
            _ => return None,
        })
    }
}
