use super::*;

/// Each kind of target, with a call that meets it.
async fn case(kind: &str, scene: &Scene) -> (Value, &'static str, Value) {
    let url = format!("{}/ok", scene.mock.url);
    match kind {
        "skill" => (json!({"skill": "http.*"}), "http.request", json!({"url": url})),
        "host" => (json!({"host": "127.0.0.1"}), "http.request", json!({"url": url})),
        "path" => (json!({"path": "secret"}), "file.delete", json!({"path": "x/../secret/a.txt"})),
        "argument" => {
            let target = json!({"argument": {"name": "note", "contains": "drop table"}});
            (target, "http.request", json!({"url": url, "query": {"note": "DROP \n TABLE x"}}))
        }
        _ => {
            let connection = json!({"name": "ERP", "kind": "http", "config": {"base_url": scene.mock.url}});
            let id = scene.server.post("/connections", connection).await["id"].take();
            (json!({"connection": "erp"}), "http.request", json!({"url": "/ok", "connection": id}))
        }
    }
}

const KINDS: [&str; 5] = ["skill", "host", "path", "argument", "connection"];

async fn is_done(scene: &Scene) -> bool {
    !scene.mock.paths().is_empty() || !scene.server.has_file("secret/a.txt").await
}

async fn try_each_kind(action: &str, way: Way, judge: impl AsyncFn(&Scene, &str)) {
    for kind in KINDS {
        let scene = Scene::new().await;
        let (target, skill, arguments) = case(kind, &scene).await;
        scene.rule(json!({"enforce": {action: target}})).await;
        judge(&scene, &scene.attempt(way, skill, arguments).await).await;
    }
}

#[tokio::test]
async fn a_denial_holds_in_every_way() {
    for way in WAYS {
        let judge = async |scene: &Scene, run: &str| {
            scene.assert_stopped(run, &format!("{RULE} denies"), way).await;
            assert!(!is_done(scene).await, "{way:?}");
        };
        try_each_kind("deny", way, judge).await;
    }
}

#[tokio::test]
async fn a_question_is_put_in_every_way_and_the_call_waits_for_it() {
    for way in WAYS {
        let judge = async |scene: &Scene, run: &str| {
            let question = scene.server.approval().await["message"].take();
            assert!(text(&question).starts_with(&format!("{RULE} asks before")), "{way:?}: {question}");
            assert!(!is_done(scene).await, "{way:?}");
            scene.server.decide("approve").await;
            assert_eq!(scene.all("error", run).await, "", "{way:?}");
            assert!(is_done(scene).await, "{way:?}");
        };
        try_each_kind("ask", way, judge).await;
    }
}

#[tokio::test]
async fn a_warning_lets_the_call_go_ahead() {
    let judge = async |scene: &Scene, run: &str| {
        assert!(scene.all("warning", run).await.starts_with(&format!("{RULE} warns of")));
        assert!(is_done(scene).await);
    };
    try_each_kind("warn", Chat, judge).await;
}

#[tokio::test]
async fn a_task_that_is_sure_to_be_stopped_does_nothing_but_report_it() {
    let scene = Scene::enforcing(json!({"deny": {"skill": "file.delete"}})).await;
    let wipe = json!({"id": "wipe", "skill": "file.delete", "with": {"path": "secret/a.txt"}});
    let steps = json!([scene.mock.post("first", "/ok/first"), wipe]);
    let document = json!({"agent": "helper", "steps": steps, "on_failure": [scene.mock.get("tell", "/ok/told")]});
    let run = scene.server.run(document).await;
    assert_eq!(run["error"], format!("step `wipe`: {RULE} denies `file.delete`"));
    assert_eq!(scene.mock.paths(), ["/ok/told"]);
    let unneeded = with(wipe, json!({"when": "false"}));
    assert_eq!(scene.run(json!([set("a", json!(1)), unneeded])).await["status"], "succeeded");
}

#[tokio::test]
async fn a_host_is_not_reached_by_a_redirect_a_connection_or_another_name() {
    let (scene, open) = (Scene::new().await, Mock::new().await);
    let closed = &scene.mock.url;
    scene.rule(json!({"enforce": {"deny": {"host": closed.trim_start_matches("http://")}}})).await;
    scene.server.post("/connections", json!({"name": "erp", "kind": "http", "config": {"base_url": closed}})).await;
    let calls = [
        json!({"url": format!("{}/to?{closed}/ok", open.url)}),
        json!({"url": "/ok", "connection": "erp"}),
        json!({"url": closed.replace("127.0.0.1", "localhost")}),
        json!({"url": closed.replace("127.0.0.1", "0x7f.1")}),
    ];
    for with in calls {
        let run = scene.run(json!([{"id": "it", "skill": "http.request", "with": with}])).await;
        assert!(text(&run["error"]).contains(&format!("{RULE} denies")), "{with}: {run}");
    }
    assert!(scene.mock.paths().is_empty());
    assert_eq!(scene.run(json!([open.get("it", "/ok")])).await["status"], "succeeded");
}

#[tokio::test]
async fn a_host_that_needs_asking_is_not_reached_by_a_redirect() {
    let (scene, open) = (Scene::new().await, Mock::new().await);
    scene.rule(json!({"enforce": {"ask": {"host": "*", "except": open.url.trim_start_matches("http://")}}})).await;
    let run = scene.run(json!([open.get("it", &format!("/to?{}/ok", scene.mock.url))])).await;
    assert!(text(&run["error"]).contains("Name that in the call itself"), "{run}");
    assert_eq!((open.paths().len(), scene.mock.paths().len()), (1, 0));
}

#[tokio::test]
async fn an_agents_own_model_is_a_host_too_but_the_servers_is_not() {
    let scene = Scene::enforcing(json!({"deny": {"host": "*"}})).await;
    assert_eq!(scene.server.ask(&scene.chat().await, "hello").await["status"], "succeeded");
    let config = json!({"provider": "openai", "url": scene.model.url, "model": "own"});
    scene.server.post("/connections", json!({"name": "own", "kind": "model", "config": config})).await;
    let document = json!({"name": "helper", "model": {"connection": "own"}});
    scene.server.ok("PUT", &format!("/agents/{}", scene.agent), document).await;
    assert_eq!(scene.server.ask(&scene.chat().await, "hello").await["error"], format!("{RULE} denies `127.0.0.1`"));
}

#[tokio::test]
async fn a_summary_is_not_asked_of_a_model_that_is_denied() {
    let scene = Scene::enforcing(json!({"deny": {"connection": "closed"}})).await;
    let Scene { server, model, .. } = &scene;
    for name in ["closed", "open"] {
        let config = json!({"provider": "openai", "url": model.url, "model": name});
        server.post("/connections", json!({"name": name, "kind": "model", "config": config})).await;
    }
    let document = json!({"name": "helper", "model": {"fallbacks": ["closed", "open"]}});
    server.ok("PUT", &format!("/agents/{}", scene.agent), document).await;
    model.script_background([Reply::Status(500), say("in short")]);
    let chat = scene.chat().await;
    for _ in 0..6 {
        server.ask(&chat, "hello").await;
    }
    let second = eventually("a fall-back", async || model.background_requests().get(1).cloned()).await;
    assert_eq!(second["model"], "open");
}

#[tokio::test]
async fn a_file_is_not_reached_through_its_folder_or_by_a_command() {
    let scene = Scene::enforcing(json!({"deny": {"path": "A.TXT"}})).await;
    let calls = [
        ("file.copy", json!({"path": "secret", "to": "copy/"})),
        ("file.move", json!({"path": "secret", "to": "copy/"})),
        ("file.archive", json!({"path": "secret", "to": "copy.zip"})),
        ("file.delete", json!({"path": "secret", "pattern": "*"})),
        ("table.read", json!({"path": "./secret//a.txt"})),
        ("http.request", json!({"url": scene.mock.url, "save_as": "secret/a.txt"})),
        ("agent.run", json!({"agent": "other", "message": "go", "attachments": ["secret/a.txt"]})),
        ("shell.run", json!({"script": "cp -r secret copy"})),
    ];
    for (skill, with) in calls {
        let run = scene.run(json!([{"id": "it", "skill": skill, "with": with}])).await;
        assert!(text(&run["error"]).contains(RULE), "{skill}: {run}");
    }
    assert_eq!(lines(&scene.server.list("/files").await, "path"), ["secret"]);
    assert!(scene.server.has_file("secret/a.txt").await);
    let other = json!([{"id": "it", "skill": "file.write", "with": {"path": "secret/b.txt", "content": "x"}}]);
    assert_eq!(scene.run(other).await["status"], "succeeded");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_command_has_no_network_under_a_rule_about_hosts() {
    let scene = Scene::new().await;
    let port = scene.mock.url.rsplit(':').next().unwrap();
    let script = format!("exec 3<>/dev/tcp/127.0.0.1/{port}");
    let steps = json!([{"id": "it", "skill": "shell.run", "with": {"command": ["bash", "-c", script]}}]);
    assert_eq!(scene.run(steps.clone()).await["status"], "succeeded");
    scene.rule(json!({"enforce": {"deny": {"host": "example.com"}}})).await;
    assert_eq!(scene.run(steps).await["status"], "failed");
}

#[tokio::test]
async fn the_guards_leave_does_not_soften_a_rule() {
    let scene = Scene::enforcing(json!({"deny": {"writes": true}})).await;
    let guard = json!({"mode": "warn", "tiers": [{"name": "all", "action": "allow", "skills": ["*"]}]});
    scene.server.ok("PUT", "/harness/guard", guard).await;
    let run = scene.run(json!([scene.mock.get("read", "/ok/read"), scene.mock.post("write", "/ok/write")])).await;
    assert_eq!(run["error"], format!("step `write`: {RULE} denies `http.request`"));
    assert_eq!(scene.mock.paths(), ["/ok/read"]);
}

/// With the files `open.txt` and `secret/a.txt` in `folder`, which the connection `place` leads to.
async fn assert_fenced_at_place(scene: &Scene, folder: &std::path::Path) {
    std::fs::create_dir(folder.join("secret")).unwrap();
    ["open.txt", "secret/a.txt"].iter().for_each(|file| std::fs::write(folder.join(file), "x").unwrap());
    let copy = |path| json!([{"id": "it", "skill": "file.copy", "with": {"connection": "place", "path": path, "to": "copy/"}}]);
    let run = scene.run(copy(".")).await;
    assert!(text(&run["error"]).contains(&format!("{RULE} denies")), "{run}");
    assert!(!scene.server.has_file("copy/secret/a.txt").await);
    let read = json!([{"id": "it", "skill": "file.read", "with": {"connection": "place", "path": "open.txt"}}]);
    assert_eq!(scene.run(read).await["output"]["content"], "x");
}

#[tokio::test]
async fn a_file_in_a_folder_of_the_servers_can_be_named_by_its_full_path() {
    let folder = tempfile::tempdir().unwrap();
    let scene = Scene::enforcing(json!({"deny": {"path": folder.path().canonicalize().unwrap().join("secret")}})).await;
    let place = json!({"name": "place", "kind": "folder", "config": {"path": folder.path()}});
    scene.server.post("/connections", place).await;
    assert_fenced_at_place(&scene, folder.path()).await;
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs sshd"]
async fn paths_and_hosts_are_fenced_on_sshd_though_a_login_is_open() {
    let (scene, sshd) = (Scene::enforcing(json!({"deny": {"path": "/secret"}})).await, sshd::Sshd::start().await);
    let folder = sshd.folder().join("root");
    std::fs::create_dir(&folder).unwrap();
    let config = with(sshd.config(), json!({"root": folder}));
    let place = json!({"name": "place", "kind": "ssh", "config": config, "secret": sshd.key()});
    scene.server.post("/connections", place).await;
    assert_fenced_at_place(&scene, &folder).await;
    scene.rule(json!({"enforce": {"deny": {"path": folder.join("full")}}})).await;
    for path in [json!("full/new.txt"), json!(folder.join("secret/new.txt"))] {
        let with = json!({"connection": "place", "path": path, "content": "x"});
        let run = scene.run(json!([{"id": "it", "skill": "file.write", "with": with}])).await;
        assert!(text(&run["error"]).contains(&format!("{RULE} denies")), "{run}");
    }
    scene.rule(json!({"enforce": {"deny": {"host": "127.0.0.0/8"}}})).await;
    let run =
        scene.run(json!([{"id": "it", "skill": "ssh.run", "with": {"connection": "place", "command": "true"}}])).await;
    assert!(text(&run["error"]).contains(&format!("{RULE} denies")), "{run}");
}
