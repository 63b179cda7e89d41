use lingshu_core::Id;
use sea_orm::{ColumnTrait, Condition, EntityTrait, QueryFilter};

use crate::{Result, SpendingRow, Store, UsageRow, spending, usage};

/// A row's space, day, user, agent, connection and model.
pub type UsageKey = (Id, i32, Id, Id, String, String);

impl Store {
    pub async fn usage_line(&self, key: UsageKey) -> Result<Option<UsageRow>> {
        Ok(usage::Entity::find_by_id(key).one(&self.reader).await?)
    }

    /// Across all spaces if none is named, which is for admins.
    pub async fn usage_since(&self, space: Option<Id>, day: i32) -> Result<Vec<UsageRow>> {
        let wanted = Condition::all()
            .add(usage::Column::Day.gte(day))
            .add_option(space.map(|space| usage::Column::SpaceId.eq(space)));
        Ok(usage::Entity::find().filter(wanted).all(&self.reader).await?)
    }

    pub async fn spending(&self, space: Id, period: Id, owner: Id) -> Result<Option<SpendingRow>> {
        let row = spending::Entity::find_by_id((period, owner)).filter(spending::Column::SpaceId.eq(space));
        Ok(row.one(&self.reader).await?)
    }
}
