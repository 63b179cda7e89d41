//! A document's schemas, as far as a form and the gate need them: types, choices and fields.
//!
//! Where a schema says more than that, or cannot be followed, a shape allows more. The service has the last word.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};

use super::document::{Document, list, words};

/// A cycle of references ends here too.
const DEEPEST: usize = 4;
const DEEPEST_MIX: usize = 8;
const MOST_CHOICES: usize = 300;
/// Below an operation's own fields, shapes are described up to this many.
const MOST_INNER_SHAPES: usize = 150;

/// One level of a schema, with its `$ref`, `allOf`, `oneOf` and `anyOf` worked in.
#[derive(Clone, Default)]
pub struct Shape<'a> {
    /// Any, if there are none.
    pub types: IndexSet<&'a str>,
    pub is_nullable: bool,
    choices: Option<Vec<&'a Value>>,
    /// Each with the schemas of which it fits at least one.
    pub fields: IndexMap<&'a str, Vec<&'a Value>>,
    pub required: IndexSet<&'a str>,
    items: Vec<&'a Value>,
    /// The schemas that it is made of, the nearest first.
    sources: Vec<&'a Value>,
}

impl<'a> Shape<'a> {
    pub fn of(document: &'a Document, alternatives: &[&'a Value]) -> Shape<'a> {
        Shape::any_of(document, alternatives.iter().copied(), &mut Vec::new())
    }

    fn any_of(
        document: &'a Document,
        schemas: impl Iterator<Item = &'a Value>,
        within: &mut Vec<&'a Value>,
    ) -> Shape<'a> {
        let (nulls, others): (Vec<_>, Vec<_>) = schemas.partition(|schema| schema["type"] == "null");
        document.spend(nulls.len());
        let shape = others
            .into_iter()
            .map(|schema| Shape::read(document, schema, within))
            .reduce(Shape::or)
            .unwrap_or_default();
        Shape { is_nullable: shape.is_nullable || !nulls.is_empty(), ..shape }
    }

    fn read(document: &'a Document, written: &'a Value, within: &mut Vec<&'a Value>) -> Shape<'a> {
        let Ok(schema) = document.resolve(written) else { return Shape::default() };
        if within.len() > DEEPEST_MIX
            || within.iter().any(|outer| std::ptr::eq(*outer, schema))
            || document.is_tangled()
        {
            return Shape::default();
        }
        let names = |value: &'a Value| list(value).iter().chain([value]).filter_map(Value::as_str);
        let fields = schema["properties"].as_object().into_iter().flatten();
        let choices = schema.get("const").map(std::slice::from_ref).unwrap_or(list(&schema["enum"]));
        let mut shape = Shape {
            types: names(&schema["type"]).filter(|name| *name != "null").collect(),
            is_nullable: schema["nullable"] == true || names(&schema["type"]).any(|name| name == "null"),
            choices: (1..=MOST_CHOICES).contains(&choices.len()).then(|| choices.iter().collect()),
            fields: fields.map(|(name, field)| (name.as_str(), vec![field])).collect(),
            required: names(&schema["required"]).collect(),
            items: Vec::from_iter(schema.get("items")),
            sources: vec![written, schema],
        };
        document.spend(
            4 + choices.len().min(MOST_CHOICES)
                + shape.fields.len()
                + list(&schema["required"]).len()
                + list(&schema["type"]).len(),
        );
        within.push(schema);
        for part in list(&schema["allOf"]) {
            shape = shape.and(Shape::read(document, part, within));
        }
        for key in ["oneOf", "anyOf"] {
            shape = shape.and(Shape::any_of(document, list(&schema[key]).iter(), within));
        }
        within.pop();
        if shape.types.is_empty() && !shape.fields.is_empty() {
            shape.types.insert("object");
        }
        shape
    }

    fn and(mut self, other: Shape<'a>) -> Shape<'a> {
        if self.types.is_empty() {
            self.types = other.types;
        }
        if self.items.is_empty() {
            self.items = other.items;
        }
        self.is_nullable |= other.is_nullable;
        self.choices = self.choices.or(other.choices);
        for (name, schemas) in other.fields {
            // A later part often adds only words to a field.
            let known = self.fields.entry(name).or_default();
            if known.is_empty() || schemas.iter().any(|schema| schema.get("type").or(schema.get("$ref")).is_some()) {
                *known = schemas;
            }
        }
        self.required.extend(other.required);
        self.sources.extend(other.sources);
        self
    }

    fn or(mut self, other: Shape<'a>) -> Shape<'a> {
        if self.types.is_empty() || other.types.is_empty() {
            self.types.clear();
        } else {
            self.types.extend(other.types);
        }
        self.choices = self
            .choices
            .zip(other.choices)
            .map(|(one, other)| [one, other].concat())
            .filter(|all| all.len() <= MOST_CHOICES);
        for (name, schemas) in other.fields {
            self.fields.entry(name).or_default().extend(schemas);
        }
        self.is_nullable |= other.is_nullable;
        self.required.retain(|name| other.required.contains(name));
        self.items.extend(other.items);
        self.sources.extend(other.sources);
        self
    }

    /// The nearest value of a keyword such as `description`.
    pub fn said(&self, keyword: &str) -> &'a Value {
        self.sources.iter().find_map(|schema| schema.get(keyword)).unwrap_or(&Value::Null)
    }

    pub fn is(&self, name: &str) -> bool {
        self.types.len() == 1 && self.types.contains(name)
    }

    pub fn item(&self, document: &'a Document) -> Shape<'a> {
        Shape::of(document, &self.items)
    }

    pub fn is_file(&self) -> bool {
        self.is("file")
            || self.said("format") == "binary"
            || self.said("contentMediaType") == "application/octet-stream"
    }

    /// The fields that a request may set, each with whether it must.
    pub fn writable(&self, document: &'a Document) -> impl Iterator<Item = (&'a str, Shape<'a>, bool)> {
        let fields = self
            .fields
            .iter()
            .map(move |(name, schemas)| (*name, Shape::of(document, schemas), self.required.contains(name)));
        fields.filter(|(_, shape, _)| shape.said("readOnly") != true)
    }

    /// Its JSON Schema. `count` is of the shapes that its operation has described so far.
    pub fn schema(
        &self,
        document: &'a Document,
        is_required: bool,
        depth: usize,
        count: &mut usize,
    ) -> Map<String, Value> {
        let (mut schema, takes_null) = (Map::new(), self.is_nullable || !is_required);
        let known = ["string", "integer", "number", "boolean", "array", "object"];
        if !self.types.is_empty() && self.types.iter().all(|name| known.contains(name)) {
            let mut types = self.types.clone();
            // A long id reaches a step as text, and a short one as a number.
            if types.contains("string") {
                schema.insert("x-text".into(), self.is("string").into());
                types.insert("number");
            } else if types.contains("integer") || types.contains("number") {
                let digits = if types.contains("number") { r"^-?\d+(\.\d+)?$" } else { r"^-?\d+$" };
                schema.insert("pattern".into(), digits.into());
                types.insert("string");
            }
            types.extend(takes_null.then_some("null"));
            schema.insert("type".into(), json!(Vec::from_iter(types)));
        }
        if let Some(choices) = &self.choices {
            schema.extend(self.choice_list(choices, takes_null).map(|choices| ("enum".to_owned(), choices)));
        }
        if depth < DEEPEST && *count < MOST_INNER_SHAPES {
            if !self.items.is_empty() {
                *count += 1;
                schema.insert("items".into(), self.item(document).schema(document, true, depth + 1, count).into());
            }
            if !self.fields.is_empty() && self.fields.len() <= MOST_INNER_SHAPES {
                *count += self.fields.len();
                let (mut properties, mut required) = (Map::new(), Vec::new());
                for (name, shape, is_required) in self.writable(document) {
                    let mut field = shape.schema(document, is_required, depth + 1, count);
                    field.extend(shape.hints(name, &Value::Null));
                    properties.insert(name.to_owned(), field.into());
                    required.extend(is_required.then_some(name));
                }
                schema.extend([("properties".into(), properties.into()), ("required".into(), json!(required))]);
            }
        }
        schema
    }

    /// Nothing unless each choice is short, and of the shape's type. Generators often quote the choices of a number.
    fn choice_list(&self, choices: &[&Value], takes_null: bool) -> Option<Value> {
        let choice = |choice: &&Value| match choice {
            Value::String(text) if text.len() > 200 => None,
            Value::String(text) if ["integer", "number", "boolean"].iter().any(|name| self.is(name)) => {
                Some(serde_json::from_str(text).ok().filter(|read: &Value| read.is_number() || read.is_boolean())?)
            }
            Value::Array(_) | Value::Object(_) => None,
            other => Some(Value::clone(other)),
        };
        let mut choices: IndexSet<Value> = choices.iter().map(choice).collect::<Option<_>>()?;
        choices.extend(takes_null.then_some(Value::Null));
        Some(choices.into_iter().collect())
    }

    /// For its form. A short description makes a better label than a name does, and in Chinese documents it usually is one.
    pub fn hints(&self, name: &str, parameter: &Value) -> Map<String, Value> {
        let said = |keyword| parameter.get(keyword).unwrap_or(self.said(keyword));
        let (about, name) = (words(said("description"), 300), words(&name.into(), 100));
        let is_label = |text: &String| !text.is_ascii() && text.chars().count() <= 16;
        let title = [words(said("title"), 100), about.clone()].into_iter().find(is_label);
        let help = match &title {
            Some(title) if *title == about || about.is_empty() => name.clone(),
            _ => about,
        };
        let both = |text: &str| json!({"en": text, "zh": text});
        let mut hints = Map::from_iter([("x-label".to_owned(), both(&title.unwrap_or(name)))]);
        hints.extend((!help.is_empty()).then(|| ("x-help".to_owned(), both(&help))));
        let example =
            [said("default"), said("example")].map(|value| words(value, 100)).into_iter().find(|text| !text.is_empty());
        // A switch shows it. Nothing is sent for it.
        hints.extend(said("default").as_bool().map(|usual| ("default".to_owned(), usual.into())));
        hints.extend(example.map(|example| ("x-example".to_owned(), example.into())));
        hints
    }
}
