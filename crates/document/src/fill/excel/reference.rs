//! References such as `B3`, `$A$1:D9` and `'表 2'!3:5`, alone and in formulas. Rows and columns count from 1.

use std::fmt::{self, Display};
use std::sync::LazyLock;

use regex::{Captures, Regex};

pub const LAST_ROW: usize = 1 << 20;
pub const LAST_COLUMN: usize = 1 << 14;

/// Quoted text and brackets are matched only to be passed over.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let word = r"[0-9A-Za-z_.$[^\x00-\x7F]]+";
    let sheet = format!(r"'(?<quoted>(?:[^']|'')+)'!|(?<bare>(?:\[[0-9]+\])?{word})!");
    let end = r":\$?(?:[A-Z]{1,3}\$?[0-9]*|[0-9]+)(?-u:\b)";
    let brackets = r"\[[^\]]*\]";
    Regex::new(&format!(r#""[^"]*"|(?:{sheet})?(?<area>{word}(?:{end})?)(?:\(|{brackets})?|{brackets}"#))
        .expect("a valid pattern")
});
const TOTALS: [&str; 6] = ["SUM(", "AVERAGE(", "COUNT(", "COUNTA(", "MAX(", "MIN("];

/// A row or a column.
#[derive(Clone, Copy)]
pub struct Line {
    pub number: usize,
    /// Written with `$`.
    pub is_fixed: bool,
}

#[derive(Clone, Copy)]
pub struct Corner {
    pub column: Option<Line>,
    pub row: Option<Line>,
}

#[derive(Clone, Copy)]
pub struct Area {
    pub first: Corner,
    /// A single cell has none.
    pub last: Option<Corner>,
}

/// A reference in a formula.
pub struct Mention<'a> {
    pub sheet: Option<&'a str>,
    pub area: Area,
    /// As in `SUM(C5)`.
    pub is_totalled: bool,
}

impl Corner {
    fn parse(text: &str) -> Option<Corner> {
        let (letters, digits) =
            text.split_at(text.rfind(|letter: char| letter.is_ascii_alphabetic()).map_or(0, |last| last + 1));
        let line = |text: &str, most: usize, read: fn(&str) -> Option<usize>| {
            let bare = text.strip_prefix('$');
            let number = read(bare.unwrap_or(text)).filter(|number| (1..=most).contains(number));
            if text.is_empty() {
                Some(None)
            } else {
                number.map(|number| Some(Line { number, is_fixed: bare.is_some() }))
            }
        };
        let column = line(letters, LAST_COLUMN, |letters| {
            let is_column = letters.len() <= 3 && letters.bytes().all(|letter| letter.is_ascii_uppercase());
            is_column.then(|| letters.bytes().fold(0, |number, letter| number * 26 + usize::from(letter - b'A') + 1))
        })?;
        Some(Corner { column, row: line(digits, LAST_ROW, |digits| digits.parse().ok())? })
    }

    /// Its row and its column.
    pub fn place(self) -> Option<(usize, usize)> {
        Some((self.row?.number, self.column?.number))
    }
}

impl Area {
    pub fn parse(text: &str) -> Option<Area> {
        match text.split_once(':') {
            Some((first, last)) => Some(Area { first: Corner::parse(first)?, last: Some(Corner::parse(last)?) }),
            None => Corner::parse(text).filter(|cell| cell.place().is_some()).map(|first| Area { first, last: None }),
        }
    }

    /// The row and column of its first cell, and of its last.
    pub fn bounds(self) -> Option<[(usize, usize); 2]> {
        Some([self.first.place()?, self.last.unwrap_or(self.first).place()?])
    }

    /// As it would be in a copy of its formula that far down and to the right.
    pub fn offset(self, down: isize, right: isize) -> Area {
        let moved = |line: Option<Line>, by| {
            line.map(|line| Line {
                number: line.number.saturating_add_signed(if line.is_fixed { 0 } else { by }).max(1),
                ..line
            })
        };
        let corner = |corner: Corner| Corner { column: moved(corner.column, right), row: moved(corner.row, down) };
        Area { first: corner(self.first), last: self.last.map(corner) }
    }
}

fn letters(column: usize) -> String {
    rust_xlsxwriter::column_number_to_name((column.min(LAST_COLUMN) - 1) as u16)
}

pub fn address(column: usize, row: usize) -> String {
    format!("{}{row}", letters(column))
}

impl Display for Area {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mark = |line: Line| if line.is_fixed { "$" } else { "" };
        for (before, corner) in ["", ":"].into_iter().zip([self.first].into_iter().chain(self.last)) {
            out.write_str(before)?;
            corner.column.map_or(Ok(()), |column| write!(out, "{}{}", mark(column), letters(column.number)))?;
            corner.row.map_or(Ok(()), |row| write!(out, "{}{}", mark(row), row.number.min(LAST_ROW)))?;
        }
        Ok(())
    }
}

/// The formula, or list of areas, with each reference changed.
pub fn rewrite(formula: &str, change: impl Fn(Mention) -> Area) -> String {
    let replace = |token: &Captures| {
        let (whole, text) = (token.get_match(), token.name("area")?);
        // A function's or a table's name may look like a cell.
        let area = Area::parse(text.as_str()).filter(|_| text.end() == whole.end())?;
        let quoted = token.name("quoted").map(|name| name.as_str().replace("''", "'"));
        let sheet = quoted.as_deref().or(token.name("bare").map(|name| name.as_str()));
        let (before, after) = (&formula[..whole.start()], &formula[whole.end()..]);
        let is_totalled = after.starts_with(')') && TOTALS.iter().any(|total| before.ends_with(total));
        Some(format!("{}{}", &formula[whole.start()..text.start()], change(Mention { sheet, area, is_totalled })))
    };
    TOKEN.replace_all(formula, |token: &Captures| replace(token).unwrap_or_else(|| token[0].to_owned())).into_owned()
}
