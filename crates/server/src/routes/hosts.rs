use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::response::sse::Event;
use futures_util::StreamExt;
use lingshu_app::{HostEvent, List, Paging, SshHost, Terminal, TerminalEvent, TerminalInput, TerminalSize, Trust};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, event_stream, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_hosts))
        .routes(routes!(trust_host))
        .routes(routes!(follow_host))
        .routes(routes!(open_terminal))
        .routes(routes!(follow_terminal))
        .routes(routes!(type_in_terminal))
        .routes(routes!(close_terminal))
}

/// List the SSH connections, with their state
#[utoipa::path(
    get, path = "/hosts", tag = "hosts",
    params(Paging), responses((status = 200, body = List<SshHost>))
)]
async fn list_hosts(app: Shared, Caller(actor): Caller, Query(paging): Query<Paging>) -> Answer<List<SshHost>> {
    ok(app.hosts(&actor, paging).await)
}

/// Pin the key of a host that has none yet
#[utoipa::path(
    post, path = "/hosts/{id}/trust", tag = "hosts",
    params(("id" = String, Path)), request_body = Trust, responses((status = 200, body = SshHost))
)]
async fn trust_host(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(trust): Body<Trust>,
) -> Answer<SshHost> {
    ok(app.trust_host(&actor, id, trust).await)
}

/// Follow what steps run on a host, beginning with the recent past
#[utoipa::path(
    get, path = "/hosts/{id}/events", tag = "hosts",
    params(("id" = String, Path)), responses((status = 200, content_type = "text/event-stream", body = HostEvent))
)]
async fn follow_host(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<impl IntoResponse> {
    Ok(event_stream(app.0.host_events(actor, id).await?.map(|event| Event::default().json_data(event))))
}

/// Open a terminal on a host
#[utoipa::path(
    post, path = "/hosts/{id}/terminals", tag = "hosts",
    params(("id" = String, Path)), request_body = TerminalSize, responses((status = 201, body = Terminal))
)]
async fn open_terminal(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(size): Body<TerminalSize>,
) -> WithStatus<Terminal> {
    created(app.0.open_terminal(actor, id, size).await)
}

/// Read a terminal's output; it ends when its one reader leaves
#[utoipa::path(
    get, path = "/terminals/{id}/events", tag = "hosts",
    params(("id" = String, Path)), responses((status = 200, content_type = "text/event-stream", body = TerminalEvent))
)]
async fn follow_terminal(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<impl IntoResponse> {
    Ok(event_stream(app.terminal_events(&actor, id)?.map(|event| Event::default().json_data(event))))
}

/// Type in a terminal, or change its size
#[utoipa::path(
    post, path = "/terminals/{id}/input", tag = "hosts",
    params(("id" = String, Path)), request_body = TerminalInput, responses((status = 204))
)]
async fn type_in_terminal(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(input): Body<TerminalInput>,
) -> Reply<StatusCode> {
    done(app.type_in_terminal(&actor, id, input))
}

/// Close a terminal
#[utoipa::path(
    delete, path = "/terminals/{id}", tag = "hosts",
    params(("id" = String, Path)), responses((status = 204))
)]
async fn close_terminal(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.close_terminal(&actor, id))
}
