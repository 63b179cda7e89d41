//! Which calls the guard judges, and what its mode makes of the verdict.

use lingshu_core::{Effect, Id, IncidentKind, KeyAccess, Level};
use lingshu_gate::{Barrier, Failure, Group, Guard, GuardMode, Verdict};
use lingshu_task::{Author, Position};

use super::Execution;
use crate::{Section, patiently};

impl Section for Guard {
    const NAME: &str = "guard";
}

impl Execution {
    /// For a call of any but an inner skill. A denial is its failure.
    pub(super) async fn verdict(&mut self, position: Position, stands_for: Option<&str>) -> Result<Verdict, Failure> {
        let step = self.driver.step(position);
        // Only at the top is it surely a person who attached the files.
        let is_attached_by_hand = step.author == Author::Driver && self.journal.run.parent_id.is_none();
        if !self.governance.is_guarded() || is_attached_by_hand {
            return Ok(Verdict::Silent);
        }
        let guard = self.engine.section::<Guard>(self.handle.space).await.map_err(Failure::not_applied)?;
        let channels = self.governance.channels();
        let judge = |skill: &str| guard.judge(skill, &channels);
        match (guard.mode, stands_for.map(judge).into_iter().fold(judge(&step.skill), Verdict::max)) {
            (GuardMode::Block, Verdict::Deny(why)) => {
                self.report(position, IncidentKind::GuardBlock, &why);
                Err(Failure::refused(Barrier::Guard, why))
            }
            (GuardMode::Block, verdict) => Ok(verdict),
            (GuardMode::Warn, Verdict::Ask(why) | Verdict::Deny(why)) => {
                self.warn(position, format!("{why}, but the guard is set only to warn"));
                Ok(Verdict::Silent)
            }
            (GuardMode::Warn, _) => Ok(Verdict::Silent),
        }
    }

    /// A key that may only run gets no further by asking an agent. In a task, the agent works as its author meant,
    /// but manages nothing.
    pub(super) fn keep_within_scope(&self, position: Position, effect: Effect) -> Result<(), Failure> {
        let step = self.driver.step(position);
        let only_runs = self.governance.scope.as_ref().is_some_and(|scope| scope.access < KeyAccess::Full);
        if !only_runs || step.author != Author::Model || effect == Effect::Read {
            return Ok(());
        }
        let manages = self.engine.registry.get(&step.skill).is_some_and(|entry| entry.spec.group == Group::Management);
        if manages || self.journal.run.personal {
            let skill = &step.skill;
            return Err(Failure::refused(
                Barrier::Gate,
                format!("`{skill}` changes something, and this API key may only run"),
            ));
        }
        Ok(())
    }

    /// A step that ran a child shows the first of its warnings, so that they are seen from the top.
    pub(super) async fn take_warning_of(&mut self, position: Position, child: Id) -> lingshu_store::Result<()> {
        let (engine, space) = (&self.engine, self.handle.space);
        if engine.section::<Guard>(space).await?.mode == GuardMode::Warn
            && let Some(warning) = patiently(|| engine.store.first_warning(space, child)).await?
        {
            self.edit(position).warning.get_or_insert(warning);
        }
        Ok(())
    }

    /// Once, however often the call is attempted.
    fn warn(&mut self, position: Position, warning: String) {
        if self.edit(position).warning.replace(warning.clone()).as_ref() != Some(&warning) {
            self.report(position, IncidentKind::GuardBlock, &warning);
            self.trail.passed_guard(&warning);
            self.log(Level::Warn, position, warning);
        }
    }
}
