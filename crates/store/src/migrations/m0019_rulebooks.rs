use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        tables.add_column("runs", Long, "resumed_at?").await?;
        tables.create("rulebooks", "space_id agent_id", &[(Long, "space_id agent_id"), (Text, "document")]).await
    }
}
