use std::sync::Arc;

use lingshu_core::{Id, Role, TeamRole};
use sea_orm::EntityTrait;

use crate::{MemberRow, Result, SpaceRow, Store, UserRow, member, space};

impl Store {
    pub async fn space(&self, id: Id) -> Result<Option<Arc<SpaceRow>>> {
        self.caches.spaces.get(id, async || Ok(space::Entity::find_by_id(id).one(&self.reader).await?)).await
    }

    pub async fn owner_of(&self, space: Id) -> Result<Option<Id>> {
        Ok(self.space(space).await?.and_then(|space| space.owner_id))
    }

    pub async fn membership(&self, space: Id, user: Id) -> Result<Option<Arc<MemberRow>>> {
        let read = async || Ok(member::Entity::find_by_id((space, user)).one(&self.reader).await?);
        self.caches.members.get((space, user), read).await
    }

    /// The one place that says who may enter a space. The admin of a team is admin of the teams below it too.
    pub async fn role_in(&self, space: Id, user: &UserRow) -> Result<Option<TeamRole>> {
        if user.disabled || user.role == Role::Auditor {
            return Ok(None);
        }
        if space == user.space_id {
            return Ok(Some(TeamRole::Admin));
        }
        let Some(team) = self.space(space).await?.filter(|team| team.level <= user.clearance) else { return Ok(None) };
        let mut above = team.parent_id;
        while let Some(parent) = above {
            if self.membership(parent, user.id).await?.is_some_and(|member| member.role == TeamRole::Admin) {
                return Ok(Some(TeamRole::Admin));
            }
            above = self.space(parent).await?.and_then(|parent| parent.parent_id);
        }
        Ok(self.membership(space, user.id).await?.map(|member| member.role))
    }
}
