use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        tables.add_column("runs", Text, "governance?").await?;

        let numbers = (Long, "id space_id created_at updated_at");
        tables.create("agents", "id", &[numbers, (Word, "name"), (Flag, "is_default"), (Text, "document")]).await?;
        tables.unique("agents", "space_id name").await?;

        let numbers = (Long, "id space_id agent_id last_id created_at updated_at");
        tables.create("conversations", "id", &[numbers, (Word, "title approval mode"), (Text, "mounts")]).await?;
        tables.index("conversations", "space_id last_id").await?;

        let columns = [(Long, "owner_id id space_id"), (Text, "message? answer? recollection?")];
        tables.create("turns", "owner_id id", &columns).await
    }
}
