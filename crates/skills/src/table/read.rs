use lingshu_core::{Effect, Level};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec, off_thread};
use lingshu_table::formats::{self, DateOrder, Decimal, Options, Totals};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::form::label;

/// A sheet of many columns could otherwise fill the log.
const MOST_NOTES: usize = 50;

pub struct Read;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// Your space's files, if left empty.
    #[schemars(transform = crate::file::location())]
    connection: Option<String>,
    /// An Excel, CSV or JSON file.
    #[schemars(transform = label("File", "文件").help("Excel、CSV 或 JSON 文件。").file_at_location()
        .example("data/orders.xlsx"), extend("x-preview" = "table"))]
    path: String,
    /// Its name or number, if a workbook has several. In JSON, the key of the list.
    #[schemars(extend("type" = ["string", "integer", "null"]))]
    #[schemars(transform = label("Sheet", "工作表").help("工作簿有多张表时，填写名称或序号。JSON 文件填写列表所在的键。"))]
    sheet: Option<Value>,
    /// The line that names the columns, counted from 1. It is detected if left out.
    #[schemars(range(min = 1))]
    #[schemars(transform = label("Header row", "表头所在行").help("列名在第几行，从 1 数起。不填则自动识别。").advanced())]
    header_row: Option<usize>,
    /// How many rows to leave out below the header, such as an example. With 0, a row that looks like units is data.
    #[schemars(transform = label("Rows to skip at the start", "忽略开头行数").help("表头下方不读取的行数，如示例。填 0 则像单位的行也当作数据。").advanced())]
    skip_first: Option<usize>,
    /// How many rows to leave out at the end, such as notes.
    #[serde(default)]
    #[schemars(transform = label("Rows to skip at the end", "忽略末尾行数").help("末尾不读取的行数，如备注。").advanced())]
    skip_last: usize,
    /// Rows called Total or 合计 are left out if they are the sum of other rows. This settles the others too.
    #[schemars(transform = label("Rows of totals", "合计行").help("不填时，与其他各行之和相符的合计、小计行会被略过，不相符则报错。")
        .choices(&[["skip", "Leave them out", "略过"], ["keep", "Read them as data", "当作数据读取"]]).advanced())]
    totals: Option<Totals>,
    /// Columns that stay text even if they hold only numbers, such as phone numbers.
    #[serde(default)]
    #[schemars(transform = label("Text columns", "按文本读取的列").help("即使全是数字也保持为文本的列，如电话号码。").advanced())]
    text_columns: Vec<String>,
    /// Columns whose numbers are dates as Excel counts days, such as 46205 for 2026-07-02.
    #[serde(default)]
    #[schemars(transform = label("Date columns", "按日期读取的列").help("其中的数字是 Excel 的日期序号，如 46205 即 2026-07-02。").advanced())]
    date_columns: Vec<String>,
    /// Columns that are numbers even if they look like Excel's dates or are stored as text.
    #[serde(default)]
    #[schemars(transform = label("Number columns", "按数字读取的列").help("即使像日期序号或存成了文本，也按数字读取的列。").advanced())]
    number_columns: Vec<String>,
    /// Gives dates that are written as text in the form 2026-07-02, so that they sort and compare rightly.
    #[schemars(transform = label("Dates", "日期写法").help("把写成文字的日期统一为 2026-07-02 的形式，以便排序和比较。")
        .choices(&[
            ["year_first", "Year first (2026/7/2)", "年在前（2026/7/2）"],
            ["day_first", "Day first (2/7/2026)", "日在前（2/7/2026）"],
            ["month_first", "Month first (7/2/2026)", "月在前（7/2/2026）"],
        ]).advanced())]
    dates: Option<DateOrder>,
    /// Whether 1.5 or 1,5 is one and a half. It is detected if left out.
    #[schemars(transform = label("Decimal mark", "小数点").help("一点五写作 1.5 还是 1,5。不填则自动识别。")
        .choices(&[["point", "Point (1.5)", "点（1.5）"], ["comma", "Comma (1,5)", "逗号（1,5）"]]).advanced())]
    decimal: Option<Decimal>,
    /// Such as utf-8 or gbk. It is detected if left out.
    #[schemars(transform = label("Encoding", "文字编码").help("如 utf-8 或 gbk。不填则自动识别。").advanced())]
    encoding: Option<String>,
    /// The character between a CSV file's cells. It is detected if left out.
    #[schemars(pattern(r"^[\t -!#-~]$"))]
    #[schemars(transform = label("Delimiter", "分隔符").help("CSV 文件中单元格之间的字符。不填则自动识别。").advanced())]
    delimiter: Option<char>,
}

impl Skill for Read {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "table.read",
        group: Group::Data,
        title: Label { en: "Read a table", zh: "读取表格" },
        description: Label {
            en: "Reads the rows of an Excel, CSV or JSON file.",
            zh: "读取 Excel、CSV 或 JSON 文件中的各行数据。",
        },
        effect: Effect::Read,
        outputs: lingshu_table::OUTPUTS,
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let file = crate::file::open(call, args.connection.as_deref()).await?.fetch(&args.path).await?;
        let options = Options {
            sheet: args.sheet.map(crate::text::as_text),
            header_row: args.header_row,
            encoding: args.encoding,
            delimiter: args.delimiter.map(|delimiter| delimiter as u8),
            decimal: args.decimal,
            dates: args.dates,
            skip_first: args.skip_first,
            skip_last: args.skip_last,
            totals: args.totals,
            text_columns: args.text_columns,
            date_columns: args.date_columns,
            number_columns: args.number_columns,
        };
        let (path, shelf) = (args.path, call.shelf());
        let (output, notes) = off_thread(move || {
            let mut notes = Vec::new();
            let rows = formats::read(file, &path, &options, &shelf, &mut notes)
                .map_err(|failure| Failure { message: format!("`{}`: {}", path, failure.message), ..failure })?;
            Ok((rows.finish()?, notes))
        })
        .await?;
        notes.into_iter().take(MOST_NOTES).for_each(|note| call.log(Level::Warn, note));
        Ok(Answer::Done(output))
    }
}
