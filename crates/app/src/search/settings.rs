//! The `search` section of a space's settings, and seeing that its embedder works.

use std::sync::Arc;
use std::time::Instant;

use lingshu_engine::Section;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::harness::Tab;
use crate::{Actor, App, Error, Result};

#[derive(Clone, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct SearchSettings {
    /// The longest passage, in characters. It holds for what is added or rebuilt from now on.
    #[schemars(range(min = 50, max = 4000))]
    pub chunk_size: u32,
    /// How many characters a passage may share with the one before. At most half of the size.
    pub chunk_overlap: u32,
    /// How many passages a search gives, unless it names a limit.
    #[schemars(range(min = 1, max = 100))]
    pub results: u32,
    /// The least similarity at which a passage is found by its meaning alone.
    #[schemars(range(min = 0, max = 1))]
    pub threshold: f64,
    /// Without one, search is by keyword.
    pub embedder: Option<EmbedderChoice>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema, ToSchema)]
#[schemars(deny_unknown_fields)]
pub struct EmbedderChoice {
    /// The name or id of one of kind `model`. Without it, the default model's server.
    pub connection: Option<String>,
    /// Without it, the connection's own.
    #[schemars(length(min = 1, max = 200))]
    pub model: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct EmbedderTest {
    pub ok: bool,
    /// Why not.
    pub message: Option<String>,
    pub dimensions: Option<usize>,
    pub duration_ms: u64,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct SearchStatus {
    /// Of documents, memories and all else that the space searches.
    pub passages: i64,
    /// How many of them the embedder has dealt with. Null if there is none.
    #[schema(required)]
    pub embedded: Option<i64>,
    /// Why search is by keyword alone for now.
    #[schema(required)]
    pub outage: Option<String>,
}

impl Default for SearchSettings {
    fn default() -> Self {
        SearchSettings { chunk_size: 500, chunk_overlap: 150, results: 5, threshold: 0.2, embedder: None }
    }
}

impl Section for SearchSettings {
    const NAME: &str = "search";
}

impl Tab for SearchSettings {
    async fn check(&self, app: &App, actor: &Actor) -> Result<()> {
        if self.chunk_overlap > self.chunk_size / 2 {
            let (message, remedy) = ("the overlap is more than half of a passage", "Lower it, or raise the size.");
            return Err(Error::bad_field("chunk_overlap", "too_large", message, remedy));
        }
        let Some(choice) = &self.embedder else { return Ok(()) };
        choice.check()?;
        app.chosen_embedder(actor.space, choice).await.map(drop).map_err(|failure| {
            Error::bad_field("embedder.connection", "no_embedder", failure.message, "Choose a model connection.")
        })
    }

    async fn saved(&self, _: &Self, app: &Arc<App>, actor: &Actor) -> Result<()> {
        app.search.followers.of(actor.space).retry();
        app.wake_follower(actor.space, None).await
    }
}

impl EmbedderChoice {
    fn check(&self) -> Result<()> {
        if self.connection.is_none() && self.model.is_none() {
            let (message, remedy) = ("the embedding model has no name", "Name one, such as bge-m3.");
            return Err(Error::bad_field("embedder.model", "required", message, remedy));
        }
        Ok(())
    }
}

impl App {
    pub async fn search_status(&self, actor: &Actor) -> Result<SearchStatus> {
        self.wake_follower(actor.space, None).await?;
        let counts = self.store.passage_counts(actor.space).await?;
        let passages = counts.iter().map(|(.., count)| count).sum();
        let of = |tag: &str| counts.iter().filter(|(_, model, _)| model == tag).map(|(.., count)| count).sum::<i64>();
        let (embedded, outage) = match self.working_embedder(actor.space).await {
            Ok(None) => (None, None),
            Ok(Some((embedder, outage))) => (Some(of(&embedder.tag)), outage),
            Err(why) => (Some(0), Some(why)),
        };
        Ok(SearchStatus { passages, embedded, outage })
    }

    pub async fn test_embedder(&self, actor: &Actor, choice: EmbedderChoice) -> Result<EmbedderTest> {
        choice.check()?;
        let began = Instant::now();
        let outcome = async {
            let embedder = self.chosen_embedder(actor.space, &choice).await.map_err(|failure| failure.message)?;
            embedder.check().await?;
            embedder.sample().await.map(|vector| vector.dimensions())
        };
        let (outcome, duration_ms) = (outcome.await, began.elapsed().as_millis() as u64);
        self.search.followers.of(actor.space).retry();
        Ok(EmbedderTest { ok: outcome.is_ok(), dimensions: outcome.clone().ok(), message: outcome.err(), duration_ms })
    }
}
