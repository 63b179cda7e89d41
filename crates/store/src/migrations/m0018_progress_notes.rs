use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        tables.add_column("conversations", Text, "progress?").await?;
        tables.add_column("conversations", Flag, "is_open").await?;
        tables.index("conversations", "space_id is_open last_id").await
    }
}
