//! The workbench's figures.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

const DAY: u64 = 24 * 3600;

/// The last days, and each skill.
async fn figures(client: &Client, days: usize) -> (Vec<String>, Vec<String>) {
    let dashboard = client.get("/dashboard").await;
    let days = lines(&dashboard["days"].as_array().unwrap()[30 - days..], "runs succeeded failed cancelled");
    (days, lines(dashboard["skills"].as_array().unwrap(), "skill calls failed"))
}

#[tokio::test]
async fn a_run_counts_once_on_the_day_that_it_began_however_often_it_is_resumed() {
    let (mut server, mock) = (Server::new().await, Mock::new().await);
    let each = with(set("each", json!("{{ item }}")), json!({"for_each": [1, 2, 3]}));
    let document = json!({"steps": [each, mock.get("a", "/fail/2")], "on_failure": [set("tell", json!(1))]});
    let run = server.run(document).await;
    assert_eq!(figures(&server, 1).await.0, ["1 0 1 0"]);
    for status in ["failed", "succeeded"] {
        server.restart(Duration::from_secs(DAY / 3)).await;
        server.resume(text(&run["id"]), None).await;
        server.until(text(&run["id"]), status).await;
    }
    let (days, skills) = figures(&server, 2).await;
    assert_eq!([days, skills], [["1 1 0 0", "0 0 0 0"], ["data.set 5 0", "http.request 3 2"]]);

    let doubtful = server.run(json!({"steps": [mock.post("a", "/drop")]})).await;
    server.resume(text(&doubtful["id"]), Some("fail")).await;
    server.until(text(&doubtful["id"]), "failed").await;
    let before = figures(&server, 2).await;
    assert_eq!([&before.0[1], &before.1[1]], ["1 0 1 0", "http.request 4 3"]);
    server.restart(Duration::ZERO).await;
    assert_eq!(figures(&server, 2).await, before);
}

#[tokio::test]
async fn firings_leave_out_sub_tasks_and_trials_and_days_follow_the_servers_zone() {
    let server = Server::at("2027-01-31T23:50:00+08:00").await;
    let inner = server.task(json!({"steps": [set("a", json!(1))]})).await;
    let outer = json!({"steps": [{"id": "a", "skill": "task.run", "with": {"task": inner}}]});
    server.run(outer.clone()).await;
    server.skip(1200);
    server.post("/trials?wait=60", json!({"document": outer, "step": "a"})).await;
    let slow = server.task(json!({"steps": [sleep("a", "1h")]})).await;
    let (cancelled, _live) = (server.submit(&slow, json!({})).await, server.submit(&slow, json!({})).await);
    server.settle().await;
    server.post(&format!("/runs/{cancelled}/cancel"), Value::Null).await;

    let (days, skills) = figures(&server, 2).await;
    assert_eq!(days, ["1 1 0 0", "2 0 0 1"]);
    assert_eq!(skills, ["data.set 1 0", "flow.sleep 1 0", "task.run 1 0"]);
    assert_eq!(lines(&[server.get("/dashboard").await], "firings_this_month live_runs"), ["2 1"]);
    server.ok("PATCH", "/settings", json!({"timezone": "Asia/Kathmandu"})).await;
    assert_eq!(figures(&server, 2).await.0, ["0 0 0 0", "3 1 0 1"]);
    assert_eq!(figures(&server.new_member("other").await, 1).await, (vec!["0 0 0 0".to_owned()], Vec::new()));
}

#[tokio::test]
async fn tasks_are_counted_as_they_stand_and_as_they_stood() {
    let server = Server::at("2026-09-28T10:00:00+08:00").await;
    let timed =
        |name, schedule| json!({"name": name, "triggers": [{"schedule": schedule}], "steps": [set("a", json!(1))]});
    server.started_task(timed("workdays", "每个工作日早上8点")).await;
    let passing = server.started_task(timed("passing", "0 9 * * *")).await;
    server.pass(DAY).await;
    server.ok("DELETE", &format!("/tasks/{passing}"), Value::Null).await;
    server.task(json!({"draft": true})).await;
    server.task(timed("stopped", "0 7 * * *")).await;
    server.pass(DAY).await;
    server.started_task(timed("daily", "0 9 * * *")).await;
    finish(&server, &server.started_task(json!({"steps": [unless_ok()]})).await, json!({})).await;

    let dashboard = server.get("/dashboard").await;
    assert_eq!(dashboard["tasks"], json!({"total": 5, "started": 2, "stopped": 1, "draft": 1, "failing": 1}));
    let days = lines(&dashboard["days"].as_array().unwrap()[26..], "date tasks started runs alerts");
    assert_eq!(days, ["2026-09-27 null null 0 0", "2026-09-28 2 2 0 0", "2026-09-29 3 1 2 0", "2026-09-30 5 3 2 1"]);
    assert_eq!(dashboard["open_alerts"], 1);
    let upcoming = lines(dashboard["upcoming"].as_array().unwrap(), "name at");
    assert_eq!(upcoming, ["daily 2026-10-01T01:00:00Z", "workdays 2026-10-08T00:00:00Z"]);
}

#[tokio::test]
async fn figures_and_alerts_agree_with_the_runs_after_the_server_is_killed_under_load() {
    let mut server = Process::new().await;
    let mut client = Client::logged_in(&server.url, "admin").await;
    let task = client.task(json!({"steps": [set("first", json!(1)), sleep("nap", "20ms"), unless_ok()]})).await;
    for _ in 0..3 {
        join_all((0..40).map(|_| client.submit(&task, json!({})))).await;
        server.kill().await;
        server.start().await;
        client.url.clone_from(&server.url);
    }
    let is_quiet = async || Some(client.get("/dashboard").await).filter(|dashboard| dashboard["live_runs"] == 0);
    let dashboard = eventually("the runs to end", is_quiet).await;
    let sum = |key| dashboard["days"].as_array().unwrap().iter().map(|day| day[key].as_i64().unwrap()).sum::<i64>();
    assert_eq!(["runs", "failed", "alerts"].map(sum), [120, 120, 1]);
    assert_eq!(lines(&client.list("/alerts").await, "count"), ["120"]);
}
