use lingshu_app::{Compaction, List, ModelRequest, Paging, TurnsSummary};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::extract::{Caller, Path, Query};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_model_requests))
        .routes(routes!(read_model_request))
        .routes(routes!(read_compaction))
        .routes(routes!(list_summaries))
}

/// List a turn's requests to its model, without their bodies
#[utoipa::path(
    get, path = "/runs/{id}/requests", tag = "runs",
    params(("id" = String, Path), Paging), responses((status = 200, body = List<ModelRequest>))
)]
async fn list_model_requests(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(paging): Query<Paging>,
) -> Answer<List<ModelRequest>> {
    ok(app.model_requests(&actor, id, paging).await)
}

/// Read one of them as it was sent
#[utoipa::path(
    get, path = "/runs/{id}/requests/{request}", tag = "runs",
    params(("id" = String, Path), ("request" = String, Path)), responses((status = 200, body = ModelRequest))
)]
async fn read_model_request(
    app: Shared,
    Caller(actor): Caller,
    Path((id, request)): Path<(Id, Id)>,
) -> Answer<ModelRequest> {
    ok(app.model_request(&actor, id, request).await)
}

/// Read how far a conversation is compacted, with the summary that its model is given
#[utoipa::path(
    get, path = "/conversations/{id}/compaction", tag = "conversations",
    params(("id" = String, Path)), responses((status = 200, body = Compaction))
)]
async fn read_compaction(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Compaction> {
    ok(app.compaction(&actor, id).await)
}

/// List the summaries that its compactions made, the latest first
#[utoipa::path(
    get, path = "/conversations/{id}/summaries", tag = "conversations",
    params(("id" = String, Path), Paging), responses((status = 200, body = List<TurnsSummary>))
)]
async fn list_summaries(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(paging): Query<Paging>,
) -> Answer<List<TurnsSummary>> {
    ok(app.turns_summaries(&actor, id, paging).await)
}
