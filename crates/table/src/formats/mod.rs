//! Table files: CSV, Excel and JSON, as people really save them. Everything here blocks.

mod ahead;
mod book;
mod columns;
pub(crate) mod dates;
mod day_counts;
mod delimited;
mod figures;
mod glance;
mod grid;
mod input;
mod json;
mod labels;
mod layout;
mod naming;
mod numbers;
mod record;
mod spelling;
mod survey;
mod text;
mod totals;
pub(crate) mod units;
mod write;

use std::fs::File;
use std::io::{self, Read};

use book::Book;
pub use dates::DateOrder;
use delimited::Csv;
pub use glance::{Glance, glance};
use grid::Grid;
use input::Input;
use json::Json;
pub use labels::is_total;
use lingshu_gate::{Failure, Shelf};
pub use numbers::Decimal;
pub use spelling::{BETWEEN_CELLS, spell_out};
use text::Text;
pub use text::{encoding_named, guess_encoding};
pub use totals::Totals;
pub use write::{Format, csv_line, write};

use crate::Sink;

/// What shows the kind of a text file, and its delimiter.
const START_BYTES: usize = 1 << 20;

/// What a file may leave open.
#[derive(Clone, Default)]
pub struct Options {
    /// A sheet's name or number, or the key of a list in JSON.
    pub sheet: Option<String>,
    pub header_row: Option<usize>,
    pub encoding: Option<String>,
    pub delimiter: Option<u8>,
    pub decimal: Option<Decimal>,
    pub dates: Option<DateOrder>,
    /// If it is given, no row is taken for units.
    pub skip_first: Option<usize>,
    pub skip_last: usize,
    pub totals: Option<Totals>,
    pub text_columns: Vec<String>,
    pub date_columns: Vec<String>,
    pub number_columns: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Delimited(u8),
    Sheet,
}

enum Content {
    Csv(Csv),
    Book(Box<dyn Book>),
    Json(Json),
}

/// `notes` receives whatever was decided for the user.
pub fn read(
    file: File,
    name: &str,
    options: &Options,
    shelf: &Shelf,
    notes: &mut Vec<String>,
) -> Result<Sink, Failure> {
    match open(Input::File(file), name, options, u64::MAX)? {
        Content::Csv(mut csv) => {
            let dialect = Dialect::Delimited(csv.delimiter);
            Grid::new(&mut csv, options, dialect, shelf)?.read(&mut csv, notes)
        }
        Content::Book(mut book) => {
            let name = book::choose(&mut *book, options.sheet.as_deref(), notes)?;
            let mut sheet = book::Sheet::new(book.merges(&name)?, book, name);
            Grid::new(&mut sheet, options, Dialect::Sheet, shelf)?.read(&mut sheet, notes)
        }
        Content::Json(json) => json.read(&json.lists(usize::MAX, shelf)?, options, shelf, notes),
    }
}

/// Goes by what the file holds, since exports are often misnamed. Checks that would read more than `reach`
/// bytes are cut short.
fn open(mut file: Input, name: &str, options: &Options, reach: u64) -> Result<Content, Failure> {
    let mut signature = Vec::new();
    (&mut file).take(5).read_to_end(&mut signature).map_err(unreadable)?;
    match &*signature {
        [b'P', b'K', 3, 4, _] => return book::open_zipped(file, reach).map(Content::Book),
        [0xd0, 0xcf, 0x11, 0xe0, _] => return book::open_compound(file).map(Content::Book),
        b"%PDF-" => return Err(not_a_table()),
        _ => {}
    }
    let text = Text::open(file, options.encoding.as_deref(), reach)?;
    let start = text.start(START_BYTES)?;
    let opening = start.iter().filter(|byte| !byte.is_ascii_whitespace()).take(32).map(u8::to_ascii_lowercase);
    let opening = Vec::from_iter(opening);
    let opens_with = |marks: &[&str]| marks.iter().any(|mark| opening.starts_with(mark.as_bytes()));
    let ending = ending(name);
    if opening.is_empty() && start.len() < START_BYTES && !json::is_lines(&ending) {
        Err(Failure::permanent("the file is empty"))
    } else if opens_with(&["[{", "{\""]) || ending == "json" || json::is_lines(&ending) {
        Ok(Content::Json(Json::new(text, &start, &ending)))
    } else if opens_with(&["<!", "<?xml", "<html", "<head", "<meta", "<style", "<body", "<div", "<table", "<workbook"])
    {
        book::open_markup(&text).map(Content::Book)
    } else if opens_with(&["mime-version:"]) {
        Err(not_a_table())
    } else {
        Ok(Content::Csv(Csv::new(text, &start, options.delimiter)))
    }
}

/// In lower case, without the dot.
pub fn ending(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase()
}

fn not_a_table() -> Failure {
    Failure::permanent("this kind of file cannot be read as a table. Save it as XLSX or CSV")
}

fn unreadable(error: io::Error) -> Failure {
    Failure::not_applied(format!("the file could not be read: {error}"))
}
