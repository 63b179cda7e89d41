use lingshu_gate::{Failure, Label, Shelf};
use lingshu_table::{Sink, Table};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Operation;
use super::formula::{Formula, Sheet};
use crate::form::{Widget, label};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Select {
    /// The table to take from.
    #[schemars(transform = label("Table", "表格"))]
    rows: Table,
    /// They come in the order in which they are chosen. With none chosen, all stay.
    #[serde(default)]
    #[schemars(length(max = 1000), transform = label("Columns to keep", "保留哪些列").widget(Widget::Column)
        .help("按选择的先后排列。不选则全部保留。"))]
    columns: Vec<String>,
    /// One may use those before it. One with the name of an existing column takes its place.
    #[serde(default)]
    #[schemars(length(max = 100))]
    #[schemars(transform = label("Computed columns", "添加计算列").help("可以使用前面算出的列。与已有的列同名则替换它。"))]
    compute: Vec<Formula>,
    /// New names for columns.
    #[serde(default)]
    #[schemars(length(max = 1000), transform = label("Rename", "重命名列"))]
    rename: Vec<Renaming>,
    /// How many rows to keep from the top. All stay if it is left out.
    #[schemars(transform = label("Only the first rows", "只取前几行").help("从头保留多少行。不填则全部保留。"))]
    first: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Renaming {
    #[schemars(transform = label("Column", "列").widget(Widget::Column))]
    column: String,
    #[schemars(length(min = 1), transform = label("New name", "新列名"))]
    name: String,
}

impl Operation for Select {
    const NAME: &str = "table.select";
    const TITLE: Label = Label { en: "Choose and compute columns", zh: "选择与计算列" };
    const DESCRIPTION: Label = Label {
        en: "Chooses, renames and computes columns, or takes the first rows.",
        zh: "挑选、重命名或计算列，也可以只取前几行。",
    };

    fn apply(self, shelf: &Shelf, _: &mut Vec<String>) -> Result<Sink, Failure> {
        let mut sheet = Sheet::new(self.rows.open(shelf)?);
        for formula in self.compute {
            sheet.add(formula)?;
        }
        let renamed: Vec<_> =
            self.rename.iter().map(|renaming| sheet.find(&renaming.column)).collect::<Result<_, _>>()?;
        let mut kept: Vec<_> = self.columns.iter().map(|name| sheet.find(name)).collect::<Result<_, _>>()?;
        let others = if kept.is_empty() { sheet.all() } else { sheet.computed() };
        kept.extend(Vec::from_iter(others.into_iter().filter(|place| !kept.contains(place))));

        let columns = kept.iter().map(|place| {
            let mut column = sheet.column(*place).clone();
            if let Some(nth) = renamed.iter().rposition(|renamed| renamed == place) {
                column.name.clone_from(&self.rename[nth].name);
            }
            column
        });
        let mut sink = Sink::new(shelf, columns);
        while self.first.is_none_or(|first| sink.count() < first)
            && let Some(line) = sheet.next_line()?
        {
            sink.push(kept.iter().map(|place| line.get(*place)))?;
        }
        Ok(sink)
    }
}
