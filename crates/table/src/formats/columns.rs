//! Decides each column's type from all of its cells.

use lingshu_core::excerpt;
use lingshu_gate::Failure;

use super::dates::{self, DateOrder};
use super::day_counts;
use super::figures::{Span, Zeros};
use super::naming::Naming;
use super::numbers::{Decimal, as_accountants_write, ends_in_zeros, is_amount, to_cell};
use super::record::Mark;
use super::{Dialect, Options};
use crate::Cell;

/// A cell to quote in a message, with its line.
type Example = Option<(usize, String)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Text,
    Number(Decimal),
    Bool,
    /// Typed dates or counts of days, to be given as `2026-07-02`.
    Dates(DateOrder),
    /// A sheet's dates or counts of days, of which some have a time.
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

    #[inline]
    pub fn read(self, cell: &str, mark: Mark) -> Cell<'_> {
        let typed = match (self, mark) {
            _ if cell.is_empty() || mark == Mark::Error => Some(Cell::Null),
            (Type::Number(_), Mark::Number) => cell.parse().ok().map(to_cell),
            (Type::Number(decimal), _) => decimal.read(cell).map(to_cell),
            (Type::Bool, _) => Some(Cell::Bool(cell == "TRUE")),
            (Type::Dates(order), _) => {
                dates::read(cell, order).or_else(|| day_counts::read(cell)).map(|date| dates::to_text(date).into())
            }
            (Type::DateTimes, Mark::Date) => Some(format!("{cell} 00:00:00").into()),
            (Type::DateTimes, _) if let Some((date, time)) = day_counts::read(cell) => {
                Some(dates::to_text((date, time.or(Some(Default::default())))).into())
            }
            _ => None,
        };
        typed.unwrap_or_else(|| cell.into())
    }
}

/// What a column has held so far.
#[derive(Clone, Default)]
pub struct Seen {
    pub filled: usize,
    /// Of its numbers, for each [`Decimal`].
    pub sums: [f64; 2],
    pub span: Span,
    zeros: Zeros,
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
    /// How many could be Excel's count of days, the first of them, and whether any has a time.
    day_counts: usize,
    day_count: Example,
    has_day_parts: bool,
    spelled: Example,
    error: Example,
    rounded: Example,
    merged: Example,
}

const AMOUNT_SAMPLE: usize = 10_000;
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
            Mark::Spelled => keep(&mut self.spelled),
            Mark::Text => {
                self.texts += 1;
                if ends_in_zeros(cell) {
                    keep(&mut self.spelled);
                }
            }
            Mark::Bool => self.bools += 1,
            Mark::DateTime => self.has_times = true,
            _ => {}
        }
        self.filled += 1;
        let mut is_number = mark == Mark::Number;
        if is_number && let Ok(number) = cell.parse::<f64>() {
            self.sums = self.sums.map(|sum| sum + number);
            self.span.add(number);
        }
        for &decimal in decimals.iter().filter(|_| mark != Mark::Number) {
            let odd = &mut self.odd[decimal as usize];
            // Numbers among marks such as `--` still make a total, but a long column of text is not worth reading.
            if odd.is_some() && self.filled > AMOUNT_SAMPLE {
                continue;
            }
            let Some(number) = decimal.read(cell) else {
                keep(odd);
                continue;
            };
            self.sums[decimal as usize] += number;
            self.span.add(number);
            if odd.is_none() && !std::mem::replace(&mut is_number, true) {
                self.zeros.add(cell, number, line);
            }
        }
        // A sample tells whether a column of text is mostly amounts.
        self.amounts += usize::from(self.filled <= AMOUNT_SAMPLE && (is_number || is_amount(cell)));
        self.bracketed += usize::from(is_number && as_accountants_write(cell).is_some());
        if is_number && decimals.len() > 1 && mark != Mark::Number && cell.contains(['.', ',']) {
            keep(&mut self.divided);
            self.has_comma |= cell.contains(',');
        }
        let is_undated = self.undated == [true; 3];
        if (is_undated && self.filled > AMOUNT_SAMPLE) || dates::is_standard(cell) {
            return;
        }
        if mark != Mark::Text && day_counts::is_likely(cell) {
            self.day_counts += 1;
            self.has_day_parts |= cell.len() > 5;
            keep(&mut self.day_count);
        } else if !is_undated {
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
        options: &Options,
        dialect: Dialect,
        notes: &mut Vec<String>,
    ) -> Result<Type, Failure> {
        self.note_cells(name, notes);
        let is_numeric = options.number_columns.iter().any(|named| named == name);
        let is_dated = options.date_columns.iter().any(|named| named == name);
        let has_day_counts = is_dated || (!is_numeric && self.shows_day_counts(name, notes)?);
        if has_day_counts && (self.typed_date.is_none() || self.undated == [true; 3]) {
            let has_times = self.has_times || self.has_day_parts;
            return Ok(if has_times {
                Type::DateTimes
            } else {
                Type::Dates(options.dates.unwrap_or(DateOrder::YearFirst))
            });
        }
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
            match options.dates.or(evident.filter(|_| !is_meant_as_text)).filter(|order| fitting.contains(order)) {
                Some(order) => return Ok(Type::Dates(order)),
                None => notes.push(format!(
                    "Column `{name}` keeps its dates as written, such as `{cell}` in row {line}. To sort or compare \
                     them, say in `dates` which part comes first."
                )),
            }
        }
        Ok(match &self.odd[decimal as usize] {
            None if is_numeric => Type::Number(decimal),
            Some((line, cell)) if is_numeric => {
                return Err(Failure::permanent(format!(
                    "`{cell}` in row {line} is not a number, so `{name}` cannot be in `number_columns`"
                )));
            }
            _ if is_meant_as_text => Type::Text,
            _ if self.bools == self.filled => Type::Bool,
            _ if self.has_times => Type::DateTimes,
            None if let Some((line, cell)) = &self.spelled => {
                notes.push(format!(
                    "Column `{name}` is text, since `{cell}` in row {line} is stored as text. If it holds amounts, add \
                     it to `number_columns`."
                ));
                Type::Text
            }
            None if let Some((line, cell)) =
                self.zeros.meant(Naming::of(name)).filter(|_| decimal == Decimal::Point) =>
            {
                notes.push(format!(
                    "Column `{name}` is text, since `{cell}` in row {line} would lose its last zero as a number. If it \
                     holds amounts, add it to `number_columns`."
                ));
                Type::Text
            }
            None if self.bracketed < self.filled => Type::Number(decimal),
            None => Type::Text,
            Some((line, cell)) => {
                // Ids are text on purpose, but 5% or N/A among amounts would surprise whoever adds them up.
                let is_id = cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'X');
                if !is_id && self.amounts * 2 > self.filled.min(AMOUNT_SAMPLE) {
                    notes.push(format!("Column `{name}` is text, since `{cell}` in row {line} is not a plain number."));
                }
                Type::Text
            }
        })
    }

    /// Numbers are dates where they stand among dates, or where the column's name says so.
    fn shows_day_counts(&self, name: &str, notes: &mut Vec<String>) -> Result<bool, Failure> {
        let Some((line, cell)) = &self.day_count else { return Ok(false) };
        let (is_mixed, is_alone) = (self.undated == [true; 3], self.day_counts == self.filled);
        let is_doubtful = match Naming::of(name) {
            Naming::Dates => is_mixed && !self.span.is_within(day_counts::POSSIBLE),
            Naming::Doubtful if is_alone && self.span.is_within(day_counts::RECENT) => true,
            _ if is_mixed || is_alone => return Ok(false),
            _ => false,
        };
        if is_doubtful {
            return Err(Failure::permanent(format!(
                "`{cell}` in row {line} could be a number, or a date as Excel counts days. Add `{name}` to \
                 `date_columns` or to `number_columns`"
            )));
        }
        notes.push(format!("Column `{name}` has dates as Excel counts days, such as `{cell}` in row {line}."));
        Ok(true)
    }

    fn note_cells(&self, name: &str, notes: &mut Vec<String>) {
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
