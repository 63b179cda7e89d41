//! The work in the background. Each space has a reader of files and an indexer of texts, which take its collections in
//! turn. So a space has only one seat at either kind of work, and its large upload holds up no other.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{DocumentStatus, Id};
use lingshu_store::DocumentRow;
use parking_lot::Mutex;
use tokio::sync::{Notify, Semaphore};

use crate::{App, Kind, Result};

/// Across all spaces. Reading one file may take 1 GiB.
const MOST_READERS: usize = 2;
const MOST_INDEXERS: usize = 4;
const MOST_IN_BATCH: u64 = 500;
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(1);
/// Between rounds, so that documents which are posted one after another share their commits.
const GATHERING: Duration = Duration::from_millis(50);

pub(super) struct Workers {
    spaces: Mutex<HashMap<Id, Arc<Pair>>>,
    readers: Semaphore,
    indexers: Semaphore,
}

#[derive(Default)]
pub(super) struct Pair {
    pub to_read: Notify,
    pub to_index: Notify,
    pub being_read: Mutex<Option<Id>>,
    is_started: Mutex<bool>,
}

impl Default for Workers {
    fn default() -> Workers {
        let (readers, indexers) = (Semaphore::new(MOST_READERS), Semaphore::new(MOST_INDEXERS));
        Workers { spaces: Mutex::default(), readers, indexers }
    }
}

impl Workers {
    pub fn of(&self, space: Id) -> Arc<Pair> {
        self.spaces.lock().entry(space).or_default().clone()
    }

    pub fn wake(&self, space: Id) {
        let pair = self.of(space);
        pair.to_read.notify_one();
        pair.to_index.notify_one();
    }
}

impl App {
    pub(crate) fn start_indexing(self: &Arc<App>) {
        self.knowledge.collections.read().keys().for_each(|space| self.start_workers(*space));
    }

    pub(super) fn start_workers(self: &Arc<App>, space: Id) {
        let pair = self.knowledge.workers.of(space);
        if !std::mem::replace(&mut *pair.is_started.lock(), true) {
            self.engine.spawn(self.clone().work_off(space, DocumentStatus::Queued));
            self.engine.spawn(self.clone().work_off(space, DocumentStatus::Indexing));
        }
    }

    async fn work_off(self: Arc<App>, space: Id, status: DocumentStatus) {
        let (pair, is_reader) = (self.knowledge.workers.of(space), status == DocumentStatus::Queued);
        let (most, work) = if is_reader { (1, &pair.to_read) } else { (MOST_IN_BATCH, &pair.to_index) };
        let mut last = None;
        loop {
            let mut next = Vec::from_iter(self.knowledge.collections(space).iter().map(|row| row.id));
            next.retain(|id| Some(*id) > last);
            let outcome = match self.store.documents_due(space, &next, status, most).await {
                Ok(due) if due.is_empty() => {
                    match last.take() {
                        Some(_) if is_reader => {}
                        Some(_) => tokio::time::sleep(GATHERING).await,
                        None => work.notified().await,
                    }
                    continue;
                }
                Ok(due) => {
                    last = Some(due[0].collection_id);
                    if is_reader { self.read_in_turn(&pair, &due[0]).await } else { self.index_in_turn(&due).await }
                }
                Err(error) => Err(error.into()),
            };
            // What is not found was deleted meanwhile.
            if let Err(error) = outcome
                && error.kind != Kind::NotFound
            {
                tracing::warn!("documents are waiting to be indexed: {error}");
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }

    async fn read_in_turn(&self, pair: &Pair, due: &DocumentRow) -> Result<()> {
        let _seat = self.knowledge.workers.readers.acquire().await;
        *pair.being_read.lock() = Some(due.id);
        let kept = self.read_document(due).await;
        *pair.being_read.lock() = None;
        kept
    }

    async fn index_in_turn(&self, due: &[DocumentRow]) -> Result<()> {
        let _seat = self.knowledge.workers.indexers.acquire().await;
        self.index_documents(due).await
    }
}
