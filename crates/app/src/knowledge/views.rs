//! What the API shows. Vectors follow a document's passages and may be made anew at any time, so whether it is
//! `embedding` is asked of search each time.

use lingshu_core::{DocumentFormat, DocumentStatus, Id, Time};
use lingshu_store::{CollectionRow, DocumentRow, PassageRow};
use serde::Serialize;
use utoipa::ToSchema;

use super::corpus;
use crate::{App, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct Collection {
    pub id: Id,
    pub name: String,
    pub description: String,
    pub documents: i64,
    /// How many of those are yet to be read or indexed.
    pub pending: i64,
    pub failed: i64,
    pub passages: i64,
    /// How many of those have a vector; null if no embedding model is set.
    pub embedded: Option<i64>,
    /// Why the embedding model is not serving, if it is not.
    pub keyword_only: Option<String>,
    pub created_at: Time,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Document {
    pub id: Id,
    pub name: String,
    pub format: DocumentFormat,
    /// With an embedding model that works, `ready` comes after all its vectors.
    pub status: DocumentStatus,
    /// Why it failed.
    pub error: Option<String>,
    /// What of it could not be read.
    pub warnings: Vec<String>,
    pub bytes: i64,
    pub characters: i64,
    pub passages: i64,
    /// How many of those have a vector; null if no embedding model is set.
    pub embedded: Option<i64>,
    /// Why it is ready without all its vectors. They follow when the embedding model is back.
    pub keyword_only: Option<String>,
    pub created_at: Time,
}

impl Document {
    pub(super) fn stored(row: DocumentRow) -> Document {
        let DocumentRow { id, name, format, status, error, warnings, bytes, characters, passages, created_at, .. } =
            row;
        let warnings = warnings.unwrap_or_default().lines().map(str::to_owned).collect();
        let (embedded, keyword_only) = (None, None);
        Document {
            id,
            name,
            format,
            status,
            error,
            warnings,
            bytes,
            characters,
            passages,
            embedded,
            keyword_only,
            created_at,
        }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Passage {
    /// In its document, from 0. As a `cursor`, it gives the passages after this one.
    pub position: u32,
    pub text: String,
}

impl From<PassageRow> for Passage {
    fn from(row: PassageRow) -> Passage {
        Passage { position: row.position as u32, text: row.text }
    }
}

impl App {
    pub(super) async fn show_collection(&self, row: &CollectionRow) -> Result<Collection> {
        let counts = self.store.document_counts(row).await?;
        let vectors = self.embedded(corpus(row), &[]).await?;
        let count = |wanted: &[DocumentStatus]| -> i64 {
            counts.iter().filter(|(status, ..)| wanted.contains(status)).map(|(_, count, _)| count).sum()
        };
        let passages: i64 = counts.iter().map(|(.., passages)| passages).sum();
        Ok(Collection {
            id: row.id,
            name: row.name.clone(),
            description: row.description.clone(),
            documents: counts.iter().map(|(_, count, _)| count).sum(),
            pending: count(&[DocumentStatus::Queued, DocumentStatus::Indexing]),
            failed: count(&[DocumentStatus::Failed]),
            passages,
            embedded: vectors.is_wanted.then_some(vectors.total.min(passages)),
            keyword_only: vectors.outage,
            created_at: row.created_at,
        })
    }

    pub(super) async fn show_documents(&self, of: &CollectionRow, rows: Vec<DocumentRow>) -> Result<Vec<Document>> {
        let vectors = self.embedded(corpus(of), &Vec::from_iter(rows.iter().map(|row| row.id))).await?;
        let being_read = *self.knowledge.workers.of(of.space_id).being_read.lock();
        let show = |row| {
            let mut shown = Document::stored(row);
            shown.embedded =
                vectors.is_wanted.then(|| vectors.sources.get(&shown.id).map_or(0, |count| i64::from(*count)));
            let lacks_vectors = shown.embedded.is_some_and(|embedded| embedded < shown.passages);
            match (shown.status, &vectors.outage) {
                (DocumentStatus::Queued, _) if being_read == Some(shown.id) => shown.status = DocumentStatus::Reading,
                (DocumentStatus::Ready, None) if lacks_vectors => shown.status = DocumentStatus::Embedding,
                (DocumentStatus::Ready, Some(why)) if lacks_vectors => shown.keyword_only = Some(why.clone()),
                _ => {}
            }
            shown
        };
        Ok(rows.into_iter().map(show).collect())
    }
}
