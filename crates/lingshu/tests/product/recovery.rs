//! Stopping, resuming, and sharing workers.

use std::time::Duration;

use lingshu_app::{Clock, DefaultModel};
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn cancelling_closes_the_model_connection_and_starts_nothing_more() {
    let mock = Mock::new().await;
    let model =
        DefaultModel { provider: "openai".into(), url: format!("{}/v1", mock.url), model: "m".into(), key: None };
    let server = Server::configured(|config| config.environment.model = Some(model)).await;
    let ask = json!({"id": "ask", "skill": "llm.generate", "with": {"prompt": "hello"}});
    let run = server.submit(&server.task(json!({"steps": [ask, mock.post("send", "/ok")]})).await, json!({})).await;
    mock.until_hit("/v1/chat/completions", 1).await;
    assert_eq!(mock.open_streams(), 1);

    let cancelled = server.post(&format!("/runs/{run}/cancel"), Value::Null).await;
    assert_eq!((&cancelled["status"], steps(&cancelled)), (&json!("cancelled"), vec!["ask cancelled 1".to_owned()]));
    eventually("the model connection to close", async || (mock.open_streams() == 0).then_some(())).await;
    assert_eq!(mock.count("/ok"), 0);
    assert_eq!(server.refusal("POST", &format!("/runs/{run}/cancel"), Value::Null).await, "409 run_ended");
}

#[tokio::test]
async fn one_users_hung_runs_do_not_starve_another_and_end_by_the_default_time_limit() {
    let mock = Mock::new().await;
    let clock = Clock::manual(time("2027-01-04T00:00:00Z"));
    let server = Server::configured(|config| (config.workers, config.clock) = (4, clock)).await;
    let hanging = server.task(json!({"steps": [mock.get("a", "/hold")]})).await;
    let mut runs = Vec::new();
    for _ in 0..6 {
        runs.push(server.submit(&hanging, json!({})).await);
    }
    mock.until_hit("/hold", 3).await;
    assert_eq!(server.until(&runs[5], "queued").await["waiting_for"], "worker");
    let other = server.new_member("other").await;
    assert_eq!(other.run(json!({"steps": [set("a", json!(1))]})).await["status"], "succeeded");

    server.skip(600);
    server.until(&runs[0], "timed_out").await;
    mock.until_hit("/hold", 6).await;
}

#[tokio::test]
async fn resuming_after_a_restart_repeats_only_the_step_that_failed() {
    let (mut server, mock) = (Server::new().await, Mock::new().await);
    let step = |id, path, needs: &[&str]| with(mock.post(id, path), json!({"needs": needs}));
    let graph = [
        step("a", "/ok/a", &[]),
        step("b", "/ok/b", &["a"]),
        step("c", "/fail/1", &["a"]),
        step("d", "/ok/d", &["b", "c"]),
    ];
    let run = server.run(json!({"steps": graph})).await;
    assert_eq!(steps(&run), ["a succeeded 1", "b succeeded 1", "c failed 1"]);
    server.restart(Duration::ZERO).await;
    let id = text(&run["id"]);
    server.resume(id, None).await;
    assert_eq!(
        steps(&server.until(id, "succeeded").await),
        ["a succeeded 1", "b succeeded 1", "c succeeded 2", "d succeeded 1"]
    );
    assert_eq!((mock.paths().len(), &mock.paths()[3..]), (5, &["/fail/1", "/ok/d"].map(String::from)[..]));
    assert_eq!(server.refusal("POST", &format!("/runs/{id}/resume"), Value::Null).await, "409 not_resumable");
}

#[tokio::test]
async fn an_uncertain_write_is_left_for_a_person_to_decide_even_inside_a_sub_task() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    for is_nested in [false, true] {
        for (action, status, writes, later) in
            [("retry", "succeeded", 2, 1), ("skip", "succeeded", 1, 1), ("fail", "failed", 1, 0)]
        {
            let [write, next] = ["drop", "ok"].map(|kind| format!("/{kind}/{action}/{is_nested}"));
            let mut document = json!({"retries": 5, "steps": [mock.post("a", &write), mock.post("b", &next)]});
            if is_nested {
                document =
                    json!({"steps": [{"id": "a", "skill": "task.run", "with": {"task": server.task(document).await}}]});
            }
            let run = server.run(document).await;
            assert_eq!(
                (steps(&run), &run["steps"][0]["uncertain"]),
                (vec!["a interrupted 1".to_owned()], &json!(true))
            );
            let id = text(&run["id"]);
            assert_eq!(server.refusal("POST", &format!("/runs/{id}/resume"), Value::Null).await, "422 action_needed");
            server.resume(id, Some(action)).await;
            assert_eq!(server.until(id, status).await["degraded"], action == "skip");
            assert_eq!((mock.count(&write), mock.count(&next)), (writes, later), "{action}");
        }
    }
}

#[tokio::test]
async fn after_a_crash_a_read_is_made_again_and_a_write_is_not() {
    let (mut server, mock) = (Server::new().await, Mock::new().await);
    let in_loop = with(mock.post("b", "/{{ item }}"), json!({"for_each": ["ok/item", "hang/item"]}));
    let cases = [
        (mock.get("b", "/hang/read"), "/hang/read", "succeeded", 2),
        (with(mock.post("b", "/hang/safe"), json!({"idempotent": true})), "/hang/safe", "succeeded", 2),
        (with(mock.post("b", "/hang/write"), json!({"retries": 3})), "/hang/write", "interrupted", 1),
        (in_loop, "/hang/item", "interrupted", 1),
    ];
    let mut runs = Vec::new();
    for (step, path, ..) in &cases {
        runs.push(server.submit(&server.task(json!({"steps": [mock.post("a", "/ok"), step]})).await, json!({})).await);
        mock.until_hit(path, 1).await;
    }
    server.restart(Duration::ZERO).await;
    for (run, (_, path, status, hits)) in runs.iter().zip(cases) {
        server.until(run, status).await;
        assert_eq!(mock.count(path), hits, "{path}");
    }
    assert_eq!((mock.count("/ok"), mock.count("/ok/item"), server.list("/notifications").await.len()), (4, 1, 2));
}

#[tokio::test]
async fn a_run_whose_rows_cannot_be_read_fails_instead_of_looking_alive() {
    let mut server = Server::new().await;
    let document = json!({"steps": [set("a", json!("x".repeat(70_000))), sleep("b", "1h"), set("c", json!("{{ steps.a.output }}"))]});
    let task = server.task(document).await;
    server.until(&server.submit(&task, json!({})).await, "waiting").await;
    std::fs::remove_dir_all(server.config.location.data.join("blobs")).unwrap();
    server.restart(Duration::ZERO).await;
    let failed = eventually("the run to fail", async || server.list("/runs?status=failed").await.pop()).await;
    assert!(text(&failed["error"]).starts_with("the run cannot go on"), "{failed}");
}

#[tokio::test]
async fn a_write_that_is_cut_short_is_never_passed_over_in_silence() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let optional = with(mock.post("a", "/hold/optional"), json!({"timeout": "5s", "continue_on_error": true}));
    let run = server.submit(&server.task(json!({"steps": [optional]})).await, json!({})).await;
    mock.until_hit("/hold/optional", 1).await;
    server.skip(5);
    server.until(&run, "interrupted").await;

    let replaced = json!({"triggers": [{"schedule": "every 10 seconds"}], "overlap": "replace"});
    server.started_task(with(replaced, json!({"steps": [mock.post("a", "/hold/replaced")]}))).await;
    for slots in 1..=2 {
        server.skip(10);
        mock.until_hit("/hold/replaced", slots).await;
    }
    assert_eq!(column(&server.list("/notifications").await, "kind"), ["write_uncertain", "run_failed"]);
}

#[tokio::test]
async fn uncertain_writes_can_be_decided_one_by_one() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let send = with(mock.post("send", "/drop/{{ item }}"), json!({"for_each": [0, 1], "concurrency": 2}));
    let run = server.run(json!({"steps": [send]})).await;
    let resume = format!("/runs/{}/resume", text(&run["id"]));
    let (status, refusal) = server.call("POST", &resume, json!({"steps": {"send[0]": "skip"}})).await;
    assert!(status == 422 && text(&refusal["detail"]).contains("`send[1]`"), "{refusal}");
    assert_eq!(server.refusal("POST", &resume, json!({"steps": {"sned[0]": "skip"}})).await, "422 unknown_step");
    server.post(&resume, json!({"action": "retry", "steps": {"send[0]": "skip"}})).await;
    server.until(text(&run["id"]), "succeeded").await;
    assert_eq!((mock.count("/drop/0"), mock.count("/drop/1")), (1, 2));
}

#[tokio::test]
async fn a_step_that_failed_before_its_call_can_be_skipped() {
    let server = Server::new().await;
    for fault in [json!({"when": "input.x.y > 1"}), json!({"for_each": "7"})] {
        let run = server.run(json!({"steps": [with(set("a", json!(1)), fault), set("b", json!(2))]})).await;
        let id = text(&run["id"]);
        assert_eq!(
            server.refusal("POST", &format!("/runs/{id}/resume"), json!({"action": "fail"})).await,
            "422 bad_action"
        );
        server.resume(id, Some("skip")).await;
        assert_eq!(steps(&server.until(id, "succeeded").await), ["a skipped 0", "b succeeded 1"]);
    }
}

#[tokio::test]
async fn a_run_that_a_person_marks_as_failed_is_counted_once() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let run = server.run(json!({"steps": [mock.post("a", "/drop")]})).await;
    assert_eq!(server.resume(text(&run["id"]), Some("fail")).await["status"], "failed");
    let is_idle = |metrics: &String| metrics.contains("lingshu_live_runs 0");
    let metrics = eventually("the run to be let go", async || Some(server.app.engine.metrics()).filter(is_idle)).await;
    let counted: Vec<&str> = metrics.lines().filter(|line| line.starts_with("lingshu_runs_total")).collect();
    assert_eq!(counted, ["lingshu_runs_total{status=\"interrupted\"} 1"]);
}
