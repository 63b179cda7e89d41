use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

async fn found(client: &Client, q: &str) -> Vec<String> {
    let found = client.get(&format!("/search?q={q}")).await;
    let names = |list: &str, key| lines(found[list].as_array().unwrap(), key);
    [names("tasks", "name"), names("agents", "name"), names("passages", "document")].concat()
}

#[tokio::test]
async fn tasks_agents_and_knowledge_are_found_as_they_now_are_and_only_in_their_space() {
    let mut server = Server::new().await;
    assert_eq!(found(&server, "设备").await, [""; 0]);
    let report = json!({"name": "日报", "description": "汇总 XJ-200 设备的故障", "steps": [set("a", json!(1))]});
    let task = format!("/tasks/{}", server.task(report.clone()).await);
    server.agent(json!({"name": "值班员", "description": "处理故障报告"})).await;
    server.add_text(&server.collection("手册").await, "维修.md", "设备出现故障时先断电。").await;

    assert_eq!(found(&server, "设备故障怎么处理？").await, ["日报", "值班员", "维修.md"]);
    assert_eq!(found(&server, "ｘｊ２００").await, ["日报"]);
    assert_eq!(found(&server.new_member("other").await, "故障").await, [""; 0]);

    server.ok("PUT", &task, with(report, json!({"name": "周报", "description": "物流统计"}))).await;
    assert_eq!((found(&server, "xj200").await, found(&server, "物流").await), (vec![], vec!["周报".to_owned()]));
    server.ok("DELETE", &task, Value::Null).await;
    server.restart(Duration::ZERO).await;
    assert_eq!(found(&server, "物流故障").await, ["值班员", "维修.md"]);
}

#[tokio::test]
async fn many_tasks_do_not_crowd_out_an_agent() {
    let server = Server::new().await;
    for number in 0..8 {
        server.task(json!({"name": format!("巡检{number}"), "steps": [set("a", json!(1))]})).await;
    }
    server.agent(json!({"name": "值班员", "description": "每天安排各个车间的巡检，并且汇总结果"})).await;
    assert_eq!(found(&server, "巡检").await[6..], ["值班员"]);
}

#[tokio::test]
async fn an_empty_search_is_refused_by_the_name_of_its_parameter() {
    let (status, answer) = Server::new().await.call("GET", "/search?q=", Value::Null).await;
    assert_eq!((status, lines(answer["problems"].as_array().unwrap(), "field code")), (422, vec!["q missing".into()]));
}
