//! Time zones, from the bundled database, so that every node of a cluster agrees.

use std::sync::LazyLock;

use jiff::tz::{TimeZone, TimeZoneDatabase};

use crate::error::Refusal;
use crate::{Error, Lang};

static DATABASE: LazyLock<TimeZoneDatabase> = LazyLock::new(TimeZoneDatabase::bundled);

/// Looks up an IANA zone name, ignoring case.
pub fn zone(name: &str) -> Result<TimeZone, Error> {
    find(name.trim()).ok_or_else(|| {
        let lang = Lang::of(name);
        let mut error = Refusal::UnknownZone(name.to_owned()).explain(lang);
        if let Some(similar) = with_same_city(name) {
            error.remedy = lang.pick(format!("是不是 {similar}？"), format!("Did you mean {similar}?"));
        }
        error
    })
}

pub(crate) fn find(name: &str) -> Option<TimeZone> {
    DATABASE.get(name).ok().filter(|zone| !zone.is_unknown())
}

fn with_same_city(name: &str) -> Option<String> {
    let city = |name: &str| name.rsplit('/').next().unwrap_or(name).trim().replace(' ', "_").to_lowercase();
    let wanted = city(name).replace("beijing", "shanghai");
    DATABASE.available().map(|known| known.as_str().to_owned()).find(|known| city(known) == wanted)
}
