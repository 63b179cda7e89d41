//! A table's `rows` as templates see them: a list that remembers its columns and, if it is kept in a
//! file, is loaded only once something looks inside it.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr, Serde};
use parking_lot::Mutex;
use serde_json::{Value as Json, json};

use crate::jinja::{off_runtime, weight};

/// In values, with text counting by its length. So much may one evaluation load, and so much is kept for the next.
const MOST_LOADED: usize = 8_000_000;
/// Finding a row takes a pass over those before it. So past this many, the whole table is loaded.
const MOST_SINGLE_ROWS: usize = 20;

/// Gives all the rows that a handle stands for, or just the one at an index, or says why not. It blocks.
pub type LoadRows = Box<dyn Fn(&Json, Option<usize>) -> Result<Vec<Json>, String> + Send + Sync>;

pub(crate) struct Tables {
    load: LoadRows,
    state: Mutex<Loaded>,
}

#[derive(Default)]
struct Loaded {
    /// By file, and then by the index of a row that was loaded alone.
    lists: HashMap<String, HashMap<Option<usize>, Value>>,
    weight: usize,
    /// Of the lists that the present evaluation has loaded.
    fresh_weight: usize,
    trouble: Option<String>,
}

pub(crate) enum Rows {
    Listed { columns: Json, types: Json, list: Value },
    Spilled { handle: Json, tables: Arc<Tables> },
}

impl Tables {
    pub fn new(load: LoadRows) -> Arc<Tables> {
        Arc::new(Tables { load, state: Mutex::default() })
    }

    /// A step's output, or a loop's list of them. Only the engine knows whether it `has_handles`; in
    /// any other output, what looks like one is data.
    pub fn output(self: &Arc<Self>, output: Json, has_handles: bool) -> Value {
        let is_table = |output: &Json| {
            let rows = &output["rows"];
            (rows.is_array() || (has_handles && rows.is_object())) && output["columns"].is_array()
        };
        let convert = |mut output: Json| {
            let rows = is_table(&output).then(|| match output["rows"].take() {
                handle @ Json::Object(_) => Rows::Spilled { handle, tables: self.clone() },
                list => {
                    let (columns, types) = (output["columns"].clone(), output["types"].clone());
                    Rows::Listed { columns, types, list: Serde(list).into() }
                }
            });
            match (rows.map(Value::from_object), output) {
                (Some(rows), Json::Object(fields)) => Value::from_pairs(fields.into_iter().map(|(key, field)| {
                    let field = if key == "rows" { rows.clone() } else { Serde(field).into() };
                    (key, field)
                })),
                (_, other) => Serde(other).into(),
            }
        };
        match output {
            Json::Array(items) if items.iter().any(is_table) => Vec::from_iter(items.into_iter().map(convert)).into(),
            one => convert(one),
        }
    }

    /// A list cannot refuse to be read, so whatever `work` made of one that would not load is thrown away.
    pub fn guard<T>(&self, work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
        let outcome = work();
        let mut state = self.state.lock();
        let trouble = state.trouble.take();
        state.fresh_weight = 0;
        if state.weight > MOST_LOADED {
            *state = Loaded::default();
        }
        trouble.map_or(outcome, Err)
    }

    fn row(&self, handle: &Json, index: usize) -> Option<Value> {
        let is_alone = self.state.lock().lists.get(file(handle)).is_none_or(|lists| {
            !lists.contains_key(&None) && (lists.len() < MOST_SINGLE_ROWS || lists.contains_key(&Some(index)))
        });
        let (only, place) = if is_alone { (Some(index), 0) } else { (None, index) };
        self.list(handle, only)?.get_item_by_index(place).ok()
    }

    fn list(&self, handle: &Json, only: Option<usize>) -> Option<Value> {
        let (mut state, file) = (self.state.lock(), file(handle));
        let known = |state: &Loaded| state.lists.get(file)?.get(&only).cloned();
        if state.trouble.is_none() && known(&state).is_none() {
            state.trouble = off_runtime(|| {
                let list = Value::from(Vec::from_iter(
                    (self.load)(handle, only)?.into_iter().map(|row| Value::from(Serde(row))),
                ));
                let weight = weight(&list, MOST_LOADED - state.fresh_weight).ok_or_else(|| {
                    format!("the tables read here are together over the limit of {MOST_LOADED} values")
                })?;
                (state.weight, state.fresh_weight) = (state.weight + weight, state.fresh_weight + weight);
                state.lists.entry(file.to_owned()).or_default().insert(only, list);
                Ok::<(), String>(())
            })
            .err();
        }
        known(&state)
    }
}

fn file(handle: &Json) -> &str {
    handle["file"].as_str().unwrap_or_default()
}

impl Rows {
    pub fn of(value: &Value) -> Option<&Rows> {
        value.downcast_object_ref()
    }

    /// What a skill that takes a table is given. A handle is added to `lent`.
    pub fn argument(&self, lent: &mut Vec<Json>) -> Json {
        match self {
            Rows::Listed { columns, types, list } => json!({"columns": columns, "types": types, "rows": list}),
            Rows::Spilled { handle, .. } => {
                lent.push(handle.clone());
                handle.clone()
            }
        }
    }

    fn list(&self) -> Option<Value> {
        match self {
            Rows::Listed { list, .. } => Some(list.clone()),
            Rows::Spilled { handle, tables } => tables.list(handle, None),
        }
    }
}

impl Object for Rows {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let index = key.as_usize().filter(|index| Some(*index) < self.enumerator_len())?;
        match &**self {
            Rows::Listed { list, .. } => list.get_item_by_index(index).ok(),
            Rows::Spilled { handle, tables } => tables.row(handle, index),
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.enumerator_len().unwrap_or_default())
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        match &**self {
            Rows::Listed { list, .. } => list.len(),
            Rows::Spilled { handle, .. } => handle["count"].as_u64().map(|count| count as usize),
        }
    }
}

impl fmt::Debug for Rows {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.list().fmt(f)
    }
}
