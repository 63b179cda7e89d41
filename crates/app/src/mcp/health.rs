//! How the last attempt to reach each server went. One that may come back is tried again, ever more rarely.

use std::collections::HashMap;
use std::time::Duration;

use lingshu_core::{Id, Time};
use lingshu_gate::{Failure, FailureKind};
use parking_lot::Mutex;

pub const FIRST_WAIT: Duration = Duration::from_secs(15);
const LONGEST_WAIT: Duration = Duration::from_secs(900);

/// By connection.
#[derive(Default)]
pub struct Attempts(Mutex<HashMap<Id, Attempt>>);

#[derive(Clone)]
pub struct Attempt {
    space: Id,
    pub at: Time,
    pub error: Option<String>,
    /// Until the next, if there is to be one.
    wait: Option<Duration>,
}

impl Attempts {
    pub fn last(&self, connection: Id) -> Option<Attempt> {
        self.0.lock().get(&connection).cloned()
    }

    pub fn note(&self, connection: Id, space: Id, at: Time, failure: Option<&Failure>) {
        let mut all = self.0.lock();
        let waited = all.get(&connection).and_then(|earlier| earlier.wait);
        let wait = waited.map_or(FIRST_WAIT, |waited| LONGEST_WAIT.min(waited * 2));
        let wait = failure.is_some_and(|failure| failure.kind != FailureKind::Permanent).then_some(wait);
        all.insert(connection, Attempt { space, at, error: failure.map(|failure| failure.message.clone()), wait });
    }

    pub fn forget(&self, connection: Id) {
        self.0.lock().remove(&connection);
    }

    /// Each connection with its space.
    pub fn due(&self, now: Time) -> Vec<(Id, Id)> {
        let all = self.0.lock();
        let due = all.iter().filter(|(_, last)| last.wait.is_some_and(|wait| last.at + wait <= now));
        due.map(|(connection, last)| (*connection, last.space)).collect()
    }
}
