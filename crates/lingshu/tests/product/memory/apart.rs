//! Nobody reaches another's memory.

use lingshu_core::Id;

use super::*;

const MARKER: &str = "The vault code is zebra7731";

#[tokio::test]
async fn another_user_finds_nothing_by_api_by_agent_or_by_a_copied_task() {
    let model = Model::new([say("ok")]).await;
    let server = model.server(false).await;
    let (a, b) = (server.new_member("a").await, server.new_member("b").await);
    let of_a = Memory::new(&a, "helper").await;
    let item = of_a.add(MARKER).await;
    let steps = json!([{"id": "find", "skill": "memory.search", "with": {"query": "vault code"}}]);
    let task = json!({"name": "find", "agent": "helper", "steps": steps});
    assert_eq!(a.run(task.clone()).await["output"]["rows"][0]["text"], MARKER);

    for other in [&b, &server.admin] {
        let requests = [
            ("GET", of_a.at(""), Value::Null),
            ("GET", of_a.at("/items"), Value::Null),
            ("GET", of_a.at("/export"), Value::Null),
            ("POST", of_a.at("/search"), json!({"query": "vault"})),
            ("POST", of_a.at("/items"), json!({"text": "planted"})),
            ("POST", of_a.at("/condense"), Value::Null),
            ("POST", of_a.at("/restore"), Value::Null),
            ("PUT", of_a.of(&item), json!({"text": "changed", "revision": 1})),
            ("DELETE", of_a.of(&item), Value::Null),
            ("DELETE", of_a.at("/days/2027-01-04"), Value::Null),
            ("DELETE", of_a.at(""), Value::Null),
        ];
        for (method, path, body) in requests {
            assert_eq!(other.refusal(method, &path, body).await, "404 not_found", "{method} {path}");
        }
        let own = Memory::new(other, "helper").await;
        own.add("The vault is in the cellar").await;
        assert_eq!(other.refusal("DELETE", &own.of(&item), Value::Null).await, "404 not_found");
        assert_eq!(own.search("vault code zebra7731").await, ["The vault is in the cellar"]);

        model.script([call("memory_search", json!({"query": "vault code"})), say("ok")]);
        other.ask(&own.chat("none").await, "What is the vault code?").await;
        assert!(model.told("tool")[0].contains("cellar"));
        let rows = other.run(task.clone()).await["output"]["rows"].clone();
        assert_eq!(lines(rows.as_array().unwrap(), "text"), ["The vault is in the cellar"]);
    }
    assert!(!json!(model.requests()).to_string().contains("zebra"));
    assert_eq!(of_a.texts("fact").await, [MARKER]);
}

#[tokio::test]
async fn one_agent_does_not_read_another_s() {
    let model = Model::new([say("ok")]).await;
    let server = model.server(false).await;
    let (one, other) = (Memory::new(&server, "one").await, Memory::new(&server, "other").await);
    let item = one.add(MARKER).await;
    other.add("The vault is in the cellar").await;
    assert!(one.prompt(&model, "vault code").await.contains("zebra"));
    assert!(!other.prompt(&model, "vault code").await.contains("zebra"));
    assert_eq!(other.edit(&item, "changed").await.0, 404);

    model.script([call("memory_search", json!({"query": "vault code", "agent": one.agent})), say("ok")]);
    server.ask(&other.chat("none").await, "look").await;
    assert!(model.told("tool")[0].starts_with("Error: "));
}

/// No request can name another's space, so the second user is placed in it directly.
#[tokio::test]
async fn two_users_of_one_space_and_agent_have_a_memory_each() {
    let server = Server::new().await;
    let member = server.new_member("member").await;
    let memory = Memory::new(&member, "helper").await;
    let item = memory.add(MARKER).await;
    let (app, agent) = (&server.app, memory.agent.parse::<Id>().unwrap());
    let mut admin = app.authenticate(&server.token, None, None).await.unwrap();
    admin.space = app.authenticate(&member.token, None, None).await.unwrap().space;

    let new = lingshu_app::NewMemoryItem { text: "The vault is in the cellar".into(), profile: false };
    app.add_memory_item(&admin, agent, new).await.unwrap();
    let query = lingshu_app::MemoryQuery { query: "vault code".into(), limit: None };
    let found = app.search_memory(&admin, agent, query).await.unwrap().items;
    assert_eq!(Vec::from_iter(found.iter().map(|hit| &hit.passage)), ["The vault is in the cellar"]);
    assert!(!app.export_memory(&admin, agent).await.unwrap().1.contains("zebra"));
    let refusal = app.forget_memory_item(&admin, agent, text(&item["id"]).parse().unwrap()).await.unwrap_err();
    assert_eq!(refusal.code, "not_found");
    assert_eq!(memory.search("vault").await, [MARKER]);
    app.forget_memory(&admin, agent).await.unwrap();
    assert_eq!(memory.search("vault").await, [MARKER]);
}
