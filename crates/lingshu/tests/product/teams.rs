//! Teams: their members, what they share, and what happens when people go.

mod critical;
mod leaving;
mod levels;
mod members;
mod page;
mod terminal;
mod upkeep;

use serde_json::{Value, json};

use crate::support::*;

const NONE: Value = Value::Null;
const DAY: u64 = 24 * 3600;

fn simple(name: &str) -> Value {
    json!({"name": name, "steps": [set("a", json!(1))]})
}

fn hourly(name: &str) -> Value {
    with(simple(name), json!({"triggers": [{"schedule": "0 * * * *"}]}))
}

impl Team {
    fn path(&self, rest: &str) -> String {
        format!("/teams/{}{rest}", self.id)
    }

    async fn path_of(&self, member: &Client) -> String {
        self.path(&format!("/members/{}", member.user_id().await))
    }

    /// Each as `username role`.
    async fn roster(&self, reader: &Client) -> Vec<String> {
        lines(&reader.at_home().list(&self.path("/members")).await, "username role")
    }

    async fn add(&self, username: &str, role: &str) {
        self.admin.post(&self.path("/members"), json!({"username": username, "role": role})).await;
    }
}

async fn change_user(server: &Server, user: &Client, change: Value) -> String {
    let id = user.user_id().await;
    server.ok("PATCH", &format!("/users/{id}"), change).await;
    id
}

/// The latest notification's.
async fn last_told(user: &Client) -> String {
    lines(&user.at_home().list("/notifications").await, "kind subject message").remove(0)
}

/// Oldest first, and without refusals.
async fn actions(member: &Client) -> Vec<String> {
    let all = lines(&member.list("/audit").await, "action").into_iter().rev();
    all.filter(|action| !action.starts_with("refused.")).collect()
}
