//! Decides each column's type from all of its cells.

use lingshu_core::excerpt;
use lingshu_gate::Failure;

use super::Dialect;
use super::dates::{self, DateOrder};
use super::numbers::{Decimal, as_accountants_write, is_amount, is_digits, to_cell};
use super::record::Mark;
use crate::Cell;

/// A cell to quote in a message, with its line.
type Example = Option<(usize, String)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Text,
    Number(Decimal),
    Bool,
    /// Typed dates, to be given as `2026-07-02`.
    Dates(DateOrder),
    /// A sheet's dates, of which some have a time.
    DateTimes,
}

impl Type {
    pub fn name(self) -> &'static str {
        match self {
            Type::Number(_) => "number",
            Type::Bool => "boolean",
            _ => "text",
        }
    }

    pub fn read(self, cell: &str, mark: Mark) -> Cell<'_> {
        let typed = match (self, mark) {
            _ if cell.is_empty() || mark == Mark::Error => Some(Cell::Null),
            (Type::Number(_), Mark::Number) => cell.parse().ok().map(to_cell),
            (Type::Number(decimal), _) => decimal.read(cell).map(to_cell),
            (Type::Bool, _) => Some(Cell::Bool(cell == "TRUE")),
            (Type::Dates(order), _) => dates::read(cell, order).map(|date| dates::to_text(date).into()),
            (Type::DateTimes, Mark::Date) => Some(format!("{cell} 00:00:00").into()),
            _ => None,
        };
        typed.unwrap_or_else(|| cell.into())
    }
}

/// What a column has held so far.
#[derive(Clone, Default)]
pub struct Seen {
    pub filled: usize,
    /// How many cells bear [`Mark::Text`] and [`Mark::Bool`].
    texts: usize,
    bools: usize,
    amounts: usize,
    /// Such as `(12)`, which is an amount only among others.
    bracketed: usize,
    has_times: bool,
    /// The first that is no number, for each [`Decimal`].
    odd: [Example; 2],
    /// The first with a point or a comma in it.
    divided: Example,
    has_comma: bool,
    /// Whether a cell is no date, for each [`DateOrder`].
    undated: [bool; 3],
    typed_date: Example,
    /// How many begin as Excel's count of days does, from 1982 to 2064.
    day_counts: usize,
    error: Example,
    rounded: Example,
    merged: Example,
}

const ORDERS: [DateOrder; 3] = [DateOrder::YearFirst, DateOrder::DayFirst, DateOrder::MonthFirst];

impl Seen {
    /// `decimals` are those that the file may have.
    pub fn add(&mut self, cell: &str, mark: Mark, line: usize, decimals: &[Decimal]) {
        let keep = |example: &mut Example| _ = example.get_or_insert_with(|| (line, excerpt(cell)));
        match mark {
            Mark::Error => return keep(&mut self.error),
            Mark::Below => return keep(&mut self.merged),
            _ if cell.is_empty() => return,
            Mark::Rounded => keep(&mut self.rounded),
            Mark::Text => self.texts += 1,
            Mark::Bool => self.bools += 1,
            Mark::DateTime => self.has_times = true,
            _ => {}
        }
        self.filled += 1;
        let mut is_number = mark == Mark::Number;
        for &decimal in decimals.iter().filter(|_| mark != Mark::Number) {
            match &mut self.odd[decimal as usize] {
                Some(_) => {}
                None if decimal.read(cell).is_some() => is_number = true,
                odd => keep(odd),
            }
        }
        self.amounts += usize::from(is_number || is_amount(cell));
        self.day_counts += usize::from(
            is_number
                && matches!(cell.as_bytes(), [b'3'..=b'5', _, _, _, _] | [b'3'..=b'5', _, _, _, _, b'.', ..])
                && cell.get(..5).is_some_and(is_digits),
        );
        self.bracketed += usize::from(is_number && as_accountants_write(cell).is_some());
        if is_number && decimals.len() > 1 && mark != Mark::Number && cell.contains(['.', ',']) {
            keep(&mut self.divided);
            self.has_comma |= cell.contains(',');
        }
        if self.undated != [true; 3] && !dates::is_standard(cell) {
            let fits_all = dates::read(cell, DateOrder::YearFirst).is_some();
            for order in ORDERS.into_iter().filter(|_| !fits_all) {
                self.undated[order as usize] |= dates::read(cell, order).is_none();
            }
            keep(&mut self.typed_date);
        }
    }

    /// `notes` receives what may surprise the user.
    pub fn decide(
        &self,
        name: &str,
        decimal: Decimal,
        order: Option<DateOrder>,
        dialect: Dialect,
        notes: &mut Vec<String>,
    ) -> Type {
        self.note_cells(name, notes);
        let is_meant_as_text = self.texts == self.filled;
        if let Some((line, cell)) = self.typed_date.as_ref().filter(|_| self.undated != [true; 3]) {
            let fitting = Vec::from_iter(ORDERS.into_iter().filter(|&order| !self.undated[order as usize]));
            // Two fit where day and month could change places.
            let is_evident = match dialect {
                Dialect::Sheet => fitting.len() != 2,
                // As Excel saves them. With dots they may be version numbers.
                _ => fitting.len() == 3 && !cell.contains('.'),
            };
            let evident = Some(fitting[0]).filter(|_| is_evident);
            match order.or(evident.filter(|_| !is_meant_as_text)).filter(|order| fitting.contains(order)) {
                Some(order) => return Type::Dates(order),
                None => notes.push(format!(
                    "Column `{name}` keeps its dates as written, such as `{cell}` in row {line}. To sort or compare \
                     them, say in `dates` which part comes first."
                )),
            }
        }
        match &self.odd[decimal as usize] {
            _ if is_meant_as_text => Type::Text,
            _ if self.bools == self.filled => Type::Bool,
            _ if self.has_times => Type::DateTimes,
            None if self.bracketed < self.filled => Type::Number(decimal),
            None => Type::Text,
            Some((line, cell)) => {
                // Ids are text on purpose, but 5% or N/A among amounts would surprise whoever adds them up.
                let is_id = cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'X');
                if !is_id && self.amounts * 2 > self.filled {
                    notes.push(format!("Column `{name}` is text, since `{cell}` in row {line} is not a plain number."));
                }
                Type::Text
            }
        }
    }

    fn note_cells(&self, name: &str, notes: &mut Vec<String>) {
        let is_dated = ["date", "日期", "时间"].iter().any(|word| name.to_lowercase().contains(word));
        if is_dated && self.filled > 0 && self.day_counts == self.filled {
            notes.push(format!(
                "Column `{name}` holds numbers that look like Excel's dates. If they are, give them a date format and \
                 save the file again."
            ));
        }
        if let Some((line, cell)) = &self.error {
            notes.push(format!("Column `{name}` has errors, such as `{cell}` in row {line}. They are null."));
        }
        if let Some((line, cell)) = &self.rounded {
            notes.push(format!(
                "Column `{name}` has `{cell}` in row {line} as a number, of which Excel keeps only 15 digits. Enter \
                 ids as text."
            ));
        }
        if let Some((line, _)) = &self.merged {
            notes.push(format!(
                "Column `{name}` has a number merged into row {line}. Only its first row has it, so that it counts once."
            ));
        }
    }
}

/// What the file's own columns show.
pub fn decimal<'a>(columns: impl Iterator<Item = &'a Seen>, dialect: Dialect) -> Result<Decimal, Failure> {
    let (mut point, mut comma, mut doubt) = (false, false, None);
    for seen in columns.filter(|seen| seen.texts < seen.filled) {
        match (&seen.divided, &seen.odd) {
            (Some(cell), [None, None]) => doubt = doubt.or(Some(cell)),
            (Some(_), [None, Some(_)]) => point = true,
            (Some(_), [Some(_), None]) => comma |= seen.has_comma,
            _ => {}
        }
    }
    match doubt {
        // Semicolons are how spreadsheets save where the comma is the decimal mark.
        Some((line, cell)) if point == comma && (comma || dialect == Dialect::Delimited(b';')) => {
            Err(Failure::permanent(format!(
                "`{cell}` in row {line} could be read in two ways. Say `decimal: point` or `decimal: comma`"
            )))
        }
        _ => Ok(if comma && !point { Decimal::Comma } else { Decimal::Point }),
    }
}
