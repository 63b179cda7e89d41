//! Who may do what: every route against every kind of outsider, keys' scopes, privacy in a team, and grants.

mod cases;
mod ending;
mod every_route;
mod grants;
mod keys;
mod privacy;
mod secrets;
mod world;

use serde_json::{Value, json};

use crate::support::*;

fn one_step(skill: &str, with: Value) -> Value {
    json!({"steps": [{"id": "a", "skill": skill, "with": with}]})
}

impl Client {
    /// The same user, with a key of this scope and no space named.
    async fn scoped(&self, scope: Value) -> Client {
        let made = self.post("/api-keys", json!({"name": "scoped", "scope": scope})).await;
        Client::new(&self.url, text(&made["key"]))
    }

    async fn put_file(&self, path: &str, bytes: impl Into<reqwest::Body>) {
        let response = self.request("PUT", &format!("/files/content?path={path}")).body(bytes).send().await.unwrap();
        assert!(response.status().is_success(), "{}", response.text().await.unwrap());
    }

    async fn status_of(&self, method: &str, path: &str) -> u16 {
        self.call(method, path, Value::Null).await.0
    }
}
