//! A search, from the query to the passages.

use std::sync::Arc;

use lingshu_core::Id;
use lingshu_knowledge::{Index, Meaning, Query, Vector, rank};
use quick_cache::sync::Cache;

use super::embedder::{Embedder, QUERY_PATIENCE, Refusal, late};
use super::indexes::unusable;
use super::{Corpus, Found, Hit, SearchSettings, work};
use crate::{App, Result};

/// In characters. The rest is not read.
const LONGEST_QUERY: usize = 500;
pub const MOST_HITS: usize = 100;

/// By space, model and query.
pub type QueryVectors = Cache<(Id, String, String), Arc<Vector>>;

pub fn query_vectors() -> QueryVectors {
    Cache::new(2000)
}

impl App {
    /// Without a `limit`, as many as the space's settings say.
    pub async fn find(&self, space: Id, corpora: &[Id], query: &str, limit: Option<usize>) -> Result<Found> {
        let (mut searched, mut indexes) = (Vec::new(), Vec::new());
        for &id in corpora {
            let corpus = Corpus { space, id };
            let index = self.open_index(corpus, None).await?;
            if !index.is_empty() && !searched.contains(&corpus) {
                searched.push(corpus);
                indexes.push(index);
            }
        }
        let query = String::from_iter(query.trim().chars().take(LONGEST_QUERY));
        if indexes.is_empty() || !query.contains(char::is_alphanumeric) {
            return Ok(Found::default());
        }
        let vector = match self.working_embedder(space).await {
            Ok(None) => Ok(None),
            Ok(Some((_, Some(why)))) | Err(why) => Err(why),
            Ok(Some((embedder, None))) => {
                for (corpus, index) in searched.iter().zip(&mut indexes) {
                    *index = self.open_index(*corpus, Some(&embedder.tag)).await?;
                }
                Box::pin(self.query_vector(space, &embedder, &searched, &indexes, &query)).await.map(Some)
            }
        };
        let (settings, keyword_only) =
            (self.engine.section::<SearchSettings>(space).await?, vector.as_ref().err().cloned());
        let meaning = vector.ok().flatten().map(|vector| Meaning { vector, threshold: settings.threshold as f32 });
        let limit = limit.unwrap_or(settings.results as usize).clamp(1, MOST_HITS);
        let matches = work::prompt(move || rank(&indexes, &Query::new(&query), meaning.as_ref(), limit)).await?;
        let matches = matches.map_err(unusable)?;
        let ids = Vec::from_iter(matches.iter().map(|found| found.passage));
        let mut rows = self.store.passages_by_id(space, &ids).await?;
        let hits = matches.into_iter().filter_map(|found| {
            let row = rows.swap_remove(rows.iter().position(|row| row.id == found.passage)?);
            let (corpus, source, position) = (row.corpus_id, row.source_id, row.position as u32);
            Some(Hit { corpus, source, position, text: row.text, score: found.score })
        });
        Ok(Found { hits: hits.collect(), keyword_only })
    }

    /// Why the space's searches are by keyword alone just now, if it has an embedder.
    pub(crate) async fn outage(&self, space: Id) -> Option<String> {
        self.working_embedder(space).await.map_or_else(Some, |working| working?.1)
    }

    /// Or else why the search has to do without.
    async fn query_vector(
        &self,
        space: Id,
        embedder: &Embedder,
        corpora: &[Corpus],
        indexes: &[Arc<Index>],
        query: &str,
    ) -> std::result::Result<Arc<Vector>, String> {
        let lengths = Vec::from_iter(indexes.iter().flat_map(|index| index.dimensions()));
        if lengths.is_empty() {
            return Err("the passages have not been embedded yet".to_owned());
        }
        let key = (space, embedder.tag.clone(), query.to_owned());
        let asked =
            self.search.queries.get_or_insert_async(&key, async { embedder.embed_one(query).await.map(Arc::new) });
        let limit = self.engine.now() + QUERY_PATIENCE;
        let vector = tokio::select! {
            biased;
            answer = asked => answer.map_err(|Refusal { why, .. }| why),
            () = self.engine.clock.sleep_until(Some(limit)) => Err(late(QUERY_PATIENCE)),
        };
        let vector = vector.inspect_err(|why| self.note_outage(space, Some(&embedder.tag), why))?;
        if lengths.iter().all(|length| *length == vector.dimensions()) {
            return Ok(vector);
        }
        self.search.queries.remove(&key);
        self.search.followers.of(space).doubt(corpora);
        Err("the embedding model has changed, so the passages are being embedded again".to_owned())
    }
}
