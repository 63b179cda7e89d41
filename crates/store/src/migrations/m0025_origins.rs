use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        let numbers = (Long, "id space_id user_id listing_id? agent_id?");
        let columns = [numbers, (Int, "version"), (Word, "series"), (Text, "template bindings given")];
        tables.create("origins", "id", &columns).await?;
        tables.index("origins", "space_id series").await?;
        tables.index("origins", "listing_id id").await?;

        let columns = [(Long, "space_id listing_id"), (Int, "revision"), (Word, "series"), (Text, "kept")];
        tables.create("publications", "space_id series", &columns).await
    }
}
