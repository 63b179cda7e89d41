//! A team has no admin's powers, but what it is granted; a space with a level has less.

use serde_json::{Value, json};

use super::one_step;
use crate::support::model::{Model, say};
use crate::support::*;

#[tokio::test]
async fn a_team_reaches_only_what_it_is_granted_though_its_admin_is_the_servers() {
    let (mut server, granted, other) = (Server::new().await, Mock::new().await, Mock::new().await);
    let (id, neighbour) = (server.new_team("ops").await, server.new_team("lab").await);
    let get =
        async |client: Client, mock: &Mock| client.run(json!({"steps": [mock.get("a", "/ok")]})).await["status"].take();
    assert_eq!(get(server.within(&id), &granted).await, "failed");
    let reach = json!({"hosts": [granted.url.trim_start_matches("http://")]});
    server.ok("PUT", &format!("/teams/{id}/reach"), reach.clone()).await;
    assert_eq!(get(server.within(&id), &granted).await, "succeeded");
    server.restart(std::time::Duration::ZERO).await;
    assert_eq!(get(server.within(&id), &granted).await, "succeeded");
    assert_eq!([get(server.within(&id), &other).await, get(server.within(&neighbour), &granted).await], ["failed"; 2]);
    assert_eq!(
        server.refusal("PUT", &format!("/teams/{id}/reach"), json!({"hosts": ["a b"]})).await,
        "422 bad_address"
    );

    let inside = server.within(&id);
    let program = json!({"name": "m", "kind": "mcp", "config": {"transport": "stdio", "command": "true"}});
    assert_eq!(inside.refusal("POST", "/connections", program).await, "403 forbidden");
    assert_eq!(inside.refusal("PUT", "/models/default", json!({"shared": true})).await, "403 forbidden");

    let Team { id, admin, editor, .. } = server.team("crew").await;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), "granted").unwrap();
    let grant = json!({"name": "disk", "path": folder.path()});
    assert_eq!(admin.refusal("POST", &format!("/teams/{id}/folders"), grant.clone()).await, "403 forbidden");
    assert_eq!(admin.refusal("PUT", &format!("/teams/{id}/reach"), reach).await, "403 forbidden");
    assert_eq!(admin.refusal("POST", "/rules", json!({"text": "a", "password": PASSWORD})).await, "403 forbidden");
    server.post(&format!("/teams/{id}/folders"), grant).await;
    let read = editor.run(one_step("file.read", json!({"connection": "disk", "path": "a.txt"}))).await;
    assert_eq!(read["output"]["content"], "granted");
}

#[tokio::test]
async fn a_space_with_a_level_reaches_only_its_connections_and_releases_each_download() {
    let (model, ours, theirs) = (Model::new([say("Fine.")]).await, Mock::new().await, Mock::new().await);
    let server = model.server(true).await;
    server.ok("PATCH", "/settings", json!({"process_network": true})).await;
    let member = server.new_member("cleared").await;
    server.ok("PATCH", &format!("/users/{}", member.user_id().await), json!({"clearance": "secret"})).await;
    let team = member.within(text(&member.post("/teams", json!({"name": "ops", "level": "secret"})).await["id"]));
    team.post("/connections", json!({"name": "erp", "kind": "http", "config": {"base_url": ours.url}})).await;

    let through = |url: String| one_step("http.request", json!({"connection": "erp", "url": url}));
    assert_eq!(team.run(through("/ok".to_owned())).await["status"], "succeeded");
    assert_eq!(team.run(one_step("llm.generate", json!({"prompt": "?"}))).await["status"], "succeeded");
    let (direct, moved) = (json!({"steps": [theirs.get("a", "/ok")]}), through(format!("/to?{}/ok", theirs.url)));
    for document in [direct, moved, one_step("web.fetch", json!({"url": theirs.url}))] {
        let run = team.run(document).await;
        assert!(text(&run["error"]).contains("reaches only the space's connections"), "{run}");
    }
    if cfg!(target_os = "linux") {
        let socket = theirs.url.replace("http://", "/dev/tcp/").replace(':', "/");
        let connect = one_step("shell.run", json!({"command": ["bash", "-c", format!("exec 3<>{socket}")]}));
        let statuses = [member.run(connect.clone()).await["status"].take(), team.run(connect).await["status"].take()];
        assert_eq!(statuses, ["succeeded", "failed"]);
    }
    assert!(theirs.hits().is_empty());

    team.put_file("a.txt", "first").await;
    let pack =
        team.post("/packs", json!({"files": {"SKILL.md": "---\nname: p\ndescription: d\n---"}})).await["id"].take();
    let agent = format!("/agents/{}", team.agent(json!({})).await);
    let (memory, soul) = (format!("{agent}/memory/export"), format!("{agent}/files/soul.md?download=true"));
    for path in [&*format!("/packs/{}/export", text(&pack)), &memory, &soul, "/files/content?path=a.txt"] {
        assert_eq!(team.refusal("GET", path, Value::Null).await, "409 needs_release", "{path}");
    }
    let release = team.list("/releases").await.remove(0)["id"].take();
    team.post(&format!("/releases/{}", text(&release)), json!({"decision": "approve"})).await;
    assert!(team.has_file("a.txt").await);
    team.put_file("a.txt&overwrite=true", "and then more").await;
    assert!(!team.has_file("a.txt").await);
}
