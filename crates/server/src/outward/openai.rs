//! OpenAI's errors, and its list of models, which are the caller's agents.

use axum::Json;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use lingshu_app::{Agent, Error, Kind, Paging};
use serde_json::{Value, json};

use super::Program;
use crate::Shared;
use crate::extract::Path;
use crate::problem::{ApiError, Reply, disclosed, head_of};
use crate::refusals::Refusal;

pub(super) struct OpenAiError(Error);

impl From<Error> for OpenAiError {
    fn from(error: Error) -> OpenAiError {
        OpenAiError(disclosed(error))
    }
}

impl From<ApiError> for OpenAiError {
    fn from(ApiError(error): ApiError) -> OpenAiError {
        error.into()
    }
}

/// For a protocol that has room for one message only.
pub(super) fn explained(error: &Error) -> String {
    match error.problems.as_slice() {
        [] => error.detail.clone(),
        problems => Vec::from_iter(problems.iter().map(ToString::to_string)).join("\n"),
    }
}

impl OpenAiError {
    /// Where all that can be missing is the agent.
    pub fn of_model(error: Error) -> OpenAiError {
        let code = if error.kind == Kind::NotFound { "model_not_found" } else { error.code };
        Error { code, ..error }.into()
    }

    pub fn document(&self) -> Value {
        let OpenAiError(error) = self;
        let kind = match error.kind {
            Kind::Unauthenticated => "authentication_error",
            Kind::Forbidden => "permission_error",
            Kind::TooMany(_) => "rate_limit_error",
            Kind::Unavailable | Kind::Internal => "server_error",
            _ => "invalid_request_error",
        };
        let problem = error.problems.first();
        let (param, code) = (problem.map(|it| &it.field), problem.map_or(error.code, |it| it.code.as_str()));
        json!({"error": {"message": explained(error), "type": kind, "param": param, "code": code}})
    }
}

impl IntoResponse for OpenAiError {
    fn into_response(self) -> Response {
        Refusal::marking(self.0, |error| OpenAiError(error).respond())
    }
}

impl OpenAiError {
    fn respond(self) -> Response {
        let (status, mut headers) = head_of(self.0.kind);
        let status = match (self.0.kind, self.0.code) {
            (Kind::Invalid, _) => StatusCode::BAD_REQUEST,
            (_, "turn_failed") => StatusCode::BAD_GATEWAY,
            (_, "turn_timed_out") => StatusCode::GATEWAY_TIMEOUT,
            _ => status,
        };
        // The official clients would ask again by themselves, and the turn would write again.
        if status != StatusCode::TOO_MANY_REQUESTS {
            headers.insert("x-should-retry", HeaderValue::from_static("false"));
        }
        (status, headers, Json(self.document())).into_response()
    }
}

fn as_model(agent: &Agent) -> Value {
    json!({"id": agent.document.name, "object": "model", "created": agent.created_at.0 / 1000, "owned_by": "lingshu"})
}

pub(super) async fn models(app: Shared, program: Reply<Program>) -> Result<Json<Value>, OpenAiError> {
    let (actor, mut models, mut cursor) = (program?.actor, Vec::new(), None);
    loop {
        let page = app.agents(&actor, Default::default(), Paging { limit: Some(u64::MAX), cursor }).await?;
        models.extend(page.items.iter().map(as_model));
        cursor = page.next;
        if cursor.is_none() {
            return Ok(Json(json!({"object": "list", "data": models})));
        }
    }
}

pub(super) async fn model(
    app: Shared,
    program: Reply<Program>,
    name: Reply<Path<String>>,
) -> Result<Json<Value>, OpenAiError> {
    let agent = app.named_agent(&program?.actor, &name?.0).await.map_err(OpenAiError::of_model)?;
    Ok(Json(as_model(&agent)))
}

pub(super) async fn not_offered() -> OpenAiError {
    Error::new(Kind::NotFound, "unknown_url", "only /v1/chat/completions and /v1/models are offered").into()
}
