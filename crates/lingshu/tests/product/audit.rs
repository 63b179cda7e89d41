//! The audit log: what it records, who reads it, and that it cannot be changed unnoticed.

mod chain;
mod coverage;
mod reading;
mod syslog;

use serde_json::{Value, json};

use crate::support::*;

const DAY: u64 = 24 * 3600;

async fn auditor(server: &Server) -> Client {
    server.post("/users", json!({"username": "auditor", "password": PASSWORD, "role": "auditor"})).await;
    login(&server.url, "auditor").await
}

/// With no API key.
async fn login(url: &str, username: &str) -> Client {
    let session = Client::new(url, "").post("/auth/login", json!({"username": username, "password": PASSWORD})).await;
    Client::new(url, text(&session["token"]))
}

async fn make_task(client: &Client, name: &str) -> String {
    client.task(json!({"name": name, "steps": [set("a", json!(1))]})).await
}

async fn verify(client: &Client) -> Value {
    client.post("/audit/verify", Value::Null).await
}

async fn export(client: &Client, query: &str) -> String {
    let response = client.request("GET", &format!("/audit/export?{query}")).send().await.unwrap();
    String::from_utf8(response.error_for_status().unwrap().bytes().await.unwrap().into()).unwrap()
}

/// Once there are so many, since those that belong to no change follow a moment later.
async fn entries(client: &Client, query: &str, count: usize) -> Vec<Value> {
    let path = format!("/audit?{query}");
    let found = eventually(&path, async || Some(client.list(&path).await).filter(|found| found.len() >= count)).await;
    assert_eq!(found.len(), count, "{found:#?}");
    found
}
