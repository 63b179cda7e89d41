//! The chat completions protocol, as OpenAI, vLLM, llama.cpp, DeepSeek and DashScope speak it.

use lingshu_net::header::CONTENT_TYPE;
use lingshu_net::{Outbound, Response, read_body};
use serde_json::{Value, json};

use crate::wire::{Lines, PIECE_LIMIT, garbled, piece, post};
use crate::{Chat, Error, Finish, Listener, Model, Reply, ToolCall, Usage};

const PATH: &str = "/chat/completions";

pub async fn chat(model: &Model, outbound: &Outbound, chat: &Chat, listener: Listener<'_>) -> Result<Reply, Error> {
    model.context_size.map_or(Ok(()), |window| model.check_fit(chat, window))?;
    let path = model.url.path().trim_end_matches('/').trim_end_matches(PATH).to_owned() + PATH;
    let mut body = body(model, chat);
    loop {
        match post(model, outbound, &path, &body).await {
            Err(Error::Status { status: 400 | 422, message, .. }) if give_way(&mut body, &message) => {}
            answer => return read(answer?, listener).await,
        }
    }
}

fn body(model: &Model, chat: &Chat) -> Value {
    let mut body = chat.body(model);
    body["stream_options"] = json!({"include_usage": true});
    if let Some(temperature) = chat.temperature {
        body["temperature"] = temperature.into();
    }
    if let Some(tokens) = chat.max_tokens {
        body["max_tokens"] = tokens.into();
    }
    if let Some(schema) = &chat.schema {
        body["response_format"] = json!({"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}});
    }
    body
}

/// Replaces the part of a request that a server has named in its refusal. Each can go only once.
fn give_way(body: &mut Value, refusal: &str) -> bool {
    let about_schema = refusal.contains("response_format") || refusal.contains("json_schema");
    if about_schema && body.pointer("/response_format/json_schema").is_some() {
        body["response_format"] = json!({"type": "json_object"});
        return true;
    }
    let mut take = |key: &str| body.as_object_mut()?.shift_remove(key);
    if refusal.contains("max_completion_tokens")
        && let Some(tokens) = take("max_tokens")
    {
        body["max_completion_tokens"] = tokens;
        return true;
    }
    refusal.contains("stream_options") && take("stream_options").is_some()
}

async fn read(mut response: Response, listener: Listener<'_>) -> Result<Reply, Error> {
    let mut reply = Reply::default();
    let kind = response.headers().get(CONTENT_TYPE);
    if kind.is_some_and(|kind| kind.as_bytes().starts_with(b"application/json")) {
        // Some gateways answer in one piece whatever was asked.
        let bytes = read_body(&mut response, PIECE_LIMIT).await?;
        let whole = piece(&bytes)?;
        whole.pointer("/choices/0/message").ok_or_else(|| garbled(&bytes))?;
        add(&mut reply, &whole, "message", listener);
        return Ok(reply);
    }
    let (mut lines, mut finished) = (Lines::new(response), false);
    while let Some(line) = lines.next().await? {
        match line.strip_prefix(b"data:").map(<[u8]>::trim_ascii) {
            Some(b"[DONE]") => return Ok(reply),
            Some(data) if !data.is_empty() => finished |= add(&mut reply, &piece(data)?, "delta", listener),
            None if line.starts_with(b"<") => return Err(garbled(line)),
            _ => {}
        }
    }
    if finished { Ok(reply) } else { Err(Error::Unfinished) }
}

/// Tells whether this piece finishes the reply. The usage may still follow.
fn add(reply: &mut Reply, piece: &Value, part: &str, listener: Listener) -> bool {
    let (choice, usage) = (&piece["choices"][0], &piece["usage"]);
    let said = &choice[part];
    reply.add(said["content"].as_str(), said["reasoning_content"].as_str().or(said["reasoning"].as_str()), listener);
    said["tool_calls"].as_array().into_iter().flatten().for_each(|piece| add_to_call(&mut reply.calls, piece));
    if usage.is_object() {
        reply.usage =
            Usage { input_tokens: usage["prompt_tokens"].as_u64(), output_tokens: usage["completion_tokens"].as_u64() };
    }
    let reason = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty());
    if let Some(reason) = reason {
        reply.finish = Finish::from_reason(reason);
    }
    reason.is_some()
}

/// A call may come in pieces that share its `index`, of which only the first has the id and the name.
fn add_to_call(calls: &mut Vec<ToolCall>, piece: &Value) {
    let index = piece["index"].as_u64().map_or(calls.len(), |index| calls.len().min(index as usize));
    if index == calls.len() {
        calls.push(ToolCall::default());
    }
    let (call, function) = (&mut calls[index], &piece["function"]);
    for (known, given) in [(&mut call.id, &piece["id"]), (&mut call.name, &function["name"])] {
        if known.is_empty() {
            known.extend(given.as_str());
        }
    }
    match &function["arguments"] {
        Value::Null => {}
        Value::String(more) => call.arguments += more,
        whole => call.arguments = whole.to_string(),
    }
}
