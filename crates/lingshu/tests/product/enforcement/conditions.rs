use super::*;

async fn is_denied_when(scene: &Scene, when: Value) -> bool {
    let rule = scene.rule(json!({"category": "environment", "when": when, "enforce": {"deny": {}}})).await;
    let run = scene.run(json!([set("it", json!(1))])).await;
    let path = format!("/agents/{}/rules/{rule}", scene.agent);
    scene.server.ok("PUT", &path, json!({"category": "environment", "text": "off", "enabled": false})).await;
    run["error"].as_str().is_some_and(|error| error.contains(RULE))
}

#[tokio::test]
async fn a_rule_holds_only_while_its_condition_does() {
    let scene = Scene::new().await;
    // Bound, so that the port is ours, but not listening.
    let deaf = tokio::net::TcpSocket::new_v4().unwrap();
    deaf.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let (up, down) = (&scene.mock.url, deaf.local_addr().unwrap().to_string());
    // It is Monday at 10:00.
    let cases = [
        (json!({"hours": "09:00-18:00"}), true),
        (json!({"hours": "22:00-10:01"}), true),
        (json!({"hours": "22:00-10:00"}), false),
        (json!({"hours": "09:00-18:00", "weekdays": [6, 7]}), false),
        (json!({"weekdays": [1]}), true),
        (json!({"memory_above": 0}), true),
        (json!({"memory_above": 100}), false),
        (json!({"cpu_above": 100}), false),
        (json!({"runs_above": 0}), true),
        (json!({"runs_above": 1}), false),
        (json!({"reachable": up, "unreachable": down}), true),
        (json!({"unreachable": up}), false),
        (json!({"reachable": down}), false),
    ];
    for (when, expected) in cases {
        assert_eq!(is_denied_when(&scene, when.clone()).await, expected, "{when}");
    }
}

#[tokio::test]
async fn a_condition_that_begins_to_hold_stops_the_next_step_and_any_chat() {
    let scene = Scene::new().await;
    scene.rule(json!({"category": "environment", "when": {"hours": "10:01-11:00"}, "enforce": {"deny": {}}})).await;
    let task = scene.bound(json!([sleep("nap", "90s"), scene.mock.get("late", "/ok")])).await;
    let run = scene.server.submit(&task, json!({})).await;
    scene.server.pass(90).await;
    assert_eq!(scene.ended(&run).await["error"], format!("step `late`: {RULE} denies `http.request`"));
    assert_eq!(scene.server.ask(&scene.chat().await, "hello").await["error"], format!("{RULE} lets nothing run now"));
    assert!(scene.mock.paths().is_empty() && scene.model.requests().is_empty());
}

#[tokio::test]
async fn a_threshold_warns_each_run_but_the_inbox_once() {
    let scene = Scene::new().await;
    scene.rule(json!({"category": "resource", "when": {"memory_above": 0}, "enforce": {"warn": {}}})).await;
    for _ in 0..2 {
        let run = scene.run(json!([set("a", json!(1)), set("b", json!(2))])).await;
        assert_eq!(scene.all("warning", text(&run["id"])).await, format!("{RULE} gives a warning\n"));
    }
    assert_eq!(lines(&scene.server.list("/notifications").await, "kind"), ["rule_warning"]);
}
