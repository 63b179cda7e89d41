//! Limits on guessing passwords. The tightest is on one name from one address, so that a stranger's
//! guesses do not readily lock its owner out. An address is never shut out as a whole, since behind a
//! proxy it may be everyone's: once it has failed often, each name gets a single try from it.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use lingshu_core::Time;
use parking_lot::Mutex;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::{Error, Kind, Result};

const WINDOW: Duration = Duration::from_secs(300);
const MOST_FOR_PAIR: u32 = 5;
const MOST_FOR_NAME: u32 = 50;
const MANY_FOR_ADDRESS: u32 = 100;
/// How many attempts may wait for their password to be checked. This also bounds how fast the counts grow.
const QUEUE: usize = 256;

type Key = (Option<String>, Option<IpAddr>);

pub(super) struct Throttle {
    counts: Mutex<HashMap<Key, (Time, u32)>>,
    queue: Semaphore,
}

impl Default for Throttle {
    fn default() -> Throttle {
        Throttle { counts: Mutex::default(), queue: Semaphore::new(QUEUE) }
    }
}

/// The name from this address, the name, and the address.
fn keys(username: &str, address: Option<IpAddr>) -> [Key; 3] {
    let name = Some(lingshu_core::excerpt(username));
    let address = address.or(Some(IpAddr::from([0; 4])));
    [(name.clone(), address), (name, None), (None, address)]
}

fn refusal(wait: Duration) -> Error {
    let detail = format!("too many attempts to log in; try again in {} seconds", wait.as_secs() + 1);
    Error::new(Kind::TooMany(wait), "throttled", detail)
}

impl Throttle {
    /// Counts the attempt before its password is checked, so that many at once get no further.
    pub fn admit(&self, username: &str, address: Option<IpAddr>, now: Time) -> Result<SemaphorePermit<'_>> {
        let place = self.queue.try_acquire().map_err(|_| refusal(Duration::from_secs(4)))?;
        let (mut counts, [pair, name, address]) = (self.counts.lock(), keys(username, address));
        counts.retain(|_, (ends, _)| *ends > now);
        let full_until = |key, most| counts.get(key).filter(|(_, count)| *count >= most).map(|(ends, _)| *ends);
        let tries = if full_until(&address, MANY_FOR_ADDRESS).is_some() { 1 } else { MOST_FOR_PAIR };
        if let Some(end) = full_until(&pair, tries).max(full_until(&name, MOST_FOR_NAME)) {
            return Err(refusal(end.since(now)));
        }
        for key in [pair, name, address] {
            counts.entry(key).or_insert((now + WINDOW, 0)).1 += 1;
        }
        Ok(place)
    }

    pub fn forgive(&self, username: &str, address: Option<IpAddr>) {
        self.refund(username, address);
        let [pair, ..] = keys(username, address);
        self.counts.lock().remove(&pair);
    }

    /// For an attempt that could not be checked.
    pub fn refund(&self, username: &str, address: Option<IpAddr>) {
        let mut counts = self.counts.lock();
        for key in keys(username, address) {
            counts.entry(key).and_modify(|(_, count)| *count = count.saturating_sub(1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guessing_at_many_names_is_slowed_but_locks_out_nobody_else_at_that_address() {
        let (throttle, proxy, now) = (Throttle::default(), Some(IpAddr::from([10, 0, 0, 1])), Time::now());
        let tries = |name: &str| (0..10).take_while(|_| throttle.admit(name, proxy, now).is_ok()).count();
        let allowed: Vec<usize> = (0..30).map(|number| tries(&format!("guess{number}"))).collect();
        assert_eq!(allowed, [[5; 20].as_slice(), &[1; 10]].concat());
        for _ in 0..3 {
            assert!(throttle.admit("operator", proxy, now).is_ok());
            throttle.forgive("operator", proxy);
        }
    }
}
