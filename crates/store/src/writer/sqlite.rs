//! Writing to SQLite in place. The asynchronous driver that reads use would cost two thread
//! switches for each statement, which is more than the statement itself.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, Params, params_from_iter};
use sea_orm::{DbBackend, Value};

use super::{edits, inserts};
use crate::Result;
use crate::changes::{Changes, Shape};

pub(crate) struct Sqlite {
    connection: Connection,
    sql: HashMap<Shape, String>,
    /// It lasts as long as the process, so no write needs to check the epoch.
    _lock: File,
}

impl Sqlite {
    pub fn open(path: &Path, lock: File) -> Result<Sqlite> {
        let connection = Connection::open(path)?;
        connection.execute_batch(
            "pragma synchronous = full; pragma fullfsync = on; pragma temp_store = memory;
             pragma wal_autocheckpoint = 4000; pragma journal_size_limit = 67108864",
        )?;
        connection.set_prepared_statement_cache_capacity(64);
        Ok(Sqlite { connection, sql: HashMap::new(), _lock: lock })
    }

    pub fn write(&mut self, batch: &[Changes]) -> Result<()> {
        let outcome = self.transact(batch);
        if !self.connection.is_autocommit() {
            self.run("rollback", [])?;
        }
        outcome
    }

    fn transact(&mut self, batch: &[Changes]) -> Result<()> {
        self.run("begin immediate", [])?;
        for edit in edits(batch) {
            let statement = edit.statement(DbBackend::Sqlite);
            edit.check(self.run(&statement.sql, bound(statement.values.as_ref().map_or(&[], |values| &values.0)))?)?;
        }
        for rows in inserts(batch).chunk_by(|a, b| a.shape == b.shape) {
            let sql = self.sql.entry(rows[0].shape).or_insert_with(|| rows[0].sql(DbBackend::Sqlite, 1));
            let mut statement = self.connection.prepare_cached(sql)?;
            rows.iter().try_for_each(|row| statement.execute(bound(&row.values)).map(drop))?;
        }
        self.run("commit", []).map(drop)
    }

    fn run(&self, sql: &str, values: impl Params) -> Result<u64> {
        Ok(self.connection.prepare_cached(sql)?.execute(values)? as u64)
    }
}

fn bound(values: &[Value]) -> impl Params {
    params_from_iter(values.iter().map(|value| {
        ToSqlOutput::Borrowed(match value {
            Value::Bool(flag) => flag.map_or(ValueRef::Null, |flag| ValueRef::Integer(flag.into())),
            Value::Int(number) => number.map_or(ValueRef::Null, |number| ValueRef::Integer(number.into())),
            Value::BigInt(number) => number.map_or(ValueRef::Null, ValueRef::Integer),
            Value::String(text) => text.as_deref().into(),
            other => unreachable!("no column holds a value such as {other:?}"),
        })
    }))
}

#[cfg(test)]
mod tests {
    use crate::database::{Access, Database};
    use crate::writer::Link;

    #[tokio::test]
    async fn the_writer_uses_the_log_and_syncs_every_commit() {
        let folder = tempfile::tempdir().unwrap();
        let Link::Sqlite(writer) = Database::open(folder.path(), None, Access::Server).await.unwrap().link else {
            panic!("SQLite is the default");
        };
        let mode: String = writer.connection.query_row("pragma journal_mode", [], |row| row.get(0)).unwrap();
        let level: i64 = writer.connection.query_row("pragma synchronous", [], |row| row.get(0)).unwrap();
        assert_eq!((mode.as_str(), level), ("wal", 2), "2 is FULL");
    }
}
