//! Triggers that watch the outside. Each has a row and a watcher while its task is started. What is
//! watched, and how, is known only to its source in the registry.

mod watcher;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use lingshu_core::{Id, Time};
use lingshu_gate::Written;
use lingshu_store::{Changes, Result, RunRow, SightingRow, TaskRow, WatchRow};
use lingshu_task::{Triggers, Watched};
use parking_lot::Mutex;
use serde::Serialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;
use watcher::Watcher;

use crate::{Engine, patiently};

/// By task.
#[derive(Default)]
pub(crate) struct Watches(Mutex<HashMap<Id, Vec<Arc<Watcher>>>>);

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct TriggerWatch {
    /// Its place among the task's triggers.
    pub trigger: usize,
    pub status: WatchStatus,
    /// Why it is failing.
    #[schema(required)]
    pub error: Option<String>,
    #[schema(required)]
    pub failing_since: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum WatchStatus {
    Starting,
    Watching,
    Failing,
}

/// Names a trigger for as long as it watches the same thing.
fn name_of(watched: &Watched) -> String {
    hex::encode(&Sha256::digest(format!("{}{}", watched.origin, watched.subject))[..8])
}

fn watched_by(task: &TaskRow) -> Result<Vec<Watched>> {
    Ok(serde_json::from_str::<Triggers>(&task.triggers)?.watched)
}

impl Engine {
    pub(crate) async fn load_watches(&self) -> Result<()> {
        for row in self.store.watches().await? {
            let Some(task) = self.store.task(row.space_id, row.task_id).await? else { continue };
            if let Some(watched) = watched_by(&task)?.into_iter().find(|watched| name_of(watched) == row.name) {
                self.watches.0.lock().entry(task.id).or_default().push(Watcher::start(self, watched, row));
            }
        }
        Ok(())
    }

    /// Has `commit` write the change from `old` to `task`, and makes the watchers follow. One whose trigger
    /// is as it was goes on undisturbed.
    pub(crate) async fn revise_watches<F: Future<Output = Result<()>>>(
        &self,
        old: Option<&TaskRow>,
        task: &TaskRow,
        mut changes: Changes,
        commit: impl FnOnce(Changes) -> F,
    ) -> Result<()> {
        let mut wanted: BTreeMap<_, _> = watched_by(task)?.into_iter().map(|it| (name_of(&it), it)).collect();
        for name in old.map(watched_by).transpose()?.iter().flatten().map(name_of) {
            if !wanted.contains_key(&name) {
                changes.delete_sightings(task.space_id, task.id, &name, None);
            }
        }
        wanted.retain(|_, _| task.started);
        let running = self.watches.0.lock().get(&task.id).cloned().unwrap_or_default();
        let (mut kept, mut ended, mut begun) = (Vec::new(), Vec::new(), Vec::new());
        for watcher in &running {
            match wanted.remove(&watcher.name) {
                Some(watched) if watched.settings == watcher.watched.settings => kept.push(watcher.clone()),
                changed => {
                    // Held through the commit, after which the watcher writes nothing more.
                    let (turn, row) = (watcher.turn.lock().await, watcher.row());
                    ended.push((watcher, changed.is_none(), turn));
                    match changed {
                        Some(watched) => begun.push((watched, row)),
                        None => _ = changes.delete(&row),
                    }
                }
            }
        }
        for (name, watched) in wanted {
            let (task_id, space_id, id, since) = (task.id, task.space_id, Id::generate(), Time::now());
            let row = WatchRow { task_id, name, space_id, id, since, trouble: None, trouble_at: None, told: false };
            changes.put(&row);
            begun.push((watched, row));
        }
        commit(changes).await?;
        ended.into_iter().for_each(|(watcher, is_for_good, _turn)| watcher.stop(is_for_good));
        kept.extend(begun.into_iter().map(|(watched, row)| Watcher::start(self, watched, row)));
        let mut all = self.watches.0.lock();
        _ = if kept.is_empty() { all.remove(&task.id) } else { all.insert(task.id, kept) };
        Ok(())
    }

    /// How each of a started task's watching triggers is doing.
    pub fn watches_of(&self, task: Id, watched: &[Watched]) -> Vec<TriggerWatch> {
        let all = self.watches.0.lock();
        let view = |watched: &Watched| {
            let watcher = all.get(&task)?.iter().find(|watcher| watcher.name == name_of(watched))?;
            let WatchRow { trouble, trouble_at, .. } = watcher.row();
            let status = match (&trouble, watcher.has_worked()) {
                (Some(_), _) => WatchStatus::Failing,
                (None, true) => WatchStatus::Watching,
                (None, false) => WatchStatus::Starting,
            };
            Some(TriggerWatch { trigger: watched.trigger, status, error: trouble, failing_since: trouble_at })
        };
        watched.iter().filter_map(view).collect()
    }

    /// Marks what a run wrote as seen by the triggers of its task, or of the task whose sub-task it is, so
    /// that no task is started by its own output.
    pub(crate) async fn claim(&self, run: &RunRow, written: Vec<Written>, changes: &mut Changes) -> Result<()> {
        let space_id = run.space_id;
        let owner = match run.parent_id {
            Some(_) => patiently(|| self.store.run(space_id, run.root_id)).await?.and_then(|root| root.task_id),
            None => run.task_id,
        };
        let Some(task_id) = owner else { return Ok(()) };
        let Some(task) = patiently(|| self.store.task(space_id, task_id)).await? else { return Ok(()) };
        let mut sightings = BTreeMap::new();
        for watched in watched_by(&task)? {
            let Some(source) = self.registry.source(watched.origin.into()) else { continue };
            let claims = written.iter().filter_map(|file| source.claim(&watched.settings, file));
            sightings.extend(claims.map(|(name, value)| ((name_of(&watched), name), value)));
        }
        for ((watch, name), value) in sightings {
            changes.put(&SightingRow { task_id, watch, name, space_id, value });
        }
        Ok(())
    }
}
