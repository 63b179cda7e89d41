//! Who is acting: users, their logins and their API keys.

mod codes;
mod idle;
mod keys;
mod lease;
mod login;
mod outside;
mod passwords;
mod profile;
mod resets;
mod sign_in;
mod throttle;
mod users;

use std::net::IpAddr;
use std::sync::Arc;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
pub use codes::*;
pub use idle::*;
pub use keys::*;
pub use lease::Lease;
use lingshu_core::{Channel, Id, KeyScope, Role, TeamRole, Time};
use lingshu_store::{CredentialRow, UserRow};
pub use login::*;
pub use outside::*;
pub use passwords::PasswordPolicy;
pub use profile::*;
pub use resets::*;
use sha2::{Digest, Sha256};
pub use sign_in::*;
pub use users::*;

use crate::{App, Error, Kind, Result};

#[derive(Default)]
pub(crate) struct State {
    throttle: throttle::Throttle,
    /// Also taken for every change to users, so that two admins cannot remove each other.
    setup_token: tokio::sync::Mutex<Option<String>>,
}

#[derive(Clone)]
pub struct Actor {
    pub user: Arc<UserRow>,
    pub space: Id,
    /// In `space`.
    pub role: TeamRole,
    pub address: Option<IpAddr>,
    /// What their request says that they read.
    pub language: Option<lingshu_task::Language>,
    /// Of their API key, or of the one that started the run that they act in.
    pub scope: Option<Arc<KeyScope>>,
    /// They act for all of a team, whose memory then stands in for their own.
    pub is_shared: bool,
    credential: Option<Arc<CredentialRow>>,
    /// The store's count of changes to access when they were let in.
    admitted_at: u64,
}

impl Actor {
    fn new(user: Arc<UserRow>, address: Option<IpAddr>) -> Actor {
        Actor {
            space: user.space_id,
            role: TeamRole::Admin,
            user,
            address,
            language: None,
            scope: None,
            is_shared: false,
            credential: None,
            admitted_at: 0,
        }
    }

    /// It follows from how the credential was issued, so nothing in a request can choose it.
    pub(crate) fn channel(&self) -> Channel {
        match &self.credential {
            Some(credential) if credential.prefix.starts_with(Holder::Browser.prefix()) => Channel::Web,
            Some(_) => Channel::Api,
            None => Channel::Unattended,
        }
    }

    /// Unless they came with a login.
    pub(crate) fn api_key(&self) -> Option<&CredentialRow> {
        self.credential.as_deref().filter(|credential| credential.name.is_some())
    }

    pub fn to_user(&self) -> User {
        UserRow::clone(&self.user).into()
    }

    /// The same person, with no role in any team.
    pub(crate) fn at_home(&self) -> Actor {
        Actor { space: self.user.space_id, role: TeamRole::Admin, ..self.clone() }
    }

    pub fn is_in_team(&self) -> bool {
        self.space != self.user.space_id
    }

    pub(crate) fn may_touch_task(&self, task: Option<Id>) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope.has_task(task))
    }

    /// Their key is for some spaces or tasks only, and so for nothing that concerns the whole server.
    pub fn is_fenced_in(&self) -> bool {
        self.scope.as_ref().is_some_and(|scope| scope.spaces.is_some() || scope.tasks.is_some())
    }

    /// The server's admin, in their own space. No team has such powers.
    pub(crate) fn require_powers(&self) -> Result<()> {
        self.require_admin()?;
        if self.is_in_team() {
            return Err(Error::new(Kind::Forbidden, "forbidden", "an admin can do this only in their own space"));
        }
        Ok(())
    }

    /// For what no member decides alone, such as safety rules: a team's admin, or else the server's.
    pub(crate) fn require_keeper(&self) -> Result<()> {
        if self.is_in_team() { self.require(TeamRole::Admin) } else { self.require_admin() }
    }

    /// The server's admin, whichever space they are in.
    pub(crate) fn require_admin(&self) -> Result<()> {
        match self.user.role {
            Role::Admin if self.is_fenced_in() => Err(out_of_scope()),
            Role::Admin => Ok(()),
            Role::Member | Role::Auditor => Err(Error::new(Kind::Forbidden, "forbidden", "only an admin can do this")),
        }
    }

    /// At least this role in their space.
    pub fn require(&self, role: TeamRole) -> Result<()> {
        match role {
            _ if self.role >= role => Ok(()),
            TeamRole::Admin => Err(Error::new(Kind::Forbidden, "forbidden", "only an admin of the team can do this")),
            _ => Err(Error::new(Kind::Forbidden, "forbidden", "a viewer can look, but cannot change or run anything")),
        }
    }
}

pub fn out_of_scope() -> Error {
    Error::new(Kind::Forbidden, "out_of_scope", "the scope of this API key does not allow this")
}

/// 256 random bits, so a fast hash is enough to store it by.
pub(crate) fn new_token(prefix: &str) -> String {
    format!("{prefix}_{}", BASE64_URL_SAFE_NO_PAD.encode(lingshu_engine::random::<32>()))
}

pub(crate) fn digest(token: &str) -> String {
    hex::encode(Sha256::digest(token))
}

fn credential(user: &UserRow, token: &str, name: Option<String>, now: Time, expires_at: Option<Time>) -> CredentialRow {
    CredentialRow {
        id: Id::generate(),
        space_id: user.space_id,
        user_id: user.id,
        name,
        prefix: token[..8].to_owned(),
        hash: digest(token),
        scope: None,
        disabled: false,
        expires_at,
        created_at: now,
    }
}

impl App {
    /// What the actor's own steps may touch.
    pub(crate) fn grants(&self, actor: &Actor) -> Arc<dyn lingshu_gate::Grants> {
        self.engine.grants_by_hand(actor.space, &actor.user)
    }

    /// The user for whom a run's call is made.
    pub(crate) async fn actor_behind(&self, by: &lingshu_gate::Principal) -> Result<Actor> {
        let actor = Actor::new(self.store.user(by.user).await?.ok_or(Error::not_found("user"))?, None);
        let scope = by.scope.clone().map(Arc::new);
        self.enter(&Actor { scope, is_shared: by.is_shared, ..actor }, by.space).await
    }

    /// The same person in another space. One that they may not enter looks missing.
    pub async fn enter(&self, actor: &Actor, space: Id) -> Result<Actor> {
        let is_in_scope = actor.scope.as_ref().is_none_or(|scope| scope.has_space(space));
        let role = self.store.role_in(space, &actor.user).await?.filter(|_| is_in_scope);
        let role = role.ok_or_else(|| Error::not_found("space"))?;
        Ok(Actor { space, role, ..actor.clone() })
    }

    /// For skills' code that the actor uses outside any run. It keeps no log.
    pub(crate) fn call_for(&self, actor: &Actor) -> lingshu_gate::Call {
        lingshu_gate::Call::new(self.grants(actor), Id::generate(), 0, Box::new(|_, _| {}))
            .with_witness(self.trail_of(actor))
    }

    /// `token` is a login token or an API key; `space` is the one asked for, if any.
    pub async fn authenticate(&self, token: &str, space: Option<&str>, address: Option<IpAddr>) -> Result<Actor> {
        let actor = self.holder(digest(token), address).await?;
        self.note_presence(&actor);
        let asked = space.map(str::parse).transpose().map_err(|_| Error::not_found("space"))?;
        match asked.or_else(|| actor.scope.as_ref()?.spaces.as_ref()?.first().copied()) {
            Some(space) => self.enter(&actor, space).await,
            None => Ok(actor),
        }
    }

    /// Whoever holds the credential with this hash, if it holds. Asking is no sign of life, since leases ask too.
    async fn holder(&self, hash: String, address: Option<IpAddr>) -> Result<Actor> {
        let refused =
            || Error::new(Kind::Unauthenticated, "unauthenticated", "the token is wrong or has expired; log in");
        let admitted_at = *self.store.access_changes().borrow();
        let credential = self.store.credential_hashed(hash).await?.ok_or_else(refused)?;
        if credential.disabled || credential.expires_at.is_some_and(|end| end <= self.engine.now()) {
            return Err(refused());
        }
        let user = self.store.user(credential.user_id).await?.filter(|user| !user.disabled).ok_or_else(refused)?;
        self.check_standing(&credential, &user).await?;
        let scope = credential.scope.as_deref().map(serde_json::from_str).transpose()?.map(Arc::new);
        Ok(Actor { credential: Some(credential), scope, admitted_at, ..Actor::new(user, address) })
    }
}
