//! `table.join`. The other table is held in memory, and the first goes past it.

use std::collections::HashMap;

use lingshu_core::excerpt;
use lingshu_gate::{Failure, Label, Shelf};
use lingshu_table::values::{Field, write_key};
use lingshu_table::{Reader, Row, Sink, Table};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Held, Operation};
use crate::form::{Widget, label};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Join {
    /// The table whose rows are kept.
    #[schemars(transform = label("Table", "表格"))]
    rows: Table,
    /// The table in which each row is looked up.
    #[schemars(transform = label("Look up in", "到哪张表中查找"))]
    other: Table,
    /// Rows match if they are the same in all these columns. An empty cell matches nothing.
    #[schemars(length(min = 1, max = 100))]
    #[schemars(transform = label("Match by", "匹配依据").help("这些列都相同才算匹配。空单元格不与任何行匹配。"))]
    on: Vec<Pair>,
    /// Which rows of the first table stay.
    #[serde(default)]
    #[schemars(extend("default" = "all"), transform = label("Keep", "保留哪些行").choices(&[
        ["all", "All rows", "所有行"],
        ["matched", "Only those with a match", "只要找到匹配的行"],
        ["unmatched", "Only those with no match", "只要找不到匹配的行"]]))]
    keep: Keep,
    /// With none chosen, all are added but those that were matched.
    #[serde(default)]
    #[schemars(length(max = 1000), transform = label("Columns to add", "带入哪些列").column_of("other")
        .help("不选则带入匹配依据以外的所有列。").when("keep", "all").when("keep", "matched"))]
    columns: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Pair {
    #[schemars(transform = label("Column", "本表的列").widget(Widget::Column))]
    column: String,
    #[schemars(transform = label("Its name there, if different", "对应的列（同名可不填）").column_of("other"))]
    other_column: Option<String>,
}

#[derive(Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Keep {
    #[default]
    All,
    Matched,
    Unmatched,
}

impl Operation for Join {
    const NAME: &str = "table.join";
    const TITLE: Label = Label { en: "Join two tables", zh: "关联两张表" };
    const DESCRIPTION: Label = Label {
        en: "Adds columns from another table's matching rows, as VLOOKUP does, or finds the rows with no match.",
        zh: "像 VLOOKUP 一样带入另一张表中对应行的列，或找出没有对应行的行。",
    };

    fn apply(self, shelf: &Shelf, warnings: &mut Vec<String>) -> Result<Sink, Failure> {
        let (mut rows, mut other) = (self.rows.open(shelf)?, self.other.open(shelf)?);
        let own_keys = Field::find_all(&mut rows, self.on.iter().map(|pair| &pair.column))?;
        let names = self.on.iter().map(|pair| pair.other_column.as_ref().unwrap_or(&pair.column));
        let other_keys = Field::find_all(&mut other, names)?;
        let is_key = |index: &usize| other_keys.iter().any(|key| key.index == *index);
        let added: Vec<usize> = match self.keep {
            Keep::Unmatched => Vec::new(),
            _ if self.columns.is_empty() => (0..other.columns().len()).filter(|index| !is_key(index)).collect(),
            _ => self.columns.iter().map(|name| other.column(name)).collect::<Result<_, _>>()?,
        };
        let columns = rows.columns().iter().chain(added.iter().map(|index| &other.columns()[*index]));
        let mut sink = Sink::new(shelf, columns.cloned());
        let index = index(other, &other_keys, &added)?;

        let (mut key, mut has_warned) = (Vec::new(), false);
        while let Some(row) = rows.next_row()? {
            key.clear();
            write_key(&mut key, row, &own_keys);
            match (index.get(&*key), &self.keep) {
                (None, Keep::Matched) | (Some(_), Keep::Unmatched) => {}
                (None, _) => sink.push(row.cells())?,
                (Some(matches), _) => {
                    if matches.len() > 1 && !std::mem::replace(&mut has_warned, true) {
                        let key = excerpt(&row.get(own_keys[0].index).text());
                        warnings.push(format!("Some rows, such as `{key}`, match several, and appear once for each."));
                    }
                    matches.iter().try_for_each(|found| sink.push(row.cells().chain(found.cells())))?;
                }
            }
        }
        Ok(sink)
    }
}

/// The `added` cells of the rows, by their keys.
fn index(mut rows: Reader, keys: &[Field], added: &[usize]) -> Result<HashMap<Vec<u8>, Vec<Row>>, Failure> {
    let (mut index, mut held) = (HashMap::<_, Vec<Row>>::new(), Held::default());
    while let Some(row) = rows.next_row()? {
        if keys.iter().all(|key| !row.get(key.index).is_blank()) {
            let (mut key, cells) = (Vec::new(), Row::of(added.iter().map(|index| row.get(*index))));
            write_key(&mut key, row, keys);
            held.add(key.len() + cells.memory() + Held::ENTRY)?;
            index.entry(key).or_insert_with(|| Vec::with_capacity(1)).push(cells);
        }
    }
    Ok(index)
}
