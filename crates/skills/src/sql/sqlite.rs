//! SQLite files. Each query opens its file anew, which is cheap, and judges its path anew.

use std::sync::Arc;

use futures_util::TryStreamExt;
use lingshu_gate::{Call, Failure, Shelf, off_thread};
use lingshu_table::Sink;
use serde_json::Value;
use sqlx::sqlite::{SqliteConnectOptions, SqliteRow};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Executor, Row, SqlSafeStr, SqliteConnection, Statement as _};
use sqlx::{TypeInfo, ValueRef};

use super::cell;
use super::error::Error;
use super::statement::Statement;

const STEPS_BETWEEN_CHECKS: i32 = 10_000;

pub async fn query(call: &Call, path: String, statement: &Statement<'_>) -> Result<Sink, Failure> {
    let files = call.files();
    let file = off_thread(move || files.locate(&path)).await?;
    let options = SqliteConnectOptions::new().filename(file).read_only(true).pragma("query_only", "on");
    let mut session = options.disable_statement_logging().connect().await.map_err(Error::from)?;
    let rows = read(&mut session, statement, &call.shelf()).await?;
    let _ = session.close().await;
    Ok(rows)
}

async fn read(session: &mut SqliteConnection, statement: &Statement<'_>, shelf: &Shelf) -> Result<Sink, Error> {
    // The query runs on a thread of its own, and goes on only while this call holds `wanted`.
    let wanted = Arc::new(());
    let watch = Arc::downgrade(&wanted);
    session.lock_handle().await?.set_progress_handler(STEPS_BETWEEN_CHECKS, move || watch.strong_count() > 0);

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
