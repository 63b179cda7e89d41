use std::time::Duration;

use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

fn search(query: &str) -> (&'static str, Value) {
    ("knowledge_search", json!({"query": query}))
}

#[tokio::test]
async fn a_number_means_one_passage_for_a_whole_turn_and_only_what_was_found_is_a_source() {
    let model = Model::new([
        calls(&[search("pump"), search("valve")]),
        calls(&[search("boiler"), search("pump"), search("absent")]),
        Reply::Stalled("It"),
        say("泵每周检查【1】，锅炉每年检查[3, 9]。See list[0] and [the manual]."),
    ])
    .await;
    let mut server = model.server(false).await;
    let plant = server.collection("plant").await;
    for (name, words) in [("a", "The pump: weekly."), ("b", "The valve: monthly."), ("c", "The boiler: yearly.")] {
        server.add_text(&plant, name, words).await;
    }
    let conversation = server.conversation(json!(["knowledge.search"]), "dangerous").await;
    let turn = server.send(&conversation, "How often?").await;
    model.until_asked(3).await;
    let told = model.told("tool");
    let numbered = |result: &String| {
        lines(serde_json::from_str::<Value>(result).unwrap()["passages"].as_array().unwrap(), "number document")
            .concat()
    };
    assert_eq!(Vec::from_iter(told.iter().map(numbered)), ["1 a", "2 b", "3 c", "1 a", ""]);

    server.restart(Duration::ZERO).await;
    let sources = server.until(&turn, "succeeded").await["output"]["sources"].clone();
    assert_eq!(model.told("tool"), told);
    let wanted = ["1 plant a 0 The pump: weekly.", "3 plant c 0 The boiler: yearly."];
    assert_eq!(lines(sources.as_array().unwrap(), "number collection document position text"), wanted);

    model.script([say("As I said [1].")]);
    assert_eq!(server.ask(&conversation, "Sure?").await["output"], json!({"text": "As I said [1]."}));
}

#[tokio::test]
async fn the_terminal_adds_searches_and_shows_sources() {
    let model = Model::new([calls(&[search("pump")]), say("Weekly [1].")]).await;
    let mut process = Process::prepare().await;
    process.environment.extend(model.environment());
    process.start().await;
    let client = Client::logged_in(&process.url, "admin").await;
    process.environment.push(("LINGSHU_TOKEN", client.token.clone()));
    std::fs::write(process.home.path().join("how to 检修.html"), "<p>Check the pump weekly.</p>").unwrap();
    std::fs::write(process.home.path().join("bad.pdf"), "%PDF-1.7").unwrap();

    let script =
        "/knowledge add how to 检修.html to plant\n/knowledge\n/knowledge search pump\nHow often?\n/knowledge 1\n";
    let chat = process.command(&["chat"]).output(script).await;
    let hit = client.post("/knowledge/search", json!({"query": "pump"})).await["items"][0].clone();
    let (collection, document) = (text(&hit["collection_id"]), text(&hit["document_id"]));
    let place = format!("how to 检修.html  {}/#/knowledge/{collection}?document={document}&passage=0", process.url);
    let passage = format!("{place}\nCheck the pump weekly.\n\n");
    assert!(chat.stdout.ends_with(&format!("{passage}Weekly [1].\n{passage}")), "{}{}", chat.stdout, chat.stderr);
    assert!(chat.stdout.contains("\nplant ") && chat.stderr.contains(&format!("[1] {place}\n")), "{}", chat.stderr);

    let failures = [("add bad.pdf", 1, "damaged"), ("add bad.pdf to plnat", 2, "`plant`?"), ("7", 2, "no source 7")];
    for (line, code, reason) in failures {
        let chat = process.command(&["chat"]).output(&format!("/knowledge {line}")).await;
        assert!(chat.code == code && chat.stderr.contains(reason), "{line}: {}", chat.stderr);
    }
}
