use std::net::IpAddr;
use std::time::Duration;

use lingshu_core::{Time, excerpt};
use lingshu_store::{AuditRow, Changes, CredentialRow, SYSTEM_SPACE, UserRow};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{IdleTime, PasswordPolicy, Via, credential, new_token, passwords, users};
use crate::audit::server_entry;
use crate::{Actor, App, Error, Kind, Result, User};

pub const LOGIN_LASTS: Duration = Duration::from_secs(12 * 3600);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Login {
    pub username: String,
    pub password: String,
    /// From an authenticator app, or a recovery code. Without it the answer may be `code_needed`.
    pub code: Option<String>,
    /// After the answer `password_expired`.
    pub new_password: Option<String>,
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
    /// What the OpenID Connect provider is called, if there is one.
    #[schema(required)]
    pub provider: Option<String>,
    pub password_policy: PasswordPolicy,
    /// Asking does not count as using the login.
    #[schema(required)]
    pub idle: Option<IdleTime>,
}

pub(super) fn bad_login() -> Error {
    Error::new(Kind::Unauthenticated, "bad_login", "the user name or the password is wrong")
}

impl Actor {
    /// The credential that they came with, unless it is an API key.
    pub(super) fn login(&self) -> Option<&CredentialRow> {
        self.credential.as_deref().filter(|credential| credential.name.is_none())
    }
}

impl App {
    /// No password is changed, and no code is used up, unless the whole login succeeds.
    pub async fn login(&self, login: Login, holder: Holder, address: Option<IpAddr>) -> Result<(Session, User)> {
        let user = self.check_password(&login.username, &login.password, address).await?;
        let (actor, mut changes) = (Actor::new(user.into(), address), Changes::default());
        self.pass_second_step(&actor, login.code.as_deref(), &mut changes).await?;

        let (policy, now) = (self.sign_in.settings().policy.password, self.engine.now());
        let is_expired = passwords::expiry(&self.store, &actor.user, policy).await?.is_some_and(|end| end <= now);
        let mut _alone = None;
        if is_expired {
            let expired = || Error::new(Kind::Forbidden, "password_expired", "this password must be changed first");
            let password = login.new_password.ok_or_else(expired)?;
            _alone = Some(self.accounts.setup_token.lock().await);
            let mut user = self.existing_user(actor.user.id).await?;
            passwords::replace(&self.store, &mut user, password, now, &mut changes).await?;
            changes.update(&user).insert(&self.entry_about_self(&actor, "user.password"));
        }
        let (session, actor) = self.open_login(actor, holder, changes).await?;
        Ok((session, actor.to_user()))
    }

    pub(super) async fn open_login(
        &self,
        actor: Actor,
        holder: Holder,
        mut changes: Changes,
    ) -> Result<(Session, Actor)> {
        let (token, now, user) = (new_token(holder.prefix()), self.engine.now(), &actor.user);
        let expires_at = now + LOGIN_LASTS;
        let row = credential(user, &token, None, now, Some(expires_at));
        let via = Some(Via::of(user)).filter(|via| *via != Via::Local).map(|via| via.to_string());
        let entry = AuditRow { detail: via.unwrap_or_default(), ..self.entry_about_self(&actor, "login") };
        changes.forget_expired_logins(user.id, now).insert(&row).insert(&entry);
        self.store.commit(changes).await?;
        Ok((Session { token, expires_at }, Actor { credential: Some(row.into()), ..actor }))
    }

    pub async fn visit(&self, actor: Option<Actor>) -> Visit {
        let settings = self.sign_in.settings();
        Visit {
            needs_setup: actor.is_none() && self.accounts.setup_token.lock().await.is_some(),
            user: actor.as_ref().map(Actor::to_user),
            version: env!("CARGO_PKG_VERSION"),
            timezone: self.settings.timezone(),
            provider: settings.oidc.as_ref().map(|source| source.config.label.clone()),
            password_policy: settings.policy.password,
            idle: actor.and_then(|actor| self.idle_time(&actor)),
        }
    }

    /// A local account's name is never tried at the directory, so nobody there can become that user.
    pub(super) async fn check_password(
        &self,
        username: &str,
        password: &str,
        address: Option<IpAddr>,
    ) -> Result<UserRow> {
        let (typed, throttle) = (username.trim().to_lowercase(), &self.accounts.throttle);
        let _place = throttle.admit(&typed, address, self.engine.now())?;
        let account = self.store.user_named(&users::normal_name(username).unwrap_or_default()).await?;
        let (settings, via) = (self.sign_in.settings(), account.as_ref().map(Via::of));
        let proved = match &settings.ldap {
            Some(directory) if via != Some(Via::Local) => {
                let asked = Box::pin(self.ask_directory(directory, &typed, account.as_ref(), password, address)).await;
                asked.inspect_err(|_| throttle.refund(&typed, address))?
            }
            _ => {
                let local = account.clone().filter(|user| via == Some(Via::Local) && !user.disabled);
                let hash = local.as_ref().map(|user| user.password_hash.clone());
                let is_right = passwords::verify(password.to_owned(), hash).await?;
                local.filter(|_| is_right)
            }
        };
        if let Some(user) = proved {
            throttle.forgive(&typed, address);
            return Ok(user);
        }
        // An unknown name is left out, since it is often a password typed in the wrong box.
        self.audit_attempt("login.failed", account.as_ref(), "", address).await?;
        Err(bad_login())
    }

    /// A guess here counts as one at logging in.
    pub(crate) async fn is_own_password(&self, actor: &Actor, password: &str) -> Result<bool> {
        match self.check_password(&actor.user.username, password, actor.address).await {
            Err(error) if error.kind == Kind::Unauthenticated => Ok(false),
            checked => checked.map(|user| user.id == actor.user.id),
        }
    }

    /// Ends the login that the actor came with. An API key is left alone.
    pub async fn logout(&self, actor: &Actor) -> Result<()> {
        let Some(login) = actor.login() else { return Ok(()) };
        let mut changes = self.audited_for_server(actor, "logout", Some(actor.user.id), "");
        changes.delete(login);
        Ok(self.store.commit(changes).await?)
    }

    pub(super) fn entry_about_self(&self, actor: &Actor, action: &str) -> AuditRow {
        self.audit_row(SYSTEM_SPACE, actor, action, Some(actor.user.id), &actor.user.username)
    }

    /// What befell an account while nobody was logged in to it.
    pub(super) fn entry_about(&self, action: &str, user: Option<&UserRow>, detail: &str) -> AuditRow {
        let entry = server_entry(action, user.map(|user| user.id), detail, self.engine.now());
        AuditRow { username: user.map(|user| excerpt(&user.username)).unwrap_or_default(), ..entry }
    }

    pub(super) async fn audit_attempt(
        &self,
        action: &str,
        user: Option<&UserRow>,
        detail: &str,
        address: Option<IpAddr>,
    ) -> Result<()> {
        let (mut changes, address) = (Changes::default(), address.map(|address| address.to_string()));
        changes.insert(&AuditRow { address, ..self.entry_about(action, user, detail) });
        Ok(self.store.commit(changes).await?)
    }
}
