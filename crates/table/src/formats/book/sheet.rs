//! Puts a sheet's cells together into rows, with merged cells as a person reads them.

use std::ops::Range;

use calamine::Dimensions;
use lingshu_gate::Failure;

use super::{Book, damaged};
use crate::formats::Decimal;
use crate::formats::record::{MOST_COLUMNS, Mark, Record, Source, Visit, trim};

pub struct Sheet {
    book: Box<dyn Book>,
    name: String,
    /// From the top.
    merges: Vec<Dimensions>,
}

impl Sheet {
    pub fn new(mut merges: Vec<Dimensions>, book: Box<dyn Book>, name: String) -> Sheet {
        merges.sort_unstable_by_key(|merge| merge.start);
        Sheet { book, name, merges }
    }

    pub fn into_book(self) -> Box<dyn Book> {
        self.book
    }
}

impl Source for Sheet {
    fn each(&mut self, visit: Visit) -> Result<(), Failure> {
        let (mut record, mut merging) = (Record::default(), Merging { ahead: &self.merges, open: Vec::new() });
        let mut show = |record: &mut Record| match record.is_empty() {
            true => Ok(true),
            false => merging.fill(record).and_then(|()| visit(record)),
        };
        let mut goes_on = true;
        self.book.cells(&self.name, &mut |(row, column), text, mark| {
            let (line, text) = (row as usize + 1, trim(text));
            if line < record.line {
                return Err(damaged(format!("row {line} is out of order")));
            }
            if line > record.line {
                goes_on = show(&mut record)?;
                record.begin(line);
            }
            if goes_on && !text.is_empty() {
                record.set(column as usize, text, mark)?;
            }
            Ok(goes_on)
        })?;
        show(&mut record).map(drop)
    }

    fn check_blanks(&mut self, lines: Range<usize>) -> Result<(), Failure> {
        self.book.check_formulas(&self.name, lines)
    }
}

struct Merging<'a> {
    ahead: &'a [Dimensions],
    /// Those that have begun, with what their first cell holds.
    open: Vec<(Dimensions, String, Mark)>,
}

impl Merging<'_> {
    /// A name or a date holds for every row that it spans. A number does not: it would be added up again.
    fn fill(&mut self, record: &mut Record) -> Result<(), Failure> {
        let row = record.line as u32 - 1;
        self.open.retain(|(merge, ..)| merge.end.0 >= row);
        let begun;
        (begun, self.ahead) = self.ahead.split_at(self.ahead.partition_point(|merge| merge.start.0 <= row));
        for merge in begun.iter().filter(|merge| merge.start.0 == row) {
            let column = merge.start.1 as usize;
            let is_clear = self.open.iter().all(|(open, ..)| !open.contains(row, merge.start.1));
            if is_clear && !record.cell(column).is_empty() {
                self.open.push((*merge, record.cell(column).to_owned(), record.mark(column)));
            }
        }
        for (merge, text, mark) in &self.open {
            let (first, last) = (merge.start.1 as usize, (merge.end.1 as usize).min(MOST_COLUMNS - 1));
            record.hangs |= merge.start.0 < row;
            for column in first..=last {
                match mark {
                    _ if !record.cell(column).is_empty() => {}
                    _ if column > first => record.set(column, "", Mark::Beside)?,
                    Mark::Number | Mark::Spelled => record.set(column, "", Mark::Below)?,
                    Mark::None if Decimal::Point.read(text).is_some() => record.set(column, "", Mark::Below)?,
                    _ => record.set(column, text, *mark)?,
                }
            }
        }
        Ok(())
    }
}
