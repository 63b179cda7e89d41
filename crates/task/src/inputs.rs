//! Typed inputs: their declarations become a JSON Schema.

use indexmap::IndexMap;
use lingshu_core::{Field, Problem, Schema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Input {
    pub r#type: InputType,
    pub label: Option<String>,
    pub description: Option<String>,
    /// True unless there is a default.
    pub required: Option<bool>,
    pub default: Option<Value>,
    #[schemars(length(min = 1))]
    pub choices: Option<Vec<Value>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum InputType {
    #[default]
    String,
    Number,
    Integer,
    Boolean,
    Date,
    Array,
    Object,
}

impl Input {
    fn schema(&self) -> Value {
        let mut schema = match self.r#type {
            InputType::String => json!({"type": "string"}),
            InputType::Number => json!({"type": "number"}),
            InputType::Integer => json!({"type": "integer"}),
            InputType::Boolean => json!({"type": "boolean"}),
            InputType::Date => json!({"type": "string", "format": "date"}),
            InputType::Array => json!({"type": "array"}),
            InputType::Object => json!({"type": "object"}),
        };
        if let Some(choices) = &self.choices {
            schema["enum"] = json!(choices);
        }
        schema
    }

    pub(crate) fn must_be_given(&self) -> bool {
        self.default.is_none() && self.required != Some(false)
    }
}

impl crate::Document {
    /// Its inputs, as another program is told of them. A task that declares none takes any.
    pub fn input_schema(&self) -> Map<String, Value> {
        let (mut properties, mut required) = (Map::new(), Vec::new());
        for (name, input) in self.inputs.iter().flatten() {
            let mut schema = input.schema();
            let about = Vec::from_iter([&input.label, &input.description].into_iter().flatten().map(String::as_str));
            let notes = [
                ("description", (!about.is_empty()).then(|| json!(about.join(": ")))),
                ("default", input.default.clone()),
                // Some models' servers refuse a list that says nothing of its items.
                ("items", matches!(input.r#type, InputType::Array).then(|| json!({}))),
            ];
            notes.into_iter().filter_map(|(key, note)| Some((key, note?))).for_each(|(key, note)| schema[key] = note);
            properties.insert(name.clone(), schema);
            required.extend(input.must_be_given().then_some(name));
        }
        let schema = [("type", json!("object")), ("properties", properties.into()), ("required", json!(required))];
        schema.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }
}

pub(crate) struct Inputs {
    pub declared: IndexMap<String, Input>,
    /// The keys that triggers add. They may also be given by hand, to try the task.
    pub events: Vec<&'static str>,
    schema: Schema,
}

impl Inputs {
    pub fn compile(
        declared: &IndexMap<String, Input>,
        events: Vec<&'static str>,
        problems: &mut Vec<Problem>,
    ) -> Inputs {
        let mut properties: Map<_, _> =
            events.iter().map(|key| ((*key).to_owned(), json!({"type": "object"}))).collect();
        properties.extend(declared.iter().map(|(name, input)| (name.clone(), input.schema())));
        let required: Vec<_> =
            declared.iter().filter(|(_, input)| input.must_be_given()).map(|(name, _)| name).collect();
        let schema = json!({"properties": properties, "required": required, "additionalProperties": false});
        let schema = Schema::new(schema).expect("declarations make a valid schema");

        let defaults = declared.iter().filter_map(|(name, input)| Some((name.clone(), input.default.clone()?)));
        let faults = schema.problems(&defaults.collect(), &Field::new("inputs"));
        let faults = faults.into_iter().filter(|fault| fault.code != "missing");
        problems.extend(faults.map(|fault| Problem { field: fault.field.key("default"), ..fault }));
        Inputs { declared: declared.clone(), events, schema }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.declared.keys().map(String::as_str).chain(self.events.iter().copied())
    }

    /// Checks a run's input, and fills in defaults; an optional input without one becomes null.
    pub fn complete(&self, mut given: Map<String, Value>) -> Result<Value, Vec<Problem>> {
        given.retain(|_, value| !value.is_null());
        let mut input = Value::Object(given);
        let problems = self.schema.problems(&input, &Field::new("input"));
        if !problems.is_empty() {
            return Err(problems);
        }
        for (name, declared) in &self.declared {
            if input.get(name).is_none() {
                input[name] = declared.default.clone().unwrap_or_default();
            }
        }
        Ok(input)
    }
}
