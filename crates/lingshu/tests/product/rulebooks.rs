//! Keeping agents' rules, versions and files.

mod compression;
mod files;
mod keeping;
mod never_lost;
mod safety;
mod terminal;
mod versions;

use serde_json::{Value, json};

use crate::support::*;

/// An agent, as one user sees it.
struct Agent {
    client: Client,
    id: String,
    path: String,
}

impl Agent {
    async fn new(client: &Client, name: &str) -> Agent {
        let id = text(&client.post("/agents", json!({"name": name, "soul": "Count."})).await["id"]).to_owned();
        Agent { client: client.clone(), path: format!("/agents/{id}"), id }
    }

    fn seen_by(&self, client: &Client) -> Agent {
        Agent { client: client.clone(), id: self.id.clone(), path: self.path.clone() }
    }

    async fn call(&self, method: &str, path: &str, body: Value) -> (u16, Value) {
        self.client.call(method, &format!("{}{path}", self.path), body).await
    }

    async fn ok(&self, method: &str, path: &str, body: Value) -> Value {
        self.client.ok(method, &format!("{}{path}", self.path), body).await
    }

    async fn refusal(&self, method: &str, path: &str, body: Value) -> String {
        self.client.refusal(method, &format!("{}{path}", self.path), body).await
    }

    async fn get(&self, path: &str) -> Value {
        self.ok("GET", path, Value::Null).await
    }

    async fn list(&self, path: &str) -> Vec<Value> {
        self.client.list(&format!("{}{path}", self.path)).await
    }

    async fn add(&self, category: &str, text: &str) -> Value {
        self.ok("POST", "/rules", json!({"category": category, "text": text, "password": PASSWORD})).await
    }

    async fn texts(&self) -> Vec<String> {
        lines(&self.list("/rules").await, "text")
    }

    async fn memory(&self) -> String {
        text(&self.get("/files/memory.md").await["text"]).to_owned()
    }

    async fn version(&self) -> i64 {
        self.get("/versions?limit=1").await["items"][0]["number"].as_i64().unwrap()
    }
}

fn at(rule: &Value) -> String {
    format!("/rules/{}", text(&rule["id"]))
}

fn changed(rule: &Value, keys: Value) -> Value {
    with(rule.clone(), keys)
}

fn custom(name: &str, priority: u8) -> Value {
    json!({"name": name, "deletable": true, "compressible": true, "can_disable": true, "priority": priority})
}

/// The details of the entries with this action, the oldest first.
async fn audited(client: &Client, path: &str, action: &str) -> Vec<String> {
    let entries = client.list(path).await.into_iter().rev().filter(|entry| entry["action"] == action);
    lines(&Vec::from_iter(entries), "detail")
}
