mod client;
pub mod embedder;
mod mock;
pub mod model;
pub mod oidc;
mod process;
#[path = "../../../../skills/tests/skills/seaweed.rs"]
pub mod seaweed;
mod server;
pub mod slapd;
pub mod smtp;
#[path = "../../../../skills/tests/skills/sshd.rs"]
pub mod sshd;
pub mod strict;
mod team;

use std::time::Duration;

pub use client::{Client, refusal};
pub use mock::Mock;
pub use process::{Process, lingshu};
use serde_json::{Value, json};
pub use server::{Server, time};
pub use team::Team;

pub const PASSWORD: &str = "a long password";

pub async fn test_database() -> Option<String> {
    match std::env::var("LINGSHU_TEST_STORE") {
        Ok(kind) => Some(lingshu_store::testing::new_database(&kind).await),
        Err(_) => None,
    }
}

/// The limit only keeps a broken test from hanging.
pub async fn eventually<T>(what: &str, mut look: impl AsyncFnMut() -> Option<T>) -> T {
    let found = async {
        loop {
            match look().await {
                Some(found) => return found,
                None => tokio::time::sleep(Duration::from_millis(5)).await,
            }
        }
    };
    tokio::time::timeout(Duration::from_secs(60), found).await.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

/// The entries of `base`, and then those of `more`.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

pub fn set(id: &str, value: Value) -> Value {
    json!({"id": id, "skill": "data.set", "with": {"value": value}})
}

pub fn sleep(id: &str, duration: &str) -> Value {
    json!({"id": id, "skill": "flow.sleep", "with": {"duration": duration}})
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

pub fn column<'a>(rows: &'a [Value], key: &str) -> Vec<&'a Value> {
    rows.iter().map(|row| &row[key]).collect()
}

/// Each step as `id status attempts`.
pub fn steps(run: &Value) -> Vec<String> {
    let line = |step: &Value| format!("{} {} {}", text(&step["id"]), text(&step["status"]), step["attempts"]);
    run["steps"].as_array().unwrap().iter().map(line).collect()
}

/// The given keys of each row, as `first second …`.
pub fn lines(rows: &[Value], keys: &str) -> Vec<String> {
    let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    rows.iter().map(|row| Vec::from_iter(keys.split(' ').map(|key| cell(&row[key]))).join(" ")).collect()
}

/// A step that fails unless the run's input has `ok`.
pub fn unless_ok() -> Value {
    set("a", json!("{{ input.ok }}"))
}

/// Runs a saved task to its end.
pub async fn finish(client: &Client, task: &str, input: Value) -> Value {
    client.post(&format!("/tasks/{task}/runs?wait=60"), json!({"input": input})).await
}
