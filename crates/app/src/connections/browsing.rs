//! A database's tables and columns, seen with the reach that the caller's steps have.

use std::sync::Arc;
use std::time::Duration;

use lingshu_core::Id;
use lingshu_engine::Trail;
use lingshu_gate::{Call, Connection, Failure};
pub use lingshu_skills::{DatabaseColumn, DatabaseTable};

use crate::{Actor, App, Error, List, Result};

const TIME_LIMIT: Duration = Duration::from_secs(20);

impl App {
    pub async fn database_tables(&self, actor: &Actor, id: Id) -> Result<List<DatabaseTable>> {
        let (connection, call) = self.database(actor, id).await?;
        listed(&call, &self.trail_of(actor), lingshu_skills::database_tables(&connection, &call)).await
    }

    pub async fn database_columns(&self, actor: &Actor, id: Id, table: &str) -> Result<List<DatabaseColumn>> {
        let (connection, call) = self.database(actor, id).await?;
        let columns =
            listed(&call, &self.trail_of(actor), lingshu_skills::database_columns(&connection, &call, table)).await?;
        if columns.items.is_empty() { Err(Error::not_found("table")) } else { Ok(columns) }
    }

    async fn database(&self, actor: &Actor, id: Id) -> Result<(Arc<Connection>, Call)> {
        self.connection_row(actor, id).await?;
        let call = self.call_for(actor);
        let connection = call.connection(&id.to_string(), "sql").await;
        Ok((connection.map_err(|failure| Error::conflict("unusable", failure.message))?, call))
    }
}

async fn listed<T>(
    call: &Call,
    trail: &Trail,
    found: impl Future<Output = std::result::Result<Vec<T>, Failure>>,
) -> Result<List<T>> {
    let mut message = match tokio::time::timeout(TIME_LIMIT, found).await {
        Ok(Ok(items)) => return Ok(List::new(items, None)),
        Ok(Err(failure)) => {
            trail.note(&failure);
            failure.message
        }
        Err(_) => format!("there was no answer within {} s", TIME_LIMIT.as_secs()),
    };
    call.redact_message(&mut message);
    Err(Error::conflict("unusable", message))
}
