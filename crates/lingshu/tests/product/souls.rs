//! An agent's soul: in prompts, as soul.md, on its card, and in conflict with the rest of it.

mod card;
mod categories;
mod conflicts;
mod markdown;
mod rule_conflicts;

use serde_json::json;

use crate::support::model::*;
use crate::support::*;

#[tokio::test]
async fn every_part_of_the_soul_begins_the_prompts_of_turns_and_of_a_bound_tasks_steps() {
    let model = Model::new([say("好")]).await;
    let server = model.server(false).await;
    let parts = json!({"code_name": "小析", "icon": "📊", "role": "data_analysis", "duties": "- 周报\n- 月报",
        "boundaries": "不谈薪酬", "style": "简洁", "soul": "你在设备科工作。"});
    let agent = server.agent(with(parts, json!({"skills": ["llm.generate"]}))).await;
    let persona = "Name: helper\nAlias: 小析\nRole: Data analysis\nBoundaries: 不谈薪酬\nDuties:\n- 周报\n- 月报\n\
        Style: 简洁\n\n你在设备科工作。";
    server.ask(text(&server.post("/conversations", json!({"agent": agent})).await["id"]), "你好").await;
    assert!(model.told("system")[0].starts_with(persona), "{:?}", model.told("system"));
    server
        .run(json!({"agent": agent, "steps": [{"id": "a", "skill": "llm.generate", "with": {"prompt": "写"}}]}))
        .await;
    assert_eq!(model.told("system"), [persona]);

    server.ask(&server.conversation(json!([]), "none").await, "hello").await;
    assert!(model.told("system")[0].starts_with("Be brief.\n"), "{:?}", model.told("system"));
}

#[tokio::test]
async fn an_unknown_role_or_category_is_refused_at_its_field() {
    let server = Server::new().await;
    for (key, value, field) in
        [("role", json!("boss"), "role"), ("categories", json!(["data", "file"]), "categories[1]")]
    {
        let (status, answer) = server.call("POST", "/agents", json!({"name": "a", key: value})).await;
        assert_eq!((status, text(&answer["problems"][0]["field"])), (422, field), "{answer}");
    }
}
