//! The scripted model counts 10,010 tokens for each whole reply.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{chat_with, connect, generate};
use crate::support::model::*;
use crate::support::*;

fn endless_calls() -> impl Iterator<Item = Reply> {
    (0..100).map(|value| call("data_set", json!({"value": value})))
}

fn sums(usage: &Value, by: &str) -> Vec<String> {
    lines(usage[by].as_array().unwrap(), "name calls input_tokens output_tokens")
}

#[tokio::test]
async fn a_runs_budget_holds_for_a_resume_after_a_restart_until_it_is_raised() {
    let (model, spare) = (Model::new(endless_calls()).await, Model::new([say("spare")]).await);
    let mut server = model.server(false).await;
    connect(&server, "spare", "openai", &spare.url, json!({})).await;
    let chat = chat_with(&server, json!({"budget": {"run_calls": 3}, "model": {"fallbacks": ["spare"]}})).await;
    let run = server.ask(&chat, "go").await;
    let spent = "the agent `helper` has reached its budget of 3 model calls for one run";
    assert_eq!(run["error"], spent);

    server.restart(Duration::ZERO).await;
    server.resume(text(&run["id"]), None).await;
    server.settle().await;
    assert_eq!(server.until(text(&run["id"]), "failed").await["error"], spent);
    assert_eq!((model.requests().len(), spare.requests().len()), (3, 0));

    let path = format!("/agents/{}", text(&run["input"]["agent"]));
    server.ok("PUT", &path, with(server.get(&path).await, json!({"budget": {"run_tokens": 45_000}}))).await;
    server.resume(text(&run["id"]), None).await;
    server.settle().await;
    assert!(text(&server.until(text(&run["id"]), "failed").await["error"]).contains("budget of 45000 tokens"));
    assert_eq!(model.requests().len(), 5);
}

#[tokio::test]
async fn a_run_shares_its_budget_with_the_runs_that_it_starts() {
    let model = Model::new([say("ok")]).await;
    let server = model.server(false).await;
    assert_eq!(server.get("/models/budgets").await["run_calls"], 1000);
    server.ok("PUT", "/models/budgets", json!({"run_calls": 5})).await;
    let inner = server.task(json!({"steps": [generate(json!({}))]})).await;
    let items = json!({"for_each": Vec::from_iter(0..20), "concurrency": 20, "continue_on_error": true});
    let steps = json!([with(json!({"id": "a", "skill": "task.run", "with": {"task": inner}}), items)]);
    server.agent(json!({"name": "sorter", "skills": ["*"]})).await;
    server.run(json!({"agent": "sorter", "steps": steps})).await;
    assert_eq!(model.requests().len(), 5);
    // A person's own loop is as long as they made it.
    assert_eq!(server.run(json!({"steps": steps})).await["status"], "succeeded");
    assert_eq!(model.requests().len(), 25);

    server.agent(json!({"name": "inner"})).await;
    let outer = chat_with(&server, json!({"skills": ["agent.run"], "budget": {"run_calls": 2}})).await;
    model.script([call("agent_run", json!({"agent": "inner", "message": "go"})), say("ok")]);
    assert!(text(&server.ask(&outer, "go").await["error"]).starts_with("the agent `helper` has reached"));
    assert_eq!(model.requests().len(), 27);
}

#[tokio::test]
async fn daily_budgets_hold_under_parallel_runs_and_across_a_restart_and_end_at_midnight() {
    let model = Model::new([say("ok")]).await;
    let mut server = model.server(false).await;
    let mut member = server.new_member("member").await;
    let id = server.list("/users").await.into_iter().find(|user| user["username"] == "member").unwrap()["id"].take();
    assert_eq!(member.refusal("PUT", "/models/budgets", json!({})).await, "403 forbidden");
    server.ok("PUT", "/models/budgets", json!({"users": {text(&id): {"calls": 7}}})).await;
    let task = member.task(json!({"steps": [generate(json!({}))]})).await;
    let runs = join_all((0..30).map(|_| finish(&member, &task, json!({})))).await;
    assert_eq!((runs.iter().filter(|run| run["status"] == "succeeded").count(), model.requests().len()), (7, 7));
    let chat = chat_with(&server, json!({"budget": {"daily_calls": 1}})).await;
    assert_eq!(server.ask(&chat, "go").await["status"], "succeeded");

    server.restart(Duration::from_secs(13 * 3600)).await;
    member.url.clone_from(&server.url);
    assert!(text(&finish(&member, &task, json!({})).await["error"]).contains("your daily budget of 7 model calls"));
    assert!(text(&server.ask(&chat, "go").await["error"]).ends_with("its daily budget of 1 model calls"));
    server.skip(3600);
    assert_eq!(finish(&member, &task, json!({})).await["status"], "succeeded");
    assert_eq!(server.ask(&chat, "go").await["status"], "succeeded");

    let own = member.get("/models/usage").await;
    assert_eq!(sums(&own, "days"), ["2027-01-05 1 10000 10", "2027-01-04 7 70000 70"]);
    assert_eq!(sums(&own, "models"), ["default / scripted 8 80000 80"]);
    assert_eq!((&own["today"]["calls"], &own["limits"]["calls"]), (&json!(1), &json!(7)));
    assert_eq!(sums(&server.get("/models/usage?days=1").await, "agents"), ["helper 1 10000 10"]);
    let everyone = server.get("/models/usage?everyone=true").await;
    assert_eq!(sums(&everyone, "users"), ["member 8 80000 80", "admin 2 20000 20"]);
    assert_eq!(member.refusal("GET", "/models/usage?everyone=true", Value::Null).await, "403 forbidden");
}

#[tokio::test]
async fn a_reply_is_stopped_when_it_passes_a_budget_of_tokens() {
    let model = Model::new([say(&"字".repeat(500))]).await;
    let server = model.server(false).await;
    server.ok("PUT", "/models/budgets", json!({"user": {"tokens": 100}})).await;
    let run = server.run(json!({"steps": [generate(json!({"retries": 3}))]})).await;
    assert!(text(&run["error"]).contains("your daily budget of 100 tokens"), "{run}");
    let today = [server.get("/models/usage").await["today"].take()];
    assert_eq!(lines(&today, "calls estimated_calls output_tokens"), ["1 1 101"]);
}

#[tokio::test]
async fn a_request_that_a_crash_cut_off_is_still_counted() {
    let model = Model::new([call("data_set", json!({"value": 1})), Reply::Stalled("…"), say("free")]).await;
    let mut process = Process::prepare().await;
    process.environment.extend(model.environment());
    process.start().await;
    let mut client = Client::logged_in(&process.url, "admin").await;
    let run = client.send(&chat_with(&client, json!({"budget": {"run_calls": 2}})).await, "go").await;
    model.until_asked(2).await;
    // Any commit carries the totals.
    client.agent(json!({"name": "other"})).await;
    process.kill().await;
    process.start().await;
    client.url.clone_from(&process.url);
    assert!(text(&client.until(&run, "failed").await["error"]).contains("budget of 2 model calls"));
    assert_eq!(model.requests().len(), 2);
}
