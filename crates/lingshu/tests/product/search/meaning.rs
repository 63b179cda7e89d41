use super::*;
use crate::support::embedder::{Embedder, Mood, until_embedded};

const PASSAGES: [&str; 3] = ["水泵每月保养", "报销须在一周内办理", "忘记密码请找管理员"];

async fn hybrid(provider: &str) -> (Server, Embedder, Corpus) {
    let (server, embedder) = (Server::new().await, Embedder::new().await);
    let corpus = corpus_of(&server, "admin").await;
    embedder.serve(&server, provider).await;
    assert!(find(&server, corpus, "pump").await.keyword_only.is_none() && embedder.requests().is_empty());
    put(&server, corpus, 1, &PASSAGES).await;
    until_embedded(&server).await;
    (server, embedder, corpus)
}

#[tokio::test]
async fn both_protocols_find_by_meaning_and_embed_each_text_once() {
    for provider in ["ollama", "openai"] {
        let (mut server, embedder, corpus) = hybrid(provider).await;
        for _ in 0..2 {
            assert_eq!(texts(&server, corpus, "my expenses").await, [PASSAGES[1]]);
        }
        assert_eq!(embedder.times_given("my expenses"), 1);
        assert!(texts(&server, corpus, "the weather").await.is_empty());

        put(&server, corpus, 1, &[PASSAGES[0], PASSAGES[1], "咖啡机在二楼"]).await;
        until_embedded(&server).await;
        assert_eq!(texts(&server, corpus, "coffee password").await, ["咖啡机在二楼"]);
        server.restart(Duration::ZERO).await;
        assert_eq!(texts(&server, corpus, "pump").await, [PASSAGES[0]]);
        assert_eq!(server.app.embedded(corpus, &[Id(1), Id(2)]).await.unwrap().sources[&Id(1)], 3);
        assert_eq!(embedder.times_given(PASSAGES[0]), 1);
    }
}

#[tokio::test]
async fn a_long_or_refused_passage_holds_up_no_other() {
    let (server, embedder, corpus) = hybrid("dashscope").await;
    let long = format!("咖啡{}", "很香".repeat(400));
    let mut passages = vec!["其他"; 60];
    passages.splice(30..30, [&*long, "poison 泵"]);
    put(&server, corpus, 2, &passages).await;
    until_embedded(&server).await;
    assert_eq!(texts(&server, corpus, "coffee").await, [long]);
    assert_eq!(texts(&server, corpus, "pump").await, [PASSAGES[0]]);
    assert!(texts(&server, corpus, "泵").await.contains(&"poison 泵".to_owned()));
    assert!(embedder.requests().iter().all(|request| request["input"].as_array().unwrap().len() <= 10));
}

#[tokio::test]
async fn through_an_outage_and_a_restart_search_goes_on_by_keyword_and_vectors_catch_up() {
    let (mut server, embedder, corpus) = hybrid("openai").await;
    embedder.turn(Mood::Down);
    let found = find(&server, corpus, "水泵").await;
    let why = found.keyword_only.unwrap();
    assert!(found.hits.len() == 1 && why.contains("503") && !why.contains("own-key"), "{why}");
    put(&server, corpus, 2, &["咖啡机在二楼"]).await;
    assert_eq!(texts(&server, corpus, "二楼").await, ["咖啡机在二楼"]);
    assert_eq!(embedder.times_given("二楼"), 0);
    let embedded = server.app.embedded(corpus, &[Id(1), Id(2)]).await.unwrap();
    assert!(embedded.outage.is_some() && !embedded.sources.contains_key(&Id(2)));
    eventually("several attempts", async || (embedder.times_given("咖啡机在二楼") >= 3).then_some(())).await;
    let incident = eventually("the incident", async || server.list("/incidents").await.pop()).await;
    assert_eq!(lines(&[incident], "kind count"), ["embedding_outage 1"]);

    server.app.engine.stop(Duration::ZERO).await;
    embedder.turn(Mood::Well);
    server.restart(Duration::ZERO).await;
    let store = &server.app.engine.store;
    let is_done = async || store.passages(corpus.space, corpus.id, Id(2), Page::ALL).await.unwrap().items.pop()?.vector;
    eventually("embedding to resume unasked", is_done).await;
    assert_eq!(texts(&server, corpus, "coffee").await, ["咖啡机在二楼"]);
}

#[tokio::test]
async fn only_one_search_waits_for_a_stalled_embedder() {
    let (server, embedder, corpus) = hybrid("ollama").await;
    embedder.turn(Mood::Stalled);
    let time_passes = async {
        eventually("the query to be sent", async || (embedder.times_given("水泵") > 0).then_some(())).await;
        server.skip(5);
    };
    let (first, ()) = tokio::join!(find(&server, corpus, "水泵"), time_passes);
    for found in [first, find(&server, corpus, "报销").await] {
        assert_eq!((found.hits.len(), found.keyword_only.unwrap().as_str()), (1, "there was no answer within 5 s"));
    }
    assert_eq!((embedder.times_given("水泵"), embedder.times_given("报销")), (1, 0));
    embedder.turn(Mood::Well);
    until_embedded(&server).await;
    assert_eq!(texts(&server, corpus, "pump").await, [PASSAGES[0]]);
}

#[tokio::test]
async fn another_model_embeds_everything_again() {
    let (server, embedder, corpus) = hybrid("openai").await;
    assert_eq!(texts(&server, corpus, "pump").await, [PASSAGES[0]]);
    embedder.turn(Mood::Stalled);
    server.ok("PUT", "/harness/search", json!({"embedder": {"connection": "embedder", "model": "better"}})).await;
    let found = find(&server, corpus, "水泵").await;
    assert!(found.hits.len() == 1 && found.keyword_only.unwrap().contains("not been embedded"));
    assert_eq!(server.get("/harness/search/status").await["embedded"], 0);
    embedder.turn(Mood::Wider);
    until_embedded(&server).await;
    assert_eq!(texts(&server, corpus, "pump").await, [PASSAGES[0]]);
    assert_eq!(embedder.requests().pop().unwrap()["model"], "better");

    // The server now runs another model under the same name.
    embedder.turn(Mood::Well);
    assert!(find(&server, corpus, "password").await.keyword_only.unwrap().contains("embedded again"));
    eventually("new vectors", async || find(&server, corpus, "password").await.keyword_only.is_none().then_some(()))
        .await;
    until_embedded(&server).await;
    assert_eq!(texts(&server, corpus, "pump").await, [PASSAGES[0]]);
}

#[tokio::test]
async fn a_member_reaches_the_shared_server_but_no_private_address_of_their_own() {
    let (server, embedder, _) = hybrid("ollama").await;
    let (member, asked) = (server.new_member("member").await, embedder.requests().len());
    let corpus = corpus_of(&server, "member").await;
    embedder.serve(&member, "ollama").await;
    put(&server, corpus, 1, &PASSAGES).await;
    eventually("the refusal", async || server.app.embedded(corpus, &[Id(1), Id(2)]).await.unwrap().outage).await;
    assert_eq!(member.post("/harness/search/test", json!({"connection": "embedder"})).await["ok"], false);
    assert_eq!(embedder.requests().len(), asked);

    let connection = &server.list("/connections").await[0]["id"];
    server.ok("PUT", "/models/default", json!({"connection": connection, "shared": true})).await;
    let tried = member.post("/harness/search/test", json!({"model": "embed"})).await;
    assert_eq!((&tried["ok"], &tried["dimensions"]), (&json!(true), &json!(256)));
    let tried = member.post("/harness/search/test", json!({"model": "chat"})).await;
    assert!(text(&tried["message"]).contains("not made for embedding"));
    member.ok("PUT", "/harness/search", json!({"embedder": {"model": "embed"}})).await;
    until_embedded(&member).await;
    assert_eq!(texts(&server, corpus, "pump").await, [PASSAGES[0]]);
}
