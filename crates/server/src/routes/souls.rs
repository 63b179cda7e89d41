use lingshu_app::{Conflict, ConflictDraft, List, SoulParts, souls};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::extract::{Body, Caller};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(write_soul)).routes(routes!(read_soul)).routes(routes!(find_conflicts))
}

#[derive(Serialize, ToSchema)]
struct SoulMarkdown {
    markdown: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SoulToRead {
    markdown: String,
    /// The soul that it replaces, whose name and categories stay unless it gives others.
    #[serde(default)]
    old: SoulParts,
}

/// Write a soul's parts as soul.md
#[utoipa::path(
    post, path = "/souls/markdown", tag = "agents", request_body = SoulParts, responses((status = 200, body = SoulMarkdown))
)]
async fn write_soul(_: Caller, Body(parts): Body<SoulParts>) -> Answer<SoulMarkdown> {
    ok(off_thread(move || Ok(SoulMarkdown { markdown: souls::write(&parts) })).await)
}

/// Read soul.md as a soul's parts
#[utoipa::path(
    post, path = "/souls/parts", tag = "agents", request_body = SoulToRead, responses((status = 200, body = SoulParts))
)]
async fn read_soul(_: Caller, Body(soul): Body<SoulToRead>) -> Answer<SoulParts> {
    ok(off_thread(move || souls::read_over(&soul.markdown, &soul.old)).await)
}

/// Find the conflicts in a draft of an agent or a rule
#[utoipa::path(
    post, path = "/agents/conflicts", tag = "agents",
    request_body = ConflictDraft, responses((status = 200, body = List<Conflict>))
)]
async fn find_conflicts(
    app: Shared,
    Caller(actor): Caller,
    Body(draft): Body<ConflictDraft>,
) -> Answer<List<Conflict>> {
    ok(app.draft_conflicts(&actor, draft).await.map(|items| List { items, next: None }))
}

async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> lingshu_app::Result<T> + Send + 'static,
) -> lingshu_app::Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(lingshu_app::Error::internal)?
}
