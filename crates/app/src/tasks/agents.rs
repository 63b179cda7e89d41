//! What a task asks of agents in vain.

use lingshu_core::{Field, Id, Problem, excerpt};
use lingshu_gate::Agent;
use lingshu_task::is_script;
use serde_json::Value;

use super::checking::{CONNECTION_KEYS, entries, literal};
use crate::{App, Result};

const PERMIT_IT: &str = "Permit it on the agent's page, or the step will fail.";

impl App {
    pub(super) async fn agent_warnings(&self, space: Id, document: &Value) -> Result<Vec<Problem>> {
        let asked = entries(document).filter(|(.., step)| step["skill"] == "agent.run");
        let asked = asked.map(|(field, _, step)| (field.key("with").key("agent"), &step["with"]["agent"], false));
        let mut warnings = Vec::new();
        for (field, name, governs) in Vec::from_iter(asked.chain([(Field::new("agent"), &document["agent"], true)])) {
            let Some(name) = literal(name) else { continue };
            match self.store.agent(space, name).await? {
                Some(row) if governs => warnings.extend(refusals(&serde_json::from_str(&row.document)?, document)),
                Some(_) => {}
                None => {
                    let message = format!("there is no agent `{}`", excerpt(name));
                    warnings.push(field.problem("unknown_agent", message, "Add it before the task runs."));
                }
            }
        }
        Ok(warnings)
    }
}

fn refusals(agent: &Agent, document: &Value) -> Vec<Problem> {
    let mut refusals = Vec::new();
    for (field, _, step) in entries(document) {
        let Some(skill) = step["skill"].as_str().map(|skill| if is_script(skill) { "script.run" } else { skill })
        else {
            continue;
        };
        if skill != "agent.run" && !agent.permits(skill) {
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
