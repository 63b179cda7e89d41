//! Skill packs: keeping them, and agents and tasks using them.

mod agents;
mod keeping;
#[cfg(target_os = "linux")]
mod scripts;

use serde_json::{Value, json};

use crate::support::*;

fn skill_md(name: &str, front: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: About {name}.\n{front}\n---\n{body}\n")
}

impl Client {
    /// Its path in the API.
    async fn pack(&self, name: &str, front: &str, files: Value) -> String {
        let files = with(json!({"SKILL.md": skill_md(name, front, &format!("Steps of {name}."))}), files);
        format!("/packs/{}", text(&self.post("/packs", json!({"files": files})).await["id"]))
    }

    async fn key(&self, name: &str, value: &str) -> Value {
        self.post("/connections", json!({"name": name, "kind": "variable", "secret": value})).await
    }

    async fn bind(&self, pack: &str, variables: Value) -> Value {
        self.ok("PUT", &format!("{pack}/variables"), variables).await
    }
}
