//! Searching passages by keyword and by meaning, for whatever keeps text: documents, memories, conversations.
//!
//! Passages and their vectors are rows. An index is a cache of them, which is compared with the rows when it is opened.

mod embedder;
mod finding;
mod following;
mod indexes;
mod settings;
mod work;
mod writing;

use std::collections::HashMap;

pub(crate) use finding::MOST_HITS;
use lingshu_core::Id;
use lingshu_store::{Page, Paged, PassageRow};
pub use settings::*;

use crate::backend::Backend;
use crate::{App, Result};

/// Whatever is searched as one, such as a collection. Each has its own index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Corpus {
    pub space: Id,
    pub id: Id,
}

#[derive(Clone, Debug)]
pub struct Hit {
    pub corpus: Id,
    pub source: Id,
    /// From 0.
    pub position: u32,
    pub text: String,
    /// From 0 to 1.
    pub score: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Found {
    /// The best first.
    pub hits: Vec<Hit>,
    /// Why, if an embedder is set but did not serve.
    pub keyword_only: Option<String>,
}

#[derive(Debug, Default)]
pub struct Embedded {
    /// Whether the space has an embedder.
    pub is_wanted: bool,
    /// How many passages today's model has dealt with: of all sources, and of each that was named.
    pub total: i64,
    pub sources: HashMap<Id, u32>,
    pub outage: Option<String>,
}

pub(crate) struct State {
    backend: Backend,
    indexes: indexes::Indexes,
    followers: following::Followers,
    queries: finding::QueryVectors,
}

impl State {
    pub fn new(backend: &Backend) -> State {
        let (indexes, followers) = Default::default();
        State { backend: backend.clone(), indexes, followers, queries: finding::query_vectors() }
    }
}

impl Corpus {
    fn ids(self) -> [Id; 2] {
        [self.space, self.id]
    }
}

impl App {
    /// By the space's size and overlap.
    pub async fn cut(&self, space: Id, text: String) -> Result<Vec<String>> {
        let settings = self.engine.section::<SearchSettings>(space).await?;
        let (size, overlap) = (settings.chunk_size as usize, settings.chunk_overlap as usize);
        work::sized(text.len(), move || lingshu_knowledge::cut(&text, size, overlap)).await
    }

    pub async fn passages(&self, corpus: Corpus, source: Id, page: Page) -> Result<Paged<PassageRow>> {
        Ok(self.store.passages(corpus.space, corpus.id, source, page).await?)
    }

    pub async fn embedded(&self, corpus: Corpus, sources: &[Id]) -> Result<Embedded> {
        let (model, outage) = match self.working_embedder(corpus.space).await {
            Ok(None) => return Ok(Embedded::default()),
            Ok(Some((embedder, outage))) => (embedder.tag, outage),
            Err(why) => return Ok(Embedded { is_wanted: true, outage: Some(why), ..Embedded::default() }),
        };
        let counts = self.store.embedded_of(corpus.ids(), &model, sources).await?;
        let sources = counts.into_iter().map(|(source, count)| (source, count as u32)).collect();
        let total = self.store.embedded(corpus.ids(), &model).await?;
        Ok(Embedded { is_wanted: true, total, sources, outage })
    }
}
