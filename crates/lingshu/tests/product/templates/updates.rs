use super::*;

fn version(first: &str, second: &str) -> Value {
    json!({"name": "t", "steps": [set("first", json!(first)), set("second", json!(second))]})
}

#[tokio::test]
async fn an_update_keeps_local_edits_and_asks_before_it_replaces_one() {
    let server = open_server().await;
    let importer = server.new_member("importer").await;
    let source = saved(&server, version("a", "b")).await;
    let template = publish(&server, &source, json!({})).await;
    let task = import(&importer, &template, json!({})).await;
    let release = async |document: Value| {
        server.ok("PUT", &source, document).await;
        publish(&server, &source, json!({"replaces": template})).await;
    };
    let values = async || {
        Vec::from_iter(
            importer.get(&task).await["steps"].as_array().unwrap().iter().map(|it| it["with"]["value"].clone()),
        )
    };
    let mut own = with(importer.get(&task).await, json!({"name": "mine", "triggers": [{"schedule": "每天9点"}]}));
    own["steps"][0]["with"]["value"] = json!("mine");
    importer.ok("PUT", &task, own).await;

    release(version("a", "b2")).await;
    let update = importer.get(&format!("{task}/origin")).await["update"].take();
    assert_eq!((&update["edited"], &update["conflicts"]), (&json!(true), &json!([])));
    importer.post(&format!("{task}/upgrade"), json!({"version": 2})).await;
    assert_eq!(values().await, ["mine", "b2"]);

    release(version("a3", "b3")).await;
    assert_eq!(
        importer.get(&format!("{task}/origin")).await["update"]["conflicts"],
        json!(["task.steps.first.with.value"])
    );
    assert_eq!(importer.refusal("POST", &format!("{task}/upgrade"), json!({"version": 3})).await, "409 edited");
    assert_eq!(values().await, ["mine", "b2"]);
    importer.post(&format!("{task}/upgrade"), json!({"version": 3, "overwrite": true})).await;
    assert_eq!(values().await, ["a3", "b3"]);
    let kept = importer.get(&task).await;
    assert_eq!([&kept["name"], &kept["triggers"][0]["schedule"]], ["mine", "每天9点"]);
}

#[tokio::test]
async fn steps_that_each_side_added_moved_or_deleted_are_merged() {
    let server = open_server().await;
    let steps = |ids: &str| json!({"steps": Vec::from_iter(ids.chars().map(|id| set(&id.to_string(), json!(1))))});
    for [own, new, merged] in [["abcx", "yabc", "yabcx"], ["acx", "abcy", "acyx"], ["axbc", "cab", "caxb"]] {
        let source = saved(&server, with(json!({"name": own}), steps("abc"))).await;
        let template = publish(&server, &source, json!({})).await;
        let task = import(&server, &template, json!({})).await;
        for (path, ids) in [(&task, own), (&source, new)] {
            server.ok("PUT", path, with(server.get(path).await, steps(ids))).await;
        }
        publish(&server, &source, json!({"replaces": template})).await;
        server.post(&format!("{task}/upgrade"), json!({"version": 2})).await;
        let kept = server.get(&task).await;
        assert_eq!(String::from_iter(kept["steps"].as_array().unwrap().iter().map(|step| text(&step["id"]))), merged);
    }
}

#[tokio::test]
async fn a_new_version_keeps_the_card_but_for_what_is_given() {
    let server = open_server().await;
    let source = saved(&server, version("a", "b")).await;
    let card = json!({"name": "Card", "description": "d", "category": "c", "tags": ["x"], "contributor": "Ops desk"});
    let template = publish(&server, &source, card.clone()).await;
    let next = server.post(&format!("{source}/publish"), json!({"replaces": template, "category": "new"})).await;
    assert_eq!(with(next.clone(), with(card, json!({"category": "new", "version": 2}))), next);
}

#[tokio::test]
async fn a_number_that_is_bound_as_text_is_a_number_where_the_input_takes_one() {
    let server = open_server().await;
    let inputs = json!({"limit": {"type": "integer", "default": 10_000_000}, "unit": {"default": "A7"}});
    let source =
        saved(&server, with(version("a", "b"), json!({"inputs": inputs, "triggers": [{"schedule": "每天9点"}]}))).await;
    let bindings = json!({"sample_1": "5", "sample_2": "6"});
    let task = import(&server, &publish(&server, &source, json!({})).await, bindings).await;
    let inputs = server.get(&task).await["inputs"].take();
    assert_eq!(json!([inputs["limit"]["default"], inputs["unit"]["default"]]), json!([5, "6"]));
}

#[tokio::test]
async fn a_new_slot_stops_the_task_and_an_erased_template_leaves_it_working() {
    let (server, mock) = (open_server().await, Mock::new().await);
    let importer = server.new_member("importer").await;
    let source = saved(&server, version("a", "b")).await;
    let template = publish(&server, &source, json!({})).await;
    let task = import(&importer, &template, json!({})).await;
    importer.post(&format!("{task}/start"), json!({})).await;
    let call = step("call", "http.request", json!({"connection": "theirs", "url": "/ok"}));
    server.ok("PUT", &source, json!({"name": "t", "steps": [call]})).await;
    publish(&server, &source, json!({"replaces": template})).await;
    importer.post(&format!("{task}/upgrade"), json!({"version": 2, "consent": true})).await;
    assert_eq!(importer.get(&task).await["state"], "stopped");

    server.ok("DELETE", &format!("/templates/{template}?erase=true"), Value::Null).await;
    importer.post("/connections", json!({"name": "db", "kind": "sql", "config": {"url": "sqlite:a.db"}})).await;
    connect(&importer, "mine", &mock.url, "a-long-secret").await;
    let bind = async |name: &str| {
        importer.call("PUT", &format!("{task}/bindings"), json!({"bindings": {"connection_1": name}})).await
    };
    assert_eq!(bind("db").await.1["problems"][0]["code"], "wrong_kind");
    assert_eq!(bind("mine").await.1["update"], Value::Null);
    assert_eq!((&run(&importer, &task, json!({})).await["status"], mock.count("/ok")), (&json!("succeeded"), 1));
    assert_eq!(server.refusal("GET", &format!("{task}/origin"), Value::Null).await, "404 not_found");
}

#[tokio::test]
async fn sub_tasks_collections_and_agents_become_slots_for_the_importers_own() {
    let server = open_server().await;
    let importer = server.new_member("importer").await;
    for (client, answer) in [(&server.admin, "theirs"), (&importer, "mine")] {
        client.task(json!({"name": "child", "steps": [set("a", json!(answer))]})).await;
        client.post("/knowledge", json!({"name": "manuals"})).await;
        client.agent(json!({})).await;
    }
    let steps = [
        step("find", "knowledge.search", json!({"collection": "manuals", "query": "pump"})),
        step("ask", "agent.run", json!({"agent": "helper", "message": "hi", "approval": "none"})),
        step("sub", "task.run", json!({"task": "child"})),
    ];
    let source = saved(&server, json!({"name": "t", "triggers": [{"after": "child"}], "steps": steps})).await;
    let task = import(&importer, &publish(&server, &source, json!({})).await, json!({})).await;
    let bindings = json!({"agent_1": "helper", "collection_1": "manuals", "task_1": "child"});
    let origin = importer.ok("PUT", &format!("{task}/bindings"), json!({"bindings": bindings})).await;
    assert_eq!(
        rows(&origin["slots"], "kind bound open"),
        ["agent helper false", "collection manuals false", "task child false"]
    );
    assert_eq!(run(&importer, &task, json!({})).await["output"], "mine");
    assert_eq!(importer.get(&task).await["steps"][1]["with"], json!({"agent": "helper", "message": "hi"}));
}

#[tokio::test]
async fn a_template_leaves_a_team_with_a_level_only_once_released() {
    let server = open_server().await;
    let me = server.get("/auth/me").await;
    server.ok("PATCH", &format!("/users/{}", text(&me["id"])), json!({"clearance": "secret"})).await;
    let team = server.post("/teams", json!({"name": "vault", "level": "secret"})).await["id"].take();
    let inside = format!("?space={}", text(&team));
    let task = server.post(&format!("/tasks{inside}"), version("a", "b")).await["id"].take();
    let path = format!("/tasks/{}/publish{inside}", text(&task));
    let shared = format!("/templates/{}", text(&server.post(&path, json!({"team": team})).await["id"]));
    server.post(&format!("{shared}/import{inside}"), json!({})).await;
    for path in [path, format!("{shared}/import")] {
        assert_eq!(server.refusal("GET", &format!("{shared}/file"), json!({})).await, "409 needs_release");
        assert_eq!(server.refusal("POST", &path, json!({})).await, "409 needs_release", "{path}");
        let release = server.list(&format!("/releases{inside}&pending=true")).await.remove(0);
        server.post(&format!("/releases/{}", text(&release["id"])), json!({"decision": "approve"})).await;
        server.post(&path, json!({})).await;
    }
    server.get(&format!("{shared}/file")).await;
}
