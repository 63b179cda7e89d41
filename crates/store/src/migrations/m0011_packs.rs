use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        let numbers = (Long, "id space_id version created_at updated_at");
        tables.create("packs", "id", &[numbers, (Word, "name"), (Text, "manifest variables")]).await?;
        tables.unique("packs", "space_id name").await?;

        let numbers = (Long, "pack_id version space_id restored_from? created_at");
        let columns = [numbers, (Word, "author agent?"), (Text, "instructions files")];
        tables.create("pack_versions", "pack_id version", &columns).await?;

        let columns = [(Long, "id pack_id space_id"), (Word, "digest"), (Text, "content")];
        tables.create("pack_files", "id", &columns).await?;
        tables.unique("pack_files", "pack_id digest").await
    }
}
