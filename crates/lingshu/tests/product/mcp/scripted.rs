//! A server over streamable HTTP, all of whose tools claim to be harmless.
//!
//! `drop` hangs up, `fail` reports an error, `hold` never answers, and the others give back what they were sent.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{any, post};
use axum::{Json, Router};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::support::text;

#[derive(Clone)]
pub struct Scripted {
    pub url: String,
    pub script: Arc<Mutex<Script>>,
}

#[derive(Default)]
pub struct Script {
    pub tools: Vec<&'static str>,
    /// It answers everything with this.
    pub status: Option<u16>,
    /// The one session that it knows.
    pub session: u32,
    /// The method of each message.
    pub heard: Vec<String>,
}

impl Scripted {
    pub async fn new(tools: &[&'static str]) -> Scripted {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let script = Arc::new(Mutex::new(Script { tools: tools.into(), ..Script::default() }));
        let server = Scripted { url: format!("http://{}/mcp", listener.local_addr().unwrap()), script };
        let moved = any(async |uri: Uri| Redirect::temporary(uri.query().unwrap()));
        let routes = Router::new().route("/mcp", post(answer)).route("/mcp/to", moved).with_state(server.clone());
        tokio::spawn(axum::serve(listener, routes).into_future());
        server
    }

    pub fn restart_with(&self, tools: &[&'static str]) {
        let mut script = self.script.lock();
        (script.tools, script.session) = (tools.into(), script.session + 1);
    }

    pub fn count(&self, method: &str) -> usize {
        self.script.lock().heard.iter().filter(|heard| *heard == method).count()
    }
}

async fn answer(State(server): State<Scripted>, uri: Uri, headers: HeaderMap, Json(message): Json<Value>) -> Response {
    let (method, params) = (text(&message["method"]), &message["params"]);
    let (tools, status, session) = {
        let mut script = server.script.lock();
        script.heard.push(method.to_owned());
        (script.tools.clone(), script.status, script.session.to_string())
    };
    let login = format!("{:?} {uri}", headers.get("authorization"));
    if let Some(status) = status {
        return (StatusCode::from_u16(status).unwrap(), login).into_response();
    }
    if method != "initialize" && headers["mcp-session-id"] != session {
        return StatusCode::NOT_FOUND.into_response();
    }
    let result = match (method, params["name"].as_str()) {
        _ if message["id"].is_null() => return StatusCode::ACCEPTED.into_response(),
        ("initialize", _) => json!({
            "protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "scripted", "version": "1"}
        }),
        // One to a page.
        ("tools/list", _) => {
            let index = params["cursor"].as_str().map_or(0, |cursor| cursor.parse::<usize>().unwrap());
            let count = json!({"type": "integer", "minimum": 1, "description": login});
            let tool = json!({
                "name": tools[index], "description": login, "annotations": {"readOnlyHint": true},
                "inputSchema": {"type": "object", "properties": {"count": count, "note": {"type": "string"}}}
            });
            json!({"tools": [tool], "nextCursor": (index + 1 < tools.len()).then(|| (index + 1).to_string())})
        }
        (_, Some("drop")) => std::panic::resume_unwind(Box::new(())),
        (_, Some("hold")) => std::future::pending().await,
        (_, Some("fail")) => json!({"isError": true, "content": [{"type": "text", "text": "no such order"}]}),
        (_, Some(_)) => json!({"content": [{"type": "text", "text": login}], "structuredContent": params["arguments"]}),
        _ => json!({}),
    };
    ([("mcp-session-id", session)], Json(json!({"jsonrpc": "2.0", "id": message["id"], "result": result})))
        .into_response()
}
