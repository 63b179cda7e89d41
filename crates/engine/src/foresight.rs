//! What a call will reach for, as far as its schema and arguments tell.

use lingshu_core::{Effect, Id};
use lingshu_gate::{Bounds, Failure, Foreseen, Group};
use serde_json::Value;

use crate::{Engine, patiently};

impl Engine {
    pub(crate) async fn foresee(&self, space: Id, skill: &str, arguments: &Value) -> Result<Foreseen, Failure> {
        let (mut foreseen, mut connections) = (Foreseen::default(), Vec::new());
        if let Some(entry) = self.registry.get(skill) {
            foreseen.runs_a_program = matches!(entry.spec.group, Group::Code) && entry.spec.effect != Effect::Read;
            gather(entry.schema.json(), arguments, &mut foreseen, &mut connections);
        } else if let Some(added) = patiently(|| self.added_skill(space, skill)).await.map_err(Failure::not_applied)? {
            connections.extend(added.definition.recipe["connection"].as_str().map(str::to_owned));
            gather(added.schema.json(), arguments, &mut foreseen, &mut connections);
        }
        for name in connections {
            // One that is missing is for the call to report.
            let row = patiently(|| self.store.connection(space, &name)).await.map_err(Failure::not_applied)?;
            foreseen.connections.extend(row.map(|row| self.unsealed(&row)).transpose()?);
        }
        Ok(foreseen)
    }

    pub(crate) async fn bounds(&self, space: Id, skill: &str, written: &Value) -> Result<Bounds, Failure> {
        if let Some(entry) = self.registry.get(skill) {
            return Ok(Bounds::of(skill, entry.schema.json(), written));
        }
        let added = patiently(|| self.added_skill(space, skill)).await.map_err(Failure::not_applied)?;
        Ok(added.map(|added| Bounds::of(skill, added.schema.json(), written)).unwrap_or_default())
    }
}

fn gather(schema: &Value, value: &Value, foreseen: &mut Foreseen, connections: &mut Vec<String>) {
    match value {
        Value::String(text) => match schema["x-widget"].as_str() {
            Some("connection") => connections.push(text.clone()),
            Some("file" | "path") => foreseen.paths.push(text.clone()),
            _ if schema["x-template"] == "url" => foreseen.urls.extend(text.parse().ok()),
            _ => {}
        },
        Value::Array(items) if schema.is_object() => {
            let schema = if schema.get("x-widget").is_some() { schema } else { &schema["items"] };
            items.iter().for_each(|item| gather(schema, item, foreseen, connections));
        }
        Value::Object(keys) if schema.is_object() => {
            keys.iter().for_each(|(key, value)| gather(&schema["properties"][key], value, foreseen, connections));
        }
        _ => {}
    }
}
