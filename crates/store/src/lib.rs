//! All of Lingshu's SQL, written once for SQLite, PostgreSQL and MySQL.
//!
//! Reads are methods of [`Store`], and take the space whose rows they may see. Writes are gathered
//! in [`Changes`] and go through one writer; when `commit` returns, they are on disk.

mod blobs;
mod cache;
mod changes;
mod counts;
mod database;
mod error;
mod feeds;
mod migrations;
mod queries;
mod rows;
mod signing;
#[cfg(feature = "testing")]
pub mod testing;
mod writer;

use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use blobs::{Blobs, Payload};
pub use changes::{Changes, Row};
pub use counts::{Counts, Measure};
pub use database::Access;
pub use error::{Error, Result};
pub use feeds::{Feed, Topic};
use lingshu_core::Id;
pub use queries::ReleaseFilter;
pub use queries::{
    AlertFilter, AuditFilter, AuditPeriod, DocumentFilter, Figures, IncidentFilter, MemoryFilter, Page, Paged,
    RunBrief, RunFilter, TaskFilter, TaskGroup, UsageKey,
};
pub use queries::{ListingFilter, Ranking, Shelf};
pub use rows::*;
use sea_orm::DatabaseConnection;
pub use writer::Health;

/// The space of rows that belong to the whole server, such as settings.
pub const SYSTEM_SPACE: Id = Id(0);

#[derive(Clone)]
pub struct Store {
    reader: DatabaseConnection,
    writer: writer::Writer,
    caches: Arc<cache::Caches>,
    blobs: Blobs,
    epoch: i64,
    signer: Arc<OnceLock<signing::Signer>>,
}

impl Store {
    /// Opens the database at `url`, or else SQLite in `data`, and brings its schema up to date.
    pub async fn open(data: &Path, url: Option<&str>, access: Access) -> Result<Store> {
        let database::Database { reader, link, epoch } = database::Database::open(data, url, access).await?;
        let caches = Arc::<cache::Caches>::default();
        let writer = writer::Writer::start(link, caches.clone());
        Ok(Store { reader, writer, caches, blobs: Blobs::new(data.join("blobs")), epoch, signer: Arc::default() })
    }

    /// All or nothing. While the database is away this waits, so an error means that nothing was written.
    pub async fn commit(&self, mut changes: Changes) -> Result<()> {
        self.sign(&mut changes);
        self.writer.commit(changes).await
    }

    /// The row goes with the next commit, whoever makes it, in place of any with its key that is still waiting.
    pub fn put_soon<R: Row>(&self, row: &R) {
        self.writer.riders.lock().put_latest(row);
    }

    /// Makes that commit, if any rows are waiting for one.
    pub async fn flush(&self) -> Result<()> {
        let is_needless = self.writer.riders.lock().is_empty();
        if is_needless { Ok(()) } else { self.commit(Changes::default()).await }
    }

    pub fn health(&self) -> tokio::sync::watch::Receiver<Health> {
        self.writer.health.clone()
    }

    /// Counts up once a change to a credential, a user, a space or a membership can be read.
    pub fn access_changes(&self) -> &tokio::sync::watch::Sender<u64> {
        &self.caches.access_changes
    }

    /// Counts up each time that a server takes the database over.
    pub fn epoch(&self) -> i64 {
        self.epoch
    }

    /// The file of a SQLite database that is named by `url`.
    pub fn file_of(url: &str) -> Option<std::path::PathBuf> {
        let options = url.starts_with("sqlite:").then(|| url.parse::<sqlx::sqlite::SqliteConnectOptions>())?;
        Some(options.ok()?.get_filename().to_owned())
    }

    pub fn blobs(&self) -> &Blobs {
        &self.blobs
    }

    /// Finishes the writes already sent, and lets go of the database.
    pub async fn close(&self) {
        let _ = self.reader.close_by_ref().await;
        self.writer.close().await;
    }
}
