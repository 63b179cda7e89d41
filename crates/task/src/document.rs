//! The task document as users write it. Its structure is checked against the schema derived here.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use indexmap::IndexMap;
use lingshu_core::{Channel, Field, Period, Problem, Schema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use crate::alerts::AlertPolicy;
use crate::inputs::Input;
use crate::watched::{FileTrigger, MqttTrigger};

static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::of::<Document>);

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[schema(as = TaskDocument)]
pub struct Document {
    #[schemars(length(max = 200))]
    pub name: String,
    #[schemars(length(max = 10_000))]
    pub description: Option<String>,
    #[schemars(length(max = 100))]
    pub category: Option<String>,
    /// A draft is kept even with problems, and cannot be started or run.
    pub draft: bool,
    /// An agent, by name or id, whose soul and permitted skills govern every step.
    #[schemars(length(min = 1, max = 100))]
    pub agent: Option<String>,
    /// Its steps have a member's powers, even for an admin. It is set on tasks that an agent wrote.
    pub confined: bool,
    /// Each step reaches only the hosts and paths that it names, and nothing runs while a `<slot:NAME>` is left. It is
    /// set on tasks that were made of a template.
    pub imported: bool,
    /// The guard's denials for these channels hold in its runs too. It is set on tasks that an agent wrote.
    #[schema(value_type = Vec<String>)]
    pub asked_in: BTreeSet<Channel>,
    /// Once any are declared, a run's input must match them.
    pub inputs: Option<IndexMap<String, Input>>,
    #[schemars(length(max = 20))]
    pub triggers: Vec<Trigger>,
    pub overlap: Overlap,
    pub missed: Missed,
    /// The limit on a whole run, waits included, and on each step that names none.
    pub timeout: Option<Period>,
    /// For each step that names none.
    #[schemars(range(max = 100))]
    pub retries: Option<u32>,
    pub alerts: AlertPolicy,
    /// In order, unless a step lists `needs`.
    pub steps: Vec<StepDocument>,
    /// Steps that run when the run fails, times out or is interrupted.
    pub on_failure: Vec<StepDocument>,
}

/// Exactly one of `schedule`, `webhook`, `after`, `file` and `mqtt`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Trigger {
    /// Cron, or plain Chinese or English.
    pub schedule: Option<String>,
    pub timezone: Option<String>,
    /// Which days are working days; `china` unless named.
    pub calendar: Option<String>,
    pub webhook: bool,
    /// Another task, by name or id.
    pub after: Option<String>,
    /// How that task's run must end; `succeeded` unless named.
    pub outcome: Option<Outcome>,
    pub file: Option<FileTrigger>,
    pub mqtt: Option<MqttTrigger>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct StepDocument {
    #[schemars(length(max = 64))]
    pub id: String,
    #[schemars(length(max = 200))]
    pub name: Option<String>,
    pub skill: String,
    #[schema(value_type = Option<std::collections::BTreeMap<String, Value>>)]
    pub with: Option<Map<String, Value>>,
    /// The steps that must end first; the one above unless listed.
    pub needs: Option<Vec<String>>,
    /// An expression; the step is skipped if it is false.
    #[schemars(extend("type" = ["string", "boolean", "null"]))]
    pub when: Option<Value>,
    /// A list, or an expression that gives one; the skill is called for each `item`.
    #[schemars(extend("type" = ["string", "array", "null"]))]
    pub for_each: Option<Value>,
    /// How many items are worked on at once; 1 unless named.
    #[schemars(range(min = 1, max = 64))]
    pub concurrency: Option<u32>,
    pub timeout: Option<Period>,
    #[schemars(range(max = 100))]
    pub retries: Option<u32>,
    /// The wait before the first retry, doubled for each later one; 1s unless named.
    pub backoff: Option<Period>,
    /// Doing this step twice is harmless, so it may be repeated when its outcome is unknown.
    pub idempotent: bool,
    /// Go on if this step fails, and mark the run as degraded.
    pub continue_on_error: bool,
}

/// What happens to a slot that comes due while a run is live.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Overlap {
    #[default]
    Skip,
    Queue,
    Replace,
    Allow,
}

/// What happens to slots that passed while no server ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Missed {
    #[default]
    Once,
    Skip,
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    #[default]
    Succeeded,
    Failed,
    Any,
}

impl Document {
    /// Reads as much as is well formed, so that one mistake does not hide the others.
    pub(crate) fn read(value: &Value) -> (Document, Vec<Problem>) {
        let root = Field::default();
        let mut problems = SCHEMA.problems(value, &root);
        let read = if problems.is_empty() {
            Document::deserialize(value)
        } else {
            Document::deserialize(without_faults(value, &root, &problems).unwrap_or(json!({})))
        };
        let document = read.unwrap_or_else(|error| {
            problems.push(root.problem("unreadable", error.to_string(), "Mend that value."));
            Document::default()
        });
        (document, problems)
    }
}

/// A faulty item of a list leaves a blank behind, so that its neighbours keep their numbers.
fn without_faults(value: &Value, field: &Field, problems: &[Problem]) -> Option<Value> {
    if problems.iter().any(|problem| problem.field == *field) {
        return None;
    }
    if !problems.iter().any(|problem| field.0.is_empty() || problem.field.is_within(field)) {
        return Some(value.clone());
    }
    Some(match value {
        Value::Object(entries) => entries
            .iter()
            .filter_map(|(key, entry)| Some((key.clone(), without_faults(entry, &field.key(key), problems)?)))
            .collect(),
        Value::Array(items) => {
            let blank = if field.0.ends_with(".needs") || field.0.ends_with(".to") { json!("") } else { json!({}) };
            let mend = |(index, item)| without_faults(item, &field.index(index), problems).unwrap_or(blank.clone());
            items.iter().enumerate().map(mend).collect()
        }
        other => other.clone(),
    })
}
