//! Nothing leaves a space for a lower level until an admin has approved just that.

use std::time::Duration;

use lingshu_core::{ApprovalStatus, Id, NotificationKind, Role, Sensitivity, TeamRole, Time};
use lingshu_store::{ReleaseRow, SpaceRow};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::accounts::digest;
use crate::inbox::check_remark;
use crate::{Actor, App, Error, List, Paging, Person, Result};

const DAY: u64 = 24 * 3600;
const DECIDE_WITHIN: Duration = Duration::from_secs(7 * DAY);
const USE_WITHIN: Duration = Duration::from_secs(DAY);
/// For one person in one space.
const MOST_PENDING: u64 = 100;

/// What is to leave a space.
pub struct ReleaseSubject {
    /// The same for the same thing, and another as soon as it has changed: a template's digest, or a path with a hash.
    pub key: String,
    /// One line for the admin, such as "Publish the task `日报` to the plaza".
    pub description: String,
    /// Exactly what would leave, where that can be shown as text.
    pub content: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Release {
    pub id: Id,
    pub space: Id,
    pub space_name: String,
    pub description: String,
    /// Exactly what would leave. Only when one release is read, by someone who is cleared for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    /// The space's, when it was asked for.
    pub level: Sensitivity,
    /// Of where it goes; null for the plaza and for downloads.
    #[schema(required)]
    pub to: Option<Sensitivity>,
    /// An approved one lets its asker repeat their request until it expires.
    pub status: ApprovalStatus,
    pub asked_by: Person,
    #[schema(required)]
    pub decided_by: Option<Person>,
    #[schema(required)]
    pub comment: Option<String>,
    /// It is pending, and the caller may decide it.
    pub can_decide: bool,
    pub created_at: Time,
    pub expires_at: Time,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ReleaseFilter {
    /// Only those that await a decision.
    pub pending: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReleaseAnswer {
    pub decision: ReleaseDecision,
    pub comment: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReleaseDecision {
    Approve,
    Reject,
}

impl App {
    /// Passes if the actor's space is no higher than `to`, or if an admin has lately approved this very subject for
    /// them. Otherwise it asks the admins, once, and fails with `needs_release`.
    pub async fn require_release(&self, actor: &Actor, subject: ReleaseSubject, to: Option<Sensitivity>) -> Result<()> {
        let space = self.space_row(actor.space).await?;
        let Some(level) = space.level.filter(|level| Some(*level) > to) else { return Ok(()) };
        let ReleaseSubject { key, description, content } = subject;
        let digest = digest(&serde_json::to_string(&(key, &description, &content, level, to))?);
        let (_alone, now) = (self.section_locks.of(actor.user.id).await, self.engine.now());
        match self.store.standing_release(space.id, actor.user.id, &digest, now).await? {
            Some(release) if release.status == ApprovalStatus::Approved => {
                return Ok(self.store.commit(self.audited(actor, "release.use", release.id, &description)).await?);
            }
            Some(_) => return Err(needs_release()),
            None => {}
        }
        if self.store.count_pending_releases(space.id, actor.user.id, now).await? >= MOST_PENDING {
            return Err(Error::conflict("too_many", format!("{MOST_PENDING} of your releases await a decision")));
        }
        let row = ReleaseRow {
            id: Id::generate(),
            space_id: space.id,
            user_id: actor.user.id,
            digest,
            description,
            content,
            level,
            to_level: to,
            status: ApprovalStatus::Pending,
            decided_by: None,
            comment: None,
            created_at: now,
            expires_at: now + DECIDE_WITHIN,
        };
        let mut changes = self.audited(actor, "release.request", row.id, &row.description);
        let message = format!("`{}` asks for a release to a lower level", actor.user.shown_name());
        let deciders = match space.owner_id {
            Some(_) => self.store.active_admins().await?,
            None => self.admins_of(space.id).await?,
        };
        for admin in deciders.iter().filter(|admin| admin.id != actor.user.id) {
            changes.insert(&self.note_for(admin, NotificationKind::Release, &space.name, &message));
        }
        changes.insert(&row);
        self.store.commit(changes).await?;
        Err(needs_release())
    }

    /// The latest first. An admin sees all of the space's, and anyone else their own. In their own space, a server
    /// admin also sees those of other private spaces.
    pub async fn releases(&self, actor: &Actor, filter: ReleaseFilter, paging: Paging) -> Result<List<Release>> {
        let filter = lingshu_store::ReleaseFilter {
            space: actor.space,
            with_private_spaces: actor.user.powers_in(actor.space) == Role::Admin,
            user: (actor.role < TeamRole::Admin).then_some(actor.user.id),
            pending_at: (filter.pending == Some(true)).then(|| self.engine.now()),
        };
        let (page, mut releases) = (self.store.releases(filter, paging.page()?).await?, Vec::new());
        for row in page.items {
            let space = self.space_row(row.space_id).await?;
            releases.push(self.release_view(actor, &space, row).await?);
        }
        Ok(List::new(releases, page.next))
    }

    pub async fn release(&self, actor: &Actor, id: Id) -> Result<Release> {
        let (space, row) = self.release_row(actor, id).await?;
        self.release_view(actor, &space, row).await
    }

    pub async fn decide_release(&self, actor: &Actor, id: Id, answer: ReleaseAnswer) -> Result<Release> {
        let ((space, mut row), now) = (self.release_row(actor, id).await?, self.engine.now());
        self.require_decider(actor, &space).await?;
        check_remark("comment", answer.comment.as_deref())?;
        let (status, action, message) = match answer.decision {
            ReleaseDecision::Approve => {
                (ApprovalStatus::Approved, "release.approve", "your release was approved; try again within a day")
            }
            ReleaseDecision::Reject => (ApprovalStatus::Rejected, "release.reject", "your release was rejected"),
        };
        (row.status, row.decided_by, row.comment) = (status, Some(actor.user.id), answer.comment);
        row.expires_at = now + USE_WITHIN;
        let mut changes = lingshu_store::Changes::default();
        changes.insert(&self.audit_row(space.id, actor, action, Some(id), &row.description)).decide_release(&row, now);
        if row.user_id != actor.user.id {
            let asker = self.user_row(row.user_id).await?;
            changes.insert(&self.note_for(&asker, NotificationKind::Release, &space.name, message));
        }
        self.store.commit(changes).await.map_err(|error| match error {
            lingshu_store::Error::Conflict => Error::conflict("decided", "this release is decided, or has expired"),
            other => other.into(),
        })?;
        self.release_view(actor, &space, row).await
    }

    /// One that the actor asked for or oversees, in whichever space.
    async fn release_row(&self, actor: &Actor, id: Id) -> Result<(std::sync::Arc<SpaceRow>, ReleaseRow)> {
        let missing = || Error::not_found("release");
        let row = self.store.release_in_any_space(id).await?.ok_or_else(missing)?;
        let space = self.store.space(row.space_id).await?.ok_or_else(missing)?;
        let may_see = match self.enter(actor, space.id).await {
            Ok(inside) => inside.role == TeamRole::Admin || row.user_id == actor.user.id,
            Err(_) => space.owner_id.is_some() && actor.require_admin().is_ok(),
        };
        if may_see { Ok((space, row)) } else { Err(missing()) }
    }

    async fn require_decider(&self, actor: &Actor, space: &SpaceRow) -> Result<()> {
        if space.owner_id.is_none() {
            return self.enter(actor, space.id).await?.require(TeamRole::Admin);
        }
        actor.require_admin()?;
        crate::teams::require_cleared(&actor.user, space.level)
    }

    async fn release_view(&self, actor: &Actor, space: &SpaceRow, row: ReleaseRow) -> Result<Release> {
        let has_lapsed = row.status != ApprovalStatus::Rejected && row.expires_at <= self.engine.now();
        let status = if has_lapsed { ApprovalStatus::Expired } else { row.status };
        let is_cleared = Some(row.level) <= actor.user.clearance;
        Ok(Release {
            id: row.id,
            space: space.id,
            space_name: space.name.clone(),
            description: if is_cleared { row.description } else { String::new() },
            content: row.content.filter(|_| is_cleared),
            level: row.level,
            to: row.to_level,
            status,
            asked_by: self.person(row.user_id).await?,
            decided_by: match row.decided_by {
                Some(user) => Some(self.person(user).await?),
                None => None,
            },
            comment: row.comment.filter(|_| is_cleared),
            can_decide: status == ApprovalStatus::Pending && self.require_decider(actor, space).await.is_ok(),
            created_at: row.created_at,
            expires_at: row.expires_at,
        })
    }
}

fn needs_release() -> Error {
    let detail = "this would leave the space for a lower level, so an admin must approve it; they have been asked";
    Error::conflict("needs_release", detail)
}
