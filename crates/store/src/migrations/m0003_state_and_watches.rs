use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    #[rustfmt::skip]
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        tables.create("states", "task_id name", &[
            (Long, "task_id space_id turn run_id? updated_at"), (Word, "name"), (Text, "value?"),
        ]).await?;
        tables.create("watches", "task_id name", &[
            (Long, "task_id space_id id since trouble_at?"), (Word, "name"), (Text, "trouble?"), (Flag, "told"),
        ]).await?;
        tables.create("sightings", "task_id watch name", &[(Long, "task_id space_id"), (Word, "watch name"), (Text, "value")]).await?;
        tables.add_column("runs", Text, "state?").await
    }
}
