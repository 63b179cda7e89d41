//! Everything that a run's end sets off is written in the same commit as the end itself.

use lingshu_core::{Id, Level, NotificationKind, Origin, Status};
use lingshu_store::{NotificationRow, Result};
use lingshu_task::Outcome;
use serde_json::{Value, json};

use super::NewRun;
use super::journal::Journal;
use crate::Signal;

/// How many runs may lead from one to the next, as sub-tasks or by `after`.
pub(super) const DEEPEST: i32 = 32;

impl Journal {
    pub async fn end(&mut self, status: Status, error: Option<String>) -> Result<()> {
        if let Some(error) = &error {
            self.log(Level::Error, None, format!("run {status}: {error}"));
            if status.is_failure() && self.run.parent_id.is_none() {
                self.notify(NotificationKind::RunFailed, error.clone());
            }
        }
        self.set_status(status, None, None);
        self.is_ending = true;
        (self.run.error, self.run.ended_at) = (error, Some(self.engine.now()));
        self.tell_parent();
        self.start_followers().await
    }

    pub fn tell_parent(&mut self) {
        if let (Some(parent), Some(position)) = (self.run.parent_id, self.run.parent_position) {
            self.signal(parent, &Signal::Check { position });
        }
    }

    pub fn notify(&mut self, kind: NotificationKind, message: String) {
        if self.run.is_trial() {
            return;
        }
        self.changes.insert(&NotificationRow {
            id: Id::generate(),
            space_id: self.run.space_id,
            kind,
            task_id: self.run.task_id,
            run_id: Some(self.run.id),
            subject: self.run.name.clone(),
            message,
            read_at: None,
            created_at: self.engine.now(),
        });
    }

    async fn start_followers(&mut self) -> Result<()> {
        let status = self.run.status;
        let wants = |outcome| match outcome {
            Outcome::Succeeded => status == Status::Succeeded,
            Outcome::Failed => status.is_failure(),
            Outcome::Any => status != Status::Cancelled,
        };
        // A sub-task's run starts nothing, or a follower that calls it would multiply without end.
        let may_lead = self.run.parent_id.is_none() && self.run.depth <= DEEPEST;
        let Some(task) = self.run.own_task().filter(|_| may_lead) else { return Ok(()) };
        for follower in self.engine.followers(self.run.space_id, task, wants) {
            let output = match self.run.output.clone() {
                Some(output) => self.engine.store.blobs().value(self.run.id, output).await?,
                None => Value::Null,
            };
            let mut input = follower.triggers.input.clone();
            let after =
                json!({"task": task, "run": self.run.id, "status": status, "error": self.run.error, "output": output});
            input.insert("after".to_owned(), after);
            let timezone = &follower.triggers.timezone;
            let new = NewRun { task: &follower.task, origin: Origin::After, timezone, input: &input.into() };
            let mut run = new.row(&self.engine).await?;
            run.depth = self.run.depth + 1;
            self.start_run(run);
        }
        Ok(())
    }
}
