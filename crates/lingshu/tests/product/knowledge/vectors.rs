//! What `ready` means when there is an embedding model, here a scripted one.

use serde_json::json;

use super::path_of;
use super::skills::step;
use crate::support::embedder::*;
use crate::support::*;

#[tokio::test]
async fn a_document_is_ready_only_once_it_is_found_by_its_meaning() {
    let (server, embedder) = (Server::new().await, Embedder::new().await);
    embedder.serve(&server, "openai").await;
    embedder.turn(Mood::Stalled);
    let plant = server.collection("plant").await;
    let added = server.post(&format!("{plant}/documents"), json!({"name": "a", "text": "The pump is noisy."})).await;
    assert_eq!(lines(&[server.indexed(&plant).await], "passages embedded"), ["1 0"]);
    assert_eq!(lines(&[server.get(&path_of(&plant, &added)).await], "status embedded"), ["embedding 0"]);

    embedder.turn(Mood::Well);
    assert_eq!(lines(&[server.settled(&plant, &added).await], "status embedded keyword_only"), ["ready 1 null"]);
    assert_eq!(server.found_in(&plant, "泵").await, ["a"]);
    server.run(step("insert", json!({"name": "b", "text": "The coffee is free."}))).await;
    assert_eq!(server.found_in(&plant, "咖啡").await, ["b"]);
}

#[tokio::test]
async fn with_the_embedder_down_keywords_serve_and_every_answer_says_so() {
    let (server, embedder) = (Server::new().await, Embedder::new().await);
    embedder.serve(&server, "openai").await;
    embedder.turn(Mood::Down);
    let plant = server.collection("plant").await;
    let inserted = server.run(step("insert", json!({"name": "a", "text": "The pump is noisy."}))).await;
    let searched = server.run(step("search", json!({"query": "pump"}))).await;
    let document = server.list(&format!("{plant}/documents")).await.remove(0);
    let found = server.post(&format!("{plant}/search"), json!({"query": "pump"})).await;
    assert_eq!((&document["status"], &found["items"][0]["document"]), (&json!("ready"), &json!("a")));
    assert_eq!(searched["output"]["count"], 1);
    for answer in [&inserted["output"], &searched["output"], &document, &found, &server.get(&plant).await] {
        assert!(text(&answer["keyword_only"]).contains("503"), "{answer}");
    }

    embedder.turn(Mood::Well);
    server.post("/harness/search/test", json!({"connection": "embedder"})).await;
    until_embedded(&server).await;
    assert_eq!(lines(&[server.settled(&plant, &document).await], "embedded keyword_only"), ["1 null"]);
}
