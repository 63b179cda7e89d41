//! Calls that need a person's approval before they run. One approval is good for one call that may have had an effect.

use std::time::Duration;

use lingshu_core::{ApprovalMode, ApprovalStatus, Effect, Level, Status};
use lingshu_gate::{Admitted, Failure, Risk};
use lingshu_task::Position;

use super::Execution;
use crate::patiently;

const TIME_TO_DECIDE: Duration = Duration::from_secs(24 * 3600);
const TIME_TO_DECIDE_IN_A_CHAT: Duration = Duration::from_secs(300);

impl Execution {
    /// What a person must approve, if anything. The skill's `own` question is put in every mode.
    /// A call that a model wrote is `shown` with its exact arguments.
    pub(super) fn question(
        &self,
        own: Option<String>,
        shown: Option<String>,
        mode: ApprovalMode,
        call: &Admitted,
    ) -> Option<String> {
        match (own, shown) {
            (Some(own), Some(shown)) => Some(format!("{own}\n\n{shown}")),
            (None, shown) => shown
                .filter(|_| mode == ApprovalMode::All || (mode == ApprovalMode::Dangerous && self.is_dangerous(call))),
            (own, None) => own,
        }
    }

    fn is_dangerous(&self, call: &Admitted) -> bool {
        let is_typed = |address: &str| {
            let bare = address.trim_start_matches("https://").trim_start_matches("http://").trim_end_matches('/');
            !self.governance.relayed && self.driver.message().contains(bare)
        };
        match &call.risk {
            _ if call.effect != Effect::Read => true,
            Some(Risk::Address(address)) => !is_typed(address),
            risk => risk.is_some(),
        }
    }

    /// The question is put afresh before each attempt, so a call that has changed meanwhile is not covered.
    pub(super) async fn is_permitted(&mut self, position: Position, question: &str) -> Result<bool, Failure> {
        let Some(permit) = self.open[&position].permit_id else { return Ok(false) };
        let (store, space) = (&self.engine.store, self.handle.space);
        let approval = patiently(|| store.approval(space, permit)).await.map_err(Failure::not_applied)?;
        Ok(approval.is_some_and(|approval| approval.status == ApprovalStatus::Approved && approval.message == question))
    }

    pub(super) fn ask_permit(&mut self, position: Position, question: String) {
        let time = if self.governance.attended { TIME_TO_DECIDE_IN_A_CHAT } else { TIME_TO_DECIDE };
        self.ask_approval(position, question, time);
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
