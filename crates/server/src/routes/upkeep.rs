use lingshu_app::{Agent, Api, Archival, Criticality, IdleFilter, IdleItem, List, PackDetail, Paging, Task};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(mark_task))
        .routes(routes!(mark_pack))
        .routes(routes!(mark_api))
        .routes(routes!(archive_task))
        .routes(routes!(archive_agent))
        .routes(routes!(list_idle))
}

/// Mark a task as critical, or not (the team's admins)
#[utoipa::path(
    put, path = "/tasks/{id}/critical", tag = "teams",
    params(("id" = String, Path)), request_body = Criticality, responses((status = 200, body = Task))
)]
async fn mark_task(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(mark): Body<Criticality>,
) -> Answer<Task> {
    ok(app.mark_task(&actor, id, mark).await)
}

/// Mark a skill pack as critical, or not (the team's admins)
#[utoipa::path(
    put, path = "/packs/{id}/critical", tag = "teams",
    params(("id" = String, Path)), request_body = Criticality, responses((status = 200, body = PackDetail))
)]
async fn mark_pack(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(mark): Body<Criticality>,
) -> Answer<PackDetail> {
    ok(app.mark_pack(&actor, id, mark).await)
}

/// Mark an imported API as critical, or not (the team's admins)
#[utoipa::path(
    put, path = "/apis/{id}/critical", tag = "teams",
    params(("id" = String, Path)), request_body = Criticality, responses((status = 200, body = Api))
)]
async fn mark_api(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(mark): Body<Criticality>,
) -> Answer<Api> {
    ok(app.mark_api(&actor, id, mark).await)
}

/// Archive a task, which stops it, or bring it back
#[utoipa::path(
    put, path = "/tasks/{id}/archived", tag = "teams",
    params(("id" = String, Path)), request_body = Archival, responses((status = 200, body = Task))
)]
async fn archive_task(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(archival): Body<Archival>,
) -> Answer<Task> {
    ok(app.archive_task(&actor, id, archival).await)
}

/// Archive an agent, or bring it back
#[utoipa::path(
    put, path = "/agents/{id}/archived", tag = "teams",
    params(("id" = String, Path)), request_body = Archival, responses((status = 200, body = Agent))
)]
async fn archive_agent(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(archival): Body<Archival>,
) -> Answer<Agent> {
    ok(app.archive_agent(&actor, id, archival).await)
}

/// List what has not been used lately, the longest idle first
#[utoipa::path(
    get, path = "/idle", tag = "teams", params(IdleFilter, Paging), responses((status = 200, body = List<IdleItem>))
)]
async fn list_idle(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<IdleFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<IdleItem>> {
    ok(app.idle(&actor, filter, paging).await)
}
