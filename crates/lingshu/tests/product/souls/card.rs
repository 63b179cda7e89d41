use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

fn keywords(agent: &Value, language: &str) -> String {
    lines(agent["card"]["keywords"].as_array().unwrap(), language).join(" | ")
}

async fn states(client: &Client) -> Vec<String> {
    client.list("/agents").await.iter().map(|agent| text(&agent["card"]["state"]).to_owned()).collect()
}

#[tokio::test]
async fn the_card_follows_the_soul_and_the_skills() {
    let server = Server::new().await;
    let bare = server.post("/agents", json!({"name": "bare"})).await;
    assert_eq!(lines(&[bare["card"].clone()], "icon code_name state"), ["🤖 bare no_model"]);
    assert_eq!(keywords(&bare, "en"), "Conversation | Writing | Translation");

    let soul = json!({"code_name": "小析", "role": "data_analysis", "skills": ["table.*", "file.read", "shell.run"],
        "duties": "1. 每周汇总各车间的设备故障，并写成报告。然后归档。\n2. 故障统计、趋势预测、备件盘点", "categories": ["files", "data"]});
    let changed = server.ok("PUT", &format!("/agents/{}", text(&bare["id"])), with(bare.clone(), soul)).await;
    let card = [changed["card"].clone()];
    assert_eq!(lines(&card, "icon code_name summary"), ["📊 小析 每周汇总各车间的设备故障，并写成报告。"]);
    assert_eq!(keywords(&changed, "zh"), "数据分析 | 故障统计 | 趋势预测 | 数据 | 文件");
    assert_eq!(keywords(&changed, "en"), "Data analysis | 故障统计 | 趋势预测 | Data | Files");
}

#[tokio::test]
async fn the_state_follows_the_model_and_the_agents_turns_and_tasks() {
    let model = Model::new([call("file_write", json!({"path": "a", "content": "x"})), Reply::Stalled("so")]).await;
    let server = model.server(false).await;
    let agent = server.agent(json!({"skills": ["file.write", "flow.*"]})).await;
    server.agent(json!({"name": "lost", "model": {"connection": "gone"}})).await;
    assert_eq!(states(&server).await, ["idle", "idle", "no_model"]);

    let run = server.send(text(&server.post("/conversations", json!({"agent": agent})).await["id"]), "go").await;
    server.approval().await;
    assert_eq!(states(&server).await, ["idle", "waiting", "no_model"]);
    assert_eq!(states(&server.new_member("member").await).await, ["idle"]);
    server.decide("approve").await;
    model.until_asked(2).await;
    assert_eq!(states(&server).await[1], "working");
    server.post(&format!("/runs/{run}/cancel"), Value::Null).await;
    server.until(&run, "cancelled").await;
    assert_eq!(states(&server).await[1], "idle");

    let steps = json!([{"id": "a", "skill": "flow.approve", "with": {"message": "ok?"}}]);
    let run = server.submit(&server.task(json!({"agent": agent, "steps": steps})).await, json!({})).await;
    server.approval().await;
    assert_eq!(states(&server).await[1], "waiting");
    server.decide("approve").await;
    server.until(&run, "succeeded").await;
    assert_eq!(states(&server).await[1], "idle");
}
