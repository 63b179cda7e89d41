use axum::http::StatusCode;
use lingshu_app::{Connection, FolderGrant, Grantee, List, TeamReach};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_folders, grant_folder))
        .routes(routes!(revoke_folder))
        .routes(routes!(list_team_folders, grant_team_folder))
        .routes(routes!(revoke_team_folder))
        .routes(routes!(read_team_reach, replace_team_reach))
}

/// List the server's folders that a user has been granted (admins)
#[utoipa::path(
    get, path = "/users/{id}/folders", tag = "connections",
    params(("id" = String, Path)), responses((status = 200, body = List<Connection>))
)]
async fn list_folders(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<List<Connection>> {
    ok(app.granted_folders(&actor, Grantee::User(id)).await)
}

/// Grant a user a folder of the server, as a connection in their space (admins)
#[utoipa::path(
    post, path = "/users/{id}/folders", tag = "connections",
    params(("id" = String, Path)), request_body = FolderGrant, responses((status = 201, body = Connection))
)]
async fn grant_folder(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(folder): Body<FolderGrant>,
) -> WithStatus<Connection> {
    created(app.grant_folder(&actor, Grantee::User(id), folder).await)
}

/// Take a granted folder back (admins)
#[utoipa::path(
    delete, path = "/users/{id}/folders/{folder}", tag = "connections",
    params(("id" = String, Path), ("folder" = String, Path)), responses((status = 204))
)]
async fn revoke_folder(app: Shared, Caller(actor): Caller, Path((id, folder)): Path<(Id, Id)>) -> Reply<StatusCode> {
    done(app.revoke_folder(&actor, Grantee::User(id), folder).await)
}

/// List the folders of the server that a team has been granted
#[utoipa::path(
    get, path = "/teams/{id}/folders", tag = "connections",
    params(("id" = String, Path)), responses((status = 200, body = List<Connection>))
)]
async fn list_team_folders(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<List<Connection>> {
    ok(app.granted_folders(&actor, Grantee::Team(id)).await)
}

/// Grant a team a folder of the server, as a connection in its space (the server's admins)
#[utoipa::path(
    post, path = "/teams/{id}/folders", tag = "connections",
    params(("id" = String, Path)), request_body = FolderGrant, responses((status = 201, body = Connection))
)]
async fn grant_team_folder(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(folder): Body<FolderGrant>,
) -> WithStatus<Connection> {
    created(app.grant_folder(&actor, Grantee::Team(id), folder).await)
}

/// Take a folder back from a team (the server's admins)
#[utoipa::path(
    delete, path = "/teams/{id}/folders/{folder}", tag = "connections",
    params(("id" = String, Path), ("folder" = String, Path)), responses((status = 204))
)]
async fn revoke_team_folder(
    app: Shared,
    Caller(actor): Caller,
    Path((id, folder)): Path<(Id, Id)>,
) -> Reply<StatusCode> {
    done(app.revoke_folder(&actor, Grantee::Team(id), folder).await)
}

/// Read which private addresses a team may reach
#[utoipa::path(
    get, path = "/teams/{id}/reach", tag = "connections",
    params(("id" = String, Path)), responses((status = 200, body = TeamReach))
)]
async fn read_team_reach(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<TeamReach> {
    ok(app.team_reach(&actor, id).await)
}

/// Replace them (the server's admins)
#[utoipa::path(
    put, path = "/teams/{id}/reach", tag = "connections",
    params(("id" = String, Path)), request_body = TeamReach, responses((status = 200, body = TeamReach))
)]
async fn replace_team_reach(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(reach): Body<TeamReach>,
) -> Answer<TeamReach> {
    ok(app.replace_team_reach(&actor, id, reach).await)
}
