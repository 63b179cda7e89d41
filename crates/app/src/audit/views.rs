//! An entry as its reader may see it.

use std::collections::HashMap;

use lingshu_core::{Id, Sensitivity, Time};
use lingshu_store::{AuditRow, FormerSpaceRow, SYSTEM_SPACE, Store};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Result;

#[derive(Debug, Serialize, ToSchema)]
pub struct AuditEntry {
    pub id: Id,
    /// Its place in the chain; null for the first second or so.
    pub seq: Option<i64>,
    pub at: Time,
    /// Null for the server's own entries.
    pub space: Option<Id>,
    pub space_name: Option<String>,
    pub user: Option<Id>,
    pub username: String,
    /// The API key that the user came with. Of other people's keys and addresses, a member sees nothing.
    pub key: Option<Id>,
    pub key_name: Option<String>,
    pub address: Option<String>,
    /// Such as `task.create`.
    pub action: String,
    pub outcome: AuditOutcome,
    pub target: Option<Id>,
    pub run: Option<Id>,
    /// It is about one person's conversation.
    pub is_private: bool,
    pub detail: String,
    /// The detail is left out, because of the space's level.
    pub is_withheld: bool,
    /// Null too if anything is left out, since a guess at that could be tested against it.
    pub hash: Option<String>,
}

/// It follows from the action's name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AuditOutcome {
    Done,
    /// Done, by someone who set a safeguard aside.
    Override,
    Refused,
    Failed,
}

impl AuditOutcome {
    pub(super) fn of(action: &str) -> AuditOutcome {
        match action {
            _ if action.contains("refused") => AuditOutcome::Refused,
            _ if action.ends_with("failed") => AuditOutcome::Failed,
            "login.bad_code" | "login.unavailable" => AuditOutcome::Failed,
            _ if action.ends_with("override") => AuditOutcome::Override,
            "release.approve" | "rule_for_all.update" => AuditOutcome::Override,
            _ => AuditOutcome::Done,
        }
    }
}

/// A space that there is or was.
#[derive(Debug, Serialize, ToSchema)]
pub struct AuditedSpace {
    pub id: Id,
    pub name: String,
    #[schema(required)]
    pub level: Option<Sensitivity>,
}

impl From<FormerSpaceRow> for AuditedSpace {
    fn from(FormerSpaceRow { id, name, level }: FormerSpaceRow) -> AuditedSpace {
        AuditedSpace { id, name, level }
    }
}

pub(super) struct Sight {
    pub spaces: HashMap<Id, FormerSpaceRow>,
    pub clearance: Option<Sensitivity>,
    /// One who is not their space's admin.
    pub member: Option<Id>,
}

impl Sight {
    /// Of all spaces.
    pub async fn new(store: &Store, clearance: Option<Sensitivity>) -> Result<Sight> {
        let spaces = store.audited_spaces().await?.into_iter().map(|space| (space.id, space)).collect();
        Ok(Sight { spaces, clearance, member: None })
    }

    pub fn withheld(&self) -> Vec<Id> {
        self.spaces.values().filter(|space| space.level > self.clearance).map(|space| space.id).collect()
    }

    pub fn show(&self, mut row: AuditRow) -> AuditEntry {
        let space = self.spaces.get(&row.space_id);
        // One that is unknown was made a moment ago, and may have a level.
        let is_withheld = row.space_id != SYSTEM_SPACE && space.is_none_or(|space| space.level > self.clearance);
        if is_withheld {
            (row.detail, row.hash) = (String::new(), None);
        }
        if self.member.is_some_and(|member| Some(member) != row.user_id) {
            (row.key_id, row.key_name, row.address, row.hash) = (None, None, None, None);
        }
        AuditEntry {
            id: row.id,
            seq: row.seq,
            at: row.at,
            space: Some(row.space_id).filter(|space| *space != SYSTEM_SPACE),
            space_name: space.map(|space| space.name.clone()),
            user: row.user_id,
            username: row.username,
            key: row.key_id,
            key_name: row.key_name,
            address: row.address,
            outcome: AuditOutcome::of(&row.action),
            action: row.action,
            target: row.target_id,
            run: row.run_id,
            is_private: row.is_private,
            detail: row.detail,
            is_withheld,
            hash: row.hash,
        }
    }
}
