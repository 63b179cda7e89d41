use rusqlite::ffi;
use sea_orm::{DbErr, RuntimeErr, SqlErr};
use sqlx::mysql::MySqlDatabaseError;
use sqlx::sqlite::SqliteError;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// A unique key is taken, or a row is no longer as the change expected.
    #[error("it conflicts with what is stored")]
    Conflict,
    /// The same request may succeed later.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    #[error("another Lingshu server is using this database; stop it first")]
    InUse,
    #[error("this server no longer writes to the database")]
    Closed,
    #[error("the store failed: {0}")]
    Failed(String),
}

impl From<DbErr> for Error {
    fn from(error: DbErr) -> Error {
        if let Some(SqlErr::UniqueConstraintViolation(_)) = error.sql_err() {
            return Error::Conflict;
        }
        let passing = match &error {
            DbErr::ConnectionAcquire(_) | DbErr::Conn(_) => true,
            DbErr::Exec(RuntimeErr::SqlxError(cause)) | DbErr::Query(RuntimeErr::SqlxError(cause)) => will_pass(cause),
            _ => false,
        };
        if passing { Error::Unavailable(error.to_string()) } else { Error::Failed(error.to_string()) }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Error {
        Error::Unavailable(error.to_string())
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Error {
        match error.sqlite_error().map(|cause| cause.extended_code) {
            Some(ffi::SQLITE_CONSTRAINT_PRIMARYKEY | ffi::SQLITE_CONSTRAINT_UNIQUE) => Error::Conflict,
            Some(code) if will_pass_on_sqlite(code) => Error::Unavailable(error.to_string()),
            _ => Error::Failed(error.to_string()),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::Failed(error.to_string())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Error {
        Error::Failed(format!("a stored value cannot be read: {error}"))
    }
}

/// Whether the fault lies with the moment (a lost link, a lock, a full disk) rather than with the statement.
fn will_pass(error: &sqlx::Error) -> bool {
    let sqlx::Error::Database(reply) = error else {
        return matches!(error, sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::PoolTimedOut);
    };
    let code = reply.code().unwrap_or_default();
    if reply.try_downcast_ref::<SqliteError>().is_some() {
        code.parse().is_ok_and(will_pass_on_sqlite)
    } else if let Some(mysql) = reply.try_downcast_ref::<MySqlDatabaseError>() {
        // Full, too many connections, shutting down, lock wait, deadlock, read-only, killed, idle too long.
        [1021, 1114, 1040, 1053, 1205, 1213, 1290, 1317, 4031].contains(&mysql.number())
    } else {
        // Connection, read-only, rolled back, resources, operator, system.
        ["08", "25006", "40", "53", "57", "58"].iter().any(|class| code.starts_with(class))
    }
}

fn will_pass_on_sqlite(extended_code: i32) -> bool {
    use ffi::{SQLITE_BUSY, SQLITE_CANTOPEN, SQLITE_FULL, SQLITE_IOERR, SQLITE_LOCKED, SQLITE_NOMEM};
    [SQLITE_BUSY, SQLITE_LOCKED, SQLITE_NOMEM, SQLITE_IOERR, SQLITE_FULL, SQLITE_CANTOPEN]
        .contains(&(extended_code & 0xff))
}
