//! Providers, fall-backs, budgets and the local engine.

mod budgets;
mod choosing;
mod engine;
mod failing;
mod ollama;
mod providers;
mod real;

use serde_json::{Value, json};

use crate::support::*;

/// The connection's id. Its model has its name.
async fn connect(client: &Client, name: &str, provider: &str, url: &str, more: Value) -> String {
    let config = with(json!({"provider": provider, "url": url, "model": name}), more);
    text(&client.post("/connections", json!({"name": name, "kind": "model", "config": config})).await["id"]).to_owned()
}

/// With a new agent, which may use `data.set` without asking.
async fn chat_with(client: &Client, agent: Value) -> String {
    let agent = client.agent(with(json!({"skills": ["data.set"]}), agent)).await;
    text(&client.post("/conversations", json!({"agent": agent, "approval": "none"})).await["id"]).to_owned()
}

fn generate(more: Value) -> Value {
    with(json!({"id": "a", "skill": "llm.generate", "with": {"prompt": "Hi"}}), more)
}
