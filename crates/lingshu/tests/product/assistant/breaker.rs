//! Time-outs, and switching off while the model fails.

use super::*;

async fn check(client: &Client) -> String {
    let (_, answer) = client.call("POST", "/assistant/conflicts", json!({})).await;
    answer["code"].as_str().unwrap_or("answered").to_owned()
}

fn none_found() -> Reply {
    answer(json!({"conflicts": []}))
}

async fn status_once(client: &Client, holds: impl Fn(&Value) -> bool) -> Value {
    eventually("the assistant's state", async || Some(client.get("/assistant").await).filter(&holds)).await
}

#[tokio::test]
async fn each_operation_gives_up_after_its_time_out() {
    let model = Model::new([Reply::Stalled("{")]).await;
    let server = model.server(false).await;
    let (agent, _) = agent_with(&server, json!({}), &[("experience", "One"), ("experience", "Another")]).await;
    let soul = json!({"soul": "Be brief."});
    let operations = [
        ("rule", json!({"sentence": "Be polite"}), [10, 2]),
        ("conflicts", json!({"agent": agent}), [10, 2]),
        ("rewrite-soul", json!({"soul": soul, "instruction": "Be strict"}), [30, 120]),
        ("compress-soul", json!({"soul": soul}), [30, 120]),
        ("compress-rules", json!({"agent": agent}), [30, 120]),
    ];
    for round in 0..2 {
        for (name, body, limits) in &operations {
            let (path, asked) = (format!("/assistant/{name}"), model.requests().len());
            let wait = async {
                model.until_asked(asked + 1).await;
                server.skip(limits[round]);
            };
            let ((status, refusal), ()) = tokio::join!(server.call("POST", &path, body.clone()), wait);
            assert_eq!((status, text(&refusal["code"])), (503, "assistant_timeout"));
            assert_eq!(refusal["detail"], format!("the assistant had no answer after {} s", limits[round]));
            server.skip(300);
        }
        server.ok("PUT", "/harness/assistant", json!({"short_timeout": "2s", "long_timeout": "2m"})).await;
    }
    for (settings, code) in
        [(json!({"short_timeout": "0s"}), "422 bad_timeout"), (json!({"connection": "gone"}), "422 unknown_connection")]
    {
        assert_eq!(server.refusal("PUT", "/harness/assistant", settings).await, code);
    }
}

#[tokio::test]
async fn it_switches_off_when_over_half_of_five_minutes_calls_fail_and_probes_until_it_recovers() {
    let model = Model::new([Reply::Status(400)]).await;
    let server = model.server(false).await;
    let state_after = async |replies: &[Reply]| {
        for reply in replies {
            model.script([reply.clone()]);
            check(&server).await;
        }
        text(&server.get("/assistant").await["state"]).to_owned()
    };
    // Too few to tell, and then forgotten.
    assert_eq!(state_after(&[Reply::Status(400), Reply::Status(400), Reply::Status(400)]).await, "ready");
    server.skip(300);
    assert_eq!(state_after(&[none_found(), none_found(), Reply::Status(400), say("No JSON")]).await, "ready");
    assert_eq!(state_after(&[Reply::Status(400)]).await, "off");

    let (off, asked) = (server.get("/assistant").await, model.requests().len());
    assert!(off["since"] == json!(server.now()) && text(&off["error"]).contains("400"), "{off}");
    assert_eq!(check(&server).await, "assistant_off");
    for (sentence, rule) in [("最多重试3次", "execution cap.retries=3"), ("Be polite", "advice")] {
        assert_eq!(outline(&server.post("/assistant/rule", json!({"sentence": sentence})).await), rule);
    }
    agent_with(&server, json!({"soul": "Edited by hand"}), &[("execution", "Added by hand")]).await;
    assert_eq!(model.requests().len(), asked);

    server.skip(30);
    let next = json!(server.now() + std::time::Duration::from_secs(60));
    let still = status_once(&server, |status| status["next_probe"] == next).await;
    assert_eq!((&still["state"], &still["since"], model.requests().len()), (&off["state"], &off["since"], asked + 1));
    model.script([answer(json!({"ok": true}))]);
    server.skip(60);
    assert_eq!(status_once(&server, |status| status["state"] == "ready").await["error"], Value::Null);
    // The failures before it count no more.
    assert_eq!(state_after(&[Reply::Status(400), none_found()]).await, "ready");
}

#[tokio::test]
async fn one_spaces_broken_model_switches_it_off_for_no_other() {
    let (shared, broken) = (Model::new([none_found()]).await, Model::new([Reply::Status(400)]).await);
    let server = shared.server(true).await;
    let member = server.new_member("member").await;
    let config = json!({"provider": "openai", "url": broken.url, "model": "broken"});
    member.post("/connections", json!({"name": "own", "kind": "model", "config": config})).await;
    member.ok("PUT", "/harness/assistant", json!({"connection": "own"})).await;
    for _ in 0..4 {
        assert_eq!(check(&member).await, "assistant_failed");
    }
    assert_eq!([check(&member).await, check(&server).await], ["assistant_off", "answered"]);
    member.ok("PUT", "/harness/assistant", json!({})).await;
    assert_eq!(check(&member).await, "answered");
}
