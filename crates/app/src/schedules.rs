//! Reading a schedule back, with the evaluator that fires it.

use lingshu_core::{Field, Problem, Time, suggest};
use lingshu_schedule::{Calendar, Lang};
use lingshu_task::Timing;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{App, Error, Result};

pub const DEFAULT_FIRINGS: usize = 5;
pub const MOST_FIRINGS: usize = 1000;

#[derive(Debug, Serialize, ToSchema)]
pub struct Reading {
    /// In the language of the schedule, unless another is asked for.
    pub description: String,
    pub timezone: String,
    /// RFC 3339, with the zone's offset.
    pub next: Vec<String>,
    /// Clock changes, short months and missing calendar years that bear on those firings.
    pub notes: Vec<String>,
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
            timezone: timing.zone_of(&schedule).to_owned(),
            next: next.map(|time| time.display_with_offset(zone.to_offset(time)).to_string()).collect(),
            notes: schedule.notes(after.timestamp(), count, calendar, lang),
        })
    }
}

#[derive(Clone, Copy, Debug, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    Zh,
    En,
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
    /// 5 unless named, and at most 1000.
    pub count: Option<usize>,
    pub lang: Option<Language>,
}

impl App {
    pub fn preview(&self, preview: Preview) -> Result<Reading> {
        let after = preview.after.unwrap_or(self.engine.now());
        let timing = Timing {
            text: preview.schedule,
            timezone: preview.timezone.unwrap_or_else(|| self.settings.timezone()),
            calendar: preview.calendar.unwrap_or_else(|| Timing::DEFAULT_CALENDAR.to_owned()),
            anchor: after,
        };
        if let Some(problem) = self.unknown_calendar(&timing.calendar, &Field::new("calendar")) {
            return Err(Error::invalid(vec![problem]));
        }
        let count = preview.count.unwrap_or(DEFAULT_FIRINGS).min(MOST_FIRINGS);
        Reading::of(&timing, self.engine.calendars().get(&timing.calendar), after, count, preview.lang)
            .map_err(|error| Error::bad_field("schedule", "bad_schedule", error.message, error.remedy))
    }

    pub(crate) fn unknown_calendar(&self, name: &str, field: &Field) -> Option<Problem> {
        let calendars = self.engine.calendars();
        let remedy = || suggest(name, calendars.iter().map(|(known, _)| known));
        (!calendars.contains(name)).then(|| field.problem("unknown_calendar", "there is no such calendar", remedy()))
    }
}
