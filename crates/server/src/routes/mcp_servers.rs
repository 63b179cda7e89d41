use axum::http::StatusCode;
use lingshu_app::{List, McpServer, PastedServers, ReadOnlyTools};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default().routes(routes!(list_mcp_servers, add_mcp_servers)).routes(routes!(mark_read_only))
}

/// List the connections of kind `mcp`, with their tools
#[utoipa::path(get, path = "/mcp-servers", tag = "connections", responses((status = 200, body = List<McpServer>)))]
async fn list_mcp_servers(app: Shared, Caller(actor): Caller) -> Answer<List<McpServer>> {
    ok(app.mcp_servers(&actor).await)
}

/// Add MCP servers from the `mcpServers` JSON of a README
#[utoipa::path(
    post, path = "/mcp-servers", tag = "connections",
    request_body = PastedServers, responses((status = 201, body = List<McpServer>))
)]
async fn add_mcp_servers(
    app: Shared,
    Caller(actor): Caller,
    Body(pasted): Body<PastedServers>,
) -> WithStatus<List<McpServer>> {
    created(app.add_mcp_servers(&actor, pasted).await)
}

/// Say which of an MCP server's tools change nothing
#[utoipa::path(
    put, path = "/mcp-servers/{id}/read-only", tag = "connections",
    params(("id" = String, Path)), request_body = ReadOnlyTools, responses((status = 204))
)]
async fn mark_read_only(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(tools): Body<ReadOnlyTools>,
) -> Reply<StatusCode> {
    done(app.mark_read_only(&actor, id, tools).await)
}
