use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec, off_thread};
use lingshu_table::Table;
use lingshu_table::formats::{self, Format};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::form::{Widget, label};

pub struct Write;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    #[schemars(transform = label("Rows", "数据行"))]
    rows: Table,
    /// End it in .xlsx, .csv or .json. A file of this name is replaced.
    #[schemars(transform = label("Save as", "保存为").help("以 .xlsx、.csv 或 .json 结尾。同名文件会被覆盖。")
        .replaced().example("reports/today.xlsx"))]
    path: String,
    /// Only these, in this order. All are written if none is named.
    #[serde(default)]
    #[schemars(transform = label("Columns", "写入的列").help("只写入这些列，并按此顺序排列。不填则写入全部。")
        .widget(Widget::Column))]
    columns: Vec<String>,
    /// For an Excel file.
    #[schemars(transform = label("Sheet name", "工作表名称").help("仅用于 Excel 文件。").example("Sheet1").advanced())]
    sheet: Option<String>,
}

impl Skill for Write {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "table.write",
        group: Group::Data,
        title: Label { en: "Write a table", zh: "写入表格" },
        description: Label {
            en: "Saves rows as an Excel, CSV or JSON file.",
            zh: "把各行数据保存为 Excel、CSV 或 JSON 文件。",
        },
        effect: Effect::Write,
        outputs: &[["path", "File", "文件"], ["count", "Number of rows", "行数"]],
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let (files, shelf, format) = (call.files(), call.shelf(), Format::of(&args.path)?);
        off_thread(move || {
            let mut rows = args.rows.open(&shelf)?;
            let columns: Vec<usize> = match args.columns.is_empty() {
                true => (0..rows.columns().len()).collect(),
                false => args.columns.iter().map(|name| rows.column(name)).collect::<Result<_, _>>()?,
            };
            let path = files.compose(&args.path, |file| {
                formats::write(&mut rows, &columns, format, args.sheet.as_deref(), file)?;
                // A step that was stopped meanwhile replaces nothing.
                shelf.check()
            })?;
            Ok(Answer::Done(json!({"path": path, "count": rows.count()})))
        })
        .await
    }
}
