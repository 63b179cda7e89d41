//! Finds the delimiter and the header, and refuses rows that do not fit them.

use lingshu_core::excerpt;
use lingshu_gate::Failure;

use super::Args;
use super::records::{Record, parse};

/// On a tie the last wins: a comma is the likeliest to occur inside cells by chance.
const DELIMITERS: [u8; 4] = *b"|,;\t";
const SAMPLE_ROWS: usize = 100;

/// Excel's `sep=;` on the first line.
pub fn declared_delimiter(text: &str) -> Option<u8> {
    let line = text.split(['\r', '\n']).next()?.trim_matches('"');
    match line.as_bytes().split_at_checked(4)? {
        (word, &[delimiter]) if word.eq_ignore_ascii_case(b"sep=") => Some(delimiter),
        _ => None,
    }
}

/// The one that splits the most rows, and then the most evenly.
pub fn delimiter(text: &str) -> u8 {
    let score = |delimiter| {
        let rows = parse(text, delimiter).filter(|row| !row.as_slice().trim().is_empty());
        let lengths: Vec<usize> = rows.take(SAMPLE_ROWS).map(|row| row.len()).collect();
        let split: Vec<usize> = lengths.iter().copied().filter(|&length| length > 1).collect();
        // One that splits a few rows of many is a part of their text.
        let titles = lengths.iter().take(5).take_while(|&&length| length == 1).count();
        let common = split.len() * 2 > lengths.len() - titles && (titles == 0 || split.len() > 1);
        let usual = median(split.clone());
        common.then(|| (split.len(), split.iter().filter(|&&length| length == usual).count(), usual))
    };
    let scored = DELIMITERS.into_iter().filter_map(|delimiter| Some((score(delimiter)?, delimiter)));
    scored.max_by_key(|(score, _)| *score).map_or(b',', |(_, delimiter)| delimiter)
}

/// The first row that is not a title: one far narrower than the rows below, or with one lone cell.
pub fn header(records: &[Record]) -> usize {
    let is_title = |index: usize| {
        let below = median(records[index + 1..].iter().take(SAMPLE_ROWS).map(Record::width).collect());
        let widest = records[index + 1..].iter().take(5).map(Record::filled).max().unwrap_or(0);
        let record = &records[index];
        record.width() * 2 <= below || (record.filled() == 1 && widest > 2 && record.cells.len() > 1)
    };
    (0..records.len().min(SAMPLE_ROWS)).find(|&index| !is_title(index)).unwrap_or(0)
}

pub fn is_total(row: &Record) -> bool {
    let label =
        row.cells.iter().find(|cell| !cell.is_empty()).map(|cell| cell.replace([' ', ':', '：'], "").to_lowercase());
    label.is_some_and(|label| ["total", "totals", "grandtotal", "sum", "合计", "总计", "汇总"].contains(&&*label))
}

pub fn check(header: &Record, body: &[&Record], args: &Args) -> Result<(), Failure> {
    let refuse = |message: String| Err(Failure::permanent(message));
    let (width, top) = (header.width(), header.line);
    let all_hold = |mark| header.cell(0).contains(mark) && body.iter().all(|row| row.cell(0).contains(mark));
    if width == 1 && args.delimiter.is_none() && (all_hold('，') || all_hold('；')) {
        return refuse(format!("the cells of row {top} are set apart by ， or ；. Replace those with plain commas"));
    }
    // The first column often has no name, and any may have none once the user has named the header.
    let nameless = |column| match args.header_row {
        Some(_) => column >= header.cells.len(),
        None => column > 0 && header.cell(column).is_empty(),
    };
    for row in body {
        let line = row.line;
        if let Some(column) = (0..row.width()).find(|&column| nameless(column) && !row.cell(column).is_empty()) {
            return refuse(format!(
                "row {line} has `{}` in column {}, which the header in row {top} does not name. Put a value that holds \
                 the delimiter in quotes, or give `header_row` or `delimiter`",
                excerpt(row.cell(column)),
                column + 1,
            ));
        }
        // Some programs leave out the empty cells at a row's end, but a lone cell is a note or a stump.
        if row.cells.len() == 1 && width > 1 {
            return refuse(format!(
                "row {line} has only `{}`, where the header in row {top} has {width} columns. Mend or remove it; \
                 `skip_last` leaves out notes at the end",
                excerpt(row.cell(0)),
            ));
        }
    }
    Ok(())
}

fn median(mut values: Vec<usize>) -> usize {
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}
