//! The trigger for a file that arrives. The clock is moved until the watcher has acted, and a later file
//! serves as proof that an earlier one was passed over.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::support::sshd::Sshd;
use crate::support::*;

/// Moves the clock on while it waits.
pub async fn until_watch(server: &Server, task: &str, status: &str) -> Value {
    eventually(status, async || {
        let watch = server.get(&format!("/tasks/{task}")).await["watches"][0].clone();
        if watch["status"] != status {
            server.skip(1);
        }
        Some(watch).filter(|watch| watch["status"] == status)
    })
    .await
}

/// Those of all the task's runs, once one has given `last`.
pub async fn outputs_through(server: &Server, task: &str, last: Value) -> Vec<Value> {
    eventually(&last.to_string(), async || {
        server.skip(5);
        let mut outputs = Vec::new();
        for run in server.runs(task).await {
            outputs.push(server.until(text(&run["id"]), "succeeded").await["output"].clone());
        }
        outputs.contains(&last).then_some(outputs)
    })
    .await
}

pub async fn until_notified(server: &Server, kind: &str) -> Vec<Value> {
    eventually(kind, async || {
        server.skip(5);
        Some(server.list("/notifications").await).filter(|all| all.first().is_some_and(|last| last["kind"] == kind))
    })
    .await
}

/// In one step, and with a time that is plainly before or after the task's start.
fn put(folder: &Path, name: &str, content: &str, is_old: bool) {
    let (draft, minute) = (folder.join(".draft"), Duration::from_secs(60));
    fs::write(&draft, content).unwrap();
    let time = if is_old { SystemTime::now() - minute } else { SystemTime::now() + minute };
    fs::File::open(&draft).unwrap().set_modified(time).unwrap();
    fs::rename(draft, folder.join(name)).unwrap();
}

async fn watching(server: &Server, folder: &Path, trigger: Value) -> (String, Value) {
    server.post("/connections", json!({"name": "share", "kind": "folder", "config": {"path": folder}})).await;
    let document = json!({
        "name": "import",
        "triggers": [{"file": with(json!({"connection": "share"}), trigger)}],
        "steps": [set("a", json!("{{ input.file.path }} {{ input.file.size }}"))],
    });
    (server.started_task(document.clone()).await, document)
}

#[tokio::test]
async fn each_version_of_a_new_file_starts_one_run_through_restarts_and_edits() {
    let (mut server, share) = (Server::new().await, tempfile::tempdir().unwrap());
    let share = share.path();
    put(share, "before.csv", "x", true);
    let (task, mut document) = watching(&server, share, json!({"pattern": "*.csv"})).await;
    until_watch(&server, &task, "watching").await;
    for name in ["other.txt", "~$lock.csv", "moved-in.csv"] {
        put(share, name, "x", true);
    }
    assert_eq!(outputs_through(&server, &task, json!("moved-in.csv 1")).await, ["moved-in.csv 1"]);
    assert_eq!(server.runs(&task).await[0]["trigger"], "file");

    server.app.engine.stop(Duration::ZERO).await;
    put(share, "while-down.csv", "x", false);
    server.restart(Duration::from_secs(60)).await;
    outputs_through(&server, &task, json!("while-down.csv 1")).await;
    document["triggers"][0]["file"]["every"] = json!("5s");
    server.ok("PUT", &format!("/tasks/{task}"), document).await;
    assert_eq!(server.post(&format!("/tasks/{task}/stop"), Value::Null).await["watches"], json!([]));
    put(share, "moved-in.csv", "xx", false);
    server.post(&format!("/tasks/{task}/start"), Value::Null).await;
    let all = outputs_through(&server, &task, json!("moved-in.csv 2")).await;
    assert_eq!(all, ["moved-in.csv 1", "while-down.csv 1", "moved-in.csv 2"]);
}

#[tokio::test]
async fn a_file_waits_until_it_has_stopped_growing() {
    let (server, share) = (Server::new().await, tempfile::tempdir().unwrap());
    put(share.path(), "growing", "x", true);
    put(share.path(), "still", "x", true);
    let (task, _) = watching(&server, share.path(), json!({"existing": true, "stable_for": "1d"})).await;
    until_watch(&server, &task, "watching").await;
    put(share.path(), "growing", "xx", false);
    server.skip(86_400);
    assert_eq!(outputs_through(&server, &task, json!("still 1")).await, ["still 1"]);
    server.skip(86_400);
    assert_eq!(outputs_through(&server, &task, json!("growing 2")).await, ["still 1", "growing 2"]);
}

#[tokio::test]
async fn a_tasks_own_output_does_not_start_it() {
    let server = Server::new().await;
    let write = |path: &str| json!({"id": "write", "skill": "file.write", "with": {"path": path, "content": "x"}});
    let child = server.task(json!({"steps": [write("child.csv")]})).await;
    let steps = json!([
        {"id": "table", "skill": "table.write", "with": {"path": "out-{{ input.file.name }}", "rows": [{"a": 1}]}},
        {"id": "child", "skill": "task.run", "with": {"task": child}},
        {"id": "move", "skill": "file.move", "with": {"path": "{{ input.file.path }}", "to": "done/"}},
        set("name", json!("{{ input.file.name }}")),
    ]);
    let trigger = json!({"file": {"recursive": true}});
    let task = server.started_task(json!({"triggers": [trigger], "steps": steps})).await;
    until_watch(&server, &task, "watching").await;
    for name in ["a.csv", "b.csv"] {
        server.run(json!({"steps": [write(name)]})).await;
        outputs_through(&server, &task, json!(name)).await;
    }
    assert_eq!(outputs_through(&server, &task, json!("b.csv")).await, ["a.csv", "b.csv"]);
}

#[tokio::test]
async fn a_folder_that_goes_away_is_told_of_once_and_forgets_nothing() {
    let (mut server, home) = (Server::new().await, tempfile::tempdir().unwrap());
    let (share, away) = (home.path().join("share"), home.path().join("away"));
    fs::create_dir(&share).unwrap();
    put(&share, "before", "x", true);
    let (task, _) = watching(&server, &share, json!({})).await;
    until_watch(&server, &task, "watching").await;
    fs::rename(&share, &away).unwrap();
    until_notified(&server, "trigger_failing").await;
    server.restart(Duration::from_secs(3600)).await;
    assert!(text(&until_watch(&server, &task, "failing").await["error"]).contains("there is no folder"));

    put(&away, "after", "x", false);
    fs::rename(&away, &share).unwrap();
    assert_eq!(outputs_through(&server, &task, json!("after 1")).await, ["after 1"]);
    assert_eq!(lines(&server.list("/notifications").await, "kind"), ["trigger_recovered", "trigger_failing"]);
    server.ok("DELETE", &format!("/tasks/{task}"), Value::Null).await;
    assert_eq!(server.app.engine.store.watches().await.unwrap(), []);
}

#[tokio::test]
async fn a_trigger_is_checked_when_saved_and_its_event_can_be_given_by_hand() {
    let server = Server::new().await;
    let task = |trigger: Value| {
        let steps = [set("a", json!("{{ input.unit }} {{ input.file.name }}"))];
        json!({"name": "t", "inputs": {"unit": {"default": "A"}}, "triggers": [{"file": {}}, trigger], "steps": steps})
    };
    for (trigger, code) in [
        (json!({"file": {"pattern": "[a"}}), "422 bad_trigger"),
        (json!({"file": {"folder": "../up"}}), "422 bad_trigger"),
        (json!({"file": {"every": "1m"}}), "422 bad_trigger"),
        (json!({"mqtt": {"connection": "c", "topic": "a/#/b"}}), "422 bad_topic"),
    ] {
        assert_eq!(server.refusal("POST", "/tasks", task(trigger)).await, code);
    }
    let saved = server.post("/tasks", task(json!({"mqtt": {"connection": "absent", "topic": "#"}}))).await;
    assert_eq!(saved["warnings"][0]["field"], "triggers[1].mqtt.connection");
    assert_eq!(finish(&server, text(&saved["id"]), json!({"file": {"name": "a"}})).await["output"], "A a");
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn a_file_on_sshd_starts_a_run_and_the_copy_that_the_run_makes_does_not() {
    let (server, sshd) = (Server::new().await, Sshd::start().await);
    let config = with(sshd.config(), json!({"root": sshd.folder()}));
    server.post("/connections", json!({"name": "box", "kind": "ssh", "config": config, "secret": sshd.key()})).await;
    put(sshd.folder(), "before", "x", true);
    let copy = json!({"connection": "box", "path": "{{ input.file.path }}", "to_connection": "box", "to": "{{ input.file.name }}.bak"});
    let steps =
        json!([{"id": "copy", "skill": "file.copy", "with": copy}, set("name", json!("{{ input.file.name }}"))]);
    let task = server.started_task(json!({"triggers": [{"file": {"connection": "box"}}], "steps": steps})).await;
    until_watch(&server, &task, "watching").await;
    put(sshd.folder(), "a", "x", false);
    outputs_through(&server, &task, json!("a")).await;
    put(sshd.folder(), "b", "x", false);
    assert_eq!(outputs_through(&server, &task, json!("b")).await, ["a", "b"]);
}

#[tokio::test]
async fn a_failing_trigger_is_told_to_the_tasks_channels() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let address = format!("{}/ok/told", mock.url);
    server.post("/connections", json!({"name": "hook", "kind": "webhook", "config": {}, "secret": address})).await;
    let (alerts, triggers) = (json!({"channels": [{"connection": "hook"}]}), json!([{"file": {"folder": "absent"}}]));
    server.started_task(json!({"alerts": alerts, "triggers": triggers, "steps": [set("a", json!(1))]})).await;
    mock.until_hit("/ok/told", 1).await;
}
