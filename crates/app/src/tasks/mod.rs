//! Saving, starting, stopping, copying and deleting tasks.

mod agents;
mod checking;
mod collections;
mod history;
mod state;
mod views;

use std::sync::Arc;

pub(crate) use agents::agents_named;
pub(crate) use checking::{Checked, entries};
pub use checking::{Findings, task_references};
pub use history::*;
use lingshu_core::{Field, Id, Time};
use lingshu_engine::Signal;
use lingshu_store::{Changes, Page, RunFilter, TaskRow, VersionRow};
use lingshu_task::{Triggers, slots};
use serde_json::{Value, json};
pub use state::*;
use tokio::sync::{Mutex, MutexGuard};
pub use views::*;

use crate::accounts::{digest, new_token};
use crate::{Actor, App, Error, Kind, Result};

const COPY_SUFFIX: &str = "-副本";
const LONGEST_NAME: usize = 200;
/// Rows removed in one commit, so that deleting a long history does not hold up running tasks.
const PURGE_PAGE: u64 = 200;

/// One change to a task at a time.
pub(crate) struct Locks(Vec<Mutex<()>>);

impl Default for Locks {
    fn default() -> Locks {
        // A prime, since ids differ little in their low bits.
        Locks((0..251).map(|_| Mutex::new(())).collect())
    }
}

impl Locks {
    pub async fn of(&self, id: Id) -> MutexGuard<'_, ()> {
        self.0[id.0.unsigned_abs() as usize % self.0.len()].lock().await
    }
}

/// Of a task that is started as it is saved: what was settled while it awaited approval.
#[derive(Clone, Copy)]
pub(crate) struct Birth {
    pub id: Id,
    /// What its schedules count from.
    pub anchor: Time,
}

impl App {
    pub(crate) async fn task_row(&self, actor: &Actor, id: Id) -> Result<Arc<TaskRow>> {
        let row = self.store.task(actor.space, id).await?.filter(|_| actor.may_touch_task(Some(id)));
        row.ok_or_else(|| Error::not_found("task"))
    }

    /// It is saved stopped.
    pub async fn create_task(&self, actor: &Actor, document: Value) -> Result<Task> {
        self.save_task(actor, None, document, None).await
    }

    pub(crate) async fn create_started_task(&self, actor: &Actor, document: Value, birth: Birth) -> Result<Task> {
        self.save_task(actor, None, document, Some(birth)).await
    }

    /// Makes a new version. If `document` names a `version`, that must be the current one.
    pub async fn replace_task(&self, actor: &Actor, id: Id, document: Value) -> Result<Task> {
        let _alone = self.task_locks.of(id).await;
        let old = self.task_row(actor, id).await?;
        if document.get("version").is_some_and(|version| *version != old.version) {
            let detail = format!("the task is now at version {}; read it again before saving", old.version);
            return Err(Error::conflict("stale_version", detail));
        }
        self.save_task(actor, Some(&old), document, None).await
    }

    async fn save_task(
        &self,
        actor: &Actor,
        old: Option<&TaskRow>,
        document: Value,
        birth: Option<Birth>,
    ) -> Result<Task> {
        self.save_task_with(actor, old, document, birth, |_, _| Ok(())).await
    }

    /// `along` adds to the commit, and is given the task's id.
    pub(crate) async fn save_task_with(
        &self,
        actor: &Actor,
        old: Option<&TaskRow>,
        document: Value,
        birth: Option<Birth>,
        along: impl FnOnce(Id, &mut Changes) -> Result<()> + Send,
    ) -> Result<Task> {
        if let Some(old) = old {
            self.guard_task(actor, old).await?;
        }
        let anchor = birth.map_or_else(|| self.engine.now(), |birth| birth.anchor);
        let Checked { json, document, plan, triggers, problems } =
            self.check_task(actor.space, old, document, anchor).await?;
        // A draft needs only what a list of tasks shows.
        let bars_saving = |field: &Field| !document.draft || matches!(field.0.as_str(), "" | "name" | "category");
        if problems.iter().any(|problem| problem.code != slots::OPEN && bars_saving(&problem.field)) {
            return Err(Error::invalid(problems));
        }
        let now = self.engine.now();
        let kept_hash = old.and_then(|old| old.webhook_hash.clone()).filter(|_| triggers.webhook);
        let secret = (triggers.webhook && kept_hash.is_none()).then(|| new_token("lsw"));
        let row = TaskRow {
            id: old.map(|old| old.id).or(birth.map(|birth| birth.id)).unwrap_or_else(Id::generate),
            space_id: actor.space,
            name: document.name,
            description: document.description,
            category: document.category,
            draft: document.draft,
            started: old.map_or(birth.is_some(), |old| old.started) && !document.draft && problems.is_empty(),
            critical: old.is_some_and(|old| old.critical),
            archived: old.is_some_and(|old| old.archived),
            orphaned: false,
            version: old.map_or(1, |old| old.version + 1),
            version_id: Id::generate(),
            user_id: actor.user.id,
            triggers: serde_json::to_string(&triggers)?,
            webhook_hash: kept_hash.or(secret.as_deref().map(digest)),
            created_at: old.map_or(now, |old| old.created_at),
            updated_at: now,
        };
        let mut changes =
            self.audited(actor, if old.is_some() { "task.update" } else { "task.create" }, row.id, &row.name);
        if old.is_some() { changes.update(&row) } else { changes.insert(&row) }.insert(&VersionRow {
            id: row.version_id,
            space_id: row.space_id,
            task_id: row.id,
            number: row.version,
            document: json.to_string(),
            user_id: row.user_id,
            created_at: now,
        });
        along(row.id, &mut changes)?;
        if problems.is_empty() {
            self.engine.remember_plan(row.space_id, row.version_id, plan);
        }
        self.engine.revise_task(old, &row, changes).await?;
        let mut task = self.task_view(&row, self.with_names(row.space_id, json).await?)?;
        if old.is_some() {
            self.add_last_runs(row.space_id, std::slice::from_mut(&mut task)).await?;
        }
        task.problems = Some(problems);
        task.warnings = Some(self.task_warnings(row.space_id, &task.document).await?);
        task.webhook.iter_mut().for_each(|webhook| webhook.secret.clone_from(&secret));
        Ok(task)
    }

    /// Switches its triggers on. From now on they run with the actor's rights.
    pub async fn start_task(&self, actor: &Actor, id: Id) -> Result<Task> {
        let saved = self.task_row(actor, id).await?;
        if let Ok(plan) = self.engine.plan(actor.space, saved.version_id).await {
            plan.check_slots().map_err(Error::invalid)?;
        }
        let row = self.change_task(actor, id, "task.start", |row| {
            row.user_id = actor.user.id;
            switch_on(row, self.engine.now())
        });
        self.plain_task_view(&row.await?).await
    }

    /// Switches its triggers off. Runs that are live go on.
    pub async fn stop_task(&self, actor: &Actor, id: Id) -> Result<Task> {
        let row = self.change_task(actor, id, "task.stop", |row| {
            (row.started, row.orphaned) = (false, false);
            Ok(())
        });
        self.plain_task_view(&row.await?).await
    }

    /// The old secret stops working at once.
    pub async fn renew_webhook(&self, actor: &Actor, id: Id) -> Result<Webhook> {
        let secret = new_token("lsw");
        let renew = |row: &mut TaskRow| {
            *row.webhook_hash.as_mut().ok_or(Error::conflict("no_webhook", "this task has no webhook trigger"))? =
                digest(&secret);
            Ok(())
        };
        self.change_task(actor, id, "task.webhook", renew).await?;
        Ok(Webhook { secret: Some(secret), ..Webhook::of(id) })
    }

    pub(crate) async fn change_task(
        &self,
        actor: &Actor,
        id: Id,
        action: &str,
        change: impl FnOnce(&mut TaskRow) -> Result<()>,
    ) -> Result<TaskRow> {
        let _alone = self.task_locks.of(id).await;
        let old = self.task_row(actor, id).await?;
        self.guard_task(actor, &old).await?;
        let mut row = TaskRow::clone(&old);
        change(&mut row)?;
        let mut changes = self.audited(actor, action, id, &row.name);
        changes.update(&row);
        self.engine.revise_task(Some(&old), &row, changes).await?;
        Ok(row)
    }

    /// A task that could not be saved today, such as one whose date has passed, is copied as a draft.
    pub async fn copy_task(&self, actor: &Actor, id: Id) -> Result<Task> {
        let row = self.task_row(actor, id).await?;
        let mut document = self.document(&row).await?;
        let stem: String = row.name.chars().take(LONGEST_NAME - COPY_SUFFIX.chars().count()).collect();
        document["name"] = json!(stem + COPY_SUFFIX);
        match self.create_task(actor, document.clone()).await {
            Err(error) if error.kind == Kind::Invalid => {
                document["draft"] = json!(true);
                self.create_task(actor, document).await
            }
            copied => copied,
        }
    }

    /// Stops it, cancels its runs and removes its history. The task's own row goes last, so a
    /// deletion that is cut off can simply be repeated.
    pub async fn delete_task(&self, actor: &Actor, id: Id) -> Result<()> {
        // As a draft it accepts no more runs.
        let row = self.change_task(actor, id, "task.stop", |row| {
            (row.started, row.draft) = (false, true);
            Ok(())
        });
        let row = row.await?;
        loop {
            self.cancel_all(&row).await?;
            let filter = RunFilter { task: Some(id), ..RunFilter::default() };
            let runs = self.store.runs(row.space_id, filter, Page::first(PURGE_PAGE)).await?.items;
            let slots = self.store.slots(row.space_id, id, Page::first(PURGE_PAGE * 5)).await?.items;
            if runs.is_empty() && slots.is_empty() {
                break;
            }
            let (runs, mut changes) = (Vec::from_iter(runs.iter().map(|run| run.id)), Changes::default());
            changes.delete_runs(&runs).delete_slots(&slots);
            self.store.commit(changes).await?;
            self.store.blobs().remove(&runs).await?;
        }
        self.engine.remove_deliveries(&row).await?;
        self.remove_turns(row.space_id, id).await?;
        let _alone = self.task_locks.of(id).await;
        // Another deletion may have got there first.
        let Some(row) = self.store.task(actor.space, id).await? else { return Ok(()) };
        Ok(self.engine.remove_task(&row, self.audited(actor, "task.delete", id, &row.name)).await?)
    }

    async fn cancel_all(&self, task: &TaskRow) -> Result<()> {
        let cancel = Signal::Cancel { reason: "the task was deleted".to_owned() };
        while let Some(&oldest) = self.engine.live_runs(task.id).first() {
            let watch = self.engine.watch(oldest);
            // Newest first, so that no queued run starts because the one ahead of it has ended.
            let runs = self.engine.live_runs(task.id).into_iter().rev();
            let signals = runs.map(|run| self.engine.signal(task.space_id, run, &cancel, Changes::default()));
            futures_util::future::try_join_all(signals).await?;
            let _ = tokio::time::timeout(std::time::Duration::from_secs(1), watch.changed()).await;
        }
        Ok(())
    }
}

/// If it fails, the row is as it was.
pub(crate) fn switch_on(row: &mut TaskRow, now: Time) -> Result<()> {
    refuse_draft(row)?;
    if !row.started {
        let mut triggers: Triggers = serde_json::from_str(&row.triggers)?;
        for timing in &mut triggers.schedules {
            timing
                .start(now)
                .map_err(|error| Error::bad_field("triggers", "bad_schedule", error.message, error.remedy))?;
        }
        row.triggers = serde_json::to_string(&triggers)?;
    }
    (row.started, row.orphaned) = (true, false);
    Ok(())
}

pub(crate) fn refuse_archived(archived: bool) -> Result<()> {
    if archived { Err(Error::conflict("archived", "this is archived; bring it back first")) } else { Ok(()) }
}

/// An archived task does not run either.
pub(crate) fn refuse_draft(task: &TaskRow) -> Result<()> {
    refuse_archived(task.archived)?;
    if task.draft {
        return Err(Error::conflict("draft", "this task is a draft; save it without `draft` first"));
    }
    Ok(())
}
