//! Models that are dead, slow, babbling or busy.

use serde_json::{Value, json};

use super::{chat_with, connect, generate};
use crate::support::model::*;
use crate::support::*;

fn babble() -> Reply {
    Reply::Whole(vec![json!({"content": "好的，我再说一遍。"}); 1000])
}

#[tokio::test]
async fn a_fall_back_answers_for_a_model_that_fails_and_the_reply_says_so() {
    let (first, spare) = (Model::new([say("")]).await, Model::new([say("here")]).await);
    let server = first.server(false).await;
    connect(&server, "spare", "vllm", &spare.url, json!({})).await;
    let chat = chat_with(&server, json!({"skills": ["llm.*"], "model": {"fallbacks": ["gone", "spare"]}})).await;
    for fault in [Reply::Status(503), Reply::Status(401), Reply::Broken("half"), babble(), say("")] {
        first.script([fault]);
        let run = server.ask(&chat, "go").await;
        let output = [run["steps"][0]["output"].clone()];
        assert_eq!(lines(&output, "text connection model fell_back"), ["here spare spare true"], "{run}");
    }
    let run = server.run(json!({"agent": "helper", "steps": [generate(json!({}))]})).await;
    assert_eq!(run["output"]["model"], "spare");
    let log = lines(&server.list(&format!("/runs/{}/logs", text(&run["id"]))).await, "message");
    assert!(
        log.contains(&"`spare` is asked, since `default` failed: the model's reply is empty".to_owned()),
        "{log:?}"
    );

    first.script([say("back")]);
    assert_eq!(server.ask(&chat, "go").await["steps"][0]["output"]["fell_back"], false);
}

#[tokio::test]
async fn a_slow_or_babbling_model_fails_once_and_the_message_is_kept() {
    let model = Model::new([Reply::Stalled("so"), babble()]).await;
    let server = model.server(false).await;
    let chat = chat_with(&server, json!({"model": {"timeout": "20m"}})).await;
    let run = server.send(&chat, "my words").await;
    model.until_asked(1).await;
    server.skip(1200);
    let run = server.until(&run, "failed").await;
    assert_eq!(run["error"], "the model had not finished its reply after the agent's time limit of 1200 s");
    assert_eq!(run["input"]["text"], "my words");

    assert_eq!(server.ask(&chat, "go").await["error"], "the model kept repeating itself, so its reply was stopped");
    assert_eq!(model.requests().len(), 2);
    assert_eq!(lines(&[server.get("/models/usage").await["today"].take()], "calls estimated_calls"), ["2 2"]);
}

#[tokio::test]
async fn a_server_is_sent_no_more_than_its_limit_by_steps_and_agents_together() {
    let model = Model::new([Reply::Stalled("…"), say("next")]).await;
    let server = Server::new().await;
    for name in ["one", "same"] {
        connect(&server, name, "openai", &model.url, json!({"concurrency": 1})).await;
    }
    let task = server.task(json!({"steps": [generate(json!({"with": {"prompt": "Hi", "connection": "one"}}))]})).await;
    let holder = server.submit(&task, json!({})).await;
    model.until_asked(1).await;

    let chat = chat_with(&server, json!({"model": {"connection": "same", "timeout": "1ms"}})).await;
    let turn = server.send(&chat, "go").await;
    let refused = async || {
        server.config.clock.set(server.now() + std::time::Duration::from_millis(1));
        let run = server.get(&format!("/runs/{turn}")).await;
        run["steps"][0]["error"].as_str().map(str::to_owned)
    };
    assert_eq!(eventually("the wait to end", refused).await, "the model's server was busy with others for 0.001 s");
    let waiting = server.submit(&task, json!({})).await;
    server.until(&waiting, "running").await;
    assert_eq!(model.requests().len(), 1);

    server.post(&format!("/runs/{holder}/cancel"), Value::Null).await;
    assert_eq!(server.until(&waiting, "succeeded").await["output"]["text"], "next");
}
