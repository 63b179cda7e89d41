//! Calls that need a person's approval before they run. One approval is good for one call that may have had an effect.

use std::time::Duration;

use lingshu_core::{ApprovalMode, ApprovalStatus, Effect, Level, Status};
use lingshu_gate::{Admitted, Failure, Risk, Verdict};
use lingshu_task::{Author, Position};

use super::Execution;
use crate::patiently;

const TIME_TO_DECIDE: Duration = Duration::from_secs(24 * 3600);
const TIME_TO_DECIDE_IN_A_CHAT: Duration = Duration::from_secs(300);
const LONGEST_STEP_SHOWN: usize = 16 << 10;

impl Execution {
    /// Whether the guard or the approval mode holds the call. A skill's own question holds it in any case.
    pub(super) fn must_wait(&self, position: Position, verdict: &Verdict, mode: ApprovalMode, call: &Admitted) -> bool {
        match (verdict, mode) {
            (Verdict::Ask(_) | Verdict::Deny(_), _) => true,
            _ if self.driver.step(position).author != Author::Model => false,
            (_, ApprovalMode::All) => true,
            (Verdict::Silent, ApprovalMode::Dangerous) => self.is_dangerous(call),
            (Verdict::Allow, _) | (_, ApprovalMode::None) => false,
        }
    }

    /// It ends in the call's exact arguments, if a model wrote them or a rule or the guard is asking.
    pub(super) fn question(
        &self,
        position: Position,
        by_rules: &[String],
        verdict: Verdict,
        version: Option<String>,
        own: Option<String>,
    ) -> Result<String, Failure> {
        let by_guard = if let Verdict::Ask(why) = verdict { Some(why) } else { None };
        let why = Vec::from_iter(by_rules.iter().cloned().chain(by_guard));
        let (step, mut shown) = (self.driver.step(position), None);
        if step.author == Author::Model || (!why.is_empty() && self.open[&position].input.is_some()) {
            let arguments = self.driver.arguments(position, &mut Vec::new()).map_err(Failure::permanent)?;
            let call = shown.insert(format!("{} {arguments:#}", step.skill));
            // A task's step may be given a whole table. Its input has all of that, and cannot change.
            if step.author != Author::Model && call.len() > LONGEST_STEP_SHOWN {
                call.replace_range(call.floor_char_boundary(LONGEST_STEP_SHOWN).., "…");
            }
        }
        Ok(Vec::from_iter(why.into_iter().chain([version, own, shown].into_iter().flatten())).join("\n\n"))
    }

    fn is_dangerous(&self, call: &Admitted) -> bool {
        let is_typed = |address: &str| {
            let bare = address.trim_start_matches("https://").trim_start_matches("http://").trim_end_matches('/');
            !self.governance.relayed && self.driver.message().contains(bare)
        };
        match &call.risk {
            Some(Risk::UnlessSaid(is_said)) => {
                !(self.governance.attended && !self.governance.relayed && is_said(self.driver.message()))
            }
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
