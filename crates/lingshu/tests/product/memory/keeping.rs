//! What a person does with a memory.

use std::time::Duration;

use lingshu_store::{Changes, MemoryFilter, MemoryRow, Page};

use super::*;

#[tokio::test]
async fn facts_are_added_once_found_edited_exported_and_forgotten() {
    let model = Model::new([say("ok")]).await;
    let server = model.server(false).await;
    let memory = Memory::new(&server, "helper").await;
    let pump = memory.add("三号泵由东区车间负责保养").await;
    let tea = memory.add(" Likes green\n tea. ").await;
    let again = server.call("POST", &memory.at("/items"), json!({"text": "likes GREEN tea"})).await;
    assert_eq!(again, (200, tea.clone()));
    server.post(&memory.at("/items"), json!({"text": "Born on 3 May", "profile": true})).await;
    assert_eq!(memory.search("谁负责保养？").await, ["三号泵由东区车间负责保养"]);

    assert_eq!(memory.edit(&tea, "Likes black coffee").await.1["revision"], 2);
    assert_eq!(memory.search("green").await, NOTHING);
    assert_eq!(memory.search("coffee").await, ["Likes black coffee"]);
    let page = "# helper · admin\n\n## Profile · 用户画像\n\n### 2027-01-04\n\n- Born on 3 May\n\n\
        ## Long-term memory · 长期记忆\n\n### 2027-01-04\n\n- 三号泵由东区车间负责保养\n- Likes black coffee\n";
    assert_eq!(memory.export().await, page);

    let prompt = memory.prompt(&model, "三号泵谁来保养").await;
    assert!(prompt.contains("2027-01-04: 三号泵由东区车间") && !prompt.contains("coffee"), "{prompt}");
    assert!(model.told("system")[0].contains("\n- Born on 3 May"));
    memory.forget(&pump).await;
    assert!(!memory.prompt(&model, "三号泵谁来保养").await.contains("东区"));
    assert_eq!(lines(&[server.get(&memory.at("")).await], "profile facts bytes"), ["1 1 18"]);

    server.ok("DELETE", &memory.at(""), Value::Null).await;
    assert_eq!(memory.export().await, "# helper · admin\n");
    let prompt = memory.prompt(&model, "coffee").await;
    assert!(!prompt.contains("black") && !prompt.contains("May"), "{prompt}");
    let audit = json!(server.list("/audit").await).to_string();
    assert!(audit.contains("memory.forget") && !audit.contains("coffee"));
}

#[tokio::test]
async fn a_note_that_is_a_list_is_exported_as_that_list() {
    let model = Model::new([say("ok")]).await;
    let server = model.server(false).await;
    let memory = Memory::new(&server, "helper").await;
    let step = json!({"id": "a", "skill": "agent.run", "with": {"agent": "helper", "message": "Check the boiler"}});
    server.run(json!({"steps": [step]})).await;
    for (note, exported) in [
        ("- boiler\nis warm\n- pump\n  - seal", "\n\n- boiler\n  is warm\n- pump\n    - seal\n"),
        ("* boiler\n* pump", "\n\n- boiler\n- pump\n"),
        ("-5 °C at:\n- the gate", "\n\n- -5 °C at:\n  - the gate\n"),
    ] {
        let item = eventually("the note", async || memory.items("note").await.pop()).await;
        assert_eq!(memory.edit(&item, note).await.0, 200);
        let page = memory.export().await;
        assert!(page.ends_with(exported), "{page}");
    }
}

#[tokio::test]
async fn changes_at_once_lose_nothing() {
    let server = Server::new().await;
    let memory = Memory::new(&server, "helper").await;
    let facts = Vec::from_iter((0..24).map(|number| format!("fact {}", number / 2)));
    let items = futures_util::future::join_all(facts.iter().map(|fact| memory.add(fact))).await;
    assert_eq!(memory.items("fact").await.len(), 12);

    let (one, other) = tokio::join!(memory.edit(&items[0], "one"), memory.edit(&items[0], "other"));
    let (won, lost) = if one.0 == 200 { (one, other) } else { (other, one) };
    assert_eq!((won.0, lost.0), (200, 409));
    assert!(memory.items("fact").await.contains(&won.1));
    assert_eq!(memory.edit(&items[2], "fact 5").await.1["code"], "already_remembered");
}

#[tokio::test]
async fn bad_input_and_a_full_profile_are_refused() {
    let server = Server::new().await;
    let memory = Memory::new(&server, "helper").await;
    let add = async |body| server.refusal("POST", &memory.at("/items"), body).await;
    assert_eq!(add(json!({"text": " \n\u{0}"})).await, "422 out_of_range");
    assert_eq!(add(json!({"text": "字".repeat(1001)})).await, "422 out_of_range");
    for letter in ["甲", "乙"] {
        assert_eq!(add(json!({"text": letter.repeat(1000), "profile": true})).await, "201 ");
    }
    assert_eq!(add(json!({"text": "丙", "profile": true})).await, "409 profile_full");
    assert_eq!(memory.edit(&memory.items("profile").await[0], "丙").await.0, 200);
    assert_eq!(server.refusal("DELETE", &memory.at("/days/yesterday"), Value::Null).await, "422 bad_day");
    assert_eq!(server.refusal("POST", &memory.at("/restore"), Value::Null).await, "409 no_earlier_version");
    assert_eq!(server.refusal("POST", &memory.at("/condense"), Value::Null).await, "409 nothing_to_condense");
    assert_eq!(server.refusal("PUT", "/harness/memory", json!({"condense_at_kb": 0})).await, "422 out_of_range");
}

async fn row_of(server: &Server, memory: &Memory) -> Option<MemoryRow> {
    let store = &server.app.engine.store;
    let space = store.user_named("admin").await.unwrap().unwrap().space_id;
    store.memories(space, memory.agent.parse().unwrap()).await.unwrap().pop()
}

async fn passages(server: &Server, row: &MemoryRow, item: &Value) -> usize {
    let source = text(&item["id"]).parse().unwrap();
    server.app.engine.store.passages(row.space_id, row.id, source, Page::ALL).await.unwrap().items.len()
}

#[tokio::test]
async fn forgetting_and_deleting_the_agent_leave_no_rows() {
    let server = Server::new().await;
    let memory = Memory::new(&server, "helper").await;
    let (one, other) = (memory.add("one").await, memory.add("other").await);
    let row = row_of(&server, &memory).await.unwrap();
    memory.forget(&one).await;
    assert_eq!((passages(&server, &row, &one).await, passages(&server, &row, &other).await), (0, 1));

    server.ok("DELETE", &format!("/agents/{}", memory.agent), Value::Null).await;
    assert_eq!((row_of(&server, &memory).await, passages(&server, &row, &other).await), (None, 0));
    assert_eq!(server.app.engine.store.count_memory_items(&row, MemoryFilter::default()).await.unwrap(), 0);
}

#[tokio::test]
async fn a_corpus_that_a_crash_left_behind_is_made_again() {
    let mut server = Server::new().await;
    let mut memory = Memory::new(&server, "helper").await;
    let forgotten = memory.add("forgotten").await;
    let (row, store) = (row_of(&server, &memory).await.unwrap(), &server.app.engine.store);
    let items = store.memory_items(&row, MemoryFilter::default(), Page::ALL).await.unwrap().items;
    let added =
        lingshu_store::MemoryItemRow { id: lingshu_core::Id::generate(), text: "added".into(), ..items[0].clone() };
    let mut first_commit = Changes::default();
    first_commit.put(&MemoryRow { is_stale: true, ..row.clone() }).delete_memory_items(&items).insert(&added);
    store.commit(first_commit).await.unwrap();
    assert_eq!(memory.search("forgotten").await, NOTHING);

    server.restart(Duration::ZERO).await;
    memory.client = server.admin.clone();
    eventually("the item to be found", async || memory.search("added").await.pop()).await;
    assert_eq!(passages(&server, &row, &forgotten).await, 0);
}

#[tokio::test]
async fn the_terminal_lists_searches_adds_and_forgets() {
    let mut process = Process::prepare().await;
    process.start().await;
    let client = Client::logged_in(&process.url, "admin").await;
    process.environment.push(("LINGSHU_TOKEN", client.token.clone()));
    let memory = Memory::new(&client, "helper").await;
    let old = memory.add("likes tea").await;
    let typed = format!("/memory add likes coffee\n/memory forget {}\n/memory coffee\n/memory\n", text(&old["id"]));
    let chat = process.command(&["chat", "--agent", "helper"]).output(&typed).await;
    assert_eq!((chat.code, chat.stdout.matches("likes coffee").count()), (0, 3), "{}", chat.stderr);
    assert_eq!(memory.texts("fact").await, ["likes coffee"]);
    let wrong = process.command(&["chat"]).output("/memory forget 123").await;
    assert!(wrong.code == 2 && wrong.stderr.contains("`123` is not an id"), "{}", wrong.stderr);
}
