//! Looking at each task when its `need_by` comes, whatever has become of its runs.

use std::time::Duration;

use lingshu_core::{Id, OverdueCause, SkipReason, Time};
use lingshu_store::{Changes, Error, Page, Result, RunFilter, RunRow};
use tokio::task::JoinSet;

use crate::Engine;

/// Tasks whose checks share their commits.
const MOST_AT_ONCE: usize = 200;
/// How many of a task's latest runs and slots are searched for the cause.
const RECENT: u64 = 10;

impl Engine {
    /// When the next deadline of any task is.
    pub fn next_deadline(&self) -> Option<Time> {
        self.alerts.agenda.lock().first().map(|(time, _)| *time)
    }

    pub(crate) async fn watch_deadlines(self) {
        loop {
            tokio::select! {
                () = self.alerts.agenda_changed.notified() => continue,
                () = self.clock.sleep_until(self.next_deadline()) => {}
            }
            match self.check_deadlines().await {
                Ok(()) => {}
                Err(Error::Closed) => return,
                Err(error) => {
                    tracing::error!("deadlines could not be checked, and will be tried again: {error}");
                    tokio::time::sleep(Duration::from_secs(1)).await;
                }
            }
        }
    }

    pub(crate) async fn check_deadlines(&self) -> Result<()> {
        let due = Vec::from_iter(self.alerts.agenda.lock().range(..=(self.now(), Id(i64::MAX))).map(|(_, task)| *task));
        let mut outcome = Ok(());
        for tasks in due.chunks(MOST_AT_ONCE) {
            let checks = JoinSet::from_iter(tasks.iter().map(|task| self.clone().check_deadline(*task)));
            outcome = checks.join_all().await.into_iter().fold(outcome, Result::and);
        }
        outcome
    }

    async fn check_deadline(self, task: Id) -> Result<()> {
        let Some(mut turn) = self.alerts.turn_if_known(task).await else { return Ok(()) };
        let (space, now, mut changes) = (turn.next.row.space_id, self.now(), Changes::default());
        while let Some(deadline) = turn.next.deadline().filter(|deadline| *deadline <= now) {
            let miss = match turn.next.owed_since(&self.calendars()) {
                Some(since) => Some(self.cause(space, task, since, deadline).await?),
                None => None,
            };
            turn.next.pass_deadline(miss.as_ref().map(|(cause, run)| (*cause, run.as_ref())), now, &mut changes);
        }
        self.commit_turn(turn, changes).await
    }

    /// The latest run of that time tells; failing that a skipped slot, or an earlier run that is still going.
    async fn cause(&self, space: Id, task: Id, since: Time, deadline: Time) -> Result<(OverdueCause, Option<RunRow>)> {
        let runs =
            self.store.runs(space, RunFilter { task: Some(task), ..RunFilter::default() }, Page::first(RECENT)).await?;
        let bears = |run: &RunRow| run.created_at <= deadline && run.ended_at.is_none_or(|end| end >= since);
        let run = runs.items.into_iter().find(bears);
        let slots = self.store.slots(space, task, Page { limit: RECENT, after: Some(deadline.0 + 1) }).await?.items;
        let was_skipped =
            slots.iter().any(|slot| slot.due_at >= since && slot.reason.is_some_and(|why| why != SkipReason::Holiday));
        let cause = match &run {
            run if was_skipped && run.as_ref().is_none_or(|run| run.created_at < since) => OverdueCause::Skipped,
            Some(run) if run.ended_at.is_some() => OverdueCause::Failed,
            Some(run) if run.started_at.is_some() => OverdueCause::StillRunning,
            _ => OverdueCause::NotStarted,
        };
        Ok((cause, run))
    }
}
