//! Group commit. One task commits whatever arrived during its previous commit, with no fixed delay.
//!
//! It settles every doubt itself: it waits out an unavailable database, and after a commit whose
//! answer was lost it reads whether that commit happened. So callers hear only "on disk" or "not written".

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::Id;
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QuerySelect, Statement,
    TransactionTrait, Value,
};
use tokio::sync::{mpsc, oneshot, watch};

use crate::cache::Caches;
use crate::changes::{Changes, Insert, Shape};
use crate::database::Database;
use crate::{Error, Result, node};

const BACKLOG: usize = 4096;
const MOST_PER_BATCH: usize = 512;
/// Bounds the number of distinct statements, so that all of them stay prepared.
const MOST_ROWS: usize = 32;
/// Keeps a statement well inside MySQL's packet limit.
const MOST_BYTES: usize = 4 << 20;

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
}

impl Writer {
    pub fn start(database: Database, caches: Arc<Caches>) -> Writer {
        let (requests, inbox) = mpsc::channel(BACKLOG);
        let (report, health) = watch::channel(Health::Well);
        tokio::spawn(Service { database, caches, health: report, sql: HashMap::new() }.run(inbox));
        Writer { requests, health }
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
    database: Database,
    caches: Arc<Caches>,
    health: watch::Sender<Health>,
    sql: HashMap<(Shape, usize), String>,
}

impl Service {
    async fn run(mut self, mut inbox: mpsc::Receiver<Request>) {
        let (mut requests, mut closers) = (Vec::new(), Vec::new());
        while closers.is_empty() && inbox.recv_many(&mut requests, MOST_PER_BATCH).await > 0 {
            let (mut batch, mut replies) = (Vec::new(), Vec::new());
            for Request { changes, reply } in requests.drain(..) {
                if changes.is_some() { &mut replies } else { &mut closers }.push(reply);
                batch.extend(changes);
            }
            let outcome = self.write(&batch).await;
            for (changes, reply) in batch.chunks(1).zip(replies) {
                // One bad change fails alone.
                let alone =
                    if outcome.is_err() && batch.len() > 1 { self.write(changes).await } else { outcome.clone() };
                let _ = reply.send(alone);
            }
        }
        let _ = self.database.reader.close_by_ref().await;
        let _ = self.database.writer.close_by_ref().await;
        drop(self);
        drop(closers);
    }

    async fn write(&mut self, batch: &[Changes]) -> Result<()> {
        let marker = Id::generate().0;
        let (mut pause, mut is_retry) = (Duration::from_millis(20), false);
        let outcome = loop {
            match self.attempt(batch, marker, is_retry).await {
                Err(Error::Unavailable(cause)) => {
                    tracing::warn!("writes are waiting for the database: {cause}");
                    self.health.send_replace(Health::Stalled(cause));
                    tokio::time::sleep(pause).await;
                    (pause, is_retry) = ((pause * 2).min(Duration::from_secs(2)), true);
                }
                outcome => break outcome,
            }
        };
        if outcome == Err(Error::Closed) {
            self.health.send_replace(Health::Deposed);
        } else if is_retry {
            self.health.send_replace(Health::Well);
        }
        for changes in batch {
            changes.edits.iter().for_each(|edit| self.caches.forget(edit.table));
        }
        outcome
    }

    async fn attempt(&mut self, batch: &[Changes], marker: i64, is_retry: bool) -> Result<()> {
        let transaction = self.database.writer.begin().await?;
        let backend = transaction.get_database_backend();
        if self.database.is_fenced && self.fence(&transaction, marker, is_retry).await? == Fence::AlreadyCommitted {
            return Ok(());
        }
        for edit in batch.iter().flat_map(|changes| &changes.edits) {
            if transaction.execute_raw(edit.statement(backend)).await?.rows_affected() == 0 && edit.must_match {
                return Err(Error::Conflict);
            }
        }
        let mut inserts: Vec<&Insert> = batch.iter().flat_map(|changes| &changes.inserts).collect();
        inserts.sort_by_key(|insert| insert.shape);
        let mut rest = inserts.as_slice();
        while let Some(first) = rest.first() {
            let rows = rest.split_off(..rows_in_next_statement(rest)).unwrap_or_default();
            let sql = self.sql.entry((first.shape, rows.len())).or_insert_with(|| first.sql(backend, rows.len()));
            let values = rows.iter().flat_map(|insert| insert.values.iter().cloned());
            transaction.execute_raw(Statement::from_sql_and_values(backend, sql.as_str(), values)).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Checks the epoch and marks the batch, in one statement. Its row lock also holds off a
    /// takeover until this transaction has ended.
    async fn fence(&self, transaction: &DatabaseTransaction, marker: i64, is_retry: bool) -> Result<Fence> {
        if is_retry
            && node::Entity::find().lock_exclusive().one(transaction).await?.is_some_and(|row| row.batch == marker)
        {
            return Ok(Fence::AlreadyCommitted);
        }
        let mark = node::Entity::update_many().col_expr(node::Column::Batch, marker.into());
        match mark.filter(node::Column::Epoch.eq(self.database.epoch)).exec(transaction).await?.rows_affected {
            0 => Err(Error::Closed),
            _ => Ok(Fence::Open),
        }
    }
}

#[derive(PartialEq)]
enum Fence {
    Open,
    AlreadyCommitted,
}

fn rows_in_next_statement(inserts: &[&Insert]) -> usize {
    let text_bytes = |value: &Value| if let Value::String(Some(text)) = value { text.len() } else { 0 };
    let mut bytes = 0;
    let fits = |insert: &&&Insert| {
        bytes += insert.values.iter().map(text_bytes).sum::<usize>();
        insert.shape == inserts[0].shape && bytes <= MOST_BYTES
    };
    inserts.iter().take(MOST_ROWS).take_while(fits).count().max(1)
}
