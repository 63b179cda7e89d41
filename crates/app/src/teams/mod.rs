//! Teams: spaces that several people share.

mod archive;
mod board;
mod critical;
mod deleting;
mod departures;
mod figures;
mod handover;
mod idle;
mod invitations;
mod members;
mod people;
mod presence;
mod views;

use std::collections::HashMap;
use std::sync::Arc;

pub use board::Topic;
pub(crate) use critical::Part;
pub(crate) use idle::uses_noted_since;
use lingshu_core::{Id, Sensitivity, TeamRole};
use lingshu_store::{MemberRow, SpaceRow, UserRow};
pub(crate) use people::{can_work_in, require_cleared};
use tokio::sync::{Mutex, MutexGuard};
pub use views::*;

use crate::error::check_name;
use crate::inbox::check_remark;
use crate::{Actor, App, Error, List, Paging, ReleaseSubject, Result};

/// Counting the team at the top.
const DEEPEST: usize = 5;
/// That one person may be in and still make another.
const MOST_TEAMS: usize = 200;

#[derive(Default)]
pub(crate) struct State {
    /// One change to who may enter what at a time, so that two admins cannot remove each other.
    changing: Mutex<()>,
    pub presence: presence::Presence,
    measured: figures::Measurements,
}

impl State {
    pub async fn alone(&self) -> MutexGuard<'_, ()> {
        self.changing.lock().await
    }
}

pub(crate) fn level_name(level: Option<Sensitivity>) -> &'static str {
    level.map_or("none", Into::into)
}

fn tidy_description(description: Option<String>) -> Result<Option<String>> {
    check_remark("description", description.as_deref())?;
    Ok(description.filter(|text| !text.trim().is_empty()))
}

impl App {
    /// The actor inside the team, where they must have at least this role.
    pub(crate) async fn enter_team(&self, actor: &Actor, id: Id, role: TeamRole) -> Result<(Actor, Arc<SpaceRow>)> {
        let team = self.store.space(id).await?.filter(|space| space.owner_id.is_none());
        let inside = self.enter(actor, id).await?;
        let team = team.ok_or_else(|| Error::not_found("space"))?;
        inside.require(role)?;
        Ok((inside, team))
    }

    /// The teams that they are in, each with true, and then those below the ones that they administer.
    pub(crate) async fn teams_around(&self, user: &UserRow) -> Result<Vec<(SpaceRow, bool)>> {
        let memberships = self.store.memberships(user.id).await?;
        let administered = memberships.iter().filter(|(member, _)| member.role == TeamRole::Admin);
        let mut parents = Vec::from_iter(administered.map(|(_, team)| team.id));
        let mut teams = Vec::from_iter(memberships.into_iter().map(|(_, team)| (team, true)));
        while !parents.is_empty() {
            let mut below = self.store.sub_teams(&parents).await?;
            parents = below.iter().map(|team| team.id).collect();
            below.retain(|team| teams.iter().all(|(known, _)| known.id != team.id));
            teams.extend(below.into_iter().map(|team| (team, false)));
        }
        Ok(teams)
    }

    /// Their private space first, and then their teams, the oldest first.
    pub async fn spaces(&self, actor: &Actor) -> Result<List<Space>> {
        let mut rows = self.teams_around(&actor.user).await?;
        rows.sort_by_key(|(team, _)| team.id);
        rows.insert(0, (SpaceRow::clone(&*self.space_row(actor.user.space_id).await?), true));
        let mut spaces = Vec::new();
        for (SpaceRow { id, name, owner_id, level, parent_id: parent, .. }, is_member) in rows {
            let Some(role) = self.role_of(actor, id).await? else { continue };
            let kind = if owner_id.is_some() { SpaceKind::Private } else { SpaceKind::Team };
            spaces.push(Space { id, name, kind, role, level, parent, overseen: !is_member });
        }
        Ok(List::new(spaces, None))
    }

    async fn role_of(&self, actor: &Actor, space: Id) -> Result<Option<TeamRole>> {
        match self.enter(actor, space).await {
            Ok(inside) => Ok(Some(inside.role)),
            Err(error) if error.kind == crate::Kind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub async fn teams(&self, actor: &Actor, filter: TeamFilter, paging: Paging) -> Result<List<TeamBrief>> {
        let own = self.spaces(actor).await?.items.into_iter().filter(|space| space.kind == SpaceKind::Team);
        let brief = |Space { id, name, level, parent, role, .. }| TeamBrief {
            id,
            name,
            level,
            parent,
            role: Some(role),
            admins: Vec::new(),
        };
        let mut list = match filter.all {
            Some(true) => {
                actor.require_admin()?;
                let roles = HashMap::<_, _>::from_iter(own.map(|space| (space.id, space.role)));
                let brief = |SpaceRow { id, name, level, parent_id: parent, .. }| TeamBrief {
                    id,
                    name,
                    level,
                    parent,
                    role: roles.get(&id).copied(),
                    admins: Vec::new(),
                };
                self.store.teams(paging.page()?).await?.map(brief).into()
            }
            _ => paging.cut(own.map(brief).collect())?,
        };
        let ids = Vec::from_iter(list.items.iter().map(|team: &TeamBrief| team.id));
        for (member, user) in self.store.members(&ids, Some(TeamRole::Admin)).await? {
            let team = list.items.iter_mut().find(|team| team.id == member.space_id && !user.disabled);
            team.into_iter().for_each(|team| team.admins.push(Person::from(&user)));
        }
        Ok(list)
    }

    /// Its maker is its first admin.
    pub async fn create_team(&self, actor: &Actor, new: NewTeam) -> Result<Team> {
        check_name("name", &new.name)?;
        let description = tidy_description(new.description)?;
        let alone = self.teams.alone().await;
        if self.store.memberships(actor.user.id).await?.len() >= MOST_TEAMS {
            return Err(Error::conflict("too_many", format!("you are in {MOST_TEAMS} teams, and cannot make another")));
        }
        let parent = match new.parent {
            Some(parent) => Some(self.parent_with_room(actor, parent).await?),
            None => None,
        };
        let level = new.level.unwrap_or(parent.and_then(|parent| parent.level));
        require_cleared(&*self.user_row(actor.user.id).await?, level)?;
        let (id, name, now) = (Id::generate(), new.name.trim().to_owned(), self.engine.now());
        let mut changes = self.entry_by(Some(actor), id, "team.create", id, &name);
        if let Some(parent) = new.parent {
            changes.insert(&self.audit_row(parent, actor, "team.create", Some(id), &name));
        }
        changes.insert(&SpaceRow {
            id,
            name,
            description,
            owner_id: None,
            parent_id: new.parent,
            level,
            created_at: now,
        });
        changes.insert(&MemberRow {
            space_id: id,
            user_id: actor.user.id,
            role: TeamRole::Admin,
            via: None,
            joined_at: now,
        });
        self.store.commit(changes).await?;
        drop(alone);
        self.team(actor, id).await
    }

    async fn parent_with_room(&self, actor: &Actor, id: Id) -> Result<Arc<SpaceRow>> {
        let (_, parent) = self.enter_team(actor, id, TeamRole::Admin).await?;
        let mut above = parent.parent_id;
        for _ in 2..DEEPEST {
            let Some(team) = above else { break };
            above = self.space_row(team).await?.parent_id;
        }
        match above {
            Some(_) => Err(Error::conflict("too_deep", format!("teams nest at most {DEEPEST} deep"))),
            None => Ok(parent),
        }
    }

    pub async fn change_team(&self, actor: &Actor, id: Id, change: TeamChange) -> Result<Team> {
        let alone = self.teams.alone().await;
        let (inside, old) = self.enter_team(actor, id, TeamRole::Admin).await?;
        let mut team = SpaceRow::clone(&old);
        if let Some(name) = change.name {
            check_name("name", &name)?;
            name.trim().clone_into(&mut team.name);
        }
        if change.description.is_some() {
            team.description = tidy_description(change.description)?;
        }
        team.level = change.level.unwrap_or(team.level);
        let (from, to) = (level_name(old.level), level_name(team.level));
        if team.level > old.level {
            require_cleared(&actor.user, team.level)?;
            let members = self.store.members(&[id], None).await?;
            members.iter().try_for_each(|(_, user)| require_cleared(user, team.level))?;
        } else {
            let description = "Lower the level of the whole team".to_owned();
            let subject = ReleaseSubject { key: "level".to_owned(), description, content: None };
            self.require_release(&inside, subject, team.level).await?;
        }
        let mut changes = self.audited(&inside, "team.update", id, &team.name);
        if from != to {
            changes.insert(&self.audit_row(id, actor, "team.level", Some(id), &format!("{from} → {to}")));
        }
        changes.update(&team);
        self.store.commit(changes).await?;
        if team.level > old.level {
            // Admins from above who are not cleared for it have just lost their way in.
            for user in self.store.tasks_by_user(id).await?.into_keys() {
                self.end_work(Some(actor), user, [id]).await?;
            }
        }
        drop(alone);
        self.team(actor, id).await
    }
}
