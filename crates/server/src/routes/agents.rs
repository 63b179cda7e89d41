use axum::http::StatusCode;
use lingshu_app::{Agent, AgentDocument, AgentFilter, Confirmation, List, Paging, WrittenBy};
use lingshu_core::Id;
use serde_json::Value;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default().routes(routes!(list_agents, create_agent)).routes(routes!(
        read_agent,
        replace_agent,
        delete_agent
    ))
}

/// List agents, the default one first
#[utoipa::path(
    get, path = "/agents", tag = "agents", params(AgentFilter, Paging), responses((status = 200, body = List<Agent>))
)]
async fn list_agents(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<AgentFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Agent>> {
    ok(app.agents(&actor, filter, paging).await)
}

/// Make an agent
#[utoipa::path(
    post, path = "/agents", tag = "agents", request_body = AgentDocument, responses((status = 201, body = Agent))
)]
async fn create_agent(app: Shared, Caller(actor): Caller, Body(document): Body<Value>) -> WithStatus<Agent> {
    created(app.create_agent(&actor, document).await)
}

/// Read an agent
#[utoipa::path(
    get, path = "/agents/{id}", tag = "agents", params(("id" = String, Path)), responses((status = 200, body = Agent))
)]
async fn read_agent(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Agent> {
    ok(app.agent(&actor, id).await)
}

/// Change an agent
#[utoipa::path(
    put, path = "/agents/{id}", tag = "agents",
    params(("id" = String, Path), WrittenBy), request_body = AgentDocument, responses((status = 200, body = Agent))
)]
async fn replace_agent(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(by): Query<WrittenBy>,
    Body(document): Body<Value>,
) -> Answer<Agent> {
    ok(app.replace_agent(&actor, id, document, by).await)
}

/// Delete an agent; one with a safety rule needs an admin and the password
#[utoipa::path(
    delete, path = "/agents/{id}", tag = "agents",
    params(("id" = String, Path)), request_body = Option<Confirmation>, responses((status = 204))
)]
async fn delete_agent(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(confirmation): Body<Confirmation>,
) -> Reply<StatusCode> {
    done(app.delete_agent(&actor, id, confirmation).await)
}
