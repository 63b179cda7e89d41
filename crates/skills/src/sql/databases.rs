//! Brings a piece of work to a session of whichever database a connection names.

use lingshu_gate::{Call, Connection, Failure, FailureKind, Shelf};
use lingshu_table::Sink;
use serde_json::{Map, Value, json};

use super::config::Source;
use super::error::Error;
use super::insert::{Batch, Insertion};
use super::pool::Pools;
use super::statement::Statement;
use super::{Dialect, SqlConfig, sqlite};
use crate::connection::Config;

#[derive(Default)]
pub struct Databases {
    postgres: Pools<sqlx::PgConnection>,
    mysql: Pools<sqlx::MySqlConnection>,
}

pub enum Work<'a> {
    Query(Statement<'a>),
    Change(Vec<Statement<'a>>),
    Insert(Box<Insertion>),
}

/// On a server, `id` is set to the session's number before any statement starts, so that it can be stopped.
pub trait Session: Send {
    const DIALECT: Dialect;

    /// A success leaves the session ready for other work.
    fn query(
        &mut self,
        statement: &Statement,
        shelf: &Shelf,
        id: &mut Option<i64>,
    ) -> impl Future<Output = Result<Sink, Error>> + Send;

    fn begin_writing(&mut self, id: &mut Option<i64>) -> impl Future<Output = Result<(), Error>> + Send;

    /// Gives the number of rows affected.
    fn change(&mut self, statement: &Statement) -> impl Future<Output = Result<u64, Error>> + Send;

    fn insert(&mut self, batch: &Batch) -> impl Future<Output = Result<(), Error>> + Send {
        async { self.change(&batch.statement()).await.map(drop) }
    }

    fn commit(&mut self) -> impl Future<Output = Result<(), Error>> + Send;
}

impl Databases {
    pub async fn run(&self, connection: &Connection, call: &Call, work: Work<'_>) -> Result<Value, Failure> {
        let config = SqlConfig::of(connection)?;
        if config.read_only && work.writes() {
            return Err(Failure::permanent(format!("connection `{}` is set to be read-only", connection.name)));
        }
        match config.source().map_err(Failure::permanent)? {
            Source::Sqlite(path) => sqlite::run(call, path, work).await,
            Source::Postgres(at) => self.postgres.run(connection, at, call, work).await,
            Source::MySql(at) => self.mysql.run(connection, at, call, work).await,
        }
    }

    pub async fn query(
        &self,
        connection: &Connection,
        call: &Call,
        sql: &str,
        params: &Map<String, Value>,
    ) -> Result<Value, Failure> {
        let statement = Statement::reading(sql, params, Dialect::of(connection)?).map_err(Failure::permanent)?;
        self.run(connection, call, Work::Query(statement)).await
    }
}

impl Work<'_> {
    pub fn writes(&self) -> bool {
        !matches!(self, Work::Query(_))
    }

    /// False if it may leave something in its session, such as a temporary table.
    pub fn is_plain(&self) -> bool {
        !matches!(self, Work::Change(statements) if !statements.iter().all(|statement| statement.is_plain))
    }

    /// After a failure the session must be closed, which undoes whatever was written.
    pub async fn run<S: Session>(self, session: &mut S, shelf: &Shelf, id: &mut Option<i64>) -> Result<Value, Failure> {
        let commits_by_itself = S::DIALECT == Dialect::MySql && !self.is_plain();
        let count = match self {
            Work::Query(statement) => return session.query(&statement, shelf, id).await?.finish_async().await,
            Work::Change(statements) => {
                session.begin_writing(id).await?;
                let mut count = 0;
                for statement in &statements {
                    count += session.change(statement).await.map_err(|error| doubt(error, commits_by_itself))?;
                }
                count
            }
            Work::Insert(insertion) => {
                session.begin_writing(id).await?;
                insertion.run(session).await?
            }
        };
        session.commit().await.map_err(|error| doubt(error, S::DIALECT != Dialect::Sqlite))?;
        Ok(json!({"count": count}))
    }
}

/// A server that was lost while it may have been committing.
fn doubt(Error(failure): Error, may_have_committed: bool) -> Failure {
    let is_lost = failure.kind == FailureKind::NotApplied;
    if is_lost && may_have_committed { Failure::uncertain(failure.message) } else { failure }
}
