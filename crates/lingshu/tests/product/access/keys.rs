use serde_json::{Value, json};

use super::one_step;
use crate::support::model::{Model, call, say};
use crate::support::*;

#[tokio::test]
async fn a_key_is_held_to_its_spaces_and_tasks_and_makes_no_keys() {
    let server = Server::new().await;
    let Team { id, editor, .. } = server.team("ops").await;
    let inner = editor.task(json!({"name": "inner", "steps": [set("a", json!(1))]})).await;
    let outer = editor.task(with(json!({"name": "outer"}), one_step("task.run", json!({"task": inner})))).await;
    let others = finish(&editor, &inner, json!({})).await;

    let key = editor.scoped(json!({"access": "run", "spaces": [id], "tasks": [outer]})).await;
    let run = finish(&key, &outer, json!({})).await;
    assert_eq!(key.get(&format!("/runs/{}", text(&run["steps"][0]["child"]))).await["status"], "succeeded");
    assert_eq!(lines(&key.list("/tasks").await, "name"), ["outer"]);
    assert_eq!(column(&key.list("/runs").await, "id"), [&run["id"]]);
    assert_eq!(key.get("/auth/me").await["username"], "ops-editor");
    let home = editor.get("/auth/me").await["space"].take();
    for (method, path, refusal) in [
        ("POST", format!("/tasks/{inner}/runs"), "404 not_found"),
        ("GET", format!("/runs/{}", text(&others["id"])), "404 not_found"),
        ("GET", format!("/tasks?space={}", text(&home)), "404 not_found"),
        ("GET", "/agents".to_owned(), "403 out_of_scope"),
        ("DELETE", format!("/tasks/{outer}"), "403 out_of_scope"),
    ] {
        assert_eq!(key.refusal(method, &path, Value::Null).await, refusal, "{path}");
    }

    let own_space = server.get("/auth/me").await["space"].take();
    let admins = server.scoped(json!({"access": "full", "spaces": [own_space]})).await;
    for (method, path) in
        [("POST", "/api-keys"), ("PATCH", "/auth/me"), ("GET", "/users"), ("GET", "/audit?server=true")]
    {
        assert_eq!(admins.status_of(method, path).await, 403, "{path}");
    }
    for (scope, refusal) in [
        (json!({"access": "full", "spaces": [id], "tasks": [outer]}), "422 conflict"),
        (json!({"access": "run", "tasks": [outer]}), "422 unknown_task"),
        (json!({"access": "run", "spaces": []}), "422 out_of_range"),
        (json!({"access": "run", "spaces": [own_space]}), "404 not_found"),
    ] {
        assert_eq!(editor.refusal("POST", "/api-keys", json!({"name": "a", "scope": scope})).await, refusal);
    }
    assert_eq!(editor.list("/api-keys").await[0]["scope"], json!({"access": "run", "spaces": [id], "tasks": [outer]}));
}

#[tokio::test]
async fn a_running_key_changes_nothing_through_an_agent() {
    let write = || [call("file_write", json!({"path": "a.txt", "content": "a"})), say("Done.")];
    let model = Model::new(write()).await;
    let server = model.server(false).await;
    let key = server.scoped(json!({"access": "run"})).await;
    let agent = server.agent(json!({"skills": ["file.write", "task.delete"], "approval": "none"})).await;
    let conversation = key.post("/conversations", json!({"agent": agent, "approval": "none"})).await["id"].take();
    key.ask(text(&conversation), "Write it.").await;
    assert!(model.told("tool")[0].contains("this API key may only run"), "{:?}", model.told("tool"));
    assert!(!server.has_file("a.txt").await);

    // A task's agent does what the task is for, but manages nothing.
    let task = server.task(one_step("agent.run", json!({"agent": agent, "message": "Go."}))).await;
    model.script([call("task_delete", json!({"task": task}))].into_iter().chain(write()));
    assert_eq!(finish(&key, &task, json!({})).await["status"], "succeeded");
    assert!(model.told("tool")[0].contains("this API key may only run"), "{:?}", model.told("tool"));
    assert!(server.has_file("a.txt").await);
}
