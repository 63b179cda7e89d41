//! Folders of the host, which only an admin can grant.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

async fn step(client: &Client, skill: &str, args: Value) -> Value {
    let args = with(args, json!({"connection": "share"}));
    client.run(json!({"steps": [{"id": "a", "skill": skill, "with": args}]})).await
}

#[tokio::test]
async fn a_member_uses_a_granted_folder_but_cannot_make_or_change_one() {
    let (server, share) = (Server::new().await, tempfile::tempdir().unwrap());
    fs::write(share.path().join("a.txt"), "shared").unwrap();
    let member = server.new_member("member").await;
    let folders = format!("/users/{}/folders", text(&member.get("/auth/me").await["id"]));
    let (grant, config) =
        (json!({"name": "share", "path": share.path(), "read_only": true}), json!({"path": share.path()}));
    let granted = server.post(&folders, grant.clone()).await;
    assert_eq!(step(&member, "file.read", json!({"path": "a.txt"})).await["output"]["content"], "shared");
    assert!(text(&step(&member, "file.delete", json!({"path": "a.txt"})).await["error"]).contains("only be read"));

    let web = json!({"name": "web", "kind": "http", "config": {"base_url": "http://127.0.0.1:1"}});
    let other = format!("/connections/{}", text(&member.post("/connections", web).await["id"]));
    let folder = json!({"name": "mine", "kind": "folder", "config": config});
    for (method, path, body) in [
        ("POST", "/connections", folder.clone()),
        ("PUT", &format!("/connections/{}", text(&granted["id"])), folder.clone()),
        ("PUT", &other, folder),
        ("POST", "/connections/test", json!({"kind": "folder", "config": config})),
        ("POST", &folders, grant),
        ("GET", &folders, Value::Null),
    ] {
        assert_eq!(member.refusal(method, path, body).await, "403 forbidden", "{method} {path}");
    }
    assert_eq!(column(&server.list(&folders).await, "name"), ["share"]);
    assert_eq!(server.refusal("DELETE", &other.replace("/connections", &folders), Value::Null).await, "404 not_found");
    server.ok("DELETE", &format!("{folders}/{}", text(&granted["id"])), Value::Null).await;
    assert!(text(&step(&member, "file.read", json!({"path": "a.txt"})).await["error"]).contains("no connection"));
}

#[tokio::test]
async fn lingshus_own_data_is_refused_even_inside_a_granted_folder() {
    let home = tempfile::tempdir().unwrap();
    let server = Server::configured(|config| config.location.data = home.path().join("data")).await;
    let member = server.new_member("member").await;
    member
        .run(json!({"steps": [{"id": "a", "skill": "file.write", "with": {"path": "theirs", "content": "x"}}]}))
        .await;
    let theirs = format!("data/files/{}/theirs", text(&member.get("/auth/me").await["space"]));
    fs::write(home.path().join("beside.txt"), "x").unwrap();
    server.post("/connections", json!({"name": "share", "kind": "folder", "config": {"path": home.path()}})).await;

    for path in ["data/secret.key", "data/lingshu.db", &theirs] {
        assert!(text(&step(&server, "file.read", json!({"path": path})).await["error"]).contains("Lingshu's own"));
    }
    let deleted = step(&server, "file.delete", json!({"path": "", "pattern": "*", "recursive": true})).await;
    assert_eq!(deleted["output"]["paths"], json!(["beside.txt"]));
    let folders = format!("/users/{}/folders", text(&member.get("/auth/me").await["id"]));
    let inside = json!({"name": "all", "path": home.path().join("data/files")});
    assert_eq!(server.refusal("POST", &folders, inside).await, "422 bad_path");
}
