//! What the strictest servers and chat templates demand of a request.

use serde_json::Value;

/// One for four bytes of ASCII, and one for any other character.
pub fn tokens(request: &Value) -> usize {
    let of = |text: &str| text.chars().map(|letter| if letter.is_ascii() { 1 } else { 4 }).sum::<usize>().div_ceil(4);
    let json = |value: Option<&Value>| value.map_or(0, |value| of(&value.to_string()));
    let message = |message: &Value| {
        let calls = message["tool_calls"].as_array().into_iter().flatten().map(|call| json(call.get("function")));
        3 + of(message["content"].as_str().unwrap_or_default()) + calls.sum::<usize>()
    };
    json(request.get("tools")) + request["messages"].as_array().unwrap().iter().map(message).sum::<usize>()
}

pub fn check(request: &Value, window: usize) -> Result<(), String> {
    let (mut last, mut unanswered) = ("", Vec::new());
    for message in request["messages"].as_array().unwrap() {
        let role = message["role"].as_str().unwrap();
        match (last, role) {
            (_, "tool") => {
                let call = unanswered.iter().position(|id| *id == &message["tool_call_id"]);
                unanswered.remove(call.ok_or("a result has no call")?);
            }
            _ if !unanswered.is_empty() => return Err("a call has no result".to_owned()),
            ("", "system") | ("system" | "assistant", "user") | ("user" | "tool", "assistant") => {}
            _ => return Err(format!("`{role}` follows `{last}`")),
        }
        unanswered.extend(message["tool_calls"].as_array().into_iter().flatten().map(|call| &call["id"]));
        if message["content"] == "" && message.get("tool_calls").is_none() {
            return Err("a message is empty".to_owned());
        }
        last = role;
    }
    if last == "assistant" || !unanswered.is_empty() {
        return Err("the request does not end with something to answer".to_owned());
    }
    match tokens(request) {
        tokens if tokens > window => Err(format!("{tokens} tokens are more than {window}")),
        _ => Ok(()),
    }
}
