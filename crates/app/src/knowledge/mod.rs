//! Knowledge bases: collections of documents, which are read, cut into passages and handed to search.
//!
//! A document's row says how far it has come, so the work goes on after a restart. Whatever changes a document that
//! exists holds its collection's lock, and so nothing is indexed once it has been deleted.

mod adding;
mod collections;
mod documents;
mod finding;
mod indexing;
mod skills;
mod views;
mod workers;

use std::collections::HashMap;
use std::sync::Arc;

pub use adding::*;
pub use collections::*;
pub use documents::*;
pub use finding::*;
use lingshu_core::Id;
use lingshu_store::{CollectionRow, Store};
use parking_lot::RwLock;
pub(crate) use skills::register;
use tokio::sync::MutexGuard;
pub use views::*;

use crate::search::Corpus;
use crate::tasks::Locks;
use crate::{App, Error, Result};

#[derive(Default)]
pub(crate) struct State {
    /// By space, the oldest first. Every turn asks for them.
    collections: RwLock<HashMap<Id, Vec<Arc<CollectionRow>>>>,
    /// Shared by those who add documents, who must not wait for indexing. Whoever changes a collection holds it alone.
    admission: tokio::sync::RwLock<()>,
    name_locks: Locks,
    collection_locks: Locks,
    workers: workers::Workers,
}

impl State {
    pub async fn load(store: &Store) -> Result<State> {
        let (rows, state) = (store.all_collections().await?, State::default());
        rows.into_iter().for_each(|row| state.note(Arc::new(row)));
        Ok(state)
    }

    pub fn collections(&self, space: Id) -> Vec<Arc<CollectionRow>> {
        self.collections.read().get(&space).cloned().unwrap_or_default()
    }

    fn collection(&self, space: Id, id: Id) -> Result<Arc<CollectionRow>> {
        self.collections(space).into_iter().find(|row| row.id == id).ok_or_else(|| Error::not_found("collection"))
    }

    /// By its id, or else by its name.
    pub fn known_as(&self, space: Id, name: &str) -> Option<Arc<CollectionRow>> {
        let by_id = name.parse().ok().and_then(|id| self.collection(space, id).ok());
        by_id.or_else(|| self.collections(space).into_iter().find(|row| row.name == name))
    }

    fn note(&self, row: Arc<CollectionRow>) {
        let mut all = self.collections.write();
        let rows = all.entry(row.space_id).or_default();
        match rows.binary_search_by_key(&row.id, |known| known.id) {
            Ok(index) => rows[index] = row,
            Err(index) => rows.insert(index, row),
        }
    }

    fn forget(&self, row: &CollectionRow) {
        self.collections.write().entry(row.space_id).or_default().retain(|known| known.id != row.id);
    }
}

fn corpus(collection: &CollectionRow) -> Corpus {
    Corpus { space: collection.space_id, id: collection.id }
}

impl App {
    /// Until the guard is dropped, nobody else changes its documents or deletes it.
    async fn hold_collection(&self, space: Id, id: Id) -> Result<(Arc<CollectionRow>, MutexGuard<'_, ()>)> {
        let alone = self.knowledge.collection_locks.of(id).await;
        Ok((self.knowledge.collection(space, id)?, alone))
    }
}
