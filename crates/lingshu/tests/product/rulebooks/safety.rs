use super::*;

fn safety(text: &str, password: Value) -> Value {
    json!({"category": "safety", "text": text, "enforce": {"deny": {"skill": "http.*"}}, "password": password})
}

#[tokio::test]
async fn only_an_admin_with_the_password_adds_or_changes_one_and_nobody_weakens_it() {
    let server = Server::new().await;
    let (agent, members) = (Agent::new(&server, "a").await, Agent::new(&server.new_member("ann").await, "a").await);
    assert_eq!(members.refusal("POST", "/rules", safety("No web", json!(PASSWORD))).await, "403 forbidden");
    assert_eq!(audited(&members.client, "/audit", "rule.refused").await.len(), 1);
    assert_eq!(agent.refusal("POST", "/rules", safety("No web", Value::Null)).await, "403 password_needed");
    assert_eq!(agent.refusal("POST", "/rules", safety("No web", json!("a guess"))).await, "403 bad_login");
    let rule = agent.ok("POST", "/rules", safety("No web", json!(PASSWORD))).await;
    assert!(!rule.to_string().contains(PASSWORD));

    let (path, unlocked) = (at(&rule), changed(&rule, json!({"password": PASSWORD})));
    assert_eq!(agent.refusal("PUT", &path, changed(&rule, json!({"enforce": null}))).await, "403 password_needed");
    for keys in [json!({"enabled": false}), json!({"category": "experience"})] {
        assert_eq!(agent.refusal("PUT", &path, changed(&unlocked, keys)).await, "403 protected_rule");
    }
    assert_eq!(agent.refusal("DELETE", &path, json!({"password": PASSWORD})).await, "403 protected_rule");
    assert_eq!(
        audited(&server, "/audit", "rule.refused").await,
        [
            "enter your password again for the safety rule `No web`",
            "the password given for the safety rule `No web` is wrong",
            "enter your password again for the safety rule `No web`",
            "the safety rule `No web` cannot be switched off",
            "the safety rule `No web` cannot be moved to another category",
            "the safety rule `No web` cannot be deleted",
        ]
    );
    assert_eq!(agent.get(&path).await, rule);

    agent.ok("PUT", &path, changed(&unlocked, json!({"text": "No web at all"}))).await;
    let advice = agent.add("experience", "No mail").await;
    let promoted = changed(&advice, json!({"category": "safety"}));
    assert_eq!(agent.refusal("PUT", &at(&advice), promoted).await, "403 password_needed");
    assert_eq!(lines(&agent.list("/versions").await, "safety"), ["false", "true", "true", "false"]);
}

#[tokio::test]
async fn guesses_at_the_password_count_towards_the_login_throttle() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    for _ in 0..5 {
        assert_eq!(agent.refusal("POST", "/rules", safety("x", json!("a guess"))).await, "403 bad_login");
    }
    assert_eq!(agent.refusal("POST", "/rules", safety("x", json!(PASSWORD))).await, "429 throttled");
    let login = json!({"username": "admin", "password": PASSWORD});
    assert_eq!(server.refusal("POST", "/auth/login", login).await, "429 throttled");
    assert_eq!(audited(&server, "/audit", "rule.refused").await.len(), 6);
    server.skip(301);
    agent.add("safety", "x").await;
}

#[tokio::test]
async fn an_agent_that_has_one_is_deleted_only_by_an_admin_with_the_password() {
    let server = Server::new().await;
    let user = server.post("/users", json!({"username": "ann", "password": PASSWORD, "role": "admin"})).await;
    let agent = Agent::new(&Client::logged_in(&server.url, "ann").await, "a").await;
    agent.add("safety", "No web").await;
    let become_ =
        async |role| server.ok("PATCH", &format!("/users/{}", text(&user["id"])), json!({"role": role})).await;

    assert_eq!(agent.refusal("DELETE", "", Value::Null).await, "403 password_needed");
    become_("member").await;
    assert_eq!(agent.refusal("DELETE", "", json!({"password": PASSWORD})).await, "403 forbidden");
    assert_eq!(agent.list("/rules").await[0]["may"]["edit"], false);
    assert_eq!(audited(&agent.client, "/audit", "rule.refused").await.len(), 2);
    become_("admin").await;

    let (store, space) = (&server.app.engine.store, text(&user["space"]).parse().unwrap());
    let row = store.agent(space, &agent.id).await.unwrap().unwrap();
    agent.ok("DELETE", "", json!({"password": PASSWORD})).await;
    assert_eq!(store.agent_version_span(&row).await.unwrap(), None);
    assert_eq!(store.rulebook(space, row.id).await.unwrap(), None);
}

#[tokio::test]
async fn rules_for_all_agents_come_first_and_their_changes_are_audited_word_for_word() {
    let server = Server::new().await;
    let ann = server.new_member("ann").await;
    let agent = Agent::new(&ann, "a").await;
    agent.add("resource", "Own").await;
    assert_eq!(ann.refusal("POST", "/rules", safety("No web", json!(PASSWORD))).await, "403 forbidden");
    assert_eq!(server.refusal("POST", "/rules", safety("No web", Value::Null)).await, "403 password_needed");
    assert_eq!(server.refusal("POST", "/rules", json!({"category": "resource", "text": "x"})).await, "422 not_safety");
    let rule = server.post("/rules", safety("No web", json!(PASSWORD))).await;
    assert_eq!(lines(&agent.list("/rules").await, "text for_all"), ["No web true", "Own false"]);
    assert_eq!(ann.list("/rules").await.len(), 1);

    let reworded = json!({"text": "Avoid the web", "password": PASSWORD});
    assert_eq!(agent.refusal("PUT", &at(&rule), safety("Any", json!(PASSWORD))).await, "403 forbidden");
    assert_eq!(agent.refusal("DELETE", &at(&rule), Value::Null).await, "403 protected_rule");
    assert_eq!(server.refusal("DELETE", &at(&rule), Value::Null).await, "403 protected_rule");
    let moved = changed(&reworded, json!({"category": "execution"}));
    assert_eq!(server.refusal("PUT", &at(&rule), moved).await, "403 protected_rule");
    server.ok("PUT", &at(&rule), reworded).await;

    let audit = "/audit?server=true";
    assert_eq!(audited(&server, audit, "rule.refused").await.len(), 6);
    let update = "No web\n  enforce: {deny: {skill: \"http.*\"}}\n→ Avoid the web";
    assert_eq!(audited(&server, audit, "rule_for_all.update").await, [update]);
    assert!(!agent.memory().await.contains("web"));
    agent.ok("DELETE", "", Value::Null).await;
}
