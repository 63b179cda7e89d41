//! Gathers rows into a step's output, in memory while they are few and then in a file.

use std::fs;
use std::io::{self, Write};
use std::mem::take;

use lingshu_core::sync_folders_of;
use lingshu_gate::{Failure, Shelf, off_thread, off_thread_unless};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::column::number_repeats;
use crate::reader::{Source, naming_bytes};
use crate::row::{self, LONGEST_ROW};
use crate::{Cell, Column, Reader, Row};

pub const OUTPUTS: &[[&str; 3]] = &[
    ["columns", "Column names", "列名"],
    ["types", "Column types", "各列类型"],
    ["rows", "Rows", "数据行"],
    ["count", "Number of rows", "行数"],
];

/// Roughly, as JSON. Rows also go to the file in pieces of this size.
const LARGEST_IN_MEMORY: usize = 1 << 20;
const LARGEST_FILE: u64 = 4 << 30;

#[derive(Default)]
pub struct Sink {
    shelf: Shelf,
    columns: Vec<Column>,
    count: usize,
    /// The rows that are not in the file yet.
    bytes: Vec<u8>,
    json_bytes: usize,
    naming_bytes: usize,
    has_folder: bool,
    /// It is removed when dropped, unless it was kept.
    file: Option<NamedTempFile>,
    written: u64,
}

impl Sink {
    /// A repeated name gets a number, as in `id_2`. The gate does not look for secrets in a file, so rows
    /// that could echo one take the default shelf, which keeps them in memory.
    pub fn new(shelf: &Shelf, columns: impl IntoIterator<Item = impl Into<Column>>) -> Sink {
        let mut columns: Vec<Column> = columns.into_iter().map(Into::into).collect();
        number_repeats(&mut columns);
        let (naming_bytes, has_folder) = (naming_bytes(&columns), shelf.folder().is_some());
        Sink { shelf: shelf.clone(), columns, naming_bytes, has_folder, ..Sink::default() }
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub fn set_type(&mut self, column: usize, type_name: &str) {
        self.columns[column].type_name = type_name.to_owned();
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Takes a cell for each column; those that are missing are null. It blocks.
    pub fn push<'a>(&mut self, cells: impl IntoIterator<Item = impl Into<Cell<'a>>>) -> Result<(), Failure> {
        let width = self.columns.len();
        if self.add(|bytes| row::write(bytes, width, cells))? { self.spill() } else { Ok(()) }
    }

    /// For a row that has the same columns. It blocks.
    pub fn push_row(&mut self, row: &Row) -> Result<(), Failure> {
        self.push_bytes(row.bytes())
    }

    pub(crate) fn push_bytes(&mut self, row: &[u8]) -> Result<(), Failure> {
        if self.add(|bytes| bytes.extend_from_slice(row))? { self.spill() } else { Ok(()) }
    }

    pub fn push_async<'a>(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell<'a>>>,
    ) -> impl Future<Output = Result<(), Failure>> + Send {
        let width = self.columns.len();
        let is_full = self.add(|bytes| row::write(bytes, width, cells));
        self.spill_if(is_full)
    }

    async fn spill_if(&mut self, is_full: Result<bool, Failure>) -> Result<(), Failure> {
        if is_full? {
            let mut sink = take(self);
            *self = off_thread(move || sink.spill().map(|()| sink)).await?;
        }
        Ok(())
    }

    /// True if it is time to write to the file.
    fn add(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Result<bool, Failure> {
        self.shelf.check()?;
        let before = self.bytes.len();
        write(&mut self.bytes);
        let size = self.bytes.len() - before;
        self.count += 1;
        self.json_bytes += size + self.naming_bytes;
        if size > LONGEST_ROW {
            let (row, limit) = (self.count, LONGEST_ROW >> 20);
            return Err(Failure::permanent(format!("row {row} is over the limit of {limit} MiB for one row")));
        }
        Ok(self.has_folder && self.json_bytes > LARGEST_IN_MEMORY)
    }

    fn spill(&mut self) -> Result<(), Failure> {
        self.written += self.bytes.len() as u64;
        if self.written > LARGEST_FILE {
            let limit = LARGEST_FILE >> 30;
            return Err(Failure::permanent(format!(
                "the rows are over the table size limit of {limit} GiB. Take fewer rows or columns at a time"
            )));
        }
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let folder = self.shelf.folder().unwrap_or_default();
                none.insert(fs::create_dir_all(&folder).and_then(|()| NamedTempFile::new_in(folder)).map_err(unkept)?)
            }
        };
        file.write_all(&self.bytes).map_err(unkept)?;
        self.bytes.clear();
        self.json_bytes = 0;
        Ok(())
    }

    /// `{columns, types, rows, count}`, which has to be the top of the step's output. It blocks.
    pub fn finish(mut self) -> Result<Value, Failure> {
        let (names, types): (Vec<_>, Vec<_>) = self.columns.iter().map(|of| (&of.name, &of.type_name)).unzip();
        let mut output = json!({"columns": names, "types": types, "rows": null, "count": self.count});
        output["rows"] = if self.needs_file() {
            let file = self.shelf.reserve();
            let handle =
                json!({"file": file, "columns": output["columns"], "types": output["types"], "count": self.count});
            self.keep(&file, &handle)?;
            handle
        } else {
            self.into_reader()?.into_json()?.into()
        };
        Ok(output)
    }

    /// Even a few rows do, if listing them would lose something of a database's JSON.
    fn needs_file(&self) -> bool {
        let (mut row, mut rest) = (Row::default(), &self.bytes[..]);
        let is_lossy = |(cell, column): (Cell, &Column)| column.is_json() && cell.says_more_than_its_value();
        let mut rows =
            std::iter::from_fn(|| row.read(&mut rest).ok().map(|()| row.cells().zip(&self.columns).any(is_lossy)));
        self.file.is_some()
            || self.has_folder && self.columns.iter().any(Column::is_json) && rows.any(|is_lossy| is_lossy)
    }

    pub async fn finish_async(self) -> Result<Value, Failure> {
        let is_light = self.json_bytes <= lingshu_gate::LIGHT_WORK && !self.needs_file();
        off_thread_unless(is_light, move || self.finish()).await
    }

    /// For rows that the step itself needs again. Their file goes with the reader. It blocks.
    pub fn into_reader(mut self) -> Result<Reader, Failure> {
        if self.file.is_some() {
            self.spill()?;
        }
        let source = match self.file {
            Some(file) => Source::Scratch(file.into_temp_path()),
            None => Source::Memory(self.bytes.into()),
        };
        Ok(Reader::new(self.shelf, self.columns, self.count, source))
    }

    /// Syncs the file, since the step's row is about to name it. It ends with its handle and that one's length.
    fn keep(&mut self, name: &str, handle: &Value) -> Result<(), Failure> {
        let trailer = handle.to_string();
        self.bytes.extend(trailer.bytes().chain((trailer.len() as u32).to_le_bytes()));
        self.spill()?;
        if let Some((file, path)) = self.file.take().zip(self.shelf.path(name)) {
            file.as_file().sync_all().map_err(unkept)?;
            self.shelf.check()?;
            file.persist(&path).map_err(|error| unkept(error.error))?;
            sync_folders_of(&path).map_err(unkept)?;
        }
        Ok(())
    }
}

fn unkept(error: io::Error) -> Failure {
    Failure::not_applied(format!("the rows could not be written to the server's disk: {error}"))
}
