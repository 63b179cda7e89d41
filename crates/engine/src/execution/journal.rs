//! What a run has decided since its last commit, and what to do once that is on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{Id, Level, Status, Time, WaitingFor};
use lingshu_gate::Writings;
use lingshu_store::{Changes, Counts, LogRow, NotificationRow, Payload, Result, RunRow, StepRow};
use lingshu_task::{MOST_OUTPUT_BYTES, Position};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::oneshot;
use utoipa::ToSchema;

use crate::{Engine, Signal, trials};

const LONGEST_LINE: usize = 8 << 10;
/// Lines that skills write faster than this between two commits are counted, not kept.
const MOST_PENDING_LINES: usize = 10_000;
const LINES_PER_ROW: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct LogLine {
    /// Its number among the run's events.
    pub seq: i64,
    pub at: Time,
    pub level: Level,
    pub step: Option<String>,
    pub message: String,
}

#[derive(Default)]
pub(super) struct Pending {
    lines: Vec<LogLine>,
    dropped: usize,
}

impl Pending {
    pub fn push(&mut self, at: Time, level: Level, step: Option<String>, mut message: String) {
        if self.lines.len() >= MOST_PENDING_LINES {
            self.dropped += 1;
            return;
        }
        if message.len() > LONGEST_LINE {
            message.truncate(message.floor_char_boundary(LONGEST_LINE));
            message.push('…');
        }
        self.lines.push(LogLine { seq: 0, at, level, step, message });
    }
}

pub(super) struct Journal {
    pub engine: Engine,
    pub run: RunRow,
    pub changes: Changes,
    pub pending: Arc<Mutex<Pending>>,
    pub writings: Writings,
    /// Told when the run is first on disk.
    pub receipt: Option<oneshot::Sender<Result<RunRow>>>,
    pub run_changed: bool,
    /// This commit ends the run; an ended run's row may be written again later.
    pub is_ending: bool,
    /// Of all its steps that have ended.
    pub calls: Counts,
    /// Nobody knows whether one of those wrote.
    pub is_uncertain: bool,
    /// This commit's notifications that the task's channels are to hear of too.
    pub news: Vec<NotificationRow>,
    seq: i64,
    touched: BTreeSet<Position>,
    pub born: Vec<RunRow>,
    signalled: Vec<Id>,
}

impl Journal {
    pub fn new(engine: Engine, run: RunRow) -> Journal {
        Journal {
            engine,
            seq: run.seq,
            run,
            changes: Changes::default(),
            pending: Arc::default(),
            writings: Writings::default(),
            receipt: None,
            run_changed: false,
            is_ending: false,
            calls: Counts::default(),
            is_uncertain: false,
            news: Vec::new(),
            touched: BTreeSet::new(),
            born: Vec::new(),
            signalled: Vec::new(),
        }
    }

    pub fn is_live(&self) -> bool {
        self.run.status.is_live()
    }

    /// Events are numbered on from the highest number in any of the run's rows.
    pub fn saw_seq(&mut self, seq: i64) {
        self.seq = self.seq.max(seq);
    }

    fn next_seq(&mut self) -> i64 {
        self.seq += 1;
        self.seq
    }

    pub fn begin(&mut self, timeout: Option<Duration>) {
        let now = self.engine.now();
        self.run.started_at.get_or_insert(now);
        self.run.deadline = timeout.map(|timeout| now + timeout);
        self.run_changed = true;
    }

    /// For a run that has been under way before.
    pub fn restart_clock(&mut self) {
        self.run.resumed_at = self.run.started_at.map(|_| self.engine.now());
        self.run_changed = true;
    }

    pub fn set_status(&mut self, status: Status, waiting_for: Option<WaitingFor>, wake_at: Option<Time>) {
        let run = &mut self.run;
        self.run_changed |= (run.status, run.waiting_for, run.wake_at) != (status, waiting_for, wake_at);
        (run.status, run.waiting_for, run.wake_at) = (status, waiting_for, wake_at);
    }

    pub fn touch(&mut self, position: Position) {
        self.touched.insert(position);
    }

    /// At most once a commit for each step.
    pub fn write_step(&mut self, step: &mut StepRow) {
        step.seq = self.next_seq();
        self.changes.put(step);
    }

    pub fn log(&mut self, level: Level, step: Option<String>, message: String) {
        self.pending.lock().push(self.engine.now(), level, step, message);
    }

    /// The value in a form that a row can hold, and its size.
    pub async fn payload(&self, value: &Value) -> std::result::Result<(Payload, usize), String> {
        let json = value.to_string();
        let bytes = json.len();
        if bytes > MOST_OUTPUT_BYTES {
            return Err(format!("it is past the limit of {} MiB", MOST_OUTPUT_BYTES >> 20));
        }
        let payload = self.engine.store.blobs().save(self.run.id, json).await;
        Ok((payload.map_err(|error| error.to_string())?, bytes))
    }

    /// A sub-task or a follower, which exists if and only if this commit does.
    pub fn start_run(&mut self, run: RunRow) {
        if run.is_trial() {
            self.changes.insert(&trials::expiry_of(&run));
        }
        self.changes.insert(&run);
        self.born.push(run);
    }

    pub fn signal(&mut self, run: Id, signal: &Signal) {
        self.changes.insert(&signal.row(self.run.space_id, run));
        self.signalled.push(run);
    }

    pub async fn commit(&mut self, open: &mut BTreeMap<Position, StepRow>) -> Result<()> {
        self.write_lines()?;
        let written = take(&mut *self.writings.lock());
        if !written.is_empty() {
            Box::pin(self.engine.claim(&self.run, written, &mut self.changes)).await?;
        }
        for position in take(&mut self.touched) {
            if let Some(step) = open.get_mut(&position) {
                self.write_step(step);
            }
        }
        if take(&mut self.run_changed) {
            (self.run.seq, self.run.epoch) = (self.next_seq(), self.engine.store.epoch());
            self.changes.put(&self.run);
        }
        if self.changes.is_empty() {
            return Ok(());
        }
        if !self.news.is_empty() {
            Box::pin(self.spread_news()).await?;
        }
        let turn = if self.is_ending { Box::pin(self.weigh_end()).await?.map(Box::new) } else { None };
        if self.is_ending {
            self.engine.live.begin_leaving(&self.run);
        }
        let outcome = self.engine.store.commit(take(&mut self.changes)).await;
        if let Some(receipt) = self.receipt.take() {
            let _ = receipt.send(outcome.clone().map(|()| self.run.clone()));
        }
        outcome?;
        turn.into_iter().for_each(|turn| self.engine.alerts.keep(*turn));
        if take(&mut self.is_ending) {
            self.engine.live.leave_lane(self.run.id);
            self.engine.leave_seat(self.run.id);
            self.engine.ended_turns.tell_of(&self.run);
            self.engine.metrics.run_ended(self.run.status);
        }
        self.born.drain(..).for_each(|run| self.engine.adopt(run, false));
        self.signalled.drain(..).for_each(|run| self.engine.alert(self.run.space_id, run));
        Ok(())
    }

    fn write_lines(&mut self) -> Result<()> {
        let Pending { mut lines, dropped } = take(&mut *self.pending.lock());
        if dropped > 0 {
            let message = format!("{dropped} more lines came too fast to be kept");
            lines.push(LogLine { seq: 0, at: self.engine.now(), level: Level::Warn, step: None, message });
        }
        for lines in lines.chunks_mut(LINES_PER_ROW) {
            lines.iter_mut().for_each(|line| line.seq = self.next_seq());
            let lines = serde_json::to_string(lines)?;
            self.changes.insert(&LogRow { run_id: self.run.id, seq: self.seq, space_id: self.run.space_id, lines });
        }
        Ok(())
    }
}
