//! An operation's arguments: one flat form, and the way back from it to the parts of a request.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::document::Document;
use super::shapes::Shape;
use crate::form::{Hints, Widget};

const MOST_ARGUMENTS: usize = 1000;
/// Past this many, the optional ones are folded away.
const MOST_SHOWN: usize = 8;

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Path,
    Query,
    Header,
    /// One field of the body.
    Field,
    /// The whole body, or its further fields.
    Body,
    /// A file in a form.
    Attachment,
    /// A file that is the body.
    File,
    SaveAs,
}

/// How a list or an object is written in an address or a form.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    #[default]
    Repeated,
    Joined(char),
    /// `filter[state]=open`
    Brackets,
    Json,
}

#[derive(Deserialize, Serialize)]
pub struct Argument {
    /// In the step's `with`.
    pub key: String,
    /// In the request.
    pub name: String,
    pub place: Place,
    pub style: Style,
}

pub struct Form<'a> {
    document: &'a Document,
    pub arguments: Vec<Argument>,
    properties: Map<String, Value>,
    required: Vec<String>,
    shapes: usize,
}

impl<'a> Form<'a> {
    pub fn new(document: &'a Document) -> Form<'a> {
        Form { document, arguments: Vec::new(), properties: Map::new(), required: Vec::new(), shapes: 0 }
    }

    /// `parameter` is null for what is not one.
    pub fn add(
        &mut self,
        name: &str,
        mut place: Place,
        shape: &Shape<'a>,
        is_required: bool,
        parameter: &Value,
        style: Style,
    ) -> Result<(), String> {
        let takes_files = place == Place::Attachment;
        let mut property = if takes_files && shape.is_file() {
            Map::from_iter([("type".into(), "string".into()), ("x-widget".into(), json!(Widget::File))])
        } else if takes_files && shape.item(self.document).is_file() {
            Map::from_iter([("type".into(), "array".into()), ("items".into(), json!({"type": "string"}))])
        } else {
            place = if takes_files { Place::Field } else { place };
            shape.schema(self.document, is_required, 0, &mut self.shapes)
        };
        property.extend(shape.hints(name, parameter));
        self.push(Argument { key: name.to_owned(), name: name.to_owned(), place, style }, property, is_required)
    }

    /// An argument of Lingshu's own.
    pub fn add_own(
        &mut self,
        key: &str,
        place: Place,
        schema: Value,
        hints: Hints,
        is_required: bool,
    ) -> Result<(), String> {
        let mut property: Map<_, _> = serde_json::from_value(schema).unwrap_or_default();
        property.extend(hints.into_keywords());
        self.push(
            Argument { key: key.to_owned(), name: String::new(), place, style: Style::Repeated },
            property,
            is_required,
        )
    }

    fn push(&mut self, mut argument: Argument, property: Map<String, Value>, is_required: bool) -> Result<(), String> {
        if self.arguments.len() >= MOST_ARGUMENTS || argument.key.len() > 200 {
            return Err(format!("it is past the limit of {MOST_ARGUMENTS} parameters, or of 200 bytes for a name"));
        }
        while self.properties.contains_key(&argument.key) {
            let place = match argument.place {
                Place::Query => "query",
                Place::Header => "header",
                Place::Field | Place::Attachment => "body",
                _ => "own",
            };
            argument.key = format!("{place}_{}", argument.key);
        }
        self.required.extend(is_required.then(|| argument.key.clone()));
        self.properties.insert(argument.key.clone(), property.into());
        self.arguments.push(argument);
        Ok(())
    }

    pub fn schema(&mut self) -> Value {
        let optional = self.properties.iter_mut().filter(|(key, _)| !self.required.contains(key));
        for (_, property) in optional.skip(MOST_SHOWN.saturating_sub(self.required.len())) {
            property["x-advanced"] = true.into();
        }
        let properties = std::mem::take(&mut self.properties);
        json!({"type": "object", "additionalProperties": false, "required": self.required, "properties": properties})
    }
}
