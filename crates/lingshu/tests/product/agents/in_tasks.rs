use std::time::Duration;

use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

fn ask(more: Value) -> Value {
    json!({"id": "ask", "skill": "agent.run", "with": with(json!({"agent": "helper", "message": "report"}), more)})
}

fn write() -> Reply {
    call("file_write", json!({"path": "report.md", "content": "all well"}))
}

#[tokio::test]
async fn an_unattended_turn_waits_for_free_tells_its_owner_and_outlasts_a_restart() {
    let model = Model::new([write(), say("written"), write(), say("nobody let me")]).await;
    let mut server = model.server(false).await;
    server.agent(json!({"skills": ["file.write"]})).await;
    let task = server.started_task(json!({"triggers": [{"schedule": "0 3 */2 * *"}], "steps": [ask(json!({}))]})).await;
    server.pass(18 * 3600).await;
    let run = server.runs(&task).await.remove(0);
    assert_eq!(run["status"], "waiting");
    let told = format!("approval_needed {} · helper", text(&run["name"]));
    assert_eq!(lines(&server.list("/notifications").await, "kind subject"), [told]);
    server.restart(Duration::from_secs(600)).await;
    server.decide("approve").await;
    assert_eq!(server.until(text(&run["id"]), "succeeded").await["output"], json!({"text": "written"}));

    server.pass(48 * 3600).await;
    let late = format!("/approvals/{}", text(&server.approval().await["id"]));
    server.pass(24 * 3600).await;
    assert_eq!(lines(&server.runs(&task).await, "status degraded"), ["succeeded false", "succeeded true"]);
    assert_eq!(server.refusal("POST", &late, json!({"decision": "approve"})).await, "409 approval_closed");

    server.ok("DELETE", &format!("/tasks/{task}"), Value::Null).await;
    assert_eq!(server.list("/runs").await, [] as [Value; 0]);
}

#[tokio::test]
async fn saying_is_not_doing_and_a_failed_delivery_is_retried_alone() {
    let (model, mock) = (Model::new([say("starting")]).await, Mock::new().await);
    let server = model.server(false).await;
    server.agent(json!({"skills": ["file.write"], "approval": "none"})).await;
    let document = json!({"steps": [ask(json!({"must_write": "report.md"})), mock.post("send", "/fail/1")]});
    let run = server.run(document.clone()).await;
    let expected = "step `ask`: agent `helper`: the result failed its check: the file `report.md` has not been written";
    assert_eq!((&run["status"], &run["error"]), (&json!("failed"), &json!(expected)));

    model.script([say("starting"), write(), say("done")]);
    let run = server.run(document).await;
    assert_eq!(steps(&run), ["ask succeeded 1", "send failed 1"]);
    let asked = model.requests().len();
    server.resume(text(&run["id"]), None).await;
    server.until(text(&run["id"]), "succeeded").await;
    assert_eq!((model.requests().len(), mock.count("/fail/1")), (asked, 2));
}

#[tokio::test]
async fn a_file_from_before_the_turn_does_not_pass_for_its_work() {
    let model = Model::new([say("done")]).await;
    let server = model.server(false).await;
    server.agent(json!({})).await;
    server.request("PUT", "/files/content?path=report.md").body("old").send().await.unwrap();
    let space = std::fs::read_dir(server.config.location.data.join("files")).unwrap().next().unwrap().unwrap();
    std::fs::File::open(space.path().join("report.md")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(server.run(json!({"steps": [ask(json!({"must_write": "report.md"}))]})).await["status"], "failed");
}

#[tokio::test]
async fn an_answer_can_be_held_to_words_skills_and_a_shape() {
    let model = Model::new([say("{\"n\": 1}"), call("data_set", json!({"value": 1})), say("{\"n\": 2}")]).await;
    let server = model.server(false).await;
    server.agent(json!({"skills": ["data.set"]})).await;
    let check = json!({"must_use": ["data.set"], "must_say": ["n"], "schema": {"required": ["n"]}});
    assert_eq!(server.run(json!({"steps": [ask(check)]})).await["output"]["json"], json!({"n": 2}));
    assert!(model.told("user")[1].contains("no call of `data.set` has succeeded"));
    for unmet in [json!({"must_say": ["absent"]}), json!({"schema": {"required": ["absent"]}})] {
        assert!(text(&server.run(json!({"steps": [ask(unmet)]})).await["error"]).contains("absent"));
    }
}

#[tokio::test]
async fn a_tasks_agent_governs_its_steps_and_its_sub_tasks() {
    let model = Model::new([say("ok")]).await;
    let server = model.server(false).await;
    server.agent(json!({"soul": "You are the analyst.", "skills": ["llm.*", "task.run"]})).await;
    let generate = json!({"id": "a", "skill": "llm.generate", "with": {"prompt": "p", "system": "Be short."}});
    let inner = server.task(json!({"steps": [set("c", json!(1))]})).await;
    let sub_task = json!({"id": "b", "skill": "task.run", "with": {"task": inner}});
    let run = server.run(json!({"agent": "helper", "steps": [generate, sub_task]})).await;
    assert_eq!(model.told("system"), ["You are the analyst.\n\nBe short."]);
    assert!(text(&run["error"]).ends_with("the agent `helper` may not use `data.set`"), "{run}");
}
