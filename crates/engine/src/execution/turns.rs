//! What is particular to agents' turns: starting one as a child, and remembering one that has ended.

use lingshu_agent::{Turn, TurnInput};
use lingshu_core::{ApprovalMode, Origin, RunKind};
use lingshu_gate::Failure;
use lingshu_store::{Result, RunRow, TurnRow};
use lingshu_task::{Position, Step};
use serde_json::{Value, json};

use super::Execution;
use crate::{Engine, Governance, NewTurn};

impl Engine {
    pub(super) fn turn_driver(&self, run: &RunRow, input: Value) -> Result<Turn> {
        let engine = self.clone();
        let make_step = move |author, skill: &str| {
            let entry = engine.registry.get(skill).or_else(|| engine.registry.inner(skill));
            Step::plain(author, skill, entry.map(|entry| &entry.schema))
        };
        Ok(Turn::new(serde_json::from_value(input)?, run.round as usize, Box::new(make_step)))
    }
}

impl Execution {
    /// Not yet linked to its parent.
    pub(super) async fn child_turn(
        &mut self,
        agent: &str,
        input: Value,
        asked: Option<ApprovalMode>,
    ) -> Result<std::result::Result<RunRow, Failure>> {
        let parent = &self.journal.run;
        let (row, agent) = match self.engine.agent(parent.space_id, agent).await {
            Ok(found) => found,
            Err(failure) => return Ok(Err(failure)),
        };
        // What a model wrote may tighten the agent's mode, but not loosen it.
        let own =
            if self.governance.confined { asked.max(Some(agent.approval)) } else { asked.or(Some(agent.approval)) };
        let owner = parent.own_task().or(self.governance.owner);
        let task = parent.own_task().map(|_| parent.name.clone()).or_else(|| self.governance.task.clone());
        let relayed = parent.kind == RunKind::Agent || self.governance.relayed;
        let governance =
            Governance { approval: self.governance.approval.max(own), owner, task, relayed, ..self.governance.clone() };
        let new = NewTurn {
            agent: &row,
            input: serde_json::from_value::<TurnInput>(input)?,
            governance,
            user: parent.user_id,
            origin: Origin::Parent,
            timezone: &parent.timezone,
        };
        let run = new.row(&self.engine).await?;
        if let Some(owner_id) = owner.filter(|_| !parent.is_trial()) {
            let (id, space_id) = (run.id, run.space_id);
            self.journal.changes.insert(&TurnRow {
                owner_id,
                id,
                space_id,
                message: None,
                answer: None,
                recollection: None,
            });
        }
        Ok(Ok(run))
    }

    pub(super) fn remember_turn(&mut self, output: &Value) {
        if let Some((owner, recollection)) = self.governance.owner.zip(self.driver.recollection()) {
            let answer = output["text"].as_str().map(str::to_owned);
            self.journal.changes.end_turn(owner, self.handle.run, answer, recollection.to_string());
        }
    }

    /// What the model had written when its step failed or was stopped.
    pub(super) fn unfinished_words(&self, position: Position) -> Option<Value> {
        let words = self.handle.draft.get()?.follow().borrow().clone();
        (words.position == position.0 && words.text.len() + words.reasoning.len() > 0)
            .then(|| json!({"text": words.text, "reasoning": words.reasoning}))
    }
}
