//! The author's own data in a task: inputs' defaults, literal rows, examples and what it first remembers.

use lingshu_core::Field;
use lingshu_task::Skills;
use serde_json::Value;

use crate::places::is_computed;

/// A longer number is no setting.
const MOST_DIGITS: usize = 6;
const LONGEST_WORD: usize = 16;

pub(crate) struct Sample {
    pub field: Field,
    pub pointer: String,
    /// The same in the next version, though steps may have moved.
    pub identity: String,
    /// The task cannot run without something in its place.
    pub is_needed: bool,
}

pub(crate) fn find(task: &Value, skills: &Skills) -> Vec<Sample> {
    let mut samples = Vec::new();
    let is_triggered = task["triggers"].as_array().into_iter().flatten().any(|trigger| trigger["webhook"] != true);
    for (name, input) in task["inputs"].as_object().into_iter().flatten() {
        let (field, pointer) = (Field::new("task.inputs").key(name).key("default"), escaped(name));
        if is_data(&input["default"]) && input["choices"].is_null() {
            let (identity, is_needed) = (field.0.clone(), is_triggered || input["required"] == false);
            samples.push(Sample { field, pointer: format!("/inputs/{pointer}/default"), identity, is_needed });
        }
    }
    for section in ["steps", "on_failure"] {
        for (index, step) in task[section].as_array().into_iter().flatten().enumerate() {
            let skill = step["skill"].as_str().unwrap_or_default();
            let schema = skills.get(skill).map_or(&Value::Null, |schema| schema.json());
            let mut found = Search { samples: &mut samples, step: &step["id"] };
            let at = (Field::new("task").key(section).index(index), format!("/{section}/{index}"));
            found.rows(&step["for_each"], &Value::Null, true, &within(&at, "for_each"));
            let (with, at) = (&step["with"], within(&at, "with"));
            found.rows(with, schema, matches!(skill, "data.set" | "js.run" | "task.run" | "state.set"), &at);
            found.examples(&with["schema"], &within(&at, "schema"));
            let is_word = with["initial"].as_str().is_some_and(|it| it.len() <= LONGEST_WORD && !has_digit(it));
            if schema.get("x-state").is_some() && is_data(&with["initial"]) && !is_word && !is_rows(&with["initial"]) {
                found.add(&within(&at, "initial"), true);
            }
        }
    }
    samples
}

/// A field, with its JSON pointer.
type At = (Field, String);

fn within((field, pointer): &At, key: &str) -> At {
    (field.key(key), format!("{pointer}/{}", escaped(key)))
}

struct Search<'a> {
    samples: &'a mut Vec<Sample>,
    step: &'a Value,
}

impl Search<'_> {
    fn add(&mut self, (field, pointer): &At, is_needed: bool) {
        let identity = format!("{}/{}", self.step, pointer.splitn(4, '/').last().unwrap_or_default());
        self.samples.push(Sample { field: field.clone(), pointer: pointer.clone(), identity, is_needed });
    }

    /// Where a table is wanted, or `anywhere` in a value that is plain data.
    fn rows(&mut self, value: &Value, schema: &Value, anywhere: bool, at: &At) {
        let is_table = schema["x-widget"] == "rows" && !value.is_string() && is_data(value) && !has_template(value);
        match value {
            _ if is_table || (anywhere && is_rows(value)) => self.add(at, true),
            Value::Object(keys) => {
                for (key, inner) in keys {
                    self.rows(inner, &schema["properties"][key], anywhere, &within(at, key));
                }
            }
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.rows(item, &schema["items"], anywhere, &(at.0.index(index), format!("{}/{index}", at.1)));
                }
            }
            _ => {}
        }
    }

    /// Of a JSON Schema.
    fn examples(&mut self, schema: &Value, at: &At) {
        for key in ["examples", "example"].into_iter().filter(|key| schema.get(key).is_some()) {
            self.add(&within(at, key), false);
        }
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            self.examples(property, &within(&within(at, "properties"), name));
        }
        schema.get("items").into_iter().for_each(|items| self.examples(items, &within(at, "items")));
    }
}

fn escaped(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

fn has_digit(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_digit())
}

fn is_data(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains(char::is_alphanumeric),
        Value::Number(number) => number.as_i64().is_some_and(|whole| whole.to_string().len() > MOST_DIGITS),
        Value::Array(items) => !items.is_empty(),
        Value::Object(keys) => !keys.is_empty(),
        Value::Null | Value::Bool(_) => false,
    }
}

fn is_rows(value: &Value) -> bool {
    let is_row = |row: &Value| row.is_object() || row.is_array();
    value.as_array().is_some_and(|rows| rows.iter().any(is_row)) && !has_template(value)
}

fn has_template(value: &Value) -> bool {
    match value {
        Value::String(text) => is_computed(text),
        Value::Array(items) => items.iter().any(has_template),
        Value::Object(keys) => keys.values().any(has_template),
        _ => false,
    }
}
