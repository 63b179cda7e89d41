//! A report is built as blocks, which hold only plain text. Each format escapes that text in its own way, so nothing
//! in the data can become markup.

mod chart;
mod html;
mod markdown;
mod prose;
mod svg;
mod word;
mod word_chart;

use chart::Chart;
pub use chart::Shape;
use lingshu_table::{Cell, Kind, Reader};

use crate::{Result, ending, is_wide, refuse, shown};

const MOST_CELLS: usize = 500_000;
/// Of all the text and cells.
const CONTENT_LIMIT: usize = 16 << 20;
const MOST_COLUMNS: usize = 63;

pub struct Report {
    render: fn(&Report) -> Result<Vec<u8>>,
    title: String,
    blocks: Vec<Block>,
    cells: usize,
    bytes: usize,
}

enum Block {
    /// A section's own heading has rank 1.
    Heading(usize, Vec<Span>),
    Paragraph(Vec<Span>),
    /// With the first number, unless it has bullets.
    List(Option<u64>, Vec<Vec<Block>>),
    Quote(Vec<Block>),
    Code(String),
    Rule,
    Table(Table),
    Chart(Chart),
}

#[derive(Clone, Default)]
struct Span {
    text: String,
    style: Style,
}

#[derive(Clone, Default, PartialEq)]
struct Style {
    bold: bool,
    italic: bool,
    struck: bool,
    code: bool,
    link: Option<String>,
}

struct Table {
    /// The first is the header.
    rows: Vec<Vec<Vec<Span>>>,
    /// For each column.
    is_right_aligned: Vec<bool>,
}

fn plain(text: impl Into<String>) -> Vec<Span> {
    vec![Span { text: text.into(), style: Style::default() }]
}

fn one_line(text: &str) -> String {
    text.trim().replace(char::is_control, " ")
}

/// Roughly, in the widths of a digit.
fn width(text: &str) -> usize {
    text.chars().map(|letter| if is_wide(letter) { 2 } else { 1 }).sum()
}

impl Report {
    /// The ending of `path` chooses the format.
    pub fn new(path: &str, title: &str) -> Result<Report> {
        let render: fn(&Report) -> Result<Vec<u8>> = match ending(path).as_str() {
            "md" | "markdown" => |report| Ok(markdown::render(report).into()),
            "html" | "htm" => |report| Ok(html::render(report).into()),
            "docx" => word::render,
            _ => return refuse("end the report's name in .docx, .html or .md. For a PDF, print the .html file"),
        };
        let mut report = Report { render, title: one_line(title), blocks: Vec::new(), cells: 0, bytes: 0 };
        report.spend(0, title.len()).map(|()| report)
    }

    pub fn add_heading(&mut self, text: &str) -> Result<()> {
        self.spend(0, text.len())?;
        self.blocks
            .extend(Some(one_line(text)).filter(|text| !text.is_empty()).map(|text| Block::Heading(1, plain(text))));
        Ok(())
    }

    pub fn add_text(&mut self, markdown: &str) -> Result<()> {
        // A mark takes as much memory as a cell.
        self.spend(markdown.matches(['\n', '|', '*', '_', '`', '[', '<']).count(), markdown.len())?;
        let is_under_heading = matches!(self.blocks.last(), Some(Block::Heading(1, _)));
        self.blocks.extend(prose::parse(markdown, if is_under_heading { 2 } else { 1 })?);
        Ok(())
    }

    /// With all columns if none are named.
    pub fn add_table(&mut self, mut rows: Reader, columns: &[String]) -> Result<()> {
        let chosen: Vec<usize> = match columns {
            [] => (0..rows.columns().len()).collect(),
            named => named.iter().map(|name| rows.column(name)).collect::<Result<_>>()?,
        };
        check_width(chosen.len())?;
        self.spend(rows.count() * chosen.len(), 0)?;
        let columns: Vec<_> = chosen.iter().map(|index| rows.columns()[*index].clone()).collect();
        self.spend(0, columns.iter().map(|column| column.name.len()).sum())?;
        let header = columns.iter().map(|column| plain(one_line(&column.name))).collect();
        let mut table = Table { rows: vec![header], is_right_aligned: vec![true; chosen.len()] };
        while let Some(row) = rows.next_row()? {
            let mut cells = Vec::with_capacity(chosen.len());
            for (place, cell) in chosen.iter().map(|index| row.get(*index)).enumerate() {
                let is_number = matches!(cell, Cell::Int(_) | Cell::Float(_)) || columns[place].kind() == Kind::Number;
                table.is_right_aligned[place] &= is_number || cell.is_blank();
                let text = shown(&cell);
                self.spend(0, text.len())?;
                cells.push(plain(text));
            }
            table.rows.push(cells);
        }
        let is_empty = table.rows.len() == 1 || chosen.is_empty();
        self.blocks.push(if is_empty { self.no_data() } else { Block::Table(table) });
        Ok(())
    }

    pub fn add_chart(&mut self, shape: Shape, rows: Reader, label: Option<&str>, values: &[String]) -> Result<()> {
        let chart = Chart::new(shape, rows, label, values)?;
        if let Some(chart) = &chart {
            self.spend(chart.labels.len() * (1 + chart.series.len()), chart.labels.iter().map(String::len).sum())?;
        }
        self.blocks.push(chart.map_or_else(|| self.no_data(), Block::Chart));
        Ok(())
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        (self.render)(&self)
    }

    fn is_chinese(&self) -> bool {
        self.title.contains(is_wide)
    }

    fn language(&self) -> &str {
        if self.is_chinese() { "zh-CN" } else { "en" }
    }

    fn no_data(&self) -> Block {
        let [english, chinese] = ["No data.", "（无数据）"];
        Block::Paragraph(plain(if self.is_chinese() { chinese } else { english }))
    }

    fn spend(&mut self, cells: usize, bytes: usize) -> Result<()> {
        (self.cells, self.bytes) = (self.cells + cells, self.bytes + bytes);
        if self.cells > MOST_CELLS || self.bytes > CONTENT_LIMIT {
            let size = CONTENT_LIMIT >> 20;
            return refuse(format!(
                "the report is over the limit of {MOST_CELLS} cells or {size} MiB of text. Group the rows, or write \
                 them to a spreadsheet"
            ));
        }
        Ok(())
    }
}

fn check_width(columns: usize) -> Result<()> {
    if columns > MOST_COLUMNS {
        return refuse(format!("a report's table has at most {MOST_COLUMNS} columns. Choose the ones to show"));
    }
    Ok(())
}
