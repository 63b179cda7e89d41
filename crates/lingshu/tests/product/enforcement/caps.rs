use std::time::Duration;

use super::*;

#[tokio::test]
async fn a_time_limit_stops_a_run_in_every_way() {
    for way in WAYS {
        let scene = Scene::enforcing(json!({"cap": {"time": "5s"}})).await;
        let run = scene.attempt(way, "http.request", scene.mock.get("", "/hold")["with"].take()).await;
        scene.mock.until_hit("/hold", 1).await;
        scene.server.skip(5);
        let run = scene.ended(&run).await;
        assert_eq!(run["status"], "timed_out", "{way:?}: {run}");
        assert!(text(&run["error"]).contains(&format!("the limit of 5s that {RULE} sets")), "{way:?}: {run}");
    }
}

#[tokio::test]
async fn a_new_limit_reaches_a_sleeping_run_and_a_resume_has_its_time_afresh() {
    let mut scene = Scene::new().await;
    let run = scene.server.submit(&scene.bound(json!([sleep("nap", "100s")])).await, json!({})).await;
    scene.server.pass(90).await;
    scene.rule(json!({"enforce": {"cap": {"time": "60s"}}})).await;
    scene.server.until(&run, "timed_out").await;
    scene.server.resume(&run, None).await;
    scene.server.until(&run, "waiting").await;
    scene.server.restart(Duration::from_secs(59)).await;
    assert_eq!(scene.server.settle().await, Some(scene.server.now() + Duration::from_secs(1)));
    scene.server.skip(1);
    scene.server.until(&run, "timed_out").await;
}

#[tokio::test]
async fn a_pause_waits_for_a_person_once() {
    let mut scene = Scene::enforcing(json!({"cap": {"time": "60s", "on_timeout": "pause"}})).await;
    let each = with(scene.mock.get("each", "/ok/each"), json!({"for_each": [1, 2, 3], "concurrency": 3}));
    let steps = json!([sleep("nap", "70s"), each, sleep("again", "70s"), scene.mock.get("last", "/ok/last")]);
    let run = scene.server.submit(&scene.bound(steps).await, json!({})).await;
    scene.server.pass(100).await;
    let asked = scene.server.list("/approvals").await;
    assert!(asked.len() == 1 && text(&asked[0]["message"]).contains(RULE) && scene.mock.paths().is_empty());
    scene.server.decide("approve").await;
    scene.server.pass(1).await;
    scene.server.restart(Duration::from_secs(70)).await;
    scene.server.until(&run, "succeeded").await;
    assert_eq!(scene.mock.paths().len(), 4);
}

#[tokio::test]
async fn a_paused_turn_asks_its_model_nothing_more() {
    let scene = Scene::enforcing(json!({"cap": {"time": "60s", "on_timeout": "pause"}})).await;
    let run = scene.attempt(Chat, "flow.sleep", json!({"duration": "70s"})).await;
    scene.server.pass(70).await;
    assert_eq!(scene.server.approval().await["message"], format!("the run passed the limit of 60s that {RULE} sets"));
    scene.server.decide("reject").await;
    assert_eq!((text(&scene.ended(&run).await["status"]), scene.model.requests().len()), ("failed", 1));
}

#[tokio::test]
async fn a_run_may_go_on_past_its_time_with_a_warning() {
    let scene = Scene::enforcing(json!({"cap": {"time": "60s", "on_timeout": "continue"}})).await;
    let task = scene.bound(json!([sleep("nap", "70s"), set("last", json!(1))])).await;
    let run = scene.server.submit(&task, json!({})).await;
    scene.server.pass(60).await;
    let told = eventually("a warning", async || scene.server.list("/notifications").await.pop()).await;
    scene.server.pass(10).await;
    assert_eq!(scene.all("warning", &run).await, format!("{}\n", text(&told["message"])));
    assert_eq!((text(&scene.ended(&run).await["status"]), text(&told["kind"])), ("succeeded", "rule_warning"));
}

#[tokio::test]
async fn retries_are_capped_in_every_way() {
    for way in WAYS {
        let scene = Scene::enforcing(json!({"cap": {"retries": 1}})).await;
        let run = scene.insist(way, "http.request", scene.mock.get("", "/fail/9")["with"].take(), 4).await;
        scene.server.pass(30).await;
        scene.assert_stopped(&run, &format!("{RULE} allows no further retry"), way).await;
        assert_eq!(scene.mock.count("/fail/9"), 2, "{way:?}");
    }
}

#[tokio::test]
async fn tokens_are_capped_in_every_way() {
    for way in WAYS {
        // Each of the model's replies counts 10,010.
        let scene = Scene::enforcing(json!({"cap": {"tokens": 30_000}})).await;
        let run = scene.insist(way, "agent.run", json!({"agent": "other", "message": "go"}), 4).await;
        scene.server.pass(30).await;
        scene.assert_stopped(&run, &format!("the 30000 tokens that {RULE} allows"), way).await;
        assert!(scene.model.requests().len() <= if way == AfterCompaction { 9 } else { 3 }, "{way:?}");
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn memory_is_capped_in_every_way() {
    for way in WAYS {
        let scene = Scene::enforcing(json!({"cap": {"memory_mb": 32}})).await;
        let hold = "import time; kept = b'x' * (100 << 20); time.sleep(20)";
        let run = scene.attempt(way, "shell.run", json!({"command": ["python3", "-c", hold]})).await;
        scene.assert_stopped(&run, &format!("the 32 MiB of memory that {RULE} allows"), way).await;
    }
}

#[tokio::test]
async fn a_run_waits_for_a_seat_in_every_way() {
    for way in WAYS {
        let scene = Scene::enforcing(json!({"cap": {"concurrency": 1}})).await;
        scene.compacted_chat().await;
        let first = scene.server.submit(&scene.bound(json!([sleep("nap", "100s")])).await, json!({})).await;
        let second = scene.attempt(way, "http.request", scene.mock.get("", "/ok")["with"].take()).await;
        let is_held = async || {
            let (live, _) = scene.server.app.engine.store.unfinished().await.unwrap();
            live.into_iter().find(|run| run.waiting_for == Some(lingshu_core::WaitingFor::Rule))
        };
        eventually("a run to wait", is_held).await;
        assert!(scene.mock.paths().is_empty() && scene.model.requests().len() == 6, "{way:?}");
        scene.server.post(&format!("/runs/{first}/cancel"), Value::Null).await;
        assert_eq!((scene.all("error", &second).await, scene.mock.count("/ok")), (String::new(), 1), "{way:?}");
    }
}

#[tokio::test]
async fn seats_are_given_in_order_and_kept_through_a_restart() {
    let mut scene = Scene::new().await;
    let rule = scene.rule(json!({"enforce": {"cap": {"concurrency": 1}}})).await;
    let (task, mut runs) = (scene.bound(json!([sleep("nap", "100s")])).await, Vec::new());
    for _ in 0..4 {
        runs.push(scene.server.submit(&task, json!({})).await);
    }
    scene.server.restart(Duration::from_secs(100)).await;
    scene.server.until(&runs[1], "waiting").await;
    let statuses = lines(&scene.server.runs(&task).await, "status");
    assert_eq!(statuses, ["succeeded", "waiting", "queued", "queued"]);
    scene.server.ok("DELETE", &format!("/agents/{}/rules/{rule}", scene.agent), Value::Null).await;
    scene.server.until(&runs[3], "waiting").await;
}

#[tokio::test]
async fn a_model_cannot_fan_out_past_the_cap() {
    let scene = Scene::enforcing(json!({"cap": {"concurrency": 2}})).await;
    let hold = |number| ("http_request", json!({"url": format!("{}/hold/{number}", scene.mock.url)}));
    scene.model.script([calls(&[1, 2, 3, 4].map(hold))]);
    let run = scene.server.send(&scene.chat().await, "go").await;
    scene.mock.until_hit("/hold/2", 1).await;
    let run = scene.server.get(&format!("/runs/{run}")).await;
    let statuses = lines(run["steps"].as_array().unwrap(), "status");
    assert_eq!(statuses, ["succeeded", "running", "running", "queued", "queued"]);
}

#[tokio::test]
async fn a_run_that_holds_a_seat_does_not_wait_for_another() {
    let scene = Scene::enforcing(json!({"cap": {"concurrency": 1}})).await;
    let rule =
        json!({"category": "safety", "text": "One.", "enforce": {"cap": {"concurrency": 1}}, "password": PASSWORD});
    scene.server.post("/rules", rule).await;
    let busy = scene.server.task(json!({"agent": "other", "steps": [sleep("nap", "100s")]})).await;
    scene.server.submit(&busy, json!({})).await;
    let run =
        scene.run(json!([{"id": "ask", "skill": "agent.run", "with": {"agent": "other", "message": "go"}}])).await;
    assert!(text(&run["error"]).ends_with("the rule “One.” allows no further run at once"), "{run}");
}

#[tokio::test]
async fn a_resumed_run_that_is_refused_a_seat_leaves_no_step_queued() {
    let scene = Scene::new().await;
    let Scene { server, mock, .. } = &scene;
    let rule =
        json!({"category": "safety", "text": "One.", "enforce": {"cap": {"concurrency": 1}}, "password": PASSWORD});
    server.post("/rules", rule).await;
    let failing = with(mock.get("it", "/fail/9"), json!({"retries": 0}));
    let task = server.task(json!({"agent": "other", "steps": [failing]})).await;
    let busy = server.task(json!({"agent": "other", "steps": [sleep("nap", "1000s")]})).await;
    let sub = json!([{"id": "sub", "skill": "task.run", "with": {"task": task}}]);
    let run = text(&scene.run(sub).await["id"]).to_owned();
    server.until(&server.submit(&busy, json!({})).await, "waiting").await;
    server.resume(&run, None).await;
    server.settle().await;
    let child = scene.ended(text(&scene.ended(&run).await["steps"][0]["child"])).await;
    assert_eq!(child["error"], "the rule “One.” allows no further run at once");
    assert_eq!(lines(child["steps"].as_array().unwrap(), "status"), ["cancelled"]);
}

#[tokio::test]
async fn a_paused_run_that_is_stopped_or_rejected_reports_it_unasked() {
    for is_rejected in [false, true] {
        let scene = Scene::enforcing(json!({"cap": {"time": "60s", "on_timeout": "pause"}})).await;
        scene.rule(json!({"enforce": {"cap": {"time": "120s"}}})).await;
        let (steps, tell) = ([sleep("nap", "70s"), scene.mock.get("it", "/ok")], scene.mock.get("tell", "/ok/told"));
        let task = scene.server.task(json!({"agent": "helper", "steps": steps, "on_failure": [tell]})).await;
        let run = scene.server.submit(&task, json!({})).await;
        scene.server.pass(70).await;
        if is_rejected {
            scene.server.decide("reject").await;
        } else {
            scene.server.pass(50).await;
        }
        scene.server.until(&run, if is_rejected { "failed" } else { "timed_out" }).await;
        assert_eq!(scene.mock.paths(), ["/ok/told"]);
    }
}

#[tokio::test]
async fn an_approval_outlasts_a_limit_that_is_lifted() {
    let scene = Scene::new().await;
    let rule = scene.rule(json!({"enforce": {"cap": {"time": "60s"}}})).await;
    let task = scene.bound(json!([{"id": "it", "skill": "flow.approve", "with": {"message": "Go?"}}])).await;
    let run = scene.server.submit(&task, json!({})).await;
    scene.server.approval().await;
    scene.server.ok("DELETE", &format!("/agents/{}/rules/{rule}", scene.agent), Value::Null).await;
    scene.server.pass(100).await;
    scene.server.decide("approve").await;
    scene.server.until(&run, "succeeded").await;
}
