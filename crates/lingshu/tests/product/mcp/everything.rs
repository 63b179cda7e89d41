//! The real `@modelcontextprotocol/server-everything`.

use std::process::Stdio;

use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::process::{Child, Command};

use super::{add, assert_is_not_repeated, failure, output, state, tools};
use crate::support::*;

/// It would listen on every address.
const ON_LOOPBACK: &str = "data:text/javascript,import {Server} from 'node:net'; const {listen} = Server.prototype; \
    Server.prototype.listen = function (port, then) { return listen.call(this, port, '127.0.0.1', then) }";

fn folder() -> String {
    std::env::var("LINGSHU_TEST_MCP_EVERYTHING").expect("`.ci/install` exports it")
}

fn script() -> String {
    format!("{}/node_modules/.bin/mcp-server-everything", folder())
}

async fn listen(transport: &str, port: u16) -> Child {
    let mut command = Command::new("node");
    command.args(["--import", ON_LOOPBACK, &script(), transport]).env("PORT", port.to_string()).kill_on_drop(true);
    let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("it to listen", async || TcpStream::connect(("127.0.0.1", port)).await.ok()).await;
    child
}

async fn use_its_tools(server: &Server) {
    assert_eq!(output(server, "echo", json!({"message": "你好"})).await["text"], "Echo: 你好");
    let listed = state(server).await;
    assert_eq!((&listed["error"], &listed["skipped"]), (&Value::Null, &json!([])), "{listed}");
    assert!(tools(server).await.len() >= 12, "{listed}");
    assert_eq!(output(server, "get-sum", json!({"a": 2, "b": "3.5"})).await["text"], "The sum of 2 and 3.5 is 5.5.");
    assert!(
        output(server, "get-structured-content", json!({"location": "Chicago"})).await["data"]["humidity"].is_number()
    );
    assert!(text(&output(server, "get-resource-links", json!({"count": 2})).await["text"]).contains("demo://"));
    assert!(failure(server, "get-resource-links", json!({"count": 99})).await.starts_with("failed: the tool reported"));
    let picture = output(server, "get-tiny-image", json!({})).await["files"][0]["path"].take();
    assert!(text(&picture).ends_with(".png"));
    let saved = server.request("GET", "/files/content").query(&[("path", text(&picture))]).send().await.unwrap();
    assert!(saved.bytes().await.unwrap().starts_with(b"\x89PNG"));
}

async fn use_and_kill(transport: &str, its_name: &str, path: &str) {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let port = TcpListener::bind("127.0.0.1:0").await.unwrap().local_addr().unwrap().port();
    let mut process = listen(its_name, port).await;
    add(&server, json!({"transport": transport, "url": format!("http://127.0.0.1:{port}{path}")}), None).await;
    use_its_tools(&server).await;

    // Between two calls.
    process.kill().await.unwrap();
    process = listen(its_name, port).await;
    output(&server, "echo", json!({"message": "again"})).await;

    // While its tool fetches a file that never comes.
    let kill = async {
        mock.until_hit("/hold", 1).await;
        process.kill().await.unwrap();
    };
    assert_is_not_repeated(&server, "gzip-file-as-resource", json!({"data": format!("{}/hold", mock.url)}), kill).await;
    assert!(failure(&server, "echo", json!({"message": "down"})).await.starts_with("failed: could not connect"));
    assert!(state(&server).await["error"].is_string());

    let _process = listen(its_name, port).await;
    use_its_tools(&server).await;
    assert_eq!(mock.count("/hold"), 1);
}

#[tokio::test]
#[ignore = "needs server-everything"]
async fn over_streamable_http() {
    use_and_kill("http", "streamableHttp", "/mcp").await;
}

#[tokio::test]
#[ignore = "needs server-everything"]
async fn over_sse() {
    use_and_kill("sse", "sse", "/sse").await;
}

#[tokio::test]
#[ignore = "needs server-everything, and Node.js under /usr"]
async fn over_stdio() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    // It is killed once the file `end` is in its home.
    let watched = r#"(until rm end 2>&-; do sleep 0.1; done; kill -9 0) >&- & exec node "$0""#;
    add(
        &server,
        json!({"transport": "stdio", "command": "sh", "args": ["-c", watched, script()], "folder": folder()}),
        None,
    )
    .await;
    use_its_tools(&server).await;
    let home = server.config.location.data.join("mcp").join(text(&state(&server).await["id"]));
    let kill = async {
        mock.until_hit("/hold", 1).await;
        std::fs::write(home.join("end"), "").unwrap();
    };
    assert_is_not_repeated(&server, "gzip-file-as-resource", json!({"data": format!("{}/hold", mock.url)}), kill).await;
    use_its_tools(&server).await;
    assert_eq!(mock.count("/hold"), 1);
}
