//! PostgreSQL. The driver speaks only binary for bound statements, and knows only some types. So
//! values go in as text that the server casts, and rows come out of a cursor, as the server's text.

use std::net::IpAddr;

use futures_util::TryStreamExt;
use lingshu_gate::Shelf;
use lingshu_table::{Cell, Sink};
use serde_json::Value;
use sqlx::postgres::types::Oid;
use sqlx::postgres::{PgConnectOptions, PgRow, PgTypeInfo};
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, Column, ConnectOptions, Executor, PgConnection, Row, SqlSafeStr, Statement as _, TypeInfo};

use super::config::Address;
use super::databases::Session;
use super::error::Error;
use super::insert::Batch;
use super::pool::Server;
use super::statement::{Statement, as_text};
use super::{Dialect, cell};
use crate::number::number_or_text;

const DECLARE: &str = "DECLARE lingshu NO SCROLL CURSOR FOR ";
const FETCH: &str = "FETCH 5000 FROM lingshu";
const BATCH: usize = 5000;
// The driver never closes a statement that was prepared only to learn its types.
const ROLLBACK: &str = "ROLLBACK; DEALLOCATE ALL";
const COMMIT: &str = "DEALLOCATE ALL; COMMIT";

/// The driver sets UTC, in which `current_date` is yesterday for a third of the day in China. That
/// hides the server's own zone, whose best trace is the one that it logs in.
const SET_TIME_ZONE: &str = "
    SELECT set_config('TimeZone', coalesce($1, (
        SELECT substr(setting, 10)
        FROM (SELECT setrole, setdatabase, unnest(setconfig) AS setting FROM pg_db_role_setting) settings
        WHERE setting ILIKE 'timezone=%'
          AND setrole IN (0, (SELECT oid FROM pg_roles WHERE rolname = session_user))
          AND setdatabase IN (0, (SELECT oid FROM pg_database WHERE datname = current_database()))
        ORDER BY setrole DESC, setdatabase DESC LIMIT 1
    ), current_setting('log_timezone')), false)";

const TYPE_NAMES: &str = "SELECT format_type(($1::oid[])[n], -1) FROM generate_subscripts($1::oid[], 1) n ORDER BY n";

const INFERRED: Oid = Oid(0);
const BOOL: Oid = Oid(16);
const INT8: Oid = Oid(20);
const INT4: Oid = Oid(23);
const TEXT: Oid = Oid(25);
const NUMERIC: Oid = Oid(1700);

impl Server for PgConnection {
    async fn open(at: &Address, ip: IpAddr, password: &str) -> Result<PgConnection, Error> {
        // All of these are set, since the driver would take the missing ones from our environment.
        let options = PgConnectOptions::new_without_pgpass()
            .host(&at.host)
            .hostaddr(ip)
            .port(at.port)
            .username(&at.user)
            .password(password)
            .database(at.database.as_ref().unwrap_or(&at.user))
            .ssl_mode(at.tls.0)
            .application_name("lingshu")
            .statement_cache_capacity(0);
        let mut session = options.disable_statement_logging().connect().await?;
        sqlx::query(SET_TIME_ZONE).bind(&at.time_zone).execute(&mut session).await?;
        // Stops a query even if our process dies. Servers before version 14 do not know it.
        let _ = session.execute("SET client_connection_check_interval = '2s'").await;
        Ok(session)
    }

    async fn end(&mut self, id: i64) -> Result<(), Error> {
        sqlx::query("SELECT pg_terminate_backend($1::int4)").bind(id).execute(self).await?;
        Ok(())
    }
}

impl Session for PgConnection {
    const DIALECT: Dialect = Dialect::Postgres;

    async fn query(&mut self, statement: &Statement<'_>, shelf: &Shelf, id: &mut Option<i64>) -> Result<Sink, Error> {
        let types = value_types(self, statement, Use::Cursor).await?;
        let begin = "BEGIN READ ONLY; SET LOCAL cursor_tuple_fraction = 1; SELECT pg_backend_pid()::int8";
        *id = Some(self.fetch_one(begin).await?.try_get(0)?);
        send(self, DECLARE, statement, &types).await?;
        let rows = fetch(self, shelf).await?;
        self.execute(ROLLBACK).await?;
        Ok(rows)
    }

    async fn begin_writing(&mut self, id: &mut Option<i64>) -> Result<(), Error> {
        *id = Some(self.fetch_one("BEGIN; SELECT pg_backend_pid()::int8").await?.try_get(0)?);
        Ok(())
    }

    async fn change(&mut self, statement: &Statement<'_>) -> Result<u64, Error> {
        self.execute("SAVEPOINT lingshu").await?;
        let types = value_types(self, statement, Use::Change).await?;
        Ok(send(self, "", statement, &types).await?)
    }

    /// Each column travels as one array, which the server plans far sooner than thousands of values.
    async fn insert(&mut self, batch: &Batch<'_>) -> Result<(), Error> {
        let width = batch.rows[0].len();
        let each = |write: &dyn Fn(usize) -> String| Vec::from_iter((1..=width).map(write)).join(", ");
        let one_row = batch.sql(&format!("VALUES ({})", each(&|n| format!("${n}"))));
        let oids = parameter_types(self, &one_row, &vec![INFERRED; width]).await?;
        let types: Vec<String> = sqlx::query_scalar(TYPE_NAMES).bind(oids).fetch_all(&mut *self).await?;
        let cast = each(&|n| format!("c{n}::{}", types[n - 1]));
        let source =
            format!("SELECT {cast} FROM unnest({}) t({})", each(&|n| format!("${n}")), each(&|n| format!("c{n}")));
        let column = |index: usize| {
            Vec::from_iter(batch.rows.iter().map(|row| Some(&row[index]).filter(|cell| !cell.is_null()).map(as_text)))
        };
        let query = sqlx::query(AssertSqlSafe(batch.sql(&source))).persistent(false);
        (0..width).map(column).fold(query, Query::bind).execute(self).await?;
        Ok(())
    }

    async fn commit(&mut self) -> Result<(), Error> {
        Ok(self.execute(COMMIT).await.map(drop)?)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Cursor,
    /// Inside a transaction, which a failed guess at a type would spoil but for its savepoint.
    Change,
}

async fn send(
    session: &mut PgConnection,
    prefix: &str,
    statement: &Statement<'_>,
    types: &[String],
) -> sqlx::Result<u64> {
    let sql = statement.text(|index| format!("(${}::text::{})", index + 1, types[index]));
    let query = sqlx::query(AssertSqlSafe(format!("{prefix}{sql}"))).persistent(false);
    let done = statement.values.iter().fold(query, |query, value| query.bind(as_text(value))).execute(session).await?;
    Ok(done.rows_affected())
}

/// The type that each value needs in its place, as the server names it.
async fn value_types(session: &mut PgConnection, statement: &Statement<'_>, purpose: Use) -> sqlx::Result<Vec<String>> {
    if statement.values.is_empty() {
        return Ok(Vec::new());
    }
    let own = statement.values.iter().map(|value| match (value, value.as_i64()) {
        (Value::Bool(_), _) => BOOL,
        (_, Some(whole)) if i32::try_from(whole).is_ok() => INT4,
        (_, Some(_)) => INT8,
        (Value::Number(_), _) => NUMERIC,
        _ => INFERRED,
    });
    let oids = match infer(session, statement, purpose, own.collect()).await {
        Ok(oids) => oids,
        // A number may be meant for a text column, as a code read from a table is.
        Err(error) => {
            infer(session, statement, purpose, vec![INFERRED; statement.values.len()]).await.map_err(|_| error)?
        }
    };
    sqlx::query_scalar(TYPE_NAMES).bind(oids).fetch_all(session).await
}

async fn infer(
    session: &mut PgConnection,
    statement: &Statement<'_>,
    purpose: Use,
    mut oids: Vec<Oid>,
) -> sqlx::Result<Vec<Oid>> {
    let prefix = if purpose == Use::Cursor { DECLARE } else { "" };
    let sql = prefix.to_owned() + &statement.text(|index| format!("(${})", index + 1));
    loop {
        let error = match parameter_types(session, &sql, &oids).await {
            Ok(inferred) => return Ok(inferred),
            Err(error) => error,
        };
        if purpose == Use::Change {
            session.execute("ROLLBACK TO lingshu").await?;
        }
        // Where any type would do, as in `:name IS NULL`, it is text.
        match undecided(&error).and_then(|index| oids.get_mut(index)) {
            Some(oid) if *oid == INFERRED => *oid = TEXT,
            _ => return Err(error),
        }
    }
}

async fn parameter_types(session: &mut PgConnection, sql: &str, given: &[Oid]) -> sqlx::Result<Vec<Oid>> {
    let types: Vec<_> = given.iter().copied().map(PgTypeInfo::with_oid).collect();
    let prepared = session.prepare_with(AssertSqlSafe(sql.to_owned()).into_sql_str(), &types).await?;
    let types = prepared.parameters().and_then(|types| types.left()).unwrap_or_default();
    Ok((0..given.len()).map(|index| types.get(index).and_then(PgTypeInfo::oid).unwrap_or(TEXT)).collect())
}

/// The value whose type the server could not tell. Its message has the `$1` in every language.
fn undecided(error: &sqlx::Error) -> Option<usize> {
    let error = error.as_database_error().filter(|error| error.code().is_some_and(|code| code == "42P18"))?;
    let number = error.message().split_once('$')?.1.split(|c: char| !c.is_ascii_digit()).next()?;
    number.parse::<usize>().ok()?.checked_sub(1)
}

async fn fetch(session: &mut PgConnection, shelf: &Shelf) -> Result<Sink, Error> {
    let mut rows: Option<Sink> = None;
    for batches in 1.. {
        let mut batch = session.fetch(FETCH);
        while let Some(row) = batch.try_next().await? {
            rows.get_or_insert_with(|| cell::table(shelf, row.columns())).push_async(cells(&row)).await?;
        }
        if rows.as_ref().map_or(0, Sink::count) < batches * BATCH {
            break;
        }
    }
    match rows {
        Some(rows) => Ok(rows),
        None => Ok(cell::table(shelf, session.prepare(FETCH.into_sql_str()).await?.columns())),
    }
}

fn cells(row: &PgRow) -> Vec<Cell<'static>> {
    let cell = |column: &sqlx::postgres::PgColumn| {
        let Some(bytes) = row.try_get_raw(column.ordinal()).ok().and_then(|raw| raw.as_bytes().ok()) else {
            return Cell::Null;
        };
        let (kind, text) = (column.type_info().name(), String::from_utf8_lossy(bytes));
        if matches!(kind, "JSON" | "JSONB") { Cell::of_json(&text) } else { value(kind, &text).into() }
    };
    row.columns().iter().map(cell).collect()
}

/// Whatever has no better form, such as `-infinity` or an interval, stays the server's text.
fn value(kind: &str, text: &str) -> Value {
    let better = match kind {
        "BOOL" => Some((text == "t").into()),
        "INT2" | "INT4" | "INT8" | "OID" | "NUMERIC" => Some(number_or_text(text)),
        "FLOAT4" | "FLOAT8" => text.parse().ok().map(cell::float),
        "JSON" | "JSONB" => Some(Cell::of_json(text).to_value()),
        "BYTEA" => {
            text.strip_prefix("\\x").and_then(|digits| hex::decode(digits).ok()).map(|bytes| cell::binary(&bytes))
        }
        "TIMESTAMPTZ" => instant(text).map(Value::from),
        _ => kind.strip_suffix("[]").filter(|&item| item != "BOX").and_then(|item| list(item, text)),
    };
    better.unwrap_or_else(|| text.into())
}

/// `2026-07-02 08:00:00+08` as RFC 3339.
fn instant(text: &str) -> Option<String> {
    let (date, time) = text.split_once(' ').filter(|_| !text.ends_with("BC"))?;
    let offset = &time[time.find(['+', '-'])?..];
    Some(format!("{date}T{time}{}", if offset.contains(':') { "" } else { ":00" }))
}

/// An array of one dimension, such as `{1,NULL,"a b"}`.
fn list(kind: &str, text: &str) -> Option<Value> {
    let inside = text.strip_prefix('{')?.strip_suffix('}').filter(|inside| !inside.starts_with('{'))?;
    let (mut items, mut chars) = (Vec::new(), inside.chars().peekable());
    while chars.peek().is_some() {
        let (mut item, mut in_quotes, quoted) = (String::new(), false, chars.peek() == Some(&'"'));
        while let Some(c) = chars.next().filter(|&c| in_quotes || c != ',') {
            match c {
                '"' => in_quotes = !in_quotes,
                '\\' => item.extend(chars.next()),
                c => item.push(c),
            }
        }
        items.push(if !quoted && item == "NULL" { Value::Null } else { value(kind, &item) });
    }
    Some(items.into())
}
