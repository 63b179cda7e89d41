//! When two cells are the same, for grouping, joining and finding duplicates.

use std::io::Write;

use lingshu_gate::Failure;

use super::{Amount, Moment};
use crate::{Cell, Kind, Reader, Row};

/// No text holds these bytes.
const END: u8 = 0xff;
const MOMENT: u8 = 0xfe;

/// A column that has been found in its table.
#[derive(Clone, Copy)]
pub struct Field {
    pub index: usize,
    is_numeric: bool,
}

impl Field {
    pub fn find(rows: &mut Reader, name: &str) -> Result<Field, Failure> {
        rows.column(name).map(|index| Field::at(rows, index))
    }

    pub fn find_all<'a>(rows: &mut Reader, names: impl IntoIterator<Item = &'a String>) -> Result<Vec<Field>, Failure> {
        names.into_iter().map(|name| Field::find(rows, name)).collect()
    }

    pub fn at(rows: &Reader, index: usize) -> Field {
        Field { index, is_numeric: rows.columns()[index].kind() == Kind::Number }
    }

    /// Text is a number only in a column of numbers. Elsewhere `007` is not `7`, nor `1.10` `1.1`.
    pub fn number(&self, cell: &Cell) -> Option<Amount> {
        if self.is_numeric || !matches!(cell, Cell::Text(_)) { Amount::of(cell) } else { None }
    }
}

/// Appends what is equal for two rows just if these cells of theirs are the same. A number is the same
/// as its plain spelling, a date however it is written, and spaces around text do not count.
pub fn write_key(key: &mut Vec<u8>, row: &Row, fields: &[Field]) {
    for field in fields {
        let cell = row.get(field.index);
        if let Cell::Int(whole) = cell {
            let _ = write!(key, "{whole}");
        } else if let Some(amount) = field.number(&cell) {
            let _ = write!(key, "{amount}");
        } else if let Some(moment) = Moment::of(&cell) {
            key.extend([MOMENT, u8::from(moment.offset.is_some())]);
            key.extend(moment.instant().to_le_bytes());
        } else {
            key.extend_from_slice(cell.text().trim().as_bytes());
        }
        key.push(END);
    }
}
