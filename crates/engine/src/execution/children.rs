//! Sub-tasks and agents' turns. A step has at most one child run: each further attempt resumes it, so that what it has
//! done is not done again. The child's `round` tells which attempt its result belongs to.

use lingshu_core::{ApprovalMode, Id, Origin, ResumeAction, RunKind, Status, WaitingFor, excerpt};
use lingshu_gate::Failure;
use lingshu_store::{Result, RunRow, StepRow};
use lingshu_task::{Ending, Position};
use serde_json::Value;

use super::journal::Journal;
use super::{Execution, NewRun};
use crate::{Decisions, Signal, patiently};

impl Journal {
    /// Begins the step's next attempt.
    pub(super) fn resume_child(&mut self, step: &mut StepRow, child: Id, action: Option<ResumeAction>) {
        (step.status, step.waiting_for, step.started_at) =
            (Status::Waiting, Some(WaitingFor::SubTask), self.engine.now());
        (step.attempts, step.error) = (step.attempts + 1, None);
        let decisions = Decisions { action, ..Decisions::default() };
        self.signal(child, &Signal::Resume { round: step.attempts - 1, decisions });
        // A child that has been deleted will never answer.
        self.signal(self.run.id, &Signal::Check { position: step.position });
    }
}

pub(super) enum Child {
    Task(String),
    Turn(String, Option<ApprovalMode>),
}

impl Execution {
    pub(super) async fn spawn_child(&mut self, position: Position, child: Child, input: Value) -> Result<()> {
        let made = match child {
            _ if self.engine.is_full(self.handle.space) => {
                Err(Failure::not_applied("this space has too many live runs"))
            }
            Child::Task(task) => self.sub_task(&task, input).await?,
            Child::Turn(agent, approval) => self.child_turn(&agent, input, approval).await?,
        };
        let child = match made {
            Ok(child) => child,
            Err(failure) => return self.fail_attempt(position, Status::Failed, failure).await,
        };
        let parent = &self.journal.run;
        let child = RunRow {
            origin: if parent.is_trial() { Origin::Trial } else { Origin::Parent },
            user_id: parent.user_id,
            personal: parent.personal,
            due_at: parent.due_at,
            parent_id: Some(parent.id),
            parent_position: Some(position.0),
            root_id: parent.root_id,
            depth: parent.depth + 1,
            round: self.open[&position].attempts - 1,
            ..child
        };
        self.edit(position).link_id = Some(child.id);
        self.journal.start_run(child);
        self.wait(position, WaitingFor::SubTask, None);
        Ok(())
    }

    async fn sub_task(&mut self, name: &str, input: Value) -> Result<std::result::Result<RunRow, Failure>> {
        let (engine, parent) = (&self.engine, &self.journal.run);
        let found = patiently(|| engine.store.tasks_known_as(parent.space_id, name)).await?;
        let refused = |why: String| Ok(Err(Failure::permanent(why)));
        // A saved step has an id, but a model may give a name.
        let task = match found.as_slice() {
            [task] if task.archived => return refused(format!("the sub-task `{}` is archived", excerpt(&task.name))),
            [task] if !task.draft => task,
            [] if name.parse::<Id>().is_err() => return refused(format!("there is no task `{}`", excerpt(name))),
            [] | [_] => return refused("the sub-task has been deleted, or is a draft".to_owned()),
            _ => return refused(format!("several tasks are called `{name}`")),
        };
        let plan = patiently(|| engine.plan(task.space_id, task.version_id)).await?;
        let input = match plan.complete_input(serde_json::from_value(input).unwrap_or_default()) {
            Ok(input) => input,
            Err(problems) => return Ok(Err(Failure::permanent(format!("the sub-task's {}", problems[0])))),
        };
        let new = NewRun { task, origin: Origin::Parent, timezone: &parent.timezone, input: &input };
        Ok(Ok(RunRow { governance: self.governance.stored()?, ..new.row(engine).await? }))
    }

    /// Ends the step's attempt if its child has ended.
    pub(super) async fn check_child(&mut self, position: Position, id: Id) -> Result<()> {
        let (store, space) = (self.engine.store.clone(), self.handle.space);
        let Some(child) = patiently(|| store.run(space, id)).await? else {
            self.edit(position).link_id = None;
            return self.settle(position, Ending::failed("the sub-task has been deleted".to_owned())).await;
        };
        if child.status.is_live() || child.round < self.open[&position].attempts - 1 {
            return Ok(());
        }
        Box::pin(self.take_warning_of(position, id)).await?;
        let (name, kind) = (child.name, child.kind);
        let told = |error: &str| match kind {
            RunKind::Agent => format!("agent `{name}`: {error}"),
            _ => format!("sub-task `{name}`: {error}"),
        };
        if child.status == Status::Succeeded {
            self.journal.run.degraded |= child.degraded;
            self.journal.run_changed |= child.degraded;
            let mut ending = Ending::new(Status::Succeeded, None);
            if let Some(output) = child.output {
                match self.engine.whole_output(id, output).await? {
                    Ok(output) => ending.output = output,
                    Err(why) => ending = Ending::failed(told(&why.message)),
                }
            }
            return self.settle(position, ending).await;
        }
        let is_uncertain = !patiently(|| store.uncertain_steps(space, id)).await?.is_empty();
        let step = self.edit(position);
        step.uncertain = is_uncertain;
        let status = match child.status {
            // A waiting step has an error only once its time limit has cancelled its child.
            Status::Cancelled if step.error.is_some() => Status::TimedOut,
            Status::Cancelled => Status::Failed,
            failure => failure,
        };
        let message = told(&child.error.unwrap_or_default());
        if is_uncertain || (child.status, status) == (Status::Cancelled, Status::Failed) {
            return self.settle(position, Ending::new(status, Some(message))).await;
        }
        self.fail_attempt(position, status, Failure::not_applied(message)).await
    }

    /// A step that was cut short is uncertain until its child has shown that it was not writing.
    pub(super) async fn clear_doubt(&mut self, position: Position) -> Result<()> {
        self.commit().await?;
        let (store, space, run) = (self.engine.store.clone(), self.handle.space, self.handle.run);
        let step = patiently(|| store.step(space, run, position.0)).await?.filter(|step| step.uncertain);
        let Some((child, mut step)) = step.and_then(|step| Some((step.child()?, step))) else { return Ok(()) };
        let is_live = patiently(|| store.run(space, child)).await?.is_some_and(|child| child.status.is_live());
        if !is_live && patiently(|| store.uncertain_steps(space, child)).await?.is_empty() {
            step.uncertain = false;
            self.closed.entry(position).and_modify(|closed| closed.uncertain = false);
            self.journal.write_step(&mut step);
            self.journal.tell_parent();
        }
        Ok(())
    }
}
