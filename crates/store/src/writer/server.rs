//! Writing to PostgreSQL or MySQL, where round trips are dear and an answer can be lost.

use std::collections::HashMap;

use lingshu_core::Id;
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseConnection, EntityTrait, QueryFilter, QuerySelect, Statement,
    TransactionTrait, Value,
};

use super::{edits, inserts};
use crate::changes::{Changes, Insert, Shape};
use crate::database::try_lock;
use crate::{Error, Result, node};

/// Bounds the number of distinct statements, so that all of them stay prepared.
const MOST_ROWS: usize = 32;
/// Keeps a statement well inside MySQL's packet limit.
const MOST_BYTES: usize = 4 << 20;

pub(crate) struct Server {
    connection: DatabaseConnection,
    /// The lock is lost with its connection, so each batch checks this. A tool has none.
    epoch: Option<i64>,
    marker: i64,
    sql: HashMap<(Shape, usize), String>,
}

impl Server {
    pub fn new(connection: DatabaseConnection, epoch: Option<i64>) -> Server {
        Server { connection, epoch, marker: 0, sql: HashMap::new() }
    }

    pub async fn close(&self) {
        let _ = self.connection.close_by_ref().await;
    }

    pub async fn write(&mut self, batch: &[Changes], is_retry: bool) -> Result<()> {
        if !is_retry {
            // Before anything can fail, or a retry would take the last batch's marker for this one's.
            self.marker = Id::generate().0;
        } else if self.epoch.is_some() {
            // The lock may have gone with the connection. If another server has it, the epoch will show that.
            try_lock(&self.connection, None).await?;
        }
        let transaction = self.connection.begin().await?;
        let backend = transaction.get_database_backend();
        if let Some(epoch) = self.epoch {
            let last_batch = node::Entity::find().lock_exclusive();
            if is_retry && last_batch.one(&transaction).await?.is_some_and(|row| row.batch == self.marker) {
                // The last attempt was committed, and only its answer was lost.
                return Ok(());
            }
            // The row's lock also holds off a takeover until this transaction has ended.
            let mark = node::Entity::update_many().col_expr(node::Column::Batch, self.marker.into());
            if mark.filter(node::Column::Epoch.eq(epoch)).exec(&transaction).await?.rows_affected == 0 {
                return Err(Error::Closed);
            }
        }
        for edit in edits(batch) {
            edit.check(transaction.execute_raw(edit.statement(backend)).await?.rows_affected())?;
        }
        let inserts = inserts(batch);
        let mut rest = inserts.as_slice();
        while let Some(first) = rest.first() {
            let rows = rest.split_off(..rows_in_next_statement(rest)).unwrap_or_default();
            let sql = self.sql.entry((first.shape, rows.len())).or_insert_with(|| first.sql(backend, rows.len()));
            let values = rows.iter().flat_map(|insert| insert.values.iter().cloned());
            transaction.execute_raw(Statement::from_sql_and_values(backend, sql.as_str(), values)).await?;
        }
        Ok(transaction.commit().await?)
    }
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
