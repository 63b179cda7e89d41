//! Connections of kind `model`.

use lingshu_core::Problem;
use lingshu_gate::{Connection, Failure};
use lingshu_model::{Model, Protocol};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::connection::{Config, check_token, move_password, web_address};

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelConfig {
    /// ollama for Ollama's own API; openai for any OpenAI-compatible server.
    provider: Provider,
    /// Such as http://localhost:11434 for ollama, or https://api.deepseek.com/v1 for openai.
    url: String,
    /// The model's name on that server.
    #[schemars(length(min = 1))]
    model: String,
    /// The context window, in tokens.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 256, max = 16_000_000))]
    context_size: Option<u32>,
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Provider {
    Ollama,
    OpenAi,
}

impl Config for ModelConfig {
    const KIND: &str = "model";

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        let mut url = self.address()?;
        if !url.username().is_empty() || url.password().is_some() {
            move_password(&mut url, secret)?;
            let _ = url.set_username("");
            self.url = url.into();
        }
        check_token(secret)
    }
}

impl ModelConfig {
    /// The connection's model, or another of that `name` on the same server.
    pub fn model(connection: &Connection, name: Option<String>) -> Result<Model, Failure> {
        let config = ModelConfig::of(connection)?;
        Ok(Model {
            protocol: match config.provider {
                Provider::Ollama => Protocol::Ollama,
                Provider::OpenAi => Protocol::OpenAi,
            },
            url: config.address().map_err(|problem| Failure::permanent(format!("the model's {problem}")))?,
            name: name.unwrap_or(config.model),
            key: connection.secret.clone(),
            context_size: config.context_size,
        })
    }

    fn address(&self) -> Result<Url, Problem> {
        web_address(&self.url, "config.url", "http://localhost:11434")
    }
}
