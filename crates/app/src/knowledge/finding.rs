use std::collections::HashMap;
use std::sync::Arc;

use lingshu_core::Id;
use lingshu_store::CollectionRow;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Actor, App, Error, Result};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct KnowledgeQuery {
    /// Words, or a whole question.
    pub query: String,
    /// As the space's settings say unless named, and at most 100.
    pub limit: Option<usize>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct FoundPassages {
    /// The best first.
    pub items: Vec<FoundPassage>,
    /// Always null, since there is one page.
    pub next: Option<String>,
    /// Why the embedding model did not serve, if one is set and did not.
    pub keyword_only: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct FoundPassage {
    /// Its name.
    pub document: String,
    pub text: String,
    /// From 0 to 1.
    pub score: f64,
    pub collection: String,
    pub collection_id: Id,
    pub document_id: Id,
    /// In its document, from 0.
    pub position: u32,
}

pub(crate) fn check_query(field: &str, query: &str) -> Result<()> {
    if query.trim().is_empty() {
        return Err(Error::bad_field(field, "missing", "there is nothing to search for", "Write something."));
    }
    Ok(())
}

impl App {
    /// In one collection, or else in all of the space's.
    pub async fn search_knowledge(
        &self,
        actor: &Actor,
        only: Option<Id>,
        query: KnowledgeQuery,
    ) -> Result<FoundPassages> {
        let collections = match only {
            Some(id) => vec![self.knowledge.collection(actor.space, id)?],
            None => self.knowledge.collections(actor.space),
        };
        self.search_collections(actor.space, &collections, query).await
    }

    pub(super) async fn search_collections(
        &self,
        space: Id,
        collections: &[Arc<CollectionRow>],
        KnowledgeQuery { query, limit }: KnowledgeQuery,
    ) -> Result<FoundPassages> {
        check_query("query", &query)?;
        let corpora = Vec::from_iter(collections.iter().map(|row| row.id));
        let found = self.find(space, &corpora, &query, limit).await?;
        let mut names = HashMap::new();
        for collection in collections {
            let ids = Vec::from_iter(found.hits.iter().filter(|hit| hit.corpus == collection.id).map(|hit| hit.source));
            if !ids.is_empty() {
                self.store.note_use(space, collection.id, self.engine.now());
                let rows = self.document_rows(collection, &ids).await?;
                names.extend(rows.into_iter().map(|row| (row.id, (collection.name.clone(), row.name))));
            }
        }
        // One that has no name was deleted meanwhile.
        let items = found.hits.into_iter().filter_map(|hit| {
            let (collection, document) = names.get(&hit.source)?.clone();
            let (collection_id, document_id, position) = (hit.corpus, hit.source, hit.position);
            let score = (f64::from(hit.score) * 1e4).round() / 1e4;
            Some(FoundPassage { document, text: hit.text, score, collection, collection_id, document_id, position })
        });
        Ok(FoundPassages { items: items.collect(), next: None, keyword_only: found.keyword_only })
    }
}
