//! `table.read`, for CSV files as people really save them.

mod columns;
mod layout;
mod numbers;
mod records;

use lingshu_core::{Effect, Level};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec, off_thread};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::file::read_text;
use crate::form::{Widget, label};

pub struct Read;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// A CSV file. Save an Excel workbook as CSV first.
    #[schemars(transform = label("File", "文件").help("CSV 文件。Excel 工作簿请先另存为 CSV。").widget(Widget::File)
        .example("data/orders.csv"))]
    path: String,
    /// Such as utf-8 or gbk. It is detected if left out.
    #[schemars(transform = label("Encoding", "文字编码").help("如 utf-8 或 gbk。不填则自动识别。").advanced())]
    encoding: Option<String>,
    /// The character between cells. It is detected if left out.
    #[schemars(pattern(r"^[\t -!#-~]$"))]
    #[schemars(transform = label("Delimiter", "分隔符").help("单元格之间的字符。不填则自动识别。").advanced())]
    delimiter: Option<char>,
    /// The line that names the columns, counted from 1. It is detected if left out.
    #[schemars(range(min = 1))]
    #[schemars(transform = label("Header row", "表头所在行").help("列名在第几行，从 1 数起。不填则自动识别。").advanced())]
    header_row: Option<usize>,
    /// Whether 1.5 or 1,5 is one and a half. It is detected if left out.
    #[schemars(transform = label("Decimal mark", "小数点").help("一点五写作 1.5 还是 1,5。不填则自动识别。")
        .choices(&[["point", "Point (1.5)", "点（1.5）"], ["comma", "Comma (1,5)", "逗号（1,5）"]]).advanced())]
    decimal: Option<numbers::Decimal>,
    /// How many rows to leave out at the end, such as totals or notes.
    #[serde(default)]
    #[schemars(transform = label("Rows to skip at the end", "忽略末尾行数").help("末尾不读取的行数，如合计或备注。").advanced())]
    skip_last: usize,
    /// Columns that stay text even if they hold only numbers, such as phone numbers.
    #[serde(default)]
    #[schemars(transform = label("Text columns", "按文本读取的列").help("即使全是数字也保持为文本的列，如电话号码。").advanced())]
    text_columns: Vec<String>,
}

impl Skill for Read {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "table.read",
        group: Group::Data,
        title: Label { en: "Read a table", zh: "读取表格" },
        description: Label { en: "Reads the rows of a CSV file.", zh: "读取 CSV 文件中的各行数据。" },
        effect: Effect::Read,
        outputs: crate::rows::OUTPUTS,
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let files = call.files();
        let (output, notes) = off_thread(move || {
            let text = read_text(&files, &args.path, args.encoding.as_deref())?;
            let mut notes = Vec::new();
            let output = read(&text, &args, &mut notes)
                .map_err(|failure| Failure { message: format!("`{}`: {}", args.path, failure.message), ..failure })?;
            Ok((output, notes))
        })
        .await?;
        notes.into_iter().for_each(|note| call.log(Level::Warn, note));
        Ok(Answer::Done(output))
    }
}

/// `notes` receives whatever was decided for the user.
pub fn read(text: &str, args: &Args, notes: &mut Vec<String>) -> Result<Value, Failure> {
    let declared = layout::declared_delimiter(text);
    let given = args.delimiter.map(|delimiter| delimiter as u8);
    let delimiter = given.or(declared).unwrap_or_else(|| layout::delimiter(text));
    let mut records = records::read(text, delimiter)?;
    records.drain(..usize::from(declared.is_some()).min(records.len()));
    let start = match args.header_row {
        Some(line) => records
            .iter()
            .position(|record| record.line == line)
            .ok_or_else(|| Failure::permanent(format!("`header_row` is {line}, but no row begins on that line")))?,
        None => layout::header(&records),
    };
    let Some((header, body)) = records[start..].split_first() else {
        return Err(Failure::permanent("the file is empty"));
    };
    if start > 0 && args.header_row.is_none() {
        notes.push(format!("Row {} was taken as the header, and what is above it as a title.", header.line));
    }
    let body = &body[..body.len().saturating_sub(args.skip_last)];
    // Files that were joined, or printed in pages, repeat their header.
    let (repeats, body): (Vec<_>, Vec<_>) =
        body.iter().partition(|row| header.width() > 1 && row.cells == header.cells);
    if let Some(repeat) = repeats.first() {
        notes.push(format!("Rows that repeat the header were left out, the first at row {}.", repeat.line));
    }
    if let Some(last) = body.last().filter(|last| layout::is_total(last)) {
        notes
            .push(format!("Row {} looks like a total, and was read as data. `skip_last: 1` leaves it out.", last.line));
    }
    layout::check(header, &body, args)?;
    columns::rows(header, &body, args, delimiter, notes).map(crate::rows::Rows::into_output)
}
