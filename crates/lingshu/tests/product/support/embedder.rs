//! An embedding model behind both protocols. It knows a few topics, each in two languages, and nothing else.
//!
//! As llama.cpp does, it answers a text of over 300 characters with 500. For one that begins with `poison` it gives NaN.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::watch;

use super::{Client, eventually, text};

const TOPICS: [[&str; 2]; 4] = [["泵", "pump"], ["报销", "expense"], ["密码", "password"], ["咖啡", "coffee"]];
const DIMENSIONS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Well,
    /// It answers 503, and quotes the key.
    Down,
    /// Requests wait until the mood changes.
    Stalled,
    /// Its vectors have another length.
    Wider,
}

#[derive(Clone)]
pub struct Embedder {
    pub url: String,
    mood: watch::Sender<Mood>,
    requests: Arc<Mutex<Vec<Value>>>,
}

impl Embedder {
    pub async fn new() -> Embedder {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let embedder = Embedder { url, mood: watch::Sender::new(Mood::Well), requests: Arc::default() };
        tokio::spawn(axum::serve(listener, Router::new().fallback(answer).with_state(embedder.clone())).into_future());
        embedder
    }

    pub fn turn(&self, mood: Mood) {
        self.mood.send_replace(mood);
    }

    pub fn requests(&self) -> Vec<Value> {
        self.requests.lock().clone()
    }

    /// How often it was sent this text.
    pub fn times_given(&self, wanted: &str) -> usize {
        let given =
            |request: &Value| request["input"].as_array().into_iter().flatten().filter(|t| *t == wanted).count();
        self.requests.lock().iter().map(given).sum()
    }

    /// Makes it the embedder of the client's space, through a connection called `embedder`.
    pub async fn serve(&self, client: &Client, provider: &str) {
        let config = json!({"provider": provider, "url": self.url, "model": "embed"});
        let connection =
            json!({"name": "embedder", "kind": "model", "config": config, "secret": "the-embedders-own-key"});
        client.post("/connections", connection).await;
        client.ok("PUT", "/harness/search", json!({"embedder": {"connection": "embedder"}})).await;
    }
}

pub async fn until_embedded(client: &Client) {
    eventually("every passage to be embedded", async || {
        let status = client.get("/harness/search/status").await;
        (status["embedded"] == status["passages"] && status["outage"].is_null()).then_some(())
    })
    .await;
}

/// A text with no topic points its own way.
fn vector(text: &str, dimensions: usize) -> Vec<f32> {
    let mut vector = vec![0.0; dimensions];
    let own = text.bytes().fold(0usize, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    vector[TOPICS.len() + own % (DIMENSIONS - TOPICS.len())] = if text.starts_with("poison") { f32::NAN } else { 0.3 };
    for (at, words) in TOPICS.iter().enumerate() {
        vector[at] = f32::from(words.iter().any(|word| text.contains(word)));
    }
    vector
}

async fn answer(State(embedder): State<Embedder>, uri: Uri, headers: HeaderMap, Json(body): Json<Value>) -> Response {
    embedder.requests.lock().push(body.clone());
    let mood = *embedder.mood.subscribe().wait_for(|mood| *mood != Mood::Stalled).await.unwrap();
    let texts = Vec::from_iter(body["input"].as_array().into_iter().flatten().map(text));
    let vectors = texts.iter().map(|text| vector(text, DIMENSIONS + usize::from(mood == Mood::Wider)));
    let refusal = |status: StatusCode, why: String| (status, Json(json!({"error": why}))).into_response();
    match uri.path() {
        _ if mood == Mood::Down => {
            refusal(StatusCode::SERVICE_UNAVAILABLE, format!("{:?}", headers.get("authorization")))
        }
        _ if texts.iter().any(|text| text.chars().count() > 300) => {
            refusal(StatusCode::INTERNAL_SERVER_ERROR, "input is too large".to_owned())
        }
        "/api/show" => {
            let capability = if body["model"] == "chat" { "completion" } else { "embedding" };
            Json(json!({"details": {}, "capabilities": [capability]})).into_response()
        }
        "/api/embed" => Json(json!({"embeddings": Vec::from_iter(vectors)})).into_response(),
        "/v1/embeddings" => {
            let data = vectors.enumerate().rev().map(|(index, vector)| json!({"index": index, "embedding": vector}));
            Json(json!({"data": Vec::from_iter(data)})).into_response()
        }
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}
