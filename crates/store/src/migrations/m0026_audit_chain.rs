use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        for (kind, names) in
            [(Long, "key_id? run_id? seq?"), (Word, "key_name? hash? signature?"), (Flag, "is_private")]
        {
            for name in names.split(' ') {
                tables.add_column("audit", kind, name).await?;
            }
        }
        for columns in ["seq id", "at id", "username id", "action id", "run_id"] {
            tables.index("audit", columns).await?;
        }
        tables.create("former_spaces", "id", &[(Long, "id"), (Word, "name level?")]).await
    }
}
