//! A task's life, and the triggers other than schedules.

use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn a_task_is_saved_stopped_and_each_save_is_a_version() {
    let server = Server::new().await;
    let (status, mut task) =
        server.call("POST", "/tasks", json!({"name": "日报", "category": "设备", "steps": [set("a", json!(1))]})).await;
    assert_eq!((status, &task["state"], &task["version"]), (201, &json!("stopped"), &json!(1)));
    let path = format!("/tasks/{}", text(&task["id"]));
    assert_eq!(server.get(&path).await, task);

    task["name"] = json!("周报");
    assert_eq!(server.ok("PUT", &path, task.clone()).await["version"], 2);
    assert_eq!(server.refusal("PUT", &path, task).await, "409 stale_version");
    assert_eq!(
        server.refusal("PUT", &path, json!({"name": "x", "steps": [{"id": "a", "skill": "no"}]})).await,
        "422 unknown_skill"
    );
    assert_eq!(column(&server.list(&format!("{path}/versions")).await, "version"), [2, 1]);
    assert_eq!(server.post(&format!("{path}/versions/1/restore"), Value::Null).await["name"], "日报");

    server.post(&format!("{path}/start"), Value::Null).await;
    let copy = server.post(&format!("{path}/copy"), Value::Null).await;
    assert_eq!([&copy["name"], &copy["state"]], ["日报-副本", "stopped"]);
    assert_eq!(server.list("/categories").await, [json!({"name": "设备", "tasks": 2})]);
    for (filter, expected) in [("q=副本", 1), ("state=started", 1), ("category=设备", 2), ("category=x", 0)] {
        assert_eq!(server.list(&format!("/tasks?{filter}")).await.len(), expected, "{filter}");
    }
    let actions = ["task.create", "task.start", "task.update", "task.update", "task.create", "api_key.create"];
    assert_eq!(column(&server.list("/audit").await, "action"), actions);
}

#[tokio::test]
async fn a_wrong_document_is_not_saved_unless_it_is_a_draft_which_cannot_run() {
    let server = Server::new().await;
    let triggers = json!([{"after": "nobody"}, {"schedule": "每天9点", "calendar": "chine"}]);
    let wrong = json!({"name": "t", "triggers": triggers, "steps": [{"id": "a", "skill": "sql.querry"}]});
    let (status, refusal) = server.call("POST", "/tasks", wrong.clone()).await;
    let fields = ["steps[0].skill", "triggers[0].after", "triggers[1].calendar"];
    assert_eq!(status, 422);
    assert_eq!(column(refusal["problems"].as_array().unwrap(), "field"), fields);
    assert!(server.list("/tasks").await.is_empty());

    let path = format!("/tasks/{}", server.task(with(wrong, json!({"draft": true}))).await);
    assert_eq!(column(server.get(&path).await["problems"].as_array().unwrap(), "field"), fields);
    for action in ["start", "runs"] {
        assert_eq!(server.refusal("POST", &format!("{path}/{action}"), Value::Null).await, "409 draft");
    }
    assert_eq!(server.refusal("POST", "/tasks", json!({"draft": true})).await, "422 missing");
}

#[tokio::test]
async fn a_one_off_whose_date_has_passed_cannot_be_started() {
    let server = Server::new().await;
    let task =
        server.task(json!({"triggers": [{"schedule": "2027-01-04 11:00"}], "steps": [set("a", json!(1))]})).await;
    server.skip(7200);
    assert_eq!(server.refusal("POST", &format!("/tasks/{task}/start"), Value::Null).await, "422 bad_schedule");
    assert_eq!(server.post(&format!("/tasks/{task}/copy"), Value::Null).await["state"], "draft");
}

#[tokio::test]
async fn deleting_a_task_stops_it_and_removes_its_history() {
    let (server, mock) = (Server::new().await, Mock::new().await);
    let work = [set("a", json!("x".repeat(70_000))), sleep("b", "90s"), mock.post("c", "/ok")];
    let task =
        server.started_task(json!({"triggers": [{"schedule": "* * * * *"}], "overlap": "queue", "steps": work})).await;
    server.pass(200).await;
    let run = server.runs(&task).await.pop().unwrap();
    assert_eq!(server.call("DELETE", &format!("/tasks/{task}"), Value::Null).await.0, 204);
    server.pass(600).await;
    for path in [format!("/tasks/{task}"), format!("/tasks/{task}/slots"), format!("/runs/{}", text(&run["id"]))] {
        assert_eq!(server.refusal("GET", &path, Value::Null).await, "404 not_found");
    }
    assert_eq!((server.list("/runs").await.len(), mock.count("/ok")), (0, 1));
    assert_eq!(std::fs::read_dir(server.config.location.data.join("blobs")).unwrap().count(), 0);
}

#[tokio::test]
async fn inputs_are_checked_and_a_scheduled_run_gets_their_defaults() {
    let server = Server::new().await;
    let inputs = json!({"limit": {"type": "integer", "default": 5}});
    let steps = [set("a", json!("{{ input.limit }} since {{ slot.yesterday }}"))];
    let task =
        server.started_task(json!({"inputs": inputs, "triggers": [{"schedule": "@daily"}], "steps": steps})).await;
    assert_eq!(
        server.refusal("POST", &format!("/tasks/{task}/runs"), json!({"input": {"limit": "9"}})).await,
        "422 wrong_type"
    );
    server.pass(86_400).await;
    assert_eq!(column(&server.runs(&task).await, "output"), ["5 since 2027-01-04"]);
}

#[tokio::test]
async fn a_webhook_needs_its_secret_and_a_started_task() {
    let server = Server::new().await;
    let task = server
        .post(
            "/tasks",
            json!({"name": "t", "triggers": [{"webhook": true}], "steps": [set("a", json!("{{ input.n }}"))]}),
        )
        .await;
    let (id, secret) = (text(&task["id"]), text(&task["webhook"]["secret"]));
    let call = async |secret: &str| {
        Client::new(&server.url, secret).call("POST", &format!("/hooks/{id}"), json!({"n": 7})).await
    };
    assert_eq!(call(secret).await.0, 401);
    assert!(!server.post(&format!("/tasks/{id}/start"), Value::Null).await.to_string().contains(secret));
    assert_eq!([call("").await.0, call(&server.token).await.0], [401, 401]);
    let run = server.until(text(&call(secret).await.1["id"]), "succeeded").await;
    assert_eq!((&run["output"], &run["trigger"]), (&json!(7), &json!("webhook")));

    let renewed = server.post(&format!("/tasks/{id}/webhook"), Value::Null).await;
    assert_eq!([call(secret).await.0, call(text(&renewed["secret"])).await.0], [401, 202]);
}

#[tokio::test]
async fn a_task_can_follow_another_but_not_in_a_ring() {
    let server = Server::new().await;
    let work = [set("a", json!("{{ input.n + 1 }}"))];
    let first = server.task(json!({"name": "first", "steps": work})).await;
    let follower = |outcome| json!({"triggers": [{"after": "first", "outcome": outcome}], "steps": [set("a", json!("{{ input.after.status }} {{ input.after.output }}"))]});
    let [on_success, on_failure] =
        [server.started_task(follower("succeeded")).await, server.started_task(follower("failed")).await];
    let stopped = server.task(follower("any")).await;
    server.submit(&first, json!({"n": 1})).await;
    server.submit(&first, json!({})).await;
    server.settle().await;
    assert_eq!(column(&server.runs(&on_success).await, "output"), ["succeeded 2"]);
    assert_eq!(column(&server.runs(&on_failure).await, "output"), ["failed "]);
    assert!(server.runs(&stopped).await.is_empty());

    let ring = json!({"name": "first", "triggers": [{"after": on_success}], "steps": work});
    assert_eq!(server.refusal("PUT", &format!("/tasks/{first}"), ring).await, "422 cycle");
}
