//! Rows in JSON: a list of objects, one object to a line, or a list under a key. One pass finds the
//! lists and their columns, and a second takes the rows, so only one row is ever in memory.

mod walk;

use indexmap::IndexMap;
use lingshu_core::{excerpt, suggest};
use lingshu_gate::{Failure, Shelf};
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::record::{MOST_COLUMNS, too_large};
use super::survey::check_named_columns;
use super::text::Text;
use super::{Options, dates};
use crate::number::parse_json;
use crate::{Cell, Column, Sink};

const MOST_LISTS: usize = 100;

pub struct Json {
    text: Text,
    is_lines: bool,
}

/// By their keys, such as `data.items`. The file itself has the empty key.
pub struct Lists {
    lists: IndexMap<String, List>,
    /// The file was not read to its end.
    pub is_cut: bool,
}

#[derive(Default)]
struct List {
    /// A column has no type until a cell of it is filled.
    types: IndexMap<String, Option<&'static str>>,
    count: usize,
    /// The first item that is no object.
    stray: Option<usize>,
}

pub fn is_lines(ending: &str) -> bool {
    matches!(ending, "jsonl" | "ndjson")
}

impl Json {
    pub fn new(text: Text, start: &[u8], ending: &str) -> Json {
        let mut values = Deserializer::from_slice(start).into_iter::<IgnoredAny>();
        let has_several = matches!(values.next(), Some(Ok(_))) && values.next().is_some();
        Json { text, is_lines: !start.trim_ascii_start().starts_with(b"[") && (has_several || is_lines(ending)) }
    }

    /// It stops after about `reach` bytes of items.
    pub fn lists(&self, reach: usize, shelf: &Shelf) -> Result<Lists, Failure> {
        let (mut lists, mut bytes) = (IndexMap::<String, List>::new(), 0);
        walk::each(&self.text, self.is_lines, &mut |key, item| {
            shelf.check()?;
            let index = lists.get_index_of(key).unwrap_or_else(|| lists.insert_full(key.to_owned(), List::default()).0);
            if lists.len() > MOST_LISTS {
                return Err(no_list());
            }
            if let Some(item) = item {
                bytes += item.len();
                let item = self.parse(item, lists[index].count + 1)?;
                lists[index].add(item)?;
            }
            Ok(bytes < reach)
        })?;
        Ok(Lists { lists, is_cut: bytes >= reach })
    }

    pub fn read(
        &self,
        lists: &Lists,
        options: &Options,
        shelf: &Shelf,
        notes: &mut Vec<String>,
    ) -> Result<Sink, Failure> {
        let (wanted, list) = lists.choose(options.sheet.as_deref())?;
        if let Some(row) = list.stray {
            return Err(Failure::permanent(format!("row {row} is not an object of names and values")));
        }
        if list.count > 0 && options.sheet.is_none() && lists.lists.values().any(|other| other.count == 0) {
            notes.push(format!("List `{}` was read, since the others are empty.", excerpt(wanted)));
        }
        if list.count > 0 {
            check_named_columns(options, || list.types.keys().map(String::as_str))?;
        }
        let as_text = Vec::from_iter(list.types.keys().map(|name| options.text_columns.contains(name)));
        let columns = list.types.iter().zip(&as_text);
        let columns =
            columns.map(|((name, own), as_text)| Column::new(name, own.filter(|_| !as_text).unwrap_or("text")));
        let (mut sink, mut row) = (Sink::new(shelf, columns), 0);
        let end = list.count.saturating_sub(options.skip_last);
        walk::each(&self.text, self.is_lines, &mut |key, item| {
            let Some(item) = item.filter(|_| key == wanted) else { return shelf.check().map(|()| true) };
            row += 1;
            if row > options.skip_first.unwrap_or(0) && row <= end {
                let object = self.parse(item, row)?;
                sink.push(list.types.keys().zip(&as_text).map(|(name, as_text)| match Cell::from(object.get(name)) {
                    cell if *as_text && cell != Cell::Null => cell.text().into_owned().into(),
                    Cell::Text(text) if let Some(date) = options.dates.and_then(|order| dates::read(&text, order)) => {
                        dates::to_text(date).into()
                    }
                    cell => cell,
                }))?;
            }
            Ok(row < end)
        })?;
        Ok(sink)
    }

    fn parse(&self, item: &str, row: usize) -> Result<Value, Failure> {
        Ok(parse_json(self.text.check(item.as_bytes(), row)?)?.unwrap_or_default())
    }
}

impl Lists {
    /// Those of objects, or else the empty ones.
    pub fn names(&self) -> Vec<String> {
        let such = |is_wanted: fn(&str, &List) -> bool| {
            Vec::from_iter(self.lists.iter().filter(|(key, list)| is_wanted(key, list)).map(|(key, _)| key.clone()))
        };
        let filled = such(|key, list| !list.types.is_empty() || key.is_empty());
        if filled.is_empty() { such(|_, list| list.count == 0).into_iter().take(1).collect() } else { filled }
    }

    fn choose(&self, key: Option<&str>) -> Result<(&String, &List), Failure> {
        let names = self.names();
        match (key, &*names) {
            (_, [only]) if key.is_none() || only.is_empty() => self.lists.get_key_value(only).ok_or_else(no_list),
            (_, []) => Err(no_list()),
            (Some(key), _) => self.lists.get_key_value(key).ok_or_else(|| {
                let remedy = suggest(key, names.iter().map(String::as_str));
                Failure::permanent(format!("there is no list `{}`. {remedy}", excerpt(key)))
            }),
            (None, _) => Err(Failure::permanent(format!(
                "the JSON has several lists: {}. Say which in `sheet`",
                names.join(", ")
            ))),
        }
    }
}

impl List {
    fn add(&mut self, item: Value) -> Result<(), Failure> {
        self.count += 1;
        let Value::Object(fields) = item else {
            self.stray.get_or_insert(self.count);
            return Ok(());
        };
        for (name, value) in fields {
            let so_far = self.types.entry(name).or_default();
            let own = match value {
                Value::Null => continue,
                Value::Bool(_) => "boolean",
                Value::Number(_) => "number",
                Value::String(_) => "text",
                _ => "other",
            };
            *so_far = Some(if so_far.is_none_or(|so_far| so_far == own) { own } else { "other" });
        }
        if self.types.len() > MOST_COLUMNS { Err(too_large(self.count)) } else { Ok(()) }
    }
}

fn no_list() -> Failure {
    Failure::permanent("the JSON is not a list of objects, and has no such list under one key")
}
