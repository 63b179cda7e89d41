//! Reports what agents meet: in a model's calls, and in the steps of a task that an agent governs.

use lingshu_agent::UNKNOWN;
use lingshu_core::IncidentKind;
use lingshu_gate::Barrier;
use lingshu_task::{Author, Ending, Position};

use super::Execution;
use crate::Incident;

/// In bytes. A message may have a megabyte, and reports wait in memory.
const LONGEST_TEXT: usize = 4000;

impl Execution {
    /// For a step that its driver ended with no call.
    pub(super) fn report_unmade(&self, position: Position, ending: &Ending) {
        if let (Some(problem), Author::Model) = (&ending.error, self.driver.step(position).author) {
            let is_blocked = self.driver.is_rejected(position);
            // A model is offered only what its agent may use, so a call of anything else names no tool.
            if is_blocked || self.driver.step(position).skill == UNKNOWN {
                self.trail.refused(if is_blocked { Barrier::Guard } else { Barrier::Gate }, problem);
            }
            self.report(
                position,
                if is_blocked { IncidentKind::GuardBlock } else { IncidentKind::ValidationError },
                problem,
            );
        }
    }

    /// Does nothing for a trial, a driver's own step, or a task that no agent governs, unless the guard objects.
    pub(super) fn report(&self, position: Position, kind: IncidentKind, message: &str) {
        let agent = self.governance.agents.last();
        let (run, step) = (&self.journal.run, self.driver.step(position));
        if step.author == Author::Driver || run.is_trial() || (agent.is_none() && kind != IncidentKind::GuardBlock) {
            return;
        }
        let start = |text: &str| text[..text.floor_char_boundary(LONGEST_TEXT)].to_owned();
        let asked = self.driver.message();
        self.engine.report(Incident {
            skill: Some(step.skill.clone()).filter(|skill| skill != UNKNOWN),
            effect: self.open.get(&position).and_then(|step| step.effect),
            agent: agent.cloned(),
            run: Some(run.id),
            user: self.governance.is_personal().then_some(run.user_id),
            situation: start(if asked.is_empty() { &run.name } else { asked }),
            ..Incident::new(run.space_id, kind, start(message))
        });
    }
}
