//! The skills that read and write SQLite, PostgreSQL and MySQL.

mod catalogue;
mod cell;
mod config;
mod databases;
mod error;
mod execute;
mod insert;
mod mysql;
mod pool;
mod postgres;
mod query;
mod sqlite;
mod statement;
mod tokens;

use std::sync::Arc;

pub use catalogue::{DatabaseColumn, DatabaseTable, database_columns, database_tables};
pub use config::SqlConfig;
use lingshu_gate::{Connection, Failure, Registry};

use self::config::Source;
use self::databases::Databases;
use crate::connection::Config;

pub fn register(registry: &mut Registry) {
    let databases = Arc::new(Databases::default());
    registry.add(query::Query(databases.clone()));
    registry.add(execute::Execute(databases.clone()));
    registry.add(insert::Insert(databases));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Sqlite,
    Postgres,
    MySql,
}

impl Dialect {
    fn of(connection: &Connection) -> Result<Dialect, Failure> {
        Ok(match SqlConfig::of(connection)?.source().map_err(Failure::permanent)? {
            Source::Sqlite(_) => Dialect::Sqlite,
            Source::Postgres(_) => Dialect::Postgres,
            Source::MySql(_) => Dialect::MySql,
        })
    }

    fn choose<T>(self, sqlite: T, postgres: T, mysql: T) -> T {
        match self {
            Dialect::Sqlite => sqlite,
            Dialect::Postgres => postgres,
            Dialect::MySql => mysql,
        }
    }

    /// Any text is then only a name. SQLite would take an unknown name in `"` for a string.
    fn quote(self, name: &str) -> String {
        let mark = self.choose("`", "\"", "`");
        format!("{mark}{}{mark}", name.replace(mark, &mark.repeat(2)).replace('\0', "\u{fffd}"))
    }

    fn quote_all(self, names: &[String]) -> String {
        Vec::from_iter(names.iter().map(|name| self.quote(name))).join(", ")
    }

    fn split_table(self, table: &str) -> (Option<&str>, &str) {
        let parts = table.split_once('.').filter(|_| self != Dialect::Sqlite);
        parts.map_or((None, table), |(schema, name)| (Some(schema), name))
    }

    fn quote_table(self, table: &str) -> String {
        let (schema, name) = self.split_table(table);
        schema.map(|schema| self.quote(schema) + ".").unwrap_or_default() + &self.quote(name)
    }
}
