//! Rebuilding a run from its rows, after a long wait, a resume or a crash.

use std::collections::BTreeMap;
use std::sync::Arc;

use lingshu_core::{Level, RunKind, Status};
use lingshu_gate::Failure;
use lingshu_store::{Error, Page, Result, RunRow, StepRow};
use lingshu_task::{Driver, Ending, Facts, Plan, Position, Walk};

use super::Execution;
use super::ending::DEEPEST;
use super::journal::Journal;
use crate::live::Handle;
use crate::{Engine, patiently};

/// A step that keeps being cut off may be what brings the server down.
const MOST_RESTARTS: i32 = 50;

impl Engine {
    pub(super) async fn plan_of(&self, run: &RunRow) -> Result<Arc<Plan>> {
        match run.kind {
            RunKind::Graph => patiently(|| self.plan(run.space_id, run.version_id)).await,
            RunKind::Delivery => self.delivery_plan(),
            RunKind::Trial => Box::pin(patiently(|| self.trial_plan(run))).await,
            RunKind::Agent => Ok(Arc::default()),
        }
    }
}

impl Execution {
    pub(super) async fn load(journal: Journal, handle: Arc<Handle>) -> Result<Execution> {
        let (engine, run) = (journal.engine.clone(), &journal.run);
        let plan = engine.plan_of(run).await?;
        let input = engine.store.blobs().value(run.id, run.input.clone()).await?;
        let driver: Box<dyn Driver> = if run.kind == RunKind::Agent {
            Box::new(engine.turn_driver(run, input)?)
        } else {
            let facts = Facts {
                run: run.id,
                task: run.task_id,
                task_name: run.name.clone(),
                time: run.due_at.unwrap_or(run.created_at),
                timezone: run.timezone.clone(),
                input,
            };
            Box::new(Walk::new(plan.clone(), facts, engine.rows_loader()))
        };
        let (governance, agents) = engine.governance_of(run, &plan).await?;
        let (has_steps, is_too_deep) = (run.started_at.is_some() || !run.status.is_live(), run.depth > DEEPEST);
        let mut execution = Execution {
            driver,
            trail: engine.trail_of(run, &governance).await?,
            governance,
            is_seated: agents.new.is_none_or(|agent| engine.is_seated(agent, run.id)),
            agents,
            rules: Default::default(),
            caps: Default::default(),
            warnings: Default::default(),
            open: BTreeMap::new(),
            closed: BTreeMap::new(),
            calls: Default::default(),
            worker: None,
            ticket: None,
            is_past_deadline: false,
            engine,
            handle,
            journal,
            plan,
        };
        if execution.journal.run.state.is_some() {
            Box::pin(execution.restore_state()).await?;
        }
        if has_steps {
            Box::pin(execution.restore()).await?;
        }
        if is_too_deep && execution.journal.is_live() {
            let message = format!("more than {DEEPEST} runs led from one to the next; do the tasks form a loop?");
            Box::pin(execution.end(Ending::failed(message))).await?;
        }
        Ok(execution)
    }

    async fn restore(&mut self) -> Result<()> {
        let steps = self.journal.read_steps().await?;
        if !self.journal.is_live() {
            return Ok(());
        }
        for step in steps {
            let position = Position(step.position);
            self.warnings.extend(step.warning.clone());
            if step.status.is_live() {
                self.driver.restore(position, None);
                self.open.insert(position, step);
                continue;
            }
            self.journal.count_step(&step);
            let mut ending = Ending::new(step.status, step.error.clone());
            if let Some(output) = step.output.clone().filter(|_| self.driver.needs_output(position)) {
                ending.has_handles = output.has_handles();
                let json = self.engine.store.blobs().load(step.run_id, output).await?;
                (ending.output, ending.bytes) = (serde_json::from_str(&json)?, json.len());
            }
            self.driver.restore(position, Some(ending));
            if position.item().is_none() {
                self.closed.insert(position, step);
            }
        }
        self.driver.reopen().map_err(Error::Failed)?;

        let was_calling = |(position, step): (&Position, &StepRow)| {
            (step.status == Status::Running && !self.driver.is_loop(*position)).then_some(*position)
        };
        for position in Vec::from_iter(self.open.iter().filter_map(was_calling)) {
            self.recover_call(position).await?;
        }
        Ok(())
    }

    /// A read is simply made again, at no cost to its retries. A write is for a person to judge.
    async fn recover_call(&mut self, position: Position) -> Result<()> {
        let step = self.edit(position);
        if step.uncertain {
            let failure = Failure::uncertain("the server stopped during this step");
            return self.fail_attempt(position, Status::Interrupted, failure).await;
        }
        if step.attempts - step.failures > MOST_RESTARTS {
            let message = format!("the server has stopped during this step more than {MOST_RESTARTS} times");
            return self.settle(position, Ending::failed(message)).await;
        }
        (step.status, step.permit_id) = (Status::Queued, None);
        self.log(Level::Warn, position, "the server stopped during this step, which is safe to do again".to_owned());
        Ok(())
    }
}

impl Journal {
    /// All the run's steps in the order of positions, after which events can be numbered on.
    pub(super) async fn read_steps(&mut self) -> Result<Vec<StepRow>> {
        let (store, space, run) = (self.engine.store.clone(), self.run.space_id, self.run.id);
        let steps = patiently(|| store.steps(space, run, None, Page::ALL)).await?.items;
        self.saw_seq(patiently(|| store.last_seq(space, run)).await?);
        Ok(steps)
    }
}
