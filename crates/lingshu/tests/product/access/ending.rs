//! What is open ends with the access that opened it.

use serde_json::{Value, json};

use crate::support::model::{Model, Reply};
use crate::support::*;

async fn open(client: &Client, path: &str) -> reqwest::Response {
    client.request("GET", path).send().await.unwrap().error_for_status().unwrap()
}

#[tokio::test]
async fn a_removed_members_streams_waits_and_downloads_end() {
    let server = Server::new().await;
    let Team { id, admin, editor, viewer } = server.team("ops").await;
    let task = admin.task(json!({"steps": [sleep("a", "1h"), set("b", json!("later"))]})).await;
    let run = admin.submit(&task, json!({})).await;
    // More than the sockets between the two can hold.
    admin.put_file("large.bin", vec![0; 64 << 20]).await;

    let events = open(&editor, &format!("/runs/{run}/events")).await;
    let board = open(&editor.at_home(), &format!("/teams/{id}/events")).await;
    let download = open(&editor, "/files/content?path=large.bin").await;
    let staying = open(&viewer, &format!("/runs/{run}/events")).await;
    let waiting = tokio::spawn(editor.request("POST", &format!("/tasks/{task}/runs?wait=3600")).send());
    let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"});
    let mcp = || {
        editor.request("POST", "/../../mcp").header("accept", "application/json, text/event-stream").json(&call).send()
    };
    assert_eq!(mcp().await.unwrap().status(), 200);
    eventually("the second run", async || (admin.runs(&task).await.len() == 2).then_some(())).await;

    admin.ok("DELETE", &format!("/teams/{id}/members/{}", editor.user_id().await), Value::Null).await;
    assert_eq!(waiting.await.unwrap().unwrap().status(), 404);
    assert_eq!(mcp().await.unwrap().status(), 404);
    assert!(download.bytes().await.is_err());
    board.text().await.unwrap();
    server.pass(3600).await;
    assert!(!events.text().await.unwrap().contains("later"));
    assert!(staying.text().await.unwrap().contains("later"));
}

#[tokio::test]
async fn a_completion_ends_when_its_caller_is_demoted_and_a_stream_when_its_key_expires() {
    let model = Model::new([Reply::Stalled("Well")]).await;
    let server = model.server(false).await;
    let Team { id, admin, editor, .. } = server.team("ops").await;
    let key = editor.scoped(json!({"access": "run", "spaces": [id]})).await;
    let asked = json!({"model": "Lingshu", "stream": true, "messages": [{"role": "user", "content": "Hello"}]});
    let answer = key.request("POST", "/../../v1/chat/completions").json(&asked).send().await.unwrap();
    admin.ok("PATCH", &format!("/teams/{id}/members/{}", editor.user_id().await), json!({"role": "viewer"})).await;
    let answer = answer.text().await.unwrap();
    assert!(answer.contains("Well") && answer.contains("permission_error") && !answer.contains("[DONE]"), "{answer}");

    let run = admin.submit(&admin.task(json!({"steps": [sleep("a", "10h")]})).await, json!({})).await;
    let expires_at = server.now() + std::time::Duration::from_secs(60);
    let brief = admin.post("/api-keys", json!({"name": "brief", "expires_at": expires_at})).await;
    let events = open(&Client::new(&server.url, text(&brief["key"])).within(&id), &format!("/runs/{run}/events")).await;
    server.skip(60);
    assert!(!events.text().await.unwrap().contains("succeeded"));
}
