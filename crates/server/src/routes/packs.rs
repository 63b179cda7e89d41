use std::collections::BTreeMap;

use axum::body::Body as RawBody;
use axum::http::StatusCode;
use axum::response::Response;
use lingshu_app::{
    Error, Kind, List, MOST_PACK_BYTES, NewPack, Pack, PackChange, PackDetail, PackText, PackUpload, PackVersion,
    Paging, WhichPackFile,
};
use lingshu_core::Id;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::attachment::{Binary, attachment};
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_packs, create_pack))
        .routes(routes!(upload_pack))
        .routes(routes!(read_pack, change_pack, delete_pack))
        .routes(routes!(read_pack_file))
        .routes(routes!(bind_pack))
        .routes(routes!(list_pack_versions))
        .routes(routes!(restore_pack))
        .routes(routes!(export_pack))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    /// The current one, unless named.
    version: Option<i64>,
}

/// List skill packs, each with what it lacks
#[utoipa::path(get, path = "/packs", tag = "packs", params(Paging), responses((status = 200, body = List<Pack>)))]
async fn list_packs(app: Shared, Caller(actor): Caller, Query(paging): Query<Paging>) -> Answer<List<Pack>> {
    ok(app.packs(&actor, paging).await)
}

/// Make a skill pack from its files
#[utoipa::path(post, path = "/packs", tag = "packs", request_body = NewPack, responses((status = 201, body = PackDetail)))]
async fn create_pack(app: Shared, Caller(actor): Caller, Body(new): Body<NewPack>) -> WithStatus<PackDetail> {
    created(app.create_pack(&actor, new).await)
}

/// Make a skill pack from a zip, or from a lone SKILL.md
#[utoipa::path(
    post, path = "/packs/upload", tag = "packs", params(PackUpload),
    request_body(content = inline(Binary), content_type = "application/octet-stream"),
    responses((status = 201, body = PackDetail))
)]
async fn upload_pack(
    app: Shared,
    Caller(actor): Caller,
    Query(upload): Query<PackUpload>,
    body: RawBody,
) -> WithStatus<PackDetail> {
    let too_large = |_| {
        Error::new(Kind::TooLarge, "too_large", format!("a request's body is at most {} MiB", MOST_PACK_BYTES >> 20))
    };
    let bytes = axum::body::to_bytes(body, MOST_PACK_BYTES).await.map_err(too_large)?;
    created(app.upload_pack(&actor, upload, bytes.into()).await)
}

/// Read a skill pack
#[utoipa::path(
    get, path = "/packs/{id}", tag = "packs", params(("id" = String, Path)), responses((status = 200, body = PackDetail))
)]
async fn read_pack(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<PackDetail> {
    ok(app.pack(&actor, id).await)
}

/// Change, add or remove a skill pack's files, as a new version
#[utoipa::path(
    patch, path = "/packs/{id}", tag = "packs",
    params(("id" = String, Path)), request_body = PackChange, responses((status = 200, body = PackDetail))
)]
async fn change_pack(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(change): Body<PackChange>,
) -> Answer<PackDetail> {
    ok(app.change_pack(&actor, id, change).await)
}

/// Delete a skill pack with all its versions
#[utoipa::path(delete, path = "/packs/{id}", tag = "packs", params(("id" = String, Path)), responses((status = 204)))]
async fn delete_pack(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.delete_pack(&actor, id).await)
}

/// Read one of a skill pack's files as text
#[utoipa::path(
    get, path = "/packs/{id}/file", tag = "packs",
    params(("id" = String, Path), WhichPackFile), responses((status = 200, body = PackText))
)]
async fn read_pack_file(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(which): Query<WhichPackFile>,
) -> Answer<PackText> {
    ok(app.pack_text(&actor, id, which).await)
}

/// Say which connection of kind `variable` fills each of a skill pack's variables
#[utoipa::path(
    put, path = "/packs/{id}/variables", tag = "packs", params(("id" = String, Path)),
    request_body = BTreeMap<String, String>, responses((status = 200, body = PackDetail))
)]
async fn bind_pack(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(variables): Body<BTreeMap<String, String>>,
) -> Answer<PackDetail> {
    ok(app.bind_pack(&actor, id, variables).await)
}

/// List a skill pack's versions, the latest first
#[utoipa::path(
    get, path = "/packs/{id}/versions", tag = "packs",
    params(("id" = String, Path), Paging), responses((status = 200, body = List<PackVersion>))
)]
async fn list_pack_versions(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(paging): Query<Paging>,
) -> Answer<List<PackVersion>> {
    ok(app.pack_versions(&actor, id, paging).await)
}

/// Save an earlier version's files as a new version
#[utoipa::path(
    post, path = "/packs/{id}/versions/{version}/restore", tag = "packs",
    params(("id" = String, Path), ("version" = i64, Path)), responses((status = 200, body = PackDetail))
)]
async fn restore_pack(app: Shared, Caller(actor): Caller, Path((id, version)): Path<(Id, i64)>) -> Answer<PackDetail> {
    ok(app.restore_pack(&actor, id, version).await)
}

/// Download a skill pack as a zip, which holds no variable's value
#[utoipa::path(
    get, path = "/packs/{id}/export", tag = "packs", params(("id" = String, Path), Which),
    responses((status = 200, body = inline(Binary), content_type = "application/octet-stream"))
)]
async fn export_pack(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(Which { version }): Query<Which>,
) -> Reply<Response> {
    let (name, zip) = app.export_pack(&actor, id, version).await?;
    Ok(attachment(&name, zip.into()))
}
