//! Group commit. One thread commits whatever arrived during its previous commit, with no fixed delay.
//!
//! It settles every doubt itself: it waits out an unavailable database, and after a commit whose
//! answer was lost it reads whether that commit happened. So callers hear only "on disk" or "not written".

mod server;
mod sqlite;

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
pub(crate) use server::Server;
pub(crate) use sqlite::Sqlite;
use tokio::sync::{mpsc, oneshot, watch};

use crate::cache::{Caches, decides_access};
use crate::changes::{Changes, Edit, Insert};
use crate::feeds::Feeds;
use crate::{Error, Result};

const BACKLOG: usize = 4096;
const MOST_PER_BATCH: usize = 512;

pub(crate) enum Link {
    Sqlite(Sqlite),
    Server(Server),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Health {
    Well,
    /// Writes are waiting for the database, for this reason.
    Stalled(String),
    /// Another server has taken the database over, and this one must stop.
    Deposed,
}

struct Request {
    /// `None` asks the writer to stop.
    changes: Option<Changes>,
    reply: oneshot::Sender<Result<()>>,
}

#[derive(Clone)]
pub(crate) struct Writer {
    requests: mpsc::Sender<Request>,
    pub health: watch::Receiver<Health>,
    /// They go with the next batch.
    pub riders: Arc<Mutex<Changes>>,
    pub feeds: Arc<Feeds>,
}

impl Writer {
    pub fn start(link: Link, caches: Arc<Caches>) -> Writer {
        let (requests, inbox) = mpsc::channel(BACKLOG);
        let (report, health) = watch::channel(Health::Well);
        let riders = Arc::<Mutex<Changes>>::default();
        let feeds = Arc::<Feeds>::default();
        let service = Service { link, caches, health: report, riders: riders.clone(), feeds: feeds.clone() };
        let runtime = tokio::runtime::Handle::current();
        // A thread of its own, since every run waits on it and it must not queue behind them.
        let thread = std::thread::Builder::new().name("lingshu-writer".to_owned());
        thread.spawn(move || runtime.block_on(service.run(inbox))).expect("the system can start a thread");
        Writer { requests, health, riders, feeds }
    }

    pub async fn commit(&self, changes: Changes) -> Result<()> {
        self.send(Some(changes)).await
    }

    pub async fn close(&self) {
        let _ = self.send(None).await;
    }

    async fn send(&self, changes: Option<Changes>) -> Result<()> {
        let (reply, answer) = oneshot::channel();
        self.requests.send(Request { changes, reply }).await.map_err(|_| Error::Closed)?;
        answer.await.unwrap_or(Err(Error::Closed))
    }
}

struct Service {
    link: Link,
    caches: Arc<Caches>,
    health: watch::Sender<Health>,
    riders: Arc<Mutex<Changes>>,
    feeds: Arc<Feeds>,
}

impl Service {
    async fn run(mut self, mut inbox: mpsc::Receiver<Request>) {
        let (mut requests, mut closers) = (Vec::new(), Vec::new());
        while closers.is_empty() && inbox.recv_many(&mut requests, MOST_PER_BATCH).await > 0 {
            let (mut batch, mut replies) = (Vec::new(), Vec::new());
            let riders = std::mem::take(&mut *self.riders.lock());
            if !riders.is_empty() {
                batch.push(riders);
                replies.push(oneshot::channel().0);
            }
            for Request { changes, reply } in requests.drain(..) {
                if changes.is_some() { &mut replies } else { &mut closers }.push(reply);
                batch.extend(changes);
            }
            let outcome = self.write(&batch).await;
            for (changes, reply) in batch.chunks(1).zip(replies) {
                // One bad change fails alone.
                let is_suspect = outcome.is_err() && batch.len() > 1;
                let _ = reply.send(if is_suspect { self.write(changes).await } else { outcome.clone() });
            }
        }
        if let Link::Server(server) = &self.link
            && !closers.is_empty()
        {
            server.close().await;
        }
        drop(self);
        drop(closers);
    }

    async fn write(&mut self, batch: &[Changes]) -> Result<()> {
        let (mut pause, mut is_retry) = (Duration::from_millis(20), false);
        let outcome = loop {
            let attempt = match &mut self.link {
                Link::Sqlite(file) => file.write(batch),
                Link::Server(server) => server.write(batch, is_retry).await,
            };
            let Err(Error::Unavailable(cause)) = attempt else { break attempt };
            tracing::warn!("writes are waiting for the database: {cause}");
            self.health.send_replace(Health::Stalled(cause));
            tokio::time::sleep(pause).await;
            (pause, is_retry) = ((pause * 2).min(Duration::from_secs(2)), true);
        };
        if outcome == Err(Error::Closed) {
            self.health.send_replace(Health::Deposed);
        } else if is_retry {
            self.health.send_replace(Health::Well);
        }
        self.forget(batch);
        if outcome.is_ok() {
            self.feeds.tell_of(batch.iter().flat_map(|changes| &changes.inserts));
        }
        outcome
    }

    fn forget(&self, batch: &[Changes]) {
        let puts = batch.iter().flat_map(|changes| &changes.inserts).map(|insert| insert.shape);
        let puts = puts.filter(|shape| shape.replaces && decides_access(shape.table)).map(|shape| shape.table);
        let mut bears_on_access = false;
        for table in edits(batch).map(|edit| edit.table).chain(puts) {
            self.caches.forget(table);
            bears_on_access |= decides_access(table);
        }
        if bears_on_access {
            self.caches.access_changes.send_modify(|count| *count += 1);
        }
    }
}

fn edits(batch: &[Changes]) -> impl Iterator<Item = &Edit> {
    batch.iter().flat_map(|changes| &changes.edits)
}

/// Those that can share a statement are next to each other.
fn inserts(batch: &[Changes]) -> Vec<&Insert> {
    let mut inserts = Vec::from_iter(batch.iter().flat_map(|changes| &changes.inserts));
    inserts.sort_by_key(|insert| insert.shape);
    inserts
}
