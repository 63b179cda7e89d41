//! Recall on XQuAD. `LINGSHU_TEST_XQUAD` names a folder with `retrieval` and `retrieval-en`, each of which has
//! `docs.jsonl` (`id`, `text`) and `queries.jsonl` (`query`, `doc`). `LINGSHU_TEST_EMBEDDER` is an OpenAI-compatible
//! server with a multilingual model called `embed`.

use serde_json::Value;

use super::*;

fn read(set: &str, file: &str) -> Vec<Value> {
    let path = format!("{}/{set}/{file}.jsonl", std::env::var("LINGSHU_TEST_XQUAD").unwrap());
    std::fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn source(name: &Value) -> Id {
    Id(text(name)[1..].parse().unwrap())
}

async fn load(server: &Server, set: &str) -> Corpus {
    let corpus = corpus_of(server, "admin").await;
    for document in read(set, "docs") {
        let passages = server.app.cut(corpus.space, text(&document["text"]).to_owned()).await.unwrap();
        server.app.index(corpus, source(&document["id"]), passages).await.unwrap();
    }
    corpus
}

/// The percentage of the set's questions whose document gave the first passage, and one of the first five.
async fn recall(server: &Server, corpus: Corpus, set: &str) -> [f64; 2] {
    let (questions, mut right) = (read(set, "queries"), [0; 2]);
    for question in &questions {
        let found = find(server, corpus, text(&question["query"])).await;
        assert_eq!(found.keyword_only, None);
        let rank = found.hits.iter().position(|hit| hit.source == source(&question["doc"]));
        right = [right[0] + u32::from(rank == Some(0)), right[1] + u32::from(rank.is_some())];
    }
    right.map(|right| 100.0 * f64::from(right) / questions.len() as f64)
}

#[tokio::test]
#[ignore = "needs LINGSHU_TEST_XQUAD"]
async fn keywords_find_the_passage() {
    let server = Server::new().await;
    for (set, least) in [("retrieval", 93.0), ("retrieval-en", 92.0)] {
        let recall = recall(&server, load(&server, set).await, set).await;
        println!("{set}: {recall:.1?}");
        assert!(recall[0] >= least);
    }
}

#[tokio::test]
#[ignore = "needs LINGSHU_TEST_XQUAD and LINGSHU_TEST_EMBEDDER"]
async fn meaning_loses_nothing_and_crosses_languages() {
    let server = Server::new().await;
    let (chinese, english) = (load(&server, "retrieval").await, load(&server, "retrieval-en").await);
    let by_keyword = recall(&server, chinese, "retrieval").await;
    let config =
        json!({"provider": "openai", "url": std::env::var("LINGSHU_TEST_EMBEDDER").unwrap(), "model": "embed"});
    server.post("/connections", json!({"name": "embedder", "kind": "model", "config": config})).await;
    server.ok("PUT", "/harness/search", json!({"embedder": {"connection": "embedder"}})).await;
    while let status = server.get("/harness/search/status").await
        && status["embedded"] != status["passages"]
    {
        assert_eq!(status["outage"], Value::Null);
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    let (hybrid, across) = (recall(&server, chinese, "retrieval").await, recall(&server, english, "retrieval").await);
    println!("keyword: {by_keyword:.1?}, hybrid: {hybrid:.1?}, across languages: {across:.1?}");
    assert!(hybrid[0] >= by_keyword[0] && hybrid[1] >= by_keyword[1] && across[1] >= 85.0);
}
