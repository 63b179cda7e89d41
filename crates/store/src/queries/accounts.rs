use std::sync::Arc;

use lingshu_core::{Id, Role, Time};
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, QueryFilter};

use crate::{Changes, CredentialRow, Page, Paged, Result, Store, UserRow, credential, user};

impl Store {
    pub async fn user(&self, id: Id) -> Result<Option<Arc<UserRow>>> {
        self.caches.users.get(id, async || Ok(user::Entity::find_by_id(id).one(&self.reader).await?)).await
    }

    pub async fn user_named(&self, username: &str) -> Result<Option<UserRow>> {
        Ok(user::Entity::find().filter(user::Column::Username.eq(username)).one(&self.reader).await?)
    }

    pub async fn users(&self, page: Page) -> Result<Paged<UserRow>> {
        self.page(user::Entity::find(), user::Column::Id, Order::Asc, page).await
    }

    pub async fn active_admins(&self) -> Result<Vec<UserRow>> {
        let admins = user::Entity::find().filter(user::Column::Role.eq(Role::Admin));
        Ok(admins.filter(user::Column::Disabled.eq(false)).all(&self.reader).await?)
    }

    pub async fn credential_hashed(&self, hash: String) -> Result<Option<Arc<CredentialRow>>> {
        let read = async || {
            Ok(credential::Entity::find().filter(credential::Column::Hash.eq(&hash)).one(&self.reader).await?)
        };
        self.caches.credentials.get(hash.clone(), read).await
    }

    pub async fn api_key(&self, user: Id, id: Id) -> Result<Option<CredentialRow>> {
        Ok(api_keys(user).filter(credential::Column::Id.eq(id)).one(&self.reader).await?)
    }

    pub async fn api_keys(&self, user: Id, page: Page) -> Result<Paged<CredentialRow>> {
        self.page(api_keys(user), credential::Column::Id, Order::Desc, page).await
    }
}

fn api_keys(user: Id) -> sea_orm::Select<credential::Entity> {
    credential::Entity::find()
        .filter(credential::Column::UserId.eq(user))
        .filter(credential::Column::Name.is_not_null())
}

fn logins(user: Id) -> Condition {
    Condition::all().add(credential::Column::UserId.eq(user)).add(credential::Column::Name.is_null())
}

impl Changes {
    pub fn end_logins(&mut self, user: Id) -> &mut Self {
        self.delete_where::<CredentialRow>(logins(user))
    }

    pub fn forget_expired_logins(&mut self, user: Id, now: Time) -> &mut Self {
        self.delete_where::<CredentialRow>(logins(user).add(credential::Column::ExpiresAt.lte(now)))
    }
}
