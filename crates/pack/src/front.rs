//! The front matter of a `SKILL.md`. It is YAML by intent, but published packs lean on OpenClaw's laxer reading.

use lingshu_task::yaml;
use serde_json::{Map, Value};

use crate::Result;

/// A slip in one of these must not pass for "needs nothing".
const STRUCTURED: [&str; 2] = ["metadata", "requires"];

/// The front matter, with blank lines in place of what stands before it, and the instructions.
pub fn split(text: &str) -> Result<(String, &str)> {
    let is_fence = |line: &str| line.trim_end() == "---";
    let unfenced = || "SKILL.md must begin with its name and description, between two lines of ---".to_owned();
    let (opening, rest) = text.trim_start().split_once('\n').ok_or_else(unfenced)?;
    let front: usize = rest.split_inclusive('\n').take_while(|line| !is_fence(line)).map(str::len).sum();
    if !is_fence(opening) || front == rest.len() {
        return Err(unfenced());
    }
    let before = "\n".repeat(text[..text.len() - rest.len()].lines().count());
    Ok((before + &rest[..front], rest[front..].split_once('\n').map_or("", |(_, body)| body.trim())))
}

pub fn parse(front: &str) -> Result<Value> {
    let mut keys = match yaml::parse(front) {
        Ok(keys) => keys,
        Err(error) => key_by_key(front).ok_or_else(|| format!("SKILL.md: {error}"))?,
    };
    if let Some(metadata) = Map::get_mut(&mut keys, "metadata")
        && let Some(json) = metadata.as_str().filter(|text| text.trim_start().starts_with('{'))
    {
        *metadata = json5::from_str(json).map_err(|error| format!("SKILL.md: metadata: {error}"))?;
    }
    Ok(keys.into())
}

/// Each value may be YAML, JSON5, or words with a colon among them.
fn key_by_key(front: &str) -> Option<Map<String, Value>> {
    let mut entries: Vec<String> = Vec::new();
    for line in front.split_inclusive('\n') {
        match entries.last_mut() {
            _ if line.starts_with('#') => {}
            _ if line.starts_with(char::is_alphabetic) => entries.push(line.to_owned()),
            Some(entry) => *entry += line,
            None if line.trim().is_empty() => {}
            None => return None,
        }
    }
    let mut keys = Map::new();
    for entry in &entries {
        let (key, written) = entry.split_once(':').filter(|(key, _)| key.is_ascii())?;
        let value = match yaml::parse::<Map<String, Value>>(entry) {
            Ok(parsed) => parsed.into_iter().next()?.1,
            Err(_) if STRUCTURED.contains(&key.trim()) => json5::from_str(written).ok()?,
            Err(_) if written.lines().skip(1).any(is_key) => return None,
            Err(_) => Vec::from_iter(written.split_whitespace()).join(" ").into(),
        };
        if keys.insert(key.trim().to_owned(), value).is_some() {
            return None;
        }
    }
    Some(keys)
}

/// One that is wrongly indented, and must not be taken for more words.
fn is_key(line: &str) -> bool {
    line.split_once(':').is_some_and(|(key, _)| ["name", "description", "metadata", "requires"].contains(&key.trim()))
}
