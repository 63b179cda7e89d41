//! Who is online. It is kept in memory only, so it costs a request no write.

use std::collections::HashMap;
use std::time::Duration;

use lingshu_core::{Id, Time};
use parking_lot::Mutex;

const ONLINE_FOR: Duration = Duration::from_secs(60);

/// When each user was last heard from.
#[derive(Default)]
pub(crate) struct Presence(Mutex<HashMap<Id, Time>>);

impl Presence {
    pub fn note(&self, user: Id, now: Time) {
        self.0.lock().insert(user, now);
    }

    pub fn is_online(&self, user: Id, now: Time) -> bool {
        self.0.lock().get(&user).is_some_and(|seen| now.since(*seen) < ONLINE_FOR)
    }
}
