use super::*;

#[tokio::test]
async fn an_imported_agent_has_only_what_the_importer_gives_it() {
    let server = open_server().await;
    let importer = server.new_member("importer").await;
    for (client, names) in [(&server.admin, ["erp-prod", "payroll"]), (&importer, ["mine", "barred"])] {
        for name in names {
            connect(client, name, "https://example.com", "a-long-secret").await;
        }
    }
    let document =
        json!({"soul": "Ask erp-prod.", "skills": ["http.request"], "connections": ["erp-prod"], "approval": "none"});
    let source = format!("/agents/{}", server.agent(document).await);
    for rule in [
        json!({"category": "safety", "text": "No pay", "enforce": {"deny": {"connection": "payroll"}}, "password": PASSWORD}),
        json!({"category": "execution", "text": "Switched off", "enabled": false}),
    ] {
        server.post(&format!("{source}/rules"), rule).await;
    }
    importer.agent(json!({})).await;
    let agent = import(&importer, &publish(&server, &source, json!({})).await, json!({})).await;
    let keys = "name soul connections collections packs approval";
    assert_eq!(lines(&[importer.get(&agent).await], keys), ["helper 2 Ask <slot:http_1>. [] [] [] dangerous"]);
    let rules = async || lines(&importer.list(&format!("{agent}/rules")).await, "category text enforce");
    assert_eq!(rules().await, ["execution No pay null"]);

    let bindings = json!({"bindings": {"http_1": "mine", "http_2": "barred"}});
    let origin = importer.ok("PUT", &format!("{agent}/bindings"), bindings).await;
    let rights =
        ["Change data through the connection http_1", "Ask the default model", "Let its agent call http.request"];
    assert_eq!(rows(&origin["rights"], "text"), rights);
    assert_eq!(lines(&[importer.get(&agent).await], keys), [r#"helper 2 Ask mine. ["mine"] [] [] dangerous"#]);
    assert_eq!(rules().await, [r#"execution No pay {"deny":{"connection":"barred"}}"#]);
}

#[tokio::test]
async fn a_tasks_recommended_agent_comes_along_if_both_sides_want_it() {
    let (server, mock) = (open_server().await, Mock::new().await);
    let importer = server.new_member("importer").await;
    connect(&importer, "mine", &mock.url, "a-long-secret").await;
    let agent = server.agent(json!({"soul": "Careful.", "skills": ["http.request"]})).await;
    let rule =
        json!({"category": "execution", "text": "Read only", "enforce": {"deny": {"skill": "http.*", "writes": true}}});
    server.post(&format!("/agents/{agent}/rules"), rule).await;
    let call = step("call", "http.request", json!({"connection": "c", "url": "/ok", "method": "{{ input.method }}"}));
    let source = saved(&server, json!({"name": "t", "agent": "helper", "steps": [call]})).await;
    assert!(!file_of(&importer, &publish(&server, &source, json!({})).await).await.contains("helper"));

    let template = publish(&server, &source, json!({"with_agent": true})).await;
    let path = format!("/templates/{template}/import");
    assert_eq!(importer.refusal("POST", &path, json!({"name": " "})).await, "422 bad_name");
    assert_eq!(importer.post(&path, json!({"with_agent": false})).await["agent"], Value::Null);
    assert_eq!(column(&importer.list("/agents").await, "name"), ["Lingshu"]);
    let task = import(&importer, &template, json!({"connection_1": "mine"})).await;
    assert_eq!(run(&importer, &task, json!({"method": "GET"})).await["status"], "succeeded");
    assert!(text(&run(&importer, &task, json!({"method": "POST"})).await["error"]).contains("Read only"));
}

#[tokio::test]
async fn an_agent_in_use_follows_its_listing_until_that_asks_for_more() {
    let server = open_server().await;
    let user = server.new_member("user").await;
    let source = format!("/agents/{}", server.agent(json!({"soul": "One."})).await);
    let template = publish(&server, &source, json!({})).await;
    user.post(&format!("/templates/{template}/use"), json!({})).await;
    let used = async || {
        lines(&user.list("/agents").await, "name soul skills").into_iter().find(|it| it.starts_with("helper")).unwrap()
    };
    for (soul, skills) in [("Two.", json!([])), ("Three.", json!(["shell.run"]))] {
        server.ok("PUT", &source, json!({"name": "helper", "soul": soul, "skills": skills})).await;
        publish(&server, &source, json!({"replaces": template})).await;
        assert_eq!(used().await, "helper Two. []");
    }
}
