//! Steps that wait (for a time, a person or a child run) and the limits that end waits and calls.

use std::time::Duration;

use lingshu_core::{ApprovalStatus, Id, Level, NotificationKind, Status, Time, WaitingFor};
use lingshu_gate::Failure;
use lingshu_store::{ApprovalRow, Changes, Error, Result, StepRow};
use lingshu_task::{Ending, Position};
use serde_json::json;

use super::Execution;
use crate::{Signal, patiently};

impl Execution {
    pub(super) fn wait(&mut self, position: Position, reason: WaitingFor, duration: Option<Duration>) {
        let wake_at = duration.map(|duration| self.engine.now() + duration);
        let step = self.edit(position);
        (step.status, step.waiting_for, step.wake_at) = (Status::Waiting, Some(reason), wake_at);
        let until = wake_at.map(|time| format!(" until {time}")).unwrap_or_default();
        self.log(Level::Info, position, format!("waiting ({reason}){until}"));
    }

    /// When the step's own `timeout` ends its wait.
    fn wait_limit(&self, position: Position, step: &StepRow) -> Option<Time> {
        // With an error it is waiting to retry, or for the child that this limit has already cancelled.
        // With a permit to get, the limit is for the call that follows.
        let is_limited = step.status == Status::Waiting
            && step.error.is_none()
            && step.permit_id.is_none()
            && step.waiting_for != Some(WaitingFor::Retry);
        self.driver.step(position).wait_timeout.filter(|_| is_limited).map(|limit| step.started_at + limit)
    }

    fn timers(&self) -> impl Iterator<Item = (Position, Time)> {
        let waits = self.open.iter().filter_map(|(&position, step)| {
            Some((position, step.wake_at.into_iter().chain(self.wait_limit(position, step)).min()?))
        });
        waits.chain(self.calls.limits())
    }

    pub(super) fn next_timer(&self) -> Option<Time> {
        self.timers().map(|(_, time)| time).chain(self.deadline()).min().filter(|_| self.journal.is_live())
    }

    pub(super) async fn fire_timers(&mut self) -> Result<()> {
        let (now, deadline) = (self.engine.now(), self.deadline());
        let is_due = |time: Time| time <= now && deadline.is_none_or(|deadline| time < deadline);
        for (position, time) in Vec::from_iter(self.timers().filter(|(_, time)| is_due(*time))) {
            self.fire_timer(position, time).await?;
        }
        if deadline.is_some_and(|deadline| deadline <= now) {
            self.is_past_deadline = true;
            let message = self.past_deadline();
            self.driver.time_out(message.clone());
            let is_cut = |position: &Position| !self.driver.is_handler(*position) && !self.driver.is_loop(*position);
            for position in Vec::from_iter(self.open.keys().copied().filter(is_cut)) {
                self.cut_short(position, self.driver.status_at_deadline(position), message.clone()).await?;
            }
        }
        Ok(())
    }

    async fn fire_timer(&mut self, position: Position, time: Time) -> Result<()> {
        let step = &self.open[&position];
        let past_limit = format!("the step passed its time limit of {:?}", self.driver.step(position).timeout);
        match (step.waiting_for, step.link_id) {
            (Some(WaitingFor::Approval), Some(approval)) => {
                // Its own commit, since a person may be deciding at this very moment.
                let mut expiry = Changes::default();
                expiry.expire_approval(approval);
                match self.engine.store.commit(expiry).await {
                    Ok(()) | Err(Error::Conflict) => self.check_link(position).await,
                    Err(error) => Err(error),
                }
            }
            (Some(WaitingFor::Retry), _) => {
                let step = self.edit(position);
                (step.status, step.waiting_for, step.wake_at) = (Status::Queued, None, None);
                Ok(())
            }
            (Some(WaitingFor::Sleep), _) if step.wake_at == Some(time) => {
                self.settle(position, Ending::new(Status::Succeeded, None)).await
            }
            (Some(WaitingFor::SubTask), Some(child)) => {
                // Only the child can tell whether it was in the middle of a write.
                self.edit(position).error = Some(past_limit.clone());
                self.journal.signal(child, &Signal::Cancel { reason: past_limit });
                Ok(())
            }
            (Some(_), _) => self.cut_short(position, Status::TimedOut, past_limit).await,
            (None, _) => {
                self.close_call(position);
                self.fail_attempt(position, Status::TimedOut, Failure::uncertain(past_limit)).await
            }
        }
    }

    /// Ends a step from outside, along with whatever it was waiting for.
    pub(super) async fn cut_short(&mut self, position: Position, status: Status, reason: String) -> Result<()> {
        self.close_call(position);
        let step = self.edit(position);
        match (step.waiting_for, step.link_id) {
            (None, _) if step.uncertain && status == Status::Cancelled => {
                // A cancelled run raises no other alarm, and perhaps no person cancelled it.
                let message =
                    format!("step `{}` was cut short ({reason}); its write may or may not have taken place", step.path);
                self.journal.notify(NotificationKind::WriteUncertain, message);
            }
            (Some(WaitingFor::Approval), Some(approval)) => _ = self.journal.changes.withdraw_approval(approval),
            (Some(WaitingFor::SubTask), Some(child)) => {
                // The child may be in the middle of a write.
                step.uncertain = true;
                self.journal.signal(child, &Signal::Cancel { reason: reason.clone() });
            }
            _ => {}
        }
        self.settle(position, Ending::new(status, Some(reason))).await
    }

    /// Once the run is sure to fail, it begins no call, sits out no sleep and keeps no person waiting.
    /// A sub-task is work under way, and may finish.
    pub(super) async fn drop_needless_wait(&mut self) -> Result<bool> {
        let is_needless = |(position, step): &(&Position, &StepRow)| {
            step.status != Status::Running
                && step.waiting_for != Some(WaitingFor::SubTask)
                && !self.driver.is_handler(**position)
        };
        let found = self.driver.is_failing().then(|| self.open.iter().find(is_needless)).flatten();
        let Some((&position, _)) = found else { return Ok(false) };
        Box::pin(self.cut_short(position, Status::Cancelled, "another step failed".to_owned())).await?;
        Ok(true)
    }

    pub(super) fn ask_approval(&mut self, position: Position, message: String, expires_in: Duration) {
        // Not a rule's limit, which may be lifted meanwhile.
        let deadline = self.journal.run.deadline.filter(|_| !self.driver.is_handler(position));
        let (id, now, run) = (Id::generate(), self.engine.now(), &self.journal.run);
        self.journal.changes.insert(&ApprovalRow {
            id,
            space_id: run.space_id,
            user_id: run.private_to(),
            run_id: run.id,
            position: position.0,
            step: self.driver.path(position),
            name: run.name.clone(),
            message: message.clone(),
            status: ApprovalStatus::Pending,
            expires_at: deadline.into_iter().fold(now + expires_in, Time::min),
            decided_by: None,
            comment: None,
            created_at: now,
        });
        // Under the approval's id, so that deciding can mark it as read.
        self.journal.notify_as(id, NotificationKind::ApprovalNeeded, message);
        self.edit(position).link_id = Some(id);
        self.wait(position, WaitingFor::Approval, Some(expires_in));
    }

    /// Acts on the step's approval if it has been decided, or on its child if that has ended.
    pub(super) async fn check_link(&mut self, position: Position) -> Result<()> {
        match self.open.get(&position).map(|step| (step.waiting_for, step.link_id)) {
            Some((Some(WaitingFor::Approval), Some(approval))) => match self.decision(approval).await? {
                Some(ending) if ending.status == Status::Succeeded && self.open[&position].permit_id.is_some() => {
                    self.grant_permit(position, ending.output["approved_by"].as_str().unwrap_or_default());
                    Ok(())
                }
                Some(ending) => self.settle(position, ending).await,
                None => Ok(()),
            },
            Some((Some(WaitingFor::SubTask), Some(child))) => self.check_child(position, child).await,
            Some(_) => Ok(()),
            None => self.clear_doubt(position).await,
        }
    }

    async fn decision(&mut self, id: Id) -> Result<Option<Ending>> {
        let store = &self.engine.store;
        let approval = patiently(|| store.approval(self.handle.space, id)).await?;
        let Some(approval) = approval.filter(|approval| approval.status != ApprovalStatus::Pending) else {
            return Ok(None);
        };
        let user = patiently(|| store.user(approval.decided_by.unwrap_or_default())).await?;
        let (by, comment) = (user.map(|user| user.username.clone()), approval.comment);
        Ok(Some(match approval.status {
            ApprovalStatus::Approved => Ending {
                output: json!({"approved_by": by, "comment": comment}),
                ..Ending::new(Status::Succeeded, None)
            },
            ApprovalStatus::Rejected => {
                let comment = comment.map(|comment| format!(": {comment}")).unwrap_or_default();
                Ending::failed(format!("rejected by {}{comment}", by.unwrap_or_default()))
            }
            _ => Ending::new(Status::TimedOut, Some("nobody approved it before it expired".to_owned())),
        }))
    }
}
