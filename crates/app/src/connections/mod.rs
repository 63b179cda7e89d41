mod browsing;
mod grants;
mod reach;
mod shown;
mod testing;

pub use browsing::*;
use grants::require_right_to;
pub use grants::{FolderGrant, Grantee};
use lingshu_core::{Id, TeamRole, Time};
use lingshu_engine::Vault;
use lingshu_store::{Access, Changes, ConnectionRow};
pub(crate) use reach::STORED_AS as REACH_STORED_AS;
pub use reach::TeamReach;
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub(crate) use shown::as_seen_by;
pub use testing::*;
use utoipa::ToSchema;

use crate::audit::server_entry;
use crate::error::check_name;
use crate::{Actor, App, Error, List, Location, Paging, Result};

const MOST_BYTES: usize = 64 << 10;

#[derive(Debug, Serialize, ToSchema)]
pub struct Connection {
    pub id: Id,
    pub name: String,
    pub kind: String,
    #[schema(value_type = HashMap<String, Value>)]
    pub config: Value,
    pub has_secret: bool,
    pub created_at: Time,
    pub updated_at: Time,
}

impl From<ConnectionRow> for Connection {
    fn from(ConnectionRow { id, name, kind, config, secret, created_at, updated_at, .. }: ConnectionRow) -> Connection {
        let config = serde_json::from_str(&config).unwrap_or_default();
        Connection { id, name, kind, config, has_secret: secret.is_some(), created_at, updated_at }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewConnection {
    pub name: String,
    /// One of `GET /connection-kinds`.
    pub kind: String,
    #[serde(default = "no_config")]
    #[schema(value_type = HashMap<String, Value>)]
    pub config: Value,
    /// Never returned. When replacing a connection, leave it out to keep it, or send "" to remove it.
    pub secret: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SecretChange {
    /// "" removes it.
    pub secret: String,
}

fn no_config() -> Value {
    serde_json::json!({})
}

impl NewConnection {
    pub(crate) fn checked(mut self, actor: &Actor) -> Result<NewConnection> {
        actor.require(TeamRole::Admin)?;
        require_right_to(actor, &self.kind)?;
        check_name("name", &self.name)?;
        if self.name.parse::<Id>().is_ok() {
            return Err(Error::bad_field("name", "bad_name", "that name would be taken for an id", "Choose another."));
        }
        if self.config.to_string().len() + self.secret.as_ref().map_or(0, String::len) > MOST_BYTES {
            let remedy = format!("Keep it, with the secret, within {} KiB.", MOST_BYTES >> 10);
            return Err(Error::bad_field("config", "out_of_range", "the configuration is too large", remedy));
        }
        let problems = lingshu_skills::check_connection(&self.kind, &mut self.config, &mut self.secret);
        if !problems.is_empty() {
            return Err(Error::invalid(problems));
        }
        crate::mcp::check_server(actor, &self).map(|()| self)
    }
}

impl App {
    pub async fn create_connection(&self, actor: &Actor, new: NewConnection) -> Result<Connection> {
        let row = self.connection_from(actor, Id::generate(), new.checked(actor)?);
        let mut changes = self.audited(actor, "connection.create", row.id, &row.name);
        changes.insert(&row);
        self.store.commit(changes).await.map_err(|error| Error::from(error).name_taken("connection", &row.name))?;
        self.list_tools_anew(actor, &row, None).await?;
        Ok(row.into())
    }

    pub async fn replace_connection(&self, actor: &Actor, id: Id, new: NewConnection) -> Result<Connection> {
        let old = self.connection_row(actor, id).await?;
        require_right_to(actor, &old.kind)?;
        let keeps_secret = new.secret.is_none();
        let mut row = self.connection_from(actor, id, new.checked(actor)?);
        (row.revision, row.created_at) = (old.revision + 1, old.created_at);
        if keeps_secret && row.secret.is_none() && old.secret.is_some() {
            // Otherwise anyone who can edit a connection could send its secret to a server of their own.
            if (&row.kind, serde_json::from_str::<Value>(&row.config)?)
                != (&old.kind, serde_json::from_str(&old.config)?)
            {
                let message = "a changed connection does not keep its secret";
                return Err(Error::bad_field("secret", "secret_needed", message, "Enter the secret again."));
            }
            row.secret.clone_from(&old.secret);
        }
        let mut changes = self.audited(actor, "connection.update", id, &row.name);
        changes.revise_connection(&row);
        let is_renamed = row.name != old.name;
        if is_renamed {
            self.refuse_if_rules_lose(&old, &row.name).await?;
        }
        let committed = self.store.commit(changes).await.map_err(Error::from);
        committed.map_err(|error| if is_renamed { error.name_taken("connection", &row.name) } else { error })?;
        self.list_tools_anew(actor, &row, Some(&old.kind)).await?;
        Ok(row.into())
    }

    pub async fn change_secret(
        &self,
        actor: &Actor,
        id: Id,
        SecretChange { secret }: SecretChange,
    ) -> Result<Connection> {
        let Connection { name, kind, config, .. } = self.connection(actor, id).await?;
        self.replace_connection(actor, id, NewConnection { name, kind, config, secret: Some(secret) }).await
    }

    pub async fn connection(&self, actor: &Actor, id: Id) -> Result<Connection> {
        Ok(as_seen_by(actor.role, self.connection_row(actor, id).await?).into())
    }

    pub async fn connections(&self, actor: &Actor, paging: Paging) -> Result<List<Connection>> {
        Ok(self.store.connections(actor.space, paging.page()?).await?.map(|row| as_seen_by(actor.role, row)).into())
    }

    pub async fn delete_connection(&self, actor: &Actor, id: Id) -> Result<()> {
        let row = self.connection_row(actor, id).await?;
        self.refuse_if_bound(actor.space, id).await?;
        let mut changes = self.audited(actor, "connection.delete", id, &row.name);
        changes.delete(&row);
        self.delete_with_tools(&row, changes).await
    }

    async fn connection_row(&self, actor: &Actor, id: Id) -> Result<ConnectionRow> {
        let row = self.store.connection(actor.space, &id.to_string()).await?;
        row.as_deref().cloned().ok_or(Error::not_found("connection"))
    }

    fn connection_from(
        &self,
        actor: &Actor,
        id: Id,
        NewConnection { name, kind, config, secret }: NewConnection,
    ) -> ConnectionRow {
        let secret = secret.filter(|secret| !secret.is_empty()).map(|secret| self.engine.vault.seal(id, &secret));
        let (config, now) = (config.to_string(), self.engine.now());
        ConnectionRow {
            id,
            space_id: actor.space,
            name,
            kind,
            config,
            secret,
            revision: 1,
            created_at: now,
            updated_at: now,
        }
    }
}

/// The way on after the encryption key is lost. It gives the space and the name of each connection
/// whose secret must be entered again.
pub async fn forget_secrets(location: &Location) -> Result<Vec<(String, String)>> {
    let store = location.open(Access::Server).await?;
    if Vault::open(&store, &location.key_file()).await.is_ok() {
        return Err(Error::conflict("key_is_right", "the encryption key is the right one, so nothing was forgotten"));
    }
    let (mut changes, mut forgotten) = (Changes::default(), Vec::new());
    for row in store.connections_with_secrets().await? {
        let space = store.space(row.space_id).await?;
        forgotten.push((space.map(|space| space.name.clone()).unwrap_or_default(), row.name.clone()));
        changes.update(&ConnectionRow { secret: None, revision: row.revision + 1, ..row });
    }
    forgotten.extend(crate::accounts::SignIn::forget_secrets(&store, &mut changes).await?);
    changes.insert(&server_entry("key.replace", None, &format!("{} secrets forgotten", forgotten.len()), Time::now()));
    Vault::adopt(&store, &location.key_file(), changes).await?;
    store.close().await;
    Ok(forgotten)
}
