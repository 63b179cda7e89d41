//! Who is in a team. Every change here keeps an admin in it.

use lingshu_core::{Id, NotificationKind, TeamRole};
use lingshu_store::{Changes, MemberRow, SpaceRow, Topic, UserRow};

use super::{can_work_in, require_cleared};
use crate::{Actor, App, Error, List, MemberChange, NewMember, Result, Succession, TeamMember};

pub(super) const MOST_MEMBERS: usize = 2000;

pub(super) fn last_admin(user: &UserRow, team: &SpaceRow) -> Error {
    let detail = format!("`{}` is the last admin of the team `{}`; make another first", user.username, team.name);
    Error::conflict("last_admin", detail)
}

impl App {
    /// In the order in which they joined.
    pub async fn team_members(&self, actor: &Actor, id: Id) -> Result<List<TeamMember>> {
        self.enter_team(actor, id, TeamRole::Viewer).await?;
        let (members, tasks) = (self.store.members(&[id], None).await?, self.store.tasks_by_user(id).await?);
        let view = |(member, user): (MemberRow, UserRow)| self.member_view(member, &user, tasks.get(&user.id).copied());
        Ok(List::new(members.into_iter().map(view).collect(), None))
    }

    fn member_view(&self, member: MemberRow, user: &UserRow, tasks: Option<i64>) -> TeamMember {
        TeamMember {
            id: user.id,
            username: user.username.clone(),
            name: user.shown_name().to_owned(),
            job_title: user.job_title.clone(),
            role: member.role,
            online: !user.disabled && self.teams.presence.is_online(user.id, self.engine.now()),
            disabled: user.disabled,
            via: member.via,
            tasks: tasks.unwrap_or_default(),
            joined_at: member.joined_at,
        }
    }

    async fn one_member_view(&self, member: MemberRow, user: &UserRow) -> Result<TeamMember> {
        let tasks = self.store.tasks_by_user(member.space_id).await?.remove(&user.id);
        Ok(self.member_view(member, user, tasks))
    }

    pub async fn add_member(&self, actor: &Actor, id: Id, new: NewMember) -> Result<TeamMember> {
        let _alone = self.teams.alone().await;
        let (inside, team) = self.enter_team(actor, id, TeamRole::Admin).await?;
        let user = self.user_to_join(&new.username).await?;
        let mut changes = self.audited(&inside, "member.add", user.id, &format!("{}, {}", user.username, new.role));
        let member = self.admit(&team, &user, new.role, None, &mut changes).await?;
        let message = format!("`{}` added you to this team", actor.user.shown_name());
        changes.insert(&self.note_for(&user, NotificationKind::Team, &team.name, &message));
        self.store.commit(changes).await?;
        self.one_member_view(member, &user).await
    }

    pub(super) async fn check_newcomer(&self, team: &SpaceRow, user: &UserRow) -> Result<()> {
        require_cleared(user, team.level)?;
        if self.store.membership(team.id, user.id).await?.is_some() {
            return Err(Error::conflict("already_member", format!("`{}` is already in this team", user.username)));
        }
        if self.store.count_members(team.id).await? >= MOST_MEMBERS as u64 {
            return Err(Error::conflict("too_many", format!("a team has at most {MOST_MEMBERS} members")));
        }
        Ok(())
    }

    /// Every way of joining ends here.
    pub(super) async fn admit(
        &self,
        team: &SpaceRow,
        user: &UserRow,
        role: TeamRole,
        via: Option<&str>,
        changes: &mut Changes,
    ) -> Result<MemberRow> {
        self.check_newcomer(team, user).await?;
        let (via, joined_at) = (via.map(str::to_owned), self.engine.now());
        let member = MemberRow { space_id: team.id, user_id: user.id, role, via, joined_at };
        changes.delete_invitation(team.id, user.id).insert(&member);
        Ok(member)
    }

    pub async fn change_member(&self, actor: &Actor, id: Id, user: Id, change: MemberChange) -> Result<TeamMember> {
        let _alone = self.teams.alone().await;
        let (_, team) = self.enter_team(actor, id, TeamRole::Admin).await?;
        let (member, user) = (self.member_row(id, user).await?, self.user_row(user).await?);
        self.set_role(Some(actor), &team, &user, &member, Some(change.role)).await?;
        self.one_member_view(MemberRow { role: change.role, ..member }, &user).await
    }

    /// Anyone may remove themselves.
    pub async fn remove_member(&self, actor: &Actor, id: Id, user: Id, succession: Succession) -> Result<()> {
        let _alone = self.teams.alone().await;
        let needed = if user == actor.user.id { TeamRole::Viewer } else { TeamRole::Admin };
        let (inside, team) = self.enter_team(actor, id, needed).await?;
        let (member, user) = (self.member_row(id, user).await?, self.user_row(user).await?);
        if let Some(successor) = succession.successor {
            self.keep_an_admin(&team, &user).await?;
            // First, so that no slot falls between the two.
            self.pass_tasks_within(&inside, user.id, successor).await?;
        }
        self.set_role(Some(actor), &team, &user, &member, None).await
    }

    async fn member_row(&self, team: Id, user: Id) -> Result<MemberRow> {
        self.store.membership(team, user).await?.as_deref().cloned().ok_or_else(|| Error::not_found("member"))
    }

    pub(crate) async fn is_last_admin(&self, team: Id, user: Id) -> Result<bool> {
        Ok(matches!(&self.admins_of(team).await?[..], [only] if only.id == user))
    }

    async fn keep_an_admin(&self, team: &SpaceRow, leaving: &UserRow) -> Result<()> {
        if self.is_last_admin(team.id, leaving.id).await? { Err(last_admin(leaving, team)) } else { Ok(()) }
    }

    /// No role removes them.
    pub(super) async fn set_role(
        &self,
        by: Option<&Actor>,
        team: &SpaceRow,
        user: &UserRow,
        member: &MemberRow,
        role: Option<TeamRole>,
    ) -> Result<()> {
        if role == Some(member.role) {
            return Ok(());
        }
        self.keep_an_admin(team, user).await?;
        let had = self.teams_around(user).await?;
        let (action, detail) = match role {
            Some(role) => ("member.update", format!("{}, {} → {role}", user.username, member.role)),
            None => ("member.remove", user.username.clone()),
        };
        let mut changes = self.entry_by(by, team.id, action, user.id, &detail);
        match role {
            Some(role) => changes.update(&MemberRow { role, ..member.clone() }),
            None => changes.delete(member),
        };
        if role.is_none() && by.is_none_or(|actor| actor.user.id != user.id) {
            changes.insert(&self.note_for(user, NotificationKind::Team, &team.name, "you are no longer in this team"));
        }
        self.store.commit(changes).await?;
        self.store.announce(team.id, Topic::Members);
        self.end_work(by, user.id, Vec::from_iter(had.iter().map(|(team, _)| team.id))).await
    }

    /// Makes the user's memberships that came by `via` equal to `wanted`, and touches no others. It leaves out a team
    /// that is gone, full or above their clearance, and a last admin stays one: none of that should bar a login.
    pub async fn sync_memberships(&self, user: Id, via: &str, wanted: &[(Id, TeamRole)]) -> Result<()> {
        let _alone = self.teams.alone().await;
        let (user, current) = (self.user_row(user).await?, self.store.memberships(user).await?);
        let best = |team: Id| wanted.iter().filter(|(id, _)| *id == team).map(|(_, role)| *role).max();
        for (member, team) in current.iter().filter(|(member, _)| member.via.as_deref() == Some(via)) {
            match self.set_role(None, team, &user, member, best(team.id)).await {
                Err(error) if error.code == "last_admin" => tracing::warn!("{via}: {error}"),
                outcome => outcome?,
            }
        }
        for &(id, role) in wanted.iter().filter(|(id, role)| best(*id) == Some(*role)) {
            let team = self.store.space(id).await?.filter(|team| team.owner_id.is_none() && can_work_in(&user, team));
            let Some(team) = team else { continue };
            let mut changes =
                self.entry_by(None, id, "member.add", user.id, &format!("{}, {role}, {via}", user.username));
            match self.admit(&team, &user, role, Some(via), &mut changes).await {
                Ok(_) => self.store.commit(changes).await?,
                Err(error) if error.kind == crate::Kind::Conflict => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
