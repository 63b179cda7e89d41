//! What happens around every handler. It is one layer, since each layer costs every request.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use lingshu_app::{App, Error, Kind};

use crate::extract::bearer;
use crate::problem::ApiError;
use crate::refusals::Refusal;
use crate::{Shared, cookie, outward};

const RECHECK_EVERY: Duration = Duration::from_secs(2);

pub async fn request(State(app): Shared, request: Request, next: Next) -> Response {
    let has_cookie = request.headers().contains_key(header::COOKIE);
    let (head, body) = request.into_parts();
    let request = Request::from_parts(head.clone(), body);
    let mut response = match *request.method() {
        Method::GET if request.uri().path().ends_with("/events") => stream(app.clone(), request, next).await,
        Method::GET => next.run(request).await,
        // It must notice that its caller has hung up.
        _ if request.uri().path() == outward::COMPLETIONS => next.run(request).await,
        _ => change(request, next).await,
    };
    if let Some(refusal) = response.extensions_mut().remove::<Refusal>() {
        Box::pin(refusal.record(&app, &head)).await;
    }
    if has_cookie {
        response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    response
}

/// A change runs to its end even if its caller hangs up, so that memory never falls behind the store.
async fn change(request: Request, next: Next) -> Response {
    let finished = tokio::spawn(next.run(request)).await;
    finished.unwrap_or_else(|crash| ApiError(Error::internal(crash)).into_response())
}

/// An event stream lasts no longer than the login or the key that opened it.
async fn stream(app: Arc<App>, request: Request, next: Next) -> Response {
    let token = bearer(request.headers()).or_else(|| cookie::token(request.headers())).unwrap_or_default().to_owned();
    next.run(request).await.map(|events| Body::from_stream(events.into_data_stream().take_until(revoked(app, token))))
}

/// Waits until the token no longer holds.
pub async fn revoked(app: Arc<App>, token: String) -> Error {
    loop {
        tokio::time::sleep(RECHECK_EVERY).await;
        match app.authenticate(&token, None, None).await {
            Err(error) if error.kind == Kind::Unauthenticated => return error,
            _ => {}
        }
    }
}
