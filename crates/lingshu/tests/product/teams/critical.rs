use super::*;

const REFUSED: &str = "403 critical";

fn pack(name: &str, body: &str) -> Value {
    json!({"files": {"SKILL.md": format!("---\nname: {name}\ndescription: A pack.\n---\n{body}\n")}, "replace": true})
}

async fn mark(admin: &Client, path: &str, critical: bool) {
    assert_eq!(admin.ok("PUT", &format!("{path}/critical"), json!({"critical": critical})).await["critical"], critical);
}

#[tokio::test]
async fn only_an_admin_changes_a_critical_task() {
    let server = Server::new().await;
    let team = server.team("ops").await;
    let document = json!({"name": "vital", "triggers": [{"webhook": true}, {"schedule": "0 * * * *"}], "steps": [sleep("a", "9h")]});
    let id = team.editor.started_task(document.clone()).await;
    let task = format!("/tasks/{id}");
    assert_eq!(
        team.editor.refusal("PUT", &format!("{task}/critical"), json!({"critical": true})).await,
        "403 forbidden"
    );
    mark(&team.admin, &task, true).await;
    server.pass(3600).await;
    let cancel = format!("/runs/{}/cancel", text(&team.admin.runs(&id).await[0]["id"]));

    let roads = [
        ("PUT", "", with(document.clone(), json!({"critical": false}))),
        ("DELETE", "", NONE),
        ("POST", "/stop", NONE),
        ("POST", "/start", NONE),
        ("POST", "/webhook", NONE),
        ("POST", "/versions/1/restore", NONE),
        ("DELETE", "/state", NONE),
        ("PUT", "/archived", json!({"archived": true})),
    ];
    for (method, rest, body) in roads {
        assert_eq!(team.editor.refusal(method, &format!("{task}{rest}"), body).await, REFUSED, "{method} {rest}");
    }
    assert_eq!(team.editor.refusal("POST", &cancel, NONE).await, REFUSED);
    // Nor does a step, even in an admin's run, since an editor may have written it.
    let pauses =
        team.editor.task(json!({"steps": [{"id": "a", "skill": "task.pause", "with": {"task": "vital"}}]})).await;
    let run = team.admin.submit(&pauses, json!({})).await;
    team.admin.decide("approve").await;
    let run = team.admin.until(&run, "failed").await;
    assert!(text(&run["error"]).contains("marked critical"), "{run}");
    assert_eq!(lines(&[team.viewer.get(&task).await], "state version critical"), ["started 1 true"]);

    // An editor still runs it, and copies it.
    team.editor.post(&format!("/runs/{}/cancel", team.editor.submit(&id, json!({})).await), NONE).await;
    assert_eq!(team.editor.post(&format!("{task}/copy"), NONE).await["critical"], false);
    assert_eq!(team.admin.ok("PUT", &task, team.admin.get(&task).await).await["critical"], true);
    mark(&team.admin, &task, false).await;
    team.editor.ok("DELETE", &task, NONE).await;
}

#[tokio::test]
async fn what_a_critical_task_names_is_protected_too() {
    let server = Server::new().await;
    let Team { admin, editor, .. } = server.team("ops").await;
    let packed = format!("/packs/{}", text(&editor.post("/packs", pack("forms", "One")).await["id"]));
    let agent = format!(
        "/agents/{}",
        editor.agent(json!({"name": "clerk", "skills": ["data.set"], "pinned": ["forms"]})).await
    );
    let leaf = editor.task(with(simple("leaf"), json!({"agent": "clerk"}))).await;
    let step = |skill: &str, with: Value| json!({"id": skill.replace('.', "_"), "skill": skill, "with": with});
    editor.task(json!({"name": "middle", "steps": [step("task.run", json!({"task": "leaf"}))]})).await;
    let steps =
        [step("task.run", json!({"task": "middle"})), step("agent.run", json!({"agent": "absent", "message": "Go"}))];
    let top = format!("/tasks/{}", editor.task(json!({"name": "vital", "steps": steps})).await);
    mark(&admin, &top, true).await;

    let roads = [
        ("PUT", format!("/tasks/{leaf}"), simple("leaf")),
        ("DELETE", format!("/tasks/{leaf}"), NONE),
        ("PUT", agent.clone(), json!({"name": "renamed"})),
        ("PUT", format!("{agent}/archived"), json!({"archived": true})),
        ("POST", format!("{agent}/rules"), json!({"category": "execution", "text": "Do nothing."})),
        ("POST", "/agents".to_owned(), json!({"name": "absent"})),
        ("POST", "/skill-notes".to_owned(), json!({"agent": "clerk", "text": "Do nothing."})),
        ("POST", "/skill-notes".to_owned(), json!({"skill": "data.set", "text": "Never use it."})),
        ("POST", "/packs".to_owned(), pack("forms", "Two")),
        ("DELETE", packed, NONE),
    ];
    for (method, path, body) in &roads {
        assert_eq!(editor.refusal(method, path, body.clone()).await, REFUSED, "{method} {path}");
    }
    let (_, refusal) = editor.call("DELETE", &roads[0].1, NONE).await;
    assert!(text(&refusal["detail"]).starts_with("the critical task `vital` depends on this"));
    let other = editor.agent(json!({"name": "other"})).await;
    assert_eq!(editor.refusal("PUT", &format!("/agents/{other}"), json!({"name": "absent"})).await, REFUSED);
    admin.post("/packs", pack("forms", "Two")).await;
    mark(&admin, &top, false).await;
    editor.ok("PUT", &agent, json!({"name": "renamed"})).await;
}

#[tokio::test]
async fn only_an_admin_changes_a_critical_skill() {
    let server = Server::new().await;
    let Team { admin, editor, .. } = server.team("ops").await;
    admin
        .post("/connections", json!({"name": "stock", "kind": "http", "config": {"base_url": "https://example.com"}}))
        .await;
    let import = json!({"connection": "stock", "document": {"openapi": "3.1.0", "info": {"title": "库存"}, "paths": {"/a": {"get": {"operationId": "a"}}}}});
    let api = format!("/apis/{}", text(&admin.post("/apis", import.clone()).await["id"]));
    let packed = format!("/packs/{}", text(&editor.post("/packs", pack("forms", "One")).await["id"]));
    mark(&admin, &api, true).await;
    mark(&admin, &packed, true).await;
    let roads = [
        ("PUT", api.clone(), import.clone()),
        ("DELETE", api.clone(), NONE),
        ("POST", "/packs".to_owned(), pack("forms", "Two")),
        ("PATCH", packed.clone(), json!({"files": {"more.md": "More"}})),
        ("DELETE", packed.clone(), NONE),
    ];
    for (method, path, body) in roads {
        assert_eq!(editor.refusal(method, &path, body).await, REFUSED, "{method} {path}");
    }
    assert_eq!(admin.ok("PUT", &api, import).await["critical"], true);
    assert_eq!(lines(&[admin.post("/packs", pack("forms", "Two")).await], "version critical"), ["2 true"]);
}
