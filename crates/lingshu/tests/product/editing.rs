//! What an editor and a list of tasks ask for.

use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn a_document_is_checked_without_being_saved() {
    let server = Server::new().await;
    let query = json!({"id": "a", "skill": "sql.query", "with": {"connection": "ops", "sql": "select 1"}});
    let draft = json!({"draft": true, "alerts": {"need_by": "25:00"}, "steps": [query]});
    let found = server.post("/tasks/check", draft).await;
    assert_eq!(column(found["problems"].as_array().unwrap(), "field"), ["name", "alerts.need_by"]);
    assert_eq!(found["warnings"][0]["code"], "unknown_connection");
    assert_eq!(server.post("/tasks/check", json!([1])).await["problems"][0]["code"], "wrong_type");
    assert!(server.list("/tasks").await.is_empty());

    let task = server.task(json!({"alerts": {"need_by": "8：30"}, "steps": [set("a", json!(1))]})).await;
    let saved = server.get(&format!("/tasks/{task}")).await;
    assert_eq!(saved["alerts"]["need_by"], "08:30");
    let (check, looping) = (format!("/tasks/check?task={task}"), json!({"triggers": [{"after": task}]}));
    assert_eq!(server.post(&check, saved.clone()).await, json!({"problems": [], "warnings": []}));
    assert_eq!(server.post(&check, with(saved.clone(), looping)).await["problems"][0]["code"], "cycle");
    assert_eq!(server.new_member("other").await.refusal("POST", &check, saved).await, "404 not_found");
}

#[tokio::test]
async fn a_loop_may_not_overwrite_one_file_with_each_item() {
    let server = Server::new().await;
    for (path, codes) in
        [("all.txt", vec!["same_file"]), ("{{ slot.date }}", vec!["same_file"]), ("{{ item }}", vec![])]
    {
        let step =
            json!({"id": "a", "skill": "file.write", "for_each": [1, 2], "with": {"path": path, "content": "x"}});
        let found = server.post("/tasks/check", json!({"name": "t", "steps": [step]})).await;
        assert_eq!(lines(found["problems"].as_array().unwrap(), "code"), codes, "{path}");
    }
}

#[tokio::test]
async fn tasks_and_slots_tell_how_their_runs_went() {
    let server = Server::new().await;
    let idle = server.task(json!({"description": "Pump 巡检", "steps": [set("a", json!(1))]})).await;
    let steps = [sleep("a", "90s"), set("b", json!("{{ input.absent }}"))];
    let task =
        server.started_task(json!({"category": "设备", "triggers": [{"schedule": "* * * * *"}], "steps": steps}));
    let task = task.await;
    server.pass(180).await;
    let [busy, unused] = &server.list("/tasks").await[..] else { panic!("there are two") };
    assert_eq!((&unused["last_run"], &unused["live_runs"]), (&Value::Null, &json!(0)));
    let (last, slots) = (&busy["last_run"], server.slots(&task).await);
    assert_eq!((&last["id"], &last["duration_ms"], &busy["live_runs"]), (&slots[0]["run"], &json!(90_000), &json!(1)));
    assert_eq!(server.get(&format!("/tasks/{task}")).await["last_run"], *last);
    assert_eq!(column(&slots, "status"), [&json!("failed"), &Value::Null, &json!("waiting")]);
    assert_eq!((&slots[0]["error"], &slots[0]["started_at"]), (&last["error"], &slots[0]["due_at"]));

    assert_eq!(column(&server.list("/tasks?q=pump").await, "id"), [&json!(idle)]);
    assert_eq!(column(&server.list("/tasks?q=设").await, "id"), [&json!(task)]);
}

#[tokio::test]
async fn a_run_keeps_its_document_and_a_restore_cannot_lose_an_edit() {
    let server = Server::new().await;
    let run = server.run(json!({"steps": [set("old", json!(1))]})).await;
    let task = format!("/tasks/{}", text(&run["task"]));
    server.ok("PUT", &task, json!({"name": "test", "steps": [set("new", json!(2))]})).await;
    assert_eq!(server.get(&format!("/runs/{}/document", text(&run["id"]))).await["steps"][0]["id"], "old");
    assert_eq!(column(&server.list(&format!("{task}/versions")).await, "saved_by_name"), ["admin"; 2]);

    let restore = format!("{task}/versions/1/restore");
    assert_eq!(server.refusal("POST", &restore, json!({"version": 1})).await, "409 stale_version");
    assert_eq!(server.post(&restore, json!({"version": 2})).await["steps"][0]["id"], "old");
}

#[tokio::test]
async fn a_preview_fills_a_calendar_with_firings_and_holidays() {
    let server = Server::at("2026-09-01T10:00:00+08:00").await;
    let member = server.new_member("member").await;
    let october = json!({"after": "2026-09-30T23:59:59+08:00", "until": "2026-10-31T23:59:59+08:00"});
    let preview =
        async |text| member.post("/schedules/preview", with(json!({"schedule": text}), october.clone())).await;

    let workdays = preview("每个工作日早上8点半").await;
    let days = workdays["days"].as_array().unwrap();
    assert_eq!((days.len(), workdays["next"].as_array().unwrap().len()), (31, 18));
    assert_eq!((days[0]["holiday"].is_string(), &days[0]["times"]), (true, &json!([])));
    let worked = json!({"date": "2026-10-10", "holiday": null, "make_up": true, "times": ["08:30:00"], "more": false});
    assert_eq!(days[9], worked);

    let last = &preview("* * * * * *").await["days"][30];
    assert_eq!((&last["times"][0], &last["more"]), (&json!("00:00:00"), &json!(true)));
    assert_eq!(preview("明天9点").await["next"], json!([]));
    let endless = json!({"schedule": "0 9 * * *", "until": "2030-01-01T00:00:00Z"});
    assert_eq!(member.refusal("POST", "/schedules/preview", endless).await, "422 out_of_range");
}

#[tokio::test]
async fn a_saved_schedule_is_summarised_in_both_languages() {
    let server = Server::new().await;
    let task = server.started_task(json!({"triggers": [{"schedule": "每3天"}], "steps": [set("a", json!(1))]})).await;
    let reading = &server.get(&format!("/tasks/{task}")).await["schedules"][0];
    assert_eq!(reading["summary"], json!({"en": "Every 3 days", "zh": "每3天"}));
    assert_eq!(reading["is_interval"], true);
}
