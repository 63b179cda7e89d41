use super::*;

#[tokio::test]
async fn rights_are_worked_out_from_the_steps_and_what_is_computed_counts_as_the_widest() {
    let server = open_server().await;
    let get = |url: &str| ("http.request", json!({"url": url}));
    let cases = [
        (get("https://a.example.com/{{ input.x }}"), "Reach a.example.com"),
        (get("https://a.example.com:8443/"), "Reach a.example.com:8443"),
        (get("https://a.example.com{{ input.x }}"), "Reach any public address"),
        (get("{% if input.x %}https://a.example.com/{% endif %}"), "Reach any public address"),
        (get("http://10.0.0.1/a"), "Reach <slot:address_1>"),
        (
            ("http.request", json!({"connection": "c", "url": "{{ input.x }}"})),
            "Read data through the connection connection_1",
        ),
        (
            (
                "http.request",
                json!({"connection": "{{ input.c }}", "url": "/a", "method": "{{ input.m }}", "files": "{{ input.f }}"}),
            ),
            "Read any file; Change data through any connection",
        ),
        (("file.read", json!({"path": "in/day-{{ input.x }}.txt"})), "Read in/day-*"),
        (("file.read", json!({"path": "in/../{{ input.x }}"})), "Read any file"),
        (("file.list", json!({})), "Read any file"),
        (
            ("file.move", json!({"path": "in", "to_connection": "c", "to": "out/"})),
            "Read in; Change in; Change out at the connection connection_1",
        ),
        (("shell.run", json!({"script": "date"})), "Run commands, which can open any file of this space"),
        (("js.run", json!({"code": "return 1"})), ""),
        (("llm.generate", json!({"prompt": "hi"})), "Ask the default model"),
        (
            ("notify.send", json!({"connection": "c", "to": "{{ input.to }}", "message": "hi"})),
            "Send messages to anyone through the connection connection_1",
        ),
        (("knowledge.search", json!({"query": "a"})), "Use any collection of this space"),
        (("task.delete", json!({"task": "{{ input.t }}"})), "Use any task of this space; Call the skill task.delete"),
    ];
    for ((skill, arguments), expected) in cases {
        let task = saved(&server, json!({"name": "t", "steps": [step("a", skill, arguments)]})).await;
        let preview = server.post(&format!("{task}/publish/preview"), json!({})).await;
        assert_eq!(rows(&preview["rights"], "text").join("; "), expected);
    }
}

#[tokio::test]
async fn a_new_host_needs_fresh_consent_and_is_not_called_until_then() {
    let (server, a, b) = (open_server().await, Mock::new().await, Mock::new().await);
    let (author, importer) = (server.new_member("author").await, server.new_member("importer").await);
    let mut document =
        json!({"name": "t", "steps": [step("list", "file.list", json!({"path": "inbox"})), a.get("a", "/ok/a")]});
    let source = saved(&author, document.clone()).await;
    let template = publish(&author, &source, json!({})).await;
    upload(&importer, "inbox/a.txt", "a").await;
    let task = import(&importer, &template, json!({"address_1": host(&a)})).await;
    let origin = importer.get(&format!("{task}/origin")).await;
    assert_eq!(rows(&origin["rights"], "text"), ["Reach <slot:address_1>", "Read inbox"]);
    importer.post(&format!("{task}/start"), json!({})).await;

    // In front, where it must not take over the first host's slot.
    document["steps"].as_array_mut().unwrap().insert(0, b.get("b", "/ok/b"));
    author.ok("PUT", &source, document).await;
    publish(&author, &source, json!({"replaces": template, "note": "Also asks B"})).await;
    assert_eq!(
        lines(&importer.list("/notifications").await, "message"),
        ["a template that you imported has a new version"]
    );
    let update = importer.get(&format!("{task}/origin")).await["update"].take();
    assert_eq!(
        (rows(&update["new_rights"], "text"), &update["note"]),
        (vec!["Reach <slot:address_2>".to_owned()], &json!("Also asks B"))
    );
    let upgrade = json!({"version": 2, "bindings": {"address_2": host(&b)}});
    assert_eq!(importer.refusal("POST", &format!("{task}/upgrade"), upgrade.clone()).await, "409 needs_consent");
    assert_eq!(run(&importer, &task, json!({})).await["status"], "succeeded");
    assert_eq!((a.count("/ok/a"), b.count("/ok/b")), (1, 0));

    importer.post(&format!("{task}/upgrade"), with(upgrade, json!({"consent": true}))).await;
    assert_eq!(run(&importer, &task, json!({})).await["status"], "succeeded");
    assert_eq!((a.count("/ok/a"), b.count("/ok/b"), &importer.get(&task).await["state"]), (2, 1, &json!("started")));
}

#[tokio::test]
async fn neither_a_redirect_nor_a_path_leads_past_what_was_consented_to_but_the_importers_own_edit_does() {
    let (server, a, b) = (open_server().await, Mock::new().await, Mock::new().await);
    let importer = server.new_member("importer").await;
    let read = step("read", "file.read", json!({"path": "inbox/{{ input.name }}"}));
    let source = saved(&server, json!({"name": "t", "steps": [read, a.get("get", "/to?{{ input.to | safe }}")]})).await;
    let task = import(&importer, &publish(&server, &source, json!({})).await, json!({"address_1": host(&a)})).await;
    upload(&importer, "inbox/a.txt", "a").await;
    upload(&importer, "private.txt", "b").await;
    let error = async |name: &str, to: &Mock| {
        run(&importer, &task, json!({"name": name, "to": format!("{}/ok", to.url)})).await["error"].take()
    };
    assert_eq!(error("a.txt", &a).await, Value::Null);
    for refused in [error("../private.txt", &a).await, error("a.txt", &b).await] {
        assert!(text(&refused).contains("beyond what this imported step may reach"), "{refused}");
    }
    assert_eq!(b.hits().len(), 0);

    let mut document = importer.get(&task).await;
    document["steps"][1] = b.get("get", "/ok");
    importer.ok("PUT", &task, document).await;
    assert_eq!((error("a.txt", &b).await, b.count("/ok")), (Value::Null, 1));
}

#[tokio::test]
async fn an_admins_import_has_only_a_members_reach() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let source = saved(&server, json!({"name": "t", "steps": [mock.get("a", "/ok")]})).await;
    let task = import(&server, &publish(&server, &source, json!({})).await, json!({"address_1": host(&mock)})).await;
    assert_eq!((&run(&server, &task, json!({})).await["status"], mock.count("/ok")), (&json!("failed"), 0));
}
