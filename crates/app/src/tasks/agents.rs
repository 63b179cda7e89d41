//! The agents that a task names. They are stored by id and shown by name, so renaming one disturbs no task or run.

use lingshu_core::{Field, Id, Problem, excerpt};
use lingshu_gate::Agent;
use lingshu_store::AgentRow;
use lingshu_task::called_skill;
use serde_json::{Value, json};

use super::checking::{CONNECTION_KEYS, entries, literal};
use crate::{App, Error, Result};

const DELEGATES: &str = "agent.run";
const GOVERNOR: &str = "/agent";
const PERMIT_IT: &str = "Permit it on the agent's page, or the step will fail.";
const MOST_TASKS_NAMED: usize = 5;

/// Each place in a document that names an agent: its field, its JSON pointer, and that name.
fn references(document: &Value) -> Vec<(Field, String, String)> {
    let in_step = |(field, pointer, step): (Field, String, &Value)| {
        let name = literal(&step["with"]["agent"]).filter(|_| step["skill"] == DELEGATES)?;
        Some((field.key("with").key("agent"), pointer + "/with/agent", name.to_owned()))
    };
    let own = document["agent"].as_str().map(|name| (Field::new("agent"), GOVERNOR.to_owned(), name.to_owned()));
    entries(document).filter_map(in_step).chain(own).collect()
}

pub(crate) fn agents_named(document: &Value) -> impl Iterator<Item = String> {
    references(document).into_iter().map(|(.., name)| name)
}

impl App {
    pub(super) async fn name_agents_by_id(&self, space: Id, document: &mut Value) -> Result<()> {
        if !references(document).is_empty() {
            // It is made on first need, and this may be that.
            self.default_agent(space).await?;
        }
        self.rewrite_agents(space, document, |row| json!(row.id)).await
    }

    pub(super) async fn with_agents_named(&self, space: Id, mut document: Value) -> Result<Value> {
        self.rewrite_agents(space, &mut document, |row| json!(row.name)).await?;
        Ok(document)
    }

    /// One that does not exist stays as it is written.
    async fn rewrite_agents(&self, space: Id, document: &mut Value, write: fn(&AgentRow) -> Value) -> Result<()> {
        for (_, pointer, name) in references(document) {
            if let (Some(row), Some(place)) = (self.store.agent(space, &name).await?, document.pointer_mut(&pointer)) {
                *place = write(&row);
            }
        }
        Ok(())
    }

    /// What the task asks of agents in vain.
    pub(super) async fn agent_warnings(&self, space: Id, document: &Value) -> Result<Vec<Problem>> {
        let mut warnings = Vec::new();
        for (field, pointer, name) in references(document) {
            match self.store.agent(space, &name).await? {
                Some(row) if pointer == GOVERNOR => {
                    warnings.extend(refusals(&serde_json::from_str(&row.document)?, document));
                }
                Some(_) => {}
                None => {
                    let message = format!("there is no agent `{}`", excerpt(&name));
                    warnings.push(field.problem("unknown_agent", message, "Add it before the task runs."));
                }
            }
        }
        Ok(warnings)
    }

    pub(crate) async fn refuse_if_tasks_name(&self, agent: &AgentRow) -> Result<()> {
        let known_as = [agent.id.to_string(), agent.name.clone()];
        let names_it = |document: &Value| references(document).iter().any(|(.., name)| known_as.contains(name));
        let Some(names) = self.some_tasks(agent.space_id, "agent", names_it).await? else { return Ok(()) };
        Err(Error::conflict("in_use", format!("tasks use this agent, such as `{names}`; change or delete them first")))
    }

    /// The names of a few whose documents have the text and pass the test, to go between backquotes.
    pub(super) async fn some_tasks(
        &self,
        space: Id,
        text: &str,
        test: impl Fn(&Value) -> bool,
    ) -> Result<Option<String>> {
        let mut tasks = Vec::new();
        for version in self.store.versions_mentioning(space, text).await? {
            let document: Value = serde_json::from_str(&version.document)?;
            if tasks.len() < MOST_TASKS_NAMED && test(&document) {
                tasks.push(excerpt(document["name"].as_str().unwrap_or_default()));
            }
        }
        Ok((!tasks.is_empty()).then(|| tasks.join("`, `")))
    }
}

fn refusals(agent: &Agent, document: &Value) -> Vec<Problem> {
    let mut refusals = Vec::new();
    for (field, _, step) in entries(document) {
        let Some(skill) = step["skill"].as_str().map(called_skill) else {
            continue;
        };
        if skill != DELEGATES && !agent.permits(skill) {
            let message = format!("the agent `{}` may not use `{skill}`", agent.name);
            refusals.push(field.key("skill").problem("not_permitted", message, PERMIT_IT));
        }
        for (part, key) in CONNECTION_KEYS {
            // One that is named by id is left to the gate.
            let name = literal(&step[part][key]).filter(|name| name.parse::<Id>().is_err() && !agent.may_use(name));
            let message = name.map(|name| format!("the agent may not use the connection `{}`", excerpt(name)));
            refusals
                .extend(message.map(|message| field.key(part).key(key).problem("not_permitted", message, PERMIT_IT)));
        }
    }
    refusals
}
