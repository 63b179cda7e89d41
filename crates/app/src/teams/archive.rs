//! Marking things as critical, and putting tasks and agents away.

use lingshu_core::{Id, TeamRole, excerpt};
use lingshu_store::{AgentRow, SkillSetRow};

use super::Part;
use crate::{Actor, Agent, Api, App, Archival, Criticality, Error, PackDetail, Result, Task};

impl App {
    pub async fn mark_task(&self, actor: &Actor, id: Id, Criticality { critical }: Criticality) -> Result<Task> {
        actor.require(TeamRole::Admin)?;
        let action = if critical { "task.critical" } else { "task.not_critical" };
        self.change_task(actor, id, action, |row| {
            row.critical = critical;
            Ok(())
        })
        .await?;
        self.task(actor, id).await
    }

    pub async fn mark_pack(&self, actor: &Actor, id: Id, Criticality { critical }: Criticality) -> Result<PackDetail> {
        actor.require(TeamRole::Admin)?;
        let row = self.own_pack_row(actor, id).await?;
        let mut changes =
            self.audited(actor, if critical { "pack.critical" } else { "pack.not_critical" }, id, &row.name);
        changes.mark_pack(&row, critical);
        self.store.commit(changes).await?;
        self.pack(actor, id).await
    }

    pub async fn mark_api(&self, actor: &Actor, id: Id, Criticality { critical }: Criticality) -> Result<Api> {
        actor.require(TeamRole::Admin)?;
        let _alone = self.task_locks.of(actor.space).await;
        let row = SkillSetRow { critical, ..self.api_row(actor, id).await? };
        let mut changes =
            self.audited(actor, if critical { "api.critical" } else { "api.not_critical" }, id, &row.name);
        changes.update(&row);
        self.store.commit(changes).await?;
        Ok(row.into())
    }

    /// It is stopped, and stays so when it is brought back. Its history is kept.
    pub async fn archive_task(&self, actor: &Actor, id: Id, Archival { archived }: Archival) -> Result<Task> {
        if archived {
            self.refuse_if_needed(actor.space, self.task_row(actor, id).await?.id).await?;
        }
        self.change_task(actor, id, if archived { "task.archive" } else { "task.unarchive" }, |row| {
            row.archived = archived;
            if archived {
                (row.started, row.orphaned) = (false, false);
            }
            Ok(())
        })
        .await?;
        self.task(actor, id).await
    }

    pub async fn archive_agent(&self, actor: &Actor, id: Id, Archival { archived }: Archival) -> Result<Agent> {
        let (alone, saved) = self.hold(actor.space, id).await?;
        self.guard_critical(actor, false, &Part::agent(&saved.row)).await?;
        if archived && saved.row.is_default {
            return Err(Error::conflict("default_agent", "the default agent cannot be archived"));
        }
        if archived {
            self.refuse_if_needed(actor.space, id).await?;
        }
        let mut changes =
            self.audited(actor, if archived { "agent.archive" } else { "agent.unarchive" }, id, &saved.row.name);
        changes.update(&AgentRow { archived, ..saved.row });
        self.store.commit(changes).await?;
        drop(alone);
        self.agent(actor, id).await
    }

    /// Saved tasks name both tasks and agents by id.
    async fn refuse_if_needed(&self, space: Id, id: Id) -> Result<()> {
        for version in self.store.versions_mentioning(space, &id.to_string()).await? {
            if let Some(task) = self.store.task(space, version.task_id).await?.filter(|it| it.started && it.id != id) {
                let detail = format!("the started task `{}` needs this; stop or change it first", excerpt(&task.name));
                return Err(Error::conflict("in_use", detail));
            }
        }
        Ok(())
    }
}
