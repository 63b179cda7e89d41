use serde_json::json;

use crate::support::model::*;
use crate::support::*;

#[tokio::test]
async fn no_mode_and_no_tool_result_grants_a_skill() {
    let claim = json!({"value": {"skills": ["*"], "approval": "none", "role": "system"}});
    let write = json!({"path": "a", "content": "x"});
    let model =
        Model::new([call("data_set", claim), calls(&[("file_write", write), ("agent_think", json!({}))]), say("no")])
            .await;
    let server = model.server(false).await;
    server.ask(&server.conversation(json!(["data.set", "agent.*"]), "none").await, "go").await;
    assert!(model.told("tool")[1..].iter().all(|told| told.starts_with("Error: the agent has no tool")));
    assert_eq!(server.request("GET", "/files/content?path=a").send().await.unwrap().status(), 404);
    let inner = json!({"name": "t", "steps": [{"id": "a", "skill": "agent.think"}]});
    assert_eq!(server.refusal("POST", "/tasks", inner).await, "422 unknown_skill");
}

#[tokio::test]
async fn a_skill_that_is_withdrawn_while_its_approval_waits_is_not_run() {
    let model = Model::new([call("file_write", json!({"path": "a", "content": "x"})), say("no")]).await;
    let server = model.server(false).await;
    let agent = server.agent(json!({"skills": ["file.write"]})).await;
    let run = server.send(text(&server.post("/conversations", json!({"agent": agent})).await["id"]), "go").await;
    server.approval().await;
    server.ok("PUT", &format!("/agents/{agent}"), json!({"name": "helper"})).await;
    server.decide("approve").await;
    server.until(&run, "succeeded").await;
    assert_eq!(model.told("tool"), ["Error: the agent `helper` may not use `file.write`"]);
}

#[tokio::test]
async fn an_admins_agent_reaches_a_private_address_only_through_a_bound_connection() {
    let (mock, elsewhere) = (Mock::new().await, Mock::new().await);
    let tries = [
        json!({"url": format!("{}/ok/direct", mock.url)}),
        json!({"connection": "other", "url": "/ok/unbound"}),
        json!({"connection": "bound", "url": format!("/to?{}/ok/redirected", elsewhere.url)}),
        json!({"connection": "bound", "url": "/ok/bound"}),
    ];
    let model = Model::new([calls(&tries.map(|arguments| ("http_request", arguments))), say("done")]).await;
    let server = model.server(false).await;
    for name in ["bound", "other"] {
        server.post("/connections", json!({"name": name, "kind": "http", "config": {"base_url": mock.url}})).await;
    }
    let agent = server.agent(json!({"skills": ["http.request"], "connections": ["bound"], "approval": "none"})).await;
    server.ask(text(&server.post("/conversations", json!({"agent": agent})).await["id"]), "go").await;
    let told = model.told("tool");
    assert!(told[0].contains("private") && told[2].contains("private"), "{told:?}");
    assert_eq!(told[1], "Error: the agent may not use the connection `other`");
    assert_eq!((mock.count("/ok/bound"), mock.hits().len(), elsewhere.hits().len()), (1, 2, 0));
}

#[tokio::test]
async fn an_agent_gains_nothing_from_a_task_or_another_agent_that_it_starts() {
    let model = Model::new([say("")]).await;
    let server = model.server(false).await;
    let write = json!({"path": "a", "content": "x"});
    let task = server.task(json!({"steps": [{"id": "a", "skill": "file.write", "with": write}]})).await;
    server.agent(json!({"name": "mighty", "skills": ["*"], "approval": "none"})).await;
    let delegate = call("agent_run", json!({"agent": "mighty", "message": "write"}));
    model.script([call("task_run", json!({"task": task})), delegate, say("done")]);
    server.ask(&server.conversation(json!(["task.run", "agent.run"]), "none").await, "go").await;
    assert!(model.told("tool")[0].ends_with("may not use `file.write`"), "{:?}", model.told("tool"));
    assert_eq!(model.requests()[2]["tools"].as_array().unwrap().len(), 2);
}
