//! The collections that a task names. Like agents, they are stored by id and shown by name.

use lingshu_core::Id;
use lingshu_store::CollectionRow;
use serde_json::Value;

use super::checking::{entries, literal};
use crate::{App, Error, Result};

const SKILLS: &str = "knowledge.";

/// Each place in a document that names a collection: its JSON pointer, and that name.
fn references(document: &Value) -> Vec<(String, String)> {
    let in_step = |(_, pointer, step): (_, String, &Value)| {
        step["skill"].as_str().filter(|skill| skill.starts_with(SKILLS))?;
        Some((pointer + "/with/collection", literal(&step["with"]["collection"])?.to_owned()))
    };
    entries(document).filter_map(in_step).collect()
}

impl App {
    /// One that does not exist stays as it is written.
    pub(super) fn rewrite_collections(&self, space: Id, document: &mut Value, write: fn(&CollectionRow) -> Value) {
        for (pointer, name) in references(document) {
            if let (Some(row), Some(place)) = (self.knowledge.known_as(space, &name), document.pointer_mut(&pointer)) {
                *place = write(&row);
            }
        }
    }

    pub(crate) async fn refuse_if_tasks_use(&self, collection: &CollectionRow) -> Result<()> {
        let known_as = [collection.id.to_string(), collection.name.clone()];
        let uses_it = |document: &Value| references(document).iter().any(|(_, name)| known_as.contains(name));
        let Some(names) = self.some_tasks(collection.space_id, SKILLS, uses_it).await? else { return Ok(()) };
        let message = format!("tasks use this collection, such as `{names}`; change or delete them first");
        Err(Error::conflict("in_use", message))
    }
}
