use lingshu_core::{Id, Role, Sensitivity, Time};
use lingshu_store::{Access, Changes, Page, SYSTEM_SPACE, SpaceRow, UserRow};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Profile, Via, digest, new_token, passwords};
use crate::audit::server_entry;
use crate::teams::{given, level_name, require_cleared};
use crate::{Actor, App, Error, Kind, List, Location, Paging, Result};

const FIRST_ADMIN: &str = "admin";

#[derive(Debug, Serialize, ToSchema)]
pub struct User {
    pub id: Id,
    pub username: String,
    /// What people call them.
    #[schema(required)]
    pub name: Option<String>,
    #[schema(required)]
    pub job_title: Option<String>,
    pub role: Role,
    pub via: Via,
    /// The highest level of team that they may join.
    #[schema(required)]
    pub clearance: Option<Sensitivity>,
    pub disabled: bool,
    /// Their private space.
    pub space: Id,
    pub created_at: Time,
}

impl From<UserRow> for User {
    fn from(row: UserRow) -> User {
        let via = Via::of(&row);
        let UserRow { id, username, name, job_title, role, clearance, disabled, space_id, created_at, .. } = row;
        User { id, username, name, job_title, role, via, clearance, disabled, space: space_id, created_at }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewUser {
    pub username: String,
    pub password: String,
    /// `member` unless named.
    pub role: Option<Role>,
    pub name: Option<String>,
    pub job_title: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UserChange {
    pub role: Option<Role>,
    pub disabled: Option<bool>,
    pub password: Option<String>,
    /// Null removes it. They leave the teams that are then above it.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Sensitivity>)]
    pub clearance: Option<Option<Sensitivity>>,
    /// Of their private space, and no higher than their clearance. Null removes it.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Sensitivity>)]
    pub level: Option<Option<Sensitivity>>,
    /// In the teams that this change shuts them out of, who takes their tasks, and their place if they are the last admin.
    pub successor: Option<Id>,
    pub name: Option<String>,
    pub job_title: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// From the link in the server's log.
    pub token: String,
    /// `admin` unless named.
    pub username: Option<String>,
    pub password: String,
    pub name: Option<String>,
    pub job_title: Option<String>,
}

/// Names are compared without regard to case.
pub(crate) fn normal_name(username: &str) -> Result<String> {
    let name = username.trim().to_lowercase();
    if !(1..=64).contains(&name.chars().count()) || !name.chars().all(|c| c.is_alphanumeric() || "._-@".contains(c)) {
        let remedy = "Use up to 64 letters, digits and . _ - @.";
        return Err(Error::bad_field("username", "bad_name", "that cannot be a user name", remedy));
    }
    Ok(name)
}

impl App {
    /// On a server without users, makes the user `admin` if there is a password for it, and
    /// otherwise gives the one-time token with which the first admin can be made.
    pub async fn bootstrap(&self, admin_password: Option<String>) -> Result<Option<String>> {
        let mut token = self.accounts.setup_token.lock().await;
        if !self.store.users(Page::first(1)).await?.items.is_empty() {
            return Ok(None);
        }
        match admin_password {
            Some(password) => {
                let hash = passwords::hash(&self.store, FIRST_ADMIN, password).await?;
                self.add_user(None, FIRST_ADMIN, hash, Role::Admin, Profile::default()).await?;
            }
            None => *token = Some(new_token("lss")),
        }
        Ok(token.clone())
    }

    pub async fn set_up(&self, setup: Setup) -> Result<User> {
        let mut token = self.accounts.setup_token.lock().await;
        if token.as_deref().map(digest) != Some(digest(&setup.token)) {
            return Err(Error::new(Kind::Forbidden, "bad_setup_token", "this set-up link is wrong or has been used"));
        }
        let username = setup.username.as_deref().unwrap_or(FIRST_ADMIN);
        let profile = Profile { name: setup.name, job_title: setup.job_title };
        let hash = passwords::hash(&self.store, username, setup.password).await?;
        let user = self.add_user(None, username, hash, Role::Admin, profile).await?;
        *token = None;
        Ok(user.into())
    }

    /// An admin who cannot log in, for running a file with no server.
    pub async fn local_admin(&self) -> Result<Actor> {
        Ok(Actor::new(self.add_user(None, "local", String::new(), Role::Admin, Profile::default()).await?.into(), None))
    }

    pub async fn create_user(&self, actor: &Actor, new: NewUser) -> Result<User> {
        actor.require_admin()?;
        let hash = passwords::hash(&self.store, &new.username, new.password).await?;
        let (role, profile) = (new.role.unwrap_or(Role::Member), Profile { name: new.name, job_title: new.job_title });
        Ok(self.add_user(Some(actor), &new.username, hash, role, profile).await?.into())
    }

    async fn add_user(
        &self,
        by: Option<&Actor>,
        username: &str,
        password_hash: String,
        role: Role,
        profile: Profile,
    ) -> Result<UserRow> {
        let (user, changes) = self.new_user(by, username, password_hash, role, profile)?;
        self.store.commit(changes).await.map_err(|error| Error::from(error).name_taken("user", &user.username))?;
        Ok(user)
    }

    pub(super) fn new_user(
        &self,
        by: Option<&Actor>,
        username: &str,
        password_hash: String,
        role: Role,
        profile: Profile,
    ) -> Result<(UserRow, Changes)> {
        let (id, space_id, username, created_at) =
            (Id::generate(), Id::generate(), normal_name(username)?, self.engine.now());
        let detail = format!("{username}, {role}");
        let mut changes = Changes::default();
        match by {
            Some(actor) => changes = self.audited_for_server(actor, "user.create", Some(id), &detail),
            None => _ = changes.insert(&server_entry("user.create", Some(id), &detail, created_at)),
        }
        changes.insert(&SpaceRow {
            id: space_id,
            name: username.clone(),
            description: None,
            owner_id: Some(id),
            parent_id: None,
            level: None,
            created_at,
        });
        let mut user = UserRow {
            id,
            space_id,
            username,
            name: None,
            job_title: None,
            password_hash,
            role,
            clearance: None,
            disabled: false,
            created_at,
        };
        profile.apply(&mut user)?;
        changes.insert(&user);
        Ok((user, changes))
    }

    pub async fn users(&self, actor: &Actor, paging: Paging) -> Result<List<User>> {
        actor.require_admin()?;
        Ok(self.store.users(paging.page()?).await?.into())
    }

    pub async fn change_user(&self, actor: &Actor, id: Id, change: UserChange) -> Result<User> {
        actor.require_admin()?;
        let _alone = self.accounts.setup_token.lock().await;
        let _in_teams = self.teams.alone().await;
        let old = self.user_row(id).await?;
        let mut user = UserRow { clearance: change.clearance.unwrap_or(old.clearance), ..UserRow::clone(&old) };
        Profile { name: change.name, job_title: change.job_title }.apply(&mut user)?;
        user.role = change.role.unwrap_or(user.role);
        user.disabled = change.disabled.unwrap_or(user.disabled);
        let is_active_admin = user.role == Role::Admin && !user.disabled;
        if !is_active_admin && self.store.active_admins().await?.iter().all(|admin| admin.id == id) {
            return Err(Error::conflict("last_admin", "this is the last admin; make another first"));
        }
        let reset = if change.password.is_some() { ", password reset" } else { "" };
        let detail =
            format!("{}, {}, {}{reset}", user.username, user.role, if user.disabled { "disabled" } else { "active" });
        let mut changes = self.audited_for_server(actor, "user.update", Some(id), &detail);
        if let Some(password) = change.password {
            passwords::replace(&self.store, &mut user, password, self.engine.now(), &mut changes).await?;
        }
        if user.clearance != old.clearance {
            let detail = format!("{}, {} → {}", user.username, level_name(old.clearance), level_name(user.clearance));
            changes.insert(&self.audit_row(SYSTEM_SPACE, actor, "user.clearance", Some(id), &detail));
        }
        self.set_private_level(actor, &user, change.level, &mut changes).await?;
        changes.update(&user);
        Box::pin(self.commit_account(actor, [&old, &user], change.successor, changes)).await?;
        Ok(user.into())
    }

    /// To lower it is to release all that the space holds, so the actor must be cleared for that.
    async fn set_private_level(
        &self,
        actor: &Actor,
        user: &UserRow,
        level: Option<Option<Sensitivity>>,
        changes: &mut Changes,
    ) -> Result<()> {
        let space = self.space_row(user.space_id).await?;
        let level = level.unwrap_or(space.level);
        if level > user.clearance {
            let detail = format!("the private space of `{}` would be above their clearance", user.username);
            return Err(Error::conflict("not_cleared", detail));
        }
        if level < space.level {
            require_cleared(&actor.user, space.level)?;
        }
        if level != space.level {
            let detail = format!("{}, {} → {}", user.username, level_name(space.level), level_name(level));
            changes.insert(&self.audit_row(SYSTEM_SPACE, actor, "user.level", Some(user.id), &detail));
            changes.update(&SpaceRow { level, ..SpaceRow::clone(&space) });
        }
        Ok(())
    }
}

/// For the server's own command line, whether or not the server is running. It ends the user's logins.
pub async fn reset_password(location: &Location, username: &str, password: String) -> Result<()> {
    let store = location.open(Access::Tool).await?;
    let mut user = store.user_named(&normal_name(username)?).await?.ok_or(Error::not_found("user"))?;
    let mut changes = Changes::default();
    changes.insert(&server_entry("user.password", Some(user.id), "reset from the command line", Time::now()));
    passwords::replace(&store, &mut user, password, Time::now(), &mut changes).await?;
    changes.update(&user);
    store.commit(changes).await?;
    store.close().await;
    Ok(())
}
