use eventsource_stream::Eventsource;
use futures_util::StreamExt;
use serde_json::{Value, json};

use super::{chat_with, connect, ollama};
use crate::support::model::*;
use crate::support::*;

#[tokio::test]
async fn each_provider_gets_its_own_thinking_switch_and_its_reasoning_back() {
    let server = Server::new().await;
    let template = json!({"enable_thinking": false, "thinking": false});
    let cases = [
        ("deepseek", "thinking", json!({"type": "disabled"}), "reasoning_content"),
        ("dashscope", "enable_thinking", json!(false), "reasoning_content"),
        ("vllm", "chat_template_kwargs", template.clone(), "reasoning"),
        ("llamacpp", "chat_template_kwargs", template, "reasoning_content"),
        ("openai", "reasoning_effort", json!("none"), "reasoning_content"),
    ];
    for (provider, switch, off, reasoning) in cases {
        let tool_call = json!({"index": 0, "id": "c", "function": {"name": "data_set", "arguments": "{\"value\":1}"}});
        let first = Reply::Whole(vec![json!({reasoning: "想一想"}), json!({"tool_calls": [tool_call]})]);
        let model = Model::new([first, say("好")]).await;
        connect(&server, provider, provider, &model.url, json!({})).await;
        let choice =
            json!({"connection": provider, "name": "m", "thinking": false, "temperature": 0.5, "max_tokens": 99});
        let chat = chat_with(&server, json!({"name": provider, "model": choice})).await;
        assert_eq!(server.ask(&chat, "go").await["output"]["text"], "好", "{provider}");
        server.ask(&chat, "again").await;

        let mut request = model.requests().pop().unwrap();
        let messages = request["messages"].take();
        assert_eq!(messages[2][reasoning], "想一想", "{provider}");
        assert_eq!(messages[4].get("reasoning_content").is_some(), provider == "deepseek");
        request["tools"].take();
        let expected = json!({
            "model": "m", "messages": null, "tools": null, "stream": true, "stream_options": {"include_usage": true},
            "temperature": 0.5, "max_tokens": 99, switch: off,
        });
        assert_eq!(request, expected);
    }
}

#[tokio::test]
async fn ollama_completes_a_tool_loop_even_with_a_model_that_cannot_think() {
    let tool_call = json!({"function": {"name": "data_set", "arguments": {"value": 7}}});
    let (url, script) =
        ollama::start([json!({"thinking": "hm", "tool_calls": [tool_call]}), json!({"content": "七"})]).await;
    let server = Server::new().await;
    connect(&server, "chat", "ollama", &url, json!({})).await;
    let chat = chat_with(&server, json!({"model": {"connection": "chat", "thinking": true, "max_tokens": 50}})).await;
    assert_eq!(server.ask(&chat, "go").await["output"]["text"], "七");
    let chats = script.lock().chats.clone();
    assert_eq!(lines(&chats, "think"), ["true", "false", "true", "false"]);
    assert_eq!(chats[3]["options"], json!({"num_ctx": 8192, "num_predict": 50}));
    let messages = &chats[3]["messages"];
    assert_eq!(messages[2]["thinking"], "hm");
    assert_eq!(messages[2]["tool_calls"][0]["function"]["arguments"], json!({"value": 7}));
    assert_eq!(messages[3], json!({"role": "tool", "content": "7", "tool_name": "data_set"}));
}

#[tokio::test]
async fn a_long_document_is_refused_or_given_a_window_and_a_low_count_earns_a_warning() {
    let ((url, script), server) = (ollama::start([json!({"content": "ok"})]).await, Server::new().await);
    connect(&server, "small", "ollama", &url, json!({"context_size": 4096})).await;
    connect(&server, "any", "ollama", &url, json!({})).await;
    let document = "设备运行正常。".repeat(2900);

    let small = chat_with(&server, json!({"name": "small", "model": {"connection": "small"}})).await;
    let run = server.ask(&small, &document).await;
    assert!(text(&run["error"]).contains("context window holds 4096") && script.lock().chats.is_empty());
    assert_eq!(server.ask(&small, "shorter").await["status"], "succeeded");

    let run = server.ask(&chat_with(&server, json!({"model": {"connection": "any"}})).await, &document).await;
    let chats = script.lock().chats.clone();
    assert_eq!(Vec::from_iter(chats.iter().map(|chat| chat["options"]["num_ctx"].clone())), [4096, 32_768]);
    assert_eq!(lines(&chats, "truncate shift"), ["false false"; 2]);
    let log = lines(&server.list(&format!("/runs/{}/logs", text(&run["id"]))).await, "message");
    assert!(log.iter().any(|line| line.starts_with("The model read only 30 tokens")), "{log:?}");
}

#[tokio::test]
async fn thoughts_leave_the_text_however_their_tags_are_split_and_talk_of_tags_stays() {
    let model = Model::new([say("")]).await;
    let server = model.server(false).await;
    let chat = chat_with(&server, json!({})).await;
    let cases = [
        ("\n<think>a<b</th</think>\n\n答案", "a<b</th", "答案"),
        ("想\n</think>\n\nanswer", "想\n", "answer"),
        ("Use </think> to close it.", "", "Use </think> to close it."),
        ("Like <think>x</think>\nthis", "", "Like <think>x</think>\nthis"),
        ("<thin", "", "<thin"),
    ];
    for (said, reasoning, words) in cases {
        for reply in [say(said), Reply::Whole(vec![json!({"content": said})])] {
            model.script([reply]);
            let output = server.ask(&chat, "go").await["steps"][0]["output"].take();
            assert_eq!((text(&output["reasoning"]), text(&output["text"])), (reasoning, words));
        }
    }

    model.script([Reply::Stalled("<think>正在想</thi")]);
    let run = server.send(&chat, "go").await;
    let mut events =
        server.request("GET", &format!("/runs/{run}/events")).send().await.unwrap().bytes_stream().eventsource();
    let delta = loop {
        let event = events.next().await.unwrap().unwrap();
        if event.event == "delta" && event.data.contains("正在想") {
            break serde_json::from_str::<Value>(&event.data).unwrap();
        }
    };
    assert_eq!((text(&delta["reasoning"]), text(&delta["text"])), ("正在想", ""));
}
