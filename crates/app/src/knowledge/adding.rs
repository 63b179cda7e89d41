//! Taking a document in. It is on disk when this returns, and the rest is done in the background.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use lingshu_core::{DocumentFormat, DocumentStatus, Id};
use lingshu_gate::{LIGHT_WORK, off_thread_unless};
use lingshu_skills::{format_of_file, format_of_text, plain_text};
use lingshu_store::{DocumentPartRow, DocumentRow};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::Document;
use crate::{Actor, App, Error, Kind, Result};

pub const MOST_DOCUMENT_BYTES: usize = 64 << 20;
/// In bytes. Text up to this size goes into the commit that adds it.
pub(super) const LARGEST_PART: usize = 512 << 10;
const LONGEST_NAME: usize = 255;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewDocument {
    /// The text is read as HTML or as a table if this ends in `.html`, `.csv` or `.tsv`.
    pub name: String,
    pub text: String,
    /// Once it is indexed, delete the older documents of this name. Otherwise they stay beside it.
    #[serde(default)]
    pub replace: bool,
}

pub struct Incoming {
    name: String,
    replace: bool,
    format: DocumentFormat,
    bytes: Vec<u8>,
}

impl Incoming {
    pub fn file(name: String, bytes: Vec<u8>) -> Incoming {
        Incoming { format: format_of_file(&name, &bytes), name, bytes, replace: false }
    }

    /// Its own name has already told how it is read.
    pub fn called(self, name: Option<String>, replace: bool) -> Incoming {
        Incoming { name: name.unwrap_or(self.name), replace, ..self }
    }
}

impl From<NewDocument> for Incoming {
    fn from(NewDocument { name, text, replace }: NewDocument) -> Incoming {
        Incoming { format: format_of_text(&name, text.as_bytes()), name, bytes: text.into_bytes(), replace }
    }
}

pub fn document_too_large() -> Error {
    Error::new(Kind::TooLarge, "too_large", format!("a document is at most {} MiB", MOST_DOCUMENT_BYTES >> 20))
}

pub(super) fn document_name(name: &str) -> Result<String> {
    let name = name.trim();
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
        let remedy = format!("Use 1 to {LONGEST_NAME} characters on one line.");
        return Err(Error::bad_field("name", "bad_name", "that cannot be a name", remedy));
    }
    Ok(name.to_owned())
}

pub(super) fn part_of(document: &DocumentRow, text: String) -> DocumentPartRow {
    let DocumentRow { id: document_id, collection_id, space_id, .. } = *document;
    DocumentPartRow { id: Id::generate(), document_id, collection_id, space_id, text }
}

impl App {
    /// For refusing an upload before it is received.
    pub fn require_collection(&self, actor: &Actor, id: Id) -> Result<()> {
        self.knowledge.collection(actor.space, id).map(drop)
    }

    /// The same content under the same name gives the document that is there, so this is safe to repeat.
    pub async fn add_document(&self, actor: &Actor, collection: Id, incoming: Incoming) -> Result<Document> {
        let Incoming { name, replace, format, bytes } = incoming;
        let name = document_name(&name)?;
        if bytes.len() > MOST_DOCUMENT_BYTES {
            return Err(document_too_large());
        }
        let prepared = off_thread_unless(bytes.len() <= LIGHT_WORK, move || {
            let is_small_text = format == DocumentFormat::Text && bytes.len() <= LARGEST_PART;
            let text = is_small_text.then(|| plain_text(&bytes).ok()).flatten();
            Ok((hex::encode(Sha256::digest(&bytes)), text, bytes))
        });
        let (digest, text, bytes) = prepared.await.map_err(|failure| Error::internal(failure.message))?;

        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((collection, &name));
        let alone = self.knowledge.name_locks.of(Id(key as i64)).await;
        let admitted = self.knowledge.admission.read().await;
        let collection = self.knowledge.collection(actor.space, collection)?;
        let namesakes = self.store.documents_named(&collection, &name).await?;
        let is_same = |row: &&DocumentRow| row.digest == digest && row.format == format;
        if let Some(same) = namesakes.iter().find(is_same).filter(|_| !replace || namesakes.len() == 1) {
            drop((alone, admitted));
            return match same.status {
                DocumentStatus::Failed => self.retry_document(actor, collection.id, same.id).await,
                _ => self.knowledge_document(actor, collection.id, same.id).await,
            };
        }

        let row = DocumentRow {
            id: Id::generate(),
            collection_id: collection.id,
            space_id: collection.space_id,
            name,
            format,
            digest,
            bytes: bytes.len() as i64,
            status: if text.is_some() { DocumentStatus::Indexing } else { DocumentStatus::Queued },
            replaces: replace,
            characters: text.as_ref().map_or(0, |text| text.chars().count() as i64),
            passages: 0,
            error: None,
            warnings: None,
            created_at: self.engine.now(),
        };
        let mut changes = self.audited(actor, "document.add", row.id, &row.name);
        changes.insert(&row);
        let workers = self.knowledge.workers.of(row.space_id);
        let worker = match text {
            Some(text) => {
                changes.insert(&part_of(&row, text));
                &workers.to_index
            }
            None => {
                self.store.blobs().keep(collection.id, row.id, bytes).await?;
                &workers.to_read
            }
        };
        self.store.commit(changes).await?;
        worker.notify_one();
        Ok(Document::stored(row))
    }
}
