//! Each live run has one keeper: a small task that brings the run into memory when it has something
//! to do, and otherwise only waits for its time or for a signal.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use lingshu_core::{Id, Origin, RunKind, Status, WaitingFor};
use lingshu_store::{Changes, Error, Result, RunRow, TaskRow};
use serde_json::Value;
use tokio::sync::oneshot;

use super::journal::Journal;
use super::{Execution, Pause, Snapshot};
use crate::governance::Agents;
use crate::live::Handle;
use crate::{Engine, patiently};

pub struct NewRun<'a> {
    pub task: &'a TaskRow,
    pub origin: Origin,
    pub timezone: &'a str,
    /// Already checked against the task's declarations.
    pub input: &'a Value,
}

impl NewRun<'_> {
    /// With the rights of whoever last saved or started the task.
    pub async fn row(&self, engine: &Engine) -> Result<RunRow> {
        let NewRun { task, origin, timezone, input } = *self;
        let blank = engine.blank_run(task.space_id, task.user_id, origin, timezone, input).await?;
        Ok(RunRow { task_id: Some(task.id), version_id: task.version_id, name: task.name.clone(), ..blank })
    }
}

impl Engine {
    /// A queued run that is yet to be given its definition.
    pub(crate) async fn blank_run(
        &self,
        space_id: Id,
        user_id: Id,
        origin: Origin,
        timezone: &str,
        input: &Value,
    ) -> Result<RunRow> {
        let id = Id::generate();
        Ok(RunRow {
            id,
            space_id,
            kind: RunKind::Graph,
            task_id: None,
            version_id: Id::default(),
            name: String::new(),
            user_id,
            personal: false,
            origin,
            due_at: None,
            timezone: timezone.to_owned(),
            parent_id: None,
            parent_position: None,
            root_id: id,
            depth: 0,
            input: self.store.blobs().save(id, input.to_string()).await?,
            state: None,
            governance: None,
            created_at: self.now(),
            status: Status::Queued,
            waiting_for: Some(WaitingFor::Worker),
            wake_at: None,
            deadline: None,
            round: 0,
            seq: 1,
            epoch: self.store.epoch(),
            degraded: false,
            output: None,
            error: None,
            started_at: None,
            resumed_at: None,
            ended_at: None,
        })
    }
}

pub struct Submitted {
    /// The run as it was first written.
    pub run: RunRow,
    pub ended: oneshot::Receiver<Snapshot>,
}

struct Keeper {
    engine: Engine,
    handle: Arc<Handle>,
    /// The run, where it is at hand and need not be read.
    known: Option<Box<Journal>>,
    waiter: Option<oneshot::Sender<Snapshot>>,
}

impl Engine {
    /// Returns once the run is on disk, which is in the same commit as its first step's start.
    pub async fn submit(&self, run: RunRow) -> Result<Submitted> {
        self.submit_with(run, Changes::default()).await
    }

    /// As [`Engine::submit`], with `changes` in that commit too.
    pub async fn submit_with(&self, run: RunRow, changes: Changes) -> Result<Submitted> {
        let ((receipt, accepted), (waiter, ended)) = (oneshot::channel(), oneshot::channel());
        let handle = self.live.claim(run.space_id, run.id, false).ok_or(Error::Conflict)?;
        self.live.join_lane(&run);
        let mut journal = Box::new(Journal::new(self.clone(), run));
        (journal.receipt, journal.run_changed, journal.changes) = (Some(receipt), true, changes);
        self.spawn(Keeper { engine: self.clone(), handle, known: Some(journal), waiter: Some(waiter) }.keep());
        Ok(Submitted { run: accepted.await.map_err(|_| Error::Closed)??, ended })
    }

    /// Looks after a run that is already on disk.
    pub(crate) fn adopt(&self, run: RunRow, signalled: bool) {
        // Someone may have found the row and cancelled it already; then it has a keeper.
        let Some(handle) = self.live.claim(run.space_id, run.id, signalled) else { return };
        self.live.join_lane(&run);
        let known = Some(Box::new(Journal::new(self.clone(), run)));
        self.spawn(Keeper { engine: self.clone(), handle, known, waiter: None }.keep());
    }

    /// Has the run read its signals.
    pub(crate) fn alert(&self, space: Id, run: Id) {
        if let Some(handle) = self.live.claim(space, run, true) {
            self.spawn(Keeper { engine: self.clone(), handle, known: None, waiter: None }.keep());
        }
    }

    pub(crate) async fn recover(&self) -> Result<()> {
        let (runs, signals) = self.store.unfinished().await?;
        let mut signalled: HashSet<(Id, Id)> = signals.iter().map(|signal| (signal.space_id, signal.run_id)).collect();
        // First, or whichever run is loaded soonest could take another's seat, or its place in the queue.
        for run in runs.iter().filter(|run| run.waiting_for != Some(WaitingFor::PreviousRun)) {
            let Ok(plan) = self.plan_of(run).await else { continue };
            if let Ok((_, Agents { new: Some(agent), .. })) = self.governance_of(run, &plan).await {
                let was_seated = run.started_at.is_some() && run.waiting_for != Some(WaitingFor::Rule);
                self.take_seat(agent, run.id, (!was_seated).then_some(0));
            }
        }
        for run in runs {
            let is_signalled = signalled.remove(&(run.space_id, run.id));
            self.adopt(run, is_signalled);
        }
        signalled.into_iter().for_each(|(space, run)| self.alert(space, run));
        Ok(())
    }
}

impl Keeper {
    async fn keep(mut self) {
        loop {
            let pause = match Box::pin(self.work()).await {
                Err(Error::Closed) => return,
                Err(error) => Box::pin(self.abandon(error)).await,
                Ok(pause) => pause,
            };
            match pause {
                Pause::Reload => {}
                Pause::Parked(until) => tokio::select! {
                    () = self.handle.wake.notified() => {}
                    () = self.engine.clock.sleep_until(until) => {}
                },
                Pause::Ended if self.engine.live.release(&self.handle) => return,
                Pause::Ended => {}
            }
        }
    }

    async fn journal(&mut self) -> Result<Option<Journal>> {
        if let Some(known) = self.known.take() {
            return Ok(Some(*known));
        }
        let Keeper { engine, handle, .. } = self;
        let run = Box::pin(patiently(|| engine.store.run(handle.space, handle.run))).await?;
        if let Some(run) = run.as_ref().filter(|run| run.status.is_live()) {
            engine.live.join_lane(run);
        }
        Ok(run.map(|run| Journal::new(engine.clone(), run)))
    }

    async fn work(&mut self) -> Result<Pause> {
        let Some(journal) = self.journal().await? else {
            self.handle.signalled.store(false, SeqCst);
            return Ok(Pause::Ended);
        };
        let mut execution = Execution::load(journal, self.handle.clone()).await?;
        let pause = execution.drive().await?;
        if let Some(waiter) = self.waiter.take_if(|_| matches!(pause, Pause::Ended)) {
            let _ = waiter.send(execution.into_snapshot());
        }
        Ok(pause)
    }

    /// The store refused a transition, or the run's rows cannot be read. It must not look alive.
    async fn abandon(&mut self, cause: Error) -> Pause {
        tracing::error!("run {} cannot go on: {cause}", self.handle.run);
        self.handle.signalled.store(false, SeqCst);
        let close = async {
            let Some(mut journal) = self.journal().await?.filter(Journal::is_live) else { return Ok(()) };
            let mut status = Status::Failed;
            for mut step in journal.read_steps().await? {
                if step.status.is_live() {
                    step.status = if step.uncertain { Status::Interrupted } else { Status::Failed };
                    status = if step.uncertain { step.status } else { status };
                    journal.write_step(&mut step);
                }
                journal.count_step(&step);
            }
            journal.end(status, Some(format!("the run cannot go on: {cause}"))).await?;
            journal.commit(&mut BTreeMap::new()).await
        };
        if let Err::<(), Error>(error) = close.await {
            tracing::error!("run {} cannot be marked as failed either: {error}", self.handle.run);
        }
        self.engine.live.leave_lane(self.handle.run);
        self.engine.leave_seat(self.handle.run);
        Pause::Ended
    }
}
