use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        let columns = [(Long, "user_id vouched_at?"), (Word, "via subject settings"), (Text, "groups")];
        tables.create("identities", "user_id", &columns).await?;
        tables.unique("identities", "via subject").await?;
        let columns =
            [(Long, "user_id changed_at link_until?"), (Flag, "must_change"), (Text, "earlier"), (Word, "link?")];
        tables.create("passwords", "user_id", &columns).await?;
        tables.index("passwords", "link").await?;
        tables.create("authenticators", "user_id", &[(Long, "user_id period?"), (Text, "secret? recovery")]).await?;
        let columns = [(Long, "id space_id"), (Word, "via role agreed"), (Text, "name")];
        tables.create("team_groups", "id", &columns).await?;
        tables.index("team_groups", "space_id").await
    }
}
