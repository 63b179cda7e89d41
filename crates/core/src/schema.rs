//! JSON Schema checks, reported as problems that a non-programmer can act on.

use std::sync::OnceLock;

use jsonschema::error::{TypeKind, ValidationErrorKind as Kind};
use jsonschema::{JsonType, ValidationError, Validator};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

use crate::{Field, MOST_PROBLEMS, Period, Problem, excerpt, suggest};

pub struct Schema {
    json: Value,
    /// A derived schema's is compiled when it is first needed, since a server uses few of them.
    validator: OnceLock<Validator>,
}

fn compile(json: &Value) -> Result<Validator, String> {
    let options = jsonschema::options()
        .with_format("period", |text: &str| Period(text.into()).duration().is_ok())
        .should_validate_formats(true);
    options.build(json).map_err(|error| error.to_string())
}

impl Schema {
    pub fn new(json: Value) -> Result<Schema, String> {
        Ok(Schema { validator: compile(&json)?.into(), json })
    }

    pub fn of<T: JsonSchema>() -> Schema {
        let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
        let json = settings.into_generator().into_root_schema_for::<T>().to_value();
        Schema { json, validator: OnceLock::new() }
    }

    pub fn json(&self) -> &Value {
        &self.json
    }

    /// Everything wrong with `value`, which stands at `root` in its document.
    pub fn problems(&self, value: &Value, root: &Field) -> Vec<Problem> {
        let validator = self.validator.get_or_init(|| compile(&self.json).expect("a derived schema is valid"));
        if validator.is_valid(value) {
            return Vec::new();
        }
        let errors = validator.iter_errors(value);
        errors.flat_map(|error| self.explain(&error, locate(&error, value, root))).take(MOST_PROBLEMS).collect()
    }

    fn explain(&self, error: &ValidationError, field: Field) -> Vec<Problem> {
        let found = excerpt(&error.instance().to_string());
        let problem = match error.kind() {
            Kind::AdditionalProperties { unexpected } => {
                let known = error.schema_path().as_str().replace("/additionalProperties", "/properties");
                let known = self.json.pointer(&known).and_then(Value::as_object);
                let unknown = |key: &String| {
                    let remedy = suggest(key, known.into_iter().flat_map(|keys| keys.keys().map(String::as_str)));
                    let key = excerpt(key);
                    field.key(&key).problem("unknown_key", format!("`{key}` is not a key here"), remedy)
                };
                return unexpected.iter().take(MOST_PROBLEMS).map(unknown).collect();
            }
            Kind::Required { property } => {
                let key = property.as_str().unwrap_or_default();
                field.key(key).problem("missing", format!("`{key}` is missing"), format!("Add `{key}`."))
            }
            Kind::Type { kind } => {
                let wanted = match kind {
                    TypeKind::Single(one) => type_name(*one).to_owned(),
                    TypeKind::Multiple(many) => {
                        many.iter().filter(|one| *one != JsonType::Null).map(type_name).collect::<Vec<_>>().join(" or ")
                    }
                };
                let hint = if wanted == "text" { ", in quotes" } else { "" };
                field.problem("wrong_type", format!("{found} is not {wanted}"), format!("Give {wanted}{hint}."))
            }
            Kind::Enum { options } => {
                let choices = options.as_array().into_iter().flatten().filter(|choice| !choice.is_null());
                let choices: Vec<String> = choices.map(|choice| choice.to_string().replace('"', "")).collect();
                let remedy = suggest(found.trim_matches('"'), choices.iter().map(String::as_str));
                field.problem("unknown_choice", format!("{found} is not one of the choices"), remedy)
            }
            Kind::Format { format } if format == "period" => field.problem(
                "bad_period",
                format!("{found} is not a length of time of up to 366 days"),
                "Write it like 30s, 10m, 2h or 1d.",
            ),
            Kind::Format { format } if format == "date" => {
                field.problem("bad_date", format!("{found} is not a date"), "Write it like 2027-01-31.")
            }
            _ => field.problem("out_of_range", error.masked_with(found).to_string(), "Keep it within that limit."),
        };
        vec![problem]
    }
}

/// Walks the value too, since a pointer alone cannot tell the key `0` from the first item.
fn locate(error: &ValidationError, mut value: &Value, root: &Field) -> Field {
    let mut field = root.clone();
    for segment in error.instance_path().iter().map(|segment| segment.to_string()) {
        (field, value) = match segment.parse::<usize>() {
            Ok(index) if value.is_array() => (field.index(index), &value[index]),
            _ => (field.key(&segment), &value[&segment]),
        };
    }
    field
}

fn type_name(kind: JsonType) -> &'static str {
    match kind {
        JsonType::Array => "a list",
        JsonType::Boolean => "true or false",
        JsonType::Integer => "a whole number",
        JsonType::Null => "null",
        JsonType::Number => "a number",
        JsonType::Object => "a set of keys and values",
        JsonType::String => "text",
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_problem_comes_with_its_field_and_a_remedy() {
        let schema = Schema::new(json!({
            "required": ["url"],
            "additionalProperties": false,
            "properties": {
                "url": {"type": "string"},
                "method": {"enum": ["GET", "POST"]},
                "waits": {"items": {"format": "period"}},
            },
        }));
        let value = json!({"ulr": "x", "method": "PSOT", "waits": ["1s", "soon"]});
        let mut found: Vec<String> =
            schema.unwrap().problems(&value, &Field::new("with")).iter().map(Problem::to_string).collect();
        found.sort();
        assert_eq!(
            found,
            [
                "with.method: \"PSOT\" is not one of the choices. Did you mean `POST`?",
                "with.ulr: `ulr` is not a key here. Did you mean `url`?",
                "with.url: `url` is missing. Add `url`.",
                "with.waits[1]: \"soon\" is not a length of time of up to 366 days. Write it like 30s, 10m, 2h or 1d.",
            ]
        );
    }
}
