//! Who reads which entries: members their space's, a server admin the server's, and an auditor all.

use lingshu_core::{Id, Role, Sensitivity, TeamRole, Time};
use lingshu_store::{FormerSpaceRow, SYSTEM_SPACE};
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use super::views::Sight;
use super::{AuditEntry, AuditOutcome, AuditedSpace};
use crate::{Actor, App, Error, Kind, List, Paging, Result};

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AuditFilter {
    /// Logins and changes to users and settings, instead of this space's. For admins and auditors.
    pub server: Option<bool>,
    /// For auditors, who enter no space: the one whose entries are wanted.
    pub of: Option<Id>,
    /// A username.
    pub user: Option<String>,
    /// Actions such as `task.create`, or groups of them such as `task`, separated by commas.
    pub action: Option<String>,
    #[param(inline)]
    pub outcome: Option<AuditOutcome>,
    pub since: Option<Time>,
    /// Before this.
    pub until: Option<Time>,
    /// A part of the detail; or else an address, or the id of a target or a run.
    pub q: Option<String>,
}

/// For what bears on the whole log.
pub(super) fn require_overseer(actor: &Actor) -> Result<()> {
    if actor.user.role == Role::Auditor { Ok(()) } else { actor.require_admin() }
}

fn require_auditor(actor: &Actor) -> Result<()> {
    match actor.user.role {
        Role::Auditor => Ok(()),
        _ => Err(Error::new(Kind::Forbidden, "forbidden", "only an auditor can do this")),
    }
}

/// PostgreSQL refuses NUL, which no entry holds.
fn given(text: &Option<String>) -> Option<String> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(|text| text.replace('\0', "\u{fffd}"))
}

impl App {
    pub async fn audit(&self, actor: &Actor, filter: AuditFilter, paging: Paging) -> Result<List<AuditEntry>> {
        let (filter, sight) = self.audit_query(actor, &filter, actor.user.clearance).await?;
        Ok(self.store.audit(&filter, false, paging.page()?).await?.map(|row| sight.show(row)).into())
    }

    pub async fn audited_spaces(&self, actor: &Actor) -> Result<List<AuditedSpace>> {
        require_auditor(actor)?;
        let mut spaces = self.store.audited_spaces().await?;
        spaces.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(List::new(spaces.into_iter().map(AuditedSpace::from).collect(), None))
    }

    /// `clearance` counts only for an auditor: anyone else is cleared for the space that they are in.
    pub(super) async fn audit_query(
        &self,
        actor: &Actor,
        filter: &AuditFilter,
        clearance: Option<Sensitivity>,
    ) -> Result<(lingshu_store::AuditFilter, Sight)> {
        let space = match filter {
            AuditFilter { server: Some(true), .. } => require_overseer(actor).map(|()| Some(SYSTEM_SPACE))?,
            AuditFilter { of: Some(space), .. } => require_auditor(actor).map(|()| Some(*space))?,
            _ => Some(actor.space).filter(|_| actor.user.role != Role::Auditor),
        };
        self.store.flush().await?;
        let sight = match actor.user.role {
            Role::Auditor => Sight::new(&self.store, clearance).await?,
            _ => {
                let (id, name) = (actor.space, self.space_row(actor.space).await?.name.clone());
                let member = (actor.role < TeamRole::Admin && space == Some(id)).then_some(actor.user.id);
                Sight { spaces: [(id, FormerSpaceRow { id, name, level: None })].into(), clearance: None, member }
            }
        };
        let (reader, username, withheld) = (sight.member, given(&filter.user), sight.withheld());
        let username = username.map(|name| name.to_lowercase());
        let mut wanted = lingshu_store::AuditFilter { space, reader, username, withheld, ..Default::default() };
        wanted.text = given(&filter.q);
        if filter.since.or(filter.until).is_some() {
            let (since, until) = (filter.since.unwrap_or(Time(i64::MIN)), filter.until.unwrap_or(Time(i64::MAX)));
            wanted.period = Some(self.store.audit_period(since, until).await?);
        }
        self.choose_actions(given(&filter.action), filter.outcome, &mut wanted).await?;
        Ok((wanted, sight))
    }

    /// By their whole names, for which there is an index.
    async fn choose_actions(
        &self,
        groups: Option<String>,
        outcome: Option<AuditOutcome>,
        wanted: &mut lingshu_store::AuditFilter,
    ) -> Result<()> {
        if groups.is_none() && outcome.is_none() {
            return Ok(());
        }
        let is_in = |action: &str, group: &str| {
            action.strip_prefix(group.trim()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let (chosen, others) = self.store.audit_actions().await?.into_iter().partition(|action: &String| {
            groups.as_ref().is_none_or(|groups| groups.split(',').any(|group| is_in(action, group)))
                && outcome.is_none_or(|outcome| outcome == AuditOutcome::of(action))
        });
        match (groups, outcome) {
            // That is nearly all of them, so no index would help.
            (None, Some(AuditOutcome::Done)) => wanted.other_than = others,
            _ => wanted.actions = Some(chosen),
        }
        Ok(())
    }
}
