//! Agents as the models of our OpenAI-compatible API.

use reqwest::{RequestBuilder, Response};
use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

const PNG: &str = "data:image/png;base64,iVBORw0KGgo=";
const GIF: &str = "data:image/gif;base64,R0lGODlh";

fn user(content: impl Into<Value>) -> Value {
    json!({"role": "user", "content": content.into()})
}

fn assistant(content: &str) -> Value {
    json!({"role": "assistant", "content": content})
}

fn picture(url: &str) -> Value {
    user(json!([{"type": "text", "text": "look"}, {"type": "image_url", "image_url": {"url": url}}]))
}

fn append() -> Reply {
    call("file_append", json!({"path": "log.txt", "content": "a"}))
}

fn request(client: &Client, more: Value) -> RequestBuilder {
    let body = with(json!({"model": "helper", "messages": [user("go")]}), more);
    client.http.post(format!("{}/v1/chat/completions", client.url)).bearer_auth(&client.token).json(&body)
}

pub(super) async fn complete(client: &Client, more: Value) -> Value {
    request(client, more).send().await.unwrap().error_for_status().unwrap().json().await.unwrap()
}

pub(super) async fn stream(client: &Client, more: Value) -> Response {
    request(client, with(json!({"stream": true}), more)).send().await.unwrap().error_for_status().unwrap()
}

fn run_of(response: &Response) -> String {
    response.headers()["x-request-id"].to_str().unwrap().to_owned()
}

/// The data of each event. The end marker is a string.
async fn chunks(response: Response) -> Vec<Value> {
    let body = response.text().await.unwrap();
    let data = body.lines().filter_map(|line| line.strip_prefix("data: "));
    data.map(|data| serde_json::from_str(data).unwrap_or_else(|_| json!(data))).collect()
}

fn joined(chunks: &[Value], key: &str) -> String {
    chunks.iter().filter_map(|chunk| chunk["choices"][0]["delta"][key].as_str()).collect()
}

/// As `status code param`.
async fn error(request: RequestBuilder) -> String {
    let response = request.send().await.unwrap();
    let (status, body) = (response.status().as_u16(), response.json::<Value>().await.unwrap());
    assert!(body["error"]["message"].is_string() && body["error"]["type"].is_string(), "{body}");
    format!("{status} {}", lines(&[body["error"].clone()], "code param")[0])
}

/// With an agent called `helper`, which may use files.
async fn start(replies: impl IntoIterator<Item = Reply>, approval: &str) -> (Model, Server) {
    let model = Model::new(replies).await;
    let server = model.server(false).await;
    server.agent(json!({"soul": "Be brief.", "skills": ["file.*"], "approval": approval})).await;
    (model, server)
}

#[tokio::test]
async fn an_agent_answers_with_its_tools_and_is_told_the_history() {
    let (model, server) = start([call("file_list", json!({})), say("没有文件")], "dangerous").await;
    let system = json!({"role": "system", "content": "Use Chinese."});
    let messages = [system, assistant("Hello."), user("one"), assistant("1"), user("two"), user("three")];
    let answer = complete(&server, json!({"messages": messages, "temperature": 0.2, "n": 1, "tools": []})).await;
    let message = json!({"role": "assistant", "content": "没有文件", "refusal": null, "reasoning_content": "hm"});
    assert_eq!(answer["choices"], json!([{"index": 0, "message": message, "logprobs": null, "finish_reason": "stop"}]));
    assert_eq!(answer["usage"], json!({"prompt_tokens": 20_000, "completion_tokens": 20, "total_tokens": 20_020}));
    let prompt = model.told("system").remove(0);
    assert!(prompt.starts_with("Be brief.") && prompt.ends_with("Use Chinese."), "{prompt}");
    assert_eq!(model.told("user"), ["…", "one", "two\n\nthree"]);
    assert_eq!(model.told("assistant")[..2], ["Hello.", "1"]);
    let run = server.get(&format!("/runs/{}", text(&answer["id"]).trim_start_matches("chatcmpl-"))).await;
    assert_eq!(steps(&run), ["reply_1 succeeded 1", "call_1_1 succeeded 1", "reply_2 succeeded 1"]);
}

#[tokio::test]
async fn a_stream_has_the_reasoning_the_text_the_usage_and_an_end_marker() {
    let (model, server) = start([call("file_list", json!({})), say("no files")], "dangerous").await;
    let all = chunks(stream(&server, json!({"stream_options": {"include_usage": true}})).await).await;
    assert_eq!([joined(&all, "reasoning_content"), joined(&all, "content")], ["hm", "no files"]);
    let [first, .., stop, usage, done] = &all[..] else { panic!("{all:?}") };
    assert_eq!([&first["choices"][0]["delta"]["role"], &stop["choices"][0]["finish_reason"]], ["assistant", "stop"]);
    assert_eq!([&usage["usage"]["total_tokens"], done], [&json!(20_020), &json!("[DONE]")]);

    model.script([say("<think>let me see</think>\n\nyes")]);
    let all = chunks(stream(&server, json!({})).await).await;
    assert_eq!([joined(&all, "reasoning_content"), joined(&all, "content")], ["let me see", "yes"]);
    assert!(all.iter().all(|chunk| chunk["usage"].is_null()));
}

#[tokio::test]
async fn a_failed_turn_is_an_error_that_clients_do_not_repeat() {
    let (model, server) = start([Reply::Status(400)], "none").await;
    for is_streamed in [false, true] {
        let response = request(&server, json!({"stream": is_streamed})).send().await.unwrap();
        server.until(&run_of(&response), "failed").await;
        // A stream whose head could wait no longer has the error as an event.
        if !is_streamed || response.status() != 200 {
            assert!(response.status() == 502 && response.headers()["x-should-retry"] == "false");
        }
        assert!(response.text().await.unwrap().contains(r#""code":"turn_failed""#));
    }

    for second_attempt in [Reply::Status(400), say("quite another")] {
        model.script([Reply::Broken("half"), second_attempt]);
        let mut response = stream(&server, json!({})).await;
        while !String::from_utf8_lossy(&response.chunk().await.unwrap().unwrap()).contains("half") {}
        server.pass(60).await;
        let rest = chunks(response).await;
        assert_eq!(Vec::from_iter(rest.iter().map(|chunk| &chunk["error"]["code"])), ["turn_failed"]);
    }
}

#[tokio::test]
async fn a_stream_goes_on_if_a_second_attempt_agrees_or_its_start_turns_out_to_be_thought() {
    let (model, server) = start([say("")], "none").await;
    for (second_attempt, ending) in [("half and whole", "half and whole"), ("half\n</think>\nyes", "\n\nyes")] {
        model.script([Reply::Broken("half"), say(second_attempt)]);
        let response = stream(&server, json!({})).await;
        server.pass(60).await;
        let all = chunks(response).await;
        let content = joined(&all, "content");
        assert!(content.ends_with(ending) && content.matches("half").count() == 1, "{content}");
        assert_eq!(all.last().unwrap(), "[DONE]");
    }
}

#[tokio::test]
async fn hanging_up_or_losing_the_key_cancels_the_turn() {
    let (model, server) = start([Reply::Stalled("so far")], "none").await;
    let waiting = tokio::spawn(request(&server, json!({})).send());
    model.until_asked(1).await;
    waiting.abort();
    let run = server.list("/runs").await.remove(0);
    assert_eq!(server.until(text(&run["id"]), "cancelled").await["error"], "its caller stopped listening");

    let run = run_of(&stream(&server, json!({})).await);
    server.until(&run, "cancelled").await;

    let key = server.post("/api-keys", json!({"name": "brief"})).await;
    let response = stream(&Client::new(&server.url, text(&key["key"])), json!({})).await;
    let run = run_of(&response);
    server.ok("DELETE", &format!("/api-keys/{}", text(&key["id"])), Value::Null).await;
    assert_eq!(chunks(response).await.pop().unwrap()["error"]["type"], "authentication_error");
    server.until(&run, "cancelled").await;
}

#[tokio::test]
async fn a_write_waits_for_its_approval_and_a_clients_own_retry_does_not_repeat_it() {
    let (model, server) = start([append(), say("not done")], "dangerous").await;
    let (answer, _) = tokio::join!(complete(&server, json!({})), server.decide("reject"));
    assert_eq!(answer["degraded"], true);
    assert_eq!(server.refusal("GET", "/files/content?path=log.txt", Value::Null).await, "404 not_found");

    model.script([append(), say("done")]);
    let retry = || request(&server, json!({})).header("x-stainless-retry-count", "1");
    let (answer, _) = tokio::join!(retry().send(), server.decide("approve"));
    assert_eq!(answer.unwrap().json::<Value>().await.unwrap()["degraded"], false);
    assert_eq!(error(retry()).await, "409 already_begun null");
    assert_eq!(model.requests().len(), 4);
}

#[tokio::test]
async fn pictures_reach_the_model_and_are_kept_once() {
    let (model, server) = start([say("a dot")], "all").await;
    let shown = || {
        let messages = model.requests().pop().unwrap()["messages"].take();
        let users = messages.as_array().unwrap().iter().filter(|message| message["role"] == "user");
        Value::from_iter(users.map(|message| message["content"][0]["image_url"]["url"].clone()))
    };
    complete(&server, json!({"messages": [picture(PNG)]})).await;
    assert_eq!(shown(), json!([PNG]));
    complete(&server, json!({"messages": [picture(PNG), assistant("a dot"), user("sure?")]})).await;
    assert_eq!(shown(), json!([PNG, null]));
    complete(&server, json!({"messages": [picture(PNG), assistant("a dot"), picture(GIF)]})).await;
    assert_eq!(shown(), json!([PNG, GIF]));
    assert_eq!(server.list("/files?folder=attachments").await.len(), 2);
}

#[tokio::test]
async fn json_is_given_only_once_it_fits() {
    let (model, server) = start([say("{}"), say("```json\n{\"n\": 1}\n```")], "none").await;
    let schema = json!({"type": "object", "required": ["n"]});
    let format = json!({"response_format": {"type": "json_schema", "json_schema": {"name": "it", "schema": schema}}});
    assert_eq!(joined(&chunks(stream(&server, format.clone()).await).await, "content"), r#"{"n": 1}"#);
    model.script([say("words")]);
    assert_eq!(error(request(&server, format)).await, "502 turn_failed null");
}

#[tokio::test]
async fn what_cannot_be_honoured_is_refused_before_any_turn() {
    let (_, server) = start([say("never")], "none").await;
    let bad_schema = json!({"type": "json_schema", "json_schema": {"schema": {"type": 1}}});
    let cases = [
        (json!({"model": "nobody"}), "404 model_not_found null"),
        (json!({"messages": "go"}), "400 bad_value messages"),
        (json!({"messages": [user(" ")]}), "400 missing messages"),
        (json!({"messages": [user("a"), assistant("b")]}), "400 missing messages"),
        (json!({"messages": [{"role": "tool", "content": "a"}]}), "400 unsupported_parameter messages[0]"),
        (json!({"messages": [user(json!([{"type": "input_audio"}]))]}), "400 unsupported_parameter messages[0]"),
        (json!({"messages": [picture(&format!("{}/a.png", server.url))]}), "400 bad_picture messages"),
        (json!({"messages": [picture("data:image/png;base64,AAAA")]}), "400 bad_picture messages"),
        (json!({"messages": vec![picture(PNG); 17]}), "400 out_of_range messages"),
        (json!({"tools": [{"type": "function"}]}), "400 unsupported_parameter tools"),
        (json!({"n": 2}), "400 unsupported_parameter n"),
        (json!({"response_format": bad_schema}), "400 bad_schema response_format"),
    ];
    for (more, expected) in cases {
        assert_eq!(error(request(&server, more)).await, expected);
    }
    assert_eq!(error(request(&Client::new(&server.url, "wrong"), json!({}))).await, "401 unauthenticated null");
    assert_eq!(error(server.http.post(format!("{}/v1/embeddings", server.url))).await, "404 unknown_url null");
    assert!(server.list("/runs").await.is_empty());
}

#[tokio::test]
async fn the_models_are_the_callers_own_agents() {
    let (_, server) = start([say("pong")], "none").await;
    let member = server.new_member("member").await;
    let answer = complete(&member, json!({"model": "Lingshu"})).await;
    assert_eq!(answer["choices"][0]["message"]["content"], "pong");
    let get =
        |client: &Client, path: &str| client.http.get(format!("{}/v1{path}", client.url)).bearer_auth(&client.token);
    for (client, expected) in [(&server.admin, vec!["Lingshu", "helper"]), (&member, vec!["Lingshu"])] {
        let models: Value = get(client, "/models").send().await.unwrap().json().await.unwrap();
        assert_eq!(lines(models["data"].as_array().unwrap(), "id"), expected);
    }
    let id = server.list("/agents").await.pop().unwrap()["id"].take();
    for name in ["helper", text(&id)] {
        assert_eq!(get(&server.admin, &format!("/models/{name}")).send().await.unwrap().status(), 200);
        assert_eq!(error(get(&member, &format!("/models/{name}"))).await, "404 model_not_found null");
        assert_eq!(error(request(&member, json!({"model": name}))).await, "404 model_not_found null");
    }
}
