//! Deleting a team with all that it holds. Its own row goes last, so a deletion that is cut off can be repeated.

use std::path::PathBuf;

use lingshu_core::{Id, NotificationKind, TeamRole};
use lingshu_store::{Changes, FormerSpaceRow, Page, SpaceRow};

use crate::{Actor, App, Error, Insistence, Result, TeamDeletion};

const RUNS_AT_ONCE: u64 = 200;

impl App {
    /// Anything that someone made. A space's default agent makes itself.
    pub(super) async fn holds_anything(&self, space: Id) -> Result<bool> {
        let (store, one) = (&self.store, Page::first(1));
        Ok(!store.tasks_by_user(space).await?.is_empty()
            || !store.some_run_ids(space, 1).await?.is_empty()
            || !store.connections(space, one).await?.items.is_empty()
            || store.agents(space, Page::first(2)).await?.items.iter().any(|agent| !agent.is_default)
            || !store.collections_in(space).await?.is_empty()
            || !store.posts(space, one).await?.items.is_empty()
            || self.count_templates(space).await? > 0
            || self.storage_bytes(space).await? > 0)
    }

    /// Its audit stays.
    pub async fn delete_team(&self, actor: &Actor, id: Id, TeamDeletion { confirm }: TeamDeletion) -> Result<()> {
        let (inside, team) = self.enter_team(actor, id, TeamRole::Admin).await?;
        if confirm.as_deref().map(str::trim) != Some(&team.name)
            && (confirm.is_some() || self.holds_anything(id).await?)
        {
            let detail = "all that this team holds would be lost for good; give its name as `confirm` to go on";
            return Err(Error::conflict("not_empty", detail));
        }
        self.dismiss_others(&inside, &team).await?;
        self.remove_work(&inside).await?;

        let _alone = self.teams.alone().await;
        self.refuse_if_parent(id).await?;
        let mut changes = self.audited(&inside, "team.delete", id, &team.name);
        if let Some(parent) = team.parent_id {
            changes.insert(&self.audit_row(parent, actor, "team.delete", Some(id), &team.name));
        }
        self.store.members(&[id], None).await?.iter().for_each(|(member, _)| _ = changes.delete(member));
        changes.forget_team_groups(id);
        changes.delete(&*team).insert(&FormerSpaceRow { id, name: team.name.clone(), level: team.level });
        Ok(self.store.commit(changes).await?)
    }

    async fn refuse_if_parent(&self, team: Id) -> Result<()> {
        match self.store.sub_teams(&[team]).await?.is_empty() {
            true => Ok(()),
            false => Err(Error::conflict("has_sub_teams", "this team has sub-teams; delete those first")),
        }
    }

    /// So that nobody adds to it meanwhile.
    async fn dismiss_others(&self, inside: &Actor, team: &SpaceRow) -> Result<()> {
        let _alone = self.teams.alone().await;
        self.enter_team(inside, team.id, TeamRole::Admin).await?;
        self.refuse_if_parent(team.id).await?;
        let (message, mut changes) = (format!("`{}` deleted this team", inside.user.shown_name()), Changes::default());
        for (member, user) in self.store.members(&[team.id], None).await? {
            if user.id != inside.user.id {
                changes.insert(&self.audit_row(team.id, inside, "member.remove", Some(user.id), &user.username));
                changes.delete(&member).insert(&self.note_for(&user, NotificationKind::Team, &team.name, &message));
            }
        }
        self.store.invitations_by(team.id, self.engine.now()).await?.iter().for_each(|row| _ = changes.delete(row));
        Ok(self.store.commit(changes).await?)
    }

    /// What the server also keeps in memory goes by its own use case.
    async fn remove_work(&self, inside: &Actor) -> Result<()> {
        let space = inside.space;
        for task in self.store.task_ids(space, None).await? {
            Box::pin(self.delete_task(inside, task)).await?;
        }
        while let Some(&oldest) = self.store.live_run_ids(space, None).await?.last() {
            let watch = self.engine.watch(oldest);
            self.cancel_runs(space, None, "the team was deleted".to_owned()).await?;
            let _ = tokio::time::timeout(std::time::Duration::from_secs(1), watch.changed()).await;
        }
        loop {
            let (runs, mut changes) = (self.store.some_run_ids(space, RUNS_AT_ONCE).await?, Changes::default());
            if runs.is_empty() {
                break;
            }
            self.store.blobs().remove(&runs).await?;
            changes.delete_runs(&runs);
            self.store.commit(changes).await?;
        }
        for collection in self.store.collections_in(space).await? {
            Box::pin(self.delete_collection(inside, collection.id)).await?;
        }
        for api in self.apis(inside).await?.items {
            Box::pin(self.remove_api(inside, api.id, Insistence { force: Some(true) })).await?;
        }
        for connection in self.store.connections(space, Page::ALL).await?.items {
            Box::pin(self.delete_connection(inside, connection.id)).await?;
        }
        self.store.flush().await?;
        self.store.empty_space(space).await?;
        for folder in self.folders_of(space) {
            match tokio::fs::remove_dir_all(folder).await {
                Err(error) if error.kind() != std::io::ErrorKind::NotFound => return Err(Error::internal(error)),
                _ => {}
            }
        }
        Ok(())
    }

    fn folders_of(&self, space: Id) -> Vec<PathBuf> {
        let indexes = std::fs::read_dir(self.data.join("index")).into_iter().flatten().flatten();
        let own = indexes.filter(|index| index.file_name().to_string_lossy().starts_with(&format!("{space}-")));
        own.map(|index| index.path())
            .chain(self.files_folders(space))
            .chain([self.agents_folder().join(space.to_string())])
            .collect()
    }
}
