//! What a task remembers from one run to the next.

use lingshu_core::{Id, Time};
use lingshu_store::StateRow;
use lingshu_task::Plan;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::{IntoParams, ToSchema};

use crate::{Actor, App, Error, List, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct Remembered {
    pub name: String,
    /// What the next run will see.
    pub value: Value,
    /// The run that set it; null while it has its value for the first run.
    #[schema(required)]
    pub run: Option<Id>,
    #[schema(required)]
    pub updated_at: Option<Time>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct StateFilter {
    /// Only this value.
    pub name: Option<String>,
}

impl App {
    pub async fn task_state(&self, actor: &Actor, id: Id) -> Result<List<Remembered>> {
        let (declared, stored) = (self.declared_state(actor, id).await?, self.store.state(actor.space, id).await?);
        let remembered = |(name, initial): (String, Value)| {
            let row = stored.iter().find(|row| row.name == name);
            let value = row.and_then(|row| row.value.as_deref()).map_or(Ok(initial), serde_json::from_str)?;
            Ok(Remembered {
                name,
                value,
                run: row.and_then(|row| row.run_id),
                updated_at: row.map(|row| row.updated_at),
            })
        };
        Ok(List::new(declared.into_iter().map(remembered).collect::<Result<_>>()?, None))
    }

    /// It leaves rows without values, so that a run which is under way cannot undo it.
    pub async fn reset_task_state(&self, actor: &Actor, id: Id, filter: StateFilter) -> Result<()> {
        let _alone = self.task_locks.of(id).await;
        self.guard_task(actor, &*self.task_row(actor, id).await?).await?;
        let mut names = Vec::from_iter(self.declared_state(actor, id).await?.into_iter().map(|(name, _)| name));
        names.retain(|name| filter.name.as_ref().is_none_or(|only| only == name));
        if names.is_empty() && filter.name.is_some() {
            return Err(Error::not_found("value"));
        }
        let (mut changes, updated_at) = (self.audited(actor, "task.reset", id, &names.join(", ")), self.engine.now());
        for name in names {
            let (space_id, turn) = (actor.space, Id::generate());
            changes.put(&StateRow { task_id: id, name, space_id, value: None, turn, run_id: None, updated_at });
        }
        Ok(self.store.commit(changes).await?)
    }

    async fn declared_state(&self, actor: &Actor, id: Id) -> Result<Map<String, Value>> {
        let document = self.document(&*self.task_row(actor, id).await?).await?;
        Ok(Plan::compile(&document, &self.engine.skills(&[])).1.state)
    }
}
