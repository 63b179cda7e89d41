use lingshu_core::Id;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect, Select};

use crate::{Result, Store, passage, task};

impl Store {
    /// Their number and their latest version, one of which moves whenever a task is saved or deleted.
    pub async fn tasks_stamp(&self, space: Id) -> Result<(i64, Option<Id>)> {
        let totals = tasks(space).column_as(task::Column::Id.count(), "count");
        let totals = totals.column_as(task::Column::VersionId.max(), "latest").into_tuple();
        Ok(totals.one(&self.reader).await?.unwrap_or_default())
    }

    /// Each one's id, name, description and category.
    pub async fn task_labels(&self, space: Id) -> Result<Vec<(Id, String, Option<String>, Option<String>)>> {
        use task::Column::{Category, Description, Id, Name};
        Ok(tasks(space).columns([Id, Name, Description, Category]).into_tuple().all(&self.reader).await?)
    }

    /// Each passage's source and text.
    pub async fn passage_texts(&self, space: Id, corpus: Id) -> Result<Vec<(Id, String)>> {
        use passage::Column::{CorpusId, SourceId, SpaceId, Text};
        let rows = passage::Entity::find().filter(SpaceId.eq(space)).filter(CorpusId.eq(corpus));
        Ok(rows.select_only().columns([SourceId, Text]).into_tuple().all(&self.reader).await?)
    }
}

fn tasks(space: Id) -> Select<task::Entity> {
    task::Entity::find().filter(task::Column::SpaceId.eq(space)).select_only()
}
