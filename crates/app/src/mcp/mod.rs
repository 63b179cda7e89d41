//! MCP servers. Each is a connection, whose tools are kept as skills of its space.

mod health;
mod sessions;
mod tools;
mod views;

use std::collections::HashMap;

use futures_util::future::join_all;
use lingshu_core::Id;
use lingshu_skills::mcp::{self, MOST_PASTED, McpConfig};
use lingshu_store::{Changes, ConnectionRow, Page, SkillSetRow};
pub(crate) use sessions::State;
pub use views::*;

use crate::apis::check_set_name;
use crate::connections::as_seen_by;
use crate::{Actor, App, Error, List, NewConnection, Result};

impl App {
    pub async fn mcp_servers(&self, actor: &Actor) -> Result<List<McpServer>> {
        let mut connections = self.store.connections(actor.space, Page::ALL).await?.items;
        connections.retain(|connection| connection.kind == mcp::KIND);
        let (sets, mut skills) = (self.store.skill_sets(actor.space).await?, HashMap::<Id, Vec<_>>::new());
        self.store
            .skills(actor.space)
            .await?
            .into_iter()
            .for_each(|row| skills.entry(row.set_id).or_default().push(row));
        let attempts = Vec::from_iter(connections.iter().map(|connection| self.mcp.attempts.last(connection.id)));
        let role = actor.role;
        let view = move |(connection, last): (ConnectionRow, Option<health::Attempt>)| {
            let connection = as_seen_by(role, connection);
            let set = sets.iter().find(|set| set.kind == mcp::KIND && set.connection_id == Some(connection.id));
            McpServer::new(connection, set, set.and_then(|set| skills.remove(&set.id)).unwrap_or_default(), last)
        };
        let all = tokio::task::spawn_blocking(move || {
            connections.into_iter().zip(attempts).map(view).collect::<Result<Vec<_>>>()
        });
        Ok(List::new(all.await.map_err(Error::internal)??, None))
    }

    /// If one of them is wrong, none is added.
    pub async fn add_mcp_servers(
        &self,
        actor: &Actor,
        PastedServers { json }: PastedServers,
    ) -> Result<List<McpServer>> {
        let servers = mcp::read_pasted(json).filter(|servers| servers.len() <= MOST_PASTED).ok_or_else(|| {
            let remedy = format!(
                "Paste JSON with 1 to {MOST_PASTED} servers under `mcpServers`, each with a `url` or a `command`."
            );
            Error::bad_field("json", "bad_document", "this is not a list of MCP servers", remedy)
        })?;
        let (mut names, mut adding) = (Vec::new(), Vec::new());
        for (name, config) in servers {
            let new = NewConnection { name: name.clone(), kind: mcp::KIND.to_owned(), config, secret: None }
                .checked(actor)?;
            if names.contains(&name) || self.store.connection(actor.space, &name).await?.is_some() {
                return Err(Error::from(lingshu_store::Error::Conflict).name_taken("connection", &name));
            }
            names.push(name);
            adding.push(self.create_connection(actor, new));
        }
        join_all(adding).await.into_iter().collect::<Result<Vec<_>>>()?;
        let mut all = self.mcp_servers(actor).await?;
        all.items.retain(|server| names.contains(&server.name));
        Ok(all)
    }

    /// Unlike any other change to a connection, this keeps its secret, since that still goes where it went.
    pub async fn mark_read_only(&self, actor: &Actor, id: Id, ReadOnlyTools { tools }: ReadOnlyTools) -> Result<()> {
        let old = self.store.connection(actor.space, &id.to_string()).await?.filter(|row| row.kind == mcp::KIND);
        let old = old.ok_or(Error::not_found("connection"))?;
        let mut config: serde_json::Value = serde_json::from_str(&old.config)?;
        config["read_only"] = tools.into();
        let new = NewConnection { name: old.name.clone(), kind: old.kind.clone(), config, secret: None };
        let config = new.checked(actor)?.config.to_string();
        let row = ConnectionRow { config, revision: old.revision + 1, updated_at: self.engine.now(), ..(*old).clone() };
        let mut changes = self.audited(actor, "connection.update", id, &row.name);
        changes.revise_connection(&row);
        self.store.commit(changes).await?;
        self.keep_tools(actor.space, id, None).await
    }

    /// Once a connection is saved. A server that is down can be, and shows what went wrong.
    pub(crate) async fn list_tools_anew(
        &self,
        actor: &Actor,
        row: &ConnectionRow,
        old_kind: Option<&str>,
    ) -> Result<()> {
        if old_kind == Some(mcp::KIND) {
            self.mcp.forget(row.id);
            self.keep_tools(row.space_id, row.id, None).await?;
        }
        if row.kind == mcp::KIND {
            self.test_mcp_server(actor, row.id).await;
        }
        Ok(())
    }

    /// Commits the deletion of a connection with that of its tools. Its session and its program's files go too.
    pub(crate) async fn delete_with_tools(&self, row: &ConnectionRow, mut changes: Changes) -> Result<()> {
        let alone = self.task_locks.of(row.space_id).await;
        if let Some(set) = self.tool_set(row.space_id, row.id).await? {
            changes.delete(&set).delete_skills(&set);
        }
        self.store.commit(changes).await?;
        drop(alone);
        self.mcp.forget(row.id);
        // Most connections have none.
        let _ = tokio::fs::remove_dir_all(self.program_home(row.id)).await;
        Ok(())
    }

    async fn tool_set(&self, space: Id, connection: Id) -> Result<Option<SkillSetRow>> {
        let mut sets = self.store.skill_sets(space).await?.into_iter();
        Ok(sets.find(|set| set.kind == mcp::KIND && set.connection_id == Some(connection)))
    }
}

/// Beyond what holds for every connection.
pub(crate) fn check_server(actor: &Actor, new: &NewConnection) -> Result<()> {
    if new.kind != mcp::KIND {
        return Ok(());
    }
    if serde_json::from_value::<McpConfig>(new.config.clone())?.transport == mcp::Transport::Stdio {
        actor.require_powers()?;
    }
    check_set_name(&new.name)
}
