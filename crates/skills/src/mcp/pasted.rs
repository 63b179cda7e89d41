//! The `mcpServers` JSON of READMEs and other clients. What it says of approvals is passed over.

use serde_json::{Map, Value, json};

use crate::openapi::slug;

pub const MOST_PASTED: usize = 20;

/// Each server's name and `config`, which is yet to be checked. None if there is no server.
pub fn read_pasted(pasted: Value) -> Option<Vec<(String, Value)>> {
    let mut pasted = match pasted {
        Value::String(text) => parse(&text)?,
        json => json,
    };
    for wrapper in ["mcp", "mcpServers", "servers"] {
        pasted = pasted.get_mut(wrapper).map(Value::take).unwrap_or(pasted);
    }
    let wanted = pasted.as_object()?.iter().filter(|(_, server)| server["disabled"] != true);
    let servers = wanted.map(|(name, server)| Some((slug(name, 40), config(server)?)));
    servers.collect::<Option<Vec<_>>>().filter(|servers| !servers.is_empty())
}

/// With comments and trailing commas, and perhaps without its outer braces.
fn parse(text: &str) -> Option<Value> {
    const MOST_BRACKETS: usize = 200;
    // The parser recurses.
    if text.matches(['{', '[']).count() > MOST_BRACKETS {
        return None;
    }
    json5::from_str(text).or_else(|_| json5::from_str(&format!("{{{text}\n}}"))).ok()
}

fn config(server: &Value) -> Option<Value> {
    let first = |keys: &[&str]| keys.iter().find_map(|key| server[*key].as_str());
    let as_text = |value: &Value| if value.is_string() { value.clone() } else { Value::from(value.to_string()) };
    let texts = |key: &str| {
        let pairs = server[key].as_object().into_iter().flatten();
        Map::from_iter(pairs.map(|(name, value)| (name.clone(), as_text(value))))
    };
    if let Some(command) = first(&["command"]) {
        let args = Vec::from_iter(server["args"].as_array().into_iter().flatten().map(as_text));
        let folder = first(&["cwd"]);
        return Some(
            json!({"transport": "stdio", "command": command, "args": args, "env": texts("env"), "folder": folder}),
        );
    }
    let url = first(&["url", "serverUrl", "httpUrl", "baseUrl"])?;
    let is_sse = match first(&["type", "transport"]) {
        Some(named) => named.eq_ignore_ascii_case("sse"),
        None => url.split('?').next()?.trim_end_matches('/').ends_with("/sse"),
    };
    let transport = if is_sse { "sse" } else { "http" };
    Some(json!({"transport": transport, "url": url, "headers": texts("headers")}))
}
