use serde_json::{Value, json};

use super::scripted::Scripted;
use super::{add, assert_is_not_repeated, failure, output, state, task, tools};
use crate::support::model::{Model, call, say};
use crate::support::*;

async fn with_tools(names: &[&'static str]) -> (Server, Scripted, String) {
    let (server, other) = (Server::new().await, Scripted::new(names).await);
    let connection = add(&server, json!({"url": other.url}), None).await;
    (server, other, connection)
}

#[tokio::test]
async fn tools_are_skills_of_one_space_and_follow_their_connection() {
    let (mut server, other, connection) = with_tools(&["echo", "fail", "run a.sh"]).await;
    let listed = state(&server).await;
    assert_eq!((&listed["product"], &listed["error"]), (&json!("scripted 1"), &Value::Null), "{listed}");
    assert!(text(&listed["tools"][2]["skill"]).starts_with("mcp.it.run_a_sh_"));
    assert_eq!(
        output(&server, "echo", json!({"count": "7", "note": 8})).await["data"],
        json!({"count": 7, "note": "8"})
    );
    assert_eq!(failure(&server, "fail", json!({})).await, "failed: the tool reported an error: no such order");
    assert_eq!(server.refusal("POST", "/tasks", task("echo", json!({"cuont": 1}))).await, "422 unknown_key");
    assert_eq!(other.count("initialize"), 1);

    let member = server.new_member("member").await;
    assert!(member.list("/mcp-servers").await.is_empty());
    assert_eq!(member.refusal("POST", "/tasks", task("echo", json!({}))).await, "422 unknown_skill");
    let marks = format!("/mcp-servers/{}/read-only", text(&listed["id"]));
    assert_eq!(member.refusal("PUT", &marks, json!({"tools": ["echo"]})).await, "404 not_found");

    server.restart(std::time::Duration::ZERO).await;
    assert_eq!(state(&server).await["tried_at"], Value::Null);
    output(&server, "echo", json!({})).await;

    let renamed = |name| json!({"name": name, "kind": "mcp", "config": {"url": other.url}});
    assert_eq!(server.refusal("PUT", &connection, renamed("a.b")).await, "422 bad_name");
    server.ok("PUT", &connection, renamed("库存")).await;
    assert_eq!(state(&server).await["tools"][0]["skill"], "mcp.库存.echo");
    server.ok("DELETE", &connection, Value::Null).await;
    assert!(server.list("/skills").await.iter().all(|skill| skill["set"].is_null()));
}

#[tokio::test]
async fn a_restarted_server_is_reached_again_and_its_tools_are_reloaded() {
    let (server, other, _) = with_tools(&["echo", "old"]).await;
    output(&server, "echo", json!({})).await;
    other.restart_with(&["echo", "new"]);
    output(&server, "echo", json!({})).await;
    assert_eq!(tools(&server).await, ["echo", "new"]);
    assert_eq!((other.count("initialize"), other.count("tools/call")), (2, 2));
}

#[tokio::test]
async fn a_server_that_was_down_when_it_was_added_is_tried_until_it_answers() {
    let (server, other) = (Server::new().await, Scripted::new(&["echo"]).await);
    other.script.lock().status = Some(503);
    add(&server, json!({"url": other.url}), None).await;
    assert!(text(&state(&server).await["error"]).starts_with("the MCP server answered 503"));
    other.script.lock().status = None;
    let is_back = async || {
        server.skip(15);
        state(&server).await["error"].is_null().then_some(())
    };
    eventually("it to be tried again", is_back).await;
    assert_eq!(tools(&server).await, ["echo"]);
}

#[tokio::test]
async fn only_the_owner_can_call_a_tool_harmless_and_only_then_is_it_repeated() {
    let (server, other, _) = with_tools(&["drop"]).await;
    assert_is_not_repeated(&server, "drop", json!({}), async {}).await;
    assert_eq!(other.count("tools/call"), 1);

    let marks = format!("/mcp-servers/{}/read-only", text(&state(&server).await["id"]));
    server.ok("PUT", &marks, json!({"tools": ["drop"]})).await;
    let run = server.submit(&server.task(with(task("drop", json!({})), json!({"retries": 1}))).await, json!({})).await;
    server.pass(600).await;
    assert_eq!(steps(&server.until(&run, "failed").await), ["a failed 2"]);
}

#[tokio::test]
async fn a_cancelled_call_is_cancelled_at_its_server() {
    let (server, other, _) = with_tools(&["hold"]).await;
    let run = server.submit(&server.task(task("hold", json!({}))).await, json!({})).await;
    eventually("the call", async || (other.count("tools/call") == 1).then_some(())).await;
    server.post(&format!("/runs/{run}/cancel"), Value::Null).await;
    eventually("the notice", async || (other.count("notifications/cancelled") == 1).then_some(())).await;
}

#[tokio::test]
async fn a_mounted_tool_asks_first_and_its_secrets_reach_no_prompt() {
    let (model, other) = (Model::new([say("none")]).await, Scripted::new(&["echo"]).await);
    let server = model.server(false).await;
    let connection =
        add(&server, json!({"url": format!("{}?v=1&api_key=hunter2-query", other.url)}), Some("hunter2-token")).await;
    let chat = server.conversation(json!([]), "dangerous").await;
    server.ask(&chat, "go").await;
    assert!(model.tools().is_empty());

    server.ok("PATCH", &format!("/conversations/{chat}"), json!({"mounts": ["it"]})).await;
    model.script([call("mcp_it_echo", json!({"count": 2})), say("done")]);
    let run = server.send(&chat, "go").await;
    assert!(text(&server.decide("approve").await["message"]).starts_with("mcp.it.echo"));
    let run = server.until(&run, "succeeded").await;
    let told = model.told("tool").remove(0);
    assert!(told.contains("Bearer [secret]") && told.contains("v=1&api_key=[secret]"), "{told}");
    let offered = model.requests().pop().unwrap()["tools"][0]["function"]["parameters"].take();
    assert_eq!(offered["properties"]["count"]["minimum"], 1);

    other.script.lock().status = Some(418);
    let tested = server.post(&format!("{connection}/test"), Value::Null).await;
    assert!(text(&tested["message"]).contains("[secret]"), "{tested}");
    let shown = json!([
        run,
        tested,
        model.requests(),
        state(&server).await,
        server.get(&connection).await,
        server.list("/skills").await
    ]);
    assert!(!shown.to_string().contains("hunter2"));
}

#[tokio::test]
async fn a_server_is_reached_only_within_the_outbound_policy_and_its_own_origin() {
    let (server, other, elsewhere) =
        (Server::new().await, Scripted::new(&["echo"]).await, Scripted::new(&["echo"]).await);
    let member = server.new_member("member").await;
    let test = async |client: &Client, transport: &str, url: String| {
        let unsaved = json!({"kind": "mcp", "config": {"transport": transport, "url": url}});
        text(&client.post("/connections/test", unsaved).await["message"]).to_owned()
    };
    for transport in ["http", "sse"] {
        assert!(test(&member, transport, other.url.clone()).await.contains("outbound policy"));
        assert!(
            test(&server.admin, transport, format!("{}/to?{}", other.url, elsewhere.url))
                .await
                .contains("another server")
        );
    }
    add(&member, json!({"url": other.url}), None).await;
    assert!(text(&state(&member).await["error"]).contains("outbound policy"));
    assert_eq!((other.count("initialize"), elsewhere.count("initialize")), (0, 0));

    assert_eq!(
        test(&server.admin, "http", format!("{}/to?/mcp", other.url)).await,
        "the MCP server was reached. Tools: 1"
    );
    assert!(test(&server.admin, "sse", other.url.clone()).await.ends_with("check the address and the transport"));
    let unrelated = format!("{}/ok/page", Mock::new().await.url);
    assert!(test(&server.admin, "http", unrelated).await.contains("not that of an MCP server"));
}

#[tokio::test]
async fn tools_whose_names_differ_only_in_a_dot_stay_apart_for_a_model() {
    let (model, other) = (Model::new([say("none")]).await, Scripted::new(&["a.b", "a_b"]).await);
    let server = model.server(false).await;
    add(&server, json!({"url": other.url}), None).await;
    let chat = server.conversation(json!(["mcp.it.*"]), "none").await;
    server.ask(&chat, "go").await;
    model.script([call(&model.tools()[1], json!({})), say("done")]);
    assert_eq!(server.ask(&chat, "go").await["steps"][1]["skill"], "mcp.it.a_b");
}

#[tokio::test]
async fn a_rule_names_only_tools_that_the_server_has_and_keeps_them_through_a_new_name() {
    let (server, other, connection) = with_tools(&["echo"]).await;
    let rules = format!("/agents/{}/rules", server.agent(json!({"skills": ["mcp.*"]})).await);
    let rule = |skill| json!({"category": "execution", "text": "No.", "enforce": {"deny": {"skill": skill}}});
    assert_eq!(server.refusal("POST", &rules, rule("mcp.it.ecoh")).await, "422 unknown_skill");
    server.post(&rules, rule("mcp.it.echo")).await;
    let run = server.run(with(task("echo", json!({})), json!({"agent": "helper"}))).await;
    assert!(text(&run["error"]).ends_with("the rule “No.” denies `mcp.it.echo`"), "{run}");
    let renamed = json!({"name": "free", "kind": "mcp", "config": {"url": other.url}});
    assert_eq!(server.refusal("PUT", &connection, renamed).await, "409 named_by_rule");
}
