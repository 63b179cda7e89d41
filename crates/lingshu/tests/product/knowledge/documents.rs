use std::time::Duration;

use serde_json::{Value, json};

use super::{file, path_of};
use crate::support::*;

const NOTHING: [&str; 0] = [];

fn long_text(lines: usize) -> String {
    String::from_iter((0..lines).map(|number| format!("Valve V{number} is checked each week. ")))
}

/// How many passages the space has, and how many files wait to be read.
async fn remains(server: &Server) -> (Value, usize) {
    let folders = std::fs::read_dir(server.config.location.data.join("blobs")).into_iter().flatten();
    let files = folders.map(|folder| folder.unwrap().path().read_dir().unwrap().count()).sum();
    (server.get("/harness/search/status").await["passages"].clone(), files)
}

#[tokio::test]
async fn a_document_is_added_found_renamed_and_deleted() {
    let server = Server::new().await;
    let (status, made) = server.call("POST", "/knowledge", json!({"name": "规章"})).await;
    let rules = format!("/knowledge/{}", text(&made["id"]));
    let new = json!({"name": "差旅", "text": "出差住宿费每晚不得超过四百元。"});
    let (also, travel) = server.call("POST", &format!("{rules}/documents"), new).await;
    assert_eq!((status, also), (201, 201));
    server.add_text(&rules, "leave", "Annual leave is fifteen days.").await;
    let listed = server.list(&format!("{rules}/documents")).await;
    assert_eq!(lines(&listed, "name status passages embedded"), ["leave ready 1 null", "差旅 ready 1 null"]);
    assert_eq!(lines(&server.list(&format!("{rules}/documents?search=EAV")).await, "name"), ["leave"]);
    assert_eq!(lines(&server.list("/knowledge").await, "name documents pending failed passages"), ["规章 2 0 0 2"]);

    let found = server.post(&format!("{rules}/search"), json!({"query": "住宿费的标准是多少？", "limit": 1})).await;
    let items = found["items"].as_array().unwrap();
    assert_eq!(lines(items, "document text position"), ["差旅 出差住宿费每晚不得超过四百元。 0"]);
    assert!(items[0]["score"].as_f64().unwrap() > 0.0 && found["keyword_only"].is_null(), "{found}");

    server.ok("PATCH", &path_of(&rules, &travel), json!({"name": "报销"})).await;
    assert_eq!(server.ok("PATCH", &rules, json!({"name": "制度"})).await["name"], "制度");
    assert_eq!(server.found_in("/knowledge", "住宿费").await, ["报销"]);
    server.ok("DELETE", &path_of(&rules, &travel), Value::Null).await;
    assert_eq!(server.found_in(&rules, "住宿费").await, NOTHING);
    assert_eq!(server.refusal("GET", &path_of(&rules, &travel), Value::Null).await, "404 not_found");
}

#[tokio::test]
async fn what_cannot_be_taken_is_refused_at_once() {
    let server = Server::new().await;
    let (one, other) = (server.collection("one").await, server.collection("other").await);
    let documents = format!("{one}/documents");
    assert_eq!(server.refusal("POST", "/knowledge", json!({"name": "one"})).await, "409 name_taken");
    assert_eq!(server.refusal("PATCH", &other, json!({"name": "one"})).await, "409 name_taken");
    assert_eq!(server.refusal("POST", "/knowledge", json!({"name": " "})).await, "422 bad_name");
    assert_eq!(server.refusal("POST", &documents, json!({"name": "a\nb", "text": "a"})).await, "422 bad_name");
    assert_eq!(server.refusal("POST", &format!("{one}/search"), json!({"query": " "})).await, "422 missing");
    let upload = |form| refusal(server.request("POST", &documents).multipart(form));
    assert_eq!(upload(file("a.txt", "a").text("file", "b")).await, "422 bad_value");
    assert_eq!(upload(file("a.txt", vec![b'a'; (64 << 20) + 1])).await, "413 too_large");
    assert_eq!(lines(&server.list("/knowledge").await, "name documents"), ["one 0", "other 0"]);
    let theirs = server.add_text(&other, "a", "a").await;
    assert_eq!(server.refusal("DELETE", &path_of(&one, &theirs), Value::Null).await, "404 not_found");
}

#[tokio::test]
async fn a_namesake_stays_unless_it_is_replaced_by_one_that_could_be_read() {
    let server = Server::new().await;
    let notes = server.collection("notes").await;
    let first = server.add_text(&notes, "a.txt", "apples").await;
    assert_eq!(server.add_form(&notes, file("a.txt", "apples")).await["id"], first["id"]);
    server.add_text(&notes, "a.txt", "bananas").await;
    assert_eq!(server.found_in(&notes, "apples bananas").await, ["a.txt", "a.txt"]);

    let broken = server.add_form(&notes, file("b.pdf", "%PDF-").text("name", "a.txt").text("replace", "true")).await;
    assert_eq!((&broken["status"], server.found_in(&notes, "apples bananas").await.len()), (&json!("failed"), 2));
    let again = server.add_form(&notes, file("a.txt", "apples").text("replace", "true")).await;
    assert_eq!(column(&server.list(&format!("{notes}/documents")).await, "id"), [&again["id"]]);
    assert_eq!(remains(&server).await, (json!(1), 0));
}

#[tokio::test]
async fn rebuilding_cuts_by_the_settings_of_today() {
    let server = Server::new().await;
    let valves = server.collection("valves").await;
    let document = server.add_form(&valves, file("v.html", format!("<p>{}</p>", long_text(40)))).await;
    let before = server.passages_of(&valves, &document).await;
    server.ok("PUT", "/harness/search", json!({"chunk_size": 100, "chunk_overlap": 0})).await;
    assert_eq!(server.post(&format!("{valves}/rebuild"), Value::Null).await["pending"], 1);
    let counted = server.indexed(&valves).await["passages"].clone();
    let after = server.passages_of(&valves, &document).await;
    assert!(after.len() > before.len() && after.iter().all(|passage| passage.len() <= 100), "{after:?}");
    assert_eq!((counted, after.join(" ")), (json!(after.len()), long_text(40).trim().to_owned()));
    let page = server.get(&format!("{}/passages?cursor=2&limit=1", path_of(&valves, &document))).await;
    assert_eq!(page["items"], json!([{"position": 3, "text": after[3]}]));
}

#[tokio::test]
async fn the_work_goes_on_after_a_restart() {
    let mut server = Server::new().await;
    let valves = server.collection("valves").await;
    let documents = format!("{valves}/documents");
    let long = server.post(&documents, json!({"name": "long", "text": long_text(16_000) + "Finis."})).await;
    for number in 0..60 {
        let name = format!("{number}.{}", if number % 10 == 9 { "csv" } else { "txt" });
        server.post(&documents, json!({"name": name, "text": format!("part,stock\nP{number}X,3")})).await;
    }
    server.restart(Duration::ZERO).await;
    assert_eq!(lines(&[server.indexed(&valves).await], "documents failed"), ["61 0"]);
    assert_eq!(server.found_in(&valves, "P59X").await[0], "59.csv");
    assert_eq!(server.found_in(&valves, "finis").await, ["long"]);
    assert_eq!(server.settled(&valves, &long).await["characters"], long_text(16_000).len() + 6);
    assert_eq!(remains(&server).await.0, server.get(&valves).await["passages"]);
}

#[tokio::test]
async fn deleting_at_any_stage_leaves_nothing_behind() {
    let mut server = Server::new().await;
    let (kept, doomed) = (server.collection("kept").await, server.collection("doomed").await);
    for name in ["a.txt", "b.html", "c.csv", "d.txt"] {
        let new = json!({"name": name, "text": long_text(2000)});
        let document = server.post(&format!("{kept}/documents"), new.clone()).await;
        server.ok("DELETE", &path_of(&kept, &document), Value::Null).await;
        server.post(&format!("{doomed}/documents"), new).await;
    }
    let documents = format!("{doomed}/documents");
    let late =
        (0..20).map(|name| server.call("POST", &documents, json!({"name": format!("{name}.html"), "text": "late"})));
    tokio::join!(futures_util::future::join_all(late), server.ok("DELETE", &doomed, Value::Null));

    // It passes both workers after all the others.
    let last = server.add_text(&kept, "last.html", "Valve").await;
    assert_eq!(server.found_in("/knowledge", "valve late").await, ["last.html"]);
    server.ok("DELETE", &path_of(&kept, &last), Value::Null).await;
    assert_eq!(remains(&server).await, (json!(0), 0));
    server.restart(Duration::ZERO).await;
    assert_eq!(lines(&server.list("/knowledge").await, "name documents"), ["kept 0"]);
    let (space, doomed) = (
        server.app.engine.store.all_collections().await.unwrap()[0].space_id,
        doomed.rsplit('/').next().unwrap().parse().unwrap(),
    );
    for status in [lingshu_core::DocumentStatus::Queued, lingshu_core::DocumentStatus::Indexing] {
        assert_eq!(server.app.engine.store.documents_due(space, &[doomed], status, 1).await.unwrap(), []);
    }
}
