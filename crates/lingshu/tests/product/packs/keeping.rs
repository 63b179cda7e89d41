use serde_json::{Value, json};

use super::skill_md;
use crate::support::*;

#[tokio::test]
async fn a_pack_is_edited_restored_exported_and_uploaded_again() {
    let server = Server::new().await;
    let pack = server.pack("销售", "", json!({"a.md": "one", "logo.png": {"base64": "AJ8="}})).await;
    let read = async |query: &str| server.get(&format!("{pack}/file?{query}")).await["text"].clone();
    let edit = json!({"files": {"a.md": "two", "logo.png": null}, "version": 1});
    assert_eq!(server.ok("PATCH", &pack, edit.clone()).await["files"].as_array().unwrap().len(), 2);
    assert_eq!(server.refusal("PATCH", &pack, edit).await, "409 conflict");
    assert_eq!(server.refusal("PATCH", &pack, json!({"files": {"SKILL.md": "broken"}})).await, "422 bad_pack");
    assert_eq!(server.ok("PATCH", &pack, json!({"files": {"a.md": "two"}})).await["version"], 2);
    assert_eq!([read("path=a.md").await, read("path=a.md&version=1").await], ["two", "one"]);

    let restored = server.post(&format!("{pack}/versions/1/restore"), Value::Null).await;
    assert_eq!([read("path=a.md").await, read("path=logo.png").await], [json!("one"), Value::Null]);
    let versions = server.list(&format!("{pack}/versions")).await;
    assert_eq!(lines(&versions, "version author restored_from"), ["3 admin 1", "2 admin null", "1 admin null"]);

    let zip = server.request("GET", &format!("{pack}/export")).send().await.unwrap().bytes().await.unwrap();
    assert_eq!(refusal(server.request("POST", "/packs/upload").body(zip.clone())).await, "409 name_taken");
    let other = server.new_member("other").await;
    let copy: Value = other.request("POST", "/packs/upload").body(zip).send().await.unwrap().json().await.unwrap();
    assert_eq!(copy["files"], restored["files"]);

    let lone = server.request("POST", "/packs/upload?replace=true").body(skill_md("销售", "", "New."));
    let replaced: Value = lone.send().await.unwrap().json().await.unwrap();
    assert_eq!(lines(&[replaced], "version instructions"), ["4 New."]);
    server.ok("DELETE", &pack, Value::Null).await;
    let left = server.list("/packs").await;
    assert_eq!(lines(&left, "name built_in available"), ["pack-writer true true"]);
    assert_eq!(
        server.refusal("DELETE", &format!("/packs/{}", text(&left[0]["id"])), Value::Null).await,
        "409 built_in"
    );
    assert_eq!(other.list("/packs").await.len(), 2);
}

#[tokio::test]
async fn what_is_missing_is_named_and_only_a_key_made_for_packs_fills_a_variable() {
    let server = Server::new().await;
    let pack = server.pack("a", "requires: {bins: [sh, no-such-program], env: [KEY], anyEnv: [A, B]}", json!({})).await;
    assert_eq!(server.get(&pack).await["missing"], json!(["no-such-program", "KEY", "A | B"]));

    let config = json!({"base_url": "http://127.0.0.1:1", "auth": "bearer"});
    server.post("/connections", json!({"name": "erp", "kind": "http", "config": config, "secret": "token"})).await;
    let path = format!("{pack}/variables");
    assert_eq!(server.refusal("PUT", &path, json!({"KEY": "erp"})).await, "422 unknown_connection");
    let theirs = server.new_member("other").await.key("theirs", "value").await;
    assert_eq!(server.refusal("PUT", &path, json!({"KEY": theirs["id"]})).await, "422 unknown_connection");

    let key = server.key("key", "value").await;
    assert_eq!(server.bind(&pack, json!({"KEY": "key", "B": "key"})).await["missing"], json!(["no-such-program"]));
    let mended = json!({"files": {"SKILL.md": skill_md("a", "requires: {env: [KEY]}", "")}});
    assert_eq!(server.ok("PATCH", &pack, mended).await["available"], true);
    server.ok("DELETE", &format!("/connections/{}", text(&key["id"])), Value::Null).await;
    assert_eq!(server.list("/packs").await[0]["missing"], json!(["KEY"]));
}

#[tokio::test]
async fn the_command_line_checks_a_folder() {
    let home = tempfile::tempdir().unwrap();
    let check = async |key: &str| {
        let mut command = lingshu(home.path(), &["skill", "check", ".", "--json"]);
        command.0.env("KEY", key);
        command.output("").await
    };
    let refused = check("").await;
    assert_eq!((refused.code, refused.stderr.contains("no SKILL.md")), (2, true));
    std::fs::write(home.path().join("SKILL.md"), skill_md("a", "requires: {bins: [sh], env: [KEY]}", "")).unwrap();
    for (key, missing) in [("", json!(["KEY"])), ("set", json!([]))] {
        let expected = json!({"name": "a", "description": "About a.", "available": key == "set", "missing": missing});
        assert_eq!(serde_json::from_str::<Value>(&check(key).await.stdout).unwrap(), expected);
    }
}
