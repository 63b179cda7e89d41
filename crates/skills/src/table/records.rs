//! Splits text into rows of trimmed cells.

use csv::{ReaderBuilder, StringRecord};
use lingshu_gate::Failure;

use crate::rows::check_cells;

const MOST_COLUMNS: usize = 4096;
/// The parser lets a quote that is never closed swallow the rest of a file. A last line that no text
/// file can hold shows whether it did.
const END: &str = "\0";

pub struct Record {
    /// Where it begins, from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Record {
    /// Up to its last filled cell.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

pub fn parse(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    // Text in memory, split at an ASCII character, gives the parser nothing to fail on.
    builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

/// Every row that is not empty.
pub fn read(text: &str, delimiter: u8) -> Result<Vec<Record>, Failure> {
    let text = format!("{text}\n{END}");
    let (mut records, mut cells) = (Vec::new(), 0);
    let (mut line, mut counted) = (1, 0);
    for raw in parse(&text, delimiter) {
        // The parser's own line numbers leave out lone CRs and the blank lines ahead of a row.
        let after_last = raw.position().map_or(counted, |position| position.byte() as usize);
        let start = text.len() - text[after_last..].trim_start_matches(['\r', '\n']).len();
        line += line_breaks(&text[counted..start]);
        counted = start;
        match raw.iter().next_back() {
            Some(END) => break,
            Some(last) if last.ends_with(END) => {
                return Err(Failure::permanent(format!("row {line} opens a quote (\") that is never closed")));
            }
            _ if raw.len() > MOST_COLUMNS => {
                return Err(Failure::permanent(format!("row {line} is over the limit of {MOST_COLUMNS} columns")));
            }
            _ => {}
        }
        let record = Record { line, cells: raw.iter().map(clean).collect() };
        if record.width() > 0 {
            cells += record.cells.len();
            check_cells(cells)?;
            records.push(record);
        }
    }
    Ok(records)
}

fn line_breaks(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

fn clean(raw: &str) -> String {
    let cell = raw.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'));
    // The parser takes a quote as a quote only straight after the delimiter.
    let quoted = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| raw.starts_with(' '));
    let cell = quoted.map_or_else(|| cell.to_owned(), |inside| inside.trim().replace("\"\"", "\""));
    if cell.contains('\r') { cell.replace("\r\n", "\n").replace('\r', "\n") } else { cell }
}
