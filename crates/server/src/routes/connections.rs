use axum::http::StatusCode;
use lingshu_app::{
    Connection, ConnectionKind, ConnectionTest, List, NewConnection, Paging, SecretChange, UnsavedConnection,
};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_connection_kinds))
        .routes(routes!(change_secret))
        .routes(routes!(test_connection))
        .routes(routes!(test_unsaved_connection))
        .routes(routes!(create_connection, list_connections))
        .routes(routes!(read_connection, replace_connection, delete_connection))
}

/// List the kinds of connection, each with its form
#[utoipa::path(
    get, path = "/connection-kinds", tag = "connections",
    responses((status = 200, body = List<ConnectionKind>))
)]
async fn list_connection_kinds(app: Shared, _: Caller) -> Answer<List<ConnectionKind>> {
    ok(Ok(app.connection_kinds()))
}

/// Add a connection
#[utoipa::path(
    post, path = "/connections", tag = "connections",
    request_body = NewConnection, responses((status = 201, body = Connection))
)]
async fn create_connection(
    app: Shared,
    Caller(actor): Caller,
    Body(connection): Body<NewConnection>,
) -> WithStatus<Connection> {
    created(app.create_connection(&actor, connection).await)
}

/// List connections
#[utoipa::path(
    get, path = "/connections", tag = "connections",
    params(Paging), responses((status = 200, body = List<Connection>))
)]
async fn list_connections(
    app: Shared,
    Caller(actor): Caller,
    Query(paging): Query<Paging>,
) -> Answer<List<Connection>> {
    ok(app.connections(&actor, paging).await)
}

/// Read a connection, without its secret
#[utoipa::path(
    get, path = "/connections/{id}", tag = "connections",
    params(("id" = String, Path)), responses((status = 200, body = Connection))
)]
async fn read_connection(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Connection> {
    ok(app.connection(&actor, id).await)
}

/// Replace a connection; a changed `config` needs its secret again
#[utoipa::path(
    put, path = "/connections/{id}", tag = "connections",
    params(("id" = String, Path)), request_body = NewConnection, responses((status = 200, body = Connection))
)]
async fn replace_connection(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(connection): Body<NewConnection>,
) -> Answer<Connection> {
    ok(app.replace_connection(&actor, id, connection).await)
}

/// Delete a connection
#[utoipa::path(
    delete, path = "/connections/{id}", tag = "connections",
    params(("id" = String, Path)), responses((status = 204))
)]
async fn delete_connection(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.delete_connection(&actor, id).await)
}

/// Change a connection's secret, and nothing else
#[utoipa::path(
    put, path = "/connections/{id}/secret", tag = "connections",
    params(("id" = String, Path)), request_body = SecretChange, responses((status = 200, body = Connection))
)]
async fn change_secret(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(change): Body<SecretChange>,
) -> Answer<Connection> {
    ok(app.change_secret(&actor, id, change).await)
}

/// Try a connection for real, for up to 20 seconds
#[utoipa::path(
    post, path = "/connections/{id}/test", tag = "connections",
    params(("id" = String, Path)), responses((status = 200, body = ConnectionTest))
)]
async fn test_connection(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<ConnectionTest> {
    ok(app.test_connection(&actor, id).await)
}

/// Try a connection before saving it
#[utoipa::path(
    post, path = "/connections/test", tag = "connections",
    request_body = UnsavedConnection, responses((status = 200, body = ConnectionTest))
)]
async fn test_unsaved_connection(
    app: Shared,
    Caller(actor): Caller,
    Body(connection): Body<UnsavedConnection>,
) -> Answer<ConnectionTest> {
    ok(app.test_unsaved_connection(&actor, connection).await)
}
