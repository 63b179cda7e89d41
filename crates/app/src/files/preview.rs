//! The start of a file, as text and as a table.

use lingshu_skills::{Glance, Preview, TableOptions};
use lingshu_table::formats::{DateOrder, Decimal, Totals};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use crate::{Actor, App, Result};

#[derive(Default, PartialEq, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PreviewFilter {
    /// Such as `reports/today.csv`.
    pub path: String,
    /// Read it as a table whatever its name. Any of the following, which are as for `table.read`, does so too.
    pub table: Option<bool>,
    pub sheet: Option<String>,
    pub header_row: Option<usize>,
    pub encoding: Option<String>,
    #[param(value_type = Option<String>)]
    pub delimiter: Option<char>,
    pub skip_first: Option<usize>,
    pub skip_last: Option<usize>,
    #[param(value_type = Option<String>)]
    pub totals: Option<Totals>,
    #[param(value_type = Option<String>)]
    pub dates: Option<DateOrder>,
    #[param(value_type = Option<String>)]
    pub decimal: Option<Decimal>,
    /// One name to a line, as in the next two.
    pub text_columns: Option<String>,
    pub date_columns: Option<String>,
    pub number_columns: Option<String>,
}

impl PreviewFilter {
    /// None where the file's name is to say whether it is a table.
    fn options(self) -> Option<TableOptions> {
        let is_bare = self == PreviewFilter { path: self.path.clone(), ..PreviewFilter::default() };
        let names = |lines: Option<String>| lines.unwrap_or_default().lines().map(str::to_owned).collect();
        self.table.unwrap_or(!is_bare).then(|| TableOptions {
            sheet: self.sheet,
            header_row: self.header_row,
            encoding: self.encoding,
            delimiter: self.delimiter.filter(char::is_ascii).map(|delimiter| delimiter as u8),
            decimal: self.decimal,
            dates: self.dates,
            skip_first: self.skip_first,
            skip_last: self.skip_last.unwrap_or_default(),
            totals: self.totals,
            text_columns: names(self.text_columns),
            date_columns: names(self.date_columns),
            number_columns: names(self.number_columns),
        })
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct FilePreview {
    /// Null if the file is not text.
    #[schema(required)]
    pub text: Option<String>,
    /// The first rows, as `table.read` would give them.
    #[schema(required)]
    pub table: Option<TablePreview>,
    /// Null if the file was not taken for a table.
    #[schema(required)]
    pub layout: Option<TableLayout>,
    /// The file goes on after what is shown.
    pub truncated: bool,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct TablePreview {
    pub columns: Vec<String>,
    /// Each by its columns' names.
    #[schema(value_type = Vec<HashMap<String, Value>>)]
    pub rows: Vec<Value>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct TableLayout {
    /// A workbook's visible sheets, or the lists in JSON.
    pub sheets: Vec<String>,
    /// The one that is shown.
    #[schema(required)]
    pub sheet: Option<String>,
    /// The first rows that are not empty, as the file has them.
    pub lines: Vec<TableLine>,
    #[schema(required)]
    pub header_row: Option<usize>,
    /// Why there is no table.
    #[schema(required)]
    pub problem: Option<String>,
    /// What the step would log.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct TableLine {
    /// From 1, as `header_row` counts.
    pub number: usize,
    pub cells: Vec<String>,
}

impl App {
    pub async fn preview_file(&self, actor: &Actor, filter: PreviewFilter) -> Result<FilePreview> {
        let (path, options) = (filter.path.clone(), filter.options());
        self.with_files(actor, "path", move |files| {
            let (file, info) = files.open(&path)?;
            lingshu_skills::preview(file, &info.name, options).map(FilePreview::from)
        })
        .await
    }
}

impl From<Preview> for FilePreview {
    fn from(Preview { text, mut glance, truncated }: Preview) -> FilePreview {
        let table = glance.as_mut().and_then(|glance| glance.table.take());
        let layout = glance.map(|Glance { sheets, sheet, lines, header_row, problem, notes, .. }| {
            let lines = lines.into_iter().map(|(number, cells)| TableLine { number, cells }).collect();
            TableLayout { sheets, sheet, lines, header_row, problem, notes }
        });
        FilePreview { text, table: table.map(|(columns, rows)| TablePreview { columns, rows }), layout, truncated }
    }
}
