use lingshu_gate::{Failure, Label, Shelf};
use lingshu_table::{Sink, Table};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Operation;
use super::condition::Condition;
use crate::form::label;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Filter {
    /// The table to filter.
    #[schemars(transform = label("Table", "表格"))]
    rows: Table,
    /// Tests of a row's cells.
    #[serde(rename = "where")]
    #[schemars(length(min = 1, max = 100), transform = label("Keep the rows where", "保留满足以下条件的行"))]
    conditions: Vec<Condition>,
    /// Whether a row has to meet every condition, or one is enough.
    #[serde(default, rename = "match")]
    #[schemars(extend("default" = "all"), transform = label("With several conditions", "有多个条件时")
        .choices(&[["all", "All must be met", "须全部满足"], ["any", "One is enough", "满足一个即可"]]))]
    needed: Needed,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Needed {
    #[default]
    All,
    Any,
}

impl Operation for Filter {
    const NAME: &str = "table.filter";
    const TITLE: Label = Label { en: "Filter rows", zh: "筛选行" };
    const DESCRIPTION: Label =
        Label { en: "Keeps the rows that meet your conditions.", zh: "只保留满足条件的行。" };

    fn apply(self, shelf: &Shelf, warnings: &mut Vec<String>) -> Result<Sink, Failure> {
        let mut rows = self.rows.open(shelf)?;
        let mut checks = Condition::prepare_all(self.conditions, &mut rows)?;
        let mut sink = Sink::new(shelf, rows.columns().to_vec());
        while let Some(row) = rows.next_row()? {
            let mut verdicts = checks.iter_mut().map(|check| check.holds(row));
            let is_kept = match self.needed {
                Needed::All => verdicts.all(|holds| holds),
                Needed::Any => verdicts.any(|holds| holds),
            };
            if is_kept {
                sink.push_row(row)?;
            }
        }
        checks.into_iter().try_for_each(|check| check.finish(warnings))?;
        Ok(sink)
    }
}
