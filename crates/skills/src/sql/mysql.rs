//! MySQL.

use std::net::IpAddr;

use futures_util::TryStreamExt;
use lingshu_gate::Shelf;
use lingshu_table::{Cell, Sink};
use sqlx::mysql::{MySqlColumn, MySqlConnectOptions, MySqlRow};
use sqlx::{AssertSqlSafe, Column, ConnectOptions, Connection, Executor, MySql, MySqlConnection, Row, SqlSafeStr};
use sqlx::{Statement as _, Type, TypeInfo};

use super::config::Address;
use super::databases::Session;
use super::error::Error;
use super::insert::Batch;
use super::pool::Server;
use super::statement::Statement;
use super::{Dialect, cell};
use crate::number::number_or_text;

const ASK_SESSION: &str = "SET time_zone = DEFAULT;
    SELECT CAST(connection_id() AS SIGNED), timestampdiff(MINUTE, utc_timestamp(), now())";

impl Server for MySqlConnection {
    async fn open(at: &Address, ip: IpAddr, password: &str) -> Result<MySqlConnection, Error> {
        // The driver's own modes and zone are turned off, so that SQL means what it does in other clients.
        let mut options = MySqlConnectOptions::new()
            .host(&ip.to_string())
            .tls_sni_servername(at.host.trim_matches(['[', ']']))
            .port(at.port)
            .username(&at.user)
            .ssl_mode(at.tls.1)
            .pipes_as_concat(false)
            .no_engine_substitution(false)
            .timezone(None)
            .statement_cache_capacity(1);
        if !password.is_empty() {
            options = options.password(password);
        }
        if let Some(database) = &at.database {
            options = options.database(database);
        }
        Ok(options.disable_statement_logging().connect().await?)
    }

    async fn end(&mut self, id: i64) -> Result<(), Error> {
        self.execute(AssertSqlSafe(format!("KILL {id}"))).await?;
        Ok(())
    }
}

impl Session for MySqlConnection {
    const DIALECT: Dialect = Dialect::MySql;

    async fn query(&mut self, statement: &Statement<'_>, shelf: &Shelf, id: &mut Option<i64>) -> Result<Sink, Error> {
        // A TIMESTAMP arrives without its offset. Fixing the session at the server's present one
        // keeps `now()` local, and tells the instant of each.
        let minutes = identify(self, id).await?;
        let offset =
            format!("{}{:02}:{:02}", if minutes < 0 { '-' } else { '+' }, minutes.abs() / 60, minutes.abs() % 60);
        self.execute(AssertSqlSafe(format!("SET time_zone = '{offset}'; START TRANSACTION READ ONLY"))).await?;

        let mut rows = None;
        let mut found = statement.query().fetch(&mut *self);
        while let Some(row) = found.try_next().await? {
            let cells = Vec::from_iter(row.columns().iter().map(|column| value(&row, column, &offset)));
            rows.get_or_insert_with(|| table(shelf, row.columns())).push_async(cells).await?;
        }
        drop(found);
        let rows = match rows {
            Some(rows) => rows,
            None => {
                let sql = AssertSqlSafe(statement.text(|_| "? ".into())).into_sql_str();
                let prepared = self.prepare(sql).await?;
                // Its columns may have changed by the next time.
                self.clear_cached_statements().await?;
                table(shelf, prepared.columns())
            }
        };
        self.execute("ROLLBACK").await?;
        Ok(rows)
    }

    async fn begin_writing(&mut self, id: &mut Option<i64>) -> Result<(), Error> {
        identify(self, id).await?;
        Ok(self.execute("START TRANSACTION").await.map(drop)?)
    }

    async fn change(&mut self, statement: &Statement<'_>) -> Result<u64, Error> {
        Ok(statement.query().execute(self).await?.rows_affected())
    }

    /// Preparing a batch takes as long as running it, so the next one finds it prepared.
    async fn insert(&mut self, batch: &Batch<'_>) -> Result<(), Error> {
        Ok(batch.statement().query().persistent(true).execute(self).await.map(drop)?)
    }

    async fn commit(&mut self) -> Result<(), Error> {
        self.clear_cached_statements().await?;
        Ok(self.execute("COMMIT").await.map(drop)?)
    }
}

/// Also puts the session back in the server's zone, and gives its offset in minutes.
async fn identify(session: &mut MySqlConnection, id: &mut Option<i64>) -> sqlx::Result<i64> {
    let answer = session.fetch_all(ASK_SESSION).await?.pop().ok_or(sqlx::Error::RowNotFound)?;
    *id = Some(answer.try_get_unchecked(0)?);
    answer.try_get_unchecked(1)
}

/// The driver calls text binary if it has a binary collation.
fn table(shelf: &Shelf, columns: &[MySqlColumn]) -> Sink {
    let mut sink = cell::table(shelf, columns);
    for column in columns.iter().filter(|column| <str as Type<MySql>>::compatible(column.type_info())) {
        if ["BINARY", "BLOB"].iter().any(|ending| column.type_info().name().ends_with(ending)) {
            sink.set_type(column.ordinal(), "text");
        }
    }
    sink
}

fn value(row: &MySqlRow, column: &MySqlColumn, offset: &str) -> Cell<'static> {
    let index = column.ordinal();
    let Ok(bytes) = row.try_get_unchecked::<&[u8], _>(index) else { return Cell::Null };
    let kind = column.type_info().name();
    let better = match kind {
        // BOOLEAN is the driver's name for TINYINT(1), which may hold any small number.
        "BOOLEAN" | "TINYINT" | "SMALLINT" | "MEDIUMINT" | "INT" | "BIGINT" => {
            row.try_get_unchecked::<i64, _>(index).ok().map(cell::whole)
        }
        _ if kind.ends_with("UNSIGNED") || kind == "YEAR" || kind == "BIT" => {
            row.try_get_unchecked::<u64, _>(index).ok().map(cell::whole)
        }
        // Through its text, or 0.1 would become 0.10000000149.
        "FLOAT" => {
            row.try_get_unchecked::<f32, _>(index).ok().and_then(|x| x.to_string().parse().ok()).map(cell::float)
        }
        "DOUBLE" => row.try_get_unchecked(index).ok().map(cell::float),
        "DECIMAL" => str::from_utf8(bytes).ok().map(number_or_text),
        "JSON" => return Cell::of_json(&String::from_utf8_lossy(bytes)),
        "DATE" => Some(date_and_time(bytes).0.into()),
        "DATETIME" | "TIMESTAMP" => Some(match date_and_time(bytes) {
            (date, time) if kind == "DATETIME" || date == "0000-00-00" => format!("{date} {time}").into(),
            (date, time) => format!("{date}T{time}{offset}").into(),
        }),
        "TIME" => Some(duration(bytes).into()),
        _ if kind == "SET" || <str as Type<MySql>>::compatible(column.type_info()) => Some(cell::text(bytes)),
        _ => None,
    };
    better.unwrap_or_else(|| cell::binary(bytes)).into()
}

// The driver's date types refuse dates that MySQL allows, such as 2026-00-00, so these two read the
// protocol's fields themselves.

fn date_and_time(bytes: &[u8]) -> (String, String) {
    let [y0, y1, month, day, hour, minute, second, micros @ ..] = fields::<11>(bytes);
    let date = format!("{:04}-{month:02}-{day:02}", u16::from_le_bytes([y0, y1]));
    (date, clock(hour.into(), minute, second, micros))
}

fn duration(bytes: &[u8]) -> String {
    let [negative, d0, d1, d2, d3, hour, minute, second, micros @ ..] = fields::<12>(bytes);
    let hours = u64::from(u32::from_le_bytes([d0, d1, d2, d3])) * 24 + u64::from(hour);
    (if negative == 1 { "-" } else { "" }).to_owned() + &clock(hours, minute, second, micros)
}

/// They follow a length, and those at the end are left out if they are zero.
fn fields<const N: usize>(bytes: &[u8]) -> [u8; N] {
    std::array::from_fn(|index| bytes.get(index + 1).copied().unwrap_or(0))
}

fn clock(hours: u64, minute: u8, second: u8, micros: [u8; 4]) -> String {
    let fraction = format!(".{:06}", u32::from_le_bytes(micros));
    format!("{hours:02}:{minute:02}:{second:02}{}", fraction.trim_end_matches('0').trim_end_matches('.'))
}
