//! Goes through a table's rows, wherever they are kept.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::mem::take;
use std::path::PathBuf;
use std::sync::Arc;

use lingshu_core::{excerpt, suggest};
use lingshu_gate::{Failure, Shelf, off_thread};
use serde_json::Value;
use tempfile::TempPath;

use crate::{Column, Row};

/// A small value takes far more room in memory than as text, so bytes alone are no bound.
const MOST_LOADED_CELLS: usize = 2_000_000;
const MOST_LOADED_BYTES: usize = 48 << 20;
const LARGEST_BATCH: usize = 8 << 20;
const BUFFER_BYTES: usize = 64 << 10;

pub(crate) enum Source {
    Memory(Arc<[u8]>),
    File(PathBuf),
    Scratch(TempPath),
}

#[derive(Default)]
pub struct Reader {
    shelf: Shelf,
    columns: Vec<Column>,
    count: usize,
    source: Source,
    input: Option<BufReader<Box<dyn Read + Send + Sync>>>,
    read: usize,
    row: Row,
}

impl Default for Source {
    fn default() -> Source {
        Source::Memory(Arc::default())
    }
}

impl Source {
    fn open(&self) -> io::Result<Box<dyn Read + Send + Sync>> {
        Ok(match self {
            Source::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
            Source::File(path) => Box::new(File::open(path)?),
            Source::Scratch(path) => Box::new(File::open(path)?),
        })
    }
}

impl Reader {
    pub(crate) fn new(shelf: Shelf, columns: Vec<Column>, count: usize, source: Source) -> Reader {
        Reader { shelf, columns, count, source, ..Reader::default() }
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// An empty list says nothing of its columns, so it has any that is asked for.
    pub fn column(&mut self, name: &str) -> Result<usize, Failure> {
        if let Some(found) = self.columns.iter().position(|column| column.name == name) {
            return Ok(found);
        }
        if self.count == 0 && self.columns.iter().all(|column| column.type_name.is_empty()) {
            self.columns.push(Column::new(name, ""));
            return Ok(self.columns.len() - 1);
        }
        let remedy = suggest(name, self.columns.iter().map(|column| column.name.as_str()));
        Err(Failure::permanent(format!("there is no column `{}`. {remedy}", excerpt(name))))
    }

    /// It blocks.
    pub fn next_row(&mut self) -> Result<Option<&Row>, Failure> {
        self.shelf.check()?;
        if self.read == self.count {
            return Ok(None);
        }
        let unreadable = |error| Failure::permanent(format!("the table's rows could not be read back: {error}"));
        let input = match &mut self.input {
            Some(input) => input,
            none => none.insert(BufReader::with_capacity(BUFFER_BYTES, self.source.open().map_err(unreadable)?)),
        };
        self.row.read(input).map_err(unreadable)?;
        self.read += 1;
        Ok(Some(&self.row))
    }

    pub(crate) fn last_row(&self) -> &Row {
        &self.row
    }

    pub fn rewind(&mut self) {
        (self.input, self.read) = (None, 0);
    }

    /// Up to `most` rows, and fewer if they are large. There are none only at the end.
    pub async fn next_batch(&mut self, most: usize) -> Result<Vec<Row>, Failure> {
        let mut reader = take(self);
        let read = off_thread(move || {
            let (mut rows, mut bytes) = (Vec::new(), 0);
            while rows.len() < most
                && bytes < LARGEST_BATCH
                && let Some(row) = reader.next_row()?
            {
                bytes += row.bytes().len();
                rows.push(row.clone());
            }
            Ok((reader, rows))
        });
        let rows;
        (*self, rows) = read.await?;
        Ok(rows)
    }

    /// All the rows as objects, or an error that names the limit. It blocks.
    pub fn into_json(mut self) -> Result<Vec<Value>, Failure> {
        let mut rows = Vec::new();
        self.load(&mut Allowance::default(), |columns, row| {
            rows.push(object(columns, row));
            Ok(())
        })?;
        Ok(rows)
    }

    /// Shows every row to one who keeps them all in memory.
    pub(crate) fn load(
        &mut self,
        allowance: &mut Allowance,
        mut keep: impl FnMut(&[Column], &Row) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        allowance.spend(self.count * self.columns.len().max(1), self.count * naming_bytes(&self.columns))?;
        self.rewind();
        while self.next_row()?.is_some() {
            allowance.spend(0, self.row.content_bytes())?;
            keep(&self.columns, &self.row)?;
        }
        Ok(())
    }
}

/// What has been loaded so far.
#[derive(Default)]
pub(crate) struct Allowance {
    cells: usize,
    bytes: usize,
}

impl Allowance {
    fn spend(&mut self, cells: usize, bytes: usize) -> Result<(), Failure> {
        (self.cells, self.bytes) = (self.cells + cells, self.bytes + bytes);
        if self.cells > MOST_LOADED_CELLS || self.bytes > MOST_LOADED_BYTES {
            let size = MOST_LOADED_BYTES >> 20;
            return Err(Failure::permanent(format!(
                "the table is over the limit of {MOST_LOADED_CELLS} cells or {size} MiB for use outside table steps. \
                 Filter or group it first, or write it to a file"
            )));
        }
        Ok(())
    }
}

pub(crate) fn object(columns: &[Column], row: &Row) -> Value {
    columns.iter().zip(row.cells()).map(|(column, cell)| (&column.name, cell.to_value())).collect()
}

/// What the names, quotes, colons and commas add to each row as JSON.
pub(crate) fn naming_bytes(columns: &[Column]) -> usize {
    columns.iter().map(|column| column.name.len() + 6).sum()
}
