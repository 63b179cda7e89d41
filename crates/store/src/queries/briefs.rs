//! How runs went, without their data, for lists of other things.

use lingshu_core::{Id, Origin, Status, Time};
use sea_orm::sea_query::{Expr, ExprTrait, Query};
use sea_orm::{ColumnTrait, DbBackend, DerivePartialModel, EntityTrait, Order, QueryFilter, QuerySelect};

use super::runs::by_task;
use crate::{Result, Store, run, task};

#[derive(Clone, Debug, PartialEq, DerivePartialModel)]
#[sea_orm(entity = "run::Entity")]
pub struct RunBrief {
    pub id: Id,
    pub space_id: Id,
    pub task_id: Option<Id>,
    pub status: Status,
    pub degraded: bool,
    pub error: Option<String>,
    pub created_at: Time,
    pub started_at: Option<Time>,
    pub ended_at: Option<Time>,
}

impl Store {
    pub async fn run_briefs(&self, space: Id, runs: Vec<Id>) -> Result<Vec<RunBrief>> {
        if runs.is_empty() {
            return Ok(Vec::new());
        }
        // Asked for the space too, SQLite would scan that index rather than look up each key.
        let rows = run::Entity::find().filter(run::Column::Id.is_in(runs));
        let briefs: Vec<RunBrief> = rows.into_partial_model().all(&self.reader).await?;
        Ok(briefs.into_iter().filter(|run| run.space_id == space).collect())
    }

    /// Of each task, the latest run that has ended and is no trial: one look at the end of an index for each.
    pub async fn last_runs(&self, space: Id, tasks: Vec<Id>) -> Result<Vec<RunBrief>> {
        let (its_task, the_task) = (Expr::col((run::Entity, run::Column::TaskId)), Expr::col(("tasks", "id")));
        let mut latest = Query::select();
        latest.column((run::Entity, run::Column::Id)).from(run::Entity).limit(1);
        latest.and_where(ColumnTrait::eq(&run::Column::SpaceId, space));
        latest.and_where(ColumnTrait::is_not_null(&run::Column::EndedAt));
        latest.and_where(ColumnTrait::ne(&run::Column::Origin, Origin::Trial));
        if self.owner_of(space).await?.is_none() {
            latest.and_where(ColumnTrait::eq(&run::Column::Personal, false));
        }
        if self.reader.get_database_backend() == DbBackend::Postgres {
            // Given an equality, it may walk back through every task's runs instead.
            latest.and_where(its_task.between(the_task.clone(), the_task));
        } else {
            latest.and_where(its_task.eq(the_task));
        }
        // MySQL sorts them all unless the order names the whole index.
        by_task(&mut latest);
        for column in [run::Column::SpaceId, run::Column::TaskId, run::Column::Id] {
            latest.order_by((run::Entity, column), Order::Desc);
        }
        let rows = task::Entity::find().filter(task::Column::Id.is_in(tasks)).select_only().expr(latest);
        let runs: Vec<Option<Id>> = rows.into_tuple().all(&self.reader).await?;
        self.run_briefs(space, runs.into_iter().flatten().collect()).await
    }
}
