//! SQLite files. Each call opens its file anew, which is cheap, and judges its path anew.

use std::sync::Arc;

use futures_util::TryStreamExt;
use lingshu_gate::{Call, Failure, Shelf, off_thread};
use lingshu_table::Sink;
use serde_json::Value;
use sqlx::sqlite::{SqliteConnectOptions, SqliteRow};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Executor, Row, SqlSafeStr, SqliteConnection, Statement as _};
use sqlx::{TypeInfo, ValueRef};

use super::databases::{Session, Work};
use super::error::Error;
use super::statement::Statement;
use super::{Dialect, cell};

const STEPS_BETWEEN_CHECKS: i32 = 10_000;

pub async fn run(call: &Call, path: String, work: Work<'_>) -> Result<Value, Failure> {
    let (files, creates) = (call.files(), matches!(&work, Work::Change(statements) if statements[0].creates));
    let file = off_thread(move || {
        if creates {
            // An empty file is an empty database. If none can be made, locating it says what is wrong.
            let _ = files.upload(&path, false).and_then(|(upload, _)| upload.finish());
        }
        files.locate(&path)
    });
    let options = SqliteConnectOptions::new().filename(file.await?).read_only(!work.writes());
    let options = options.pragma("query_only", if work.writes() { "off" } else { "on" });
    let mut session = options.disable_statement_logging().connect().await.map_err(Error::from)?;
    // A statement runs on a thread of its own, and goes on only while this call holds `wanted`.
    let wanted = Arc::new(());
    let watch = Arc::downgrade(&wanted);
    let mut handle = session.lock_handle().await.map_err(Error::from)?;
    handle.set_progress_handler(STEPS_BETWEEN_CHECKS, move || watch.strong_count() > 0);
    drop(handle);
    let output = work.run(&mut session, &call.shelf(), &mut None).await?;
    let _ = session.close().await;
    Ok(output)
}

impl Session for SqliteConnection {
    const DIALECT: Dialect = Dialect::Sqlite;

    async fn query(&mut self, statement: &Statement<'_>, shelf: &Shelf, _: &mut Option<i64>) -> Result<Sink, Error> {
        read(self, statement, shelf).await
    }

    async fn begin_writing(&mut self, _: &mut Option<i64>) -> Result<(), Error> {
        Ok(self.execute("BEGIN IMMEDIATE").await.map(drop)?)
    }

    async fn change(&mut self, statement: &Statement<'_>) -> Result<u64, Error> {
        let count = statement.query().execute(self).await?.rows_affected();
        // For any other statement SQLite repeats the count of the one before.
        Ok(if statement.is_plain { count } else { 0 })
    }

    async fn commit(&mut self) -> Result<(), Error> {
        Ok(self.execute("COMMIT").await.map(drop)?)
    }
}

async fn read(session: &mut SqliteConnection, statement: &Statement<'_>, shelf: &Shelf) -> Result<Sink, Error> {
    let mut rows = None;
    let mut found = statement.query().fetch(&mut *session);
    while let Some(row) = found.try_next().await? {
        let rows = rows.get_or_insert_with(|| cell::table(shelf, row.columns()));
        let cells = (0..row.len()).map(|index| value(&row, index)).collect::<Result<Vec<_>, _>>()?;
        rows.push_async(cells).await?;
        tokio::task::coop::consume_budget().await;
    }
    drop(found);
    match rows {
        Some(rows) => Ok(rows),
        None => {
            let sql = AssertSqlSafe(statement.text(|_| "? ".into())).into_sql_str();
            Ok(cell::table(shelf, session.prepare(sql).await?.columns()))
        }
    }
}

/// By what is stored, since a column's declared type binds nothing.
fn value(row: &SqliteRow, index: usize) -> sqlx::Result<Value> {
    let raw = row.try_get_raw(index)?;
    let stored = if raw.is_null() { None } else { Some(raw.type_info().into_owned()) };
    Ok(match stored.as_ref().map(TypeInfo::name) {
        None => Value::Null,
        Some("INTEGER") => cell::whole(row.try_get_unchecked::<i64, _>(index)?),
        Some("REAL") => cell::float(row.try_get_unchecked(index)?),
        Some("BLOB") => cell::binary(row.try_get_unchecked(index)?),
        Some(_) => cell::text(row.try_get_unchecked(index)?),
    })
}
