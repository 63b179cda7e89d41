use indexmap::IndexMap;
use lingshu_gate::{Failure, Label, Shelf};
use lingshu_table::formats::is_total;
use lingshu_table::values::{Field, write_key};
use lingshu_table::{Cell, Row, Sink, Table};
use schemars::JsonSchema;
use serde::Deserialize;

use super::summary::{Summary, Tally};
use super::{Held, Operation};
use crate::form::{Widget, label};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Grouping {
    /// The table to sum up.
    #[schemars(transform = label("Table", "表格"))]
    rows: Table,
    /// With none chosen, the result is one row of totals.
    #[serde(default)]
    #[schemars(length(max = 100))]
    #[schemars(transform = label("Group by", "按哪些列分组").widget(Widget::Column).help("不选则汇总整张表，得到一行总计。"))]
    by: Vec<String>,
    /// What to work out for each group.
    #[schemars(length(min = 1, max = 100), transform = label("Work out", "汇总内容"))]
    summaries: Vec<Summary>,
}

impl Operation for Grouping {
    const NAME: &str = "table.group";
    const TITLE: Label = Label { en: "Group and total", zh: "分组汇总" };
    const DESCRIPTION: Label = Label {
        en: "Gives a row for each group, with counts, sums, averages or shares.",
        zh: "每组得到一行，给出行数、合计、平均值或占比。",
    };

    fn apply(self, shelf: &Shelf, warnings: &mut Vec<String>) -> Result<Sink, Failure> {
        let mut rows = self.rows.open(shelf)?;
        let fields = Field::find_all(&mut rows, &self.by)?;
        let summaries = self.summaries.into_iter().map(|summary| summary.prepare(&mut rows));
        let mut summaries = summaries.collect::<Result<Vec<_>, _>>()?;

        // Each group's cells are as its first row wrote them. Its tallies stand together in one list for all.
        let (mut groups, mut tallies) = (IndexMap::<Box<[u8]>, Row>::new(), Vec::<Tally>::new());
        if fields.is_empty() {
            groups.insert(Box::default(), Row::default());
            tallies.extend(summaries.iter().map(|summary| summary.start()));
        }
        let (mut key, mut held, mut number) = (Vec::new(), Held::default(), 0);
        while let Some(row) = rows.next_row()? {
            number += 1;
            refuse_total(row, number, &fields)?;
            key.clear();
            write_key(&mut key, row, &fields);
            let group = match groups.get_index_of(&*key) {
                Some(group) => group,
                None => {
                    let cells = Row::of(fields.iter().map(|field| row.get(field.index)));
                    held.add(key.len() + cells.memory() + summaries.len() * size_of::<Tally>() + Held::ENTRY)?;
                    tallies.extend(summaries.iter().map(|summary| summary.start()));
                    groups.insert_full(key.as_slice().into(), cells).0
                }
            };
            let own = &mut tallies[group * summaries.len()..];
            for (summary, tally) in summaries.iter_mut().zip(own) {
                summary.add(tally, row, number, &mut held)?;
            }
        }

        let columns = fields.iter().map(|field| &rows.columns()[field.index]);
        let mut sink = Sink::new(shelf, columns.chain(summaries.iter().map(|summary| &summary.result)).cloned());
        let mut tallies = tallies.into_iter();
        for cells in groups.values() {
            let results = summaries.iter().zip(&mut tallies).map(|(summary, tally)| summary.finish(tally));
            sink.push(cells.cells().chain(Vec::from_iter(results)))?;
        }
        summaries.into_iter().flat_map(|summary| summary.into_checks()).try_for_each(|check| check.finish(warnings))?;
        Ok(sink)
    }
}

/// Under its own name a total is only one more group.
fn refuse_total(row: &Row, number: usize, by: &[Field]) -> Result<(), Failure> {
    match row.cells().enumerate().find(|(_, cell)| !cell.is_blank()) {
        Some((index, Cell::Text(label))) if is_total(&label) && by.iter().all(|field| field.index != index) => {
            Err(Failure::permanent(format!(
                "row {number} is a total (`{}`), which would count twice. Leave it out with a filter, or with \
                 `skip_last` when reading",
                label.trim()
            )))
        }
        _ => Ok(()),
    }
}
