//! The catalogue of templates, the agent plaza, and the templates that are shipped.

mod agents;
mod catalogue;
mod outside;
mod shipped;
mod steps;

use serde_json::{Value, json};

use crate::support::*;

fn path_of(listing: &Value) -> String {
    format!("/templates/{}", text(&listing["id"]))
}

/// A new task of one step, as a listing.
async fn publish(author: &Client, name: &str, more: Value) -> Value {
    let task = author.task(json!({"steps": [set("a", json!(1))]})).await;
    author
        .post(&format!("/tasks/{task}/publish"), with(json!({"name": name, "category": "misc", "tags": []}), more))
        .await
}

/// The names of those that people have published.
async fn found(reader: &Client, query: &str) -> Vec<String> {
    let mut listings = reader.list(&format!("/templates?{query}")).await;
    listings.retain(|listing| listing["is_shipped"] == false);
    lines(&listings, "name")
}

fn reading(client: &Client, language: &str) -> Client {
    let headers = [(reqwest::header::ACCEPT_LANGUAGE, language.parse().unwrap())].into_iter().collect();
    let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).default_headers(headers).build().unwrap();
    Client { http, ..client.clone() }
}

/// Pastes the command that the API's page shows into a shell, with the key in its variable.
async fn curl(shown: &Value, key: &str) -> Value {
    let mut shell = tokio::process::Command::new("sh");
    let folder = tempfile::tempdir().unwrap();
    shell.arg("-c").arg(text(&shown["curl"])).current_dir(folder.path()).env("no_proxy", "*");
    let output = shell.env(text(&shown["key_variable"]), key).output().await.unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0, "the shell ran a part of the text");
    let reply: Value = serde_json::from_slice(&output.stdout).unwrap();
    let answer = reply.pointer(&format!("/{}", text(&shown["answer"]).replace('.', "/")));
    answer.unwrap_or_else(|| panic!("{reply}")).clone()
}
