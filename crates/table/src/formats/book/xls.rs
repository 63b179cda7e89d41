//! XLS, which is held in memory. The library does not tell a cell's number format, so those are looked
//! up here, in the records that [MS-XLS] describes.

use std::collections::HashMap;
use std::io::{BufReader, Read};

use calamine::{Dimensions, Reader, Xls, XlsError, XlsOptions};
use cfb::CompoundFile;
use lingshu_gate::Failure;

use super::values::{self, Format};
use super::{Book, LARGEST_HELD, VisitCell, damaged, locked, too_large_to_hold};
use crate::formats::input::Input;
use crate::formats::{not_a_table, unreadable};

/// With the empty ones among them.
const MOST_CELLS: usize = 5_000_000;

const FORMULA: u16 = 0x06;
const END: u16 = 0x0a;
const PASSWORD: u16 = 0x2f;
const SHEET: u16 = 0x85;
const NUMBERS: u16 = 0xbd;
const STYLE: u16 = 0xe0;
const TEXT: u16 = 0xfd;
const NUMBER: u16 = 0x203;
const SHORT_NUMBER: u16 = 0x27e;
const FORMAT: u16 = 0x41e;
/// The number of the built-in format `@`.
const TEXT_FORMAT: u16 = 49;

struct Compound {
    book: Xls<BufReader<Input>>,
    stream: Vec<u8>,
    /// Where each sheet's records begin.
    starts: Vec<usize>,
    /// By style.
    formats: Vec<Format>,
}

pub fn open_compound(file: Input) -> Result<Box<dyn Book>, Failure> {
    if file.length().map_err(unreadable)? > LARGEST_HELD as u64 {
        return Err(too_large_to_hold());
    }
    let mut input = BufReader::new(file);
    let stream = workbook_stream(&mut input)?;
    let (mut starts, mut formats, mut known) = (Vec::new(), Vec::new(), HashMap::from([(TEXT_FORMAT, Format::Text)]));
    for (kind, data) in records(&stream) {
        match kind {
            PASSWORD => return Err(locked()),
            SHEET => starts.push(usize::from(word(data, 0)) | usize::from(word(data, 2)) << 16),
            FORMAT => {
                // Its characters take one byte or two, and those that matter here are ASCII.
                let code = data.iter().skip(5).filter(|byte| **byte != 0).map(|byte| char::from(*byte));
                known.insert(word(data, 0), Format::of(&String::from_iter(code)));
            }
            STYLE => formats.push(known.get(&word(data, 2)).cloned().unwrap_or_default()),
            _ => {}
        }
    }
    let mut options = XlsOptions::default();
    options.max_cells = MOST_CELLS;
    let book = Xls::new_with_options(input, options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => Failure::permanent(format!(
            "an XLS workbook is over the limit of {MOST_CELLS} cells. Save it as XLSX or CSV"
        )),
        other => damaged(other),
    })?;
    Ok(Box::new(Compound { book, stream, starts, formats }))
}

fn workbook_stream(input: &mut BufReader<Input>) -> Result<Vec<u8>, Failure> {
    let mut parts = CompoundFile::open(input).map_err(damaged)?;
    // An XLSX with a password is wrapped in the old container.
    if parts.exists("EncryptedPackage") {
        return Err(locked());
    }
    let name = ["Workbook", "Book"].into_iter().find(|name| parts.exists(name)).ok_or_else(not_a_table)?;
    let mut stream = Vec::new();
    parts
        .open_stream(name)
        .and_then(|part| part.take(LARGEST_HELD as u64).read_to_end(&mut stream))
        .map_err(damaged)?;
    Ok(stream)
}

/// Each record's kind and data, up to the end of the workbook's own part or of a sheet.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, data);
        (kind, (data, stream)) = (word(stream, 0), stream.get(4..)?.split_at_checked(word(stream, 2).into())?);
        (kind != END).then_some((kind, data))
    })
}

fn word(data: &[u8], at: usize) -> u16 {
    data.get(at..at + 2).map_or(0, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]))
}

impl Compound {
    /// Of the cells whose format matters.
    fn formats_in(&self, sheet: &str) -> HashMap<(u32, u32), &Format> {
        let start = self.sheets().iter().zip(&self.starts).find(|(other, _)| other.name == sheet);
        let mut found = HashMap::new();
        for (kind, data) in records(start.and_then(|(_, start)| self.stream.get(*start..)).unwrap_or_default()) {
            let count = match kind {
                NUMBER | SHORT_NUMBER | FORMULA | TEXT => 1,
                NUMBERS => data.len().saturating_sub(6) / 6,
                _ => 0,
            };
            for cell in 0..count {
                let format = self.formats.get(usize::from(word(data, 4 + 6 * cell)));
                let place = (word(data, 0).into(), u32::from(word(data, 2)) + cell as u32);
                found.extend(format.filter(|format| **format != Format::Other).map(|format| (place, format)));
            }
        }
        found
    }
}

impl Book for Compound {
    fn sheets(&self) -> &[calamine::Sheet] {
        self.book.sheets_metadata()
    }

    fn cells(&mut self, sheet: &str, visit: VisitCell) -> Result<(), Failure> {
        let range = self.book.worksheet_range(sheet).map_err(damaged)?;
        let ((top, left), formats, mut text) =
            (range.start().unwrap_or_default(), self.formats_in(sheet), String::new());
        for (row, column, value) in range.used_cells() {
            let place = (top + row as u32, left + column as u32);
            let mark = values::show(value, formats.get(&place).copied().unwrap_or(&Format::Other), &mut text);
            if !visit(place, &text, mark)? {
                break;
            }
        }
        Ok(())
    }

    fn merges(&mut self, sheet: &str) -> Result<Vec<Dimensions>, Failure> {
        self.book.merge_cells_by_sheet_name(sheet).map_err(damaged)
    }
}
