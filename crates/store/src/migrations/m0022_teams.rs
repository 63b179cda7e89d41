use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

const FLAGS: [(&str, &str); 6] = [
    ("tasks", "critical"),
    ("tasks", "archived"),
    ("tasks", "orphaned"),
    ("agents", "archived"),
    ("packs", "critical"),
    ("skill_sets", "critical"),
];

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        for (table, flag) in FLAGS {
            tables.add_column(table, Flag, flag).await?;
        }
        tables.index("tasks", "critical space_id").await?;

        let columns = [(Long, "id space_id user_id invited_by created_at expires_at"), (Word, "role")];
        tables.create("invitations", "id", &columns).await?;
        tables.unique("invitations", "space_id user_id").await?;
        tables.index("invitations", "user_id").await?;

        tables.create("posts", "id", &[(Long, "id space_id user_id created_at"), (Text, "text")]).await?;
        tables.index("posts", "space_id id").await?;

        let columns = [
            (Long, "id space_id user_id decided_by? created_at expires_at"),
            (Word, "digest level to_level? status"),
            (Text, "description content? comment?"),
        ];
        tables.create("releases", "id", &columns).await?;
        tables.index("releases", "space_id id").await?;
        tables.index("releases", "user_id digest").await?;

        tables.create("last_uses", "space_id target_id", &[(Long, "space_id target_id at")]).await
    }
}
