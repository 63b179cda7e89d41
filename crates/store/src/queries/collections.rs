use lingshu_core::{DocumentStatus, Id};
use sea_orm::sea_query::Expr;
use sea_orm::{ColumnTrait, Condition, DbBackend, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, Select};

use super::contains;
use crate::{
    AgentRow, Changes, CollectionRow, DocumentPartRow, DocumentRow, Page, Paged, Result, Store, agent, collection,
    document, document_part,
};

#[derive(Default)]
pub struct DocumentFilter<'a> {
    pub ids: Option<&'a [Id]>,
    pub name: Option<&'a str>,
    /// A part of the name.
    pub search: Option<&'a str>,
    pub status: Option<DocumentStatus>,
}

impl Store {
    /// Of all spaces, the oldest first.
    pub async fn all_collections(&self) -> Result<Vec<CollectionRow>> {
        Ok(collection::Entity::find().order_by_asc(collection::Column::Id).all(&self.reader).await?)
    }

    /// The latest first.
    pub async fn documents(
        &self,
        of: &CollectionRow,
        filter: DocumentFilter<'_>,
        page: Page,
    ) -> Result<Paged<DocumentRow>> {
        let without_nul = |text: &str| text.replace('\0', "\u{fffd}");
        let wanted = Condition::all()
            .add_option(filter.ids.map(|ids| document::Column::Id.is_in(ids.iter().copied())))
            .add_option(filter.name.map(|name| document::Column::Name.eq(without_nul(name))))
            .add_option(filter.search.map(|part| contains(document::Column::Name, &without_nul(part))))
            .add_option(filter.status.map(|status| document::Column::Status.eq(status)));
        self.page(documents(of).filter(wanted), document::Column::Id, Order::Desc, page).await
    }

    /// In no order. An ordered query might go through the whole collection by id, and not by the index of names.
    pub async fn documents_named(&self, of: &CollectionRow, name: &str) -> Result<Vec<DocumentRow>> {
        Ok(documents(of).filter(document::Column::Name.eq(name)).all(&self.reader).await?)
    }

    /// For each status, how many documents and how many passages.
    pub async fn document_counts(&self, of: &CollectionRow) -> Result<Vec<(DocumentStatus, i64, i64)>> {
        // The servers' sums are decimals, and MySQL has its own name for a 64-bit integer.
        let whole = if self.reader.get_database_backend() == DbBackend::MySql { "signed" } else { "bigint" };
        let rows =
            documents(of).select_only().column(document::Column::Status).expr_as(Expr::cust("count(*)"), "count");
        let rows = rows.expr_as(Expr::cust(format!("cast(sum(passages) as {whole})")), "total");
        Ok(rows.group_by(document::Column::Status).into_tuple().all(&self.reader).await?)
    }

    /// The oldest with this status, of the oldest of these collections that has any.
    pub async fn documents_due(
        &self,
        space: Id,
        collections: &[Id],
        status: DocumentStatus,
        most: u64,
    ) -> Result<Vec<DocumentRow>> {
        if collections.is_empty() {
            return Ok(Vec::new());
        }
        let rows = document::Entity::find().filter(document::Column::SpaceId.eq(space));
        let rows = rows.filter(document::Column::Status.eq(status));
        let rows = rows.filter(document::Column::CollectionId.is_in(collections.iter().copied()));
        let rows = rows.order_by_asc(document::Column::CollectionId).order_by_asc(document::Column::Id);
        let mut rows = rows.limit(most).all(&self.reader).await?;
        rows.truncate(rows.partition_point(|row| row.collection_id == rows[0].collection_id));
        Ok(rows)
    }

    /// Each document's in their order.
    pub async fn document_parts(&self, of: &CollectionRow, documents: &[Id]) -> Result<Vec<DocumentPartRow>> {
        let mut parts = document_part::Entity::find().filter(parts(of, Some(documents))).all(&self.reader).await?;
        parts.sort_by_key(|part| part.id);
        Ok(parts)
    }
}

fn owned_by(of: &CollectionRow) -> Condition {
    Condition::all().add(document::Column::SpaceId.eq(of.space_id)).add(document::Column::CollectionId.eq(of.id))
}

fn documents(of: &CollectionRow) -> Select<document::Entity> {
    document::Entity::find().filter(owned_by(of))
}

fn among(of: &CollectionRow, ids: Option<&[Id]>) -> Condition {
    owned_by(of).add_option(ids.map(|ids| document::Column::Id.is_in(ids.iter().copied())))
}

fn parts(of: &CollectionRow, documents: Option<&[Id]>) -> Condition {
    Condition::all()
        .add(document_part::Column::SpaceId.eq(of.space_id))
        .add(document_part::Column::CollectionId.eq(of.id))
        .add_option(documents.map(|ids| document_part::Column::DocumentId.is_in(ids.iter().copied())))
}

/// With no `ids`, each of these is for the whole collection.
impl Changes {
    /// Those that are ready are to be indexed again.
    pub fn reopen_documents(&mut self, of: &CollectionRow, ids: Option<&[Id]>) -> &mut Self {
        let wanted = among(of, ids).add(document::Column::Status.eq(DocumentStatus::Ready));
        self.update_where::<DocumentRow>([(document::Column::Status, DocumentStatus::Indexing.into())], wanted, false)
    }

    pub fn delete_texts(&mut self, of: &CollectionRow, ids: Option<&[Id]>) -> &mut Self {
        self.delete_where::<DocumentPartRow>(parts(of, ids))
    }

    pub fn delete_documents(&mut self, of: &CollectionRow, ids: Option<&[Id]>) -> &mut Self {
        self.delete_texts(of, ids).delete_where::<DocumentRow>(among(of, ids))
    }
}

impl Changes {
    /// Does nothing if the agent has been saved since `row` was read, so that no edit is lost.
    pub fn amend_agent(&mut self, row: &AgentRow, document: String) -> &mut Self {
        let as_read = Condition::all().add(agent::Column::Id.eq(row.id)).add(agent::Column::Document.eq(&row.document));
        self.update_where::<AgentRow>([(agent::Column::Document, document.into())], as_read, false)
    }
}
