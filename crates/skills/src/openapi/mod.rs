//! Makes a skill of each operation in an OpenAPI 3 or Swagger 2 document.

mod arguments;
mod calling;
mod document;
mod operation;
mod plain;
mod shapes;

use std::collections::HashSet;

pub use calling::Operations;
pub(crate) use calling::fit;
use document::Document;
pub use document::fetch;
pub(crate) use document::words;
use lingshu_core::{Id, excerpt};
use lingshu_gate::Definition;
pub(crate) use plain::Plain;
use serde_json::Value;
use sha2::{Digest, Sha256};

pub const KIND: &str = "openapi";
pub const MOST_OPERATIONS: usize = 5000;
/// Of all of a space's definitions together, as JSON.
pub const MOST_BYTES: usize = 32 << 20;

const METHODS: [&str; 7] = ["get", "post", "put", "patch", "delete", "head", "options"];

pub struct Import {
    pub title: String,
    pub version: String,
    /// Each with its whole name, and its [`Definition`] as JSON.
    pub skills: Vec<(String, String)>,
    /// Each operation that gave no skill, and why.
    pub skipped: Vec<(String, String)>,
}

/// What the names of an API's skills begin with. No built-in skill does, now or later.
pub fn prefix(api: &str) -> String {
    format!("api.{api}.")
}

/// Letters of any script, digits, `-` and `_`.
pub fn slug(text: &str, longest: usize) -> String {
    let parts = text.split(|letter: char| !letter.is_alphanumeric() && letter != '-').filter(|part| !part.is_empty());
    Vec::from_iter(parts).join("_").chars().take(longest).collect()
}

/// It blocks.
pub fn import(text: &str, api: &str, connection: Id) -> Result<Import, String> {
    let document = Document::parse(text)?;
    let (mut skills, mut skipped, mut taken, mut bytes) = (Vec::new(), Vec::new(), HashSet::new(), 0);
    for (path, item) in
        document.root["paths"].as_object().into_iter().flatten().filter(|(path, _)| path.starts_with('/'))
    {
        let item = match document.resolve(item) {
            Ok(item) => item,
            Err(why) => {
                skipped.push((excerpt(path), why));
                continue;
            }
        };
        for (method, written) in METHODS.iter().filter_map(|method| Some((*method, item.get(method)?))) {
            match operation::define(&document, connection, method, path, item, written) {
                Ok(definition) => {
                    let json = serde_json::to_string::<Definition>(&definition).map_err(|error| error.to_string())?;
                    bytes += json.len();
                    skills.push((prefix(api) + &name_of(written, method, path, &mut taken), json));
                }
                Err(why) => skipped.push((format!("{} {}", method.to_uppercase(), excerpt(path)), why)),
            }
            if skills.len() + skipped.len() > MOST_OPERATIONS || bytes > MOST_BYTES || document.is_spent() {
                let size = MOST_BYTES >> 20;
                return Err(format!(
                    "the document is past the limit of {MOST_OPERATIONS} operations or {size} MiB of forms"
                ));
            }
        }
    }
    if skills.is_empty() {
        let why = skipped.first().map(|(_, why)| why.clone());
        return Err(why.unwrap_or_else(|| "the document describes no operations".to_owned()));
    }
    skipped.truncate(MOST_OPERATIONS);
    let info = &document.root["info"];
    Ok(Import { title: words(&info["title"], 100), version: words(&info["version"], 40), skills, skipped })
}

/// A name never depends on a count, which would give it to another operation once the document has changed.
fn name_of(operation: &Value, method: &str, path: &str, taken: &mut HashSet<String>) -> String {
    let own = slug(operation["operationId"].as_str().unwrap_or_default(), 120);
    let by_path = slug(&format!("{method} {}", path.replace('{', " by ")), 120);
    // A skill whose name ends like a script's is taken for one.
    let mut name = if matches!(&*own, "" | "sh" | "py") || taken.contains(&own) { by_path } else { own };
    if taken.contains(&name) {
        name = format!("{name}_{}", &hex::encode(Sha256::digest(path))[..8]);
    }
    taken.insert(name.clone());
    name
}
