use lingshu_core::Id;
use sea_orm::{ColumnTrait, Condition, EntityTrait, QueryFilter, QuerySelect, Select};

use crate::{AlertRow, Changes, DeliveryRow, NotificationRow, Result, Store, delivery, mark, notification};

impl Store {
    /// Their names.
    pub async fn marks(&self, space: Id, run: Id, step: i64) -> Result<Vec<String>> {
        let rows = mark::Entity::find().filter(mark::Column::RunId.eq(run)).filter(mark::Column::Step.eq(step));
        let names = rows.filter(mark::Column::SpaceId.eq(space)).select_only().column(mark::Column::Name);
        Ok(names.into_tuple().all(&self.reader).await?)
    }

    /// Oldest first.
    pub async fn deliveries_of(&self, alert: &AlertRow) -> Result<Vec<DeliveryRow>> {
        let rows = deliveries(alert.space_id, alert.task_id).filter(delivery::Column::AlertId.eq(alert.id));
        let mut rows = rows.all(&self.reader).await?;
        rows.sort_by_key(|row| row.id);
        Ok(rows)
    }

    /// In no order.
    pub async fn some_deliveries(&self, space: Id, task: Id, most: u64) -> Result<Vec<DeliveryRow>> {
        Ok(deliveries(space, task).limit(most).all(&self.reader).await?)
    }
}

impl Changes {
    /// With the notifications of their failures.
    pub fn delete_deliveries(&mut self, space: Id, runs: &[Id]) -> &mut Self {
        let about_them = notification::Column::RunId.is_in(runs.iter().copied());
        self.delete_runs(runs).delete_where::<NotificationRow>(
            Condition::all().add(notification::Column::SpaceId.eq(space)).add(about_them),
        )
    }
}

fn deliveries(space: Id, task: Id) -> Select<delivery::Entity> {
    delivery::Entity::find().filter(delivery::Column::SpaceId.eq(space)).filter(delivery::Column::TaskId.eq(task))
}
