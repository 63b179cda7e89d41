//! Tells the audit log of requests that were turned away, wherever that was decided.

use axum::extract::Query;
use axum::http::request::Parts;
use axum::response::Response;
use lingshu_app::{App, Error};
use lingshu_core::excerpt;
use serde::Deserialize;

use crate::extract::{address, bearer, identify};

/// Rides on the answer.
#[derive(Clone)]
pub struct Refusal {
    action: &'static str,
    code: &'static str,
    reason: String,
}

impl Refusal {
    /// Answers `error` in the way that `respond` does, and marks the answer if it is a refusal.
    pub fn marking(error: Error, respond: impl FnOnce(Error) -> Response) -> Response {
        let refusal = error.refusal().map(|action| Refusal { action, code: error.code, reason: error.detail.clone() });
        let mut response = respond(error);
        if let Some(refusal) = refusal {
            response.extensions_mut().insert(refusal);
        }
        response
    }

    pub async fn record(self, app: &App, request: &Parts) {
        // A page whose login has run out, or a caller that sent no token, has tried nothing.
        if self.code == "unauthenticated" && bearer(&request.headers).is_none() {
            return;
        }
        let (space, path) = (space_named(request), request.uri.path());
        let actor = match identify(request, app, space.as_deref()).await {
            Ok((actor, _)) => Some(actor),
            Err(_) => identify(request, app, None).await.ok().map(|(actor, _)| actor),
        };
        // The rest of the query may hold a secret.
        let query = space.filter(|space| !path.contains(space)).map(|space| format!("?space={}", excerpt(&space)));
        let path = excerpt(path.trim_start_matches("/api/v1"));
        let detail = format!("{} {path}{} · {}", request.method, query.unwrap_or_default(), self.reason);
        app.audit_refused_request(actor.as_ref(), address(request, app), self.action, &detail);
    }
}

fn space_named(request: &Parts) -> Option<String> {
    #[derive(Deserialize)]
    struct Scope {
        space: Option<String>,
    }
    match request.uri.path().strip_prefix("/api/v1/teams/") {
        Some(rest) => rest.split('/').next().map(str::to_owned),
        None => Query::<Scope>::try_from_uri(&request.uri).ok()?.0.space,
    }
}
