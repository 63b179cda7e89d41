//! CSV for Excel. It needs the byte order mark to read UTF-8, takes digits followed by a tab as text,
//! and works out no formula behind an apostrophe. The reader undoes all three.

use std::io::{self, Write};

use lingshu_gate::Failure;

use super::{Columns, unwritten};
use crate::formats::Decimal;
use crate::formats::delimited::{DELIMITERS, is_formula};
use crate::formats::numbers::{TOO_LONG, is_amount, is_digits};
use crate::{Cell, Reader};

pub fn write(rows: &mut Reader, columns: Columns, delimiter: u8, file: &mut impl Write) -> Result<(), Failure> {
    file.write_all("\u{feff}".as_bytes()).map_err(unwritten)?;
    write_row(columns.iter().map(|(_, name)| name.as_str().into()), delimiter, file).map_err(unwritten)?;
    while let Some(row) = rows.next_row()? {
        write_row(columns.iter().map(|(column, _)| row.get(*column)), delimiter, file).map_err(unwritten)?;
    }
    Ok(())
}

/// For a file that is not made from a table. It must begin with a byte order mark too.
pub fn csv_line<'a>(cells: impl IntoIterator<Item = &'a str>, file: &mut impl Write) -> io::Result<()> {
    write_row(cells.into_iter().map(Cell::from), b',', file)
}

fn write_row<'a>(cells: impl Iterator<Item = Cell<'a>>, delimiter: u8, file: &mut impl Write) -> io::Result<()> {
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            file.write_all(&[delimiter])?;
        }
        match cell {
            Cell::Int(whole) if (whole as f64).abs() < TOO_LONG => write!(file, "{whole}"),
            Cell::Float(float) if float.abs() < TOO_LONG => write!(file, "{float}"),
            other => write_text(&other.text(), file),
        }?;
    }
    file.write_all(b"\r\n")
}

fn write_text(text: &str, file: &mut impl Write) -> io::Result<()> {
    let is_special = |byte: u8| matches!(byte, b'"' | b'\r' | b'\n') || DELIMITERS.contains(&byte);
    let is_negative = || text.strip_prefix('-').is_some_and(|rest| rest.splitn(2, '.').all(is_digits));
    let (before, after) = match text {
        _ if is_formula(text) && !is_negative() => ("'", ""),
        _ if is_fragile(text.trim()) => ("", "\t"),
        _ => ("", ""),
    };
    if after.is_empty() && !text.bytes().any(is_special) {
        file.write_all(before.as_bytes()).and_then(|()| file.write_all(text.as_bytes()))
    } else {
        write!(file, "\"{before}{}{after}\"", text.replace('"', "\"\""))
    }
}

/// Whether it would be read as a number, or as `3-1` is, as a date.
fn is_fragile(text: &str) -> bool {
    is_amount(text)
        || text.split_once(['-', '/']).is_some_and(|(first, second)| is_digits(first) && is_digits(second))
        || (text.starts_with(|c: char| c.is_numeric() && !c.is_ascii()) && Decimal::Point.read(text).is_some())
}
