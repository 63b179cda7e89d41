//! Calling a skill: through the gate, recorded before it starts, and repeated only when that is safe.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lingshu_agent::THINK;
use lingshu_core::{IncidentKind, Level, NotificationKind, Status, Time, WaitingFor};
use lingshu_gate::{Admitted, Answer, Call, Cap, Draft, Failure, FailureKind, Log, Meter, Shelf, Verdict};
use lingshu_store::{NotificationRow, Result};
use lingshu_task::{Author, Ending, Position};
use tokio::task::{AbortHandle, JoinError, JoinSet};

use super::Execution;
use super::children::Child;
use super::marks::StepMarks;

/// In one run.
const MOST_AT_ONCE: usize = 64;
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(3600);
const LONGEST_ERROR: usize = 8 << 10;

/// With whether the output holds a handle.
type Outcome = std::result::Result<(Answer, bool), Failure>;
pub(super) type Finished = (Position, Outcome);

#[derive(Default)]
pub(super) struct Calls {
    /// Decided on, and launched once that is committed.
    prepared: Vec<(Position, Admitted, Call)>,
    /// Each call's time limit, and its task once launched.
    active: BTreeMap<Position, (Time, Option<AbortHandle>)>,
    tasks: JoinSet<Outcome>,
    meters: BTreeMap<Position, Meter>,
}

impl Calls {
    pub fn is_empty(&self) -> bool {
        self.active.is_empty()
    }

    pub fn len(&self) -> usize {
        self.active.len()
    }

    pub fn limits(&self) -> impl Iterator<Item = (Position, Time)> {
        self.active.iter().map(|(position, (limit, _))| (*position, *limit))
    }

    pub fn launch(&mut self) {
        for (position, admitted, call) in self.prepared.drain(..) {
            if let Some((_, task)) = self.active.get_mut(&position) {
                self.meters.insert(position, call.meter().clone());
                *task = Some(self.tasks.spawn(run(admitted, call)));
            }
        }
    }

    /// Drops the call, which closes whatever it had open.
    fn abort(&mut self, position: Position) {
        if let Some((_, Some(task))) = self.active.remove(&position) {
            task.abort();
        }
    }

    pub async fn next(&mut self) -> Option<Finished> {
        loop {
            let joined = self.tasks.join_next_with_id().await?;
            if let Some(finished) = self.identify(joined) {
                return Some(finished);
            }
        }
    }

    pub fn try_next(&mut self) -> Option<Finished> {
        loop {
            let joined = self.tasks.try_join_next_with_id()?;
            if let Some(finished) = self.identify(joined) {
                return Some(finished);
            }
        }
    }

    /// Nothing for a call that was aborted. A panic costs only its own step.
    fn identify(&mut self, joined: std::result::Result<(tokio::task::Id, Outcome), JoinError>) -> Option<Finished> {
        let (id, outcome) = joined.unwrap_or_else(|error| (error.id(), Err(Failure::uncertain("the skill crashed"))));
        let is_it = |task: &Option<AbortHandle>| task.as_ref().is_some_and(|task| task.id() == id);
        let position = *self.active.iter().find(|(_, (_, task))| is_it(task))?.0;
        self.active.remove(&position);
        Some((position, outcome))
    }
}

async fn run(admitted: Admitted, call: Call) -> Outcome {
    let shelf = call.shelf();
    let answer = admitted.run(call).await?;
    let has_handles = matches!(&answer, Answer::Done(output) if shelf.holds(&output["rows"]));
    Ok((answer, has_handles))
}

impl Execution {
    /// False if no queued step can start now.
    pub(super) async fn begin_next_call(&mut self) -> Result<bool> {
        let queued = self.open.iter().find(|(_, step)| step.status == Status::Queued).map(|(position, _)| *position);
        let Some(position) = queued.filter(|_| self.calls.len() < MOST_AT_ONCE && !self.is_held()) else {
            return Ok(false);
        };
        if !self.has_worker() || self.engine.pool.is_draining() {
            return Ok(false);
        }
        self.journal.touch(position);
        if let Some(step) = self.open.get_mut(&position)
            && let Some(child) = step.child()
        {
            self.journal.resume_child(step, child, None);
            return Ok(true);
        }
        let now = self.engine.now();
        let step = self.edit(position);
        (step.status, step.started_at, step.attempts) = (Status::Running, now, step.attempts + 1);
        (step.error, step.ended_at, step.waiting_for, step.wake_at) = (None, None, None, None);
        (step.cpu_ms, step.peak_memory_bytes) = (None, None);
        if let Err(failure) = self.prepare(position).await {
            Box::pin(self.fail_attempt(position, Status::Failed, failure)).await?;
        }
        Ok(true)
    }

    async fn prepare(&mut self, position: Position) -> std::result::Result<(), Failure> {
        let mut lent = Vec::new();
        let arguments = self.driver.arguments(position, &mut lent).map_err(Failure::permanent)?;
        let planned = self.driver.step(position);
        // Such a step is given all that was said before it, which the other steps have recorded already.
        let is_inner = planned.author == Author::Driver && self.engine.registry.inner(&planned.skill).is_some();
        if !is_inner {
            let input = self.journal.payload(&arguments).await;
            self.edit(position).input =
                Some(input.map_err(|why| Failure::permanent(format!("the step's input: {why}")))?.0);
        }
        let (mut principal, mode) = self.engine.principal(&self.journal.run, &self.governance).await?;
        let planned = self.driver.step(position);
        let is_ruled = !self.rules.is_empty() || planned.written.is_some();
        let judged = (!is_inner && is_ruled).then(|| arguments.clone());
        let admitted = self.engine.admit(&principal, planned, arguments).await;
        let admitted = admitted.inspect_err(|it| self.report(position, IncidentKind::ValidationError, &it.message))?;
        let (limit, may_repeat) = (self.engine.now() + planned.timeout, planned.idempotent || admitted.is_repeatable);
        let has_words = is_inner && planned.skill == THINK;
        let verdict = if is_inner { Verdict::Silent } else { self.verdict(position, admitted.stands_for).await? };
        self.keep_within_scope(position, admitted.effect)?;
        let mut by_rules = Vec::new();
        if is_ruled {
            let passed = Box::pin(self.apply_rules(position, (admitted.effect, admitted.stands_for), judged)).await?;
            (by_rules, principal.fence, principal.rules) = (passed.questions, passed.fence, self.rules.clone());
        }
        let grants = self.engine.grants(principal).await?;

        let (pending, clock, path) =
            (self.journal.pending.clone(), self.engine.clock.clone(), self.driver.path(position));
        let log: Log =
            Box::new(move |level, message| pending.lock().push(clock.now(), level, Some(path.clone()), message));
        // After a resume the failure handler reports a new failure, not the old one again.
        let round = if self.driver.is_handler(position) { i64::from(self.journal.run.round) } else { 0 };
        let shelf = Shelf::new(self.engine.store.blobs().root(), self.handle.run, &lent);
        let (space, run, step) = (self.handle.space, self.handle.run, round << 32 | position.0);
        let marks = Arc::new(StepMarks { engine: self.engine.clone(), space, run, step });
        let call =
            Call::new(grants, run, step, log).with_shelf(shelf).with_marks(marks).with_witness(self.trail.clone());
        let draft = has_words.then(|| self.handle.draft.get_or_init(Draft::default).clone());
        draft.iter().for_each(|draft| draft.begin(position.0));
        let call = call.with_writings(self.journal.writings.clone()).with_draft(draft);
        let own = admitted.question(&call).await;
        let own = own.inspect_err(|it| self.report(position, IncidentKind::SkillFailure, &it.message))?;
        if own.is_some() || !by_rules.is_empty() || self.must_wait(position, &verdict, mode, &admitted) {
            let version = admitted.version(&call).await?;
            let question = self.question(position, &by_rules, verdict, version, own)?;
            if !Box::pin(self.is_permitted(position, &question)).await? {
                self.ask_permit(position, question);
                return Ok(());
            }
            self.lift_pause(position, &by_rules);
        }

        // Uncertain until it answers, which is what recovery must find if the server dies meanwhile.
        let step = self.edit(position);
        (step.effect, step.uncertain) = (Some(admitted.effect), !may_repeat);
        self.calls.prepared.push((position, admitted, call));
        self.calls.active.insert(position, (limit, None));
        Ok(())
    }

    /// Drops the step's call if it is still under way, and notes what its processes used.
    pub(super) fn close_call(&mut self, position: Position) {
        self.calls.abort(position);
        if let Some(usage) = self.calls.meters.remove(&position).and_then(|meter| meter.read()) {
            let step = self.edit(position);
            (step.cpu_ms, step.peak_memory_bytes) = (Some(usage.cpu_ms), Some(usage.peak_memory_bytes));
        }
    }

    pub(super) async fn finish_call(&mut self, (position, outcome): Finished) -> Result<()> {
        self.close_call(position);
        let has_handles = matches!(outcome, Ok((_, true)));
        match outcome.map(|(answer, _)| answer) {
            // A model can open no table on disk.
            Ok(Answer::Done(output)) if has_handles && self.driver.step(position).author != Author::Person => {
                match Box::pin(self.engine.preview(output)).await {
                    Ok(output) => {
                        self.settle(position, Ending { output, ..Ending::new(Status::Succeeded, None) }).await
                    }
                    Err(failure) => Box::pin(self.fail_attempt(position, Status::Failed, failure)).await,
                }
            }
            Ok(Answer::Done(output)) => {
                self.settle(position, Ending { output, has_handles, ..Ending::new(Status::Succeeded, None) }).await
            }
            Ok(Answer::Notice { title, message, output }) => {
                let mut notice =
                    NotificationRow::about(&self.journal.run, NotificationKind::Message, message, self.engine.now());
                if !title.is_empty() {
                    notice.subject = title;
                }
                self.journal.changes.insert(&notice);
                self.settle(position, Ending { output, ..Ending::new(Status::Succeeded, None) }).await
            }
            Ok(Answer::Later(pause)) => {
                let step = self.edit(position);
                (step.uncertain, step.attempts) = (false, step.attempts - 1);
                self.wait(position, WaitingFor::Retry, Some(pause));
                Ok(())
            }
            Ok(Answer::Sleep(duration)) => {
                self.wait(position, WaitingFor::Sleep, Some(duration));
                Ok(())
            }
            Ok(Answer::Approval { message, expires_in }) => {
                let limit = self.driver.step(position).wait_timeout;
                self.edit(position).permit_id = None;
                self.ask_approval(position, message, limit.map_or(expires_in, |limit| limit.min(expires_in)));
                Ok(())
            }
            Ok(Answer::Spawn { task, input }) => Box::pin(self.spawn_child(position, Child::Task(task), input)).await,
            Ok(Answer::Delegate { agent, input, approval }) => {
                Box::pin(self.spawn_child(position, Child::Turn(agent, approval), input)).await
            }
            Err(failure) => Box::pin(self.fail_attempt(position, Status::Failed, failure)).await,
        }
    }

    /// Waits to try again, or ends the step with `status`; or as interrupted, if it wrote and nobody knows the outcome.
    pub(super) async fn fail_attempt(&mut self, position: Position, status: Status, failure: Failure) -> Result<()> {
        self.trail.note(&failure);
        let Failure { kind, mut message, retry_after, .. } = failure;
        message.truncate(message.floor_char_boundary(LONGEST_ERROR));
        let step = self.edit(position);
        step.uncertain &= kind == FailureKind::Uncertain;
        step.permit_id = step.permit_id.filter(|_| kind == FailureKind::NotApplied);
        step.failures += 1;
        let (is_uncertain, failures, has_child) = (step.uncertain, step.failures as u32, step.child().is_some());
        // Not a call that was never made, a child's failure or the server's stopping.
        let is_the_skills = step.effect.is_some() && !has_child && status != Status::Interrupted;
        let planned = self.driver.step(position);
        let is_last =
            kind == FailureKind::Permanent || failures > if has_child { planned.own_retries } else { planned.retries };
        let cap = self.caps.retries.as_ref().filter(|cap| failures > cap.most && !is_last);
        let is_last = is_last || cap.is_some();
        if is_the_skills && (is_uncertain || is_last) {
            self.report(position, IncidentKind::SkillFailure, &message);
        }
        if is_uncertain {
            let status = if status == Status::TimedOut { status } else { Status::Interrupted };
            let message = format!("{message}; the write may or may not have taken place, so it was not repeated");
            return self.settle(position, Ending::new(status, Some(message))).await;
        }
        if is_last {
            if let Some(Cap { rule, .. }) = cap {
                message = format!("{message}; the rule “{rule}” allows no further retry");
            }
            return self.settle(position, Ending::new(status, Some(message))).await;
        }
        let pause = planned.backoff(failures).max(retry_after.unwrap_or_default().min(LONGEST_RETRY_AFTER));
        self.log(Level::Warn, position, format!("attempt {failures} failed: {message}"));
        self.edit(position).error = Some(message);
        self.wait(position, WaitingFor::Retry, Some(pause));
        Ok(())
    }
}
