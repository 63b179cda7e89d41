use eventsource_stream::Eventsource;
use futures_util::StreamExt;

use super::*;
use crate::support::model::*;

#[tokio::test]
async fn a_teams_figures_are_what_happened() {
    let model = Model::new([say("Hello")]).await;
    let server = model.server(false).await;
    let team = server.team("ops").await;
    let task = team.editor.task(json!({"steps": [unless_ok()]})).await;
    finish(&team.editor, &task, json!({"ok": 1})).await;
    finish(&team.editor, &task, json!({})).await;
    finish(&team.admin, &task, json!({"ok": 1})).await;
    team.admin.ask(&team.admin.conversation(json!([]), "none").await, "Hi").await;
    team.editor.at_home().run(simple("private")).await;
    team.editor.request("PUT", "/files/content?path=a/b.bin").body(vec![0; 1000]).send().await.unwrap();
    let collection = text(&team.editor.post("/knowledge", json!({"name": "manuals"})).await["id"]).to_owned();
    team.editor.post(&format!("/knowledge/{collection}/documents"), json!({"name": "n", "text": "设备"})).await;

    let read = team.viewer.get(&team.path("")).await;
    assert_eq!(lines(std::slice::from_ref(&read), "role members tasks templates storage_bytes"), ["viewer 3 1 0 1006"]);
    let (usage, keys) = (&read["usage"], "runs succeeded failed model_calls tokens");
    let days = usage["days"].as_array().unwrap();
    assert_eq!(
        lines(&[usage["total"].clone(), days[29].clone(), days[28].clone()], keys),
        ["3 2 1 1 10010", "3 2 1 1 10010", "0 0 0 0 0"]
    );
    let members = lines(usage["members"].as_array().unwrap(), &format!("username {keys}"));
    assert_eq!(members, ["ops-editor 2 1 1 0 0", "ops-admin 1 1 0 1 10010"]);

    team.editor
        .post(
            "/packs",
            json!({"files": {"SKILL.md": format!("---\nname: a\ndescription: A.\n---\n{}", "x".repeat(268))}}),
        )
        .await;
    let changed = team.admin.ok("PATCH", &team.path(""), json!({"name": "运维", "description": "值班"})).await;
    assert_eq!(lines(&[changed], "name description"), ["运维 值班"]);
    let grown = async || team.admin.get(&team.path("")).await["storage_bytes"].as_i64().filter(|bytes| *bytes > 1006);
    assert_eq!(eventually("the pack to count", grown).await, 1306);
}

#[tokio::test]
async fn everyone_writes_on_the_board_and_only_authors_and_admins_delete() {
    let server = Server::new().await;
    let (team, other) = (server.team("ops").await, server.team("other").await);
    let board = team.path("/messages");
    let write = async |by: &Client, words: &str| text(&by.post(&board, json!({"text": words})).await["id"]).to_owned();
    let (first, second) = (write(&team.viewer, "<b>早</b>").await, write(&team.editor, "Two").await);
    let posts = team.admin.list(&board).await;
    assert_eq!(
        (lines(&posts, "text"), &posts[1]["author"]["name"]),
        (vec!["Two".into(), "<b>早</b>".into()], &json!("ops-viewer"))
    );
    for words in [" ".to_owned(), "长".repeat(4001)] {
        assert_eq!(team.viewer.refusal("POST", &board, json!({"text": words})).await, "422 out_of_range");
    }
    assert_eq!(team.editor.refusal("DELETE", &format!("{board}/{first}"), NONE).await, "403 forbidden");
    assert_eq!(other.admin.refusal("DELETE", &other.path(&format!("/messages/{first}")), NONE).await, "404 not_found");
    team.viewer.ok("DELETE", &format!("{board}/{first}"), NONE).await;
    team.admin.ok("DELETE", &format!("{board}/{second}"), NONE).await;
    assert!(team.admin.list(&board).await.is_empty());
}

#[tokio::test]
async fn the_stream_tells_of_messages_runs_and_presence() {
    let server = Server::new().await;
    let (team, other) = (server.team("ops").await, server.team("other").await);
    let task = team.editor.task(simple("shared")).await;
    let online = async || lines(&team.admin.list(&team.path("/members")).await, "online").join(" ");
    server.skip(61);
    assert_eq!(online().await, "false false false", "an API key is not a person");

    let response = team.admin.request("GET", &team.path("/events")).send().await.unwrap();
    let mut names = response.bytes_stream().eventsource().map(|event| event.unwrap().event);
    assert_eq!(names.by_ref().take(5).collect::<Vec<_>>().await, ["message", "members", "run", "log", "templates"]);
    // It gives the names that came before this one.
    let mut until = async |wanted: &str| {
        let before = names.by_ref().take_while(|name| std::future::ready(name != wanted)).collect::<Vec<_>>();
        tokio::time::timeout(std::time::Duration::from_secs(60), before).await.unwrap()
    };
    other.editor.run(simple("elsewhere")).await;
    team.viewer.post(&team.path("/messages"), json!({"text": "Hi"})).await;
    let mut told = until("message").await;
    team.admin.ok("PATCH", &team.path(""), json!({"name": "new"})).await;
    told.extend(until("log").await);

    let login = server.post("/auth/login", json!({"username": "ops-viewer", "password": PASSWORD})).await;
    let open = Client::new(&server.url, text(&login["token"])).request("GET", &team.path("/events"));
    let open = open.send().await.unwrap();
    told.extend(until("members").await);
    assert!(told.iter().all(|name| name == "log"), "{told:?}");
    assert_eq!(online().await, "false false true");
    server.skip(61);
    eventually("the open stream to count", async || (online().await == "false false true").then_some(())).await;
    drop(open);
    let gone = async || {
        server.skip(61);
        (online().await == "false false false").then_some(())
    };
    eventually("the viewer to go", gone).await;

    finish(&team.editor, &task, json!({})).await;
    until("run").await;
    team.editor.post(&format!("/tasks/{task}/publish"), json!({"name": "t", "category": "c", "team": team.id})).await;
    until("templates").await;
    assert_eq!(team.viewer.get(&team.path("")).await["templates"], 1);
}
