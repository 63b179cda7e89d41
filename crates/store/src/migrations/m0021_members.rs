use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        for (kind, name) in [(Text, "description?"), (Long, "parent_id?"), (Word, "level?")] {
            tables.add_column("spaces", kind, name).await?;
        }
        tables.index("spaces", "parent_id").await?;
        tables.add_column("users", Word, "clearance?").await?;
        let columns = [(Long, "space_id user_id joined_at"), (Word, "role via?")];
        tables.create("members", "space_id user_id", &columns).await?;
        tables.index("members", "user_id").await
    }
}
