use std::time::Duration;

use axum::body::{Body as RawBody, HttpBody};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use futures_util::StreamExt;
use lingshu_app::{
    FileEntry, FileFilter, FileList, FileMove, FilePreview, NewFolder, Paging, Placeholders, PreviewFilter,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::attachment::{Binary, download};
use crate::extract::{Body, Caller, Query};
use crate::problem::Reply;

const LONGEST_DRAIN: Duration = Duration::from_secs(30);

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_files, delete_file))
        .routes(routes!(download_file, upload_file))
        .routes(routes!(preview_file))
        .routes(routes!(list_placeholders))
        .routes(routes!(create_folder))
        .routes(routes!(move_file))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct At {
    /// Such as `reports/today.csv`.
    path: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Replacing {
    /// Without it, a file that exists gives 409 `file_exists`.
    overwrite: Option<bool>,
}

/// List or search the space's files, folders first
#[utoipa::path(
    get, path = "/files", tag = "files",
    params(FileFilter, Paging), responses((status = 200, body = FileList))
)]
async fn list_files(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<FileFilter>,
    Query(paging): Query<Paging>,
) -> Answer<FileList> {
    ok(app.files(&actor, filter, paging).await)
}

/// Delete a file, or a folder with all that it holds
#[utoipa::path(delete, path = "/files", tag = "files", params(At), responses((status = 204)))]
async fn delete_file(app: Shared, Caller(actor): Caller, Query(At { path }): Query<At>) -> Reply<StatusCode> {
    done(app.delete_file(&actor, path).await)
}

/// Download a file
#[utoipa::path(
    get, path = "/files/content", tag = "files",
    params(At), responses((status = 200, body = inline(Binary), content_type = "application/octet-stream"))
)]
async fn download_file(app: Shared, Caller(actor): Caller, Query(At { path }): Query<At>) -> Reply<impl IntoResponse> {
    Ok(download(app.download_file(&actor, path).await?))
}

/// Upload a file of at most 1 GiB, creating its folders
#[utoipa::path(
    put, path = "/files/content", tag = "files", params(At, Replacing),
    request_body(content = inline(Binary), content_type = "application/octet-stream"),
    responses((status = 201, body = FileEntry))
)]
async fn upload_file(
    app: Shared,
    Caller(actor): Caller,
    Query(At { path }): Query<At>,
    Query(Replacing { overwrite }): Query<Replacing>,
    body: RawBody,
) -> WithStatus<FileEntry> {
    lingshu_app::check_upload_size(body.size_hint().lower())?;
    let mut pieces = body.into_data_stream().fuse();
    let outcome = app.upload_file(&actor, path, overwrite == Some(true), &mut pieces).await;
    // A browser that is cut off while it is still sending reports that, and not our answer.
    let _ = tokio::time::timeout(LONGEST_DRAIN, async { while let Some(Ok(_)) = pieces.next().await {} }).await;
    created(outcome)
}

/// Read the start of a file, as text and as a table
#[utoipa::path(get, path = "/files/preview", tag = "files", params(PreviewFilter), responses((status = 200, body = FilePreview)))]
async fn preview_file(app: Shared, Caller(actor): Caller, Query(filter): Query<PreviewFilter>) -> Answer<FilePreview> {
    ok(app.preview_file(&actor, filter).await)
}

/// List the placeholders of a Word or Excel form
#[utoipa::path(get, path = "/files/placeholders", tag = "files", params(At), responses((status = 200, body = Placeholders)))]
async fn list_placeholders(app: Shared, Caller(actor): Caller, Query(At { path }): Query<At>) -> Answer<Placeholders> {
    ok(app.placeholders(&actor, path).await)
}

/// Create a folder
#[utoipa::path(
    post, path = "/files/folders", tag = "files",
    request_body = NewFolder, responses((status = 201, body = FileEntry))
)]
async fn create_folder(app: Shared, Caller(actor): Caller, Body(folder): Body<NewFolder>) -> WithStatus<FileEntry> {
    created(app.create_folder(&actor, folder).await)
}

/// Move or rename a file or a folder; nothing is ever replaced
#[utoipa::path(
    post, path = "/files/move", tag = "files",
    request_body = FileMove, responses((status = 200, body = FileEntry))
)]
async fn move_file(app: Shared, Caller(actor): Caller, Body(change): Body<FileMove>) -> Answer<FileEntry> {
    ok(app.move_file(&actor, change).await)
}
