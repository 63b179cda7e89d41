//! Calls that need a person's approval before they run. One approval is good for one call that may have had an effect.

use std::time::Duration;

use lingshu_core::{ApprovalStatus, Level, Status};
use lingshu_gate::Failure;
use lingshu_task::Position;

use super::Execution;
use crate::patiently;

const TIME_TO_DECIDE: Duration = Duration::from_secs(24 * 3600);

impl Execution {
    /// The question is put afresh before each attempt, so a call that has changed meanwhile is not covered.
    pub(super) async fn is_permitted(&mut self, position: Position, question: &str) -> Result<bool, Failure> {
        let Some(permit) = self.open[&position].permit_id else { return Ok(false) };
        let (store, space) = (&self.engine.store, self.handle.space);
        let approval = patiently(|| store.approval(space, permit)).await.map_err(Failure::not_applied)?;
        Ok(approval.is_some_and(|approval| approval.status == ApprovalStatus::Approved && approval.message == question))
    }

    pub(super) fn ask_permit(&mut self, position: Position, question: String) {
        self.ask_approval(position, question, TIME_TO_DECIDE);
        let step = self.edit(position);
        // Asking is no attempt.
        (step.permit_id, step.attempts) = (step.link_id, step.attempts - 1);
    }

    pub(super) fn grant_permit(&mut self, position: Position, by: &str) {
        let step = self.edit(position);
        (step.status, step.waiting_for, step.wake_at, step.link_id) = (Status::Queued, None, None, None);
        self.log(Level::Info, position, format!("approved by {by}"));
    }
}
