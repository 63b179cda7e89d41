use lingshu_app::{Approval, ApprovalFilter, Decision, List, Notification, NotificationFilter, Paging};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_approvals))
        .routes(routes!(decide))
        .routes(routes!(list_notifications))
        .routes(routes!(read_notification))
}

/// List approvals
#[utoipa::path(
    get, path = "/approvals", tag = "inbox",
    params(ApprovalFilter, Paging), responses((status = 200, body = List<Approval>))
)]
async fn list_approvals(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<ApprovalFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Approval>> {
    ok(app.approvals(&actor, filter, paging).await)
}

/// Approve or reject
#[utoipa::path(
    post, path = "/approvals/{id}", tag = "inbox",
    params(("id" = String, Path)), request_body = Decision, responses((status = 200, body = Approval))
)]
async fn decide(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(decision): Body<Decision>,
) -> Answer<Approval> {
    ok(app.decide(&actor, id, decision).await)
}

/// List notifications, newest first
#[utoipa::path(
    get, path = "/notifications", tag = "inbox",
    params(NotificationFilter, Paging), responses((status = 200, body = List<Notification>))
)]
async fn list_notifications(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<NotificationFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Notification>> {
    ok(app.notifications(&actor, filter, paging).await)
}

/// Mark a notification as read
#[utoipa::path(
    post, path = "/notifications/{id}/read", tag = "inbox",
    params(("id" = String, Path)), responses((status = 200, body = Notification))
)]
async fn read_notification(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Notification> {
    ok(app.read_notification(&actor, id).await)
}
