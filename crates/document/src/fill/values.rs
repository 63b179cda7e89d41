//! Placeholders, and the values for them. A value is never searched for placeholders itself.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use indexmap::IndexSet;
use lingshu_core::excerpt;
use lingshu_table::Cell;
use regex::Regex;
use serde_json::{Map, Value};

use crate::package::UNPACKED_LIMIT;
use crate::xml::{Element, Node};
use crate::{Result, refuse, shown};

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[{｛]{2}([^{}｛｝]+)[}｝]{2}").expect("a valid pattern"));
/// The column that counts a list's rows.
const ROW_NUMBER: &str = "#";

pub struct Values<'a> {
    given: &'a Map<String, Value>,
    used: HashSet<&'a str>,
    missing: IndexSet<String>,
    /// By a placeholder's name: whether any row of its list has that column.
    has_column: HashMap<String, bool>,
    /// How many more bytes the form may grow by.
    room: usize,
}

#[derive(Clone, PartialEq)]
pub struct List {
    pub name: String,
    /// An empty list leaves one blank row, so that the form keeps its shape.
    pub copies: usize,
}

/// The list that is being repeated, and which of its rows is being filled in.
pub type Item<'a> = Option<(&'a List, usize)>;

enum Found<'a, 'n> {
    One(&'a Value),
    Column(&'a [Value], &'n str),
}

pub fn placeholders(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    PLACEHOLDER.captures_iter(text).filter_map(|found| Some((found.get(0)?.range(), found.get(1)?.as_str().trim())))
}

/// Also gives the key of `values` under which it was found.
fn find<'a, 'n>(values: &'a Map<String, Value>, name: &'n str) -> Option<(&'a str, Found<'a, 'n>)> {
    if let Some((key, value)) = values.get_key_value(name) {
        return Some((key, Found::One(value)));
    }
    let (first, rest) = name.split_once('.')?;
    match values.get_key_value(first)? {
        (key, Value::Array(rows)) => Some((key, Found::Column(rows, rest))),
        (key, Value::Object(inner)) => match (find(inner, rest), inner.get("rows")) {
            (Some((_, found)), _) => Some((key, found)),
            // A table step's whole output stands for its rows.
            (None, rows) => Some((key, Found::Column(rows?.as_array()?, rest))),
        },
        _ => None,
    }
}

/// Text that is no part of the paragraph around it: text boxes, inner tables, deletions and pronunciations.
fn is_apart(element: &Element) -> bool {
    matches!(element.name(), "txbxContent" | "tbl" | "del" | "moveFrom" | "rPh")
}

pub fn text_of(parent: &Element) -> String {
    let piece = |child: &Element| if child.is("t") { child.text().to_owned() } else { text_of(child) };
    parent.elements().filter(|child| !is_apart(child)).map(piece).collect()
}

fn pieces_of(parent: &mut Element) -> Vec<&mut Element> {
    let children = parent.elements_mut().filter(|child| !is_apart(child));
    children.flat_map(|child| if child.is("t") { vec![child] } else { pieces_of(child) }).collect()
}

/// A list of plain values is one to a line.
pub fn cell_of(value: &Value) -> Cell<'_> {
    match value {
        Value::Array(items) => items.iter().map(|item| shown(&item.into())).collect::<Vec<_>>().join("\n").into(),
        other => other.into(),
    }
}

impl<'a> Values<'a> {
    pub fn new(given: &'a Map<String, Value>) -> Values<'a> {
        Values {
            given,
            used: HashSet::new(),
            missing: IndexSet::new(),
            has_column: HashMap::new(),
            room: UNPACKED_LIMIT,
        }
    }

    /// The first list whose columns `text` names.
    pub fn list_in(&self, text: &str) -> Option<List> {
        placeholders(text).find_map(|(_, name)| match find(self.given, name)?.1 {
            Found::Column(rows, column) => {
                Some(List { name: list_name(name, column).to_owned(), copies: rows.len().max(1) })
            }
            Found::One(_) => None,
        })
    }

    /// A missing value is noted, so that all of them can be named at once.
    pub fn get(&mut self, name: &str, item: Item) -> Result<Cell<'a>> {
        let found = find(self.given, name);
        self.used.extend(found.as_ref().map(|(key, _)| *key));
        let cell = match found.map(|(_, found)| found) {
            Some(Found::One(Value::Array(rows))) if rows.iter().any(Value::is_object) => {
                let name = excerpt(name);
                return refuse(format!(
                    "`{name}` has rows. Name one of their columns in the placeholder, as in `{name}.column`"
                ));
            }
            Some(Found::One(value)) => Some(cell_of(value)),
            Some(Found::Column(rows, column)) => {
                let Some((_, index)) = item.filter(|(list, _)| list.name == list_name(name, column)) else {
                    return refuse(format!(
                        "`{}` names a list, so it needs a row that repeats for that list alone",
                        excerpt(name)
                    ));
                };
                let has_column = || rows.iter().any(|row| row.get(column).is_some());
                match rows.get(index).map(|row| row.get(column)) {
                    None => Some(Cell::Null),
                    Some(Some(value)) => Some(cell_of(value)),
                    Some(None) if column == ROW_NUMBER => Some(Cell::Int(index as i64 + 1)),
                    Some(None) => {
                        self.has_column.entry(name.to_owned()).or_insert_with(has_column).then_some(Cell::Null)
                    }
                }
            }
            None => None,
        };
        self.missing.extend(cell.is_none().then(|| excerpt(name)));
        let cell = cell.unwrap_or_default();
        self.spend(cell.text().len()).map(|()| cell)
    }

    /// Fills the placeholders of one paragraph, however they are split over its runs. A value takes the look of its
    /// placeholder's first character. `write` puts new text in a run. Tells whether there were any.
    pub fn fill_runs(
        &mut self,
        paragraph: &mut Element,
        item: Item,
        write: impl Fn(&mut Element, String),
    ) -> Result<bool> {
        let whole = text_of(paragraph);
        let mut found = placeholders(&whole).peekable();
        if found.peek().is_none() {
            return Ok(false);
        }
        let (mut end, mut copied) = (0, 0);
        for piece in pieces_of(paragraph) {
            end += piece.text().len();
            let mut text = String::new();
            while let Some((range, name)) = found.next_if(|(range, _)| range.start < end) {
                text.extend([&whole[copied..range.start], &shown(&self.get(name, item)?)]);
                copied = range.end;
            }
            text.push_str(whole.get(copied..end).unwrap_or_default());
            copied = copied.max(end);
            if text != piece.text() {
                write(piece, text);
            }
        }
        Ok(true)
    }

    /// A finished copy is kept as text, which takes a fraction of the memory.
    pub fn seal(&mut self, copy: &Element) -> Result<Node> {
        let markup = copy.to_string();
        self.spend(markup.len()).map(|()| Node::Markup(markup))
    }

    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        if bytes > self.room {
            let limit = UNPACKED_LIMIT >> 20;
            return refuse(format!("the filled form is over the limit of {limit} MiB. Give it fewer rows"));
        }
        self.room -= bytes;
        Ok(())
    }

    pub fn into_missing(self) -> Vec<String> {
        Vec::from_iter(self.missing)
    }

    /// Gives the names that were never asked for.
    pub fn finish(self, needs_placeholders: bool) -> Result<Vec<String>> {
        if !self.missing.is_empty() {
            let names = self.into_missing().join("`, `");
            return refuse(format!("the form has placeholders with no value: `{names}`. Add them to `values`"));
        }
        if self.used.is_empty() && needs_placeholders {
            return refuse("the form has no placeholders. Type each value's name in double braces where it belongs");
        }
        Ok(self.given.keys().filter(|name| !self.used.contains(name.as_str())).cloned().collect())
    }
}

fn list_name<'n>(placeholder: &'n str, column: &str) -> &'n str {
    &placeholder[..placeholder.len() - column.len() - 1]
}
