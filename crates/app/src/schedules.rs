//! Reading a schedule back, with the evaluator that fires it.

use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};
use lingshu_core::{Field, Problem, Time, suggest};
use lingshu_schedule::{Calendar, Kind, Lang, Schedule};
use lingshu_task::{Language, Timing};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{App, Bilingual, Error, Result};

pub const DEFAULT_FIRINGS: usize = 5;
pub const MOST_FIRINGS: usize = 1000;
const LONGEST_RANGE: std::time::Duration = std::time::Duration::from_secs(100 * 24 * 3600);
const MOST_TIMES_A_DAY: usize = 24;

#[derive(Debug, Serialize, ToSchema)]
pub struct Reading {
    /// In the language of the schedule, unless another is asked for.
    pub description: String,
    /// The description in both languages, without an interval's first firing.
    pub summary: Bilingual,
    /// It counts from when its task is started.
    pub is_interval: bool,
    pub timezone: String,
    /// RFC 3339, with the zone's offset.
    pub next: Vec<String>,
    /// Clock changes, short months and missing calendar years that bear on those firings.
    pub notes: Vec<String>,
    /// Each day from `after` to `until`, in the schedule's zone. Given when `until` is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<Vec<ScheduleDay>>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ScheduleDay {
    #[schema(value_type = String, format = Date)]
    pub date: Date,
    /// The holiday's name.
    #[schema(required)]
    pub holiday: Option<String>,
    /// A Saturday or Sunday that is worked.
    pub make_up: bool,
    /// The day's first 24 firings, as `HH:MM:SS`.
    pub times: Vec<String>,
    /// It fires more often than `times` lists.
    pub more: bool,
}

impl ScheduleDay {
    /// Searches afresh for each day, so that a frequent schedule costs no more than an hourly one.
    fn between(after: Timestamp, until: Timestamp, schedule: &Schedule, calendar: &Calendar) -> Vec<ScheduleDay> {
        let zone = schedule.zone();
        let day = |date: Date| {
            let start = zone.to_timestamp(date.into()).ok().filter(|start| *start < until)?;
            let firings = schedule.upcoming(after.max(Time(Time::from(start).0 - 1).timestamp()), calendar);
            let firings = firings.take_while(|at| *at <= until).map(|at| zone.to_datetime(at));
            let mut times = firings.take_while(|at| at.date() == date).map(|at| at.time().to_string());
            Some(ScheduleDay {
                date,
                holiday: calendar.holiday(date).map(str::to_owned),
                make_up: calendar.is_working_day(date) && !Calendar::default().is_working_day(date),
                times: times.by_ref().take(MOST_TIMES_A_DAY).collect(),
                more: times.next().is_some(),
            })
        };
        let first = zone.to_datetime(Time(Time::from(after).0 + 1000).timestamp()).date();
        first.series(1.day()).map_while(day).collect()
    }
}

impl Reading {
    pub fn of(
        timing: &Timing,
        calendar: &Calendar,
        after: Time,
        count: usize,
        lang: Option<Language>,
    ) -> std::result::Result<Reading, lingshu_schedule::Error> {
        let schedule = timing.schedule()?;
        let zone = schedule.zone();
        let lang = match lang {
            Some(Language::Zh) => Lang::Zh,
            Some(Language::En) => Lang::En,
            None => Lang::of(&timing.text),
        };
        let next = schedule.upcoming(after.timestamp(), calendar).take(count);
        Ok(Reading {
            description: schedule.describe(lang),
            summary: Bilingual { en: schedule.summarise(Lang::En), zh: schedule.summarise(Lang::Zh) },
            is_interval: schedule.kind() == Kind::Interval,
            timezone: timing.zone_of(&schedule).to_owned(),
            next: next.map(|time| time.display_with_offset(zone.to_offset(time)).to_string()).collect(),
            notes: schedule.notes(after.timestamp(), count, calendar, lang),
            days: None,
        })
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Preview {
    /// Cron, or plain Chinese or English.
    pub schedule: String,
    pub timezone: Option<String>,
    pub calendar: Option<String>,
    /// Now, unless named.
    pub after: Option<Time>,
    /// For a calendar: the end of a range of up to 100 days. Intervals and words such as "tomorrow"
    /// then count from now, wherever the range lies.
    pub until: Option<Time>,
    /// 5 unless named, or as many as there are up to `until`; at most 1000.
    pub count: Option<usize>,
    pub lang: Option<Language>,
}

impl App {
    pub fn preview(&self, preview: Preview) -> Result<Reading> {
        let (now, until) = (self.engine.now(), preview.until);
        let after = preview.after.unwrap_or(now);
        if until.is_some_and(|until| until.since(after) > LONGEST_RANGE) {
            return Err(Error::bad_field("until", "out_of_range", "the range is too long", "Keep it within 100 days."));
        }
        let timing = Timing {
            text: preview.schedule,
            timezone: preview.timezone.unwrap_or_else(|| self.settings.timezone()),
            calendar: preview.calendar.unwrap_or_else(|| Timing::DEFAULT_CALENDAR.to_owned()),
            anchor: if until.is_some() { now } else { after },
        };
        if let Some(problem) = self.unknown_calendar(&timing.calendar, &Field::new("calendar")) {
            return Err(Error::invalid(vec![problem]));
        }
        let calendars = self.engine.calendars();
        let calendar = calendars.get(&timing.calendar);
        let read = || {
            let count = |default| preview.count.unwrap_or(default).min(MOST_FIRINGS);
            let Some(until) = until.map(Time::timestamp) else {
                return Reading::of(&timing, calendar, after, count(DEFAULT_FIRINGS), preview.lang);
            };
            let schedule = timing.schedule()?;
            let firings = schedule.upcoming(after.timestamp(), calendar).take(count(MOST_FIRINGS));
            let count = firings.take_while(|at| *at <= until).count();
            let days = Some(ScheduleDay::between(after.timestamp(), until, &schedule, calendar));
            Ok(Reading { days, ..Reading::of(&timing, calendar, after, count, preview.lang)? })
        };
        read().map_err(|error| Error::bad_field("schedule", "bad_schedule", error.message, error.remedy))
    }

    pub(crate) fn unknown_calendar(&self, name: &str, field: &Field) -> Option<Problem> {
        let calendars = self.engine.calendars();
        let remedy = || suggest(name, calendars.iter().map(|(known, _)| known));
        (!calendars.contains(name)).then(|| field.problem("unknown_calendar", "there is no such calendar", remedy()))
    }
}
