//! One walk over every text and key of a template, which says what each is for. Whatever it does not know is plain
//! text, so a new field is looked at like any other.

use std::sync::LazyLock;

use lingshu_core::{Field, Schema};
use lingshu_gate::{Agent, RuleTerms};
use lingshu_task::{Document, Skills};
use serde_json::{Value, json};

use crate::{Outside, SlotKind};

static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let (task, agent, rule) = (Schema::of::<Document>(), Schema::of::<Agent>(), Schema::of::<RuleTerms>());
    let outside = Schema::of::<Outside>();
    json!({"task": task.json(), "agent": agent.json(), "rules": {"items": rule.json()}, "outside": outside.json()})
});
/// How many of a list's earlier items say what the next is, as in a command's arguments.
const WORDS_BEFORE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// For people to read. Nothing depends on it, so it needs no slot.
    Label,
    /// What other places refer to, such as a step's id.
    Identifier,
    /// A key that the author chose.
    Key,
    Reference(SlotKind),
    Skill,
    Recipient,
    Host,
    /// An expression with no braces around it.
    Expression,
    Code,
    Plain,
}

#[derive(Clone)]
pub(crate) struct Place<'a> {
    pub field: Field,
    /// The keys that lead to it.
    pub keys: Vec<String>,
    pub role: Role,
    pub schema: &'a Value,
    /// The items before it in its list.
    pub before: String,
}

pub(crate) type Visit<'a> = dyn FnMut(&Place, &mut Value) + 'a;

/// Visits texts, keys that no schema names, and numbers that stand where any value may.
pub(crate) fn walk(template: &mut Value, skills: &Skills, visit: &mut Visit) {
    for (key, value) in template.as_object_mut().into_iter().flatten() {
        let role = match &**key {
            "format" | "series" | "revision" | "kind" | "slots" => continue,
            "task" | "agent" | "rules" => Role::Plain,
            _ => Role::Label,
        };
        let (field, keys) = (Field::new(key), vec![key.clone()]);
        descend(value, &Place { field, keys, role, schema: &SCHEMA[key], before: String::new() }, skills, visit);
    }
}

fn descend(value: &mut Value, place: &Place, skills: &Skills, visit: &mut Visit) {
    match value {
        Value::Array(items) => {
            for index in 0..items.len() {
                let words = items[index.saturating_sub(WORDS_BEFORE)..index].iter().filter_map(Value::as_str);
                let before = words.filter(|word| word.len() < 100).flat_map(|word| [word, " "]).collect();
                let schema = &place.schema["items"];
                let inner = Place { field: place.field.index(index), schema, before, ..place.clone() };
                descend(&mut items[index], &inner, skills, visit);
            }
        }
        Value::Object(entries) => {
            let skill = entries.get("skill").and_then(Value::as_str).and_then(|name| skills.get(name).copied());
            let excepted = ["host", "path", "connection"].into_iter().find(|key| entries.contains_key(*key));
            for (mut key, mut entry) in std::mem::take(entries) {
                let mut inner = place.within(&key, skill, excepted.unwrap_or("skill"));
                if place.schema["properties"].get(&key).is_none() {
                    let is_input = place.keys == ["task", "inputs"];
                    let role = if is_input { Role::Identifier } else { Role::Key };
                    let mut text = Value::String(key);
                    visit(&Place { field: place.field.clone(), role, ..inner.clone() }, &mut text);
                    key = text.as_str().unwrap_or_default().to_owned();
                    inner.field = place.field.key(&key);
                }
                descend(&mut entry, &inner, skills, visit);
                entries.insert(key, entry);
            }
        }
        Value::String(_) if place.schema["enum"].as_array().is_some_and(|choices| choices.contains(&*value)) => {}
        Value::String(name) if place.role == Role::Skill && skills.contains_key(name.as_str()) => {}
        Value::String(_) => visit(place, value),
        Value::Number(_) if place.schema.get("type").is_none() => visit(place, value),
        _ => {}
    }
}

impl<'a> Place<'a> {
    /// For a text that is in no document.
    pub fn lone(field: Field, role: Role) -> Place<'a> {
        Place { field, keys: vec![String::new()], role, schema: &Value::Null, before: String::new() }
    }

    /// `excepted` is what a rule's `except` would name here.
    fn within(&self, key: &str, skill: Option<&'a Schema>, excepted: &str) -> Place<'a> {
        let keys = [&self.keys[..], &[key.to_owned()]].concat();
        let path = Vec::from_iter(keys.iter().map(String::as_str));
        let schema = match (&path[..], skill) {
            (["task", _, "with"], Some(skill)) => skill.json(),
            _ => self.schema["properties"].get(key).unwrap_or(&self.schema["additionalProperties"]),
        };
        let role = match path[..] {
            ["task", _, "with", .., "to"] if schema["type"] == "array" => Role::Recipient,
            ["task", _, "with", "name"] if self.schema.get("x-state").is_some() => Role::Identifier,
            ["task", _, "with", ..] => role_of_argument(schema),
            ["rules", "enforce", _, "except"] => role_of(&["rules", "enforce", "", excepted]),
            _ if self.role == Role::Label => Role::Label,
            _ => role_of(&path),
        };
        Place { field: self.field.key(key), keys, role, schema, before: String::new() }
    }

    pub fn key(&self) -> &str {
        self.keys.last().map_or("", String::as_str)
    }

    /// The kinds of connection that fit here, if not all do.
    pub fn connection_kinds(&self) -> Vec<String> {
        let kinds = match &self.schema["x-kind"] {
            Value::Array(kinds) => &kinds[..],
            kind => std::slice::from_ref(kind),
        };
        kinds.iter().filter_map(Value::as_str).map(str::to_owned).collect()
    }
}

fn role_of_argument(schema: &Value) -> Role {
    match schema["x-widget"].as_str().unwrap_or_default() {
        "connection" => Role::Reference(SlotKind::Connection),
        "collection" => Role::Reference(SlotKind::Collection),
        "task" => Role::Reference(SlotKind::Task),
        "agent" => Role::Reference(SlotKind::Agent),
        "pack" => Role::Reference(SlotKind::Pack),
        "code" | "sql" => Role::Code,
        _ => Role::Plain,
    }
}

fn role_of(path: &[&str]) -> Role {
    match path {
        ["task" | "agent", "name" | "description" | "category" | "code_name" | "icon"]
        | ["task", "steps" | "on_failure", "name"]
        | ["task", "inputs", _, "label" | "description"] => Role::Label,
        ["task", "steps" | "on_failure", "id" | "needs"] => Role::Identifier,
        ["task", "steps" | "on_failure", "when" | "for_each"] => Role::Expression,
        ["task", "steps" | "on_failure", "skill"] | ["agent", "skills"] | ["rules", "enforce", _, "skill"] => {
            Role::Skill
        }
        ["task", "triggers" | "alerts", _, "connection"]
        | ["agent", "connections"]
        | ["agent", "model", "connection" | "fallbacks"]
        | ["rules", "enforce", _, "connection"] => Role::Reference(SlotKind::Connection),
        ["task", "triggers", "after"] => Role::Reference(SlotKind::Task),
        ["task", "agent"] => Role::Reference(SlotKind::Agent),
        ["agent", "packs" | "pinned"] => Role::Reference(SlotKind::Pack),
        ["agent", "collections"] => Role::Reference(SlotKind::Collection),
        ["task", "alerts", "channels", "to"] => Role::Recipient,
        ["rules", "enforce", _, "host"] | ["rules", "when", "reachable" | "unreachable"] => Role::Host,
        _ => Role::Plain,
    }
}

pub(crate) fn is_computed(text: &str) -> bool {
    text.contains("{{") || text.contains("{%")
}

/// Of a skill of the space's own, as in `api.orders.list`: what it belongs to, and where the text names that.
pub(crate) fn owner_of(skill: &str) -> Option<(SlotKind, std::ops::Range<usize>)> {
    let (family, rest) = skill.split_once('.')?;
    let kind = [("api", SlotKind::Api), ("mcp", SlotKind::Connection)].into_iter().find(|(it, _)| *it == family)?.1;
    let owner = rest.split('.').next().filter(|owner| !owner.is_empty() && !owner.contains('*'))?;
    Some((kind, family.len() + 1..family.len() + 1 + owner.len()))
}

/// Each step of a task that may be malformed.
pub(crate) fn steps(task: &Value) -> impl Iterator<Item = &Value> {
    ["steps", "on_failure"].into_iter().filter_map(|section| task[section].as_array()).flatten()
}
