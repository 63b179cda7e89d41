//! Secrets, their key, and where steps may connect.

mod testing;

use serde_json::{Value, json};

use crate::support::*;

const SECRET: &str = "s3cret-marker-0042";

fn connection(url: &str) -> Value {
    json!({"name": "desk", "kind": "http", "config": {"base_url": url, "auth": "bearer"}})
}

fn echo() -> Value {
    json!({"steps": [{"id": "a", "skill": "http.request", "with": {"connection": "desk", "url": "/echo"}}]})
}

#[tokio::test]
async fn a_secret_reaches_its_server_and_appears_nowhere_else() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    assert_eq!(
        server.post("/tasks", with(echo(), json!({"name": "t"}))).await["warnings"][0]["code"],
        "unknown_connection"
    );
    let created = server.post("/connections", with(connection(&mock.url), json!({"secret": SECRET}))).await;
    let run = server.run(echo()).await;
    assert_eq!(mock.hits()[0].headers["authorization"], format!("Bearer {SECRET}"));
    let seen = json!([created, run, server.list("/connections").await, server.list("/audit").await]);
    assert!(
        !seen.to_string().contains(SECRET) && run["output"]["body"]["authorization"] == "Bearer [secret]",
        "{seen}"
    );
    for file in std::fs::read_dir(&server.config.location.data).unwrap() {
        let stored = String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap_or_default()).into_owned();
        assert!(![SECRET, PASSWORD, &server.token].iter().any(|secret| stored.contains(secret)));
    }

    let path = format!("/connections/{}", text(&created["id"]));
    assert_eq!(server.refusal("POST", "/connections", connection(&mock.url)).await, "409 name_taken");
    assert_eq!(server.refusal("PUT", &path, connection("http://127.0.0.1:1")).await, "422 secret_needed");
    assert_eq!(server.ok("PUT", &path, connection(&mock.url)).await["has_secret"], true);
    server.ok("DELETE", &path, Value::Null).await;
    assert!(text(&server.run(echo()).await["error"]).contains("there is no connection `desk`"));
}

#[tokio::test]
async fn a_missing_or_wrong_key_stops_the_server_until_its_loss_is_accepted() {
    let (mut process, mock) = (Process::new().await, Mock::new().await);
    let mut client = Client::logged_in(&process.url, "admin").await;
    client.post("/connections", with(connection(&mock.url), json!({"secret": SECRET}))).await;
    process.kill().await;
    assert!(process.command(&["admin", "forget-secrets"]).output("").await.stderr.contains("nothing was forgotten"));

    let key = process.home.path().join("data/secret.key");
    std::fs::write(&key, "ab".repeat(32)).unwrap();
    assert!(process.command(&["serve"]).output("").await.stderr.contains("secret.key is not the one"));
    std::fs::remove_file(&key).unwrap();
    assert!(process.command(&["serve"]).output("").await.stderr.contains("secret.key is missing"));
    assert!(!key.exists());

    assert!(process.command(&["admin", "forget-secrets"]).output("").await.stdout.contains("desk (of admin)"));
    process.start().await;
    client.url.clone_from(&process.url);
    assert_eq!(column(&client.list("/connections").await, "has_secret"), [false]);
}

#[tokio::test]
async fn a_member_reaches_only_what_an_admin_has_allowed_even_through_a_redirect() {
    let (server, allowed, other) = (Server::new().await, Mock::new().await, Mock::new().await);
    let member = server.new_member("member").await;
    let fetch = async |path: &str| member.run(json!({"steps": [allowed.get("a", path)]})).await;
    assert!(text(&fetch("/ok").await["error"]).contains("admin"));
    assert!(allowed.paths().is_empty());

    assert_eq!(
        server.refusal("PATCH", "/settings", json!({"outbound_allow": ["10.0.0.0/99"]})).await,
        "422 bad_address"
    );
    server.ok("PATCH", "/settings", json!({"outbound_allow": [allowed.url.trim_start_matches("http://")]})).await;
    assert_eq!(fetch("/to?/ok").await["status"], "succeeded");
    assert_eq!(fetch(&format!("/to?{}/ok", other.url)).await["status"], "failed");
    assert_eq!((allowed.count("/to"), other.paths().len()), (2, 0));
}
