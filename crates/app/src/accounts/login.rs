use std::net::IpAddr;
use std::time::Duration;

use lingshu_core::{Time, excerpt};
use lingshu_store::{AuditRow, Changes, UserRow};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{credential, new_token, passwords, users};
use crate::audit::server_entry;
use crate::{Actor, App, Error, Kind, Result, User};

pub const LOGIN_LASTS: Duration = Duration::from_secs(12 * 3600);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Login {
    pub username: String,
    pub password: String,
}

/// What a login's token is issued to.
#[derive(Clone, Copy)]
pub enum Holder {
    Browser,
    Program,
}

impl Holder {
    pub(super) fn prefix(self) -> &'static str {
        match self {
            Holder::Browser => "lsb",
            Holder::Program => "lst",
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Session {
    pub token: String,
    pub expires_at: Time,
}

#[derive(Serialize, ToSchema)]
pub struct Visit {
    #[schema(required)]
    pub user: Option<User>,
    /// There is no user yet, and the link that the server printed makes the first.
    pub needs_setup: bool,
    pub version: &'static str,
    /// For schedules that name none.
    pub timezone: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PasswordChange {
    pub current: String,
    pub password: String,
}

impl App {
    pub async fn login(&self, login: Login, holder: Holder, address: Option<IpAddr>) -> Result<(Session, User)> {
        let user = self.check_password(login, address).await?;
        let (token, now) = (new_token(holder.prefix()), self.engine.now());
        let expires_at = now + LOGIN_LASTS;
        let actor = Actor::new(user.into(), address);
        let mut changes = self.audited_for_server(&actor, "login", Some(actor.user.id), "");
        changes.forget_expired_logins(actor.user.id, now).insert(&credential(
            &actor.user,
            &token,
            None,
            now,
            Some(expires_at),
        ));
        self.store.commit(changes).await?;
        Ok((Session { token, expires_at }, actor.to_user()))
    }

    pub async fn visit(&self, actor: Option<Actor>) -> Visit {
        Visit {
            needs_setup: actor.is_none() && self.accounts.setup_token.lock().await.is_some(),
            user: actor.as_ref().map(Actor::to_user),
            version: env!("CARGO_PKG_VERSION"),
            timezone: self.settings.timezone(),
        }
    }

    async fn check_password(&self, Login { username, password }: Login, address: Option<IpAddr>) -> Result<UserRow> {
        let (name, now) = (users::normal_name(&username).unwrap_or_default(), self.engine.now());
        let _place = self.accounts.throttle.admit(&name, address, now)?;
        let user = self.store.user_named(&name).await?.filter(|user| !user.disabled);
        let is_right = passwords::verify(password, user.as_ref().map(|user| user.password_hash.clone())).await?;
        if let Some(user) = user.as_ref().filter(|_| is_right) {
            self.accounts.throttle.forgive(&name, address);
            return Ok(user.clone());
        }
        // An unknown name is left out, since it is often a password typed in the wrong box.
        let entry = server_entry("login.failed", user.as_ref().map(|user| user.id), "", now);
        let username = user.map(|user| excerpt(&user.username)).unwrap_or_default();
        let mut changes = Changes::default();
        changes.insert(&AuditRow { username, address: address.map(|address| address.to_string()), ..entry });
        self.store.commit(changes).await?;
        Err(Error::new(Kind::Unauthenticated, "bad_login", "the user name or the password is wrong"))
    }

    /// A guess here counts as one at logging in.
    pub(crate) async fn is_own_password(&self, actor: &Actor, password: &str) -> Result<bool> {
        let login = Login { username: actor.user.username.clone(), password: password.to_owned() };
        match self.check_password(login, actor.address).await {
            Err(error) if error.kind == Kind::Unauthenticated => Ok(false),
            checked => checked.map(|_| true),
        }
    }

    /// Ends the login that the actor came with. An API key is left alone.
    pub async fn logout(&self, actor: &Actor) -> Result<()> {
        let Some(login) = actor.credential.as_deref().filter(|credential| credential.name.is_none()) else {
            return Ok(());
        };
        let mut changes = self.audited_for_server(actor, "logout", Some(actor.user.id), "");
        changes.delete(login);
        Ok(self.store.commit(changes).await?)
    }

    /// Ends all the user's logins.
    pub async fn change_password(&self, actor: &Actor, change: PasswordChange) -> Result<()> {
        let password_hash = passwords::hash(change.password).await?;
        self.check_password(Login { username: actor.user.username.clone(), password: change.current }, actor.address)
            .await?;
        let _alone = self.accounts.setup_token.lock().await;
        let user = self.store.user(actor.user.id).await?.ok_or(Error::not_found("user"))?;
        let mut changes = self.audited_for_server(actor, "user.password", Some(user.id), &user.username);
        changes.end_logins(user.id).update(&UserRow { password_hash, ..UserRow::clone(&user) });
        Ok(self.store.commit(changes).await?)
    }
}
