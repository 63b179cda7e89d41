//! Going on from where a run failed. It only rewrites rows; loading them does the rest.

use lingshu_core::{Level, ResumeAction, Status, WaitingFor};
use lingshu_store::{Result, StepRow};
use lingshu_task::Position;

use super::Execution;
use crate::Signal;

impl Execution {
    pub(super) async fn resume(&mut self, round: i32, action: Option<ResumeAction>) -> Result<()> {
        self.journal.run.round = round;
        self.journal.run_changed = true;
        if self.journal.is_live() {
            return Ok(());
        }
        if self.journal.run.status == Status::Succeeded {
            // A child that finished just as its parent gave up on it.
            self.journal.tell_parent();
            return Ok(());
        }
        let mut steps = self.journal.read_steps().await?;
        steps.retain(|step| self.walk.is_redone(Position(step.position), step.status));
        if action == Some(ResumeAction::Fail) {
            self.give_up(steps, round);
            return Ok(());
        }
        let only_uncertain = steps.iter().any(|step| step.uncertain);
        for step in steps {
            let is_meant = if only_uncertain { step.uncertain } else { step.status.is_failure() };
            self.reset(step, round, action.filter(|_| is_meant));
        }
        self.journal.log(Level::Info, None, "resumed".to_owned());
        (self.journal.run.error, self.journal.run.ended_at) = (None, None);
        self.journal.set_status(Status::Queued, Some(WaitingFor::Worker), None);
        self.journal.begin(self.plan.timeout);
        self.engine.live.join_lane(&self.journal.run);
        Ok(())
    }

    fn reset(&mut self, mut step: StepRow, round: i32, action: Option<ResumeAction>) {
        let position = Position(step.position);
        if self.walk.is_handler(position) || step.attempts == 0 {
            // The walk will decide on it afresh.
            self.journal.changes.delete(&step);
            return;
        }
        step.status = if self.walk.is_loop(position) {
            Status::Running
        } else if let Some(child) = child_of(&step) {
            // The child goes on from its own failed step, so what it has done is not done again.
            self.journal.signal(child, &Signal::Resume { round, action });
            Status::Waiting
        } else if action == Some(ResumeAction::Skip) {
            self.journal.run.degraded = true;
            self.log(Level::Warn, position, "skipped by a person's decision".to_owned());
            Status::Skipped
        } else {
            Status::Queued
        };
        if step.status != Status::Skipped {
            (step.started_at, step.ended_at) = (self.engine.now(), None);
        }
        (step.uncertain, step.failures, step.error, step.output) = (false, 0, None, None);
        self.journal.write_step(&mut step);
    }

    /// The person has found that the uncertain writes did not take place, and wants no more done.
    fn give_up(&mut self, steps: Vec<StepRow>, round: i32) {
        for mut step in steps.into_iter().filter(|step| step.uncertain || step.status == Status::Interrupted) {
            if let Some(child) = child_of(&step) {
                self.journal.signal(child, &Signal::Resume { round, action: Some(ResumeAction::Fail) });
            }
            (step.status, step.uncertain) = (Status::Failed, false);
            self.journal.write_step(&mut step);
        }
        self.journal.log(Level::Warn, None, "marked as failed by a person's decision".to_owned());
        self.journal.set_status(Status::Failed, None, None);
    }
}

fn child_of(step: &StepRow) -> Option<lingshu_core::Id> {
    step.link_id.filter(|_| step.waiting_for == Some(WaitingFor::SubTask))
}
