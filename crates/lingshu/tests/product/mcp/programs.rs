use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{add, assert_is_not_repeated, failure, output, state, tools};
use crate::support::*;

fn program() -> Value {
    json!({"transport": "stdio", "command": "python3", "args": ["-c", include_str!("program.py")]})
}

async fn home(server: &Server) -> PathBuf {
    server.config.location.data.join("mcp").join(text(&state(server).await["id"]))
}

#[tokio::test]
async fn a_write_during_which_the_program_exits_is_not_repeated_and_the_program_is_started_again() {
    let server = Server::new().await;
    add(&server, program(), None).await;
    assert_is_not_repeated(&server, "crash", json!({}), async {}).await;
    assert_eq!(output(&server, "read", json!({"path": "writes"})).await["text"], "x");
    assert!(failure(&server, "crash", json!({})).await.contains("exit code 1: the disk is full"));
    assert!(failure(&server, "flood", json!({})).await.contains("past the limit of 16 MiB"));

    output(&server, "grow", json!({})).await;
    eventually("the new tool", async || tools(&server).await.contains(&"grown".to_owned()).then_some(())).await;
}

#[tokio::test]
async fn a_program_ends_with_its_connection() {
    let server = Server::new().await;
    let connection = add(&server, program(), None).await;
    let home = home(&server).await;
    let held = File::open(home.join("held")).unwrap();
    assert!(held.try_lock().is_err());
    server.ok("DELETE", &connection, Value::Null).await;
    eventually("the program to end", async || held.try_lock().ok()).await;
}

#[tokio::test]
async fn only_an_admin_may_name_a_program_and_its_failure_is_told() {
    let server = Server::new().await;
    let member = server.new_member("member").await;
    for (path, body) in [
        ("/connections", json!({"name": "it", "kind": "mcp", "config": program()})),
        ("/connections/test", json!({"kind": "mcp", "config": program()})),
        ("/mcp-servers", json!({"json": {"it": program()}})),
    ] {
        assert_eq!(member.call("POST", path, body).await.0, 403, "{path}");
    }
    add(&server, json!({"transport": "stdio", "command": "no-such-program"}), None).await;
    let failed = state(&server).await;
    assert!(text(&failed["error"]).contains("exit code 127"), "{failed}");
}

#[tokio::test]
async fn a_programs_secrets_are_moved_out_of_its_configuration_and_reach_it_alone() {
    let (server, mut config) = (Server::new().await, program());
    let arguments = ["--api-key", "hunter2-a", "--token=hunter2-b", "postgres://ops:hunter2-c@db/x", "--port", "5"];
    config["args"].as_array_mut().unwrap().extend(arguments.map(Value::from));
    let config = with(config, json!({"env": {"MAX_TOKENS": "100", "CRM_TOKEN": "hunter2-d"}, "secret_name": "OTHER"}));
    let connection = add(&server, config, Some("hunter2-e")).await;
    let shown = output(&server, "show", json!({})).await;
    assert_eq!(shown["data"]["args"], json!(["--api-key", "[secret]", "--token=[secret]", "[secret]", "--port", "5"]));
    assert_eq!(lines(&[shown["data"]["env"].clone()], "MAX_TOKENS CRM_TOKEN OTHER"), ["100 [secret] [secret]"]);
    let saved = server.get(&connection).await;
    assert!(!json!([shown, saved, state(&server).await]).to_string().contains("hunter2"));
    // Saving it unchanged keeps them.
    server.ok("PUT", &connection, json!({"name": "it", "kind": "mcp", "config": saved["config"]})).await;
    assert_eq!(output(&server, "show", json!({})).await["data"]["args"], shown["data"]["args"]);
}

#[tokio::test]
#[ignore = "needs a sandbox"]
async fn a_program_reads_its_own_folders_and_no_other() {
    let (server, installed, other) = (Server::new().await, tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [own, foreign] = [&installed, &other].map(|folder| folder.path().join("a.txt"));
    [&own, &foreign].into_iter().for_each(|path| fs::write(path, "words").unwrap());
    add(&server, with(program(), json!({"folder": installed.path()})), None).await;
    assert_eq!(output(&server, "read", json!({"path": own})).await["text"], "words");
    let data = &server.config.location.data;
    for (tool, path) in [("read", foreign), ("read", data.join("secret.key")), ("link", data.join("secret.key"))] {
        assert!(failure(&server, tool, json!({"path": path})).await.ends_with("out of reach"));
    }
    // As npx does.
    let home = home(&server).await;
    assert!(home.join("link").is_symlink());
    assert_eq!(home.join("held").metadata().unwrap().mtime(), 1);
    let unsaved = json!({"kind": "mcp", "config": with(program(), json!({"folder": data.join("mcp")}))});
    assert!(text(&server.post("/connections/test", unsaved).await["message"]).ends_with("is Lingshu's own"));
}
