use axum::http::StatusCode;
use lingshu_app::{
    Category, Findings, List, Paging, Preview, Reading, Remembered, Restoration, Skill, Slot, StateFilter, Task,
    TaskFilter, Version, Webhook,
};
use lingshu_core::Id;
use lingshu_task::Document;
use serde::Deserialize;
use serde_json::Value;
use tower_http::compression::CompressionLayer;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(create_task, list_tasks))
        .routes(routes!(read_task, replace_task, delete_task))
        .routes(routes!(check_task))
        .routes(routes!(start_task))
        .routes(routes!(stop_task))
        .routes(routes!(copy_task))
        .routes(routes!(renew_webhook))
        .routes(routes!(list_slots))
        .routes(routes!(read_state, reset_state))
        .routes(routes!(list_versions))
        .routes(routes!(restore_version))
        .routes(routes!(list_categories))
        // Every page needs it, and its schemas are long.
        .merge(Routes::default().routes(routes!(list_skills)).layer(CompressionLayer::new()))
        .routes(routes!(preview_schedule))
}

/// Save a new task, stopped
#[utoipa::path(post, path = "/tasks", tag = "tasks", request_body = Document, responses((status = 201, body = Task)))]
async fn create_task(app: Shared, Caller(actor): Caller, Body(document): Body<Value>) -> WithStatus<Task> {
    created(app.create_task(&actor, document).await)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Edited {
    /// The task that is being edited, unless it is a new one.
    task: Option<Id>,
}

/// Check a task document as if it were no draft, saving nothing
#[utoipa::path(
    post, path = "/tasks/check", tag = "tasks",
    params(Edited), request_body = Document, responses((status = 200, body = Findings))
)]
async fn check_task(
    app: Shared,
    Caller(actor): Caller,
    Query(Edited { task }): Query<Edited>,
    Body(document): Body<Value>,
) -> Answer<Findings> {
    ok(app.findings(&actor, task, document).await)
}

/// List tasks, newest first
#[utoipa::path(
    get, path = "/tasks", tag = "tasks",
    params(TaskFilter, Paging), responses((status = 200, body = List<Task>))
)]
async fn list_tasks(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<TaskFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Task>> {
    ok(app.tasks(&actor, filter, paging).await)
}

/// Read a task
#[utoipa::path(
    get, path = "/tasks/{id}", tag = "tasks",
    params(("id" = String, Path)), responses((status = 200, body = Task))
)]
async fn read_task(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Task> {
    ok(app.task(&actor, id).await)
}

/// Save a new version of a task
#[utoipa::path(
    put, path = "/tasks/{id}", tag = "tasks",
    params(("id" = String, Path)), request_body = Document, responses((status = 200, body = Task))
)]
async fn replace_task(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(document): Body<Value>,
) -> Answer<Task> {
    ok(app.replace_task(&actor, id, document).await)
}

/// Stop a task, cancel its runs and remove it with its history
#[utoipa::path(delete, path = "/tasks/{id}", tag = "tasks", params(("id" = String, Path)), responses((status = 204)))]
async fn delete_task(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.delete_task(&actor, id).await)
}

/// Switch a task's triggers on
#[utoipa::path(
    post, path = "/tasks/{id}/start", tag = "tasks",
    params(("id" = String, Path)), responses((status = 200, body = Task))
)]
async fn start_task(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Task> {
    ok(app.start_task(&actor, id).await)
}

/// Switch a task's triggers off
#[utoipa::path(
    post, path = "/tasks/{id}/stop", tag = "tasks",
    params(("id" = String, Path)), responses((status = 200, body = Task))
)]
async fn stop_task(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Task> {
    ok(app.stop_task(&actor, id).await)
}

/// Copy a task
#[utoipa::path(
    post, path = "/tasks/{id}/copy", tag = "tasks",
    params(("id" = String, Path)), responses((status = 201, body = Task))
)]
async fn copy_task(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> WithStatus<Task> {
    created(app.copy_task(&actor, id).await)
}

/// Give a task's webhook a new secret
#[utoipa::path(
    post, path = "/tasks/{id}/webhook", tag = "tasks",
    params(("id" = String, Path)), responses((status = 200, body = Webhook))
)]
async fn renew_webhook(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Webhook> {
    ok(app.renew_webhook(&actor, id).await)
}

/// List the slots that have come due, newest first
#[utoipa::path(
    get, path = "/tasks/{id}/slots", tag = "tasks",
    params(("id" = String, Path), Paging), responses((status = 200, body = List<Slot>))
)]
async fn list_slots(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(paging): Query<Paging>,
) -> Answer<List<Slot>> {
    ok(app.slots(&actor, id, paging).await)
}

/// List a task's versions, newest first
#[utoipa::path(
    get, path = "/tasks/{id}/versions", tag = "tasks",
    params(("id" = String, Path), Paging), responses((status = 200, body = List<Version>))
)]
async fn list_versions(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(paging): Query<Paging>,
) -> Answer<List<Version>> {
    ok(app.versions(&actor, id, paging).await)
}

/// Save an earlier version as the newest
#[utoipa::path(
    post, path = "/tasks/{id}/versions/{version}/restore", tag = "tasks",
    params(("id" = String, Path), ("version" = i32, Path)), request_body = Option<Restoration>,
    responses((status = 200, body = Task))
)]
async fn restore_version(
    app: Shared,
    Caller(actor): Caller,
    Path((id, version)): Path<(Id, i32)>,
    Body(known): Body<Restoration>,
) -> Answer<Task> {
    ok(app.restore_version(&actor, id, version, known).await)
}

/// List the categories in use
#[utoipa::path(get, path = "/categories", tag = "tasks", responses((status = 200, body = List<Category>)))]
async fn list_categories(app: Shared, Caller(actor): Caller) -> Answer<List<Category>> {
    ok(app.categories(&actor).await)
}

/// List the skills that a step can call
#[utoipa::path(get, path = "/skills", tag = "tasks", responses((status = 200, body = List<Skill>)))]
async fn list_skills(app: Shared, Caller(actor): Caller) -> Answer<List<Skill>> {
    ok(app.skills(&actor).await)
}

/// Read a schedule back, with its next firings
#[utoipa::path(
    post, path = "/schedules/preview", tag = "tasks",
    request_body = Preview, responses((status = 200, body = Reading))
)]
async fn preview_schedule(app: Shared, _: Caller, Body(preview): Body<Preview>) -> Answer<Reading> {
    ok(app.preview(preview))
}

/// List what a task remembers from one run to the next
#[utoipa::path(
    get, path = "/tasks/{id}/state", tag = "tasks",
    params(("id" = String, Path)), responses((status = 200, body = List<Remembered>))
)]
async fn read_state(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<List<Remembered>> {
    ok(app.task_state(&actor, id).await)
}

/// Make a task forget, so that its next run is like its first
#[utoipa::path(
    delete, path = "/tasks/{id}/state", tag = "tasks",
    params(("id" = String, Path), StateFilter), responses((status = 204))
)]
async fn reset_state(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(filter): Query<StateFilter>,
) -> Reply<StatusCode> {
    done(app.reset_task_state(&actor, id, filter).await)
}
