//! What the grammar finds: the pieces of a schedule as they were said, before any date is computed.

use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;

use crate::days::{Counted, Period};
use crate::set::Set;
use crate::times::DAY;

/// The longest interval or delay: ten years.
const LONGEST_DAYS: u32 = 3653;

#[derive(Clone, Debug)]
pub(super) enum Clause {
    /// 每周, every 3 days. `count` is `None` if no number was said.
    Every {
        count: Option<u32>,
        period: Period,
    },
    /// An "every" that has no unit of its own: every Monday, 每个工作日.
    Repeats,
    /// Every so many seconds.
    Step(u32),
    /// 两次, twice.
    Count(u32),
    Delay(Length),
    Day(Term),
    /// Parts of the day that stand apart from their time: 10 o'clock tonight.
    Parts(Vec<DayPart>),
    Times(Vec<Reading>),
    /// Starts and ends, alternating.
    Windows(Vec<Reading>),
    Marks(Marks),
    SameTime,
    /// The end of a window whose start was said apart: 7点开始每小时，到11点结束.
    End(Reading),
    Since {
        date: Option<Vec<Term>>,
        time: Option<Reading>,
    },
    Until(Vec<Term>),
    Span(Vec<Term>, Vec<Term>),
    Except(Vec<Vec<Term>>),
    Zone(TimeZone),
    /// 每隔一天 is every day to some people, and every other day to the rest.
    AmbiguousGap,
    And,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Length {
    Seconds(u32),
    Periods(u32, Period),
}

/// One condition on the date.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Scope(Scope),
    Months(Vec<u32>),
    /// 每季度第一个月.
    MonthOfQuarter(i16),
    /// Days of the month; -1 is the last.
    Dates(Vec<i16>),
    Nth(Vec<i16>, Counted),
    /// 月底, or the "end" of "end of the month".
    Edge(i16, Option<Period>),
    Weekdays(Set),
    /// English "next Friday".
    NextWeekday(u8),
    Working,
    NotWorking,
    Holidays,
    WorkingDaysAhead(u32),
}

/// One particular day, week, month, quarter or year.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scope {
    Ahead(i32, Period),
    Year(u32),
    Date(u32, u32, u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum DayPart {
    Am,
    Pm,
    Dawn,
    Morning,
    Forenoon,
    Midday,
    Afternoon,
    Evening,
    Night,
}

/// A time of day as it was said.
#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    pub hour: u32,
    pub minute: u32,
    pub second: u32,
    /// Minutes before the hour: 差一刻, ten to.
    pub short: u32,
    /// The part of the day said before the hour, which carries over to later times in a list.
    pub leading: Option<DayPart>,
    /// The part said after it, which carries back to earlier ones.
    pub trailing: Option<DayPart>,
    /// Plainly on the 24-hour clock: 08:00, 15点, noon.
    pub is_exact: bool,
    /// The word "midnight", which does not say whether it opens or closes the day.
    pub is_midnight: bool,
    pub text: String,
}

/// Minutes past each hour, or seconds past each minute.
#[derive(Clone, Debug)]
pub(super) struct Marks {
    pub values: Vec<u32>,
    /// In seconds.
    pub unit: u32,
    /// The words themselves say "each hour": 整点, ten past the hour.
    pub is_hourly: bool,
}

impl Clause {
    /// False if a number in it is out of range whatever the date.
    pub fn is_possible(&self) -> bool {
        let all = |terms: &[Term]| terms.iter().all(Term::is_possible);
        match self {
            Clause::Every { count: Some(count), period } | Clause::Delay(Length::Periods(count, period)) => {
                (1..=LONGEST_DAYS / [1, 7, 30, 91, 365][*period as usize]).contains(count)
            }
            Clause::Step(seconds) | Clause::Delay(Length::Seconds(seconds)) => {
                (1..=LONGEST_DAYS * DAY).contains(seconds)
            }
            Clause::Count(count) => *count > 0,
            Clause::Day(term) => term.is_possible(),
            Clause::Times(readings) | Clause::Windows(readings) => readings.iter().all(Reading::is_possible),
            Clause::End(reading) => reading.is_possible(),
            Clause::Marks(marks) => marks.values.iter().all(|value| *value < 60),
            Clause::Since { date, time } => date.iter().all(|date| all(date)) && time.iter().all(Reading::is_possible),
            Clause::Until(date) => all(date),
            Clause::Span(first, last) => all(first) && all(last),
            Clause::Except(items) => items.iter().all(|item| all(item)),
            _ => true,
        }
    }

    /// It says on which days.
    pub fn is_about_days(&self) -> bool {
        matches!(self, Clause::Every { .. } | Clause::Repeats | Clause::Day(_) | Clause::Delay(Length::Periods(..)))
    }

    /// It says when in the day.
    pub fn is_about_the_clock(&self) -> bool {
        use Clause::*;
        matches!(
            self,
            Step(_)
                | Times(_)
                | Windows(_)
                | Marks(_)
                | SameTime
                | Delay(Length::Seconds(_))
                | Since { time: Some(_), .. }
        )
    }
}

impl Term {
    fn is_possible(&self) -> bool {
        let within =
            |positions: &[i16], limit: i16| positions.iter().all(|position| (1..=limit).contains(&position.abs()));
        match self {
            Term::Scope(Scope::Year(year)) => civil_date(*year, 1, 1).is_some(),
            Term::Scope(Scope::Date(year, month, day)) => civil_date(*year, *month, *day).is_some(),
            Term::Months(months) => months.iter().all(|month| (1..=12).contains(month)),
            Term::MonthOfQuarter(position) => within(&[*position], 3),
            Term::Dates(dates) => within(dates, 31),
            Term::Nth(positions, _) => within(positions, 366),
            Term::WorkingDaysAhead(count) => (1..=100).contains(count),
            _ => true,
        }
    }
}

impl DayPart {
    pub fn is_past_noon(self) -> bool {
        matches!(self, DayPart::Pm | DayPart::Afternoon | DayPart::Evening | DayPart::Night)
    }
}

impl Reading {
    pub fn of(time: Time) -> Reading {
        let (hour, minute, second) = (time.hour() as u32, time.minute() as u32, time.second() as u32);
        Reading { hour, minute, second, is_exact: true, ..Reading::default() }
    }

    /// 下午3点 and 3pm, but not 15点.
    pub fn is_past_noon_by_its_part(&self) -> bool {
        (1..12).contains(&self.hour) && self.leading.into_iter().chain(self.trailing).any(DayPart::is_past_noon)
    }

    fn is_possible(&self) -> bool {
        // "17:00 pm" only says it twice, but "13pm" is likely a slip for another hour.
        let is_a_slip = self.hour > 12 && self.trailing == Some(DayPart::Pm) && !self.text.contains(':');
        (self.hour < 24 || (self.hour, self.minute, self.second) == (24, 0, 0))
            && !is_a_slip
            && self.minute.max(self.second).max(self.short) < 60
    }
}

pub(super) fn civil_date(year: u32, month: u32, day: u32) -> Option<Date> {
    Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
}
