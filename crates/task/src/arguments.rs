//! A step's `with`, compiled leaf by leaf so that no value can change the shape around it.

use std::collections::HashSet;

use lingshu_core::{Field, Problem};
use serde_json::Value;

use crate::tables::Rows;
use crate::template::{Expression, Text, has_template};

pub(crate) enum Arguments {
    Literal(Value),
    Expression(Expression),
    /// For a skill that takes a table, to which rows are passed without being loaded.
    Table(Expression),
    Text(Text),
    Url(Text),
    List(Vec<Arguments>),
    Map(Vec<(String, Arguments)>),
}

/// A field that holds a template, and the variables that it names.
pub(crate) type Use = (Field, HashSet<String>);

pub(crate) fn bad_template(field: &Field, message: String) -> Problem {
    field.problem("bad_template", message, "Mend the template; to write braces as text, use {% raw %}…{% endraw %}.")
}

pub(crate) fn template_in_code(field: &Field) -> Problem {
    let remedy = "Write it out in full, and pass values as variables, arguments or input.";
    field.problem("template_not_allowed", "a template here would let data become code", remedy)
}

/// Code has braces of its own, as in `docker ps --format '{{.Names}}'`.
fn looks_like_template(code: &str) -> bool {
    let mut between_braces = code.split("{{").skip(1).filter_map(|rest| rest.split_once("}}"));
    Text::compile(code).is_ok() || between_braces.any(|(inside, _)| Expression::compile(inside).is_ok())
}

impl Arguments {
    /// `schema` describes `value`, and may carry an `x-template` rule.
    pub fn compile(
        value: &Value,
        schema: &Value,
        field: &Field,
        uses: &mut Vec<Use>,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let rule = schema["x-template"].as_str();
        match value {
            Value::String(text) if rule == Some("code") && !(has_template(text) && looks_like_template(text)) => {
                Arguments::Literal(value.clone())
            }
            Value::String(text) if has_template(text) => {
                let compiled = Arguments::leaf(text, schema, field).unwrap_or_else(|problem| {
                    problems.push(problem);
                    Arguments::Literal(Value::Null)
                });
                uses.push((field.clone(), compiled.variables()));
                compiled
            }
            Value::Array(items) => {
                let program = (rule == Some("parts")).then(|| serde_json::json!({"x-template": "code"}));
                let item = |(index, item)| {
                    let schema = program.as_ref().filter(|_| index == 0).unwrap_or(&schema["items"]);
                    Self::compile(item, schema, &field.index(index), uses, problems)
                };
                Arguments::List(items.iter().enumerate().map(item).collect())
            }
            Value::Object(entries) => {
                let entry = |(key, entry): (&String, _)| {
                    (key.clone(), Self::compile(entry, &schema["properties"][key], &field.key(key), uses, problems))
                };
                Arguments::Map(entries.iter().map(entry).collect())
            }
            _ => Arguments::Literal(value.clone()),
        }
    }

    fn leaf(text: &str, schema: &Value, field: &Field) -> Result<Arguments, Problem> {
        let rule = schema["x-template"].as_str();
        if rule == Some("never") {
            let remedy = "Write it out in full. In SQL, write :name for a value and give it under `params`.";
            return Err(field.problem("template_not_allowed", "a template here would let data become code", remedy));
        }
        if matches!(rule, Some("code" | "parts")) {
            return Err(template_in_code(field));
        }
        if let Some(expression) = Expression::whole(text) {
            let takes_table = schema["x-widget"] == "rows";
            return Ok(if takes_table { Arguments::Table(expression) } else { Arguments::Expression(expression) });
        }
        let text = Text::compile(text).map_err(|message| bad_template(field, message))?;
        Ok(if rule == Some("url") { Arguments::Url(text) } else { Arguments::Text(text) })
    }

    fn variables(&self) -> HashSet<String> {
        match self {
            Arguments::Expression(expression) | Arguments::Table(expression) => expression.variables(),
            Arguments::Text(text) | Arguments::Url(text) => text.variables(),
            _ => HashSet::new(),
        }
    }

    /// `lent` receives the handles that are passed on.
    pub fn render(&self, scope: &minijinja::Value, lent: &mut Vec<Value>) -> Result<Value, String> {
        let json = |value: &minijinja::Value| serde_json::to_value(value).map_err(|error| error.to_string());
        match self {
            Arguments::Literal(value) => Ok(value.clone()),
            Arguments::Expression(expression) => json(&expression.evaluate(scope)?),
            Arguments::Table(expression) => {
                let value = expression.evaluate_rows(scope)?;
                Rows::of(&value).map_or_else(|| json(&value), |rows| Ok(rows.argument(lent)))
            }
            Arguments::Text(text) => text.render(scope).map(Value::String),
            Arguments::Url(text) => text.render_url(scope).map(Value::String),
            Arguments::List(items) => items.iter().map(|item| item.render(scope, lent)).collect(),
            Arguments::Map(entries) => {
                entries.iter().map(|(key, entry)| Ok((key.clone(), entry.render(scope, lent)?))).collect()
            }
        }
    }
}
