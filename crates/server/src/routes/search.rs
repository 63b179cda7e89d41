use lingshu_app::search::{EmbedderChoice, EmbedderTest, SearchStatus};
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::extract::{Body, Caller};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(read_search_status)).routes(routes!(test_embedder))
}

/// See how far the space's passages are embedded
#[utoipa::path(get, path = "/harness/search/status", tag = "harness", responses((status = 200, body = SearchStatus)))]
async fn read_search_status(app: Shared, Caller(actor): Caller) -> Answer<SearchStatus> {
    ok(app.search_status(&actor).await)
}

/// Have an embedding model embed a few words
#[utoipa::path(
    post, path = "/harness/search/test", tag = "harness",
    request_body = EmbedderChoice, responses((status = 200, body = EmbedderTest))
)]
async fn test_embedder(app: Shared, Caller(actor): Caller, Body(choice): Body<EmbedderChoice>) -> Answer<EmbedderTest> {
    ok(app.test_embedder(&actor, choice).await)
}
