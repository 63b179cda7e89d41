use lingshu_app::{
    AgentFile, AgentFileImport, AgentFileName, AgentSnapshot, AgentVersion, List, Paging, Pruned, Pruning, Rollback,
};
use lingshu_core::Id;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_agent_versions))
        .routes(routes!(read_agent_version))
        .routes(routes!(roll_agent_back))
        .routes(routes!(prune_agent_versions))
        .routes(routes!(export_agent_file, import_agent_file))
}

/// List an agent's versions, the newest first
#[utoipa::path(
    get, path = "/agents/{id}/versions", tag = "agents",
    params(("id" = String, Path), Paging), responses((status = 200, body = List<AgentVersion>))
)]
async fn list_agent_versions(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(paging): Query<Paging>,
) -> Answer<List<AgentVersion>> {
    ok(app.agent_versions(&actor, id, paging).await)
}

/// Read a version as texts that can be compared
#[utoipa::path(
    get, path = "/agents/{id}/versions/{number}", tag = "agents",
    params(("id" = String, Path), ("number" = i64, Path)), responses((status = 200, body = AgentSnapshot))
)]
async fn read_agent_version(
    app: Shared,
    Caller(actor): Caller,
    Path((id, number)): Path<(Id, i64)>,
) -> Answer<AgentSnapshot> {
    ok(app.agent_snapshot(&actor, id, number).await)
}

/// Make a new version like this one; safety rules stay as they are
#[utoipa::path(
    post, path = "/agents/{id}/versions/{number}/rollback", tag = "agents",
    params(("id" = String, Path), ("number" = i64, Path)), responses((status = 200, body = Rollback))
)]
async fn roll_agent_back(app: Shared, Caller(actor): Caller, Path((id, number)): Path<(Id, i64)>) -> Answer<Rollback> {
    ok(app.roll_agent_back(&actor, id, number).await)
}

/// Delete all but the newest versions, as an admin
#[utoipa::path(
    post, path = "/agents/{id}/versions/prune", tag = "agents",
    params(("id" = String, Path)), request_body = Pruning, responses((status = 200, body = Pruned))
)]
async fn prune_agent_versions(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(pruning): Body<Pruning>,
) -> Answer<Pruned> {
    ok(app.prune_agent_versions(&actor, id, pruning).await)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Purpose {
    /// It is to be kept outside, which needs a release in a space with a level.
    #[serde(default)]
    download: bool,
}

/// Export soul.md or memory.md
#[utoipa::path(
    get, path = "/agents/{id}/files/{file}", tag = "agents",
    params(("id" = String, Path), ("file" = inline(AgentFileName), Path), Purpose),
    responses((status = 200, body = AgentFile))
)]
async fn export_agent_file(
    app: Shared,
    Caller(actor): Caller,
    Path((id, file)): Path<(Id, AgentFileName)>,
    Query(Purpose { download }): Query<Purpose>,
) -> Answer<AgentFile> {
    ok(if download { app.export_agent_file(&actor, id, file).await } else { app.agent_file(&actor, id, file).await })
}

/// Import soul.md or memory.md
#[utoipa::path(
    put, path = "/agents/{id}/files/{file}", tag = "agents",
    params(("id" = String, Path), ("file" = inline(AgentFileName), Path)), request_body = AgentFileImport,
    responses((status = 200, body = AgentFile))
)]
async fn import_agent_file(
    app: Shared,
    Caller(actor): Caller,
    Path((id, file)): Path<(Id, AgentFileName)>,
    Body(import): Body<AgentFileImport>,
) -> Answer<AgentFile> {
    ok(app.import_agent_file(&actor, id, file, import).await)
}
