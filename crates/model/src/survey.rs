//! What a server has installed and loaded. Asking loads nothing.

use lingshu_net::Outbound;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::wire::{garbled, get, post};
use crate::{Error, Model, Provider, ollama, openai};

#[derive(Default)]
pub struct Survey {
    pub version: Option<String>,
    pub models: Vec<InstalledModel>,
}

/// Sizes are in bytes, and what the server does not tell is null.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct InstalledModel {
    pub name: String,
    pub size: Option<u64>,
    /// Such as `Q4_K_M`.
    pub quantization: Option<String>,
    pub loaded: Option<bool>,
    /// What it takes while loaded, the GPU's part included.
    pub memory: Option<u64>,
    pub gpu_memory: Option<u64>,
    /// In tokens, as it is loaded.
    pub context_size: Option<u64>,
}

impl Model {
    pub async fn survey(&self, outbound: &Outbound) -> Result<Survey, Error> {
        if self.provider != Provider::Ollama {
            let listed = get(self, outbound, &openai::path(self, "/models")).await?;
            let models = list(&listed, "data")?.iter().map(|model| self.served(model)).collect();
            return Ok(Survey { version: None, models });
        }
        let version = get(self, outbound, &ollama::path(self, "version")).await?;
        let installed = get(self, outbound, &ollama::path(self, "tags")).await?;
        let running = get(self, outbound, &ollama::path(self, "ps")).await?;
        let running = list(&running, "models")?;
        let describe = |model: &Value| {
            let loaded = running.iter().find(|other| other["name"] == model["name"]);
            let figure = |key: &str| loaded.and_then(|loaded| loaded[key].as_u64());
            InstalledModel {
                name: text(&model["name"]).unwrap_or_default(),
                size: model["size"].as_u64(),
                quantization: text(&model["details"]["quantization_level"]),
                loaded: Some(loaded.is_some()),
                memory: figure("size"),
                gpu_memory: figure("size_vram"),
                context_size: figure("context_length"),
            }
        };
        let models = list(&installed, "models")?.iter().map(describe).collect();
        Ok(Survey { version: text(&version["version"]), models })
    }

    /// Ollama frees the model's memory, once it has finished the replies that are under way.
    pub async fn unload(&self, outbound: &Outbound) -> Result<(), Error> {
        let body = json!({"model": self.name, "keep_alive": 0});
        post(self, outbound, &ollama::path(self, "generate"), &body).await.map(drop)
    }

    fn served(&self, model: &Value) -> InstalledModel {
        // These list only what they have loaded, unless they give a status.
        let is_local = matches!(self.provider, Provider::Vllm | Provider::LlamaCpp);
        InstalledModel {
            name: text(&model["id"]).unwrap_or_default(),
            size: model["meta"]["size"].as_u64(),
            loaded: is_local.then(|| model["status"]["value"].as_str().is_none_or(|status| status == "loaded")),
            context_size: model["max_model_len"].as_u64().or(model["meta"]["n_ctx"].as_u64()),
            ..InstalledModel::default()
        }
    }
}

fn list<'a>(answer: &'a Value, key: &str) -> Result<&'a Vec<Value>, Error> {
    answer[key].as_array().ok_or_else(|| garbled(answer.to_string().as_bytes()))
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}
