//! A quick look at the start of a table file, in which a person can pick the sheet and the header.

use std::fs::File;

use lingshu_core::excerpt;
use lingshu_gate::{Failure, Shelf};
use serde_json::Value;

use super::grid::Grid;
use super::input::Input;
use super::record::Source;
use super::{Content, Dialect, Options, book, open, unreadable};
use crate::Sink;
use crate::reader::object;

const MOST_ROWS: usize = 200;
const MOST_LINES: usize = 30;
const MOST_CELLS_OF_A_LINE: usize = 50;
/// A workbook lists its merged cells last, and a text's encoding may show only at its end.
const REACH: u64 = 4 << 20;

#[derive(Default)]
pub struct Glance {
    /// A workbook's visible sheets, or the lists in JSON.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    /// The first rows that are not empty, as the file has them, with their numbers.
    pub lines: Vec<(usize, Vec<String>)>,
    pub header_row: Option<usize>,
    pub table: Option<(Vec<String>, Vec<Value>)>,
    /// Why there is no table.
    pub problem: Option<String>,
    pub notes: Vec<String>,
    /// More rows follow.
    pub is_cut: bool,
}

/// Where no sheet is named and the file leaves it open, the first is shown.
pub fn glance(file: File, name: &str, options: &Options) -> Glance {
    let mut glance = Glance::default();
    glance.problem = glance.look(file, name, options.clone()).err().map(|failure| failure.message);
    glance
}

impl Glance {
    fn look(&mut self, file: File, name: &str, mut options: Options) -> Result<(), Failure> {
        let is_small = file.metadata().map_err(unreadable)?.len() <= REACH;
        match open(Input::File(file), name, &options, REACH)? {
            Content::Csv(mut csv) => {
                let dialect = Dialect::Delimited(csv.delimiter);
                self.show_grid(&mut csv, &options, dialect)
            }
            Content::Book(mut book) => {
                self.sheets = book::visible(&*book);
                let name = match options.sheet.as_deref() {
                    None => book::candidates(&mut *book)?.swap_remove(0),
                    named => book::choose(&mut *book, named, &mut self.notes)?,
                };
                self.sheet = Some(name.clone());
                let merges = if is_small { book.merges(&name)? } else { Vec::new() };
                self.show_grid(&mut book::Sheet::new(merges, book, name), &options, Dialect::Sheet)
            }
            Content::Json(json) => {
                let shelf = Shelf::default();
                let lists = json.lists(REACH as usize, &shelf)?;
                self.sheets = lists.names().into_iter().filter(|name| !name.is_empty()).collect();
                options.sheet = options.sheet.or_else(|| self.sheets.first().cloned());
                (self.sheet, self.is_cut) = (options.sheet.clone(), lists.is_cut);
                let sink = json.read(&lists, &options, &shelf, &mut self.notes)?;
                self.show(sink)
            }
        }
    }

    fn show_grid(&mut self, source: &mut dyn Source, options: &Options, dialect: Dialect) -> Result<(), Failure> {
        source.each(&mut |row| {
            self.lines.push((row.line, row.cells().take(row.width().min(MOST_CELLS_OF_A_LINE)).map(excerpt).collect()));
            Ok(self.lines.len() < MOST_LINES)
        })?;
        let shelf = Shelf::default();
        let grid = Grid::new(source, options, dialect, &shelf)?;
        (self.header_row, self.is_cut) = (Some(grid.header.line), !grid.is_all_head);
        let sink = match grid.is_all_head {
            true => grid.read(source, &mut self.notes)?,
            false => grid.read(&mut grid.head.clone(), &mut self.notes)?,
        };
        self.show(sink)
    }

    fn show(&mut self, sink: Sink) -> Result<(), Failure> {
        let (columns, mut rows) = (sink.columns().to_vec(), Vec::new());
        let mut reader = sink.into_reader()?;
        while rows.len() < MOST_ROWS
            && let Some(row) = reader.next_row()?
        {
            rows.push(object(&columns, row));
        }
        self.is_cut |= reader.count() > rows.len();
        self.table = Some((columns.into_iter().map(|column| column.name).collect(), rows));
        Ok(())
    }
}
