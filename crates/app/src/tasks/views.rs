//! Reading tasks.

use std::collections::HashMap;

use lingshu_core::{Id, Problem, Status, Time};
use lingshu_engine::TriggerWatch;
use lingshu_store::{RunBrief, TaskRow};
use lingshu_task::{Document, Triggers};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use crate::{Actor, App, DEFAULT_FIRINGS, Error, List, Paging, Reading, Result};

/// The keys of `Task` that are not the document's.
pub(super) const ADDED_KEYS: [&str; 16] = [
    "id",
    "state",
    "critical",
    "archived",
    "orphaned",
    "runs_as",
    "version",
    "schedules",
    "webhook",
    "watches",
    "last_run",
    "live_runs",
    "problems",
    "warnings",
    "created_at",
    "updated_at",
];

#[derive(Debug, Serialize, ToSchema)]
pub struct Task {
    pub id: Id,
    pub state: TaskState,
    /// Only an admin of the team changes it, or what it depends on.
    pub critical: bool,
    /// It is in no list, and does not run.
    pub archived: bool,
    /// It was stopped because `runs_as` may no longer run it. Start it, or hand it over.
    pub orphaned: bool,
    /// The user whose rights its triggers have: whoever last saved or started it.
    pub runs_as: Id,
    pub version: i32,
    #[serde(flatten)]
    #[schema(value_type = Document)]
    pub document: Value,
    /// Each schedule read back. For a stopped task, as if it were started now.
    pub schedules: Vec<Reading>,
    pub webhook: Option<Webhook>,
    /// How its file and MQTT triggers are doing, while it is started.
    pub watches: Vec<TriggerWatch>,
    /// The latest run that has ended.
    #[schema(required)]
    pub last_run: Option<LastRun>,
    /// How many of its runs are queued, running or waiting.
    pub live_runs: usize,
    /// What keeps it from running. Given when one task is read or saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problems: Option<Vec<Problem>>,
    /// What it will need by the time it runs. Given when one task is read or saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warnings: Option<Vec<Problem>>,
    pub created_at: Time,
    pub updated_at: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TaskState {
    Draft,
    Stopped,
    Started,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct LastRun {
    pub id: Id,
    pub status: Status,
    pub degraded: bool,
    #[schema(required)]
    pub error: Option<String>,
    pub created_at: Time,
    pub ended_at: Time,
    /// Null if it never started.
    #[schema(required)]
    pub duration_ms: Option<i64>,
}

impl LastRun {
    /// None if it has been resumed meanwhile.
    fn of(RunBrief { id, status, degraded, error, created_at, started_at, ended_at, .. }: RunBrief) -> Option<LastRun> {
        let ended_at = ended_at?;
        let duration_ms = started_at.map(|start| ended_at.0 - start.0);
        Some(LastRun { id, status, degraded, error, created_at, ended_at, duration_ms })
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Webhook {
    pub path: String,
    /// Only in the answer that makes it; the server keeps just a hash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
}

impl Webhook {
    pub(super) fn of(task: Id) -> Webhook {
        Webhook { path: format!("/api/v1/hooks/{task}"), secret: None }
    }
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct TaskFilter {
    /// The whole name.
    pub name: Option<String>,
    /// A part of the name, description or category, in any case.
    pub q: Option<String>,
    pub category: Option<String>,
    pub state: Option<TaskState>,
    /// The archived ones instead.
    pub archived: Option<bool>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Category {
    pub name: String,
    pub tasks: i64,
}

impl App {
    pub async fn task(&self, actor: &Actor, id: Id) -> Result<Task> {
        let row = self.task_row(actor, id).await?;
        let mut task = self.plain_task_view(&row).await?;
        let checked = self.check_task(row.space_id, Some(&row), task.document.clone(), self.engine.now()).await?;
        task.problems = Some(checked.problems);
        task.warnings = Some(self.task_warnings(row.space_id, &task.document).await?);
        Ok(task)
    }

    pub async fn tasks(&self, actor: &Actor, filter: TaskFilter, paging: Paging) -> Result<List<Task>> {
        let filter = lingshu_store::TaskFilter {
            name: filter.name.as_deref(),
            search: filter.q.as_deref(),
            category: filter.category.as_deref(),
            started: filter.state.map(|state| state == TaskState::Started),
            draft: filter.state.map(|state| state == TaskState::Draft),
            archived: Some(filter.archived == Some(true)),
        };
        let page = self.tasks_in_scope(actor, filter, paging.page()?).await?;
        let versions =
            self.store.versions_by_id(actor.space, page.items.iter().map(|row| row.version_id).collect()).await?;
        let documents: HashMap<Id, String> = versions.into_iter().map(|row| (row.id, row.document)).collect();
        let mut tasks = Vec::new();
        for row in &page.items {
            let Some(document) = documents.get(&row.version_id) else { continue };
            tasks.push(self.task_view(row, self.shown_document(row.space_id, document).await?)?);
        }
        self.add_last_runs(actor.space, &mut tasks).await?;
        Ok(List::new(tasks, page.next))
    }

    pub async fn categories(&self, actor: &Actor) -> Result<List<Category>> {
        let counts = self.store.categories(actor.space).await?;
        Ok(List::new(counts.into_iter().map(|(name, tasks)| Category { name, tasks }).collect(), None))
    }

    pub(super) async fn document(&self, row: &TaskRow) -> Result<Value> {
        let version = self.store.versions_by_id(row.space_id, vec![row.version_id]).await?.pop();
        self.shown_document(row.space_id, &version.ok_or(Error::not_found("task"))?.document).await
    }

    pub(crate) async fn shown_document(&self, space: Id, stored: &str) -> Result<Value> {
        self.with_names(space, serde_json::from_str(stored)?).await
    }

    /// In place of the ids of its agents and collections.
    pub(super) async fn with_names(&self, space: Id, mut document: Value) -> Result<Value> {
        self.rewrite_collections(space, &mut document, |row| row.name.as_str().into());
        self.with_agents_named(space, document).await
    }

    pub(super) async fn plain_task_view(&self, row: &TaskRow) -> Result<Task> {
        let mut task = self.task_view(row, self.document(row).await?)?;
        self.add_last_runs(row.space_id, std::slice::from_mut(&mut task)).await?;
        Ok(task)
    }

    pub(super) async fn add_last_runs(&self, space: Id, tasks: &mut [Task]) -> Result<()> {
        let runs = self.store.last_runs(space, tasks.iter().map(|task| task.id).collect()).await?;
        let mut runs: HashMap<_, _> = runs.into_iter().map(|run| (run.task_id, run)).collect();
        tasks.iter_mut().for_each(|task| task.last_run = runs.remove(&Some(task.id)).and_then(LastRun::of));
        Ok(())
    }

    pub(super) fn task_view(&self, row: &TaskRow, document: Value) -> Result<Task> {
        let (calendars, now) = (self.engine.calendars(), self.engine.now());
        let Triggers { schedules, watched, .. } = serde_json::from_str(&row.triggers)?;
        let readings = schedules.into_iter().filter_map(|saved| {
            let mut timing = saved.clone();
            if !row.started && timing.start(now).is_err() {
                timing = saved;
            }
            Reading::of(&timing, calendars.get(&timing.calendar), now, DEFAULT_FIRINGS, None).ok()
        });
        Ok(Task {
            id: row.id,
            state: match (row.draft, row.started) {
                (true, _) => TaskState::Draft,
                (_, true) => TaskState::Started,
                _ => TaskState::Stopped,
            },
            critical: row.critical,
            archived: row.archived,
            orphaned: row.orphaned,
            runs_as: row.user_id,
            version: row.version,
            document,
            schedules: readings.collect(),
            webhook: row.webhook_hash.as_ref().map(|_| Webhook::of(row.id)),
            watches: self.engine.watches_of(row.id, &watched),
            last_run: None,
            live_runs: self.engine.count_live_runs(row.id),
            problems: None,
            warnings: None,
            created_at: row.created_at,
            updated_at: row.updated_at,
        })
    }
}
