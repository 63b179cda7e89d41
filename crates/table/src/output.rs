//! Stored outputs that hold handles, for those who are no table step: templates, other runs and the API.
//!
//! These functions open whatever file a handle names, so give them only outputs that the engine marked.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use indexmap::IndexMap;
use lingshu_core::Id;
use lingshu_gate::{Failure, Shelf};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use crate::reader::{Allowance, object};
use crate::{Column, Reader, Row, Table};

const FIRST_ROWS: usize = 100;
/// For all of an output's tables together.
const FIRST_BYTES: usize = 1 << 20;

type Raw = Box<RawValue>;
/// The keys that stand in a handle's place.
type Keys = Vec<(&'static str, Raw)>;

/// All of them, or `only` the one at this index, which a table of any size can give.
pub fn load_rows(blobs: &Path, handle: &Value, only: Option<usize>) -> Result<Vec<Value>, Failure> {
    let mut reader = open(blobs, handle)?;
    let Some(index) = only else { return reader.into_json() };
    for _ in 0..=index {
        if reader.next_row()?.is_none() {
            return Ok(Vec::new());
        }
    }
    Ok(vec![object(reader.columns(), reader.last_row())])
}

/// Nothing if the run has no such table.
pub fn open_kept(blobs: &Path, run: Id, table: Id) -> Option<Reader> {
    let name = format!("{run}/{table}.rows");
    let trailer = || -> io::Result<Value> {
        let (mut file, mut length) = (File::open(blobs.join(&name))?, [0; 4]);
        file.seek(SeekFrom::End(-4))?;
        file.read_exact(&mut length)?;
        let length = u32::from_le_bytes(length);
        file.seek(SeekFrom::End(-4 - i64::from(length)))?;
        Ok(serde_json::from_reader(io::BufReader::new(file.take(length.into())))?)
    };
    open(blobs, &trailer().ok().filter(|handle| handle["file"] == name)?).ok()
}

/// With every table's rows listed, or an error that names the limit.
pub fn whole_output(blobs: &Path, output: &Value) -> Result<Raw, Failure> {
    let mut allowance = Allowance::default();
    replace_handles(output, &mut |handle| {
        let mut list = b"[".to_vec();
        open(blobs, handle)?.load(&mut allowance, |columns, row| {
            list.extend((list.len() > 1).then_some(b','));
            serde_json::to_writer(&mut list, &Named(columns, row)).map_err(Failure::permanent)
        })?;
        list.push(b']');
        let list = String::from_utf8(list).map_err(Failure::permanent)?;
        Ok(vec![("rows", RawValue::from_string(list).map_err(Failure::permanent)?)])
    })
}

/// Each table has no `rows`, so that nobody takes its `first_rows` for all. `download` is its address in the API.
pub fn output_preview(blobs: &Path, output: &Value) -> Result<Raw, Failure> {
    let mut bytes = 0;
    replace_handles(output, &mut |handle| {
        let mut reader = open(blobs, handle)?;
        let (columns, mut first) = (reader.columns().to_vec(), Vec::new());
        while first.len() < FIRST_ROWS
            && bytes < FIRST_BYTES
            && let Some(row) = reader.next_row()?
        {
            let row = raw(&Named(&columns, row))?;
            bytes += row.get().len();
            first.push(row);
        }
        let (run, table) =
            handle["file"].as_str().and_then(|file| file.trim_end_matches(".rows").split_once('/')).unwrap_or_default();
        Ok(vec![("first_rows", raw(&first)?), ("download", raw(&json!(format!("/runs/{run}/tables/{table}")))?)])
    })
}

fn open(blobs: &Path, handle: &Value) -> Result<Reader, Failure> {
    Table::try_from(handle.clone()).map_err(Failure::permanent)?.open(&Shelf::new(blobs, Id::default(), [handle]))
}

/// A handle stands at the `rows` of an output, or of a loop's items.
fn replace_handles(output: &Value, keys_for: &mut impl FnMut(&Value) -> Result<Keys, Failure>) -> Result<Raw, Failure> {
    let mut replace = |output: &Value| {
        let Some(fields) = output.as_object() else { return raw(output) };
        let mut replaced = IndexMap::new();
        for (key, field) in fields {
            if key == "rows" && field.is_object() {
                replaced.extend(keys_for(field)?);
            } else {
                replaced.insert(key.as_str(), raw(field)?);
            }
        }
        raw(&replaced)
    };
    match output {
        Value::Array(items) => raw(&items.iter().map(replace).collect::<Result<Vec<_>, _>>()?),
        one => replace(one),
    }
}

fn raw(value: &impl Serialize) -> Result<Raw, Failure> {
    to_raw_value(value).map_err(Failure::permanent)
}

struct Named<'a>(&'a [Column], &'a Row);

impl Serialize for Named<'_> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|column| &column.name).zip(self.1.cells()))
    }
}
