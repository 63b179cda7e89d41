use lingshu_app::Conflict;
use lingshu_core::Id;
use serde_json::{Value, from_value, json};

use crate::support::*;

/// Each rule is called by its number, unless it has a text.
async fn found(server: &Server, agent: Value, rules: &[Value]) -> Vec<Conflict> {
    let rule = |(index, terms): (usize, &Value)| {
        let plain = json!({"id": Id(index as i64 + 1), "category": "execution", "text": format!("{}", index + 1),
            "source": "user", "created_at": server.now(), "updated_at": server.now()});
        with(plain, terms.clone())
    };
    let rules = from_value(json!({"rules": Vec::from_iter(rules.iter().enumerate().map(rule))})).unwrap();
    server.app.conflicts(Id(1), Id(1), &from_value(agent).unwrap(), &rules).await.unwrap()
}

fn does(action: &str, what: Value) -> Value {
    json!({"enforce": {action: what}})
}

fn says(words: &str) -> Value {
    json!({"text": words})
}

fn at_night(rule: Value) -> Value {
    with(rule, json!({"when": {"hours": "22:00-06:00"}}))
}

#[tokio::test]
async fn rules_that_undo_one_another_are_named() {
    let server = Server::new().await;
    let unasked = "the rule `1` denies the calls that `2` asks about, so nobody is asked";
    let lower = "the rule `1` sets a lower limit than `2`, which therefore has no effect";
    for (one, other, message) in [
        (does("deny", json!({"skill": "file.*"})), does("ask", json!({"skill": "file.delete"})), unasked),
        (
            does("deny", json!({"host": ["a.example", "b.example"]})),
            at_night(does("ask", json!({"host": "b.example"}))),
            unasked,
        ),
        (does("cap", json!({"time": "60s"})), does("cap", json!({"time": "5分钟"})), lower),
        (does("cap", json!({"retries": 0})), at_night(does("cap", json!({"retries": 3}))), lower),
        (
            does("cap", json!({"time": "1m", "on_timeout": "pause"})),
            does("cap", json!({"time": 60, "on_timeout": "continue"})),
            "the rules `1` and `2` do different things at the same time-out",
        ),
        (says("必须使用中文回复。"), says("禁止使用中文回复"), "say opposite things"),
        (says("Be kind. Always cite the sources."), says("Never cite any source!"), "say opposite things"),
    ] {
        let found = found(&server, json!({}), &[one.clone(), other.clone()]).await;
        assert!(found.len() == 1 && found[0].message.ends_with(message), "{one} {other}: {found:?}");
        assert_eq!(found[0].rules, [Id(1), Id(2)]);
    }
    let custom = with(does("cap", json!({"tokens": 900})), json!({"category": "财务"}));
    let found = found(&server, json!({}), &[does("cap", json!({"tokens": 500})), custom]).await;
    assert!(found[0].fix.starts_with("A custom category may not go against a built-in one"));
}

#[tokio::test]
async fn an_exception_a_ladder_and_a_rule_that_is_off_are_no_conflicts() {
    let server = Server::new().await;
    let agent = json!({"skills": ["file.*", "web.fetch", "pack.run"]});
    for rules in [
        [does("deny", json!({"skill": "file.delete"})), does("ask", json!({"skill": "file.*"}))],
        [does("deny", json!({"skill": "web.fetch", "host": "a.example"})), does("ask", json!({"skill": "web.fetch"}))],
        [at_night(does("deny", json!({"skill": "web.fetch"}))), does("ask", json!({"skill": "web.fetch"}))],
        [does("deny", json!({"writes": true})), does("deny", json!({"skill": "shell.run"}))],
        [does("cap", json!({"time": "1m", "on_timeout": "continue"})), does("cap", json!({"time": "5m"}))],
        [does("cap", json!({"concurrency": 8})), at_night(does("cap", json!({"concurrency": 2})))],
        [does("cap", json!({"time": "1m"})), does("cap", json!({"time": "60s", "retries": 2}))],
        [does("cap", json!({"retries": 1})), with(does("cap", json!({"retries": 2})), json!({"enabled": false}))],
        [says("工作日必须发送日报"), says("周末不要发送日报")],
        [says("Always send the report."), at_night(says("Never send the report."))],
        [says("Never delete files."), says("Do not delete files")],
    ] {
        assert_eq!(found(&server, agent.clone(), &rules).await, [], "{rules:?}");
    }
}

#[tokio::test]
async fn a_rule_may_leave_nothing_of_a_listed_skill_or_keep_a_read_only_agent_from_writing() {
    let server = Server::new().await;
    let rules = [does("deny", json!({"skill": ["shell.*", "web.*"], "except": "web.fetch"}))];
    let denied = found(&server, json!({"skills": ["shell.run", "web.*"]}), &rules).await;
    assert_eq!(Vec::from_iter(denied.iter().map(|conflict| &conflict.remove_skills)), [&["shell.run"]]);
    let read_only = json!({"role": "read_only_analysis", "skills": ["*"]});
    assert_eq!(found(&server, read_only, &[does("deny", json!({"writes": true}))]).await, []);
}

#[tokio::test]
async fn a_thousand_rules_that_all_differ_give_fewer_conflicts_than_rules() {
    let server = Server::new().await;
    let rules = Vec::from_iter((1..=1000).map(|tokens| does("cap", json!({"tokens": tokens}))));
    assert_eq!(found(&server, json!({}), &rules).await.len(), 999);
}

#[tokio::test]
async fn a_draft_is_checked_against_the_saved_rules_and_those_for_all_agents() {
    let server = Server::new().await;
    let agent = server.agent(json!({"role": "read_only_analysis", "skills": ["file.write"]})).await;
    let rule = |category: &str, cap: Value| with(does("cap", cap), json!({"category": category, "text": category}));
    let for_all = with(rule("safety", json!({"tokens": 1000})), json!({"password": PASSWORD}));
    let for_all = server.post("/rules", for_all).await["id"].clone();
    let own =
        server.post(&format!("/agents/{agent}/rules"), rule("execution", json!({"retries": 1}))).await["id"].clone();
    let check = async |draft| server.post("/agents/conflicts", draft).await["items"].as_array().unwrap().clone();

    let laxer = check(json!({"agent": agent, "rule": rule("resource", json!({"tokens": 2000}))})).await;
    assert_eq!(column(&laxer, "rules"), [&json!([for_all])]);
    assert!(text(&laxer[0]["fix"]).starts_with("The rule for all agents holds"));
    assert!(check(json!({"agent": agent, "rule": rule("resource", json!({"tokens": 500}))})).await.is_empty());

    let second = json!({"agent": agent, "rule": rule("execution", json!({"retries": 0}))});
    assert_eq!(column(&check(second.clone()).await, "rules"), [&json!([own])]);
    assert!(check(with(second, json!({"rule_id": own}))).await.is_empty());
    assert_eq!(
        column(&check(json!({"rule": rule("safety", json!({"tokens": 500}))})).await, "rules"),
        [&json!([for_all])]
    );
}
