use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

#[tokio::test]
async fn conversations_are_titled_listed_searched_renamed_and_deleted() {
    let model = Model::new([say("晴，100%"), say("ok")]).await;
    let server = model.server(false).await;
    let (first, second) = (server.conversation(json!([]), "none").await, server.conversation(json!([]), "none").await);
    let run = server.ask(&first, "\n 明天的天气\n怎么样").await;
    server.ask(&second, &"Word ".repeat(20)).await;
    server.ask(&first, "Thanks").await;
    assert_eq!((model.told("user").len(), model.told("assistant")), (2, vec!["晴，100%".to_owned()]));

    let page = server.get("/conversations?limit=1").await;
    assert_eq!(page["items"][0]["title"], "明天的天气");
    let rest = server.get(&format!("/conversations?cursor={}", text(&page["next"]))).await;
    assert_eq!(lines(rest["items"].as_array().unwrap(), "title"), ["Word ".repeat(8) + "…"]);
    for (search, found) in [("怎么样", 1), ("%25", 1), ("THANKS", 1), ("ok", 2), ("_", 0), ("%00", 0)] {
        assert_eq!(server.list(&format!("/conversations?search={search}")).await.len(), found, "{search}");
    }
    let path = format!("/conversations/{first}");
    let turns = server.list(&format!("{path}/messages")).await;
    assert_eq!((&turns[0]["input"]["text"], &turns[1]), (&json!("Thanks"), &run));
    assert_eq!(server.ok("PATCH", &path, json!({"title": "天气"})).await["title"], "天气");

    model.script([Reply::Stalled("…")]);
    let live = server.send(&first, "more").await;
    server.ok("DELETE", &path, Value::Null).await;
    for gone in [path, format!("/runs/{live}"), format!("/runs/{}", text(&run["id"]))] {
        assert_eq!(server.refusal("GET", &gone, Value::Null).await, "404 not_found");
    }
}

#[tokio::test]
async fn attachments_are_read_for_the_model() {
    let model = Model::new([say("seen")]).await;
    let server = model.server(false).await;
    for (path, bytes) in [("a.txt", "设备".as_bytes()), ("b.png", b"\x89PNG")] {
        server.request("PUT", &format!("/files/content?path={path}")).body(bytes).send().await.unwrap();
    }
    let path = format!("/conversations/{}/messages?wait=60", server.conversation(json!([]), "all").await);
    assert_eq!(server.refusal("POST", &path, json!({"text": " "})).await, "422 missing");
    assert_eq!(server.refusal("POST", &path, json!({"text": "", "attachments": ["../a"]})).await, "422 bad_path");
    let run = server.post(&path, json!({"text": "look", "attachments": ["a.txt", "b.png"]})).await;
    assert_eq!(steps(&run), ["attachment_1 succeeded 1", "reply_1 succeeded 1"]);
    let content = model.requests()[0]["messages"][1]["content"].clone();
    assert!(
        text(&content[0]["image_url"]["url"]).starts_with("data:image/png")
            && text(&content[1]["text"]).contains("设备")
    );
    server.post(&path, json!({"text": "and its colour?"})).await;
    assert_eq!(model.requests()[1]["messages"][1]["content"], content);
}

#[tokio::test]
async fn old_turns_that_no_longer_fit_are_left_out_and_the_turn_says_so() {
    let model = Model::new([say("ok")]).await;
    let server = model.server(false).await;
    let config = json!({"provider": "openai", "url": model.url, "model": "small", "context_size": 4096});
    server.post("/connections", json!({"name": "small", "kind": "model", "config": config})).await;
    let agent = server.agent(json!({"model": {"connection": "small", "temperature": 0.5}})).await;
    let chat = server.post("/conversations", json!({"agent": agent})).await;
    server.ok("PUT", "/harness/context", json!({"compact": false, "recall": false})).await;
    let mut forgotten = Vec::new();
    for letter in ["甲", "乙", "丙"] {
        forgotten
            .push(server.ask(text(&chat["id"]), &letter.repeat(1200)).await["steps"][0]["output"]["forgotten"].clone());
    }
    assert_eq!(forgotten, [false, false, true]);
    let told = model.told("user");
    assert!(told[0].contains("have been left out") && told[0].ends_with(&"乙".repeat(1200)));
    assert_eq!(told[1..], ["丙".repeat(1200)]);
    assert_eq!(lines(&model.requests()[2..], "model temperature"), ["small 0.5"]);
    let run = server.ask(text(&chat["id"]), &"丁".repeat(20_000)).await;
    assert!(text(&run["error"]).contains("context window holds 4096"), "{}", run["error"]);
    server.ask(text(&chat["id"]), "戊").await;
    assert_eq!(model.told("user"), [&told[0], &told[1], "戊"]);
}

#[tokio::test]
async fn an_agent_is_checked_and_its_conversations_outlast_it() {
    let model = Model::new([say("ok")]).await;
    let server = model.server(false).await;
    assert_eq!(server.refusal("POST", "/agents", json!({"name": "a", "skils": []})).await, "422 unknown_key");
    let misspelt = json!({"name": "a", "skills": ["file_read"]});
    assert_eq!(server.refusal("POST", "/agents", misspelt).await, "422 unknown_skill");
    assert_eq!(server.refusal("POST", "/agents", json!({"name": "Lingshu"})).await, "409 name_taken");
    let agent = server.agent(json!({})).await;
    let agents = server.list("/agents").await;
    assert_eq!(lines(&agents, "name default"), ["Lingshu true", "helper false"]);
    assert_eq!(server.ok("PUT", &format!("/agents/{agent}"), agents[1].clone()).await, agents[1]);
    assert_eq!(
        server.refusal("DELETE", &format!("/agents/{}", text(&agents[0]["id"])), Value::Null).await,
        "409 default_agent"
    );

    let chat = text(&server.post("/conversations", json!({"agent": "helper"})).await["id"]).to_owned();
    server.ok("DELETE", &format!("/agents/{agent}"), Value::Null).await;
    assert_eq!(
        server.refusal("POST", &format!("/conversations/{chat}/messages"), json!({"text": "a"})).await,
        "409 agent_deleted"
    );
    server.ok("PATCH", &format!("/conversations/{chat}"), json!({"agent": "Lingshu"})).await;
    assert_eq!(server.ask(&chat, "a").await["status"], "succeeded");
}
