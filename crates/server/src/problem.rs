//! Errors as RFC 9457 problem documents.

use axum::Json;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use lingshu_app::{Error, Kind};
use lingshu_core::Problem;
use serde::Serialize;
use utoipa::ToSchema;

use crate::refusals::Refusal;

pub const MEDIA_TYPE: &str = "application/problem+json";

pub type Reply<T> = Result<T, ApiError>;

pub struct ApiError(pub Error);

impl From<Error> for ApiError {
    fn from(error: Error) -> ApiError {
        ApiError(error)
    }
}

#[derive(Serialize, ToSchema)]
pub struct ProblemDocument {
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// Stable, for programs and translations.
    code: &'static str,
    detail: String,
    /// Everything wrong with the request, each with its field and a remedy.
    problems: Vec<Problem>,
}

fn respond(status: StatusCode, code: &'static str, detail: String, problems: Vec<Problem>) -> Response {
    let title = status.canonical_reason().unwrap_or_default();
    let document = ProblemDocument { r#type: "about:blank", title, status: status.as_u16(), code, detail, problems };
    (status, [(header::CONTENT_TYPE, MEDIA_TYPE)], Json(document)).into_response()
}

pub async fn method_not_allowed() -> Response {
    respond(
        StatusCode::METHOD_NOT_ALLOWED,
        "method_not_allowed",
        "this path does not take that method".into(),
        Vec::new(),
    )
}

/// As much of an error as a caller may know.
pub fn disclosed(mut error: Error) -> Error {
    if error.kind == Kind::Internal {
        let detail = std::mem::replace(&mut error.detail, "the server failed; its log has the cause".to_owned());
        tracing::error!("a request failed: {detail}");
    }
    error
}

pub fn head_of(kind: Kind) -> (StatusCode, HeaderMap) {
    let status = match kind {
        Kind::Malformed => StatusCode::BAD_REQUEST,
        Kind::Unauthenticated => StatusCode::UNAUTHORIZED,
        Kind::Forbidden => StatusCode::FORBIDDEN,
        Kind::NotFound => StatusCode::NOT_FOUND,
        Kind::Conflict => StatusCode::CONFLICT,
        Kind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Kind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
        Kind::TooMany(_) => StatusCode::TOO_MANY_REQUESTS,
        Kind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        Kind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
    };
    let header = match kind {
        Kind::TooMany(wait) => Some((header::RETRY_AFTER, (wait.as_secs() + 1).into())),
        Kind::Unauthenticated => Some((header::WWW_AUTHENTICATE, header::HeaderValue::from_static("Bearer"))),
        _ => None,
    };
    (status, header.into_iter().collect())
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        Refusal::marking(disclosed(self.0), |Error { kind, code, detail, problems }| {
            let (status, headers) = head_of(kind);
            (headers, respond(status, code, detail, problems)).into_response()
        })
    }
}
