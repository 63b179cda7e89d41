//! A task version is compiled once.

use std::collections::HashMap;
use std::sync::Arc;

use lingshu_core::Id;
use lingshu_store::{Error, Result};
use lingshu_task::{Plan, slots};
use parking_lot::RwLock;

use crate::Engine;

/// Past this the cache starts afresh, which costs each task in use one read.
const MOST_PLANS: usize = 20_000;

#[derive(Default)]
pub(crate) struct Plans(RwLock<HashMap<(Id, Id), Arc<Plan>>>);

impl Engine {
    pub async fn plan(&self, space: Id, version: Id) -> Result<Arc<Plan>> {
        if let Some(plan) = self.plans.0.read().get(&(space, version)) {
            return Ok(plan.clone());
        }
        let row = Box::pin(self.store.versions_by_id(space, vec![version])).await?.pop();
        let row = row.ok_or_else(|| Error::Failed("the task has been deleted".to_owned()))?;
        let document = serde_json::from_str(&row.document)?;
        let (_, plan, problems) = Plan::compile(&document, &self.skills_as_saved(&document));
        // Open slots are told of when a run is asked for.
        match problems.iter().find(|problem| problem.code != slots::OPEN) {
            Some(problem) => Err(Error::Failed(format!("the task cannot run as it is saved: {problem}"))),
            None => Ok(self.remember_plan(space, version, plan)),
        }
    }

    pub fn remember_plan(&self, space: Id, version: Id, plan: Plan) -> Arc<Plan> {
        let (mut plans, plan) = (self.plans.0.write(), Arc::new(plan));
        if plans.len() >= MOST_PLANS {
            plans.clear();
        }
        plans.insert((space, version), plan.clone());
        plan
    }
}
