//! One trigger at work: it keeps its source going, starts the runs, and tells people when it cannot.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use async_trait::async_trait;
use lingshu_core::{Id, NotificationKind, Time, WaitingFor};
use lingshu_gate::{Call, Failure, FailureKind, Post, Source};
use lingshu_store::{Changes, Error, NotificationRow, Result, SightingRow, TaskRow, WatchRow};
use lingshu_task::{Overlap, Triggers, Watched};
use parking_lot::Mutex;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use crate::scheduler::TimedTask;
use crate::{Engine, NewRun, patiently};

/// Of one task. Past this, events wait where they are.
const MOST_WAITING: usize = 10_000;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// A failure that may pass is told of only once it has happened this often in a row.
const TOLD_AFTER: u32 = 3;
/// So that a trigger which keeps failing and recovering does not flood the inbox.
const TOLD_AT_MOST_EVERY: Duration = Duration::from_secs(600);

pub(super) struct Watcher {
    engine: Engine,
    pub name: String,
    pub watched: Watched,
    row: Mutex<WatchRow>,
    /// Held by whoever writes for it, and by whoever stops it.
    pub turn: tokio::sync::Mutex<()>,
    stopped: CancellationToken,
    is_for_good: AtomicBool,
    /// When it last began to work.
    worked_at: Mutex<Option<Time>>,
    /// It knows the secrets that a failure may quote.
    last_call: Mutex<Option<Arc<Call>>>,
}

impl Watcher {
    pub fn start(engine: &Engine, watched: Watched, row: WatchRow) -> Arc<Watcher> {
        let source = engine.registry.source(watched.origin.into());
        let watcher = Arc::new(Watcher {
            engine: engine.clone(),
            name: row.name.clone(),
            watched,
            row: Mutex::new(row),
            turn: Default::default(),
            stopped: CancellationToken::new(),
            is_for_good: AtomicBool::new(false),
            worked_at: Mutex::new(None),
            last_call: Mutex::new(None),
        });
        source.into_iter().for_each(|source| engine.spawn(watcher.clone().live(source)));
        watcher
    }

    /// The caller holds its turn, so it is never dropped between a commit and what follows from that.
    pub fn stop(&self, is_for_good: bool) {
        self.is_for_good.store(is_for_good, SeqCst);
        self.stopped.cancel();
    }

    pub fn row(&self) -> WatchRow {
        self.row.lock().clone()
    }

    pub fn has_worked(&self) -> bool {
        self.worked_at.lock().is_some()
    }

    async fn live(self: Arc<Watcher>, source: Arc<dyn Source>) {
        tokio::select! {
            biased;
            () = self.stopped.cancelled() => {}
            () = self.keep_going(&*source) => {}
        }
        if self.is_for_good.load(SeqCst) {
            source.leave(&self.watched.settings, &*self).await;
        }
    }

    async fn keep_going(&self, source: &dyn Source) {
        let (mut failures, mut told_at) = (0, None::<Time>);
        loop {
            let Err(mut failure) = source.watch(&self.watched.settings, self).await else { return };
            self.last_call.lock().iter().for_each(|call| call.redact_message(&mut failure.message));
            let now = self.engine.now();
            let worked_long = self.worked_at.lock().take().is_some_and(|since| now.since(since) > LONGEST_PAUSE);
            failures = if worked_long { 1 } else { failures + 1 };
            let is_serious = failure.kind == FailureKind::Permanent || failures >= TOLD_AFTER;
            let row = self.row();
            let tells = is_serious && !row.told && told_at.is_none_or(|at| now.since(at) > TOLD_AT_MOST_EVERY);
            told_at = if tells { Some(now) } else { told_at };
            let news = tells.then(|| (NotificationKind::TriggerFailing, failure.message.clone()));
            let trouble_at = row.trouble_at.or(Some(now));
            self.report(WatchRow { trouble: Some(failure.message), trouble_at, told: row.told || tells, ..row }, news)
                .await;
            self.sleep(Duration::from_secs(1 << (failures - 1).min(6)).min(LONGEST_PAUSE)).await;
        }
    }

    async fn report(&self, row: WatchRow, news: Option<(NotificationKind, String)>) {
        let write = async {
            let (_turn, task, mut changes) = (self.turn.lock().await, self.task().await?, Changes::default());
            changes.update(&row);
            let mut deliveries = Vec::new();
            if let Some((kind, message)) = news {
                let timed = TimedTask::new(TaskRow::clone(&task))?;
                let sound = timed.triggers.alerts.sound && kind == NotificationKind::TriggerFailing;
                let told = NotificationRow::new(task.space_id, kind, task.name.clone(), message, self.engine.now());
                let told = NotificationRow { task_id: Some(task.id), sound, ..told };
                deliveries = self.engine.deliveries(&timed, &told, None, changes.insert(&told)).await?;
            }
            self.engine.store.commit(changes).await?;
            deliveries.into_iter().for_each(|run| self.engine.adopt(run, false));
            *self.row.lock() = row.clone();
            Ok::<(), Error>(())
        };
        if row != self.row()
            && let Err(error) = write.await
        {
            tracing::error!("the state of a trigger of task {} was not recorded: {error}", row.task_id);
        }
    }

    async fn task(&self) -> Result<Arc<TaskRow>> {
        let WatchRow { space_id, task_id, .. } = self.row();
        patiently(|| self.engine.store.task(space_id, task_id)).await?.ok_or(Error::Conflict)
    }

    async fn commit(&self, events: Vec<Value>, sightings: Vec<(String, Option<String>)>) -> Result<()> {
        let (_turn, task, mut changes) = (self.turn.lock().await, self.task().await?, Changes::default());
        if self.stopped.is_cancelled() {
            return Err(Error::Closed);
        }
        let (triggers, mut runs) = (serde_json::from_str::<Triggers>(&task.triggers)?, Vec::new());
        for event in events {
            let mut input = triggers.input.clone();
            input.insert(self.watched.input.clone(), event);
            let new =
                NewRun { task: &task, origin: self.watched.origin, timezone: &triggers.timezone, input: &input.into() };
            let mut run = new.row(&self.engine).await?;
            // Skipping or replacing one would lose its event, so they take turns.
            if triggers.overlap != Overlap::Allow {
                run.waiting_for = Some(WaitingFor::PreviousRun);
            }
            changes.insert(&run);
            runs.push(run);
        }
        let (task_id, space_id, mut gone) = (task.id, task.space_id, Vec::new());
        for (name, value) in sightings {
            match value {
                Some(value) => {
                    _ = changes.put(&SightingRow { task_id, watch: self.name.clone(), name, space_id, value })
                }
                None => gone.push(name),
            }
        }
        if !gone.is_empty() {
            changes.delete_sightings(space_id, task_id, &self.name, Some(gone));
        }
        self.engine.store.commit(changes).await?;
        runs.into_iter().for_each(|run| self.engine.adopt(run, false));
        Ok(())
    }
}

#[async_trait]
impl Post for Watcher {
    fn id(&self) -> Id {
        self.row.lock().id
    }

    fn since(&self) -> Time {
        self.row.lock().since
    }

    fn now(&self) -> Time {
        self.engine.now()
    }

    async fn sleep(&self, duration: Duration) {
        self.engine.clock.sleep_until(Some(self.now() + duration)).await;
    }

    async fn call(&self) -> std::result::Result<Arc<Call>, Failure> {
        let task = self.task().await.map_err(Failure::not_applied)?;
        let triggers: Triggers = serde_json::from_str(&task.triggers).map_err(Failure::permanent)?;
        let grants = self.engine.grants_of(task.space_id, task.user_id, &triggers.timezone).await?;
        let who = self.engine.on_behalf(task.space_id, task.user_id, &task.name).await.map_err(Failure::not_applied)?;
        let call = Arc::new(Call::new(grants, self.id(), 0, Box::new(|_, _| {})).with_witness(self.engine.trail(who)));
        *self.last_call.lock() = Some(call.clone());
        Ok(call)
    }

    async fn sightings(&self) -> std::result::Result<HashMap<String, String>, Failure> {
        let WatchRow { space_id, task_id, .. } = self.row();
        let rows = patiently(|| self.engine.store.sightings(space_id, task_id, &self.name)).await;
        Ok(rows.map_err(Failure::not_applied)?.into_iter().map(|row| (row.name, row.value)).collect())
    }

    async fn record(
        &self,
        events: Vec<Value>,
        sightings: Vec<(String, Option<String>)>,
    ) -> std::result::Result<(), Failure> {
        let WatchRow { space_id, task_id, .. } = self.row();
        if events.is_empty() && sightings.is_empty() {
            return Ok(());
        }
        if !events.is_empty() && (self.engine.count_live_runs(task_id) >= MOST_WAITING || self.engine.is_full(space_id))
        {
            return Err(Failure::not_applied("too many runs are waiting, so no more are started for now"));
        }
        self.commit(events, sightings).await.map_err(Failure::not_applied)
    }

    async fn is_working(&self) {
        self.worked_at.lock().get_or_insert(self.now());
        let row = self.row();
        let news = row.told.then(|| (NotificationKind::TriggerRecovered, "the trigger works again".to_owned()));
        self.report(WatchRow { trouble: None, trouble_at: None, told: false, ..row }, news).await;
    }
}
