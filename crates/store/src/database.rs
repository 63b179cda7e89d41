//! Connecting, and the little that differs between the three databases: how to be the only server.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use lingshu_core::Id;
use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{ConnectionTrait, DatabaseConnection, DbBackend, EntityTrait, Statement, TransactionTrait};
use sea_orm_migration::MigratorTrait;
use sqlx::pool::PoolOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, mysql::MySqlConnectOptions, postgres::PgConnectOptions};

use crate::migrations::Migrator;
use crate::{Error, Result, node};

const READERS: u32 = 8;
const PREPARED_STATEMENTS: usize = 400;
/// A killed server's lock takes a moment to be released.
const LOCK_ATTEMPTS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// To run tasks: refused while another server has the database.
    Server,
    /// For a short command, whether or not a server is running.
    Tool,
}

pub(crate) struct Database {
    pub reader: DatabaseConnection,
    /// One connection, which on PostgreSQL and MySQL also holds the server's lock.
    pub writer: DatabaseConnection,
    pub epoch: i64,
    /// That lock is lost with its connection, so each write must also check the epoch. SQLite's
    /// is a file lock, which lasts as long as the process.
    pub is_fenced: bool,
    _lock_file: Option<File>,
}

impl Database {
    pub async fn open(data: &Path, url: Option<&str>, access: Access) -> Result<Database> {
        let mut lock_file = None;
        let (reader, writer) = match url.map(|url| (url, url.split(':').next().unwrap_or_default())) {
            Some((url, "postgres" | "postgresql")) => {
                pools::<sqlx::Postgres>(url.parse::<PgConnectOptions>()?.statement_cache_capacity(PREPARED_STATEMENTS))
                    .await?
            }
            Some((url, "mysql")) => {
                pools::<sqlx::MySql>(url.parse::<MySqlConnectOptions>()?.statement_cache_capacity(PREPARED_STATEMENTS))
                    .await?
            }
            None | Some((_, "sqlite")) => {
                let options = match url {
                    Some(url) => url.parse()?,
                    None => SqliteConnectOptions::new().filename(data.join("lingshu.db")),
                };
                lock_file = Some(File::create(options.get_filename().with_added_extension("lock"))?);
                pools::<sqlx::Sqlite>(sqlite(options)).await?
            }
            Some(_) => return Err(Error::Failed("a database URL starts with postgres://, mysql:// or sqlite:".into())),
        };

        let mut is_alone = try_lock(&writer, lock_file.as_ref()).await?;
        for _ in 0..LOCK_ATTEMPTS {
            if is_alone || access == Access::Tool {
                break;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
            is_alone = try_lock(&writer, lock_file.as_ref()).await?;
        }
        if is_alone {
            Migrator::up(&writer, None).await?;
        } else if access == Access::Server {
            return Err(Error::InUse);
        }
        let epoch = register(&writer, access).await?;
        let is_fenced = access == Access::Server && lock_file.is_none();
        Ok(Database { reader, writer, epoch, is_fenced, _lock_file: lock_file })
    }
}

fn sqlite(options: SqliteConnectOptions) -> SqliteConnectOptions {
    options
        .create_if_missing(true)
        // Can only be chosen before the first table, and lets deleted history give its space back.
        .auto_vacuum(sqlx::sqlite::SqliteAutoVacuum::Incremental)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        .pragma("wal_autocheckpoint", "4000")
        .pragma("journal_size_limit", (64 << 20).to_string())
        .pragma("temp_store", "memory")
        .statement_cache_capacity(PREPARED_STATEMENTS)
}

async fn pools<D: sqlx::Database>(
    options: <D::Connection as sqlx::Connection>::Options,
) -> Result<(DatabaseConnection, DatabaseConnection)>
where
    DatabaseConnection: From<sqlx::Pool<D>>,
{
    let options = options.disable_statement_logging();
    let pool = || PoolOptions::<D>::new().acquire_timeout(Duration::from_secs(10));
    // Connecting directly first reports the real cause, where a pool would report only a time-out.
    sqlx::Connection::close(options.connect().await?).await?;
    let writer = pool().max_connections(1).idle_timeout(None).max_lifetime(None).test_before_acquire(false);
    let reader = pool().max_connections(READERS).test_before_acquire(D::NAME != "SQLite");
    Ok((reader.connect_lazy_with(options.clone()).into(), writer.connect_lazy_with(options).into()))
}

async fn try_lock(writer: &DatabaseConnection, file: Option<&File>) -> Result<bool> {
    let backend = writer.get_database_backend();
    let sql = match (file.map(File::try_lock), backend) {
        (Some(Ok(())), _) => return Ok(true),
        (Some(Err(TryLockError::WouldBlock)), _) => return Ok(false),
        (Some(Err(TryLockError::Error(error))), _) => return Err(error.into()),
        (None, DbBackend::Postgres) => "select 1 where pg_try_advisory_lock(hashtext('lingshu.' || current_schema()))",
        (None, _) => "select 1 from dual where get_lock(concat('lingshu.', md5(database())), 0)",
    };
    Ok(writer.query_one_raw(Statement::from_string(backend, sql)).await?.is_some())
}

/// Takes a number for this process's ids and, for a server, the next epoch.
async fn register(writer: &DatabaseConnection, access: Access) -> Result<i64> {
    let transaction = writer.begin().await?;
    let mut update = node::Entity::update_many().col_expr(node::Column::Processes, Expr::col("processes").add(1));
    if access == Access::Server {
        update = update.col_expr(node::Column::Epoch, Expr::col("epoch").add(1));
    }
    update.exec(&transaction).await?;
    let node = node::Entity::find().one(&transaction).await?.ok_or(Error::Failed("the node row is missing".into()))?;
    transaction.commit().await?;
    Id::set_process(node.processes);
    Ok(node.epoch)
}
