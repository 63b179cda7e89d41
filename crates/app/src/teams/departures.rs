//! What follows when someone loses their way into a team. The engine checks their rights at each step anyway; this
//! ends their work at once, and says why.

use lingshu_core::{Id, NotificationKind, TeamRole};
use lingshu_engine::Signal;
use lingshu_store::{Changes, MemberRow, SpaceRow, TaskRow, Topic, UserRow};

use super::can_work_in;
use super::members::last_admin;
use crate::{Actor, App, Error, Result};

const CANCELLED_AT_ONCE: usize = 500;

impl App {
    /// In each of these teams where the user is no longer an editor.
    pub(crate) async fn end_work(
        &self,
        by: Option<&Actor>,
        user: Id,
        teams: impl IntoIterator<Item = Id, IntoIter: Send> + Send,
    ) -> Result<()> {
        let user = self.user_row(user).await?;
        for team in teams {
            if self.store.role_in(team, &user).await? < Some(TeamRole::Editor) {
                self.orphan_tasks(by, &user, &*self.space_row(team).await?).await?;
                let reason = format!("`{}` may no longer run anything in this team", user.username);
                self.cancel_runs(team, Some(user.id), reason).await?;
            }
        }
        Ok(())
    }

    async fn orphan_tasks(&self, by: Option<&Actor>, user: &UserRow, team: &SpaceRow) -> Result<()> {
        let orphan = |row: &mut TaskRow| {
            if row.started {
                (row.started, row.orphaned) = (false, true);
            }
        };
        if self.change_tasks_of(by, team.id, user.id, ["task.orphan", &user.username], orphan).await? == 0 {
            return Ok(());
        }
        let message = format!("tasks that ran as `{}` have stopped; start them, or hand them over", user.username);
        let mut changes = Changes::default();
        for admin in self.admins_of(team.id).await? {
            changes.insert(&self.note_for(&admin, NotificationKind::Team, &team.name, &message));
        }
        Ok(self.store.commit(changes).await?)
    }

    pub(super) async fn cancel_runs(&self, space: Id, user: Option<Id>, reason: String) -> Result<()> {
        let cancel = Signal::Cancel { reason };
        for runs in self.store.live_run_ids(space, user).await?.chunks(CANCELLED_AT_ONCE) {
            let signals =
                Vec::from_iter(runs.iter().map(|run| self.engine.signal(space, *run, &cancel, Changes::default())));
            futures_util::future::try_join_all(signals).await?;
        }
        Ok(())
    }

    /// Commits `changes`, which turn the account `old` into `new`. Where that would leave a team without an admin,
    /// the successor becomes one; and they take the tasks in every team that the user loses and they can work in.
    pub(crate) async fn commit_account(
        &self,
        actor: &Actor,
        [old, new]: [&UserRow; 2],
        successor: Option<Id>,
        mut changes: Changes,
    ) -> Result<()> {
        let successor = match successor {
            Some(id) => Some(self.successor(old.id, id).await?),
            None => None,
        };
        let mut lost = self.teams_around(old).await?;
        lost.retain(|(team, _)| !can_work_in(new, team));
        for (team, _) in lost.iter().filter(|(_, is_member)| *is_member) {
            if self.is_last_admin(team.id, old.id).await? {
                let heir = successor.as_deref().ok_or_else(|| needs_successor(old, team))?;
                self.appoint(actor, team, heir, &mut changes).await?;
            }
            // Only the cleared may stay. Someone who is merely disabled keeps their place.
            if new.clearance < team.level
                && let Some(member) = self.store.membership(team.id, old.id).await?
            {
                changes.insert(&self.audit_row(team.id, actor, "member.remove", Some(old.id), &old.username));
                changes.delete(&*member);
            }
        }
        let had = Vec::from_iter(self.teams_around(old).await?.into_iter().map(|(team, _)| team.id));
        self.store.commit(changes).await?;
        for (team, _) in &lost {
            self.store.announce(team.id, Topic::Members);
            if let Some(heir) = &successor
                && self.store.role_in(team.id, heir).await? >= Some(TeamRole::Editor)
            {
                self.pass_tasks(actor, team.id, old, heir).await?;
            }
        }
        self.end_work(Some(actor), old.id, had).await
    }

    async fn appoint(&self, actor: &Actor, team: &SpaceRow, heir: &UserRow, changes: &mut Changes) -> Result<()> {
        match self.store.membership(team.id, heir.id).await? {
            Some(member) => {
                _ = changes.update(&MemberRow { role: TeamRole::Admin, via: None, ..MemberRow::clone(&member) })
            }
            None => _ = self.admit(team, heir, TeamRole::Admin, None, changes).await?,
        }
        changes.insert(&self.audit_row(team.id, actor, "member.appoint", Some(heir.id), &heir.username));
        let message = format!("`{}` made you an admin of this team", actor.user.shown_name());
        changes.insert(&self.note_for(heir, NotificationKind::Team, &team.name, &message));
        Ok(())
    }
}

fn needs_successor(user: &UserRow, team: &SpaceRow) -> Error {
    let detail = format!("`{}` is the last admin of the team `{}`; name a successor", user.username, team.name);
    Error { detail, ..last_admin(user, team) }
}
