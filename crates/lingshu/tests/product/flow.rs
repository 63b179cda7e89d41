//! What steps can do.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

fn approve(id: &str) -> Value {
    json!({"id": id, "skill": "flow.approve", "with": {"message": "Send it?", "expires": "1h"}})
}

#[tokio::test]
async fn values_pass_from_step_to_step_and_each_step_keeps_its_record() {
    let server = Server::new().await;
    let large = "长".repeat(30_000);
    let run = server
        .run(json!({"steps": [
            set("a", json!({"id": 110101199003071234_i64, "text": large})),
            with(set("b", json!(1)), json!({"when": "steps.a.output.id < 0"})),
            set("c", json!(["{{ steps.a.output.id }}", "{{ steps.b.status }}", "{{ steps.a.output.text | length }}"])),
        ]}))
        .await;
    assert_eq!(run["output"], json!([110101199003071234_i64, "skipped", 30_000]));
    assert_eq!(steps(&run), ["a succeeded 1", "b skipped 0", "c succeeded 1"]);
    assert_eq!(run["steps"][2]["input"]["value"], run["output"]);
    assert_eq!((&run["steps"][0]["output"]["text"], &run["steps"][0]["duration_ms"]), (&json!(large), &json!(0)));

    let path = format!("/runs/{}", text(&run["id"]));
    assert_eq!(server.get(&path).await, run);
    assert_eq!(column(&server.list(&format!("{path}/steps")).await, "abridged"), [true, false, false]);
    assert_eq!(server.get(&format!("{path}/steps/0")).await, run["steps"][0]);
    assert_eq!(column(&server.list(&format!("{path}/logs")).await, "step"), ["a", "b", "c"]);
}

#[tokio::test]
async fn steps_with_needs_run_side_by_side() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let root = |id, path| with(mock.get(id, path), json!({"needs": []}));
    let join = with(mock.get("join", "/ok"), json!({"needs": ["a", "b"]}));
    let run = server
        .submit(&server.task(json!({"steps": [root("a", "/hold"), root("b", "/hold"), join]})).await, json!({}))
        .await;
    mock.until_hit("/hold", 2).await;
    assert_eq!(steps(&server.until(&run, "running").await), ["a running 1", "b running 1"]);
}

#[tokio::test]
async fn for_each_keeps_order_filters_items_and_resumes_at_the_item_that_failed() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let squares = json!({"for_each": "range(1200)", "concurrency": 16, "when": "item != 1"});
    let run = server.run(json!({"steps": [with(set("a", json!("{{ item * index }}")), squares)]})).await;
    assert_eq!(run["output"], Value::from_iter((0..1200).map(|n| json!((n != 1).then_some(n * n)))));
    assert_eq!(server.list(&format!("/runs/{}/steps", text(&run["id"]))).await.len(), 1201);

    let send = with(mock.post("send", "/{{ item }}"), json!({"for_each": ["ok/1", "fail/1", "ok/3"]}));
    let paths = set("paths", json!("{{ steps.send.output | map(attribute='body.path') | list }}"));
    let run = server.run(json!({"steps": [send, paths]})).await;
    assert!(text(&run["error"]).starts_with("step `send`: item 1:"), "{run}");
    server.resume(text(&run["id"]), None).await;
    assert_eq!(server.until(text(&run["id"]), "succeeded").await["output"], json!(["/ok/1", "/fail/1", "/ok/3"]));
    assert_eq!(mock.paths(), ["/ok/1", "/fail/1", "/fail/1", "/ok/3"]);

    for (list, expected) in [("range(100000) | chain([0])", "100000 items"), ("'text'", "not a list")] {
        let run = server.run(json!({"steps": [with(set("a", json!(1)), json!({"for_each": list}))]})).await;
        assert!(text(&run["error"]).contains(expected), "{run}");
    }
}

#[tokio::test]
async fn retries_back_off_hold_no_worker_and_keep_one_idempotency_key() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let task =
        server.task(json!({"retries": 3, "steps": [with(mock.post("a", "/fail/3"), json!({"backoff": "10s"}))]})).await;
    let run = server.submit(&task, json!({})).await;
    assert_eq!(server.until(&run, "waiting").await["waiting_for"], "retry");
    for (seconds, attempts) in [(9, 1), (1, 2), (19, 2), (1, 3), (39, 3), (1, 4)] {
        server.pass(seconds).await;
        assert_eq!(mock.count("/fail/3"), attempts);
    }
    assert_eq!(steps(&server.until(&run, "succeeded").await), ["a succeeded 4"]);
    assert!(mock.hits().iter().all(|hit| hit.headers["idempotency-key"] == mock.hits()[0].headers["idempotency-key"]));
    assert!(server.app.engine.metrics().contains("lingshu_busy_workers 0"));
}

#[tokio::test]
async fn a_time_limit_gives_timed_out_and_only_a_harmless_step_is_tried_again() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let cases = [
        (mock.get("a", "/hang/read"), "/hang/read", "a succeeded 2"),
        (with(mock.post("a", "/hang/safe"), json!({"idempotent": true})), "/hang/safe", "a succeeded 2"),
        (mock.post("a", "/hang/write"), "/hang/write", "a timed_out 1"),
    ];
    for (step, path, expected) in cases {
        let task = server.task(json!({"steps": [with(step, json!({"timeout": "5s", "retries": 1}))]})).await;
        let run = server.submit(&task, json!({})).await;
        mock.until_hit(path, 1).await;
        server.skip(5);
        server.pass(1).await;
        assert_eq!(steps(&server.until(&run, expected.split(' ').nth(1).unwrap()).await), [expected]);
    }
}

#[tokio::test]
async fn a_failure_runs_the_handler_and_raises_a_notification() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let handler = [set("tell", json!("{{ error.step }} {{ error.status }}"))];
    let run = server.run(json!({"steps": [mock.get("a", "/fail/1"), set("b", json!(1))], "on_failure": handler})).await;
    assert_eq!(steps(&run), ["a failed 1", "tell succeeded 1"]);
    assert_eq!((&run["status"], &run["steps"][1]["output"]), (&json!("failed"), &json!("a failed")));
    let told = server.list("/notifications?unread=true").await;
    assert_eq!((column(&told, "run"), column(&told, "kind")), (vec![&run["id"]], vec![&json!("run_failed")]));
    server.post(&format!("/notifications/{}/read", text(&told[0]["id"])), Value::Null).await;
    assert!(server.list("/notifications?unread=true").await.is_empty());
    server.resume(text(&run["id"]), None).await;
    assert_eq!(steps(&server.until(text(&run["id"]), "succeeded").await), ["a succeeded 2", "b succeeded 1"]);

    let task = server.task(json!({"timeout": "1m", "steps": [sleep("a", "1h")], "on_failure": handler})).await;
    let run = server.submit(&task, json!({})).await;
    server.pass(60).await;
    assert_eq!(steps(&server.until(&run, "timed_out").await), ["a timed_out 1", "tell succeeded 1"]);

    let optional = with(mock.get("a", "/fail/9"), json!({"continue_on_error": true}));
    let run = server.run(json!({"steps": [optional, set("b", json!("{{ steps.a.status }}"))]})).await;
    assert_eq!(
        [&run["status"], &run["degraded"], &run["output"]],
        [&json!("succeeded"), &json!(true), &json!("failed")]
    );
}

#[tokio::test]
async fn an_approval_survives_a_restart_resumes_once_and_is_refused_when_late() {
    let (mut server, mock) = (Server::new().await, Mock::new().await);
    let task = server.task(json!({"steps": [approve("ask"), mock.post("send", "/ok")]})).await;
    let mut runs = Vec::new();
    for _ in 0..4 {
        runs.push(server.submit(&task, json!({})).await);
        assert_eq!(server.until(runs.last().unwrap(), "waiting").await["waiting_for"], "approval");
    }
    assert_eq!(column(&server.list("/notifications").await, "kind"), ["approval_needed"; 4]);
    server.restart(Duration::from_secs(1800)).await;
    let pending = server.list("/approvals").await;
    let decide = async |run: &str, decision: &str| {
        let approval = pending.iter().find(|approval| approval["run"] == run).unwrap();
        server.call("POST", &format!("/approvals/{}", text(&approval["id"])), json!({"decision": decision})).await.0
    };
    assert_eq!([decide(&runs[0], "approve").await, decide(&runs[0], "approve").await], [200, 409]);
    assert_eq!(server.until(&runs[0], "succeeded").await["steps"][0]["output"]["approved_by"], "admin");
    decide(&runs[1], "reject").await;
    assert_eq!(server.until(&runs[1], "failed").await["error"], "step `ask`: rejected by admin");
    server.post(&format!("/runs/{}/cancel", runs[2]), Value::Null).await;
    server.pass(1800).await;
    server.until(&runs[3], "timed_out").await;
    assert_eq!([decide(&runs[2], "approve").await, decide(&runs[3], "approve").await], [409, 409]);
    assert_eq!((server.list("/approvals").await.len(), mock.count("/ok")), (0, 1));
}

#[tokio::test]
async fn a_run_keeps_the_version_that_it_began_with() {
    let mut server = Server::new().await;
    let version = |value| json!({"name": "t", "steps": [sleep("a", "1h"), set("b", json!(value))]});
    let task = server.task(version("first")).await;
    let run = server.submit(&task, json!({})).await;
    server.until(&run, "waiting").await;
    server.ok("PUT", &format!("/tasks/{task}"), version("second")).await;
    server.restart(Duration::from_secs(3600)).await;
    assert_eq!(server.until(&run, "succeeded").await["output"], "first");
}

#[tokio::test]
async fn a_run_that_is_sure_to_fail_retries_nothing_and_its_handler_outlasts_the_time_limit() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let flaky = with(mock.post("a", "/fail/9"), json!({"retries": 4, "backoff": "10s"}));
    let doomed = [with(sleep("b", "5s"), json!({"needs": []})), set("c", json!("{{ input.missing }}"))];
    let document = json!({"timeout": "1m", "steps": [flaky, doomed[0], doomed[1]], "on_failure": [approve("ask")]});
    let run = server.submit(&server.task(document).await, json!({})).await;
    server.pass(120).await;
    let approval = server.list("/approvals").await.remove(0);
    server.post(&format!("/approvals/{}", text(&approval["id"])), json!({"decision": "approve"})).await;
    assert_eq!(
        steps(&server.until(&run, "failed").await),
        ["a cancelled 1", "b succeeded 1", "c failed 1", "ask succeeded 1"]
    );
    assert_eq!(mock.count("/fail/9"), 1);
}

#[tokio::test]
async fn a_number_that_a_float_would_change_arrives_as_text() {
    let server = Server::new().await;
    let task = server.task(json!({"steps": [set("a", json!("{{ input.n }}"))]})).await;
    let request = server.request("POST", &format!("/tasks/{task}/runs?wait=60"));
    let body = r#"{"input": {"n": [123456789012345678901234, 110101199003071234, 0.1]}}"#;
    let run: Value = request.body(body).send().await.unwrap().json().await.unwrap();
    assert_eq!(run["output"], json!(["123456789012345678901234", 110101199003071234_i64, 0.1]));
}
