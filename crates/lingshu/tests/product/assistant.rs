//! The assistant, against a scripted model.

mod breaker;
mod proposals;
mod real;
mod sentences;

use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

fn answer(json: Value) -> Reply {
    say(&json.to_string())
}

fn notes(proposal: &Value) -> Vec<&str> {
    proposal["meaning"]["notes"].as_array().unwrap().iter().map(text).collect()
}

/// A proposed rule's category, and what the gate is to check.
fn outline(proposal: &Value) -> String {
    let settings = text(&proposal["after"]).lines().skip(1).map(|line| line.replacen(": ", "=", 1));
    match &*Vec::from_iter(settings).join(" ") {
        "" => "advice".to_owned(),
        settings => format!("{} {settings}", text(&proposal["rule"]["category"])),
    }
}

/// A new agent with these rules, and their ids.
async fn agent_with(client: &Client, agent: Value, rules: &[(&str, &str)]) -> (String, Vec<Value>) {
    let (agent, mut ids) = (client.agent(agent).await, Vec::new());
    for (category, words) in rules {
        let rule = json!({"category": category, "text": words, "password": PASSWORD});
        ids.push(client.post(&format!("/agents/{agent}/rules"), rule).await["id"].take());
    }
    (agent, ids)
}
