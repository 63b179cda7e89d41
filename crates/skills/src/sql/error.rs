use lingshu_gate::Failure;
use rusqlite::ErrorCode;
use sqlx::mysql::MySqlDatabaseError;
use sqlx::postgres::PgDatabaseError;

/// Lets `?` carry both a driver's errors and ours.
pub struct Error(pub Failure);

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        Error(failure)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        error.0
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Error {
        let is_locked = matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked));
        let said = match error {
            // Its own wording repeats the whole statement.
            rusqlite::Error::SqlInputError { msg, .. } => msg,
            other => other.to_string(),
        };
        let message = format!("the database said: {}", said.trim());
        Error(if is_locked { Failure::not_applied(message) } else { Failure::permanent(message) })
    }
}

/// Until a commit nothing has changed, so no failure is uncertain.
impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Error {
        let said = match error {
            sqlx::Error::Database(said) => said,
            sqlx::Error::Io(cause) => {
                return Error(Failure::not_applied(format!("could not reach the database: {cause}")));
            }
            other => return Error(Failure::permanent(format!("the query failed: {other}"))),
        };
        let code = said.code().unwrap_or_default();
        let mut message = format!("the database said: {}", said.message());
        // Deadlocks, lock waits, too many clients, and a server that is starting or stopping.
        let passing = if let Some(postgres) = said.try_downcast_ref::<PgDatabaseError>() {
            message.extend(postgres.hint().map(|hint| format!(". {hint}")));
            ["08", "40", "53", "55P03", "57P"].iter().any(|class| code.starts_with(class))
        } else if let Some(mysql) = said.try_downcast_ref::<MySqlDatabaseError>() {
            matches!(mysql.number(), 1040 | 1053 | 1203 | 1205 | 1213 | 1226)
        } else {
            false
        };
        Error(if passing { Failure::not_applied(message) } else { Failure::permanent(message) })
    }
}
