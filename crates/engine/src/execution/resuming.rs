//! Going on from where a run failed. It only rewrites rows; loading them does the rest.

use lingshu_core::{Level, ResumeAction, Status, WaitingFor};
use lingshu_store::{Result, StepRow};
use lingshu_task::Position;

use super::Execution;
use crate::{Decisions, Signal};

impl Execution {
    pub(super) async fn resume(&mut self, round: i32, decisions: Decisions) -> Result<()> {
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
        // All is counted again when the run ends, except the failure handler's steps, whose rows will be gone.
        let kept = steps.iter().filter(|step| !self.driver.is_handler(Position(step.position)));
        self.journal.tally(&-self.journal.counts_with(kept));
        steps.retain(|step| self.driver.is_redone(Position(step.position), step.status));
        let only_uncertain = steps.iter().any(|step| step.uncertain);
        for step in steps {
            let is_meant = if only_uncertain { step.uncertain } else { step.status.is_failure() };
            let action = decisions.steps.get(&step.path).copied().or(decisions.action.filter(|_| is_meant));
            self.reset(step, action);
        }
        self.journal.log(Level::Info, None, "resumed".to_owned());
        (self.journal.run.error, self.journal.run.ended_at) = (None, None);
        self.journal.set_status(Status::Queued, Some(WaitingFor::Worker), None);
        self.journal.restart_clock();
        self.journal.begin(self.plan.timeout);
        self.engine.live.join_lane(&self.journal.run);
        Ok(())
    }

    fn reset(&mut self, mut step: StepRow, action: Option<ResumeAction>) {
        let position = Position(step.position);
        let is_open_loop = self.driver.is_loop(position) && step.attempts > 0;
        // Skipping an uncertain sub-task means skipping the write inside it.
        let forwards = step.child().filter(|_| step.uncertain);
        let is_skipped = action == Some(ResumeAction::Skip) && !is_open_loop && forwards.is_none();
        if self.driver.is_handler(position) || (step.attempts == 0 && !is_skipped) {
            // The driver will decide on it afresh.
            self.journal.changes.delete(&step);
            return;
        }
        (step.uncertain, step.failures, step.error, step.output) = (false, 0, None, None);
        if is_skipped {
            step.status = Status::Skipped;
            self.journal.run.degraded = true;
            self.log(Level::Warn, position, "skipped by a person's decision".to_owned());
        } else {
            (step.started_at, step.ended_at) = (self.engine.now(), None);
            step.status = if is_open_loop { Status::Running } else { Status::Queued };
            if let Some(child) = forwards {
                self.journal.resume_child(&mut step, child, action);
            }
        }
        self.journal.write_step(&mut step);
    }

    /// The person wants nothing more done about the uncertain writes.
    pub(super) async fn give_up(&mut self) -> Result<()> {
        let mut steps = self.journal.read_steps().await?;
        let mut counts = -self.journal.counts_with(&steps);
        for step in steps.iter_mut().filter(|step| step.uncertain || step.status == Status::Interrupted) {
            if let Some(child) = step.child() {
                self.journal.signal(child, &Signal::GiveUp);
            }
            (step.status, step.uncertain) = (Status::Failed, false);
            self.journal.write_step(step);
        }
        self.journal.log(Level::Warn, None, "marked as failed by a person's decision".to_owned());
        self.journal.set_status(Status::Failed, None, None);
        counts += self.journal.counts_with(&steps);
        self.journal.tally(&counts);
        self.journal.run_changed = true;
        Ok(())
    }
}
