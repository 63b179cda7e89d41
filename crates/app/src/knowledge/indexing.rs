//! Reading a file, and indexing a batch of texts.

use std::collections::HashMap;
use std::time::Duration;

use lingshu_core::{DocumentFormat, DocumentStatus, Id, Role, excerpt};
use lingshu_gate::Call;
use lingshu_skills::{Extracted, extract};
use lingshu_store::{Changes, CollectionRow, DocumentRow};
use lingshu_table::formats::BETWEEN_CELLS;

use super::adding::{LARGEST_PART, part_of};
use super::corpus;
use crate::search::SearchSettings;
use crate::{App, Error, Kind, Result};

const READING_LIMIT: Duration = Duration::from_secs(120);
/// In characters. A longer document is a batch alone.
const LARGEST_BATCH: i64 = 1_000_000;
const MOST_PASSAGES: i64 = 1_000_000;

impl App {
    pub(super) async fn read_document(&self, due: &DocumentRow) -> Result<()> {
        self.keep_text(due, self.text_of(due).await).await
    }

    async fn text_of(&self, row: &DocumentRow) -> std::result::Result<Extracted, String> {
        let file = self.store.blobs().bytes(row.collection_id, row.id).await;
        let file = file.map_err(|_| "its file is no longer in the data folder. Delete it and add it again")?;
        let call = Call::new(self.engine.grants_in(row.space_id, Role::Member), row.id, 0, Box::new(|_, _| {}));
        match tokio::time::timeout(READING_LIMIT, extract(row.name.clone(), row.format, file, &call)).await {
            Ok(read) => read.map_err(|failure| failure.message),
            Err(_) => Err(format!("reading it took more than {} seconds. Split it", READING_LIMIT.as_secs())),
        }
    }

    /// A file that could not be read stays, for another try.
    async fn keep_text(&self, due: &DocumentRow, read: std::result::Result<Extracted, String>) -> Result<()> {
        let (collection, _alone) = self.hold_collection(due.space_id, due.collection_id).await?;
        let mut row = self.document_row(&collection, due.id).await?;
        let read = match read {
            Ok(read) => read,
            Err(why) => return self.fail_document(row, why).await,
        };
        // An attempt that was cut short may have left some parts.
        let (mut changes, mut rest) = (Changes::default(), read.text.as_str());
        changes.delete_texts(&collection, Some(&[row.id]));
        loop {
            let part;
            (part, rest) = rest.split_at(rest.floor_char_boundary(LARGEST_PART));
            row.characters += part.chars().count() as i64;
            changes.insert(&part_of(&row, part.to_owned()));
            if rest.is_empty() {
                break;
            }
            self.store.commit(std::mem::take(&mut changes)).await?;
        }
        row.warnings = Some(read.warnings().join("\n")).filter(|warnings| !warnings.is_empty());
        row.status = DocumentStatus::Indexing;
        changes.update(&row);
        self.store.commit(changes).await?;
        self.knowledge.workers.of(row.space_id).to_index.notify_one();
        Ok(self.store.blobs().discard(collection.id, &[row.id]).await?)
    }

    async fn fail_document(&self, row: DocumentRow, why: String) -> Result<()> {
        let mut changes = Changes::default();
        changes.update(&DocumentRow { status: DocumentStatus::Failed, passages: 0, error: Some(why), ..row });
        Ok(self.store.commit(changes).await?)
    }

    pub(super) async fn index_documents(&self, due: &[DocumentRow]) -> Result<()> {
        let (collection, _alone) = self.hold_collection(due[0].space_id, due[0].collection_id).await?;
        let mut size = 0;
        let fitting = due.iter().take_while(|row| {
            size += row.characters;
            size <= LARGEST_BATCH || row.id == due[0].id
        });
        let ids = Vec::from_iter(fitting.map(|row| row.id));
        let mut rows = self.document_rows(&collection, &ids).await?;
        rows.reverse();
        let is_passing = |error: &Error| error.kind == Kind::Unavailable;
        match self.index_batch(&collection, rows).await {
            Err(error) if !is_passing(&error) => {}
            done => return done,
        }
        // One that cannot be indexed fails alone.
        for id in ids {
            let Some(row) = self.document_rows(&collection, &[id]).await?.pop() else { continue };
            match self.index_batch(&collection, vec![row.clone()]).await {
                Err(error) if !is_passing(&error) => {
                    self.unindex(corpus(&collection), &[id]).await?;
                    self.fail_document(row, error.detail).await?;
                }
                done => done?,
            }
        }
        Ok(())
    }

    async fn index_batch(&self, collection: &CollectionRow, mut rows: Vec<DocumentRow>) -> Result<()> {
        let (ids, mut texts) = (Vec::from_iter(rows.iter().map(|row| row.id)), HashMap::<Id, String>::new());
        for part in self.store.document_parts(collection, &ids).await? {
            texts.entry(part.document_id).or_default().push_str(&part.text);
        }
        let mut total: i64 = self.store.document_counts(collection).await?.iter().map(|(.., passages)| passages).sum();
        let (mut sources, mut replaced, mut changes) = (Vec::new(), Vec::new(), Changes::default());
        for row in &mut rows {
            let passages = self.passages_of(row, texts.remove(&row.id).unwrap_or_default()).await?;
            total += passages.len() as i64 - row.passages;
            if total > MOST_PASSAGES {
                let message = format!("a collection holds at most {MOST_PASSAGES} passages. Add it to another");
                return Err(Error::conflict("too_many", message));
            }
            (row.status, row.passages) = (DocumentStatus::Ready, passages.len() as i64);
            sources.push((row.id, passages));
            if std::mem::take(&mut row.replaces) {
                let namesakes = self.store.documents_named(collection, &row.name).await?;
                replaced.extend(namesakes.iter().map(|other| other.id).filter(|other| *other < row.id));
            }
        }
        self.index_all(corpus(collection), sources).await?;
        for row in rows.iter().filter(|row| !replaced.contains(&row.id)) {
            changes.put(row);
        }
        match replaced.is_empty() {
            true => Ok(self.store.commit(changes).await?),
            false => self.remove_documents(collection, Some(&replaced), changes).await,
        }
    }

    /// A table's are whole rows with no overlap, since a part of one row beside the next would mislead.
    async fn passages_of(&self, row: &DocumentRow, text: String) -> Result<Vec<String>> {
        if row.format != DocumentFormat::Table {
            return self.cut(row.space_id, text).await;
        }
        let size = self.engine.section::<SearchSettings>(row.space_id).await?.chunk_size as usize;
        let groups =
            tokio::task::spawn_blocking(move || packed(text.lines(), "\n", size)).await.map_err(Error::internal)?;
        let mut passages = Vec::new();
        for (length, group) in groups {
            if length <= size {
                passages.push(group);
                continue;
            }
            passages.extend(self.pieces_of_row(row.space_id, &group, size).await?);
        }
        Ok(passages)
    }

    /// Each begins with the row's first cell, which says which row it is, and each value still follows its name.
    async fn pieces_of_row(&self, space: Id, row: &str, size: usize) -> Result<Vec<String>> {
        let (first, mut pieces) = (row.split(BETWEEN_CELLS).next().unwrap_or_default(), Vec::new());
        let is_key = excerpt(first) == first;
        for (length, cells) in packed(row.split(BETWEEN_CELLS).skip(is_key.into()), BETWEEN_CELLS, size) {
            if length <= size {
                pieces.push(cells);
                continue;
            }
            let (name, value) =
                cells.split_once(": ").filter(|(name, _)| excerpt(name) == *name).unwrap_or(("", &cells));
            let parts = self.cut(space, value.to_owned()).await?.into_iter();
            pieces.extend(parts.map(|part| if name.is_empty() { part } else { format!("{name}: {part}") }));
        }
        Ok(match is_key {
            true if pieces.is_empty() => vec![row.to_owned()],
            true => pieces.into_iter().map(|piece| [first, &piece].join(BETWEEN_CELLS)).collect(),
            false => pieces,
        })
    }
}

/// As many items to each as fit in `size` characters, or one that does not. Each comes after its length.
fn packed<'a>(items: impl Iterator<Item = &'a str>, between: &str, size: usize) -> Vec<(usize, String)> {
    let mut groups: Vec<(usize, String)> = Vec::new();
    for item in items {
        let length = item.chars().count();
        match groups.last_mut() {
            Some((filled, group)) if *filled + between.len() + length <= size => {
                *filled += between.len() + length;
                group.extend([between, item]);
            }
            _ => groups.push((length, item.to_owned())),
        }
    }
    groups
}
