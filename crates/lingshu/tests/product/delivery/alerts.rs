use lingshu_core::Time;

use super::chat::service;
use super::services::{Services, Turn};
use super::*;

fn alerting(steps: Value) -> Value {
    json!({"name": "日报", "alerts": {"channels": [{"connection": "ops"}]}, "steps": steps})
}

async fn deliveries(client: &Client) -> Vec<Value> {
    client.list("/alerts").await[0]["deliveries"].as_array().unwrap().clone()
}

fn headlines(services: &Services) -> Vec<String> {
    services.texts().iter().map(|text| text.lines().next().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn an_error_is_told_in_the_channels_language_with_the_steps_name() {
    let server = Server::new().await;
    let services = service(&server, "wecom").await;
    let read = json!({"id": "a", "name": "读台账", "skill": "file.read", "with": {"path": "a.txt"}});
    let channels = json!([{"connection": "ops"}, {"connection": "ops", "language": "en"}]);
    let task = json!({"name": "日报", "alerts": {"channels": channels}, "steps": [read]});
    finish(&server, &server.task(task).await, json!({})).await;
    server.settle().await;
    let mut errors = Vec::from_iter(services.texts().iter().map(|text| text.lines().nth(1).unwrap().to_owned()));
    errors.sort();
    assert_eq!(errors, ["Error: step `读台账`: there is no file `a.txt`", "错误：步骤“读台账”：找不到文件“a.txt”"]);
}

#[tokio::test]
async fn a_failure_and_its_recovery_go_out_once_and_count_for_nothing() {
    let server = Server::new().await;
    let services = service(&server, "wecom").await;
    let task = server.task(alerting(json!([unless_ok()]))).await;
    let failed = finish(&server, &task, json!({})).await;
    finish(&server, &task, json!({})).await;
    server.settle().await;
    server.ok("PATCH", "/settings", json!({"language": "en"})).await;
    finish(&server, &task, json!({"ok": 1})).await;
    server.settle().await;
    let error = "步骤“设置数据”：“input.ok”没有值，请检查名称是否正确，或用“| default(…)”给出备用值";
    let id = text(&failed["id"]);
    let expected =
        format!("[灵枢] 日报 · 执行失败\n错误：{error}\n时间：2027-01-04 10:00:00 (Asia/Shanghai)\n执行编号：{id}");
    assert_eq!(
        (&services.texts()[0], &headlines(&services)[1..]),
        (&expected, &["[Lingshu] 日报 · Recovered".into()][..])
    );
    let sent = deliveries(&server).await;
    assert_eq!(lines(&sent, "channel kind status"), ["ops run_failed succeeded", "ops recovered succeeded"]);

    let figures =
        server.app.engine.store.figures(text(&server.get("/auth/me").await["space"]).parse().unwrap(), Time(0));
    let counts = format!("{:?}", figures.await.unwrap().counts);
    assert!(server.list("/runs").await.len() == 3 && counts.contains("data.set") && !counts.contains("notify"));
    let run = format!("/runs/{}", text(&sent[0]["run"]));
    assert_eq!(server.new_member("other").await.call("GET", &run, Value::Null).await.0, 404);
    server.ok("DELETE", &format!("/tasks/{task}"), Value::Null).await;
    assert_eq!(server.call("GET", &run, Value::Null).await.0, 404);
}

#[tokio::test]
async fn a_failed_delivery_is_shown_and_sent_again_alone() {
    let mut server = Process::new().await;
    let client = Client::logged_in(&server.url, "admin").await;
    server.environment.push(("LINGSHU_TOKEN", client.token.clone()));
    let services = service(&client, "wecom").await;
    let channels = json!([{"connection": "ops"}, {"connection": "later", "to": ["138"], "language": "en"}]);
    let document = json!({"name": "日报", "alerts": {"channels": channels}, "steps": [unless_ok()]});
    let findings = client.post("/tasks", document).await;
    assert_eq!(findings["warnings"][0]["field"], "alerts.channels[1].connection");
    finish(&client, text(&findings["id"]), json!({})).await;
    let until = async |states: [&str; 2]| {
        let look = async || Some(deliveries(&client).await).filter(|sent| lines(sent, "status") == states);
        eventually("the deliveries", look).await
    };
    assert!(text(&until(["succeeded", "failed"]).await[1]["error"]).starts_with("there is no connection `later`"));
    assert_eq!(lines(&client.list("/notifications").await, "kind"), ["delivery_failed", "run_failed"]);

    connect(&client, "later", "wecom", json!({}), &services.secret("wecom")).await;
    let alerts = client.list("/alerts").await;
    assert!(server.command(&["alerts", "resend", text(&alerts[0]["id"])]).output("").await.stdout.contains("later"));
    until(["succeeded", "succeeded"]).await;
    assert_eq!(headlines(&services), ["[灵枢] 日报 · 执行失败", "[Lingshu] 日报 · Failed"]);
    assert_eq!((&services.messages()[1]["to"], lines(&alerts, "count")), (&json!(["138"]), vec!["1".to_owned()]));
}

#[tokio::test]
async fn a_delivery_outlasts_an_outage_and_a_crash_and_goes_with_its_task() {
    let mut server = Server::new().await;
    let services = service(&server, "webhook").await;
    let down = || Turn::Answer(503, json!("down"));
    services.script([down(), down(), Turn::Usual, down()]);
    let task = server.task(alerting(json!([unless_ok()]))).await;
    finish(&server, &task, json!({})).await;
    server.settle().await;
    let waiting = deliveries(&server).await.remove(0);
    assert!(waiting["status"] == "waiting" && text(&waiting["error"]).contains("503"));
    server.restart(Duration::ZERO).await;
    server.pass(60).await;
    assert!(text(&services.messages()[0]["key"]).starts_with(text(&waiting["run"])));

    finish(&server, &task, json!({"ok": 1})).await;
    server.settle().await;
    server.ok("DELETE", &format!("/tasks/{task}"), Value::Null).await;
    server.pass(3600).await;
    assert_eq!((services.requests(), services.messages().len()), (4, 1));
}

#[tokio::test]
async fn a_missed_deadline_and_a_sub_tasks_approval_are_told() {
    let mut server = Server::new().await;
    let services = service(&server, "wecom").await;
    let ask = json!({"id": "ask", "skill": "flow.approve", "with": {"message": "可以发布吗？"}});
    let child = server.task(json!({"name": "发布", "steps": [ask]})).await;
    let mut document = alerting(json!([{"id": "child", "skill": "task.run", "with": {"task": child}}]));
    (document["alerts"]["need_by"], document["triggers"]) = (json!("11:00"), json!([{"schedule": "30 10 * * *"}]));
    server.started_task(document).await;
    server.pass(31 * 60).await;
    server.restart(Duration::from_secs(3600)).await;
    server.settle().await;
    let told = Vec::from_iter(services.texts().iter().map(|text| text.split("\n时间").next().unwrap().to_owned()));
    assert_eq!(
        told,
        [
            "[灵枢] 发布 · 等待审批\n审批内容：可以发布吗？",
            "[灵枢] 日报 · 未按时完成\n原因：应在 11:00 前完成，但届时还没有执行完"
        ]
    );
}

#[tokio::test]
async fn a_members_alerts_have_a_members_reach() {
    let server = Server::new().await;
    let member = server.new_member("member").await;
    let services = service(&member, "wecom").await;
    member.run(alerting(json!([unless_ok()]))).await;
    server.settle().await;
    assert!(text(&deliveries(&member).await[0]["error"]).contains("outbound policy"));
    assert_eq!(services.requests(), 0);

    let run = text(&deliveries(&member).await[0]["run"]).to_owned();
    member.resume(&run, Some("skip")).await;
    member.until(&run, "succeeded").await;
    assert_eq!(deliveries(&member).await[0]["status"], "skipped");
    member.ok("DELETE", &format!("/tasks/{}", text(&member.list("/tasks").await[0]["id"])), Value::Null).await;
    assert!(member.list("/notifications").await.is_empty());
}

#[tokio::test]
async fn saving_warns_of_a_channel_that_could_never_carry_an_alert() {
    let server = Server::new().await;
    connect(&server, "db", "sql", json!({"url": "sqlite:a.db"}), "").await;
    connect(&server, "mail", "email", json!({"host": "a.test", "from": "a@a.test"}), "").await;
    let channels = json!([{"connection": "db"}, {"connection": "mail"}, {"connection": "mail", "to": ["b@a.test"]}]);
    let saved =
        server.post("/tasks", json!({"name": "x", "alerts": {"channels": channels}, "steps": [unless_ok()]})).await;
    let warnings = lines(saved["warnings"].as_array().unwrap(), "field code");
    assert_eq!(warnings, [0, 1].map(|index| format!("alerts.channels[{index}].connection unusable_channel")));
    let blank = json!({"name": "x", "alerts": {"channels": [{}]}, "steps": [unless_ok()]});
    assert_eq!(server.refusal("POST", "/tasks", blank).await, "422 missing");
}
