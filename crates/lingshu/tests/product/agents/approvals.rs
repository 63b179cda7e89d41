use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

fn append(content: &str) -> Reply {
    call("file_append", json!({"path": "log.txt", "content": content}))
}

#[tokio::test]
async fn an_approval_covers_exact_arguments_once_and_a_rejection_goes_back() {
    let model = Model::new([call("file_list", json!({})), append("a"), append("a"), say("done")]).await;
    let server = model.server(false).await;
    let run = server.send(&server.conversation(json!(["file.*"]), "dangerous").await, "go").await;
    let approval = server.approval().await;
    assert_eq!(approval["message"], "file.append {\n  \"path\": \"log.txt\",\n  \"content\": \"a\"\n}");
    assert_eq!(time(text(&approval["expires_at"])), server.now() + std::time::Duration::from_secs(300));
    assert_eq!(server.until(&run, "waiting").await["steps"][3]["approval"], approval["id"]);
    assert_eq!(lines(&server.list("/notifications?unread=true").await, "kind run"), [format!("approval_needed {run}")]);
    assert_eq!(server.decide("approve").await["step"], "call_2_1");
    assert_eq!(server.decide("reject").await["step"], "call_3_1");
    assert_eq!(server.until(&run, "succeeded").await["degraded"], true);
    assert_eq!(model.told("tool")[2], "Error: rejected by admin");
    let file = server.request("GET", "/files/content?path=log.txt").send().await.unwrap();
    assert_eq!(file.text().await.unwrap().trim(), "a");
    assert!(server.list("/notifications?unread=true").await.is_empty());
}

#[tokio::test]
async fn the_mode_can_be_switched_within_a_turn_and_silence_is_a_rejection() {
    let model = Model::new([call("file_list", json!({})), append("a"), say("done")]).await;
    let server = model.server(false).await;
    let chat = server.conversation(json!(["file.*"]), "all").await;
    let run = server.send(&chat, "go").await;
    let late = format!("/approvals/{}", text(&server.approval().await["id"]));
    server.ok("PATCH", &format!("/conversations/{chat}"), json!({"approval": "none"})).await;
    server.pass(300).await;
    let ended = server.until(&run, "succeeded").await;
    assert_eq!([&steps(&ended)[1], &steps(&ended)[3]], ["call_1_1 timed_out 0", "call_2_1 succeeded 1"]);
    assert_eq!(model.told("tool")[0], "Error: nobody approved it before it expired");
    assert_eq!(server.refusal("POST", &late, json!({"decision": "approve"})).await, "409 approval_closed");
}

#[tokio::test]
async fn neither_a_task_nor_another_agent_is_a_way_round_an_approval() {
    let model = Model::new([say("")]).await;
    let server = model.server(false).await;
    let task = server.task(json!({"steps": [set("a", json!(1))]})).await;
    server.agent(json!({"name": "lax", "skills": ["*"], "approval": "none"})).await;
    let delegate = call("agent_run", json!({"agent": "lax", "message": "write", "approval": "none"}));
    model.script([call("task_run", json!({"task": task})), delegate, append("a"), say("done")]);
    let run =
        server.send(&server.conversation(json!(["task.run", "agent.run", "file.*"]), "dangerous").await, "go").await;
    for skill in ["task.run", "file.append"] {
        assert!(text(&server.decide("reject").await["message"]).contains(&format!("{skill} {{")));
    }
    server.until(&run, "succeeded").await;
    assert_eq!(server.runs(&task).await, [] as [Value; 0]);
}

#[tokio::test]
async fn an_approval_to_run_a_task_covers_no_other_version_of_it() {
    let model = Model::new([call("task_run", json!({"task": "test"})), say("done")]).await;
    let server = model.server(false).await;
    let task = server.task(json!({"steps": [set("a", json!(1))]})).await;
    let run = server.send(&server.conversation(json!(["task.run", "data.set"]), "dangerous").await, "go").await;
    server.approval().await;
    server.ok("PUT", &format!("/tasks/{task}"), json!({"name": "test", "steps": [set("a", json!(2))]})).await;
    for version in [1, 2] {
        assert_eq!(server.runs(&task).await, [] as [Value; 0]);
        let asked = server.decide("approve").await;
        assert!(text(&asked["message"]).starts_with(&format!("this runs version {version} of the task `test`")));
    }
    server.until(&run, "succeeded").await;
    assert_eq!(model.told("tool"), ["2"]);
}

#[tokio::test]
async fn nothing_that_a_model_has_read_leaves_in_an_address_unasked() {
    let (mock, model) = (Mock::new().await, Model::new([say("")]).await);
    let server = model.server(true).await;
    server.agent(json!({"name": "inner", "skills": ["*"]})).await;
    let (typed, made) = (format!("{}/ok/typed", mock.url), format!("{}/ok/typed?data=1", mock.url));
    model.script([
        call("web_fetch", json!({"url": typed})),
        call("web_fetch", json!({"url": made})),
        call("http_request", json!({"url": typed, "query": {"data": 1}})),
        call("agent_run", json!({"agent": "inner", "message": made})),
        call("web_fetch", json!({"url": made})),
        say("done"),
    ]);
    let chat = server.conversation(json!(["web.fetch", "http.request", "agent.run"]), "dangerous").await;
    let run = server.send(&chat, &format!("Read {typed}")).await;
    for step in ["call_2_1", "call_3_1", "call_1_1"] {
        assert_eq!(server.decide("reject").await["step"], step);
    }
    server.until(&run, "succeeded").await;
    assert_eq!(mock.hits().len(), 1);
}
