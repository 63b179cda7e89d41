//! What the dashboard counts. The roll-ups hold the sum over ended runs, each at the time that it
//! began; so a run that is resumed takes its counts back, and gives them again when it ends.

use std::ops::{AddAssign, Neg};

use lingshu_core::{Origin, Status};
use serde::{Deserialize, Serialize};

use crate::{StepRow, TaskRow};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Runs,
    Succeeded,
    Failed,
    Cancelled,
    Alerts,
    /// Those made, less those deleted.
    Tasks,
    /// Tasks started, less those stopped.
    Started,
    /// Of this skill.
    Calls(String),
    FailedCalls(String),
}

/// No entry is zero.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Counts(Vec<(Measure, i64)>);

impl Counts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, measure: &Measure) -> i64 {
        self.0.iter().find(|(held, _)| held == measure).map_or(0, |(_, count)| *count)
    }

    pub fn measures(&self) -> impl Iterator<Item = &Measure> {
        self.0.iter().map(|(measure, _)| measure)
    }

    pub fn add(&mut self, measure: Measure, count: i64) {
        match self.0.iter_mut().find(|(held, _)| *held == measure) {
            Some((_, held)) => *held += count,
            None => self.0.push((measure, count)),
        }
        self.0.retain(|(_, count)| *count != 0);
    }

    /// Takes away, if `sign` is -1.
    pub fn add_task(&mut self, task: &TaskRow, sign: i64) {
        self.add(Measure::Tasks, sign);
        self.add(Measure::Started, sign * i64::from(task.started));
    }

    /// A sub-task's run is a part of its parent's, and a chat's turn is no firing.
    pub fn add_runs(&mut self, origin: Origin, status: Status, runs: i64) {
        if matches!(origin, Origin::Parent | Origin::Trial | Origin::Chat) {
            return;
        }
        self.add(Measure::Runs, runs);
        match status {
            Status::Succeeded => self.add(Measure::Succeeded, runs),
            Status::Cancelled => self.add(Measure::Cancelled, runs),
            status if status.is_failure() => self.add(Measure::Failed, runs),
            _ => {}
        }
    }

    /// An ended step. One without an effect never reached its skill.
    pub fn add_step(&mut self, step: &StepRow) {
        if step.effect.is_some() {
            self.add_steps(&step.skill, step.status, step.attempts, step.failures, 1);
        }
    }

    pub(crate) fn add_steps(&mut self, skill: &str, status: Status, attempts: i32, failures: i32, steps: i64) {
        let last_did_not_fail = matches!(status, Status::Succeeded | Status::Cancelled);
        let failed = failures.max(attempts - i32::from(last_did_not_fail));
        self.add(Measure::Calls(skill.to_owned()), i64::from(attempts) * steps);
        self.add(Measure::FailedCalls(skill.to_owned()), i64::from(failed) * steps);
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, more: Counts) {
        more.0.into_iter().for_each(|(measure, count)| self.add(measure, count));
    }
}

impl Neg for Counts {
    type Output = Counts;

    fn neg(self) -> Counts {
        Counts(self.0.into_iter().map(|(measure, count)| (measure, -count)).collect())
    }
}
