use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        let columns = [(Long, "id space_id created_at"), (Word, "name"), (Text, "description")];
        tables.create("collections", "id", &columns).await?;
        tables.unique("collections", "space_id name").await?;

        let numbers = (Long, "id collection_id space_id bytes characters passages created_at");
        let words = (Word, "name format digest status");
        tables.create("documents", "id", &[numbers, words, (Flag, "replaces"), (Text, "error? warnings?")]).await?;
        tables.index("documents", "collection_id id").await?;
        tables.index("documents", "collection_id name").await?;
        tables.index("documents", "status collection_id id").await?;

        let columns = [(Long, "id document_id collection_id space_id"), (Text, "text")];
        tables.create("document_parts", "id", &columns).await?;
        tables.index("document_parts", "collection_id document_id").await
    }
}
