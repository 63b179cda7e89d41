//! On which dates a rule fires.

use jiff::civil::Date;
use jiff::{SignedDuration, ToSpan};

use crate::Calendar;
use crate::set::Set;

/// The rarest pattern, 29 February on a given weekday, can take 40 years to come round.
const SEARCH_YEARS: i16 = 41;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Days {
    pub pick: Pick,
    pub months: Set,
    pub cycle: Option<Cycle>,
    pub since: Option<Date>,
    pub until: Option<Date>,
    pub except: Box<[Days]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pick {
    Every,
    On(Date),
    Weekdays(Set),
    Working,
    NotWorking,
    Holidays,
    /// Positions count from 1 at the start of the period, and from -1 at its end.
    Nth {
        positions: Box<[i16]>,
        counted: Counted,
        period: Period,
    },
    WorkingDayAfter {
        date: Date,
        count: u16,
    },
    Any(Box<[Pick]>),
    All(Box<[Pick]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Counted {
    Days,
    Weekday(u8),
    MondayToFriday,
    WorkingDays,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Period {
    Day,
    Week,
    Month,
    Quarter,
    Year,
}

/// Every so many periods, counted from the one that holds `origin`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cycle {
    pub every: u16,
    pub period: Period,
    pub origin: Date,
}

/// Ordered so that "all of" is the minimum and "any of" is the maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    No,
    /// It would fire, were the day not a holiday.
    Holiday,
    Fires,
}

impl From<bool> for Verdict {
    fn from(fires: bool) -> Verdict {
        if fires { Verdict::Fires } else { Verdict::No }
    }
}

impl From<Pick> for Days {
    fn from(pick: Pick) -> Days {
        Days { pick, months: Set::MONTHS, cycle: None, since: None, until: None, except: Box::default() }
    }
}

impl Days {
    /// The dates from `from` on that are worth a verdict. There are finitely many, so every search ends.
    pub fn candidates(&self, from: Date) -> impl Iterator<Item = Date> {
        let (since, until) = match self.pick {
            Pick::On(date) => (Some(date), Some(date)),
            Pick::WorkingDayAfter { date, .. } => (Some(date), Period::Year.add(date, 1)),
            _ => (self.since, self.until),
        };
        let (first, last) = (from.max(since.unwrap_or(from)), until.unwrap_or(Date::MAX));
        let last_year = first.year() + SEARCH_YEARS;
        let in_season = move |date: Date| {
            if self.months.contains(date.month() as u8) {
                return Some(date);
            }
            let later = self.months.iter_from(date.month() as u8).map(|month| (date.year(), month));
            let (year, month) = later.chain(self.months.iter().map(|month| (date.year() + 1, month))).next()?;
            Date::new(year, month as i8, 1).ok()
        };
        std::iter::successors(in_season(first), move |date| in_season(date.tomorrow().ok()?))
            .take_while(move |date| *date <= last && date.year() <= last_year)
    }

    pub fn verdict(&self, date: Date, calendar: &Calendar) -> Verdict {
        let in_range = self.months.contains(date.month() as u8)
            && self.since.is_none_or(|since| since <= date)
            && self.until.is_none_or(|until| date <= until)
            && self.cycle.is_none_or(|cycle| cycle.includes(date));
        if !in_range {
            return Verdict::No;
        }
        let exceptions = self.except.iter().filter(|except| except.verdict(date, calendar) == Verdict::Fires);
        let allowed = exceptions.map(|except| match except.pick {
            Pick::Holidays => Verdict::Holiday,
            Pick::NotWorking => Pick::Working.verdict(date, calendar),
            _ => Verdict::No,
        });
        allowed.fold(self.pick.verdict(date, calendar), Verdict::min)
    }

    pub fn uses_calendar(&self) -> bool {
        self.pick.uses_calendar() || self.except.iter().any(Days::uses_calendar)
    }

    pub fn is_finite(&self) -> bool {
        self.until.is_some() || matches!(self.pick, Pick::On(_) | Pick::WorkingDayAfter { .. })
    }
}

impl Pick {
    pub fn nth(positions: impl IntoIterator<Item = i16>, counted: Counted, period: Period) -> Pick {
        let mut positions: Vec<i16> = positions.into_iter().collect();
        positions.sort_by_key(|position| (*position < 0, *position));
        positions.dedup();
        Pick::Nth { positions: positions.into(), counted, period }
    }

    /// Joins picks with `Pick::Any` or `Pick::All`, unless there are too few to need it.
    pub fn join(mut picks: Vec<Pick>, joiner: fn(Box<[Pick]>) -> Pick) -> Pick {
        if picks.len() > 1 { joiner(picks.into()) } else { picks.pop().unwrap_or(Pick::Every) }
    }

    fn verdict(&self, date: Date, calendar: &Calendar) -> Verdict {
        match self {
            Pick::Every => Verdict::Fires,
            Pick::On(only) => (date == *only).into(),
            Pick::Weekdays(weekdays) => weekdays.contains(weekday(date)).into(),
            Pick::Working if calendar.is_working_day(date) => Verdict::Fires,
            Pick::Working if weekday(date) <= 5 => Verdict::Holiday,
            Pick::Working => Verdict::No,
            Pick::NotWorking => (!calendar.is_working_day(date)).into(),
            Pick::Holidays => calendar.holiday(date).is_some().into(),
            Pick::Nth { positions, counted, period } => counted.is_at(positions, date, *period, calendar).into(),
            Pick::WorkingDayAfter { date: start, count } => {
                let mut working = dates_from(*start).skip(1).filter(|day| calendar.is_working_day(*day));
                (working.nth(usize::from(*count) - 1) == Some(date)).into()
            }
            Pick::Any(picks) => picks.iter().map(|pick| pick.verdict(date, calendar)).fold(Verdict::No, Verdict::max),
            Pick::All(picks) => {
                picks.iter().map(|pick| pick.verdict(date, calendar)).fold(Verdict::Fires, Verdict::min)
            }
        }
    }

    fn uses_calendar(&self) -> bool {
        match self {
            Pick::Every | Pick::On(_) | Pick::Weekdays(_) => false,
            Pick::Working | Pick::NotWorking | Pick::Holidays | Pick::WorkingDayAfter { .. } => true,
            Pick::Nth { counted, .. } => *counted == Counted::WorkingDays,
            Pick::Any(picks) | Pick::All(picks) => picks.iter().any(Pick::uses_calendar),
        }
    }
}

impl Counted {
    /// The most such days that a period can hold.
    pub fn most_in(self, period: Period) -> i16 {
        let most = match self {
            Counted::Days => [1, 7, 31, 92, 366],
            Counted::Weekday(_) => [1, 1, 5, 14, 53],
            Counted::MondayToFriday | Counted::WorkingDays => [1, 5, 23, 66, 262],
        };
        most[period as usize]
    }

    fn includes(self, date: Date, calendar: &Calendar) -> bool {
        match self {
            Counted::Days => true,
            Counted::Weekday(wanted) => weekday(date) == wanted,
            Counted::MondayToFriday => weekday(date) <= 5,
            Counted::WorkingDays => calendar.is_working_day(date),
        }
    }

    /// Whether the date holds one of these positions among such days of its period.
    fn is_at(self, positions: &[i16], date: Date, period: Period, calendar: &Calendar) -> bool {
        if !self.includes(date, calendar) {
            return false;
        }
        let (before, after) = period.days_around(date);
        // Counting can stop at the furthest position that is asked for.
        let count = |dates: &mut dyn Iterator<Item = Date>, days: i16, furthest: Option<i16>| {
            let counted = dates.skip(1).take(days as usize).filter(|day| self.includes(*day, calendar));
            counted.take(furthest.unwrap_or(0).max(0) as usize).count() as i16
        };
        let (before, after) = match self {
            Counted::Days => (before, after),
            Counted::Weekday(_) => (before / 7, after / 7),
            Counted::MondayToFriday | Counted::WorkingDays => (
                count(&mut dates_back_from(date), before, positions.iter().copied().max()),
                count(&mut dates_from(date), after, positions.iter().map(|position| -position).max()),
            ),
        };
        positions.contains(&(before + 1)) || positions.contains(&(-after - 1))
    }
}

impl Period {
    /// How many days of the period lie before and after `date`.
    fn days_around(self, date: Date) -> (i16, i16) {
        let (position, length) = match self {
            Period::Day => (1, 1),
            Period::Week => (weekday(date).into(), 7),
            Period::Month => (date.day().into(), date.days_in_month().into()),
            Period::Quarter => {
                let first_month = (date.month() - 1) / 3 * 3 + 1;
                let start = jiff::civil::date(date.year(), first_month, 1).day_of_year() - 1;
                let end = jiff::civil::date(date.year(), first_month + 2, 1).last_of_month().day_of_year();
                (date.day_of_year() - start, end - start)
            }
            Period::Year => (date.day_of_year(), date.days_in_year()),
        };
        (position - 1, length - position)
    }

    /// The first and last dates of the period that holds `date`.
    pub fn around(self, date: Date) -> Option<(Date, Date)> {
        let (before, after) = self.days_around(date);
        Some((add_days(date, -i64::from(before))?, add_days(date, after.into())?))
    }

    pub fn add(self, date: Date, count: i32) -> Option<Date> {
        let count = i64::from(count);
        let months = |months: i64| date.checked_add(0.months().try_months(months).ok()?).ok();
        match self {
            Period::Day => add_days(date, count),
            Period::Week => add_days(date, count * 7),
            Period::Month => months(count),
            Period::Quarter => months(count * 3),
            Period::Year => months(count * 12),
        }
    }

    /// Numbers the periods consecutively. Weeks start on Monday.
    fn number(self, date: Date) -> i64 {
        const A_MONDAY: Date = Date::constant(2001, 1, 1);
        let days = || date.duration_since(A_MONDAY).as_hours() / 24;
        let months = i64::from(date.year()) * 12 + i64::from(date.month()) - 1;
        match self {
            Period::Day => days(),
            Period::Week => days().div_euclid(7),
            Period::Month => months,
            Period::Quarter => months.div_euclid(3),
            Period::Year => date.year().into(),
        }
    }
}

impl Cycle {
    fn includes(self, date: Date) -> bool {
        date >= self.origin && (self.period.number(date) - self.period.number(self.origin)) % i64::from(self.every) == 0
    }
}

/// Monday is 1 and Sunday is 7.
pub(crate) fn weekday(date: Date) -> u8 {
    date.weekday().to_monday_one_offset() as u8
}

pub(crate) fn dates_from(first: Date) -> impl Iterator<Item = Date> {
    std::iter::successors(Some(first), |date| date.tomorrow().ok())
}

pub(crate) fn dates_back_from(last: Date) -> impl Iterator<Item = Date> {
    std::iter::successors(Some(last), |date| date.yesterday().ok())
}

fn add_days(date: Date, days: i64) -> Option<Date> {
    date.checked_add(SignedDuration::from_hours(days * 24)).ok()
}
