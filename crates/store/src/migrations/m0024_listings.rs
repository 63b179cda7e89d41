use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        let numbers = (Long, "id space_id author_id? withdrawn_by? uses ratings stars score created_at updated_at");
        let columns = [numbers, (Int, "version"), (Word, "kind"), (Text, "card chinese_card? words")];
        tables.create("listings", "id", &columns).await?;
        for columns in ["space_id updated_at id", "space_id uses id", "space_id score id", "author_id"] {
            tables.index("listings", columns).await?;
        }

        let texts = (Text, "note? document chinese_document?");
        let columns = [(Long, "listing_id space_id created_at"), (Int, "number"), texts];
        tables.create("listing_versions", "listing_id number", &columns).await?;

        let words = (Word, "facet word shown language?");
        tables.create("listing_labels", "id", &[(Long, "id listing_id space_id"), words]).await?;
        tables.index("listing_labels", "listing_id").await?;
        tables.index("listing_labels", "space_id facet word listing_id").await?;

        let columns = [(Long, "listing_id user_id space_id"), (Int, "stars")];
        tables.create("listing_ratings", "listing_id user_id", &columns).await?;

        let numbers = (Long, "id listing_id space_id user_id at");
        let columns = [numbers, (Int, "version"), (Word, "kind action"), (Text, "name chinese_name? signature?")];
        tables.create("listing_events", "id", &columns).await?;
        tables.index("listing_events", "space_id id").await?;
        tables.index("listing_events", "listing_id id").await?;

        let columns = [(Long, "id listing_id space_id user_id created_at"), (Int, "version"), (Text, "sender text")];
        tables.create("listing_feedback", "id", &columns).await?;
        tables.index("listing_feedback", "listing_id id").await?;

        let columns = [(Long, "listing_id space_id agent_id user_id")];
        tables.create("followers", "listing_id space_id", &columns).await?;

        let columns =
            [(Long, "id space_id created_at updated_at"), (Word, "name"), (Text, "description skill arguments")];
        tables.create("step_templates", "id", &columns).await?;
        tables.unique("step_templates", "space_id name").await
    }
}
