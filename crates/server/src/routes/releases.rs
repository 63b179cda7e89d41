use lingshu_app::{List, Paging, Release, ReleaseAnswer, ReleaseFilter};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(list_releases)).routes(routes!(read_release, decide_release))
}

/// List requests to take something to a lower level, the latest first
#[utoipa::path(
    get, path = "/releases", tag = "teams",
    params(ReleaseFilter, Paging), responses((status = 200, body = List<Release>))
)]
async fn list_releases(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<ReleaseFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Release>> {
    ok(app.releases(&actor, filter, paging).await)
}

/// Read a release, with exactly what would leave
#[utoipa::path(
    get, path = "/releases/{id}", tag = "teams",
    params(("id" = String, Path)), responses((status = 200, body = Release))
)]
async fn read_release(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Release> {
    ok(app.release(&actor, id).await)
}

/// Approve or reject a release (the team's admins, or the server's for a private space)
#[utoipa::path(
    post, path = "/releases/{id}", tag = "teams",
    params(("id" = String, Path)), request_body = ReleaseAnswer, responses((status = 200, body = Release))
)]
async fn decide_release(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(answer): Body<ReleaseAnswer>,
) -> Answer<Release> {
    ok(app.decide_release(&actor, id, answer).await)
}
