use std::sync::Arc;

use lingshu_core::{Id, Time};
use sea_orm::{ColumnTrait, Condition, EntityTrait, QueryFilter, QueryOrder};

use crate::{
    AuthenticatorRow, Changes, CredentialRow, IdentityRow, PasswordRow, Result, Store, TeamGroupRow, authenticator,
    credential, identity, password, team_group,
};

impl Store {
    pub async fn identity(&self, user: Id) -> Result<Option<Arc<IdentityRow>>> {
        let read = async || Ok(identity::Entity::find_by_id(user).one(&self.reader).await?);
        self.caches.identities.get(user, read).await
    }

    pub async fn identity_of(&self, via: &str, subject: &str) -> Result<Option<IdentityRow>> {
        Ok(identities(via).filter(identity::Column::Subject.eq(subject)).one(&self.reader).await?)
    }

    pub async fn identities(&self, via: &str) -> Result<Vec<IdentityRow>> {
        Ok(identities(via).all(&self.reader).await?)
    }

    pub async fn password(&self, user: Id) -> Result<Option<PasswordRow>> {
        Ok(password::Entity::find_by_id(user).one(&self.reader).await?)
    }

    pub async fn password_linked(&self, hash: &str) -> Result<Option<PasswordRow>> {
        Ok(password::Entity::find().filter(password::Column::Link.eq(hash)).one(&self.reader).await?)
    }

    pub async fn authenticator(&self, user: Id) -> Result<Option<AuthenticatorRow>> {
        Ok(authenticator::Entity::find_by_id(user).one(&self.reader).await?)
    }

    pub async fn authenticators(&self) -> Result<Vec<AuthenticatorRow>> {
        Ok(authenticator::Entity::find().all(&self.reader).await?)
    }

    pub async fn team_groups(&self, team: Id) -> Result<Vec<TeamGroupRow>> {
        let rows = team_group::Entity::find().filter(team_group::Column::SpaceId.eq(team));
        Ok(rows.order_by_asc(team_group::Column::Id).all(&self.reader).await?)
    }

    /// Across all teams.
    pub async fn groups_taken_in(&self, via: &str) -> Result<Vec<TeamGroupRow>> {
        Ok(team_group::Entity::find().filter(team_group::Column::Via.eq(via)).all(&self.reader).await?)
    }

    /// Everyone's logins that have not expired.
    pub async fn live_logins(&self, now: Time) -> Result<Vec<CredentialRow>> {
        let logins = credential::Entity::find().filter(credential::Column::Name.is_null());
        Ok(logins.filter(credential::Column::ExpiresAt.gt(now)).all(&self.reader).await?)
    }
}

fn identities(via: &str) -> sea_orm::Select<identity::Entity> {
    identity::Entity::find().filter(identity::Column::Via.eq(via))
}

impl Changes {
    /// A conflict unless the stored row is still `old`, so that no code is used twice.
    pub fn revise_authenticator(&mut self, old: &AuthenticatorRow, new: &AuthenticatorRow) -> &mut Self {
        let period = authenticator::Column::Period;
        let same_period = old.period.map_or(period.is_null(), |last| period.eq(last));
        self.update_if(new, Condition::all().add(same_period).add(authenticator::Column::Recovery.eq(&old.recovery)))
    }

    pub fn forget_team_groups(&mut self, team: Id) -> &mut Self {
        self.delete_where::<TeamGroupRow>(team_group::Column::SpaceId.eq(team))
    }
}
