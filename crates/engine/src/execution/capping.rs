//! The rules that bear on a run as a whole: how long it may take, and how much may go on at once.

use std::time::Duration;

use lingshu_core::{Level, Status, Time, WaitingFor};
use lingshu_gate::Cap;
use lingshu_store::Result;
use lingshu_task::Position;

use super::Execution;

/// How soon a waiting run sees that a cap's condition has changed.
const LOOK_AGAIN: Duration = Duration::from_secs(60);

fn overtime(Cap { most, rule }: &Cap<Duration>) -> String {
    format!("the run passed the limit of {most:?} that the rule “{rule}” sets")
}

impl Execution {
    /// Takes in the rules as they now stand.
    pub(super) async fn heed_rules(&mut self) -> Result<()> {
        let run = &self.journal.run;
        self.rules = self.engine.rules(run.space_id, run.user_id, &self.agents.all).await?;
        *self.caps = self.rules.caps(|_| true);
        Ok(())
    }

    pub(super) fn give_warnings(&mut self) {
        let Some(&position) = self.open.keys().next().filter(|_| !self.rules.is_empty()) else { return };
        let late = self.passed(&self.caps.warn_after).map(overtime);
        for warning in Vec::from_iter(self.rules.warnings().chain(late)) {
            self.warn_by_rule(position, warning);
        }
    }

    /// False while the agent has as many runs under way as a rule allows.
    pub(super) async fn take_seat(&mut self) -> Result<bool> {
        let Some(agent) = self.agents.new.filter(|_| !self.is_past_deadline) else { return Ok(true) };
        let cap = self.rules.caps(|of| of == agent).concurrency;
        let is_seated = self.engine.take_seat(agent, self.handle.run, cap.as_ref().map(|cap| cap.most));
        let Some(Cap { rule, .. }) = cap.filter(|_| !is_seated) else {
            self.is_seated = true;
            self.journal.restart_clock();
            // A condition may count the runs.
            return self.heed_rules().await.map(|()| true);
        };
        let reason = format!("the rule “{rule}” allows no further run at once");
        if self.agents.all.len() > 1 && self.rules.caps(|of| of != agent).concurrency.is_some() {
            // Two runs that each hold a seat could wait for each other for ever.
            self.stop(Status::Failed, reason).await?;
        } else if self.journal.run.waiting_for != Some(WaitingFor::Rule) {
            self.journal.log(Level::Info, None, reason);
            self.journal.set_status(Status::Queued, Some(WaitingFor::Rule), None);
        }
        Ok(false)
    }

    /// Whether a rule keeps the queued steps from starting.
    pub(super) fn is_held(&self) -> bool {
        let waiting = |reason| self.open.values().filter(move |step| step.waiting_for == Some(reason)).count();
        let is_full = |cap: &Cap<u32>| self.calls.len() + waiting(WaitingFor::SubTask) >= cap.most as usize;
        self.caps.concurrency.as_ref().is_some_and(is_full)
            || (self.pause().is_some() && waiting(WaitingFor::Approval) > 0)
    }

    /// What a person must approve before the run goes on. One that has failed has only that left to report.
    pub(super) fn pause(&self) -> Option<String> {
        let cap = self.passed(&self.caps.pause_after).filter(|_| !self.driver.is_failing());
        cap.map(overtime).filter(|reason| !self.warnings.contains(reason))
    }

    /// The step's warning is the record that a person has let the run go on.
    pub(super) fn lift_pause(&mut self, position: Position, asked: &[String]) {
        if let Some(reason) = self.pause().filter(|reason| asked.contains(reason)) {
            self.edit(position).warning = Some(reason.clone());
            self.warnings.insert(reason);
        }
    }

    /// The task's own, or a rule's.
    pub(super) fn deadline(&self) -> Option<Time> {
        let by_rule = self.caps.stop_after.as_ref().and_then(|cap| self.end_of(cap));
        self.journal.run.deadline.into_iter().chain(by_rule).min().filter(|_| !self.is_past_deadline)
    }

    pub(super) fn past_deadline(&self) -> String {
        let own = || format!("the run passed its time limit of {:?}", self.plan.timeout.unwrap_or_default());
        self.passed(&self.caps.stop_after).map_or_else(own, overtime)
    }

    /// The next timer, or an earlier time to look at the rules again.
    pub(super) fn next_look(&self) -> Option<Time> {
        let now = self.engine.now();
        let warning = self.caps.warn_after.as_ref().filter(|cap| !self.warnings.contains(&overtime(cap)));
        let warning = warning.filter(|_| !self.open.is_empty()).and_then(|cap| self.end_of(cap));
        warning
            .into_iter()
            .chain(self.next_timer())
            .chain(self.rules.has_passing_caps().then(|| now + LOOK_AGAIN))
            .min()
    }

    fn end_of(&self, cap: &Cap<Duration>) -> Option<Time> {
        let run = &self.journal.run;
        run.resumed_at.or(run.started_at).filter(|_| self.is_seated).map(|start| start + cap.most)
    }

    fn passed<'a>(&self, cap: &'a Option<Cap<Duration>>) -> Option<&'a Cap<Duration>> {
        cap.as_ref().filter(|cap| self.end_of(cap).is_some_and(|end| end <= self.engine.now()))
    }
}
