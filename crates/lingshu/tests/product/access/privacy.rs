//! What stays one member's own inside a team.

use serde_json::{Value, json};

use super::one_step;
use crate::support::model::{Model, call, say};
use crate::support::*;

#[tokio::test]
async fn what_a_conversation_starts_is_its_users_alone() {
    let model = Model::new([call("task_run", json!({"task": "inner"})), say("Done.")]).await;
    let server = model.server(false).await;
    let Team { admin, editor, .. } = server.team("ops").await;
    let inner = admin.task(json!({"name": "inner", "steps": [set("a", json!("whispered"))]})).await;
    editor.ask(&editor.conversation(json!(["task.run", "data.set"]), "none").await, "Run it.").await;
    let child = editor.runs(&inner).await.remove(0)["id"].take();

    assert!(admin.list("/runs").await.is_empty());
    assert_eq!(admin.status_of("GET", &format!("/runs/{}", text(&child))).await, 404);
    assert_eq!(admin.get(&format!("/tasks/{inner}")).await["last_run"], Value::Null);
    let document = json!({"name": "t", "steps": [set("a", json!(1)), set("b", json!("{{ steps.a.output }}"))]});
    let trial = json!({"document": document, "step": "b", "samples": {"a": child}});
    assert_eq!(admin.refusal("POST", "/trials", trial.clone()).await, "422 sample_missing");
    assert_eq!(editor.post("/trials?wait=60", trial).await["output"], "whispered");
}

#[tokio::test]
async fn attachments_are_read_in_ones_own_conversations_and_by_nothing_else() {
    let model = Model::new([say("Read.")]).await;
    let server = model.server(false).await;
    let Team { admin, editor, .. } = server.team("ops").await;
    let path = "attachments/2027-01-04/payslip.txt";
    editor.put_file(path, "whispered").await;
    let conversation = editor.conversation(json!(["file.read", "document.read"]), "none").await;
    let message = json!({"text": "Read it.", "attachments": [path]});
    editor.post(&format!("/conversations/{conversation}/messages?wait=60"), message).await;
    assert!(json!(model.requests()).to_string().contains("whispered"));

    assert!(editor.has_file(path).await && !admin.has_file(path).await);
    assert!(admin.list("/files?recursive=true").await.is_empty());
    assert!(!json!(admin.list("/audit").await).to_string().contains("payslip"));
    let run = editor.run(one_step("file.read", json!({"path": path}))).await;
    assert!(text(&run["error"]).contains("each person's own files"), "{run}");
}

#[tokio::test]
async fn a_teams_tasks_have_a_memory_of_their_own() {
    let model = Model::new([call("memory_remember", json!({"text": "Pump 3 leaks."})), say("Done.")]).await;
    let server = model.server(false).await;
    let Team { editor, viewer, .. } = server.team("ops").await;
    let agent = editor.agent(json!({"skills": ["memory.remember"], "approval": "none"})).await;
    let items = format!("/agents/{agent}/memory/items");
    editor.post(&items, json!({"text": "I am whispered about.", "profile": true})).await;
    let run = editor.run(one_step("agent.run", json!({"agent": agent, "message": "Who am I?"}))).await;
    assert_eq!(run["status"], "succeeded", "{run}");
    assert!(!json!(model.requests()).to_string().contains("whispered"));
    assert_eq!(lines(&viewer.list(&format!("{items}?kind=fact&shared=true")).await, "text"), ["Pump 3 leaks."]);
    assert!(editor.list(&format!("{items}?kind=fact")).await.is_empty());
    editor.post(&format!("/agents/{agent}/memory/condense?shared=true"), Value::Null).await;
    eventually("the team's memory to be condensed", async || model.background_requests().pop()).await;
}

#[tokio::test]
async fn triage_wakes_a_conversation_as_its_own_user_and_tells_the_team_no_title() {
    let model = Model::new([say("Done.")]).await;
    let server = model.server(false).await;
    let Team { id, admin, editor, .. } = server.team("ops").await;
    admin.ok("PUT", "/harness/progress", json!({"enabled": true})).await;
    let path =
        format!("/conversations/{}", text(&editor.post("/conversations", json!({"title": "whispered"})).await["id"]));
    editor.ok("PUT", &format!("{path}/progress"), json!({"text": "Half is left."})).await;
    let triage = admin.task(one_step("agent.triage", json!({}))).await;
    let output = finish(&admin, &triage, json!({})).await["output"].take();
    assert!(!output.to_string().contains("whispered"));
    let woken = text(&output["woken"][0]["run"]);
    editor.until(woken, "succeeded").await;
    assert_eq!(admin.status_of("GET", &format!("/runs/{woken}")).await, 404);

    admin.ok("PATCH", &format!("/teams/{id}/members/{}", editor.user_id().await), json!({"role": "viewer"})).await;
    assert_eq!(finish(&admin, &triage, json!({})).await["output"]["left"][0]["reason"], "no_rights");
}

#[tokio::test]
async fn each_member_reads_a_teams_notifications_for_themselves() {
    let server = Server::new().await;
    let Team { admin, viewer, .. } = server.team("ops").await;
    let task = admin.task(one_step("flow.approve", json!({"message": "?"}))).await;
    let ask = async || admin.until(&admin.submit(&task, json!({})).await, "waiting").await;
    let unread = async |client: &Client| client.list("/notifications?unread=true").await.len();
    for _ in 0..3 {
        ask().await;
    }
    let first = viewer.list("/notifications").await.remove(1)["id"].take();
    assert!(viewer.post(&format!("/notifications/{}/read", text(&first)), Value::Null).await["read_at"].is_string());
    assert_eq!([unread(&viewer).await, unread(&admin).await], [2, 3]);
    viewer.post("/notifications/read", Value::Null).await;
    ask().await;
    assert_eq!([unread(&viewer).await, unread(&admin).await], [1, 4]);
    let is_read = Vec::from_iter(viewer.list("/notifications").await.iter().map(|it| it["read_at"].is_string()));
    assert_eq!(is_read, [false, true, true, true]);
    // What has been decided is news to nobody.
    let latest = admin.list("/approvals").await.remove(0)["id"].take();
    admin.post(&format!("/approvals/{}", text(&latest)), json!({"decision": "approve"})).await;
    assert_eq!([unread(&viewer).await, unread(&admin).await], [0, 3]);
}

#[tokio::test]
async fn a_private_space_that_is_handed_over_keeps_its_conversations_private() {
    let model = Model::new([say("Done.")]).await;
    let server = model.server(false).await;
    let (leaver, heir) = (server.new_member("leaver").await, server.new_member("heir").await);
    leaver.put_file("attachments/a.txt", "whispered").await;
    leaver.put_file("b.txt", "for all").await;
    leaver.ask(&leaver.conversation(json!([]), "none").await, "whispered").await;
    let user = format!("/users/{}", leaver.user_id().await);
    server.ok("PATCH", &user, json!({"disabled": true})).await;
    let heir =
        heir.within(text(&server.post(&format!("{user}/handover"), json!({"to": heir.user_id().await})).await["team"]));
    assert!(heir.list("/conversations").await.is_empty() && heir.list("/runs").await.is_empty());
    assert_eq!(lines(&heir.list("/files?recursive=true").await, "path"), ["b.txt"]);
}

#[tokio::test]
async fn conversations_from_before_teams_belong_to_the_owner_of_their_space() {
    let model = Model::new([call("file_write", json!({"path": "a", "content": "a"}))]).await;
    let mut server = model.server(false).await;
    server.send(&server.conversation(json!(["file.write"]), "all").await, "Write it.").await;
    server.approval().await;
    let task = server.task(one_step("flow.approve", json!({"message": "?"}))).await;
    server.until(&server.submit(&task, json!({})).await, "waiting").await;
    let rows = async |server: &Server| {
        let mut rows = server.app.engine.store.dump().await;
        rows.retain(|row| {
            ["conversations ", "approvals ", "notifications "].iter().any(|table| row.starts_with(table))
        });
        rows
    };
    let before = rows(&server).await;

    let file = format!("sqlite://{}", server.config.location.data.join("lingshu.db").display());
    let undo = "update conversations set user_id = null; update approvals set user_id = null; \
                update notifications set user_id = null; update runs set personal = false; \
                delete from seaql_migrations where version = 'm0023_privacy'";
    for sql in undo.split(';') {
        lingshu_store::testing::execute(server.config.location.database.as_ref().unwrap_or(&file), sql).await;
    }
    server.restart(std::time::Duration::ZERO).await;
    assert_eq!(rows(&server).await, before);
    let runs = server.app.engine.store.unfinished().await.unwrap().0;
    assert_eq!(Vec::from_iter(runs.iter().map(|run| run.personal)), [true, false]);
}
