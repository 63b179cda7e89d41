//! Reading runs and their steps. Stored JSON goes out as it is, without being parsed into values.

use lingshu_core::{Effect, Id, Origin, RunKind, Status, Time, WaitingFor};
use lingshu_engine::Snapshot;
use lingshu_store::{Page, Payload, RunRow, StepRow};
use lingshu_task::{News, Position};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use crate::{Actor, App, Error, List, Paging, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct Run {
    pub id: Id,
    /// An agent's turn is of kind `agent`, and has no document.
    pub kind: RunKind,
    pub task: Option<Id>,
    pub name: String,
    pub status: Status,
    /// It went on past a step that failed or was skipped by hand.
    pub degraded: bool,
    pub waiting_for: Option<WaitingFor>,
    /// When its next timer ends, while it is waiting.
    pub wake_at: Option<Time>,
    pub trigger: Origin,
    pub due_at: Option<Time>,
    /// The run whose sub-task this is.
    pub parent: Option<Id>,
    #[serde(flatten)]
    pub data: Data,
    pub error: Option<String>,
    pub created_at: Time,
    pub started_at: Option<Time>,
    pub ended_at: Option<Time>,
    pub duration_ms: Option<i64>,
    /// A person acted on it after it had ended, so its duration may include the wait for them.
    pub resumed: bool,
    /// The number of the event that its last change was.
    pub seq: i64,
    /// The steps that have begun, without the items of loops. Left out of lists and events.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<Step>>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Step {
    /// `fetch`, or `send[3]` for an item of a loop.
    pub id: String,
    /// Its key within the run.
    pub position: i64,
    pub skill: String,
    pub status: Status,
    pub effect: Option<Effect>,
    /// It wrote, and nobody knows whether the write took place.
    pub uncertain: bool,
    pub waiting_for: Option<WaitingFor>,
    pub wake_at: Option<Time>,
    /// The one that it is waiting for.
    pub approval: Option<Id>,
    /// The sub-task's run.
    pub child: Option<Id>,
    pub attempts: i32,
    #[serde(flatten)]
    pub data: Data,
    pub error: Option<String>,
    /// What the guard would have done, had it not been set only to warn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    /// Of the last attempt.
    pub started_at: Time,
    pub ended_at: Option<Time>,
    pub duration_ms: Option<i64>,
    /// Measured for a step that ran processes, over all of them.
    pub cpu_ms: Option<i64>,
    pub peak_memory_bytes: Option<i64>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Data {
    #[schema(value_type = Value)]
    pub input: Option<Box<RawValue>>,
    /// A run's is its last step's. A table that is too large to list has `first_rows` and `download` in place of `rows`.
    #[schema(value_type = Value)]
    pub output: Option<Box<RawValue>>,
    /// A value over 64 KiB is given as null, as in lists and events; read the run or the step alone for it.
    pub abridged: bool,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RunFilter {
    pub task: Option<String>,
    pub status: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Size {
    Whole,
    Abridged,
}

impl App {
    pub(crate) async fn run_row(&self, actor: &Actor, id: Id) -> Result<RunRow> {
        let missing = || Error::not_found("run");
        let run =
            self.store.run(actor.space, id).await?.filter(|run| run.is_seen_by(actor.user.id)).ok_or_else(missing)?;
        if actor.may_touch_task(run.own_task()) {
            return Ok(run);
        }
        let root = self.store.run(actor.space, run.root_id).await?;
        if actor.may_touch_task(root.and_then(|root| root.own_task())) { Ok(run) } else { Err(missing()) }
    }

    pub async fn run(&self, actor: &Actor, id: Id) -> Result<Run> {
        // The run first: if it has ended, its steps are then final too.
        let run = self.run_row(actor, id).await?;
        let steps = self.store.steps(actor.space, id, Some(Position::STRIDE), Page::ALL).await?.items;
        self.whole_run_view(Snapshot { run, steps }).await
    }

    /// Without its steps, whose outputs may be large.
    pub async fn run_alone(&self, actor: &Actor, id: Id) -> Result<Run> {
        self.run_view(self.run_row(actor, id).await?, Size::Whole).await
    }

    /// The task as it was when the run began.
    pub async fn run_document(&self, actor: &Actor, id: Id) -> Result<Value> {
        let run = self.run_row(actor, id).await?;
        match run.kind {
            RunKind::Trial => return Ok(self.engine.trial_definition(&run).await?.document),
            RunKind::Delivery => return Ok(News::document()),
            RunKind::Agent => return Err(Error::not_found("task")),
            RunKind::Graph => {}
        }
        let version = self.store.versions_by_id(actor.space, vec![run.version_id]).await?.pop();
        self.shown_document(actor.space, &version.ok_or(Error::not_found("run"))?.document).await
    }

    pub async fn runs(&self, actor: &Actor, filter: RunFilter, paging: Paging) -> Result<List<Run>> {
        let given = |text: Option<String>| text.filter(|text| !text.is_empty());
        let statuses = "Use queued, running, waiting, succeeded, failed, timed_out, cancelled or interrupted.";
        let status = given(filter.status).map(|status| status.parse()).transpose();
        let status =
            status.map_err(|_| Error::bad_field("status", "unknown_choice", "that is not a status", statuses))?;
        let task = given(filter.task).map(|task| task.parse().unwrap_or_default());
        let seen_by = actor.is_in_team().then_some(actor.user.id);
        let tasks = actor.scope.as_ref().and_then(|scope| scope.tasks.as_deref());
        let filter = lingshu_store::RunFilter { task, status, seen_by, tasks };
        let page = self.store.runs(actor.space, filter, paging.page()?).await?;
        let mut runs = Vec::new();
        for row in page.items {
            runs.push(self.run_view(row, Size::Abridged).await?);
        }
        Ok(List::new(runs, page.next))
    }

    /// With the items of loops.
    pub async fn steps(&self, actor: &Actor, run: Id, paging: Paging) -> Result<List<Step>> {
        self.run_row(actor, run).await?;
        let page = self.store.steps(actor.space, run, None, paging.page()?).await?;
        Ok(List::new(self.step_views(page.items, Size::Abridged).await?, page.next))
    }

    pub async fn step(&self, actor: &Actor, run: Id, position: i64) -> Result<Step> {
        self.run_row(actor, run).await?;
        let row = self.store.step(actor.space, run, position).await?;
        self.step_view(row.ok_or(Error::not_found("step"))?, Size::Whole).await
    }

    pub(super) async fn whole_run_view(&self, Snapshot { run, steps }: Snapshot) -> Result<Run> {
        Ok(Run { steps: Some(self.step_views(steps, Size::Whole).await?), ..self.run_view(run, Size::Whole).await? })
    }

    pub(super) async fn run_view(&self, row: RunRow, size: Size) -> Result<Run> {
        Ok(Run {
            id: row.id,
            kind: row.kind,
            task: row.task_id,
            name: row.name,
            status: row.status,
            degraded: row.degraded,
            waiting_for: row.waiting_for,
            wake_at: row.wake_at,
            trigger: row.origin,
            due_at: row.due_at,
            parent: row.parent_id,
            data: self.data(row.id, Some(row.input), row.output, size).await?,
            error: row.error,
            created_at: row.created_at,
            started_at: row.started_at,
            ended_at: row.ended_at,
            duration_ms: row.started_at.zip(row.ended_at).map(|(start, end)| end.0 - start.0),
            resumed: row.round > 0,
            seq: row.seq,
            steps: None,
        })
    }

    async fn step_views(&self, rows: Vec<StepRow>, size: Size) -> Result<Vec<Step>> {
        let mut steps = Vec::with_capacity(rows.len());
        for row in rows {
            steps.push(self.step_view(row, size).await?);
        }
        Ok(steps)
    }

    pub(super) async fn step_view(&self, row: StepRow, size: Size) -> Result<Step> {
        Ok(Step {
            child: row.child(),
            approval: row.link_id.filter(|_| row.waiting_for == Some(WaitingFor::Approval)),
            id: row.path,
            position: row.position,
            skill: row.skill,
            status: row.status,
            effect: row.effect,
            uncertain: row.uncertain && !row.status.is_live(),
            waiting_for: row.waiting_for.filter(|_| row.status.is_live()),
            wake_at: row.wake_at,
            attempts: row.attempts,
            data: self.data(row.run_id, row.input, row.output, size).await?,
            error: row.error,
            started_at: row.started_at,
            ended_at: row.ended_at,
            duration_ms: row.ended_at.map(|end| end.0 - row.started_at.0),
            warning: row.warning,
            cpu_ms: row.cpu_ms,
            peak_memory_bytes: row.peak_memory_bytes,
        })
    }

    async fn data(&self, run: Id, input: Option<Payload>, output: Option<Payload>, size: Size) -> Result<Data> {
        let (mut values, mut abridged) = ([None, None], false);
        for (value, payload) in values.iter_mut().zip([input, output]) {
            match payload {
                Some(payload) if payload.is_blob() && size == Size::Abridged => abridged = true,
                Some(payload) => *value = Some(self.engine.shown_output(run, payload).await?),
                None => {}
            }
        }
        let [input, output] = values;
        Ok(Data { input, output, abridged })
    }
}
