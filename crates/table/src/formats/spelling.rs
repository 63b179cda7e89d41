//! A table file as text to search in: a line for each row, in which every cell follows its column's name.
//!
//! No cell is given a type, so nothing that a step would refuse as ambiguous is refused here.

use std::io::Cursor;

use lingshu_gate::{Failure, Shelf};

use super::grid::Grid;
use super::input::Input;
use super::record::Source;
use super::{Content, Dialect, Options, book, not_a_table, open};

/// No cell holds it, since the space is taken out of any that does.
pub const BETWEEN_CELLS: &str = "; ";
/// In characters. A longer cell in the first row is a remark, which is not worth repeating in every line.
const LONGEST_NAME: usize = 60;

/// Of all visible sheets. It stops soon after `most_bytes`.
pub fn spell_out(bytes: &[u8], name: &str, most_bytes: usize) -> Result<String, Failure> {
    let mut lines = Lines { text: String::new(), most_bytes };
    match open(Input::Memory(Cursor::new(bytes.into())), name, &Options::default(), u64::MAX)? {
        Content::Csv(mut csv) => lines.add(&mut csv, "")?,
        Content::Book(mut book) => {
            let names = book::filled(&mut *book)?;
            for name in &names {
                let mut sheet = book::Sheet::new(book.merges(name)?, book, name.clone());
                lines.add(&mut sheet, &if names.len() > 1 { format!("[{name}] ") } else { String::new() })?;
                book = sheet.into_book();
            }
        }
        Content::Json(_) => return Err(not_a_table()),
    }
    Ok(lines.text)
}

struct Lines {
    text: String,
    most_bytes: usize,
}

impl Lines {
    /// Titles and the header itself are lines too, so a sheet that has no header loses nothing.
    fn add(&mut self, source: &mut dyn Source, prefix: &str) -> Result<(), Failure> {
        let mut is_empty = true;
        source.each(&mut |_| {
            is_empty = false;
            Ok(false)
        })?;
        if is_empty {
            return Ok(());
        }
        let header = Grid::new(source, &Options::default(), Dialect::Sheet, &Shelf::default())?.header;
        source.each(&mut |row| {
            let is_data = row.line > header.line && !header.is_repeated_by(row) && !header.is_spanned_by(row);
            let cells = row.cells().enumerate().filter(|(_, cell)| !cell.is_empty()).map(|(column, cell)| {
                let (name, cell) = (header.name(column), Vec::from_iter(cell.lines().map(str::trim)).join(" "));
                let is_named = is_data && (1..=LONGEST_NAME).contains(&name.chars().count());
                let said = if is_named { format!("{name}: {cell}") } else { cell };
                said.replace(BETWEEN_CELLS, ";")
            });
            self.text.extend([prefix, &Vec::from_iter(cells).join(BETWEEN_CELLS), "\n"]);
            Ok(self.text.len() <= self.most_bytes)
        })
    }
}
