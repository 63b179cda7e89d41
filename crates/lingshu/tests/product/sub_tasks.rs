use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

fn sub_task(id: &str, task: &str, input: Value) -> Value {
    json!({"id": id, "skill": "task.run", "with": {"task": task, "input": input}})
}

#[tokio::test]
async fn a_sub_task_gives_its_output_and_resumes_without_repeating_its_own_work() {
    let (mut server, mock) = (Server::new().await, Mock::new().await);
    let work = [
        mock.post("a", "/ok/{{ input.n }}"),
        sleep("b", "1h"),
        mock.get("c", "/fail/1"),
        set("d", json!("{{ input.n * 2 }}")),
    ];
    let child = server.task(json!({"name": "double", "inputs": {"n": {"type": "integer"}}, "steps": work})).await;
    let each =
        with(sub_task("each", "double", json!({"n": "{{ item }}"})), json!({"for_each": [1, 2], "concurrency": 2}));
    let run = server.submit(&server.task(json!({"steps": [each]})).await, json!({})).await;
    server.settle().await;
    assert_eq!(server.until(&run, "waiting").await["waiting_for"], "sub_task");
    server.restart(Duration::from_secs(3600)).await;
    assert!(text(&server.until(&run, "failed").await["error"]).contains("sub-task `double`: step `c`"));
    assert_eq!(server.list("/notifications").await.len(), 1);

    let failed = server.list(&format!("/runs?task={child}&status=failed")).await;
    assert_eq!(
        server.refusal("POST", &format!("/runs/{}/resume", text(&failed[0]["id"])), Value::Null).await,
        "409 not_resumable"
    );
    server.resume(&run, None).await;
    assert_eq!(server.until(&run, "succeeded").await["output"], json!([2, 4]));
    assert_eq!((mock.count("/ok/1"), mock.count("/ok/2"), server.runs(&child).await.len()), (1, 1, 2));
}

#[tokio::test]
async fn cancelling_a_run_cancels_its_sub_tasks_and_endless_nesting_is_stopped() {
    let server = Server::new().await;
    let child = server.task(json!({"steps": [sleep("a", "1d")]})).await;
    let run = server.submit(&server.task(json!({"steps": [sub_task("a", &child, json!({}))]})).await, json!({})).await;
    let waiting = server.until(&run, "waiting").await;
    server.post(&format!("/runs/{run}/cancel"), Value::Null).await;
    server.until(text(&waiting["steps"][0]["child"]), "cancelled").await;

    server
        .ok("PUT", &format!("/tasks/{child}"), json!({"name": "itself", "steps": [sub_task("a", &child, json!({}))]}))
        .await;
    let run = server.until(&server.submit(&child, json!({})).await, "failed").await;
    assert!(text(&run["error"]).contains("do the tasks form a loop?"), "{run}");
}

#[tokio::test]
async fn retrying_a_sub_task_resumes_it() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let child = server.task(json!({"steps": [mock.post("a", "/ok"), mock.get("b", "/fail/2")]})).await;
    let task = server.task(json!({"steps": [with(sub_task("a", &child, json!({})), json!({"retries": 3}))]})).await;
    let run = server.submit(&task, json!({})).await;
    server.pass(60).await;
    assert_eq!(steps(&server.until(&run, "succeeded").await), ["a succeeded 3"]);
    assert_eq!((mock.count("/ok"), server.runs(&child).await.len()), (1, 1));
}

#[tokio::test]
async fn a_sub_task_that_was_only_sleeping_leaves_no_doubt_and_can_be_skipped() {
    let server = Server::new().await;
    let call = sub_task("a", &server.task(json!({"steps": [sleep("a", "1d")]})).await, json!({}));
    let limited = json!({"timeout": "1m"});
    for document in [json!({"steps": [with(call.clone(), limited.clone())]}), with(json!({"steps": [call]}), limited)] {
        let run = server.submit(&server.task(document).await, json!({})).await;
        server.pass(60).await;
        assert_eq!(server.until(&run, "timed_out").await["steps"][0]["uncertain"], false);
        server.resume(&run, Some("skip")).await;
        assert_eq!(steps(&server.until(&run, "succeeded").await), ["a skipped 1"]);
    }
}

#[tokio::test]
async fn resuming_after_the_sub_task_is_deleted_fails_plainly() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let child = server.task(json!({"steps": [mock.get("a", "/fail/9")]})).await;
    let run = server.run(json!({"steps": [sub_task("a", &child, json!({}))]})).await;
    server.ok("DELETE", &format!("/tasks/{child}"), Value::Null).await;
    server.resume(text(&run["id"]), None).await;
    assert_eq!(server.until(text(&run["id"]), "failed").await["error"], "step `a`: the sub-task has been deleted");
}

#[tokio::test]
async fn a_sub_tasks_run_starts_no_follower() {
    let server = Server::new().await;
    let leader = server.task(json!({"steps": [set("a", json!(1))]})).await;
    let twice = [sub_task("a", &leader, json!({})), sub_task("b", &leader, json!({}))];
    let follower = server.started_task(json!({"triggers": [{"after": leader}], "steps": twice})).await;
    server.submit(&leader, json!({})).await;
    server.settle().await;
    assert_eq!((server.runs(&leader).await.len(), server.runs(&follower).await.len()), (3, 1));
}
