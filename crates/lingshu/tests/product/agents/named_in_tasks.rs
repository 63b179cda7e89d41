use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

fn ask(agent: &str) -> Value {
    json!({"id": "ask", "skill": "agent.run", "with": {"agent": agent, "message": "report"}})
}

#[tokio::test]
async fn a_task_finds_its_own_spaces_agents_even_one_that_is_added_later() {
    let server = Server::new().await;
    server.agent(json!({})).await;
    let member = server.new_member("member").await;
    let task = member.post("/tasks", json!({"name": "t", "agent": "Lingshu", "steps": [ask("helper")]})).await;
    assert_eq!(lines(task["warnings"].as_array().unwrap(), "field code"), ["steps[0].with.agent unknown_agent"]);
    let agent = member.agent(json!({})).await;
    assert_eq!(member.get(&format!("/tasks/{}", text(&task["id"]))).await["warnings"], json!([]));
    assert_eq!(member.refusal("DELETE", &format!("/agents/{agent}"), Value::Null).await, "409 in_use");
}

#[tokio::test]
async fn tasks_and_their_live_runs_follow_a_renamed_agent_which_cannot_be_deleted_under_them() {
    let model = Model::new([say("done")]).await;
    let server = model.server(false).await;
    let document = json!({"soul": "The first.", "skills": ["flow.*"]});
    let agent = format!("/agents/{}", server.agent(document.clone()).await);
    let task =
        server.task(json!({"name": "weekly", "agent": "helper", "steps": [sleep("z", "1m"), ask("helper")]})).await;
    let run = server.submit(&task, json!({})).await;
    server.until(&run, "waiting").await;

    server.ok("PUT", &agent, with(document, json!({"name": "analyst"}))).await;
    server.agent(json!({"soul": "The second."})).await;
    server.pass(60).await;
    server.until(&run, "succeeded").await;
    assert!(model.told("system")[0].starts_with("The first."));
    for shown in [server.get(&format!("/tasks/{task}")).await, server.list("/tasks").await.remove(0)] {
        assert_eq!([&shown["agent"], &shown["steps"][1]["with"]["agent"]], ["analyst"; 2]);
    }

    let (status, refusal) = server.call("DELETE", &agent, Value::Null).await;
    assert!(status == 409 && text(&refusal["detail"]).contains("`weekly`"), "{refusal}");
    server.ok("PUT", &format!("/tasks/{task}"), json!({"name": "weekly", "steps": [ask("helper")]})).await;
    server.ok("DELETE", &agent, Value::Null).await;
}
