//! The machinery under knowledge, memory and recall.

mod meaning;
mod outside_data;
mod whole_space;

use std::path::PathBuf;
use std::time::Duration;

use lingshu_app::search::{Corpus, Found};
use lingshu_core::Id;
use lingshu_store::Page;
use serde_json::json;

use crate::support::*;

async fn corpus_of(server: &Server, username: &str) -> Corpus {
    let user = server.app.engine.store.user_named(username).await.unwrap().unwrap();
    Corpus { space: user.space_id, id: Id::generate() }
}

async fn put(server: &Server, corpus: Corpus, source: i64, passages: &[&str]) {
    server.app.index(corpus, Id(source), passages.iter().map(|text| text.to_string()).collect()).await.unwrap();
}

async fn find(server: &Server, corpus: Corpus, query: &str) -> Found {
    server.app.find(corpus.space, &[corpus.id], query, None).await.unwrap()
}

async fn texts(server: &Server, corpus: Corpus, query: &str) -> Vec<String> {
    find(server, corpus, query).await.hits.into_iter().map(|hit| hit.text).collect()
}

/// Enough for an index on disk.
async fn fill(server: &Server, corpus: Corpus, source: i64) {
    let passages = (0..1050).map(|number| format!("零件 P{source}-{number}")).collect();
    server.app.index(corpus, Id(source), passages).await.unwrap();
}

fn index_files(server: &Server) -> Vec<PathBuf> {
    let within = |folder: PathBuf| std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files = Vec::from_iter(within(server.config.location.data.join("index")).flat_map(within));
    files.sort();
    files
}

#[tokio::test]
async fn a_source_is_replaced_and_removed_and_no_other_corpus_or_space_sees_it() {
    let server = Server::new().await;
    server.new_member("member").await;
    let (corpus, other) = (corpus_of(&server, "admin").await, corpus_of(&server, "admin").await);
    put(&server, corpus, 1, &["水泵漏油", " ", "风机\0异响"]).await;
    put(&server, corpus, 2, &["水泵已更换"]).await;
    put(&server, other, 1, &["别处的水泵"]).await;
    let hit = find(&server, corpus, "风机").await.hits.remove(0);
    assert_eq!((hit.corpus, hit.source, hit.position), (corpus.id, Id(1), 1));
    let first = server.app.passages(corpus, Id(1), Page::first(1)).await.unwrap();
    let second = server.app.passages(corpus, Id(1), Page { limit: 1, after: first.next }).await.unwrap();
    assert_eq!((&*first.items[0].text, second.items[0].position, second.next), ("水泵漏油", 1, None));

    let foreign = Corpus { space: corpus_of(&server, "member").await.space, ..corpus };
    assert!(texts(&server, foreign, "水泵").await.is_empty());
    server.app.drop_corpus(foreign).await.unwrap();
    let both = server.app.find(corpus.space, &[corpus.id, other.id, other.id], "水泵", None).await.unwrap();
    assert_eq!(both.hits.len(), 3);

    put(&server, corpus, 1, &["风机已修好"]).await;
    assert_eq!(texts(&server, corpus, "水泵").await, ["水泵已更换"]);
    server.app.unindex(corpus, &[Id(2)]).await.unwrap();
    assert_eq!(texts(&server, corpus, "水泵 风机").await, ["风机已修好"]);
    server.app.drop_corpus(corpus).await.unwrap();
    assert!(texts(&server, corpus, "风机").await.is_empty());
    assert_eq!(server.get("/harness/search/status").await, json!({"passages": 1, "embedded": null, "outage": null}));
    assert!(index_files(&server).is_empty());
}

#[tokio::test]
async fn an_index_on_disk_outlasts_a_restart_and_is_made_again_when_it_is_lost() {
    let mut server = Server::new().await;
    let corpus = corpus_of(&server, "admin").await;
    fill(&server, corpus, 1).await;
    let files = index_files(&server);
    assert!(!files.is_empty());
    let is_whole = async |server: &Server| {
        for wanted in ["P1-7", "P1-1049"] {
            assert_eq!(texts(server, corpus, wanted).await[0], format!("零件 {wanted}"));
        }
    };
    server.restart(Duration::ZERO).await;
    is_whole(&server).await;
    assert_eq!(index_files(&server), files);

    for file in files {
        std::fs::remove_file(&file).unwrap();
        std::fs::write(file, "damaged").unwrap();
    }
    server.restart(Duration::ZERO).await;
    is_whole(&server).await;

    std::fs::remove_dir_all(server.config.location.data.join("index")).unwrap();
    fill(&server, corpus, 2).await;
    is_whole(&server).await;
    server.app.rebuild(corpus).await.unwrap();
    is_whole(&server).await;

    server.app.unindex(corpus, &[Id(1)]).await.unwrap();
    assert!(texts(&server, corpus, "P1-7").await.iter().all(|text| text.contains("P2")));
    server.app.drop_corpus(corpus).await.unwrap();
    assert!(index_files(&server).is_empty());
}

#[tokio::test]
async fn no_step_can_reach_an_index() {
    let server = Server::new().await;
    fill(&server, corpus_of(&server, "admin").await, 1).await;
    let file = index_files(&server).into_iter().find(|file| file.ends_with("meta.json")).unwrap();
    let data = &server.config.location.data;
    for path in [file.clone(), PathBuf::from("../..").join(file.strip_prefix(data).unwrap())] {
        let run = server.run(json!({"steps": [{"id": "a", "skill": "file.read", "with": {"path": path}}]})).await;
        assert!(text(&run["error"]).contains("outside"), "{run}");
    }
}

#[tokio::test]
async fn the_settings_govern_cutting_and_the_number_of_results() {
    let server = Server::new().await;
    let corpus = corpus_of(&server, "admin").await;
    let usual = json!({"chunk_size": 500, "chunk_overlap": 150, "results": 5, "threshold": 0.2, "embedder": null});
    assert_eq!(server.get("/harness/search").await, usual);
    let refused = [
        (json!({"chunk_size": 200}), "422 too_large"),
        (json!({"embedder": {}}), "422 required"),
        (json!({"embedder": {"connection": "none"}}), "422 no_embedder"),
        (json!({"embedder": {"model": "bge-m3"}}), "422 no_embedder"),
    ];
    for (settings, refusal) in refused {
        assert_eq!(server.refusal("PUT", "/harness/search", settings).await, refusal);
    }
    server.ok("PUT", "/harness/search", json!({"chunk_size": 60, "chunk_overlap": 0, "results": 2})).await;
    let passages = server.app.cut(corpus.space, "水泵需要保养。".repeat(40)).await.unwrap();
    assert_eq!(passages.len(), 5);
    server.app.index(corpus, Id(1), passages).await.unwrap();
    assert_eq!(texts(&server, corpus, "保养").await.len(), 2);
}
