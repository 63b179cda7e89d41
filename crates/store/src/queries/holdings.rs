//! What a space holds as a whole: its size, its use, who runs what in it, and its removal.

use std::collections::HashMap;
use std::time::Duration;

use lingshu_core::{Id, Origin, Status, Time};
use sea_orm::sea_query::Expr;
use sea_orm::{
    ColumnTrait, ConnectionTrait, DbBackend, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Statement,
};

use crate::{
    Changes, CollectionRow, LastUseRow, Result, Store, TaskRow, collection, document, last_use, pack_file, run, task,
};

const USES_APART: Duration = Duration::from_secs(60);
/// Their rows outlive the space that they name.
const KEPT: [&str; 2] = ["users", "credentials"];
/// Their rows went with their runs and tasks, and to look for more would scan the largest tables.
const EMPTIED: [&str; 5] = ["steps", "logs", "marks", "slots", "requests"];

fn tasks(space: Id) -> sea_orm::Select<task::Entity> {
    task::Entity::find().filter(task::Column::SpaceId.eq(space))
}

impl Store {
    /// It rides along with the next commit, at most once a minute for each target.
    pub fn note_use(&self, space_id: Id, target_id: Id, at: Time) {
        let mut noted = self.caches.uses.lock();
        if noted.get(&target_id).is_none_or(|last| at.since(*last) >= USES_APART) {
            noted.insert(target_id, at);
            self.put_soon(&LastUseRow { space_id, target_id, at });
        }
    }

    pub async fn last_uses(&self, space: Id) -> Result<HashMap<Id, Time>> {
        self.flush().await?;
        let rows = last_use::Entity::find().filter(last_use::Column::SpaceId.eq(space)).all(&self.reader).await?;
        Ok(rows.into_iter().map(|row| (row.target_id, row.at)).collect())
    }

    pub async fn critical_tasks(&self, space: Id) -> Result<Vec<TaskRow>> {
        Ok(tasks(space).filter(task::Column::Critical.eq(true)).all(&self.reader).await?)
    }

    /// Those whose triggers have this user's rights, or else all.
    pub async fn task_ids(&self, space: Id, user: Option<Id>) -> Result<Vec<Id>> {
        let rows = tasks(space).apply_if(user, |rows, user| rows.filter(task::Column::UserId.eq(user)));
        Ok(rows
            .order_by_asc(task::Column::Id)
            .select_only()
            .column(task::Column::Id)
            .into_tuple()
            .all(&self.reader)
            .await?)
    }

    pub async fn tasks_by_user(&self, space: Id) -> Result<HashMap<Id, i64>> {
        let rows = tasks(space).select_only().column(task::Column::UserId).expr_as(Expr::cust("count(*)"), "count");
        let counts: Vec<(Id, i64)> = rows.group_by(task::Column::UserId).into_tuple().all(&self.reader).await?;
        Ok(counts.into_iter().collect())
    }

    /// Across all spaces, for handing a user's work over.
    pub async fn spaces_with_tasks_of(&self, user: Id) -> Result<Vec<Id>> {
        let rows = task::Entity::find().filter(task::Column::UserId.eq(user)).select_only();
        Ok(rows.column(task::Column::SpaceId).distinct().into_tuple().all(&self.reader).await?)
    }

    /// Those with this user's rights, or else all; the newest first.
    pub async fn live_run_ids(&self, space: Id, user: Option<Id>) -> Result<Vec<Id>> {
        let rows = run::Entity::find().filter(run::Column::Status.is_in(Status::LIVE));
        let rows = rows.filter(run::Column::SpaceId.eq(space));
        let rows = rows.apply_if(user, |rows, user| rows.filter(run::Column::UserId.eq(user)));
        let mut ids: Vec<Id> = rows.select_only().column(run::Column::Id).into_tuple().all(&self.reader).await?;
        ids.sort_by(|one, other| other.cmp(one));
        Ok(ids)
    }

    /// Of any kind and origin.
    pub async fn some_run_ids(&self, space: Id, limit: u64) -> Result<Vec<Id>> {
        let rows = run::Entity::find().filter(run::Column::SpaceId.eq(space)).limit(limit);
        Ok(rows.select_only().column(run::Column::Id).into_tuple().all(&self.reader).await?)
    }

    /// How many runs began since then, for each user, origin and status. Trials and deliveries are left out.
    pub async fn runs_by_user(&self, space: Id, since: Time) -> Result<Vec<(Id, Origin, Status, i64)>> {
        let rows = run::Entity::find().filter(run::Column::SpaceId.eq(space)).filter(run::Column::CreatedAt.gte(since));
        let groups = [run::Column::UserId, run::Column::Origin, run::Column::Status];
        let rows = rows.filter(run::Column::Origin.is_not_in(Origin::ASIDE)).select_only().columns(groups);
        let rows = groups.into_iter().fold(rows.expr_as(Expr::cust("count(*)"), "count"), QuerySelect::group_by);
        Ok(rows.into_tuple().all(&self.reader).await?)
    }

    pub async fn collections_in(&self, space: Id) -> Result<Vec<CollectionRow>> {
        Ok(collection::Entity::find().filter(collection::Column::SpaceId.eq(space)).all(&self.reader).await?)
    }

    /// Of its documents, packs and imported skills, as they were given.
    pub async fn stored_bytes(&self, space: Id) -> Result<i64> {
        // Each database has its own types for a sum and for a length, so the adding is done here.
        let collections = self.collections_in(space).await?.into_iter().map(|row| row.id);
        let documents = document::Entity::find().filter(document::Column::CollectionId.is_in(collections));
        let documents = documents.select_only().column(document::Column::Bytes);
        let documents: Vec<i64> = documents.into_tuple().all(&self.reader).await?;
        let length = match self.reader.get_database_backend() {
            DbBackend::Postgres => "octet_length(content)::bigint",
            _ => "octet_length(content)",
        };
        let packs = self.packs(space).await?.into_iter().map(|row| row.id);
        let files = pack_file::Entity::find().filter(pack_file::Column::PackId.is_in(packs));
        let base64: Vec<i64> = files.select_only().expr(Expr::cust(length)).into_tuple().all(&self.reader).await?;
        let skills: i64 = self.skill_sets(space).await?.iter().map(|set| set.bytes).sum();
        Ok(documents.iter().sum::<i64>() + base64.iter().sum::<i64>() / 4 * 3 + skills)
    }

    /// Removes what is left of a space that has no runs or tasks, but for its members and its audit. The database says
    /// which tables there are, so that none can be forgotten.
    pub async fn empty_space(&self, space: Id) -> Result<()> {
        let backend = self.reader.get_database_backend();
        let sql = match backend {
            DbBackend::Sqlite => {
                "select t.name from sqlite_master t, pragma_table_info(t.name) c \
                 where t.type = 'table' and c.name = 'space_id'"
            }
            DbBackend::Postgres => {
                "select table_name::text from information_schema.columns \
                 where table_schema = current_schema() and column_name = 'space_id'"
            }
            _ => {
                "select cast(table_name as char) from information_schema.columns \
                 where table_schema = database() and column_name = 'space_id'"
            }
        };
        for row in self.reader.query_all_raw(Statement::from_string(backend, sql)).await? {
            let table: String = row.try_get_by_index(0)?;
            let is_skipped = KEPT.contains(&&*table) || EMPTIED.contains(&&*table) || table == "members";
            if !is_skipped && !table.starts_with("audit") {
                let mut changes = Changes::default();
                changes.delete_from(table, space);
                self.commit(changes).await?;
            }
        }
        Ok(())
    }
}
