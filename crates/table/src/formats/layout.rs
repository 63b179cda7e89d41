//! Finds the header among a table's first rows.

use std::collections::HashSet;

use lingshu_gate::Failure;

use super::dates::{self, DateOrder};
use super::numbers::is_amount;
use super::record::{Mark, Record};

const SAMPLE_ROWS: usize = 100;
pub const MOST_HEADER_ROWS: usize = 4;

pub struct Header {
    /// One, or several where groups stand above the names.
    pub rows: Vec<Record>,
    /// Of the last of those.
    pub line: usize,
    /// Up to the header's last cell. Some may be empty.
    pub names: Vec<String>,
    /// Up to the last name.
    pub width: usize,
    /// The empty columns on the table's left.
    pub margin: usize,
}

impl Header {
    pub fn find(head: &[Record], given: Option<usize>) -> Result<Header, Failure> {
        let margin = head.iter().map(Record::margin).min().unwrap_or(0);
        let start = match given {
            Some(line) => head
                .iter()
                .position(|record| record.line == line)
                .ok_or_else(|| Failure::permanent(format!("`header_row` is {line}, but no row begins on that line")))?,
            None if head.is_empty() => return Err(Failure::permanent("the file is empty")),
            None => (0..head.len().min(SAMPLE_ROWS)).find(|&index| !is_title(&head[index..], margin)).unwrap_or(0),
        };
        let goes_on = |index: usize| is_above_names(&head[index..]) && (given.is_none() || head[index + 1].hangs);
        let last = start + (start..).take(MOST_HEADER_ROWS - 1).take_while(|&index| goes_on(index)).count();
        let above = (0..start).rev().take(MOST_HEADER_ROWS - 1).take_while(|&index| is_above_names(&head[index..]));
        let rows = head[start - above.count()..=last].to_vec();
        let names = names(&rows);
        let width = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        Ok(Header { rows, line: head[last].line, names, width, margin })
    }

    pub fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    /// Files that were joined, or printed in pages, repeat their header.
    pub fn is_repeated_by(&self, row: &Record) -> bool {
        self.width > 1 && self.rows.iter().any(|own| own.cells().eq(row.cells()))
    }

    /// A heading or a remark in one cell that is merged across the whole table.
    pub fn is_spanned_by(&self, row: &Record) -> bool {
        let first = self.names.iter().take_while(|name| name.is_empty()).count();
        self.width > first + 1 && (first + 1..self.width).rev().all(|column| row.mark(column) == Mark::Beside)
    }
}

/// Whether the first of `rows` is far narrower than the others, has one lone cell, or holds a form's details.
fn is_title(rows: &[Record], margin: usize) -> bool {
    let (row, below) = (&rows[0], &rows[1..]);
    let usual = median(below.iter().take(SAMPLE_ROWS).map(|row| row.width() - margin).collect());
    let widest = below.iter().take(5).map(Record::filled).max().unwrap_or(0);
    (row.width() - margin) * 2 <= usual || (row.filled() == 1 && widest > 2 && row.len() > 1) || holds_details(rows)
}

/// Such as `单位：一车间`, as wide as the table. It takes a sign of its own, and a next row that reads as names.
fn holds_details(rows: &[Record]) -> bool {
    let [row, next, body @ ..] = rows else { return false };
    let is_labelled = |cell: &str| cell.split_once([':', '：']).is_some_and(|(_, value)| !value.is_empty());
    let labelled = |row: &Record| row.cells().filter(|cell| is_labelled(cell)).count();
    let heads_values = |column: usize| {
        let mut below = body.iter().take(5).map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).peekable();
        !next.cell(column).is_empty() && below.peek().is_some() && below.all(is_value)
    };
    let is_apart = next.line > row.line + 1 && !row.cells().any(|cell| cell.contains('\n'));
    let is_form = row.filled() > 1 && labelled(row) == row.filled() && labelled(next) == 0 && !body.is_empty();
    let has_sign = is_apart || labelled(row) > 0;
    !next.cells().any(is_value)
        && (is_form || has_sign && next.filled() >= row.filled() && (0..next.width()).any(heads_values))
}

pub fn is_value(cell: &str) -> bool {
    is_amount(cell) || dates::read(cell, DateOrder::DayFirst).is_some()
}

/// Whether the first of `rows` holds groups of columns or a form's details, and the second the names.
fn is_above_names(rows: &[Record]) -> bool {
    let [upper, lower, body @ ..] = rows else { return false };
    if upper.filled() < 2 || lower.hangs {
        return upper.filled() >= 2;
    }
    let named = || (upper.margin() + 1..lower.width()).filter(|&column| !lower.cell(column).is_empty());
    let is_gap = |column: usize| upper.cell(column).is_empty();
    let is_loose = named().filter(|&column| is_gap(column) || upper.cell(column) == upper.cell(column - 1)).count() > 1
        || named().any(|column| is_gap(column) && (column < upper.width() || upper.mark(column) == Mark::Beside))
        || upper.cells().any(|cell| cell.ends_with([':', '：']));
    let has_values = |row: &Record| row.cells().any(is_value);
    is_loose && !has_values(lower) && body.first().is_some_and(has_values)
}

/// Each column's lowest name. Where those repeat, the groups come first, as in `January_Hours`.
fn names(rows: &[Record]) -> Vec<String> {
    let chain = |column: usize| {
        let mut chain: Vec<&str> = Vec::new();
        for row in rows.iter().rev() {
            // A group reaches to the right as far as the next one.
            let reach = if chain.is_empty() { column } else { 0 };
            chain.extend((reach..=column).rev().map(|column| row.cell(column)).find(|cell| !cell.is_empty()));
        }
        chain.dedup();
        chain.reverse();
        chain
    };
    let chains = Vec::from_iter((0..rows.iter().map(Record::len).max().unwrap_or(0)).map(chain));
    let mut seen = HashSet::new();
    let are_distinct = chains.iter().filter_map(|chain| chain.last()).all(|name| seen.insert(name));
    let name = |chain: &Vec<&str>| chain[if are_distinct { chain.len().saturating_sub(1) } else { 0 }..].join("_");
    // A name with a line break in it could not be typed.
    let name = |chain| Vec::from_iter(name(chain).lines().map(str::trim)).join(" ");
    chains.iter().map(name).collect()
}

pub fn median(mut values: Vec<usize>) -> usize {
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}
