//! Testing one step.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

async fn attempt(client: &Client, document: &Value, step: &str, more: Value) -> (u16, Value) {
    client.call("POST", "/trials?wait=60", with(json!({"document": document, "step": step}), more)).await
}

#[tokio::test]
async fn only_the_step_runs_and_samples_stand_in_for_those_it_reads() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let each =
        with(set("each", json!("{{ item }}{{ steps['a-b'].output.body.path }}")), json!({"for_each": "input.units"}));
    let document = json!({
        "inputs": {"units": {"type": "array"}, "unread": {}},
        "triggers": [{"schedule": "nonsense"}],
        "steps": [mock.post("before", "/ok/before"), mock.get("a-b", "/ok/a"), each, {"id": "broken", "skill": "none"}],
        "on_failure": [set("tell", json!("{{ error.step }} {{ error.status }} {{ steps.each.output | length }}"))],
    });
    let (status, first) = attempt(&server, &document, "a-b", json!({})).await;
    assert_eq!((status, &first["trigger"], &first["output"]["status"]), (200, &json!("trial"), &json!(200)));

    assert_eq!(attempt(&server, &document, "each", json!({})).await.1["problems"][0]["field"], "input.units");
    let units = json!({"input": {"units": ["甲", "乙"]}});
    let (status, refusal) = attempt(&server, &document, "each", units.clone()).await;
    assert_eq!((status, &refusal["code"]), (422, &json!("sample_missing")));
    assert_eq!(column(refusal["problems"].as_array().unwrap(), "field"), ["samples.a-b"]);

    let sampled = with(units, json!({"samples": {"a-b": first["id"]}}));
    let second = attempt(&server, &document, "each", sampled.clone()).await.1;
    assert_eq!(second["output"], json!(["甲/ok/a"]));
    let handler = attempt(&server, &document, "tell", json!({"samples": {"each": second["id"]}})).await.1;
    assert_eq!(handler["output"], "broken failed 1");
    assert_eq!(mock.paths(), ["/ok/a"]);

    let stranger = server.new_member("stranger").await;
    assert_eq!(attempt(&stranger, &document, "each", sampled).await.1["code"], "sample_missing");
    assert_eq!(attempt(&stranger, &document, "a-b", json!({})).await.1["status"], "failed", "loopback is for admins");
    for (step, field) in [("broken", "steps[3].skill"), ("absent", "step")] {
        let (status, refusal) = attempt(&server, &document, step, json!({})).await;
        assert_eq!((status, &refusal["problems"][0]["field"]), (422, &json!(field)));
    }
}

#[tokio::test]
async fn a_trial_is_not_retried_and_leaves_no_mark_on_any_task() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let document = json!({"name": "tried", "retries": 3, "steps": [mock.get("a", "/fail/9")]});
    let task = server.task(document.clone()).await;
    server.started_task(json!({"triggers": [{"after": task, "outcome": "any"}], "steps": [set("a", json!(1))]})).await;
    let trial = attempt(&server, &document, "a", json!({"task": task})).await.1;
    assert_eq!((steps(&trial), mock.count("/fail/9")), (vec!["a failed 1".to_owned()], 1));
    let resume = format!("/runs/{}/resume", text(&trial["id"]));
    assert_eq!(server.refusal("POST", &resume, Value::Null).await, "409 not_resumable");

    let inner = server.task(json!({"name": "inner", "steps": [set("a", json!("done"))]})).await;
    let caller = json!({"steps": [{"id": "a", "skill": "task.run", "with": {"task": "inner"}}]});
    assert_eq!(attempt(&server, &caller, "a", json!({})).await.1["output"], "done");
    for list in ["/runs", "/notifications", &format!("/runs?task={inner}")] {
        assert!(server.list(list).await.is_empty(), "{list}");
    }
    assert!(server.list("/tasks").await.iter().all(|task| task["last_run"].is_null()));
}

#[tokio::test]
async fn a_trial_survives_a_restart_and_is_removed_after_a_day() {
    let mut server = Server::new().await;
    let real = server.run(json!({"steps": [set("big", json!({"text": "灵".repeat(30_000), "pause": "1h"}))]})).await;
    server.task(json!({"name": "inner", "steps": [sleep("a", "30d")]})).await;
    let call = json!({"id": "call", "skill": "task.run", "with": {"task": "inner"}});
    let document = json!({"steps": [set("big", json!(0)), sleep("nap", "{{ steps.big.output.pause }}"), call]});
    let mut runs = Vec::new();
    for step in ["nap", "nap", "call"] {
        let request = json!({"document": document, "step": step, "samples": {"big": real["id"]}});
        runs.push(text(&server.post("/trials", request).await["id"]).to_owned());
    }
    runs.push(text(&server.until(&runs[2], "waiting").await["steps"][0]["child"]).to_owned());
    assert_eq!(server.post(&format!("/runs/{}/cancel", runs[1]), Value::Null).await["status"], "cancelled");
    server.settle().await;
    server.restart(Duration::from_secs(3600)).await;
    server.until(&runs[0], "succeeded").await;
    assert_eq!(server.get(&format!("/runs/{}/document", runs[0])).await["steps"][1]["id"], "nap");
    let blobs = server.config.location.data.join("blobs").join(&runs[0]);
    assert!(blobs.exists());

    server.skip(23 * 3600);
    for run in &runs {
        let is_gone = async || (server.call("GET", &format!("/runs/{run}"), Value::Null).await.0 == 404).then_some(());
        eventually("the trial's removal", is_gone).await;
    }
    assert!(!blobs.exists());
    assert_eq!(server.get(&format!("/runs/{}", text(&real["id"]))).await, real);
}
