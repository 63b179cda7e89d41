//! A scripted Ollama, with one model that cannot think. It gives its messages in order, and the last one for ever.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;

#[derive(Default)]
pub struct Script {
    messages: Vec<Value>,
    pub chats: Vec<Value>,
    is_loaded: bool,
}

pub async fn start(messages: impl Into<Vec<Value>>) -> (String, Arc<Mutex<Script>>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let script = Arc::new(Mutex::new(Script { messages: messages.into(), is_loaded: true, ..Script::default() }));
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(answer).with_state(script.clone())).into_future());
    (url, script)
}

async fn answer(State(script): State<Arc<Mutex<Script>>>, uri: Uri, body: Bytes) -> (StatusCode, String) {
    let (mut script, body) = (script.lock(), serde_json::from_slice::<Value>(&body).unwrap_or_default());
    let loaded = json!({"name": "chat:latest", "size": 900, "size_vram": 0, "context_length": 8192});
    let answer = match uri.path() {
        "/api/version" => json!({"version": "0.24.0"}),
        "/api/tags" => json!({"models": [{"name": "chat:latest", "size": 700}]}),
        "/api/ps" => json!({"models": Vec::from_iter(script.is_loaded.then_some(loaded))}),
        "/api/generate" if body == json!({"model": "chat:latest", "keep_alive": 0}) => {
            script.is_loaded = false;
            json!({"done": true, "done_reason": "unload"})
        }
        "/api/chat" => {
            script.chats.push(body.clone());
            if body["think"] == true {
                return (StatusCode::BAD_REQUEST, json!({"error": "\"chat\" does not support thinking"}).to_string());
            }
            let message =
                if script.messages.len() > 1 { script.messages.remove(0) } else { script.messages[0].clone() };
            let end = json!({"done": true, "done_reason": "stop", "prompt_eval_count": 30, "eval_count": 5});
            return (StatusCode::OK, format!("{}\n{end}\n", json!({"message": message, "done": false})));
        }
        _ => return (StatusCode::NOT_FOUND, json!({"error": "not found"}).to_string()),
    };
    (StatusCode::OK, answer.to_string())
}
