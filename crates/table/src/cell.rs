use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::number::{has_inexact, parse_json};

/// A JSON value that borrows its text. Dates are ISO text, and so is a number that a float would change.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cell<'a> {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Cow<'a, str>),
    /// Anything else, such as a list, as JSON text.
    Json(Cow<'a, str>),
}

impl Cell<'_> {
    /// A database's JSON. Where its value could not give that back, the cell keeps the text.
    pub fn of_json(text: &str) -> Cell<'static> {
        let whole = Cell::Json(text.trim().into());
        match parse_json(text) {
            Ok(Some(value)) if !whole.says_more_than_its_value() => value.into(),
            _ => whole.into_owned(),
        }
    }

    /// As a value, a long number within JSON is a string, and JSON's own `null` is no cell at all.
    pub(crate) fn says_more_than_its_value(&self) -> bool {
        matches!(self, Cell::Json(json) if json == "null" || has_inexact(json))
    }

    pub fn to_value(&self) -> Value {
        match self {
            Cell::Null => Value::Null,
            Cell::Bool(truth) => (*truth).into(),
            Cell::Int(whole) => (*whole).into(),
            Cell::Float(float) => (*float).into(),
            Cell::Text(text) => text.as_ref().into(),
            Cell::Json(json) => parse_json(json).ok().flatten().unwrap_or_else(|| json.as_ref().into()),
        }
    }

    /// As a person would type it: null is empty, and 2.0 is `2`.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Cell::Null => "".into(),
            Cell::Json(json) if json == "null" => "".into(),
            Cell::Bool(truth) => truth.to_string().into(),
            Cell::Int(whole) => whole.to_string().into(),
            Cell::Float(float) => float.to_string().into(),
            Cell::Text(text) | Cell::Json(text) => text.as_ref().into(),
        }
    }

    /// Null, or nothing but spaces.
    #[inline]
    pub fn is_blank(&self) -> bool {
        match self {
            Cell::Text(text) => text.chars().all(char::is_whitespace),
            Cell::Json(json) => json == "null",
            other => matches!(other, Cell::Null),
        }
    }

    pub fn into_owned(self) -> Cell<'static> {
        match self {
            Cell::Null => Cell::Null,
            Cell::Bool(truth) => Cell::Bool(truth),
            Cell::Int(whole) => Cell::Int(whole),
            Cell::Float(float) => Cell::Float(float),
            Cell::Text(text) => Cell::Text(text.into_owned().into()),
            Cell::Json(json) => Cell::Json(json.into_owned().into()),
        }
    }
}

impl Serialize for Cell<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Cell::Text(text) => to.serialize_str(text),
            other => other.to_value().serialize(to),
        }
    }
}

impl<'a> From<&'a Value> for Cell<'a> {
    fn from(value: &'a Value) -> Cell<'a> {
        match value {
            Value::Null => Cell::Null,
            Value::Bool(truth) => Cell::Bool(*truth),
            Value::Number(number) if number.is_i64() => number.as_i64().into(),
            Value::Number(number) if number.is_f64() => number.as_f64().into(),
            Value::String(text) => Cell::Text(text.into()),
            other => Cell::Json(other.to_string().into()),
        }
    }
}

impl From<Value> for Cell<'_> {
    fn from(value: Value) -> Self {
        match value {
            Value::String(text) => text.into(),
            other => Cell::from(&other).into_owned(),
        }
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Cell<'a> {
        Cell::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Cell::Text(text.into())
    }
}

impl From<bool> for Cell<'_> {
    fn from(truth: bool) -> Self {
        Cell::Bool(truth)
    }
}

impl From<i64> for Cell<'_> {
    fn from(whole: i64) -> Self {
        Cell::Int(whole)
    }
}

impl From<f64> for Cell<'_> {
    fn from(float: f64) -> Self {
        Cell::Float(float)
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(cell: Option<T>) -> Cell<'a> {
        cell.map_or(Cell::Null, Into::into)
    }
}
