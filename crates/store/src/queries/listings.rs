use lingshu_core::{Facet, Id, ListingKind};
use sea_orm::sea_query::{Expr, Func, Query};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, Order, PaginatorTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
};

use super::contains;
use crate::{
    Changes, FollowerRow, ListingEventRow, ListingFeedbackRow, ListingLabelRow, ListingRatingRow, ListingRow,
    ListingVersionRow, Page, Paged, Result, StepTemplateRow, Store, follower, listing, listing_event, listing_feedback,
    listing_label, listing_rating, listing_version, step_template,
};

/// The plazas' listings, or one team's.
#[derive(Clone)]
pub struct Shelf {
    pub space: Id,
    pub kinds: Vec<ListingKind>,
    /// Only theirs, withdrawn ones too. In a history, only what they did.
    pub user: Option<Id>,
}

#[derive(Default)]
pub struct ListingFilter {
    /// Each is a part of `words`.
    pub parts: Vec<String>,
    pub labels: Vec<(Facet, String)>,
    /// Of the key that they are ranked by.
    pub at_least: Option<i64>,
    /// The key and the id of the last one already seen.
    pub after: Option<(i64, Id)>,
}

#[derive(Clone, Copy)]
pub enum Ranking {
    Time,
    Uses,
    Score,
}

impl Ranking {
    pub fn key(self, row: &ListingRow) -> i64 {
        match self {
            Ranking::Time => row.updated_at.0,
            Ranking::Uses => row.uses,
            Ranking::Score => row.score,
        }
    }

    fn column(self) -> listing::Column {
        match self {
            Ranking::Time => listing::Column::UpdatedAt,
            Ranking::Uses => listing::Column::Uses,
            Ranking::Score => listing::Column::Score,
        }
    }
}

impl Shelf {
    pub fn whole(space: Id) -> Shelf {
        Shelf { space, kinds: vec![ListingKind::Task, ListingKind::Agent, ListingKind::Outside], user: None }
    }

    fn holds(&self) -> Condition {
        use listing::Column::{AuthorId, Kind, SpaceId, WithdrawnBy};
        let whose = self.user.map_or(WithdrawnBy.is_null(), |author| AuthorId.eq(author));
        Condition::all().add(SpaceId.eq(self.space)).add(Kind.is_in(self.kinds.clone())).add(whose)
    }
}

impl Store {
    /// The row names the space whose members may see it.
    pub async fn listing(&self, id: Id) -> Result<Option<ListingRow>> {
        Ok(listing::Entity::find_by_id(id).one(&self.reader).await?)
    }

    /// The highest first.
    pub async fn listings(
        &self,
        shelf: &Shelf,
        filter: ListingFilter,
        ranking: Ranking,
        limit: u64,
    ) -> Result<Vec<ListingRow>> {
        let (key, id) = (ranking.column(), listing::Column::Id);
        let after = |(seen, last): (i64, Id)| {
            Condition::all().add(key.lte(seen)).add(Condition::any().add(key.lt(seen)).add(id.lt(last)))
        };
        let mut wanted =
            shelf.holds().add_option(filter.at_least.map(|least| key.gte(least))).add_option(filter.after.map(after));
        for part in &filter.parts {
            wanted = wanted.add(contains(listing::Column::Words, part));
        }
        for (facet, word) in filter.labels {
            let labelled = labels(shelf.space, facet).filter(listing_label::Column::Word.eq(word));
            let labelled = labelled.select_only().column(listing_label::Column::ListingId);
            wanted = wanted.add(id.in_subquery(labelled.into_query()));
        }
        let rows = listing::Entity::find().filter(wanted).order_by_desc(key).order_by_desc(id);
        Ok(rows.limit(limit).all(&self.reader).await?)
    }

    pub async fn count_listings(&self, shelf: &Shelf) -> Result<u64> {
        Ok(listing::Entity::find().filter(shelf.holds()).count(&self.reader).await?)
    }

    /// The commonest first.
    pub async fn label_counts(
        &self,
        shelf: &Shelf,
        facet: Facet,
        language: &str,
        limit: u64,
    ) -> Result<Vec<(String, i64)>> {
        use listing_label::Column::{Language, ListingId, Shown, Word};
        let shelved =
            Query::select().column(listing::Column::Id).from(listing::Entity).cond_where(shelf.holds()).take();
        let count = Expr::from(Func::count(Expr::col(ListingId)));
        let rows = labels(shelf.space, facet)
            .filter(Condition::any().add(Language.is_null()).add(Language.eq(language)))
            .filter(ListingId.in_subquery(shelved))
            .select_only()
            .expr(Func::min(Expr::col(Shown)))
            .expr(count.clone())
            .group_by(Word)
            .order_by_desc(count)
            .order_by_asc(Word);
        Ok(rows.limit(limit).into_tuple().all(&self.reader).await?)
    }

    pub async fn listing_version(&self, of: &ListingRow, number: i32) -> Result<Option<ListingVersionRow>> {
        Ok(listing_version::Entity::find_by_id((of.id, number)).one(&self.reader).await?)
    }

    /// The number, note and time of each, the latest first.
    pub async fn listing_versions(&self, of: &ListingRow) -> Result<Vec<(i32, Option<String>, lingshu_core::Time)>> {
        use listing_version::Column::{CreatedAt, ListingId, Note, Number};
        let rows = listing_version::Entity::find().filter(ListingId.eq(of.id)).order_by_desc(Number);
        Ok(rows.select_only().columns([Number, Note, CreatedAt]).into_tuple().all(&self.reader).await?)
    }

    pub async fn ratings_by(&self, user: Id, among: Vec<Id>) -> Result<Vec<ListingRatingRow>> {
        use listing_rating::Column::{ListingId, UserId};
        Ok(listing_rating::Entity::find()
            .filter(ListingId.is_in(among))
            .filter(UserId.eq(user))
            .all(&self.reader)
            .await?)
    }

    /// The latest first.
    pub async fn listing_events(&self, shelf: &Shelf, of: Option<Id>, page: Page) -> Result<Paged<ListingEventRow>> {
        use listing_event::Column::{Kind, ListingId, SpaceId, UserId};
        let wanted = Condition::all()
            .add(SpaceId.eq(shelf.space))
            .add(Kind.is_in(shelf.kinds.clone()))
            .add_option(shelf.user.map(|user| UserId.eq(user)))
            .add_option(of.map(|listing| ListingId.eq(listing)));
        self.page(listing_event::Entity::find().filter(wanted), listing_event::Column::Id, Order::Desc, page).await
    }

    /// The latest first.
    pub async fn listing_feedback(
        &self,
        of: &ListingRow,
        from: Option<Id>,
        page: Page,
    ) -> Result<Paged<ListingFeedbackRow>> {
        use listing_feedback::Column::{ListingId, UserId};
        let wanted = Condition::all().add(ListingId.eq(of.id)).add_option(from.map(|user| UserId.eq(user)));
        let rows = listing_feedback::Entity::find().filter(wanted);
        self.page(rows, listing_feedback::Column::Id, Order::Desc, page).await
    }

    pub async fn follower(&self, space: Id, listing: Id) -> Result<Option<FollowerRow>> {
        Ok(follower::Entity::find_by_id((listing, space)).one(&self.reader).await?)
    }

    /// In every space: those of one listing, or of all.
    pub async fn followers(&self, listing: Option<Id>) -> Result<Vec<FollowerRow>> {
        let wanted = Condition::all().add_option(listing.map(|listing| follower::Column::ListingId.eq(listing)));
        Ok(follower::Entity::find().filter(wanted).all(&self.reader).await?)
    }

    /// By name.
    pub async fn step_templates(&self, space: Id) -> Result<Vec<StepTemplateRow>> {
        let rows = step_template::Entity::find().filter(step_template::Column::SpaceId.eq(space));
        Ok(rows.order_by_asc(step_template::Column::Name).all(&self.reader).await?)
    }
}

fn labels(space: Id, facet: Facet) -> sea_orm::Select<listing_label::Entity> {
    use listing_label::Column;
    listing_label::Entity::find().filter(Column::SpaceId.eq(space)).filter(Column::Facet.eq(facet))
}

impl Changes {
    /// All but its uses, which others count meanwhile. A conflict if it is gone.
    pub fn revise_listing(&mut self, row: &ListingRow) -> &mut Self {
        use listing::Column::*;
        let revised = [Card, ChineseCard, Words, Version, WithdrawnBy, Ratings, Stars, Score, UpdatedAt];
        let values = revised.map(|column| (column, sea_orm::ModelTrait::get(row, column)));
        self.update_where::<ListingRow>(values, Condition::all().add(Id.eq(row.id)), true)
    }

    pub fn count_use(&mut self, listing: Id) -> &mut Self {
        self.increase::<ListingRow>(listing::Column::Uses, listing::Column::Id.eq(listing))
    }

    pub fn delete_labels(&mut self, listing: Id) -> &mut Self {
        self.delete_where::<ListingLabelRow>(listing_label::Column::ListingId.eq(listing))
    }

    pub fn delete_listing_versions(&mut self, listing: Id, before: i32) -> &mut Self {
        use listing_version::Column::{ListingId, Number};
        self.delete_where::<ListingVersionRow>(Condition::all().add(ListingId.eq(listing)).add(Number.lt(before)))
    }

    /// Its history stays.
    pub fn delete_listing(&mut self, row: &ListingRow) -> &mut Self {
        self.delete_where::<ListingRatingRow>(listing_rating::Column::ListingId.eq(row.id));
        self.delete_where::<ListingFeedbackRow>(listing_feedback::Column::ListingId.eq(row.id));
        self.delete_where::<FollowerRow>(follower::Column::ListingId.eq(row.id));
        self.delete_labels(row.id).delete_listing_versions(row.id, i32::MAX).delete(row)
    }
}
