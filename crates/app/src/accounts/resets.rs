//! Changing one's password, and an admin's ways of resetting it.

use std::net::IpAddr;

use lingshu_core::{Id, Time};
use lingshu_store::PasswordRow;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::passwords::{self, DAY};
use super::{digest, new_token};
use crate::{Actor, App, Error, Kind, Result, User};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PasswordChange {
    pub current: String,
    pub password: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TemporaryPassword {
    pub password: String,
}

#[derive(Serialize, ToSchema)]
pub struct ResetLink {
    /// For `POST /auth/reset`, or the page `#/reset?token=`. It works once.
    pub token: String,
    pub expires_at: Time,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PasswordReset {
    pub token: String,
    pub password: String,
}

impl App {
    /// Ends all the user's logins.
    pub async fn change_password(&self, actor: &Actor, change: PasswordChange) -> Result<()> {
        passwords::record(&self.store, &actor.user).await?;
        self.check_password(&actor.user.username, &change.current, actor.address).await?;
        let _alone = self.accounts.setup_token.lock().await;
        self.save_password(actor, actor.user.id, change.password, "user.password", false).await
    }

    /// Its user must replace it when they next log in.
    pub async fn set_temporary_password(&self, actor: &Actor, user: Id, new: TemporaryPassword) -> Result<()> {
        actor.require_admin()?;
        let _alone = self.accounts.setup_token.lock().await;
        self.save_password(actor, user, new.password, "user.temporary_password", true).await
    }

    /// It replaces any earlier link. The old password works until it is used.
    pub async fn make_reset_link(&self, actor: &Actor, user: Id) -> Result<ResetLink> {
        actor.require_admin()?;
        let _alone = self.accounts.setup_token.lock().await;
        let user = self.existing_user(user).await?;
        let (token, expires_at) = (new_token("lsr"), self.engine.now() + DAY);
        let old = passwords::record(&self.store, &user).await?;
        let mut changes = self.audited_for_server(actor, "user.reset_link", Some(user.id), &user.username);
        changes.put(&PasswordRow { link: Some(digest(&token)), link_until: Some(expires_at), ..old });
        self.store.commit(changes).await?;
        Ok(ResetLink { token, expires_at })
    }

    /// It logs nobody in, so it is no way round a one-time code.
    pub async fn reset_by_link(&self, reset: PasswordReset, address: Option<IpAddr>) -> Result<User> {
        let refused = || Error::new(Kind::Forbidden, "bad_link", "this link is wrong, has expired or has been used");
        let _alone = self.accounts.setup_token.lock().await;
        let row = self.store.password_linked(&digest(&reset.token)).await?;
        let row = row.filter(|row| row.link_until > Some(self.engine.now())).ok_or_else(refused)?;
        let user = self.store.user(row.user_id).await?.filter(|user| !user.disabled).ok_or_else(refused)?;
        let actor = Actor::new(user, address);
        self.save_password(&actor, row.user_id, reset.password, "user.reset", false).await?;
        Ok(actor.to_user())
    }

    async fn save_password(
        &self,
        by: &Actor,
        user: Id,
        password: String,
        action: &str,
        must_change: bool,
    ) -> Result<()> {
        let mut user = self.existing_user(user).await?;
        let row = passwords::replaced(&self.store, &mut user, password, self.engine.now()).await?;
        let mut changes = self.audited_for_server(by, action, Some(user.id), &user.username);
        changes.end_logins(user.id).update(&user).put(&PasswordRow { must_change, ..row });
        Ok(self.store.commit(changes).await?)
    }
}
