//! The chat completions protocol, as OpenAI, vLLM, llama.cpp, DeepSeek and DashScope speak it.

use lingshu_net::header::CONTENT_TYPE;
use lingshu_net::{Outbound, Response, read_body};
use serde_json::{Value, json};

use crate::wire::{Lines, PIECE_LIMIT, garbled, piece, post_chat};
use crate::writing::Writing;
use crate::{Chat, Error, Finish, Model, Provider, ToolCall, Usage};

const PATH: &str = "/chat/completions";

pub async fn chat(model: &Model, outbound: &Outbound, chat: &Chat, writing: &mut Writing<'_>) -> Result<(), Error> {
    model.context_size.map_or(Ok(()), |window| model.check_fit(chat, window))?;
    let path = path(model, PATH);
    let mut body = body(model, chat);
    loop {
        match post_chat(model, outbound, &path, &body, chat).await {
            Err(Error::Status { status: 400 | 422, message, .. }) if give_way(&mut body, &message) => {}
            answer => return read(answer?, writing).await,
        }
    }
}

pub fn path(model: &Model, end: &str) -> String {
    model.url.path().trim_end_matches('/').trim_end_matches(PATH).to_owned() + end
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
    if let Some(thinking) = chat.thinking {
        let (key, switch) = thinking_switch(model.provider, thinking);
        body[key] = switch;
    }
    body
}

fn thinking_switch(provider: Provider, on: bool) -> (&'static str, Value) {
    match provider {
        Provider::DeepSeek => ("thinking", json!({"type": if on { "enabled" } else { "disabled" }})),
        Provider::DashScope => ("enable_thinking", json!(on)),
        // Qwen's templates read the first name, and DeepSeek's the second.
        Provider::Vllm | Provider::LlamaCpp => ("chat_template_kwargs", json!({"enable_thinking": on, "thinking": on})),
        Provider::OpenAi | Provider::Ollama => ("reasoning_effort", json!(if on { "medium" } else { "none" })),
    }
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
    let optional = ["stream_options", "reasoning_effort", "enable_thinking"];
    optional.into_iter().any(|key| refusal.contains(key) && take(key).is_some())
}

async fn read(mut response: Response, writing: &mut Writing<'_>) -> Result<(), Error> {
    let kind = response.headers().get(CONTENT_TYPE);
    if kind.is_some_and(|kind| kind.as_bytes().starts_with(b"application/json")) {
        // Some gateways answer in one piece whatever was asked.
        let bytes = read_body(&mut response, PIECE_LIMIT).await?;
        let whole = piece(&bytes)?;
        whole.pointer("/choices/0/message").ok_or_else(|| garbled(&bytes))?;
        return add(writing, &whole, "message").map(drop);
    }
    let (mut lines, mut finished) = (Lines::new(response), false);
    while let Some(line) = lines.next().await? {
        match line.strip_prefix(b"data:").map(<[u8]>::trim_ascii) {
            Some(b"[DONE]") => return Ok(()),
            Some(data) if !data.is_empty() => finished |= add(writing, &piece(data)?, "delta")?,
            None if line.starts_with(b"<") => return Err(garbled(line)),
            _ => {}
        }
    }
    if finished { Ok(()) } else { Err(Error::Unfinished) }
}

/// Tells whether this piece finishes the reply. The usage may still follow.
fn add(writing: &mut Writing<'_>, piece: &Value, part: &str) -> Result<bool, Error> {
    let (choice, usage) = (&piece["choices"][0], &piece["usage"]);
    let said = &choice[part];
    let calls = || said["tool_calls"].as_array().into_iter().flatten();
    let arguments = String::from_iter(calls().filter_map(|call| call["function"]["arguments"].as_str()));
    let reasoning = said["reasoning_content"].as_str().or(said["reasoning"].as_str());
    writing.add(said["content"].as_str(), reasoning, &arguments)?;
    let reply = &mut writing.reply;
    calls().for_each(|piece| add_to_call(&mut reply.calls, piece));
    if usage.is_object() {
        reply.usage =
            Usage { input_tokens: usage["prompt_tokens"].as_u64(), output_tokens: usage["completion_tokens"].as_u64() };
    }
    let reason = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty());
    if let Some(reason) = reason {
        reply.finish = Finish::from_reason(reason);
    }
    Ok(reason.is_some())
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
