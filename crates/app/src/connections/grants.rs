//! Folders of the server's machine. Only an admin can grant one, to themselves or to another user.

use lingshu_core::Id;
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
    /// Of the connection that the user gets.
    pub name: String,
    pub path: String,
    #[serde(default)]
    pub read_only: bool,
}

pub(super) fn require_right_to(actor: &Actor, kind: &str) -> Result<()> {
    if lingshu_skills::CONNECTION_KINDS.iter().any(|known| known.name == kind && known.is_granted) {
        actor.require_admin()?;
    }
    Ok(())
}

impl App {
    pub async fn granted_folders(&self, actor: &Actor, user: Id) -> Result<List<Connection>> {
        let mut rows = self.store.connections(self.granting(actor, user).await?.space, Page::ALL).await?;
        rows.items.retain(|row| row.kind == KIND);
        Ok(rows.into())
    }

    pub async fn grant_folder(&self, actor: &Actor, user: Id, folder: FolderGrant) -> Result<Connection> {
        let config = json!({"path": folder.path, "read_only": folder.read_only});
        let new = NewConnection { name: folder.name, kind: KIND.to_owned(), config, secret: None };
        let granting = self.granting(actor, user).await?;
        let unsaved = super::UnsavedConnection { kind: new.kind.clone(), config: new.config.clone(), secret: None };
        let tried = self.test_unsaved_connection(actor, unsaved).await?;
        if !tried.ok {
            return Err(Error::bad_field("config.path", "bad_path", tried.message, "Correct the value."));
        }
        self.create_connection(&granting, new).await
    }

    pub async fn revoke_folder(&self, actor: &Actor, user: Id, folder: Id) -> Result<()> {
        let granting = self.granting(actor, user).await?;
        if self.connection_row(&granting, folder).await?.kind != KIND {
            return Err(Error::not_found("connection"));
        }
        self.delete_connection(&granting, folder).await
    }

    /// The admin, in that user's space.
    async fn granting(&self, actor: &Actor, user: Id) -> Result<Actor> {
        actor.require_admin()?;
        let mut granting = actor.clone();
        granting.space = self.store.user(user).await?.ok_or(Error::not_found("user"))?.space_id;
        Ok(granting)
    }
}
