//! Writes a table to a file, a row at a time.

mod delimited;
mod xlsx;

use std::fmt::Display;
use std::io::{BufWriter, Write};

pub use delimited::csv_line;
use lingshu_core::excerpt;
use lingshu_gate::Failure;
use serde::Serializer;

use super::{ending, json};
use crate::Reader;

#[derive(Clone, Copy)]
pub enum Format {
    Delimited(u8),
    Xlsx,
    Json,
    JsonLines,
}

impl Format {
    pub fn of(path: &str) -> Result<Format, Failure> {
        match &*ending(path) {
            "csv" => Ok(Format::Delimited(b',')),
            "tsv" => Ok(Format::Delimited(b'\t')),
            "xlsx" => Ok(Format::Xlsx),
            "json" => Ok(Format::Json),
            other if json::is_lines(other) => Ok(Format::JsonLines),
            _ => Err(Failure::permanent(format!(
                "`{}` does not say which kind of file to write. End it in .xlsx, .csv, .tsv, .json or .jsonl",
                excerpt(path)
            ))),
        }
    }
}

/// Writes these `columns` of the rows. Only a workbook has a `sheet`.
pub fn write(
    rows: &mut Reader,
    columns: &[usize],
    format: Format,
    sheet: Option<&str>,
    file: impl Write + Send,
) -> Result<(), Failure> {
    let mut file = BufWriter::with_capacity(64 << 10, file);
    let columns = Vec::from_iter(columns.iter().map(|&column| (column, rows.columns()[column].name.clone())));
    match format {
        Format::Delimited(delimiter) => delimited::write(rows, &columns, delimiter, &mut file),
        Format::Xlsx => xlsx::write(rows, &columns, sheet, &mut file),
        Format::Json => write_json(rows, &columns, ["[\n", ",\n", "\n]\n"], &mut file),
        Format::JsonLines => {
            write_json(rows, &columns, ["", "\n", if rows.count() > 0 { "\n" } else { "" }], &mut file)
        }
    }?;
    file.flush().map_err(unwritten)
}

/// Where each is in a row, and its name.
type Columns<'a> = &'a [(usize, String)];

fn write_json(rows: &mut Reader, columns: Columns, marks: [&str; 3], file: &mut impl Write) -> Result<(), Failure> {
    let ([opening, between, closing], mut is_first) = (marks, true);
    file.write_all(opening.as_bytes()).map_err(unwritten)?;
    while let Some(row) = rows.next_row()? {
        if !std::mem::take(&mut is_first) {
            file.write_all(between.as_bytes()).map_err(unwritten)?;
        }
        let fields = columns.iter().map(|(column, name)| (name, row.get(*column)));
        serde_json::Serializer::new(&mut *file).collect_map(fields).map_err(unwritten)?;
    }
    file.write_all(closing.as_bytes()).map_err(unwritten)
}

fn unwritten(error: impl Display) -> Failure {
    Failure::not_applied(format!("the file could not be written: {error}"))
}
