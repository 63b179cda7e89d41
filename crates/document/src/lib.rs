//! Word, Excel and PDF files: their text, reports, and forms filled in. Bytes go in and bytes come out.
//!
//! A hostile file can make [`read`] or [`fill`] panic, loop or exhaust memory, so call them in a process of their own.

mod fill;
mod package;
mod read;
pub mod report;
mod xml;

pub use fill::{Filled, fill, placeholders};
use lingshu_gate::Failure;
use lingshu_table::Cell;
pub use read::{TEXT_LIMIT, Text, check_length, read};

type Result<T> = std::result::Result<T, Failure>;

fn refuse<T>(message: impl ToString) -> Result<T> {
    Err(Failure::permanent(message))
}

/// What a library says of a broken file means nothing to the file's owner.
fn damaged<E>(_: E) -> Failure {
    Failure::permanent("the file is damaged or incomplete. Open it and save it again, or get a new copy")
}

/// Whether `letter` belongs to a script that is written in squares, without spaces.
fn is_wide(letter: char) -> bool {
    matches!(letter, '\u{2E80}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF00}'..='\u{FF60}' | '\u{20000}'..)
}

/// A cell as people read it. Like a spreadsheet, it keeps 15 digits of a fraction, so that 0.1 + 0.2 is `0.3`.
fn shown(cell: &Cell) -> String {
    match cell {
        Cell::Float(float) if float.fract() != 0.0 => format!("{float:.14e}").parse().unwrap_or(*float).to_string(),
        other => xml::with_newlines(&other.text()),
    }
}

/// The ending of a file's name, in lower case.
fn ending(path: &str) -> String {
    std::path::Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
