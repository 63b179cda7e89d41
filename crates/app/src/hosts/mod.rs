//! A space's SSH connections, seen as machines: their state, what tasks run on them, and terminals.

mod activity;
mod session;
mod terminals;

use std::sync::Arc;

pub use activity::*;
use lingshu_core::{Id, Time};
use lingshu_skills::ssh::SshConfig;
use lingshu_skills::{Finding, Verdict};
use lingshu_store::ConnectionRow;
use serde::{Deserialize, Serialize};
pub use terminals::*;
use utoipa::ToSchema;

use crate::{Actor, App, Error, List, NewConnection, Paging, Result};

const KIND: &str = "ssh";

#[derive(Debug, Serialize, ToSchema)]
pub struct SshHost {
    /// Its connection's.
    pub id: Id,
    pub name: String,
    /// Such as `deploy@10.0.0.5:22`.
    pub address: String,
    /// The logins that steps have open now, at work or kept alive in the pool.
    pub logins: usize,
    /// Those of them that run a command or move files.
    pub busy: usize,
    pub terminals: usize,
    /// Null if none was tried since the server started or the connection changed.
    #[schema(required)]
    pub last_login: Option<HostLogin>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct HostLogin {
    pub at: Time,
    pub code: Verdict,
    pub message: String,
    /// The fingerprint that the host showed, if it is not the pinned one.
    pub host_key: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Trust {
    /// The fingerprint that a test has shown.
    pub host_key: String,
}

impl App {
    pub async fn hosts(&self, actor: &Actor, paging: Paging) -> Result<List<SshHost>> {
        let rows = self.store.connections_of_kind(actor.space, KIND, paging.page()?).await?;
        Ok(List::new(rows.items.iter().map(|row| self.host_view(row)).collect::<Result<_>>()?, rows.next))
    }

    /// Only a first key. Another one may be another machine, to which the stored secret must not go.
    pub async fn trust_host(&self, actor: &Actor, id: Id, Trust { host_key }: Trust) -> Result<SshHost> {
        let old = self.host_row(actor, id).await?;
        let mut config: serde_json::Value = serde_json::from_str(&old.config)?;
        if !config["host_key"].is_null() {
            let message = "this host has a pinned key; to change it, edit the connection and enter its secret again";
            return Err(Error::conflict("already_pinned", message));
        }
        config["host_key"] = host_key.as_str().into();
        let checked =
            NewConnection { name: old.name.clone(), kind: old.kind.clone(), config, secret: None }.checked(actor)?;
        let (config, revision, updated_at) = (checked.config.to_string(), old.revision + 1, self.engine.now());
        let row = ConnectionRow { config, revision, updated_at, ..old };
        let mut changes = self.audited(actor, "host.trust", id, &format!("{}, {host_key}", row.name));
        changes.revise_connection(&row);
        self.store.commit(changes).await?;
        self.host_view(&row)
    }

    async fn host_row(&self, actor: &Actor, id: Id) -> Result<ConnectionRow> {
        let row = self.store.connection(actor.space, &id.to_string()).await?;
        row.filter(|row| row.kind == KIND).map(Arc::unwrap_or_clone).ok_or(Error::not_found("host"))
    }

    fn host_view(&self, row: &ConnectionRow) -> Result<SshHost> {
        let state = lingshu_ssh::Host::of(row.id).state(row.revision);
        let last_login = state.last_login.map(|login| {
            let Finding { verdict, message, host_key, .. } = Finding::of_login(login.outcome);
            HostLogin { at: login.at, code: verdict, message, host_key }
        });
        Ok(SshHost {
            id: row.id,
            name: row.name.clone(),
            address: serde_json::from_str::<SshConfig>(&row.config)?.address(),
            logins: state.open,
            busy: state.busy,
            terminals: self.terminals.count_on(row.id),
            last_login,
        })
    }
}
