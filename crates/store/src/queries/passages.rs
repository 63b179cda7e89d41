use lingshu_core::Id;
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, Select};

use crate::passage::{Column, Entity};
use crate::{Changes, Page, Paged, PassageRow, Result, Store};

/// Keeps a statement within every database's limit on values.
const MOST_LISTED: usize = 500;

impl Store {
    /// In their order.
    pub async fn passages(&self, space: Id, corpus: Id, source: Id, page: Page) -> Result<Paged<PassageRow>> {
        let after = page.after.map(|after| Column::Position.gt(after));
        let rows = passages(space, corpus).filter(Condition::all().add(Column::SourceId.eq(source)).add_option(after));
        let mut items = rows.order_by(Column::Position, Order::Asc).limit(page.limit + 1).all(&self.reader).await?;
        let has_more = items.len() as u64 > page.limit;
        items.truncate(page.limit as usize);
        let next = items.last().filter(|_| has_more).map(|last| last.position.into());
        Ok(Paged { items, next })
    }

    pub async fn passage_ids(&self, space: Id, corpus: Id) -> Result<Vec<Id>> {
        Ok(passages(space, corpus).select_only().column(Column::Id).into_tuple().all(&self.reader).await?)
    }

    /// Each one's id, source, position and text.
    pub async fn passages_of(&self, space: Id, corpus: Id, sources: &[Id]) -> Result<Vec<(Id, Id, i32, String)>> {
        let mut all = Vec::new();
        for sources in sources.chunks(MOST_LISTED) {
            let rows = passages(space, corpus).filter(Column::SourceId.is_in(sources.iter().copied()));
            let rows = rows.select_only().columns([Column::Id, Column::SourceId, Column::Position, Column::Text]);
            all.extend(rows.into_tuple::<(Id, Id, i32, String)>().all(&self.reader).await?);
        }
        Ok(all)
    }

    /// The space is checked here, since SQLite would otherwise read through all of its passages.
    pub async fn passages_by_id(&self, space: Id, ids: &[Id]) -> Result<Vec<PassageRow>> {
        let mut all = Vec::new();
        for ids in ids.chunks(MOST_LISTED) {
            let rows = Entity::find().filter(Column::Id.is_in(ids.iter().copied())).all(&self.reader).await?;
            all.extend(rows.into_iter().filter(|row| row.space_id == space));
        }
        Ok(all)
    }

    /// The first `limit` past the passage `after`.
    pub async fn vectors(
        &self,
        [space, corpus]: [Id; 2],
        model: &str,
        after: Id,
        limit: u64,
    ) -> Result<Vec<(Id, Option<String>)>> {
        let rows = passages(space, corpus).filter(Column::Model.eq(model)).filter(Column::Id.gt(after));
        let rows = rows.select_only().columns([Column::Id, Column::Vector]).order_by(Column::Id, Order::Asc);
        Ok(rows.limit(limit).into_tuple().all(&self.reader).await?)
    }

    /// Some that the model has not seen, if there are any.
    pub async fn unembedded(&self, [space, corpus]: [Id; 2], model: &str, limit: u64) -> Result<Vec<(Id, String)>> {
        // Two ranges, since `<>` would read past all that are done.
        for others in [Column::Model.lt(model), Column::Model.gt(model)] {
            let rows = passages(space, corpus).filter(others).select_only().columns([Column::Id, Column::Text]);
            let rows = rows.order_by(Column::Model, Order::Asc).order_by(Column::Id, Order::Asc).limit(limit);
            let rows: Vec<(Id, String)> = rows.into_tuple().all(&self.reader).await?;
            if !rows.is_empty() {
                return Ok(rows);
            }
        }
        Ok(Vec::new())
    }

    /// How many passages the model has seen.
    pub async fn embedded(&self, [space, corpus]: [Id; 2], model: &str) -> Result<i64> {
        let rows = passages(space, corpus).filter(Column::Model.eq(model)).select_only();
        Ok(rows.column_as(Column::Id.count(), "count").into_tuple().one(&self.reader).await?.unwrap_or(0))
    }

    /// The same for each of these sources. Filtering by the model here would have all of the corpus read.
    pub async fn embedded_of(&self, [space, corpus]: [Id; 2], model: &str, sources: &[Id]) -> Result<Vec<(Id, i64)>> {
        let mut counts = Vec::new();
        for sources in sources.chunks(MOST_LISTED) {
            let rows = passages(space, corpus).filter(Column::SourceId.is_in(sources.iter().copied())).select_only();
            let rows = rows.columns([Column::SourceId, Column::Model]).column_as(Column::Id.count(), "count");
            let rows = rows.group_by(Column::SourceId).group_by(Column::Model).into_tuple::<(Id, String, i64)>();
            let seen = rows.all(&self.reader).await?.into_iter().filter(|(_, by, _)| by == model);
            counts.extend(seen.map(|(source, _, count)| (source, count)));
        }
        Ok(counts)
    }

    /// How many passages a space has, by corpus and model.
    pub async fn passage_counts(&self, space: Id) -> Result<Vec<(Id, String, i64)>> {
        let rows = Entity::find().filter(Column::SpaceId.eq(space)).select_only();
        let rows = rows.columns([Column::CorpusId, Column::Model]).column_as(Column::Id.count(), "count");
        Ok(rows.group_by(Column::CorpusId).group_by(Column::Model).into_tuple().all(&self.reader).await?)
    }

    /// For start-up.
    pub async fn spaces_with_passages(&self) -> Result<Vec<Id>> {
        Ok(Entity::find().select_only().column(Column::SpaceId).distinct().into_tuple().all(&self.reader).await?)
    }
}

fn passages(space: Id, corpus: Id) -> Select<Entity> {
    Entity::find().filter(Column::SpaceId.eq(space)).filter(Column::CorpusId.eq(corpus))
}

impl Changes {
    pub fn delete_passages(&mut self, ids: &[Id]) -> &mut Self {
        self.delete_where::<PassageRow>(Column::Id.is_in(ids.iter().copied()))
    }

    /// Those that are gone stay gone.
    pub fn set_vector(&mut self, passages: &[Id], model: &str, vector: Option<String>) -> &mut Self {
        let values = [(Column::Model, model.into()), (Column::Vector, vector.into())];
        self.update_where::<PassageRow>(values, Condition::all().add(Column::Id.is_in(passages.iter().copied())), false)
    }
}
