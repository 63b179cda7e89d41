use lingshu_core::Id;
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, Order, PaginatorTrait, QueryFilter, QueryOrder, QuerySelect, Select,
};

use crate::{Changes, MemoryItemRow, MemoryRow, Page, Paged, Result, Store, memory, memory_item};

const DELETED_AT_ONCE: usize = 500;

/// An item must pass all that are named.
#[derive(Default)]
pub struct MemoryFilter<'a> {
    pub kind: Option<&'a str>,
    pub ids: Option<Vec<Id>>,
    pub digest: Option<&'a str>,
    pub day: Option<&'a str>,
    pub source: Option<Id>,
    pub piece: Option<Id>,
}

impl Store {
    pub async fn memory_of(&self, space: Id, agent: Id, user: Id) -> Result<Option<MemoryRow>> {
        Ok(memories(space, agent).filter(memory::Column::UserId.eq(user)).one(&self.reader).await?)
    }

    /// Of all the agent's users.
    pub async fn memories(&self, space: Id, agent: Id) -> Result<Vec<MemoryRow>> {
        Ok(memories(space, agent).all(&self.reader).await?)
    }

    /// Across all spaces, for start-up.
    pub async fn stale_memories(&self) -> Result<Vec<MemoryRow>> {
        Ok(memory::Entity::find().filter(memory::Column::IsStale.eq(true)).all(&self.reader).await?)
    }

    /// The latest first.
    pub async fn memory_items(
        &self,
        memory: &MemoryRow,
        filter: MemoryFilter<'_>,
        page: Page,
    ) -> Result<Paged<MemoryItemRow>> {
        self.page(items(memory, filter), memory_item::Column::Id, Order::Desc, page).await
    }

    pub async fn count_memory_items(&self, memory: &MemoryRow, filter: MemoryFilter<'_>) -> Result<u64> {
        Ok(items(memory, filter).count(&self.reader).await?)
    }

    /// All but the latest `kept`.
    pub async fn surplus_memory_items(
        &self,
        memory: &MemoryRow,
        filter: MemoryFilter<'_>,
        kept: u64,
    ) -> Result<Vec<MemoryItemRow>> {
        let latest_first = items(memory, filter).order_by_desc(memory_item::Column::Id);
        Ok(latest_first.offset(kept).limit(Page::ALL.limit).all(&self.reader).await?)
    }
}

fn memories(space: Id, agent: Id) -> Select<memory::Entity> {
    memory::Entity::find().filter(memory::Column::SpaceId.eq(space)).filter(memory::Column::AgentId.eq(agent))
}

fn items(memory: &MemoryRow, filter: MemoryFilter) -> Select<memory_item::Entity> {
    use memory_item::Column;
    let wanted = Condition::all()
        .add(Column::SpaceId.eq(memory.space_id))
        .add(Column::MemoryId.eq(memory.id))
        .add_option(filter.kind.map(|kind| Column::Kind.eq(kind)))
        .add_option(filter.ids.map(|ids| Column::Id.is_in(ids)))
        .add_option(filter.digest.map(|digest| Column::Digest.eq(digest)))
        .add_option(filter.day.map(|day| Column::Day.eq(day)))
        .add_option(filter.source.map(|source| Column::SourceId.eq(source)))
        .add_option(filter.piece.map(|piece| Column::PieceId.eq(piece)));
    memory_item::Entity::find().filter(wanted)
}

impl Changes {
    pub fn delete_memory_items(&mut self, items: &[MemoryItemRow]) -> &mut Self {
        for items in items.chunks(DELETED_AT_ONCE) {
            self.delete_where::<MemoryItemRow>(memory_item::Column::Id.is_in(items.iter().map(|item| item.id)));
        }
        self
    }

    pub fn delete_whole_memory(&mut self, row: &MemoryRow) -> &mut Self {
        self.delete_where::<MemoryItemRow>(memory_item::Column::MemoryId.eq(row.id)).delete(row)
    }
}
