//! Working-day calendars: admins add years and whole calendars, and a missing year is warned of ahead.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;
use lingshu_core::NotificationKind;
use lingshu_engine::Calendars;
use lingshu_schedule::Year;
use lingshu_store::{CalendarRow, Changes, NotificationRow, SYSTEM_SPACE};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::error::check_name;
use crate::{Actor, App, Error, List, Result};

const LOOK_EVERY: Duration = Duration::from_secs(3600);

#[derive(Debug, Serialize, ToSchema)]
pub struct Calendar {
    pub name: String,
    pub years: BTreeMap<i16, CalendarYear>,
    /// A year without dates that has begun or soon will.
    pub missing_year: Option<i16>,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CalendarYear {
    /// Days off, each with its name.
    #[schema(value_type = BTreeMap<String, String>)]
    pub holidays: BTreeMap<Date, String>,
    /// Saturdays and Sundays that are worked.
    #[schema(value_type = Vec<String>)]
    pub workdays: BTreeSet<Date>,
}

impl App {
    pub fn calendars(&self) -> List<Calendar> {
        let days = |Year { holidays, workdays }: Year| CalendarYear { holidays, workdays };
        let view = |(name, calendar): (&str, &lingshu_schedule::Calendar)| Calendar {
            name: name.to_owned(),
            years: calendar.years().map(|(year, dates)| (year, days(dates.clone()))).collect(),
            missing_year: calendar.missing_year(self.engine.now().timestamp()),
        };
        List::new(self.engine.calendars().iter().map(view).collect(), None)
    }

    /// Replaces that year, even a shipped one. A new name makes a new calendar.
    pub async fn set_calendar_year(&self, actor: &Actor, name: &str, year: i16, days: CalendarYear) -> Result<()> {
        actor.require_admin()?;
        check_name("name", name)?;
        days.holidays.values().try_for_each(|holiday| check_name("holidays", holiday))?;
        let days = Year { holidays: days.holidays, workdays: days.workdays };
        let json = serde_json::to_string(&days)?;
        let checked = lingshu_schedule::Calendar::default().set_year(year, days);
        checked.map_err(|error| Error::bad_field("holidays", "bad_calendar", error.message, error.remedy))?;
        let mut changes = self.audited_for_server(actor, "calendar.set", None, &format!("{name} {year}"));
        changes.put(&CalendarRow { space_id: SYSTEM_SPACE, name: name.to_owned(), year: year.into(), days: json });
        self.commit_calendars(changes).await
    }

    /// A shipped year goes back to how it was shipped.
    pub async fn delete_calendar_year(&self, actor: &Actor, name: &str, year: i16) -> Result<()> {
        actor.require_admin()?;
        let stored = self.store.calendar_years().await?;
        let row = stored.iter().find(|row| row.name == name && row.year == i32::from(year));
        let mut changes = self.audited_for_server(actor, "calendar.delete", None, &format!("{name} {year}"));
        changes.delete(row.ok_or(Error::not_found("added year"))?);
        self.commit_calendars(changes).await
    }

    async fn commit_calendars(&self, changes: Changes) -> Result<()> {
        let _alone = self.task_locks.of(SYSTEM_SPACE).await;
        self.store.commit(changes).await?;
        self.engine.set_calendars(Calendars::load(&self.store).await?).await;
        Ok(())
    }

    pub(crate) async fn watch_calendars(self: Arc<App>) {
        loop {
            let next_look = self.engine.now() + LOOK_EVERY;
            if let Err(error) = self.warn_of_missing_years().await {
                tracing::warn!("the calendars could not be checked: {error}");
            }
            self.engine.clock.sleep_until(Some(next_look)).await;
        }
    }

    /// Tells the admins and the spaces that depend on the calendar, once each.
    async fn warn_of_missing_years(&self) -> Result<()> {
        let (calendars, now) = (self.engine.calendars(), self.engine.now());
        for (name, space) in self.engine.calendars_in_use() {
            let Some(year) = calendars.get(&name).missing_year(now.timestamp()) else { continue };
            let admins = self.store.active_admins().await?;
            for space in admins.iter().map(|admin| admin.space_id).chain([space]) {
                let warned = format!("warned {space} {year} {name}");
                if self.store.setting(&warned).await?.is_some() {
                    continue;
                }
                let message = format!(
                    "The calendar `{name}` has no dates for {year}. Until an admin adds them, \
                     working days in that year are Monday to Friday."
                );
                tracing::warn!("{message}");
                let mut changes = Changes::default();
                let warning =
                    NotificationRow::new(space, NotificationKind::CalendarYearMissing, name.clone(), message, now);
                changes.set_setting(&warned, now.to_string()).insert(&warning);
                self.store.commit(changes).await?;
            }
        }
        Ok(())
    }
}
