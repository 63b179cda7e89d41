use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        let numbers = (Long, "id space_id agent_id user_id bytes settled_bytes tried_at?");
        tables.create("memories", "id", &[numbers, (Flag, "is_stale"), (Text, "failure?")]).await?;
        tables.unique("memories", "space_id agent_id user_id").await?;

        let numbers = (Long, "id space_id memory_id source_id? piece_id? revision");
        tables.create("memory_items", "id", &[numbers, (Word, "kind digest day origin"), (Text, "text")]).await?;
        tables.index("memory_items", "memory_id kind id").await?;
        tables.index("memory_items", "memory_id digest").await
    }
}
