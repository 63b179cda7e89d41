use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        let numbers = (Long, "space_id user_id agent_id calls estimated_calls input_tokens output_tokens");
        let key = "space_id day user_id agent_id connection model";
        tables.create("model_usage", key, &[numbers, (Int, "day"), (Word, "connection model")]).await?;
        tables.index("model_usage", "day").await?;

        tables.create("spendings", "period owner_id", &[(Long, "period owner_id space_id calls tokens")]).await
    }
}
