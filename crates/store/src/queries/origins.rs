use lingshu_core::Id;
use sea_orm::{ColumnTrait, Condition, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use crate::{Changes, OriginRow, PublicationRow, Result, Store, origin, publication};

impl Store {
    pub async fn origin(&self, space: Id, id: Id) -> Result<Option<OriginRow>> {
        Ok(origin::Entity::find_by_id(id).filter(origin::Column::SpaceId.eq(space)).one(&self.reader).await?)
    }

    /// The latest import of that series.
    pub async fn origin_in_series(&self, space: Id, series: &str) -> Result<Option<OriginRow>> {
        use origin::Column::{Series, SpaceId};
        let rows = origin::Entity::find().filter(SpaceId.eq(space)).filter(Series.eq(series));
        Ok(rows.order_by_desc(origin::Column::Id).one(&self.reader).await?)
    }

    /// Across all spaces: the users who have imported the listing.
    pub async fn importers(&self, listing: Id) -> Result<Vec<Id>> {
        use origin::Column::{ListingId, UserId};
        let rows = origin::Entity::find().filter(ListingId.eq(listing)).select_only().column(UserId);
        Ok(rows.distinct().into_tuple().all(&self.reader).await?)
    }

    pub async fn publication(&self, space: Id, series: &str) -> Result<Option<PublicationRow>> {
        Ok(publication::Entity::find_by_id((space, series.to_owned())).one(&self.reader).await?)
    }
}

impl Changes {
    /// Of a task or an agent that is being deleted.
    pub fn delete_origin(&mut self, space: Id, id: Id) -> &mut Self {
        self.delete_where::<OriginRow>(
            Condition::all().add(origin::Column::SpaceId.eq(space)).add(origin::Column::Id.eq(id)),
        )
    }
}
