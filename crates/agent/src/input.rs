//! What a turn begins with. It is its run's input, so a later version must still read it.

use lingshu_core::{ChatMode, Id};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TurnInput {
    pub text: String,
    /// Paths among the space's files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attachments: Vec<String>,
    pub agent: Id,
    /// Its earlier turns are this one's history.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conversation: Option<Id>,
    /// In place of a conversation, for a caller that keeps the history itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub history: Vec<Earlier>,
    /// Follows the soul.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<String>,
    /// A skill pack to follow, as if it were pinned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pack: Option<String>,
    /// Triage began it, and no person.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub woken: bool,
    /// The connection of an outside agent, which is asked in place of a model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relay: Option<String>,
    pub mode: ChatMode,
    /// How often the model may be asked.
    pub rounds: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<Check>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Earlier {
    pub message: String,
    /// Paths among the space's files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<String>,
    pub answer: String,
}

/// What must hold for a turn to count as done.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Check {
    /// It must have been written during the turn, and not be empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Words that the answer must hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub contains: Vec<String>,
    /// Skills of which a call must have succeeded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub used: Vec<String>,
    /// A JSON Schema that the answer must fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schema: Option<Value>,
}

impl Check {
    /// In words for the model. None if it asks nothing.
    pub fn demands(&self) -> Option<String> {
        let Check { file, contains, used, schema } = self;
        let file = file.iter().map(|path| format!("Write the file {}.", json!(path)));
        let words = contains.iter().map(|words| format!("Your answer must hold {}.", json!(words)));
        let used = used.iter().map(|skill| format!("Use the tool {}.", skill.replace('.', "_")));
        let shape =
            schema.iter().map(|schema| format!("Answer with nothing but JSON that fits this JSON Schema: {schema}"));
        Some(Vec::from_iter(file.chain(words).chain(used).chain(shape)).join(" ")).filter(|all| !all.is_empty())
    }
}
