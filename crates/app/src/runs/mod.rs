//! Starting, cancelling and resuming runs.

mod dashboard;
mod events;
mod tables;
mod trials;
mod views;

use std::time::Duration;

pub use dashboard::*;
pub use events::*;
use lingshu_core::{Channel, Id, Origin, ResumeAction, Status, excerpt, suggest};
pub use lingshu_engine::Decisions;
use lingshu_engine::{Governance, MOST_LIVE_RUNS, NewRun, Signal, Snapshot, Submitted};
use lingshu_store::{RunRow, TaskRow};
use lingshu_task::Triggers;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
pub use trials::*;
use utoipa::ToSchema;
pub use views::*;

use crate::accounts::digest;
use crate::tasks::{refuse_archived, refuse_draft};
use crate::{Actor, App, Error, Kind, Result};

pub const LONGEST_WAIT: Duration = Duration::from_secs(3600);
/// How long an answer waits for a run to act on a signal. The signal is on disk either way.
const SIGNAL_PATIENCE: Duration = Duration::from_secs(5);

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RunRequest {
    #[schema(value_type = Option<std::collections::BTreeMap<String, Value>>)]
    pub input: Option<Map<String, Value>>,
}

/// All that a webhook's caller is told.
#[derive(Debug, Serialize, ToSchema)]
pub struct Accepted {
    pub id: Id,
    pub status: Status,
}

impl App {
    /// Returns once the run is on disk or, with `wait`, when it ends within that time.
    pub async fn start_run(&self, actor: &Actor, task: Id, request: RunRequest, wait: Option<Duration>) -> Result<Run> {
        let submitted = self.submit_by_hand(actor, actor.channel(), task, request.input.unwrap_or_default()).await?;
        self.attend(actor, submitted, wait).await
    }

    pub(crate) async fn submit_by_hand(
        &self,
        actor: &Actor,
        channel: Channel,
        task: Id,
        input: Map<String, Value>,
    ) -> Result<Submitted> {
        let task = self.task_row(actor, task).await?;
        let run = self.new_run(&task, Origin::Manual, input).await?;
        let governance = Governance::by_hand(channel, actor.scope.as_deref());
        Ok(self.engine.submit(RunRow { user_id: actor.user.id, governance, ..run }).await?)
    }

    pub(crate) async fn attend(
        &self,
        actor: &Actor,
        Submitted { run, ended }: Submitted,
        wait: Option<Duration>,
    ) -> Result<Run> {
        let Some(wait) = wait else { return self.whole_run_view(Snapshot { run, steps: Vec::new() }).await };
        match tokio::time::timeout(wait.min(LONGEST_WAIT), ended).await {
            Ok(Ok(snapshot)) => self.whole_run_view(snapshot).await,
            _ => Box::pin(self.run(actor, run.id)).await,
        }
    }

    /// A wrong secret, a stopped task and a missing one all look alike.
    pub async fn call_webhook(&self, task: Id, secret: &str, input: Map<String, Value>) -> Result<Accepted> {
        let task = self.store.task_with_webhook(task, &digest(secret)).await?.filter(|task| task.started);
        let refused =
            || Error::new(Kind::Unauthenticated, "bad_webhook", "the secret is wrong, or the task is not started");
        let task = task.ok_or_else(refused)?;
        let run = self.new_run(&task, Origin::Webhook, input).await?;
        let run = self.engine.submit(run).await?.run;
        Ok(Accepted { id: run.id, status: run.status })
    }

    async fn new_run(&self, task: &TaskRow, origin: Origin, input: Map<String, Value>) -> Result<RunRow> {
        refuse_draft(task)?;
        self.refuse_if_full(task.space_id)?;
        let input =
            self.engine.plan(task.space_id, task.version_id).await?.complete_input(input).map_err(Error::invalid)?;
        let timezone = &serde_json::from_str::<Triggers>(&task.triggers)?.timezone;
        Ok(NewRun { task, origin, timezone, input: &input }.row(&self.engine).await?)
    }

    pub(crate) fn refuse_if_full(&self, space: Id) -> Result<()> {
        if self.engine.is_full(space) {
            let detail = format!("this space has {MOST_LIVE_RUNS} live runs, which is the limit");
            return Err(Error::new(Kind::TooMany(Duration::from_secs(10)), "too_many_runs", detail));
        }
        Ok(())
    }

    pub async fn cancel_run(&self, actor: &Actor, id: Id) -> Result<Run> {
        let run = self.run_row(actor, id).await?;
        if !run.status.is_live() {
            return Err(Error::conflict("run_ended", format!("this run has already ended, as {}", run.status)));
        }
        self.guard_run(actor, &run).await?;
        let cancel = Signal::Cancel { reason: format!("cancelled by {}", actor.user.username) };
        let changes = self.audited_in_run(actor, "run.cancel", (&run, id), &run.name)?;
        self.engine.signal(actor.space, id, &cancel, changes).await?;
        self.run_once(actor, id, |run| !run.status.is_live()).await
    }

    /// Goes on from the steps that did not succeed, with the version that the run began with.
    pub async fn resume_run(&self, actor: &Actor, id: Id, decisions: Decisions) -> Result<Run> {
        let run = self.run_row(actor, id).await?;
        if run.status.is_live() || run.status == Status::Succeeded {
            return Err(Error::conflict("not_resumable", format!("a run that is {} cannot be resumed", run.status)));
        }
        if run.is_trial() {
            return Err(Error::conflict("not_resumable", "a trial is not resumed; test the step again"));
        }
        if run.parent_id.is_some() && self.store.run(actor.space, run.root_id).await?.is_some() {
            return Err(Error::conflict(
                "not_resumable",
                format!("this is a sub-task's run; resume run {}", run.root_id),
            ));
        }
        refuse_archived(self.guard_run(actor, &run).await?.is_some_and(|task| task.archived))?;
        let _alone = self.refuse_unless_latest(actor, &run).await?;
        let uncertain = self.store.uncertain_steps(actor.space, id).await?;
        check_decisions(&decisions, &uncertain)?;
        let action = if uncertain.is_empty() { "run.resume" } else { "run.write_override" };
        let changes = self.audited_in_run(actor, action, (&run, id), &serde_json::to_string(&decisions)?)?;
        let signal = match decisions.action {
            Some(ResumeAction::Fail) => Signal::GiveUp,
            _ => Signal::Resume { round: run.round + 1, decisions },
        };
        self.engine.signal(actor.space, id, &signal, changes).await?;
        self.run_once(actor, id, |now| now.seq > run.seq).await
    }

    /// The run as soon as `is_ready` holds of it.
    async fn run_once(&self, actor: &Actor, id: Id, is_ready: impl Fn(&RunRow) -> bool) -> Result<Run> {
        self.wait_for_run(actor, id, SIGNAL_PATIENCE, is_ready).await?;
        self.run(actor, id).await
    }

    pub(crate) async fn wait_for_run(
        &self,
        actor: &Actor,
        id: Id,
        patience: Duration,
        is_ready: impl Fn(&RunRow) -> bool,
    ) -> Result<()> {
        let ready = async {
            loop {
                let watch = self.engine.watch(id);
                if is_ready(&self.run_row(actor, id).await?) {
                    return Ok::<(), Error>(());
                }
                watch.changed().await;
            }
        };
        tokio::time::timeout(patience, ready).await.unwrap_or(Ok(()))
    }
}

fn check_decisions(Decisions { action, steps }: &Decisions, uncertain: &[String]) -> Result<()> {
    if steps.values().any(|action| *action == ResumeAction::Fail)
        || (*action == Some(ResumeAction::Fail) && uncertain.is_empty())
    {
        let message = "`fail` is for a whole run that has an uncertain write";
        return Err(Error::bad_field("action", "bad_action", message, "Use `retry` or `skip`."));
    }
    if let Some(stray) = steps.keys().find(|path| !uncertain.contains(path)) {
        let (message, remedy) = (
            format!("`{}` is not an uncertain step", excerpt(stray)),
            suggest(stray, uncertain.iter().map(String::as_str)),
        );
        return Err(Error::bad_field("steps", "unknown_step", message, remedy));
    }
    let undecided: Vec<&str> = uncertain.iter().filter(|path| !steps.contains_key(*path)).map(String::as_str).collect();
    if action.is_none() && !undecided.is_empty() {
        let message = format!("nobody knows whether the write of `{}` took place", undecided.join("`, `"));
        let remedy = "Check the other system, then say `retry` to do it again, `skip` to go on without it, or `fail`.";
        return Err(Error::bad_field("action", "action_needed", message, remedy));
    }
    Ok(())
}
