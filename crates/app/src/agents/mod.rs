//! Saving and deleting agents.

mod think;
mod tools;

use std::sync::{Arc, LazyLock};

use lingshu_core::{Field, Id, Problem, Schema, Time, excerpt, suggest};
pub use lingshu_gate::Agent as AgentDocument;
use lingshu_gate::Registry;
use lingshu_store::{AgentRow, Changes};
use serde::Serialize;
use serde_json::Value;
pub(crate) use tools::Offered;
use utoipa::ToSchema;

use crate::backend::Backend;
use crate::error::{check_name, read_checked};
use crate::souls::Cards;
use crate::{Actor, AgentCard, App, Error, List, Paging, Result};

static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::of::<AgentDocument>);
/// The keys of `Agent` that are not the document's.
const ADDED_KEYS: [&str; 5] = ["id", "default", "card", "created_at", "updated_at"];

const DEFAULT_NAME: &str = "Lingshu";
const DEFAULT_SOUL: &str = "You are Lingshu (灵枢), a careful assistant for office work. Answer briefly, in the user's \
    language. Use your tools for facts, and never say that something was done unless a tool did it.";
const DEFAULT_SKILLS: &str = "file.list file.read file.write document.read table.read sql.query web.fetch web.search \
    shell.run notify.send task.* settings.* pack.* knowledge.* memory.* progress.update";

#[derive(Debug, Serialize, ToSchema)]
pub struct Agent {
    pub id: Id,
    /// Conversations that name no agent get this one. It can be changed, but not deleted.
    pub default: bool,
    #[serde(flatten)]
    pub document: AgentDocument,
    pub card: AgentCard,
    pub created_at: Time,
    pub updated_at: Time,
}

impl Agent {
    fn of(row: &AgentRow, cards: &Cards) -> Result<Agent> {
        let AgentRow { id, is_default: default, created_at, updated_at, .. } = *row;
        let document = serde_json::from_str(&row.document)?;
        Ok(Agent { id, default, card: cards.of(id, &document), document, created_at, updated_at })
    }
}

pub(crate) fn register(registry: &mut Registry, backend: &Backend) {
    registry.add_inner(think::Think(backend.clone()));
}

fn read_document(mut json: Value, registry: &Registry) -> Result<AgentDocument> {
    json.as_object_mut().into_iter().for_each(|keys| keys.retain(|key, _| !ADDED_KEYS.contains(&key.as_str())));
    let document: AgentDocument = read_checked(&SCHEMA, json)?;
    check_name("name", &document.name)?;
    if document.name.parse::<Id>().is_ok() {
        return Err(Error::bad_field("name", "bad_name", "that name would be taken for an id", "Choose another."));
    }
    let problems = misspelt_skills(&document, registry);
    if problems.is_empty() { Ok(document) } else { Err(Error::invalid(problems)) }
}

/// A space's own skills come and go, so their names are not checked.
fn misspelt_skills(document: &AgentDocument, registry: &Registry) -> Vec<Problem> {
    let is_sound = |name: &str| {
        name.ends_with('*') || name.starts_with("api.") || name.starts_with("mcp.") || registry.get(name).is_some()
    };
    let problem = |(index, name): (usize, &String)| {
        let remedy = suggest(name, registry.entries().map(|entry| entry.spec.name));
        let message = format!("there is no skill `{}`", excerpt(name));
        Field::new("skills").index(index).problem("unknown_skill", message, remedy)
    };
    document.skills.iter().enumerate().filter(|(_, name)| !is_sound(name)).map(problem).collect()
}

impl App {
    /// By id or name, or else the default one.
    pub(crate) async fn agent_row(&self, actor: &Actor, name: Option<&str>) -> Result<Arc<AgentRow>> {
        match name {
            Some(name) => self.store.agent(actor.space, name).await?.ok_or_else(|| Error::not_found("agent")),
            None => self.default_agent(actor.space).await.map(Arc::new),
        }
    }

    /// A space gets it when it first needs an agent.
    pub(crate) async fn default_agent(&self, space: Id) -> Result<AgentRow> {
        if let Some(row) = self.store.default_agent(space).await? {
            return Ok(row);
        }
        let document = AgentDocument {
            name: DEFAULT_NAME.to_owned(),
            soul: DEFAULT_SOUL.to_owned(),
            skills: DEFAULT_SKILLS.split(' ').map(str::to_owned).collect(),
            ..AgentDocument::default()
        };
        let (row, mut changes) =
            (AgentRow { is_default: true, ..self.new_agent(space, &document)? }, Changes::default());
        changes.insert(&row);
        match self.store.commit(changes).await {
            Err(lingshu_store::Error::Conflict) => {
                self.store.default_agent(space).await?.ok_or(Error::not_found("agent"))
            }
            committed => Ok(committed.map(|()| row)?),
        }
    }

    fn new_agent(&self, space_id: Id, document: &AgentDocument) -> Result<AgentRow> {
        let (name, document, now) = (document.name.clone(), serde_json::to_string(document)?, self.engine.now());
        Ok(AgentRow {
            id: Id::generate(),
            space_id,
            name,
            is_default: false,
            document,
            created_at: now,
            updated_at: now,
        })
    }

    pub async fn agents(&self, actor: &Actor, paging: Paging) -> Result<List<Agent>> {
        self.default_agent(actor.space).await?;
        let page = self.store.agents(actor.space, paging.page()?).await?;
        let cards = self.cards(actor.space).await?;
        Ok(List::new(page.items.iter().map(|row| Agent::of(row, &cards)).collect::<Result<_>>()?, page.next))
    }

    pub async fn agent(&self, actor: &Actor, id: Id) -> Result<Agent> {
        Agent::of(&*self.agent_row(actor, Some(&id.to_string())).await?, &self.cards(actor.space).await?)
    }

    pub async fn create_agent(&self, actor: &Actor, document: Value) -> Result<Agent> {
        // Or this one could take the default one's name.
        self.default_agent(actor.space).await?;
        let row = self.new_agent(actor.space, &read_document(document, &self.engine.registry)?)?;
        let mut changes = self.audited(actor, "agent.create", row.id, &row.name);
        changes.insert(&row);
        self.commit_agent(&row, changes).await
    }

    /// It holds from the next step on, also in turns that are under way.
    pub async fn replace_agent(&self, actor: &Actor, id: Id, document: Value) -> Result<Agent> {
        let AgentRow { is_default, created_at, .. } = *self.agent_row(actor, Some(&id.to_string())).await?;
        let row = AgentRow {
            id,
            is_default,
            created_at,
            ..self.new_agent(actor.space, &read_document(document, &self.engine.registry)?)?
        };
        let mut changes = self.audited(actor, "agent.update", id, &row.name);
        changes.update(&row);
        self.commit_agent(&row, changes).await
    }

    async fn commit_agent(&self, row: &AgentRow, changes: Changes) -> Result<Agent> {
        match self.store.commit(changes).await {
            Err(lingshu_store::Error::Conflict) => {
                Err(Error::conflict("name_taken", format!("there is already an agent called `{}`", row.name)))
            }
            Err(error) => Err(error.into()),
            Ok(()) => Agent::of(row, &self.cards(row.space_id).await?),
        }
    }

    /// No task may name it. Its conversations stay, and can be given another agent.
    pub async fn delete_agent(&self, actor: &Actor, id: Id) -> Result<()> {
        let row = self.agent_row(actor, Some(&id.to_string())).await?;
        if row.is_default {
            return Err(Error::conflict("default_agent", "the default agent can be changed, but not deleted"));
        }
        self.refuse_if_tasks_name(&row).await?;
        self.remove_turns(actor.space, id).await?;
        self.forget_experience(actor.space, id).await?;
        let mut changes = self.audited(actor, "agent.delete", id, &row.name);
        changes.delete(&*row);
        self.commit_without_memories(actor.space, id, changes).await
    }
}
