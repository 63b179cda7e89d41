mod accounts;
mod agents;
mod apis;
mod assistant;
mod audit;
mod configuration;
mod connections;
mod context;
mod conversations;
mod databases;
mod directory;
mod experience;
mod factors;
mod files;
mod grants;
mod guard;
mod harness;
mod hosts;
mod inbox;
mod knowledge;
mod mcp_servers;
mod members;
mod memory;
mod models;
mod monitoring;
mod packs;
mod plaza;
mod releases;
mod rules;
mod runs;
mod search;
mod session;
mod sign_in;
mod souls;
mod tasks;
mod teams;
mod templates;
mod upkeep;
mod versions;

use std::sync::Arc;

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::Stream;
use lingshu_app::App;
use utoipa_axum::router::OpenApiRouter;

use crate::problem::Reply;

type Routes = OpenApiRouter<Arc<App>>;
type Answer<T> = Reply<Json<T>>;
type WithStatus<T> = Reply<(StatusCode, Json<T>)>;

pub fn all() -> Routes {
    let groups = [
        session::routes,
        accounts::routes,
        teams::routes,
        members::routes,
        releases::routes,
        upkeep::routes,
        factors::routes,
        sign_in::routes,
        tasks::routes,
        runs::routes,
        agents::routes,
        souls::routes,
        rules::routes,
        versions::routes,
        conversations::routes,
        context::routes,
        harness::routes,
        assistant::routes,
        search::routes,
        guard::routes,
        packs::routes,
        plaza::routes,
        templates::routes,
        experience::routes,
        knowledge::routes,
        memory::routes,
        models::routes,
        inbox::routes,
        hosts::routes,
        connections::routes,
        grants::routes,
        apis::routes,
        mcp_servers::routes,
        databases::routes,
        directory::routes,
        files::routes,
        configuration::routes,
        audit::routes,
        monitoring::routes,
    ];
    groups.into_iter().fold(Routes::default(), |all, group| all.merge(group()))
}

fn ok<T>(outcome: lingshu_app::Result<T>) -> Answer<T> {
    Ok(Json(outcome?))
}

fn created<T>(outcome: lingshu_app::Result<T>) -> WithStatus<T> {
    Ok((StatusCode::CREATED, Json(outcome?)))
}

fn done(outcome: lingshu_app::Result<()>) -> Reply<StatusCode> {
    Ok(outcome.map(|()| StatusCode::NO_CONTENT)?)
}

pub fn event_stream(events: impl Stream<Item = Result<Event, axum::Error>> + Send + 'static) -> impl IntoResponse {
    // Without this header nginx holds the events back.
    ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default()))
}
