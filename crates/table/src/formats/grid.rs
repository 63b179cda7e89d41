//! From a file's rows to a table. A column's type depends on all of its cells, but the first rows
//! nearly always tell it. So the table is made as they suggest, and again only if they were wrong.

use std::ops::Range;

use lingshu_gate::{Failure, Shelf};

use super::layout::{Header, MOST_HEADER_ROWS};
use super::record::{Record, Source};
use super::survey::{Planned, Survey};
use super::{Dialect, Options, units};
use crate::{Column, Sink};

const HEAD_ROWS: usize = 1000;
const HEAD_BYTES: usize = 1 << 20;

pub struct Grid<'a> {
    options: &'a Options,
    dialect: Dialect,
    shelf: &'a Shelf,
    pub header: Header,
    /// The first rows, from a little above the header.
    pub head: Vec<Record>,
    /// No rows follow those.
    pub is_all_head: bool,
}

impl<'a> Grid<'a> {
    pub fn new(
        source: &mut dyn Source,
        options: &'a Options,
        dialect: Dialect,
        shelf: &'a Shelf,
    ) -> Result<Grid<'a>, Failure> {
        let from = options.header_row.unwrap_or(0).saturating_sub(MOST_HEADER_ROWS);
        let (mut head, mut bytes, mut is_all_head) = (Vec::new(), 0, true);
        source.each(&mut |row| {
            shelf.check()?;
            is_all_head = head.len() < HEAD_ROWS && (bytes < HEAD_BYTES || head.len() <= 2 * MOST_HEADER_ROWS);
            if is_all_head && row.line >= from {
                bytes += row.size();
                head.push(row.clone());
            }
            Ok(is_all_head)
        })?;
        let header = Header::find(&head, options.header_row)?;
        Ok(Grid { options, dialect, shelf, header, head, is_all_head })
    }

    pub fn read(&self, source: &mut dyn Source, notes: &mut Vec<String>) -> Result<Sink, Failure> {
        let units = match self.options.skip_first {
            None => units::find(&self.header, &self.head, &self.options.text_columns)?,
            Some(_) => None,
        };
        let wanted = self.options.skip_first.unwrap_or(units.is_some().into())..self.rows_before_skipped(source)?;
        let guess = self.survey(&mut self.head.clone(), &wanted, |_| Ok(()));
        let mut plan = guess.and_then(|(survey, _)| survey.plan(&mut Vec::new())).unwrap_or_default();
        if self.options.header_row.is_none() && self.header.line > self.head[0].line {
            notes.push(format!("Row {} was taken as the header, and what is above it as a title.", self.header.line));
        }
        notes.extend(units.map(|line| format!("Row {line} holds units, and was left out.")));
        for _ in 0..2 {
            let mut sink = Sink::new(self.shelf, plan.iter().map(|of| Column::new(&of.name, of.type_.name())));
            let (survey, end) = self.survey(source, &wanted, |row| {
                sink.push(
                    plan.iter().map(|&Planned { column, type_, .. }| type_.read(row.cell(column), row.mark(column))),
                )
            })?;
            survey.check_totals()?;
            let mut remarks = Vec::new();
            let found = survey.plan(&mut remarks)?;
            if found == plan {
                source.check_blanks(self.header.line..end)?;
                notes.append(&mut remarks);
                return Ok(sink);
            }
            plan = found;
        }
        Err(Failure::not_applied("the file changed while it was read"))
    }

    /// Counting costs a pass, but holding rows back would cost memory without a bound.
    fn rows_before_skipped(&self, source: &mut dyn Source) -> Result<usize, Failure> {
        if self.options.skip_last == 0 {
            return Ok(usize::MAX);
        }
        let mut count: usize = 0;
        source.each(&mut |row| {
            count += usize::from(row.line > self.header.line);
            self.shelf.check().map(|()| true)
        })?;
        Ok(count.saturating_sub(self.options.skip_last))
    }

    /// Of the `wanted` rows below the header. Also gives the line at which they end.
    fn survey(
        &self,
        source: &mut dyn Source,
        wanted: &Range<usize>,
        mut keep: impl FnMut(&Record) -> Result<(), Failure>,
    ) -> Result<(Survey<'_>, usize), Failure> {
        let (mut survey, mut index, mut end) = (Survey::new(&self.header, self.options, self.dialect), 0, usize::MAX);
        source.each(&mut |row| {
            self.shelf.check()?;
            if row.line <= self.header.line {
                return Ok(true);
            }
            if index >= wanted.end {
                end = row.line;
                return Ok(false);
            }
            if index >= wanted.start && survey.add(row)? {
                keep(row)?;
            }
            index += 1;
            Ok(true)
        })?;
        Ok((survey, end))
    }
}
