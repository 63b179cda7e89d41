//! Tasks as the tools of our MCP server.

use serde_json::{Value, json};

use crate::support::*;

fn request(client: &Client, method: &str, params: Value) -> reqwest::RequestBuilder {
    let message = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    let request = client.http.post(format!("{}/mcp", client.url)).bearer_auth(&client.token);
    request.header("accept", "application/json, text/event-stream").json(&message)
}

async fn rpc(client: &Client, method: &str, params: Value) -> Value {
    request(client, method, params).send().await.unwrap().json().await.unwrap()
}

async fn tools(client: &Client) -> Vec<Value> {
    rpc(client, "tools/list", json!({})).await["result"]["tools"].as_array().unwrap().clone()
}

/// Whether it is an error, and what it says.
pub(super) async fn call(client: &Client, name: &str, arguments: Value) -> (bool, Value) {
    let result = rpc(client, "tools/call", json!({"name": name, "arguments": arguments})).await["result"].take();
    let said: Value = serde_json::from_str(text(&result["content"][0]["text"])).unwrap();
    assert_eq!(said, result["structuredContent"]);
    (result["isError"] == true, said)
}

#[tokio::test]
async fn a_task_is_a_tool_with_its_inputs_and_keeps_working_when_renamed() {
    let server = Server::new().await;
    let inputs = json!({"unit": {"label": "车间", "choices": ["A", "B"]}, "days": {"type": "integer", "default": 7}});
    let steps = json!([set("a", json!("{{ input }}"))]);
    let document = json!({"name": "设备日报 v2", "description": "Daily.", "inputs": inputs, "steps": steps});
    let task = server.task(document.clone()).await;
    server.task(json!({"name": "unfinished", "draft": true, "steps": []})).await;

    let (listed, name) = (tools(&server).await, format!("she_bei_ri_bao_v2_{task}"));
    assert_eq!(column(&listed, "name"), ["get_run", name.as_str()]);
    assert_eq!([&listed[1]["title"], &listed[1]["description"]], ["设备日报 v2", "设备日报 v2\nDaily."]);
    let unit = json!({"type": "string", "enum": ["A", "B"], "description": "车间"});
    let properties = json!({"unit": unit, "days": {"type": "integer", "default": 7}});
    assert_eq!(listed[1]["inputSchema"], json!({"type": "object", "properties": properties, "required": ["unit"]}));

    let (is_error, refused) = call(&server, &name, json!({"unit": "C"})).await;
    assert!(is_error && text(&refused["error"]).starts_with("input.unit: "), "{refused}");
    server.ok("PUT", &format!("/tasks/{task}"), with(document, json!({"name": "other"}))).await;
    let done = call(&server, &name, json!({"unit": "A"})).await;
    let runs = server.runs(&task).await;
    assert_eq!(runs.len(), 1);
    assert_eq!(done, (false, json!({"run": runs[0]["id"], "status": "succeeded", "output": {"unit": "A", "days": 7}})));
}

#[tokio::test]
async fn every_result_has_its_runs_true_status() {
    let server = Server::new().await;
    let outcome = async |steps: Value| {
        let task = server.task(json!({"name": lingshu_core::Id::generate().to_string() + "!", "steps": steps})).await;
        call(&server, &format!("task_{task}"), json!({})).await
    };
    let (is_error, failed) = outcome(json!([unless_ok()])).await;
    assert!(is_error && failed["status"] == "failed" && failed["error"].is_string(), "{failed}");
    let passed_over = with(unless_ok(), json!({"continue_on_error": true}));
    let (is_error, degraded) = outcome(json!([passed_over, set("b", json!(1))])).await;
    assert!(!is_error && degraded["degraded"] == true, "{degraded}");
    let (_, large) = outcome(json!([set("a", json!("字".repeat(30_000)))])).await;
    assert!(large["output"].is_null() && text(&large["output_start"]).starts_with("\"字"));
    assert!(text(&large["note"]).contains(text(&large["run"])));

    let approve = json!({"id": "ask", "skill": "flow.approve", "with": {"message": "ok?"}});
    let (is_error, waiting) = outcome(json!([approve, set("b", json!(1))])).await;
    assert!(!is_error && waiting["status"] == "waiting" && waiting["waiting_for"] == "approval", "{waiting}");
    server.decide("approve").await;
    server.until(text(&waiting["run"]), "succeeded").await;
    assert_eq!(call(&server, "get_run", json!({"run": waiting["run"]})).await.1["output"], 1);

    let (_, asleep) = outcome(json!([sleep("nap", "1h")])).await;
    assert_eq!(asleep["waiting_for"], "sleep");
    server.post(&format!("/runs/{}/cancel", text(&asleep["run"])), Value::Null).await;
    let (is_error, cancelled) = call(&server, "get_run", json!({"run": asleep["run"]})).await;
    assert!(is_error && cancelled["status"] == "cancelled", "{cancelled}");
}

#[tokio::test]
async fn it_needs_a_key_and_shows_nothing_of_another_space() {
    let server = Server::new().await;
    let run = server.run(json!({"steps": [set("a", json!(1))]})).await;
    let stranger = Client::new(&server.url, "wrong");
    assert_eq!(request(&stranger, "tools/list", json!({})).send().await.unwrap().status(), 401);

    let member = server.new_member("member").await;
    assert_eq!(column(&tools(&member).await, "name"), ["get_run"]);
    for name in [format!("test_{}", text(&run["task"])), "nothing".to_owned()] {
        let answer = rpc(&member, "tools/call", json!({"name": name})).await;
        assert_eq!(answer["error"], json!({"code": -32602, "message": "there is no such task"}));
    }
    let hidden = call(&member, "get_run", json!({"run": run["id"]})).await;
    assert_eq!(hidden, (true, json!({"error": "there is no such run"})));
}

#[tokio::test]
async fn many_tasks_come_in_pages() {
    let server = Server::new().await;
    let tasks =
        (0..201).map(|number| server.task(json!({"name": format!("t{number}"), "steps": [set("a", json!(1))]})));
    futures_util::future::join_all(tasks).await;
    let first = rpc(&server, "tools/list", json!({})).await["result"].take();
    let last = rpc(&server, "tools/list", json!({"cursor": first["nextCursor"]})).await["result"].take();
    assert_eq!([&first, &last].map(|page| page["tools"].as_array().unwrap().len()), [201, 1]);
    assert!(last["nextCursor"].is_null());
}
