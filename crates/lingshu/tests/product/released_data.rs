//! Data folders written by released schemas, which every later version must open whole.
//! Never write one again; add a new folder for a new schema.

use std::path::Path;

use lingshu_app::Clock;
use serde_json::{Value, json};

use crate::support::*;

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[tokio::test]
async fn the_first_schema_opens_and_its_runs_go_on() {
    let server = Server::configured(|config| {
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/schema-1"), &config.location.data);
        config.location.database = None;
        config.clock = Clock::manual(time("2027-01-02T18:00:00Z"));
    })
    .await;
    assert_eq!(column(&server.list("/users").await, "username"), ["admin", "值班员"]);
    Client::logged_in(&server.url, "值班员").await;
    assert_eq!(server.get("/settings").await["cors_origins"], json!(["https://oa.example"]));
    assert_eq!(server.list("/calendars").await[1]["years"]["2027"]["holidays"], json!({"2027-03-01": "检修"}));
    assert_eq!(server.list("/audit").await.last().unwrap()["action"], "connection.create");
    assert_eq!(server.post("/audit/verify", Value::Null).await["ok"], true);
    assert!(server.list("/audit").await.last().unwrap()["hash"].is_string());
    let stored = server.app.engine.store.connections_with_secrets().await.unwrap().remove(0);
    assert_eq!(server.app.engine.vault.unseal(stored.id, &stored.secret.unwrap()).unwrap(), "the stored secret");

    let runs = server.list("/runs").await;
    let [large, failed, waiting, scheduled] =
        ["large", "failed", "waiting", "scheduled"].map(|name| runs.iter().find(|run| run["name"] == name).unwrap());
    assert_eq!(server.get(&format!("/runs/{}/steps/0", text(&large["id"]))).await["output"], "灵".repeat(22_000));
    assert_eq!(server.list(&format!("/runs/{}/logs", text(&large["id"]))).await[0]["step"], "a");
    assert_eq!(column(&server.list("/notifications").await, "kind"), ["approval_needed", "run_failed"]);

    let dashboard = server.get("/dashboard").await;
    let days = dashboard["days"].as_array().unwrap();
    let sum = |key| days.iter().map(|day| day[key].as_u64().unwrap() as usize).sum::<usize>();
    let ended = |status| runs.iter().filter(|run| run["status"] == status).count();
    assert_eq!(["runs", "succeeded", "failed"].map(sum), [runs.len(), ended("succeeded"), 1]);
    assert!(lines(dashboard["skills"].as_array().unwrap(), "skill calls failed").contains(&"file.read 1 1".to_owned()));
    assert!(days[28]["tasks"].is_null() && days[29]["tasks"] == dashboard["tasks"]["total"]);

    let read = json!({"id": "a", "skill": "file.read", "with": {"path": "note.txt"}});
    let write = json!({"id": "b", "skill": "file.write", "with": {"path": "later.txt", "content": "{{ steps.a.output.content }}"}});
    server.run(json!({"steps": [read, write]})).await;
    server.resume(text(&failed["id"]), None).await;
    assert_eq!(server.until(text(&failed["id"]), "succeeded").await["output"]["content"], "kept");

    let approval = server.list("/approvals").await.remove(0);
    server.post(&format!("/approvals/{}", text(&approval["id"])), json!({"decision": "approve"})).await;
    assert_eq!(server.until(text(&waiting["id"]), "succeeded").await["output"], 110101199003071234_i64);

    let task = text(&scheduled["task"]);
    server.pass(86_400).await;
    assert_eq!(server.list(&format!("/tasks/{task}/versions")).await.len(), 2);
    let slots: Vec<Value> = server.slots(task).await;
    assert_eq!((slots.len(), &slots[2]["due_at"]), (3, &json!("2027-01-03T00:30:00Z")));
}
