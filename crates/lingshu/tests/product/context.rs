//! The context pipeline, against a scripted model that refuses what a strict server would.

mod budget;
mod compaction;
mod recall;
mod sent;

use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

const ROOMY: usize = 24_000;

async fn strict_model(window: usize) -> (Model, Server) {
    let model = Model::new([say("ok")]).await;
    model.be_strict(window);
    let server = model.server(true).await;
    (model, server)
}

async fn configure(client: &Client, settings: Value) {
    client.ok("PUT", "/harness/context", settings).await;
}

async fn compacted(client: &Client, chat: &str) -> Value {
    let look = async || Some(client.get(&format!("/conversations/{chat}/compaction")).await);
    eventually("compaction to rest", async || look().await.filter(|state| state["busy"] == false)).await
}

/// A turn that succeeds, and any compaction that follows it.
async fn turn(client: &Client, chat: &str, words: &str) -> Value {
    let run = client.ask(chat, words).await;
    assert_eq!(run["status"], "succeeded", "{}", run["error"]);
    compacted(client, chat).await;
    run
}

/// They say `m1`, `m2` and so on.
async fn turns(client: &Client, chat: &str, numbers: std::ops::RangeInclusive<usize>) {
    for number in numbers {
        turn(client, chat, &format!("m{number}")).await;
    }
}

async fn requests(client: &Client, run: &Value) -> Vec<Value> {
    client.list(&format!("/runs/{}/requests", text(&run["id"]))).await
}

fn stage<'a>(request: &'a Value, name: &str) -> &'a Value {
    request["stages"].as_array().unwrap().iter().find(|stage| stage["name"] == name).unwrap()
}

fn notes(request: &Value, name: &str) -> Vec<String> {
    lines(stage(request, name)["notes"].as_array().unwrap(), "kind")
}

#[test]
fn the_strict_model_refuses_what_is_invalid() {
    let said = |role: &str| json!({"role": role, "content": "words"});
    let calling = with(said("assistant"), json!({"tool_calls": [{"id": "a"}]}));
    let result = with(said("tool"), json!({"tool_call_id": "a"}));
    let check = |rest: &[&Value], window| {
        let messages = [&[&said("system"), &said("user")], rest].concat().into_iter().cloned().collect::<Value>();
        strict::check(&json!({"messages": messages}), window).err().unwrap_or_default()
    };
    assert_eq!(check(&[&calling, &result], 100), "");
    assert_eq!(check(&[&calling, &result], 10), "20 tokens are more than 10");
    assert_eq!(check(&[&calling, &said("user")], 100), "a call has no result");
    assert_eq!(check(&[&said("assistant"), &result], 100), "a result has no call");
    assert_eq!(check(&[&said("user")], 100), "`user` follows `user`");
    assert_eq!(check(&[&said("system")], 100), "`system` follows `user`");
}
