//! Giving one person's tasks to another, whose rights their triggers then have.

use std::sync::Arc;

use lingshu_core::{Id, NotificationKind, Role, TeamRole};
use lingshu_store::{MemberRow, SpaceRow, TaskRow, UserRow};

use super::require_cleared;
use crate::tasks::switch_on;
use crate::{Actor, App, Error, HandedOver, Kind, Result, TeamHandover, UserHandover};

/// They share the writer's commits.
const CHANGED_AT_ONCE: usize = 100;

fn unfit(message: &str) -> Error {
    Error::bad_field("to", "bad_successor", message, "Choose someone else.")
}

impl App {
    pub async fn hand_over_in_team(&self, actor: &Actor, id: Id, handover: TeamHandover) -> Result<HandedOver> {
        let _alone = self.teams.alone().await;
        let (inside, _) = self.enter_team(actor, id, TeamRole::Admin).await?;
        Ok(HandedOver {
            tasks: self.pass_tasks_within(&inside, handover.from, handover.to).await?,
            ..Default::default()
        })
    }

    /// In every team, and their private space too.
    pub async fn hand_over_user(&self, actor: &Actor, id: Id, UserHandover { to }: UserHandover) -> Result<HandedOver> {
        actor.require_admin()?;
        let _alone = self.teams.alone().await;
        let (user, heir) = (self.user_row(id).await?, self.successor(id, to).await?);
        if !user.disabled {
            return Err(Error::conflict(
                "not_disabled",
                "only a disabled user's work is handed over; disable them first",
            ));
        }
        let mut handed = HandedOver::default();
        if self.holds_anything(user.space_id).await? {
            self.make_team_of_private_space(actor, &user, &heir).await?;
            handed.team = Some(user.space_id);
        }
        for space in self.store.spaces_with_tasks_of(id).await? {
            if self.store.role_in(space, &heir).await? >= Some(TeamRole::Editor) {
                handed.tasks += self.pass_tasks(actor, space, &user, &heir).await?;
            } else {
                handed.left_in.push(self.space_row(space).await?.name.clone());
            }
        }
        Ok(handed)
    }

    /// Nothing in it moves, so its history and its secrets stay whole.
    async fn make_team_of_private_space(&self, actor: &Actor, user: &UserRow, heir: &UserRow) -> Result<()> {
        let (space, now) = (self.space_row(user.space_id).await?, self.engine.now());
        require_cleared(heir, space.level)?;
        let team = SpaceRow { owner_id: None, name: user.shown_name().to_owned(), ..SpaceRow::clone(&space) };
        let empty = SpaceRow { id: Id::generate(), created_at: now, ..SpaceRow::clone(&space) };
        let detail = format!("{} → {}", user.username, heir.username);
        let mut changes = self.audited_for_server(actor, "user.handover", Some(user.id), &detail);
        changes.insert(&self.audit_row(team.id, actor, "team.create", Some(team.id), &detail));
        changes.update(&team).insert(&empty).update(&UserRow { space_id: empty.id, ..user.clone() });
        changes.insert(&MemberRow {
            space_id: team.id,
            user_id: heir.id,
            role: TeamRole::Admin,
            via: None,
            joined_at: now,
        });
        let message = format!("`{}` made you an admin of this team", actor.user.shown_name());
        changes.insert(&self.note_for(heir, NotificationKind::Team, &team.name, &message));
        self.set_attachments_apart(team.id, user.id).await.map_err(Error::internal)?;
        Ok(self.store.commit(changes).await?)
    }

    /// They belong to the user's conversations, and a team keeps those apart from its files.
    async fn set_attachments_apart(&self, space: Id, user: Id) -> std::io::Result<()> {
        let [shared, members] = self.files_folders(space);
        let (from, own) = (shared.join(lingshu_gate::ATTACHMENTS), members.join(user.to_string()));
        if tokio::fs::try_exists(&from).await? {
            tokio::fs::create_dir_all(&own).await?;
            tokio::fs::rename(from, own.join(lingshu_gate::ATTACHMENTS)).await?;
        }
        Ok(())
    }

    pub(super) async fn successor(&self, from: Id, to: Id) -> Result<Arc<UserRow>> {
        let heir = self.store.user(to).await?.filter(|user| !user.disabled && user.role != Role::Auditor && to != from);
        heir.ok_or_else(|| unfit("that user cannot be a successor"))
    }

    pub(super) async fn pass_tasks_within(&self, inside: &Actor, from: Id, to: Id) -> Result<usize> {
        let (user, heir) = (self.user_row(from).await?, self.successor(from, to).await?);
        match self.store.role_in(inside.space, &heir).await? {
            None | Some(TeamRole::Viewer) => Err(unfit("a successor must be an editor or an admin of the team")),
            // Or an editor could have their steps run with an admin's rights.
            Some(role) if role > inside.role => {
                Err(Error::new(Kind::Forbidden, "forbidden", "only an admin can hand tasks to an admin"))
            }
            Some(_) => self.pass_tasks(inside, inside.space, &user, &heir).await,
        }
    }

    /// Those that stopped for want of a user start again.
    pub(super) async fn pass_tasks(&self, actor: &Actor, space: Id, user: &UserRow, heir: &UserRow) -> Result<usize> {
        let pass = |row: &mut TaskRow| {
            row.user_id = heir.id;
            if std::mem::take(&mut row.orphaned) {
                // One that cannot start, as when its date has passed, stays stopped.
                let _ = switch_on(row, self.engine.now());
            }
        };
        let note = format!("{} → {}", user.username, heir.username);
        let passed = self.change_tasks_of(Some(actor), space, user.id, ["task.handover", &note], pass).await?;
        if passed > 0 && heir.id != actor.user.id {
            let message = format!("the tasks of `{}` now run with your rights", user.username);
            let mut changes = lingshu_store::Changes::default();
            changes.insert(&self.note_for(heir, NotificationKind::Team, &self.space_row(space).await?.name, &message));
            self.store.commit(changes).await?;
        }
        Ok(passed)
    }

    /// How many of the tasks that have this user's rights were changed.
    pub(super) async fn change_tasks_of(
        &self,
        by: Option<&Actor>,
        space: Id,
        user: Id,
        [action, note]: [&str; 2],
        change: impl Fn(&mut TaskRow) + Sync,
    ) -> Result<usize> {
        let change = &change;
        let one = |id: Id| async move {
            let _alone = self.task_locks.of(id).await;
            let Some(old) = self.store.task(space, id).await?.filter(|row| row.user_id == user) else { return Ok(0) };
            let mut row = TaskRow::clone(&old);
            change(&mut row);
            if row == *old {
                return Ok(0);
            }
            let mut changes = self.entry_by(by, space, action, id, &format!("{} · {note}", row.name));
            changes.update(&row);
            self.engine.revise_task(Some(&old), &row, changes).await?;
            Ok::<usize, Error>(1)
        };
        let mut changed = 0;
        for ids in self.store.task_ids(space, Some(user)).await?.chunks(CHANGED_AT_ONCE) {
            // Each is run to its end, even if another fails.
            let outcomes = futures_util::future::join_all(ids.iter().copied().map(one)).await;
            changed += outcomes.into_iter().sum::<Result<usize>>()?;
        }
        Ok(changed)
    }
}
