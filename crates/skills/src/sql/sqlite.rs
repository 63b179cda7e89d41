//! SQLite files. Each call opens its file anew, which is cheap, and judges its path anew.
//!
//! sqlx would hand each row from one thread to another, which takes longer than reading it.

use std::sync::Arc;

use lingshu_gate::{Call, Failure, Shelf, off_thread};
use lingshu_table::{Cell, Sink};
use parking_lot::Mutex;
use rusqlite::config::DbConfig;
use rusqlite::types::{Value as Bound, ValueRef};
use rusqlite::{Connection, OpenFlags, params_from_iter};
use serde_json::Value;

use super::databases::{Session, Work};
use super::error::Error;
use super::statement::{Statement, as_text};
use super::{Dialect, cell};
use crate::number;

const STEPS_BETWEEN_CHECKS: i32 = 10_000;

struct File(Arc<Mutex<Connection>>);

pub async fn run(call: &Call, path: String, work: Work<'_>) -> Result<Value, Failure> {
    let (files, creates) = (call.files(), matches!(&work, Work::Change(statements) if statements[0].creates));
    // A statement runs on a thread of its own, and goes on only while this call holds `wanted`.
    let wanted = Arc::new(());
    let (watch, writes) = (Arc::downgrade(&wanted), work.writes());
    let open = move || -> Result<File, Error> {
        if creates {
            // An empty file is an empty database. If none can be made, locating it says what is wrong.
            let _ = files.upload(&path, false).and_then(|(upload, _)| upload.finish());
        }
        let access = if writes { OpenFlags::SQLITE_OPEN_READ_WRITE } else { OpenFlags::SQLITE_OPEN_READ_ONLY };
        let mut file = Connection::open_with_flags(files.locate(&path)?, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        file.progress_handler(STEPS_BETWEEN_CHECKS, Some(move || watch.strong_count() == 0))?;
        // A misspelt "name" would otherwise be taken for text.
        file.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
        file.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DDL, false)?;
        file.pragma_update(None, if writes { "foreign_keys" } else { "query_only" }, true)?;
        Ok(File(Arc::new(Mutex::new(file))))
    };
    let mut file = off_thread(move || Ok(open()?)).await?;
    let output = work.run(&mut file, &call.shelf(), &mut None).await;
    // Closing writes: it undoes what failed, or folds in the log.
    let _ = tokio::task::spawn_blocking(move || drop(file)).await;
    output
}

impl File {
    async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let file = self.0.clone();
        Ok(off_thread(move || Ok(work(&file.lock())?)).await?)
    }
}

impl Session for File {
    const DIALECT: Dialect = Dialect::Sqlite;

    async fn query(&mut self, statement: &Statement<'_>, shelf: &Shelf, _: &mut Option<i64>) -> Result<Sink, Error> {
        let ((sql, values), shelf) = (bound(statement), shelf.clone());
        self.with(move |file| {
            let mut prepared = file.prepare(&sql)?;
            let columns = prepared.columns().map(|of| (of.name().to_owned(), type_name(of.decl_type())));
            let mut rows = Sink::new(&shelf, columns);
            let mut found = prepared.query(params_from_iter(values))?;
            while let Some(row) = found.next()? {
                rows.push((0..rows.columns().len()).map(|index| value(row.get_ref_unwrap(index))))?;
            }
            Ok(rows)
        })
        .await
    }

    async fn begin_writing(&mut self, _: &mut Option<i64>) -> Result<(), Error> {
        self.with(|file| Ok(file.execute_batch("BEGIN IMMEDIATE")?)).await
    }

    async fn change(&mut self, statement: &Statement<'_>) -> Result<u64, Error> {
        let ((sql, values), is_plain) = (bound(statement), statement.is_plain);
        self.with(move |file| {
            let mut prepared = file.prepare_cached(&sql)?;
            let mut returned = prepared.query(params_from_iter(values))?;
            while returned.next()?.is_some() {}
            // For any other statement SQLite repeats the count of the one before.
            Ok(if is_plain { file.changes() } else { 0 })
        })
        .await
    }

    async fn commit(&mut self) -> Result<(), Error> {
        self.with(|file| Ok(file.execute_batch("COMMIT")?)).await
    }
}

fn bound(statement: &Statement) -> (String, Vec<Bound>) {
    let values = statement.values.iter().map(|value| match Cell::from(*value) {
        Cell::Null => Bound::Null,
        Cell::Bool(truth) => Bound::Integer(truth.into()),
        Cell::Int(whole) => Bound::Integer(whole),
        Cell::Float(float) => Bound::Real(float),
        _ => long_integer(value).map_or_else(|| Bound::Text(as_text(value)), Bound::Integer),
    });
    // The cast lets it equal the same digits as text too, where those come from an expression.
    let is_cast = |index: usize| long_integer(statement.values[index]).is_some() && statement.is_equated(index);
    (statement.text(|index| if is_cast(index) { "CAST(? AS INTEGER) " } else { "? " }.into()), values.collect())
}

/// One that a query gave as text, since a float would change it.
fn long_integer(value: &Value) -> Option<i64> {
    let text = value.as_str()?;
    text.parse().ok().filter(|whole: &i64| number::exact(text).is_none() && whole.to_string() == text)
}

/// What a column makes of the values that it is given.
#[derive(Clone, Copy, PartialEq)]
pub enum Affinity {
    None,
    Text,
    Real,
    Numeric,
}

impl Affinity {
    pub fn of(declared: &str) -> Affinity {
        match type_name(Some(declared)).as_str() {
            "text" => Affinity::Text,
            "real" => Affinity::Real,
            name if name == "blob" || declared.is_empty() => Affinity::None,
            _ => Affinity::Numeric,
        }
    }

    /// Whether it would store a long number as a float, and so lose digits.
    pub fn rounds(self, text: &str) -> bool {
        let text = text.trim();
        let is_float = self == Affinity::Real || (self == Affinity::Numeric && text.parse::<i64>().is_err());
        is_float && text.contains(char::is_numeric) && text.parse::<f64>().is_ok() && number::exact(text).is_none()
    }
}

/// By the parts of a name that SQLite itself goes by.
fn type_name(declared: Option<&str>) -> String {
    let declared = declared.unwrap_or_default().to_lowercase();
    let has = |parts: &[&str]| parts.iter().any(|part| declared.contains(part));
    let name = match declared.as_str() {
        "bool" | "boolean" => "boolean",
        "datetime" | "timestamp" => "datetime",
        name @ ("date" | "time") => name,
        _ if has(&["int"]) => "integer",
        _ if has(&["char", "clob", "text"]) => "text",
        _ if has(&["blob"]) => "blob",
        _ if has(&["real", "floa", "doub"]) => "real",
        _ => "other",
    };
    name.to_owned()
}

/// By what is stored, since a column's declared type binds nothing.
fn value(stored: ValueRef) -> Value {
    match stored {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(whole) => cell::whole(whole),
        ValueRef::Real(float) => cell::float(float),
        ValueRef::Text(bytes) => cell::text(bytes),
        ValueRef::Blob(bytes) => cell::binary(bytes),
    }
}
