//! Changing a corpus. Much goes in many small commits, new passages before the deletion of old ones.

use std::collections::{BTreeMap, HashMap};

use lingshu_core::Id;
use lingshu_store::{Changes, PassageRow};

use super::indexes::{Slot, change};
use super::{Corpus, work};
use crate::{App, Result};

const ROWS_PER_COMMIT: usize = 100;

impl App {
    /// In place of the source's passages. They are found by keyword on return, and their vectors follow.
    pub async fn index(&self, corpus: Corpus, source: Id, passages: Vec<String>) -> Result<()> {
        self.index_all(corpus, vec![(source, passages)]).await
    }

    pub async fn unindex(&self, corpus: Corpus, sources: &[Id]) -> Result<()> {
        self.index_all(corpus, sources.iter().map(|source| (*source, Vec::new())).collect()).await
    }

    /// A passage that stays as and where it was keeps its vector.
    pub async fn index_all(&self, corpus: Corpus, sources: Vec<(Id, Vec<String>)>) -> Result<()> {
        if sources.is_empty() {
            return Ok(());
        }
        self.unbroken(move |app| async move {
            let slot = app.search.indexes.slot(corpus);
            let _alone = slot.replacing.lock().await;
            let (added, removed) = app.differences(corpus, sources).await?;
            let (mut added, mut removed) = (added.into_iter(), removed.chunks(ROWS_PER_COMMIT));
            loop {
                let rows = Vec::from_iter(added.by_ref().take(ROWS_PER_COMMIT));
                let gone = if added.len() == 0 { removed.next() } else { None };
                if rows.is_empty() && gone.is_none() {
                    return Ok(());
                }
                app.commit_passages(corpus, &slot, rows, gone.unwrap_or_default()).await?;
            }
        })
        .await
    }

    pub async fn drop_corpus(&self, corpus: Corpus) -> Result<()> {
        self.unbroken(move |app| async move {
            let slot = app.search.indexes.slot(corpus);
            let _alone = (slot.replacing.lock().await, slot.writing.lock().await);
            slot.close();
            app.remove_index_files(corpus).await?;
            app.edit_passages(corpus, |changes, ids| _ = changes.delete_passages(ids)).await
        })
        .await
    }

    /// Makes the index anew from the passages, and has them embedded again. The old one is searched meanwhile.
    pub async fn rebuild(&self, corpus: Corpus) -> Result<()> {
        self.unbroken(move |app| async move {
            let slot = app.search.indexes.slot(corpus);
            let _replacing = slot.replacing.lock().await;
            app.drop_vectors(corpus).await?;
            app.embed_soon(corpus).await?;
            let _writing = slot.writing.lock().await;
            app.remove_index_files(corpus).await?;
            app.read_index(corpus, &slot).await.map(drop).inspect_err(|_| slot.close())
        })
        .await
    }

    /// From its rows, and with them those of the space's queries.
    pub(super) async fn drop_vectors(&self, corpus: Corpus) -> Result<()> {
        self.edit_passages(corpus, |changes, ids| _ = changes.set_vector(ids, "", None)).await?;
        self.search.queries.retain(|(space, ..), _| *space != corpus.space);
        Ok(())
    }

    async fn edit_passages(&self, corpus: Corpus, edit: fn(&mut Changes, &[Id])) -> Result<()> {
        for ids in self.store.passage_ids(corpus.space, corpus.id).await?.chunks(ROWS_PER_COMMIT) {
            let mut changes = Changes::default();
            edit(&mut changes, ids);
            self.store.commit(changes).await?;
        }
        self.expire_recalls(corpus.space);
        Ok(())
    }

    /// The rows to add, and those to delete.
    async fn differences(&self, corpus: Corpus, sources: Vec<(Id, Vec<String>)>) -> Result<(Vec<PassageRow>, Vec<Id>)> {
        let sources = BTreeMap::from_iter(sources);
        let stored = self.store.passages_of(corpus.space, corpus.id, &Vec::from_iter(sources.keys().copied())).await?;
        let bytes = sources.values().flatten().map(String::len).sum::<usize>() + 100 * stored.len();
        let compare = move || {
            let (mut added, mut removed, mut old) = (Vec::new(), Vec::new(), HashMap::new());
            for (id, source, position, text) in stored {
                removed.extend(old.insert((source, position, text), id));
            }
            for (source_id, passages) in sources {
                for (position, text) in (0..).zip(passages.into_iter().filter(|text| !text.trim().is_empty())) {
                    let passage = (source_id, position, text);
                    if old.remove(&passage).is_none() {
                        let (id, [space_id, corpus_id], text) = (Id::generate(), corpus.ids(), passage.2);
                        let (model, vector) = (String::new(), None);
                        added.push(PassageRow { id, space_id, corpus_id, source_id, position, model, text, vector });
                    }
                }
            }
            removed.extend(old.into_values());
            removed.sort_unstable();
            (added, removed)
        };
        work::sized(bytes, compare).await
    }

    async fn commit_passages(&self, corpus: Corpus, slot: &Slot, added: Vec<PassageRow>, removed: &[Id]) -> Result<()> {
        let _alone = slot.writing.lock().await;
        let (index, mut changes) = (self.index_in(corpus, slot).await?, Changes::default());
        for row in &added {
            changes.insert(row);
        }
        if !removed.is_empty() {
            changes.delete_passages(removed);
        }
        self.store.commit(changes).await?;
        match change(&index, added.into_iter().map(|row| (row.id, row.text)).collect(), removed.to_vec()).await {
            Ok(()) => self.search.indexes.keep(slot, &index),
            Err(error) => {
                tracing::warn!("an index will be rebuilt: {error}");
                slot.close();
            }
        }
        self.expire_recalls(corpus.space);
        self.embed_soon(corpus).await
    }
}
