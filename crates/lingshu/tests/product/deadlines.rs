//! "I need this by 08:30." Unless a test says otherwise, it begins on a Monday at 10:00.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

const HOUR: u64 = 3600;
const DAY: u64 = 24 * HOUR;

fn needed(name: &str, schedule: &str, step: Value) -> Value {
    json!({"name": name, "alerts": {"need_by": "08:30"}, "triggers": [{"schedule": schedule}], "steps": [step]})
}

async fn overdue(server: &Server, keys: &str) -> Vec<String> {
    server.settle().await;
    let mut alerts = server.list("/alerts").await;
    alerts.retain(|alert| alert["kind"] == "overdue");
    let mut found = lines(&alerts, keys);
    found.sort();
    found
}

#[tokio::test]
async fn a_missed_deadline_alerts_at_that_instant_with_its_cause() {
    let server = Server::new().await;
    server.started_task(needed("punctual", "0 8 * * *", sleep("a", "29m"))).await;
    server.started_task(needed("slow", "0 8 * * *", sleep("a", "31m"))).await;
    server.started_task(needed("broken", "0 8 * * *", unless_ok())).await;
    server.task(needed("forgotten", "0 8 * * *", set("a", json!(1)))).await;
    server.task(with(needed("draft", "0 8 * * *", unless_ok()), json!({"draft": true}))).await;
    for (name, overlap) in [("blocked", "skip"), ("queued", "queue")] {
        let task = server.started_task(with(needed(name, "0 8 * * *", sleep("a", "9d")), json!({"overlap": overlap})));
        server.submit(&task.await, json!({})).await;
    }
    server.pass(22 * HOUR + 1799).await;
    assert!(overdue(&server, "subject").await.is_empty());
    server.pass(1).await;
    let causes = ["blocked skipped", "broken failed", "forgotten stopped", "queued not_started", "slow still_running"];
    assert_eq!(overdue(&server, "subject cause").await, causes);
    assert_eq!(server.get("/dashboard").await["tasks"]["failing"], causes.len());
    assert_eq!(overdue(&server, "need_by raised_at").await, ["2027-01-05T00:30:00Z 2027-01-05T00:30:00Z"; 5]);

    server.pass(DAY + 120).await;
    let later =
        ["blocked open 2", "broken open 2", "forgotten open 1", "queued open 2", "slow closed 1", "slow closed 1"];
    assert_eq!(overdue(&server, "subject status count").await, later);
    let told = lines(&server.list("/notifications").await, "kind");
    let count = |kind: &str| told.iter().filter(|told| *told == kind).count();
    assert_eq!([count("overdue"), count("recovered"), count("run_failed")], [6, 2, 1]);
}

#[tokio::test]
async fn nothing_is_owed_on_days_off_or_for_a_slot_from_before_the_deadline_was_saved() {
    // The next seven days are a holiday.
    let server = Server::at("2026-09-30T08:10:00+08:00").await;
    server.started_task(needed("report", "每个工作日早上8点", unless_ok())).await;
    server.pass(8 * DAY).await;
    assert!(overdue(&server, "need_by").await.is_empty());
    server.pass(HOUR).await;
    assert_eq!(overdue(&server, "need_by count").await, ["2026-10-08T00:30:00Z 1"]);
}

#[tokio::test]
async fn only_a_success_after_the_slot_meets_the_deadline_and_a_restart_remembers_it() {
    let mut server = Server::new().await;
    let early = server.started_task(needed("early", "0 8 * * *", unless_ok())).await;
    let mended = server.started_task(needed("mended", "0 8 * * *", unless_ok())).await;
    finish(&server, &early, json!({"ok": 1})).await;
    server.pass(22 * HOUR + 600).await;
    finish(&server, &mended, json!({"ok": 1})).await;
    server.restart(Duration::from_secs(HOUR)).await;
    assert_eq!(overdue(&server, "subject cause").await, ["early failed"]);
}

#[tokio::test]
async fn deadlines_that_passed_while_the_server_was_down_alert_at_start_up() {
    let mut server = Server::new().await;
    let document = needed("skips", "0 8 * * *", set("a", json!(1)));
    server.started_task(with(document, json!({"missed": "skip"}))).await;
    server.started_task(needed("catches up", "0 8 * * *", set("a", json!(1)))).await;
    server.restart(Duration::from_secs(3 * DAY)).await;
    let found = overdue(&server, "subject status cause count").await;
    assert_eq!(found, ["catches up closed not_started 3", "skips open not_started 3"]);
    assert_eq!(lines(&server.list("/notifications").await, "kind"), ["recovered", "overdue", "overdue"]);
}

#[tokio::test]
async fn a_stopped_task_alerts_once_each_time_that_it_is_stopped() {
    let mut server = Server::new().await;
    let task = server.started_task(needed("report", "0 8 * * *", set("a", json!(1)))).await;
    for times in 1..=2 {
        server.post(&format!("/tasks/{task}/stop"), Value::Null).await;
        server.pass(DAY).await;
        let alert = server.list("/alerts?state=open").await.remove(0);
        server.post(&format!("/alerts/{}/close", text(&alert["id"])), json!({})).await;
        server.restart(Duration::from_secs(DAY)).await;
        server.pass(DAY).await;
        server.post(&format!("/tasks/{task}/start"), Value::Null).await;
        server.pass(DAY).await;
        assert_eq!(overdue(&server, "cause count").await, vec!["stopped 1"; times]);
    }
}

#[tokio::test]
async fn a_task_with_no_schedule_is_needed_every_whole_day() {
    let server = Server::new().await;
    let document = json!({"alerts": {"need_by": "8:30"}, "triggers": [{"webhook": true}], "steps": [unless_ok()]});
    let task = server.started_task(document).await;
    server.pass(DAY).await;
    finish(&server, &task, json!({"ok": 1})).await;
    server.pass(2 * DAY).await;
    assert_eq!(overdue(&server, "need_by cause run count").await, ["2027-01-07T00:30:00Z not_started null 1"]);
}
