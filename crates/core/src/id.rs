use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use crate::Time;

const EPOCH_MS: i64 = 1_735_689_600_000; // 2025-01-01
const PROCESS_BITS: u32 = 10;
const COUNTER_BITS: u32 = 12;

static PROCESS: AtomicI64 = AtomicI64::new(0);
static LAST_TICK: AtomicI64 = AtomicI64::new(0);

/// A row's key: milliseconds, a counter and a process number, so that ids sort by age and a
/// table only ever grows at its end. Outside the store it is 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, ToSchema)]
#[cfg_attr(feature = "columns", derive(sea_orm::DeriveValueType))]
#[schema(value_type = String, example = "03b1f2c4d5e00401")]
pub struct Id(pub i64);

impl Id {
    pub fn generate() -> Id {
        LAST_TICK.fetch_max((Time::now().0 - EPOCH_MS) << COUNTER_BITS, Relaxed);
        let tick = LAST_TICK.fetch_add(1, Relaxed) + 1;
        Id(tick << PROCESS_BITS | PROCESS.load(Relaxed))
    }

    /// When it was generated, by the system's clock.
    pub fn born(self) -> Time {
        Time((self.0 >> (PROCESS_BITS + COUNTER_BITS)) + EPOCH_MS)
    }

    /// Keeps this process's ids apart from those of others on the same database.
    pub fn set_process(number: i64) {
        PROCESS.store(number.rem_euclid(1 << PROCESS_BITS), Relaxed);
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for Id {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Id, Self::Err> {
        i64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16).map(Id).ok_or("not an id")
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Id, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_increase_and_survive_as_text() {
        let ids: Vec<Id> = (0..20_000).map(|_| Id::generate()).collect();
        assert!(ids.is_sorted_by(|a, b| a < b));
        assert_eq!(ids[0].to_string().parse(), Ok(ids[0]));
        assert!("abc".parse::<Id>().is_err());
    }
}
