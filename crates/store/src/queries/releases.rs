use lingshu_core::{ApprovalStatus, Id, Time};
use sea_orm::sea_query::Expr;
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, Iterable, Order, PaginatorTrait, QueryFilter, QuerySelect, QueryTrait,
};

use crate::{Changes, Page, Paged, ReleaseRow, Result, Store, release, space};

pub struct ReleaseFilter {
    pub space: Id,
    /// Also those of every private space, which the server's admins decide.
    pub with_private_spaces: bool,
    pub user: Option<Id>,
    pub pending_at: Option<Time>,
}

fn pending(now: Time) -> Condition {
    Condition::all().add(release::Column::Status.eq(ApprovalStatus::Pending)).add(release::Column::ExpiresAt.gt(now))
}

fn asked_by(space: Id, user: Id) -> sea_orm::Select<release::Entity> {
    release::Entity::find().filter(release::Column::UserId.eq(user)).filter(release::Column::SpaceId.eq(space))
}

impl Store {
    /// Whoever decides it may stand outside its space, so the caller checks their rights there.
    pub async fn release_in_any_space(&self, id: Id) -> Result<Option<ReleaseRow>> {
        Ok(release::Entity::find_by_id(id).one(&self.reader).await?)
    }

    /// One that is pending or approved, and has not expired.
    pub async fn standing_release(&self, space: Id, user: Id, digest: &str, now: Time) -> Result<Option<ReleaseRow>> {
        let rows = asked_by(space, user).filter(release::Column::Digest.eq(digest));
        let rows = rows.filter(release::Column::Status.ne(ApprovalStatus::Rejected));
        Ok(rows.filter(release::Column::ExpiresAt.gt(now)).one(&self.reader).await?)
    }

    pub async fn count_pending_releases(&self, space: Id, user: Id, now: Time) -> Result<u64> {
        Ok(asked_by(space, user).filter(pending(now)).count(&self.reader).await?)
    }

    /// Without their contents.
    pub async fn releases(&self, filter: ReleaseFilter, page: Page) -> Result<Paged<ReleaseRow>> {
        let private = space::Entity::find().filter(space::Column::OwnerId.is_not_null());
        let is_private =
            release::Column::SpaceId.in_subquery(private.select_only().column(space::Column::Id).into_query());
        let place = Condition::any()
            .add(release::Column::SpaceId.eq(filter.space))
            .add_option(filter.with_private_spaces.then_some(is_private));
        let wanted = Condition::all()
            .add(place)
            .add_option(filter.user.map(|user| release::Column::UserId.eq(user)))
            .add_option(filter.pending_at.map(pending));
        let small = release::Column::iter().filter(|column| !matches!(column, release::Column::Content));
        let rows = release::Entity::find().filter(wanted).select_only().columns(small);
        self.page(rows.expr_as(Expr::cust("nullif('', '')"), "content"), release::Column::Id, Order::Desc, page).await
    }
}

impl Changes {
    /// A conflict unless it is still pending.
    pub fn decide_release(&mut self, decided: &ReleaseRow, now: Time) -> &mut Self {
        self.update_if(decided, pending(now))
    }
}
