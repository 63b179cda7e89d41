//! Folders of the server's machine. Only an admin can grant one, to themselves, another user or a team.

use lingshu_core::{Id, TeamRole};
use lingshu_store::Page;
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::{Connection, NewConnection};
use crate::{Actor, App, Error, List, Result};

const KIND: &str = "folder";

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FolderGrant {
    /// Of the connection that they get.
    pub name: String,
    pub path: String,
    #[serde(default)]
    pub read_only: bool,
}

#[derive(Clone, Copy)]
pub enum Grantee {
    User(Id),
    Team(Id),
}

pub(super) fn require_right_to(actor: &Actor, kind: &str) -> Result<()> {
    if lingshu_skills::CONNECTION_KINDS.iter().any(|known| known.name == kind && known.is_granted) {
        actor.require_admin()?;
    }
    Ok(())
}

impl App {
    pub async fn granted_folders(&self, actor: &Actor, to: Grantee) -> Result<List<Connection>> {
        let mut rows = self.store.connections(self.granted_to(actor, to).await?, Page::ALL).await?;
        rows.items.retain(|row| row.kind == KIND);
        Ok(rows.into())
    }

    pub async fn grant_folder(&self, actor: &Actor, to: Grantee, folder: FolderGrant) -> Result<Connection> {
        let config = json!({"path": folder.path, "read_only": folder.read_only});
        let new = NewConnection { name: folder.name, kind: KIND.to_owned(), config, secret: None };
        let granting = self.granting(actor, to).await?;
        let unsaved = super::UnsavedConnection { kind: new.kind.clone(), config: new.config.clone(), secret: None };
        let tried = self.test_unsaved_connection(&actor.at_home(), unsaved).await?;
        if !tried.ok {
            return Err(Error::bad_field("config.path", "bad_path", tried.message, "Correct the value."));
        }
        self.create_connection(&granting, new).await
    }

    pub async fn revoke_folder(&self, actor: &Actor, to: Grantee, folder: Id) -> Result<()> {
        let granting = self.granting(actor, to).await?;
        if self.connection_row(&granting, folder).await?.kind != KIND {
            return Err(Error::not_found("connection"));
        }
        self.delete_connection(&granting, folder).await
    }

    /// The space, whose grants its members may read too.
    pub(super) async fn granted_to(&self, actor: &Actor, to: Grantee) -> Result<Id> {
        match to {
            Grantee::Team(team) if self.enter(actor, team).await.is_ok_and(|inside| inside.is_in_team()) => Ok(team),
            _ => Ok(self.granting(actor, to).await?.space),
        }
    }

    /// The admin, in that space, for this one purpose.
    pub(super) async fn granting(&self, actor: &Actor, to: Grantee) -> Result<Actor> {
        let mut granting = actor.clone();
        granting.role = TeamRole::Admin;
        granting.space = match to {
            Grantee::User(user) => {
                actor.require_admin()?;
                self.user_row(user).await?.space_id
            }
            Grantee::Team(team) => {
                let is_known = actor.require_admin().is_ok() || self.enter(actor, team).await.is_ok();
                let row = self.store.space(team).await?.filter(|row| is_known && row.owner_id.is_none());
                row.ok_or_else(|| Error::not_found("space"))?;
                actor.require_admin().map(|()| team)?
            }
        };
        Ok(granting)
    }
}
