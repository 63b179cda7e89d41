use sea_orm_migration::prelude::*;

use super::{Tables, Type};

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        Tables(manager).add_column("steps", Type::Text, "warning?").await
    }
}
