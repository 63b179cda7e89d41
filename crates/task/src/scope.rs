//! The names that a template can use.

use std::sync::Arc;

use jiff::{ToSpan, tz::TimeZone};
use lingshu_core::{Id, Time};
use minijinja::value::{Object, Serde};
use minijinja::{Value, context};

pub(crate) const SLOT_KEYS: [&str; 5] = ["time", "date", "yesterday", "tomorrow", "timezone"];
pub(crate) const RUN_KEYS: [&str; 1] = ["id"];
pub(crate) const TASK_KEYS: [&str; 2] = ["id", "name"];
pub(crate) const STEP_KEYS: [&str; 3] = ["output", "status", "error"];
pub(crate) const ERROR_KEYS: [&str; 3] = ["step", "status", "message"];

/// What is fixed for a run from its start, so that a template gives the same value on every attempt.
pub struct Facts {
    pub run: Id,
    pub task: Option<Id>,
    pub task_name: String,
    /// When the slot was due or, for any other run, when it was accepted.
    pub time: Time,
    pub timezone: String,
    pub input: serde_json::Value,
}

#[derive(Debug)]
pub(crate) struct Fixed {
    run: Id,
    task: Option<Id>,
    task_name: String,
    time: Time,
    timezone: String,
    input: Value,
}

/// Values are made only when a template asks for them.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    fixed: Arc<Fixed>,
    pub steps: Value,
    pub state: Value,
    pub error: Option<Value>,
    pub item: Option<(usize, Value)>,
}

impl Scope {
    pub fn new(facts: Facts) -> Scope {
        let Facts { run, task, task_name, time, timezone, input } = facts;
        let fixed = Fixed { run, task, task_name, time, timezone, input: Serde(input).into() };
        Scope { fixed: Arc::new(fixed), steps: Value::UNDEFINED, state: Value::UNDEFINED, error: None, item: None }
    }

    pub fn value(&self, item: Option<(usize, Value)>) -> Value {
        Value::from_object(Scope { item, ..self.clone() })
    }

    fn slot(&self) -> Value {
        let zone = lingshu_schedule::zone(&self.fixed.timezone).unwrap_or(TimeZone::UTC);
        let instant = Time(self.fixed.time.0 / 1000 * 1000).timestamp();
        let local = instant.to_zoned_datetime(zone);
        context! {
            time => instant.display_with_offset(local.offset()).to_string(),
            date => local.date().to_string(),
            yesterday => local.date().saturating_sub(1.day()).to_string(),
            tomorrow => local.date().saturating_add(1.day()).to_string(),
            timezone => self.fixed.timezone.as_str(),
        }
    }
}

impl Object for Scope {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        let fixed = &self.fixed;
        match key {
            "input" => Some(fixed.input.clone()),
            "steps" => Some(self.steps.clone()),
            "state" => Some(self.state.clone()),
            "slot" => Some(self.slot()),
            "run" => Some(context! { id => fixed.run.to_string() }),
            "task" => Some(context! { id => fixed.task.map(|id| id.to_string()), name => fixed.task_name.as_str() }),
            "error" => self.error.clone(),
            "item" => self.item.as_ref().map(|(_, item)| item.clone()),
            "index" => self.item.as_ref().map(|(index, _)| Value::from(*index)),
            _ => None,
        }
    }
}
