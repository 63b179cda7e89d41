//! What a `SKILL.md` says of its pack.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::needs::{self, Need};
use crate::{Result, front};

/// In characters.
const LONGEST_NAME: usize = 100;
const LONGEST_DESCRIPTION: usize = 4000;
const LONGEST_EMOJI: usize = 16;

/// It is stored as JSON, so a later version must still read it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub name: String,
    pub description: String,
    pub emoji: Option<String>,
    pub needs: Vec<Need>,
    /// All that it names, needed or not.
    pub variables: Vec<String>,
    /// Its author wants it used only when a person asks for it.
    pub unlisted: bool,
}

impl Manifest {
    /// With the instructions. A pack that gives no name has its `folder`'s.
    pub fn read<'a>(text: &'a str, folder: Option<&str>) -> Result<(Manifest, &'a str)> {
        let (front, instructions) = front::split(text)?;
        let keys = front::parse(&front)?;
        let name = words(&keys["name"]).or(folder.map(str::to_owned)).unwrap_or_default().trim().to_owned();
        if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(format!("SKILL.md needs a `name` of at most {LONGEST_NAME} characters, on one line"));
        }
        let description = words(&keys["description"]).filter(|text| text.chars().count() <= LONGEST_DESCRIPTION);
        let description = description.ok_or_else(|| {
            format!("SKILL.md needs a `description` of at most {LONGEST_DESCRIPTION} characters: what the pack does, and when to use it")
        })?;

        // Each program that reads packs has a key of its own under `metadata`.
        let vendors = keys["metadata"].as_object().into_iter().flat_map(|metadata| metadata.values());
        let places = Vec::from_iter([&keys, &keys["metadata"]].into_iter().chain(vendors));
        let (needs, variables) = needs::read(&places)?;
        let emoji = places.iter().find_map(|place| words(&place["emoji"]));
        let emoji = emoji.filter(|emoji| emoji.chars().count() <= LONGEST_EMOJI);
        let unlisted = keys["disable-model-invocation"] == true;
        Ok((Manifest { name, description, emoji, needs, variables, unlisted }, instructions))
    }
}

fn words(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
