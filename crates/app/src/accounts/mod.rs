//! Who is acting: users, their logins and their API keys.

mod keys;
mod login;
mod passwords;
mod profile;
mod throttle;
mod users;

use std::net::IpAddr;
use std::sync::Arc;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
pub use keys::*;
use lingshu_core::{Channel, Id, Role, TeamRole, Time};
use lingshu_store::{CredentialRow, UserRow};
pub use login::*;
pub use profile::*;
use sha2::{Digest, Sha256};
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
    credential: Option<Arc<CredentialRow>>,
}

impl Actor {
    fn new(user: Arc<UserRow>, address: Option<IpAddr>) -> Actor {
        Actor { space: user.space_id, role: TeamRole::Admin, user, address, language: None, credential: None }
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

    /// The server's admin, whichever space they are in.
    pub(crate) fn require_admin(&self) -> Result<()> {
        match self.user.role {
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
        disabled: false,
        expires_at,
        created_at: now,
    }
}

impl App {
    /// What the actor's own steps may touch.
    pub(crate) fn grants(&self, actor: &Actor) -> Arc<dyn lingshu_gate::Grants> {
        self.engine.grants_in(actor.space, actor.user.powers_in(actor.space))
    }

    /// The user for whom a run's call is made.
    pub(crate) async fn actor_behind(&self, by: &lingshu_gate::Principal) -> Result<Actor> {
        let actor = Actor::new(self.store.user(by.user).await?.ok_or(Error::not_found("user"))?, None);
        self.enter(&actor, by.space).await
    }

    /// The same person in another space. One that they may not enter looks missing.
    pub async fn enter(&self, actor: &Actor, space: Id) -> Result<Actor> {
        let role = self.store.role_in(space, &actor.user).await?.ok_or_else(|| Error::not_found("space"))?;
        Ok(Actor { space, role, ..actor.clone() })
    }

    /// For skills' code that the actor uses outside any run. It keeps no log.
    pub(crate) fn call_for(&self, actor: &Actor) -> lingshu_gate::Call {
        lingshu_gate::Call::new(self.grants(actor), Id::generate(), 0, Box::new(|_, _| {}))
            .with_witness(self.trail_of(actor))
    }

    /// `token` is a login token or an API key; `space` is the one asked for, if any.
    pub async fn authenticate(&self, token: &str, space: Option<&str>, address: Option<IpAddr>) -> Result<Actor> {
        let refused =
            || Error::new(Kind::Unauthenticated, "unauthenticated", "the token is wrong or has expired; log in");
        let credential = self.store.credential_hashed(digest(token)).await?.ok_or_else(refused)?;
        if credential.disabled || credential.expires_at.is_some_and(|end| end <= self.engine.now()) {
            return Err(refused());
        }
        let user = self.store.user(credential.user_id).await?.filter(|user| !user.disabled).ok_or_else(refused)?;
        if credential.name.is_none() {
            self.teams.presence.note(user.id, self.engine.now());
        }
        let actor = Actor { credential: Some(credential), ..Actor::new(user, address) };
        match space {
            Some(space) => self.enter(&actor, space.parse().map_err(|_| Error::not_found("space"))?).await,
            None => Ok(actor),
        }
    }
}
