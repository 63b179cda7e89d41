use lingshu_core::Effect;
use lingshu_document::report::{Report, Shape};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Shelf, Skill, Spec, off_thread};
use lingshu_table::Table;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{WRITTEN, save};
use crate::form::{Hints, Widget, label};

pub struct WriteReport;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// Its ending chooses the format: .docx for Word, .html for a web page that prints well, or .md.
    #[schemars(transform = label("Save as", "保存为").help("扩展名决定格式：.docx 是 Word 文档，.html 是可打印的网页，.md 是 Markdown。")
        .replaced().example("reports/weekly.docx"))]
    path: String,
    #[schemars(transform = label("Title", "报告标题"))]
    title: String,
    /// Each may have a heading, some text, and rows as a table or a chart.
    #[schemars(length(min = 1, max = 500))]
    #[schemars(transform = label("Sections", "章节").help("每一节可以有小标题、正文，以及一个表格或图表。"))]
    sections: Vec<Section>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Section {
    #[schemars(transform = label("Heading", "小标题"))]
    heading: Option<String>,
    /// Plain text or Markdown, such as a model's answer.
    #[schemars(transform = label("Text", "正文").help("普通文字或 Markdown，如模型的回答。").widget(Widget::Text))]
    text: Option<String>,
    #[schemars(transform = label("Rows", "数据行"))]
    rows: Option<Table>,
    #[serde(default)]
    #[schemars(extend("default" = "table"))]
    #[schemars(transform = label("Show the rows as", "数据显示为").choices(&[["table", "Table", "表格"],
        ["bar", "Bar chart", "柱状图"], ["line", "Line chart", "折线图"], ["pie", "Pie chart", "饼图"]]))]
    show: Show,
    /// All of them, if none is chosen.
    #[serde(default)]
    #[schemars(transform = label("Columns", "显示的列").help("不选则显示所有列。").widget(Widget::Column).when("show", "table"))]
    columns: Vec<String>,
    /// The first column, if none is chosen.
    #[schemars(transform = for_charts(label("Label column", "名称列").help("不选则用第一列。")))]
    label: Option<String>,
    /// All other columns of numbers, if none is chosen.
    #[serde(default)]
    #[schemars(transform = for_charts(label("Value columns", "数值列").help("不选则用其余所有数字列。")))]
    values: Vec<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Show {
    #[default]
    Table,
    Bar,
    Line,
    Pie,
}

fn for_charts(hints: Hints) -> Hints {
    hints.widget(Widget::Column).when("show", "bar").when("show", "line").when("show", "pie")
}

impl Skill for WriteReport {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "report.write",
        group: Group::Files,
        title: Label { en: "Write a report", zh: "生成报告" },
        description: Label {
            en: "Writes a Word, HTML or Markdown report with text, tables and charts.",
            zh: "生成带有文字、表格和图表的 Word、网页或 Markdown 报告。",
        },
        effect: Effect::Write,
        outputs: WRITTEN,
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let (files, shelf) = (call.files(), call.shelf());
        off_thread(move || {
            let mut report = Report::new(&args.path, &args.title)?;
            for (section, number) in args.sections.into_iter().zip(1..) {
                section.add_to(&mut report, &shelf).map_err(|failure| {
                    let reason = &failure.message;
                    Failure { message: format!("section {number}: {reason}"), ..failure }
                })?;
            }
            save(&files, &shelf, &args.path, &report.into_bytes()?)
        })
        .await
    }
}

impl Section {
    fn add_to(self, report: &mut Report, shelf: &Shelf) -> Result<(), Failure> {
        report.add_heading(&self.heading.unwrap_or_default())?;
        report.add_text(&self.text.unwrap_or_default())?;
        let shape = match self.show {
            Show::Table => None,
            Show::Bar => Some(Shape::Bar),
            Show::Line => Some(Shape::Line),
            Show::Pie => Some(Shape::Pie),
        };
        match (self.rows, shape) {
            (Some(rows), Some(shape)) => {
                report.add_chart(shape, rows.open(shelf)?, self.label.as_deref(), &self.values)
            }
            (Some(rows), None) => report.add_table(rows.open(shelf)?, &self.columns),
            (None, None) if self.columns.is_empty() => Ok(()),
            (None, _) => Err(Failure::permanent("a table or a chart needs `rows`")),
        }
    }
}
