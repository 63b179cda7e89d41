use std::collections::HashSet;

use lingshu_core::Id;
use lingshu_store::Page;

use super::*;

async fn whole(client: &Client, run: &Value, request: &Value) -> Value {
    client.get(&format!("/runs/{}/requests/{}", text(&run["id"]), text(&request["id"]))).await
}

#[tokio::test]
async fn each_request_is_kept_as_it_was_sent_whatever_changes_later() {
    let (model, server) = strict_model(ROOMY).await;
    model.script([call("data_set", json!({"value": "一\u{0}"})), Reply::Status(400)]);
    let agent = server.agent(json!({"soul": "Old soul.", "skills": ["data.set"]})).await;
    let chat = text(&server.post("/conversations", json!({"agent": agent})).await["id"]).to_owned();
    let run = server.ask(&chat, "go").await;
    server.ok("PUT", &format!("/agents/{agent}"), json!({"name": "helper", "soul": "New soul."})).await;

    let listed = requests(&server, &run).await;
    assert_eq!(lines(&listed, "step sent input_tokens"), ["reply_1 true 10000", "reply_2 true null"]);
    assert!(listed[0]["error"].is_null() && text(&listed[1]["error"]).contains("400"));
    assert_eq!(lines(&listed, "id"), model.ids());
    let log = lines(&server.list(&format!("/runs/{}/logs", text(&run["id"]))).await, "message").join("\n");
    for (request, sent) in listed.iter().zip(model.requests()) {
        assert_eq!(whole(&server, &run, request).await["body"].to_string(), sent.to_string());
        assert!(log.contains(text(&request["id"])) && !sent.to_string().contains(text(&request["id"])));
    }
    let stages = listed[0]["stages"].as_array().unwrap();
    let names = "correlation compaction task_state skills recall rules catalogue turn";
    assert_eq!(lines(stages, "name").join(" "), names);
    assert_eq!(stages.iter().map(|stage| stage["tokens"].as_u64().unwrap()).sum::<u64>(), listed[0]["tokens"]);

    let (other, path) = (server.new_member("other").await, format!("/runs/{}/requests", text(&run["id"])));
    let of_chat = ["compaction", "summaries"].map(|end| format!("/conversations/{chat}/{end}"));
    for path in [format!("{path}/{}", text(&listed[0]["id"])), path].iter().chain(&of_chat) {
        assert_eq!(other.refusal("GET", path, Value::Null).await, "404 not_found");
    }
}

#[tokio::test]
async fn a_request_can_be_read_while_it_is_under_way_and_a_picture_is_described() {
    let (model, server) = strict_model(ROOMY).await;
    model.script([Reply::Stalled("…")]);
    server.request("PUT", "/files/content?path=a.png").body(&b"\x89PNG"[..]).send().await.unwrap();
    let path = format!("/conversations/{}/messages", server.conversation(json!([]), "none").await);
    let run = server.post(&path, json!({"text": "look", "attachments": ["a.png"]})).await;
    model.until_asked(1).await;
    let request = whole(&server, &run, &requests(&server, &run).await[0]).await;
    let picture = text(&request["body"]["messages"][1]["content"][0]["image_url"]["url"]);
    assert!(picture.starts_with("[picture: 30 characters, SHA-256 "), "{picture}");
}

#[tokio::test]
async fn the_checkers_request_is_kept_too() {
    let (model, server) = strict_model(ROOMY).await;
    model.script([call("data_set", json!({"value": 1})), say(r#"{"reason": "fine", "approved": true}"#), say("ok")]);
    server.ok("PUT", "/harness/checker", json!({"plans": "all"})).await;
    let run = turn(&server, &server.conversation(json!(["data.set"]), "none").await, "go").await;
    let listed = requests(&server, &run).await;
    assert_eq!(lines(&listed, "step"), ["reply_1", "review_1", "reply_2"]);
    assert_eq!(whole(&server, &run, &listed[1]).await["body"], model.requests()[1]);
}

/// Of the parts that these runs' requests name.
async fn digests(server: &Server, space: Id, runs: &[Id]) -> Vec<String> {
    let mut digests = HashSet::new();
    for run in runs {
        for row in server.app.engine.store.requests(space, *run, Page::ALL).await.unwrap().items {
            let outline: Value = serde_json::from_str(&row.outline.unwrap()).unwrap();
            let parts = outline["messages"].as_array().unwrap().iter().chain(outline.get("tools"));
            digests.extend(parts.map(|digest| text(digest).to_owned()));
        }
    }
    Vec::from_iter(digests)
}

#[tokio::test]
async fn what_is_repeated_is_kept_once_and_all_goes_with_its_conversation_or_task() {
    let (_model, server) = strict_model(ROOMY).await;
    let (store, id) = (&server.app.engine.store, |value: &Value| text(value).parse::<Id>().unwrap());
    let (space, chat) =
        (id(&server.get("/auth/me").await["space"]), server.conversation(json!(["data.set"]), "none").await);
    turns(&server, &chat, 1..=6).await;
    let runs =
        Vec::from_iter(server.list(&format!("/conversations/{chat}/messages")).await.iter().map(|run| id(&run["id"])));
    let (parts, owner) = (digests(&server, space, &runs).await, chat.parse().unwrap());
    // The tools, the system message, the one answer and six messages.
    assert_eq!(store.request_parts(space, owner, &parts).await.unwrap().len(), 9);
    assert!(store.compaction(space, owner).await.unwrap().is_some());
    server.ok("DELETE", &format!("/conversations/{chat}"), Value::Null).await;
    assert!(digests(&server, space, &runs).await.is_empty());
    assert!(store.request_parts(space, owner, &parts).await.unwrap().is_empty());
    assert!(store.summaries(space, owner, Page::ALL).await.unwrap().items.is_empty());
    assert!(store.compaction(space, owner).await.unwrap().is_none());

    server.agent(json!({})).await;
    let step = json!({"id": "a", "skill": "agent.run", "with": {"agent": "helper", "message": "go"}});
    let run = server.run(json!({"steps": [step]})).await;
    let turn = id(&run["steps"][0]["child"]);
    let parts = digests(&server, space, &[turn]).await;
    assert_eq!(store.request_parts(space, turn, &parts).await.unwrap().len(), 2);
    server.ok("DELETE", &format!("/tasks/{}", text(&run["task"])), Value::Null).await;
    let is_gone = async || store.request_parts(space, turn, &parts).await.unwrap().is_empty().then_some(());
    eventually("the task's requests to go", is_gone).await;
}

#[tokio::test]
async fn the_terminal_shows_what_was_sent() {
    let model = Model::new([call("file_list", json!({})), say("pong")]).await;
    let mut process = Process::prepare().await;
    process.environment.extend(model.environment());
    process.start().await;
    let token = Client::logged_in(&process.url, "admin").await.token;
    process.environment.push(("LINGSHU_TOKEN", token));
    let chat = process.command(&["chat"]).output("ping\n/sent 1\n/sent 3\n").await;
    let body: Value = serde_json::from_str(chat.stdout.strip_prefix("pong\n").unwrap()).unwrap();
    assert_eq!((chat.code, body), (2, model.requests().remove(0)));
    for said in ["Request 1 of 2", &model.ids()[0], "  skills ", "the latest turn has 2"] {
        assert!(chat.stderr.contains(said), "{said}: {}", chat.stderr);
    }
}
