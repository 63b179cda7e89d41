//! Every change carries its audit row in the same commit.

use lingshu_core::{Id, Time};
use lingshu_store::{AuditRow, Changes, SYSTEM_SPACE};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Actor, App, List, Paging, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct AuditEntry {
    pub id: Id,
    pub at: Time,
    pub username: String,
    pub address: Option<String>,
    /// Such as `task.create`.
    pub action: String,
    pub target: Option<Id>,
    pub detail: String,
}

impl From<AuditRow> for AuditEntry {
    fn from(AuditRow { id, at, username, address, action, target_id, detail, .. }: AuditRow) -> AuditEntry {
        AuditEntry { id, at, username, address, action, target: target_id, detail }
    }
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AuditFilter {
    /// Logins and changes to users, settings and calendars, instead of this space's. For admins.
    pub server: Option<bool>,
}

/// An entry about the server itself, by nobody in particular.
pub(crate) fn server_entry(action: &str, target: Option<Id>, detail: &str, at: Time) -> AuditRow {
    AuditRow {
        id: Id::generate(),
        space_id: SYSTEM_SPACE,
        user_id: None,
        username: String::new(),
        address: None,
        action: action.to_owned(),
        target_id: target,
        detail: detail.to_owned(),
        at,
    }
}

impl App {
    /// The start of a change in the actor's space.
    pub(crate) fn audited(&self, actor: &Actor, action: &str, target: Id, detail: &str) -> Changes {
        self.audited_in(actor.space, actor, action, Some(target), detail)
    }

    /// The start of a change to the whole server.
    pub(crate) fn audited_for_server(&self, actor: &Actor, action: &str, target: Option<Id>, detail: &str) -> Changes {
        self.audited_in(SYSTEM_SPACE, actor, action, target, detail)
    }

    /// Records a change in the actor's space that was made outside the database.
    pub(crate) async fn audit_alone(&self, actor: &Actor, action: &str, detail: &str) -> Result<()> {
        Ok(self.store.commit(self.audited_in(actor.space, actor, action, None, detail)).await?)
    }

    fn audited_in(&self, space: Id, actor: &Actor, action: &str, target: Option<Id>, detail: &str) -> Changes {
        let mut changes = Changes::default();
        changes.insert(&self.audit_row(space, actor, action, target, detail));
        changes
    }

    pub(crate) fn audit_row(
        &self,
        space: Id,
        actor: &Actor,
        action: &str,
        target: Option<Id>,
        detail: &str,
    ) -> AuditRow {
        AuditRow {
            space_id: space,
            user_id: Some(actor.user.id),
            username: actor.user.username.clone(),
            address: actor.address.map(|address| address.to_string()),
            ..server_entry(action, target, detail, self.engine.now())
        }
    }

    pub async fn audit(&self, actor: &Actor, filter: AuditFilter, paging: Paging) -> Result<List<AuditEntry>> {
        let space =
            if filter.server == Some(true) { actor.require_admin().map(|()| SYSTEM_SPACE)? } else { actor.space };
        Ok(self.store.audit(space, paging.page()?).await?.into())
    }
}
