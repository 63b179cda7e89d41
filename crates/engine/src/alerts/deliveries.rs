//! News for a task's channels. Each delivery is a run of its own, which counts for no task: it is
//! committed with its cause, and has a run's rights, retries, log and resume.

use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{Id, Origin, OverdueCause, RunKind};
use lingshu_store::{Changes, DeliveryRow, Error, NotificationRow, Result, RunRow, TaskRow};
use lingshu_task::{News, Plan};

use crate::scheduler::TimedTask;
use crate::{Engine, Signal, patiently};

const REMOVED_AT_ONCE: u64 = 200;

impl Engine {
    /// Adds a run for each of the task's channels, to be adopted once `changes` are on disk.
    pub(crate) async fn deliveries(
        &self,
        task: &TimedTask,
        told: &NotificationRow,
        cause: Option<OverdueCause>,
        changes: &mut Changes,
    ) -> Result<Vec<RunRow>> {
        if task.triggers.alerts.channels.is_empty() {
            return Ok(Vec::new());
        }
        let NotificationRow { kind, space_id, alert_id, .. } = *told;
        let (timezone, language, mut runs) = (task.timezone(0), self.policy.read().language, Vec::new());
        let miss = task.triggers.alerts.need_by.as_deref().zip(cause);
        let detail = Box::pin(self.detail(task, told)).await?;
        let news = News {
            kind,
            task: &told.subject,
            detail: detail.each_ref().map(String::as_str),
            miss,
            run: told.run_id,
            at: told.created_at,
            timezone,
        };
        for channel in &task.triggers.alerts.channels {
            let input = news.input(channel, language);
            let blank = self.blank_run(space_id, task.task.user_id, Origin::Alert, timezone, &input).await?;
            let run = RunRow { kind: RunKind::Delivery, name: told.subject.clone(), ..blank };
            let (task_id, channel) = (task.task.id, channel.connection.clone());
            changes.insert(&run).insert(&DeliveryRow { id: run.id, space_id, task_id, alert_id, kind, channel });
            runs.push(run);
        }
        Ok(runs)
    }

    /// The task whose channels hear of this run: its own or, if that names none, the one that it is a part of.
    pub(crate) async fn task_with_channels(&self, run: &RunRow) -> Result<Option<Arc<TimedTask>>> {
        let channelled = async |task: Option<Id>| {
            let task = self.alerts.turn_if_known(task?).await?.next.task;
            task.filter(|task| !task.triggers.alerts.channels.is_empty())
        };
        let own = channelled(run.own_task()).await;
        if own.is_some() || run.parent_id.is_none() {
            return Ok(own);
        }
        let root = patiently(|| self.store.run(run.space_id, run.root_id)).await?;
        Ok(channelled(root.and_then(|root| root.own_task())).await)
    }

    pub(crate) fn delivery_plan(&self) -> Result<Arc<Plan>> {
        let (_, plan, problems) = Plan::compile(&News::document(), &self.skills(&[]));
        problems.first().map_or(Ok(Arc::new(plan)), |problem| Err(Error::Failed(problem.to_string())))
    }

    /// For a task that is being deleted, once it has no runs left to cause more.
    pub async fn remove_deliveries(&self, task: &TaskRow) -> Result<()> {
        let cancel = Signal::Cancel { reason: "the task was deleted".to_owned() };
        loop {
            let rows = self.store.some_deliveries(task.space_id, task.id, REMOVED_AT_ONCE).await?;
            let runs = Vec::from_iter(rows.iter().map(|row| row.id));
            if runs.is_empty() {
                return Ok(());
            }
            for &run in &runs {
                while self.live.is_kept(run) {
                    let watch = self.watch(run);
                    self.signal(task.space_id, run, &cancel, Changes::default()).await?;
                    let _ = tokio::time::timeout(Duration::from_secs(1), watch.changed()).await;
                    tokio::time::sleep(Duration::from_millis(10)).await;
                }
            }
            self.store.blobs().remove(&runs).await?;
            let mut changes = Changes::default();
            changes.delete_deliveries(task.space_id, &runs);
            self.store.commit(changes).await?;
        }
    }
}
