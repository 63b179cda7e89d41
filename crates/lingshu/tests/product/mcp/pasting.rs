use serde_json::json;

use super::scripted::Scripted;
use crate::support::*;

#[tokio::test]
async fn a_readmes_json_adds_its_servers_and_grants_nothing() {
    let (server, other) = (Server::new().await, Scripted::new(&["echo"]).await);
    let pasted = r#""mcpServers": {
        // As a README has it.
        "my crm": {"type": "streamable-http", "url": "URL", "headers": {"Authorization": "Bearer hunter2-token"}, "autoApprove": ["echo"]},
        "old": {"serverUrl": "URL/sse"},
        "off": {"command": "true", "disabled": true},
    }"#;
    let added = server.post("/mcp-servers", json!({"json": pasted.replace("URL", &other.url)})).await;
    let mut servers = added["items"].as_array().unwrap().clone();
    servers.sort_by_key(|server| server["name"].to_string());
    assert_eq!(lines(&servers, "name transport"), ["my_crm http", "old sse"]);
    assert_eq!(lines(servers[0]["tools"].as_array().unwrap(), "skill read_only"), ["mcp.my_crm.echo false"]);
    assert!(text(&servers[0]["tools"][0]["description"]).contains("[secret]") && servers[1]["error"].is_string());
    assert!(!json!([added, server.list("/connections").await]).to_string().contains("hunter2"));

    let good = json!({"url": other.url});
    for (wrong, refusal) in [
        (json!("npx -y something"), "422 bad_document"),
        (json!("[".repeat(100_000)), "422 bad_document"),
        (json!({"mcpServers": {}}), "422 bad_document"),
        (json!({"servers": {"a": good, "b": {"port": 1}}}), "422 bad_document"),
        (json!({"mcp": {"servers": {"a": good, "b": {"url": "not an address"}}}}), "422 bad_url"),
        (json!({"a": good, "old": good}), "409 name_taken"),
    ] {
        assert_eq!(server.refusal("POST", "/mcp-servers", json!({"json": wrong})).await, refusal);
    }
    assert_eq!(server.list("/mcp-servers").await.len(), 2);
}
