use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        let numbers = (Long, "conversation_id space_id summarised_id indexed_id retry_at?");
        tables
            .create("compactions", "conversation_id", &[numbers, (Int, "failures"), (Text, "summary error?")])
            .await?;

        let columns = [(Long, "conversation_id id space_id created_at"), (Int, "turns"), (Text, "text")];
        tables.create("summaries", "conversation_id id", &columns).await?;

        let columns = [(Long, "run_id id space_id owner_id"), (Text, "record outline?")];
        tables.create("model_requests", "run_id id", &columns).await?;

        let columns = [(Long, "owner_id space_id"), (Word, "digest"), (Text, "content")];
        tables.create("request_parts", "owner_id digest", &columns).await
    }
}
