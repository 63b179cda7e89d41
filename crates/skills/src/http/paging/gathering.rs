//! Makes one table of the items of many pages. A column may first appear on the last of them.

use indexmap::IndexMap;
use lingshu_gate::{Failure, Shelf};
use lingshu_table::{Cell, Column, Sink};
use serde_json::{Map, Value};

const MOST_COLUMNS: usize = 4096;

pub struct Gathering {
    shelf: Shelf,
    /// Each item as one cell of JSON.
    items: Sink,
    /// With its type, once it has had a value.
    columns: IndexMap<String, Option<&'static str>>,
}

impl Gathering {
    pub fn new(shelf: Shelf) -> Gathering {
        Gathering { items: Sink::new(&shelf, [Column::new("item", "text")]), shelf, columns: IndexMap::new() }
    }

    pub fn count(&self) -> usize {
        self.items.count()
    }

    /// It blocks.
    pub fn add(&mut self, item: Value) -> Result<(), Failure> {
        let fields = match item {
            Value::Object(fields) => fields,
            other => Map::from_iter([("value".to_owned(), other)]),
        };
        for (name, value) in &fields {
            let known = self.columns.entry(name.clone()).or_default();
            *known = match (*known, type_of(value)) {
                (Some(old), Some(new)) if old != new => Some("other"),
                (old, new) => old.or(new),
            };
        }
        if self.columns.len() > MOST_COLUMNS {
            return Err(Failure::permanent(format!(
                "the list's items are past the limit of {MOST_COLUMNS} different fields"
            )));
        }
        self.items.push([Value::Object(fields).to_string()])
    }

    /// It blocks.
    pub fn finish(self) -> Result<Value, Failure> {
        let columns = self.columns.iter().map(|(name, kind)| Column::new(name.as_str(), kind.unwrap_or("text")));
        let (mut table, mut items) = (Sink::new(&self.shelf, columns), self.items.into_reader()?);
        while let Some(item) = items.next_row()? {
            let fields: Map<String, Value> = serde_json::from_str(&item.get(0).text()).map_err(Failure::permanent)?;
            table.push(self.columns.keys().map(|name| fields.get(name).map_or(Cell::Null, Cell::from)))?;
        }
        table.finish()
    }
}

fn type_of(value: &Value) -> Option<&'static str> {
    match value {
        Value::Null => None,
        Value::Bool(_) => Some("boolean"),
        Value::Number(_) => Some("number"),
        Value::String(_) => Some("text"),
        Value::Array(_) | Value::Object(_) => Some("other"),
    }
}
