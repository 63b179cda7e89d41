use std::sync::Arc;

use lingshu_core::Id;
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, QueryFilter};

use crate::{
    CalendarRow, Changes, ConnectionRow, Page, Paged, Result, SYSTEM_SPACE, Store, calendar, connection, setting,
};

impl Store {
    pub async fn setting(&self, name: &str) -> Result<Option<String>> {
        self.setting_in(SYSTEM_SPACE, name).await
    }

    pub async fn setting_in(&self, space: Id, name: &str) -> Result<Option<String>> {
        let row = setting::Entity::find_by_id((space, name.to_owned())).one(&self.reader).await?;
        Ok(row.map(|row| row.value))
    }

    pub async fn calendar_years(&self) -> Result<Vec<CalendarRow>> {
        Ok(calendar::Entity::find().filter(calendar::Column::SpaceId.eq(SYSTEM_SPACE)).all(&self.reader).await?)
    }

    /// By id, or else by name.
    pub async fn connection(&self, space: Id, name: &str) -> Result<Option<Arc<ConnectionRow>>> {
        let read = async || {
            let wanted = match name.parse::<Id>() {
                Ok(id) => connection::Column::Id.eq(id),
                Err(_) if name.contains('\0') => return Ok(None),
                Err(_) => connection::Column::Name.eq(name),
            };
            Ok(connections(space).filter(wanted).one(&self.reader).await?)
        };
        self.caches.connections.get((space, name.to_owned()), read).await
    }

    pub async fn connections(&self, space: Id, page: Page) -> Result<Paged<ConnectionRow>> {
        self.page(connections(space), connection::Column::Id, Order::Desc, page).await
    }

    pub async fn connections_of_kind(&self, space: Id, kind: &str, page: Page) -> Result<Paged<ConnectionRow>> {
        let rows = connections(space).filter(connection::Column::Kind.eq(kind));
        self.page(rows, connection::Column::Id, Order::Desc, page).await
    }

    /// Across all spaces: the connections that depend on the encryption key.
    pub async fn connections_with_secrets(&self) -> Result<Vec<ConnectionRow>> {
        Ok(connection::Entity::find().filter(connection::Column::Secret.is_not_null()).all(&self.reader).await?)
    }
}

fn connections(space: Id) -> sea_orm::Select<connection::Entity> {
    connection::Entity::find().filter(connection::Column::SpaceId.eq(space))
}

impl Changes {
    pub fn set_setting(&mut self, name: &str, value: String) -> &mut Self {
        self.put(&setting::Model { space_id: SYSTEM_SPACE, name: name.to_owned(), value })
    }

    /// A conflict unless the stored row is the revision just before this one.
    pub fn revise_connection(&mut self, row: &ConnectionRow) -> &mut Self {
        self.update_if(row, Condition::all().add(connection::Column::Revision.eq(row.revision - 1)))
    }
}
