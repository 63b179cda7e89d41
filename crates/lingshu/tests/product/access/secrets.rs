//! Members use a connection, and neither see its secret nor send it elsewhere.

use serde_json::{Value, json};

use super::one_step;
use crate::support::*;

const TOKEN: &str = "token-of-the-team";

#[tokio::test]
async fn an_editors_step_cannot_take_a_secret_elsewhere() {
    let (server, ours, theirs) = (Server::new().await, Mock::new().await, Mock::new().await);
    server.ok("PATCH", "/settings", json!({"outbound_allow": ["127.0.0.1"]})).await;
    let Team { admin, editor, .. } = server.team("ops").await;
    let config = json!({"base_url": format!("{}?key=in-the-query", ours.url), "auth": "bearer"});
    admin.post("/connections", json!({"name": "erp", "kind": "http", "config": config, "secret": TOKEN})).await;
    let config =
        json!({"transport": "http", "url": format!("{}/fail/99", ours.url), "headers": {"X-Tenant": "in-a-header"}});
    admin.post("/connections", json!({"name": "tools", "kind": "mcp", "config": config})).await;
    for (client, is_shown) in [(&admin, true), (&editor, false)] {
        let listed = json!(client.list("/connections").await).to_string();
        assert_eq!(
            ["in-the-query", "in-a-header", TOKEN].map(|part| listed.contains(part)),
            [is_shown, is_shown, false]
        );
    }

    let request =
        async |more: Value| editor.run(one_step("http.request", with(json!({"connection": "erp"}), more))).await;
    let echoed = request(json!({"url": "/echo"})).await;
    assert_eq!(echoed["output"]["body"]["authorization"], "Bearer [secret]");
    assert_eq!(request(json!({"url": theirs.url})).await["status"], "failed");
    assert_eq!(request(json!({"url": "/ok", "headers": {"Host": "elsewhere.example"}})).await["status"], "failed");
    assert_eq!(
        request(json!({"url": format!("{}/to?{}/ok/moved", ours.url, theirs.url)})).await["status"],
        "succeeded"
    );
    let document = json!({"openapi": "3.0.0", "servers": [{"url": theirs.url}], "paths": {"/ok/api": {"get": {"operationId": "a"}}}});
    editor.post("/apis", json!({"name": "erp", "connection": "erp", "document": document})).await;
    let skills = editor.list("/skills").await;
    let skill = skills.iter().map(|skill| text(&skill["name"])).find(|name| name.ends_with("erp.a")).unwrap();
    assert_eq!(editor.run(one_step(skill, json!({}))).await["status"], "succeeded");
    assert_eq!((theirs.paths(), ours.count("/ok/api")), (vec!["/ok/moved".to_owned()], 1));
    assert!(!theirs.hits()[0].headers.contains_key("authorization"));
}

#[tokio::test]
async fn only_an_admins_own_script_is_given_a_packs_key() {
    let server = Server::new().await;
    let Team { admin, editor, .. } = server.team("ops").await;
    let files = json!({"SKILL.md": "---\nname: p\ndescription: d\n---", "count.sh": "printf %s \"${#KEY}\""});
    let pack = format!("/packs/{}", text(&editor.post("/packs", json!({"files": files})).await["id"]));
    admin.post("/connections", json!({"name": "key", "kind": "variable", "secret": TOKEN})).await;
    admin.ok("PUT", &format!("{pack}/variables"), json!({"KEY": "key"})).await;

    let change = json!({"files": {"count.sh": "echo $KEY | rev"}});
    assert_eq!(editor.refusal("PATCH", &pack, change).await, "403 forbidden");
    let replacement = json!({"files": with(files, json!({"more.sh": "true"})), "replace": true});
    assert_eq!(editor.refusal("POST", "/packs", replacement).await, "403 forbidden");
    let run = async |more: Value| editor.run(one_step("pack.run", with(json!({"pack": "p"}), more))).await;
    for own_work in [json!({"command": "echo $KEY | rev"}), json!({"env": {"BASH_ENV": "mine.sh"}})] {
        assert!(text(&run(own_work).await["error"]).contains("runs only its own scripts"));
    }
    if cfg!(target_os = "linux") {
        assert_eq!(run(json!({})).await["output"]["stdout"], TOKEN.len().to_string());
    }
}
