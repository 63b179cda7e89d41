//! The indexes that are open, and opening one.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_core::Id;
use lingshu_knowledge::{Index, Vector};
use parking_lot::Mutex;

use super::{Corpus, work};
use crate::{App, Error, Result};

const MOST_OPEN: usize = 4096;
const MOST_BYTES: usize = 256 << 20;
/// One that was used so lately is not closed for its size, or a corpus past the limit would be read for each search.
const IN_USE: Duration = Duration::from_secs(600);
const READ_AT_ONCE: usize = 500;

#[derive(Default)]
pub struct Indexes(Mutex<HashMap<Corpus, (Arc<Slot>, Instant)>>);

/// A corpus has only one, for as long as anyone holds it.
#[derive(Default)]
pub struct Slot {
    /// Held from reading what a source has until it has been replaced.
    pub replacing: tokio::sync::Mutex<()>,
    /// Held from a commit until the index has followed it, and while the index is read from the rows.
    pub writing: tokio::sync::Mutex<()>,
    index: Mutex<Option<Arc<Index>>>,
    bytes: AtomicUsize,
}

impl Slot {
    fn index(&self) -> Option<Arc<Index>> {
        self.index.lock().clone()
    }

    pub fn close(&self) {
        *self.index.lock() = None;
        self.bytes.store(0, Relaxed);
    }

    /// The caller holds `writing`.
    pub async fn add_vectors(&self, model: String, vectors: Vec<(Id, Vector)>) -> Result<()> {
        let Some(index) = self.index() else { return Ok(()) };
        let add = move || {
            index.add_vectors(&model, vectors);
            index.bytes()
        };
        self.bytes.store(work::prompt(add).await?, Relaxed);
        Ok(())
    }
}

impl Indexes {
    pub fn slot(&self, corpus: Corpus) -> Arc<Slot> {
        let mut open = self.0.lock();
        let (slot, used) = open.entry(corpus).or_insert_with(|| (Arc::default(), Instant::now()));
        *used = Instant::now();
        slot.clone()
    }

    /// Notes what the slot holds now, and closes those that have been idle longest while there are too many.
    pub fn keep(&self, slot: &Slot, index: &Arc<Index>) {
        *slot.index.lock() = Some(index.clone());
        slot.bytes.store(index.bytes(), Relaxed);
        let mut open = self.0.lock();
        let mut bytes: usize = open.values().map(|(slot, _)| slot.bytes.load(Relaxed)).sum();
        if open.len() <= MOST_OPEN && bytes <= MOST_BYTES {
            return;
        }
        let idle = open.iter().filter(|(_, (slot, _))| Arc::strong_count(slot) == 1);
        let mut idle = Vec::from_iter(idle.map(|(corpus, (slot, used))| (*used, slot.bytes.load(Relaxed), *corpus)));
        idle.sort_unstable_by_key(|(used, ..)| *used);
        for (used, size, corpus) in idle {
            if open.len() > MOST_OPEN || (bytes > MOST_BYTES && used.elapsed() > IN_USE) {
                open.remove(&corpus);
                bytes = bytes.saturating_sub(size);
            }
        }
    }
}

pub fn stored(vector: &Vector) -> String {
    BASE64_STANDARD.encode(vector.to_bytes())
}

impl App {
    fn index_folder(&self, corpus: Corpus) -> PathBuf {
        self.data.join("index").join(format!("{}-{}", corpus.space, corpus.id))
    }

    /// The caller holds `writing`.
    pub(super) async fn remove_index_files(&self, corpus: Corpus) -> Result<()> {
        let folder = self.index_folder(corpus);
        work::prompt(move || drop(std::fs::remove_dir_all(folder))).await
    }

    /// With the vectors of `model`, if one is named.
    pub(super) async fn open_index(&self, corpus: Corpus, model: Option<&str>) -> Result<Arc<Index>> {
        let slot = self.search.indexes.slot(corpus);
        if let Some(index) = slot.index().filter(|index| model.is_none_or(|model| index.has_model(model))) {
            return Ok(index);
        }
        let model = model.map(str::to_owned);
        self.unbroken(move |app| async move {
            let _alone = slot.writing.lock().await;
            let index = app.index_in(corpus, &slot).await?;
            if let Some(model) = model.filter(|model| !index.has_model(model)) {
                app.read_vectors(corpus, index.clone(), model).await?;
                app.search.indexes.keep(&slot, &index);
            }
            Ok(index)
        })
        .await
    }

    /// The caller holds `writing`.
    pub(super) async fn index_in(&self, corpus: Corpus, slot: &Slot) -> Result<Arc<Index>> {
        match slot.index() {
            Some(index) => Ok(index),
            None => self.read_index(corpus, slot).await,
        }
    }

    /// In place of the slot's. The caller holds `writing`.
    pub(super) async fn read_index(&self, corpus: Corpus, slot: &Slot) -> Result<Arc<Index>> {
        let (folder, ids) = (self.index_folder(corpus), self.store.passage_ids(corpus.space, corpus.id).await?);
        let (index, missing) = work::prompt(move || Index::open(folder, ids)).await?;
        let index = Arc::new(index);
        for ids in missing.chunks(READ_AT_ONCE) {
            let rows = self.store.passages_by_id(corpus.space, ids).await?;
            change(&index, rows.into_iter().map(|row| (row.id, row.text)).collect(), Vec::new()).await?;
        }
        self.search.indexes.keep(slot, &index);
        Ok(index)
    }

    async fn read_vectors(&self, corpus: Corpus, index: Arc<Index>, model: String) -> Result<()> {
        let (mut vectors, mut after) = (Vec::new(), Id(0));
        loop {
            let rows = self.store.vectors(corpus.ids(), &model, after, READ_AT_ONCE as u64).await?;
            let last = rows.get(READ_AT_ONCE - 1).map(|(id, _)| *id);
            let read = |(id, text): (Id, Option<String>)| {
                Some((id, Vector::from_bytes(&BASE64_STANDARD.decode(text?).ok()?)?))
            };
            vectors.extend(work::prompt(move || Vec::from_iter(rows.into_iter().filter_map(read))).await?);
            match last {
                Some(last) => after = last,
                None => return work::prompt(move || index.set_model(&model, vectors)).await,
            }
        }
    }
}

/// After a failure the index is of no further use.
pub async fn change(index: &Arc<Index>, added: Vec<(Id, String)>, removed: Vec<Id>) -> Result<()> {
    let (bytes, changed, sealed) = (added.iter().map(|(_, text)| text.len()).sum(), index.clone(), index.clone());
    let change = move || {
        changed.change(&added, removed);
        changed.wants_sealing()
    };
    if work::sized(bytes, change).await? { work::heavy(move || sealed.seal()).await?.map_err(unusable) } else { Ok(()) }
}

pub fn unusable(error: lingshu_knowledge::Error) -> Error {
    Error::internal(format!("the search index cannot be used: {error}"))
}
