//! Where the pen is on a page, and how it writes.

use std::rc::Rc;

use super::font::Font;
use super::lines::{Piece, Point};
use crate::{Result, damaged};

#[derive(Clone, Copy)]
pub struct Matrix([f32; 6]);

impl Default for Matrix {
    fn default() -> Matrix {
        Matrix::shift(0.0, 0.0)
    }
}

impl Matrix {
    pub fn shift(x: f32, y: f32) -> Matrix {
        Matrix([1.0, 0.0, 0.0, 1.0, x, y])
    }

    pub fn of(numbers: &[f32]) -> Matrix {
        numbers.try_into().map(Matrix).unwrap_or_default()
    }

    fn turn(self, [x, y]: Point) -> Point {
        [x * self.0[0] + y * self.0[2], x * self.0[1] + y * self.0[3]]
    }

    pub fn then(self, outer: Matrix) -> Matrix {
        let [a, b, c, d, e, f] = self.0;
        let ([a, b], [c, d], [e, f]) = (outer.turn([a, b]), outer.turn([c, d]), outer.turn([e, f]));
        Matrix([a, b, c, d, e + outer.0[4], f + outer.0[5]])
    }

    fn origin(self) -> Point {
        [self.0[4], self.0[5]]
    }

    pub fn area(self) -> f32 {
        (self.0[0] * self.0[3] - self.0[1] * self.0[2]).abs()
    }
}

#[derive(Clone, Default)]
pub struct State {
    pub canvas: Matrix,
    pub line: Matrix,
    pub pen: Matrix,
    pub font: Option<Rc<Font>>,
    pub size: f32,
    pub leading: f32,
    pub letter_spacing: f32,
    pub word_spacing: f32,
    /// By how much letters are wider than the font's own, as a fraction.
    pub stretch: f32,
}

impl State {
    pub fn new_line(&mut self, x: f32, y: f32) {
        self.line = Matrix::shift(x, y).then(self.line);
        self.pen = self.line;
    }

    fn along(&self, length: f32) -> Point {
        let is_vertical = self.font.as_ref().is_some_and(|font| font.is_vertical());
        if is_vertical { [0.0, -length] } else { [length * (1.0 + self.stretch), 0.0] }
    }

    pub fn advance(&mut self, length: f32) {
        let [x, y] = self.along(length);
        self.pen = Matrix::shift(x, y).then(self.pen);
    }

    /// Moves the pen over a string.
    pub fn show(&mut self, bytes: &[u8]) -> Result<Piece> {
        let font = self.font.clone().ok_or_else(|| damaged(()))?;
        let (start, mut text) = (self.pen.then(self.canvas), String::new());
        for glyph in font.glyphs(bytes) {
            self.advance(
                glyph.width * self.size + self.letter_spacing + if glyph.is_byte_32 { self.word_spacing } else { 0.0 },
            );
            text += &glyph.text;
        }
        let (end, em) = (self.pen.then(self.canvas).origin(), start.turn(self.along(self.size)));
        Ok(Piece { text, start: start.origin(), end, em, is_measured: font.knows_widths() })
    }
}
