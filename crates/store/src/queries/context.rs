//! Conversations' summaries, and what was sent to models.

use lingshu_core::Id;
use sea_orm::{ColumnTrait, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, Select};

use crate::{
    Changes, CompactionRow, Page, Paged, RequestPartRow, RequestRow, Result, Store, SummaryRow, TurnRow, compaction,
    request, request_part, summary, turn,
};

/// Well within every database's limit on bound values.
const PARTS_AT_ONCE: usize = 500;

impl Store {
    pub async fn compaction(&self, space: Id, conversation: Id) -> Result<Option<CompactionRow>> {
        let row = compaction::Entity::find_by_id(conversation).filter(compaction::Column::SpaceId.eq(space));
        Ok(row.one(&self.reader).await?)
    }

    /// The latest first.
    pub async fn summaries(&self, space: Id, conversation: Id, page: Page) -> Result<Paged<SummaryRow>> {
        let rows = summary::Entity::find().filter(summary::Column::ConversationId.eq(conversation));
        self.page(rows.filter(summary::Column::SpaceId.eq(space)), summary::Column::Id, Order::Desc, page).await
    }

    /// A conversation's own turns that follow `after`, the latest first.
    pub async fn latest_turns(&self, space: Id, conversation: Id, after: Id, page: Page) -> Result<Paged<TurnRow>> {
        self.page(turns_after(space, conversation, after), turn::Column::Id, Order::Desc, page).await
    }

    /// The first of the same turns.
    pub async fn next_turns(&self, space: Id, conversation: Id, after: Id, limit: u64) -> Result<Vec<TurnRow>> {
        let rows = turns_after(space, conversation, after).order_by_asc(turn::Column::Id);
        Ok(rows.limit(limit).all(&self.reader).await?)
    }

    /// The first first.
    pub async fn requests(&self, space: Id, run: Id, page: Page) -> Result<Paged<RequestRow>> {
        self.page(requests(space, run), request::Column::Id, Order::Asc, page).await
    }

    pub async fn request(&self, space: Id, run: Id, id: Id) -> Result<Option<RequestRow>> {
        Ok(requests(space, run).filter(request::Column::Id.eq(id)).one(&self.reader).await?)
    }

    pub async fn request_parts(&self, space: Id, owner: Id, digests: &[String]) -> Result<Vec<RequestPartRow>> {
        let mut parts = Vec::new();
        for digests in digests.chunks(PARTS_AT_ONCE) {
            let rows = request_part::Entity::find()
                .filter(request_part::Column::OwnerId.eq(owner))
                .filter(request_part::Column::SpaceId.eq(space))
                .filter(request_part::Column::Digest.is_in(digests.iter().cloned()));
            parts.extend(rows.all(&self.reader).await?);
        }
        Ok(parts)
    }
}

fn turns_after(space: Id, conversation: Id, after: Id) -> Select<turn::Entity> {
    turn::Entity::find()
        .filter(turn::Column::OwnerId.eq(conversation))
        .filter(turn::Column::SpaceId.eq(space))
        .filter(turn::Column::Id.gt(after))
        .filter(turn::Column::Message.is_not_null())
}

fn requests(space: Id, run: Id) -> Select<request::Entity> {
    request::Entity::find().filter(request::Column::RunId.eq(run)).filter(request::Column::SpaceId.eq(space))
}

impl Changes {
    pub(super) fn delete_requests(&mut self, runs: &[Id]) -> &mut Self {
        self.delete_where::<RequestRow>(request::Column::RunId.is_in(runs.iter().copied()))
            .delete_where::<RequestPartRow>(request_part::Column::OwnerId.is_in(runs.iter().copied()))
    }

    /// What a conversation has beside its turns.
    pub fn delete_context(&mut self, conversation: Id) -> &mut Self {
        self.delete_where::<CompactionRow>(compaction::Column::ConversationId.eq(conversation))
            .delete_where::<SummaryRow>(summary::Column::ConversationId.eq(conversation))
            .delete_where::<RequestPartRow>(request_part::Column::OwnerId.eq(conversation))
    }
}
