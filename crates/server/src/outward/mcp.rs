//! `/mcp`: the caller's tasks as tools.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::response::Response;
use lingshu_app::{Actor, App, Error, Kind, RunReport, TaskTool};
use lingshu_core::Status;
use lingshu_mcp::server::{Outcome, Refusal, Tool, Toolbox};
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::Program;
use crate::Shared;
use crate::extract::Body;
use crate::problem::disclosed;

const GET_RUN: &str = "get_run";

pub(super) async fn answer(
    State(app): Shared,
    Program { actor }: Program,
    parts: Parts,
    Body(json): Body<Box<RawValue>>,
) -> Response {
    let request = Request::from_parts(parts, String::from(Box::<str>::from(json)).into());
    lingshu_mcp::server::answer(Tasks { app, actor }, request).await
}

#[derive(Clone)]
struct Tasks {
    app: Arc<App>,
    actor: Actor,
}

impl Toolbox for Tasks {
    async fn list(&self, cursor: Option<String>) -> Result<(Vec<Tool>, Option<String>), Refusal> {
        let own = cursor.is_none().then(get_run);
        let page = self.app.task_tools(&self.actor, cursor).await.map_err(refusal)?;
        let tasks = page.items.into_iter().map(|TaskTool { name, title, description, schema }| Tool {
            name,
            title,
            description,
            schema,
            is_read_only: false,
        });
        Ok((own.into_iter().chain(tasks).collect(), page.next))
    }

    async fn call(&self, name: &str, arguments: Map<String, Value>) -> Result<Outcome, Refusal> {
        let report = if name == GET_RUN {
            let run = arguments.get("run").and_then(|run| run.as_str()?.parse().ok());
            self.app.report_run(&self.actor, run.unwrap_or_default()).await
        } else {
            self.app.call_task_tool(&self.actor, name, arguments).await
        };
        if let Some((action, error)) = report.as_ref().err().and_then(|error| Some((error.refusal()?, error))) {
            self.app.audit_refused_request(Some(&self.actor), None, action, &["/mcp", &error.detail].join(" · "));
        }
        match report {
            Ok(report) => Ok(outcome(report)),
            Err(error) if error.kind == Kind::NotFound && name != GET_RUN => Err(refusal(error)),
            // The caller's model can mend its arguments, if it is told.
            Err(error) => Ok(Outcome::Failed(json!({"error": super::openai::explained(&disclosed(error))}))),
        }
    }
}

fn get_run() -> Tool {
    let properties = json!({"run": {"type": "string"}});
    let schema = [("type", json!("object")), ("properties", properties), ("required", json!(["run"]))];
    Tool {
        name: GET_RUN.to_owned(),
        title: "Get a run".to_owned(),
        description: "Gives the outcome of a run that had not ended yet, by its id. It starts nothing.".to_owned(),
        schema: schema.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
        is_read_only: true,
    }
}

fn outcome(report: RunReport) -> Outcome {
    let mut told = json!(report);
    if report.status.is_live() {
        told["note"] = json!("It has not ended. Do not start the task again: ask `get_run` for its outcome later.");
    } else if report.output_start.is_some() {
        told["note"] = json!(format!("The output is cut short. All of it is at /api/v1/runs/{}.", report.run));
    } else if report.degraded {
        told["note"] = json!("It went on past a step that did not succeed.");
    }
    if report.status.is_live() || report.status == Status::Succeeded {
        Outcome::Done(told)
    } else {
        Outcome::Failed(told)
    }
}

fn refusal(error: Error) -> Refusal {
    match disclosed(error) {
        Error { kind: Kind::Internal | Kind::Unavailable, detail, .. } => Refusal::Internal(detail),
        Error { detail, .. } => Refusal::BadRequest(detail),
    }
}
