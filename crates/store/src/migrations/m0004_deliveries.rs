use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        tables.create("marks", "run_id step name", &[(Long, "run_id step space_id at"), (Word, "name")]).await?;
        tables.create("deliveries", "id", &[(Long, "id space_id task_id alert_id?"), (Word, "kind channel")]).await?;
        tables.index("deliveries", "space_id task_id alert_id").await
    }
}
