use lingshu_core::{ApprovalStatus, Id, Origin, Status, Time};
use sea_orm::sea_query::SelectStatement;
use sea_orm::sea_query::extension::mysql::{IndexHintScope, MySqlSelectStatementExt};
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, QueryTrait};

use super::for_all_or;
use crate::{
    ApprovalRow, Changes, DeliveryRow, LogRow, MarkRow, Page, Paged, Result, RunRow, SignalRow, SpendingRow, StepRow,
    Store, TrialRow, approval, delivery, log, mark, run, signal, spending, step, trial,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct RunFilter<'a> {
    pub task: Option<Id>,
    pub status: Option<Status>,
    /// Leaves out other users' personal runs.
    pub seen_by: Option<Id>,
    /// Only those of these tasks.
    pub tasks: Option<&'a [Id]>,
}

impl Store {
    pub async fn run(&self, space: Id, id: Id) -> Result<Option<RunRow>> {
        Ok(run::Entity::find_by_id(id).filter(run::Column::SpaceId.eq(space)).one(&self.reader).await?)
    }

    /// Trials and deliveries are left out.
    pub async fn runs(&self, space: Id, filter: RunFilter<'_>, page: Page) -> Result<Paged<RunRow>> {
        let wanted = Condition::all()
            .add(run::Column::SpaceId.eq(space))
            .add(run::Column::Origin.is_not_in(Origin::ASIDE))
            .add_option(filter.task.map(|task| run::Column::TaskId.eq(task)))
            .add_option(filter.status.map(|status| run::Column::Status.eq(status)))
            .add_option(filter.tasks.map(|tasks| run::Column::TaskId.is_in(tasks.iter().copied())))
            .add_option(filter.seen_by.map(seen_by));
        let mut rows = run::Entity::find().filter(wanted);
        if filter.task.is_some() && filter.status.is_none() {
            by_task(QueryTrait::query(&mut rows));
        }
        self.page(rows, run::Column::Id, Order::Desc, page).await
    }

    /// Across all spaces, for recovery: the runs that are live, and the signals that are unread.
    pub async fn unfinished(&self) -> Result<(Vec<RunRow>, Vec<SignalRow>)> {
        let mut runs = run::Entity::find().filter(run::Column::Status.is_in(Status::LIVE)).all(&self.reader).await?;
        runs.sort_by_key(|run| run.id);
        Ok((runs, signal::Entity::find().all(&self.reader).await?))
    }

    pub async fn trial(&self, space: Id, run: Id) -> Result<Option<TrialRow>> {
        Ok(trial::Entity::find_by_id(run).filter(trial::Column::SpaceId.eq(space)).one(&self.reader).await?)
    }

    /// Across all spaces, for their removal.
    pub async fn oldest_trials(&self, page: Page) -> Result<Paged<TrialRow>> {
        self.page(trial::Entity::find(), trial::Column::Id, Order::Asc, page).await
    }

    /// In the order of positions. `stride` keeps only positions that are a multiple of it.
    pub async fn steps(&self, space: Id, run: Id, stride: Option<i64>, page: Page) -> Result<Paged<StepRow>> {
        use sea_orm::sea_query::{Expr, ExprTrait};
        let at_stride = |stride: i64| ExprTrait::eq(Expr::col(step::Column::Position).modulo(stride), 0_i64);
        let rows = steps(space, run).apply_if(stride, |rows, stride| rows.filter(at_stride(stride)));
        self.page(rows, step::Column::Position, Order::Asc, page).await
    }

    /// In the order in which they last changed.
    pub async fn steps_changed(&self, space: Id, run: Id, page: Page) -> Result<Paged<StepRow>> {
        self.page(steps(space, run), step::Column::Seq, Order::Asc, page).await
    }

    pub async fn step(&self, space: Id, run: Id, position: i64) -> Result<Option<StepRow>> {
        Ok(steps(space, run).filter(step::Column::Position.eq(position)).one(&self.reader).await?)
    }

    pub async fn step_named(&self, space: Id, run: Id, path: &str) -> Result<Option<StepRow>> {
        Ok(steps(space, run).filter(step::Column::Path.eq(path)).one(&self.reader).await?)
    }

    /// Their paths.
    pub async fn uncertain_steps(&self, space: Id, run: Id) -> Result<Vec<String>> {
        let rows = steps(space, run).filter(step::Column::Uncertain.eq(true)).order_by_asc(step::Column::Position);
        Ok(rows.select_only().column(step::Column::Path).into_tuple().all(&self.reader).await?)
    }

    pub async fn first_warning(&self, space: Id, run: Id) -> Result<Option<String>> {
        let rows = steps(space, run).filter(step::Column::Warning.is_not_null()).order_by_asc(step::Column::Position);
        Ok(rows.select_only().column(step::Column::Warning).into_tuple().one(&self.reader).await?)
    }

    pub async fn logs(&self, space: Id, run: Id, page: Page) -> Result<Paged<LogRow>> {
        self.page(logs(space, run), log::Column::Seq, Order::Asc, page).await
    }

    /// The highest event number in the run's steps and logs.
    pub async fn last_seq(&self, space: Id, run: Id) -> Result<i64> {
        let log = logs(space, run).select_only().column(log::Column::Seq).order_by_desc(log::Column::Seq);
        let step = steps(space, run).select_only().column(step::Column::Seq).order_by_desc(step::Column::Seq);
        let (log, step) =
            (log.into_tuple::<i64>().one(&self.reader).await?, step.into_tuple().one(&self.reader).await?);
        Ok(log.max(step).unwrap_or(0))
    }

    pub async fn signals(&self, space: Id, run: Id) -> Result<Vec<SignalRow>> {
        let rows =
            signal::Entity::find().filter(signal::Column::SpaceId.eq(space)).filter(signal::Column::RunId.eq(run));
        Ok(rows.order_by_asc(signal::Column::Id).all(&self.reader).await?)
    }

    pub async fn approval(&self, space: Id, id: Id) -> Result<Option<ApprovalRow>> {
        Ok(approval::Entity::find_by_id(id).filter(approval::Column::SpaceId.eq(space)).one(&self.reader).await?)
    }

    pub async fn approvals(
        &self,
        space: Id,
        user: Id,
        status: ApprovalStatus,
        page: Page,
    ) -> Result<Paged<ApprovalRow>> {
        let rows = approval::Entity::find().filter(approval::Column::SpaceId.eq(space));
        let rows = rows.filter(for_all_or(approval::Column::UserId, user));
        self.page(rows.filter(approval::Column::Status.eq(status)), approval::Column::Id, Order::Desc, page).await
    }

    /// The governance and the task's version of the live runs, each pair once.
    pub async fn governors_of_live_runs(&self, space: Id, await_approval: bool) -> Result<Vec<(Option<String>, Id)>> {
        let pending = approval::Entity::find().filter(approval::Column::Status.eq(ApprovalStatus::Pending));
        let pending = pending.filter(approval::Column::SpaceId.eq(space)).select_only().column(approval::Column::RunId);
        let wanted = Condition::all()
            .add(run::Column::SpaceId.eq(space))
            .add(run::Column::Status.is_in(Status::LIVE))
            .add_option(await_approval.then(|| run::Column::Id.in_subquery(pending.into_query())));
        let rows = run::Entity::find().filter(wanted).select_only().distinct();
        Ok(rows.columns([run::Column::Governance, run::Column::VersionId]).into_tuple().all(&self.reader).await?)
    }
}

/// Left to itself, MySQL may look for one task's latest runs among all of its space's. The others ignore this.
pub(super) fn by_task(runs: &mut SelectStatement) {
    runs.force_index("runs_by_space_id_task_id_id", IndexHintScope::All);
}

fn seen_by(user: Id) -> Condition {
    Condition::any().add(run::Column::Personal.eq(false)).add(run::Column::UserId.eq(user))
}

fn steps(space: Id, run: Id) -> sea_orm::Select<step::Entity> {
    step::Entity::find().filter(step::Column::RunId.eq(run)).filter(step::Column::SpaceId.eq(space))
}

fn logs(space: Id, run: Id) -> sea_orm::Select<log::Entity> {
    log::Entity::find().filter(log::Column::RunId.eq(run)).filter(log::Column::SpaceId.eq(space))
}

fn pending(id: Id) -> Condition {
    Condition::all().add(approval::Column::Id.eq(id)).add(approval::Column::Status.eq(ApprovalStatus::Pending))
}

impl Changes {
    /// A conflict unless the approval is still pending and has not expired.
    pub fn decide_approval(&mut self, decided: &ApprovalRow, now: Time) -> &mut Self {
        self.update_if(decided, pending(decided.id).add(approval::Column::ExpiresAt.gt(now)))
    }

    /// A conflict if someone decided first.
    pub fn expire_approval(&mut self, id: Id) -> &mut Self {
        self.update_where::<ApprovalRow>(
            [(approval::Column::Status, ApprovalStatus::Expired.into())],
            pending(id),
            true,
        )
    }

    pub fn withdraw_approval(&mut self, id: Id) -> &mut Self {
        self.update_where::<ApprovalRow>(
            [(approval::Column::Status, ApprovalStatus::Withdrawn.into())],
            pending(id),
            false,
        )
    }

    pub fn delete_runs(&mut self, runs: &[Id]) -> &mut Self {
        let ids = || runs.iter().copied();
        self.delete_where::<StepRow>(step::Column::RunId.is_in(ids()))
            .delete_where::<LogRow>(log::Column::RunId.is_in(ids()))
            .delete_where::<SignalRow>(signal::Column::RunId.is_in(ids()))
            .delete_where::<ApprovalRow>(approval::Column::RunId.is_in(ids()))
            .delete_where::<MarkRow>(mark::Column::RunId.is_in(ids()))
            .delete_where::<SpendingRow>(spending::Column::Period.is_in(ids()))
            .delete_where::<DeliveryRow>(delivery::Column::Id.is_in(ids()))
            .delete_where::<TrialRow>(trial::Column::Id.is_in(ids()))
            .delete_requests(runs)
            .delete_where::<RunRow>(run::Column::Id.is_in(ids()))
    }
}
