use std::time::Duration;

use lingshu_core::{Field, Problem, Schema};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Error {
    pub kind: Kind,
    /// Stable, for programs and translations.
    pub code: &'static str,
    pub detail: String,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Malformed,
    Unauthenticated,
    Forbidden,
    NotFound,
    Conflict,
    TooLarge,
    Invalid,
    /// With how long to wait.
    TooMany(Duration),
    Unavailable,
    Internal,
}

impl Error {
    pub fn new(kind: Kind, code: &'static str, detail: impl Into<String>) -> Error {
        Error { kind, code, detail: detail.into(), problems: Vec::new() }
    }

    /// Also for what belongs to another space, which must look no different.
    pub fn not_found(what: &str) -> Error {
        Error::new(Kind::NotFound, "not_found", format!("there is no such {what}"))
    }

    pub fn conflict(code: &'static str, detail: impl Into<String>) -> Error {
        Error::new(Kind::Conflict, code, detail)
    }

    pub fn invalid(problems: Vec<Problem>) -> Error {
        let detail = match problems.as_slice() {
            [only] => only.to_string(),
            _ => format!("there are {} problems", problems.len()),
        };
        Error { problems, ..Error::new(Kind::Invalid, "invalid", detail) }
    }

    pub fn bad_field(field: &str, code: &str, message: impl Into<String>, remedy: impl Into<String>) -> Error {
        Error::invalid(vec![Field::new(field).problem(code, message, remedy)])
    }

    pub fn internal(detail: impl ToString) -> Error {
        Error::new(Kind::Internal, "internal", detail.to_string())
    }

    /// Words a clash of unique names for the user.
    pub(crate) fn name_taken(self, what: &str, name: &str) -> Error {
        match self.kind {
            Kind::Conflict => Error::conflict("name_taken", format!("there is already a {what} called `{name}`")),
            _ => self,
        }
    }
}

impl From<lingshu_store::Error> for Error {
    fn from(error: lingshu_store::Error) -> Error {
        use lingshu_store::Error::*;
        match error {
            Conflict => Error::conflict("conflict", "it was changed meanwhile; read it again"),
            Unavailable(_) | InUse | Closed => Error::new(Kind::Unavailable, "unavailable", error.to_string()),
            Failed(_) => Error::internal(error),
        }
    }
}

impl From<lingshu_engine::KeyError> for Error {
    fn from(error: lingshu_engine::KeyError) -> Error {
        Error::internal(error)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Error {
        lingshu_store::Error::from(error).into()
    }
}

pub(crate) fn refuse_any(problems: Vec<Problem>) -> Result<()> {
    if problems.is_empty() { Ok(()) } else { Err(Error::invalid(problems)) }
}

/// Reads a document that a person wrote, with each problem at its field.
pub(crate) fn read_checked<T: DeserializeOwned>(schema: &Schema, json: Value) -> Result<T> {
    let problems = schema.problems(&json, &Field::default());
    if !problems.is_empty() {
        return Err(Error::invalid(problems));
    }
    serde_json::from_value(json)
        .map_err(|error| Error::bad_field("", "unreadable", error.to_string(), "Mend that value."))
}

/// Drops the keys that an answer adds, so that what was read can be sent back.
pub(crate) fn without_keys(mut json: Value, added: &[&str]) -> Value {
    json.as_object_mut().into_iter().for_each(|keys| keys.retain(|key, _| !added.contains(&key.as_str())));
    json
}

/// A name that people type and lists show: one line, not blank, and short enough to index.
pub(crate) fn check_name(field: &str, name: &str) -> Result<()> {
    if name.trim().is_empty() || name.chars().count() > 100 || name.contains(char::is_control) {
        return Err(Error::bad_field(
            field,
            "bad_name",
            "that cannot be a name",
            "Use 1 to 100 characters on one line.",
        ));
    }
    Ok(())
}
