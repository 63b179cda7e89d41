//! Skills as a model is offered them. Local models read slowly, so a tool says no more than it must.

use std::collections::HashSet;

use lingshu_gate::{Failure, Principal};
use lingshu_model::Tool;
use lingshu_store::{ConnectionRow, Page};
use serde_json::{Map, Value, json};

use crate::accounts::digest;
use crate::{App, Error};

/// As the providers allow.
const MOST_TOOLS: usize = 128;
const LONGEST_NAME: usize = 64;
/// With more, a model is better served by an error that suggests the nearest.
const MOST_LISTED_CONNECTIONS: usize = 30;
/// What only a form or a validator has a use for.
const UNSAID: [&str; 10] = [
    "$schema",
    "title",
    "format",
    "default",
    "minLength",
    "maxLength",
    "maxItems",
    "minimum",
    "maximum",
    "additionalProperties",
];

pub struct Offered {
    pub skill: String,
    pub tool: Tool,
}

impl App {
    /// The permitted skills, but for those that need a kind of connection that is not at hand.
    pub(crate) async fn tools(&self, by: &Principal) -> Result<Vec<Offered>, Failure> {
        let mut connections = self.store.connections(by.space, Page::ALL).await.map_err(Error::from)?.items;
        connections.retain(|connection| by.may_use(&connection.name));
        let is_admin = self.actor_behind(by).await?.require_powers().is_ok();
        let has_knowledge = self.has_knowledge(by);
        let is_open = |skill: &str| {
            by.permits(skill)
                && (is_admin || !skill.starts_with("settings."))
                && (has_knowledge || !skill.starts_with("knowledge."))
        };
        let mut offered = Vec::new();
        // A turn has no state, so such a call would succeed and keep nothing.
        let entries = self.engine.registry.entries().filter(|entry| entry.schema.json().get("x-state").is_none());
        for entry in entries.filter(|entry| is_open(entry.spec.name)) {
            let parameters = slim(entry.schema.json(), &connections);
            offered.extend(parameters.map(|parameters| offer(entry.spec.name, entry.spec.description.en, parameters)));
        }
        let mut added = self.store.skill_names(by.space).await.map_err(Error::from)?;
        added.retain(|name| by.permits(name));
        added.sort();
        if offered.len() + added.len() > MOST_TOOLS {
            let count = offered.len() + added.len();
            return Err(Failure::permanent(format!(
                "the agent has {count} tools, and a model takes {MOST_TOOLS}. Permit it fewer"
            )));
        }
        for name in added {
            let Some(skill) = self.engine.added_skill(by.space, &name).await.map_err(Error::from)? else { continue };
            let about =
                [&skill.definition.description, &skill.definition.title].into_iter().find(|text| !text.is_empty());
            // An MCP tool's own schema says more than its form does.
            let schema = skill.schema.json();
            let parameters = without_hints(schema.get("x-for-model").unwrap_or(schema));
            offered.push(offer(&name, about.unwrap_or(&name), parameters));
        }
        let mut taken = HashSet::new();
        for Offered { skill, tool } in &mut offered {
            if !taken.insert(tool.name.clone()) {
                tool.name = hashed_name(skill);
            }
        }
        Ok(offered)
    }
}

fn offer(skill: &str, description: &str, mut parameters: Value) -> Offered {
    // Some servers refuse an object without them.
    if parameters["properties"].is_null() {
        parameters["properties"] = json!({});
    }
    Offered {
        skill: skill.to_owned(),
        tool: Tool { name: tool_name(skill), description: description.to_owned(), parameters },
    }
}

fn is_plain(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-".contains(letter)
}

fn tool_name(skill: &str) -> String {
    let name = skill.replace('.', "_");
    if name.len() <= LONGEST_NAME && name.chars().all(is_plain) { name } else { hashed_name(skill) }
}

/// For a skill whose plain name is unfit, or is another's too.
fn hashed_name(skill: &str) -> String {
    let mut name = skill.replace('.', "_");
    name.retain(is_plain);
    name.truncate(LONGEST_NAME - 9);
    format!("{name}_{}", &digest(skill)[..8])
}

/// Of a built-in skill, without its rare arguments. None if it cannot be called with these connections.
fn slim(schema: &Value, connections: &[ConnectionRow]) -> Option<Value> {
    let Some(keywords) = schema.as_object() else { return Some(json!({})) };
    let mut kept = Map::new();
    for (keyword, value) in keywords.iter().filter(|(key, _)| !key.starts_with("x-") && !UNSAID.contains(&key.as_str()))
    {
        let value = match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => {
                let mut shown = Map::new();
                for (name, property) in properties {
                    let is_required = schema["required"].as_array().is_some_and(|all| all.contains(&json!(name)));
                    match slim(property, connections) {
                        None if is_required => return None,
                        Some(slimmed) if is_required || property["x-advanced"] != true => {
                            _ = shown.insert(name.clone(), slimmed)
                        }
                        _ => {}
                    }
                }
                shown.into()
            }
            // The other branch is for an advanced argument.
            ("if", _) => continue,
            ("else", Value::Object(usual)) => {
                kept.extend(usual.clone());
                continue;
            }
            ("items", _) => slim(value, connections)?,
            ("type" | "enum", Value::Array(choices)) => {
                let choices = Vec::from_iter(choices.iter().filter(|choice| !choice.is_null() && *choice != "null"));
                if keyword == "type" && choices.len() == 1 { choices[0].clone() } else { json!(choices) }
            }
            _ => value.clone(),
        };
        kept.insert(keyword.clone(), value);
    }
    if schema["x-widget"] == "connection" {
        let fits = |kind: &str| {
            schema["x-kind"] == kind || schema["x-kind"].as_array().is_some_and(|all| all.contains(&json!(kind)))
        };
        let names = Vec::from_iter(connections.iter().filter(|row| fits(&row.kind)).map(|row| &row.name));
        match names.len() {
            0 => return None,
            1..=MOST_LISTED_CONNECTIONS => _ = kept.insert("enum".to_owned(), json!(names)),
            _ => {}
        }
    }
    Some(kept.into())
}

/// Someone else wrote this schema, so all of it may matter but the hints for our forms.
fn without_hints(schema: &Value) -> Value {
    const HINTS: [&str; 7] = ["$schema", "x-label", "x-help", "x-example", "x-advanced", "x-widget", "x-choices"];
    match schema {
        Value::Object(keywords) => keywords
            .iter()
            .filter(|(key, _)| !HINTS.contains(&key.as_str()))
            .map(|(key, value)| (key.clone(), without_hints(value)))
            .collect(),
        Value::Array(items) => items.iter().map(without_hints).collect(),
        other => other.clone(),
    }
}
