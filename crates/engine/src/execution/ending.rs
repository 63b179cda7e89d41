//! Everything that a run's end sets off is written in the same commit as the end itself.

use lingshu_core::{Channel, Id, Level, NotificationKind, Origin, RunKind, Status};
use lingshu_store::{Counts, NotificationRow, Result, StepRow};
use lingshu_task::Outcome;
use serde_json::{Value, json};

use super::NewRun;
use super::journal::Journal;
use crate::alerts::Turn;
use crate::{Governance, Signal};

/// How many runs may lead from one to the next, as sub-tasks or by `after`.
pub(super) const DEEPEST: i32 = 32;

impl Journal {
    pub async fn end(&mut self, status: Status, error: Option<String>) -> Result<()> {
        if let Some(error) = &error {
            self.log(Level::Error, None, format!("run {status}: {error}"));
        }
        self.set_status(status, None, None);
        self.is_ending = true;
        (self.run.error, self.run.ended_at) = (error, Some(self.engine.now()));
        let mut counts = std::mem::take(&mut self.calls);
        counts.add_runs(self.run.origin, status, 1);
        self.tally(&counts);
        self.tell_parent();
        if self.run.origin == Origin::Alert && status.is_failure() {
            self.notify(NotificationKind::DeliveryFailed, self.run.error.clone().unwrap_or_default());
        }
        self.start_followers().await
    }

    pub fn tell_parent(&mut self) {
        if let (Some(parent), Some(position)) = (self.run.parent_id, self.run.parent_position) {
            self.signal(parent, &Signal::Check { position });
        }
    }

    pub fn notify(&mut self, kind: NotificationKind, message: String) {
        self.notify_as(Id::generate(), kind, message);
    }

    pub fn notify_as(&mut self, id: Id, kind: NotificationKind, message: String) {
        if !self.run.is_trial() {
            let mut told =
                NotificationRow { id, ..NotificationRow::about(&self.run, kind, message, self.engine.now()) };
            if self.run.kind == RunKind::Agent
                && let Ok(Governance { task: Some(task), .. }) = Governance::of(&self.run)
            {
                told.subject = format!("{task} · {}", told.subject);
            }
            self.changes.insert(&told);
            self.news.push(told);
        }
    }

    /// A delivery has no task, so its own failure goes no further than the app.
    pub async fn spread_news(&mut self) -> Result<()> {
        let news = std::mem::take(&mut self.news);
        let Some(task) = self.engine.task_with_channels(&self.run).await? else { return Ok(()) };
        for told in &news {
            self.born.extend(self.engine.deliveries(&task, told, None, &mut self.changes).await?);
        }
        Ok(())
    }

    /// Takes note of a step that has ended, now or before the run was loaded.
    pub fn count_step(&mut self, step: &StepRow) {
        self.calls.add_step(step);
        self.is_uncertain |= step.uncertain;
    }

    /// What the run, as it stands, adds to the figures with these steps.
    pub fn counts_with<'a>(&self, steps: impl IntoIterator<Item = &'a StepRow>) -> Counts {
        let mut counts = Counts::default();
        counts.add_runs(self.run.origin, self.run.status, 1);
        steps.into_iter().for_each(|step| counts.add_step(step));
        counts
    }

    pub fn tally(&mut self, counts: &Counts) {
        if !Origin::ASIDE.contains(&self.run.origin) {
            self.changes.tally(self.run.space_id, self.run.created_at, counts);
        }
    }

    /// Adds what the end does to the task's alerts. The turn is given if it must be held through the commit.
    pub async fn weigh_end(&mut self) -> Result<Option<Turn>> {
        let Journal { engine, run, changes, born, .. } = self;
        // A sub-task's failure is its parent's to tell of.
        let has_failed = run.status.is_failure() && run.parent_id.is_none();
        let task = run.own_task().filter(|_| has_failed || run.status == Status::Succeeded);
        let Some((task, ended_at)) = task.zip(run.ended_at) else { return Ok(None) };
        let mut turn = engine.alerts.turn(run.space_id, task).await;
        if has_failed {
            turn.next.fail(run, self.is_uncertain, ended_at, changes);
        } else {
            turn.next.succeed(run, || engine.calendars(), ended_at, changes);
        }
        born.extend(turn.spread_news(engine, changes).await?);
        Ok(turn.write(changes).then_some(turn))
    }

    async fn start_followers(&mut self) -> Result<()> {
        let status = self.run.status;
        let wants = |outcome| match outcome {
            Outcome::Succeeded => status == Status::Succeeded,
            Outcome::Failed => status.is_failure(),
            Outcome::Any => status != Status::Cancelled,
        };
        // A sub-task's run starts nothing, or a follower that calls it would multiply without end.
        let may_lead = self.run.parent_id.is_none() && self.run.depth <= DEEPEST;
        let Some(task) = self.run.own_task().filter(|_| may_lead) else { return Ok(()) };
        for follower in self.engine.followers(self.run.space_id, task, wants) {
            let output = match self.run.output.clone() {
                Some(output) => self.engine.whole_output(self.run.id, output).await?,
                None => Ok(Value::Null),
            };
            let mut input = follower.triggers.input.clone();
            let mut after = json!({"task": task, "run": self.run.id, "status": status, "error": self.run.error});
            match output {
                Ok(output) => after["output"] = output,
                // The follower may well not need it, and fails if it does.
                Err(why) => {
                    let message = format!("the output is not passed on to `{}`: {}", follower.task.name, why.message);
                    self.log(Level::Warn, None, message);
                }
            }
            input.insert("after".to_owned(), after);
            let timezone = &follower.triggers.timezone;
            let new = NewRun { task: &follower.task, origin: Origin::After, timezone, input: &input.into() };
            let mut run = new.row(&self.engine).await?;
            run.depth = self.run.depth + 1;
            // What another program's model set off stays under the guard.
            if Governance::of(&self.run)?.channel == Channel::Mcp {
                run.governance = Governance::by_hand(Channel::Mcp, None);
            }
            self.start_run(run);
        }
        Ok(())
    }
}
