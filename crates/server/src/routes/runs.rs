use axum::Json;
use axum::http::HeaderMap;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::response::sse;
use futures_util::StreamExt;
use lingshu_app::{
    Accepted, Dashboard, Decisions, Error, Event, List, LogLine, Paging, Run, RunFilter, RunRequest, Step, TrialRequest,
};
use lingshu_core::Id;
use lingshu_task::Document;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::time::Duration;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, event_stream, ok};
use crate::Shared;
use crate::attachment::{Binary, download};
use crate::extract::{Body, Caller, Path, Query, bearer};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(read_dashboard))
        .routes(routes!(list_runs))
        .routes(routes!(read_run))
        .routes(routes!(read_run_document))
        .routes(routes!(list_steps))
        .routes(routes!(read_step))
        .routes(routes!(download_table))
        .routes(routes!(list_logs))
        .routes(routes!(cancel_run))
        .routes(routes!(resume_run))
        .routes(routes!(start_run))
        .routes(routes!(start_trial))
        .routes(routes!(call_webhook))
        .routes(routes!(follow_run))
}

/// Read the workbench's figures
#[utoipa::path(get, path = "/dashboard", tag = "runs", responses((status = 200, body = Dashboard)))]
async fn read_dashboard(app: Shared, Caller(actor): Caller) -> Answer<Dashboard> {
    ok(app.dashboard(&actor).await)
}

/// List runs, newest first
#[utoipa::path(
    get, path = "/runs", tag = "runs",
    params(RunFilter, Paging), responses((status = 200, body = List<Run>))
)]
async fn list_runs(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<RunFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Run>> {
    ok(app.runs(&actor, filter, paging).await)
}

/// Read a run with its steps
#[utoipa::path(
    get, path = "/runs/{id}", tag = "runs",
    params(("id" = String, Path)), responses((status = 200, body = Run))
)]
async fn read_run(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Run> {
    ok(app.run(&actor, id).await)
}

/// Read the task document that a run began with
#[utoipa::path(
    get, path = "/runs/{id}/document", tag = "runs",
    params(("id" = String, Path)), responses((status = 200, body = Document))
)]
async fn read_run_document(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Value> {
    ok(app.run_document(&actor, id).await)
}

/// List a run's steps, with the items of loops
#[utoipa::path(
    get, path = "/runs/{id}/steps", tag = "runs",
    params(("id" = String, Path), Paging), responses((status = 200, body = List<Step>))
)]
async fn list_steps(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(paging): Query<Paging>,
) -> Answer<List<Step>> {
    ok(app.steps(&actor, id, paging).await)
}

/// Read one step whole
#[utoipa::path(
    get, path = "/runs/{id}/steps/{position}", tag = "runs",
    params(("id" = String, Path), ("position" = i64, Path)), responses((status = 200, body = Step))
)]
async fn read_step(app: Shared, Caller(actor): Caller, Path((id, position)): Path<(Id, i64)>) -> Answer<Step> {
    ok(app.step(&actor, id, position).await)
}

/// Download a table that is too large to list, as CSV
#[utoipa::path(
    get, path = "/runs/{id}/tables/{table}", tag = "runs",
    params(("id" = String, Path), ("table" = String, Path)),
    responses((status = 200, body = inline(Binary), content_type = "application/octet-stream"))
)]
async fn download_table(
    app: Shared,
    Caller(actor): Caller,
    Path((id, table)): Path<(Id, Id)>,
) -> Reply<impl IntoResponse> {
    Ok(download(app.download_table(&actor, id, table).await?))
}

/// List a run's log lines, oldest first
#[utoipa::path(
    get, path = "/runs/{id}/logs", tag = "runs",
    params(("id" = String, Path), Paging), responses((status = 200, body = List<LogLine>))
)]
async fn list_logs(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(paging): Query<Paging>,
) -> Answer<List<LogLine>> {
    ok(app.logs(&actor, id, paging).await)
}

/// Cancel a live run
#[utoipa::path(
    post, path = "/runs/{id}/cancel", tag = "runs",
    params(("id" = String, Path)), responses((status = 200, body = Run))
)]
async fn cancel_run(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Run> {
    ok(app.cancel_run(&actor, id).await)
}

/// Go on from the step that failed
#[utoipa::path(
    post, path = "/runs/{id}/resume", tag = "runs",
    params(("id" = String, Path)), request_body = Decisions, responses((status = 200, body = Run))
)]
async fn resume_run(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(decisions): Body<Decisions>,
) -> Answer<Run> {
    ok(app.resume_run(&actor, id, decisions).await)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Wait {
    /// Seconds to wait for the run to end; at most 3600.
    wait: Option<f64>,
}

impl Wait {
    pub fn duration(&self) -> Result<Option<Duration>, Error> {
        let bad_wait =
            |_| Error::bad_field("wait", "out_of_range", "that is not a time to wait", "Give 0 to 3600 seconds.");
        self.wait.map(Duration::try_from_secs_f64).transpose().map_err(bad_wait)
    }

    pub fn answer(&self, run: Run) -> WithStatus<Run> {
        Ok((if self.wait.is_none() || run.status.is_live() { StatusCode::ACCEPTED } else { StatusCode::OK }, Json(run)))
    }
}

/// Run a task now
#[utoipa::path(
    post, path = "/tasks/{id}/runs", tag = "runs",
    params(("id" = String, Path), Wait), request_body = RunRequest,
    responses((status = 200, body = Run, description = "It has ended"), (status = 202, body = Run, description = "It is on disk"))
)]
async fn start_run(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(wait): Query<Wait>,
    Body(request): Body<RunRequest>,
) -> WithStatus<Run> {
    wait.answer(app.start_run(&actor, id, request, wait.duration()?).await?)
}

/// Run one step of an unsaved document, for real
#[utoipa::path(
    post, path = "/trials", tag = "runs", params(Wait), request_body = TrialRequest,
    responses((status = 200, body = Run, description = "It has ended"), (status = 202, body = Run, description = "It is on disk"))
)]
async fn start_trial(
    app: Shared,
    Caller(actor): Caller,
    Query(wait): Query<Wait>,
    Body(request): Body<TrialRequest>,
) -> WithStatus<Run> {
    wait.answer(app.start_trial(&actor, request, wait.duration()?).await?)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Secret {
    /// For callers that cannot send it as `Authorization: Bearer SECRET`.
    secret: Option<String>,
}

/// Run a started task by its webhook; the body is the run's input
#[utoipa::path(
    post, path = "/hooks/{id}", tag = "runs",
    params(("id" = String, Path), Secret), request_body = Object, responses((status = 202, body = Accepted)), security(())
)]
async fn call_webhook(
    app: Shared,
    headers: HeaderMap,
    Path(id): Path<Id>,
    Query(query): Query<Secret>,
    Body(input): Body<Map<String, Value>>,
) -> WithStatus<Accepted> {
    let secret = query.secret.as_deref().or(bearer(&headers)).unwrap_or_default();
    Ok((StatusCode::ACCEPTED, Json(app.call_webhook(id, secret, input).await?)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct After {
    /// The id of the last event seen; the `Last-Event-ID` header does the same.
    after: Option<i64>,
}

/// Follow a run as server-sent events named `run`, `step`, `log` and, for a turn, `delta`, until it has ended
#[utoipa::path(
    get, path = "/runs/{id}/events", tag = "runs",
    params(("id" = String, Path), After), responses((status = 200, content_type = "text/event-stream", body = String))
)]
async fn follow_run(
    app: Shared,
    Caller(actor): Caller,
    headers: HeaderMap,
    Path(id): Path<Id>,
    Query(query): Query<After>,
) -> Reply<impl IntoResponse> {
    let last_seen = headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
    let events = app.0.events(actor, id, last_seen.or(query.after).unwrap_or(0)).await?.map(|event| {
        let (seq, event) = event.map_err(axum::Error::new)?;
        let message = sse::Event::default().id(seq.to_string());
        match event {
            Event::Run(run) => message.event("run").json_data(run),
            Event::Step(step) => message.event("step").json_data(step),
            Event::Log(line) => message.event("log").json_data(line),
            Event::Delta(delta) => sse::Event::default().event("delta").json_data(delta),
        }
    });
    Ok(event_stream(events))
}
