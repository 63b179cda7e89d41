//! One figure that is worked out for each group.

use std::collections::HashSet;

use lingshu_gate::Failure;
use lingshu_table::values::{Amount, Field, Sum, write_key, write_order};
use lingshu_table::{Cell, Column, Reader, Row};
use schemars::JsonSchema;
use serde::Deserialize;

use super::condition::{Check, Condition};
use super::{Held, amount};
use crate::form::{Hints, Widget, label};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Summary {
    #[schemars(transform = label("What", "计算").choices(FUNCTIONS))]
    function: Function,
    #[schemars(transform = column_hints())]
    column: Option<String>,
    #[schemars(transform = label("Name of the result", "结果的列名"))]
    name: Option<String>,
    #[schemars(range(max = 20), transform = label("Decimal places", "小数位数")
        .when("function", "sum").when("function", "average").when("function", "share"))]
    decimals: Option<u8>,
    #[schemars(transform = label("Between them", "分隔符").when("function", "join").example(","))]
    separator: Option<String>,
    #[serde(default, rename = "where")]
    #[schemars(length(max = 100), transform = label("Only the rows where", "只算满足以下条件的行"))]
    conditions: Vec<Condition>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Function {
    Count,
    Share,
    Sum,
    Average,
    Min,
    Max,
    Distinct,
    Join,
}

/// In the same order. Those that need no column come first.
const FUNCTIONS: &[[&str; 3]] = &[
    ["count", "Number of rows", "行数"],
    ["share", "Share of rows, in %", "行数占比（%）"],
    ["sum", "Sum", "合计"],
    ["average", "Average", "平均值"],
    ["min", "Smallest or earliest", "最小值（最早）"],
    ["max", "Largest or latest", "最大值（最晚）"],
    ["distinct", "Number of different values", "不同值的个数"],
    ["join", "All values, as text", "连成文字"],
];

fn column_hints() -> Hints {
    let hints = label("Of column", "哪一列").widget(Widget::Column);
    FUNCTIONS[Function::Sum as usize..].iter().fold(hints, |hints, [function, ..]| hints.when("function", function))
}

/// A summary that is ready for the rows of one table.
pub struct Prepared {
    pub result: Column,
    summary: Summary,
    field: Option<Field>,
    checks: Vec<Check>,
    key: Vec<u8>,
}

/// What one group has come to so far.
pub enum Tally {
    Rows { counted: usize, all: usize },
    Sum { sum: Sum, counted: usize },
    Extreme(Option<(Vec<u8>, Cell<'static>)>),
    Distinct(HashSet<Box<[u8]>>),
    Text(String),
}

impl Summary {
    pub fn prepare(mut self, rows: &mut Reader) -> Result<Prepared, Failure> {
        let [function, _, in_chinese] = FUNCTIONS[self.function as usize];
        let field = self.column.as_ref().map(|name| Field::find(rows, name)).transpose()?;
        let type_name = match (self.function, field) {
            (Function::Share, None) if self.conditions.is_empty() => {
                return Err(Failure::permanent("a share needs a condition, which says what rows to count"));
            }
            (Function::Count | Function::Share, _) => "number",
            (_, None) => return Err(Failure::permanent(format!("`{function}` needs a column to work on"))),
            (Function::Min | Function::Max, Some(field)) => &rows.columns()[field.index].type_name,
            (Function::Join, _) => "text",
            _ => "number",
        };
        let usual = self.column.as_ref().map_or(function.to_owned(), |column| {
            let is_chinese = column.contains(|letter| ('一'..='鿿').contains(&letter));
            format!(
                "{column}_{}",
                if is_chinese { in_chinese.split('（').next().unwrap_or(function) } else { function }
            )
        });
        let result = Column::new(self.name.take().unwrap_or(usual), type_name);
        let checks = Condition::prepare_all(std::mem::take(&mut self.conditions), rows)?;
        Ok(Prepared { result, summary: self, field, checks, key: Vec::new() })
    }
}

impl Prepared {
    pub fn start(&self) -> Tally {
        match self.summary.function {
            Function::Count | Function::Share => Tally::Rows { counted: 0, all: 0 },
            Function::Sum | Function::Average => Tally::Sum { sum: Sum::default(), counted: 0 },
            Function::Min | Function::Max => Tally::Extreme(None),
            Function::Distinct => Tally::Distinct(HashSet::new()),
            Function::Join => Tally::Text(String::new()),
        }
    }

    /// Empty cells are passed over.
    pub fn add(&mut self, tally: &mut Tally, row: &Row, number: usize, held: &mut Held) -> Result<(), Failure> {
        let Prepared { summary, field, checks, key, .. } = self;
        let cell = field.map_or(Cell::Bool(true), |field| row.get(field.index));
        let counts = !cell.is_blank() && checks.iter_mut().all(|check| check.holds(row));
        key.clear();
        match tally {
            Tally::Rows { counted, all } => (*counted, *all) = (*counted + usize::from(counts), *all + 1),
            _ if !counts => {}
            Tally::Sum { sum, counted } => {
                amount(&cell, summary.column.as_deref().unwrap_or_default(), number)?.inspect(|amount| sum.add(amount));
                *counted += 1;
            }
            Tally::Extreme(best) => {
                write_order(key, &cell, false);
                // Text sorts after numbers and dates, but an `N/A` among them is not their largest.
                if summary.function == Function::Max {
                    key[1..].iter_mut().for_each(|byte| *byte = !*byte);
                }
                let before = best.as_ref().map(|(best, _)| best);
                if before.is_none_or(|before| *key < *before) {
                    held.add(2 * key.len().saturating_sub(before.map_or(0, Vec::len)))?;
                    *best = Some((key.clone(), cell.into_owned()));
                }
            }
            Tally::Distinct(seen) => {
                write_key(key, row, field.as_slice());
                if !seen.contains(key.as_slice()) {
                    held.add(key.len() + Held::ENTRY)?;
                    seen.insert(key.as_slice().into());
                }
            }
            Tally::Text(text) => {
                let separator = if text.is_empty() { "" } else { summary.separator.as_deref().unwrap_or(", ") };
                held.add(separator.len() + cell.text().len())?;
                text.extend([separator, &cell.text()]);
            }
        }
        Ok(())
    }

    pub fn finish(&self, tally: Tally) -> Cell<'static> {
        let amount = match (tally, self.summary.function) {
            (Tally::Rows { counted, all }, Function::Share) => Amount::from(100 * counted).over(&all.into()),
            (Tally::Rows { counted, .. }, _) => Some(counted.into()),
            (Tally::Sum { sum, counted }, Function::Average) => sum.total().over(&counted.into()),
            (Tally::Sum { sum, .. }, _) => Some(sum.total()),
            (Tally::Distinct(seen), _) => Some(seen.len().into()),
            (Tally::Extreme(best), _) => return best.map(|(_, cell)| cell).into(),
            (Tally::Text(text), _) => return Some(text).filter(|text| !text.is_empty()).into(),
        };
        amount.map(|amount| amount.rounded(self.summary.decimals).into_cell()).into()
    }

    pub fn into_checks(self) -> Vec<Check> {
        self.checks
    }
}
