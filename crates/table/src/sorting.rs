//! Sorts any number of rows: a batch at a time in memory, and then by merging the batches from disk.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use lingshu_gate::{Failure, Shelf};

use crate::{Reader, Row, Sink};

const BATCH_BYTES: usize = 32 << 20;

/// Each row's key and then the row, one after another.
#[derive(Default)]
struct Batch {
    bytes: Vec<u8>,
    rows: Vec<(Range<usize>, usize)>,
}

impl Batch {
    fn is_full(&self) -> bool {
        self.bytes.len() + size_of_val(&*self.rows) >= BATCH_BYTES
    }

    fn drain_into(&mut self, mut sink: Sink) -> Result<Sink, Failure> {
        self.rows.sort_by_key(|(key, _)| &self.bytes[key.clone()]);
        self.rows.drain(..).try_for_each(|(key, end)| sink.push_bytes(&self.bytes[key.end..end]))?;
        self.bytes.clear();
        Ok(sink)
    }
}

/// By the bytes that `write_key` appends. Rows with equal keys keep their order. It blocks.
pub fn sort(mut rows: Reader, shelf: &Shelf, write_key: impl Fn(&mut Vec<u8>, &Row)) -> Result<Sink, Failure> {
    let columns = rows.columns().to_vec();
    let sink = || Sink::new(shelf, columns.clone());
    let (mut batch, mut sorted) = (Batch::default(), Vec::new());
    while let Some(row) = rows.next_row()? {
        let start = batch.bytes.len();
        write_key(&mut batch.bytes, row);
        let key = start..batch.bytes.len();
        batch.bytes.extend_from_slice(row.bytes());
        batch.rows.push((key, batch.bytes.len()));
        if batch.is_full() {
            sorted.push(batch.drain_into(sink())?.into_reader()?);
        }
    }
    let last = batch.drain_into(sink())?;
    if sorted.is_empty() {
        return Ok(last);
    }
    drop(batch);
    sorted.push(last.into_reader()?);
    merge(sorted, sink(), write_key)
}

fn merge(mut batches: Vec<Reader>, mut sink: Sink, write_key: impl Fn(&mut Vec<u8>, &Row)) -> Result<Sink, Failure> {
    let next = |batch: &mut Reader, nth: usize, mut key: Vec<u8>| {
        key.clear();
        let row = batch.next_row()?.inspect(|row| write_key(&mut key, row));
        Ok::<_, Failure>(row.map(|_| Reverse((key, nth))))
    };
    let mut heads = BinaryHeap::new();
    for (nth, batch) in batches.iter_mut().enumerate() {
        heads.extend(next(batch, nth, Vec::new())?);
    }
    while let Some(Reverse((key, nth))) = heads.pop() {
        sink.push_row(batches[nth].last_row())?;
        heads.extend(next(&mut batches[nth], nth, key)?);
    }
    Ok(sink)
}
