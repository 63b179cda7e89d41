use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        let numbers = (Long, "id space_id topic agent_id? user_id? run_id? count last_id first_at last_at");
        let columns = [numbers, (Word, "kind"), (Flag, "destructive"), (Text, "skill? message situations")];
        tables.create("incidents", "id", &columns).await?;
        tables.index("incidents", "space_id last_id").await?;
        tables.index("incidents", "space_id topic").await?;

        tables.create("closed_suggestions", "space_id id", &[(Long, "space_id id closed_at")]).await?;

        let numbers = (Long, "id space_id agent_id? updated_at");
        tables.create("skill_notes", "id", &[numbers, (Word, "author"), (Text, "skill? text")]).await?;
        tables.index("skill_notes", "space_id id").await
    }
}
