//! The output that `table.read` and `sql.query` share, gathered within its limits.

use std::collections::HashSet;

use lingshu_gate::Failure;
use serde_json::Value;

use crate::number::MOST_VALUES;

pub(crate) const OUTPUTS: &[[&str; 3]] = &[
    ["columns", "Column names", "列名"],
    ["types", "Column types", "各列类型"],
    ["rows", "Rows", "数据行"],
    ["count", "Number of rows", "行数"],
];

const SIZE_LIMIT: usize = 48 << 20;
/// Quotes, colon and comma.
const MARKS_PER_CELL: usize = 6;

pub struct Rows {
    columns: Vec<String>,
    types: Vec<String>,
    rows: Vec<Value>,
    bytes: usize,
}

impl Rows {
    /// Takes each column's name and type. A repeated name gets a number, as in `id_2`.
    pub fn new(columns: impl IntoIterator<Item = (String, String)>) -> Rows {
        let (mut columns, types): (Vec<String>, Vec<String>) = columns.into_iter().unzip();
        let (mut taken, mut seen) = (HashSet::<String>::from_iter(columns.clone()), HashSet::new());
        for name in columns.iter_mut().filter(|name| !seen.insert(String::clone(name))) {
            let mut numbered = (2..).map(|number| format!("{name}_{number}"));
            *name = numbered.find(|numbered| taken.insert(numbered.clone())).unwrap_or_default();
        }
        Rows { columns, types, rows: Vec::new(), bytes: 0 }
    }

    /// Takes one cell for each column.
    pub fn push(&mut self, cells: impl IntoIterator<Item = Value>) -> Result<(), Failure> {
        check_cells((self.rows.len() + 1) * self.columns.len().max(1))?;
        let cells = cells.into_iter().inspect(|cell| self.bytes += size(cell));
        self.rows.push(self.columns.iter().cloned().zip(cells).collect());
        self.bytes += self.columns.iter().map(|name| name.len() + MARKS_PER_CELL).sum::<usize>();
        if self.bytes > SIZE_LIMIT {
            let limit = SIZE_LIMIT >> 20;
            return Err(Failure::permanent(format!(
                "the rows are over the table size limit of {limit} MiB. Take fewer rows or columns at a time"
            )));
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn into_output(self) -> Value {
        let count = self.rows.len();
        let fields: [(_, Value); 4] = [
            ("columns", self.columns.into()),
            ("types", self.types.into()),
            ("rows", Value::Array(self.rows)),
            ("count", count.into()),
        ];
        fields.into_iter().collect()
    }
}

pub fn check_cells(cells: usize) -> Result<(), Failure> {
    if cells > MOST_VALUES {
        return Err(Failure::permanent(format!(
            "the rows are over the limit of {MOST_VALUES} cells. Take fewer rows or columns at a time"
        )));
    }
    Ok(())
}

fn size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(|item| size(item) + MARKS_PER_CELL).sum(),
        Value::Object(fields) => fields.iter().map(|(key, field)| key.len() + size(field) + MARKS_PER_CELL).sum(),
        _ => 8,
    }
}
