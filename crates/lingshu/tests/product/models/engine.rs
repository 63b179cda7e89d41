use serde_json::{Value, json};

use super::{connect, ollama};
use crate::support::*;

#[tokio::test]
async fn the_engine_lists_its_models_and_an_admin_unloads_one() {
    let ((url, _), server) = (ollama::start(Vec::new()).await, Server::new().await);
    let member = server.new_member("member").await;
    assert_eq!(server.refusal("GET", "/models/engine", Value::Null).await, "404 not_found");
    let id = connect(&server, "chat", "ollama", &url, json!({})).await;
    server.ok("PUT", "/models/default", json!({"connection": id, "shared": true})).await;
    let models = async || {
        let engine = server.get("/models/engine").await;
        assert_eq!((text(&engine["state"]), text(&engine["version"])), ("ready", "0.24.0"));
        lines(engine["models"].as_array().unwrap(), "name size loaded memory context_size")
    };
    assert_eq!(models().await, ["chat:latest 700 true 900 8192"]);
    let unloading = json!({"model": "chat:latest"});
    assert_eq!(member.refusal("POST", "/models/engine/unload", unloading.clone()).await, "403 forbidden");
    assert_eq!(server.refusal("POST", "/models/engine/unload", json!({"model": "x"})).await, "409 not_unloaded");
    server.post("/models/engine/unload", unloading).await;
    assert_eq!(models().await, ["chat:latest 700 false null null"]);

    assert_eq!(member.refusal("GET", &format!("/models/engine?connection={id}"), Value::Null).await, "404 not_found");
    let own = connect(&member, "chat", "ollama", &url, json!({})).await;
    let engine = member.get(&format!("/models/engine?connection={own}")).await;
    assert!(engine["state"] == "unavailable" && text(&engine["message"]).contains("outbound policy"), "{engine}");
}

#[tokio::test]
async fn only_an_admin_sets_and_runs_the_restart_command_and_it_is_audited_and_bounded() {
    let (server, folder) = (Server::new().await, tempfile::tempdir().unwrap());
    let member = server.new_member("member").await;
    let set = async |command: &str| server.ok("PUT", "/models/engine/command", json!({"command": command})).await;
    let restart =
        async || lines(&[server.post("/models/engine/restart", Value::Null).await], "ok exit_code timed_out output");
    assert_eq!(server.refusal("POST", "/models/engine/restart", Value::Null).await, "409 no_command");
    set("echo 好").await;
    assert_eq!(member.refusal("PUT", "/models/engine/command", json!({"command": "true"})).await, "403 forbidden");
    assert_eq!(member.refusal("POST", "/models/engine/restart", Value::Null).await, "403 forbidden");
    assert_eq!(restart().await, ["true 0 false 好"]);
    let audit = lines(&server.list("/audit?server=true&action=engine").await[..2], "username action detail");
    assert_eq!(audit, ["admin engine.restart echo 好", "admin engine.configure echo 好"]);
    set("echo no >&2; exit 3").await;
    assert_eq!(restart().await, ["false 3 false no"]);

    let begun = folder.path().join("begun");
    set(&format!("echo slow; touch {}; sleep 600", begun.display())).await;
    let wait_it_out = async {
        eventually("the command to begin", async || begun.exists().then_some(())).await;
        assert_eq!(server.refusal("POST", "/models/engine/restart", Value::Null).await, "409 restarting");
        server.skip(60);
    };
    assert_eq!(tokio::join!(restart(), wait_it_out).0, ["false null true slow"]);
}
