//! Conversations: a list of an agent's turns, each of which is a run.

mod relaying;
mod turns;
mod words;

use std::sync::Arc;

use lingshu_core::{ApprovalMode, ChatMode, Id, Time, excerpt};
use lingshu_store::{Changes, ConversationRow};
use serde::{Deserialize, Serialize};
pub use turns::*;
use utoipa::{IntoParams, ToSchema};
pub use words::*;

use crate::error::check_name;
use crate::{Actor, AgentDocument, App, Error, List, Paging, Result};

const MOST_MOUNTS: usize = 50;

#[derive(Debug, Serialize, ToSchema)]
pub struct Conversation {
    pub id: Id,
    /// Empty until its first message, from which it is taken.
    pub title: String,
    pub agent: Id,
    pub approval: ApprovalMode,
    pub mode: ChatMode,
    /// The MCP servers, by name, whose tools it adds to its agent's.
    pub mounts: Vec<String>,
    pub created_at: Time,
    /// Of its latest message.
    pub updated_at: Time,
}

impl From<ConversationRow> for Conversation {
    fn from(row: ConversationRow) -> Conversation {
        let ConversationRow { id, title, agent_id: agent, approval, mode, mounts, created_at, updated_at, .. } = row;
        let mounts = serde_json::from_str(&mounts).unwrap_or_default();
        Conversation { id, title, agent, approval, mode, mounts, created_at, updated_at }
    }
}

/// What is left out stays as it is or, in a new conversation, as its agent has it.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ConversationChange {
    pub title: Option<String>,
    /// By id or name.
    pub agent: Option<String>,
    /// It holds from the next call on, also in a turn that is under way.
    pub approval: Option<ApprovalMode>,
    pub mode: Option<ChatMode>,
    pub mounts: Option<Vec<String>>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ConversationFilter {
    /// A part of a title, a message or an answer.
    pub search: Option<String>,
    pub agent: Option<Id>,
}

impl App {
    pub(crate) async fn conversation_row(&self, actor: &Actor, id: Id) -> Result<Arc<ConversationRow>> {
        let row = self.store.conversation(actor.space, id).await?.filter(|row| row.user_id == actor.user.id);
        row.ok_or_else(|| Error::not_found("conversation"))
    }

    pub async fn conversation(&self, actor: &Actor, id: Id) -> Result<Conversation> {
        Ok(ConversationRow::clone(&*self.conversation_row(actor, id).await?).into())
    }

    /// The one with the latest message first.
    pub async fn conversations(
        &self,
        actor: &Actor,
        filter: ConversationFilter,
        paging: Paging,
    ) -> Result<List<Conversation>> {
        let search = filter.search.as_deref().map(str::trim).filter(|part| !part.is_empty());
        Ok(self.store.conversations(actor.space, actor.user.id, filter.agent, search, paging.page()?).await?.into())
    }

    pub async fn create_conversation(&self, actor: &Actor, mut change: ConversationChange) -> Result<Conversation> {
        let agent = self.agent_row(actor, change.agent.take().as_deref()).await?;
        let (id, now) = (Id::generate(), self.engine.now());
        let blank = ConversationRow {
            id,
            space_id: actor.space,
            user_id: actor.user.id,
            agent_id: agent.id,
            title: String::new(),
            approval: serde_json::from_str::<AgentDocument>(&agent.document)?.approval,
            mode: ChatMode::default(),
            mounts: "[]".to_owned(),
            progress: None,
            is_open: false,
            last_id: id,
            created_at: now,
            updated_at: now,
        };
        let row = self.changed(actor, blank, change).await?;
        let mut changes = self.audited(actor, "conversation.create", id, &format!("{}, {}", agent.name, row.approval));
        changes.insert(&row);
        self.store.commit(changes).await?;
        Ok(row.into())
    }

    pub async fn change_conversation(&self, actor: &Actor, id: Id, change: ConversationChange) -> Result<Conversation> {
        let _alone = self.conversation_locks.of(id).await;
        let old = self.conversation_row(actor, id).await?;
        let row = self.changed(actor, ConversationRow::clone(&old), change).await?;
        let mut changes = match row.approval == old.approval {
            true => Changes::default(),
            false => self.audited(actor, "conversation.approval", id, row.approval.into()),
        };
        if row.mounts != old.mounts {
            changes.insert(&self.audit_row(actor.space, actor, "conversation.mounts", Some(id), &row.mounts));
        }
        changes.update(&row);
        self.store.commit(changes).await?;
        Ok(row.into())
    }

    async fn changed(
        &self,
        actor: &Actor,
        mut row: ConversationRow,
        change: ConversationChange,
    ) -> Result<ConversationRow> {
        if let Some(title) = change.title {
            check_name("title", &title)?;
            row.title = title;
        }
        if let Some(agent) = change.agent {
            row.agent_id = self.agent_row(actor, Some(&agent)).await?.id;
        }
        if let Some(mounts) = change.mounts {
            for (index, name) in mounts.iter().enumerate() {
                let found = self.store.connection(actor.space, name).await?;
                if index >= MOST_MOUNTS || !found.is_some_and(|found| found.kind == "mcp" && found.name == *name) {
                    let message = format!("there is no MCP server `{}`", excerpt(name));
                    return Err(Error::bad_field("mounts", "unknown_connection", message, "Add it first."));
                }
            }
            row.mounts = serde_json::to_string(&mounts)?;
        }
        (row.approval, row.mode) = (change.approval.unwrap_or(row.approval), change.mode.unwrap_or(row.mode));
        Ok(row)
    }

    /// Its own row goes last, so a deletion that is cut off can simply be repeated.
    pub async fn delete_conversation(&self, actor: &Actor, id: Id) -> Result<()> {
        let _alone = self.conversation_locks.of(id).await;
        let row = self.conversation_row(actor, id).await?;
        self.remove_turns(actor.space, id).await?;
        let mut changes = self.audited(actor, "conversation.delete", id, "");
        let _no_compaction = self.delete_context(actor.space, id, &mut changes).await?;
        changes.delete(&*row);
        Ok(self.store.commit(changes).await?)
    }
}
