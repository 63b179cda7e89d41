//! Other programs' MCP servers: scripted ones, and the protocol's own reference server.

mod everything;
mod pasting;
mod programs;
mod remote;
mod scripted;

use serde_json::{Value, json};

use crate::support::*;

/// Adds it under the name `it`, and gives its connection's path.
async fn add(client: &Client, config: Value, secret: Option<&str>) -> String {
    let added =
        client.post("/connections", json!({"name": "it", "kind": "mcp", "config": config, "secret": secret})).await;
    format!("/connections/{}", text(&added["id"]))
}

async fn state(client: &Client) -> Value {
    client.list("/mcp-servers").await.remove(0)
}

async fn tools(client: &Client) -> Vec<String> {
    lines(state(client).await["tools"].as_array().unwrap(), "name")
}

fn task(tool: &str, with: Value) -> Value {
    json!({"name": "uses it", "steps": [{"id": "a", "skill": format!("mcp.it.{tool}"), "with": with}]})
}

async fn output(client: &Client, tool: &str, with: Value) -> Value {
    let run = client.run(task(tool, with)).await;
    assert_eq!(run["status"], "succeeded", "{run}");
    run["output"].clone()
}

/// How the run ended, and its step's error.
async fn failure(client: &Client, tool: &str, with: Value) -> String {
    let run = client.run(task(tool, with)).await;
    format!("{}: {}", text(&run["status"]), text(&run["steps"][0]["error"]))
}

/// A write that may be retried, whose server is lost while it works.
async fn assert_is_not_repeated(client: &Client, tool: &str, arguments: Value, lose: impl Future<Output = ()>) {
    let task = client.task(with(task(tool, arguments), json!({"retries": 3}))).await;
    let run = client.submit(&task, json!({})).await;
    lose.await;
    let run = client.until(&run, "interrupted").await;
    assert_eq!((&run["steps"][0]["attempts"], &run["steps"][0]["uncertain"]), (&json!(1), &json!(true)), "{run}");
}
