mod forms;

use lingshu_gate::FailureKind::{NotApplied, Permanent, Uncertain};
use serde_json::{Value, json};

use crate::mock::{Mock, OPEN, Reply, reply};
use crate::space::Space;

const LLM: &str = "llm.generate";
const PROVIDERS: [&str; 2] = ["ollama", "openai"];

fn space(provider: &str, url: &str, key: Option<&str>) -> Space {
    let url = if provider == "openai" { format!("{url}/v1") } else { url.to_owned() };
    Space::new().connect("default", "model", json!({"provider": provider, "url": url, "model": "chat"}), key)
}

/// A reply of one character a piece. Without a `reason` it lacks its end.
fn stream(provider: &str, text: &str, reason: Option<&str>) -> String {
    let mut pieces = Vec::new();
    if provider == "ollama" {
        pieces.push(json!({"message": {"thinking": "hm"}}));
        pieces.extend(text.chars().map(|c| json!({"message": {"content": c}, "done": false})));
        pieces.extend(
            reason.map(|why| json!({"done": true, "done_reason": why, "prompt_eval_count": 7, "eval_count": 2})),
        );
        return pieces.iter().map(|piece| format!("{piece}\n")).collect();
    }
    pieces.push(json!({"choices": [{"delta": {"content": null, "reasoning_content": "hm"}}]}));
    pieces.extend(text.chars().map(|c| json!({"choices": [{"delta": {"content": c}, "finish_reason": null}]})));
    pieces.extend(reason.map(|why| json!({"choices": [{"delta": {}, "finish_reason": why}]})));
    pieces.push(json!({"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": 2}}));
    let events: String = pieces.iter().map(|piece| format!(": busy\r\ndata: {piece}\r\n\r\n")).collect();
    events + if reason.is_some() { "data: [DONE]\n\n" } else { "" }
}

fn says(provider: &str, text: &str) -> Reply {
    reply(200, "", stream(provider, text, Some("stop")))
}

fn city_schema() -> Value {
    json!({"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]})
}

#[tokio::test]
async fn a_reply_is_put_together_from_chunks_that_split_its_characters() {
    for (provider, path) in [("ollama", "/api/chat"), ("openai", "/v1/chat/completions")] {
        let bytes = stream(provider, "你好 ollama", Some("stop")).into_bytes();
        let chunks: Vec<u8> = bytes.iter().flat_map(|&byte| [b'1', b'\r', b'\n', byte, b'\r', b'\n']).collect();
        let head = b"HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n";
        let mock = Mock::start([Reply::Whole([&head[..], &chunks, b"0\r\n\r\n"].concat())]).await;
        let args = json!({"prompt": "Hi", "system": "Be brief", "model": "other"});

        let output = space(provider, &mock.url, Some("ollama")).output(LLM, args).await;
        assert_eq!(
            output,
            json!({"text": "你好 ollama", "json": null, "usage": {"input_tokens": 7, "output_tokens": 2}, "model": "other"})
        );
        assert!(
            mock.requests()[0].starts_with(&format!("POST {path} ")) && mock.requests()[0].contains("Bearer ollama")
        );
        assert_eq!(mock.body(0)["model"], "other");
        assert_eq!(mock.body(0)["messages"][0], json!({"role": "system", "content": "Be brief"}));
    }
}

#[tokio::test]
async fn only_a_whole_reply_succeeds() {
    for provider in PROVIDERS {
        let error =
            if provider == "ollama" { r#"{"error":"crashed"}"# } else { r#"data: {"error":{"message":"crashed"}}"# };
        let cases = [
            (reply(200, "", stream(provider, "half", None)), Uncertain, "broke off"),
            (reply(200, "", stream(provider, "half", None) + error), Uncertain, "crashed"),
            (reply(200, "", stream(provider, "half", Some("length"))), Permanent, "cut off"),
            (says(provider, "<think>only thoughts</think>"), NotApplied, "empty"),
            (reply(200, "", "<html>"), Permanent, "`provider`"),
            (reply(503, "", r#"{"error":"busy"}"#), NotApplied, "503: busy"),
            (reply(401, "", r#"{"error":{"message":"bad sk-0123456789"}}"#), Permanent, "bad [secret]"),
            (Reply::Endless, Permanent, "size limit"),
        ];
        for (answer, kind, saying) in cases {
            let mock = Mock::start([answer]).await;
            space(provider, &mock.url, Some("sk-0123456789")).fails(LLM, json!({"prompt": "Hi"}), kind, saying).await;
        }
    }
    Space::new().fails(LLM, json!({"prompt": "Hi"}), Permanent, "LINGSHU_MODEL_URL").await;
}

#[tokio::test]
async fn json_has_to_fit_the_schema() {
    for (provider, sent_at) in [("ollama", "/format"), ("openai", "/response_format/json_schema/schema")] {
        let replies =
            ["```json\n{\"city\": \"西安\"}\n```", r#"{"city": 5}"#, "Xi'an"].map(|text| says(provider, text));
        let mock = Mock::start(replies).await;
        let (space, args) = (space(provider, &mock.url, None), json!({"prompt": "Where?", "schema": city_schema()}));
        assert_eq!(space.output(LLM, args.clone()).await["json"], json!({"city": "西安"}));
        assert_eq!(mock.body(0).pointer(sent_at), Some(&city_schema()));
        space.fails(LLM, args.clone(), NotApplied, "json.city").await;
        space.fails(LLM, args, NotApplied, "not JSON").await;
        space.fails(LLM, json!({"prompt": "Where?", "schema": {"type": "city"}}), Permanent, "JSON Schema").await;
    }
}

#[tokio::test]
async fn a_server_that_knows_neither_schemas_nor_streams_is_still_served() {
    let refusal = reply(400, "", r#"{"error":{"message":"This response_format type is unavailable"}}"#);
    let whole = json!({"choices": [{"message": {"content": r#"{"city":"A"}"#}, "finish_reason": "stop"}]});
    let mock = Mock::start([refusal, reply(200, "content-type: application/json", format!("\n\n{whole:#}"))]).await;
    let output = space("openai", &mock.url, None).output(LLM, json!({"prompt": "?", "schema": city_schema()})).await;
    assert_eq!(output["json"], json!({"city": "A"}));
    assert_eq!(mock.body(1)["response_format"], json!({"type": "json_object"}));
}

#[tokio::test]
async fn a_long_prompt_is_never_cut_in_silence() {
    let mock = Mock::start([says("ollama", "a"), says("ollama", "b")]).await;
    let small = json!({"provider": "ollama", "url": mock.url, "model": "chat", "context_size": 4096});
    let space = space("ollama", &mock.url, None).connect("small", "model", small, None);
    let document = "设备运行正常。".repeat(2900);

    space.output(LLM, json!({"prompt": "Hi"})).await;
    assert_eq!(space.log(), "");
    space.output(LLM, json!({"prompt": document})).await;
    assert!(space.log().contains("read only 7 tokens"));
    for (request, window) in [(0, 8192), (1, 32_768)] {
        let body = mock.body(request);
        assert_eq!((&body["options"]["num_ctx"], &body["truncate"]), (&json!(window), &json!(false)));
    }
    space.fails(LLM, json!({"prompt": document, "connection": "small"}), Permanent, "holds 4096").await;
}

#[tokio::test]
async fn dropping_the_call_closes_the_model_connection() {
    for provider in PROVIDERS {
        let mock = Mock::start([Reply::Stall((OPEN.to_owned() + &stream(provider, "so far", None)).into())]).await;
        let space = space(provider, &mock.url, None);
        tokio::select! {
            answer = space.call(LLM, json!({"prompt": "Hi"})) => panic!("{answer:?}"),
            () = mock.stalled.notified() => {}
        }
        let closed = tokio::time::timeout(std::time::Duration::from_secs(60), mock.left.notified()).await;
        assert!(closed.is_ok(), "{provider}");
    }
}

#[tokio::test]
#[ignore = "needs Ollama with a model named chat"]
async fn real_model_answers_on_both_protocols() {
    let url = std::env::var("LINGSHU_TEST_OLLAMA").expect("LINGSHU_TEST_OLLAMA is Ollama's address");
    for provider in PROVIDERS {
        let space = space(provider, &url, None);
        let args = json!({"prompt": "Which city is the capital of France?", "schema": city_schema(), "temperature": 0});
        let output = space.output(LLM, args).await;
        assert!(output["json"]["city"].is_string() && output["usage"]["output_tokens"].as_u64() > Some(0), "{output}");
        space.fails(LLM, json!({"prompt": "Tell a long story.", "max_tokens": 3}), Permanent, "cut off").await;
        space.fails(LLM, json!({"prompt": "Hi", "model": "absent"}), Permanent, "404").await;
    }
    let config = json!({"provider": "ollama", "url": url, "model": "chat", "context_size": 256});
    let small = Space::new().connect("default", "model", config, None);
    small.fails(LLM, json!({"prompt": "1 2 3 4 5 ".repeat(100)}), Permanent, "400").await;
}
