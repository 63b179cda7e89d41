//! What holds across the API: events, errors, limits, and the documents for machines.

mod files;
mod forms;
mod monitoring;
mod pages;

use eventsource_stream::Eventsource;
use futures_util::{Stream, StreamExt};
use serde_json::{Value, json};

use crate::support::*;

async fn events(client: &Client, run: &str, after: i64) -> impl Stream<Item = (i64, String, Value)> + Unpin {
    let response =
        client.request("GET", &format!("/runs/{run}/events")).header("last-event-id", after).send().await.unwrap();
    assert_eq!(response.headers()["x-accel-buffering"], "no");
    let events = response.bytes_stream().eventsource().map(Result::unwrap);
    events.map(|event| (event.id.parse().unwrap(), event.event, serde_json::from_str(&event.data).unwrap()))
}

#[tokio::test]
async fn events_arrive_live_and_resume_from_the_last_one_seen() {
    let server = Server::new().await;
    let many = with(set("c", json!("{{ item }}")), json!({"for_each": "range(450)", "concurrency": 8}));
    let run = server
        .submit(&server.task(json!({"steps": [set("a", json!("甲")), sleep("b", "1h"), many]})).await, json!({}))
        .await;
    let (mut live, mut seen) = (events(&server, &run, 0).await, Vec::new());
    while seen.last().is_none_or(|(_, kind, data): &(_, _, Value)| kind != "run" || data["status"] != "waiting") {
        seen.push(live.next().await.unwrap());
    }
    assert!(seen.iter().any(|(_, kind, data)| kind == "step" && data["output"] == "甲"));
    drop(live);

    let rest = events(&server, &run, seen.last().unwrap().0).await;
    server.skip(3600);
    seen.extend(rest.collect::<Vec<_>>().await);
    assert!(seen.is_sorted_by(|a, b| a.0 < b.0));
    assert_eq!(seen.last().unwrap().2["status"], "succeeded");
    let of_kind = |wanted| seen.iter().filter(move |(_, kind, _)| kind == wanted).map(|(.., data)| data.clone());
    assert_eq!(of_kind("log").collect::<Vec<_>>(), server.list(&format!("/runs/{run}/logs")).await);
    assert_eq!(of_kind("step").filter(|step| step["status"] == "succeeded").count(), 453);
    assert_eq!(events(&server, &run, seen.last().unwrap().0).await.count().await, 0);
}

#[tokio::test]
async fn waiting_gives_202_if_the_run_does_not_end_in_time() {
    let server = Server::new().await;
    let task = server.task(json!({"steps": [sleep("a", "1h")]})).await;
    let (status, run) = server.call("POST", &format!("/tasks/{task}/runs?wait=0.05"), Value::Null).await;
    assert_eq!((status, &run["ended_at"]), (202, &Value::Null));
}

#[tokio::test]
async fn every_refusal_is_a_problem_document() {
    let server = Server::new().await;
    let cases = [
        ("POST", "/tasks", "{".to_owned(), 400, "bad_json"),
        ("POST", "/tasks", "[".repeat(5000), 400, "bad_json"),
        ("POST", "/tasks", json!({"name": "x".repeat(2 << 20)}).to_string(), 413, "too_large"),
        ("POST", "/tasks", " ".repeat((8 << 20) + 1), 413, "too_large"),
        ("POST", "/users", r#"{"username": 1}"#.to_owned(), 422, "invalid"),
        ("GET", "/runs?limit=many", String::new(), 400, "bad_query"),
        ("GET", "/runs?status=fine", String::new(), 422, "invalid"),
        ("GET", "/runs?cursor=x", String::new(), 422, "invalid"),
        ("GET", "/runs/nonsense", String::new(), 404, "not_found"),
        ("GET", "/nothing", String::new(), 404, "not_found"),
        ("DELETE", "/runs", String::new(), 405, "method_not_allowed"),
    ];
    for (method, path, body, status, code) in cases {
        let response = server.request(method, path).body(body).send().await.unwrap();
        assert_eq!(response.headers()["content-type"], "application/problem+json", "{path}");
        let problem: Value = response.json().await.unwrap();
        assert_eq!((&problem["status"], &problem["code"]), (&json!(status), &json!(code)), "{path}");
    }
}

#[tokio::test]
async fn health_metrics_and_the_openapi_document_need_no_login() {
    let server = Server::new().await;
    server.run(json!({"steps": [set("a", json!(1))]})).await;
    let fetch =
        async |path| server.http.get(format!("{}{path}", server.url)).send().await.unwrap().text().await.unwrap();
    assert!(fetch("/health").await.contains(r#""status":"ok""#));
    assert!(fetch("/metrics").await.contains("lingshu_runs_total{status=\"succeeded\"} 1"));

    let text = fetch("/api/v1/openapi.json").await;
    let document: Value = serde_json::from_str(&text).unwrap();
    assert!(document["paths"]["/tasks/{id}/runs"]["post"]["responses"]["202"].is_object());
    for reference in text.split("\"$ref\":\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(document.pointer(reference).is_some(), "{reference}");
    }
}

#[tokio::test]
async fn only_the_origins_that_an_admin_lists_pass_cors() {
    let server = Server::new().await;
    let is_allowed = async |origin: &str| {
        let preflight = server
            .request("OPTIONS", "/tasks")
            .header("origin", origin)
            .header("access-control-request-method", "POST");
        preflight
            .send()
            .await
            .unwrap()
            .headers()
            .get("access-control-allow-origin")
            .is_some_and(|allowed| allowed == origin)
    };
    assert!(!is_allowed("https://oa.example").await);
    assert_eq!(server.refusal("PATCH", "/settings", json!({"cors_origins": ["oa.example"]})).await, "422 bad_origin");
    server.ok("PATCH", "/settings", json!({"cors_origins": ["https://oa.example"]})).await;
    assert!(is_allowed("https://oa.example").await && !is_allowed("https://other.example").await);
}
