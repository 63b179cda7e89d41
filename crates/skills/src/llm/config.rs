//! Connections of kind `model`.

use lingshu_core::Problem;
use lingshu_gate::{Call, Connection, Failure, Label};
use lingshu_model::{Error, Model, Protocol};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::connection::{About, Config, check_token, move_password, web_address};
use crate::form::label;
use crate::{Finding, Verdict};

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelConfig {
    /// ollama for Ollama's own API; openai for any OpenAI-compatible server.
    #[schemars(transform = label("Provider", "服务类型")
        .choices(&[
        ["ollama", "Ollama", "Ollama"],
        ["openai", "OpenAI-compatible (DeepSeek, Qwen, vLLM…)", "OpenAI 兼容（DeepSeek、通义千问、vLLM 等）"],
    ]))]
    provider: Provider,
    /// An OpenAI-compatible server's address usually ends in /v1.
    #[schemars(transform = label("Address", "服务地址").help("OpenAI 兼容服务的地址通常以 /v1 结尾。")
        .example("http://localhost:11434"))]
    url: String,
    /// The model's name on that server.
    #[schemars(length(min = 1))]
    #[schemars(transform = label("Model name", "模型名称").help("该服务上的模型名称。").example("qwen3:8b"))]
    model: String,
    /// How many tokens the model can take in at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 256, max = 16_000_000))]
    #[schemars(transform = label("Context window", "上下文长度").help("模型一次能处理的 token 数。").advanced())]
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
    const ABOUT: About = About {
        title: Label { en: "Language model", zh: "大模型" },
        description: Label {
            en: "Ollama, or any OpenAI-compatible service.", zh: "Ollama 或任何 OpenAI 兼容的服务。"
        },
        secret: Label { en: "API key", zh: "API 密钥" },
        secret_help: Label { en: "A local model usually needs none.", zh: "本地模型通常不需要。" },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        let mut url = self.address()?;
        if !url.username().is_empty() || url.password().is_some() {
            move_password(&mut url, secret)?;
            let _ = url.set_username("");
            self.url = url.into();
        }
        check_token(secret)
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        let model = ModelConfig::model(connection, None)?;
        let Err(error) = model.check(call.outbound()).await else {
            return Ok(Verdict::Connected.because(format!("the server has the model `{}`", model.name)));
        };
        Ok(match error {
            Error::Status { status: 401 | 403, .. } => {
                Verdict::BadCredentials.because(format!("the key was refused: {error}"))
            }
            Error::Status { status: 404, .. } => Verdict::UnknownModel.because(error),
            _ => Verdict::Failed.because(error),
        })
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
