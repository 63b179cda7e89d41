use lingshu_core::Id;
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, QueryFilter, QuerySelect, QueryTrait, Select};

use crate::{AlertRow, Changes, Page, Paged, Result, StandingRow, Store, TaskRow, alert, standing, task};

#[derive(Clone, Copy, Debug, Default)]
pub struct AlertFilter {
    pub task: Option<Id>,
    pub closed: Option<bool>,
}

impl Store {
    pub async fn alert(&self, space: Id, id: Id) -> Result<Option<AlertRow>> {
        Ok(alert::Entity::find_by_id(id).filter(alert::Column::SpaceId.eq(space)).one(&self.reader).await?)
    }

    pub async fn alerts(&self, space: Id, filter: AlertFilter, page: Page) -> Result<Paged<AlertRow>> {
        self.page(alerts(space, filter), alert::Column::Id, Order::Desc, page).await
    }

    /// Across all spaces, for start-up: every standing, those tasks, and the open alerts.
    pub async fn standings(&self) -> Result<(Vec<StandingRow>, Vec<TaskRow>, Vec<AlertRow>)> {
        let ids = standing::Entity::find().select_only().column(standing::Column::TaskId).into_query();
        Ok((
            standing::Entity::find().all(&self.reader).await?,
            task::Entity::find().filter(task::Column::Id.in_subquery(ids)).all(&self.reader).await?,
            alert::Entity::find().filter(alert::Column::Closed.eq(false)).all(&self.reader).await?,
        ))
    }
}

fn alerts(space: Id, filter: AlertFilter) -> Select<alert::Entity> {
    let wanted = Condition::all()
        .add(alert::Column::SpaceId.eq(space))
        .add_option(filter.task.map(|task| alert::Column::TaskId.eq(task)))
        .add_option(filter.closed.map(|closed| alert::Column::Closed.eq(closed)));
    alert::Entity::find().filter(wanted)
}

pub(super) fn open_alerts(space: Id) -> Select<alert::Entity> {
    alerts(space, AlertFilter { task: None, closed: Some(false) })
}

impl Changes {
    pub(super) fn delete_alerts(&mut self, task: &TaskRow) -> &mut Self {
        let its = Condition::all().add(alert::Column::SpaceId.eq(task.space_id)).add(alert::Column::TaskId.eq(task.id));
        self.delete_where::<AlertRow>(its).delete_where::<StandingRow>(standing::Column::TaskId.eq(task.id))
    }
}
