//! The template, as catalogues store it and files carry it. A later version must still read it.

use lingshu_gate::{Agent, RuleTerms};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::{Outside, Slot};

/// The newest that this version reads, and the one that it writes.
pub const FORMAT: u32 = 1;

/// Wherever its task, agent or rules hold `<slot:NAME>`, the importer's own thing or value goes. Connections,
/// collections, tasks, agents, packs and imported APIs are named in no other way.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Template {
    pub format: u32,
    /// The same in all its versions, on every network. Without it, no file counts as its update.
    pub series: String,
    /// Its place in the series, from 1.
    pub revision: u32,
    pub kind: TemplateKind,
    pub name: String,
    pub description: String,
    pub category: String,
    pub tags: Vec<String>,
    pub contributor: String,
    /// What this version changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<lingshu_task::Document>)]
    pub task: Option<Value>,
    /// Beside a task it is recommended, and stands wherever the task has `<slot:agent>`. If the task has that
    /// nowhere, the agent governs it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<Agent>,
    /// The agent's.
    pub rules: Vec<RuleTerms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outside: Option<Outside>,
    pub slots: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TemplateKind {
    #[default]
    Task,
    Agent,
    /// Another program's agent, behind an API.
    Outside,
}

impl Default for Template {
    fn default() -> Template {
        Template {
            format: FORMAT,
            series: String::new(),
            revision: 1,
            kind: TemplateKind::default(),
            name: String::new(),
            description: String::new(),
            category: String::new(),
            tags: Vec::new(),
            contributor: String::new(),
            note: None,
            task: None,
            agent: None,
            rules: Vec::new(),
            outside: None,
            slots: Vec::new(),
        }
    }
}

impl Template {
    pub fn json(&self) -> Value {
        serde_json::to_value(self).expect("a template is plain data")
    }

    /// Names exactly this content.
    pub fn digest(&self) -> String {
        digest_of(&self.json())
    }
}

/// The same however the JSON was laid out, ordered or had its whole numbers spelt.
pub(crate) fn digest_of(value: &Value) -> String {
    fn plain(value: &Value) -> Value {
        match value {
            Value::Object(keys) => {
                let mut entries = Vec::from_iter(keys.iter().map(|(key, value)| (key.clone(), plain(value))));
                entries.sort_by(|a, b| a.0.cmp(&b.0));
                entries.into_iter().collect()
            }
            Value::Array(items) => items.iter().map(plain).collect(),
            Value::Number(number) => number.to_string().trim_end_matches(".0").parse().unwrap_or_default(),
            other => other.clone(),
        }
    }
    hex::encode(Sha256::digest(plain(value).to_string()))
}
