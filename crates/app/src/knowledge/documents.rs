use lingshu_core::{DocumentStatus, Id};
use lingshu_store::{Changes, CollectionRow, DocumentFilter, DocumentRow, Page};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::adding::document_name;
use super::{Document, Passage, corpus};
use crate::{Actor, App, Error, List, Paging, Result};

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WhichDocuments {
    /// Exactly this name.
    pub name: Option<String>,
    /// A part of the name.
    pub search: Option<String>,
    /// Only those that failed.
    pub failed: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DocumentChange {
    pub name: String,
}

impl App {
    /// The latest first.
    pub async fn documents(
        &self,
        actor: &Actor,
        id: Id,
        which: WhichDocuments,
        paging: Paging,
    ) -> Result<List<Document>> {
        let collection = self.knowledge.collection(actor.space, id)?;
        let status = (which.failed == Some(true)).then_some(DocumentStatus::Failed);
        let filter = DocumentFilter { ids: None, name: which.name.as_deref(), search: which.search.as_deref(), status };
        let page = self.store.documents(&collection, filter, paging.page()?).await?;
        Ok(List::new(self.show_documents(&collection, page.items).await?, page.next))
    }

    pub async fn knowledge_document(&self, actor: &Actor, collection: Id, id: Id) -> Result<Document> {
        let collection = self.knowledge.collection(actor.space, collection)?;
        let row = self.document_row(&collection, id).await?;
        Ok(self.show_documents(&collection, vec![row]).await?.remove(0))
    }

    pub async fn document_passages(
        &self,
        actor: &Actor,
        collection: Id,
        id: Id,
        paging: Paging,
    ) -> Result<List<Passage>> {
        let collection = self.knowledge.collection(actor.space, collection)?;
        self.document_row(&collection, id).await?;
        Ok(self.passages(corpus(&collection), id, paging.page()?).await?.into())
    }

    pub async fn rename_document(
        &self,
        actor: &Actor,
        collection: Id,
        id: Id,
        change: DocumentChange,
    ) -> Result<Document> {
        let name = document_name(&change.name)?;
        // It was not meant to replace those of its new name.
        self.change_document(actor, collection, id, "document.rename", |row| (row.name, row.replaces) = (name, false))
            .await
    }

    /// Does nothing to one that has not failed.
    pub async fn retry_document(&self, actor: &Actor, collection: Id, id: Id) -> Result<Document> {
        let reopen = |row: &mut DocumentRow| {
            if row.error.take().is_some() {
                row.status = if row.characters == 0 { DocumentStatus::Queued } else { DocumentStatus::Indexing };
            }
        };
        self.change_document(actor, collection, id, "document.retry", reopen).await
    }

    async fn change_document(
        &self,
        actor: &Actor,
        collection: Id,
        id: Id,
        action: &str,
        change: impl FnOnce(&mut DocumentRow),
    ) -> Result<Document> {
        let (collection, _alone) = self.hold_collection(actor.space, collection).await?;
        let mut row = self.document_row(&collection, id).await?;
        change(&mut row);
        let mut changes = self.audited(actor, action, id, &row.name);
        changes.update(&row);
        self.store.commit(changes).await?;
        self.knowledge.workers.wake(actor.space);
        Ok(self.show_documents(&collection, vec![row]).await?.remove(0))
    }

    pub async fn delete_document(&self, actor: &Actor, collection: Id, id: Id) -> Result<()> {
        let (collection, _alone) = self.hold_collection(actor.space, collection).await?;
        let name = self.document_row(&collection, id).await?.name;
        self.remove_documents(&collection, Some(&[id]), self.audited(actor, "document.delete", id, &name)).await
    }

    /// These or else all, together with `changes`. Hold the collection.
    pub(super) async fn remove_documents(
        &self,
        of: &CollectionRow,
        ids: Option<&[Id]>,
        mut changes: Changes,
    ) -> Result<()> {
        // If the rest is cut short, they are indexed again, and do not stay `ready` with no passages.
        let mut first = Changes::default();
        first.reopen_documents(of, ids);
        self.store.commit(first).await?;
        self.knowledge.workers.of(of.space_id).to_index.notify_one();
        match ids {
            Some(ids) => {
                self.unindex(corpus(of), ids).await?;
                self.store.blobs().discard(of.id, ids).await?;
            }
            None => {
                self.drop_corpus(corpus(of)).await?;
                self.store.blobs().remove(&[of.id]).await?;
            }
        }
        changes.delete_documents(of, ids);
        Ok(self.store.commit(changes).await?)
    }

    /// Those that exist, the latest first.
    pub(super) async fn document_rows(&self, of: &CollectionRow, ids: &[Id]) -> Result<Vec<DocumentRow>> {
        let filter = DocumentFilter { ids: Some(ids), ..DocumentFilter::default() };
        Ok(self.store.documents(of, filter, Page::ALL).await?.items)
    }

    pub(super) async fn document_row(&self, of: &CollectionRow, id: Id) -> Result<DocumentRow> {
        self.document_rows(of, &[id]).await?.pop().ok_or_else(|| Error::not_found("document"))
    }
}
