//! Imported OpenAPI documents, with Lingshu's own as the API; and the outbound allowlist.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

fn step(skill: &str, with: Value) -> Value {
    json!({"name": "uses it", "steps": [{"id": "a", "skill": skill, "with": with}]})
}

fn document(operations: &[&str]) -> Value {
    let paths = operations.iter().map(|name| (format!("/ok/{name}"), json!({"get": {"operationId": name}})));
    json!({"openapi": "3.1.0", "info": {"title": "库存"}, "paths": Value::from_iter(paths)})
}

async fn imported(client: &Client) -> Vec<Value> {
    client.list("/skills").await.into_iter().filter(|skill| skill["set"].is_object()).collect()
}

#[tokio::test]
async fn lingshus_own_operations_become_skills_of_one_space() {
    let server = Server::new().await;
    let config = json!({"base_url": server.url, "auth": "bearer"});
    let connection = server
        .post("/connections", json!({"name": "self", "kind": "http", "config": config, "secret": server.token}))
        .await;
    let api = server.post("/apis", json!({"connection": "self", "url": "/api/v1/openapi.json"})).await;
    let (skills, paths) = (imported(&server).await, server.get("/openapi.json").await["paths"].clone());
    let operations: usize = paths.as_object().unwrap().values().map(|item| item.as_object().unwrap().len()).sum();
    assert_eq!((skills.len(), &api["skills"], &api["skipped"]), (operations, &json!(operations), &json!([])));
    let of =
        |name: &str| lines(&Vec::from_iter(skills.iter().filter(|skill| skill["name"] == name).cloned()), "effect");
    assert_eq!(
        [of("api.self.read_task"), of("api.self.create_task"), of("api.self.delete_task")],
        [["read"], ["write"], ["destructive"]]
    );
    // Checking a task compiles the schema of each skill that it names.
    let all =
        skills.iter().enumerate().map(|(index, skill)| json!({"id": format!("s{index}"), "skill": skill["name"]}));
    let draft = server.post("/tasks", json!({"name": "all", "draft": true, "steps": Vec::from_iter(all)})).await;
    assert!(draft["problems"].as_array().unwrap().iter().all(|problem| problem["code"] == "missing"));

    let create =
        json!({"id": "new", "skill": "api.self.create_task", "with": {"name": "made", "steps": [set("a", json!(1))]}});
    let read = json!({"id": "read", "skill": "api.self.read_task", "with": {"id": "{{ steps.new.output.body.id }}"}});
    let run = server.run(json!({"steps": [create, read]})).await;
    assert_eq!(run["output"]["body"]["name"], "made", "{run}");

    assert_eq!(server.refusal("POST", "/tasks", step("api.self.read_task", json!({}))).await, "422 missing");
    assert_eq!(
        server.refusal("POST", "/tasks", step("api.self.list_tasks", json!({"limit": "many"}))).await,
        "422 out_of_range"
    );
    let (_, misspelt) = server.call("POST", "/tasks", step("api.self.list_taks", json!({}))).await;
    assert_eq!(misspelt["problems"][0]["remedy"], "Did you mean `api.self.list_tasks`?");
    assert_eq!(
        server.refusal("DELETE", &format!("/connections/{}", text(&connection["id"])), Value::Null).await,
        "409 bound"
    );

    let member = server.new_member("member").await;
    assert!(imported(&member).await.is_empty());
    assert_eq!(member.refusal("POST", "/tasks", step("api.self.list_tasks", json!({}))).await, "422 unknown_skill");
    let borrowed = json!({"connection": connection["id"], "document": document(&["a"])});
    assert_eq!(member.refusal("POST", "/apis", borrowed).await, "422 unknown_connection");
    member.post("/connections", json!({"name": "self", "kind": "http", "config": {"base_url": server.url}})).await;
    let (_, refused) = member.call("POST", "/apis", json!({"connection": "self", "url": "/api/v1/openapi.json"})).await;
    assert!(text(&refused["detail"]).contains("outbound policy"), "{refused}");
}

#[tokio::test]
async fn an_api_outlasts_a_restart_and_is_not_taken_from_under_a_task() {
    let (mut server, mock) = (Server::new().await, Mock::new().await);
    server.post("/connections", json!({"name": "库存 系统", "kind": "http", "config": {"base_url": mock.url}})).await;
    let import = json!({"connection": "库存 系统", "document": document(&["a", "b"])});
    let path = format!("/apis/{}", text(&server.post("/apis", import.clone()).await["id"]));
    assert_eq!(server.refusal("POST", "/apis", import).await, "409 name_taken");
    let task = server.task(step("api.库存_系统.a", json!({}))).await;
    server.restart(Duration::ZERO).await;
    assert_eq!(finish(&server, &task, json!({})).await["output"]["body"]["path"], "/ok/a");

    let mut moved = document(&["a", "c"]);
    moved["servers"] = json!([{"url": "/ok"}]);
    server.ok("PUT", &path, json!({"document": moved})).await;
    assert_eq!(finish(&server, &task, json!({})).await["output"]["body"]["path"], "/ok/ok/a");
    assert_eq!(server.refusal("PUT", &path, json!({"document": "hello"})).await, "422 bad_document");
    for (method, body) in [("PUT", json!({"document": document(&["c"])})), ("DELETE", Value::Null)] {
        let (status, refusal) = server.call(method, &path, body).await;
        let told = lines(refusal["problems"].as_array().unwrap(), "field message");
        assert_eq!((status, told), (409, vec![format!("tasks.{task} the task `uses it` uses api.库存_系统.a")]));
    }
    assert_eq!(lines(&imported(&server).await, "name"), ["api.库存_系统.a", "api.库存_系统.c"]);

    server.ok("DELETE", &format!("{path}?force=true"), Value::Null).await;
    for _ in 0..2 {
        assert!(
            text(&finish(&server, &task, json!({})).await["error"]).contains("there is no skill `api.库存_系统.a`")
        );
        server.restart(Duration::ZERO).await;
    }
    assert!(imported(&server).await.is_empty());
}

#[tokio::test]
async fn the_command_line_imports_for_a_server_and_for_one_run() {
    let (server, mock, folder) = (Server::new().await, Mock::new().await, tempfile::tempdir().unwrap());
    let connection = json!({"name": "erp", "kind": "http", "config": {"base_url": mock.url}});
    let task = step("api.erp.a", json!({}));
    for (name, content) in
        [("api.json", &document(&["a"])), ("connections.yaml", &json!([connection])), ("task.yaml", &task)]
    {
        std::fs::write(folder.path().join(name), content.to_string()).unwrap();
    }
    let command = async |line: &str| {
        let mut command = tokio::process::Command::new(env!("CARGO_BIN_EXE_lingshu"));
        command
            .args(line.split(' '))
            .current_dir(folder.path())
            .env("LINGSHU_SERVER", &server.url)
            .env("LINGSHU_TOKEN", &server.token);
        let output = command.output().await.unwrap();
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let (succeeded, said) = command("run task.yaml --connections connections.yaml --api erp=api.json").await;
    assert!(succeeded && said.contains("/ok/a"), "{said}");

    server.post("/connections", connection).await;
    for line in ["apis import erp api.json", "apis import erp api.json", "apis list"] {
        assert!(command(line).await.1.contains("库存"), "{line}");
    }
    assert!(command("apis skills erp").await.1.contains("api.erp.a"));
    server.task(task).await;
    let (succeeded, said) = command("apis remove erp").await;
    assert!(!succeeded && said.contains("`uses it`") && said.contains("--force"), "{said}");
    assert!(command("apis remove erp --force").await.0);
    assert!(server.list("/apis").await.is_empty());
}

#[tokio::test]
async fn an_admin_opens_one_intranet_server_to_members_without_a_restart() {
    let (server, wanted, other) = (Server::new().await, Mock::new().await, Mock::new().await);
    let member = server.new_member("member").await;
    let call = async |mock: &Mock| member.run(json!({"steps": [mock.get("a", "/ok")]})).await;
    assert!(text(&call(&wanted).await["error"]).contains("An admin can allow it"));

    let allow = json!({"outbound_allow": [wanted.url.trim_start_matches("http://")]});
    assert_eq!(member.call("PATCH", "/settings", allow.clone()).await.0, 403);
    server.ok("PATCH", "/settings", allow).await;
    assert_eq!(call(&wanted).await["status"], "succeeded");
    assert!(text(&call(&other).await["error"]).contains("An admin can allow it"));
    assert_eq!((wanted.hits().len(), other.hits().len()), (1, 0));
}
