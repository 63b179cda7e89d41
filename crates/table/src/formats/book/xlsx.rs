//! XLSX. A sheet is read a cell at a time; only the workbook's shared texts and styles are held.

use std::io::{BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

use calamine::{DataRef, Dimensions, Reader, Xlsx};
use lingshu_gate::Failure;
use memchr::memmem;
use rust_xlsxwriter::utility::row_col_to_cell;
use zip::ZipArchive;

use super::values::{self, Format};
use super::{Book, VisitCell, damaged, locked};
use crate::formats::input::Input;
use crate::formats::{not_a_table, unreadable};

/// Sheets shrink to a tenth or a thirtieth. What shrinks by more than this is no table.
const MOST_SHRINKING: u64 = 200;
const LARGEST_UNSUSPECTED: u64 = 32 << 20;
const LARGEST_UNPACKED: u64 = 2 << 30;
const LARGEST_TEXTS: u64 = 256 << 20;
const PIECE: u64 = 64 << 10;
const MERGE: &[u8] = b"mergeCell";
/// As the ZIP format has them.
const NAME_IN_HEADER: u64 = 30;
const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";

struct Zipped {
    book: Xlsx<BufReader<Input>>,
    /// A cell without a value was seen, which may be a formula.
    has_blanks: bool,
    /// Looking for merged cells takes nearly as long as reading the cells.
    may_have_merges: bool,
}

pub fn open_zipped(file: Input, reach: u64) -> Result<Box<dyn Book>, Failure> {
    let length = file.length().map_err(unreadable)?;
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    check_sizes(&mut archive, length)?;
    let may_have_merges = length > reach || unpack_all(&mut archive)?;
    let book = Xlsx::new(check_directory(archive)?).map_err(damaged)?;
    Ok(Box::new(Zipped { book, has_blanks: false, may_have_merges }))
}

/// The library stops short of a part's checksum, and would take a damaged part's values as they come. Answers
/// whether any part speaks of merged cells.
fn unpack_all(archive: &mut ZipArchive<BufReader<Input>>) -> Result<bool, Failure> {
    let (mut piece, mut has_merges) = (Vec::new(), false);
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?;
        while part.by_ref().take(PIECE).read_to_end(&mut piece).map_err(damaged)? > 0 {
            has_merges = has_merges || memmem::find(&piece, MERGE).is_some();
            piece.drain(..piece.len().saturating_sub(MERGE.len()));
        }
    }
    Ok(has_merges)
}

/// No checksum covers the parts' names or their number, and without its styles a workbook's dates would be
/// numbers. But the archive tells both twice.
fn check_directory(mut archive: ZipArchive<BufReader<Input>>) -> Result<BufReader<Input>, Failure> {
    let (mut names, start) = (Vec::new(), archive.central_directory_start());
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).map_err(damaged)?;
        names.push((part.header_start() + NAME_IN_HEADER, part.name_raw().to_vec()));
    }
    let mut input = archive.into_inner();
    let mut bytes_at = |start, most| {
        let mut bytes = Vec::new();
        input
            .seek(SeekFrom::Start(start))
            .and_then(|_| input.by_ref().take(most).read_to_end(&mut bytes))
            .map(|_| bytes)
    };
    let directory = bytes_at(start, LARGEST_UNSUSPECTED).map_err(unreadable)?;
    let mut is_sound = memmem::find_iter(&directory, DIRECTORY_ENTRY).count() <= names.len();
    for (start, name) in &names {
        is_sound &= bytes_at(*start, name.len() as u64).map_err(unreadable)? == *name;
    }
    if is_sound { Ok(input) } else { Err(damaged("its list of parts is wrong")) }
}

/// No more is unpacked than an archive says of each part, so what it says can be relied on.
fn check_sizes(archive: &mut ZipArchive<BufReader<Input>>, length: u64) -> Result<(), Failure> {
    let (mut is_workbook, mut total) = (false, 0_u64);
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).map_err(damaged)?;
        let name = part.name().map_err(damaged)?.to_lowercase();
        is_workbook |= name.ends_with(".xml") && name.contains("workbook");
        if part.encrypted() {
            return Err(locked());
        }
        total = total.saturating_add(part.size());
        within(total, length.saturating_mul(MOST_SHRINKING).clamp(LARGEST_UNSUSPECTED, LARGEST_UNPACKED))?;
        if name.ends_with("sharedstrings.xml") {
            within(part.size(), LARGEST_TEXTS)?;
        } else if name.ends_with("styles.xml") || name.ends_with("workbook.xml") {
            within(part.size(), LARGEST_UNSUSPECTED)?;
        }
    }
    if is_workbook { Ok(()) } else { Err(not_a_table()) }
}

fn within(size: u64, most: u64) -> Result<(), Failure> {
    let limit = most >> 20;
    let refusal =
        || format!("a part of the workbook unpacks to more than its limit of {limit} MiB. Save the sheet as CSV");
    if size > most { Err(Failure::permanent(refusal())) } else { Ok(()) }
}

impl Book for Zipped {
    fn sheets(&self) -> &[calamine::Sheet] {
        self.book.sheets_metadata()
    }

    fn cells(&mut self, sheet: &str, visit: VisitCell) -> Result<(), Failure> {
        let mut cells = self.book.worksheet_cells_reader(sheet).map_err(damaged)?;
        let codes = cells.styles().iter().map(|style| style.number_format.as_ref().map(|format| &format.format_code));
        let formats = Vec::from_iter(codes.map(|code| code.map_or(Format::Other, |code| Format::of(code))));
        let (mut text, mut line) = (String::new(), 0);
        while let Some((cell, style)) =
            cells.next_cell_with_style_id().map_err(|error| damaged(format!("after row {line}: {error}")))?
        {
            line = u64::from(cell.get_position().0) + 1;
            self.has_blanks |= *cell.get_value() == DataRef::Empty;
            let format = formats.get(style).unwrap_or(&Format::Other);
            let mark = values::show(&cell.get_value().clone().into(), format, &mut text);
            if !visit(cell.get_position(), &text, mark)? {
                break;
            }
        }
        Ok(())
    }

    fn merges(&mut self, sheet: &str) -> Result<Vec<Dimensions>, Failure> {
        if !self.may_have_merges {
            return Ok(Vec::new());
        }
        self.book.merge_cells_by_sheet_name(sheet).or_else(|error| {
            // If the fault lies among the cells, reading them names its row.
            self.cells(sheet, &mut |_, _, _| Ok(true))?;
            Err(damaged(error))
        })
    }

    /// Programs that write workbooks often leave the working-out to Excel.
    fn check_formulas(&mut self, sheet: &str, lines: Range<usize>) -> Result<(), Failure> {
        let mut cells = self.book.worksheet_cells_reader(sheet).map_err(damaged)?;
        while self.has_blanks
            && let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)?
        {
            if cell.formula.is_some() && cell.value == DataRef::Empty && lines.contains(&(cell.pos.0 as usize + 1)) {
                return Err(Failure::permanent(format!(
                    "the formula in cell {} has no saved result. Open the workbook in Excel and save it",
                    row_col_to_cell(cell.pos.0, cell.pos.1 as u16)
                )));
            }
        }
        Ok(())
    }
}
