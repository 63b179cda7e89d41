//! The open sessions: one for each connection, opened when it is needed and closed when it has been idle.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use futures_util::Stream;
use lingshu_core::Id;
use lingshu_gate::{Call, Failure};
use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

use super::{Endpoint, Session, Tool};

const MOST_SESSIONS: usize = 256;
const MOST_OF_ONE_SPACE: usize = 32;
const IDLE_LIMIT: Duration = Duration::from_secs(600);
const LOOK_EVERY: Duration = Duration::from_secs(30);
/// However often a server announces changes.
const BETWEEN_LISTINGS: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Sessions(Mutex<HashMap<Id, Arc<Slot>>>);

/// It is in use while anyone but the pool holds it.
struct Slot {
    space: Id,
    open: tokio::sync::Mutex<Option<(Endpoint, Arc<Session>)>>,
    used_at: Mutex<Instant>,
    /// Counts the leases.
    leases: Arc<()>,
}

/// Keeps its session open, even once the pool has let go of it.
pub struct Lease {
    session: Arc<Session>,
    slot: Arc<Slot>,
    _counted: Arc<()>,
}

impl Sessions {
    /// A session that has just shown that it works, so that no write is sent into a dead one. If it had to be opened,
    /// its tools come with it.
    pub async fn lease(
        &self,
        space: Id,
        connection: Id,
        endpoint: Endpoint,
        owner: &Call,
    ) -> Result<(Lease, Option<Vec<Tool>>), Failure> {
        let slot = self.slot(space, connection)?;
        let mut open = slot.open.lock().await;
        let lend = |session: Arc<Session>| Lease { session, slot: slot.clone(), _counted: slot.leases.clone() };
        // A server that is at work on a call may well not answer a ping.
        if let Some((_, session)) = open.as_ref().filter(|(known, session)| *known == endpoint && !session.is_closed())
            && (Arc::strong_count(&slot.leases) > 1 || session.answers().await)
        {
            return Ok((lend(session.clone()), None));
        }
        *open = None;
        let (session, tools) = Session::open(endpoint.clone(), owner).await?;
        Ok((lend(open.insert((endpoint, Arc::new(session))).1.clone()), Some(tools)))
    }

    /// Calls that are under way go on.
    pub fn close(&self, connection: Id) {
        self.0.lock().remove(&connection);
    }

    /// Closes idle sessions while it runs, and all of them when it is dropped.
    pub async fn tend(&self) {
        struct Closing<'a>(&'a Sessions);
        impl Drop for Closing<'_> {
            fn drop(&mut self) {
                self.0.0.lock().clear();
            }
        }
        let _closing = Closing(self);
        loop {
            sleep(LOOK_EVERY).await;
            self.0.lock().retain(|_, slot| Arc::strong_count(slot) > 1 || slot.used_at.lock().elapsed() < IDLE_LIMIT);
        }
    }

    /// Where there is no room, the session that has been idle longest makes way.
    fn slot(&self, space: Id, connection: Id) -> Result<Arc<Slot>, Failure> {
        let mut slots = self.0.lock();
        if let Some(slot) = slots.get(&connection) {
            return Ok(slot.clone());
        }
        let is_space_full = slots.values().filter(|slot| slot.space == space).count() >= MOST_OF_ONE_SPACE;
        if is_space_full || slots.len() >= MOST_SESSIONS {
            let idle = slots.iter().filter(|(_, slot)| Arc::strong_count(slot) == 1);
            let rivals = idle.filter(|(_, slot)| !is_space_full || slot.space == space);
            let oldest = rivals.min_by_key(|(_, slot)| *slot.used_at.lock()).map(|(id, _)| *id);
            slots.remove(&oldest.ok_or_else(|| Failure::not_applied("too many MCP servers are in use at once"))?);
        }
        let slot =
            Slot { space, open: Default::default(), used_at: Mutex::new(Instant::now()), leases: Arc::default() };
        Ok(slots.entry(connection).or_insert(Arc::new(slot)).clone())
    }
}

impl Lease {
    /// The session's tools, each time that they may have changed. It ends with the session, and does not keep it open.
    pub fn listings(&self) -> impl Stream<Item = Vec<Tool>> + Send + use<> {
        let (session, changes) = (Arc::downgrade(&self.session), self.session.changes.clone());
        futures_util::stream::unfold((session, changes), |(session, changes)| async move {
            loop {
                sleep(BETWEEN_LISTINGS).await;
                let has_changed = tokio::time::timeout(LOOK_EVERY, changes.notified()).await.is_ok();
                let live = session.upgrade()?;
                if has_changed && let Ok(tools) = live.tools().await {
                    return Some((tools, (session, changes)));
                }
            }
        })
    }
}

impl Deref for Lease {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        *self.slot.used_at.lock() = Instant::now();
    }
}
