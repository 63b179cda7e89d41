use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        let numbers = (Long, "id space_id connection_id? skills bytes created_at updated_at");
        tables
            .create("skill_sets", "id", &[numbers, (Word, "kind name title version"), (Text, "source? skipped")])
            .await?;
        tables.unique("skill_sets", "space_id kind name").await?;
        tables.create("skills", "id", &[(Long, "id space_id set_id"), (Word, "name"), (Text, "definition")]).await?;
        tables.unique("skills", "space_id name").await?;
        tables.index("skills", "set_id").await
    }
}
