//! Teams, their members, invitations and boards.

use std::collections::HashMap;

use lingshu_core::{Id, Role, TeamRole, Time};
use sea_orm::sea_query::ExprTrait;
use sea_orm::{ColumnTrait, EntityTrait, Order, PaginatorTrait, QueryFilter, QueryOrder, QueryTrait};

use crate::{
    Changes, InvitationRow, MemberRow, Page, Paged, PostRow, Result, SpaceRow, Store, UserRow, invitation, member,
    post, space, user,
};

impl Store {
    /// Across the server, for its admins.
    pub async fn teams(&self, page: Page) -> Result<Paged<SpaceRow>> {
        let teams = space::Entity::find().filter(space::Column::OwnerId.is_null());
        self.page(teams, space::Column::Id, Order::Asc, page).await
    }

    /// Those directly below any of these.
    pub async fn sub_teams(&self, parents: &[Id]) -> Result<Vec<SpaceRow>> {
        let teams = space::Entity::find().filter(space::Column::ParentId.is_in(parents.iter().copied()));
        Ok(teams.order_by_asc(space::Column::Id).all(&self.reader).await?)
    }

    /// With their teams, the oldest team first.
    pub async fn memberships(&self, user: Id) -> Result<Vec<(MemberRow, SpaceRow)>> {
        let rows = member::Entity::find().filter(member::Column::UserId.eq(user)).order_by_asc(member::Column::SpaceId);
        let rows = rows.all(&self.reader).await?;
        let teams = space::Entity::find().filter(space::Column::Id.is_in(rows.iter().map(|row| row.space_id)));
        let mut teams: HashMap<_, _> = teams.all(&self.reader).await?.into_iter().map(|team| (team.id, team)).collect();
        Ok(rows.into_iter().filter_map(|row| teams.remove(&row.space_id).map(|team| (row, team))).collect())
    }

    /// With their users, in the order in which they joined.
    pub async fn members(&self, teams: &[Id], role: Option<TeamRole>) -> Result<Vec<(MemberRow, UserRow)>> {
        let rows = member::Entity::find().filter(member::Column::SpaceId.is_in(teams.iter().copied()));
        let rows = rows.apply_if(role, |rows, role| rows.filter(member::Column::Role.eq(role)));
        let rows = rows.order_by_asc(member::Column::JoinedAt).order_by_asc(member::Column::UserId);
        let rows = rows.all(&self.reader).await?;
        let users = self.users_by_id(rows.iter().map(|row| row.user_id).collect()).await?;
        Ok(rows.into_iter().filter_map(|row| users.get(&row.user_id).cloned().map(|user| (row, user))).collect())
    }

    pub async fn count_members(&self, team: Id) -> Result<u64> {
        Ok(member::Entity::find().filter(member::Column::SpaceId.eq(team)).count(&self.reader).await?)
    }

    pub async fn users_by_id(&self, ids: Vec<Id>) -> Result<HashMap<Id, UserRow>> {
        let ids = std::collections::BTreeSet::from_iter(ids);
        let users = user::Entity::find().filter(user::Column::Id.is_in(ids)).all(&self.reader).await?;
        Ok(users.into_iter().map(|user| (user.id, user)).collect())
    }

    /// The users who could join a team, and whose username or name holds `part`.
    pub async fn people(&self, part: &str, page: Page) -> Result<Paged<UserRow>> {
        let part = part.replace('\0', "\u{fffd}");
        let has_it = |column| super::contains(column, &part);
        let users = user::Entity::find().filter(has_it(user::Column::Username).or(has_it(user::Column::Name)));
        let users = users.filter(user::Column::Disabled.eq(false)).filter(user::Column::Role.ne(Role::Auditor));
        self.page(users, user::Column::Id, Order::Asc, page).await
    }

    /// Those that have not expired, the latest first.
    pub async fn invitations_by(&self, team: Id, now: Time) -> Result<Vec<InvitationRow>> {
        Ok(invitations(now).filter(invitation::Column::SpaceId.eq(team)).all(&self.reader).await?)
    }

    pub async fn invitations_for(&self, user: Id, now: Time) -> Result<Vec<InvitationRow>> {
        Ok(invitations(now).filter(invitation::Column::UserId.eq(user)).all(&self.reader).await?)
    }

    pub async fn posts(&self, team: Id, page: Page) -> Result<Paged<PostRow>> {
        self.page(post::Entity::find().filter(post::Column::SpaceId.eq(team)), post::Column::Id, Order::Desc, page)
            .await
    }

    pub async fn post(&self, team: Id, id: Id) -> Result<Option<PostRow>> {
        Ok(post::Entity::find_by_id(id).filter(post::Column::SpaceId.eq(team)).one(&self.reader).await?)
    }
}

fn invitations(now: Time) -> sea_orm::Select<invitation::Entity> {
    invitation::Entity::find().filter(invitation::Column::ExpiresAt.gt(now)).order_by_desc(invitation::Column::Id)
}

impl Changes {
    /// Expired or not.
    pub fn delete_invitation(&mut self, team: Id, user: Id) -> &mut Self {
        self.delete_where::<InvitationRow>(
            invitation::Column::SpaceId.eq(team).and(invitation::Column::UserId.eq(user)),
        )
    }
}
