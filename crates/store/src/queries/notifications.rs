//! Notifications as one person sees them. Those for a whole team are read by each member apart.

use lingshu_core::{Id, Time};
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select};

use super::for_all_or;
use crate::{Changes, NotificationRow, Page, Paged, ReadingRow, Result, Store, notification, reading};

impl Store {
    pub async fn notification(&self, space: Id, user: Id, id: Id) -> Result<Option<NotificationRow>> {
        let mut rows = notifications(space, user).filter(notification::Column::Id.eq(id)).all(&self.reader).await?;
        self.add_readings(space, user, &mut rows).await?;
        Ok(rows.pop())
    }

    /// The latest first.
    pub async fn notifications(
        &self,
        space: Id,
        user: Id,
        only_unread: bool,
        page: Page,
    ) -> Result<Paged<NotificationRow>> {
        use notification::Column::{Id, ReadAt};
        let mut rows = notifications(space, user);
        if only_unread {
            let through = self.read_through(space, user).await?.map(|reading| reading.id).unwrap_or_default();
            let read = readings(space, user).select_only().column(reading::Column::Id).into_query();
            rows = rows.filter(ReadAt.is_null()).filter(Id.gt(through)).filter(Id.not_in_subquery(read));
        }
        let mut found = self.page(rows, Id, Order::Desc, page).await?;
        if !only_unread {
            self.add_readings(space, user, &mut found.items).await?;
        }
        Ok(found)
    }

    async fn read_through(&self, space: Id, user: Id) -> Result<Option<ReadingRow>> {
        // No reading before it is kept.
        let first = readings(space, user).order_by_asc(reading::Column::Id).one(&self.reader).await?;
        Ok(first.filter(|reading| reading.all_before))
    }

    async fn add_readings(&self, space: Id, user: Id, rows: &mut [NotificationRow]) -> Result<()> {
        let unread = Vec::from_iter(rows.iter().filter(|row| row.read_at.is_none()).map(|row| row.id));
        if unread.is_empty() {
            return Ok(());
        }
        let mut found = readings(space, user).filter(reading::Column::Id.is_in(unread)).all(&self.reader).await?;
        found.extend(self.read_through(space, user).await?);
        for row in rows {
            let covers = |reading: &&ReadingRow| reading.id == row.id || (reading.all_before && row.id < reading.id);
            row.read_at = row.read_at.or(found.iter().find(covers).map(|reading| reading.at));
        }
        Ok(())
    }
}

fn notifications(space: Id, user: Id) -> Select<notification::Entity> {
    let rows = notification::Entity::find().filter(notification::Column::SpaceId.eq(space));
    rows.filter(for_all_or(notification::Column::UserId, user))
}

fn of_reader(space: Id, user: Id) -> Condition {
    Condition::all().add(reading::Column::SpaceId.eq(space)).add(reading::Column::UserId.eq(user))
}

fn readings(space: Id, user: Id) -> Select<reading::Entity> {
    reading::Entity::find().filter(of_reader(space, user))
}

impl Changes {
    /// Of a private space.
    pub fn read_notifications(&mut self, space: Id, now: Time) -> &mut Self {
        let unread =
            Condition::all().add(notification::Column::SpaceId.eq(space)).add(notification::Column::ReadAt.is_null());
        self.update_where::<NotificationRow>([(notification::Column::ReadAt, now.into())], unread, false)
    }

    /// For everyone who sees it.
    pub fn read_notification(&mut self, space: Id, id: Id, now: Time) -> &mut Self {
        let it = Condition::all().add(notification::Column::SpaceId.eq(space)).add(notification::Column::Id.eq(id));
        self.update_where::<NotificationRow>([(notification::Column::ReadAt, now.into())], it, false)
    }

    /// For one member: this notification, and all before it.
    pub fn read_notifications_through(&mut self, space_id: Id, user_id: Id, id: Id, at: Time) -> &mut Self {
        self.delete_where::<ReadingRow>(of_reader(space_id, user_id).add(reading::Column::Id.lt(id)));
        self.put(&ReadingRow { space_id, user_id, id, all_before: true, at })
    }
}
