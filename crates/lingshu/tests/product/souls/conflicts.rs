use serde_json::{Value, json};

use crate::support::*;

async fn found(client: &Client, draft: Value) -> Vec<Value> {
    let found = client.post("/agents/conflicts", draft).await["items"].as_array().unwrap().clone();
    assert!(found.iter().all(|conflict| conflict["by"] == "code" && !text(&conflict["fix"]).is_empty()));
    found
}

async fn kinds(client: &Client, document: Value) -> Vec<String> {
    lines(&found(client, json!({"document": document})).await, "kind")
}

#[tokio::test]
async fn the_default_agent_and_ordinary_ones_have_none() {
    let server = Server::new().await;
    let default = server.list("/agents").await.remove(0);
    assert_eq!(found(&server, json!({"agent": default["id"]})).await, [] as [Value; 0]);
    for change in [
        json!({"role": "general", "style": "友好、简洁"}),
        json!({"role": "text_analysis", "soul": "Keep detailed logs. Long files are read in parts.", "style": "Brief."}),
        json!({"role": "data_analysis", "duties": "只读取最近七天的数据，写成周报。", "style": "结论简洁，论证详细"}),
        json!({"role": "data_collection", "duties": "Query the read-only replica and write a report."}),
        json!({"role": "information_retrieval", "style": "Be brief. When asked, be detailed."}),
        json!({"role": "security_review", "boundaries": "归档目录是只读的。你不是只读助手。", "style": "不要太详细，不用表情"}),
        json!({"role": "operations", "boundaries": "Read-only, except for reports. Never change anything without asking."}),
        json!({"boundaries": "数据库只读。默认只读，必要时可以写入。", "style": "Formal, not casual. Concise but detailed."}),
        json!({"role": "read_only_analysis", "skills": ["sql.query", "table.read", "notify.send", "memory.*"]}),
        json!({"role": "read_only_analysis", "skills": ["file.*", "sql.query"], "categories": ["ai"]}),
    ] {
        assert_eq!(kinds(&server, with(default.clone(), change.clone())).await, [""; 0], "{change}");
    }
}

#[tokio::test]
async fn a_read_only_agent_with_a_writing_skill_is_told_which_to_remove() {
    let server = Server::new().await;
    let skills = json!({"skills": ["table.*", "sql.query", "sql.execute"]});
    for soul in [
        json!({"role": "read_only_analysis"}),
        json!({"duties": "你是只读分析师，负责周报。"}),
        json!({"boundaries": "- 只读"}),
        json!({"boundaries": "不得修改或删除任何数据。"}),
        json!({"boundaries": "禁止写操作"}),
        json!({"boundaries": "Strictly read-only."}),
        json!({"boundaries": "**Read only**"}),
        json!({"boundaries": "Never modify or delete anything."}),
        json!({"soul": "You are a read-only analyst of our sales."}),
    ] {
        let found = found(&server, json!({"document": with(soul.clone(), skills.clone())})).await;
        assert_eq!(lines(&found, "kind"), ["read_only_writes"], "{soul}");
        assert_eq!(found[0]["remove_skills"], json!(["sql.execute", "table.write"]));
    }
    let found = found(&server, json!({"document": with(json!({"boundaries": "数据库只读"}), skills)})).await;
    assert_eq!(
        lines(&found, "message"),
        ["the soul says `数据库只读`, but the agent can make changes with `sql.execute`"]
    );
}

#[tokio::test]
async fn an_imported_skill_that_writes_counts_too() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    server.post("/connections", json!({"name": "erp", "kind": "http", "config": {"base_url": mock.url}})).await;
    let paths = json!({"/a": {"get": {"operationId": "look"}, "post": {"operationId": "order"}}});
    let api = json!({"openapi": "3.1.0", "info": {"title": "ERP"}, "paths": paths});
    server.post("/apis", json!({"connection": "erp", "document": api})).await;
    let found = found(&server, json!({"document": {"role": "read_only_analysis", "skills": ["api.*"]}})).await;
    assert_eq!(column(&found, "remove_skills"), [&json!(["api.erp.order"])]);
}

#[tokio::test]
async fn a_role_may_have_a_foreign_skill_or_lack_its_own() {
    let server = Server::new().await;
    for (agent, remove) in [
        (json!({"role": "text_analysis", "skills": ["llm.*", "ssh.run"]}), json!(["ssh.run"])),
        (json!({"role": "data_collection", "skills": ["llm.*"]}), json!([])),
        (json!({"role": "information_retrieval", "skills": ["web.*"], "categories": ["data"]}), json!([])),
    ] {
        let found = found(&server, json!({"document": agent})).await;
        assert_eq!((lines(&found, "kind"), &found[0]["remove_skills"]), (vec!["role_mismatch".to_owned()], &remove));
    }
    assert_eq!(kinds(&server, json!({"role": "operations", "skills": ["mcp.cluster.*"]})).await, [""; 0]);
}

#[tokio::test]
async fn styles_clash_within_one_text_and_across_two() {
    let server = Server::new().await;
    for soul in [
        json!({"style": "回答要简洁。回答尽量详细。"}),
        json!({"style": "严肃、幽默"}),
        json!({"style": "Give detailed explanations.", "soul": "Answer briefly, in the user's language."}),
        json!({"style": "No emoji", "soul": "多用表情符号"}),
    ] {
        assert_eq!(kinds(&server, soul.clone()).await, ["style"], "{soul}");
    }
}

#[tokio::test]
async fn agents_of_one_space_overlap_by_their_duties_or_their_code_names() {
    let server = Server::new().await;
    let first = server
        .agent(json!({"name": "一号", "code_name": "Owl", "duties": "每天汇总一号车间的设备故障，并生成日报"}))
        .await;
    server.agent(json!({"name": "sales", "duties": "Answer questions about orders and invoices."})).await;
    let messages = async |draft| lines(&found(&server, draft).await, "message");
    assert_eq!(messages(json!({"agent": first})).await, [""; 0]);
    let copy = json!({"code_name": "owl", "duties": "每天汇总一号车间设备故障并生成日报。"});
    assert_eq!(
        messages(json!({"document": copy})).await,
        ["the agent `一号` has the same code name", "the agent `一号` has nearly the same duties"]
    );
    assert_eq!(
        kinds(&server, json!({"duties": "You answer questions about the orders and invoices"})).await,
        ["overlap"]
    );
    for other in [
        json!({"duties": "每天汇总二号车间的设备故障，并生成日报"}),
        json!({"duties": "Answer questions about orders and invoices.", "connections": ["branch"]}),
    ] {
        assert_eq!(kinds(&server, other.clone()).await, [""; 0], "{other}");
    }
    let member = server.new_member("member").await;
    assert_eq!(kinds(&member, copy).await, [""; 0]);
    assert_eq!(member.refusal("POST", "/agents/conflicts", json!({"agent": first})).await, "404 not_found");
    let unfit = json!({"agent": first, "rule": {"category": "execution", "text": "a", "enforce": {"deny": {}}}});
    assert_eq!(server.refusal("POST", "/agents/conflicts", unfit).await, "422 empty");
}
