//! A space's embedding model. It is reached as the steps of the space's owner would reach it just now.

use std::time::Duration;

use lingshu_core::Id;
use lingshu_gate::{Call, Failure};
use lingshu_knowledge::Vector;
use lingshu_model::{Error, Model};
use lingshu_net::Outbound;
use lingshu_skills::llm::ModelConfig;

use super::{EmbedderChoice, SearchSettings};
use crate::App;
use crate::accounts::digest;

/// How long a search waits for its query's vector.
pub const QUERY_PATIENCE: Duration = Duration::from_secs(5);
/// Long enough to load a model.
const PATIENCE: Duration = Duration::from_secs(120);
const SAMPLE: &str = "灵枢 Lingshu";

pub struct Embedder {
    pub model: Model,
    /// Tells its vectors from other models'. It covers the address, since llama.cpp ignores a model's name.
    pub tag: String,
    outbound: Outbound,
    /// It knows the key.
    call: Call,
}

pub struct Refusal {
    pub why: String,
    pub may_be_the_input: bool,
}

pub fn late(patience: Duration) -> String {
    format!("there was no answer within {} s", patience.as_secs())
}

impl Embedder {
    pub async fn embed(&self, texts: &[&str]) -> Result<Vec<Vector>, Refusal> {
        self.ask(async {
            let lists = self.model.embed(&self.outbound, texts).await?;
            lists.iter().map(|list| Vector::new(list).ok_or(Error::BadVectors)).collect()
        })
        .await
    }

    pub async fn embed_one(&self, text: &str) -> Result<Vector, Refusal> {
        Ok(self.embed(&[text]).await?.swap_remove(0))
    }

    /// What any embedder that works can embed.
    pub async fn sample(&self) -> Result<Vector, String> {
        self.embed_one(SAMPLE).await.map_err(|refusal| refusal.why)
    }

    pub async fn check(&self) -> Result<(), String> {
        self.ask(self.model.check_embeds(&self.outbound)).await.map_err(|refusal| refusal.why)
    }

    async fn ask<T>(&self, request: impl Future<Output = Result<T, Error>>) -> Result<T, Refusal> {
        let (mut why, may_be_the_input) = match tokio::time::timeout(PATIENCE, Box::pin(request)).await {
            Ok(Ok(answer)) => return Ok(answer),
            Ok(Err(error)) => (error.to_string(), error.may_be_the_input()),
            Err(_) => (late(PATIENCE), false),
        };
        self.call.redact_message(&mut why);
        Err(Refusal { why, may_be_the_input })
    }
}

impl App {
    /// Or else why the one that is set cannot be asked.
    pub(super) async fn embedder(&self, space: Id) -> Result<Option<Embedder>, String> {
        let settings = self.engine.section::<SearchSettings>(space).await.map_err(|error| error.to_string())?;
        let Some(choice) = &settings.embedder else { return Ok(None) };
        Box::pin(self.chosen_embedder(space, choice)).await.map(Some).map_err(|failure| failure.message)
    }

    pub(super) async fn chosen_embedder(&self, space: Id, choice: &EmbedderChoice) -> Result<Embedder, Failure> {
        let grants = self.engine.grants_of_space(space).await.map_err(Failure::not_applied)?;
        let trail = self.engine.trail(lingshu_store::AuditRow::new(space, "", None, "", self.engine.now()));
        let call = Call::new(grants, Id::generate(), 0, Box::new(|_, _| {})).with_witness(trail);
        let (connection, outbound) = match &choice.connection {
            Some(name) => (call.connection(name, "model").await?, call.outbound()),
            None => call.default_model().await?.ok_or_else(|| Failure::permanent("there is no default model"))?,
        };
        let (model, outbound) = (ModelConfig::model(&connection, choice.model.clone())?, outbound.clone());
        let (name, server) = (String::from_iter(model.name.chars().take(200)), digest(model.url.as_str()));
        Ok(Embedder { tag: format!("{name}@{}", &server[..8]), model, outbound, call })
    }
}
