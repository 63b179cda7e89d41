//! A form for arguments that a JSON Schema describes by itself, with no API around it.

use serde_json::Value;

use super::arguments::{Form, Place, Style};
use super::document::Document;
use super::shapes::Shape;

pub struct Plain {
    pub schema: Value,
    /// The arguments that the original lets be null.
    pub nullable: Vec<String>,
}

impl Plain {
    /// It blocks.
    pub fn of(original: &Value) -> Result<Plain, String> {
        let document = Document::of(original.clone());
        let whole = Shape::of(&document, &[&document.root]);
        let (mut form, mut nullable) = (Form::new(&document), Vec::new());
        for (name, shape, is_required) in whole.writable(&document) {
            form.add(name, Place::Field, &shape, is_required, &Value::Null, Style::Repeated)?;
            nullable.extend(shape.is_nullable.then(|| name.to_owned()));
        }
        let (mut schema, further) = (form.schema(), whole.said("additionalProperties"));
        if further != false && (whole.fields.is_empty() || !further.is_null()) {
            schema["additionalProperties"] = true.into();
        }
        Ok(Plain { schema, nullable })
    }
}
