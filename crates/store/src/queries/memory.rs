//! What a task remembers: its state, and what its triggers have seen.

use lingshu_core::Id;
use sea_orm::{ColumnTrait, Condition, EntityTrait, QueryFilter};

use crate::{Changes, Result, SightingRow, StateRow, Store, TaskRow, WatchRow, sighting, state, watch};

impl Store {
    pub async fn state(&self, space: Id, task: Id) -> Result<Vec<StateRow>> {
        let rows = state::Entity::find().filter(state::Column::TaskId.eq(task));
        Ok(rows.filter(state::Column::SpaceId.eq(space)).all(&self.reader).await?)
    }

    pub async fn sightings(&self, space: Id, task: Id, watch: &str) -> Result<Vec<SightingRow>> {
        Ok(sighting::Entity::find().filter(sightings(space, task, watch)).all(&self.reader).await?)
    }

    /// Across all spaces, for start-up.
    pub async fn watches(&self) -> Result<Vec<WatchRow>> {
        Ok(watch::Entity::find().all(&self.reader).await?)
    }
}

fn sightings(space: Id, task: Id, watch: &str) -> Condition {
    let of_task = Condition::all().add(sighting::Column::TaskId.eq(task)).add(sighting::Column::SpaceId.eq(space));
    of_task.add(sighting::Column::Watch.eq(watch))
}

impl Changes {
    /// All of that watch's, unless some are named.
    pub fn delete_sightings(&mut self, space: Id, task: Id, watch: &str, names: Option<Vec<String>>) -> &mut Self {
        let named = names.map(|names| sighting::Column::Name.is_in(names));
        self.delete_where::<SightingRow>(sightings(space, task, watch).add_option(named))
    }

    pub(super) fn delete_memory(&mut self, task: &TaskRow) -> &mut Self {
        self.delete_where::<StateRow>(state::Column::TaskId.eq(task.id))
            .delete_where::<WatchRow>(watch::Column::TaskId.eq(task.id))
            .delete_where::<SightingRow>(sighting::Column::TaskId.eq(task.id))
    }
}
