//! Trying connections, against servers that the tests start.

use axum::extract::Request;
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::{SECRET, connection};
use crate::support::*;

/// An API and both kinds of model server, with one model and one key. It repeats a wrong key back.
async fn guarded_server() -> String {
    let model = |answer: &'static str| {
        post(
            async move |Json(body): Json<Value>| {
                if body["model"] == "chat" { Ok(answer) } else { Err(StatusCode::NOT_FOUND) }
            },
        )
    };
    let guard = async |request: Request| match request.headers().get("authorization") {
        Some(key) if *key == format!("Bearer {SECRET}") => Ok(request),
        key => Err((StatusCode::UNAUTHORIZED, format!("unknown key {:?}", key.map(|key| key.to_str())))),
    };
    let reply = "data: {\"choices\":[{\"delta\":{\"content\":\"OK\"},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n";
    let router = Router::new()
        .route("/", axum::routing::get("welcome"))
        .route("/api/show", model(r#"{"details": {}}"#))
        .route("/v1/chat/completions", model(reply))
        .layer(axum::middleware::map_request(guard));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, router).into_future());
    url
}

fn verdict(test: &Value) -> String {
    assert!(test["duration_ms"].is_u64() && !test.to_string().contains("marker"), "{test}");
    format!("{} {}", test["ok"], text(&test["code"]))
}

#[tokio::test]
async fn an_unsaved_connection_is_really_tried() {
    let (server, url, mock) = (Server::new().await, guarded_server().await, Mock::new().await);
    for (path, content) in [("empty.db", String::new()), ("text.db", "no database ".repeat(100))] {
        server.request("PUT", &format!("/files/content?path={path}")).body(content).send().await.unwrap();
    }
    let http = |url: &str| ("http", json!({"base_url": url, "auth": "bearer"}));
    let model =
        |provider, path, name| ("model", json!({"provider": provider, "url": format!("{url}{path}"), "model": name}));
    let sql = |url: &str| ("sql", json!({"url": url}));
    let wrong = "wrong-marker-0042";
    for ((kind, config), secret, expected) in [
        (http(&url), SECRET, "true connected"),
        (http(&url), wrong, "false bad_credentials"),
        (http(&format!("{url}/none")), SECRET, "true reached"),
        (http(&format!("{}/fail/1", mock.url)), SECRET, "false failed"),
        (http(&format!("{}/drop", mock.url)), SECRET, "false failed"),
        (model("ollama", "", "chat"), SECRET, "true connected"),
        (model("ollama", "", "other"), SECRET, "false unknown_model"),
        (model("openai", "/v1", "chat"), SECRET, "true connected"),
        (model("openai", "/v1", "other"), SECRET, "false unknown_model"),
        (model("openai", "/v1", "chat"), wrong, "false bad_credentials"),
        (sql("sqlite:empty.db"), "", "true connected"),
        (sql("sqlite:text.db"), "", "false failed"),
        (sql("sqlite:none.db"), "", "false failed"),
        (sql("sqlite:../../lingshu.db"), "", "false failed"),
    ] {
        let test = server.post("/connections/test", json!({"kind": kind, "config": config, "secret": secret})).await;
        assert_eq!(verdict(&test), expected, "{config}: {test}");
    }
    assert_eq!(server.refusal("POST", "/connections/test", json!({"kind": "sql", "config": {}})).await, "422 missing");
    assert!(server.list("/connections").await.is_empty());
}

#[tokio::test]
async fn new_credentials_are_one_request_and_the_next_test_uses_them() {
    let (server, url) = (Server::new().await, guarded_server().await);
    let saved = server.post("/connections", with(connection(&url), json!({"secret": "old-marker"}))).await;
    let path = format!("/connections/{}", text(&saved["id"]));
    let test = async || verdict(&server.post(&format!("{path}/test"), Value::Null).await);
    assert_eq!(test().await, "false bad_credentials");
    assert_eq!(server.ok("PUT", &format!("{path}/secret"), json!({"secret": SECRET})).await["config"], saved["config"]);
    assert_eq!(test().await, "true connected");
}

#[tokio::test]
async fn a_members_test_reaches_no_further_than_their_steps() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let member = server.new_member("member").await;
    for (kind, config) in [
        ("http", json!({"base_url": mock.url})),
        ("model", json!({"provider": "ollama", "url": mock.url, "model": "chat"})),
        ("sql", json!({"url": mock.url.replace("http://", "postgres://report@")})),
    ] {
        let test = member.post("/connections/test", json!({"kind": kind, "config": config})).await;
        assert!(test["ok"] == false && text(&test["message"]).contains("outbound policy"), "{test}");
    }
    assert!(mock.paths().is_empty());
}

async fn try_database(kind: &str) {
    let (server, url) = (Server::new().await, lingshu_store::testing::new_database(kind).await);
    for (url, expected) in [(url.clone(), "true connected"), (format!("{url}_none"), "false failed")] {
        let test = server.post("/connections/test", json!({"kind": "sql", "config": {"url": url}})).await;
        assert_eq!(verdict(&test), expected, "{test}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_postgres_connection_is_really_tried() {
    try_database("postgres").await;
}

#[tokio::test]
#[ignore = "needs MySQL"]
async fn a_mysql_connection_is_really_tried() {
    try_database("mysql").await;
}
