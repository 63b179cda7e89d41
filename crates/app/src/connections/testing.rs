//! Trying a connection for real, with the reach that the caller's steps have.

use std::sync::Arc;
use std::time::Instant;

use lingshu_core::Id;
use lingshu_gate::Connection;
use lingshu_skills::{Finding, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::NewConnection;
use crate::{Actor, App, Error, Result};

const UNSAVED: Id = Id(0);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UnsavedConnection {
    pub kind: String,
    #[schema(value_type = HashMap<String, Value>)]
    pub config: Value,
    pub secret: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ConnectionTest {
    pub ok: bool,
    pub code: Verdict,
    /// What happened, in English and often in the other side's words.
    pub message: String,
    /// The fingerprint that an SSH host showed, if it is not the pinned one.
    pub host_key: Option<String>,
    pub duration_ms: u64,
}

impl App {
    pub async fn test_connection(&self, actor: &Actor, id: Id) -> Result<ConnectionTest> {
        self.connection_row(actor, id).await?;
        let connection = self.grants(actor).connection(&id.to_string()).await;
        let connection = connection.map_err(|failure| Error::conflict("unreadable", failure.message))?;
        self.store.commit(self.audited(actor, "connection.test", id, &connection.name)).await?;
        Ok(self.try_out(actor, connection).await)
    }

    /// No stored secret is at hand here, so none can be sent to a new address.
    pub async fn test_unsaved_connection(&self, actor: &Actor, unsaved: UnsavedConnection) -> Result<ConnectionTest> {
        let UnsavedConnection { kind, config, secret } = unsaved;
        let NewConnection { name, kind, config, secret } =
            NewConnection { name: "unsaved".to_owned(), kind, config, secret }.checked(actor)?;
        let secret = secret.filter(|secret| !secret.is_empty());
        Ok(self.try_out(actor, Connection { id: UNSAVED, revision: 0, name, kind, config, secret }.into()).await)
    }

    async fn try_out(&self, actor: &Actor, connection: Arc<Connection>) -> ConnectionTest {
        let (call, began) = (self.call_for(actor), Instant::now());
        if connection.id != UNSAVED {
            call.open(&connection);
        }
        let Finding { verdict, message, host_key, refused_by } = match connection.id {
            id if id != UNSAVED && connection.kind == lingshu_skills::mcp::KIND => {
                self.test_mcp_server(actor, id).await
            }
            _ => lingshu_skills::test_connection(&connection, &call).await,
        };
        refused_by.into_iter().for_each(|barrier| self.trail_of(actor).refused(barrier, &message));
        ConnectionTest {
            ok: verdict.is_ok(),
            code: verdict,
            message,
            host_key,
            duration_ms: began.elapsed().as_millis() as u64,
        }
    }
}
