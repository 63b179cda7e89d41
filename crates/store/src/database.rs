//! Connecting, and the little that differs between the three databases: how to be the only server.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use lingshu_core::Id;
use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{ConnectionTrait, DatabaseConnection, DbBackend, EntityTrait, Statement, TransactionTrait};
use sea_orm_migration::MigratorTrait;
use sqlx::pool::PoolOptions;
use sqlx::sqlite::{SqliteAutoVacuum, SqliteConnectOptions, SqliteJournalMode};
use sqlx::{ConnectOptions, mysql::MySqlConnectOptions, postgres::PgConnectOptions};

use crate::migrations::Migrator;
use crate::writer::{Link, Server, Sqlite};
use crate::{Error, Result, node};

const READERS: u32 = 8;
const PATIENCE: Duration = Duration::from_secs(10);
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
    pub link: Link,
    pub epoch: i64,
}

impl Database {
    pub async fn open(data: &Path, url: Option<&str>, access: Access) -> Result<Database> {
        let (reader, writer) = match url.map(|url| (url, url.split(':').next().unwrap_or_default())) {
            Some((url, "postgres" | "postgresql")) => {
                let options = url.parse::<PgConnectOptions>()?.statement_cache_capacity(PREPARED_STATEMENTS);
                (readers::<sqlx::Postgres>(options.clone()), single::<sqlx::Postgres>(options).await?)
            }
            Some((url, "mysql")) => {
                let options = url.parse::<MySqlConnectOptions>()?.statement_cache_capacity(PREPARED_STATEMENTS);
                (readers::<sqlx::MySql>(options.clone()), single::<sqlx::MySql>(options).await?)
            }
            Some((url, "sqlite")) => return Database::sqlite(url.parse()?, access).await,
            None => {
                return Database::sqlite(SqliteConnectOptions::new().filename(data.join("lingshu.db")), access).await;
            }
            Some(_) => return Err(Error::Failed("a database URL starts with postgres://, mysql:// or sqlite:".into())),
        };
        let epoch = take_over(&writer, None, access).await?;
        Ok(Database {
            reader,
            link: Link::Server(Server::new(writer, (access == Access::Server).then_some(epoch))),
            epoch,
        })
    }

    async fn sqlite(options: SqliteConnectOptions, access: Access) -> Result<Database> {
        let lock = File::create(options.get_filename().with_added_extension("lock"))?;
        // Vacuuming can be chosen only before the first table; it lets deleted history give its space back.
        let creating = options.clone().create_if_missing(true).auto_vacuum(SqliteAutoVacuum::Incremental);
        let setup = single::<sqlx::Sqlite>(creating.journal_mode(SqliteJournalMode::Wal)).await?;
        let epoch = take_over(&setup, Some(&lock), access).await?;
        let link = Link::Sqlite(Sqlite::open(options.get_filename(), lock)?);
        setup.close().await?;
        Ok(Database { reader: readers::<sqlx::Sqlite>(options), link, epoch })
    }
}

type OptionsOf<D> = <<D as sqlx::Database>::Connection as sqlx::Connection>::Options;

fn readers<D: sqlx::Database>(options: OptionsOf<D>) -> DatabaseConnection
where
    DatabaseConnection: From<sqlx::Pool<D>>,
{
    let pool = PoolOptions::<D>::new().acquire_timeout(PATIENCE).max_connections(READERS);
    pool.test_before_acquire(D::NAME != "SQLite").connect_lazy_with(options.disable_statement_logging()).into()
}

/// One connection that is kept, since on PostgreSQL and MySQL it holds the server's lock.
async fn single<D: sqlx::Database>(options: OptionsOf<D>) -> Result<DatabaseConnection>
where
    DatabaseConnection: From<sqlx::Pool<D>>,
{
    // Connecting directly first reports the real cause, where a pool would report only a time-out.
    sqlx::Connection::close(options.connect().await?).await?;
    let pool =
        PoolOptions::<D>::new().acquire_timeout(PATIENCE).max_connections(1).idle_timeout(None).max_lifetime(None);
    Ok(pool.test_before_acquire(false).connect_lazy_with(options.disable_statement_logging()).into())
}

/// Locks and migrates the database if nobody else has it, and gives the epoch.
async fn take_over(writer: &DatabaseConnection, lock: Option<&File>, access: Access) -> Result<i64> {
    let mut is_alone = try_lock(writer, lock).await?;
    for _ in 0..LOCK_ATTEMPTS {
        if is_alone || access == Access::Tool {
            break;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
        is_alone = try_lock(writer, lock).await?;
    }
    if is_alone {
        Migrator::up(writer, None).await?;
    } else if access == Access::Server {
        return Err(Error::InUse);
    }
    register(writer, access).await
}

pub(crate) async fn try_lock(writer: &DatabaseConnection, file: Option<&File>) -> Result<bool> {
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
