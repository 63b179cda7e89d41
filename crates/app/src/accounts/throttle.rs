//! Limits on guessing passwords. The tightest is on one name from one address, so that a stranger's
//! guesses do not readily lock its owner out.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use lingshu_core::Time;
use parking_lot::Mutex;

use crate::{Error, Kind, Result};

const WINDOW: Duration = Duration::from_secs(300);

type Key = (Option<String>, Option<IpAddr>);

#[derive(Default)]
pub(super) struct Throttle(Mutex<HashMap<Key, (Time, u32)>>);

fn limits(username: &str, address: Option<IpAddr>) -> [(Key, u32); 3] {
    let name = Some(lingshu_core::excerpt(username));
    let address = address.or(Some(IpAddr::from([0; 4])));
    [((name.clone(), address), 5), ((name, None), 50), ((None, address), 100)]
}

impl Throttle {
    /// Counts the attempt before its password is checked, so that many at once get no further.
    pub fn admit(&self, username: &str, address: Option<IpAddr>, now: Time) -> Result<()> {
        let (mut counts, limits) = (self.0.lock(), limits(username, address));
        counts.retain(|_, (ends, _)| *ends > now);
        let full = limits.iter().filter_map(|(key, most)| counts.get(key).filter(|(_, count)| count >= most));
        if let Some(wait) = full.map(|(ends, _)| ends.since(now)).max() {
            let detail = format!("too many failed logins; try again in {} seconds", wait.as_secs() + 1);
            return Err(Error::new(Kind::TooMany(wait), "throttled", detail));
        }
        for (key, _) in limits {
            counts.entry(key).or_insert((now + WINDOW, 0)).1 += 1;
        }
        Ok(())
    }

    pub fn forgive(&self, username: &str, address: Option<IpAddr>) {
        let (mut counts, [(pair, _), wider @ ..]) = (self.0.lock(), limits(username, address));
        counts.remove(&pair);
        for (key, _) in wider {
            counts.entry(key).and_modify(|(_, count)| *count = count.saturating_sub(1));
        }
    }
}
