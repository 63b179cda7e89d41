//! A workbook of one sheet. Its rows wait in a temporary file, so that none is held in memory.

use std::io::Write;

use lingshu_core::excerpt;
use lingshu_gate::Failure;
use rust_xlsxwriter::{Color, ExcelDateTime, Format, FormatBorder, Workbook, Worksheet, XlsxError};

use super::{Columns, unwritten};
use crate::formats::dates::{self, DateOrder};
use crate::formats::numbers::TOO_LONG;
use crate::{Cell, Reader};

/// Below the header.
const MOST_ROWS: usize = 1_048_575;
const MOST_COLUMNS: usize = 16_384;
const LONGEST_TEXT: usize = 32_767;
/// Excel shows longer numbers as 1.23457E+11, unless they have a format.
const LONG_NUMBER: u64 = 100_000_000_000;
const MEASURED_ROWS: u32 = 2000;

pub fn write(rows: &mut Reader, columns: Columns, name: Option<&str>, file: impl Write + Send) -> Result<(), Failure> {
    if rows.count() > MOST_ROWS || columns.len() > MOST_COLUMNS {
        return Err(Failure::permanent(format!(
            "a sheet holds at most {MOST_ROWS} rows and {MOST_COLUMNS} columns, and this table has {} and {}. Write it \
             as CSV",
            rows.count(),
            columns.len()
        )));
    }
    let mut book = Workbook::new();
    // The usual level takes twice the time, for a file that is hardly smaller.
    book.set_zip_compression_level(2);
    let sheet = book.add_worksheet_with_constant_memory().map_err(unwritten)?;
    if let Some(name) = name {
        sheet.set_name(name).map_err(|_| {
            Failure::permanent(format!(
                "`{}` cannot name a sheet. Use at most 31 characters, and none of [ ] : * ? / \\",
                excerpt(name)
            ))
        })?;
    }
    let (formats, mut line) = (Formats::new(), 0);
    let mut widths = Vec::from_iter(columns.iter().map(|(_, name)| width(name) + 1));
    for (place, (_, name)) in columns.iter().enumerate() {
        sheet.write_string_with_format(0, place as u16, name, &formats.header).map_err(refused(0, name))?;
    }
    while let Some(row) = rows.next_row()? {
        line += 1;
        for (place, (column, name)) in columns.iter().enumerate() {
            let cell = row.get(*column);
            if line <= MEASURED_ROWS {
                widths[place] = widths[place].max(width(&cell.text()));
            }
            formats.write(sheet, line, place as u16, &cell).map_err(refused(line, name))?;
        }
    }
    for (place, width) in widths.into_iter().enumerate() {
        sheet.set_column_width(place as u16, (width + 2).clamp(9, 60) as f64).map_err(unwritten)?;
    }
    sheet.set_freeze_panes(1, 0).map_err(unwritten)?;
    book.save_to_writer(file).map_err(unwritten)
}

fn refused(row: u32, name: &str) -> impl Fn(XlsxError) -> Failure {
    move |error| match error {
        XlsxError::MaxStringLengthExceeded => Failure::permanent(format!(
            "`{}` in row {row} is over Excel's limit of {LONGEST_TEXT} characters in a cell. Write the table as CSV",
            excerpt(name)
        )),
        other => unwritten(other),
    }
}

/// In digits, of which a Chinese character takes two.
fn width(text: &str) -> usize {
    text.chars().take(60).map(|c| if c < '\u{2e80}' { 1 } else { 2 }).sum()
}

struct Formats {
    header: Format,
    text: Format,
    whole: Format,
    date: Format,
    date_time: Format,
}

impl Formats {
    fn new() -> Formats {
        let of = |code| Format::new().set_num_format(code);
        Formats {
            header: Format::new()
                .set_bold()
                .set_background_color(Color::RGB(0xf2f2f2))
                .set_border_bottom(FormatBorder::Thin),
            text: of("@"),
            whole: of("0"),
            date: of("yyyy-mm-dd"),
            date_time: of(concat!("yyyy-mm-dd", " hh:mm:ss")),
        }
    }

    fn write(&self, sheet: &mut Worksheet, row: u32, column: u16, cell: &Cell) -> Result<(), XlsxError> {
        match *cell {
            Cell::Null => return Ok(()),
            Cell::Bool(truth) => sheet.write_boolean(row, column, truth),
            Cell::Float(float) => sheet.write_number(row, column, float),
            Cell::Int(whole) if whole.unsigned_abs() < LONG_NUMBER => sheet.write_number(row, column, whole as f64),
            Cell::Int(whole) if (whole as f64).abs() < TOO_LONG => {
                sheet.write_number_with_format(row, column, whole as f64, &self.whole)
            }
            _ => match cell.text() {
                text if let Some((date, format)) = self.as_date(&text) => {
                    sheet.write_datetime_with_format(row, column, date, format)
                }
                // So that it stays text when the cell is edited, or the file is read again.
                text if text.len() < 256 && text.contains(|c: char| c.is_numeric() || c == '=') => {
                    sheet.write_string_with_format(row, column, text, &self.text)
                }
                text => sheet.write_string(row, column, text),
            },
        }
        .map(drop)
    }

    /// Only `2026-07-02` and `2026-07-02 08:30:00`: Excel has no zones, and miscounts the start of 1900.
    fn as_date(&self, text: &str) -> Option<(ExcelDateTime, &Format)> {
        let is_plain = matches!(text.len(), 10 | 19) && dates::is_standard(text);
        let (date, time) = is_plain.then(|| dates::read(text, DateOrder::YearFirst))??;
        let year = u16::try_from(date.year()).ok().filter(|year| *year > 1900)?;
        let day = ExcelDateTime::from_ymd(year, date.month() as u8, date.day() as u8).ok()?;
        let Some(time) = time else { return Some((day, &self.date)) };
        Some((day.and_hms(time.hour() as u16, time.minute() as u8, time.second()).ok()?, &self.date_time))
    }
}
