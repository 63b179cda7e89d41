//! Other people's protocols, at the paths where their clients look for them.

mod chat_request;
mod completions;
mod mcp;
mod openai;

use std::sync::Arc;

use axum::Router;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::routing::{any, get, post};
use lingshu_app::{Actor, App};

use crate::extract::{Caller, bearer, no_token};
use crate::problem::{ApiError, Reply};

pub const COMPLETIONS: &str = "/v1/chat/completions";

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/mcp", post(mcp::answer))
        .route(COMPLETIONS, post(completions::complete))
        .route("/v1/models", get(openai::models))
        .route("/v1/models/{*name}", get(openai::model))
        .route("/v1/{*other}", any(openai::not_offered))
}

/// A caller who sent a token. The login cookie does not count here.
struct Program {
    actor: Actor,
}

impl FromRequestParts<Arc<App>> for Program {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Reply<Program> {
        bearer(&parts.headers).ok_or_else(no_token)?;
        Ok(Program { actor: Caller::from_request_parts(parts, app).await?.0 })
    }
}
