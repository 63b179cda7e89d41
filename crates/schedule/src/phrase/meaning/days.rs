//! Turns what was said about days into `Days`.

use jiff::civil::Date;

use super::draft::set_once;
use crate::Calendar;
use crate::days::{Counted, Days, Period, Pick, Verdict, dates_back_from, weekday};
use crate::error::Refusal;
use crate::phrase::clause::{Scope, Term, civil_date};
use crate::set::Set;
use crate::times::DAY;

/// A start without a year that lies further ahead than this was more likely meant to be in the past.
const PLAUSIBLE_START_DAYS: i64 = 270;
/// How long ago a span without a year, such as 1月1日到6月30日, may have begun.
const RECENT_START_DAYS: usize = 183;

/// Longer runs of dates keep the words that they were given in.
const NARROWED_DATES: usize = 32;

#[derive(Clone, Default, PartialEq)]
pub(super) struct DaySpec {
    /// An "every" without a unit.
    pub says_every: bool,
    /// The periods named after "every", as `Period as u8`.
    frames: Set,
    /// An "every" with a number.
    counted_frame: Option<(u32, Period)>,
    scope: Option<Scope>,
    months: Option<Set>,
    month_of_quarter: bool,
    dates: Option<Vec<i16>>,
    nth: Option<(Vec<i16>, Counted)>,
    edge: Option<(i16, Option<Period>)>,
    weekdays: Option<Set>,
    next_weekday: Option<u8>,
    /// Working days, days off or holidays.
    by_calendar: Option<Pick>,
    working_days_ahead: Option<u32>,
}

impl DaySpec {
    fn of(terms: &[Term]) -> Result<DaySpec, Refusal> {
        let mut spec = DaySpec::default();
        terms.iter().try_for_each(|term| spec.add(term.clone())).map(|()| spec)
    }

    pub fn every(&mut self, count: Option<u32>, period: Period) -> Result<(), Refusal> {
        self.frames = self.frames.union(Set::of(period as u8));
        count.map_or(Ok(()), |count| set_once(&mut self.counted_frame, (count, period)))
    }

    pub fn add(&mut self, term: Term) -> Result<(), Refusal> {
        match term {
            Term::Scope(scope) => set_once(&mut self.scope, scope),
            Term::Months(months) => set_once(&mut self.months, months.iter().map(|month| *month as u8).collect()),
            Term::MonthOfQuarter(position) => {
                self.month_of_quarter = true;
                let first = if position > 0 { position } else { 4 + position };
                set_once(&mut self.months, (first as u8..=12).step_by(3).collect())
            }
            Term::Dates(dates) => set_once(&mut self.dates, dates),
            Term::Nth(positions, counted) => set_once(&mut self.nth, (positions, counted)),
            Term::Edge(position, period) => set_once(&mut self.edge, (position, period)),
            Term::Weekdays(weekdays) => set_once(&mut self.weekdays, weekdays),
            Term::NextWeekday(day) => set_once(&mut self.next_weekday, day),
            Term::Working => set_once(&mut self.by_calendar, Pick::Working),
            Term::NotWorking => set_once(&mut self.by_calendar, Pick::NotWorking),
            Term::Holidays => set_once(&mut self.by_calendar, Pick::Holidays),
            Term::WorkingDaysAhead(count) => set_once(&mut self.working_days_ahead, count),
        }
    }

    /// Takes a neighbour's "every", scope and months, unless this says when it is by itself.
    pub fn inherit(&mut self, from: &DaySpec) {
        let stands_alone = self.says_every || !self.frames.is_empty() || self.scope.is_some();
        if stands_alone || self.next_weekday.is_some() || self.working_days_ahead.is_some() {
            return;
        }
        self.says_every = from.says_every || (self.weekdays.is_some() && from.repeats());
        (self.frames, self.counted_frame) = (from.frames, from.counted_frame);
        self.scope = from.scope.filter(|scope| scope.period() != Period::Day);
        if self.months.is_none() {
            (self.months, self.month_of_quarter) = (from.months, from.month_of_quarter);
        }
    }

    /// The 周三 of 每月第一个周一和周三 may be the first Wednesday, or every one.
    pub fn may_share_position(&self, earlier: &DaySpec) -> bool {
        let stands_alone = self.says_every || self.has_frame(Period::Week) || self.scope.is_some();
        matches!(earlier.nth, Some((_, Counted::Weekday(_)))) && self.has_weekdays() && !stands_alone
    }

    pub fn has_like(&self, term: &Term) -> bool {
        self.clone().add(term.clone()).is_err()
    }

    pub fn is_empty(&self) -> bool {
        *self == DaySpec::default()
    }

    pub fn is_only_scope(&self) -> bool {
        *self == DaySpec { scope: self.scope, ..DaySpec::default() }
    }

    pub fn is_only_daily(&self) -> bool {
        *self == DaySpec { frames: Set::of(Period::Day as u8), ..DaySpec::default() }
    }

    /// In 每天8点今日新闻推送, "today" must not turn every day into one.
    pub fn is_daily_within_a_day(&self) -> bool {
        self.has_frame(Period::Day) && self.scope.is_some_and(|scope| scope.period() == Period::Day)
    }

    pub fn is_today(&self) -> bool {
        self.scope == Some(Scope::Ahead(0, Period::Day))
    }

    pub fn has_weekdays(&self) -> bool {
        self.weekdays.is_some()
    }

    /// How many days of a week or month it lists.
    pub fn named_days(&self) -> usize {
        let positions = self.dates.as_ref().or(self.nth.as_ref().map(|(positions, _)| positions));
        positions.map(Vec::len).or(self.weekdays.map(Set::len)).unwrap_or(1)
    }

    /// The seconds in "every 3 days", if nothing else was said.
    pub fn bare_length(&self) -> Option<u32> {
        let (count, period) = self.counted_frame?;
        let bare = DaySpec { frames: Set::of(period as u8), counted_frame: self.counted_frame, ..DaySpec::default() };
        let days = match period {
            Period::Day => count,
            Period::Week => count * 7,
            _ => return None,
        };
        (*self == bare).then_some(days * DAY)
    }

    pub fn cycle(&self) -> Option<(u16, Period)> {
        self.counted_frame.filter(|(count, _)| *count > 1).map(|(count, period)| (count as u16, period))
    }

    /// Without an "every", one day (周五, 3月1日) happens once and several (周一到周五) repeat.
    pub fn repeats(&self) -> bool {
        // The 每天 of 3月1日到15日每天 only fills those dates.
        let is_dated = self.months.is_some_and(|months| months.len() == 1) && self.has_position();
        let is_plural =
            self.named_days() > 1 || self.by_calendar.is_some() || self.months.is_some_and(|months| months.len() > 1);
        self.says_every
            || self.frames.iter().any(|frame| frame != Period::Day as u8)
            || (!is_dated && (is_plural || self.has_frame(Period::Day)))
    }

    /// The period within which something that does not repeat takes place.
    pub fn occasion(&self) -> Period {
        if self.months.is_some() {
            Period::Year
        } else {
            self.edge.and_then(|(_, period)| period).unwrap_or(Period::Day)
        }
    }

    fn has_frame(&self, period: Period) -> bool {
        self.frames.contains(period as u8)
    }

    fn has_position(&self) -> bool {
        self.dates.is_some() || self.nth.is_some() || self.edge.is_some()
    }

    pub fn days(&self, today: Date) -> Result<Days, Refusal> {
        if let Some(pick) = self.ahead(today)? {
            return Ok(pick.into());
        }
        if self.by_calendar == Some(Pick::Holidays) {
            return Err(Refusal::NoDay);
        }
        let position = self.position()?;
        self.check_frames(position.as_ref())?;
        let picks = position.into_iter().chain(self.weekdays.map(Pick::Weekdays)).chain(self.by_calendar.clone());
        let (since, until) = self.scope.map(|scope| scope.dates(today).ok_or(Refusal::Never)).transpose()?.unzip();
        let months = self.months.unwrap_or(Set::MONTHS);
        Ok(Days { months, since, until, ..Pick::join(picks.collect(), Pick::All).into() })
    }

    /// "Next Friday" and 下一个工作日, which combine with nothing else.
    fn ahead(&self, today: Date) -> Result<Option<Pick>, Refusal> {
        let is_alone = DaySpec { next_weekday: None, working_days_ahead: None, ..self.clone() }.is_empty();
        match (self.next_weekday, self.working_days_ahead) {
            (None, None) => Ok(None),
            (None, Some(count)) if is_alone => Ok(Some(Pick::WorkingDayAfter { date: today, count: count as u16 })),
            // While this week's Friday is still to come, people disagree about which is "next".
            (Some(day), None) if is_alone && day > weekday(today) => Err(Refusal::WhichWeek),
            (Some(day), None) if is_alone => {
                Ok(Period::Day.add(today, (7 + day - weekday(today)).into()).map(Pick::On))
            }
            _ => Err(Refusal::Conflict),
        }
    }

    /// The day of the month, or the nth day of whichever period was named.
    fn position(&self) -> Result<Option<Pick>, Refusal> {
        let named = |period: &Period| {
            self.has_frame(*period)
                || self.scope.is_some_and(|scope| scope.period() == *period)
                || self.edge.is_some_and(|(_, said)| said == Some(*period))
                || (self.months.is_some() && *period == Period::Month)
        };
        // 月末最后一天 is said of every month as often as of this one.
        let says_which_period = self.repeats() || self.scope.is_some() || self.months.is_some();
        if self.edge.is_some() && self.nth.is_some() && !says_which_period {
            return Err(Refusal::NoDay);
        }
        let period = [Period::Week, Period::Month, Period::Quarter, Period::Year].into_iter().find(named);
        let (positions, counted, period) = match (&self.dates, &self.nth, self.edge, period) {
            (None, None, None, _) => return Ok(None),
            (Some(dates), None, _, None | Some(Period::Month)) => (dates.clone(), Counted::Days, Period::Month),
            (Some(dates), None, _, Some(Period::Quarter)) if dates[..] == [1] => {
                (vec![1], Counted::Days, Period::Quarter)
            }
            (None, Some((positions, counted)), _, Some(period)) => (positions.clone(), *counted, period),
            // "Every second Tuesday" may mean every other one, but "every first Monday" is monthly.
            (None, Some((positions, counted)), _, None) if self.says_every && !matches!(positions[..], [2..=5]) => {
                (positions.clone(), *counted, Period::Month)
            }
            (None, None, Some((edge, _)), Some(period)) if period > Period::Week => (vec![edge], Counted::Days, period),
            _ => return Err(Refusal::NoDay),
        };
        // "每月1号，周五" may list two things. A weekday can only confirm one date or thin out a range.
        let is_range = positions.len() > 2 && positions.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1);
        let confirms = self.dates.is_some() && self.by_calendar.is_none() && !self.repeats();
        let is_thinned = self.weekdays.is_some() || self.by_calendar.is_some();
        // 元旦每天 is about a holiday of several days.
        let is_daily_on_one_day = self.has_frame(Period::Day) && positions.len() == 1;
        if (is_thinned && !is_range && !confirms) || is_daily_on_one_day {
            return Err(Refusal::Conflict);
        }
        if positions.iter().any(|position| position.abs() > counted.most_in(period)) {
            return Err(Refusal::Never);
        }
        Ok(Some(Pick::nth(positions, counted, period)))
    }

    /// Every period that was named needs something to say where in it: 每月 alone is no schedule.
    fn check_frames(&self, position: Option<&Pick>) -> Result<(), Refusal> {
        let position = if let Some(Pick::Nth { period, .. }) = position { Some(*period) } else { None };
        let is_daily = self.has_frame(Period::Day);
        let by_weekday = self.weekdays.is_some() || self.by_calendar.is_some();
        let is_weekly = by_weekday
            && (self.says_every || self.has_frame(Period::Week) || self.named_days() > 1 || self.by_calendar.is_some());
        let in_month = is_daily || is_weekly || position.is_some_and(|period| period <= Period::Month);
        let is_settled = |period: Period| match period {
            Period::Day => true,
            Period::Week => is_daily || by_weekday || position == Some(Period::Week),
            Period::Month => in_month,
            _ => position == Some(period) || (in_month && (self.months.is_some() || self.has_frame(Period::Month))),
        };
        let frames = [Period::Week, Period::Month, Period::Quarter, Period::Year]
            .into_iter()
            .filter(|period| self.has_frame(*period));
        let scope = self.scope.map(Scope::period).filter(|_| !(is_daily || is_weekly));
        let months = self.months.map(|_| Period::Month);
        let quarter_is_named =
            self.has_frame(Period::Quarter) || self.scope.is_some_and(|scope| scope.period() == Period::Quarter);
        let is_clear =
            frames.chain(scope).chain(months).all(is_settled) && (quarter_is_named || !self.month_of_quarter);
        if is_clear { Ok(()) } else { Err(Refusal::NoDay) }
    }
}

impl Scope {
    fn period(self) -> Period {
        match self {
            Scope::Ahead(_, period) => period,
            Scope::Year(_) => Period::Year,
            Scope::Date(..) => Period::Day,
        }
    }

    fn dates(self, today: Date) -> Option<(Date, Date)> {
        self.period().around(match self {
            Scope::Ahead(count, period) => period.add(today, count)?,
            Scope::Year(year) => civil_date(year, 1, 1)?,
            Scope::Date(year, month, day) => civil_date(year, month, day)?,
        })
    }
}

/// Days that come to one date, or one short run, become just that: quicker to find and plainer to read.
pub(super) fn narrowed(days: Days) -> Result<Days, Refusal> {
    let (Some(since), Some(_), false) = (days.since, days.until, days.uses_calendar()) else { return Ok(days) };
    let dates: Vec<Date> = matching(&days, since).take(NARROWED_DATES).collect();
    let is_one_run = dates.len() < NARROWED_DATES
        && dates.windows(2).all(|pair| pair[0].tomorrow().is_ok_and(|next| next == pair[1]));
    match dates[..] {
        [] => Err(Refusal::Never),
        [only] => Ok(Pick::On(only).into()),
        [first, .., last] if is_one_run => Ok(Days { since: Some(first), until: Some(last), ..Pick::Every.into() }),
        _ => Ok(days),
    }
}

fn matching(days: &Days, from: Date) -> impl Iterator<Item = Date> {
    let calendar = Calendar::default();
    days.candidates(from).filter(move |date| days.verdict(*date, &calendar) == Verdict::Fires)
}

pub(super) fn exception(terms: &[Term], today: Date) -> Result<Days, Refusal> {
    if terms == [Term::Holidays] {
        return Ok(Pick::Holidays.into());
    }
    let mut spec = whole_periods(terms)?;
    if spec.nth.is_some() {
        spec.every(None, Period::Month)?;
    }
    narrowed(spec.days(today)?)
}

/// Reads a month or a week that stands alone as all of its days.
fn whole_periods(terms: &[Term]) -> Result<DaySpec, Refusal> {
    let mut spec = DaySpec::of(terms)?;
    if terms.iter().all(|term| matches!(term, Term::Scope(_) | Term::Months(_))) {
        spec.every(None, Period::Day)?;
    }
    Ok(spec)
}

/// The date that a schedule ends on. "Until June" does not say whether June is included.
pub(super) fn last_date(terms: &[Term], today: Date) -> Result<Date, Refusal> {
    let days = DaySpec::of(terms)?.days(today)?;
    matching(&days, days.since.unwrap_or(today)).next().ok_or(Refusal::Never)
}

/// The date that a schedule starts on: the next such, or a recent one if the next comes after its end.
pub(super) fn first_date(terms: &[Term], today: Date, until: Option<Date>) -> Result<Date, Refusal> {
    let spec = whole_periods(terms)?;
    let days = spec.days(today)?;
    let next = matching(&days, days.since.unwrap_or(today)).next().ok_or(Refusal::Never)?;
    match until {
        _ if spec.scope.is_some() => Ok(next),
        Some(until) if next > until => {
            let is_start = |date: &Date| days.verdict(*date, &Calendar::default()) == Verdict::Fires;
            let recent = dates_back_from(today).take(RECENT_START_DAYS).find(is_start);
            recent.filter(|_| spec.months.is_some()).ok_or(Refusal::WhichYear)
        }
        _ if next.duration_since(today).as_hours() > PLAUSIBLE_START_DAYS * 24 && next.year() > today.year() => {
            Err(Refusal::WhichYear)
        }
        _ => Ok(next),
    }
}
