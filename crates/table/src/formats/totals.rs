//! Rows that add up others, and would count twice.

use lingshu_core::excerpt;
use lingshu_gate::Failure;
use schemars::JsonSchema;
use serde::Deserialize;

use super::columns::Seen;
use super::numbers::Decimal;
use super::record::Record;

const WORDS: [&str; 9] = ["total", "totals", "subtotal", "grandtotal", "sum", "合计", "总计", "小计", "汇总"];
/// These also count after a group's name.
const ENDINGS: [&str; 3] = ["合计", "总计", "小计"];
/// A CSV has its numbers as they were shown, and so they may not add up exactly.
const ROUNDING: f64 = 1e-3;

/// What to do with rows that are called totals.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Totals {
    Skip,
    Keep,
}

pub fn is_total(label: &str) -> bool {
    let letters =
        || label.chars().filter(|c| !matches!(c, ' ' | '\u{3000}' | ':' | '：')).map(|c| c.to_ascii_lowercase());
    // Every row is asked, and nearly all differ at once.
    let Some(first) = letters().next().filter(|first| !first.is_ascii_digit()) else { return false };
    WORDS.iter().any(|word| word.starts_with(first) && letters().eq(word.chars()))
}

/// What calls the row a total, if anything does.
fn label(row: &Record) -> Option<&str> {
    let margin = row.margin();
    let (first, second) = (row.cell(margin), row.cell(margin + 1));
    let has_ending = first.ends_with('计') && ENDINGS.iter().any(|ending| first.ends_with(ending));
    let is_called_so = has_ending || is_total(first);
    is_called_so.then_some(first).or((second.ends_with('计') && ENDINGS.contains(&second)).then_some(second))
}

#[derive(Default)]
pub struct Adding {
    /// The columns' sums at the last total, from which a subtotal counts.
    before: Vec<[f64; 2]>,
}

impl Adding {
    /// Whether to leave `row` out. Unless the user has `chosen`, its figures have to show that it is a total.
    pub fn skips(&mut self, row: &Record, above: &[Seen], chosen: Option<Totals>) -> Result<bool, Failure> {
        let Some(label) = label(row) else { return Ok(false) };
        if let Some(chosen) = chosen {
            return Ok(chosen == Totals::Skip);
        }
        if !row.cells().any(|cell| cell.contains(char::is_numeric)) {
            return Ok(row.filled() == 1);
        }
        if !self.adds_up(row, above) {
            let (line, label) = (row.line, excerpt(label));
            return Err(Failure::permanent(format!(
                "row {line} is called `{label}`, but is not the sum of the rows above it. Say in `totals` whether to \
                 skip or keep such rows"
            )));
        }
        self.before = above.iter().map(|seen| seen.sums).collect();
        Ok(true)
    }

    /// One sum is enough, since other columns may hold averages. Zeros count only if there is nothing else.
    fn adds_up(&self, row: &Record, above: &[Seen]) -> bool {
        let mut figures = Vec::new();
        for (column, seen) in above.iter().enumerate().filter(|(_, seen)| seen.filled > 0) {
            for decimal in [Decimal::Point, Decimal::Comma] {
                let Some(figure) = decimal.read(row.cell(column)) else { continue };
                let all = seen.sums[decimal as usize];
                let latest = all - self.before.get(column).map_or(0.0, |sums| sums[decimal as usize]);
                figures.push((figure, [all, latest].iter().any(|sum| (sum - figure).abs() <= figure.abs() * ROUNDING)));
            }
        }
        figures.iter().any(|&(figure, fits)| fits && figure != 0.0)
            || (!figures.is_empty() && figures.iter().all(|(_, fits)| *fits))
    }
}
