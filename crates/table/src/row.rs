//! Rows as bytes, the same in memory and on disk. A row is its length in four bytes, and then its cells.
//! A cell is a LEB128 number, which holds its length and its tag, and then that many bytes.

use std::io::{self, ErrorKind, Read};

use crate::Cell;

pub(crate) const LONGEST_ROW: usize = 64 << 20;
const LENGTH_BYTES: usize = 4;
const TAG_BITS: usize = 3;

const NULL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const INT: u8 = 3;
const FLOAT: u8 = 4;
const TEXT: u8 = 5;
const JSON: u8 = 6;

/// Its cells are decoded only when they are asked for.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// With the length in front.
    bytes: Vec<u8>,
    /// Each cell's tag, start and end.
    cells: Vec<(u8, u32, u32)>,
}

impl Row {
    pub fn of<'a>(cells: impl ExactSizeIterator<Item = Cell<'a>>) -> Row {
        let mut row = Row { bytes: Vec::new(), cells: Vec::with_capacity(cells.len()) };
        write(&mut row.bytes, cells.len(), cells);
        row.bytes.shrink_to_fit();
        row.find_cells();
        row
    }

    /// In bytes.
    pub fn memory(&self) -> usize {
        size_of::<Row>() + self.bytes.len() + size_of_val(&*self.cells)
    }

    /// Null past the last column.
    #[inline]
    pub fn get(&self, column: usize) -> Cell<'_> {
        let Some(&(tag, start, end)) = self.cells.get(column) else { return Cell::Null };
        let bytes = &self.bytes[start as usize..end as usize];
        let text = || str::from_utf8(bytes).unwrap_or_default().into();
        let bits = || bytes.iter().rev().fold(0, |bits, byte| bits << 8 | u64::from(*byte));
        match tag {
            FALSE | TRUE => Cell::Bool(tag == TRUE),
            INT => Cell::Int((bits() >> 1) as i64 ^ -((bits() & 1) as i64)),
            FLOAT => Cell::Float(f64::from_bits(bits())),
            TEXT => Cell::Text(text()),
            JSON => Cell::Json(text()),
            _ => Cell::Null,
        }
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell<'_>> {
        (0..self.cells.len()).map(|column| self.get(column))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Without the lengths and tags.
    pub(crate) fn content_bytes(&self) -> usize {
        self.cells.iter().map(|(_, start, end)| (end - start) as usize).sum()
    }

    /// Becomes the next row of `input`.
    pub(crate) fn read(&mut self, input: &mut impl Read) -> io::Result<()> {
        let mut prefix = [0; LENGTH_BYTES];
        input.read_exact(&mut prefix)?;
        let length = u32::from_le_bytes(prefix) as usize;
        if length > LONGEST_ROW {
            return Err(ErrorKind::InvalidData.into());
        }
        self.bytes.resize(LENGTH_BYTES + length, 0);
        self.bytes[..LENGTH_BYTES].copy_from_slice(&prefix);
        input.read_exact(&mut self.bytes[LENGTH_BYTES..])?;
        self.find_cells().ok_or(ErrorKind::InvalidData.into())
    }

    fn find_cells(&mut self) -> Option<()> {
        self.cells.clear();
        let mut at = LENGTH_BYTES;
        while at < self.bytes.len() {
            let (mut head, mut shift) = (0, 0);
            loop {
                let byte = *self.bytes.get(at)?;
                head |= usize::from(byte & 0x7f).checked_shl(shift)?;
                (at, shift) = (at + 1, shift + 7);
                if byte < 0x80 {
                    break;
                }
            }
            let end = at + (head >> TAG_BITS);
            self.cells.push((head as u8 & ((1 << TAG_BITS) - 1), at as u32, end as u32));
            at = end;
        }
        (at == self.bytes.len()).then_some(())
    }
}

/// Appends a row of `width` cells.
pub(crate) fn write<'a>(to: &mut Vec<u8>, width: usize, cells: impl IntoIterator<Item = impl Into<Cell<'a>>>) {
    let start = to.len();
    to.extend([0; LENGTH_BYTES]);
    let mut cells = cells.into_iter().fuse();
    for _ in 0..width {
        match cells.next().map_or(Cell::Null, Into::into) {
            Cell::Null => write_cell(to, NULL, &[]),
            Cell::Bool(truth) => write_cell(to, if truth { TRUE } else { FALSE }, &[]),
            Cell::Int(whole) => {
                // The sign goes into the lowest bit, so that small numbers of either sign are short.
                let bits = (whole << 1 ^ whole >> 63) as u64;
                write_cell(to, INT, &bits.to_le_bytes()[..8 - bits.leading_zeros() as usize / 8]);
            }
            Cell::Float(float) => write_cell(to, FLOAT, &float.to_le_bytes()),
            Cell::Text(text) => write_cell(to, TEXT, text.as_bytes()),
            Cell::Json(json) => write_cell(to, JSON, json.as_bytes()),
        }
    }
    let length = (to.len() - start - LENGTH_BYTES) as u32;
    to[start..start + LENGTH_BYTES].copy_from_slice(&length.to_le_bytes());
}

#[inline]
fn write_cell(to: &mut Vec<u8>, tag: u8, bytes: &[u8]) {
    let mut head = bytes.len() << TAG_BITS | usize::from(tag);
    while head >= 0x80 {
        to.push(head as u8 | 0x80);
        head >>= 7;
    }
    to.push(head as u8);
    to.extend_from_slice(bytes);
}
