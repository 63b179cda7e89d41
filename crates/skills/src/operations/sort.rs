use lingshu_gate::{Failure, Label, Shelf};
use lingshu_table::values::{Field, write_order};
use lingshu_table::{Sink, Table};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Operation;
use crate::form::{Widget, label};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sort {
    /// The table to sort.
    #[schemars(transform = label("Table", "表格"))]
    rows: Table,
    /// A later column decides where those before it are equal. Empty cells come last.
    #[schemars(length(min = 1, max = 100))]
    #[schemars(transform = label("Sort by", "排序依据").help("前面的列相同时，再按后面的列排。空单元格排在最后。"))]
    by: Vec<Key>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Key {
    #[schemars(transform = label("Column", "列").widget(Widget::Column))]
    column: String,
    #[serde(default)]
    #[schemars(extend("default" = "ascending"), transform = label("Order", "次序")
        .choices(&[["ascending", "Smallest first", "升序"], ["descending", "Largest first", "降序"]]))]
    order: Order,
}

#[derive(Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Order {
    #[default]
    Ascending,
    Descending,
}

impl Operation for Sort {
    const NAME: &str = "table.sort";
    const TITLE: Label = Label { en: "Sort rows", zh: "排序" };
    const DESCRIPTION: Label =
        Label { en: "Puts rows in order, by one column or more.", zh: "按一列或多列排序，中文按拼音。" };

    fn apply(self, shelf: &Shelf, _: &mut Vec<String>) -> Result<Sink, Failure> {
        let mut rows = self.rows.open(shelf)?;
        let fields = Field::find_all(&mut rows, self.by.iter().map(|key| &key.column))?;
        lingshu_table::sort(rows, shelf, |bytes, row| {
            for (field, key) in fields.iter().zip(&self.by) {
                write_order(bytes, &row.get(field.index), key.order == Order::Descending);
            }
        })
    }
}
