//! Tallies are appended with the change that they count, and folded into roll-ups afterwards. A roll-up
//! covers a quarter of an hour, so that it lies within one day in whichever zone it is read.

use std::collections::BTreeMap;

use lingshu_core::{Id, Origin, Status, Time};
use sea_orm::sea_query::{Expr, SimpleExpr};
use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, DbBackend, EntityTrait, IsolationLevel, JoinType, Order, PaginatorTrait,
    QueryFilter, QuerySelect, QueryTrait, Select, TransactionTrait,
};

use super::alerts::open_alerts;
use crate::{Changes, Counts, Page, Result, RollupRow, Store, TallyRow, alert, rollup, run, step, tally, task};

const QUARTER: i64 = 15 * 60 * 1000;
const FOLDED_AT_ONCE: u64 = 1000;
const COUNTED_SINCE: &str = "counted since";

/// By space and quarter.
type Quarters = BTreeMap<(Id, Time), Counts>;

/// One space at one instant.
#[derive(Debug, Default)]
pub struct Figures {
    /// In no order. Live runs are among them.
    pub counts: Vec<(Time, Counts)>,
    pub live_runs: i64,
    pub open_alerts: i64,
    pub tasks: Vec<TaskGroup>,
    /// Those among `tasks` that have an open alert.
    pub failing: Vec<TaskGroup>,
}

#[derive(Debug, PartialEq, sea_orm::FromQueryResult)]
pub struct TaskGroup {
    pub draft: bool,
    pub started: bool,
    pub count: i64,
}

impl Changes {
    pub fn tally(&mut self, space_id: Id, at: Time, counts: &Counts) -> &mut Self {
        if counts.is_empty() {
            return self;
        }
        let counts = serde_json::to_string(counts).expect("counts are plain data");
        self.insert(&TallyRow { id: Id::generate(), space_id, at: Time(at.0 - at.0 % QUARTER), counts })
    }

    fn put_rollups(&mut self, quarters: Quarters) -> Result<()> {
        for ((space_id, at), counts) in quarters {
            self.put(&RollupRow { space_id, at, counts: serde_json::to_string(&counts)? });
        }
        Ok(())
    }
}

impl Store {
    /// From one snapshot, so that a run that ends or is folded meanwhile counts exactly once.
    pub async fn figures(&self, space: Id, since: Time) -> Result<Figures> {
        let is_sqlite = self.reader.get_database_backend() == DbBackend::Sqlite;
        let isolation = (!is_sqlite).then_some(IsolationLevel::RepeatableRead);
        let snapshot = self.reader.begin_with_config(isolation, None).await?;
        let mut figures = Figures::default();

        let folded = rollup::Entity::find().filter(rollup::Column::SpaceId.eq(space));
        for row in folded.filter(rollup::Column::At.gte(since)).all(&snapshot).await? {
            figures.counts.push((row.at, serde_json::from_str(&row.counts)?));
        }
        let unfolded = tally::Entity::find().filter(tally::Column::SpaceId.eq(space));
        for row in unfolded.filter(tally::Column::At.gte(since)).all(&snapshot).await? {
            figures.counts.push((row.at, serde_json::from_str(&row.counts)?));
        }
        let live = Condition::all().add(run::Column::Status.is_in(Status::LIVE)).add(run::Column::SpaceId.eq(space));
        for (_, at, runs, origin, status) in run_groups(&snapshot, live).await? {
            let mut counts = Counts::default();
            counts.add_runs(origin, status, runs);
            figures.live_runs += if origin == Origin::Chat { 0 } else { runs };
            figures.counts.extend((at >= since).then_some((at, counts)));
        }

        let groups = [task::Column::Draft, task::Column::Started];
        let tasks = task::Entity::find().filter(task::Column::SpaceId.eq(space)).select_only().columns(groups);
        let tasks = groups.into_iter().fold(tasks.expr_as(count(), "count"), QuerySelect::group_by);
        let alerted = open_alerts(space).select_only().column(alert::Column::TaskId);
        let is_failing = task::Column::Id.in_subquery(alerted.into_query());
        figures.failing = tasks.clone().filter(is_failing).into_model().all(&snapshot).await?;
        figures.tasks = tasks.into_model().all(&snapshot).await?;
        figures.open_alerts = open_alerts(space).count(&snapshot).await? as i64;
        snapshot.commit().await?;
        Ok(figures)
    }

    /// Across all spaces, by one caller at a time. True if there are more.
    pub async fn fold_tallies(&self) -> Result<bool> {
        let page = self.page(tally::Entity::find(), tally::Column::Id, Order::Asc, Page::first(FOLDED_AT_ONCE)).await?;
        if page.items.is_empty() {
            return Ok(false);
        }
        let mut quarters = Quarters::new();
        for row in &page.items {
            *quarters.entry((row.space_id, row.at)).or_default() += serde_json::from_str(&row.counts)?;
        }
        for (key, counts) in &mut quarters {
            if let Some(row) = rollup::Entity::find_by_id(*key).one(&self.reader).await? {
                *counts += serde_json::from_str(&row.counts)?;
            }
        }
        // By their ids, since one with a lower id may have been committed after these were read.
        let mut changes = Changes::default();
        changes.delete_where::<TallyRow>(tally::Column::Id.is_in(page.items.iter().map(|row| row.id)));
        changes.put_rollups(quarters)?;
        self.commit(changes).await?;
        Ok(page.next.is_some())
    }

    /// When tallies began. Of the time before that, only runs are known.
    pub async fn counted_since(&self) -> Result<Option<Time>> {
        Ok(self.setting(COUNTED_SINCE).await?.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    /// Rolls up the runs that ended before there were tallies. It does so once, and before any run goes on.
    pub async fn count_history(&self, now: Time) -> Result<()> {
        if self.counted_since().await?.is_some() {
            return Ok(());
        }
        let (mut quarters, ended) = (Quarters::new(), Condition::all().add(run::Column::EndedAt.is_not_null()));
        for (space, at, runs, origin, status) in run_groups(&self.reader, ended.clone()).await? {
            quarters.entry((space, at)).or_default().add_runs(origin, status, runs);
        }
        let its_steps = run::Entity::belongs_to(step::Entity).from(run::Column::Id).to(step::Column::RunId);
        let calls = by_quarter(ended).join(JoinType::InnerJoin, its_steps.into());
        let calls = calls.filter(step::Column::Effect.is_not_null());
        let groups = [step::Column::Skill, step::Column::Status, step::Column::Attempts, step::Column::Failures];
        let calls = groups.into_iter().fold(calls.columns(groups), QuerySelect::group_by);
        let calls: Vec<(Id, Time, i64, String, Status, i32, i32)> = calls.into_tuple().all(&self.reader).await?;
        for (space, at, steps, skill, status, attempts, failures) in calls {
            quarters.entry((space, at)).or_default().add_steps(&skill, status, attempts, failures, steps);
        }
        let mut changes = Changes::default();
        changes.set_setting(COUNTED_SINCE, serde_json::to_string(&now)?).put_rollups(quarters)?;
        self.commit(changes).await
    }
}

fn count() -> SimpleExpr {
    Expr::cust("count(*)")
}

/// Selects the space, the quarter in which the run began, and a count. Trials and deliveries are left out.
fn by_quarter(runs: Condition) -> Select<run::Entity> {
    let quarter = Expr::cust(format!("runs.created_at - runs.created_at % {QUARTER}"));
    let rows = run::Entity::find().filter(runs).filter(run::Column::Origin.is_not_in(Origin::ASIDE)).select_only();
    let rows = rows.column(run::Column::SpaceId).expr_as(quarter, "began").expr_as(count(), "count");
    rows.group_by(run::Column::SpaceId).group_by(Expr::col("began"))
}

async fn run_groups(database: &impl ConnectionTrait, runs: Condition) -> Result<Vec<(Id, Time, i64, Origin, Status)>> {
    let groups = [run::Column::Origin, run::Column::Status];
    let rows = groups.into_iter().fold(by_quarter(runs).columns(groups), QuerySelect::group_by);
    Ok(rows.into_tuple().all(database).await?)
}
