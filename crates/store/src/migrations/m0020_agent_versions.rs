use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let numbers = (Long, "agent_id number space_id at");
        let columns = [numbers, (Word, "source author?"), (Flag, "is_safety"), (Text, "summary way_back?")];
        Tables(manager).create("agent_versions", "agent_id number", &columns).await
    }
}
