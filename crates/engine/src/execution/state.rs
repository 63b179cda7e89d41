//! A task's state: read once when a run starts, and written in the commit in which it succeeds.

use lingshu_core::{Id, Level, Status};
use lingshu_store::{Result, StateRow};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Execution;
use crate::patiently;

/// What a run began with.
#[derive(Default, Serialize, Deserialize)]
struct Taken {
    /// Grows with time. A run never undoes a run that started after it, or a reset since it started.
    turn: Id,
    values: Map<String, Value>,
}

impl Execution {
    pub(super) async fn take_state(&mut self) -> Result<()> {
        let mut taken = Taken { turn: Id::generate(), values: self.plan.state.clone() };
        for row in self.stored_state().await? {
            if let (Some(value), Some(json)) = (taken.values.get_mut(&row.name), row.value) {
                *value = serde_json::from_str(&json)?;
            }
        }
        let payload = self.engine.store.blobs().save(self.handle.run, serde_json::to_string(&taken)?).await?;
        (self.journal.run.state, self.journal.run_changed) = (Some(payload), true);
        self.driver.set_state(taken.values);
        Ok(())
    }

    pub(super) async fn restore_state(&mut self) -> Result<()> {
        let taken = self.taken().await?;
        self.driver.set_state(taken.values);
        Ok(())
    }

    pub(super) async fn keep_state(&mut self) -> Result<()> {
        let Some(task_id) = self.journal.run.own_task() else { return Ok(()) };
        let (turn, stored) = (self.taken().await?.turn, self.stored_state().await?);
        let (space_id, run, updated_at) = (self.handle.space, self.handle.run, self.engine.now());
        let mut values = std::collections::BTreeMap::new();
        for (position, step) in self.closed.iter().filter(|(_, step)| step.status == Status::Succeeded) {
            if let (Some(name), Some(output)) = (&self.driver.step(*position).remembers, step.output.clone()) {
                let json = self.engine.store.blobs().load(run, output).await?;
                values.extend((json != "null").then(|| (name.clone(), json)));
            }
        }
        // Those of steps that the task no longer has.
        for stale in stored.iter().filter(|row| row.turn < turn && !self.plan.state.contains_key(&row.name)) {
            self.journal.changes.delete(stale);
        }
        for (name, json) in values {
            if stored.iter().any(|row| row.name == name && row.turn > turn) {
                let message = format!("`{name}` was not remembered, since it was set or reset after this run started");
                self.journal.log(Level::Warn, None, message);
            } else {
                let row = StateRow { task_id, name, space_id, value: Some(json), turn, run_id: Some(run), updated_at };
                self.journal.changes.put(&row);
            }
        }
        Ok(())
    }

    async fn taken(&mut self) -> Result<Taken> {
        let Some(payload) = self.journal.run.state.clone() else { return Ok(Taken::default()) };
        Ok(serde_json::from_str(&self.engine.store.blobs().load(self.handle.run, payload).await?)?)
    }

    /// A trial sees that of the task being edited.
    async fn stored_state(&mut self) -> Result<Vec<StateRow>> {
        let Some(task) = self.journal.run.task_id else { return Ok(Vec::new()) };
        let (store, space) = (&self.engine.store, self.handle.space);
        patiently(|| store.state(space, task)).await
    }
}
