//! Keeps connections to database servers, and stops a query whose step is gone.
//!
//! sqlx's own pool cannot try several checked addresses in turn, and hides a refused connection
//! behind a time-out.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use lingshu_core::Id;
use lingshu_gate::{Call, Connection, Failure, FailureKind};
use lingshu_net::Reach;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::config::Address;
use super::databases::{Session, Work};
use super::error::Error;

const MOST_CONNECTIONS: usize = 8;
const CONNECT_LIMIT: Duration = Duration::from_secs(15);
const PING_LIMIT: Duration = Duration::from_secs(3);
const IDLE_LIMIT: Duration = Duration::from_secs(60);

/// A connection to a database server.
pub trait Server: Session + sqlx::Connection + Sized + 'static {
    fn open(at: &Address, ip: IpAddr, password: &str) -> impl Future<Output = Result<Self, Error>> + Send;

    /// Ends the other session that has this number.
    fn end(&mut self, id: i64) -> impl Future<Output = Result<(), Error>> + Send;
}

type Key = (Id, i64, Reach);
type Rack<S> = Mutex<HashMap<Key, Arc<Pool<S>>>>;

pub struct Pools<S>(Arc<Rack<S>>);

struct Pool<S> {
    address: Address,
    password: String,
    slots: Semaphore,
    idle: Mutex<Vec<(S, IpAddr, Instant)>>,
}

/// A session at work. Closing it would not stop its query, so dropping it has the server end it.
struct Busy<S: Server> {
    pool: Arc<Pool<S>>,
    ip: IpAddr,
    session: Option<S>,
    id: Option<i64>,
}

impl<S> Default for Pools<S> {
    fn default() -> Self {
        Pools(Arc::default())
    }
}

impl<S: Server> Pools<S> {
    pub async fn run(
        &self,
        connection: &Connection,
        address: Address,
        call: &Call,
        work: Work<'_>,
    ) -> Result<Value, Failure> {
        let outbound = call.outbound();
        let allowed = outbound.addresses(&address.host, address.port).await?;
        let pool = self.pool((connection.id, connection.revision, outbound.reach()), address, connection);
        let _slot = pool.slots.acquire().await.map_err(Failure::not_applied)?;
        let (session, ip) = pool.session(&allowed).await?;
        let mut busy = Busy { pool: pool.clone(), ip, session: None, id: None };
        let is_plain = work.is_plain();
        let output = work.run(busy.session.insert(session), &call.shelf(), &mut busy.id).await?;
        match busy.session.take() {
            Some(session) if is_plain => pool.idle.lock().push((session, ip, Instant::now())),
            Some(session) => drop(timeout(PING_LIMIT, session.close()).await),
            None => {}
        }
        Ok(output)
    }

    fn pool(&self, key: Key, address: Address, connection: &Connection) -> Arc<Pool<S>> {
        let create = || {
            tokio::spawn(tidy(Arc::downgrade(&self.0), key));
            let password = connection.secret.clone().unwrap_or_default();
            Arc::new(Pool { address, password, slots: Semaphore::new(MOST_CONNECTIONS), idle: Mutex::default() })
        };
        self.0.lock().entry(key).or_insert_with(create).clone()
    }
}

impl<S: Server> Pool<S> {
    async fn session(&self, allowed: &[IpAddr]) -> Result<(S, IpAddr), Failure> {
        let take_idle = || self.idle.lock().pop();
        while let Some((mut session, ip, _)) = take_idle() {
            if allowed.contains(&ip) && matches!(timeout(PING_LIMIT, session.ping()).await, Ok(Ok(()))) {
                return Ok((session, ip));
            }
        }
        let mut last = Failure::not_applied("the database's host has no address");
        for &ip in allowed {
            match self.open(ip).await {
                Ok(session) => return Ok((session, ip)),
                Err(failure) if failure.kind == FailureKind::Permanent => return Err(failure),
                Err(failure) => last = failure,
            }
        }
        Err(last)
    }

    async fn open(&self, ip: IpAddr) -> Result<S, Failure> {
        let opened = timeout(CONNECT_LIMIT, S::open(&self.address, ip, &self.password)).await;
        let late = || format!("the database did not answer within the connect limit of {} s", CONNECT_LIMIT.as_secs());
        Ok(opened.map_err(|_| Failure::not_applied(late()))??)
    }
}

impl<S: Server> Drop for Busy<S> {
    fn drop(&mut self) {
        let runtime = tokio::runtime::Handle::try_current();
        let (Some(session), Some(id), Ok(runtime)) = (self.session.take(), self.id, runtime) else { return };
        let (pool, ip) = (self.pool.clone(), self.ip);
        runtime.spawn(async move {
            if let Ok(mut other) = pool.open(ip).await {
                let _ = timeout(CONNECT_LIMIT, async { (other.end(id).await.is_ok(), other.close().await) }).await;
            }
            // Held until now, so that its number could not pass to someone else's session.
            drop(session);
        });
    }
}

/// Closes a pool's stale sessions, and removes it once it is empty and unused.
async fn tidy<S: Server>(rack: Weak<Rack<S>>, key: Key) {
    loop {
        sleep(IDLE_LIMIT).await;
        let Some(rack) = rack.upgrade() else { return };
        let (stale, unused) = {
            let mut rack = rack.lock();
            let Some(pool) = rack.get(&key) else { return };
            let stale: Vec<_> = pool.idle.lock().extract_if(.., |(.., since)| since.elapsed() >= IDLE_LIMIT).collect();
            let unused = Arc::strong_count(pool) == 1 && pool.idle.lock().is_empty();
            if unused {
                rack.remove(&key);
            }
            (stale, unused)
        };
        for (session, ..) in stale {
            let _ = timeout(PING_LIMIT, session.close()).await;
        }
        if unused {
            return;
        }
    }
}
