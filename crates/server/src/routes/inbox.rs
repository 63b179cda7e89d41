use axum::http::StatusCode;
use lingshu_app::{
    Alert, AlertFilter, Approval, ApprovalFilter, Assignment, Closing, Decision, List, Member, Notification,
    NotificationFilter, Paging,
};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_approvals))
        .routes(routes!(decide))
        .routes(routes!(list_notifications))
        .routes(routes!(read_notification))
        .routes(routes!(read_notifications))
        .routes(routes!(list_alerts))
        .routes(routes!(read_alert))
        .routes(routes!(acknowledge_alert))
        .routes(routes!(assign_alert))
        .routes(routes!(close_alert))
        .routes(routes!(list_members))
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

/// Mark all notifications as read
#[utoipa::path(post, path = "/notifications/read", tag = "inbox", responses((status = 204)))]
async fn read_notifications(app: Shared, Caller(actor): Caller) -> Reply<StatusCode> {
    done(app.read_notifications(&actor).await)
}

/// List alerts, newest first
#[utoipa::path(
    get, path = "/alerts", tag = "inbox",
    params(AlertFilter, Paging), responses((status = 200, body = List<Alert>))
)]
async fn list_alerts(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<AlertFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Alert>> {
    ok(app.alerts(&actor, filter, paging).await)
}

/// Read an alert
#[utoipa::path(
    get, path = "/alerts/{id}", tag = "inbox",
    params(("id" = String, Path)), responses((status = 200, body = Alert))
)]
async fn read_alert(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Alert> {
    ok(app.alert(&actor, id).await)
}

/// Say that an alert has been seen; it stays open
#[utoipa::path(
    post, path = "/alerts/{id}/acknowledge", tag = "inbox",
    params(("id" = String, Path)), responses((status = 200, body = Alert))
)]
async fn acknowledge_alert(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Alert> {
    ok(app.acknowledge_alert(&actor, id).await)
}

/// Give an alert to a member, or to nobody
#[utoipa::path(
    post, path = "/alerts/{id}/assign", tag = "inbox",
    params(("id" = String, Path)), request_body = Assignment, responses((status = 200, body = Alert))
)]
async fn assign_alert(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(assignment): Body<Assignment>,
) -> Answer<Alert> {
    ok(app.assign_alert(&actor, id, assignment).await)
}

/// Close an alert
#[utoipa::path(
    post, path = "/alerts/{id}/close", tag = "inbox",
    params(("id" = String, Path)), request_body = Closing, responses((status = 200, body = Alert))
)]
async fn close_alert(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(closing): Body<Closing>,
) -> Answer<Alert> {
    ok(app.close_alert(&actor, id, closing).await)
}

/// List those who can see this space, and so can be given an alert
#[utoipa::path(get, path = "/members", tag = "inbox", responses((status = 200, body = List<Member>)))]
async fn list_members(app: Shared, Caller(actor): Caller) -> Answer<List<Member>> {
    ok(app.members(&actor).await)
}
