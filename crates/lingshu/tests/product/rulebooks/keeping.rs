use super::*;

#[tokio::test]
async fn a_rule_is_added_changed_and_deleted() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    let enforce = json!({"deny": {"skill": "http.*"}});
    let (status, rule) = agent
        .call("POST", "/rules", json!({"category": "execution", "text": " No web.\r\n", "enforce": enforce}))
        .await;
    assert_eq!((status, &rule["enforce"]), (201, &enforce));
    assert_eq!(lines(std::slice::from_ref(&rule), "text enforced state active source"), ["No web. true on true user"]);
    assert_eq!(agent.get(&at(&rule)).await, rule);

    let advice = changed(&rule, json!({"enforce": null, "enabled": false, "source": "assistant"}));
    let advice = agent.ok("PUT", &at(&rule), advice).await;
    assert_eq!(lines(&[advice], "enforced state active source"), ["false off false assistant"]);
    assert_eq!(agent.call("DELETE", &at(&rule), Value::Null).await.0, 204);
    assert_eq!(agent.refusal("GET", &at(&rule), Value::Null).await, "404 not_found");

    for (keys, refusal) in [
        (json!({"category": "experiense"}), "422 unknown_category"),
        (json!({"text": " \n"}), "422 missing"),
        (json!({"enforce": {"denny": {}}}), "422 unknown_key"),
        (json!({"source": "system"}), "422 unknown_choice"),
    ] {
        let body = with(json!({"category": "experience", "text": "x"}), keys);
        assert_eq!(agent.refusal("POST", "/rules", body).await, refusal);
    }
    assert_eq!(agent.version().await, 4);
}

#[tokio::test]
async fn each_category_allows_its_own_things() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    let fixed = with(custom("fixed", 50), json!({"deletable": false, "compressible": false, "can_disable": false}));
    agent.ok("POST", "/rule-categories", fixed).await;
    let mut allowed = Vec::new();
    for category in ["safety", "resource", "environment", "fixed", "execution", "experience"] {
        let rule = agent.add(category, category).await;
        let archive = json!({"version": agent.version().await, "archives": [{"rule": rule["id"]}]});
        let compress = agent.call("POST", "/rules/compression", archive).await.0 == 200;
        let rule = if compress { agent.add(category, category).await } else { rule };
        let off = changed(&rule, json!({"enabled": false, "password": PASSWORD}));
        let disable = agent.call("PUT", &at(&rule), off).await.0 == 200;
        let delete = agent.call("DELETE", &at(&rule), Value::Null).await.0 == 204;
        assert_eq!(rule["may"], json!({"delete": delete, "disable": disable, "compress": compress, "edit": true}));
        allowed.push([delete, disable, compress].map(u8::from));
    }
    assert_eq!(allowed, [[0, 0, 0], [0, 1, 0], [1, 1, 0], [0, 0, 0], [1, 1, 0], [1, 1, 1]]);

    let resource = agent.list("/rules?category=resource").await.remove(0);
    let moved = changed(&resource, json!({"category": "experience"}));
    assert_eq!(agent.refusal("PUT", &at(&resource), moved).await, "403 protected_rule");
    agent.ok("PUT", &at(&resource), changed(&resource, json!({"enforce": {"cap": {"time": "5m"}}}))).await;
}

#[tokio::test]
async fn rules_are_ordered_by_category_then_by_hand_and_can_be_searched() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    agent.ok("POST", "/rule-categories", custom("文风", 99)).await;
    let last = agent.add("experience", "先核对单位").await;
    let resource = agent.add("resource", "Mind the memory").await;
    agent.add("文风", "Be brief").await;
    let safety = agent.add("safety", "Keep data in").await;
    let ask = json!({"category": "resource", "text": "Ask", "enforce": {"ask": {"skill": "shell.run"}}});
    agent.ok("POST", "/rules", ask).await;
    assert_eq!(agent.texts().await, ["Keep data in", "Be brief", "Mind the memory", "Ask", "先核对单位"]);

    let moving = |rule: &Value| format!("{}/move", at(rule));
    agent.ok("POST", &moving(&last), json!({"before": resource["id"]})).await;
    agent.ok("POST", &moving(&resource), json!({"before": null})).await;
    assert_eq!(agent.texts().await, ["Keep data in", "Be brief", "先核对单位", "Ask", "Mind the memory"]);
    assert_eq!(agent.refusal("POST", &moving(&last), json!({"before": safety["id"]})).await, "422 safety_first");
    assert_eq!(agent.refusal("POST", &moving(&safety), json!({})).await, "422 safety_first");

    for (search, found) in [("MEMORY mind", "Mind the memory"), ("单位", "先核对单位"), ("shell.run", "Ask")] {
        assert_eq!(lines(&agent.list(&format!("/rules?search={search}")).await, "text"), [found]);
    }
    let second =
        agent.get(&format!("/rules?limit=3&cursor={}", text(&agent.get("/rules?limit=3").await["next"]))).await;
    assert_eq!(lines(second["items"].as_array().unwrap(), "text"), ["Ask", "Mind the memory"]);
    assert!(second["next"].is_null());
}

#[tokio::test]
async fn a_custom_category_ranks_below_safety_and_takes_its_rules_to_a_new_name() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    let path = "/rule-categories";
    agent.ok("POST", path, with(custom("style", 70), json!({"deletable": false}))).await;
    for (body, refusal) in [
        (custom("style", 5), "409 name_taken"),
        (custom("top", 100), "422 out_of_range"),
        (custom("安全规则", 5), "422 bad_name"),
        (custom("Safety", 5), "422 bad_name"),
    ] {
        assert_eq!(agent.refusal("POST", path, body).await, refusal);
    }
    assert_eq!(agent.refusal("PUT", &format!("{path}/safety"), custom("open", 5)).await, "409 built_in");
    let rule = agent.add("style", "Be brief").await;
    assert_eq!(agent.refusal("DELETE", &format!("{path}/style"), Value::Null).await, "409 in_use");

    agent.ok("PUT", &format!("{path}/style"), custom("文风/语气", 70)).await;
    let listed = lines(&agent.list(path).await, "name built_in count");
    assert_eq!(listed[..3], ["safety true 0", "resource true 0", "文风/语气 false 1"]);
    agent.ok("DELETE", &at(&rule), Value::Null).await;
    agent.ok("DELETE", &format!("{path}/文风%2F语气"), Value::Null).await;
    assert_eq!(agent.list(path).await.len(), 5);
}

#[tokio::test]
async fn experience_is_to_be_verified_after_thirty_days() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    let (other, rule) = (agent.add("execution", "Retry once").await, agent.add("experience", "Mondays are slow").await);
    server.skip(30 * 86_400 - 1);
    assert!(agent.list("/rules?state=to_verify").await.is_empty());
    server.skip(1);
    assert_eq!(lines(&agent.list("/rules?state=to_verify").await, "text active"), ["Mondays are slow true"]);
    assert_eq!(agent.ok("POST", &format!("{}/verify", at(&rule)), Value::Null).await["state"], "on");
    assert_eq!(agent.refusal("POST", &format!("{}/verify", at(&other)), Value::Null).await, "409 not_experience");
}

#[tokio::test]
async fn a_rule_is_active_while_its_condition_holds() {
    let server = Server::at("2027-01-04T21:59:00+08:00").await;
    let agent = Agent::new(&server, "a").await;
    let nightly =
        json!({"category": "safety", "text": "Quiet", "when": {"hours": "22:00-06:00"}, "password": PASSWORD});
    server.post("/rules", nightly.clone()).await;
    agent.ok("POST", "/rules", with(nightly, json!({"category": "environment"}))).await;
    assert_eq!(column(&agent.list("/rules").await, "active"), [false, false]);
    server.skip(120);
    assert_eq!(column(&agent.list("/rules").await, "active"), [true, true]);
    assert_eq!(column(&server.list("/rules").await, "active"), [true]);
}

#[tokio::test]
async fn rules_added_at_once_are_all_kept_up_to_the_bound() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    let list = String::from_iter((0..1990).map(|number| format!("- Lesson {number}\n")));
    agent.ok("PUT", "/files/memory.md", json!({"text": format!("## Experience\n{list}")})).await;
    let add = |number| agent.call("POST", "/rules", json!({"category": "execution", "text": format!("Step {number}")}));
    let mut statuses = Vec::from_iter(futures_util::future::join_all((0..12).map(add)).await.iter().map(|it| it.0));
    statuses.sort();
    assert_eq!(statuses, [[201; 10].as_slice(), &[409; 2]].concat());
    assert_eq!((agent.texts().await.len(), agent.version().await), (2000, 12));
}

#[tokio::test]
async fn another_spaces_agent_looks_like_a_missing_one() {
    let server = Server::new().await;
    let owner = Agent::new(&server.new_member("ann").await, "a").await;
    let rule = owner.add("experience", "Mine").await;
    owner.ok("POST", "/rule-categories", custom("style", 5)).await;
    let (stranger, own, path) = (owner.seen_by(&server), Agent::new(&server, "a").await, at(&rule));
    let by_rule = [
        ("GET", path.clone(), Value::Null),
        ("PUT", path.clone(), rule.clone()),
        ("DELETE", path.clone(), Value::Null),
        ("POST", format!("{path}/verify"), Value::Null),
        ("POST", format!("{path}/move"), json!({})),
        ("POST", "/rules/compression".into(), json!({"version": 1, "archives": [{"rule": rule["id"]}]})),
    ];
    for (method, path, body) in by_rule {
        for agent in [&stranger, &own] {
            assert_eq!(agent.refusal(method, &path, body.clone()).await, "404 not_found", "{method} {path}");
        }
    }
    for (method, path, body) in [
        ("GET", "/rules", Value::Null),
        ("POST", "/rules", rule.clone()),
        ("GET", "/rule-categories", Value::Null),
        ("POST", "/rule-categories", custom("x", 5)),
        ("PUT", "/rule-categories/style", custom("x", 5)),
        ("DELETE", "/rule-categories/style", Value::Null),
        ("GET", "/versions", Value::Null),
        ("GET", "/versions/1", Value::Null),
        ("POST", "/versions/1/rollback", Value::Null),
        ("POST", "/versions/prune", json!({"keep": 10})),
        ("GET", "/files/soul.md", Value::Null),
        ("PUT", "/files/memory.md", json!({"text": "## Experience"})),
    ] {
        assert_eq!(stranger.refusal(method, path, body).await, "404 not_found", "{method} {path}");
    }
    assert_eq!(owner.version().await, 3);
}
