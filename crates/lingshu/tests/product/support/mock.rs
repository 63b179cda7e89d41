//! The other side of a step: a loopback HTTP server that notes each request.
//!
//! `/ok/…` answers; `/fail/N/…` gives 500 the first N times; `/hang/…` hangs the first time and
//! `/hold/…` always; `/drop/…` hangs up unanswered the first time; `/to?URL` redirects;
//! `/echo` gives the request's headers back; `/v1/…` is a model that never ends its stream.

use std::sync::Arc;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::eventually;

#[derive(Clone)]
pub struct Hit {
    pub path: String,
    pub headers: HeaderMap,
    pub body: Value,
}

#[derive(Clone)]
pub struct Mock {
    pub url: String,
    hits: Arc<Mutex<Vec<Hit>>>,
    /// Each is held by a model stream for as long as that is open.
    streams: Arc<Mutex<Vec<std::sync::Weak<()>>>>,
}

impl Mock {
    pub async fn new() -> Mock {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mock = Mock {
            url: format!("http://{}", listener.local_addr().unwrap()),
            hits: Arc::default(),
            streams: Arc::default(),
        };
        tokio::spawn(
            axum::serve(listener, axum::Router::new().fallback(answer).with_state(mock.clone())).into_future(),
        );
        mock
    }

    pub fn get(&self, id: &str, path: &str) -> Value {
        json!({"id": id, "skill": "http.request", "with": {"url": format!("{}{path}", self.url)}})
    }

    pub fn post(&self, id: &str, path: &str) -> Value {
        json!({"id": id, "skill": "http.request", "with": {"url": format!("{}{path}", self.url), "method": "POST"}})
    }

    pub fn hits(&self) -> Vec<Hit> {
        self.hits.lock().clone()
    }

    pub fn paths(&self) -> Vec<String> {
        self.hits.lock().iter().map(|hit| hit.path.clone()).collect()
    }

    pub fn count(&self, path: &str) -> usize {
        self.hits.lock().iter().filter(|hit| hit.path == path).count()
    }

    pub async fn until_hit(&self, path: &str, times: usize) {
        eventually(path, async || (self.count(path) >= times).then_some(())).await;
    }

    pub fn open_streams(&self) -> usize {
        self.streams.lock().iter().filter(|stream| stream.strong_count() > 0).count()
    }
}

async fn answer(State(mock): State<Mock>, uri: Uri, headers: HeaderMap, body: Bytes) -> Response {
    let (path, open) = (uri.path(), Arc::new(()));
    let parts: Vec<&str> = path.split('/').skip(1).collect();
    let before = if parts[0] == "ok" { 0 } else { mock.count(path) };
    if parts[0] == "v1" {
        mock.streams.lock().push(Arc::downgrade(&open));
    }
    let body = serde_json::from_slice(&body).unwrap_or_default();
    mock.hits.lock().push(Hit { path: path.to_owned(), headers: headers.clone(), body });
    match parts[..] {
        ["fail", times, ..] if before < times.parse().unwrap() => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        ["hang", ..] if before == 0 => std::future::pending().await,
        ["hold", ..] => std::future::pending().await,
        // Unwinding ends the connection's task, without the noise of a panic.
        ["drop", ..] if before == 0 => std::panic::resume_unwind(Box::new(())),
        ["to"] => Redirect::temporary(uri.query().unwrap()).into_response(),
        ["echo"] => format!("{headers:?}").into_response(),
        ["v1", ..] => {
            let chunk = "data: {\"choices\":[{\"delta\":{\"content\":\"…\"}}]}\n\n";
            let chunks = stream::iter([chunk]).chain(stream::pending()).map(move |chunk| {
                let _held = &open;
                Ok::<_, std::io::Error>(chunk)
            });
            ([("content-type", "text/event-stream")], Body::from_stream(chunks)).into_response()
        }
        _ => Json(json!({"path": path})).into_response(),
    }
}
