//! What outside groups mean here. A server admin says who may log in and in which role, but only a team's own admin
//! says which groups it takes in, and that holds for the source as it was set up then.

use std::collections::BTreeMap;

use lingshu_core::{Field, Id, Problem, Role, TeamRole};
use lingshu_identity::Groups;
use lingshu_store::{IdentityRow, TeamGroupRow};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{SignInSource, Via};
use crate::error::refuse_any;
use crate::{Actor, App, Result};

const MOST_GROUPS: usize = 200;
const MOST_CHARACTERS: usize = 500;

#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RoleGroups {
    /// If any are named, only their people may log in, and those of the groups below.
    pub allowed: Vec<String>,
    /// If these or `auditors` are named, groups decide everyone's role. Otherwise admins do.
    pub admins: Vec<String>,
    pub auditors: Vec<String>,
}

fn problems_of<'a>(field: Field, names: impl Iterator<Item = &'a String>) -> Vec<Problem> {
    let is_unfit = |(index, name): &(usize, &String)| {
        *index == MOST_GROUPS || name.trim().is_empty() || name.chars().count() > MOST_CHARACTERS
    };
    let message = format!("name at most {MOST_GROUPS} groups, each in 1 to {MOST_CHARACTERS} characters");
    let unfit = names.enumerate().find(is_unfit);
    Vec::from_iter(unfit.map(|(index, _)| field.index(index).problem("bad_group", message, "")))
}

fn is_among(groups: &Groups, names: &[String]) -> bool {
    names.iter().any(|name| groups.has(name))
}

impl RoleGroups {
    pub(super) fn problems(&self) -> Vec<Problem> {
        let lists = [("allowed", &self.allowed), ("admins", &self.admins), ("auditors", &self.auditors)];
        lists.into_iter().flat_map(|(key, names)| problems_of(Field::new("groups").key(key), names.iter())).collect()
    }

    pub(super) fn admits(&self, groups: &Groups) -> bool {
        self.allowed.is_empty()
            || [&self.allowed, &self.admins, &self.auditors].iter().any(|names| is_among(groups, names))
    }

    /// Nobody audits themselves, so whoever is in both kinds of group is an auditor.
    pub(super) fn role_of(&self, groups: &Groups) -> Option<Role> {
        match () {
            _ if self.admins.is_empty() && self.auditors.is_empty() => None,
            _ if is_among(groups, &self.auditors) => Some(Role::Auditor),
            _ if is_among(groups, &self.admins) => Some(Role::Admin),
            _ => Some(Role::Member),
        }
    }
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TeamGroup {
    pub via: Via,
    pub name: String,
    pub role: TeamRole,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TeamGroups {
    pub groups: Vec<TeamGroup>,
    /// Only in answers: the sources that this server has.
    #[serde(default)]
    pub sources: Vec<Via>,
    /// Only in answers: a source has been set up differently since, so nobody joins or rises through its groups
    /// until they are saved again.
    #[serde(default)]
    pub needs_agreement: bool,
}

impl App {
    fn fingerprint_of(&self, via: Via) -> Option<String> {
        let settings = self.sign_in.settings();
        match via {
            Via::Local => None,
            Via::Ldap => settings.ldap.as_ref().map(SignInSource::fingerprint),
            Via::Oidc => settings.oidc.as_ref().map(SignInSource::fingerprint),
        }
    }

    pub async fn team_groups(&self, actor: &Actor, team: Id) -> Result<TeamGroups> {
        self.enter_team(actor, team, TeamRole::Admin).await?;
        let sources =
            Vec::from_iter([Via::Ldap, Via::Oidc].into_iter().filter(|via| self.fingerprint_of(*via).is_some()));
        let mut answer = TeamGroups { groups: Vec::new(), sources, needs_agreement: false };
        for TeamGroupRow { via, name, role, agreed, .. } in self.store.team_groups(team).await? {
            let via = via.parse().unwrap_or(Via::Local);
            answer.needs_agreement |= self.fingerprint_of(via).is_some_and(|current| current != agreed);
            answer.groups.push(TeamGroup { via, name, role });
        }
        Ok(answer)
    }

    /// Those who have logged in before join and leave at once.
    pub async fn set_team_groups(
        &self,
        actor: &Actor,
        team: Id,
        TeamGroups { groups, .. }: TeamGroups,
    ) -> Result<TeamGroups> {
        let ((admin, _), field) = (self.enter_team(actor, team, TeamRole::Admin).await?, Field::new("groups"));
        let mut problems = problems_of(field.clone(), groups.iter().map(|group| &group.name));
        let mut rows = Vec::new();
        for (index, TeamGroup { via, name, role }) in groups.into_iter().enumerate().take(MOST_GROUPS) {
            let Some(agreed) = self.fingerprint_of(via) else {
                problems.push(field.index(index).problem(
                    "no_source",
                    "this server has no such directory or provider",
                    "",
                ));
                continue;
            };
            let (via, name) = (via.to_string(), name.trim().to_owned());
            rows.push(TeamGroupRow { id: Id::generate(), space_id: team, via, name, role, agreed });
        }
        refuse_any(problems)?;

        let _alone = self.sign_in.matching.lock().await;
        let detail = Vec::from_iter(rows.iter().map(|row| format!("{}: {}", row.name, row.role))).join("; ");
        let mut changes = self.audited(&admin, "team.groups", team, &detail);
        changes.forget_team_groups(team);
        rows.iter().for_each(|row| _ = changes.insert(row));
        let touched = [self.store.team_groups(team).await?, rows].concat();
        self.store.commit(changes).await?;
        let answer = self.team_groups(actor, team).await;
        for via in [Via::Ldap, Via::Oidc] {
            let taken_in = self.store.groups_taken_in(via.into()).await?;
            for known in self.store.identities(via.into()).await? {
                let groups: Groups = serde_json::from_str(&known.groups)?;
                if touched.iter().any(|row| row.via == known.via && groups.has(&row.name)) {
                    self.follow_groups(&known, &taken_in).await?;
                }
            }
        }
        answer
    }

    /// Word from a source that is set up otherwise than the team agreed to can keep a member, but no more.
    pub(super) async fn follow_groups(&self, known: &IdentityRow, taken_in: &[TeamGroupRow]) -> Result<()> {
        let (groups, mut wanted) = (serde_json::from_str::<Groups>(&known.groups)?, BTreeMap::new());
        for row in taken_in.iter().filter(|row| groups.has(&row.name)) {
            let mut role = Some(row.role);
            if row.agreed != known.settings {
                role = role.min(self.store.membership(row.space_id, known.user_id).await?.map(|member| member.role));
            }
            if let Some(role) = role {
                let highest = wanted.entry(row.space_id).or_insert(role);
                *highest = role.max(*highest);
            }
        }
        self.sync_memberships(known.user_id, &known.via, &Vec::from_iter(wanted)).await
    }
}
