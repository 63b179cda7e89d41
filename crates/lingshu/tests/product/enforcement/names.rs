use super::*;

fn denying(target: Value) -> Value {
    json!({"category": "safety", "text": "别这样", "enforce": {"deny": target}, "password": PASSWORD})
}

#[tokio::test]
async fn a_skill_that_does_not_exist_is_refused_wherever_it_is_written() {
    let Scene { server, agent, .. } = &Scene::new().await;
    let own = format!("/agents/{agent}/rules");
    for path in [own.as_str(), "/rules"] {
        for skill in
            ["http_request", "http", "htpp.*", "file．＊", "file.read, shell.run", "mcp.erp", "mcp.a.*，mcp.b.*"]
        {
            for target in [json!({"skill": skill}), json!({"except": skill})] {
                assert_eq!(server.refusal("POST", path, denying(target)).await, "422 unknown_skill", "{skill}");
            }
        }
        server.post(path, denying(json!({"skill": [" HTTP.Request", "*drop*", "mcp.*", "api.later.delete"]}))).await;
    }
    let (_, answer) = server.call("POST", &own, denying(json!({"skill": "http_request"}))).await;
    assert_eq!(
        lines(answer["problems"].as_array().unwrap(), "field remedy"),
        ["enforce.deny.skill Did you mean `http.request`?"]
    );

    let path = format!("/agents/{agent}/files/memory.md");
    let file = format!(
        "{}\n## Execution\n\n- No.\n  enforce: {{ask: {{skill: shell}}}}\n",
        text(&server.get(&path).await["text"])
    );
    assert_eq!(server.refusal("PUT", &path, json!({"text": file})).await, "422 unknown_skill");
}

#[tokio::test]
async fn a_connection_does_not_leave_a_rule_by_a_new_name() {
    let Scene { server, agent, mock, .. } = &Scene::new().await;
    let named = |name| json!({"name": name, "kind": "http", "config": {"base_url": mock.url}});
    for (rules, name, covered) in
        [(format!("/agents/{agent}/rules"), "Prod", "prod2"), ("/rules".into(), "erp", "erp2")]
    {
        let path = format!("/connections/{}", text(&server.post("/connections", named(name)).await["id"]));
        server.post(&rules, denying(json!({"connection": format!("{name}*")}))).await;
        assert_eq!(server.refusal("PUT", &path, named("free")).await, "409 named_by_rule");
        server.ok("PUT", &path, named(covered)).await;
    }
}
