//! What a column's numbers show together: how far they reach, and whether their zeros mean something.

use std::collections::HashMap;

use lingshu_core::excerpt;

use super::naming::Naming;

const SAMPLE: usize = 1000;

#[derive(Clone, Copy)]
pub struct Span {
    least: f64,
    most: f64,
}

impl Default for Span {
    fn default() -> Span {
        Span { least: f64::INFINITY, most: f64::NEG_INFINITY }
    }
}

impl Span {
    #[inline]
    pub fn add(&mut self, number: f64) {
        (self.least, self.most) = (self.least.min(number), self.most.max(number));
    }

    pub fn holds(&self, number: f64) -> bool {
        (self.least..=self.most).contains(&number)
    }

    pub fn is_within(&self, range: std::ops::Range<f64>) -> bool {
        range.contains(&self.least) && range.contains(&self.most)
    }
}

/// The zero of `12.50` is padding, but that of the month `2026.10` is not.
#[derive(Clone, Default)]
pub struct Zeros {
    /// The first cell that ends in one, with its line.
    padded: Option<(usize, String)>,
    /// A bit for each number of decimals that was seen, and for each that ended in a zero.
    lengths: u64,
    padded_lengths: u64,
    /// The decimals with which the first numbers were written.
    sample: HashMap<u64, usize>,
    count: usize,
    has_twins: bool,
}

impl Zeros {
    #[inline]
    pub fn add(&mut self, cell: &str, number: f64, line: usize) {
        let decimals = cell.bytes().rev().take_while(u8::is_ascii_digit).count();
        if !cell[..cell.len() - decimals].ends_with('.') {
            return;
        }
        let length = 1 << decimals.min(63);
        self.lengths |= length;
        if decimals > 1 && cell.ends_with('0') {
            self.padded_lengths |= length;
            self.padded.get_or_insert_with(|| (line, excerpt(cell)));
        }
        self.count += 1;
        if self.count <= SAMPLE {
            self.has_twins |= *self.sample.entry(number.to_bits()).or_insert(decimals) != decimals;
        }
    }

    /// A cell that would lose its meaning as a number. Past the sample, uneven padding is taken to hide twins.
    pub fn meant(&self, naming: Naming) -> Option<&(usize, String)> {
        let is_uneven = self.padded_lengths.checked_ilog2() > Some(self.lengths.trailing_zeros());
        self.padded.as_ref().filter(|_| match naming {
            Naming::Amounts => false,
            Naming::Codes | Naming::Dates => true,
            _ => self.has_twins || (self.count > SAMPLE && is_uneven),
        })
    }
}
