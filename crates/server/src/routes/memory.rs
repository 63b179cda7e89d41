use axum::Json;
use axum::http::StatusCode;
use axum::response::Response;
use lingshu_app::{
    List, Memory, MemoryEdit, MemoryHits, MemoryItem, MemoryQuery, NewMemoryItem, Paging, WhichMemoryItems,
};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, done, ok};
use crate::Shared;
use crate::attachment::{Binary, attachment};
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(read_memory, forget_memory))
        .routes(routes!(list_memory_items, add_memory_item))
        .routes(routes!(edit_memory_item, forget_memory_item))
        .routes(routes!(forget_memory_day))
        .routes(routes!(search_memory))
        .routes(routes!(condense_memory))
        .routes(routes!(restore_memory))
        .routes(routes!(export_memory))
}

/// Read how much an agent remembers of you
#[utoipa::path(
    get, path = "/agents/{id}/memory", tag = "memory",
    params(("id" = String, Path)), responses((status = 200, body = Memory))
)]
async fn read_memory(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Memory> {
    ok(app.memory(&actor, id).await)
}

/// Have it forget all of that
#[utoipa::path(
    delete, path = "/agents/{id}/memory", tag = "memory", params(("id" = String, Path)), responses((status = 204))
)]
async fn forget_memory(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.forget_memory(&actor, id).await)
}

/// List the items of one kind, the latest first
#[utoipa::path(
    get, path = "/agents/{id}/memory/items", tag = "memory",
    params(("id" = String, Path), WhichMemoryItems, Paging), responses((status = 200, body = List<MemoryItem>))
)]
async fn list_memory_items(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(which): Query<WhichMemoryItems>,
    Query(paging): Query<Paging>,
) -> Answer<List<MemoryItem>> {
    ok(app.memory_items(&actor, id, which, paging).await)
}

/// Add a fact, or a line of your profile; 200 if it was known already
#[utoipa::path(
    post, path = "/agents/{id}/memory/items", tag = "memory", params(("id" = String, Path)),
    request_body = NewMemoryItem, responses((status = 201, body = MemoryItem), (status = 200, body = MemoryItem))
)]
async fn add_memory_item(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(new): Body<NewMemoryItem>,
) -> WithStatus<MemoryItem> {
    let (item, is_new) = app.add_memory_item(&actor, id, new).await?;
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(item)))
}

/// Change an item
#[utoipa::path(
    put, path = "/agents/{id}/memory/items/{item}", tag = "memory",
    params(("id" = String, Path), ("item" = String, Path)),
    request_body = MemoryEdit, responses((status = 200, body = MemoryItem))
)]
async fn edit_memory_item(
    app: Shared,
    Caller(actor): Caller,
    Path((id, item)): Path<(Id, Id)>,
    Body(edit): Body<MemoryEdit>,
) -> Answer<MemoryItem> {
    ok(app.edit_memory_item(&actor, id, item, edit).await)
}

/// Forget an item, and the earlier facts that it was condensed from
#[utoipa::path(
    delete, path = "/agents/{id}/memory/items/{item}", tag = "memory",
    params(("id" = String, Path), ("item" = String, Path)), responses((status = 204))
)]
async fn forget_memory_item(app: Shared, Caller(actor): Caller, Path((id, item)): Path<(Id, Id)>) -> Reply<StatusCode> {
    done(app.forget_memory_item(&actor, id, item).await)
}

/// Forget a day's notes
#[utoipa::path(
    delete, path = "/agents/{id}/memory/days/{day}", tag = "memory",
    params(("id" = String, Path), ("day" = String, Path, example = "2027-01-04")), responses((status = 204))
)]
async fn forget_memory_day(
    app: Shared,
    Caller(actor): Caller,
    Path((id, day)): Path<(Id, String)>,
) -> Reply<StatusCode> {
    done(app.forget_memory_day(&actor, id, &day).await)
}

/// Search the profile, the facts and the notes
#[utoipa::path(
    post, path = "/agents/{id}/memory/search", tag = "memory",
    params(("id" = String, Path)), request_body = MemoryQuery, responses((status = 200, body = MemoryHits))
)]
async fn search_memory(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(query): Body<MemoryQuery>,
) -> Answer<MemoryHits> {
    ok(app.search_memory(&actor, id, query).await)
}

/// Begin to condense the facts now
#[utoipa::path(
    post, path = "/agents/{id}/memory/condense", tag = "memory", params(("id" = String, Path)), responses((status = 202))
)]
async fn condense_memory(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    Ok(app.condense_memory(&actor, id).await.map(|()| StatusCode::ACCEPTED)?)
}

/// Undo the last condensation, keeping what was added or edited since
#[utoipa::path(
    post, path = "/agents/{id}/memory/restore", tag = "memory", params(("id" = String, Path)), responses((status = 204))
)]
async fn restore_memory(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.restore_memory(&actor, id).await)
}

/// Download all of it as Markdown
#[utoipa::path(
    get, path = "/agents/{id}/memory/export", tag = "memory", params(("id" = String, Path)),
    responses((status = 200, body = inline(Binary), content_type = "application/octet-stream"))
)]
async fn export_memory(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<Response> {
    let (name, markdown) = app.export_memory(&actor, id).await?;
    Ok(attachment(&name, markdown.into()))
}
