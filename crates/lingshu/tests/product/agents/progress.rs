use std::time::Duration;

use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

fn note(words: &str, open: bool) -> Reply {
    call("progress_update", json!({"note": words, "open": open}))
}

fn triage_task(with: Value) -> Value {
    json!({"name": "triage", "steps": [{"id": "wake", "skill": "agent.triage", "with": with}]})
}

/// Its output, once the turns that it began have ended.
async fn triage(client: &Client, with: Value) -> Value {
    let output = client.run(triage_task(with)).await["output"].clone();
    for woken in output["woken"].as_array().unwrap() {
        client.until(text(&woken["run"]), "succeeded").await;
    }
    output
}

async fn why_left(client: &Client, with: Value) -> Vec<String> {
    lines(triage(client, with).await["left"].as_array().unwrap(), "reason")
}

/// A conversation whose note a person has opened, and the note's path.
async fn opened(client: &Client, words: &str) -> (String, String) {
    let conversation = client.conversation(json!(["progress.update", "file.write"]), "dangerous").await;
    let path = format!("/conversations/{conversation}/progress");
    client.ok("PUT", &path, json!({"text": words})).await;
    (conversation, path)
}

#[tokio::test]
async fn the_agent_and_a_person_keep_one_note() {
    let model = Model::new([note("一号机已查，二号机未查", true), say("ok")]).await;
    let server = model.server(false).await;
    let conversation = server.conversation(json!(["progress.update"]), "dangerous").await;
    let path = format!("/conversations/{conversation}/progress");
    assert_eq!(lines(&[server.get(&path).await], "state revision"), ["done 0"]);

    assert_eq!(server.ask(&conversation, "查两台设备").await["status"], "succeeded");
    assert_eq!(lines(&[server.get(&path).await], "text state revision"), ["一号机已查，二号机未查 open 1"]);
    assert_eq!(server.refusal("PUT", &path, json!({"text": "stale", "revision": 0})).await, "409 conflict");
    assert_eq!(server.refusal("PUT", &path, json!({"text": "长".repeat(4001)})).await, "422 out_of_range");
    server.ok("PUT", &path, json!({"text": "三号机也要查", "revision": 1})).await;
    server.ask(&conversation, "继续").await;
    assert!(model.told("user").pop().unwrap().contains("三号机也要查"));

    server.ok("PUT", "/harness/progress", json!({"enabled": false})).await;
    server.ask(&conversation, "继续").await;
    assert_eq!((model.told("user").pop().unwrap(), model.tools()), ("继续".to_owned(), vec![]));
    assert_eq!(server.ok("PUT", &path, json!({"text": " ", "open": true})).await["state"], "done");
}

#[tokio::test]
async fn a_schedule_wakes_open_work_until_it_is_done_and_then_asks_no_model() {
    let model = Model::new([note("2 of 3", true), say("more to do"), note("3 of 3", false), say("done")]).await;
    let mut server = model.server(false).await;
    let (conversation, path) = opened(&server, "1 of 3").await;
    opened(&server.new_member("other").await, "not yours").await;
    let task =
        server.started_task(with(triage_task(json!({})), json!({"triggers": [{"schedule": "0 * * * *"}]}))).await;

    let mut counts = Vec::new();
    for hour in 1..=4 {
        server.pass(3600).await;
        let run = eventually("the slot's run", async || server.runs(&task).await.get(hour - 1).cloned()).await;
        let output = server.until(text(&run["id"]), "succeeded").await["output"].clone();
        for woken in output["woken"].as_array().unwrap() {
            assert_eq!(server.until(text(&woken["run"]), "succeeded").await["input"]["woken"], true);
        }
        counts.push(output["count"].clone());
        server.restart(Duration::ZERO).await;
    }
    assert_eq!((json!(counts), model.requests().len()), (json!([1, 1, 0, 0]), 4));
    assert!(model.requests()[0].to_string().contains("1 of 3"));
    assert_eq!(server.get(&path).await["state"], "done");
    assert_eq!(server.list(&format!("/conversations/{conversation}/messages")).await.len(), 2);
    assert_eq!(lines(&server.list("/notifications").await, "message"), ["3 of 3"]);
}

#[tokio::test]
async fn a_woken_agent_sees_the_longest_note_whole_and_recalls_by_it() {
    let model = Model::new([say("ok")]).await;
    let server = model.server(false).await;
    let chat = server.post("/conversations", json!({})).await;
    let (fact, note) = ("锅炉的安全压力是 1.6 兆帕", "核对锅炉的安全压力。".repeat(400));
    server.post(&format!("/agents/{}/memory/items", text(&chat["agent"])), json!({"text": fact})).await;
    server.ok("PUT", &format!("/conversations/{}/progress", text(&chat["id"])), json!({"text": note})).await;
    triage(&server, json!({})).await;
    let told = model.told("user").remove(0);
    assert_eq!([told.contains(&note), told.contains(fact)], [true; 2]);
}

#[tokio::test]
async fn triage_gives_up_on_work_that_goes_nowhere_until_a_person_writes() {
    let model = Model::new([say("later")]).await;
    let server = model.server(false).await;
    server.ok("PUT", "/harness/progress", json!({"most_idle_wakes": 2, "most_wakes": 3})).await;
    let (conversation, path) = opened(&server, "还差一项").await;
    for _ in 0..2 {
        assert_eq!(triage(&server, json!({})).await["count"], 1);
    }
    assert!(model.told("user").pop().unwrap().contains("无人值守"));
    assert_eq!(why_left(&server, json!({})).await, ["stalled"]);
    assert_eq!(triage(&server, json!({})).await, json!({"count": 0, "woken": [], "left": []}));
    assert_eq!((&server.get(&path).await["state"], server.list("/notifications").await.len()), (&json!("stalled"), 1));

    server.ask(&conversation, "go on").await;
    for step in 0..3 {
        model.script([note(&format!("step {step}"), true), say("busy")]);
        assert_eq!(triage(&server, json!({})).await["count"], 1);
    }
    assert_eq!(why_left(&server, json!({})).await, ["stalled"]);
    let told = lines(&server.list("/notifications").await, "message");
    assert!(told[0].starts_with("Triage has stopped") && told[1].starts_with("自动跟进已不再唤醒"), "{told:?}");
}

#[tokio::test]
async fn triage_leaves_alone_what_is_at_work_was_stopped_or_is_recent() {
    let model = Model::new([Reply::Stalled("…")]).await;
    let server = model.server(false).await;
    let (conversation, _) = opened(&server, "left to do").await;
    let run = server.send(&conversation, "work").await;
    model.until_asked(1).await;
    assert_eq!(why_left(&server, json!({})).await, ["at_work"]);
    server.post(&format!("/runs/{run}/cancel"), json!({})).await;
    server.until(&run, "cancelled").await;
    assert_eq!(why_left(&server, json!({})).await, ["stopped"]);

    model.script([say("ok")]);
    server.ask(&conversation, "again").await;
    assert_eq!(why_left(&server, json!({"quiet_for": "10m"})).await, ["recent"]);
    server.skip(600);
    server.agent(json!({})).await;
    assert_eq!(triage(&server, json!({"agent": "helper"})).await["count"], 0);
    assert_eq!(triage(&server, json!({"quiet_for": "10m"})).await["count"], 1);
}

#[tokio::test]
async fn a_woken_turn_still_asks_and_no_agent_wakes_another() {
    let model = Model::new([call("file_write", json!({"path": "a.txt", "content": "a"})), say("ok")]).await;
    let server = model.server(false).await;
    opened(&server, "write a.txt").await;
    let run = server.run(triage_task(json!({}))).await["output"]["woken"][0]["run"].clone();
    assert_eq!(server.approval().await["run"], run);
    // Longer than a person in a chat is given.
    server.pass(3600).await;
    server.decide("approve").await;
    assert_eq!(steps(&server.until(text(&run), "succeeded").await)[1], "call_1_1 succeeded 1");

    model.script([call("agent_triage", json!({})), say("ok")]);
    server.ask(&server.conversation(json!(["*"]), "none").await, "wake them").await;
    assert!(model.told("tool")[0].contains("a task that a person wrote"));
}

#[tokio::test]
async fn settings_belong_to_a_space_and_are_checked() {
    let mut server = Server::new().await;
    let path = "/harness/progress";
    assert_eq!(server.refusal("PUT", path, json!({"longest_note": 5})).await, "422 out_of_range");
    assert_eq!(server.call("PUT", path, json!({"longest": 500})).await.0, 422);
    server.ok("PUT", path, json!({"longest_note": 500})).await;
    server.restart(Duration::ZERO).await;
    assert_eq!(server.get(path).await["longest_note"], 500);
    assert_eq!(server.new_member("other").await.get(path).await["longest_note"], 4000);
}
