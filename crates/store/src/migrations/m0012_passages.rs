use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        let ids = (Long, "id space_id corpus_id source_id");
        tables.create("passages", "id", &[ids, (Int, "position"), (Word, "model"), (Text, "text vector?")]).await?;
        tables.index("passages", "space_id corpus_id source_id position id model").await?;
        tables.index("passages", "space_id corpus_id model id source_id").await
    }
}
