//! Ollama's native API. Unlike its /v1, it lets us set the context window and refuse an overflow.

use lingshu_net::{Outbound, read_body};
use serde_json::{Value, json};

use crate::wire::{Lines, PIECE_LIMIT, garbled, piece, post, post_chat};
use crate::writing::Writing;
use crate::{Chat, Error, Finish, Model, ToolCall, Usage};

const SMALLEST_WINDOW: u64 = 8192;
const LARGEST_WINDOW: u64 = 32_768;
const ROOM_FOR_REPLY: u32 = 2048;

pub async fn chat(model: &Model, outbound: &Outbound, chat: &Chat, writing: &mut Writing<'_>) -> Result<(), Error> {
    let window = model.context_size.unwrap_or_else(|| window_for(chat));
    model.check_fit(chat, window)?;
    // A model that cannot see would be given the text alone, and would make up the rest.
    if chat.messages.iter().any(|message| !message.images.is_empty())
        && show(model, outbound).await?["capabilities"].as_array().is_some_and(|all| !all.contains(&json!("vision")))
    {
        return Err(Error::Blind(model.name.clone()));
    }
    let mut body = chat.body(model);
    // Otherwise the start of a long prompt is dropped silently, before or during the reply.
    (body["truncate"], body["shift"]) = (false.into(), false.into());
    body["options"] = json!({"num_ctx": window, "num_predict": chat.max_tokens.unwrap_or(window)});
    if let Some(temperature) = chat.temperature {
        body["options"]["temperature"] = temperature.into();
    }
    if let Some(schema) = &chat.schema {
        body["format"] = schema.clone();
    }
    if let Some(thinking) = chat.thinking {
        body["think"] = thinking.into();
    }
    let path = path(model, "chat");
    let mut answer = post_chat(model, outbound, &path, &body, chat).await;
    if matches!(&answer, Err(Error::Status { status: 400, message, .. }) if message.contains("not support thinking")) {
        body["think"] = false.into();
        answer = post_chat(model, outbound, &path, &body, chat).await;
    }
    let mut lines = Lines::new(answer?);
    while let Some(line) = lines.next().await? {
        if line.is_empty() {
            continue;
        }
        let piece = piece(line)?;
        let message = &piece["message"];
        let calls = message["tool_calls"].as_array();
        let written = calls.map(|_| message["tool_calls"].to_string()).unwrap_or_default();
        writing.add(message["content"].as_str(), message["thinking"].as_str(), &written)?;
        let reply = &mut writing.reply;
        reply.calls.extend(calls.into_iter().flatten().map(|call| ToolCall {
            id: call["id"].as_str().unwrap_or_default().to_owned(),
            name: call["function"]["name"].as_str().unwrap_or_default().to_owned(),
            arguments: call["function"]["arguments"].to_string(),
        }));
        if piece["done"] == true {
            reply.finish = Finish::from_reason(piece["done_reason"].as_str().unwrap_or_default());
            reply.usage = Usage {
                input_tokens: piece["prompt_eval_count"].as_u64(),
                output_tokens: piece["eval_count"].as_u64(),
            };
            return Ok(());
        }
    }
    Err(Error::Unfinished)
}

/// Asks about the model without loading it, which can take minutes.
pub async fn show(model: &Model, outbound: &Outbound) -> Result<Value, Error> {
    let mut response = post(model, outbound, &path(model, "show"), &json!({"model": model.name})).await?;
    let answer = read_body(&mut response, PIECE_LIMIT).await?;
    Some(piece(&answer)?).filter(|about| about.get("details").is_some()).ok_or_else(|| garbled(&answer))
}

pub fn path(model: &Model, action: &str) -> String {
    let base = model.url.path().trim_end_matches('/').trim_end_matches("/v1").trim_end_matches("/api");
    format!("{base}/api/{action}")
}

/// Few distinct sizes, since Ollama loads the model anew whenever the size changes.
fn window_for(chat: &Chat) -> u32 {
    let needed = chat.likely_tokens() + u64::from(chat.max_tokens.unwrap_or(ROOM_FOR_REPLY));
    needed.next_power_of_two().clamp(SMALLEST_WINDOW, LARGEST_WINDOW) as u32
}
