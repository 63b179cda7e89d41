use axum::Json;
use axum::body::Body as RawBody;
use axum::http::StatusCode;
use axum::response::Response;
use lingshu_app::{
    Error, FileImport, FileListing, Imported, Kind, Listing, ListingVersionQuery, MOST_TEMPLATE_BYTES, Publication,
    PublicationPreview, SlotBindings, TemplateFileReport, TemplateImport, TemplateKind, TemplateOrigin,
    TemplateUpgrade,
};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, ok};
use crate::Shared;
use crate::attachment::{Binary, attachment};
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(preview_task_template))
        .routes(routes!(publish_task))
        .routes(routes!(task_origin))
        .routes(routes!(bind_task))
        .routes(routes!(upgrade_task))
        .routes(routes!(preview_agent_template))
        .routes(routes!(publish_agent))
        .routes(routes!(agent_origin))
        .routes(routes!(bind_agent))
        .routes(routes!(upgrade_agent))
        .routes(routes!(import_template))
        .routes(routes!(export_template))
        .routes(routes!(list_template_file))
        .routes(routes!(check_template_file))
        .routes(routes!(import_template_file))
}

/// See exactly what publishing a task would share, and what is taken out
#[utoipa::path(
    post, path = "/tasks/{id}/publish/preview", tag = "templates", params(("id" = String, Path)),
    request_body = Publication, responses((status = 200, body = PublicationPreview))
)]
async fn preview_task_template(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(body): Body<Publication>,
) -> Answer<PublicationPreview> {
    ok(app.preview_publication(&actor, (TemplateKind::Task, id), body).await)
}

/// Publish a task as a template, or as the next version of one
#[utoipa::path(
    post, path = "/tasks/{id}/publish", tag = "templates", params(("id" = String, Path)),
    request_body = Publication, responses((status = 201, body = Listing))
)]
async fn publish_task(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(body): Body<Publication>,
) -> WithStatus<Listing> {
    created(app.publish(&actor, (TemplateKind::Task, id), body).await)
}

/// Read the template that a task was made of, with its slots and any update
#[utoipa::path(
    get, path = "/tasks/{id}/origin", tag = "templates", params(("id" = String, Path)),
    responses((status = 200, body = TemplateOrigin))
)]
async fn task_origin(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<TemplateOrigin> {
    ok(app.template_origin(&actor, (TemplateKind::Task, id)).await)
}

/// Fill an imported task's slots
#[utoipa::path(
    put, path = "/tasks/{id}/bindings", tag = "templates", params(("id" = String, Path)),
    request_body = SlotBindings, responses((status = 200, body = TemplateOrigin))
)]
async fn bind_task(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(body): Body<SlotBindings>,
) -> Answer<TemplateOrigin> {
    ok(app.bind_slots(&actor, (TemplateKind::Task, id), body).await)
}

/// Bring an imported task to another version of its template
#[utoipa::path(
    post, path = "/tasks/{id}/upgrade", tag = "templates", params(("id" = String, Path)),
    request_body = TemplateUpgrade, responses((status = 200, body = TemplateOrigin))
)]
async fn upgrade_task(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(body): Body<TemplateUpgrade>,
) -> Answer<TemplateOrigin> {
    ok(app.upgrade(&actor, (TemplateKind::Task, id), body).await)
}

/// See exactly what publishing an agent would share, and what is taken out
#[utoipa::path(
    post, path = "/agents/{id}/publish/preview", tag = "templates", params(("id" = String, Path)),
    request_body = Publication, responses((status = 200, body = PublicationPreview))
)]
async fn preview_agent_template(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(body): Body<Publication>,
) -> Answer<PublicationPreview> {
    ok(app.preview_publication(&actor, (TemplateKind::Agent, id), body).await)
}

/// Publish an agent as a template, or as the next version of one
#[utoipa::path(
    post, path = "/agents/{id}/publish", tag = "templates", params(("id" = String, Path)),
    request_body = Publication, responses((status = 201, body = Listing))
)]
async fn publish_agent(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(body): Body<Publication>,
) -> WithStatus<Listing> {
    created(app.publish(&actor, (TemplateKind::Agent, id), body).await)
}

/// Read the template that an agent was made of, with its slots and any update
#[utoipa::path(
    get, path = "/agents/{id}/origin", tag = "templates", params(("id" = String, Path)),
    responses((status = 200, body = TemplateOrigin))
)]
async fn agent_origin(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<TemplateOrigin> {
    ok(app.template_origin(&actor, (TemplateKind::Agent, id)).await)
}

/// Fill an imported agent's slots
#[utoipa::path(
    put, path = "/agents/{id}/bindings", tag = "templates", params(("id" = String, Path)),
    request_body = SlotBindings, responses((status = 200, body = TemplateOrigin))
)]
async fn bind_agent(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(body): Body<SlotBindings>,
) -> Answer<TemplateOrigin> {
    ok(app.bind_slots(&actor, (TemplateKind::Agent, id), body).await)
}

/// Bring an imported agent to another version of its template
#[utoipa::path(
    post, path = "/agents/{id}/upgrade", tag = "templates", params(("id" = String, Path)),
    request_body = TemplateUpgrade, responses((status = 200, body = TemplateOrigin))
)]
async fn upgrade_agent(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(body): Body<TemplateUpgrade>,
) -> Answer<TemplateOrigin> {
    ok(app.upgrade(&actor, (TemplateKind::Agent, id), body).await)
}

/// Make a stopped task, or an agent, of a template
#[utoipa::path(
    post, path = "/templates/{id}/import", tag = "templates", params(("id" = String, Path)),
    request_body = TemplateImport, responses((status = 201, body = Imported))
)]
async fn import_template(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(import): Body<TemplateImport>,
) -> WithStatus<Imported> {
    created(app.import_template(&actor, id, import).await)
}

/// Download a template as one file
#[utoipa::path(
    get, path = "/templates/{id}/file", tag = "templates", params(("id" = String, Path), ListingVersionQuery),
    responses((status = 200, body = inline(Binary), content_type = "application/octet-stream"))
)]
async fn export_template(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(which): Query<ListingVersionQuery>,
) -> Reply<Response> {
    let (name, text) = app.template_file(&actor, id, which.version).await?;
    Ok(attachment(&name, text.into()))
}

/// Put a template file in the plaza or a team
#[utoipa::path(
    post, path = "/templates/file", tag = "templates", params(FileListing),
    request_body(content = inline(Binary), content_type = "application/octet-stream"),
    responses((status = 201, body = Listing))
)]
async fn list_template_file(
    app: Shared,
    Caller(actor): Caller,
    Query(place): Query<FileListing>,
    file: RawBody,
) -> WithStatus<Listing> {
    created(app.list_template_file(&actor, bytes_of(file).await?, place).await)
}

/// See what a template file holds, and what it will touch
#[utoipa::path(
    post, path = "/templates/file/check", tag = "templates",
    request_body(content = inline(Binary), content_type = "application/octet-stream"),
    responses((status = 200, body = TemplateFileReport))
)]
async fn check_template_file(app: Shared, Caller(actor): Caller, file: RawBody) -> Answer<TemplateFileReport> {
    ok(app.check_template_file(&actor, bytes_of(file).await?).await)
}

/// Make a task or an agent of a template file, or update the one that was made of an earlier version
#[utoipa::path(
    post, path = "/templates/file/import", tag = "templates", params(FileImport),
    request_body(content = inline(Binary), content_type = "application/octet-stream"),
    responses((status = 201, body = Imported), (status = 200, body = Imported))
)]
async fn import_template_file(
    app: Shared,
    Caller(actor): Caller,
    Query(how): Query<FileImport>,
    file: RawBody,
) -> WithStatus<Imported> {
    let (imported, is_new) = app.import_template_file(&actor, bytes_of(file).await?, how).await?;
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(imported)))
}

async fn bytes_of(file: RawBody) -> Result<Vec<u8>, Error> {
    let detail = format!("a template file is at most {} MiB", MOST_TEMPLATE_BYTES >> 20);
    let bytes = axum::body::to_bytes(file, MOST_TEMPLATE_BYTES).await;
    bytes.map(Vec::from).map_err(|_| Error::new(Kind::TooLarge, "too_large", detail))
}
