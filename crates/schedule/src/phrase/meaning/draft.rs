//! Sorts clauses into drafts, one for each rule: "工作日9点，周末10点" has two.

use jiff::civil::Time;

use super::clock::ClockSpec;
use super::days::DaySpec;
use crate::error::Refusal;
use crate::phrase::clause::{Clause, Length, Reading, Term};

#[derive(Default)]
pub(super) struct Draft {
    pub days: DaySpec,
    pub clock: ClockSpec,
    pub delay: Option<Length>,
}

/// What applies to every draft.
#[derive(Default)]
pub(super) struct Limits {
    pub since: Option<Vec<Term>>,
    pub until: Option<Vec<Term>>,
    pub except: Vec<Vec<Term>>,
    pub count: Option<u32>,
}

pub(super) fn gather(clauses: Vec<Clause>, now: Time) -> Result<(Vec<Draft>, Limits), Refusal> {
    if clauses.iter().any(|clause| matches!(clause, Clause::SameTime)) && !clauses.iter().any(Clause::is_about_days) {
        return Err(Refusal::NoDay);
    }
    let last_time = clauses.iter().rposition(Clause::is_about_the_clock);
    let (mut drafts, mut draft, mut limits) = (Vec::new(), Draft::default(), Limits::default());
    let (mut joined, mut paused, mut amid_days) = (false, false, false);
    for (index, clause) in clauses.into_iter().enumerate() {
        let is_complete = draft.has_days() && draft.clock.is_complete();
        let starts_another = if clause.is_about_days() {
            let says_it_again = matches!(&clause, Clause::Day(term) if draft.days.has_like(term));
            (joined && draft.has_days())
                || (paused && says_it_again)
                || (is_complete && !amid_days && last_time > Some(index))
        } else {
            is_complete
                && (clause.is_about_the_clock() || matches!(clause, Clause::Parts(_)))
                && (joined || draft.clock.has_like(&clause))
        };
        if starts_another {
            // 每天9点，周末10点 may add a time at weekends, or replace one.
            if !joined && draft.days.is_only_daily() {
                return Err(Refusal::Conflict);
            }
            drafts.push(std::mem::take(&mut draft));
        }
        amid_days = clause.is_about_days();
        joined = matches!(clause, Clause::And);
        paused = matches!(clause, Clause::Comma);
        draft.add(clause, &mut limits, now)?;
    }
    drafts.push(draft);
    if drafts.len() > 1 {
        share(&mut drafts)?;
    } else if drafts[0].days.is_daily_within_a_day() {
        return Err(Refusal::Conflict);
    }
    Ok((drafts, limits))
}

/// Fills in what was said once for several drafts: the 每月 of 每月1号9点和15号18点, the time of 1号和周五9点.
fn share(drafts: &mut [Draft]) -> Result<(), Refusal> {
    if !drafts.iter().all(Draft::has_days) {
        return Err(Refusal::Conflict);
    }
    for draft in drafts.iter() {
        if let Some(reading) = drafts.iter().find_map(|other| draft.clock.doubtful_beside(&other.clock)) {
            return Err(Refusal::MorningOrEvening(reading.text.clone()));
        }
    }
    for index in 1..drafts.len() {
        let earlier = drafts[index - 1].days.clone();
        if drafts[index].days.may_share_position(&earlier) {
            return Err(Refusal::Conflict);
        }
        drafts[index].days.inherit(&earlier);
    }
    for index in (1..drafts.len()).rev() {
        let (days, clock) = (drafts[index].days.clone(), drafts[index].clock.clone());
        drafts[index - 1].days.inherit(&days);
        drafts[index - 1].clock.inherit(&clock);
    }
    for index in 1..drafts.len() {
        let earlier = drafts[index - 1].clock.clone();
        drafts[index].clock.inherit(&earlier);
    }
    Ok(())
}

impl Draft {
    fn has_days(&self) -> bool {
        !self.days.is_empty() || matches!(self.delay, Some(Length::Periods(..)))
    }

    fn add(&mut self, clause: Clause, limits: &mut Limits, now: Time) -> Result<(), Refusal> {
        match clause {
            Clause::Every { count, period } => self.days.every(count, period)?,
            Clause::Repeats => self.days.says_every = true,
            Clause::Day(term) => self.days.add(term)?,
            Clause::Delay(length) => set_once(&mut self.delay, length)?,
            Clause::Step(seconds) => set_once(&mut self.clock.step, seconds)?,
            Clause::Parts(parts) => set_once(&mut self.clock.parts, parts)?,
            Clause::Times(times) => set_once(&mut self.clock.times, times)?,
            Clause::SameTime => set_once(&mut self.clock.times, vec![Reading::of(now)])?,
            Clause::End(end) => {
                // After a starting date, it could end each day or the whole schedule.
                let start = self.clock.start.take().filter(|_| limits.since.is_none()).ok_or(Refusal::Conflict)?;
                set_once(&mut self.clock.windows, vec![start, end])?;
            }
            Clause::Windows(windows) => set_once(&mut self.clock.windows, windows)?,
            Clause::Marks(marks) => set_once(&mut self.clock.marks, marks)?,
            Clause::Since { date, time } => {
                date.map_or(Ok(()), |date| set_once(&mut limits.since, date))?;
                time.map_or(Ok(()), |time| set_once(&mut self.clock.start, time))?;
            }
            Clause::Until(date) => set_once(&mut limits.until, date)?,
            Clause::Span(first, last) => {
                set_once(&mut limits.since, first)?;
                set_once(&mut limits.until, last)?;
            }
            Clause::Except(items) => limits.except.extend(items),
            Clause::Count(count @ 2..) => set_once(&mut limits.count, count)?,
            Clause::Count(_) | Clause::Zone(_) | Clause::AmbiguousGap | Clause::And | Clause::Comma => {}
        }
        Ok(())
    }
}

/// Saying a thing twice is a conflict: the second saying must never replace the first.
pub(super) fn set_once<T>(slot: &mut Option<T>, value: T) -> Result<(), Refusal> {
    slot.replace(value).map_or(Ok(()), |_| Err(Refusal::Conflict))
}
