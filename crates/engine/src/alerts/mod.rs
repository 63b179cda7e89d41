//! Alerts. Each task's standing is in memory, so a success that changes nothing reads and writes
//! nothing. Whatever does change it holds that task's turn until its commit is on disk.

mod deadlines;
mod deliveries;
mod standing;
mod wording;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use lingshu_core::{Id, Time};
use lingshu_store::{AlertRow, Changes, Result, RunRow};
use parking_lot::Mutex;
use standing::Standing;
use tokio::sync::{Notify, OwnedMutexGuard};

use crate::Engine;
use crate::scheduler::TimedTask;

#[derive(Default)]
pub(crate) struct Alerts {
    standings: Mutex<HashMap<Id, Arc<tokio::sync::Mutex<Standing>>>>,
    /// Each task's next deadline.
    agenda: Mutex<BTreeSet<(Time, Id)>>,
    agenda_changed: Notify,
}

/// The right to change one task's standing. Dropping it leaves the standing as it was.
pub(crate) struct Turn {
    stored: OwnedMutexGuard<Standing>,
    pub next: Standing,
}

impl Turn {
    async fn take(standing: Arc<tokio::sync::Mutex<Standing>>) -> Turn {
        let stored = standing.lock_owned().await;
        Turn { next: stored.clone(), stored }
    }

    /// Adds the runs that take this turn's news to the task's channels.
    pub async fn spread_news(&mut self, engine: &Engine, changes: &mut Changes) -> Result<Vec<RunRow>> {
        let (news, mut runs) = (std::mem::take(&mut self.next.news), Vec::new());
        let Some(task) = &self.next.task else { return Ok(runs) };
        for told in &news {
            let alert = self.next.alerts.iter().find(|alert| Some(alert.id) == told.alert_id);
            runs.extend(engine.deliveries(task, told, alert.and_then(|alert| alert.cause), changes).await?);
        }
        Ok(runs)
    }

    /// Adds what has changed; false if nothing has.
    pub fn write(&self, changes: &mut Changes) -> bool {
        let (stored, next) = (&self.stored, &self.next);
        // The row is also how a task with a policy of its own is found at start-up.
        let mut has_changed = next.row != stored.row || (next.task.is_some() && stored.task.is_none());
        if has_changed {
            changes.put(&next.row);
        }
        for alert in next.alerts.iter().filter(|alert| !stored.alerts.contains(alert)) {
            changes.put(alert);
            has_changed = true;
        }
        has_changed
    }
}

impl Alerts {
    pub async fn turn(&self, space: Id, task: Id) -> Turn {
        let new = || Arc::new(Standing::new(space, task).into());
        let standing = self.standings.lock().entry(task).or_insert_with(new).clone();
        Turn::take(standing).await
    }

    async fn turn_if_known(&self, task: Id) -> Option<Turn> {
        let standing = self.standings.lock().get(&task).cloned()?;
        Some(Turn::take(standing).await)
    }

    /// Call once what the turn wrote is on disk.
    pub fn keep(&self, Turn { mut stored, mut next }: Turn) {
        let [before, after] = [&*stored, &next].map(|standing| standing.deadline().map(|at| (at, next.row.task_id)));
        if before != after {
            let mut agenda = self.agenda.lock();
            before.into_iter().for_each(|entry| _ = agenda.remove(&entry));
            agenda.extend(after);
            self.agenda_changed.notify_one();
        }
        next.alerts.retain(|alert| !alert.closed);
        *stored = next;
    }

    /// Call once the task's rows are gone.
    pub fn forget(&self, mut turn: Turn) {
        let (space, task) = (turn.next.row.space_id, turn.next.row.task_id);
        turn.next = Standing::new(space, task);
        self.standings.lock().remove(&task);
        self.keep(turn);
    }
}

impl Engine {
    pub(crate) async fn load_standings(&self) -> Result<()> {
        let (rows, tasks, alerts) = self.store.standings().await?;
        let mut tasks: HashMap<_, _> = tasks.into_iter().map(|task| (task.id, task)).collect();
        let mut open: HashMap<Id, Vec<AlertRow>> = HashMap::new();
        alerts.into_iter().for_each(|alert| open.entry(alert.task_id).or_default().push(alert));
        for row in rows {
            let task = tasks.remove(&row.task_id).map(TimedTask::new).transpose()?;
            let task = task.filter(|task| !task.triggers.alerts.is_default()).map(Arc::new);
            let mut turn = self.alerts.turn(row.space_id, row.task_id).await;
            turn.next = Standing { alerts: open.remove(&row.task_id).unwrap_or_default(), row, task, news: Vec::new() };
            self.alerts.keep(turn);
        }
        Ok(())
    }

    /// Commits a person's `change` to the alert together with `changes`. Nothing if it is no longer open.
    pub async fn revise_alert(
        &self,
        alert: &AlertRow,
        changes: Changes,
        change: impl FnOnce(&mut AlertRow),
    ) -> Result<Option<AlertRow>> {
        let mut turn = self.alerts.turn(alert.space_id, alert.task_id).await;
        let Some(open) = turn.next.alerts.iter_mut().find(|open| open.id == alert.id) else { return Ok(None) };
        change(open);
        let revised = open.clone();
        self.commit_turn(turn, changes).await.map(|()| Some(revised))
    }

    pub(crate) async fn commit_turn(&self, mut turn: Turn, mut changes: Changes) -> Result<()> {
        let deliveries = turn.spread_news(self, &mut changes).await?;
        turn.write(&mut changes);
        self.store.commit(changes).await?;
        self.alerts.keep(turn);
        deliveries.into_iter().for_each(|run| self.adopt(run, false));
        Ok(())
    }
}
