use super::*;
use crate::support::model::*;

fn archive(archived: bool) -> Value {
    json!({"archived": archived})
}

#[tokio::test]
async fn what_is_archived_is_kept_but_neither_listed_nor_run() {
    let server = Server::new().await;
    let editor = server.team("ops").await.editor;
    let id = editor.started_task(with(hourly("old"), json!({"category": "巡检"}))).await;
    let caller = json!({"steps": [{"id": "a", "skill": "task.run", "with": {"task": "old"}}]});
    let (task, caller) = (format!("/tasks/{id}"), editor.started_task(with(hourly("caller"), caller)).await);
    finish(&editor, &id, json!({})).await;
    assert_eq!(editor.refusal("PUT", &format!("{task}/archived"), archive(true)).await, "409 in_use");
    editor.post(&format!("/tasks/{caller}/stop"), NONE).await;
    assert_eq!(editor.ok("PUT", &format!("{task}/archived"), archive(true)).await["state"], "stopped");

    assert_eq!(lines(&editor.list("/tasks").await, "name"), ["caller"]);
    assert_eq!(lines(&editor.list("/tasks?archived=true").await, "name archived"), ["old true"]);
    for rest in ["start", "runs"] {
        assert_eq!(editor.refusal("POST", &format!("{task}/{rest}"), NONE).await, "409 archived");
    }
    assert!(text(&finish(&editor, &caller, json!({})).await["error"]).contains("the sub-task `old` is archived"));
    server.pass(3600).await;
    assert_eq!(editor.runs(&id).await.len(), 1);
    editor.ok("PUT", &format!("{task}/archived"), archive(false)).await;
    assert_eq!(finish(&editor, &caller, json!({})).await["status"], "succeeded");

    let agent = editor.agent(json!({"name": "clerk", "skills": ["data.set"]})).await;
    let governed = editor.task(with(simple("governed"), json!({"agent": "clerk"}))).await;
    let chat = text(&editor.post("/conversations", json!({"agent": agent})).await["id"]).to_owned();
    editor.ok("PUT", &format!("/agents/{agent}/archived"), archive(true)).await;
    let [default] = editor.list("/agents").await.try_into().unwrap();
    assert_eq!(lines(&editor.list("/agents?archived=true").await, "name"), ["clerk"]);
    assert!(text(&finish(&editor, &governed, json!({})).await["error"]).contains("the agent `clerk` is archived"));
    assert_eq!(
        editor.refusal("POST", &format!("/conversations/{chat}/messages"), json!({"text": "Hi"})).await,
        "409 archived"
    );
    let default = format!("/agents/{}/archived", text(&default["id"]));
    assert_eq!(editor.refusal("PUT", &default, archive(true)).await, "409 default_agent");
}

#[tokio::test]
async fn the_idle_list_has_what_was_not_used() {
    let (mut server, mock) = (Server::new().await, Mock::new().await);
    for name in ["used", "unused"] {
        server.post("/connections", json!({"name": name, "kind": "http", "config": {"base_url": mock.url}})).await;
        let paths = json!({"/ok": {"get": {"operationId": "ok"}}});
        server
            .post("/apis", json!({"connection": name, "document": {"openapi": "3.1.0", "info": {}, "paths": paths}}))
            .await;
        server.agent(json!({"name": name, "skills": ["api.*", "pack.*", "knowledge.*"]})).await;
        server.post("/knowledge", json!({"name": name})).await;
        server
            .post("/packs", json!({"files": {"SKILL.md": format!("---\nname: {name}\ndescription: A.\n---\nB\n")}}))
            .await;
    }
    let steps = json!([
        {"id": "a", "skill": "api.used.ok"},
        {"id": "b", "skill": "pack.use", "with": {"pack": "used"}},
        {"id": "c", "skill": "knowledge.insert", "with": {"collection": "used", "name": "n", "text": "words"}},
    ]);
    let used = server.task(json!({"name": "used", "agent": "used", "steps": steps})).await;
    let unused = server.task(simple("unused")).await;
    assert!(server.list("/idle").await.is_empty());
    server.skip(20 * DAY);
    let run = finish(&server, &used, json!({})).await;
    assert_eq!(run["status"], "succeeded", "{run}");
    server.restart(std::time::Duration::from_secs(20 * DAY)).await;

    let idle = server.list("/idle").await;
    let mut kinds = lines(&idle, "kind name last_used_at");
    kinds.sort();
    assert_eq!(
        kinds,
        ["agent", "api", "collection", "connection", "pack", "task"].map(|kind| format!("{kind} unused null"))
    );
    let longer = server.list("/idle?days=10").await;
    assert_eq!(lines(&longer[6..], "name last_used_at"), vec![format!("used {}", text(&run["ended_at"])); 6]);
    server.ok("PUT", &format!("/tasks/{unused}/archived"), archive(true)).await;
    assert_eq!(server.list("/idle").await.len(), 5);
}

#[tokio::test]
async fn deleting_a_team_takes_its_name_and_leaves_only_its_audit() {
    let model = Model::new([say("Hello")]).await;
    let server = model.server(false).await;
    let empty = server.new_team("empty").await;
    server.ok("DELETE", &format!("/teams/{empty}"), NONE).await;

    let (team, other) = (server.team("ops").await, server.team("other").await);
    let kept = other.editor.run(simple("kept")).await;
    team.editor.started_task(hourly("fires")).await;
    team.editor.submit(&team.editor.task(json!({"steps": [sleep("a", "9h")]})).await, json!({})).await;
    team.editor.ask(&team.editor.conversation(json!([]), "none").await, "Hi").await;
    team.editor.request("PUT", "/files/content?path=a.txt").body("x").send().await.unwrap();
    team.editor.post("/knowledge", json!({"name": "manuals"})).await;
    team.admin.post("/connections", json!({"name": "key", "kind": "variable", "secret": "s"})).await;
    team.viewer.post(&team.path("/messages"), json!({"text": "Hi"})).await;

    assert_eq!(team.editor.refusal("DELETE", &team.path("?confirm=ops"), NONE).await, "403 forbidden");
    for query in ["", "?confirm=other"] {
        assert_eq!(team.admin.refusal("DELETE", &team.path(query), NONE).await, "409 not_empty");
    }
    team.admin.ok("DELETE", &team.path("?confirm=ops"), NONE).await;
    assert_eq!(last_told(&team.viewer).await, "team ops `ops-admin` deleted this team");
    assert_eq!(team.admin.refusal("GET", "/tasks", NONE).await, "404 not_found");
    assert_eq!(server.settle().await, None, "nothing is left to fire or wake");

    let (id, rows) = (team.id.parse::<lingshu_core::Id>().unwrap().0.to_string(), server.app.engine.store.dump().await);
    let tables = rows.iter().filter(|row| row.contains(&id)).filter_map(|row| row.split(' ').next());
    assert_eq!(std::collections::BTreeSet::from_iter(tables), ["audit", "former_spaces"].into());
    for folder in ["files", "agents"] {
        assert!(!server.config.location.data.join(folder).join(&team.id).exists());
    }
    assert_eq!(other.viewer.get(&format!("/runs/{}", text(&kept["id"]))).await["status"], "succeeded");
}
