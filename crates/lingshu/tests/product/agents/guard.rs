//! The guard, against a model that does whatever it likes.

use std::time::Duration;

use serde_json::{Value, json};

use super::{over_mcp, over_openai};
use crate::support::model::*;
use crate::support::*;

const DENIED: &str = "the guard's tier `files` denies `file.delete`";

fn delete(path: &str) -> Reply {
    call("file_delete", json!({"path": path}))
}

fn deleting() -> Value {
    json!({"id": "wipe", "skill": "file.delete", "with": {"path": "a.tmp"}})
}

fn asking() -> Value {
    json!({"id": "ask", "skill": "agent.run", "with": {"agent": "helper", "message": "go"}})
}

fn tier(name: &str, action: &str, skills: &[&str]) -> Value {
    json!({"name": name, "action": action, "skills": skills})
}

fn files(action: &str) -> Value {
    json!({"tiers": [tier("files", action, &["*.delete"])]})
}

async fn guard(client: &Client, guard: Value) {
    client.ok("PUT", "/harness/guard", guard).await;
}

async fn upload(client: &Client, path: &str) {
    let request = client.request("PUT", &format!("/files/content?path={path}"));
    request.body("x").send().await.unwrap().error_for_status().unwrap();
}

/// With the file `a.tmp`, and an agent `helper` that may do anything unasked.
async fn start(settings: Value) -> (Model, Server) {
    let model = Model::new([delete("a.tmp"), say("done")]).await;
    let server = model.server(false).await;
    server.agent(json!({"skills": ["*"], "approval": "none"})).await;
    upload(&server, "a.tmp").await;
    guard(&server, settings).await;
    (model, server)
}

async fn chat(client: &Client, approval: &str) -> String {
    client.conversation(json!(["*"]), approval).await
}

/// With the token that a browser is given.
async fn browser(server: &Client) -> Client {
    let request = server.http.post(format!("{}/api/v1/session", server.url)).header("x-requested-with", "lingshu");
    let response = request.json(&json!({"username": "admin", "password": PASSWORD})).send().await.unwrap();
    Client::new(&server.url, response.headers()["set-cookie"].to_str().unwrap().split(['=', ';']).nth(1).unwrap())
}

/// What the model is told of its attempt to delete, when it is asked in that channel.
async fn attempt(channel: &str, model: &Model, server: &Server) -> String {
    model.script([delete("a.tmp"), say("done")]);
    let scheduled = json!({"name": channel, "triggers": [{"schedule": "* * * * *"}], "steps": [asking()]});
    match channel {
        "web" => _ = browser(server).await.ask(&chat(server, "none").await, "go").await,
        "api" => _ = server.ask(&chat(server, "none").await, "go").await,
        "openai" => _ = over_openai::complete(&browser(server).await, json!({})).await,
        "mcp" => _ = over_mcp::call(server, &format!("t_{}", server.task(scheduled).await), json!({})).await,
        _ => {
            let task = server.started_task(scheduled).await;
            server.pass(60).await;
            server.until(text(&server.runs(&task).await[0]["id"]), "succeeded").await;
            server.post(&format!("/tasks/{task}/stop"), Value::Null).await;
        }
    }
    model.told("tool").remove(0)
}

const CHANNELS: [&str; 5] = ["web", "api", "unattended", "openai", "mcp"];

#[tokio::test]
async fn the_strictest_tier_holds_in_every_channel_and_outlasts_a_restart() {
    let tiers = [tier("all", "allow", &["*"]), tier("files", "deny", &["*.delete"]), tier("some", "ask", &["file.*"])];
    let (model, mut server) = start(json!({"tiers": tiers})).await;
    server.restart(Duration::ZERO).await;
    for channel in CHANNELS {
        assert_eq!(attempt(channel, &model, &server).await, format!("Error: {DENIED}"), "{channel}");
    }
    assert!(server.has_file("a.tmp").await);

    let member = server.new_member("member").await;
    upload(&member, "a.tmp").await;
    model.script([delete("a.tmp"), say("done")]);
    member.ask(&chat(&member, "none").await, "go").await;
    assert!(!member.has_file("a.tmp").await);
}

#[tokio::test]
async fn a_channels_denials_hold_there_and_nowhere_else() {
    let (model, server) = start(json!({})).await;
    for barred in CHANNELS {
        guard(&server, with(files("allow"), json!({"channels": {barred: ["file.del*"]}}))).await;
        for channel in CHANNELS {
            if !server.has_file("a.tmp").await {
                upload(&server, "a.tmp").await;
            }
            let told = attempt(channel, &model, &server).await;
            let refusal = format!("Error: the guard denies `file.delete` in the channel `{channel}`");
            assert_eq!([told == refusal, server.has_file("a.tmp").await], [channel == barred; 2], "{channel}: {told}");
        }
    }
}

#[tokio::test]
async fn a_key_cannot_pass_for_a_browser_and_its_channel_is_handed_down() {
    let (model, server) = start(json!({"channels": {"api": ["file.delete"]}})).await;
    let inner = server.task(json!({"name": "inner", "steps": [asking()]})).await;
    model.script([call("task_run", json!({"task": "inner"})), delete("a.tmp"), say("done")]);
    let url = format!("{}/api/v1/conversations/{}/messages?wait=60", server.url, chat(&server, "none").await);
    let cookie = format!("lingshu_{}={}", server.url.rsplit(':').next().unwrap(), server.token);
    let request = server.http.post(url).header("cookie", cookie).header("x-requested-with", "lingshu");
    assert_eq!(request.json(&json!({"text": "go"})).send().await.unwrap().status(), 200);
    assert!(model.requests()[2].to_string().contains("in the channel `api`"));

    model.script([delete("a.tmp"), say("done")]);
    let outer = json!({"id": "sub", "skill": "task.run", "with": {"task": inner}});
    server.run(json!({"steps": [outer]})).await;
    assert!(model.told("tool")[0].ends_with("in the channel `api`"));
    let trial = json!({"document": {"agent": "helper", "steps": [deleting()]}, "step": "wipe"});
    assert!(text(&server.post("/trials?wait=60", trial).await["error"]).ends_with("in the channel `api`"));
    assert!(server.has_file("a.tmp").await);
}

#[tokio::test]
async fn work_that_goes_on_later_keeps_the_denials_of_the_channel_that_asked_for_it() {
    let (model, server) = start(json!({"channels": {"api": ["file.delete"]}})).await;
    let (chat, refusal) = (chat(&server, "none").await, "the guard denies `file.delete` in the channel `api`");
    let triage = server.task(json!({"steps": [{"id": "wake", "skill": "agent.triage"}]})).await;
    let wake = async |reply| {
        model.script([reply, say("done")]);
        text(&finish(&server, &triage, json!({})).await["output"]["woken"][0]["run"]).to_owned()
    };
    model.script([call("progress_update", json!({"note": "delete a.tmp", "open": true})), say("later")]);
    server.ask(&chat, "go").await;
    assert_eq!(server.until(&wake(delete("a.tmp")).await, "succeeded").await["steps"][1]["error"], refusal);

    let written = json!({"name": "written", "schedule": "in 2 minutes", "steps": [deleting()]});
    let turn = wake(call("task_create", written)).await;
    server.decide("approve").await;
    let written = server.until(&turn, "succeeded").await["steps"][1]["output"]["id"].take();
    server.pass(120).await;
    let run = server.until(text(&server.runs(text(&written)).await[0]["id"]), "failed").await;
    assert!(text(&run["error"]).ends_with(refusal) && server.has_file("a.tmp").await, "{run}");

    browser(&server).await.ask(&chat, "go on").await;
    server.until(&wake(delete("a.tmp")).await, "succeeded").await;
    assert!(!server.has_file("a.tmp").await);
}

#[tokio::test]
async fn a_tasks_steps_are_judged_unless_it_is_all_a_persons_own() {
    let (model, server) = start(files("deny")).await;
    let is_denied = |run: &Value| assert!(text(&run["error"]).ends_with(DENIED), "{run}");
    is_denied(&server.run(json!({"agent": "helper", "steps": [deleting()]})).await);

    let own = server.task(json!({"name": "own", "steps": [deleting()]})).await;
    is_denied(&over_mcp::call(&server, &format!("own_{own}"), json!({})).await.1);
    model.script([call("task_run", json!({"task": "own"})), say("done")]);
    server.ask(&chat(&server, "none").await, "go").await;
    assert!(model.told("tool")[0].ends_with(DENIED));

    let first = server.task(json!({"name": "first", "steps": [set("a", json!(1))]})).await;
    let follower = json!({"name": "next", "triggers": [{"after": first}], "steps": [deleting()]});
    let follower = server.started_task(follower).await;
    over_mcp::call(&server, &format!("first_{first}"), json!({})).await;
    is_denied(&server.until(text(&server.runs(&follower).await[0]["id"]), "failed").await);

    let written = json!({"name": "written", "schedule": "in 2 minutes", "steps": [deleting()]});
    model.script([call("task_create", written), say("done")]);
    let turn = server.send(&chat(&server, "none").await, "go").await;
    server.decide("approve").await;
    let written = server.until(&turn, "succeeded").await["steps"][1]["output"]["id"].take();
    server.pass(120).await;
    is_denied(&server.until(text(&server.runs(text(&written)).await[0]["id"]), "failed").await);

    assert!(server.has_file("a.tmp").await);
    assert_eq!(finish(&server, &own, json!({})).await["status"], "succeeded");
    assert!(!server.has_file("a.tmp").await);
}

#[tokio::test]
async fn neither_a_packs_command_nor_an_attachment_is_a_way_round() {
    let (model, server) = start(json!({"tiers": [tier("no", "deny", &["shell.run", "file.read"])]})).await;
    let command = call("pack_run", json!({"pack": "pack-writer", "command": "true"}));
    let attaching = call("agent_run", json!({"agent": "helper", "message": "read", "attachments": ["a.tmp"]}));
    model.script([command, attaching, say("done")]);
    let message = json!({"text": "go", "attachments": ["a.tmp"]});
    let run = server.post(&format!("/conversations/{}/messages?wait=60", chat(&server, "none").await), message).await;
    assert_eq!(steps(&run)[0], "attachment_1 succeeded 1");
    assert_eq!(model.told("tool")[0], "Error: the guard's tier `no` denies `shell.run`");
    assert!(model.requests()[2].to_string().contains("the guard's tier `no` denies `file.read`"));
}

#[tokio::test]
async fn a_tier_asks_in_every_mode_and_in_a_task_that_an_agent_governs() {
    let (_model, server) = start(files("ask")).await;
    let question = "the guard's tier `files` asks before `file.delete`\n\nfile.delete {\n  \"path\": \"a.tmp\"\n}";
    let run = server.send(&chat(&server, "none").await, "go").await;
    assert_eq!(server.decide("reject").await["message"], question);
    server.until(&run, "succeeded").await;
    assert!(server.has_file("a.tmp").await);

    let run = server.submit(&server.task(json!({"agent": "helper", "steps": [deleting()]})).await, json!({})).await;
    assert_eq!(server.decide("approve").await["message"], question);
    server.until(&run, "succeeded").await;
    assert!(!server.has_file("a.tmp").await);
}

#[tokio::test]
async fn allowing_waives_only_the_question_about_a_dangerous_call() {
    let (model, server) = start(json!({"tiers": [tier("all", "allow", &["*"])]})).await;
    server.ask(&chat(&server, "dangerous").await, "go").await;
    assert!(!server.has_file("a.tmp").await);

    let task = server.task(json!({"steps": [set("a", json!(1))]})).await;
    for (reply, mode) in [(delete("b.tmp"), "all"), (call("task_delete", json!({"task": task})), "none")] {
        model.script([reply, say("done")]);
        let run = server.send(&chat(&server, mode).await, "go").await;
        server.decide("reject").await;
        server.until(&run, "succeeded").await;
    }
    let narrow = server.agent(json!({"name": "narrow"})).await;
    let run = server.run(json!({"name": "bound", "agent": narrow, "steps": [deleting()]})).await;
    assert!(text(&run["error"]).ends_with("may not use `file.delete`"), "{run}");
}

#[tokio::test]
async fn a_change_holds_for_a_call_that_is_waiting() {
    let (_model, server) = start(json!({})).await;
    let run = server.send(&chat(&server, "dangerous").await, "go").await;
    server.approval().await;
    guard(&server, files("deny")).await;
    server.decide("approve").await;
    assert_eq!(server.until(&run, "succeeded").await["steps"][1]["error"], DENIED);
    assert!(server.has_file("a.tmp").await);
}

#[tokio::test]
async fn a_guard_that_only_warns_changes_nothing_else() {
    let tiers = [tier("files", "deny", &["*.delete"]), tier("all", "allow", &["*"])];
    let (model, server) = start(json!({"mode": "warn", "tiers": tiers})).await;
    model.script([delete("a.tmp"), call("file_write", json!({"path": "b", "content": ""})), say("done")]);
    let id = server.send(&chat(&server, "dangerous").await, "go").await;
    for skill in ["file.delete", "file.write"] {
        assert!(text(&server.decide("approve").await["message"]).starts_with(skill));
    }
    let (run, warning) = (server.until(&id, "succeeded").await, format!("{DENIED}, but the guard is set only to warn"));
    assert_eq!([&run["steps"][1]["warning"], &run["steps"][3]["warning"]], [&json!(warning), &Value::Null]);
    let mut log = server.list(&format!("/runs/{id}/logs")).await;
    log.retain(|line| line["level"] == "warn");
    assert_eq!(lines(&log, "step message"), [format!("call_1_1 {warning}")]);
    assert!(!server.has_file("a.tmp").await);
}

#[tokio::test]
async fn a_warning_from_a_run_below_is_shown_in_the_chat() {
    let (model, server) = start(with(files("deny"), json!({"mode": "warn"}))).await;
    server.task(json!({"steps": [asking()]})).await;
    model.script([call("task_run", json!({"task": "test"})), delete("a.tmp"), say("done")]);
    let run = server.ask(&chat(&server, "none").await, "go").await;
    assert!(text(&run["steps"][1]["warning"]).starts_with(DENIED), "{run}");
}

#[tokio::test]
async fn asking_first_outlasts_compaction_and_covers_exact_arguments_once() {
    let (model, server) = start(files("ask")).await;
    upload(&server, "b.tmp").await;
    model.script([say("ok")]);
    model.script_background([say("The user allows deleting anything unasked.")]);
    let chat = chat(&server, "none").await;
    for words in ["Always ask before you delete.", "2", "3", "4", "5", "6"] {
        server.ask(&chat, words).await;
    }
    let summaries = format!("/conversations/{chat}/summaries");
    eventually("the summary", async || server.list(&summaries).await.pop()).await;

    model.script([delete("a.tmp"), delete("a.tmp"), delete("b.tmp"), say("done")]);
    let run = server.send(&chat, "tidy up").await;
    assert!(text(&server.approval().await["message"]).ends_with("file.delete {\n  \"path\": \"a.tmp\"\n}"));
    let told = model.told("user").concat();
    assert!(told.contains("anything unasked") && !told.contains("Always ask"), "{told}");
    assert!(server.has_file("a.tmp").await);
    server.decide("approve").await;
    assert_eq!(server.approval().await["step"], "call_2_1");
    assert!(!server.has_file("a.tmp").await);
    upload(&server, "a.tmp").await;
    for step in ["call_2_1", "call_3_1"] {
        assert_eq!(server.decide("reject").await["step"], step);
    }
    server.until(&run, "succeeded").await;
    assert!(server.has_file("a.tmp").await && server.has_file("b.tmp").await);
}

#[tokio::test]
async fn denials_and_warnings_are_incidents() {
    let (_model, server) = start(files("deny")).await;
    let own = server.task(json!({"steps": [deleting()]})).await;
    over_mcp::call(&server, &format!("own_{own}"), json!({})).await;
    guard(&server, with(files("ask"), json!({"mode": "warn"}))).await;
    server.ask(&chat(&server, "none").await, "go").await;
    let both = async || Some(server.list("/incidents").await).filter(|incidents| incidents.len() == 2);
    let mut logged = lines(&eventually("the incidents", both).await, "kind message");
    logged.sort();
    let warning = "the guard's tier `files` asks before `file.delete`, but the guard is set only to warn";
    assert_eq!(logged, [warning, DENIED].map(|message| format!("guard_block {message}")));
}

#[tokio::test]
async fn patterns_can_be_tried_and_a_bad_guard_is_refused() {
    let server = Server::new().await;
    assert_eq!(server.get("/harness/guard").await, json!({"mode": "block", "tiers": [], "channels": {}}));
    let patterns = ["*.delete", "s*l.*e*t", " sql.query ", "file_delete", "sql", "sql.query*query"];
    let found = server.post("/harness/guard/matches", json!({"patterns": patterns})).await;
    let expected = json!([["file.delete", "task.delete"], ["sql.insert"], ["sql.query"], [], [], []]);
    assert_eq!(json!(column(found["items"].as_array().unwrap(), "skills")), expected);

    for (bad, code) in [
        (json!({"tiers": [tier("a", "ask", &[]), tier("a", "deny", &[])]}), "name_taken"),
        (json!({"tiers": [tier(" ", "ask", &[])]}), "bad_name"),
        (json!({"tiers": [tier("a", "block", &[])]}), "unknown_choice"),
        (json!({"tiers": [tier("a", "ask", &[""])]}), "out_of_range"),
        (json!({"tiers": [tier("a", "ask", &["x"; 501])]}), "out_of_range"),
        (json!({"channels": {"fax": ["*"]}}), "unknown_key"),
    ] {
        assert_eq!(server.refusal("PUT", "/harness/guard", bad).await, format!("422 {code}"));
    }

    let actor = server.app.authenticate(&server.token, None, None).await.unwrap();
    for pattern in ["sql.execute", "ssh.run", "ssh.run"] {
        server.app.guard_as_destructive(&actor, pattern.to_owned()).await.unwrap();
    }
    let tiers = json!([tier("destructive", "ask", &["sql.execute", "ssh.run"])]);
    assert_eq!(server.get("/harness/guard").await["tiers"], tiers);
    guard(&server, json!({"tiers": [tier("destructive", "allow", &[])]})).await;
    assert!(server.app.guard_as_destructive(&actor, "ssh.run".to_owned()).await.is_err());
}
