//! Connections of kind `model`.

use lingshu_core::Problem;
use lingshu_gate::{Call, Connection, Failure, Label};
use lingshu_model::{Error, Model, Provider};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::connection::{About, Config, check_token, move_password, web_address};
use crate::form::label;
use crate::{Finding, Verdict};

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelConfig {
    /// openai stands for any other server that is compatible with OpenAI.
    #[schemars(transform = label("Provider", "服务类型")
        .choices(&[
        ["ollama", "Ollama", "Ollama"],
        ["deepseek", "DeepSeek", "DeepSeek"],
        ["dashscope", "DashScope (Qwen)", "阿里云百炼（通义千问）"],
        ["vllm", "vLLM", "vLLM"],
        ["llamacpp", "llama.cpp", "llama.cpp"],
        ["openai", "OpenAI-compatible", "OpenAI 兼容"],
    ]))]
    provider: Provider,
    /// Except for Ollama, it usually ends in /v1.
    #[schemars(transform = label("Address", "服务地址").help("除 Ollama 外，地址通常以 /v1 结尾。")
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
    /// The most requests that its server is sent at once: 4 for Ollama and llama.cpp, and 32 for others, unless named.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    #[schemars(transform = label("Requests at once", "并发上限")
        .help("同时发给该服务的请求数上限。不填时，Ollama 和 llama.cpp 为 4，其他为 32。").advanced())]
    concurrency: Option<u32>,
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
            provider: config.provider,
            url: config.address().map_err(|problem| Failure::permanent(format!("the model's {problem}")))?,
            name: name.unwrap_or(config.model),
            key: connection.secret.clone(),
            context_size: config.context_size,
            concurrency: config.concurrency,
        })
    }

    fn address(&self) -> Result<Url, Problem> {
        web_address(&self.url, "config.url", "http://localhost:11434")
    }
}
