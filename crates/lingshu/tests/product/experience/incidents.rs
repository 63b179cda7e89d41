use std::time::Duration;

use super::*;
use crate::support::embedder::{Embedder, Mood};

#[tokio::test]
async fn repeats_are_counted_together_whatever_their_numbers() {
    let mut scene = Scene::new().await;
    scene.turn("读一下周报", read("week-1.txt")).await;
    scene.turn("open the plan", read("plan.txt")).await;
    scene.server.skip(60);
    let run = scene.turn("再读\n周报", read("week-2027.txt")).await;
    let incidents = scene.incidents(3).await;
    assert_eq!(
        lines(&incidents, "kind skill count message situations"),
        [
            r#"skill_failure file.read 2 there is no file `week-2027.txt` ["再读 周报","读一下周报"]"#,
            r#"skill_failure file.read 1 there is no file `plan.txt` ["open the plan"]"#,
        ]
    );
    assert_eq!((text(&incidents[0]["run"]), text(&incidents[0]["agent"])), (&*run, &*scene.agent));
    assert_ne!(incidents[0]["first_at"], incidents[0]["last_at"]);

    scene.server.restart(Duration::ZERO).await;
    scene.turn("open the plan", read("plan.txt")).await;
    assert_eq!(lines(&scene.incidents(4).await, "count situations")[0], r#"2 ["open the plan"]"#);
}

#[tokio::test]
async fn bad_arguments_and_unknown_tools_are_validation_errors() {
    let scene = Scene::new().await;
    scene.turn("go", call("file_read", json!("{\"path\": \"a"))).await;
    scene.turn("go", call("file_read", json!("{\"path\": [b"))).await;
    scene.turn("go", call("file_read", json!({"path": "a", "colour": "red"}))).await;
    scene.turn("go", call("file_raed", json!({}))).await;
    let incidents = scene.incidents(4).await;
    assert_eq!(
        lines(&incidents, "kind skill count"),
        ["validation_error null 1", "validation_error file.read 1", "validation_error file.read 2"]
    );
    let words = ["has no tool `file_raed`", "`colour` is not a key", "not a whole JSON object"];
    assert!(incidents.iter().zip(words).all(|(it, words)| text(&it["message"]).contains(words)), "{incidents:?}");
}

#[tokio::test]
async fn an_unknown_tool_is_one_incident_whichever_tools_are_offered() {
    let scene = Scene::new().await;
    scene.turn("go", call("teleport", json!({}))).await;
    let path = format!("/agents/{}", scene.agent);
    scene.server.ok("PUT", &path, with(scene.server.get(&path).await, json!({"skills": ["data.set"]}))).await;
    scene.turn("go", call("teleport", json!({}))).await;
    assert_eq!(lines(&scene.incidents(2).await, "count"), ["2"]);
}

#[tokio::test]
async fn refusals_cancellations_plain_tasks_and_the_models_own_failures_are_not_logged() {
    let (scene, mock) = (Scene::new().await, Mock::new().await);
    let server = &scene.server;
    assert_eq!(server.run(json!({"steps": [mock.get("a", "/fail/9/plain")]})).await["status"], "failed");

    scene.model.script([call("file_write", json!({"path": "a", "content": "x"})), say("ok")]);
    let refused = server.send(&server.conversation(json!(["file.write"]), "all").await, "write").await;
    server.decide("reject").await;
    server.until(&refused, "succeeded").await;

    scene.model.script([call("http_request", json!({"url": format!("{}/hold/a", mock.url)}))]);
    let cancelled = server.send(&scene.chat, "wait").await;
    mock.until_hit("/hold/a", 1).await;
    server.post(&format!("/runs/{cancelled}/cancel"), json!({})).await;
    server.until(&cancelled, "cancelled").await;

    scene.turn("refuse", Reply::Status(400)).await;
    // Reports keep their order, so any of those would be here by now.
    scene.turn("last", read("last")).await;
    let is_last = |it: &Value| it["situations"] == json!(["last"]);
    let look = async || Some(server.list("/incidents").await).filter(|all| all.iter().any(is_last));
    assert_eq!(eventually("the last", look).await.len(), 1);
}

#[tokio::test]
async fn a_step_of_a_governed_task_counts_once_for_all_its_attempts() {
    let (scene, mock) = (Scene::new().await, Mock::new().await);
    let step = with(mock.get("a", "/fail/9/x"), json!({"retries": 2}));
    let task = scene.server.task(json!({"name": "设备日报", "agent": scene.agent, "steps": [step]})).await;
    let run = scene.server.submit(&task, json!({})).await;
    scene.server.pass(3600).await;
    assert_eq!(
        (scene.server.until(&run, "failed").await["steps"][0]["attempts"].as_u64(), mock.hits().len()),
        (Some(3), 3)
    );
    assert_eq!(
        lines(&scene.incidents(1).await, "skill count situations run"),
        [format!(r#"http.request 1 ["设备日报"] {run}"#)]
    );
}

#[tokio::test]
async fn a_secret_in_an_error_is_not_logged() {
    const SECRET: &str = "s3cret-marker";
    let echo = axum::Router::new().fallback(async |headers: axum::http::HeaderMap| {
        (axum::http::StatusCode::FORBIDDEN, format!("refused {:?}", headers["authorization"]))
    });
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let config = json!({"base_url": format!("http://{}", listener.local_addr().unwrap()), "auth": "bearer"});
    tokio::spawn(axum::serve(listener, echo).into_future());
    let scene = Scene::new().await;
    scene.server.post("/connections", json!({"name": "erp", "kind": "http", "config": config, "secret": SECRET})).await;
    scene.turn("go", call("http_request", json!({"connection": "erp", "url": "/a"}))).await;
    let incident = scene.incidents(1).await.remove(0).to_string();
    assert!(incident.contains("Bearer [secret]") && !incident.contains(SECRET), "{incident}");
}

#[tokio::test]
async fn they_are_filtered_and_deleted_and_go_with_their_agent() {
    let scene = Scene::new().await;
    let server = &scene.server;
    let run = scene.turn("查看 100% 完成的", read("a")).await;
    scene.turn("list", call("file_list", json!({"path": "b"}))).await;
    scene.turn("list", call("file_list", json!({"colour": 1}))).await;
    scene.correct(&run, "Look in the archive.").await;
    let all = scene.incidents(4).await;
    for (filter, count) in [
        ("kind=skill_failure", 2),
        ("skill=file.list", 2),
        ("search=ARCHIVE", 1),
        ("search=0%25%20完", 2),
        ("search=%00", 0),
    ] {
        assert_eq!(server.list(&format!("/incidents?{filter}")).await.len(), count, "{filter}");
    }
    assert_eq!(server.refusal("GET", "/incidents?kind=odd", Value::Null).await, "400 bad_query");

    let correction = all.iter().find(|it| it["kind"] == "user_correction").unwrap();
    let path = format!("/incidents/{}", text(&correction["id"]));
    server.ok("DELETE", &path, Value::Null).await;
    assert_eq!(server.refusal("DELETE", &path, Value::Null).await, "404 not_found");
    server.ok("DELETE", "/incidents?skill=file.list", Value::Null).await;
    assert_eq!(lines(&server.list("/incidents").await, "kind skill"), ["skill_failure file.read"]);

    server.post("/skill-notes", json!({"agent": scene.agent, "text": "Be polite."})).await;
    server.post("/skill-notes", json!({"skill": "file.read", "text": "Paths are relative."})).await;
    server.ok("DELETE", &format!("/agents/{}", scene.agent), Value::Null).await;
    assert!(server.list("/incidents").await.is_empty());
    assert_eq!(lines(&server.list("/skill-notes").await, "text"), ["Paths are relative."]);
}

#[tokio::test]
async fn a_kind_can_be_switched_off_and_only_the_latest_are_kept() {
    let scene = Scene::new().await;
    assert_eq!(scene.server.refusal("PUT", "/harness/experience", json!({"keep": 0})).await, "422 out_of_range");
    scene.set(json!({"validation_errors": false, "keep": 10})).await;
    scene.turn("go", call("file_raed", json!({}))).await;
    scene.turn("go", read("a")).await;
    assert_eq!(lines(&scene.incidents(1).await, "kind"), ["skill_failure"]);

    for name in "bcdefghijkl".chars() {
        scene.turn("go", read(&name.to_string())).await;
    }
    let look = async || {
        let kept = lines(&scene.server.list("/incidents").await, "message");
        (kept.len() == 10 && kept[0].ends_with("`l`")).then_some(kept)
    };
    assert!(eventually("the oldest to go", look).await[9].ends_with("`c`"));
}

#[tokio::test]
async fn a_correction_needs_words_and_a_turn() {
    let scene = Scene::new().await;
    let run = scene.turn("hi", say("ok")).await;
    let task = scene.server.run(json!({"steps": [set("a", json!(1))]})).await;
    for (run, words, refusal) in [
        (&*run, " \u{200b}\n".to_owned(), "422 missing"),
        (&*run, "字".repeat(501), "422 out_of_range"),
        (text(&task["id"]), "x".to_owned(), "409 not_a_turn"),
    ] {
        assert_eq!(
            scene.server.refusal("POST", &format!("/runs/{run}/corrections"), json!({"text": words})).await,
            refusal
        );
    }
    assert_eq!(scene.correct(&run, &"字".repeat(500)).await["message"], "字".repeat(500));
}

#[tokio::test]
async fn the_terminal_corrects_the_last_answer() {
    let model = Model::new([say("5 inches")]).await;
    let mut process = Process::prepare().await;
    process.environment.extend(model.environment());
    process.start().await;
    let client = Client::logged_in(&process.url, "admin").await;
    process.environment.push(("LINGSHU_TOKEN", client.token.clone()));
    let early = process.command(&["chat"]).output("/remember 用毫米").await;
    assert_eq!((early.code, &*early.stderr), (2, "there is no answer to correct yet\n"));
    let chat = process.command(&["chat"]).output("hi\nhow long?\n/remember 用毫米\n").await;
    assert_eq!(chat.code, 0, "{}", chat.stderr);
    assert_eq!(
        lines(&client.list("/incidents").await, "kind message situations"),
        [r#"user_correction 用毫米 ["how long?"]"#]
    );
}

#[tokio::test]
async fn another_space_sees_and_changes_nothing() {
    let scene = Scene::new().await;
    scene.turn("read the salaries", read("salaries")).await;
    scene.turn("read the salaries", read("salaries")).await;
    scene.incidents(2).await;
    scene.server.post("/skill-notes", json!({"skill": "file.read", "text": "Ask about salaries."})).await;

    let other = scene.server.new_member("other").await;
    let note = json!({"agent": scene.agent, "text": "x"});
    assert_eq!(other.refusal("POST", "/skill-notes", note).await, "404 not_found");
    other.ok("DELETE", "/incidents", Value::Null).await;
    for list in ["/incidents", "/suggestions", "/skill-notes"] {
        assert_eq!((other.list(list).await.len(), scene.server.list(list).await.len()), (0, 1), "{list}");
    }
    other.ask(&other.conversation(json!(["file.*"]), "none").await, "read the salaries").await;
    let sent = scene.model.requests().pop().unwrap().to_string();
    assert_eq!(sent.matches("salaries").count(), 1, "{sent}");
}

#[tokio::test]
async fn the_guards_blocks_and_warnings_are_logged_and_are_no_failures() {
    let scene = Scene::new().await;
    let tiers = json!([{"name": "closed", "action": "deny", "skills": ["file.list"]}]);
    for mode in ["block", "block", "warn"] {
        scene.server.ok("PUT", "/harness/guard", json!({"mode": mode, "tiers": tiers})).await;
        scene.turn("look around", call("file_list", json!({}))).await;
    }
    let incidents = scene.incidents(3).await;
    assert_eq!(lines(&incidents, "kind skill count"), ["guard_block file.list 1", "guard_block file.list 2"]);
    assert!(text(&incidents[1]["message"]).contains("tier `closed` denies"), "{incidents:?}");
    assert!(scene.server.list("/suggestions").await.is_empty());
}

#[tokio::test]
async fn a_plan_that_the_checker_rejects_is_a_block() {
    let (scene, judge) =
        (Scene::new().await, Model::new([say(r#"{"reason": "not asked for", "approved": false}"#)]).await);
    let config = json!({"provider": "openai", "url": judge.url, "model": "chat"});
    scene.server.post("/connections", json!({"name": "judge", "kind": "model", "config": config})).await;
    scene.server.ok("PUT", "/harness/checker", json!({"plans": "all", "connection": "judge"})).await;
    scene.turn("hello", call("file_list", json!({}))).await;
    let incidents = scene.incidents(1).await;
    assert_eq!(lines(&incidents, "kind skill"), ["guard_block file.list"]);
    assert!(text(&incidents[0]["message"]).ends_with("not asked for"), "{incidents:?}");
}

#[tokio::test]
async fn an_embedding_outage_is_logged_without_its_key() {
    let (scene, embedder) = (Scene::new().await, Embedder::new().await);
    embedder.serve(&scene.server, "openai").await;
    embedder.turn(Mood::Down);
    scene.correct(&scene.turn("hello", say("ok")).await, "Greet me by name.").await;
    let incidents = scene.incidents(2).await;
    assert_eq!(lines(&incidents, "kind skill")[0], "embedding_outage null");
    assert!(!incidents[0].to_string().contains("own-key"), "{incidents:?}");
}
