//! `notify.send`, and alerts that go the same way.

mod alerts;
mod chat;
mod mail;
mod services;

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

fn notify(with: Value) -> Value {
    json!({"id": "send", "skill": "notify.send", "with": with})
}

async fn send(client: &Client, with: Value) -> Value {
    client.run(json!({"steps": [notify(with)]})).await
}

async fn connect(client: &Client, name: &str, kind: &str, config: Value, secret: &str) -> Value {
    client.post("/connections", json!({"name": name, "kind": kind, "config": config, "secret": secret})).await
}

async fn try_out(client: &Client, kind: &str, config: Value, secret: &str) -> String {
    let tried = client.post("/connections/test", json!({"kind": kind, "config": config, "secret": secret})).await;
    lines(&[tried], "code message").remove(0)
}

/// Writes a file in the space.
fn write(path: &str, content: &str) -> Value {
    json!({"id": "work", "skill": "file.write", "with": {"path": path, "content": content}})
}

#[track_caller]
fn assert_ended(run: &Value, status: &str, saying: &str) {
    assert!(run["status"] == status && run["error"].as_str().unwrap_or_default().contains(saying), "{run}");
}

#[tokio::test]
async fn the_inbox_gets_each_message_once_however_often_the_server_dies() {
    let mut server = Server::new().await;
    let each =
        with(notify(json!({"title": "第 {{ item }} 条", "message": "{{ item }}"})), json!({"for_each": "range(400)"}));
    let run = server.submit(&server.task(json!({"steps": [each]})).await, json!({})).await;
    for _ in 0..5 {
        server.restart(Duration::ZERO).await;
    }
    server.until(&run, "succeeded").await;
    let mut told = lines(&server.list("/notifications").await, "kind subject message");
    told.reverse();
    assert_eq!(told, Vec::from_iter((0..400).map(|n| format!("message 第 {n} 条 {n}"))));
}

#[tokio::test]
async fn what_cannot_be_sent_is_refused() {
    let server = Server::new().await;
    connect(&server, "db", "sql", json!({"url": "sqlite:a.db"}), "").await;
    connect(&server, "blank", "wecom", json!({}), "").await;
    for (with, saying) in [
        (json!({"message": " "}), "the message is empty"),
        (json!({"message": "x", "attachments": ["a.txt"]}), "no recipients or attachments"),
        (json!({"message": "长".repeat(10_001)}), "at most 10000 characters"),
        (json!({"message": "x", "connection": "blank", "to": [" "]}), "recipients are blank"),
        (json!({"message": "x", "connection": "db"}), "is of kind sql"),
        (json!({"message": "x", "connection": "blank"}), "has no secret"),
        (json!({"message": "x", "connection": "blank", "attachments": ["../../lingshu.db"]}), "leads outside"),
    ] {
        assert_ended(&send(&server, with).await, "failed", saying);
    }
    for (kind, config, secret, code) in [
        ("feishu", json!({}), "SEConly", "bad_url"),
        ("email", json!({"host": "a.test:25", "from": "a@a.test"}), "", "bad_host"),
        ("email", json!({"host": "a.test", "from": "nobody"}), "", "bad_address"),
        ("email", json!({"host": "a.test", "from": "a@a.test", "ca": "x"}), "", "bad_certificate"),
        ("telegram", json!({"chat_id": "1", "url": "https://a.test/bot1:abc"}), "", "bad_url"),
    ] {
        let connection = json!({"name": "x", "kind": kind, "config": config, "secret": secret});
        assert_eq!(server.refusal("POST", "/connections", connection).await, format!("422 {code}"));
    }
}

#[tokio::test]
async fn without_a_server_the_inbox_is_the_terminal_and_alerts_still_go_out() {
    let (home, services) = (tempfile::tempdir().unwrap(), services::Services::new().await);
    let task = json!({
        "name": "日报",
        "alerts": {"channels": [{"connection": "ops"}]},
        "steps": [notify(json!({"title": "标题", "message": "正文"})), unless_ok()],
    });
    let connections = json!([{"name": "ops", "kind": "wecom", "secret": services.secret("wecom")}]);
    std::fs::write(home.path().join("task.yaml"), task.to_string()).unwrap();
    std::fs::write(home.path().join("connections.yaml"), connections.to_string()).unwrap();
    let output = lingshu(home.path(), &["run", "task.yaml", "--connections", "connections.yaml"]).output("").await;
    assert!(output.code == 1 && output.stderr.contains("标题: 正文"), "{}", output.stderr);
    assert!(services.texts()[0].starts_with("[灵枢] 日报 · 执行失败"));
}
