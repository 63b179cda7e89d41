//! What happens around every handler. It is one layer, since each layer costs every request.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use lingshu_app::{Actor, App, Error, Lease};
use lingshu_core::TeamRole;
use tokio::sync::SetOnce;

use crate::extract::route;
use crate::problem::ApiError;
use crate::refusals::Refusal;
use crate::{Shared, outward};

/// Where the check of a request that may last leaves whom it has let in, and as what.
#[derive(Clone, Default)]
pub struct Pass(Arc<SetOnce<(Actor, TeamRole)>>);

impl Pass {
    pub fn issue(&self, actor: Actor, role: TeamRole) {
        let _ = self.0.set((actor, role));
    }

    fn lease(app: &Arc<App>, (actor, role): &(Actor, TeamRole)) -> Lease {
        Lease::new(app.clone(), actor.clone(), *role)
    }
}

pub async fn request(State(app): Shared, request: Request, next: Next) -> Response {
    let has_cookie = request.headers().contains_key(header::COOKIE);
    let (head, body) = request.into_parts();
    let request = Request::from_parts(head.clone(), body);
    let mut response = match *request.method() {
        Method::GET => leased(&app, request, |request| next.run(request)).await,
        // It must notice that its caller has hung up, and it words its own refusals.
        _ if request.uri().path() == outward::COMPLETIONS => next.run(request).await,
        _ if waits_for_a_run(&request) => leased(&app, request, |request| change(request, next)).await,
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

/// Other changes are answered in any case, since some end their caller's own access.
fn waits_for_a_run(request: &Request) -> bool {
    let route = route(request.extensions());
    ["/tasks/{id}/runs", "/trials", "/conversations/{id}/messages", "/templates/{id}/ask", "/mcp"].contains(&route)
}

/// A change runs to its end even if its caller hangs up, so that memory never falls behind the store.
async fn change(request: Request, next: Next) -> Response {
    let finished = tokio::spawn(next.run(request)).await;
    finished.unwrap_or_else(|crash| ApiError(Error::internal(crash)).into_response())
}

/// Neither the wait for an answer nor its body lasts longer than the caller's access.
async fn leased<F: Future<Output = Response>>(
    app: &Arc<App>,
    mut request: Request,
    answer: impl FnOnce(Request) -> F,
) -> Response {
    let pass = Pass::default();
    request.extensions_mut().insert(pass.clone());
    let response = tokio::select! {
        biased;
        response = answer(request) => response,
        error = async { Pass::lease(app, pass.0.wait().await).ended().await } => return ApiError(error).into_response(),
    };
    let Some(mut lease) = pass.0.get().map(|issued| Pass::lease(app, issued)) else { return response };
    match lease.confirm().await {
        Err(error) => ApiError(error).into_response(),
        Ok(()) if response.body().size_hint().exact().is_some() => response,
        Ok(()) => cut_short(response, lease),
    }
}

/// An event stream ends, and its reader is refused when it comes back. A download breaks, so that it does not look whole.
fn cut_short(response: Response, lease: Lease) -> Response {
    let is_events = response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "text/event-stream");
    response.map(|body| {
        Body::from_stream(stream::try_unfold(
            (body.into_data_stream(), lease),
            move |(mut pieces, mut lease)| async move {
                match lease.during(pieces.next()).await {
                    Ok(piece) => Ok(piece.transpose()?.map(|piece| (piece, (pieces, lease)))),
                    Err(_) if is_events => Ok(None),
                    Err(error) => Err(axum::Error::new(error)),
                }
            },
        ))
    })
}
