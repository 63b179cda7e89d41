use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use lingshu_schedule::Calendar;
use lingshu_store::{Error, Result, Store};
use lingshu_task::Timing;

static MONDAY_TO_FRIDAY: LazyLock<Calendar> = LazyLock::new(Calendar::default);

/// The shipped calendar, with the years and the further calendars that admins have added.
#[derive(Clone)]
pub struct Calendars(Arc<BTreeMap<String, Calendar>>);

impl Calendars {
    pub async fn load(store: &Store) -> Result<Calendars> {
        let mut all = BTreeMap::from([(Timing::DEFAULT_CALENDAR.to_owned(), Calendar::china())]);
        for row in store.calendar_years().await? {
            let calendar = all.entry(row.name).or_default();
            calendar
                .set_year(row.year as i16, serde_json::from_str(&row.days)?)
                .map_err(|error| Error::Failed(error.message))?;
        }
        Ok(Calendars(Arc::new(all)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Calendar)> {
        self.0.iter().map(|(name, calendar)| (name.as_str(), calendar))
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// One that has been deleted has no years, and so warns like any other that lacks this one.
    pub fn get(&self, name: &str) -> &Calendar {
        self.0.get(name).unwrap_or(&MONDAY_TO_FRIDAY)
    }
}
