use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

pub fn step(skill: &str, with: Value) -> Value {
    json!({"steps": [{"id": "a", "skill": format!("knowledge.{skill}"), "with": with}]})
}

#[tokio::test]
async fn a_task_inserts_text_or_a_file_as_often_as_it_likes_and_then_finds_it() {
    let server = Server::new().await;
    let error = async |skill, with| text(&server.run(step(skill, with)).await["error"]).to_owned();
    assert!(error("search", json!({"query": "a"})).await.contains("Make one on the Knowledge page"));
    let notes = server.collection("notes").await;
    let save = async |path: &str, content: &'static str| {
        server.request("PUT", &format!("/files/content?path={path}&overwrite=true")).body(content).send().await.unwrap()
    };
    for content in ["part,bin\nAB-12,east", "part,bin\nAB-12,east", "part,bin\nAB-12,west"] {
        save("in/stock.csv", content).await;
        server.run(step("insert", json!({"name": "memo", "text": "Order more gaskets."}))).await;
        let run = server.run(step("insert", json!({"path": "in/stock.csv", "replace": true}))).await;
        assert_eq!(lines(&[run["output"].clone()], "document passages"), ["in/stock.csv 1"], "{run}");
    }
    assert_eq!(lines(&server.list(&format!("{notes}/documents")).await, "name"), ["in/stock.csv", "memo"]);
    let found = server.run(step("search", json!({"query": "AB-12", "collection": "notes"}))).await["output"].clone();
    assert_eq!(lines(found["passages"].as_array().unwrap(), "text"), ["part; bin\npart: AB-12; bin: west"]);

    save("bad.pdf", "%PDF-1.7").await;
    assert!(error("insert", json!({"path": "bad.pdf"})).await.contains("`bad.pdf`: the file is damaged"));
    assert!(error("insert", json!({"path": "absent.txt"})).await.contains("absent.txt"));
    assert!(error("insert", json!({"text": "nameless"})).await.contains("give either"));
    assert!(error("search", json!({"query": "a", "collection": "note"})).await.contains("Did you mean `notes`?"));
    server.collection("more").await;
    assert!(error("insert", json!({"name": "a", "text": "a"})).await.contains("several collections"));
}

#[tokio::test]
async fn a_model_is_offered_only_the_collections_that_its_agent_may_use() {
    let model = Model::new([say("hello")]).await;
    let server = model.server(false).await;
    let ask = async |agent: Value| {
        let conversation = server.post("/conversations", json!({"agent": agent, "approval": "none"})).await;
        server.ask(text(&conversation["id"]), "salary?").await;
        (model.tools().iter().filter(|tool| tool.starts_with("knowledge_")).count(), model.told("system").concat())
    };
    let (tools, prompt) = ask(Value::Null).await;
    assert_eq!((tools, prompt.contains("Knowledge")), (0, false));

    let open = server.collection("handbook").await;
    server.ok("PATCH", &open, json!({"description": "Rules for\nall staff"})).await;
    server.add_text(&open, "pay day", "The salary is paid monthly.").await;
    let closed = server.collection("payroll").await;
    server.add_text(&closed, "amounts", "The salary is 9000.").await;
    let (tools, prompt) = ask(Value::Null).await;
    assert!(tools == 2 && prompt.contains("\n- handbook: Rules for all staff\n- payroll"), "{prompt}");

    let none = server.agent(json!({"name": "none", "skills": ["knowledge.*"], "collections": []})).await;
    assert_eq!(ask(json!(none)).await.0, 0);
    let narrow = server.agent(json!({"skills": ["knowledge.*"], "collections": ["handbook"]})).await;
    let attempts = [
        ("knowledge_search", json!({"query": "salary"})),
        ("knowledge_search", json!({"query": "salary", "collection": closed.rsplit('/').next()})),
        ("knowledge_insert", json!({"collection": "payroll", "name": "a", "text": "a"})),
    ];
    model.script([calls(&attempts), say("monthly")]);
    assert!(!ask(json!(narrow)).await.1.contains("payroll"));
    let told = model.told("tool");
    assert!(told[0].contains("monthly") && !told.concat().contains("is 9000"), "{told:?}");
    assert!(told[1..].iter().all(|result| result.contains("there is no collection")), "{told:?}");
    let governed = server.run(with(step("search", json!({"query": "salary"})), json!({"agent": "helper"}))).await;
    assert_eq!(governed["output"]["count"], 1, "{governed}");
}

#[tokio::test]
async fn nothing_of_a_document_crosses_to_another_space() {
    let model = Model::new([say("")]).await;
    let server = model.server(false).await;
    let owner = server.new_member("owner").await;
    let theirs = owner.collection("shared name").await;
    for number in 0..8 {
        owner.add_text(&theirs, &format!("TITLE{number}"), &format!("zebra zebra MARKER{number}")).await;
    }
    let id = theirs.rsplit('/').next().unwrap();
    let searches = [json!({}), json!({"collection": "shared name"}), json!({"collection": id})];
    let searches = searches.map(|which| with(which, json!({"query": "zebra", "limit": 1})));
    assert_eq!(owner.run(step("search", searches[2].clone())).await["output"]["count"], 1);

    // An admin's one weak match comes first, so the others were never ranked.
    let mine = server.collection("shared name").await;
    server.add_text(&mine, "mine", "A long note on the zoo, which once kept a zebra among many other animals.").await;
    assert_eq!(server.found_in("/knowledge", "zebra").await, ["mine"]);
    assert_eq!(server.refusal("POST", &format!("{theirs}/search"), json!({"query": "zebra"})).await, "404 not_found");
    assert_eq!(lines(&server.list("/knowledge").await, "documents passages"), ["1 1"]);
    let mut runs = Vec::new();
    for search in &searches {
        runs.push(server.run(step("search", search.clone())).await);
    }
    runs.push(server.run(step("insert", json!({"collection": id, "name": "a", "text": "a"}))).await);
    assert_eq!(lines(&runs, "status"), ["succeeded", "succeeded", "failed", "failed"]);
    assert!(runs[..2].iter().all(|run| run["output"]["passages"][0]["document"] == "mine"));

    model.script([calls(&searches.map(|search| ("knowledge_search", search))), say("[1][2][3]")]);
    let turn = server.ask(&server.conversation(json!(["knowledge.*"]), "none").await, "zebra?").await;
    assert_eq!(lines(turn["output"]["sources"].as_array().unwrap(), "document"), ["mine"]);
    let seen = json!([runs, turn, model.requests()]).to_string();
    assert!(!seen.contains("MARKER") && !seen.contains("TITLE"), "{seen}");
    assert_eq!(owner.get(&theirs).await["documents"], 8);
}

#[tokio::test]
async fn agents_and_tasks_follow_a_renamed_collection_and_not_its_old_name() {
    let server = Server::new().await;
    let (open, closed) = (server.collection("handbook").await, server.collection("payroll").await);
    server.add_text(&open, "pay day", "The salary is paid monthly.").await;
    server.add_text(&closed, "amounts", "The salary is 9000.").await;
    let agent = server.agent(json!({"skills": ["knowledge.*"], "collections": ["handbook"]})).await;
    let search = step("search", json!({"query": "salary", "collection": "handbook"}));
    let task = format!("/tasks/{}", server.task(with(search, json!({"name": "ask", "agent": agent}))).await);

    server.ok("PATCH", &open, json!({"name": "rules"})).await;
    server.ok("PATCH", &closed, json!({"name": "handbook"})).await;
    assert_eq!(server.get(&format!("/agents/{agent}")).await["collections"], json!(["rules"]));
    assert_eq!(server.get(&task).await["steps"][0]["with"]["collection"], "rules");
    let run = server.post(&format!("{task}/runs?wait=30"), json!({})).await;
    assert_eq!(lines(run["output"]["passages"].as_array().unwrap(), "document"), ["pay day"], "{run}");

    assert_eq!(server.refusal("DELETE", &open, Value::Null).await, "409 in_use");
    for path in [closed, task, open] {
        server.ok("DELETE", &path, Value::Null).await;
    }
}
