//! What the rules make of each call. Neither the approval mode nor the guard's mode softens them.

use lingshu_core::{Effect, IncidentKind, Level, NotificationKind};
use lingshu_gate::{Action, Barrier, Failure, Fence, Intent, Ruling};
use lingshu_task::{Author, Ending, Move, Position, Step};
use serde_json::Value;

use super::Execution;

/// A call that no rule denies.
#[derive(Default)]
pub(super) struct Passed {
    /// Why a person must approve it first.
    pub questions: Vec<String>,
    pub fence: Fence,
}

impl Execution {
    /// A denial is the call's failure. `arguments` are None for an inner skill.
    pub(super) async fn apply_rules(
        &mut self,
        position: Position,
        (effect, stands_for): (Effect, Option<&str>),
        arguments: Option<Value>,
    ) -> Result<Passed, Failure> {
        let Step { skill, written, .. } = self.driver.step(position);
        let (mut rulings, mut fence) = match &arguments {
            Some(arguments) => self.rules.judge(&Intent { skill, stands_for, effect, arguments }),
            None => self.rules.judge_thought(),
        };
        if let Some(arguments) = &arguments {
            rulings.extend(self.needless_repeat(position, arguments));
            if !fence.is_empty() || written.is_some() {
                let foreseen = self.engine.foresee(self.handle.space, skill, arguments).await?;
                if let Some(written) = written {
                    let bounds = self.engine.bounds(self.handle.space, skill, written).await?;
                    fence.keep_within(skill, bounds, &foreseen.connections);
                }
                rulings.extend(fence.foresee(&foreseen).await);
            }
        }
        if let Some(Ruling { reason, .. }) = rulings.iter().find(|ruling| ruling.action == Action::Deny) {
            self.report(position, IncidentKind::GuardBlock, reason);
            return Err(Failure::refused(Barrier::Rule, reason));
        }
        let mut questions = Vec::from_iter(self.pause());
        for Ruling { action, reason } in rulings {
            if action == Action::Ask { questions.push(reason) } else { self.warn_by_rule(position, reason) }
        }
        Ok(Passed { questions, fence })
    }

    /// A model that makes a failed call again is retrying it.
    fn needless_repeat(&self, position: Position, arguments: &Value) -> Option<Ruling> {
        let step = self.driver.step(position);
        let cap = self.caps.retries.as_ref().filter(|_| step.author == Author::Model)?;
        let failed =
            self.closed.iter().filter(|(_, earlier)| earlier.skill == step.skill && earlier.status.is_failure());
        let repeats = failed.filter(|(at, _)| self.driver.arguments(**at, &mut Vec::new()).as_ref() == Ok(arguments));
        (repeats.count() > cap.most as usize).then(|| Ruling {
            action: Action::Deny,
            reason: format!("the rule “{}” allows no further retry", cap.rule),
        })
    }

    /// So that a run which is sure to be stopped does nothing by halves.
    pub(super) fn refuse_in_advance(&mut self) -> Option<Move> {
        if self.rules.is_empty() || !self.open.is_empty() || !self.closed.is_empty() {
            return None;
        }
        let (position, reason) = self.driver.refuse(&|step| self.rules.bars(&step.skill))?;
        self.report(position, IncidentKind::GuardBlock, &reason);
        self.trail.refused(Barrier::Rule, &reason);
        Some(Move::Record(position, Ending::failed(reason)))
    }

    /// Once in a run.
    pub(super) fn warn_by_rule(&mut self, position: Position, warning: String) {
        if self.warnings.insert(warning.clone()) {
            self.edit(position).warning = Some(warning.clone());
            self.log(Level::Warn, position, warning.clone());
            let audience = (self.handle.space, self.journal.run.private_to());
            if !self.journal.run.is_trial() && self.engine.is_news(audience, &warning) {
                self.journal.notify(NotificationKind::RuleWarning, warning);
            }
        }
    }
}
