//! Making templates, importing them, and keeping imports up to date.

mod agents;
mod examples;
mod files;
mod privacy;
mod rights;
mod updates;

use serde_json::{Value, json};

use crate::examples::upload;
use crate::support::*;

/// One on which every member may reach the mocks.
async fn open_server() -> Server {
    model::Model::new([model::say("done")]).await.server(true).await
}

fn step(id: &str, skill: &str, with: Value) -> Value {
    json!({"id": id, "skill": skill, "with": with})
}

fn host(mock: &Mock) -> &str {
    mock.url.trim_start_matches("http://")
}

fn rows(list: &Value, keys: &str) -> Vec<String> {
    lines(list.as_array().unwrap(), keys)
}

/// `source` is a task's or an agent's path. Gives the listing's id.
async fn publish(author: &Client, source: &str, more: Value) -> String {
    let listing = author.post(&format!("{source}/publish"), with(json!({"category": "tests"}), more)).await;
    text(&listing["id"]).to_owned()
}

/// Gives the task's path.
async fn saved(author: &Client, document: Value) -> String {
    format!("/tasks/{}", author.task(document).await)
}

/// Gives the path of the task or the agent.
async fn import(importer: &Client, template: &str, bindings: Value) -> String {
    let made = importer.post(&format!("/templates/{template}/import"), json!({"bindings": bindings})).await;
    format!("/{}/{}", if made["state"].is_null() { "agents" } else { "tasks" }, text(&made["id"]))
}

async fn run(client: &Client, task: &str, input: Value) -> Value {
    finish(client, task.trim_start_matches("/tasks/"), input).await
}

async fn connect(client: &Client, name: &str, base_url: &str, secret: &str) -> String {
    let config = json!({"base_url": base_url, "auth": "bearer"});
    let made =
        client.post("/connections", json!({"name": name, "kind": "http", "config": config, "secret": secret})).await;
    text(&made["id"]).to_owned()
}

async fn file_of(client: &Client, template: &str) -> String {
    let response = client.request("GET", &format!("/templates/{template}/file")).send().await.unwrap();
    response.error_for_status().unwrap().text().await.unwrap()
}

async fn send_file(client: &Client, path: &str, bytes: impl Into<Vec<u8>>) -> (u16, Value) {
    let response = client.request("POST", path).body(bytes.into()).send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap())
}
