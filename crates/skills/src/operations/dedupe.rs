use std::collections::HashMap;

use lingshu_gate::{Failure, Label, Shelf};
use lingshu_table::values::{Field, write_key};
use lingshu_table::{Sink, Table};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Held, Operation};
use crate::form::{Widget, label};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dedupe {
    /// The table that has duplicates.
    #[schemars(transform = label("Table", "表格"))]
    rows: Table,
    /// Rows that are the same in these columns are duplicates. With none chosen, all columns count.
    #[serde(default)]
    #[schemars(length(max = 100), transform = label("Compare these columns", "比较哪些列").widget(Widget::Column)
        .help("这些列都相同的行算作重复。不选则比较所有列。"))]
    by: Vec<String>,
    /// Which of the duplicates stays.
    #[serde(default)]
    #[schemars(extend("default" = "first"), transform = label("Of duplicates, keep", "重复时保留")
        .choices(&[["first", "The first", "第一行"], ["last", "The last", "最后一行"]]))]
    keep: Keep,
}

#[derive(Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Keep {
    #[default]
    First,
    Last,
}

impl Operation for Dedupe {
    const NAME: &str = "table.dedupe";
    const TITLE: Label = Label { en: "Remove duplicates", zh: "去除重复行" };
    const DESCRIPTION: Label =
        Label { en: "Keeps one of each set of rows that are alike.", zh: "相同的行只保留一行。" };

    fn apply(self, shelf: &Shelf, _: &mut Vec<String>) -> Result<Sink, Failure> {
        let mut rows = self.rows.open(shelf)?;
        let mut fields = Field::find_all(&mut rows, &self.by)?;
        if fields.is_empty() {
            fields.extend((0..rows.columns().len()).map(|index| Field::at(&rows, index)));
        }
        let (mut chosen, mut key, mut held) = (HashMap::<Box<[u8]>, usize>::new(), Vec::new(), Held::default());
        let mut is_kept = Vec::new();
        while let Some(row) = rows.next_row()? {
            key.clear();
            write_key(&mut key, row, &fields);
            let index = is_kept.len();
            is_kept.push(true);
            match chosen.get_mut(&*key) {
                Some(_) if self.keep == Keep::First => is_kept[index] = false,
                Some(earlier) => is_kept[std::mem::replace(earlier, index)] = false,
                None => {
                    held.add(key.len() + Held::ENTRY)?;
                    chosen.insert(key.as_slice().into(), index);
                }
            }
            held.add(size_of::<bool>())?;
        }
        drop(chosen);
        rows.rewind();
        let (mut sink, mut is_kept) = (Sink::new(shelf, rows.columns().to_vec()), is_kept.into_iter());
        while let Some(row) = rows.next_row()? {
            if is_kept.next() == Some(true) {
                sink.push_row(row)?;
            }
        }
        Ok(sink)
    }
}
