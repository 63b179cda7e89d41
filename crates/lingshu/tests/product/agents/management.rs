//! An agent manages tasks and settings.

use std::time::Duration;

use lingshu_core::Status;
use lingshu_store::{Changes, StepRow};
use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

fn create(schedule: &str, more: Value) -> Reply {
    call("task_create", with(json!({"name": "report", "schedule": schedule}), more))
}

fn instructed(schedule: &str) -> Reply {
    create(schedule, json!({"instructions": "Count the faults.", "steps": [{"as": "a small model writes"}]}))
}

/// A turn of the default agent, in the mode that asks least.
async fn begin(client: &Client, words: &str) -> String {
    client.send(text(&client.post("/conversations", json!({"approval": "none"})).await["id"]), words).await
}

/// Approves the turn's one call, and gives what was asked before the arguments.
async fn approve(client: &Client, run: &str) -> String {
    let asked = client.decide("approve").await;
    assert_eq!(client.until(run, "succeeded").await["degraded"], false);
    text(&asked["message"]).split("\n\n").next().unwrap().to_owned()
}

async fn only_task(client: &Client) -> Value {
    let [task] = client.list("/tasks").await.try_into().unwrap();
    task
}

fn result(model: &Model) -> Value {
    serde_json::from_str(&model.told("tool").pop().unwrap()).unwrap()
}

#[tokio::test]
async fn an_approved_task_fires_as_was_shown_and_its_answer_reaches_the_user() {
    let arguments = json!({"name": "故障日报", "instructions": "统计 {{ 7 * 7 }} 个\n故障", "connection": ""});
    let model = Model::new([create("每个工作日早上8点半", arguments), say("已创建"), say("共 3 个故障")]).await;
    let server = model.server(false).await;
    let run = begin(&server, "好").await;
    server.approval().await;
    assert!(server.list("/tasks").await.is_empty());
    let asked = approve(&server, &run).await;
    let asked = Vec::from_iter(asked.lines());
    assert_eq!(asked[..2], ["创建并启动这个任务？", "名称：故障日报"]);
    assert!(asked[2].contains("工作日"), "{asked:?}");
    let rest = [
        "接下来执行：2027-01-05 08:30:00, 2027-01-06 08:30:00, 2027-01-07 08:30:00 (Asia/Shanghai)",
        "智能体：Lingshu",
        "1. 智能体执行：统计 {{ 7 * 7 }} 个 故障",
        "2. 结果发送到：你的通知中心",
    ];
    assert!(asked.ends_with(&rest[1..]) && asked[3] == rest[0], "{asked:?}");
    assert_eq!(result(&model)["next"], "2027-01-05T08:30:00+08:00");
    assert_eq!(lines(&[only_task(&server).await], "state agent confined"), ["started Lingshu true"]);

    server.pass(23 * 3600).await;
    assert!(model.told("user")[0].starts_with("统计 {{ 7 * 7 }} 个\n故障\n"), "{:?}", model.told("user"));
    let mut told = server.list("/notifications").await;
    told.retain(|one| one["kind"] == "message");
    assert_eq!(lines(&told, "subject message"), ["故障日报 共 3 个故障"]);
}

#[tokio::test]
async fn no_wait_for_approval_moves_a_time_or_loses_a_one_off() {
    let cases = [
        ("in two minutes", 90, vec!["10:02:00"]),
        ("in two minutes", 130, vec!["10:02:00"]),
        ("两分钟后", 290, vec!["10:02:00"]),
        ("2027-01-04 10:01", 290, vec!["10:01:00"]),
        ("every 4 minutes", 250, vec!["10:08:00", "10:12:00"]),
        ("*/5 * * * *", 100, vec!["10:05:00", "10:10:00"]),
    ];
    for (schedule, wait, firings) in cases {
        let model = Model::new([instructed(schedule), say("done")]).await;
        let mut server = model.server(false).await;
        let run = begin(&server, "go").await;
        let shown = server.approval().await;
        assert!(text(&shown["message"]).contains(&format!("2027-01-04 {}", firings[0])), "{shown}");
        server.restart(Duration::from_secs(wait)).await;
        approve(&server, &run).await;
        server.pass(800 - wait).await;
        let slots = server.slots(text(&only_task(&server).await["id"])).await;
        let expected = Vec::from_iter(firings.iter().map(|at| json!(time(&format!("2027-01-04T{at}+08:00")))));
        assert_eq!(column(&slots, "due_at"), Vec::from_iter(&expected), "{schedule}");
        assert!(slots.iter().all(|slot| slot["status"] == "succeeded"), "{slots:?}");
    }
}

#[tokio::test]
async fn nobody_is_asked_about_a_task_that_could_not_run_and_a_rejection_makes_none() {
    let step = |skill: &str, with: Value| json!({"steps": [{"skill": skill, "with": with}]});
    let wrong = [
        (instructed("after lunch"), "schedule"),
        (instructed("2020-01-01 09:00"), "schedule"),
        (create("0 9 * * *", json!({})), "give either"),
        (create("0 9 * * *", json!({"instructions": "a", "confined": false})), "`confined` is not a key"),
        (create("0 9 * * *", json!({"instructions": "a", "connection": "absent"})), "no connection `absent`"),
        (create("0 9 * * *", step("file.delete", json!({"path": "a"}))), "may not use `file.delete`"),
        (create("0 9 * * *", step("agent.run", json!({"agent": "Lingshu", "message": "a"}))), "in place of a step"),
    ];
    let model =
        Model::new(wrong.iter().map(|(reply, _)| reply.clone()).chain([instructed("0 9 * * *"), say("no")])).await;
    let server = model.server(false).await;
    let run = begin(&server, "go").await;
    assert_eq!(server.decide("reject").await["step"], format!("call_{}_1", wrong.len() + 1));
    server.until(&run, "succeeded").await;
    for (told, (_, expected)) in model.told("tool").iter().zip(wrong) {
        assert!(told.starts_with("Error: ") && told.contains(expected), "{told}");
    }
    assert!(server.list("/tasks").await.is_empty());
}

#[tokio::test]
async fn an_admins_task_that_an_agent_wrote_has_only_the_agents_rights() {
    let mock = Mock::new().await;
    let steps = json!({"steps": [{"skill": "http_request", "with": {"url": format!("{}/ok", mock.url)}}]});
    let model = Model::new([create("0 9 * * *", steps), say("done")]).await;
    let server = model.server(false).await;
    let agent = server.agent(json!({"skills": ["task.create", "http.request"]})).await;
    let run = server.send(text(&server.post("/conversations", json!({"agent": agent})).await["id"]), "go").await;
    assert!(approve(&server, &run).await.contains(r#"{"id":"step1","skill":"http.request","with":{"url":"http"#));
    let task = only_task(&server).await;
    let error = async || text(&finish(&server, text(&task["id"]), json!({})).await["error"]).to_owned();
    assert!(error().await.contains("private"));
    server.ok("PUT", &format!("/agents/{agent}"), json!({"name": "helper"})).await;
    assert!(error().await.contains("may not use `http.request`") && mock.hits().is_empty());
}

#[tokio::test]
async fn an_agent_that_works_for_another_makes_no_task() {
    let delegate = call("agent_run", json!({"agent": "helper", "message": "go"}));
    let model = Model::new([delegate, instructed("0 9 * * *"), say("no")]).await;
    let server = model.server(false).await;
    server.agent(json!({"skills": ["*"]})).await;
    server.ask(&server.conversation(json!(["agent.run", "task.create"]), "none").await, "go").await;
    assert!(model.requests()[2].to_string().contains("works for another agent"));
}

#[tokio::test]
async fn a_creation_whose_answer_a_crash_lost_is_not_made_twice() {
    let mut server = Server::new().await;
    let arguments = json!({"name": "made", "schedule": "0 9 * * *", "instructions": "Count."});
    let create = json!({"id": "create", "skill": "task.create", "with": arguments});
    let maker = server.task(json!({"steps": [create, with(sleep("stay", "1h"), json!({"needs": []}))]})).await;
    let run = server.submit(&maker, json!({})).await;
    server.decide("approve").await;
    server.settle().await;

    // Puts the step back as it was on disk between the task's commit and its own.
    let store = &server.app.engine.store;
    let live = store.unfinished().await.unwrap().0.remove(0);
    let step = store.step(live.space_id, live.id, 0).await.unwrap().unwrap();
    assert_eq!(step.status, Status::Succeeded);
    let mut changes = Changes::default();
    changes.update(&StepRow { status: Status::Running, uncertain: true, output: None, ended_at: None, ..step });
    store.commit(changes).await.unwrap();
    server.restart(Duration::ZERO).await;

    server.until(&run, "interrupted").await;
    server.resume(&run, Some("retry")).await;
    server.pass(3600).await;
    let (ended, tasks) = (server.until(&run, "succeeded").await, server.list("/tasks").await);
    assert_eq!(column(&tasks, "name"), ["made", "test"]);
    assert_eq!(ended["steps"][0]["output"]["id"], tasks[0]["id"]);
}

#[tokio::test]
async fn tasks_are_listed_freely_and_paused_resumed_and_deleted_after_approval() {
    let model = Model::new([call("task_list", json!({})), say("one")]).await;
    let server = model.server(false).await;
    let document = json!({"name": "daily", "triggers": [{"schedule": "0 9 * * *"}], "steps": [set("a", json!(1))]});
    let (member, others) = (server.new_member("member").await, server.task(document.clone()).await);
    let id = member.started_task(document).await;
    member.until(&begin(&member, "list").await, "succeeded").await;
    let listed = result(&model);
    assert_eq!(lines(listed["rows"].as_array().unwrap(), "id next"), [format!("{id} 2027-01-05T09:00:00+08:00")]);

    for (tool, verb, states) in [
        ("task_pause", "Pause", &["stopped"][..]),
        ("task_resume", "Start", &["started"]),
        ("task_delete", "Delete", &[]),
    ] {
        model.script([call(tool, json!({"task": others})), call(tool, json!({"task": "daily"})), say("done")]);
        let asked = approve(&member, &begin(&member, "go").await).await;
        assert!(asked.starts_with(verb) && asked.contains("Name: daily"), "{asked}");
        assert!(model.told("tool")[0].starts_with("Error: there is no task"));
        assert_eq!(lines(&member.list("/tasks").await, "state"), states);
    }
    assert_eq!(only_task(&server).await["state"], "stopped");
}

#[tokio::test]
async fn an_admins_agent_reads_and_changes_settings_but_grants_no_right() {
    let model = Model::new([call("settings_read", json!({})), say("read")]).await;
    let server = model.server(false).await;
    approve(&server, &begin(&server, "go").await).await;
    assert_eq!(result(&model)["timezone"], "Asia/Shanghai");

    let refused = [
        json!({"outbound_allow": ["oa.example"]}),
        json!({"process_network": true}),
        json!({"restart_command": "true"}),
        json!({"timezone": "Mars/Olympus"}),
        json!({}),
    ];
    let change = call("settings_change", json!({"timezone": "Europe/London"}));
    model.script([calls(&refused.map(|arguments| ("settings_change", arguments))), change, say("done")]);
    let expected = with(server.get("/settings").await, json!({"timezone": "Europe/London"}));
    let asked = approve(&server, &begin(&server, "go").await).await;
    assert_eq!(asked, "Change the server's settings, for all users?\nTime zone: Europe/London");
    assert!(model.told("tool")[..5].iter().all(|told| told.starts_with("Error: ")));
    assert_eq!(server.get("/settings").await, expected);
    assert_eq!(lines(&server.list("/audit?server=true").await[..1], "action username"), ["settings.update admin"]);

    model.script([instructed("0 9 * * *"), say("done")]);
    approve(&server, &begin(&server, "go").await).await;
    assert_eq!(result(&model)["next"], "2027-01-04T09:00:00+00:00");
}

#[tokio::test]
async fn a_member_has_the_settings_neither_as_tools_nor_as_steps() {
    let model = Model::new([say("hello")]).await;
    let server = model.server(false).await;
    let member = server.new_member("member").await;
    member.until(&begin(&member, "go").await, "succeeded").await;
    assert!(model.tools().iter().all(|tool| !tool.starts_with("settings")) && model.tools().len() > 5);
    for (skill, arguments) in [("settings.read", json!({})), ("settings.change", json!({"language": "en"}))] {
        let run = member.run(json!({"steps": [{"id": "a", "skill": skill, "with": arguments}]})).await;
        assert_eq!(run["error"], "step `a`: only an admin can do this");
    }
}
