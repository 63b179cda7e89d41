use axum::response::Response;
use lingshu_app::{Host, ServerLog, ServerLogFilter};
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::attachment::{Binary, attachment};
use crate::extract::{Caller, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default().routes(routes!(read_host)).routes(routes!(read_server_log)).routes(routes!(download_server_log))
}

/// Measure the machine's CPU, memory and GPUs
#[utoipa::path(get, path = "/host", tag = "monitoring", responses((status = 200, body = Host)))]
async fn read_host(app: Shared, _: Caller) -> Answer<Host> {
    ok(app.host().await)
}

/// Read the end of the server's log (admins)
#[utoipa::path(
    get, path = "/server/logs", tag = "monitoring",
    params(ServerLogFilter), responses((status = 200, body = ServerLog))
)]
async fn read_server_log(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<ServerLogFilter>,
) -> Answer<ServerLog> {
    ok(app.server_log(&actor, filter).await)
}

/// Download all that is kept of the server's log (admins)
#[utoipa::path(
    get, path = "/server/logs/download", tag = "monitoring",
    responses((status = 200, body = inline(Binary), content_type = "application/octet-stream"))
)]
async fn download_server_log(app: Shared, Caller(actor): Caller) -> Reply<Response> {
    Ok(attachment("lingshu.log", app.whole_server_log(&actor).await?.into()))
}
