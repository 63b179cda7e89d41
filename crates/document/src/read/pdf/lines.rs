//! A PDF has no spaces or lines, only pieces of text at positions. They are kept in the order in which they are
//! drawn, which is the order of reading in nearly all files, also those with columns.

use std::collections::VecDeque;

use unicode_normalization::UnicodeNormalization;

use crate::is_wide;

/// About a line of single characters.
const REMEMBERED: usize = 64;

pub type Point = [f32; 2];

pub struct Piece {
    pub text: String,
    pub start: Point,
    pub end: Point,
    /// One em in the direction of writing.
    pub em: Point,
    /// Otherwise `end` is a guess.
    pub is_measured: bool,
}

#[derive(Default)]
pub struct Lines {
    text: String,
    /// The latest first.
    recent: VecDeque<Piece>,
}

impl Piece {
    /// How far `to` is from `from` in ems: along the line, and across it.
    fn distance(&self, from: Point, to: Point) -> (f32, f32) {
        let ([x, y], [dx, dy]) = (self.em, [to[0] - from[0], to[1] - from[1]]);
        let square = (x * x + y * y).max(f32::MIN_POSITIVE);
        ((dx * x + dy * y) / square, ((dy * x - dx * y) / square).abs())
    }
}

impl Lines {
    pub fn add(&mut self, piece: Piece) {
        // Chinese fonts are often made bold by drawing the text again, a hair aside.
        let is_echo = |earlier: &Piece| {
            let (along, across) = earlier.distance(earlier.start, piece.start);
            along.abs() < 0.1 && across < 0.1
        };
        if self.recent.iter().filter(|earlier| earlier.text == piece.text).any(is_echo) {
            return;
        }
        if let Some(last) = self.recent.front() {
            let (gap, across) = last.distance(last.end, piece.start);
            let are_wide = last.text.ends_with(is_wide) || piece.text.starts_with(is_wide);
            let has_space = self.text.ends_with(char::is_whitespace) || piece.text.starts_with(char::is_whitespace);
            if across > 0.6 || gap > 1.0 {
                self.text.truncate(self.text.trim_end_matches(' ').len());
                self.text.push(if across > 0.6 { '\n' } else { '\t' });
            } else if !has_space
                && (gap > if are_wide { 0.6 } else { 0.15 } || gap < if last.is_measured { -1.5 } else { -0.15 })
            {
                self.text.push(' ');
            }
        }
        for letter in piece.text.chars() {
            match letter {
                // Fonts give radicals and ligatures for ordinary characters, which no search would then find.
                '\u{2F00}'..='\u{2FDF}' | '\u{F900}'..='\u{FB06}' => self.text.extend(letter.nfkc()),
                _ if letter.is_whitespace() && letter != '\u{3000}' => self.text.push(' '),
                _ if letter.is_control() => self.text.push(char::REPLACEMENT_CHARACTER),
                _ => self.text.push(letter),
            }
        }
        self.recent.truncate(REMEMBERED);
        self.recent.push_front(piece);
    }

    pub fn finish(self) -> String {
        self.text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }
}
