//! The type of a skill's `rows`.

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::IndexMap;
use lingshu_gate::{Failure, Shelf};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::reader::Source;
use crate::{Cell, Column, Reader, row};

const NOT_A_TABLE: &str = "this is not a table. Give the rows of an earlier step, or a list of objects";
/// Rows that share few keys would otherwise grow with the square of their number.
const MOST_LISTED_CELLS: usize = 50_000_000;

/// A list of objects, a handle, or a whole output that has either as its `rows`.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Value")]
pub struct Table {
    columns: Vec<Column>,
    count: usize,
    rows: Rows,
}

#[derive(Clone)]
enum Rows {
    Listed(Arc<[u8]>),
    File(String),
}

impl Table {
    pub fn open(&self, shelf: &Shelf) -> Result<Reader, Failure> {
        let source = match &self.rows {
            Rows::Listed(bytes) => Source::Memory(bytes.clone()),
            Rows::File(file) => Source::File(shelf.path(file).ok_or_else(|| Failure::permanent(NOT_A_TABLE))?),
        };
        Ok(Reader::new(shelf.clone(), self.columns.clone(), self.count, source))
    }

    /// The columns are the `declared` ones, and then every other key in the order of its first use.
    fn of_list(declared: Vec<Column>, list: &[Value]) -> Result<Table, String> {
        let objects: Vec<_> = list.iter().map(Value::as_object).collect::<Option<_>>().ok_or(NOT_A_TABLE)?;
        let mut types: IndexMap<&str, &str> = declared.iter().map(|of| (&*of.name, &*of.type_name)).collect();
        let known = types.len();
        for (key, value) in objects.iter().copied().flatten() {
            let entry = types.entry(key);
            if entry.index() >= known {
                let so_far = entry.or_insert("");
                *so_far = common_type(so_far, value);
            }
        }
        if objects.len() * types.len() > MOST_LISTED_CELLS {
            return Err(format!("the list has too many different keys: it is past {MOST_LISTED_CELLS} cells"));
        }
        let mut bytes = Vec::new();
        for object in objects {
            row::write(&mut bytes, types.len(), types.keys().map(|name| Cell::from(object.get(*name))));
        }
        let column =
            |(name, type_name): (&str, &str)| Column::new(name, if type_name.is_empty() { "other" } else { type_name });
        Ok(Table {
            columns: types.into_iter().map(column).collect(),
            count: list.len(),
            rows: Rows::Listed(bytes.into()),
        })
    }
}

impl Reader {
    pub fn of_list(rows: Vec<Map<String, Value>>) -> Result<Reader, Failure> {
        let list = Vec::from_iter(rows.into_iter().map(Value::Object));
        Table::of_list(Vec::new(), &list).map_err(Failure::permanent)?.open(&Shelf::default())
    }
}

/// `so_far` is empty until a cell has been filled.
fn common_type<'a>(so_far: &'a str, value: &Value) -> &'a str {
    let own = match value {
        Value::Null => return so_far,
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "text",
        _ => "other",
    };
    if so_far.is_empty() || so_far == own { own } else { "other" }
}

fn declared_columns(table: &Value) -> Vec<Column> {
    let column = |(index, name): (usize, &Value)| Some(Column::new(name.as_str()?, table["types"][index].as_str()?));
    let names = table["columns"].as_array().into_iter().flatten();
    names.enumerate().map(column).collect::<Option<_>>().unwrap_or_default()
}

impl TryFrom<Value> for Table {
    type Error = String;

    fn try_from(value: Value) -> Result<Table, String> {
        let rows = value.get("rows").unwrap_or(&value);
        match (rows.as_array(), rows["file"].as_str(), rows["count"].as_u64()) {
            (Some(list), ..) => Table::of_list(declared_columns(&value), list),
            (_, Some(file), Some(count)) => {
                Ok(Table { columns: declared_columns(rows), count: count as usize, rows: Rows::File(file.to_owned()) })
            }
            _ => Err(NOT_A_TABLE.to_owned()),
        }
    }
}

impl JsonSchema for Table {
    fn schema_name() -> Cow<'static, str> {
        "Table".into()
    }

    fn inline_schema() -> bool {
        true
    }

    /// The widget also tells templates that a table may be passed here without being loaded.
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["array", "object"], "x-widget": "rows"})
    }
}
