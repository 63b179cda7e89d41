//! One run being carried out. Each turn of `drive` takes in what happened, decides what follows,
//! commits both as one write, and only then starts any call.

mod calls;
mod capping;
mod children;
mod ending;
mod guarding;
mod incidents;
mod journal;
mod keeper;
mod loading;
mod marks;
mod permits;
mod resuming;
mod ruling;
mod state;
mod turns;
mod waits;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use journal::Journal;
pub use journal::LogLine;
pub use keeper::{NewRun, Submitted};
use lingshu_core::{Level, Status, Time, WaitingFor};
use lingshu_gate::{Caps, Rules};
use lingshu_store::{Result, RunRow, StepRow};
use lingshu_task::{Author, Driver, Ending, Move, Plan, Position};

use crate::governance::Agents;
use crate::live::Handle;
use crate::pool::{Ticket, Worker};
use crate::{Engine, Governance, Signal, Trail, patiently};

/// A run with nothing to do stays in memory this long, since most waits are short.
const LINGER: Duration = Duration::from_secs(30);
/// The longest that a running step's log lines wait to be written.
const LOG_DELAY: Duration = Duration::from_millis(200);
/// A run works on this many steps without a call before it writes them and lets others run.
const MOST_MOVES: usize = 500;

/// A run with the document's own steps, but not the items of its loops.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub run: RunRow,
    pub steps: Vec<StepRow>,
}

enum Pause {
    /// Nothing will happen before this time, unless a signal comes.
    Parked(Option<Time>),
    /// The rows have been rewritten; load them again.
    Reload,
    Ended,
}

struct Execution {
    engine: Engine,
    handle: Arc<Handle>,
    journal: Journal,
    /// A turn's is empty.
    plan: Arc<Plan>,
    governance: Governance,
    agents: Agents,
    trail: Arc<Trail>,
    /// It has a seat with the agent that it brings in, or needs none.
    is_seated: bool,
    /// As of this turn of `drive`, with their caps.
    rules: Rules,
    caps: Box<Caps>,
    /// Those that its steps have.
    warnings: HashSet<String>,
    driver: Box<dyn Driver>,
    /// The steps that are queued, running or waiting.
    open: BTreeMap<Position, StepRow>,
    /// The document's steps that have ended.
    closed: BTreeMap<Position, StepRow>,
    calls: calls::Calls,
    worker: Option<Worker>,
    ticket: Option<Ticket>,
    is_past_deadline: bool,
}

impl Execution {
    async fn drive(&mut self) -> Result<Pause> {
        loop {
            if self.handle.signalled.swap(false, SeqCst) && Box::pin(self.read_signals()).await? {
                return Ok(Pause::Reload);
            }
            if !self.agents.all.is_empty() && self.journal.is_live() {
                Box::pin(self.heed_rules()).await?;
            }
            if self.next_timer().is_some_and(|due| due <= self.engine.now()) {
                Box::pin(self.fire_timers()).await?;
            }
            let has_more = self.journal.is_live() && self.advance().await?;
            self.give_warnings();
            self.commit().await?;
            if !self.journal.is_live() {
                return Ok(Pause::Ended);
            }
            if !has_more && !self.await_event().await? {
                return Ok(Pause::Parked(self.next_look()));
            }
        }
    }

    async fn commit(&mut self) -> Result<()> {
        self.journal.commit(&mut self.open).await?;
        self.calls.launch();
        if self.calls.is_empty() {
            self.worker = None;
        }
        self.handle.committed.send_replace(());
        Ok(())
    }

    /// False if nothing happened for so long that the run should leave memory.
    async fn await_event(&mut self) -> Result<bool> {
        let (timer, is_idle) = (self.next_look(), self.calls.is_empty() && self.ticket.is_none());
        let (engine, ticket) = (&self.engine, &mut self.ticket);
        let granted =
            async { if let Some(ticket) = ticket { ticket.await.ok() } else { std::future::pending().await } };
        let patience = if self.calls.is_empty() { LINGER } else { LOG_DELAY };
        tokio::select! {
            biased;
            Some(finished) = self.calls.next() => {
                self.finish_call(finished).await?;
                while let Some(finished) = self.calls.try_next() {
                    self.finish_call(finished).await?;
                }
            }
            worker = granted => (self.worker, self.ticket) = (worker, None),
            () = self.handle.wake.notified() => {}
            () = engine.clock.sleep_until(timer) => {}
            () = tokio::time::sleep(patience) => return Ok(!is_idle),
        }
        Ok(true)
    }

    /// True if the run was resumed, so that this state is out of date.
    async fn read_signals(&mut self) -> Result<bool> {
        let (store, space, run) = (self.engine.store.clone(), self.handle.space, self.handle.run);
        for row in patiently(|| store.signals(space, run)).await? {
            match serde_json::from_str(&row.body)? {
                Signal::Cancel { reason } if self.journal.is_live() => self.stop(Status::Cancelled, reason).await?,
                // Its parent may be waiting to hear how it ended.
                Signal::Cancel { .. } => self.journal.tell_parent(),
                Signal::Check { position } => self.check_link(Position(position)).await?,
                Signal::GiveUp if !self.journal.is_live() => {
                    self.commit().await?;
                    self.give_up().await?;
                }
                Signal::Resume { round, decisions } if round > self.journal.run.round => {
                    // What this turn has decided so far, such as a cancellation, comes first.
                    self.commit().await?;
                    self.resume(round, decisions).await?;
                    self.journal.changes.delete(&row);
                    self.commit().await?;
                    self.handle.signalled.store(true, SeqCst);
                    return Ok(true);
                }
                _ => {}
            }
            self.journal.changes.delete(&row);
        }
        Ok(false)
    }

    /// Makes the moves that are possible now. True if it stopped early, to have them written first.
    async fn advance(&mut self) -> Result<bool> {
        if self.journal.run.waiting_for == Some(WaitingFor::PreviousRun)
            && !self.engine.live.is_first(&self.journal.run)
        {
            return Ok(false);
        }
        if !self.is_seated && !Box::pin(self.take_seat()).await? {
            return Ok(false);
        }
        if self.journal.run.started_at.is_none() {
            if !self.has_worker() {
                self.journal.set_status(Status::Queued, Some(WaitingFor::Worker), None);
                return Ok(false);
            }
            self.journal.begin(self.plan.timeout);
        }
        if !self.plan.state.is_empty() && self.journal.run.state.is_none() {
            Box::pin(self.take_state()).await?;
        }
        for _ in 0..MOST_MOVES {
            match self.refuse_in_advance().or_else(|| self.driver.next_move()) {
                Some(Move::Call(position)) => self.open_step(position, Status::Queued),
                Some(Move::Open(position, items)) => {
                    self.open_step(position, Status::Running);
                    self.edit(position).attempts = 1;
                    self.log(Level::Info, position, format!("working through {items} items"));
                }
                Some(Move::Record(position, ending)) => {
                    self.open_step(position, ending.status);
                    self.report_unmade(position, &ending);
                    self.settle(position, ending).await?;
                }
                Some(Move::End(ending)) => return Box::pin(self.end(ending)).await.map(|()| false),
                None if self.drop_needless_wait().await? || self.begin_next_call().await? => {}
                None => {
                    self.report_status();
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn has_worker(&mut self) -> bool {
        if self.worker.is_none() && self.ticket.is_none() {
            match self.engine.pool.acquire(self.handle.space) {
                Ok(worker) => self.worker = Some(worker),
                Err(ticket) => self.ticket = Some(ticket),
            }
        }
        self.worker.is_some()
    }

    fn report_status(&mut self) {
        if !self.calls.is_empty() {
            self.journal.set_status(Status::Running, None, None);
        } else if self.open.values().any(|step| step.status == Status::Queued) && !self.is_held() {
            self.journal.set_status(Status::Queued, Some(WaitingFor::Worker), None);
        } else {
            let reason = self.open.values().find_map(|step| step.waiting_for);
            self.journal.set_status(Status::Waiting, reason, self.next_timer());
        }
    }

    fn open_step(&mut self, position: Position, status: Status) {
        let new = || StepRow {
            run_id: self.handle.run,
            position: position.0,
            space_id: self.handle.space,
            path: self.driver.path(position),
            skill: self.driver.step(position).skill.clone(),
            status,
            effect: None,
            uncertain: false,
            waiting_for: None,
            wake_at: None,
            link_id: None,
            permit_id: None,
            attempts: 0,
            failures: 0,
            seq: 0,
            input: None,
            output: None,
            error: None,
            started_at: self.engine.now(),
            ended_at: None,
            cpu_ms: None,
            peak_memory_bytes: None,
            warning: None,
        };
        self.open.entry(position).or_insert_with(new);
        self.journal.touch(position);
    }

    /// An open step's row, which the next commit will write.
    fn edit(&mut self, position: Position) -> &mut StepRow {
        self.journal.touch(position);
        self.open.get_mut(&position).expect("only open steps are edited")
    }

    fn log(&mut self, level: Level, position: Position, message: String) {
        self.journal.log(level, Some(self.driver.path(position)), message);
    }

    /// Ends a step, and tells the driver.
    async fn settle(&mut self, position: Position, mut ending: Ending) -> Result<()> {
        let Some(mut step) = self.open.remove(&position) else { return Ok(()) };
        if ending.status != Status::Succeeded && self.driver.step(position).author == Author::Driver {
            ending.output = self.unfinished_words(position).unwrap_or_default();
        }
        if ending.status == Status::Succeeded || !ending.output.is_null() {
            match self.journal.payload(&ending.output).await {
                Ok((payload, bytes)) => {
                    step.output = Some(payload.with_handles(ending.has_handles));
                    (step.uncertain, ending.bytes) = (false, bytes);
                }
                // A write stays uncertain here, so that resuming asks before doing it again.
                Err(why) => ending = Ending::failed(format!("the step was done, but its output was not kept: {why}")),
            }
        }
        if step.uncertain && !self.driver.is_redone(position, ending.status) {
            // `continue_on_error` lets a failure pass, but not a doubt.
            ending.status = Status::Interrupted;
        }
        let now = self.engine.now();
        let took = now.since(step.started_at);
        (step.status, step.ended_at, step.wake_at) = (ending.status, Some(now), None);
        step.error.clone_from(&ending.error);
        (step.link_id, step.waiting_for, step.permit_id) = (step.child(), None, None);
        match &ending.error {
            Some(error) => self.log(Level::Error, position, format!("{}: {error}", ending.status)),
            None => self.log(Level::Info, position, format!("{} in {} ms", ending.status, took.as_millis())),
        }
        self.journal.write_step(&mut step);
        self.journal.count_step(&step);
        self.engine.metrics.step_ended(ending.status, took);
        if position.item().is_none() {
            self.closed.insert(position, step);
        }
        self.driver.settle(position, ending);
        Ok(())
    }

    /// Ends the run from outside, with its open steps.
    async fn stop(&mut self, status: Status, reason: String) -> Result<()> {
        for position in Vec::from_iter(self.open.keys().rev().copied()) {
            self.cut_short(position, Status::Cancelled, reason.clone()).await?;
        }
        self.end(Ending::new(status, Some(reason))).await
    }

    async fn end(&mut self, ending: Ending) -> Result<()> {
        self.journal.run.output = match self.driver.last() {
            _ if ending.status != Status::Succeeded => None,
            Some(last) => self.closed.get(&last).and_then(|step| step.output.clone()),
            None => Some(self.engine.store.blobs().save(self.handle.run, ending.output.to_string()).await?),
        };
        self.remember_turn(&ending.output);
        self.journal.run.degraded |= self.driver.is_degraded();
        if ending.status == Status::Succeeded && self.journal.run.state.is_some() {
            Box::pin(self.keep_state()).await?;
        }
        self.journal.end(ending.status, ending.error).await
    }

    fn into_snapshot(self) -> Snapshot {
        Snapshot { run: self.journal.run, steps: self.closed.into_values().collect() }
    }
}
