use std::collections::HashSet;

use async_trait::async_trait;
use lingshu_core::Id;
use lingshu_gate::{Failure, Marks};
use lingshu_store::{Changes, MarkRow};

use crate::{Engine, patiently};

pub(super) struct StepMarks {
    pub engine: Engine,
    pub space: Id,
    pub run: Id,
    /// As in the idempotency key.
    pub step: i64,
}

#[async_trait]
impl Marks for StepMarks {
    async fn read(&self) -> Result<HashSet<String>, Failure> {
        let names = patiently(|| self.engine.store.marks(self.space, self.run, self.step)).await;
        Ok(HashSet::from_iter(names.map_err(Failure::not_applied)?))
    }

    async fn add(&self, names: Vec<String>) -> Result<(), Failure> {
        let (mut changes, at) = (Changes::default(), self.engine.now());
        for name in HashSet::<String>::from_iter(names) {
            changes.put(&MarkRow { run_id: self.run, step: self.step, name, space_id: self.space, at });
        }
        self.engine.store.commit(changes).await.map_err(Failure::uncertain)
    }
}
