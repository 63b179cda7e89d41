//! Rows that add up others, and would count twice.

use lingshu_core::excerpt;
use lingshu_gate::Failure;
use schemars::JsonSchema;
use serde::Deserialize;

use super::columns::Seen;
use super::labels::{Called, follows_totals};
use super::numbers::{Decimal, is_amount};
use super::record::Record;

/// A CSV has its numbers as they were shown, and so they may not add up exactly.
const ROUNDING: f64 = 1e-3;

/// What to do with rows that are called totals.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Totals {
    Skip,
    Keep,
}

/// How many of a row's figures are sums.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    None,
    Part,
    /// All but those that could be an average or a count.
    Whole,
}

#[derive(Clone, Copy)]
struct Label<'a> {
    called: Called,
    text: &'a str,
    /// The column at which the row's figures begin.
    figures: usize,
}

#[derive(Default)]
pub struct Adding {
    /// How many rows were data, and how many of those stand above the last total.
    rows: usize,
    added: Option<usize>,
    /// The columns' sums at the last total and at the last total of totals, from which subtotals count.
    starts: [Vec<[f64; 2]>; 2],
    /// A total above all rows.
    top: Option<Record>,
    /// A row that was left out on slight grounds, which hold only if the table ends with a total.
    doubt: Option<Failure>,
}

impl Adding {
    /// Whether to leave `row` out. Unless the user has `chosen`, its figures have to show that it is a total.
    pub fn skips(&mut self, row: &Record, above: &[Seen], chosen: Option<Totals>) -> Result<bool, Failure> {
        let is_under_total = self.added == Some(self.rows);
        if is_under_total && follows_totals(row.cell(row.margin())) {
            return Ok(true);
        }
        let skips = match self.label(row, above).filter(|_| chosen != Some(Totals::Keep)) {
            Some(label) => self.judge(row, label, above, chosen.is_some())?,
            None => false,
        };
        if skips {
            let sums = Vec::from_iter(above.iter().map(|seen| seen.sums));
            self.starts[..=usize::from(is_under_total)].fill(sums);
            self.added = Some(self.rows);
        }
        self.rows += usize::from(!skips);
        Ok(skips)
    }

    /// Fails if the whole table does not bear out what was left out.
    pub fn finish(&self, all: &[Seen]) -> Result<(), Failure> {
        if let Some(doubt) = self.doubt.as_ref().filter(|_| self.added != Some(self.rows) || self.rows < 2) {
            return Err(doubt.clone());
        }
        let Some((row, label)) = self.top.as_ref().and_then(|row| Some((row, self.label(row, all)?))) else {
            return Ok(());
        };
        match self.fit(row, label, all) {
            Fit::None => Err(no_sum(row, label)),
            Fit::Whole if self.rows > 1 => Ok(()),
            _ if !label.text.is_ascii() => Ok(()),
            _ => Err(unsure(row, label)),
        }
    }

    /// What may call the row a total: its first cell, its second, or its having figures but no name.
    fn label<'a>(&self, row: &'a Record, above: &[Seen]) -> Option<Label<'a>> {
        let margin = row.margin();
        let (first, second) = (row.cell(margin), row.cell(margin + 1));
        if let Some(called) = Called::of(first) {
            return Some(Label { called, text: first, figures: margin + 1 });
        }
        if let Some(called) = Called::of(second) {
            let called = if second.ends_with(['计', '总']) { called } else { Called::Perhaps };
            return Some(Label { called, text: second, figures: margin + 2 });
        }
        let is_nameless = self.rows > 1 && above.iter().take(margin).any(|seen| seen.filled == self.rows);
        let label = Label { called: Called::Perhaps, text: first, figures: margin };
        (is_nameless && row.cells().all(|cell| cell.is_empty() || is_amount(cell))).then_some(label)
    }

    fn judge(&mut self, row: &Record, label: Label, above: &[Seen], is_chosen: bool) -> Result<bool, Failure> {
        let is_sure = label.called == Called::Surely;
        if is_sure && is_chosen {
            return Ok(true);
        }
        if !row.cells().skip(label.figures).any(|cell| cell.contains(char::is_numeric)) {
            return Ok(is_sure && (row.filled() == 1 || self.added == Some(self.rows)));
        }
        if self.rows == 0 && self.top.is_none() {
            self.top = is_sure.then(|| row.clone());
            return Ok(is_sure);
        }
        // A total leaves empty what describes a single row.
        let mut cells = above.iter().enumerate().skip(label.figures);
        let has_gap = cells.any(|(column, seen)| seen.filled == self.rows && row.cell(column).is_empty());
        match (self.fit(row, label, above), is_sure) {
            (Fit::None, true) => Err(self.doubt.take().unwrap_or_else(|| no_sum(row, label))),
            (Fit::None, false) => Ok(false),
            _ if has_gap => Ok(true),
            // `Total` is also a name, which `合计` never is.
            (Fit::Part, true) if label.text.is_ascii() => Err(unsure(row, label)),
            (_, true) => Ok(true),
            (Fit::Part, false) => Ok(false),
            (Fit::Whole, false) => {
                self.doubt = self.doubt.take().or_else(|| (!is_chosen).then(|| unsure(row, label)));
                Ok(true)
            }
        }
    }

    fn fit(&self, row: &Record, label: Label, above: &[Seen]) -> Fit {
        let (mut sums, mut zeros, mut summaries, mut others) = (0, 0, 0, 0);
        for (column, seen) in above.iter().enumerate().skip(label.figures).filter(|(_, seen)| seen.filled > 0) {
            let readings = [Decimal::Point, Decimal::Comma].map(|mark| Some((mark, mark.read(row.cell(column))?)));
            let readings = || readings.into_iter().flatten();
            let is_sum = |&(mark, figure): &(Decimal, f64)| {
                let starts = self.starts.iter().filter_map(|start| Some(start.get(column)?[mark as usize]));
                let mut sums = starts.chain([0.0]).map(|start| seen.sums[mark as usize] - start);
                sums.any(|sum| (sum - figure).abs() <= figure.abs() * ROUNDING)
            };
            let is_summary = |(_, figure): (Decimal, f64)| seen.span.holds(figure) || figure == self.rows as f64;
            match readings().find(is_sum) {
                Some((_, 0.0)) => zeros += 1,
                Some(_) => sums += 1,
                None if self.rows > 1 && readings().any(is_summary) => summaries += 1,
                None => others += readings().count(),
            }
        }
        match (sums, others) {
            // Zeros count only if there is nothing else, and the label leaves no doubt.
            (0, 0) if zeros > 0 && summaries == 0 && label.called == Called::Surely => Fit::Whole,
            (0, _) => Fit::None,
            (_, 0) => Fit::Whole,
            _ => Fit::Part,
        }
    }
}

fn no_sum(row: &Record, label: Label) -> Failure {
    let (line, label) = (row.line, excerpt(label.text));
    Failure::permanent(format!(
        "row {line} is called `{label}`, but is not the sum of the other rows. Say in `totals` whether to skip or \
         keep such rows"
    ))
}

fn unsure(row: &Record, label: Label) -> Failure {
    let (line, label) = (row.line, excerpt(label.text));
    Failure::permanent(format!(
        "row {line}, with `{label}`, could be data or a total of other rows. Say in `totals` whether to skip or keep \
         such rows"
    ))
}
