//! The shipped examples, as the README runs them.

use std::path::{Path, PathBuf};

use lingshu_store::testing::{execute, new_database};
use serde_json::{Value, json};

use crate::support::*;

fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name)
}

fn read(name: &str) -> Value {
    lingshu_task::yaml::parse(&std::fs::read_to_string(example(name)).unwrap()).unwrap()
}

#[tokio::test]
async fn a_csv_becomes_a_report_with_no_model_or_network() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("examples")).unwrap();
    std::fs::copy(example("equipment.csv"), home.path().join("examples/equipment.csv")).unwrap();
    let output = lingshu(home.path(), &["run", example("equipment-report.yaml").to_str().unwrap()]).output("").await;
    assert_eq!(output.code, 0, "{}", output.stderr);
    let written: Value = serde_json::from_str(&output.stdout).unwrap();
    let report = std::fs::read_to_string(home.path().join(text(&written["path"]))).unwrap();
    assert!(report.contains("2 of 6 machines are faulty."), "{report}");
    assert!(report.ends_with("|---|\n| 0013 | 2号发电机 | A | 2310 |\n| 0031 | 空压机 | B | 4122 |\n"), "{report}");
}

/// Only the addresses and the schedule differ from the shipped files.
async fn fire_the_fault_brief(model_url: String) -> Value {
    let (mut process, desk, database) = (Process::prepare().await, Mock::new().await, new_database("postgres").await);
    execute(&database, &std::fs::read_to_string(example("equipment.sql")).unwrap()).await;
    process.environment.extend([("LINGSHU_MODEL_URL", model_url), ("LINGSHU_MODEL", "chat".to_owned())]);
    process.start().await;
    let client = Client::logged_in(&process.url, "admin").await;
    let [ops, mut posts] = serde_json::from_value::<[Value; 2]>(read("connections.yaml")).unwrap();
    posts["config"]["base_url"] = json!(desk.url);
    client.post("/connections", with(ops, json!({"config": {"url": database}, "secret": null}))).await;
    client.post("/connections", posts).await;
    client.task(read("fault-brief.yaml")).await;
    let task = client.started_task(with(read("fault-brief.yaml"), json!({"triggers": [{"schedule": "2秒后"}]}))).await;

    let slot = eventually("the slot", async || client.slots(&task).await.pop()).await;
    assert_eq!(
        steps(&client.until(text(&slot["run"]), "succeeded").await),
        ["faults succeeded 1", "brief succeeded 1", "post succeeded 1"]
    );
    let posted = desk.hits().pop().unwrap();
    assert_eq!(posted.headers["authorization"], "Bearer the-desk-token");
    assert_eq!((posted.path.as_str(), &posted.body["faults"]), ("/messages", &json!(2)));
    posted.body["text"].clone()
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_fault_brief_fires_and_queries_postgres_with_a_mock_model() {
    let repeat_prompt = async |axum::Json(request): axum::Json<Value>| {
        let prompt = &request["messages"].as_array().unwrap().last().unwrap()["content"];
        format!(
            "{}\n",
            json!({"message": {"role": "assistant", "content": prompt}, "done": true, "done_reason": "stop"})
        )
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(
        axum::serve(listener, axum::Router::new().route("/api/chat", axum::routing::post(repeat_prompt))).into_future(),
    );
    assert!(text(&fire_the_fault_brief(url).await).contains(r#"{"name":"Forklift","hours":975}"#));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and Ollama"]
async fn the_fault_brief_fires_and_is_summarised_by_a_real_model() {
    let summary = fire_the_fault_brief(std::env::var("LINGSHU_TEST_OLLAMA").expect("LINGSHU_TEST_OLLAMA")).await;
    println!("{summary}");
    assert!(text(&summary).to_lowercase().contains("forklift"), "{summary}");
}
