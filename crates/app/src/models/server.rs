//! The state of a model's server. Only addresses that a connection names are ever asked.

use std::time::Duration;

use lingshu_core::Id;
use lingshu_gate::Call;
use lingshu_model::{InstalledModel, Model, Provider, Survey};
use lingshu_skills::llm::ModelConfig;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::unreadable;
use crate::{Actor, App, Error, Result};

const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WhichServer {
    /// Without it, the server of the model that everyone shares, which is for admins.
    #[param(value_type = Option<String>)]
    pub connection: Option<Id>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ModelServer {
    pub state: ModelServerState,
    /// Why it is not ready.
    pub message: Option<String>,
    pub address: String,
    pub version: Option<String>,
    pub can_unload: bool,
    pub models: Vec<InstalledModel>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ModelServerState {
    Ready,
    /// It answers that it cannot serve yet, as while it loads a model.
    Busy,
    /// It does not answer, or not as it should.
    Unavailable,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Unloading {
    pub model: String,
}

impl App {
    pub async fn model_server(&self, actor: &Actor, which: WhichServer) -> Result<ModelServer> {
        let (model, call) = self.reach_model(actor, which).await?;
        let (state, message, Survey { version, models }) = match ask(model.survey(call.outbound()), &call).await {
            Ok(survey) => (ModelServerState::Ready, None, survey),
            Err((state, message)) => (state, Some(message), Survey::default()),
        };
        let (address, can_unload) = (model.url.origin().ascii_serialization(), model.provider == Provider::Ollama);
        Ok(ModelServer { state, message, address, version, can_unload, models })
    }

    /// For admins, since others may be using it.
    pub async fn unload_model(&self, actor: &Actor, which: WhichServer, unloading: Unloading) -> Result<()> {
        actor.require_admin()?;
        let (model, call) = self.reach_model(actor, which).await?;
        if model.provider != Provider::Ollama {
            return Err(Error::conflict("cannot_unload", "only Ollama can be asked to unload a model"));
        }
        let model = Model { name: unloading.model, ..model };
        let unloaded = ask(model.unload(call.outbound()), &call).await;
        unloaded.map_err(|(_, message)| Error::conflict("not_unloaded", message))?;
        Ok(self.store.commit(self.audited_for_server(actor, "model.unload", None, &model.name)).await?)
    }

    async fn reach_model(&self, actor: &Actor, which: WhichServer) -> Result<(Model, Call)> {
        let connection = match which.connection {
            Some(id) => self.model_connection(actor, id).await?,
            None => {
                actor.require_admin()?;
                self.engine.shared_model().await.map_err(unreadable)?.ok_or_else(|| Error::not_found("connection"))?
            }
        };
        let call = self.call_for(actor);
        call.open(&connection);
        Ok((ModelConfig::model(&connection, None).map_err(unreadable)?, call))
    }
}

async fn ask<T>(
    request: impl Future<Output = std::result::Result<T, lingshu_model::Error>>,
    call: &Call,
) -> std::result::Result<T, (ModelServerState, String)> {
    let (state, mut message) = match tokio::time::timeout(PATIENCE, request).await {
        Ok(Ok(answer)) => return Ok(answer),
        Ok(Err(error @ lingshu_model::Error::Status { status: 503, .. })) => {
            (ModelServerState::Busy, error.to_string())
        }
        Ok(Err(error)) => (ModelServerState::Unavailable, error.to_string()),
        Err(_) => (ModelServerState::Unavailable, format!("there was no answer within {} s", PATIENCE.as_secs())),
    };
    call.redact_message(&mut message);
    Err((state, message))
}
