use super::*;

#[tokio::test]
async fn advice_is_merged_and_archived_and_lives_on_in_the_versions() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    let mut ids = Vec::new();
    for text in ["Check units", "Old news", "Stay", "Check the units"] {
        ids.push(agent.add("experience", text).await["id"].take());
    }
    let merges = json!([{"rules": [ids[0], ids[3]], "text": "Always check units"}]);
    let report = json!({"version": 5, "merges": merges, "archives": [{"rule": ids[1], "reason": "out of date"}]});
    let version = agent.ok("POST", "/rules/compression?source=assistant", report.clone()).await;
    assert_eq!(lines(&[version], "number source summary"), ["6 assistant Compressed 4 rules to 2"]);
    assert_eq!(lines(&agent.list("/rules").await, "text source"), ["Always check units assistant", "Stay user"]);
    assert!(text(&agent.get("/versions/5").await["memory"]).contains("- Old news\n"));
    assert_eq!(agent.refusal("POST", "/rules/compression", report).await, "409 conflict");
}

#[tokio::test]
async fn only_like_advice_merges() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    agent.ok("POST", "/rule-categories", custom("style", 5)).await;
    let first = agent.add("experience", "One").await["id"].take();
    for (keys, refusal) in [
        (json!({"category": "safety"}), "403 protected_rule"),
        (json!({"enforce": {"deny": {"skill": "http.*"}}}), "403 protected_rule"),
        (json!({"category": "style"}), "422 unlike_rules"),
        (json!({"when": {"hours": "22:00-06:00"}}), "422 unlike_rules"),
        (json!({"enabled": false}), "422 unlike_rules"),
    ] {
        let body = with(json!({"category": "experience", "text": "Other", "password": PASSWORD}), keys);
        let merge = json!({"rules": [first, agent.ok("POST", "/rules", body).await["id"]], "text": "Both"});
        let report = json!({"version": agent.version().await, "merges": [merge]});
        assert_eq!(agent.refusal("POST", "/rules/compression", report).await, refusal);
    }
    let twice = json!({"version": agent.version().await, "merges": [{"rules": [first, first], "text": "x"}]});
    assert_eq!(agent.refusal("POST", "/rules/compression", twice).await, "422 named_twice");
    assert_eq!(
        audited(&server, "/audit", "rule.refused").await[0],
        "the safety rule `Other` cannot be merged or archived"
    );
    assert_eq!(agent.texts().await.len(), 6);
}
