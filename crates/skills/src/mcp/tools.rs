//! From a server's tool to the definition of its skill, and from a step back to a call of the tool.

use lingshu_core::{Effect, Id};
use lingshu_gate::{Call, Definition, Failure, is_light, off_thread, off_thread_unless};
use lingshu_mcp::{Session, Tool};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::output;
use crate::openapi::{Plain, fit, slug, words};

const LONGEST_NAME: usize = 128;

#[derive(Deserialize, Serialize)]
pub struct Recipe {
    pub connection: Id,
    /// As its server calls it.
    pub tool: String,
    /// The arguments for which null is a value. For the others it means that they are left out.
    nullable: Vec<String>,
}

impl Recipe {
    pub fn of(definition: &Definition) -> Result<Recipe, Failure> {
        Recipe::deserialize(&definition.recipe).map_err(Failure::permanent)
    }
}

/// It depends on no other tool, so it stays when they come and go.
pub fn skill_name(server: &str, tool: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
    let name = format!("mcp.{server}.{tool}");
    // A skill whose name ends like a script's is taken for one.
    if (1..=LONGEST_NAME).contains(&tool.len())
        && tool.chars().all(is_plain)
        && ![".sh", ".py"].iter().any(|ending| name.ends_with(ending))
    {
        return name;
    }
    format!("mcp.{server}.{}_{}", slug(tool, LONGEST_NAME), &hex::encode(Sha256::digest(tool))[..8])
}

/// As a write, since a server's own hints are not trusted. It blocks.
pub fn define(Tool { name, title, description, schema: original }: Tool, connection: Id) -> Result<Definition, String> {
    let Plain { mut schema, nullable } = Plain::of(&original)?;
    schema["x-for-model"] = original;
    Ok(Definition {
        kind: super::KIND.to_owned(),
        title: words(&title.unwrap_or_else(|| name.clone()).into(), 100),
        description: words(&description.into(), 4000),
        effect: Effect::Write,
        schema,
        recipe: json!(Recipe { connection, tool: name, nullable }),
    })
}

/// `server` names the folder for the files that it answers with.
pub async fn call(
    session: &Session,
    server: &str,
    definition: &Definition,
    mut given: Value,
    call: &Call,
) -> Result<Value, Failure> {
    let (Recipe { tool, nullable, .. }, schema) = (Recipe::of(definition)?, definition.schema.clone());
    let arguments = off_thread_unless(is_light(&given), move || {
        fit(&mut given, &schema);
        let mut arguments: serde_json::Map<String, Value> =
            serde_json::from_value(given).map_err(Failure::permanent)?;
        arguments.retain(|name, value| !value.is_null() || nullable.contains(name));
        Ok(arguments)
    });
    let outcome = session.call(tool, arguments.await?).await?;
    let place = output::Place::of(server, call);
    // The tool has done its work, so nothing that fails now may have it called again.
    off_thread(move || output::of(outcome, &place)).await.map_err(|failure| Failure::permanent(failure.message))
}
