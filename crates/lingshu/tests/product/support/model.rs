//! A scripted model behind the OpenAI protocol. It gives its replies in order, and the last one for ever.
//! Requests made in the background, such as for a summary, have a script of their own.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use futures_util::{StreamExt, stream};
use lingshu_app::{Clock, DefaultModel};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::{Client, Server, eventually, strict, text, time};

#[derive(Clone)]
pub enum Reply {
    Whole(Vec<Value>),
    /// These words, and then nothing more.
    Stalled(&'static str),
    /// These words, and then a clean close with no end marker.
    Broken(&'static str),
    /// These words, cut off by the length limit.
    Cut(&'static str),
    Status(u16),
}

pub fn say(words: &str) -> Reply {
    Reply::Whole(words.chars().map(|letter| json!({"content": letter})).collect())
}

pub fn call(tool: &str, arguments: Value) -> Reply {
    calls(&[(tool, arguments)])
}

/// A string stands for the arguments as the model wrote them. They come in pieces, as llama.cpp sends them.
pub fn calls(calls: &[(&str, Value)]) -> Reply {
    let mut pieces = vec![json!({"content": null, "reasoning_content": "hm"})];
    for (index, (name, arguments)) in calls.iter().enumerate() {
        let written = arguments.as_str().map_or_else(|| arguments.to_string(), str::to_owned);
        let (start, rest) = written.split_at(1);
        let function = json!({"name": name, "arguments": start});
        pieces.push(json!({"tool_calls": [{"index": index, "id": format!("id{index}"), "function": function}]}));
        pieces.push(json!({"tool_calls": [{"index": index, "id": "", "function": {"arguments": rest}}]}));
    }
    Reply::Whole(pieces)
}

#[derive(Clone, Default)]
pub struct Model {
    pub url: String,
    replies: Arc<Mutex<VecDeque<Reply>>>,
    requests: Arc<Mutex<Vec<Value>>>,
    /// The `X-Request-Id` of each of those.
    ids: Arc<Mutex<Vec<String>>>,
    background_replies: Arc<Mutex<VecDeque<Reply>>>,
    background_requests: Arc<Mutex<Vec<Value>>>,
    /// With one, it refuses what a strict server would.
    window: Arc<Mutex<Option<usize>>>,
    refusals: Arc<Mutex<Vec<String>>>,
}

impl Model {
    pub async fn new(replies: impl IntoIterator<Item = Reply>) -> Model {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let model = Model { url, ..Model::default() };
        model.script_background([say("Nothing of note.")]);
        model.script(replies);
        let routes = Router::new().route("/v1/chat/completions", post(answer)).with_state(model.clone());
        tokio::spawn(axum::serve(listener, routes).into_future());
        model
    }

    pub fn script(&self, replies: impl IntoIterator<Item = Reply>) {
        *self.replies.lock() = replies.into_iter().collect();
    }

    pub fn script_background(&self, replies: impl IntoIterator<Item = Reply>) {
        *self.background_replies.lock() = replies.into_iter().collect();
    }

    pub fn background_requests(&self) -> Vec<Value> {
        self.background_requests.lock().clone()
    }

    pub fn be_strict(&self, window: usize) {
        *self.window.lock() = Some(window);
    }

    pub fn refusals(&self) -> Vec<String> {
        self.refusals.lock().clone()
    }

    pub fn ids(&self) -> Vec<String> {
        self.ids.lock().clone()
    }

    pub fn requests(&self) -> Vec<Value> {
        self.requests.lock().clone()
    }

    pub async fn until_asked(&self, times: usize) {
        eventually("the model to be asked", async || (self.requests.lock().len() >= times).then_some(())).await;
    }

    /// The contents of the latest request's messages that have this role.
    pub fn told(&self, role: &str) -> Vec<String> {
        let request = self.requests().pop().unwrap();
        let messages = request["messages"].as_array().unwrap().iter().filter(|message| message["role"] == role);
        messages.map(|message| text(&message["content"]).to_owned()).collect()
    }

    /// The names of those that the latest request offered.
    pub fn tools(&self) -> Vec<String> {
        let request = self.requests().pop().unwrap();
        let tools = request["tools"].as_array().into_iter().flatten();
        tools.map(|tool| text(&tool["function"]["name"]).to_owned()).collect()
    }

    /// With this as its default model, and loopback open to all if `is_open`.
    pub async fn server(&self, is_open: bool) -> Server {
        Server::configured(|config| {
            let (provider, model) = ("openai".to_owned(), "scripted".to_owned());
            config.environment.model = Some(DefaultModel { provider, url: self.url.clone(), model, key: None });
            config.environment.outbound_allow.extend(is_open.then(|| "127.0.0.1".to_owned()));
            config.clock = Clock::manual(time("2027-01-04T10:00:00+08:00"));
        })
        .await
    }

    /// The same for the real binary, with loopback open.
    pub fn environment(&self) -> [(&'static str, String); 4] {
        [
            ("LINGSHU_MODEL_URL", self.url.clone()),
            ("LINGSHU_MODEL", "scripted".to_owned()),
            ("LINGSHU_MODEL_PROVIDER", "openai".to_owned()),
            ("LINGSHU_OUTBOUND_ALLOW", "127.0.0.1".to_owned()),
        ]
    }
}

async fn answer(State(model): State<Model>, headers: HeaderMap, Json(request): Json<Value>) -> Response {
    let window = *model.window.lock();
    if let Some(Err(refusal)) = window.map(|window| strict::check(&request, window)) {
        model.refusals.lock().push(format!("{refusal}: {}", request["messages"]));
        return (StatusCode::BAD_REQUEST, refusal).into_response();
    }
    let id = headers.get("x-request-id").map_or("", |id| id.to_str().unwrap());
    let (replies, requests) = if id.starts_with("background-") {
        (&model.background_replies, &model.background_requests)
    } else {
        model.ids.lock().push(id.to_owned());
        (&model.replies, &model.requests)
    };
    let reply = {
        let mut replies = replies.lock();
        if replies.len() > 1 { replies.pop_front() } else { replies.front().cloned() }.unwrap()
    };
    requests.lock().push(request);
    let event = |delta: &Value| format!("data: {}\n\n", json!({"choices": [{"delta": delta}]}));
    let (events, stalls) = match reply {
        Reply::Status(status) => return StatusCode::from_u16(status).unwrap().into_response(),
        Reply::Stalled(words) => (vec![event(&json!({"content": words}))], true),
        Reply::Broken(words) => (vec![event(&json!({"content": words}))], false),
        Reply::Cut(words) => {
            let end = json!({"choices": [{"delta": {"content": words}, "finish_reason": "length"}]});
            (vec![format!("data: {end}\n\ndata: [DONE]\n\n")], false)
        }
        Reply::Whole(deltas) => {
            let usage = json!({"prompt_tokens": 10_000, "completion_tokens": 10});
            let end = json!({"choices": [{"delta": {}, "finish_reason": "stop"}], "usage": usage});
            (deltas.iter().map(event).chain([format!("data: {end}\n\ndata: [DONE]\n\n")]).collect(), false)
        }
    };
    let events = stream::iter(events).chain(stream::pending().take(usize::from(stalls))).map(Ok::<_, Infallible>);
    ([("content-type", "text/event-stream")], Body::from_stream(events)).into_response()
}

impl Client {
    pub async fn agent(&self, document: Value) -> String {
        text(&self.post("/agents", super::with(json!({"name": "helper"}), document)).await["id"]).to_owned()
    }

    /// A new conversation with a new agent that has these skills.
    pub async fn conversation(&self, skills: Value, approval: &str) -> String {
        let name = lingshu_core::Id::generate().0.to_string() + "!";
        let agent = self.agent(json!({"name": name, "soul": "Be brief.", "skills": skills})).await;
        text(&self.post("/conversations", json!({"agent": agent, "approval": approval})).await["id"]).to_owned()
    }

    /// The id of the turn's run.
    pub async fn send(&self, conversation: &str, words: &str) -> String {
        text(&self.post(&format!("/conversations/{conversation}/messages"), json!({"text": words})).await["id"])
            .to_owned()
    }

    /// The turn's run, once it has ended.
    pub async fn ask(&self, conversation: &str, words: &str) -> Value {
        let path = format!("/conversations/{conversation}/messages?wait=60");
        let (status, run) = self.call("POST", &path, json!({"text": words})).await;
        assert_eq!(status, 200, "{run}");
        run
    }

    /// Waits for one to be pending.
    pub async fn approval(&self) -> Value {
        eventually("an approval", async || self.list("/approvals").await.pop()).await
    }

    pub async fn decide(&self, decision: &str) -> Value {
        self.post(&format!("/approvals/{}", text(&self.approval().await["id"])), json!({"decision": decision})).await
    }
}
