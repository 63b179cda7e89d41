//! What a task remembers from one run to the next.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

/// Counts its successful runs. It waits for as long as the input says, and fails without `ok`.
fn counter() -> Value {
    let remember = json!({"name": "count", "value": "{{ state.count + 1 }}", "initial": 10});
    json!({"name": "counter", "steps": [
        {"id": "keep", "skill": "state.set", "with": remember},
        with(sleep("wait", "{{ input.wait }}"), json!({"when": "input.wait is defined"})),
        unless_ok(),
        set("seen", json!("{{ state.count }}")),
    ]})
}

async fn remembered(server: &Server, task: &str) -> Value {
    server.list(&format!("/tasks/{task}/state")).await[0]["value"].clone()
}

#[tokio::test]
async fn only_a_run_that_succeeds_is_remembered() {
    let mut server = Server::new().await;
    let task = server.task(counter()).await;
    assert_eq!(remembered(&server, &task).await, 10);
    assert_eq!(finish(&server, &task, json!({"ok": 1})).await["output"], 10);
    assert_eq!(finish(&server, &task, json!({})).await["status"], "failed");
    let trial = server.post("/trials?wait=60", json!({"document": counter(), "step": "keep", "task": task})).await;
    assert_eq!(trial["output"], 12);
    server.restart(Duration::ZERO).await;
    assert_eq!(finish(&server, &task, json!({"ok": 1})).await["output"], 11);

    server.ok("DELETE", &format!("/tasks/{task}/state"), Value::Null).await;
    assert_eq!(finish(&server, &task, json!({"ok": 1})).await["output"], 10);
    let space = text(&server.get("/auth/me").await["space"]).parse().unwrap();
    assert_eq!(server.app.engine.store.state(space, task.parse().unwrap()).await.unwrap().len(), 1);
    server.ok("DELETE", &format!("/tasks/{task}"), Value::Null).await;
    assert_eq!(server.app.engine.store.state(space, task.parse().unwrap()).await.unwrap(), []);
}

#[tokio::test]
async fn a_slow_run_keeps_what_it_began_with_and_undoes_nothing_newer() {
    let mut server = Server::new().await;
    let task = server.task(counter()).await;
    let slow = server.submit(&task, json!({"ok": 1, "wait": "1h"})).await;
    server.until(&slow, "waiting").await;
    for _ in 0..2 {
        finish(&server, &task, json!({"ok": 1})).await;
    }
    server.restart(Duration::from_secs(3600)).await;
    assert_eq!(server.until(&slow, "succeeded").await["output"], 10);
    assert_eq!(remembered(&server, &task).await, 12);

    let slow = server.submit(&task, json!({"ok": 1, "wait": "1h"})).await;
    server.until(&slow, "waiting").await;
    server.ok("DELETE", &format!("/tasks/{task}/state?name=count"), Value::Null).await;
    server.skip(3600);
    server.until(&slow, "succeeded").await;
    assert_eq!(remembered(&server, &task).await, 10);
}

#[tokio::test]
async fn state_is_declared_and_bounded() {
    let server = Server::new().await;
    let keep = |value: &str| json!({"id": "keep", "skill": "state.set", "with": {"name": "a", "value": value}});
    for (steps, code) in [
        (json!([set("a", json!("{{ state.a }}"))]), "422 bad_reference"),
        (json!([keep("{{ state.b }}")]), "422 bad_reference"),
        (json!([with(keep("1"), json!({"for_each": [1]}))]), "422 bad_state"),
    ] {
        assert_eq!(server.refusal("POST", "/tasks", json!({"name": "t", "steps": steps})).await, code);
    }
    let task = server.task(json!({"steps": [keep("{{ input.a }}")]})).await;
    finish(&server, &task, json!({"a": [1]})).await;
    finish(&server, &task, json!({"a": null})).await;
    assert!(
        text(&finish(&server, &task, json!({"a": "x".repeat(70_000)})).await["error"]).contains("state size limit")
    );
    assert_eq!(remembered(&server, &task).await, json!([1]));
}
