use foldhash::fast::RandomState;
use indexmap::IndexMap;
use lingshu_gate::{Failure, Label, Shelf};
use lingshu_table::formats::is_total;
use lingshu_table::values::{Field, write_key};
use lingshu_table::{Cell, Reader, Row, Sink, Table};
use schemars::JsonSchema;
use serde::Deserialize;

use super::summary::{Prepared, Summary, Tally};
use super::{Held, Operation};
use crate::form::{Widget, label};

/// Groups that begin once this much is held wait for another pass over the rows.
const PASS_BYTES: usize = 48 << 20;
const ALL_PASSES_BYTES: usize = 2 << 30;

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
        let summaries = summaries.collect::<Result<Vec<_>, _>>()?;
        let columns = fields.iter().map(|field| &rows.columns()[field.index]);
        let mut sink = Sink::new(shelf, columns.chain(summaries.iter().map(|summary| &summary.result)).cloned());

        let counted = vec![0; rows.count().div_ceil(64)];
        let mut groups = Groups { fields, summaries, counted, ..Groups::default() };
        let mut so_far = Held::default();
        loop {
            let mut held = Held::default();
            let is_done = groups.gather(&mut rows, &mut held)?;
            groups.empty_into(&mut sink)?;
            if is_done {
                break;
            }
            so_far.0 += held.0;
            so_far.check(ALL_PASSES_BYTES)?;
        }
        groups.summaries.into_iter().flat_map(Prepared::into_checks).try_for_each(|check| check.finish(warnings))?;
        Ok(sink)
    }
}

#[derive(Default)]
struct Groups {
    fields: Vec<Field>,
    summaries: Vec<Prepared>,
    /// Each group's cells, as its first row wrote them.
    cells: IndexMap<Box<[u8]>, Row, RandomState>,
    /// Those of a group stand together.
    tallies: Vec<Tally>,
    /// A bit for each row.
    counted: Vec<u64>,
}

impl Groups {
    /// One pass, which takes the earliest groups that are left. Answers whether that was all of them.
    fn gather(&mut self, rows: &mut Reader, held: &mut Held) -> Result<bool, Failure> {
        if self.fields.is_empty() {
            self.begin(&[], &Row::default(), held)?;
        }
        let (mut key, mut number, mut is_done) = (Vec::new(), 0, true);
        rows.rewind();
        while let Some(row) = rows.next_row()? {
            let (word, bit) = (number / 64, 1 << (number % 64));
            number += 1;
            if self.counted[word] & bit != 0 {
                continue;
            }
            refuse_total(row, number, &self.fields)?;
            key.clear();
            write_key(&mut key, row, &self.fields);
            let group = match self.cells.get_index_of(&*key) {
                Some(group) => group,
                None if held.0 < PASS_BYTES => self.begin(&key, row, held)?,
                None => {
                    is_done = false;
                    continue;
                }
            };
            self.counted[word] |= bit;
            let own = &mut self.tallies[group * self.summaries.len()..];
            for (summary, tally) in self.summaries.iter_mut().zip(own) {
                summary.add(tally, row, number, held)?;
            }
        }
        Ok(is_done)
    }

    fn begin(&mut self, key: &[u8], row: &Row, held: &mut Held) -> Result<usize, Failure> {
        let cells = Row::of(self.fields.iter().map(|field| row.get(field.index)));
        held.add(key.len() + cells.memory() + self.summaries.len() * size_of::<Tally>() + Held::ENTRY)?;
        self.tallies.extend(self.summaries.iter().map(Prepared::start));
        Ok(self.cells.insert_full(key.into(), cells).0)
    }

    fn empty_into(&mut self, sink: &mut Sink) -> Result<(), Failure> {
        let mut tallies = self.tallies.drain(..);
        for (_, cells) in self.cells.drain(..) {
            let results = self.summaries.iter().zip(&mut tallies).map(|(summary, tally)| summary.finish(tally));
            sink.push(cells.cells().chain(Vec::from_iter(results)))?;
        }
        Ok(())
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
