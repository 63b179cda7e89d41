//! Task and connection files, and their problems placed on lines.

use std::io::Read;
use std::path::{Path, PathBuf};

use lingshu_core::{Field, Problem};
use lingshu_task::MOST_DOCUMENT_BYTES;
use lingshu_task::yaml::{self, Lines};
use serde_json::{Map, Value, json};

use crate::BadInput;

pub struct Source {
    pub path: PathBuf,
    pub value: Value,
    text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Source, BadInput> {
        let bad = |message: &dyn std::fmt::Display| BadInput(format!("{}: {message}", path.display()));
        let mut bytes = Vec::new();
        let file = std::fs::File::open(path).map(|file| file.take(MOST_DOCUMENT_BYTES as u64 + 1));
        file.and_then(|mut file| file.read_to_end(&mut bytes)).map_err(|error| bad(&error))?;
        if bytes.len() > MOST_DOCUMENT_BYTES {
            return Err(bad(&format!("the file is past the limit of {} MiB", MOST_DOCUMENT_BYTES >> 20)));
        }
        let (text, false) = lingshu_app::decode(&bytes, None) else { return Err(bad(&"save this file as UTF-8")) };
        Ok(Source { path: path.into(), value: yaml::parse(&text).map_err(|error| bad(&error))?, text })
    }

    /// One line for each, in the file's order. `root` is where in the file their fields start.
    pub fn describe(&self, root: &Field, problems: &[Problem]) -> String {
        let lines = Lines::of(&self.text);
        let mut placed =
            Vec::from_iter(problems.iter().map(|problem| (lines.line(&root.key(&problem.field.0)), problem)));
        placed.sort_by_key(|(line, _)| *line);
        let described = placed.iter().map(|(line, problem)| format!("{}:{line}: {problem}", self.path.display()));
        described.collect::<Vec<_>>().join("\n")
    }

    /// The refusal of this file, or of a part of it.
    pub fn refusal(&self, root: &Field, problems: &[Problem], detail: &str) -> BadInput {
        BadInput(if problems.is_empty() {
            format!("{}: {detail}", self.path.display())
        } else {
            self.describe(root, problems)
        })
    }

    /// The entries of a list, each with its place.
    pub fn entries(&self, keys: &str) -> Result<Vec<(Field, &Value)>, BadInput> {
        let expected = || self.refusal(&Field::default(), &[], &format!("this must be a list, each entry with {keys}"));
        let entries = self.value.as_array().ok_or_else(expected)?.iter().enumerate();
        Ok(entries.map(|(index, entry)| (Field::default().index(index), entry)).collect())
    }

    pub fn connections(&self) -> Result<Vec<(Field, &Value)>, BadInput> {
        let entries = self.entries("name, kind, config and secret")?;
        // Caught here, since a general message would quote the value.
        if let Some((place, _)) = entries.iter().find(|(_, it)| !it["secret"].is_string() && !it["secret"].is_null()) {
            let problem = Field::new("secret").problem("wrong_type", "a secret is text", "Put it in quotes.");
            return Err(self.refusal(place, &[problem], ""));
        }
        Ok(entries)
    }
}

/// An OpenAPI document's address or its text, as a request to import it gives them.
pub fn api_source(source: &str) -> Result<Value, BadInput> {
    if source.starts_with("http://") || source.starts_with("https://") {
        return Ok(json!({"url": source}));
    }
    let bytes = std::fs::read(source).map_err(|error| BadInput(format!("{source}: {error}")))?;
    Ok(json!({"document": lingshu_app::decode(&bytes, None).0}))
}

pub fn parse_input(json: &str) -> Result<Map<String, Value>, String> {
    serde_json::from_str(&lingshu_app::protect_numbers(json))
        .map_err(|error| format!(r#"{error}; write a JSON object, such as '{{"unit": "A"}}'"#))
}
