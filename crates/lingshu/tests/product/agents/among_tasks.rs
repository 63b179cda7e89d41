//! What the pages about tasks are told of agents.

use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

#[tokio::test]
async fn a_task_is_warned_of_what_its_agents_would_refuse() {
    let server = Server::new().await;
    server.agent(json!({"skills": ["http.*"], "connections": []})).await;
    let steps = json!([
        {"id": "a", "skill": "http.request", "with": {"connection": "erp", "url": "/"}},
        set("b", json!(1)),
        {"id": "c", "skill": "agent.run", "with": {"agent": "nobody", "message": "go"}},
        {"id": "d", "skill": "agent.run", "with": {"agent": "helper", "message": "go"}},
    ]);
    let warnings = async |agent: &str| {
        let task = server.post("/tasks", json!({"name": agent, "agent": agent, "steps": steps})).await;
        let all = task["warnings"].as_array().unwrap().iter().filter(|it| it["code"] != "unknown_connection");
        Vec::from_iter(all.map(|it| format!("{} {}", text(&it["field"]), text(&it["code"]))))
    };
    let missing = "steps[2].with.agent unknown_agent";
    let refused = [missing, "steps[0].with.connection not_permitted", "steps[1].skill not_permitted"];
    assert_eq!(warnings("helper").await, refused);
    assert_eq!(warnings("gone").await, [missing, "agent unknown_agent"]);
}

#[tokio::test]
async fn a_chat_is_no_firing_but_its_calls_count() {
    let model = Model::new([call("file_list", json!({})), say("done")]).await;
    let server = model.server(false).await;
    let runs = |all: &Value| json!([all["live_runs"], all["firings_this_month"], all["days"][29]["succeeded"]]);
    let run = server.send(&server.conversation(json!(["file.list"]), "all").await, "go").await;
    server.approval().await;
    assert_eq!(runs(&server.get("/dashboard").await), json!([0, 0, 0]));

    server.decide("approve").await;
    server.until(&run, "succeeded").await;
    let figures = server.get("/dashboard").await;
    assert_eq!(runs(&figures), json!([0, 0, 0]));
    assert_eq!(figures["skills"][1], json!({"skill": "file.list", "calls": 1, "failed": 0}));
}
