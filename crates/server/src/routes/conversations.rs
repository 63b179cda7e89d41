use axum::http::StatusCode;
use lingshu_app::{
    Conversation, ConversationChange, ConversationFilter, List, Message, Paging, Progress, ProgressChange, Run,
};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::runs::Wait;
use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_conversations, create_conversation))
        .routes(routes!(read_conversation, change_conversation, delete_conversation))
        .routes(routes!(list_messages, send_message))
        .routes(routes!(read_progress, edit_progress))
}

/// List conversations, the one with the latest message first
#[utoipa::path(
    get, path = "/conversations", tag = "conversations",
    params(ConversationFilter, Paging), responses((status = 200, body = List<Conversation>))
)]
async fn list_conversations(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<ConversationFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Conversation>> {
    ok(app.conversations(&actor, filter, paging).await)
}

/// Begin a conversation
#[utoipa::path(
    post, path = "/conversations", tag = "conversations",
    request_body = ConversationChange, responses((status = 201, body = Conversation))
)]
async fn create_conversation(
    app: Shared,
    Caller(actor): Caller,
    Body(new): Body<ConversationChange>,
) -> WithStatus<Conversation> {
    created(app.create_conversation(&actor, new).await)
}

/// Read a conversation
#[utoipa::path(
    get, path = "/conversations/{id}", tag = "conversations",
    params(("id" = String, Path)), responses((status = 200, body = Conversation))
)]
async fn read_conversation(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Conversation> {
    ok(app.conversation(&actor, id).await)
}

/// Rename a conversation, or change its agent, modes or MCP servers
#[utoipa::path(
    patch, path = "/conversations/{id}", tag = "conversations",
    params(("id" = String, Path)), request_body = ConversationChange, responses((status = 200, body = Conversation))
)]
async fn change_conversation(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(change): Body<ConversationChange>,
) -> Answer<Conversation> {
    ok(app.change_conversation(&actor, id, change).await)
}

/// Delete a conversation with its turns
#[utoipa::path(
    delete, path = "/conversations/{id}", tag = "conversations", params(("id" = String, Path)), responses((status = 204))
)]
async fn delete_conversation(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.delete_conversation(&actor, id).await)
}

/// List a conversation's turns with their steps, the latest first
#[utoipa::path(
    get, path = "/conversations/{id}/messages", tag = "conversations",
    params(("id" = String, Path), Paging), responses((status = 200, body = List<Run>))
)]
async fn list_messages(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(paging): Query<Paging>,
) -> Answer<List<Run>> {
    ok(app.messages(&actor, id, paging).await)
}

/// Send a message, which begins a turn
#[utoipa::path(
    post, path = "/conversations/{id}/messages", tag = "conversations",
    params(("id" = String, Path), Wait), request_body = Message,
    responses((status = 200, body = Run, description = "It has ended"), (status = 202, body = Run, description = "It is on disk"))
)]
async fn send_message(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(wait): Query<Wait>,
    Body(message): Body<Message>,
) -> WithStatus<Run> {
    wait.answer(app.send_message(&actor, id, message, wait.duration()?).await?)
}

/// Read a conversation's progress note
#[utoipa::path(
    get, path = "/conversations/{id}/progress", tag = "conversations",
    params(("id" = String, Path)), responses((status = 200, body = Progress))
)]
async fn read_progress(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Progress> {
    ok(app.progress(&actor, id).await)
}

/// Replace it
#[utoipa::path(
    put, path = "/conversations/{id}/progress", tag = "conversations",
    params(("id" = String, Path)), request_body = ProgressChange, responses((status = 200, body = Progress))
)]
async fn edit_progress(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(change): Body<ProgressChange>,
) -> Answer<Progress> {
    ok(app.edit_progress(&actor, id, change).await)
}
