//! A row of units between the header and the data.

use lingshu_core::excerpt;
use lingshu_gate::Failure;

use super::layout::{Header, is_value};
use super::record::{Mark, Record};

const SAMPLE_ROWS: usize = 100;
/// Fewer values than this say too little of a column to stop for.
const FEWEST_VALUES: usize = 3;
/// What stands for a missing value, or for no unit.
const BLANKS: [&str; 14] = ["", "-", "--", "—", "——", "/", "?", "na", "n/a", "nan", "null", "none", "无", "暂无"];
const LABELS: [&str; 3] = ["unit", "units", "单位"];

/// The line of the first row below the header, if it has words above the columns of numbers and nothing else.
/// If it also has a name, as the rows of data do, only the user can tell.
pub fn find(header: &Header, head: &[Record], text_columns: &[String]) -> Result<Option<usize>, Failure> {
    let mut below = head.iter().filter(|row| row.line > header.line);
    let is_own = |row: &&Record| !header.is_repeated_by(row) && !header.is_spanned_by(row);
    let Some(row) = below.next().filter(is_own) else { return Ok(None) };
    let body = Vec::from_iter(below.filter(is_own).take(SAMPLE_ROWS));
    let (mut has_unit, mut has_name, mut doubt) = (false, false, None);
    for (column, cell) in row.cells().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let filled = || body.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
        let (values, filled) = (filled().filter(|cell| is_value(cell)).count(), filled().count());
        let word = cell.trim_matches(['(', ')', '（', '）', '[', ']', ':', '：']).to_lowercase();
        let is_blank = BLANKS.contains(&&*word);
        if values * 2 <= filled || text_columns.iter().any(|name| name == header.name(column)) {
            has_name |= !is_blank && !LABELS.contains(&&*word) && !cell.starts_with(['(', '（', '[']);
        } else if row.mark(column) == Mark::Error || has_figure(&word) {
            return Ok(None);
        } else {
            has_unit = true;
            doubt = doubt.or((!is_blank && values == filled && values >= FEWEST_VALUES).then_some(column));
        }
    }
    match doubt {
        Some(column) if has_name => {
            let (line, cell, name) = (row.line, excerpt(row.cell(column)), header.name(column));
            Err(Failure::permanent(format!(
                "row {line} has `{cell}` above the values of column `{name}`. If it holds units or names, give \
                 `skip_first: 1`; if it is data, add that column to `text_columns`"
            )))
        }
        _ => Ok((has_unit && !has_name).then_some(row.line)),
    }
}

fn has_figure(word: &str) -> bool {
    word.replace("m2", "").replace("m3", "").contains(|c| matches!(c, '0'..='9' | '０'..='９'))
}
