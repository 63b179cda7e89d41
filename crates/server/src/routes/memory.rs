use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Response;
use lingshu_app::{
    Actor, App, List, Memory, MemoryEdit, MemoryHits, MemoryItem, MemoryQuery, NewMemoryItem, Paging, WhichMemoryItems,
};
use lingshu_core::Id;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, done, ok};
use crate::Shared;
use crate::attachment::{Binary, attachment};
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::{ApiError, Reply};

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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WhoseMemory {
    /// In a team: what the agent remembers in the team's tasks, instead of what it remembers of you.
    shared: Option<bool>,
}

struct Remembered(Actor);

impl FromRequestParts<Arc<App>> for Remembered {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Reply<Remembered> {
        let Caller(mut actor) = Caller::from_request_parts(parts, app).await?;
        let Query(WhoseMemory { shared }) = Query::from_request_parts(parts, app).await?;
        actor.is_shared = shared == Some(true) && actor.is_in_team();
        Ok(Remembered(actor))
    }
}

/// Read how much an agent remembers of you
#[utoipa::path(
    get, path = "/agents/{id}/memory", tag = "memory",
    params(WhoseMemory, ("id" = String, Path)), responses((status = 200, body = Memory))
)]
async fn read_memory(app: Shared, Remembered(actor): Remembered, Path(id): Path<Id>) -> Answer<Memory> {
    ok(app.memory(&actor, id).await)
}

/// Have it forget all of that
#[utoipa::path(
    delete, path = "/agents/{id}/memory", tag = "memory", params(WhoseMemory, ("id" = String, Path)), responses((status = 204))
)]
async fn forget_memory(app: Shared, Remembered(actor): Remembered, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.forget_memory(&actor, id).await)
}

/// List the items of one kind, the latest first
#[utoipa::path(
    get, path = "/agents/{id}/memory/items", tag = "memory",
    params(WhoseMemory, ("id" = String, Path), WhichMemoryItems, Paging), responses((status = 200, body = List<MemoryItem>))
)]
async fn list_memory_items(
    app: Shared,
    Remembered(actor): Remembered,
    Path(id): Path<Id>,
    Query(which): Query<WhichMemoryItems>,
    Query(paging): Query<Paging>,
) -> Answer<List<MemoryItem>> {
    ok(app.memory_items(&actor, id, which, paging).await)
}

/// Add a fact, or a line of your profile; 200 if it was known already
#[utoipa::path(
    post, path = "/agents/{id}/memory/items", tag = "memory", params(WhoseMemory, ("id" = String, Path)),
    request_body = NewMemoryItem, responses((status = 201, body = MemoryItem), (status = 200, body = MemoryItem))
)]
async fn add_memory_item(
    app: Shared,
    Remembered(actor): Remembered,
    Path(id): Path<Id>,
    Body(new): Body<NewMemoryItem>,
) -> WithStatus<MemoryItem> {
    let (item, is_new) = app.add_memory_item(&actor, id, new).await?;
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(item)))
}

/// Change an item
#[utoipa::path(
    put, path = "/agents/{id}/memory/items/{item}", tag = "memory",
    params(WhoseMemory, ("id" = String, Path), ("item" = String, Path)),
    request_body = MemoryEdit, responses((status = 200, body = MemoryItem))
)]
async fn edit_memory_item(
    app: Shared,
    Remembered(actor): Remembered,
    Path((id, item)): Path<(Id, Id)>,
    Body(edit): Body<MemoryEdit>,
) -> Answer<MemoryItem> {
    ok(app.edit_memory_item(&actor, id, item, edit).await)
}

/// Forget an item, and the earlier facts that it was condensed from
#[utoipa::path(
    delete, path = "/agents/{id}/memory/items/{item}", tag = "memory",
    params(WhoseMemory, ("id" = String, Path), ("item" = String, Path)), responses((status = 204))
)]
async fn forget_memory_item(
    app: Shared,
    Remembered(actor): Remembered,
    Path((id, item)): Path<(Id, Id)>,
) -> Reply<StatusCode> {
    done(app.forget_memory_item(&actor, id, item).await)
}

/// Forget a day's notes
#[utoipa::path(
    delete, path = "/agents/{id}/memory/days/{day}", tag = "memory",
    params(WhoseMemory, ("id" = String, Path), ("day" = String, Path, example = "2027-01-04")), responses((status = 204))
)]
async fn forget_memory_day(
    app: Shared,
    Remembered(actor): Remembered,
    Path((id, day)): Path<(Id, String)>,
) -> Reply<StatusCode> {
    done(app.forget_memory_day(&actor, id, &day).await)
}

/// Search the profile, the facts and the notes
#[utoipa::path(
    post, path = "/agents/{id}/memory/search", tag = "memory",
    params(WhoseMemory, ("id" = String, Path)), request_body = MemoryQuery, responses((status = 200, body = MemoryHits))
)]
async fn search_memory(
    app: Shared,
    Remembered(actor): Remembered,
    Path(id): Path<Id>,
    Body(query): Body<MemoryQuery>,
) -> Answer<MemoryHits> {
    ok(app.search_memory(&actor, id, query).await)
}

/// Begin to condense the facts now
#[utoipa::path(
    post, path = "/agents/{id}/memory/condense", tag = "memory", params(WhoseMemory, ("id" = String, Path)), responses((status = 202))
)]
async fn condense_memory(app: Shared, Remembered(actor): Remembered, Path(id): Path<Id>) -> Reply<StatusCode> {
    Ok(app.condense_memory(&actor, id).await.map(|()| StatusCode::ACCEPTED)?)
}

/// Undo the last condensation, keeping what was added or edited since
#[utoipa::path(
    post, path = "/agents/{id}/memory/restore", tag = "memory", params(WhoseMemory, ("id" = String, Path)), responses((status = 204))
)]
async fn restore_memory(app: Shared, Remembered(actor): Remembered, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.restore_memory(&actor, id).await)
}

/// Download all of it as Markdown
#[utoipa::path(
    get, path = "/agents/{id}/memory/export", tag = "memory", params(WhoseMemory, ("id" = String, Path)),
    responses((status = 200, body = inline(Binary), content_type = "application/octet-stream"))
)]
async fn export_memory(app: Shared, Remembered(actor): Remembered, Path(id): Path<Id>) -> Reply<Response> {
    let (name, markdown) = app.export_memory(&actor, id).await?;
    Ok(attachment(&name, markdown.into()))
}
