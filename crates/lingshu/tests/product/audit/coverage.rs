//! What is recorded besides changes.

use std::time::Duration;

use serde_json::{Value, json};

use super::{entries, login, make_task, verify};
use crate::support::model::*;
use crate::support::*;

const SECRET: &str = "s3cret-marker-0042";

async fn connect(client: &Client, name: &str, url: &str, secret: Option<&str>) -> String {
    let config = json!({"base_url": url, "auth": if secret.is_some() { "bearer" } else { "none" }});
    let made =
        client.post("/connections", json!({"name": name, "kind": "http", "config": config, "secret": secret})).await;
    text(&made["id"]).to_owned()
}

fn through(id: &str, connection: &str) -> Value {
    json!({"id": id, "skill": "http.request", "with": {"connection": connection, "url": "/ok"}})
}

#[tokio::test]
async fn an_entry_says_who_with_which_key_and_from_where() {
    let server = Server::new().await;
    let task = make_task(&server, "by key").await;
    make_task(&login(&server.url, "admin").await, "by login").await;
    let found = server.list("/audit?action=task").await;
    let expected = ["by login admin null 127.0.0.1 done", "by key admin test 127.0.0.1 done"];
    assert_eq!(lines(&found, "detail username key_name address outcome"), expected);
    assert_eq!((&found[1]["target"], &found[1]["key"]), (&json!(task), &server.list("/api-keys").await[0]["id"]));
    assert_eq!(time(text(&found[1]["at"])), server.now());
}

#[tokio::test]
async fn a_secret_is_recorded_once_for_each_run_even_across_a_restart_and_never_its_value() {
    let (mut server, mock) = (Server::new().await, Mock::new().await);
    let desk = connect(&server, "desk", &mock.url, Some(SECRET)).await;
    connect(&server, "open", &mock.url, None).await;
    let before = server.list("/audit").await.len();
    assert_eq!(server.run(json!({"steps": [through("a", "open")]})).await["status"], "succeeded");
    assert_eq!(server.list("/audit").await.len(), before + 1, "only the task's creation");

    let steps = [through("a", "desk"), through("b", "desk"), sleep("c", "1h"), through("d", "desk")];
    let task = server.task(json!({"name": "日报", "steps": steps})).await;
    let runs = [server.submit(&task, json!({})).await, server.submit(&task, json!({})).await];
    server.settle().await;
    server.restart(Duration::from_secs(3600)).await;
    for run in &runs {
        server.until(run, "succeeded").await;
        let used = entries(&server, &format!("action=secret&q={run}"), 1).await;
        assert_eq!(lines(&used, "username detail target"), [format!("admin 日报 · desk {desk}")]);
    }

    for _ in 0..2 {
        server.post(&format!("/connections/{desk}/test"), Value::Null).await;
    }
    entries(&server, "action=connection.test", 2).await;
    let by_hand = &entries(&server, "action=secret", 3).await[..1];
    assert_eq!(lines(by_hand, "detail run key_name address"), ["desk null test 127.0.0.1"]);
    assert!(!json!(server.list("/audit").await).to_string().contains(SECRET));
    assert_eq!(verify(&server).await["ok"], true);
}

#[tokio::test]
async fn what_the_gate_a_rule_the_guard_or_the_outbound_policy_refuses_is_recorded_with_its_run() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let member = server.new_member("member").await;
    let agent = member.agent(json!({"skills": ["*"]})).await;
    let rule = json!({"category": "execution", "text": "不要写文件", "enforce": {"deny": {"skill": "file.write"}}});
    member.post(&format!("/agents/{agent}/rules"), rule).await;
    let tier = json!({"name": "files", "action": "deny", "skills": ["*.delete"]});
    member.ok("PUT", "/harness/guard", json!({"tiers": [tier]})).await;
    let file = |skill: &str, with: Value| json!({"id": "a", "skill": skill, "with": with});
    let desk = connect(&member, "desk", &mock.url, None).await;
    for (step, action, reason) in [
        (file("file.read", json!({"path": "{{ '../beyond.txt' }}"})), "refused.gate", "leads outside"),
        (file("file.write", json!({"path": "a.txt", "content": "x"})), "refused.rule", "不要写文件"),
        (file("file.delete", json!({"path": "a.txt"})), "refused.guard", "`files`"),
        (
            file("http.request", json!({"connection": "desk", "url": mock.url.replace("http", "https")})),
            "refused.gate",
            "another server",
        ),
        (mock.get("a", "/ok"), "refused.outbound", "127.0.0.1"),
    ] {
        let run = member.run(json!({"agent": "helper", "steps": [step]})).await;
        let found = entries(&member, &format!("q={}", text(&run["id"])), 1).await;
        assert_eq!(lines(&found, "action outcome username"), [format!("{action} refused member")]);
        assert!(text(&found[0]["detail"]).contains(reason), "{found:?}");
    }
    member.post(&format!("/connections/{desk}/test"), Value::Null).await;
    assert_eq!(entries(&member, "action=refused.outbound", 2).await[0]["address"], "127.0.0.1");
}

#[tokio::test]
async fn a_models_call_of_what_it_was_not_given_is_a_refusal() {
    let model = Model::new([call("shell_run", json!({"script": "true"})), say("done")]).await;
    let server = model.server(false).await;
    server.ask(&server.conversation(json!(["data.set"]), "none").await, "go").await;
    assert_eq!(lines(&entries(&server, "action=refused", 1).await, "action is_private"), ["refused.gate true"]);
}

#[tokio::test]
async fn overrides_stand_out() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let run = server.run(json!({"steps": [mock.post("a", "/drop")]})).await;
    server.resume(text(&run["id"]), Some("skip")).await;
    let rule = json!({"category": "safety", "text": "不要删除文件", "password": PASSWORD});
    server.post(&format!("/agents/{}/rules", server.agent(json!({})).await), rule).await;
    let found = server.list("/audit?outcome=override").await;
    assert_eq!(column(&found, "action"), ["rule.safety_override", "run.write_override"]);
    assert!(found[1]["run"] == run["id"] && text(&found[1]["detail"]).contains("skip"));
}

#[tokio::test]
async fn refused_requests_are_recorded_and_a_flood_of_them_is_counted() {
    let server = Server::new().await;
    let member = server.new_member("member").await;
    let foreign = text(&server.list("/audit").await[0]["space"]).to_owned();
    assert_eq!(member.refusal("GET", &format!("/tasks?space={foreign}&q=private"), Value::Null).await, "404 not_found");
    assert_eq!(Client::new(&server.url, "wrong").refusal("GET", "/tasks", Value::Null).await, "401 unauthenticated");
    let found = entries(&server, "server=true&outcome=refused", 2).await;
    assert_eq!(
        lines(&found, "action username address"),
        ["refused.token  127.0.0.1", "refused.space member 127.0.0.1"]
    );
    assert_eq!(found[1]["detail"], format!("GET /tasks?space={foreign} · there is no such space"));

    for _ in 0..50 {
        assert_eq!(member.refusal("GET", "/users", Value::Null).await, "403 forbidden");
    }
    assert_eq!(entries(&server, "server=true&action=refused.request", 20).await[0]["key_name"], "test");
    server.skip(60);
    let more = entries(&server, "server=true&action=refused.more", 1).await;
    assert_eq!(lines(&more, "username detail"), ["member 30 × refused.request"]);
    member.refusal("GET", "/users", Value::Null).await;
    entries(&server, "server=true&action=refused.request", 21).await;
}
