//! Saving and deleting agents.

mod files;
mod saving;
mod think;
mod tools;

use std::sync::{Arc, LazyLock};

pub use files::*;
use lingshu_core::{Field, Id, Problem, Schema, Time, excerpt, suggest};
pub use lingshu_gate::Agent as AgentDocument;
use lingshu_gate::{Registry, RuleSet};
use lingshu_store::{AgentRow, Changes};
pub(crate) use saving::{AgentSetup, Edit, Saved};
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub(crate) use tools::Offered;
use utoipa::{IntoParams, ToSchema};

use crate::backend::Backend;
use crate::error::{check_name, read_checked, without_keys};
use crate::rules::is_safety;
use crate::souls::Cards;
use crate::teams::Part;
use crate::{Actor, AgentCard, App, Error, List, Paging, Result, SoulParts, WrittenBy};

static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::of::<AgentDocument>);
/// The keys of `Agent` that are not the document's.
const ADDED_KEYS: [&str; 6] = ["id", "default", "archived", "card", "created_at", "updated_at"];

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
    /// It is in no list, and does not run.
    pub archived: bool,
    #[serde(flatten)]
    pub document: AgentDocument,
    pub card: AgentCard,
    pub created_at: Time,
    pub updated_at: Time,
}

impl Agent {
    fn of(row: &AgentRow, cards: &Cards) -> Result<Agent> {
        let AgentRow { id, is_default: default, archived, created_at, updated_at, .. } = *row;
        let document = serde_json::from_str(&row.document)?;
        Ok(Agent { id, default, archived, card: cards.of(id, &document), document, created_at, updated_at })
    }
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AgentFilter {
    /// The archived ones instead.
    pub archived: Option<bool>,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Confirmation {
    /// The admin's own, for an agent that has a safety rule.
    pub password: Option<String>,
}

pub(crate) fn register(registry: &mut Registry, backend: &Backend) {
    registry.add_inner(think::Think(backend.clone()));
}

pub(crate) fn read_document(json: Value, registry: &Registry) -> Result<AgentDocument> {
    let document: AgentDocument = read_checked(&SCHEMA, without_keys(json, &ADDED_KEYS))?;
    check_name("name", &document.name)?;
    if document.name.parse::<Id>().is_ok() {
        return Err(Error::bad_field("name", "bad_name", "that name would be taken for an id", "Choose another."));
    }
    let problems = misspelt_skills(&document, registry);
    if problems.is_empty() { Ok(document) } else { Err(Error::invalid(problems)) }
}

/// A space's own skills come and go, so their names are not checked.
pub(crate) fn misspelt_skills(document: &AgentDocument, registry: &Registry) -> Vec<Problem> {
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
            Err(error) => Err(error.into()),
            Ok(()) => Box::pin(self.mend_agent(space, row.id)).await.map(|()| row),
        }
    }

    pub(crate) fn new_agent(&self, space_id: Id, document: &AgentDocument) -> Result<AgentRow> {
        let (name, document, now) = (document.name.clone(), serde_json::to_string(document)?, self.engine.now());
        Ok(AgentRow {
            id: Id::generate(),
            space_id,
            name,
            is_default: false,
            archived: false,
            document,
            created_at: now,
            updated_at: now,
        })
    }

    pub async fn agents(&self, actor: &Actor, filter: AgentFilter, paging: Paging) -> Result<List<Agent>> {
        self.default_agent(actor.space).await?;
        let page = self.store.listed_agents(actor.space, filter.archived == Some(true), paging.page()?).await?;
        let cards = self.cards(actor.space).await?;
        Ok(List::new(page.items.iter().map(|row| Agent::of(row, &cards)).collect::<Result<_>>()?, page.next))
    }

    pub async fn agent(&self, actor: &Actor, id: Id) -> Result<Agent> {
        Agent::of(&*self.agent_row(actor, Some(&id.to_string())).await?, &self.cards(actor.space).await?)
    }

    pub async fn create_agent(&self, actor: &Actor, document: Value) -> Result<Agent> {
        // Or this one could take the default one's name.
        self.default_agent(actor.space).await?;
        let document = read_document(document, &self.engine.registry)?;
        let saved = self.save_new(actor, self.new_agent(actor.space, &document)?, document).await?;
        Agent::of(&saved.row, &self.cards(actor.space).await?)
    }

    /// It holds from the next step on, also in turns that are under way.
    pub async fn replace_agent(&self, actor: &Actor, id: Id, document: Value, by: WrittenBy) -> Result<Agent> {
        let change = |setup: &mut AgentSetup| {
            let parts = |setup: &AgentSetup| (SoulParts::of(&setup.document), setup.settings());
            let (soul, settings) = parts(setup);
            setup.document = read_document(document, &self.engine.registry)?;
            let summary = match parts(setup) {
                (new, _) if new == soul => "Changed the settings",
                (_, new) if new == settings => "Changed the soul",
                _ => "Changed the soul and the settings",
            };
            Ok(summary.to_owned())
        };
        let edit = Edit { source: by.source.unwrap_or_default().into(), ..Edit::by(actor, "agent.update") };
        Agent::of(&self.revise(id, edit, change).await?.row, &self.cards(actor.space).await?)
    }

    /// No task may name it. Its conversations stay, and can be given another agent.
    pub async fn delete_agent(&self, actor: &Actor, id: Id, Confirmation { password }: Confirmation) -> Result<()> {
        let (_alone, Saved { row, setup, .. }) = self.hold(actor.space, id).await?;
        if row.is_default {
            return Err(Error::conflict("default_agent", "the default agent can be changed, but not deleted"));
        }
        self.guard_critical(actor, false, &Part::agent(&row)).await?;
        self.refuse_if_tasks_name(&row).await?;
        if let Some(rule) = setup.rules.rules.iter().find(|rule| is_safety(rule)) {
            self.audit_refusal(actor, Some(id), self.unlock(actor, password.as_deref(), rule).await).await?;
        }
        self.remove_turns(actor.space, id).await?;
        self.forget_experience(actor.space, id).await?;
        let mut changes = self.audited(actor, "agent.delete", id, &row.name);
        changes.delete_agent(&row);
        self.commit_without_memories(actor.space, id, changes).await?;
        self.write_agent_files(saving::rules_of(&row), None).await;
        // The rows are gone, and this has the engine forget them.
        Ok(self.engine.set_rules(saving::rules_of(&row), RuleSet::default(), Changes::default()).await?)
    }
}
