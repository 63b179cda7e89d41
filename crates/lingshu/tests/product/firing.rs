//! Schedules fire when the preview said, and every due slot leaves a row.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

const DAY: u64 = 86_400;

fn scheduled(schedule: &str, zone: &str) -> Value {
    json!({"triggers": [{"schedule": schedule, "timezone": zone}], "steps": [set("a", json!("{{ slot.time }}"))]})
}

/// The local times at which the task ran, as its runs themselves saw them.
async fn firings(server: &Server, task: &str) -> Vec<Value> {
    server.runs(task).await.iter().map(|run| run["output"].clone()).collect()
}

async fn preview(server: &Server, schedule: &str, zone: &str, count: usize) -> Value {
    server.post("/schedules/preview", json!({"schedule": schedule, "timezone": zone, "count": count})).await
}

fn outcomes(slots: &[Value]) -> Vec<&str> {
    slots.iter().map(|slot| slot["reason"].as_str().unwrap_or(text(&slot["outcome"]))).collect()
}

#[tokio::test]
async fn what_fires_is_what_the_preview_showed() {
    let server = Server::at("2027-01-04T10:14:30+08:00").await;
    for (schedule, count, seconds) in
        [("* */15 * * * *", 120, 1200), ("31 17 * * *", 2, 2 * DAY), ("0 31 17 * * ?", 2, 2 * DAY)]
    {
        let shown = preview(&server, schedule, "Asia/Shanghai", count).await;
        let task = server.started_task(scheduled(schedule, "Asia/Shanghai")).await;
        server.pass(seconds).await;
        assert_eq!(json!(firings(&server, &task).await), shown["next"]);
        assert_eq!(text(&shown["description"]).contains("60"), count == 120, "{shown}");
        server.ok("DELETE", &format!("/tasks/{task}"), Value::Null).await;
    }
    let never = with(scheduled("0 0 30 2 *", "UTC"), json!({"name": "never"}));
    assert_eq!(server.refusal("POST", "/tasks", never).await, "422 bad_schedule");
}

#[tokio::test]
async fn an_interval_does_not_drift_through_slow_runs_a_manual_run_an_edit_and_a_restart() {
    let mut server = Server::new().await;
    let document = json!({"name": "t", "triggers": [{"schedule": "every 60 seconds"}], "steps": [sleep("work", "7s")]});
    let task = server.task(document.clone()).await;
    server.skip(13);
    server.post(&format!("/tasks/{task}/start"), Value::Null).await;
    let anchor = server.now();
    server.pass(30 * 60 + 20).await;
    server.submit(&task, json!({})).await;
    server.ok("PUT", &format!("/tasks/{task}"), document).await;
    server.pass(30 * 60).await;
    server.restart(Duration::from_secs(11)).await;
    server.pass(40 * 60).await;

    let slots = server.slots(&task).await;
    let expected: Vec<_> = (1..=100).map(|n| anchor + Duration::from_secs(60 * n)).collect();
    assert_eq!(slots.iter().map(|slot| time(text(&slot["due_at"]))).collect::<Vec<_>>(), expected);
    assert_eq!(outcomes(&slots), ["ran"; 100]);
}

#[tokio::test]
async fn in_a_repeated_hour_an_hourly_task_fires_twice_and_a_daily_one_once() {
    let server = Server::at("2027-10-31T02:45:00+03:00").await;
    let hourly = server.started_task(scheduled("30 * * * *", "Europe/Helsinki")).await;
    let daily = server.started_task(scheduled("30 3 * * *", "Europe/Helsinki")).await;
    server.pass(3 * 3600).await;
    let expected = ["2027-10-31T03:30:00+03:00", "2027-10-31T03:30:00+02:00", "2027-10-31T04:30:00+02:00"];
    assert_eq!(firings(&server, &hourly).await, expected);
    assert_eq!(firings(&server, &daily).await, expected[..1]);
}

#[tokio::test]
async fn on_a_short_day_the_missing_time_runs_once_after_the_jump_and_the_preview_says_so() {
    let server = Server::at("2027-03-13T12:00:00-06:00").await;
    let shown = preview(&server, "30 2 * * *", "America/Chicago", 2).await;
    assert!(text(&shown["notes"][0]).contains("03:00"), "{shown}");
    let weekdays = server.started_task(scheduled("0 0 * * 1-5", "America/Chicago")).await;
    let daily = server.started_task(scheduled("30 2 * * *", "America/Chicago")).await;
    server.pass(2 * DAY).await;
    assert_eq!(firings(&server, &weekdays).await, ["2027-03-15T00:00:00-05:00"]);
    assert_eq!(firings(&server, &daily).await, ["2027-03-14T03:00:00-05:00", "2027-03-15T02:30:00-05:00"]);
}

#[tokio::test]
async fn plain_words_are_read_in_the_zone_that_is_stored_with_the_task() {
    let mut server = Server::at("2027-01-04T02:18:00Z").await;
    let mut tasks = Vec::new();
    for (words, shown) in [("两分钟后", 1), ("每天凌晨两点半", 5)] {
        let document =
            json!({"name": words, "triggers": [{"schedule": words}], "steps": [set("a", json!("{{ slot.time }}"))]});
        let saved = server.post("/tasks", document).await;
        assert_eq!(saved["triggers"][0]["timezone"], "Asia/Shanghai");
        assert_eq!(saved["schedules"][0]["next"].as_array().unwrap().len(), shown);
        tasks.push(text(&saved["id"]).to_owned());
    }
    server.ok("PATCH", "/settings", json!({"timezone": "Europe/Berlin"})).await;
    server.skip(30);
    for task in &tasks {
        server.post(&format!("/tasks/{task}/start"), Value::Null).await;
    }
    server.restart(Duration::from_secs(20)).await;
    server.pass(DAY).await;
    assert_eq!(firings(&server, &tasks[0]).await, ["2027-01-04T10:20:00+08:00"]);
    assert_eq!(firings(&server, &tasks[1]).await, ["2027-01-05T02:30:00+08:00"]);
}

#[tokio::test]
async fn working_days_follow_the_holidays_and_the_make_up_days() {
    let server = Server::at("2026-09-19T00:00:00+08:00").await;
    let task = server.started_task(scheduled("每个工作日9点", "Asia/Shanghai")).await;
    server.pass(23 * DAY).await;
    let days: Vec<String> = firings(&server, &task).await.iter().map(|time| text(time)[5..10].to_owned()).collect();
    assert_eq!(days.join(" "), "09-20 09-21 09-22 09-23 09-24 09-28 09-29 09-30 10-08 10-09 10-10");
    let slots = server.slots(&task).await;
    for day in ["2026-10-01", "2026-10-05"] {
        let slot = slots.iter().find(|slot| text(&slot["due_at"]).starts_with(day)).unwrap();
        assert_eq!([&slot["outcome"], &slot["reason"], &slot["detail"]], ["skipped", "holiday", "国庆节"]);
    }
}

#[tokio::test]
async fn a_missing_year_is_warned_of_ahead_and_an_admin_can_add_it() {
    let server = Server::at("2060-12-20T12:00:00+08:00").await;
    server.ok("PUT", "/calendars/plant/2060", json!({"holidays": {"2060-12-21": "检修"}})).await;
    let member = server.new_member("member").await;
    let trigger = json!({"triggers": [{"schedule": "every working day at 9am", "calendar": "plant"}]});
    let task = member.started_task(with(scheduled("", ""), trigger)).await;
    server.skip(3600);
    for told in [&member, &server.admin] {
        let warned = async || told.list("/notifications").await.pop();
        assert!(text(&eventually("a warning", warned).await["message"]).contains("2061"));
    }
    let notes = async || member.get(&format!("/tasks/{task}")).await["schedules"][0]["notes"].to_string();
    assert!(notes().await.contains("2061"));

    let year = json!({"holidays": {"2061-01-03": "元旦"}, "workdays": ["2061-01-02"]});
    assert_eq!(member.refusal("PUT", "/calendars/plant/2061", year.clone()).await, "403 forbidden");
    assert_eq!(server.refusal("PUT", "/calendars/plant/2062", year.clone()).await, "422 bad_calendar");
    server.ok("PUT", "/calendars/plant/2061", year).await;
    assert!(!notes().await.contains("2061"));
    server.config.clock.set(time("2061-01-01T12:00:00+08:00"));
    server.pass(3 * DAY).await;
    let slots = member.slots(&task).await;
    assert_eq!(outcomes(&slots[slots.len() - 3..]), ["ran", "holiday", "ran"]);
    assert_eq!(member.list("/notifications").await.len(), 1);
}

#[tokio::test]
async fn overlap_never_lets_two_runs_go_at_once_unless_it_is_allowed() {
    let server = Server::new().await;
    let mut tasks = Vec::new();
    for overlap in ["skip", "queue", "replace", "allow"] {
        let document =
            json!({"triggers": [{"schedule": "every 10 seconds"}], "overlap": overlap, "steps": [sleep("a", "25s")]});
        tasks.push((overlap, server.started_task(document).await));
    }
    server.pass(241).await;
    for (overlap, task) in tasks {
        let (slots, runs) = (server.slots(&task).await, server.runs(&task).await);
        let count = |wanted| outcomes(&slots).into_iter().filter(|outcome| *outcome == wanted).count();
        let with_status = |status| runs.iter().filter(|run| run["status"] == status).count();
        let follows = |pair: &[Value]| match (pair[0]["ended_at"].as_str(), pair[1]["started_at"].as_str()) {
            (_, None) => true,
            (ended, Some(started)) => ended.is_some_and(|ended| time(ended) <= time(started)),
        };
        assert_eq!((slots.len(), count("ran")), (24, runs.len()));
        assert_eq!(runs.windows(2).all(follows), overlap != "allow", "{overlap}");
        match overlap {
            "skip" => assert_eq!(outcomes(&slots), ["ran", "overlap", "overlap"].repeat(8)),
            "queue" => assert_eq!((with_status("queued"), count("queue_full")), (10, 4)),
            "replace" => assert_eq!((with_status("cancelled"), with_status("waiting")), (23, 1)),
            _ => assert_eq!((with_status("succeeded"), with_status("waiting")), (21, 3)),
        }
    }
}

#[tokio::test]
async fn slots_missed_while_the_server_was_down_are_recorded_and_caught_up_as_the_task_says() {
    let mut server = Server::at("2027-01-04T10:10:00+08:00").await;
    let mut tasks = Vec::new();
    for missed in ["skip", "once", "all"] {
        tasks.push(server.started_task(with(scheduled("@hourly", "Asia/Shanghai"), json!({"missed": missed}))).await);
    }
    server.restart(Duration::from_secs(3 * 3600 + 1800)).await;
    server.pass(1800).await;
    let expected = [["missed", "missed", "missed", "ran"], ["missed", "missed", "ran", "ran"], ["ran"; 4]];
    for (task, expected) in tasks.iter().zip(expected) {
        assert_eq!(outcomes(&server.slots(task).await), expected);
    }
    assert_eq!(firings(&server, &tasks[1]).await, ["2027-01-04T13:00:00+08:00", "2027-01-04T14:00:00+08:00"]);
}

#[tokio::test]
async fn a_stopped_task_owes_nothing_and_a_clock_set_back_refires_nothing() {
    let server = Server::new().await;
    let task = server.started_task(scheduled("* * * * *", "UTC")).await;
    let switch = async |action| server.post(&format!("/tasks/{task}/{action}"), Value::Null).await;
    let start = server.now();
    server.pass(120).await;
    switch("stop").await;
    server.pass(600).await;
    switch("start").await;
    server.pass(60).await;
    switch("stop").await;
    server.config.clock.set(start);
    switch("start").await;
    server.pass(840).await;
    let minutes: Vec<String> = firings(&server, &task).await.iter().map(|time| text(time)[11..16].to_owned()).collect();
    assert_eq!(minutes, ["02:01", "02:02", "02:13", "02:14"]);
}
