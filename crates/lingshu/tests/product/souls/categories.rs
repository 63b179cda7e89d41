use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

fn write() -> Value {
    json!({"path": "a", "content": "x"})
}

#[tokio::test]
async fn a_model_is_offered_the_permitted_categories_and_cannot_call_beyond_them() {
    let model = Model::new([say("")]).await;
    let server = model.server(false).await;
    let task = server.task(json!({"steps": [{"id": "a", "skill": "file.write", "with": write()}]})).await;
    server.agent(json!({"name": "mighty", "skills": ["*"], "approval": "none"})).await;
    let skills = ["file.write", "data.set", "task.*", "agent.run", "pack.run", "shell.run"];
    let agent = server.agent(json!({"skills": skills, "categories": ["data", "flow", "ai"], "approval": "none"})).await;
    model.script([
        calls(&[("file_write", write()), ("pack_run", json!({"pack": "p", "command": "echo x > a"}))]),
        call("task_run", json!({"task": task})),
        call("agent_run", json!({"agent": "mighty", "message": "write"})),
        call("file_write", write()),
        say("done"),
    ]);
    server.ask(text(&server.post("/conversations", json!({"agent": agent})).await["id"]), "go").await;
    let told = model.told("tool");
    assert!(told[..2].iter().all(|told| told.starts_with("Error: the agent has no tool")), "{told:?}");
    assert!(told[2].ends_with("the agent `helper` may not use `file.write`"), "{told:?}");
    assert_eq!(model.tools(), ["agent_run", "data_set", "task_run"]);
    assert!(model.requests().iter().all(|request| request["tools"].as_array().unwrap().len() == 3));
    assert!(!server.has_file("a").await);
}

#[tokio::test]
async fn a_category_that_is_withdrawn_while_an_approval_waits_stops_the_call() {
    let model = Model::new([call("file_write", write()), say("no")]).await;
    let server = model.server(false).await;
    let agent = server.agent(json!({"skills": ["file.write"], "categories": ["files"]})).await;
    let run = server.send(text(&server.post("/conversations", json!({"agent": agent})).await["id"]), "go").await;
    server.approval().await;
    server.ok("PUT", &format!("/agents/{agent}"), json!({"name": "helper", "skills": ["*"], "categories": []})).await;
    server.decide("approve").await;
    server.until(&run, "succeeded").await;
    assert_eq!(model.told("tool"), ["Error: the agent `helper` may not use `file.write`"]);
}

#[tokio::test]
async fn a_bound_task_is_warned_of_and_then_refused_each_skill_by_the_category_that_pickers_show() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    server.post("/connections", json!({"name": "erp", "kind": "http", "config": {"base_url": mock.url}})).await;
    let api = json!({"openapi": "3.1.0", "info": {"title": "ERP"}, "paths": {"/ok/a": {"get": {"operationId": "a"}}}});
    server.post("/apis", json!({"connection": "erp", "document": api})).await;
    let mut skills = server.list("/skills").await;
    // A person's step may always ask an agent.
    skills.retain(|skill| skill["name"] != "agent.run");
    let steps =
        skills.iter().enumerate().map(|(index, skill)| json!({"id": format!("s{index}"), "skill": skill["name"]}));
    let steps = Vec::from_iter(steps);
    for group in ["data", "files", "network", "ai", "code", "flow", "management"] {
        server.agent(json!({"name": group, "skills": ["*"], "categories": [group]})).await;
        let task = server.post("/tasks", json!({"name": group, "agent": group, "draft": true, "steps": steps})).await;
        let refused = task["warnings"].as_array().unwrap().iter().filter(|warning| warning["code"] == "not_permitted");
        let beyond = skills.iter().filter(|skill| skill["group"] != group);
        assert_eq!(
            Vec::from_iter(refused.map(|warning| text(&warning["message"]))),
            Vec::from_iter(beyond.map(|skill| format!("the agent `{group}` may not use `{}`", text(&skill["name"]))))
        );
    }
    let steps = json!([{"id": "a", "skill": "api.erp.a"}]);
    let refused = server.run(json!({"name": "refused", "agent": "data", "steps": steps})).await;
    assert!(text(&refused["error"]).ends_with("the agent `data` may not use `api.erp.a`"), "{refused}");
    assert_eq!(server.run(json!({"agent": "network", "steps": steps})).await["status"], "succeeded");
    assert_eq!(mock.count("/ok/a"), 1);
}
