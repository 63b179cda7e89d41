//! What agents remember, against a scripted model.

mod apart;
mod condensing;
mod keeping;
mod notes;
mod remembering;

use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

/// One agent's memory of the client's user.
struct Memory {
    client: Client,
    agent: String,
}

impl Memory {
    /// Of a new agent.
    async fn new(client: &Client, name: &str) -> Memory {
        let agent = client.agent(json!({"name": name, "skills": ["memory.*"], "approval": "none"})).await;
        Memory { client: client.clone(), agent }
    }

    fn at(&self, rest: &str) -> String {
        format!("/agents/{}/memory{rest}", self.agent)
    }

    fn of(&self, item: &Value) -> String {
        self.at(&format!("/items/{}", text(&item["id"])))
    }

    async fn add(&self, words: &str) -> Value {
        self.client.post(&self.at("/items"), json!({"text": words})).await
    }

    async fn edit(&self, item: &Value, words: &str) -> (u16, Value) {
        self.client.call("PUT", &self.of(item), json!({"text": words, "revision": item["revision"]})).await
    }

    async fn forget(&self, item: &Value) {
        self.client.ok("DELETE", &self.of(item), Value::Null).await;
    }

    /// The oldest first.
    async fn items(&self, kind: &str) -> Vec<Value> {
        self.client.list(&self.at(&format!("/items?kind={kind}"))).await.into_iter().rev().collect()
    }

    async fn texts(&self, kind: &str) -> Vec<String> {
        lines(&self.items(kind).await, "text")
    }

    async fn search(&self, query: &str) -> Vec<String> {
        let found = self.client.post(&self.at("/search"), json!({"query": query})).await;
        lines(found["items"].as_array().unwrap(), "text")
    }

    async fn export(&self) -> String {
        self.client.request("GET", &self.at("/export")).send().await.unwrap().text().await.unwrap()
    }

    /// A new conversation with its agent.
    async fn chat(&self, approval: &str) -> String {
        let chat = self.client.post("/conversations", json!({"agent": self.agent, "approval": approval})).await;
        text(&chat["id"]).to_owned()
    }

    /// All that the model is sent with this message, in a new conversation.
    async fn prompt(&self, model: &Model, message: &str) -> String {
        model.script([say("ok")]);
        assert_eq!(self.client.ask(&self.chat("none").await, message).await["status"], "succeeded");
        model.requests().pop().unwrap()["messages"].to_string()
    }
}

fn remember(words: &str) -> Reply {
    call("memory_remember", json!({"text": words}))
}

const NOTHING: [&str; 0] = [];
