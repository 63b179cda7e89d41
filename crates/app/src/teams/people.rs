//! Finding users, naming them and telling them things.

use std::sync::Arc;

use lingshu_core::{Id, NotificationKind, Role, Sensitivity, TeamRole};
use lingshu_store::{AuditRow, Changes, NotificationRow, SpaceRow, UserRow};

use crate::{Actor, App, Error, List, Paging, PeopleFilter, Person, Result};

pub(crate) fn require_cleared(user: &UserRow, level: Option<Sensitivity>) -> Result<()> {
    if user.clearance < level {
        return Err(Error::conflict("not_cleared", format!("`{}` is not cleared for this level", user.username)));
    }
    Ok(())
}

/// Whether a membership of theirs would let them in.
pub(crate) fn can_work_in(user: &UserRow, team: &SpaceRow) -> bool {
    !user.disabled && user.role != Role::Auditor && team.level <= user.clearance
}

impl App {
    /// Those who could join a team.
    pub async fn people(&self, _: &Actor, filter: PeopleFilter, paging: Paging) -> Result<List<Person>> {
        let page = self.store.people(filter.q.as_deref().unwrap_or_default().trim(), paging.page()?).await?;
        Ok(List::new(page.items.iter().map(Person::from).collect(), page.next))
    }

    pub(crate) async fn space_row(&self, id: Id) -> Result<Arc<SpaceRow>> {
        self.store.space(id).await?.ok_or_else(|| Error::not_found("space"))
    }

    pub(crate) async fn user_row(&self, id: Id) -> Result<Arc<UserRow>> {
        self.store.user(id).await?.ok_or_else(|| Error::not_found("user"))
    }

    pub(crate) async fn person(&self, id: Id) -> Result<Person> {
        Ok(Person::from(&*self.user_row(id).await?))
    }

    /// Every user who cannot join looks alike.
    pub(super) async fn user_to_join(&self, username: &str) -> Result<UserRow> {
        let user = self.store.user_named(&crate::accounts::normal_name(username)?).await?;
        user.filter(|user| !user.disabled && user.role != Role::Auditor).ok_or_else(|| {
            let remedy = "Check the username. Disabled users and auditors cannot join.";
            Error::bad_field("username", "unknown_user", "that user cannot join a team", remedy)
        })
    }

    /// The start of a change in any space, by someone or else by the server itself.
    pub(super) fn entry_by(&self, by: Option<&Actor>, space: Id, action: &str, target: Id, detail: &str) -> Changes {
        let mut changes = Changes::default();
        changes.insert(&match by {
            Some(actor) => self.audit_row(space, actor, action, Some(target), detail),
            None => AuditRow::new(space, action, Some(target), detail, self.engine.now()),
        });
        changes
    }

    /// The team's own admins who can enter it.
    pub(crate) async fn admins_of(&self, team: Id) -> Result<Vec<UserRow>> {
        let (team, admins) = (self.space_row(team).await?, self.store.members(&[team], Some(TeamRole::Admin)).await?);
        Ok(admins.into_iter().map(|(_, user)| user).filter(|user| can_work_in(user, &team)).collect())
    }

    /// It goes to their private space, which may have no level, so it must quote nothing from a team.
    pub(crate) fn note_for(
        &self,
        user: &UserRow,
        kind: NotificationKind,
        team: &str,
        message: &str,
    ) -> NotificationRow {
        let note = NotificationRow::new(user.space_id, kind, team.to_owned(), message.to_owned(), self.engine.now());
        NotificationRow { user_id: Some(user.id), ..note }
    }
}
