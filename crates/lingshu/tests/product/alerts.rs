//! Alerts for failures, and what people do about them.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn repeated_failures_alert_once_and_again_on_recovery() {
    let mut server = Server::new().await;
    let task = server.task(json!({"alerts": {"sound": true}, "steps": [unless_ok()]})).await;
    join_all((0..20).map(|_| finish(&server, &task, json!({})))).await;
    server.restart(Duration::from_secs(60)).await;
    let latest = finish(&server, &task, json!({})).await;
    let alerts = server.list("/alerts?state=open").await;
    assert_eq!(lines(&alerts, "kind status count subject sound cause"), ["failing open 21 test true null"]);
    assert_eq!((&alerts[0]["run"], &alerts[0]["message"]), (&latest["id"], &latest["error"]));

    join_all((0..5).map(|_| finish(&server, &task, json!({"ok": 1})))).await;
    assert!(server.list("/alerts?state=open").await.is_empty());
    let closed = server.list(&format!("/alerts?state=closed&task={task}")).await;
    assert_eq!(lines(&closed, "status recovered_at closed_by"), [format!("closed {} null", server.now())]);
    let (told, id) = (server.list("/notifications?unread=true").await, text(&closed[0]["id"]));
    assert_eq!(lines(&told, "kind sound alert"), [format!("recovered false {id}"), format!("run_failed true {id}")]);

    let other = server.new_member("other").await;
    other.post("/notifications/read", Value::Null).await;
    assert_eq!(server.list("/notifications?unread=true").await.len(), 2);
    server.post("/notifications/read", Value::Null).await;
    assert!(server.list("/notifications?unread=true").await.is_empty());
    server.ok("DELETE", &format!("/tasks/{task}"), Value::Null).await;
    assert!(server.list("/alerts").await.is_empty());
}

#[tokio::test]
async fn mixed_outcomes_at_once_never_leave_two_alerts_open() {
    let server = Server::new().await;
    let task = server.task(json!({"steps": [unless_ok()]})).await;
    join_all((0..60).map(|n| finish(&server, &task, if n % 3 == 0 { json!({"ok": 1}) } else { json!({}) }))).await;
    let (alerts, told) = (server.list("/alerts").await, lines(&server.list("/notifications").await, "kind"));
    assert_eq!(alerts.iter().map(|alert| alert["count"].as_i64().unwrap()).sum::<i64>(), 40);
    let open = alerts.iter().filter(|alert| alert["status"] == "open").count();
    assert!(open <= 1);
    assert_eq!(told.iter().filter(|kind| *kind == "run_failed").count(), alerts.len());
    assert_eq!(told.iter().filter(|kind| *kind == "recovered").count(), alerts.len() - open);
}

#[tokio::test]
async fn a_policy_sets_how_many_failures_it_takes_and_whether_successes_are_told() {
    let mut server = Server::new().await;
    let patient = server.task(json!({"alerts": {"failures": 3}, "steps": [unless_ok()]})).await;
    let cheerful = server.task(json!({"alerts": {"failures": 0, "on_success": true}, "steps": [unless_ok()]})).await;
    for input in [json!({}), json!({}), json!({"ok": 1}), json!({}), json!({})] {
        server.restart(Duration::ZERO).await;
        finish(&server, &patient, input.clone()).await;
        finish(&server, &cheerful, input).await;
    }
    assert!(server.list("/alerts").await.is_empty());
    finish(&server, &patient, json!({})).await;
    assert_eq!(lines(&server.list("/alerts").await, "task count"), [format!("{patient} 3")]);
    assert_eq!(lines(&server.list("/notifications").await, "kind"), ["run_failed", "run_succeeded"]);
}

#[tokio::test]
async fn an_alert_is_acknowledged_assigned_and_closed_and_the_next_failure_raises_another() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let first = server.run(json!({"steps": [mock.get("a", "/fail/3")]})).await;
    let (task, alert) = (text(&first["task"]), format!("/alerts/{}", text(&server.list("/alerts").await[0]["id"])));
    let me = server.get("/members").await["items"][0].clone();
    assert_eq!(server.post(&format!("{alert}/acknowledge"), Value::Null).await["acknowledged_by"], me);
    let assign = format!("{alert}/assign");
    assert_eq!(server.post(&assign, json!({"user": me["id"]})).await["assignee"]["name"], "admin");
    let stranger = server.new_member("stranger").await.get("/members").await["items"][0]["id"].clone();
    assert_eq!(server.refusal("POST", &assign, json!({"user": stranger})).await, "422 not_a_member");
    finish(&server, task, json!({})).await;
    assert_eq!(lines(&server.list("/alerts?state=open").await, "status count"), ["acknowledged 2"]);
    assert_eq!(server.post(&assign, json!({"user": null})).await["assignee"], Value::Null);

    let close = format!("{alert}/close");
    assert_eq!(server.refusal("POST", &close, json!({"note": "x".repeat(2001)})).await, "422 out_of_range");
    let closed = server.post(&close, json!({"note": "已联系厂家"})).await;
    assert_eq!((&closed["closed_by"], &closed["recovered_at"]), (&me, &Value::Null));
    assert_eq!(server.refusal("POST", &close, json!({})).await, "409 alert_closed");
    let audit = lines(&server.list("/audit").await[..4], "action");
    assert_eq!(audit, ["alert.close", "alert.assign", "alert.assign", "alert.acknowledge"]);

    finish(&server, task, json!({})).await;
    assert_eq!(lines(&server.list("/alerts").await, "status count note"), ["open 1 null", "closed 2 已联系厂家"]);
    server.resume(text(&first["id"]), None).await;
    server.until(text(&first["id"]), "succeeded").await;
    assert_eq!(lines(&server.list("/notifications").await, "kind"), ["recovered", "run_failed", "run_failed"]);
    assert_eq!(server.get(&alert).await, closed);
}

#[tokio::test]
async fn every_uncertain_write_is_told_of_even_while_an_alert_is_open() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let task = server.task(json!({"steps": [mock.post("a", "/drop/{{ input.n }}")]})).await;
    for n in 0..3 {
        assert_eq!(finish(&server, &task, json!({"n": n})).await["status"], "interrupted");
    }
    let told = lines(&server.list("/notifications").await, "kind");
    assert_eq!(told, ["write_uncertain", "write_uncertain", "run_failed"]);
    assert_eq!(lines(&server.list("/alerts").await, "count"), ["3"]);
}

#[tokio::test]
async fn the_command_line_lists_acknowledges_and_closes_alerts() {
    let mut server = Process::new().await;
    let client = Client::logged_in(&server.url, "admin").await;
    server.environment.push(("LINGSHU_TOKEN", client.token.clone()));
    client.run(json!({"name": "日报", "steps": [unless_ok()]})).await;
    let id = client.list("/alerts").await[0]["id"].clone();
    let alerts = async |args: &[&str]| server.command(&[&["alerts"], args].concat()).output("").await.stdout;
    assert!(alerts(&["list", "--task", "日报"]).await.contains(text(&id)));
    assert!(alerts(&["ack", text(&id)]).await.contains("acknowledged"));
    assert!(alerts(&["close", text(&id), "seen", "--json"]).await.contains(r#""note": "seen""#));
    assert!(!alerts(&["list"]).await.contains("日报") && alerts(&["list", "--closed"]).await.contains("日报"));
}
