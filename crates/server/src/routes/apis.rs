use axum::http::StatusCode;
use lingshu_app::{Api, ApiImport, Insistence, List};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default().routes(routes!(import_api, list_apis)).routes(routes!(read_api, reimport_api, remove_api))
}

/// Import an OpenAPI document, whose operations become skills
#[utoipa::path(post, path = "/apis", tag = "connections", request_body = ApiImport, responses((status = 201, body = Api)))]
async fn import_api(app: Shared, Caller(actor): Caller, Body(import): Body<ApiImport>) -> WithStatus<Api> {
    created(app.import_api(&actor, import).await)
}

/// List imported APIs
#[utoipa::path(get, path = "/apis", tag = "connections", responses((status = 200, body = List<Api>)))]
async fn list_apis(app: Shared, Caller(actor): Caller) -> Answer<List<Api>> {
    ok(app.apis(&actor).await)
}

/// Read an imported API
#[utoipa::path(
    get, path = "/apis/{id}", tag = "connections",
    params(("id" = String, Path)), responses((status = 200, body = Api))
)]
async fn read_api(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Api> {
    ok(app.api(&actor, id).await)
}

/// Import an API again; 409 names the tasks that would lose a skill
#[utoipa::path(
    put, path = "/apis/{id}", tag = "connections",
    params(("id" = String, Path), Insistence), request_body = ApiImport, responses((status = 200, body = Api))
)]
async fn reimport_api(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(insistence): Query<Insistence>,
    Body(import): Body<ApiImport>,
) -> Answer<Api> {
    ok(app.reimport_api(&actor, id, import, insistence).await)
}

/// Remove an imported API; 409 names the tasks that use it
#[utoipa::path(
    delete, path = "/apis/{id}", tag = "connections",
    params(("id" = String, Path), Insistence), responses((status = 204))
)]
async fn remove_api(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(insistence): Query<Insistence>,
) -> Reply<StatusCode> {
    done(app.remove_api(&actor, id, insistence).await)
}
